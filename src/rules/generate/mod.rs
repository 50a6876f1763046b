//! Makes puzzles for a rule file: one of clues from its rules alone, or one of moves. `scramble` makes that
//! from the goal, and `compose` with the file's `setup` moves.
//!
//! | Module | Its part in a puzzle of clues |
//! |---|---|
//! | `plan` | Sorts the file's layers, and works out what its advice comes to at a size |
//! | `supplied` | Reads what the setter gives: a start, a pattern, a picture |
//! | `regions`, `structure` | Lay out the regions and the structural clues, and vary them |
//! | `answer_model` | States the rules for a canvas, which draws the answer |
//! | `reading` | Finds what each clue should say of that answer |
//! | `drafter` | Joins those for the climb |
//! | `finish` | Writes out what is left after carving |
//! | `suggest` | Finds clues for `audit` to suggest |

mod answer_model;
mod compose;
mod drafter;
mod finish;
mod plan;
mod reading;
mod regions;
mod scramble;
mod structure;
mod suggest;
mod supplied;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::instance::Instance;
use super::moves::distances;
use super::notation::page::Page;
use super::notation::settings;
use super::notation::sheet::Sheet;
use super::options::Options;
use super::syntax::{Expr, Form, LONGEST_SIDE, Operator, Outline, Program, Role};
use super::unknowns::Trust;
use crate::framework::setting::climb;
use crate::framework::{Order, blank_grid, count_help, sides_help};
use crate::protocol::{Error, Result, Source, Stop};
use crate::text::{Cut, Text};
use drafter::RulesDrafter;
use plan::Plan;
use supplied::Supplied;

/// The side of a puzzle whose file says nothing of its size.
const USUAL_SIDE: usize = 6;

/// How many moves a new puzzle may take. The last of them is aimed at.
fn lengths(program: &Program, order: &mut Order<'_>) -> Result<Range<usize>> {
    let distances = distances(program);
    let level = order.level();
    let usual = distances[level] + order.below(distances[level + 1] - distances[level]);
    Ok(match order.options.get::<Options>()?.distance {
        Some(asked) => asked..asked.saturating_add(1),
        None => distances[level]..usual + 1,
    })
}

/// Why a file has no generator, if it has none.
pub(super) fn refusal(program: &Program) -> Option<&'static str> {
    let on_grid =
        |role| program.variables().any(|(item, it)| it.role == role && program.is_on_grid(item));
    if program.advice.is_never {
        Some("its rule file says `generate never`")
    } else if !program.setups.is_empty() {
        None
    } else if program.has(Role::State) && on_grid(Role::Given) {
        Some("its grid holds data that is `given`, which the moves do not say how to make")
    } else if !on_grid(Role::Find) && !on_grid(Role::State) {
        Some("it has nothing to `find` on a board, and no `state` grid to scramble")
    } else {
        None
    }
}

/// What option `size` means for a file, from what it declares.
pub(super) fn size_help(program: &Program) -> String {
    if program.layers.is_empty() && program.has(Role::State) {
        return setting_help(program).unwrap_or("These puzzles have no size".into());
    }
    let longest = program.advice.longest_side.unwrap_or(LONGEST_SIDE);
    let (height, width) = program.advice.size.unwrap_or((USUAL_SIDE, USUAL_SIDE));
    let has_equal_sides = program.size.as_ref().is_some_and(|size| {
        let [high, wide] = &size.sides;
        program.text(high.span) == program.text(wide.span)
    });
    if program.outline == Outline::Square || has_equal_sides {
        count_help("The side of the square board", height.min(longest), longest)
    } else {
        sides_help((height.min(longest), width.min(longest)), longest)
    }
}

/// The help for a size that sets a `given`, if the file has one for that.
fn setting_help(program: &Program) -> Option<String> {
    let name = compose::size_setting(program).ok()?;
    let (_, given) = program.variables().find(|&(item, _)| program.name(item) == name)?;
    let greatest = match &given.values.form {
        Form::Chain(_, rest) => match &rest[..] {
            [(Operator::Range, end)] => plain_count(end),
            _ => None,
        },
        _ => None,
    };
    let most = greatest.unwrap_or(LONGEST_SIDE).min(LONGEST_SIDE);
    let usual = given.initial.as_ref().and_then(plain_count);
    let what = format!("One number, for `{name}`");
    Some(count_help(&what, usual.unwrap_or(USUAL_SIDE).min(most), most))
}

/// The number that an expression is, if it is written out.
fn plain_count(expr: &Expr) -> Option<usize> {
    let Form::Number(number) = expr.form else { return None };
    usize::try_from(number).ok()
}

