//! Changes a puzzle itself, a cell or a line at a time.

use itertools::Itertools;

use crate::budget::Budget;
use crate::grid::{Cell, Grid};
use crate::kinds::{Frame, Kind, Stencil, Turn, offered};
use crate::protocol::{Control, Options, PlayOptions, Reply, Result, Source, Status};
use crate::text::Text;
use crate::wording::{quoted, suggest};

#[derive(Clone, Copy)]
enum Change {
    Paint(Cell, usize),
    Clear,
    Resize { is_row: bool, grows: bool },
}

pub(crate) fn edit(
    kind: &Kind,
    text: Text<'_>,
    action: Option<Text<'_>>,
    options: &Options,
    asked: &PlayOptions,
    budget: &Budget,
) -> Result<Reply> {
    let (mut stencil, mut puzzle) =
        (kind.stencil(text, options, budget)?, text.as_str().to_owned());
    if let Some(action) = action {
        let (changes, typed) = (changes(&stencil)?, action.as_str().trim());
        let (_, change) =
            changes.iter().find(|it| it.0.action.eq_ignore_ascii_case(typed)).ok_or_else(|| {
                let nearest = suggest(typed, changes.iter().rev().take(40).map(|it| &*it.0.action));
                action.fault(format!("{} is not an edit", quoted(typed))).hint(nearest)
            })?;
        puzzle = stencil.heading.clone() + &apply(&stencil, *change).write_words();
        stencil = kind
            .stencil(Text::whole(&puzzle, Source::Puzzle), options, budget)
            .map_err(|stop| stop.in_action())?;
    }
    let controls = changes(&stencil)?.into_iter().map(|(control, _)| control).collect_vec();
    let actions = Some(controls.iter().map(|it| it.action.clone()).collect());
    let reply = Reply { puzzle: Some(puzzle), actions, ..Reply::new(Status::Playing, "") };
    Turn { reply, scene: stencil.scene, controls }.into_reply(asked, budget)
}

fn changes(Stencil { cells, brushes, frame, .. }: &Stencil) -> Result<Vec<(Control, Change)>> {
    let paint = itertools::iproduct!(cells.cells(), brushes.iter().enumerate()).map(
        |(cell, (at, brush))| {
            let control = Control::choice(
                format!("{cell} = {}", brush.name),
                &cell.to_string(),
                &brush.name,
                cells[cell] == brush.symbol,
            );
            (
                control.key(if at == 0 { "Backspace".into() } else { brush.symbol.to_lowercase() }),
                Change::Paint(cell, at),
            )
        },
    );
    let least = if *frame == Frame::Open { 1 } else { 3 };
    let resize =
        itertools::iproduct!([true, false], [true, false]).filter_map(|(is_row, grows)| {
            let (noun, count) =
                if is_row { ("row", cells.height()) } else { ("column", cells.width()) };
            let fits = *frame != Frame::Fixed && (count > least || grows);
            fits.then(|| {
                (
                    format!("{} a {noun}", if grows { "add" } else { "remove" }),
                    Change::Resize { is_row, grows },
                )
            })
        });
    let others = resize.chain([("clear".into(), Change::Clear)]);
    offered(paint.chain(others.map(|(action, change)| (Control::new(action, [""; 0]), change))))
}

fn apply(Stencil { cells: before, brushes, frame, .. }: &Stencil, change: Change) -> Grid<String> {
    let (mut cells, blank) = (before.clone(), &brushes[0].symbol);
    let leaves = |cell: Cell| brushes.iter().find(|it| it.symbol == before[cell])?.leaves;
    let wall = if let Frame::Walled(wall) = frame { Some(wall.to_string()) } else { None };
    match change {
        Change::Paint(cell, brush) => {
            for other in before.cells().filter(|_| brushes[brush].leaves.is_some()) {
                leaves(other).into_iter().for_each(|left| cells[other] = left.into());
            }
            cells[cell].clone_from(&brushes[brush].symbol);
        }
        Change::Clear => {
            let is_kept = |cell: Cell| {
                leaves(cell).is_some() || wall.is_some() && before.neighbours(cell).count() < 4
            };
            before
                .cells()
                .filter(|&cell| !is_kept(cell))
                .for_each(|cell| cells[cell].clone_from(blank));
        }
        Change::Resize { is_row, grows } => {
            let turned = if is_row { cells } else { cells.transposed() };
            let (width, mut values) = (turned.width(), turned.values().to_vec());
            let end = values.len() - if wall.is_some() { width } else { 0 };
            let edge = wall.as_ref().unwrap_or(blank);
            let row = (0..width)
                .map(|col| if col == 0 || col == width - 1 { edge } else { blank }.clone());
            drop(if grows {
                values.splice(end..end, row.collect_vec())
            } else {
                values.splice(end - width..end, vec![])
            });
            cells = Grid::new(width, values);
            cells = if is_row { cells } else { cells.transposed() };
        }
    }
    cells
}
