//! How hard a hand is for a person: minus the logarithm of the chance that one try wins.
//!
//! The simulated player combines two numbers at a time. They favour a result that divides the
//! target, shy from fractions and negative numbers, and overlook a step that changes nothing.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Op, Rules, Value, Variant};
use crate::budget::Budget;
use crate::protocol::{Difficulty, Result};

/// How much likelier than a plain step each sort is.
const DIVIDES_TARGET: f64 = 4.0;
const CHANGES_NOTHING: f64 = 0.25;
const IS_NEGATIVE: f64 = 0.1;
const IS_FRACTION: f64 = 0.05;

/// With more numbers than this, the first steps are sampled.
const EXACT_UP_TO: usize = 4;
const SAMPLES: usize = 200;

/// The score of a hand in which no sample wins.
const HIGHEST: f64 = 20.0;

struct Player<'a> {
    rules: &'a Rules,
    target: Value,
    budget: &'a Budget,
}

pub(super) fn score(
    numbers: &[Value],
    target: Value,
    rules: &Rules,
    budget: &Budget,
) -> Result<f64> {
    let player = Player { rules, target, budget };
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut chance = 0.0;
    let samples =
        if numbers.len() > EXACT_UP_TO { (8 * SAMPLES / numbers.len()).min(SAMPLES) } else { 1 };
    let mut known = hashbrown::HashMap::new();
    for _ in 0..samples {
        let mut hand = numbers.to_vec();
        while hand.len() > EXACT_UP_TO && !player.has_won(&hand) {
            let steps = player.steps(&hand)?;
            let mut left = random.random::<f64>() * total_likelihood(&steps);
            let taken = steps.iter().find(|step| {
                left -= step.likelihood;
                left <= 0.0
            });
            hand = taken.map_or(vec![], |step| after(&hand, step));
        }
        if !known.contains_key(&hand) {
            known.insert(hand.clone(), player.chance(&hand)?);
        }
        chance += known[&hand] / samples as f64;
    }
    Ok(((-chance.ln()).min(HIGHEST) * 100.0).round() / 100.0 + 0.0)
}

/// The bounds part the hands of the 24 game about in three, and rise with each further number.
pub(super) fn level(score: f64, numbers: usize) -> Difficulty {
    let above = score - 0.4 * (numbers as f64 - 4.0);
    Difficulty::by([above > 2.6, above > 3.3])
}

struct Step {
    likelihood: f64,
    /// The places of its two numbers in the hand.
    used: [usize; 2],
    result: Value,
}

fn total_likelihood(steps: &[Step]) -> f64 {
    steps.iter().map(|step| step.likelihood).sum()
}

fn after(hand: &[Value], Step { used, result, .. }: &Step) -> Vec<Value> {
    hand.iter()
        .enumerate()
        .filter(|(at, _)| !used.contains(at))
        .map(|(_, it)| it)
        .chain([result])
        .cloned()
        .collect()
}

impl Player<'_> {
    fn has_won(&self, hand: &[Value]) -> bool {
        (hand.len() == 1 || self.rules.variant == Variant::Countdown) && hand.contains(&self.target)
    }

    fn steps(&self, hand: &[Value]) -> Result<Vec<Step>> {
        let mut steps = vec![];
        for (i, j, &op) in itertools::iproduct!(0..hand.len(), 0..hand.len(), &self.rules.ops) {
            self.budget.spend(hand[i].work())?;
            if i == j || i > j && op.commutes() {
                continue;
            }
            let Some(result) = self.rules.apply(op, &hand[i], &hand[j]) else { continue };
            let divides = result.is_whole()
                && Value::exact(Op::Divide, &self.target, &result).is_some_and(|it| it.is_whole());
            let sorts = [
                (divides, DIVIDES_TARGET),
                (result == hand[i] || result == hand[j], CHANGES_NOTHING),
                (!result.is_positive() && !result.is_zero(), IS_NEGATIVE),
                (!result.is_whole(), IS_FRACTION),
            ];
            let mut likelihood = 1.0;
            for (applies, factor) in sorts {
                if applies {
                    likelihood *= factor;
                }
            }
            steps.push(Step { likelihood, used: [i, j], result });
        }
        Ok(steps)
    }

    /// With two numbers left, the player sees a win if there is one.
    fn chance(&self, hand: &[Value]) -> Result<f64> {
        if self.has_won(hand) {
            return Ok(1.0);
        }
        let steps = self.steps(hand)?;
        let mut wins = 0.0;
        if hand.len() == 2 {
            return Ok(steps.iter().any(|step| step.result == self.target).into());
        }
        for step in &steps {
            wins += step.likelihood * self.chance(&after(hand, step))?;
        }
        Ok(if steps.is_empty() { 0.0 } else { wins / total_likelihood(&steps) })
    }
}
