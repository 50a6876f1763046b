//! A pencil puzzle's answer as text, the text of a new puzzle, and the words that describe both. All of it follows
//! from a file's faces: which layers it has, on which spots, and with which looks.

mod answer;
mod formats;
pub(super) mod text;
mod write;

pub(super) use answer::read_answer;
pub(super) use formats::{answer_format, fact, puzzle_format};
pub(super) use text::{puzzle_text, token_at};
pub(super) use write::{Detail, write};

use super::instance::Instance;
use super::notation::faces::{found_faces, is_mark};
use super::notation::{page, tokens};
use super::syntax::{Face, Look, Program};

use crate::board::SpotKind;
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

/// The size of the board that an answer's first grid is for.
pub(super) fn size_of_answer(program: &Program, text: Text<'_>) -> Result<(usize, usize)> {
    let tables = tables(program);
    let symbols =
        program.faces.iter().flat_map(|face| &face.legend).flat_map(|(symbol, _)| symbol.chars());
    let characters = symbols.chain("0123456789.-_·?\\─│┌┐└┘┼╵╷╶╴═║".chars());
    let symbols = match tables.first() {
        Some(Table::Labels(_)) => tokens::label_symbols(page::letters_in_rows(text)),
        _ => Symbols::new(characters, "write it as `solve` does, or give the size").with_words(),
    };
    let (height, width) = symbols.reader(Cut::Usual).read(text, &[])?.size();
    let extra = usize::from(matches!(tables.first(), Some(Table::Corners(_))));
    Ok((height - extra, width - extra))
}

/// The value of a layer that is shown by showing nothing, if it has one.
pub(super) fn unwritten(instance: &Instance, face: &Face) -> Option<i64> {
    if face.has_numbers {
        return face.blank;
    }
    let mut values = instance.declared(face.item).values.values();
    match face.look {
        Look::Line | Look::Bridge | Look::Border => values.find(|&value| value == 0),
        _ => values.find(|&value| face.symbol(value).is_none()),
    }
}
