//! Dijkstra's algorithm for a game of Al and one stone, backwards from its endings.

use super::super::floor::{Floor, NONE, Spot};
use super::super::{PUSH_COST, STEP_COST};
use super::FAR;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::Cost;

/// A cost in steps, which keeps the tables small. A push costs two. The most stands for itself or more.
pub(super) type Steps = u16;
pub(super) const NEVER: Steps = Steps::MAX;
const MOST_STEPS: Steps = NEVER - 1;

pub(super) fn steps_of(cost: Cost) -> Steps {
    if cost == FAR { NEVER } else { (cost / STEP_COST).min(MOST_STEPS.into()) as Steps }
}

pub(super) fn cost_of(steps: Steps) -> Cost {
    if steps == NEVER { FAR } else { Cost::from(steps) * STEP_COST }
}

/// Al's spot, and the stone's.
type Position = (Spot, Spot);

/// It can be run again and again.
#[derive(Default)]
pub(super) struct Flood {
    /// The positions to go back from, by their cost in steps.
    buckets: Vec<Vec<Position>>,
}

impl Flood {
    pub fn start_at(&mut self, position: Position, steps: Steps) {
        let steps = usize::from(steps);
        self.buckets.resize_with(self.buckets.len().max(steps + 1), Vec::new);
        self.buckets[steps].push(position);
    }

    /// Lowers the costs of a table, which has the row `row_of` gives for each spot of the stone.
    pub fn run(
        &mut self,
        table: &mut [Steps],
        row_of: &[u32],
        floor: &Floor<'_>,
        budget: &Budget,
    ) -> Result<()> {
        match floor.ways {
            4 => self.run_in::<4>(table, row_of, floor, budget),
            _ => self.run_in::<8>(table, row_of, floor, budget),
        }
    }

    fn run_in<const WAYS: usize>(
        &mut self,
        table: &mut [Steps],
        row_of: &[u32],
        floor: &Floor<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let spots = row_of.len();
        // A step that cannot be taken leads back to its own spot, where it lowers nothing.
        let or_own = |spot: Spot, next: Spot| if next == NONE { spot } else { next };
        let around = |spot| std::array::from_fn(|way| or_own(spot, floor.spot(spot).next[way]));
        let around: Vec<[Spot; WAYS]> = (0..spots as Spot).map(around).collect();
        let mut steps = 0;
        while let Some(rest) = self.buckets.len().checked_sub(steps + 1) {
            let after =
                |cost: Cost| (steps + (cost / STEP_COST) as usize).min(MOST_STEPS.into()) as Steps;
            let after_step = after(STEP_COST);
            let after_push = after(PUSH_COST);
            steps += 1;
            if self.buckets[steps - 1].is_empty() {
                continue;
            }
            self.buckets.resize_with(steps + rest.max(2), Vec::new);
            let [now, stepped, pushed, ..] = &mut self.buckets[steps - 1..] else { break };
            budget.spend(now.len())?;
            // Whether a step lowers a cost is anyone's guess, so each is written down and perhaps not kept.
            let mut kept = stepped.len();
            stepped.resize(kept + WAYS * now.len(), (0, 0));
            let written = &mut stepped[..];
            for (al, stone) in now.drain(..) {
                let next = &around[al as usize];
                let row = &mut table[row_of[stone as usize] as usize * spots..][..spots];
                let olds = next.map(|before| row[before as usize]);
                for (&before, old) in next.iter().zip(olds) {
                    row[before as usize] = old.min(after_step);
                    written[kept] = (before, stone);
                    kept += usize::from(after_step < old);
                }
                if !next.iter().fold(false, |is_beside, &it| is_beside | (it == stone)) {
                    continue;
                }
                let Some(way) = next.iter().position(|&it| it == stone) else { continue };
                let before = next[way ^ 3];
                if before != al && row_of[al as usize] != NONE {
                    let entry = row_of[al as usize] as usize * spots + before as usize;
                    if after_push < table[entry] {
                        table[entry] = after_push;
                        pushed.push((before, al));
                    }
                }
            }
            stepped.truncate(kept);
        }
        Ok(())
    }
}
