//! An answer being played through by the rule sheet, a move at a time.

use super::MovePuzzle;
use crate::budget::Budget;
use crate::picture::Scene;
use crate::protocol::{Reason, Result, Stop};

/// A position, and the moves that an answer lists. It shares no logic with the kind's solver.
pub(crate) trait Game {
    /// How many moves the answer lists.
    fn moves(&self) -> usize;

    /// Judges the start.
    fn begin(&mut self) -> Outcome {
        Ok(())
    }

    /// Makes the next move, which has this number from 0, and gives its cost.
    fn advance(&mut self, number: usize) -> Outcome<u64>;

    /// Judges the position as the last.
    fn finish(&self) -> Outcome;

    /// The puzzle that starts from this position.
    fn rest(&self) -> Box<dyn MovePuzzle>;

    /// What a move does, in words.
    fn words(&self, number: usize) -> String;

    /// The position.
    fn scene(&self) -> Result<Scene>;

    /// The start, with the moves so far drawn on it.
    fn overview(&self) -> Result<Scene> {
        self.scene()
    }
}

/// Why a game cannot go on.
pub(crate) enum Halt {
    Foul(Reason),
    Stop(Stop),
}

pub(crate) type Outcome<T = ()> = Result<T, Halt>;

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Foul(reason)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl dyn Game + '_ {
    /// Plays every move. Gives the cost of a win, or the first thing that went wrong.
    pub fn replay(&mut self, budget: &Budget) -> Result<Result<u64, Reason>> {
        Halt::settle(self.play_to_the_end(budget))
    }

    fn play_to_the_end(&mut self, budget: &Budget) -> Outcome<u64> {
        let cost = self.play(usize::MAX, budget)?;
        self.finish()?;
        Ok(cost)
    }

    /// Plays up to so many moves from the start, and gives their cost.
    pub fn play(&mut self, moves: usize, budget: &Budget) -> Outcome<u64> {
        self.begin()?;
        let mut cost = 0;
        for number in 0..self.moves().min(moves) {
            budget.spend(1)?;
            cost += self.advance(number).map_err(|halt| halt.in_move(number))?;
        }
        Ok(cost)
    }
}

impl Halt {
    /// The rule that was broken, if any.
    pub fn into_fault<T>(outcome: Outcome<T>) -> Result<Option<Reason>> {
        Ok(Self::settle(outcome)?.err())
    }

    /// A value, or the rule that was broken.
    pub fn settle<T>(outcome: Outcome<T>) -> Result<Result<T, Reason>> {
        match outcome {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Foul(reason)) => Ok(Err(reason)),
            Err(Self::Stop(stop)) => Err(stop),
        }
    }

    fn in_move(mut self, number: usize) -> Self {
        if let Self::Foul(reason) = &mut self {
            reason.text = format!("move {}: {}", number + 1, reason.text);
        }
        self
    }
}
