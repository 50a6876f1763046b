//! 24, Countdown and their kin: combine some numbers into a target.

mod check;
mod countdown;
mod data_set;
mod difficulty;
mod explain;
mod expression;
mod groups;
mod picture;
mod piles;
mod play;
mod read;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod tree;
mod value;
mod wholes;

use std::collections::HashSet;
use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::budget::Budget;
use crate::framework::{
    About, Attempt, Calculating, Checking, Combining, Kind, Narrating, Order, Take, Turn,
    count_help,
};
use crate::picture::{Ink, Scene};
use crate::protocol::{Reason, Reply, Result};
use crate::text::Text;
use groups::Hand;

pub(crate) use read::{MAX_NUMBERS, integer};
pub(crate) use rules::{Op, Rules, Variant};
pub(crate) use tree::Tree;
pub(crate) use value::Value;

/// The most numbers of a new hand.
const MOST_DEALT: usize = 7;

const BYTES_PER_FINGERPRINT: usize = 40;

pub(super) fn kind() -> Kind {
    let about = About {
        name: "numbers",
        rules: "Combine the numbers into the target with +, -, * and / and brackets. Each number \
                is used exactly once and fractions are exact, unless the variant says otherwise.",
        puzzle_format: "The numbers, then the target: `2 3 4 5 = 24`. Without one it is 24; `= ?` \
                        and `= 100..999` ask for every whole target that can be reached.",
        answer_format: "An expression, such as (3+5-2)*4.",
        example: "3 3 8 8 = 24",
        example_options: &[],
    };
    Kind::expression(about, |text, options: Options| {
        let rules = Rules::new(options.variant, &options.operators)?;
        let (numbers, target) = read::puzzle(text)?;
        Ok(Numbers { numbers, target, rules, distinct: options.distinct })
    })
    .with_settings(["target", "goal", "variant", "operators"].map(String::from).into())
    .split_by(read::split)
    .drafted_by(draft)
    .sized_as(count_help("Numbers in the hand", 4, MOST_DEALT))
}

/// Cards from 1 to 13 and the target 24 or, for Countdown, the television game's tiles and targets.
fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let is_countdown = order.options.get::<Options>()?.variant == Variant::Countdown;
    let size = order.count(if is_countdown { 6 } else { 4 }, 2..=MOST_DEALT, "the numbers")?;
    let deck: Vec<usize> = if is_countdown {
        (1..=10).chain(1..=10).chain([25, 50, 75, 100]).collect()
    } else {
        (0..52).map(|card| 1 + card % 13).collect()
    };
    let hand = itertools::sorted(order.some(size, deck.len()).into_iter().map(|at| deck[at]));
    let target = if is_countdown {
        100 + order.below(900)
    } else if size <= 4 {
        24
    } else {
        24 + order.below(10usize.pow(size as u32 - 2))
    };
    Ok(Some(format!("{} = {target}", itertools::join(hand, " "))))
}

#[derive(Deserialize, JsonSchema)]
#[serde(default)]
struct Options {
    /// Which numbers must be used, and how division works
    #[schemars(extend("default" = "classic"))]
    variant: Variant,
    /// The operators allowed: some of + - * /
    operators: String,
    /// With `all`, keep one of each set of answers that are equal as algebra
    distinct: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { variant: Variant::Classic, operators: "+-*/".into(), distinct: false }
    }
}

#[derive(Clone)]
pub(crate) enum Target {
    One(BigInt),
    /// Every whole number that can be reached, or those from one to another.
    Many(Option<(BigInt, BigInt)>),
}

pub(crate) struct Numbers {
    pub numbers: Vec<BigInt>,
    pub target: Target,
    pub rules: Rules,
    pub distinct: bool,
}

impl Numbers {
    fn hand<'a>(&'a self, budget: &'a Budget) -> Hand<'a> {
        Hand::new(&self.numbers, &self.rules, budget)
    }

    /// The targets asked for; of many, only those that can be reached, rising.
    fn targets(&self, hand: &Hand<'_>) -> Result<Vec<Value>> {
        match &self.target {
            Target::One(target) => Ok(vec![target.into()]),
            Target::Many(range) => match countdown::reachable(self, hand.budget)? {
                Some(targets) => Ok(targets.map(Value::from).collect()),
                None => hand.wholes(range.as_ref()),
            },
        }
    }

