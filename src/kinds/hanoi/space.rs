//! Single moves on packed states. A move's number is its name: 12 goes from peg 1 to peg 2.

use super::{LAST_PEG, Peg, plan};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::{Cost, Field, Heuristic, Layout, Move, Space, Successors};

pub(super) const MOVES: [Move; 6] = [12, 13, 21, 23, 31, 32];

pub(super) fn pegs_of(action: Move) -> (Peg, Peg) {
    ((action / 10 - 1) as Peg, (action % 10 - 1) as Peg)
}

#[derive(Clone)]
pub(super) struct Towers<'b> {
    /// Each disk's peg, the smallest disk first.
    disks: Vec<Field>,
    start: Vec<u64>,
    budget: &'b Budget,
}

impl<'b> Towers<'b> {
    pub fn new(pegs: &[Peg], budget: &'b Budget) -> Self {
        let mut layout = Layout::default();
        let disks: Vec<Field> = pegs.iter().map(|_| layout.field(3)).collect();
        let mut start = layout.blank();
        for (disk, &peg) in disks.iter().zip(pegs) {
            disk.set(&mut start, peg.into());
        }
        Self { disks, start, budget }
    }
}

impl Space for Towers<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        Some(self.start.clone())
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.disks.iter().all(|disk| disk.get(state) == u64::from(LAST_PEG))
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        self.budget.spend(self.disks.len())?;
        let top = |peg| self.disks.iter().position(|disk| disk.get(state) == u64::from(peg));
        for action in MOVES {
            let (from, to) = pegs_of(action);
            let Some(disk) = top(from) else { continue };
            if top(to).is_none_or(|under| disk < under) {
                self.disks[disk].set(out.add(state, action, 1), to.into());
            }
        }
        Ok(())
    }
}

/// The exact number of moves to go, as far as a cost can hold it.
impl Heuristic for Towers<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let misplaced = plan::misplaced(self.disks.iter().map(|disk| disk.get(state) as Peg));
        Ok(Some(misplaced.fold(0, |sum: Cost, (disk, ..)| sum.saturating_add(1 << disk.min(30)))))
    }
}
