//! The report's sections.

use super::findings::{self, milliseconds};
use super::tables::{self, floor};
use super::{Comparison, Measured, heuristics, short};
use crate::budget::Budget;
use crate::framework::Kind;
use crate::picture::Drawing;
use crate::picture::document::{Block, Document};
use crate::protocol::{DrawOptions, Options, Reply, Result, Source};
use crate::text::Text;
use crate::verbs;
use crate::wording::{counted, grouped};

const SNAKES_IN_A_TABLE: usize = 4;

const INTRODUCTION: &str = "In Paganitzu, Al must take every key and then reach an exit. Snakes fire both ways along their row, as far as a wall, a stone or a key, and Al must never stand in their fire. He can push stones to shield himself. This report treats two problems: placing Al and the snakes in a bare maze, as satisfiability, and finding his cheapest route, by A* search.";

const MODELS: [&str; 3] = [
    "Placement. R(r) and C(c) say that Al is in row r and in column c. S(r,c) says that a snake is on an empty cell, and N(r) that row r has none. Exactly one R and one C hold, and for each row exactly one of N(r) and the S(r,c). Al's cell is empty: ¬R(r) ∨ C(c₁) ∨ … ∨ C(cₖ), over the empty columns of row r. No snake is in his row, ¬R(r) ∨ N(r), or in his column, ¬S(r,c) ∨ ¬C(c). A sequential counter makes exactly n of the N(r) false. CaDiCaL solves the clauses.",
    "Search. A state is Al's cell, the keys not yet taken, and the cells that hold stones. With f floor cells, k keys and s stones there are at most f × 2^k × C(f,s) of them. A step costs 2, and a push, which needs an empty cell beyond the stone, costs 4. Either is allowed only if Al is out of fire afterwards. A goal has Al on an exit, with no key left.",
    "Heuristics. Each is the least cost of an easier game, in which every real route can still be played and costs no more. So none overestimates, with or without diagonals, and A* finds a cheapest route with each.",
];

const LEGEND: &str = "Each maze is shown as it starts, with a cheapest route without diagonals. Dashed red lanes are under fire at the start. Bold steps are pushes, a dashed ring is where a stone ends up, and the keys are numbered in the order in which Al takes them.";

pub(super) fn write(comparison: &Comparison, budget: &Budget) -> Result<Document> {
    let mazes = &comparison.mazes;
    let prose = |text: &str| Block::Paragraph(text.into());
    let heading = |text: &str| Block::Heading(text.into());
    let limit = tables::limit(comparison.time_limit);
    let method = format!(
        "Each of {} was run once on each of {}, with and without diagonal moves, on one core, with {limit} and 4 GiB of memory. Expansions are the same on every machine; times are not, and include building the heuristic's tables. A search that met a limit is marked > in the tables and is hollow in the charts: its true figure is higher.",
        counted(heuristics().len(), "heuristic"),
        counted(mazes.len(), "maze"),
    );
    let mut blocks =
        vec![heading("Introduction"), prose(INTRODUCTION), prose(&method), heading("The models")];
    blocks.extend(MODELS.map(prose));
    blocks.extend(heuristics().iter().map(|(name, help)| prose(&format!("• {name}: {help}."))));
    blocks.push(heading("Placements"));
    blocks.extend(placements(comparison));

    let figures = mazes.iter().map(|maze| figure(maze, budget)).collect::<Result<Vec<_>>>()?;
    let cover = figures
        .iter()
        .zip(mazes)
        .max_by_key(|(_, maze)| maze.cost(false))
        .map(|((_, it), _)| it.clone());
    if !mazes.is_empty() {
        blocks.extend([
            heading("The mazes"),
            prose(LEGEND),
            Block::Figures { figures, across: 2, share: 0.22 },
        ]);
        blocks.push(heading("Results"));
        blocks.extend(results(mazes, false));
        blocks.extend([heading("The effect of diagonals"), prose(&findings::diagonals(mazes))]);
        blocks.extend(results(mazes, true));
    }
    blocks.push(heading("Conclusions"));
    blocks.extend(findings::conclusions(comparison).into_iter().map(Block::Paragraph));
    let subtitles = vec![
        format!("A* on {}", counted(mazes.len(), "maze")),
        format!("Measured by Quandary {}", env!("CARGO_PKG_VERSION")),
    ];
    Ok(Document { title: "Heuristics for Paganitzu".into(), subtitles, cover, blocks })
}

