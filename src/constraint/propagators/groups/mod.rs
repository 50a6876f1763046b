//! Cells that are joined form groups, and the group that holds a cell has so much of something: so many
//! cells, or so many clues.

mod clauses;
mod infer;
mod pockets;
mod reach;
mod survey;
mod tracker;

use std::sync::Arc;

use itertools::Itertools;

use super::{Found, Known, Propagator, Reach, Tracker};
use crate::constraint::{Fact, Formula, Model, Solution, Var};
use crate::protocol::Result;
use infer::Visits;
use survey::Survey;

/// The number of the measure that counts cells.
const SIZE: usize = 0;

/// Everything that is demanded of one way to join cells, so that the groups are found just once.
#[derive(Debug)]
pub(crate) struct Groups {
    width: usize,
    /// Each two adjacent cells that may be joined, and the fact that they are.
    joins: Vec<([usize; 2], Fact)>,
    /// By cell, its neighbours, each with the number of their join.
    around: Vec<Vec<(usize, usize)>>,
    /// By cell, its colour. Other constraints must see to it that two adjacent cells that have colours
    /// are joined just when those are equal, and that one that has none is joined to none that has.
    colours: Vec<Option<Var>>,
    /// When this holds, adjacent cells of one group are joined.
    division: Option<Fact>,
    /// For each measure, what each cell adds to it. That is never negative.
    measures: Vec<Arc<[i64]>>,
    demands: Vec<Demand>,
}

/// When `guard` holds, the group that holds a cell has an amount of a measure.
#[derive(Debug)]
pub(crate) struct Demand {
    pub guard: Fact,
    pub cell: usize,
    pub measure: usize,
    pub amount: Amount,
}

#[derive(Debug)]
pub(crate) enum Amount {
    /// At least the first, and at most the second.
    Between(i64, i64),
    /// The number that a variable's value stands for. Those rise.
    Of(Var, Arc<[i64]>),
}

impl Groups {
    /// Cells are numbered in reading order, and `colours` has an entry for each.
    pub fn new(width: usize, joins: Vec<([usize; 2], Fact)>, colours: Vec<Option<Var>>) -> Self {
        let mut around = vec![vec![]; colours.len()];
        for (number, &([a, b], _)) in joins.iter().enumerate() {
            around[a].push((b, number));
            around[b].push((a, number));
        }
        let measures = vec![vec![1; colours.len()].into()];
        Self { width, joins, around, colours, division: None, measures, demands: vec![] }
    }

    /// Demands that, when `guard` holds, cells that are not joined are in different groups.
    pub fn divide(&mut self, guard: Fact) {
        self.division = Some(guard);
    }

    /// The number of the measure that has these weights.
    pub fn measure(&mut self, weights: &Arc<[i64]>) -> usize {
        let is_same = |it: &Arc<[i64]>| Arc::ptr_eq(it, weights) || it == weights;
        self.measures.iter().position(is_same).unwrap_or_else(|| {
            self.measures.push(weights.clone());
            self.measures.len() - 1
        })
    }

    pub fn demand(&mut self, demand: Demand) {
        self.demands.push(demand);
    }

    /// Whether it demands nothing.
    pub fn is_idle(&self) -> bool {
        self.demands.is_empty() && self.division.is_none()
    }

    fn cells(&self) -> usize {
        self.around.len()
    }

    /// A fact about each variable that it reads, with the cells that the variable is about.
    fn reads(&self) -> impl Iterator<Item = (Fact, [usize; 2])> {
        let joins = self.joins.iter().map(|&(cells, join)| (join, cells));
        let colours = self.colours.iter().enumerate();
        let colours = colours.filter_map(|(cell, &var)| Some((var?.is(0), [cell; 2])));
        let amounts = self.demands.iter().filter_map(|demand| match demand.amount {
            Amount::Of(var, _) if Some(var) != self.colours[demand.cell] => {
                Some((var.is(0), [demand.cell; 2]))
            }
            _ => None,
        });
        let guards = self.demands.iter().map(|demand| (demand.guard, [demand.cell; 2]));
        joins
            .chain(colours)
            .chain(amounts)
            .chain(guards)
            .chain(self.division.map(|it| (it, [0; 2])))
    }

    fn join(&self, number: usize) -> Fact {
        let (_, join) = self.joins[number];
        join
    }
}

impl Propagator for Groups {
    fn facts(&self) -> Vec<Fact> {
        self.reads().map(|(fact, _)| fact).collect()
    }

    fn infer(&self, known: &Known, reach: Reach, found: &mut Found<'_>) {
        let survey = Survey::new(self, known);
        survey.infer_amounts(found);
        if found.is_empty() {
            survey.infer_division(found);
        }
        if found.is_empty() {
            survey.infer_mergers(found);
        }
        if found.is_empty() {
            survey.infer_growth(&mut Visits::new(self.cells()), found);
        }
        if found.is_empty() && reach == Reach::Far {
            survey.infer_reach(found);
        }
        // The SAT solver finds this as it goes, and only a person needs it spelt out.
        if found.is_empty() && reach == Reach::Near {
            survey.infer_pockets(found);
        }
    }

    fn tracker(self: Arc<Self>) -> Option<Box<dyn Tracker>> {
        Some(Box::new(tracker::Neighbourhood::new(self)))
    }

    fn holds(&self, solution: &Solution) -> bool {
        // Each cell takes the lowest name among those that it is joined to, until none changes.
        let mut names: Vec<usize> = (0..self.cells()).collect();
        let mut waiting = names.clone();
        waiting.reverse();
        while let Some(cell) = waiting.pop() {
            for &(next, join) in &self.around[cell] {
                if solution.has(self.join(join)) && names[next] > names[cell] {
                    names[next] = names[cell];
                    waiting.push(next);
                }
            }
        }
        let totals_of = |weights: &Arc<[i64]>| {
            let mut totals = vec![0; self.cells()];
            for (&name, weight) in names.iter().zip(weights.iter()) {
                totals[name] += weight;
            }
            totals
        };
        let totals = self.measures.iter().map(totals_of).collect_vec();
        let is_met = |demand: &Demand| {
            let total = totals[demand.measure][names[demand.cell]];
            match &demand.amount {
                Amount::Between(least, most) => (*least..=*most).contains(&total),
                Amount::Of(var, numbers) => numbers[solution[*var]] == total,
            }
        };
        let is_divided =
            || self.joins.iter().all(|&([a, b], join)| solution.has(join) || names[a] != names[b]);
        self.demands.iter().filter(|demand| solution.has(demand.guard)).all(is_met)
            && self.division.is_none_or(|guard| !solution.has(guard) || is_divided())
    }

    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        clauses::write(self, model)
    }
}
