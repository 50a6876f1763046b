//! An expression as steps, and hints for work in progress.

use super::groups::Hand;
use super::{Numbers, Op, Target, Tree, Value, check, difficulty, expression};
use crate::budget::Budget;
use crate::framework::Halt;
use crate::protocol::{Error, Reason, Reply, Result, Score, Source, Status, Step};
use crate::text::Text;

/// Work is some expressions, a line each, that use different numbers of the hand.
pub(super) fn explain(puzzle: &Numbers, work: Option<Text<'_>>, budget: &Budget) -> Result<Reply> {
    let Target::One(target) = &puzzle.target else {
        return Err(Error::new(Source::Puzzle, "an explanation is of one target").into());
    };
    let target = Value::from(target);
    let mut hand = puzzle.numbers.iter().map(Value::from).collect::<Vec<_>>();
    let find = |hand: &[Value]| Hand::of_values(hand.to_vec(), &puzzle.rules, budget).find(&target);
    let Some(mut tree) = find(&hand)? else {
        let step = Step::new(format!(
            "Every way of combining the numbers was tried, and none comes to {target}."
        ));
        return Ok(Reply::explaining(Status::Unsolvable, vec![step]));
    };
    let Some(work) = work else {
        let score = difficulty::score(&hand, target.clone(), &puzzle.rules, budget)?;
        let steps = narrate(puzzle, &tree, vec![]);
        let score = Score::with_level(score, difficulty::level(score, hand.len()));
        return Ok(Reply::explaining(Status::Solved, steps).rated(Some(score)));
    };
    for line in expression::lines(work) {
        let part = expression::read(work, line)?;
        let mistake = |why: String| Reply {
            mistake: true,
            ..Reply::explaining(
                Status::Solved,
                vec![Step::new(format!("{} is a mistake: {why}.", part.expression()))],
            )
        };
        for leaf in part.expression().leaves() {
            let Some(at) = hand.iter().position(|it| *it == leaf.into()) else {
                return Ok(mistake(format!("there is no {leaf} left")));
            };
            hand.remove(at);
        }
        match Halt::settle(check::value(puzzle, None, &part, budget))? {
            Ok(value) => hand.push(value.into()),
            Err(reason) => return Ok(mistake(reason.text)),
        }
        let Some(rest) = find(&hand)? else {
            return Ok(mistake(format!("after it, {target} cannot be made")));
        };
        tree = rest;
    }
    hand.retain(|it| !it.is_whole());
    let steps = narrate(puzzle, &tree, hand);
    Ok(Reply::explaining(
        Status::Solved,
        vec![steps.into_iter().next().unwrap_or(Step::new("The puzzle is solved."))],
    ))
}

/// The steps that make a tree. Each of `fractions` has been made already, and is no step.
fn narrate(puzzle: &Numbers, tree: &Tree, mut fractions: Vec<Value>) -> Vec<Step> {
    let mut steps = vec![];
    add_steps(puzzle, tree, &mut fractions, &mut steps);
    steps.into_iter().map(|(step, _)| step).collect()
}

/// Adds each step with its result, and gives the tree's value.
fn add_steps(
    puzzle: &Numbers,
    tree: &Tree,
    fractions: &mut Vec<Value>,
    steps: &mut Vec<(Step, Value)>,
) -> Value {
    let (op, sides) = match tree {
        Tree::Number(number) => return (&**number).into(),
        Tree::Apply(op, sides) => (*op, sides),
    };
    let before = steps.len();
    let a = add_steps(puzzle, &sides[0], fractions, steps);
    let b = add_steps(puzzle, &sides[1], fractions, steps);

    let value = puzzle.rules.apply(op, &a, &b).unwrap_or(Value::ZERO);
    if let Some(made) = fractions.iter().position(|it| *it == value && steps.len() == before) {
        return fractions.remove(made);
    }
    let text = equation(&a, op, &b, &value);
    let used = steps[before..].iter().filter(|(_, result)| *result == a || *result == b);
    let because = used.flat_map(|(step, _)| step.facts.clone()).collect();
    let step = Step {
        facts: vec![Reason::new(&text).at([tree.to_string()])],
        because,
        action: Some(text.clone()),
        ..Step::new(text)
    };
    steps.push((step, value.clone()));
    value
}

/// One step, such as `8 ÷ (1/3) = 24`.
pub(super) fn equation(a: &Value, op: Op, b: &Value, result: &Value) -> String {
    format!("{} = {result}", operation(a, op, b))
}

/// A step without its result.
pub(super) fn operation(a: &Value, op: Op, b: &Value) -> String {
    let shown = |it: &Value| {
        let is_plain = it.is_positive() && (it.is_whole() || !op.binds_tightly()) || it.is_zero();
        if is_plain { it.to_string() } else { format!("({it})") }
    };
    format!("{} {} {}", shown(a), op.sign(), shown(b))
}
