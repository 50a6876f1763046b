//! Builds an expression by combining two cards at a time. The work has a line for each pile.

use itertools::Itertools;

use super::explain::equation;
use super::{Numbers, Target, Tree, Value, Variant, check, expression, picture};
use crate::budget::Budget;
use crate::kinds::{Halt, Turn, offered};
use crate::protocol::{Control, Error, Reply, Result, Source, Status};
use crate::text::Text;
use crate::wording::quoted;

/// A card, or what some cards have been made into.
pub(super) type Pile = (Tree, Value);

pub(super) fn play(
    puzzle: &Numbers,
    work: Text<'_>,
    action: Option<Text<'_>>,
    budget: &Budget,
) -> Result<Turn> {
    let Target::One(target) = &puzzle.target else {
        return Err(Error::new(Source::Puzzle, "a game has one target").into());
    };
    let mut piles =
        puzzle.numbers.iter().map(|it| (Tree::number(it.clone()), it.into())).collect_vec();
    expression::lines(work).try_for_each(|line| lay(puzzle, &mut piles, work, line, budget))?;
    for (text, line) in
        action.iter().flat_map(|&text| text.content_lines().map(move |line| (text, line)))
    {
        match steps(puzzle, &piles, budget)?.into_iter().find(|it| it.0.action == line) {
            Some((_, [left, right], pile)) => {
                piles[left] = pile;
                piles.remove(right);
            }
            None => lay(puzzle, &mut piles, text, line, budget)?,
        }
    }
    let may_end = piles.len() == 1 || puzzle.rules.variant == Variant::Countdown;
    let reply = match piles.iter().find(|pile| may_end && pile.1 == target.into()) {
        Some((tree, _)) => Reply {
            answer: Some(tree.to_string()),
            ..Reply::new(Status::Won, format!("{tree} = {target}"))
        },
        None if piles.len() == 1 => {
            Reply::new(Status::Playing, format!("that comes to {}, not {target}", piles[0].1))
        }
        None => Reply::new(Status::Playing, ""),
    };
    let controls = steps(puzzle, &piles, budget)?.into_iter().map(|it| it.0).collect_vec();
    let actions = Some(controls.iter().map(|it| it.action.clone()).unique().collect());
    let lines =
        || piles.iter().map(|it| &it.0).filter(|it| matches!(it, Tree::Apply(..))).join("\n");
    let work = Some(reply.answer.clone().unwrap_or_else(lines));
    Ok(Turn {
        reply: Reply { work, actions, ..reply },
        scene: picture::table(puzzle, &piles, target),
        controls,
    })
}

/// Each way to combine two piles: its control, their places, and the new pile.
fn steps(
    puzzle: &Numbers,
    piles: &[Pile],
    budget: &Budget,
) -> Result<Vec<(Control, [usize; 2], Pile)>> {
    let ways = offered(itertools::iproduct!(0..piles.len(), 0..piles.len(), &puzzle.rules.ops))?;
    let mut steps = vec![];
    for (left, right, &op) in ways.into_iter().filter(|it| it.0 != it.1) {
        let ((a, x), (b, y)) = (&piles[left], &piles[right]);
        budget.spend(32 * (x.work() + y.work()))?;
        let Some(value) = puzzle.rules.apply(op, x, y) else { continue };
        let places = [picture::pile_place(left), op.symbol().into(), picture::pile_place(right)];
        let control = Control::new(equation(x, op, y, &value), places);
        steps.push((control, [left, right], (Tree::apply(op, a.clone(), b.clone()), value)));
    }
    Ok(steps)
}

/// Makes the piles that a line uses into one.
fn lay<'a>(
    puzzle: &Numbers,
    piles: &mut Vec<Pile>,
    text: Text<'a>,
    line: &'a str,
    budget: &Budget,
) -> Result<()> {
    let part = expression::read(text, line)?;
    let value = Halt::settle(check::value(puzzle, None, &part, budget))?
        .map_err(|it| text.error(line, it.text))?;
    let tree = take(part.expression(), piles)
        .map_err(|missing| text.error(line, format!("there is no {} left", quoted(missing))))?;
    piles.insert(0, (tree, value.into()));
    Ok(())
}

/// A tree in terms of the cards, given one in terms of the piles, which are used up; or the number
/// that is missing.
fn take<'t>(tree: &'t Tree, piles: &mut Vec<Pile>) -> Result<Tree, &'t Tree> {
    let written = tree.to_string();
    let same = piles.iter().position(|pile| pile.0.to_string() == written);
    match (tree, same) {
        (_, Some(at)) => Ok(piles.remove(at).0),
        (Tree::Apply(op, sides), _) => {
            Ok(Tree::apply(*op, take(&sides[0], piles)?, take(&sides[1], piles)?))
        }
        (Tree::Number(number), _) => {
            let at = piles.iter().position(|pile| pile.1 == (&**number).into()).ok_or(tree)?;
            Ok(piles.remove(at).0)
        }
    }
}
