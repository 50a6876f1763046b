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
    let is_margin = |kind: &SpotKind| kind.inward().is_some();
    let mut written = vec![];
    for &kind in kinds.iter().sorted_by_key(|kind| !is_margin(kind)) {
        let notation = Notation::new(program, kind);
        let tokens = match kind {
            SpotKind::Region => labels(layout, open),
            _ => board.all(kind).map(|spot| token_at(program, layout, spot, kind)).collect(),
        };
        let is_empty = tokens.iter().all(|token| token == ".");
        let body = match kind {
            SpotKind::Edge => edges(&board, &tokens),
            SpotKind::Corner => rows(board.width() + 1, tokens),
            SpotKind::Cell | SpotKind::Region => rows(board.width(), tokens),
            _ if notation.numbers().is_some_and(|face| notation.is_list(face)) => {
                // With no slash, one entry's numbers would each be an entry.
                let is_one_list = tokens.len() == 1 && tokens[0].contains(' ');
                tokens.join(" / ") + if is_one_list { " /" } else { "" }
            }
            _ => tokens.join(" "),
        };
        written.push((kind, body, is_empty));
    }
    // An empty part is left out, unless it is needed for the size.
    let gives = |kinds: &[SpotKind]| written.iter().any(|it| !it.2 && kinds.contains(&it.0));
    let has_size = gives(&[SpotKind::Cell, SpotKind::Corner, SpotKind::Region])
        || gives(&[SpotKind::Top, SpotKind::Bottom]) && gives(&[SpotKind::Left, SpotKind::Right]);
    written.retain(|&(kind, _, is_empty)| !is_empty || !has_size && kind != SpotKind::Edge);
    let is_alone = settings.is_empty() && kinds == [SpotKind::Cell];
    let part = |(kind, body, _): (SpotKind, String, bool)| match kind {
        _ if is_alone => body,
        _ if is_margin(&kind) => format!("{}: {body}", parts::label(kind)),
        _ => format!("{}:\n{body}", parts::label(kind)),
    };
    settings.into_iter().chain(written.into_iter().map(part)).join("\n")
}

fn labels(layout: &Layout, open: Option<usize>) -> Vec<String> {
    let letters = ('a'..='z').collect_vec();
    let has_letters = layout.region_count() <= letters.len();
    let label = |&region: &usize| match has_letters {
        _ if open == Some(region) => ".".into(),
        true => letters[region].to_string(),
        false => (region + 1).to_string(),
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
        let own = said.iter().find(|it| it.0.look == look);
        own.map(|it| numbers(it.1, "")).unwrap_or_default()
    };
    let sums = format!("{}\\{}", sum(Look::DownSum), sum(Look::AcrossSum));
    if sums.len() > 1 {
        return sums;
    }
    let stands_on = |upper: &Face, base: &Face| program.base_of(upper.item) == Some(base.item);
    let mut token = String::new();
    for &(face, values) in &said {
        token += &match values[..] {
            [Some(value)] if !notation.is_list(face) => face.token(value).unwrap_or_default(),
            _ if face.has_numbers => {
                numbers(values, if kind.inward().is_some() { " " } else { "" })
            }
            // A mark goes without saying under another clue, unless that could be taken for a given.
            _ if said
                .iter()
                .any(|upper| stands_on(upper.0, face) && !notation.needs_base(upper.0)) =>
            {
                continue;
            }
            _ => face.symbol(1).unwrap_or_default().to_owned(),
        };
    }
    if token.is_empty() { ".".into() } else { token }
}

fn numbers(values: &Values, joint: &str) -> String {
    let number = |value: &Option<i64>| value.map_or("?".into(), |it| it.to_string());
    if values.is_empty() { "0".into() } else { values.iter().map(number).join(joint) }
}
