//! Judges an expression by the rule sheet, in exact arithmetic of its own.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::expression::{self, Equation};
use super::{Numbers, Op, Tree, Variant};
use crate::budget::Budget;
use crate::framework::{Halt, Outcome};
use crate::protocol::{Reason, Result};
use crate::text::Text;
use crate::wording::{counted, listed, quoted};

/// The first thing that is wrong with an answer for one target.
pub(super) fn one(
    puzzle: &Numbers,
    target: &BigInt,
    answer: &Equation,
    budget: &Budget,
) -> Result<Option<Reason>> {
    Halt::into_fault(judge(puzzle, Some(target), answer, budget))
}

/// The first thing that is wrong with a list that should have a line for each reachable target.
pub(super) fn many(
    puzzle: &Numbers,
    range: Option<&(BigInt, BigInt)>,
    answer: Text<'_>,
    reachable: impl FnOnce() -> Result<Vec<BigInt>>,
    budget: &Budget,
) -> Result<Option<Reason>> {
    let mut reached = BTreeSet::new();
    for line in expression::lines(answer) {
        let value = match judge(puzzle, None, &expression::read(answer, line)?, budget) {
            Ok(value) => value,
            Err(halt) => {
                let in_line = |it: Reason| Reason {
                    text: format!("{}: {}", quoted(line.trim()), it.text),
                    ..it
                };
                return Ok(Halt::into_fault(Err::<(), _>(halt))?.map(in_line));
            }
        };
        let whole = value.to_integer();
        if !value.is_integer() || range.is_some_and(|(low, high)| whole < *low || whole > *high) {
            return Ok(Some(Reason::new(format!("{value} is not one of the targets"))));
        }
        reached.insert(whole);
    }
    if reached.is_empty() {
        expression::last(answer)?;
    }
    let missing: Vec<BigInt> =
        reachable()?.into_iter().filter(|it| !reached.contains(it)).collect();
    Ok(missing.first().map(|first| {
        Reason::new(format!(
            "the list leaves out {}, the first being {first}",
            counted(missing.len(), "reachable target")
        ))
    }))
}

/// The expression's value.
fn judge(
    puzzle: &Numbers,
    target: Option<&BigInt>,
    answer: &Equation,
    budget: &Budget,
) -> Outcome<BigRational> {
    uses_the_hand(puzzle, answer.expression())?;
    value(puzzle, target, answer, budget)
}

/// As [`judge`], whatever numbers it uses.
pub(super) fn value(
    puzzle: &Numbers,
    target: Option<&BigInt>,
    answer: &Equation,
    budget: &Budget,
) -> Outcome<BigRational> {
    let tree = answer.expression();
    let sides = &answer.sides;
    let value = evaluate(tree, puzzle.rules.variant, &puzzle.rules.ops, budget)?;
    let claims = sides.iter().map(|side| evaluate(side, puzzle.rules.variant, &Op::ALL, budget));
    for wanted in target.map(|it| Ok(it.clone().into())).into_iter().chain(claims) {
        let wanted: BigRational = wanted?;
        if value != wanted {
            return Err(
                Reason::new(format!("the expression comes to {value}, not {wanted}")).into()
            );
        }
    }
    Ok(value)
}

fn uses_the_hand(puzzle: &Numbers, tree: &Tree) -> Result<(), Reason> {
    let mut unused: Vec<&BigInt> = puzzle.numbers.iter().collect();
    for number in tree.leaves() {
        let Some(at) = unused.iter().position(|it| *it == number) else {
            let text = match puzzle.numbers.iter().filter(|it| *it == number).count() {
                0 => format!("{number} was not dealt"),
                1 => format!("{number} is used more than once"),
                dealt => format!("{number} is used more than {}", counted(dealt, "time")),
            };
            return Err(Reason::new(text).at([number.to_string()]));
        };
        unused.remove(at);
    }
    if unused.is_empty() || puzzle.rules.variant == Variant::Countdown {
        return Ok(());
    }
    let verb = if unused.len() == 1 { "is" } else { "are" };
    let text = format!("{} {verb} not used", listed(&unused, "and"));
    Err(Reason::new(text).at(unused.iter().map(ToString::to_string)))
}

fn evaluate(
    tree: &Tree,
    variant: Variant,
    allowed: &[Op],
    budget: &Budget,
) -> Outcome<BigRational> {
    let (op, sides) = match tree {
        Tree::Number(number) => return Ok(BigRational::from((**number).clone())),
        Tree::Apply(op, sides) => (op, sides),
    };
    let left = evaluate(&sides[0], variant, allowed, budget)?;
    let right = evaluate(&sides[1], variant, allowed, budget)?;
    budget.spend(8 + (left.numer().bits() + right.numer().bits()) as usize)?;
    let foul = |what: String| {
        Err(Reason::new(format!("{} {what}", quoted(tree))).at([tree.to_string()]).into())
    };
    if !allowed.contains(op) {
        return foul(format!("uses {}, which is not allowed", op.symbol()));
    }
    let value = match op {
        Op::Add => left + right,
        Op::Subtract => left - right,
        Op::Multiply => left * right,
        Op::Divide if right.is_zero() => return foul("divides by zero".into()),
        Op::Divide if variant == Variant::Course => (left / right).trunc(),
        Op::Divide => left / right,
    };
    if variant == Variant::Countdown && !(value.is_integer() && value.is_positive()) {
        return foul(format!("is {value}, which is not a positive whole number"));
    }
    Ok(value)
}
