//! Runs every Paganitzu heuristic on some mazes, and reports on it. `rule_file` does that for a file of moves.

mod findings;
mod report;
mod rule_file;
mod tables;

use std::ops::RangeInclusive;

use crate::budget::{Budget, Monitor};
use crate::framework::Kind;
use crate::kinds::paganitzu::maze::{self, Tile};
use crate::protocol::{Error, Limit, OptionType, Reply, Request, Source, Status, Stop, Verb};
use crate::runner::Runner;
use crate::text::Text;
pub(crate) use rule_file::FileComparison;

/// Mazes to compare the heuristics on, and what has been measured of them.
#[derive(Debug)]
pub struct Comparison {
    time_limit: f64,
    snakes: Option<RangeInclusive<u64>>,
    sources: Vec<Given>,
    placements: Vec<Placements>,
    mazes: Vec<Measured>,
}

/// A maze as it was given.
#[derive(Debug)]
struct Given {
    name: String,
    /// The maze itself, if it has an Al.
    whole: Option<String>,
    /// The maze without Al and the snakes.
    bare: String,
    height: usize,
    width: usize,
    empty_cells: usize,
}

/// For one given maze and each number of snakes, the replies of `count` and of `solve`.
type Placements = Vec<(Reply, Reply)>;

#[derive(Debug)]
struct Measured {
    name: String,
    text: String,
    /// Without diagonals and with them, a reply for each heuristic.
    runs: [Vec<Reply>; 2],
}

/// The snakes that placements are counted for, unless others are asked for.
const USUAL_SNAKES: RangeInclusive<u64> = 1..=4;

/// The heuristics' names and descriptions, the strongest first and `none` last.
fn heuristics() -> Vec<(&'static str, &'static str)> {
    Kind::named("paganitzu").map(heuristics_of).unwrap_or_default()
}

fn heuristics_of(kind: &Kind) -> Vec<(&str, &str)> {
    let choices = kind.own_options().iter().find_map(|it| {
        if let OptionType::Choice { choices } = &it.values { Some(choices) } else { None }
    });
    choices.into_iter().flatten().map(|it| (it.name.as_str(), it.help.as_str())).collect()
}

impl Comparison {
    /// Each search gets `time_limit` seconds. A maze without Al is solved once for each number of
    /// `snakes`, with a placement that can be won if one is found in time.
    pub fn new(time_limit: f64, snakes: Option<RangeInclusive<u64>>) -> Self {
        Self { time_limit, snakes, sources: vec![], placements: vec![], mazes: vec![] }
    }

    /// Adds a maze, unless it cannot be read or solved.
    pub fn add(&mut self, name: &str, puzzle: &str) -> Result<(), Error> {
        let read = || {
            let text = Text::new(puzzle, Source::Puzzle)?;
            let sheet = maze::read(text)?;
            let maze = &sheet.grid;
            let has_al = maze.values().contains(&Tile::Al);
            if has_al {
                maze::only_al(text, &sheet)?;
            } else if self.snakes.is_none() {
                return Err(text
                    .fault("the maze has no Al")
                    .hint("to have him placed, give --snakes, as in --snakes 1..3")
                    .into());
            }
            maze::need_exit(text, maze)?;
            crate::picture::check_size(maze.values().len())?;
            let bare =
                maze.map(|&it| if matches!(it, Tile::Al | Tile::Snake) { Tile::Empty } else { it });
            Ok(Given {
                name: name.to_owned(),
                whole: has_al.then(|| puzzle.to_owned()),
                empty_cells: bare.find(Tile::Empty).count(),
                bare: bare.write(|tile| tile.symbol()),
                height: maze.height(),
                width: maze.width(),
            })
        };
        let given = read().map_err(Stop::into_error)?;
        self.sources.push(given);
        Ok(())
    }

    fn snakes(&self) -> RangeInclusive<u64> {
        self.snakes.clone().unwrap_or(USUAL_SNAKES)
    }

