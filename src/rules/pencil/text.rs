//! Writes a puzzle as labelled parts.

use itertools::Itertools;

use crate::board::{Board, Spot, SpotKind};
use crate::grid::Grid;
use crate::rules::instance::{Layout, Values};
use crate::rules::notation::parts;
use crate::rules::notation::tokens::Notation;
use crate::rules::syntax::{Face, Look, Program};

/// The parts of a puzzle, below some lines of settings.
pub(in crate::rules) fn puzzle_text(
    program: &Program,
    layout: &Layout,
    settings: Vec<String>,
) -> String {
    start_text(program, layout, settings, None)
}

/// The same, with the cells of an `open` region in none.
pub(in crate::rules) fn start_text(
    program: &Program,
    layout: &Layout,
    settings: Vec<String>,
    open: Option<usize>,
) -> String {
    let board = layout.board();
    let kinds = parts::of(program);
    let is_margin = |kind: SpotKind| kind.inward().is_some();
    let margins_first = kinds.iter().copied().sorted_by_key(|&kind| !is_margin(kind));
    let mut written =
        margins_first.map(|kind| Part::new(program, layout, &board, kind, open)).collect_vec();
    // An empty part is left out, unless it is needed for the size.
    let gives = |kinds: &[SpotKind]| {
        written.iter().any(|part| !part.is_empty && kinds.contains(&part.kind))
    };
    let has_size = gives(&[SpotKind::Cell, SpotKind::Corner, SpotKind::Region])
        || gives(&[SpotKind::Top, SpotKind::Bottom]) && gives(&[SpotKind::Left, SpotKind::Right]);
    written.retain(|part| !part.is_empty || !has_size && part.kind != SpotKind::Edge);
    let needs_labels = !settings.is_empty() || kinds != [SpotKind::Cell];
    let mut lines = settings;
    for Part { kind, body, .. } in written {
        lines.push(if !needs_labels {
            body
        } else if is_margin(kind) {
            format!("{}: {body}", parts::label(kind))
        } else {
            format!("{}:\n{body}", parts::label(kind))
        });
    }
    lines.join("\n")
}

/// What a puzzle has on one kind of spot.
struct Part {
    kind: SpotKind,
    body: String,
    is_empty: bool,
}

impl Part {
    fn new(
        program: &Program,
        layout: &Layout,
        board: &Board,
        kind: SpotKind,
        open: Option<usize>,
    ) -> Self {
        let notation = Notation::new(program, kind);
        let tokens = match kind {
            SpotKind::Region => labels(layout, open),
            _ => board.all(kind).map(|spot| token_at(program, layout, spot, kind)).collect(),
        };
        let is_empty = tokens.iter().all(|token| token == ".");
        let body = match kind {
            SpotKind::Edge => edges(board, &tokens),
            SpotKind::Corner => rows(board.width() + 1, tokens),
            SpotKind::Cell | SpotKind::Region => rows(board.width(), tokens),
            _ if notation.numbers().is_some_and(|face| notation.is_list(face)) => lists(&tokens),
            _ => tokens.join(" "),
        };
        Self { kind, body, is_empty }
    }
}

fn lists(entries: &[String]) -> String {
    match entries {
        // With no slash, one entry's numbers would each be an entry.
        [only] if only.contains(' ') => format!("{only} /"),
        _ => entries.join(" / "),
    }
}

fn labels(layout: &Layout, open: Option<usize>) -> Vec<String> {
    let letters = ('a'..='z').collect_vec();
    let has_letters = layout.region_count() <= letters.len();
    let label = |&region: &usize| {
        if open == Some(region) {
            ".".into()
        } else if has_letters {
            letters[region].to_string()
        } else {
            (region + 1).to_string()
        }
    };
    layout.regions.iter().map(label).collect()
}

fn rows(width: usize, tokens: Vec<String>) -> String {
    let widest = tokens.iter().map(|token| token.chars().count()).max().unwrap_or(1);
    let grid = Grid::new(width, tokens);
    let line = |row: &[String]| row.iter().map(|token| format!("{token:widest$}")).join(" ");
    grid.values().chunks(width).map(|row| line(row).trim_end().to_owned()).join("\n")
}

fn edges(board: &Board, tokens: &[String]) -> String {
    let clued = board.links().zip(tokens).filter(|(_, token)| *token != ".");
    let lines = clued.map(|((_, cells), token)| (cells, token)).sorted();
    lines.map(|([a, b], token)| format!("{} {token} {}", board.cell(a), board.cell(b))).join("\n")
}

pub(in crate::rules) fn token_at(
    program: &Program,
    layout: &Layout,
    spot: Spot,
    kind: SpotKind,
) -> String {
    let notation = Notation::new(program, kind);
    let values_of = |face: &Face| layout.clues.get(&(face.item, spot));
    let said =
        notation.faces.iter().filter_map(|&face| Some((face, values_of(face)?))).collect_vec();
    let sum = |look| {
        let own = said.iter().find(|(face, _)| face.look == look);
        own.map(|(_, values)| numbers(values, ""))
    };
    let down = sum(Look::DownSum);
    let across = sum(Look::AcrossSum);
    if down.is_some() || across.is_some() {
        return format!("{}\\{}", down.unwrap_or_default(), across.unwrap_or_default());
    }
    // A mark goes without saying under another clue, unless that could be taken for a given.
    let is_implied = |mark: &Face| {
        said.iter().any(|(upper, _)| {
            program.base_of(upper.item) == Some(mark.item) && !notation.needs_base(upper)
        })
    };
    let mut token = String::new();
    for &(face, values) in &said {
        token += &match values[..] {
            [Some(value)] if !notation.is_list(face) => face.token(value).unwrap_or_default(),
            _ if face.has_numbers => {
                numbers(values, if kind.inward().is_some() { " " } else { "" })
            }
            _ if is_implied(face) => continue,
            _ => face.symbol(1).unwrap_or_default().to_owned(),
        };
    }
    if token.is_empty() { ".".into() } else { token }
}

fn numbers(values: &Values, joint: &str) -> String {
    let number = |value: &Option<i64>| value.map_or("?".into(), |it| it.to_string());
    if values.is_empty() { "0".into() } else { values.iter().map(number).join(joint) }
}
