//! A pencil puzzle's notation and facts, in words.

use itertools::Itertools;

use super::{Table, tables};
use crate::board::SpotKind;
use crate::rules::instance::Instance;
use crate::rules::notation::faces::{fleet, found_faces, is_found};
use crate::rules::notation::tokens::Notation;
use crate::rules::notation::{parts, settings};
use crate::rules::syntax::{Connectivity, Declared, Expr, Face, Form, Look, Program, Role, Word};
use crate::rules::term::Slot;
use crate::rules::value::Sort;
use crate::wording::{capitalised, counted, listed, quoted};

const PIECES: &str = "`─ │ ┌ ┐ └ ┘`";
const ROWS: &str = "with a line for each row and spaces between the entries";
const ENDS: &str = "`╵ ╷ ╶ ╴`";

/// What a symbol stands for, unless it only says that its layer is there.
fn value_name(program: &Program, face: &Face, symbol: &str, value: i64) -> Option<String> {
    let styled = program.variable(face.item)?.styling.iter().flat_map(|it| &it.legend);
    let layers = program.layers.iter().filter(|it| it.variable.item() == Some(face.item));
    let stated = styled.chain(layers.flat_map(|it| &it.legend)).find(|(it, _)| it == symbol);
    let name = match stated {
        Some((_, expr)) if matches!(expr.form, Form::Truth(true)) => return None,
        Some((_, expr)) if program.text(expr.span) == symbol => return None,
        Some((_, expr)) => program.text(expr.span),
        None if face.look == Look::Tile && symbol != "#" => program.symbols.get(value as usize)?,
        None if face.look == Look::Arrow || face.look == Look::Circle && symbol != "o" => {
            program.symbols.get(value as usize)?
        }
        None => return None,
    };
    Some(name.replace('_', " "))
}