fn placements(comparison: &Comparison) -> Vec<Block> {
    let mut blocks = vec![Block::Paragraph(
        "Each maze, without its Al and snakes, has this many placements. In brackets are the milliseconds that the SAT solver took to find one, or to prove that there is none. Al and each snake need a row of their own, so the count falls to 0 when the rows run out.".into(),
    )];
    let mut rows: Vec<_> = comparison.sources.iter().zip(&comparison.placements).collect();
    rows.sort_by_key(|(given, _)| given.height * given.width);
    let snakes: Vec<(usize, u64)> = comparison.snakes().enumerate().collect();
    for snakes in snakes.chunks(SNAKES_IN_A_TABLE) {
        let header = ["maze", "size", "empty"]
            .map(String::from)
            .into_iter()
            .chain(snakes.iter().map(|(_, count)| counted(count, "snake")));
        let body = rows.iter().map(|(given, replies)| {
            let cell = |(count, solved): &(Reply, Reply)| {
                let count = count.count.as_ref().map_or("?".into(), |it| compact(&it.to_string()));
                format!("{count} ({})", floor(solved, milliseconds(solved.stats.ms)))
            };
            let start = [
                short(&given.name),
                format!("{}×{}", given.height, given.width),
                grouped(given.empty_cells),
            ];
            start.into_iter().chain(snakes.iter().map(|&(at, _)| cell(&replies[at]))).collect()
        });
        blocks.push(Block::Table(
            "Placements by the size of the maze and the number of snakes".into(),
            std::iter::once(header.collect()).chain(body).collect(),
        ));
    }
    blocks
}

/// Digits in groups or, if there are many, as a power of ten.
fn compact(digits: &str) -> String {
    if digits.len() <= 9 {
        grouped(digits)
    } else {
        format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
    }
}

fn outcome(maze: &Measured, diagonal: bool) -> String {
    match maze.cost(diagonal) {
        Some(cost) => grouped(cost),
        None if maze.result(diagonal).is_some() => "no route".into(),
        None => "not known".into(),
    }
}

fn figure(maze: &Measured, budget: &Budget) -> Result<(String, Drawing)> {
    let puzzle = Kind::named("paganitzu")?.read(
        Text::new(&maze.text, Source::Puzzle)?,
        &Options::default(),
        budget,
    )?;
    let route = maze
        .result(false)
        .and_then(|it| it.answer.as_deref())
        .map(|it| Text::new(it, Source::Answer));
    let scene = verbs::scene(&puzzle, route.transpose()?, &[], &DrawOptions::default(), budget)?;
    let summary = maze.result(false).map_or("every search met a limit", |it| &it.summary);
    Ok((format!("{} – {summary}", maze.label()), scene.drawing))
}

fn results(mazes: &[Measured], diagonal: bool) -> Vec<Block> {
    let names: Vec<&str> = heuristics().into_iter().map(|(name, _)| name).collect();
    let header: &[&str] =
        if diagonal { &["maze", "cost without", "cost"] } else { &["maze", "cost"] };
    let row = |maze: &'_ Measured| {
        let mut cells = vec![maze.label(), outcome(maze, false)];
        if diagonal {
            cells.push(outcome(maze, true));
        }
        cells
    };
    let rows: Vec<_> =
        mazes.iter().map(|maze| (row(maze), &maze.runs[usize::from(diagonal)][..])).collect();
    let setting = if diagonal { ", with diagonals" } else { ", without diagonals" };
    tables::results(header, &names, &rows, setting)
}
