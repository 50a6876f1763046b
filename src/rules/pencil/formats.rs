//! A pencil puzzle's notation and facts, in words.

use itertools::Itertools;

use super::tokens::Notation;
use super::{Table, found_faces, parts, tables};
use crate::board::SpotKind;
use crate::rules::instance::{Instance, settings};
use crate::rules::syntax::{Look, Program};
use crate::rules::term::Slot;
use crate::rules::value::Sort;
use crate::wording::{counted, listed};

const PIECES: &str = "`─ │ ┌ ┐ └ ┘`, and `╵ ╷ ╶ ╴` for an end";

pub(in crate::rules) fn puzzle_format(program: &Program) -> String {
    let own = parts::of(program);
    let layout = |kind: SpotKind| {
        let notation = Notation::new(program, kind);
        let forms = listed(notation.forms().into_iter().chain(["`.`".into()]), "or");
        let has_lists = notation.numbers().is_some_and(|face| notation.is_list(face));
        match kind {
            SpotKind::Cell => format!("rows of cells, each {forms}"),
            SpotKind::Corner => format!("rows of the points where grid lines meet, each {forms}"),
            SpotKind::Region => "rows of cells, each with its region's label".into(),
            SpotKind::Edge => format!(
                "on each line, two adjacent cells as (row,column) from 0, with {} between them",
                listed(notation.forms(), "or")
            ),
            _ if has_lists => {
                format!("for each row or column, {forms}, with `/` between the entries")
            }
            _ => format!("for each row or column, {forms}"),
        }
    };
    let layouts =
        own.iter().map(|&kind| (parts::label(kind), layout(kind))).chunk_by(|it| it.1.clone());
    let described = layouts.into_iter().map(|(layout, group)| {
        format!("{} {layout}", group.map(|it| format!("`{}:`", it.0)).format(" "))
    });
    let settings = settings::names(program).into_iter().map(|name| format!("`{name}:` its value"));
    let has_region_clues = program.faces.iter().any(|face| face.spots.has(SpotKind::Region));
    let all = described.chain(settings).collect_vec();
    match own[..] {
        [SpotKind::Cell] if all.len() == 1 => {
            crate::wording::capitalised(&format!("{}.", layout(SpotKind::Cell)))
        }
        _ if has_region_clues => format!(
            "Labelled parts. {}. A region's clue stands in any one of its cells.",
            all.join("; ")
        ),
        _ => format!("Labelled parts. {}.", all.join("; ")),
    }
}

pub(in crate::rules) fn answer_format(program: &Program) -> String {
    let describe = |table: &Table<'_>| match table {
        Table::Cells(values, line) => {
            let mut forms = Notation::of_answer(program, values).forms();
            forms.extend(line.map(|line| match line.look {
                Look::Bridge => "a bridge (`─ │`, or `═ ║` for two)".into(),
                _ => format!("a piece of the line ({PIECES})"),
            }));
            format!(
                "the grid, with {} in a cell; one that holds nothing shows `.` or its clue",
                listed(forms, "or")
            )
        }
        Table::Corners(_) => format!(
            "the grid of corners, a row and a column more than the cells, each with its piece of the line ({PIECES}) or `.`"
        ),
        Table::Labels(_) => {
            "the grid, with a label in each cell that is the same throughout its region".into()
        }
    };
    let mut sections = tables(program).iter().map(describe).collect_vec();
    let has_lines = program.variables().any(|(item, it)| {
        it.role == crate::rules::syntax::Role::Find && !it.is_helper && program.face(item).is_none()
    });
    if has_lines {
        sections.push("a line for each other unknown, as in `name[index] = value`".into());
    }
    crate::wording::capitalised(&format!("{}.", sections.join(". Then, below a blank line, ")))
}

/// That a slot has a value, or does not, in the notation of places, if a face shows the slot.
pub(in crate::rules) fn fact(
    instance: &Instance,
    slot: Slot,
    value: i64,
    holds: bool,
) -> Option<String> {
    let program = &instance.program;
    let face = program.face(instance.locate(slot).0)?;
    let domain = instance.domain(slot);
    let place = instance.place(slot);
    let has = |noun: &str| match value {
        0 => format!("{place} has no {noun}"),
        _ if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("{place} has an {noun}"),
        _ => format!("{place} has a {noun}"),
    };
    let has_values = |face: &&crate::rules::syntax::Face| {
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
            instance.show(domain.sort, value)
        ),
    };
    Some(text)
}