pub(super) fn draft(
    program: &Arc<Program>,
    example: &str,
    trust: Trust,
    order: &mut Order<'_>,
) -> Result<Option<String>> {
    let settings = order.options.get::<Options>()?.set;
    if !program.has(Role::State) {
        draft_clues(program, example, settings, trust, order)
    } else if program.layers.is_empty() {
        draft_moves_without_grid(program, settings, order)
    } else {
        draft_moves_on_grid(program, example, settings, order)
    }
}

fn sides(program: &Program) -> RangeInclusive<usize> {
    1..=program.advice.longest_side.unwrap_or(LONGEST_SIDE)
}

fn draft_moves_without_grid(
    program: &Arc<Program>,
    mut settings: Map<String, Json>,
    order: &mut Order<'_>,
) -> Result<Option<String>> {
    if order.has_size() {
        let name = compose::size_setting(program)?;
        let size = order.count(1, 1..=LONGEST_SIDE, &format!("`{name}`"))?;
        settings.insert(name.into(), size.into());
    }
    let bare = Instance::read(program, Text::whole("", Source::Puzzle), &settings, order.budget)?;
    compose::compose(&bare, settings, order)
}

fn draft_moves_on_grid(
    program: &Arc<Program>,
    example: &str,
    settings: Map<String, Json>,
    order: &mut Order<'_>,
) -> Result<Option<String>> {
    let size = order.sides(usual_size(program, example, order)?, sides(program))?;
    let blank = blank(program, size, &settings, order)?;
    if program.setups.is_empty() {
        scramble::scramble(blank, order)
    } else {
        compose::compose(&blank, settings, order)
    }
}

fn draft_clues(
    program: &Arc<Program>,
    example: &str,
    mut settings: Map<String, Json>,
    trust: Trust,
    order: &mut Order<'_>,
) -> Result<Option<String>> {
    let mut supplied = Supplied::read(program, &mut settings, order)?;
    let size = order.board(usual_size(program, example, order)?, sides(program))?;
    if program.advice.size == Some(size) {
        order.note_usual_size();
    }
    let plan = Plan::new(program, size, settings, example, order).map_err(does_not_fit)?;
    supplied.fit(&plan, order)?;
    let mut drafter = RulesDrafter::new(&plan, &supplied, trust, order.budget);
    while order.has_work_left() {
        if let Some(text) = climb(&mut drafter, order)? {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

/// Unless a size is advised or declared, it is that of the file's `example`.
fn usual_size(program: &Arc<Program>, example: &str, order: &Order<'_>) -> Result<(usize, usize)> {
    let mut usual = program.advice.size;
    if usual.is_none() && program.size.is_some() && !program.has_regions() {
        let settings = order.options.get::<Options>()?.set;
        let bare =
            Instance::read(program, Text::whole("", Source::Puzzle), &settings, order.budget)?;
        usual = bare.board.map(|board| board.size());
    }
    Ok(usual.or_else(|| size_of_example(program, example)).unwrap_or((USUAL_SIDE, USUAL_SIDE)))
}

fn size_of_example(program: &Program, example: &str) -> Option<(usize, usize)> {
    let example = Text::whole(example, Source::Puzzle);
    let stated: Vec<&str> =
        settings::stated(program, example).ok()?.iter().map(|it| it.line).collect();
    if program.is_pencil {
        return Some(Sheet::read(program, example, &stated).ok()??.board.size());
    }
    Some(Page::of_puzzle(program, example, &stated, Cut::Usual).ok()??.cells.size())
}

/// The puzzle of an empty grid.
fn blank(
    program: &Arc<Program>,
    size: (usize, usize),
    settings: &Map<String, Json>,
    order: &Order<'_>,
) -> Result<Instance> {
    let grid = blank_grid(size);
    let read = if program.setups.is_empty() { Instance::read } else { Instance::read_unchecked };
    let instance = read(program, Text::whole(&grid, Source::Puzzle), settings, order.budget);
    let instance = instance.map_err(does_not_fit)?;
    super::unknowns::check_size(&instance, order.budget).map_err(does_not_fit)?;
    if instance.board.as_ref().is_some_and(|it| it.size() != size) {
        let (_, width) = size;
        let message = format!("one row of {width} cells would be read as a square");
        return Err(Error::new(Source::Option, message).into());
    }
    Ok(instance)
}

fn does_not_fit(stop: Stop) -> Stop {
    match stop {
        Stop::Error(error) if error.source != Source::Option => {
            let message = format!("the rules do not fit this size: {}", error.message);
            Error::new(Source::Option, message).into()
        }
        other => other,
    }
}
