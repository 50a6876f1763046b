//! The tables and charts of what the searches took.

use super::findings::milliseconds;
use super::{expansions, is_finished};
use crate::picture::chart::{self, Dot};
use crate::picture::document::Block;
use crate::protocol::{Limit, Reply};
use crate::wording::grouped;

const ROWS_IN_A_CHART: usize = 24;

/// Something that is measured of each search.
struct Measure {
    name: &'static str,
    read: fn(&Reply) -> f64,
    write: fn(f64) -> String,
    /// The least that a chart shows.
    least: f64,
}

const MEASURES: [Measure; 2] = [
    Measure {
        name: "States expanded",
        read: |it| expansions(it) as f64,
        write: grouped,
        least: 1.0,
    },
    Measure { name: "Milliseconds", read: |it| it.stats.ms, write: milliseconds, least: 0.01 },
];

pub(super) fn limit(seconds: f64) -> String {
    if seconds == 0.0 { "no time limit".into() } else { format!("a limit of {seconds} s") }
}

/// A figure, marked if its search met a limit.
pub(super) fn floor(reply: &Reply, figure: String) -> String {
    if is_finished(reply) { figure } else { format!("> {figure}") }
}

/// A table and a chart for each measure. A row has a cell for each of `header`, the first of which names it,
/// and a reply for each heuristic.
pub(super) fn results(
    header: &[&str],
    heuristics: &[&str],
    rows: &[(Vec<String>, &[Reply])],
    setting: &str,
) -> Vec<Block> {
    let mut blocks = vec![];
    for Measure { name, read, write, least } in MEASURES {
        let caption = format!("{name}{setting}");
        let header = header.iter().chain(heuristics).map(ToString::to_string).collect();
        let body = rows.iter().map(|(cells, runs)| {
            cells.iter().cloned().chain(runs.iter().map(|it| floor(it, write(read(it))))).collect()
        });
        blocks.push(Block::Table(caption.clone(), std::iter::once(header).chain(body).collect()));
        let dot = |reply: &Reply| Dot { value: read(reply), is_floor: !is_finished(reply) };
        let dots: Vec<(&str, Vec<Dot>)> = rows
            .iter()
            .map(|(cells, runs)| (cells[0].as_str(), runs.iter().map(dot).collect()))
            .collect();
        let figures = dots.chunks(ROWS_IN_A_CHART).map(|rows| {
            (caption.clone(), chart::dots(heuristics, rows, &name.to_lowercase(), least))
        });
        blocks.push(Block::Figures { figures: figures.collect(), across: 1, share: 0.7 });
    }
    blocks
}

/// The last columns of a spreadsheet's row, and what they are for one search.
pub(super) const COLUMNS: [&str; 5] = ["status", "cost", "moves", "expansions", "ms"];

pub(super) fn cells(reply: &Reply) -> [String; 5] {
    let status = match reply.reason {
        Some(Limit::Memory) => "memory limit".into(),
        Some(_) => "time limit".into(),
        None => reply.status.to_string(),
    };
    let [cost, moves] = [&reply.cost, &reply.moves]
        .map(|it| it.as_ref().map(ToString::to_string).unwrap_or_default());
    [status, cost, moves, expansions(reply).to_string(), reply.stats.ms.to_string()]
}