    fn line(&self, target: &Value, tree: &Tree) -> String {
        match self.target {
            Target::One(_) => tree.to_string(),
            Target::Many(_) => format!("{target} = {tree}"),
        }
    }

    /// Passes on each expression that comes to a target, with that target.
    pub fn each_tree(
        &self,
        budget: &Budget,
        visit: &mut dyn FnMut(&Value, &Tree) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let hand = self.hand(budget);
        for target in self.targets(&hand)? {
            if hand.each_tree(&target, &mut |tree| visit(&target, tree))?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Calculating for Numbers {
    fn solve(&self, budget: &Budget) -> Result<Attempt> {
        let hand = self.hand(budget);
        let mut lines = vec![];
        let mut lease = budget.lease();
        for target in self.targets(&hand)? {
            if let Some(tree) = hand.find(&target)? {
                let line = self.line(&target, &tree);
                lease.grow(2 * (size_of::<String>() + line.len()))?;
                lines.push(line);
            }
        }
        let summary = match &self.target {
            Target::One(target) if lines.is_empty() => {
                let nearest = hand.nearest(&target.into());
                return Ok(Attempt::Impossible(
                    nearest.map(|it| it.map(|it| it.to_big().to_integer())),
                ));
            }
            Target::Many(_) if lines.is_empty() => return Ok(Attempt::Impossible(Ok(None))),
            Target::One(target) => format!("comes to exactly {target}"),
            Target::Many(_) => format!(
                "{} can be reached, and no other",
                crate::wording::counted(lines.len(), "target")
            ),
        };
        Ok(Attempt::Solved { answer: lines.join("\n"), summary })
    }

    fn list(&self, budget: &Budget, take: Take<'_>) -> Result<()> {
        let mut seen = HashSet::new();
        let mut lease = budget.lease();
        self.each_tree(budget, &mut |target, tree| {
            if self.distinct {
                budget.spend(20 * self.numbers.len())?;
                if !seen.insert((target.clone(), tree.fingerprint())) {
                    return Ok(ControlFlow::Continue(()));
                }
                lease.grow(BYTES_PER_FINGERPRINT)?;
            }
            take(self.line(target, tree))
        })
    }

    fn count(&self, budget: &Budget) -> Result<(BigUint, &'static str)> {
        Ok(match &self.target {
            Target::One(_) if self.distinct => {
                let mut count = 0u64;
                self.list(budget, &mut |_| {
                    count += 1;
                    Ok(ControlFlow::Continue(()))
                })?;
                (count.into(), "distinct expression")
            }
            Target::One(target) => (self.hand(budget).count(&target.into())?, "expression"),
            Target::Many(range) => match countdown::reachable(self, budget)? {
                Some(targets) => (targets.count().into(), "reachable target"),
                None => {
                    (self.hand(budget).wholes(range.as_ref())?.len().into(), "reachable target")
                }
            },
        })
    }
}

impl Narrating for Numbers {
    fn explain(&self, work: Option<Text<'_>>, budget: &Budget) -> Result<Reply> {
        explain::explain(self, work, budget)
    }
}

impl Combining for Numbers {
    fn play(&self, work: Text<'_>, action: Option<Text<'_>>, budget: &Budget) -> Result<Turn> {
        play::play(self, work, action, budget)
    }

    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene> {
        if let Target::One(_) = self.target {
            let equation = answer.map(expression::last).transpose()?;
            return Ok(picture::scene(self, equation.as_ref().map(|it| it.expression())));
        }
        let mut scene = picture::scene(self, None);
        let lines: Vec<&str> = answer.into_iter().flat_map(expression::lines).collect();
        crate::picture::check_size(lines.iter().map(|line| line.len()).sum())?;
        for line in lines {
            budget.spend(64 * line.len())?;
            scene.note(line, Ink::Plain, None);
        }
        Ok(scene)
    }
}

impl Checking for Numbers {
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>> {
        let fault = match &self.target {
            Target::One(target) => check::one(self, target, &expression::last(answer)?, budget)?,
            Target::Many(range) => {
                // Only the solver can say that a list leaves nothing out.
                let reachable = || {
                    Ok(self
                        .targets(&self.hand(budget))?
                        .iter()
                        .map(|it| it.to_big().to_integer())
                        .collect())
                };
                check::many(self, range.as_ref(), answer, reachable, budget)?
            }
        };
        Ok(fault.into_iter().collect())
    }
}