    /// Runs everything. `progress` hears of each step as it begins: the mazes done, their number,
    /// and what is next.
    pub fn measure(
        &mut self,
        monitor: &Monitor,
        mut progress: impl FnMut(usize, usize, &str),
    ) -> Result<(), Limit> {
        let mut runner = Runner::new().monitor(monitor.clone());
        let mut placements = vec![];
        let mut mazes = vec![];
        for (done, given) in self.sources.iter().enumerate() {
            let mut run = |what: &str, request: Request| {
                progress(done, self.sources.len(), what);
                let reply = runner.run(&request.option("time_limit", self.time_limit));
                if monitor.is_cancelled() { Err(Limit::Cancelled) } else { Ok(reply) }
            };
            let mut filled: Vec<_> =
                given.whole.iter().map(|text| (given.name.clone(), text.clone())).collect();
            let mut counts = vec![];
            for snakes in self.snakes() {
                let what = format!("{}, placing {snakes}", given.name);
                let request = |verb| {
                    Request::new(verb, "paganitzu-placement")
                        .puzzle(&given.bare)
                        .option("snakes", snakes)
                        .option("seed", 1)
                };
                let count = run(&what, request(Verb::Count))?;
                let any = run(&what, request(Verb::Solve))?;
                if given.whole.is_none()
                    && let Some(placed) = &any.answer
                {
                    let winnable =
                        run(&what, request(Verb::Solve).option("playable", true))?.answer;
                    let name =
                        format!("{}, {}", given.name, crate::wording::counted(snakes, "snake"));
                    filled.push((name, winnable.unwrap_or(placed.clone())));
                }
                counts.push((count, any));
            }
            placements.push(counts);
            for (name, text) in filled {
                let mut runs = [vec![], vec![]];
                for (diagonal, (heuristic, _)) in itertools::iproduct!([false, true], heuristics())
                {
                    let request = Request::new(Verb::Solve, "paganitzu")
                        .puzzle(&text)
                        .option("heuristic", heuristic)
                        .option("diagonal", diagonal);
                    let what =
                        format!("{name}, {heuristic}{}", if diagonal { ", diagonals" } else { "" });
                    runs[usize::from(diagonal)].push(run(&what, request)?);
                }
                mazes.push(Measured { name, text, runs });
            }
        }
        self.placements = placements;
        self.mazes = mazes;
        Ok(())
    }

    /// The report as a PDF file.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        let budget = Budget::unlimited();
        report::write(self, &budget).and_then(|it| it.pdf(&budget)).map_err(Stop::into_error)
    }

    /// The report as a web page.
    pub fn html(&self) -> Result<String, Error> {
        let budget = Budget::unlimited();
        report::write(self, &budget).and_then(|it| it.html(&budget)).map_err(Stop::into_error)
    }

    /// A header, and a row for each search.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let header = ["maze", "heuristic", "diagonal"].into_iter().chain(tables::COLUMNS);
        let mut rows = vec![header.map(String::from).collect()];
        for (maze, diagonal) in itertools::iproduct!(&self.mazes, [false, true]) {
            for ((heuristic, _), reply) in
                heuristics().into_iter().zip(&maze.runs[usize::from(diagonal)])
            {
                let case = [maze.name.clone(), heuristic.into(), diagonal.to_string()];
                rows.push(case.into_iter().chain(tables::cells(reply)).collect());
            }
        }
        rows
    }
}

fn is_finished(reply: &Reply) -> bool {
    matches!(reply.status, Status::Solved | Status::Unsolvable)
}

fn expansions(reply: &Reply) -> u64 {
    reply.stats.expansions.unwrap_or(0)
}

impl Measured {
    /// A run that came to an end, if any did.
    fn result(&self, diagonal: bool) -> Option<&Reply> {
        self.runs[usize::from(diagonal)].iter().find(|it| is_finished(it))
    }

    fn cost(&self, diagonal: bool) -> Option<i64> {
        self.result(diagonal)?.cost.as_ref()?.to_i64()
    }

    /// The name, cut short to fit a table.
    fn label(&self) -> String {
        short(&self.name)
    }
}

fn short(name: &str) -> String {
    let symbols: Vec<char> = name.chars().collect();
    match symbols.len() {
        ..=30 => name.to_owned(),
        length => symbols[..12].iter().chain(&['…']).chain(&symbols[length - 17..]).collect(),
    }
}
