//! The lengths of the runs of true facts: along a line, in order; or round a ring, in any order.

use itertools::Itertools;

use super::{Automaton, Table, Why};
use crate::budget::Budget;
use crate::constraint::Fact;
use crate::protocol::Result;

/// The lengths that runs must have. `None` is any length.
#[derive(Clone, Copy)]
pub(crate) struct Runs<'a>(pub &'a [Option<i64>]);

/// How far a line has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    /// The number of runs that have ended.
    ended: usize,
    /// The length of the run that is going on. One of any length stays at 1.
    length: i64,
}

const START: Progress = Progress { ended: 0, length: 0 };

impl Runs<'_> {
    fn step(self, Progress { ended, length }: Progress, is_filled: bool) -> Option<Progress> {
        if !is_filled && length == 0 {
            return Some(Progress { ended, length });
        }
        match (*self.0.get(ended)?, is_filled) {
            (None, true) => Some(Progress { ended, length: 1 }),
            (Some(wanted), true) => {
                (length < wanted).then_some(Progress { ended, length: length + 1 })
            }
            (Some(wanted), false) if length != wanted => None,
            (_, false) => Some(Progress { ended: ended + 1, length: 0 }),
        }
    }

    fn is_whole(self, progress: Option<Progress>) -> bool {
        progress.and_then(|it| self.step(it, false)).is_some_and(|it| it.ended == self.0.len())
    }

    /// Whether a line has these runs.
    pub fn fit(self, line: &[bool]) -> bool {
        self.is_whole(line.iter().try_fold(START, |progress, &it| self.step(progress, it)))
    }

    /// That a line has these runs or, if they are not `wanted`, that it has not.
    pub fn along(self, line: &[Fact], wanted: bool, budget: &Budget) -> Result<Automaton> {
        let step = |progress: &Option<Progress>, _, value| {
            Some(progress.and_then(|it| self.step(it, value == 1)))
        };
        let accepts = |&progress: &Option<Progress>| self.is_whole(progress) == wanted;
        Automaton::new(either(line), Some(START), step, accepts, Why::NoFit, budget)
    }

    /// The same for a ring, which must be short, and in any order.
    pub fn round(self, ring: &[Fact], wanted: bool) -> Table {
        let patterns = ring.iter().map(|_| 0..2).multi_cartesian_product();
        let is_wanted = |pattern: &Vec<usize>| {
            ring_runs_fit(self.0, &pattern.iter().map(|&it| it == 1).collect_vec()) == wanted
        };
        Table { columns: either(ring), rows: patterns.filter(is_wanted).collect() }
    }
}

fn either(facts: &[Fact]) -> Vec<Vec<Fact>> {
    facts.iter().map(|&fact| vec![!fact, fact]).collect()
}

/// Whether the runs round a ring have some lengths, in any order.
pub(crate) fn ring_runs_fit(lengths: &[Option<i64>], ring: &[bool]) -> bool {
    let mut line = ring.to_vec();
    line.rotate_left(ring.iter().position(|&is_filled| !is_filled).unwrap_or(0));
    let runs = line.split(|&is_filled| !is_filled).filter(|run| !run.is_empty());
    let mut left: Vec<i64> = runs.map(|run| run.len() as i64).collect();
    left.len() == lengths.len()
        && lengths.iter().flatten().all(|wanted| {
            left.iter().position(|it| it == wanted).map(|at| left.swap_remove(at)).is_some()
        })
}
