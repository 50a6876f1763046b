//! Uniform-cost search from the start and from the goals at once, until the two meet.

use super::queue::Queue;
use super::store::{Id, Store};
use super::{Cost, Path, Progress, Search, Space, Successors};
use crate::budget::Budget;
use crate::protocol::Result;

pub(crate) struct BothEnds<'a> {
    /// From the start, and from the goals.
    halves: [Half<'a>; 2],
    /// The half that is being expanded, and the cost of the states that it is at.
    side: usize,
    layer: Cost,
    best: Option<Meeting>,
    /// No move costs less.
    least_step: Cost,
    successors: Successors,
    budget: &'a Budget,
}

struct Half<'a> {
    space: Box<dyn Space + 'a>,
    store: Store<'a>,
    queue: Queue<'a>,
    open: usize,
}

/// A state that both halves have reached.
#[derive(Clone, Copy)]
struct Meeting {
    ids: [Id; 2],
    cost: Cost,
}

impl<'a> Half<'a> {
    fn new(
        space: Box<dyn Space + 'a>,
        roots: &[Vec<u64>],
        words: usize,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut store = Store::new(words, budget.lease());
        let mut queue = Queue::new(budget.lease());
        for root in roots {
            if store.find(root).is_none() {
                queue.push(store.insert(root)?, 0, 0)?;
            }
        }
        Ok(Self { space, open: store.ids().len(), store, queue })
    }
}

impl<'a> BothEnds<'a> {
    /// The moves of `backward` undo those of `forward`, at the same costs. `goals` are all the goals.
    pub fn new(
        [mut forward, backward]: [Box<dyn Space + 'a>; 2],
        goals: &[Vec<u64>],
        least_step: Cost,
        budget: &'a Budget,
    ) -> Result<Self> {
        let start = forward.start();
        let words = start.as_ref().or(goals.first()).map_or(1, Vec::len);
        let halves = [
            Half::new(forward, start.as_slice(), words, budget)?,
            Half::new(backward, goals, words, budget)?,
        ];
        let at_start = start.and_then(|start| halves[1].store.find(&start));
        let best = at_start.map(|goal| Meeting { ids: [0, goal], cost: 0 });
        let successors = Successors::default();
        Ok(Self { halves, side: 0, layer: 0, best, least_step, successors, budget })
    }

    /// What a path must cost if the halves have not met on it yet. It has an open state of each half,
    /// and those differ.
    fn unmet_cost(&self) -> Option<Cost> {
        let [forward, backward] = self.halves.each_ref().map(|half| half.queue.least());
        Some(forward?.saturating_add(backward?).saturating_add(self.least_step))
    }

    fn expand(&mut self, side: usize, parent: Id) -> Result<()> {
        self.budget.note_expansions(1);
        let [half, other] = self.halves.get_disjoint_mut([side, 1 - side]).expect("they differ");
        let so_far = half.store.cost(parent);
        for (_, step, state) in self.successors.fill(&mut *half.space, half.store.state(parent))? {
            self.budget.spend(state.len())?;
            let known = half.store.find(state);
            if known.is_some_and(|id| half.store.cost(id) <= so_far.saturating_add(step)) {
                continue;
            }
            let cost = super::checked_sum(so_far, step)?;
            let id = known.map_or_else(|| half.store.insert(state), Ok)?;
            half.store.reach(id, parent, cost);
            half.queue.push(id, cost, 0)?;
            half.open += 1;
            let Some(met) = other.store.find(state) else { continue };
            let cost = super::checked_sum(cost, other.store.cost(met))?;
            if self.best.is_none_or(|best| cost < best.cost) {
                let ids = if side == 0 { [id, met] } else { [met, id] };
                self.best = Some(Meeting { ids, cost });
            }
        }
        Ok(())
    }

    fn path_through(&mut self, meeting: Meeting) -> Result<Path> {
        let [forward, backward] = &mut self.halves;
        let mut states = forward.store.way_back(meeting.ids[0]);
        states.reverse();
        states.extend(backward.store.way_back(meeting.ids[1]).into_iter().skip(1));
        Path::through(&states, &mut *forward.space)
    }
}

impl Search for BothEnds<'_> {
    fn advance(&mut self) -> Result<Progress> {
        let unmet = self.unmet_cost();
        if let Some(best) = self.best.filter(|best| unmet.is_none_or(|it| best.cost <= it)) {
            return self.path_through(best).map(Progress::Found);
        }
        if unmet.is_none() {
            return Ok(Progress::Exhausted);
        }
        // The bound rises only when a whole layer is done, so a half keeps its turn until then.
        if self.halves[self.side].queue.least() != Some(self.layer) {
            let [forward, backward] = &self.halves;
            self.side = usize::from(backward.open < forward.open);
            self.layer = self.halves[self.side].queue.least().expect("both have open states");
        }
        let half = &mut self.halves[self.side];
        let id = half.queue.pop(Cost::MAX).expect("both have open states");
        half.open -= 1;
        if !half.store.is_closed(id) {
            half.store.close(id);
            self.expand(self.side, id)?;
        }
        Ok(Progress::Going)
    }

    fn bound(&self) -> Cost {
        self.unmet_cost().into_iter().chain(self.best.map(|it| it.cost)).min().unwrap_or(Cost::MAX)
    }
}