/// Each way to write something, with what it means.
fn forms(program: &Program, notation: &Notation<'_>) -> Vec<String> {
    let form = |(face, plain): (&&Face, String)| {
        let name = program.name(face.item).replace('_', " ");
        let symbols = face.legend.iter().unique_by(|(_, value)| value);
        let named = symbols.map(|(symbol, value)| {
            Some(format!("{} for {}", quoted(symbol), value_name(program, face, symbol, *value)?))
        });
        match named.collect::<Option<Vec<_>>>() {
            Some(named) if !named.is_empty() && !face.has_numbers => {
                format!("{} ({})", with_article(&name), named.join(", "))
            }
            _ if face.look == Look::Wall => format!("{plain}, which is a border inside a region"),
            _ if face.look == Look::Shade && !is_found(program, face) => {
                format!("{plain}, which is a black cell")
            }
            _ => plain,
        }
    };
    notation.faces.iter().zip(notation.forms()).map(form).collect()
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// What a part holds, to follow `has`.
fn layout(program: &Program, kind: SpotKind) -> String {
    let notation = Notation::new(program, kind);
    let forms = forms(program, &notation);
    let tokens = listed(forms.iter().map(String::as_str).chain(["`.` for nothing"]), "or");
    let has_lists = notation.numbers().is_some_and(|face| notation.is_list(face));
    let lines = match kind {
        SpotKind::Top | SpotKind::Bottom => "column, from left to right",
        _ => "row, from top to bottom",
    };
    match kind {
        SpotKind::Cell => format!("a line for each row of cells, and a cell shows {tokens}"),
        SpotKind::Corner => format!(
            "the points where grid lines meet, those of the border too, so a row and a column more than the cells; each shows {tokens}"
        ),
        SpotKind::Region => {
            "a label for each cell, and cells with the same label form a region (or room, or cage)"
                .into()
        }
        SpotKind::Edge => format!(
            "a line for each clue between two adjacent cells: the cells as (row,column), counted from 0 at the top left, and between them {}",
            listed(forms, "or")
        ),
        _ if has_lists => format!(
            "an entry for each {lines}, with `/` between the entries; each is {tokens}, and `0` is a list of none"
        ),
        _ => format!("an entry for each {lines}; each is {tokens}"),
    }
}

/// What the tokens of a puzzle's cells do not say by themselves.
fn remarks(program: &Program) -> Vec<String> {
    let mut remarks = vec![];
    let cells = Notation::new(program, SpotKind::Cell);
    let is_sum = |face: &Face| [Look::DownSum, Look::AcrossSum].contains(&face.look);
    for face in &program.faces {
        let Some(base) = program.base_of(face.item) else { continue };
        if cells.needs_base(face) {
            continue;
        }
        let own = program.name(face.item).replace('_', " ");
        let other = program.name(base).replace('_', " ");
        remarks.push(if is_sum(face) {
            let other = with_article(&other);
            format!("A cell with `\\` is {other} too, and may have a number on both sides.")
        } else if program.is_mark(base) {
            format!("A cell with {} is {} too.", with_article(&own), with_article(&other))
        } else {
            format!("The {own} is written right after its {other}.")
        });
    }
    for face in &cells.faces {
        if face.spots.has(SpotKind::Region) {
            remarks.push(
                "A region's clue stands in any one of its cells, and is about the whole region."
                    .into(),
            );
        } else if cells.is_list(face) {
            remarks.push("Each digit in a cell is a number of its own.".into());
        } else if is_found(program, face) {
            remarks.push(format!(
                "What the grid shows of `{}` is given, and stays.",
                program.name(face.item)
            ));
        }
    }
    remarks.into_iter().unique().collect()
}

pub(in crate::rules) fn puzzle_format(program: &Program) -> String {
    let own = parts::of(program);
    let layouts = own.iter().map(|&kind| (parts::label(kind), layout(program, kind)));
    let layouts = layouts.chunk_by(|(_, layout)| layout.clone());
    let described = layouts.into_iter().map(|(layout, group)| {
        let labels = group.map(|(label, _)| format!("`{label}:`")).collect_vec();
        let verb = if labels.len() > 1 { "each have" } else { "has" };
        format!("{} {verb} {layout}.", listed(labels, "and"))
    });
    let fleet = fleet(program).map(|item| program.name(item));
    let settings = settings::names(program).into_iter().map(|name| match fleet {
        Some(fleet) if fleet == name => format!("`{name}:` has the length of each ship."),
        _ => format!("`{name}:` has its value."),
    });
    let mut sentences = described.chain(settings).collect_vec();
    if own == [SpotKind::Cell] && sentences.len() == 1 {
        sentences = vec![format!("The puzzle has {}.", layout(program, SpotKind::Cell))];
    } else {
        sentences
            .insert(0, "The puzzle has labelled parts, and may leave out an empty one.".into());
    }
    sentences.extend(remarks(program));
    sentences.join(" ")
}

/// Whether each of a layer's values is a number, or is known to have a symbol.
fn is_always_written(program: &Program, face: &Face) -> bool {
    let own_type = program.variable(face.item).and_then(|it| it.values.item());
    match own_type.map(|it| &program.items[it].form) {
        Some(Declared::Type(Expr { form: Form::Union(values), .. })) if !face.has_numbers => {
            face.legend.iter().unique_by(|(_, value)| value).count() == values.len()
        }
        _ => face.has_numbers && face.blank.is_none(),
    }
}

/// An answer's grid of cells, which has some values or a line.
fn cells_format(program: &Program, values: &[&Face], line: Option<&Face>) -> String {
    let mut forms = forms(program, &Notation::of_answer(program, values));
    let mut remarks = vec![];
    match line.map(|it| it.look) {
        Some(Look::Bridge) => {
            forms.push(
                "the bridges that pass over it (`─` or `│` for one, `═` or `║` for two)".into(),
            );
            remarks.push(". Bridges between two clues that are adjacent need no mark".into());
        }
        Some(_) => {
            forms.push(format!("the piece of the line that passes through it ({PIECES})"));
            let is_closed = program.uses(Word::Connectivity(Connectivity::Loop));
            if !is_closed {
                remarks
                    .push(format!(". Where a line ends, the cell shows its clue or one of {ENDS}"));
            }
        }
        None => {}
    }
    if values.iter().any(|face| face.look == Look::Ship) {
        remarks.push(". Every cell of a ship has that one symbol, whatever its piece".into());
    }
    let has_clues =
        Notation::new(program, SpotKind::Cell).faces.iter().any(|it| !is_found(program, it));
    let is_full = line.is_none()
        && values.iter().all(|face| is_always_written(program, face))
        && !program.faces.iter().any(|face| face.look == Look::Shade);
    let otherwise = if is_full {
        ""
    } else if has_clues {
        ", or else `.` or its clue"
    } else {
        ", or else `.`"
    };
    format!(
        "the grid of cells alone, {ROWS}. A cell shows {}{otherwise}{}",
        listed(forms, "or"),
        remarks.concat()
    )
}

pub(in crate::rules) fn answer_format(program: &Program) -> String {
    let is_closed = program.uses(Word::Connectivity(Connectivity::Loop));
    let ends = if is_closed { String::new() } else { format!(", or {ENDS} for an end") };
    let has_blocks = program.faces.iter().any(|face| face.symbol(1) == Some("#"));
    let blocks = if has_blocks { ". A block keeps its `#`" } else { "" };
    let describe = |table: &Table<'_>| match table {
        Table::Cells(values, line) => cells_format(program, values, *line),
        Table::Corners(_) => format!(
            "the grid of the points where grid lines meet, which has a row and a column more than the cells, {ROWS}. A point shows the piece of the line that passes through it ({PIECES}{ends}), or else `.`"
        ),
        Table::Labels(_) => format!(
            "the grid of cells alone, {ROWS}. Give each region a number of its own, and write that in each of its cells{blocks}"
        ),
    };
    let mut sections = tables(program).iter().map(describe).collect_vec();
    let has_lines = program
        .variables()
        .any(|(item, it)| it.role == Role::Find && !it.is_helper && program.face(item).is_none());
    if has_lines {
        sections.push("a line for each other unknown, as in `name[index] = value`".into());
    }
    capitalised(&format!("{}.", sections.join(". Then, below a blank line, ")))
}

