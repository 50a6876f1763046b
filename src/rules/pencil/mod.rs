//! Pencil puzzles as text and as pictures. All of it follows from a file's faces: which layers it has, on
//! which spots, and with which looks.

mod answer;
mod drawings;
mod edit;
mod formats;
mod icons;
mod margins;
mod paper;
mod parts;
mod pieces;
mod sheet;
mod terminal;
mod text;
mod tokens;
mod view;
mod write;

pub(super) use answer::read_answer;
pub(super) use edit::Unfinished;
pub(super) use formats::{answer_format, fact, puzzle_format};
pub(super) use parts::{check_one_part, label, of as parts_of, split};
pub(super) use sheet::Sheet;
pub(super) use text::{puzzle_text, token_at};
pub(super) use write::write;

use super::instance::Instance;
use super::syntax::{Face, Look, Program, Role};
use super::term::Slot;
use crate::board::{Spot, SpotKind};
use crate::budget::Budget;
use crate::picture::Scene;
use crate::protocol::Result;
use crate::text::{Cut, Symbols, Text};

/// One grid of an answer.
enum Table<'p> {
    /// Values in cells, and the line through them if that leaves room for the values.
    Cells(Vec<&'p Face>, Option<&'p Face>),
    /// Lines along the grid lines, on the grid of corners.
    Corners(&'p Face),
    /// A label for each cell.
    Labels(&'p Face),
}

fn is_found(program: &Program, face: &Face) -> bool {
    program.variable(face.item).is_some_and(|it| it.role == Role::Find)
}

fn found_faces(program: &Program) -> impl Iterator<Item = &Face> + Clone {
    program.faces.iter().filter(|face| is_found(program, face))
}

/// Where ships are found, the `given` list of their lengths. A picture shows it as ships.
pub(super) fn fleet(program: &Program) -> Option<usize> {
    found_faces(program).find(|face| face.look == Look::Ship)?;
    let mut variables = program.variables();
    variables.find(|(_, it)| it.is_list && it.indices.is_empty()).map(|(item, _)| item)
}

/// Whether a found layer is one mark or nothing, as shading is.
fn is_mark(face: &Face) -> bool {
    !face.has_numbers && face.legend.iter().all(|it| it.1 == face.legend[0].1)
}

/// The grids of an answer, in their order.
fn tables(program: &Program) -> Vec<Table<'_>> {
    let on = |kind| found_faces(program).filter(move |face| face.spots.has(kind));
    let values: Vec<&Face> = on(SpotKind::Cell).collect();
    let line = on(SpotKind::Edge).find(|face| face.look != Look::Border);
    let mut tables = vec![];
    if line.is_some() && !values.iter().all(|face| is_mark(face)) {
        tables.push(Table::Cells(values, None));
        tables.push(Table::Cells(vec![], line));
    } else if line.is_some() || !values.is_empty() {
        tables.push(Table::Cells(values, line));
    }
    tables.extend(on(SpotKind::Side).map(Table::Corners));
    tables.extend(on(SpotKind::Edge).filter(|face| face.look == Look::Border).map(Table::Labels));
    tables
}

/// A found layer's slot at a spot, if it has one there.
fn slot_at(instance: &Instance, face: &Face, spot: Spot) -> Option<Slot> {
    instance.slot_at(face.item, spot)
}

/// Whether a puzzle's grid can give values of a layer that is found.
pub(super) fn takes_givens(program: &Program, item: usize) -> bool {
    tokens::Notation::new(program, SpotKind::Cell).faces.iter().any(|face| face.item == item)
}

/// The size of the board that an answer's first grid is for.
pub(super) fn size_of_answer(program: &Program, text: Text<'_>) -> Result<(usize, usize)> {
    let tables = tables(program);
    let symbols = program.faces.iter().flat_map(|face| &face.legend).flat_map(|it| it.0.chars());
    let characters = symbols.chain("0123456789.-_·?\\─│┌┐└┘┼╵╷╶╴═║".chars());
    let symbols = match tables.first() {
        Some(Table::Labels(_)) => tokens::label_symbols(super::page::letters_in_rows(text)),
        _ => Symbols::new(characters, "write it as `solve` does, or give the size").with_words(),
    };
    let (height, width) = symbols.reader(Cut::Usual).read(text, &[])?.size();
    let extra = usize::from(matches!(tables.first(), Some(Table::Corners(_))));
    Ok((height - extra, width - extra))
}

/// The value of a layer that is shown by showing nothing, if it has one.
pub(super) fn unwritten(instance: &Instance, face: &Face) -> Option<i64> {
    let mut values = instance.declared(face.item).values.values();
    match face.look {
        _ if face.has_numbers => face.blank,
        Look::Line | Look::Bridge | Look::Border => values.find(|&value| value == 0),
        _ => values.find(|&value| face.symbol(value).is_none()),
    }
}

/// In play, a place that is known to hold nothing is marked so.
pub(super) fn scene(
    instance: &Instance,
    slots: &[Option<i64>],
    is_in_play: bool,
    budget: &Budget,
) -> Result<Scene> {
    let view = view::View::new(instance, slots, is_in_play, budget)?;
    Ok(Scene { drawing: paper::draw(&view, budget)?, screen: terminal::draw(&view, budget)? })
}
