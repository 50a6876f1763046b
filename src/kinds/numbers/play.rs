//! Builds an expression by combining two piles at a time.

use std::collections::HashSet;

use itertools::Itertools;

use super::explain::{equation, operation};
use super::piles::{Pile, Piles, cards_named, naming_cards};
use super::{Numbers, Op, Target, Value, Variant, picture};
use crate::budget::Budget;
use crate::framework::{Turn, offered};
use crate::protocol::{Control, Error, Reply, Result, Source, Status};
use crate::text::Text;

/// A way to combine two piles, which the rules may forbid.
struct Step {
    /// Such as `8 ÷ 3 = 8/3`. One that is forbidden has no result.
    words: String,
    op: Op,
    places: [usize; 2],
    /// The new pile, or why there is none.
    outcome: Result<Pile, String>,
}

pub(super) fn play(
    puzzle: &Numbers,
    work: Text<'_>,
    action: Option<Text<'_>>,
    budget: &Budget,
) -> Result<Turn> {
    let Target::One(target) = &puzzle.target else {
        return Err(Error::new(Source::Puzzle, "a game has one target").into());
    };
    let mut piles = Piles::after(puzzle, work, budget)?;
    if let Some(action) = action {
        action
            .content_lines()
            .try_for_each(|line| act(puzzle, &mut piles, action, line, budget))?;
    }
    let last = piles.iter().exactly_one().ok();
    let may_end = last.is_some() || puzzle.rules.variant == Variant::Countdown;
    let won = piles.iter().find(|pile| may_end && pile.value == target.into());
    let reply = match (won, last) {
        (Some(Pile { tree, .. }), _) => Reply {
            answer: Some(tree.to_string()),
            ..Reply::new(Status::Won, format!("{tree} = {target}"))
        },
        (None, Some(Pile { value, .. })) => {
            Reply::new(Status::Playing, format!("that comes to {value}, not {target}"))
        }
        (None, None) => Reply::new(Status::Playing, ""),
    };
    let steps = steps(puzzle, &piles, budget)?;
    let legal = steps.iter().filter(|step| step.outcome.is_ok());
    let actions = Some(legal.map(|step| step.words.clone()).unique().collect());
    Ok(Turn {
        reply: Reply { work: Some(piles.work(puzzle, won)), actions, ..reply },
        scene: picture::table(puzzle, piles.places(), target),
        controls: controls(&steps),
    })
}

/// Takes one line of an action: a step, or any expression.
fn act<'a>(
    puzzle: &Numbers,
    piles: &mut Piles,
    action: Text<'a>,
    line: &'a str,
    budget: &Budget,
) -> Result<()> {
    let named = cards_named(action, line);
    let alike = steps(puzzle, piles, budget)?.into_iter().filter(|step| step.words == line);
    match alike.find_or_first(|step| step.places[..] == named) {
        Some(step) => piles.put(step.outcome.map_err(|why| action.error(line, why))?),
        None => piles.lay(puzzle, action, line, budget)?,
    }
    Ok(())
}

fn steps(puzzle: &Numbers, piles: &Piles, budget: &Budget) -> Result<Vec<Step>> {
    let ways = offered(itertools::iproduct!(piles.iter(), piles.iter(), &puzzle.rules.ops))?;
    let mut steps = vec![];
    for (left, right, &op) in
        ways.into_iter().filter(|(left, right, _)| left.place() != right.place())
    {
        let a = &left.value;
        let b = &right.value;
        budget.spend(32 * (a.work() + b.work()))?;
        let (words, outcome) = match puzzle.rules.apply(op, a, b) {
            Some(value) => (equation(a, op, b, &value), Ok(left.join(op, right, value))),
            None => (operation(a, op, b), Err(refusal(a, op, b))),
        };
        steps.push(Step { words, op, places: [left.place(), right.place()], outcome });
    }
    Ok(steps)
}

/// Why the rules give no result.
fn refusal(a: &Value, op: Op, b: &Value) -> String {
    let tried = operation(a, op, b);
    match Value::exact(op, a, b) {
        None => format!("{tried} has no value, as nothing can be divided by zero"),
        Some(value) if value.is_whole() => {
            format!("{tried} is {value}, but every result must be above zero")
        }
        Some(_) => format!("{tried} leaves a remainder, but every result must be a whole number"),
    }
}

/// Of the steps that have the same words, all but the first name their cards.
fn controls(steps: &[Step]) -> Vec<Control> {
    let mut seen = HashSet::new();
    let mut controls = vec![];
    for Step { words, op, places, outcome } in steps {
        let is_plain = outcome.is_err() || seen.insert(words);
        let action = if is_plain { words.clone() } else { naming_cards(words, places) };
        let [left, right] = places.map(picture::pile_place);
        let control = Control::new(action, [left, op.symbol().into(), right]);
        controls.push(control.in_words(words.clone()));
    }
    controls
}
