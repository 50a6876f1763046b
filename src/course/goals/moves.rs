//! The goals about river crossings, Lights Out and Hanoi.

use super::Query;
use super::matching::{Ground, fits};
use crate::framework::{MovePuzzle, Planning};
use crate::grid::Grid;
use crate::kinds::hanoi::Hanoi;
use crate::kinds::lights_out::LightsOut;
use crate::kinds::river::River;
use crate::protocol::Result;
use crate::search::{Move, Successors, Walks};
use crate::text::term::{Form, Term};

/// `solve(Config, Moves)`
pub(super) fn river(query: &mut Query<'_>) -> Result<()> {
    let river = River::classic(query.text, &query.arguments[0])?;
    walks(query, &river, &|action| river.write(&[action]))
}

/// `hanoi(Config, Moves)`
pub(super) fn hanoi(query: &mut Query<'_>) -> Result<()> {
    let towers = Hanoi::new(query.text, &query.arguments[0])?;
    walks(query, &towers, &|action| towers.write(&[action]))
}

/// `lightsOut(Config, Moves)`
pub(super) fn lights_out(query: &mut Query<'_>) -> Result<()> {
    let light = |term: &Term<'_>| match term.text {
        "0" | "1" => Ok(term.text == "1"),
        _ => Err(query.refuse(term, "0 or 1")),
    };
    let row = query.list(0, "a list of lights")?.iter().map(light).collect::<Result<Vec<_>>>()?;
    match row.len() {
        0 => query.found.offer(&query.arguments[1..], &[Ground::List(vec![])]).map(drop),
        width => {
            let lights = LightsOut(Grid::new(width, row));
            walks(query, &lights, &|action| lights.write(&[action]))
        }
    }
}

/// `validmove(Config, Move, Next)`
pub(super) fn crossing(query: &mut Query<'_>) -> Result<()> {
    let given = &query.arguments[2];
    // A bank is a set, so one that is given in full matches in any order.
    let wanted = River::classic(query.text, given).ok();
    for (name, next) in River::classic(query.text, &query.arguments[0])?.crossings(query.budget)? {
        let banks = Ground::list(next.banks(), |bank| Ground::list(bank, Ground::word));
        let open = match &wanted {
            Some(wanted) if wanted.banks() != next.banks() => continue,
            Some(_) => &query.arguments[1..2],
            None => &query.arguments[1..],
        };
        if query.found.offer(open, &[Ground::Word(name), banks])?.is_break() {
            break;
        }
    }
    Ok(())
}

/// `valid(Config, Move, Next)`
pub(super) fn hanoi_move(query: &mut Query<'_>) -> Result<()> {
    let towers = Hanoi::new(query.text, &query.arguments[0])?;
    let mut space = towers.problem(query.budget)?.space;
    let mut successors = Successors::default();
    let start = space.start().unwrap_or_default();
    for (action, ..) in successors.fill(&mut *space, &start)? {
        let next =
            Ground::list(towers.after(action).stacks(), |peg| Ground::list(peg, Ground::word));
        if query.found.offer(&query.arguments[1..], &[Ground::word(action), next])?.is_break() {
            break;
        }
    }
    Ok(())
}

/// A list of a known length may be any legal one that wins. Any other passes through no position
/// twice, so that there are only so many.
fn walks(
    query: &mut Query<'_>,
    puzzle: &dyn MovePuzzle,
    name: &dyn Fn(Move) -> String,
) -> Result<()> {
    let open = &query.arguments[1..];
    let mut given = vec![];
    let mut rest = Some(&open[0]);
    while let Some(Form::List(items, tail)) = rest.map(|it| &it.form) {
        given.extend(items);
        rest = tail.as_deref();
    }
    if rest.is_some_and(|it| !matches!(it.form, Form::Variable)) {
        return Ok(());
    }
    let allows =
        |depth: usize, action: Move| given.get(depth).is_none_or(|it| fits(it, &name(action)));
    let longest = if rest.is_none() { given.len() } else { usize::MAX };
    let walks = Walks { lengths: given.len()..=longest, may_loop: rest.is_none(), allows: &allows };
    walks.each(puzzle.problem(query.budget)?, query.budget, &mut |moves| {
        query.found.offer(open, &[Ground::list(moves, |&it| Ground::Word(name(it)))])
    })
}