/// That a slot has a value, or does not, in the notation of places, if a face shows the slot.
pub(in crate::rules) fn fact(
    instance: &Instance,
    slot: Slot,
    value: i64,
    holds: bool,
) -> Option<String> {
    let program = &instance.program;
    let face = program.face(instance.item_of(slot))?;
    let domain = instance.domain(slot);
    let place = instance.place(slot);
    let has = |noun: &str| match value {
        0 => format!("{place} has no {noun}"),
        _ => format!("{place} has {}", with_article(noun)),
    };
    let has_values = |face: &&Face| {
        face.spots.has(SpotKind::Cell) && instance.declared(face.item).values.sort != Sort::Truth
    };
    let text = match face.look {
        Look::Line => has("line"),
        Look::Border => has("border"),
        Look::Bridge if !holds => format!("the count of bridges on {place} is not {value}"),
        Look::Bridge if value == 0 => has("bridge"),
        Look::Bridge => format!("{place} has {}", counted(value as usize, "bridge")),
        Look::Shade if domain.sort == Sort::Truth && face.symbol(1) == Some("#") => {
            format!("{place} is {}", if value == 1 { "shaded" } else { "unshaded" })
        }
        _ if domain.sort == Sort::Truth => has(&program.name(face.item).replace('_', " ")),
        _ if found_faces(program).filter(has_values).count() > 1 => return None,
        _ => format!(
            "{place} is {}{}",
            if holds { "" } else { "not " },
            instance.show_of(face.item, value)
        ),
    };
    Some(text)
}
