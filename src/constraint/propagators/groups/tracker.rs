//! Surveys just the groups at and beside the cells that have changed.

use std::sync::Arc;

use itertools::Itertools;

use super::Groups;
use super::infer::Visits;
use super::survey::{NO_PIECE, Survey};
use crate::constraint::lists::Lists;
use crate::constraint::propagators::{Change, Found, Known, Tracker};

pub(super) struct Neighbourhood {
    groups: Arc<Groups>,
    /// For each of the propagator's facts, the cells that it is about.
    cells_of: Vec<[usize; 2]>,
    /// By cell, the numbers of its demands.
    demands_at: Lists<u32>,
    /// The cells that have changed since the last review.
    changed: Vec<usize>,
    has_changed: Vec<bool>,
    /// Scratch space.
    piece_of: Vec<usize>,
    focus: Vec<usize>,
    visits: Visits,
}

impl Neighbourhood {
    pub fn new(groups: Arc<Groups>) -> Self {
        let demands = groups.demands.iter().map(|demand| demand.cell as u32).zip(0..).collect_vec();
        Self {
            cells_of: groups.reads().map(|(_, cells)| cells).collect(),
            demands_at: Lists::new(groups.cells(), &demands),
            changed: vec![],
            has_changed: vec![false; groups.cells()],
            piece_of: vec![NO_PIECE; groups.cells()],
            focus: vec![],
            visits: Visits::new(groups.cells()),
            groups,
        }
    }
}

impl Tracker for Neighbourhood {
    fn notice(&mut self, change: Change, _: &Known, _: &mut Found<'_>) -> bool {
        for cell in self.cells_of[change.place] {
            if !std::mem::replace(&mut self.has_changed[cell], true) {
                self.changed.push(cell);
            }
        }
        !self.groups.demands.is_empty()
    }

    fn retract(&mut self, _: Change) {
        for cell in self.changed.drain(..) {
            self.has_changed[cell] = false;
        }
    }

    fn review(&mut self, known: &Known, found: &mut Found<'_>) {
        let Self { groups, demands_at, focus, .. } = self;
        // A group that nothing is demanded of may be as large as the board, and is left alone.
        let has_demand = |&cell: &usize| {
            demands_at[cell].iter().any(|&it| known.is(groups.demands[it as usize].guard))
        };
        focus.clear();
        for cell in self.changed.drain(..) {
            self.has_changed[cell] = false;
            let neighbours = groups.around[cell].iter().map(|&(next, _)| next);
            focus.extend(neighbours.chain([cell]).filter(has_demand));
        }
        if focus.is_empty() || !found.is_wanted() {
            return;
        }
        let piece_of = std::mem::take(&mut self.piece_of);
        let survey = Survey::around(groups, known, focus, demands_at, piece_of);
        survey.infer_amounts(found);
        if found.is_wanted() {
            survey.infer_mergers(found);
            survey.infer_growth(&mut self.visits, found);
        }
        self.piece_of = survey.clear();
    }
}
