//! Looks round many starts that have the same moves and goal, which are grounded just once.

use itertools::Itertools;

use super::MoveSpace;
use super::ground::{Grounded, Legend, Purpose, ground};
use crate::budget::Budget;
use crate::planner::Positions;
use crate::protocol::{Limit, Result};
use crate::search::{AtGoal, Cost, Survey};

/// The most positions that are expanded round one start: at first, and once that has been widened in full.
const FIRST_REACH: usize = 6_000;
const LAST_REACH: usize = 96_000;

const SPARE_VALUES: usize = 3;

pub(in crate::rules) struct Surveyor<'a> {
    positions: Positions<'a>,
    legend: Legend,
    reach: usize,
    budget: &'a Budget,
}

pub(in crate::rules) enum Sighting {
    /// It takes so many moves to win from this position.
    Winnable(Vec<Option<i64>>, Cost),
    Lost,
    /// There are too many positions to tell.
    Unclear,
}

impl<'a> Surveyor<'a> {
    /// One for starts that have no higher values than the space's, or a few more. `None` if the moves cannot
    /// be grounded, or do not all cost 1. Their faults are left for a solver to report.
    pub fn new(move_space: &MoveSpace<'_>, budget: &'a Budget) -> Result<Option<Self>> {
        let instance = move_space.instance();
        let place = |(slot, value): (_, &i64)| instance.domain(slot).place(*value);
        let highest = instance.slots().zip(instance.start.iter().flatten()).filter_map(place).max();
        let count = highest.unwrap_or(0) + SPARE_VALUES + 1;
        budget.unless_given_up(|| {
            let Grounded { task, legend } = ground(move_space, Purpose::Drafts(count), budget)?;
            if task.operators.iter().any(|it| it.cost > 1) {
                return Err(Limit::Work.into());
            }
            Ok(Self {
                positions: Positions::merged(&task, budget)?,
                legend,
                reach: FIRST_REACH,
                budget,
            })
        })
    }

    /// Has it look farther from now on. Gives whether it can.
    pub fn widen(&mut self) -> bool {
        let can_widen = self.reach < LAST_REACH;
        self.reach = (4 * self.reach).min(LAST_REACH);
        can_widen
    }

    pub fn knows(&self, start: &[Option<i64>]) -> bool {
        self.legend.values(start).is_some()
    }

    /// Of the positions that a start leads to, and that cost at most `most` to win, one of the dearest. If
    /// they are too many, just the start is judged. `pick` gives a number below another.
    pub fn farthest(
        &mut self,
        start: &[Option<i64>],
        most: Cost,
        pick: impl FnOnce(usize) -> usize,
    ) -> Result<Sighting> {
        let values = self.legend.values(start).expect("it knows the start");
        let mut first = self.positions.packing().pack(&values);
        self.positions.standardise(&mut first);
        let survey = Survey::new(
            &mut self.positions,
            std::slice::from_ref(&first),
            self.reach,
            AtGoal::GoOn,
            self.budget,
        )?;
        let known = survey
            .winnable()
            .filter(|&(state, cost)| cost <= most && (survey.is_whole || state == first));
        let farthest = known.max_set_by_key(|&(_, cost)| cost);
        if farthest.is_empty() {
            return Ok(if survey.is_whole { Sighting::Lost } else { Sighting::Unclear });
        }
        let (state, cost) = farthest[pick(farthest.len())];
        Ok(Sighting::Winnable(self.legend.position(&self.positions.packing().unpack(state)), cost))
    }
}
