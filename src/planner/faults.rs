//! Looks for a state in which the puzzle's own rules are at fault, as when a move overflows a counter.
//!
//! The other searches take such a move not to exist, and may never come near it. Yet what they find means
//! little if a fault is nearer the start than the goal is. A fault that is farther does not count.

use std::rc::Rc;

use super::task::{Task, Value};
use super::{Guide, Planner, Positions};
use crate::protocol::Result;
use crate::search::{AStar, Cost, Problem, Search, Space, Successors};

/// Looks at a state that has raised an alarm, and fails if the puzzle's rules do there.
pub(crate) type Referee<'a> = Rc<dyn Fn(&[Value]) -> Result<()> + 'a>;

/// Once there is a plan, the search for a fault gets as many looks at the clock as that took, and so many more.
const SPARE_WORK: u64 = 4000;

/// Positions whose goals are alarms. It passes those to the referee, and goes on.
struct Refereed<'a> {
    positions: Positions<'a>,
    referee: Referee<'a>,
}

impl Space for Refereed<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        self.positions.start()
    }

    fn is_goal(&self, _: &[u64]) -> bool {
        false
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        if self.positions.is_goal(state) {
            (self.referee)(&self.positions.packing().unpack(state))?;
        }
        self.positions.moves(state, out)
    }
}

impl Planner<'_> {
    /// Fails with a fault that costs less to reach than the cheapest plan, or with any if there is no plan.
    pub(super) fn look_for_fault(&self, plan_cost: Option<Cost>) -> Result<()> {
        if self.task.alarms.is_empty() {
            return Ok(());
        }
        match plan_cost {
            None => self.search_for_fault(Cost::MAX),
            Some(cost) => {
                let work = self.budget.polls() - self.polls_at_start + SPARE_WORK;
                self.budget.attempt(work, || self.search_for_fault(cost)).map(drop)
            }
        }
    }

    fn search_for_fault(&self, ceiling: Cost) -> Result<()> {
        let goals = self.task.alarms.clone();
        let task = Task { goals, goal_test: None, alarms: vec![], ..(*self.task).clone() };
        let planner = Planner::new(task, self.referee.clone(), self.budget)?;
        let heuristic = planner
            .heuristic(&Guide::Tables(planner.middling_patterns()?, planner.tally.clone()))?;
        let space = Box::new(Refereed {
            positions: planner.positions.stored(None),
            referee: self.referee.clone(),
        });
        let mut search =
            AStar::new(Problem { space, heuristic }, self.budget)?.expect("a task has a start");
        while search.next_estimate().is_some_and(|it| it < ceiling) {
            search.advance()?;
        }
        Ok(())
    }
}
