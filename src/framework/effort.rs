//! Puts a kind's own measure of difficulty on the scale of scores that all kinds share.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::protocol::{Difficulty, LEVEL_BOUNDS, Score};

/// No score from here reaches this, so the hard level is as wide as the others.
const CEILING: f64 = 9.0;

/// The least difference between two scores.
const GRAIN: f64 = 0.01;

/// A solution of 2 to this power steps is halfway between the shortest and the longest.
const MIDDLING_DOUBLINGS: f64 = 5.0;

/// How much a puzzle has of whatever makes its kind hard, such as pushes.
pub(crate) struct Effort {
    amount: BigUint,
    /// The most that an easy and a medium puzzle have.
    most: [BigUint; 2],
}

impl Effort {
    pub fn new(amount: impl Into<BigUint>, most: [impl Into<BigUint>; 2]) -> Self {
        Self { amount: amount.into(), most: most.map(Into::into) }
    }

    /// The amount alone decides the level. Within that, the amount and the number of the solution's
    /// `steps` count equally.
    pub fn score(&self, steps: &BigUint) -> Score {
        let level = Difficulty::by(self.most.each_ref().map(|most| self.amount > *most));
        let bounds = [0.0, LEVEL_BOUNDS[0], LEVEL_BOUNDS[1], CEILING];
        let low = bounds[level as usize];
        let high = bounds[level as usize + 1] - GRAIN;
        let place = (self.place_in(level) + length(steps)) / 2.0;
        Score::new(low + place * (high - low))
    }

    /// How far the amount is through its level, from 0 to 1.
    fn place_in(&self, level: Difficulty) -> f64 {
        let [easy, medium] = &self.most;
        match level {
            Difficulty::Easy => share(&self.amount, &(easy + 1u8)),
            Difficulty::Medium => share(&(&self.amount - easy - 1u8), &(medium - easy)),
            // The level has no end. Twice a medium puzzle's most is about halfway.
            Difficulty::Hard => share(&(&self.amount - medium - 1u8), &self.amount),
        }
    }
}

/// It divides whole numbers, as either may be too large for a float.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    const PARTS: u32 = 1 << 20;
    (part * PARTS / whole).to_f64().unwrap_or_default() / f64::from(PARTS)
}

/// How long a solution is, from 0 to 1.
fn length(steps: &BigUint) -> f64 {
    let doublings = match steps.to_u32() {
        Some(steps) => (f64::from(steps) + 1.0).log2(),
        None => steps.bits() as f64,
    };
    doublings / (doublings + MIDDLING_DOUBLINGS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cases;

    #[test]
    fn the_amount_decides_the_level_and_more_never_scores_less() {
        for mut dice in cases(2000) {
            let shift = dice.pick(&[0, 0, 30, 100_000]);
            let large = |number: usize| BigUint::from(number) << shift;
            let easy = dice.roll(0, 20);
            let medium = dice.roll(easy, 40);
            let amount = dice.roll(0, 60);
            let steps = dice.roll(0, 200);
            let score = |amount, steps| {
                Effort::new(large(amount), [easy, medium].map(large)).score(&large(steps))
            };
            let found = score(amount, steps);
            assert_eq!(found.level(), Difficulty::by([amount > easy, amount > medium]));
            assert!((0.0..CEILING).contains(&f64::from(found)), "{found}");
            assert!(found <= score(amount + 1, steps) && found <= score(amount, steps + 1));
        }
    }

    #[test]
    fn a_longer_solution_ranks_higher_within_a_level() {
        let score = |steps: u8| Effort::new(4u8, [2u8, 6]).score(&steps.into());
        assert!(score(10) < score(20) && score(20) < score(40));
    }
}
