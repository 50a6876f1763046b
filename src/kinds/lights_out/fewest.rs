//! Finds the smallest among a board's 2^n sets of presses.
//!
//! A sum of quiet patterns flips a cell if an odd number of them hold it, so one Walsh–Hadamard
//! transform gives the sizes of a whole block of solutions at once.

use super::algebra::{Edge, Solutions};
use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::{Limit, Result};

/// The quiet patterns that one transform covers.
const BLOCK: usize = 14;

/// With more quiet patterns than this, trying every solution would take minutes, or for ever.
const MOST_TO_TRY: usize = 34;

/// Rounds of improvement, where not every solution can be tried.
const ROUNDS: usize = 3;

/// The fewest presses found, and what kept them from being proved the fewest.
pub(super) fn one(solutions: &Solutions, budget: &Budget) -> Result<(Grid<bool>, Option<Limit>)> {
    let mut best = Best::new(solutions, 1);
    let outcome = match solutions.quiet.len() {
        0..=MOST_TO_TRY => best.try_all(solutions, budget),
        _ => best.improve(solutions, budget),
    };
    let unproved = outcome.err().map(|stop| stop.limit()).transpose()?;
    Ok((solutions.presses(best.edges.first().unwrap_or(&solutions.one)), unproved))
}

/// Every smallest solution.
pub(super) fn all(solutions: &Solutions, budget: &Budget) -> Result<Vec<Edge>> {
    let mut best = Best::new(solutions, usize::MAX);
    best.try_all(solutions, budget).map(|()| best.edges)
}

struct Best {
    /// The cells that the best solutions leave alone, less those that they press.
    score: i32,
    edges: Vec<Edge>,
    most_kept: usize,
}

impl Best {
    fn new(solutions: &Solutions, most_kept: usize) -> Self {
        Self { score: -(solutions.cells() as i32), edges: vec![], most_kept }
    }

    fn try_all(&mut self, solutions: &Solutions, budget: &Budget) -> Result<()> {
        let (low, high) = solutions.quiet.split_at(BLOCK.min(solutions.quiet.len()));
        let block = Block::new(solutions, low, budget)?;
        let mut edge = solutions.one.clone();
        // In Gray-code order, each block differs from the last by one pattern.
        for number in 1u64.. {
            self.scan(&block, &edge, budget)?;
            let Some(pattern) = high.get(number.trailing_zeros() as usize) else { break };
            edge ^= pattern;
        }
        Ok(())
    }

    /// Moves to the best of one block after another, which proves nothing.
    fn improve(&mut self, solutions: &Solutions, budget: &Budget) -> Result<()> {
        for patterns in (0..ROUNDS).flat_map(|_| solutions.quiet.chunks(BLOCK)) {
            let edge = self.edges.first().unwrap_or(&solutions.one).clone();
            self.scan(&Block::new(solutions, patterns, budget)?, &edge, budget)?;
        }
        if self.score == solutions.cells() as i32 { Ok(()) } else { Err(Limit::Work.into()) }
    }

    fn scan(&mut self, block: &Block<'_>, edge: &Edge, budget: &Budget) -> Result<()> {
        let scores = block.scores(edge);
        let top = scores.iter().copied().max().unwrap_or(0);
        if top > self.score {
            self.score = top;
            self.edges = vec![];
        }
        if top == self.score {
            let sums = (0..scores.len()).filter(|&sum| scores[sum] == top);
            let room = self.most_kept - self.edges.len();
            self.edges.extend(sums.take(room).map(|sum| block.edge(edge, sum)));
        }
        budget.spend((scores.len() + block.holders.len()) / 4)
    }
}

/// The sums of a few quiet patterns. Bit `n` of a sum's number says whether it has pattern `n`.
struct Block<'a> {
    solutions: &'a Solutions,
    patterns: &'a [Edge],
    /// For each cell, a bit for each pattern that holds it.
    holders: Vec<u16>,
}

impl<'a> Block<'a> {
    fn new(solutions: &'a Solutions, patterns: &'a [Edge], budget: &Budget) -> Result<Self> {
        let mut holders = vec![0; solutions.cells()];
        for (bit, pattern) in patterns.iter().enumerate() {
            budget.spend(holders.len() / 4)?;
            let cells = holders.iter_mut().zip(solutions.chase_in_the_dark(pattern));
            for (holders, holds) in cells {
                *holders |= u16::from(holds) << bit;
            }
        }
        Ok(Self { solutions, patterns, holders })
    }

    fn scores(&self, edge: &Edge) -> Vec<i32> {
        let mut scores = vec![0; 1 << self.patterns.len()];
        for (&holders, is_pressed) in self.holders.iter().zip(self.solutions.chase(edge)) {
            scores[usize::from(holders)] += if is_pressed { -1 } else { 1 };
        }
        for half in (0..self.patterns.len()).map(|bit| 1 << bit) {
            for pair in scores.chunks_exact_mut(2 * half) {
                let (low, high) = pair.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    let difference = *a - *b;
                    *a += *b;
                    *b = difference;
                }
            }
        }
        scores
    }

    fn edge(&self, base: &Edge, sum: usize) -> Edge {
        let held = self.patterns.iter().enumerate().filter(|(bit, _)| sum >> bit & 1 == 1);
        held.fold(base.clone(), |edge, (_, pattern)| &edge ^ pattern)
    }
}
