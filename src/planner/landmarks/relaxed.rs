//! Guesses from the relaxed puzzle, as in Hoffmann and Nebel's FF. They are far quicker to make than landmarks.
//! They may be too high, and so guide only a hasty search.

use fixedbitset::FixedBitSet;

use super::{Fact, LandmarkCut, UNREACHED};
use crate::planner::Positions;
use crate::protocol::Result;
use crate::search::{Cost, Heuristic, Space, Successors};

pub(in crate::planner) struct Relaxed<'a> {
    pub cuts: LandmarkCut<'a>,
    /// If so, a move counts once for each fact that needs it, which makes a steeper slope to the goal.
    /// Otherwise the guess is the cost of one relaxed plan.
    pub is_steep: bool,
}

/// Positions with just the moves that bring about something which a relaxed plan needs. It may lack every
/// way to win.
pub(in crate::planner) struct Helpful<'a> {
    pub positions: Positions<'a>,
    pub cuts: LandmarkCut<'a>,
}

impl LandmarkCut<'_> {
    /// The cost of a relaxed plan from the state that was last reached from, and the facts that it brings about.
    fn relaxed_plan(&mut self) -> Result<(Cost, FixedBitSet)> {
        let mut total: Cost = 0;
        let mut brought = FixedBitSet::with_capacity(self.costs.len());
        let mut wanted = vec![self.goal];
        while let Some(fact) = wanted.pop() {
            if ![0, UNREACHED].contains(&self.costs[fact]) && !brought.put(fact) {
                let step = &self.steps[self.best_adders[fact]];
                self.budget.spend(1 + step.needs.len() / 16)?;
                // An operator is paid for just once.
                total = total.saturating_add(std::mem::take(&mut self.prices[step.price]));
                wanted.extend(&step.needs);
            }
        }
        Ok((total, brought))
    }

    /// Whether a fact is one of some, or is in a set that is.
    fn gives_any(&self, fact: Fact, facts: &FixedBitSet) -> bool {
        let steps = self.users[fact].iter().map(|&number| &self.steps[number]);
        let mut sets = steps.filter(|step| step.price == super::FREE).flat_map(|step| &step.adds);
        facts[fact] || sets.any(|&set| set != self.goal && facts[set])
    }
}

impl Heuristic for Relaxed<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        self.cuts.reach_from(state, true)?;
        Ok(match self.cuts.costs[self.cuts.goal] {
            UNREACHED => None,
            steep if self.is_steep => Some(steep),
            _ => Some(self.cuts.relaxed_plan()?.0),
        })
    }
}

impl Space for Helpful<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        self.positions.start()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.positions.is_goal(state)
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        self.cuts.reach_from(state, true)?;
        let (_, needed) = self.cuts.relaxed_plan()?;
        for (action, cost, next) in Successors::default().fill(&mut self.positions, state)? {
            let mut changed =
                self.cuts.fields.iter().filter(|(field, _)| field.get(next) != field.get(state));
            if changed
                .any(|(field, first)| self.cuts.gives_any(first + field.get(next) as Fact, &needed))
            {
                out.add(next, action, cost);
            }
        }
        Ok(())
    }
}
