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
        let mut steps = vec![];
        let score = difficulty::score(&hand, target.clone(), &puzzle.rules, budget)?;
        narrate(puzzle, &tree, &mut vec![], &mut steps);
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
    let mut steps = vec![];
    hand.retain(|it| !it.is_whole());
    narrate(puzzle, &tree, &mut hand, &mut steps);
    Ok(Reply::explaining(
        Status::Solved,
        vec![steps.into_iter().next().unwrap_or(Step::new("The puzzle is solved."))],
    ))
}

/// Gives the tree's value. Each of `fractions` has been made already, and is no step.
fn narrate(
    puzzle: &Numbers,
    tree: &Tree,
    fractions: &mut Vec<Value>,
    steps: &mut Vec<Step>,
) -> Value {
    let (op, sides) = match tree {
        Tree::Number(number) => return (&**number).into(),
        Tree::Apply(op, sides) => (*op, sides),
    };
    let before = steps.len();
    let [a, b] = [0, 1].map(|side| narrate(puzzle, &sides[side], fractions, steps));

    let value = puzzle.rules.apply(op, &a, &b).unwrap_or(Value::ZERO);
    if let Some(made) = fractions.iter().position(|it| *it == value && steps.len() == before) {
        return fractions.remove(made);
    }
    let text = equation(&a, op, &b, &value);
    let is_used =
        |it: &&Step| [&a, &b].iter().any(|value| it.text.ends_with(&format!("= {value}")));
    let because = steps[before..].iter().filter(is_used).flat_map(|it| it.facts.clone()).collect();
    steps.push(Step {
        facts: vec![Reason::new(&text).at([tree.to_string()])],
        because,
        action: Some(text.clone()),
        ..Step::new(text)
    });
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
