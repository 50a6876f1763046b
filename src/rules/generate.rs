//! Drafts puzzles for a rule file: a blank grid to fill, or a scrambled goal.

use std::sync::Arc;

use hashbrown::HashSet;

use super::instance::{Instance, settings};
use super::kind::Options;
use super::moves::Machine;
use super::page::Page;
use super::syntax::{Program, Role};
use crate::grid::Grid;
use crate::kinds::{Draft, Order, blank_grid};
use crate::protocol::{Error, Result, Source, Stop};
use crate::search::{Space, Successors};
use crate::text::{Cut, Text};

/// The least distances from the goal of an easy, a medium and a hard scramble, and the greatest.
pub(super) const DISTANCES: [usize; 4] = [4, 10, 18, 24];
const MOST_STATES: usize = 300_000;

/// Why a file has no generator, if it has none.
pub(super) fn refusal(program: &Program) -> Option<&'static str> {
    let on_grid =
        |role| program.variables().any(|(item, it)| it.role == role && program.is_on_grid(item));
    match (on_grid(Role::Given), on_grid(Role::Find) || on_grid(Role::State)) {
        _ if program.is_pencil => {
            Some("its puzzles are made of clues and parts, which the rules do not say how to make")
        }
        (true, _) => {
            Some("its grid holds data that is `given`, which the rules do not say how to make")
        }
        (_, false) => Some("it has no `find` grid to carve, and no `state` grid to scramble"),
        _ => None,
    }
}

/// Unless a size is asked for or declared, it is that of the file's `example`.
pub(super) fn draft(
    program: &Arc<Program>,
    example: &str,
    order: &mut Order<'_>,
) -> Result<Option<Draft>> {
    let settings = order.options.get::<Options>()?.set;
    let read = |text: &str| {
        Instance::read(program, Text::whole(text, Source::Puzzle), &settings, order.budget)
    };
    let own = program
        .size
        .as_ref()
        .map(|_| read(""))
        .transpose()?
        .and_then(|it| it.board)
        .map(|it| it.size());
    let example = Text::whole(example, Source::Puzzle);
    let stated: Vec<&str> =
        settings::stated(program, example).iter().flatten().map(|it| it.line).collect();
    let usual = Page::of_puzzle(program, example, &stated, Cut::Usual).ok().flatten();
    let size = order.sides(own.or(usual.map(|it| it.cells.size())).unwrap_or((6, 6)), 1..=100)?;
    let blank = blank_grid(size);
    let checked = read(&blank)
        .and_then(|instance| super::finds::check_size(&instance, order.budget).map(|()| instance));
    let instance = checked.map_err(|stop| match stop {
        Stop::Error(error) => {
            Error::new(Source::Option, format!("the rules do not fit this size: {}", error.message))
                .into()
        }
        limit => limit,
    })?;
    if instance.board.as_ref().is_some_and(|it| it.size() != size) {
        let message = format!("one row of {} cells would be read as a square", size.1);
        return Err(Error::new(Source::Option, message).into());
    }
    if program.has(Role::Find) { Ok(Some(Draft::Blank(blank))) } else { scramble(instance, order) }
}

/// A position some moves from the goal. Moves need not be reversible, as the draft is solved anyway.
fn scramble(mut instance: Instance, order: &mut Order<'_>) -> Result<Option<Draft>> {
    let goal = Machine::new(&instance, order.budget)?.goal_values().ok_or_else(|| {
        Error::new(Source::Option, "only a goal that gives every cell its value can be scrambled")
    })?;
    instance.start = goal.into_iter().map(Some).collect();
    let (mut machine, mut successors, level) =
        (Machine::new(&instance, order.budget)?, Successors::default(), order.level());
    let usual = DISTANCES[level] + order.below(DISTANCES[level + 1] - DISTANCES[level]);
    let distance = order.options.get::<Options>()?.distance.unwrap_or(usual);
    let mut layer: Vec<Vec<u64>> = machine.start().into_iter().collect();
    let (mut seen, mut lease): (HashSet<Vec<u64>>, _) =
        (layer.iter().cloned().collect(), order.budget.lease());
    for _ in 0..distance {
        let mut next = vec![];
        for state in layer.iter().take(MOST_STATES / 4) {
            next.extend(
                successors
                    .fill(&mut machine, state)?
                    .map(|(.., it)| it.to_vec())
                    .filter(|it| seen.insert(it.clone())),
            );
        }
        lease.grow(next.iter().map(|it| 96 + 2 * size_of_val(&it[..])).sum())?;
        layer = next;
    }
    if layer.is_empty() {
        return Ok(None);
    }
    let values = machine.values(&layer[order.below(layer.len())]);
    let Some(symbols) = instance.symbols(&values) else { return Ok(None) };
    let mut cells = symbols.values().to_vec();
    if let ([a, b], true) = (&order.some(2, cells.len())[..], order.is_unsolvable) {
        cells.swap(*a, *b);
    }
    Ok(Some(Draft::Finished(Grid::new(symbols.width(), cells).write_words())))
}
