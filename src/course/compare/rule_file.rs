//! Runs every heuristic of a rule file on some of its puzzles, tests the file's own, and reports on it.

use std::time::Duration;

use serde_json::{Map, Value};

use super::{findings, heuristics_of, is_finished, short, tables};
use crate::budget::{Budget, Monitor};
use crate::framework::{Kind, Overestimate, Puzzle, Trial};
use crate::picture::document::{Block, Document};
use crate::protocol::{DrawOptions, Limit, Limits, Options, Reply, Result, Source, Stop, Verb};
use crate::runner::Runner;
use crate::text::Text;
use crate::verbs;
use crate::wording::{counted, grouped};

pub(crate) struct FileComparison<'k> {
    kind: &'k Kind,
    /// What the user calls the kind.
    title: String,
    time_limit: f64,
    /// Those that every request gets.
    options: Map<String, Value>,
    puzzles: Vec<Measured>,
}

struct Measured {
    name: String,
    text: String,
    /// A reply for each heuristic.
    runs: Vec<Reply>,
    /// For each of the file's own estimates, how its test came out, unless that met a limit.
    trials: Vec<Option<Trial>>,
}

impl<'k> FileComparison<'k> {
    pub fn new(kind: &'k Kind, title: &str, time_limit: f64, options: Map<String, Value>) -> Self {
        Self { kind, title: title.into(), time_limit, options, puzzles: vec![] }
    }

    /// Each that guides plain A*, and `none` last.
    fn heuristics(&self) -> Vec<(&'k str, &'k str)> {
        heuristics_of(self.kind).into_iter().filter(|&(name, _)| name != "auto").collect()
    }

    fn read(&self, text: Text<'_>, heuristic: &str, budget: &Budget) -> Result<Puzzle> {
        let options =
            Options::validate(&self.options, self.kind.options(Verb::Solve), "`course compare`")?;
        self.kind.read(text, &options.with("heuristic", heuristic), budget)
    }

    fn budget(&self, monitor: &Monitor) -> Budget {
        let time = Duration::try_from_secs_f64(self.time_limit).ok().filter(|it| !it.is_zero());
        Budget::new(time, Limits::default().bytes(), monitor.clone())
    }

    /// Adds each puzzle of a text, unless one cannot be read.
    pub fn add(&mut self, name: &str, text: &str, monitor: &Monitor) -> Result<()> {
        let puzzles = self.kind.split(Text::new(text, Source::Puzzle)?, false)?;
        for (number, &text) in puzzles.iter().enumerate() {
            self.read(text, "none", &self.budget(monitor))?;
            let name =
                if puzzles.len() > 1 { format!("{name} {}", number + 1) } else { name.into() };
            self.puzzles.push(Measured {
                name,
                text: text.as_str().into(),
                runs: vec![],
                trials: vec![],
            });
        }
        Ok(())
    }

    /// Runs everything. `progress` hears of each step as it begins: the puzzles done, their number, and what
    /// is next.
    pub fn measure(
        &mut self,
        monitor: &Monitor,
        mut progress: impl FnMut(usize, usize, &str),
    ) -> Result<()> {
        let mut runner = Runner::new().monitor(monitor.clone());
        for (done, (heuristic, _)) in itertools::iproduct!(0..self.puzzles.len(), self.heuristics())
        {
            let Measured { name, text, .. } = &self.puzzles[done];
            progress(done, self.puzzles.len(), &format!("{name}, {heuristic}"));
            let mut request = self.kind.request(Verb::Solve).puzzle(text);
            request.options.clone_from(&self.options);
            let reply = runner
                .run(&request.option("heuristic", heuristic).option("time_limit", self.time_limit));
            // A heuristic that cannot be derived is a search that did not finish.
            if let Some(error) = reply.error.clone().filter(|it| it.source != Source::Option) {
                return Err(error.into());
            }
            let budget = self.budget(monitor);
            if let Puzzle::Moves(puzzle) =
                self.read(Text::new(text, Source::Puzzle)?, heuristic, &budget)?
                && let Some(estimate) = puzzle.estimate()
            {
                let trial = match estimate.test(&budget) {
                    Err(Stop::Limit(_)) => None,
                    outcome => Some(outcome?),
                };
                self.puzzles[done].trials.push(trial);
            }
            if monitor.is_cancelled() {
                return Err(Limit::Cancelled.into());
            }
            self.puzzles[done].runs.push(reply);
        }
        Ok(())
    }

    /// A header, and a row for each search.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let header = ["puzzle", "heuristic"].into_iter().chain(tables::COLUMNS);
        let mut rows = vec![header.map(String::from).collect()];
        for puzzle in &self.puzzles {
            for ((heuristic, _), reply) in self.heuristics().into_iter().zip(&puzzle.runs) {
                rows.push(
                    [puzzle.name.clone(), heuristic.into()]
                        .into_iter()
                        .chain(tables::cells(reply))
                        .collect(),
                );
            }
        }
        rows
    }

    pub fn report(&self, budget: &Budget) -> Result<Document> {
        let heuristics = self.heuristics();
        let names: Vec<&str> = heuristics.iter().map(|&(name, _)| name).collect();
        let heading = |text: &str| Block::Heading(text.into());
        let method = format!(
            "A* was run once with each of {} on each of {}, on one core, with {} and 4 GiB of memory. Expansions are the same on every machine; times are not, and include building any tables that were not at hand. A search that did not finish is marked > in the tables and is hollow in the charts: its true figure is higher.",
            counted(names.len(), "heuristic"),
            counted(self.puzzles.len(), "puzzle"),
            tables::limit(self.time_limit),
        );
        let mut blocks = vec![heading("Introduction"), Block::Paragraph(self.kind.rules().into())];
        blocks.extend([Block::Paragraph(method), heading("The heuristics")]);
        let described =
            |(name, help): &(&str, &str)| format!("• {name}: {}.", help.trim_end_matches('.'));
        blocks.extend(heuristics.iter().map(described).map(Block::Paragraph));

        let mut figures = vec![];
        for puzzle in &self.puzzles {
            let read = self.read(Text::new(&puzzle.text, Source::Puzzle)?, "none", budget)?;
            let scene = verbs::scene(&read, None, &[], &DrawOptions::default(), budget)?;
            figures.push((
                format!("{} – least cost: {}", short(&puzzle.name), puzzle.least_cost()),
                scene.drawing,
            ));
        }
        let cover = figures.last().map(|(_, drawing)| drawing.clone());
        blocks.extend([heading("The puzzles"), Block::Figures { figures, across: 3, share: 0.16 }]);

        blocks.push(heading("Results"));
        let rows: Vec<_> = self
            .puzzles
            .iter()
            .map(|it| (vec![short(&it.name), it.least_cost()], &it.runs[..]))
            .collect();
        blocks.extend(tables::results(&["puzzle", "least cost"], &names, &rows, ""));
        let estimates = self.puzzles.first().map_or(0, |it| it.trials.len());
        if estimates > 0 {
            blocks.push(heading("Are the estimates admissible?"));
        }
        for number in 0..estimates {
            blocks.extend(self.admissibility(number));
        }

        blocks.push(heading("Conclusions"));
        let searches: Vec<_> = self.puzzles.iter().map(|it| &it.runs).collect();
        let conclusions =
            findings::of_searches(&names, &searches, "Each puzzle is a case.", "puzzle");
        blocks.extend(conclusions.into_iter().map(Block::Paragraph));
        let subtitles = vec![
            format!("A* on {}", counted(self.puzzles.len(), "puzzle")),
            format!("Measured by Quandary {}", env!("CARGO_PKG_VERSION")),
        ];
        Ok(Document { title: format!("Heuristics for {}", self.title), subtitles, cover, blocks })
    }

    /// What the tests of one of the file's estimates found. Those come first among the heuristics.
    fn admissibility(&self, number: usize) -> Vec<Block> {
        let (name, _) = self.heuristics()[number];
        let trials = || self.puzzles.iter().filter_map(|it| it.trials[number].as_ref());
        if let Some(Overestimate { estimate, cost, scene }) =
            trials().find_map(|it| it.too_high.as_ref())
        {
            let is_dearer = |it: &&Measured| {
                let cost = it.runs[number].cost.as_ref();
                cost.is_some() && it.proved().is_some_and(|best| best.cost.as_ref() != cost)
            };
            let outcome = match self.puzzles.iter().filter(is_dearer).count() {
                0 => "Even so, no plan that A* found with it is known to be too dear.".into(),
                count => {
                    format!("With it, A* missed the cheapest plan of {}.", counted(count, "puzzle"))
                }
            };
            let text = format!(
                "{name} is not admissible. In the position below it says {}, and a way to win costs {}. {outcome}",
                grouped(estimate),
                grouped(cost),
            );
            let figures = vec![(format!("Where {name} is too high"), scene.drawing.clone())];
            return vec![
                Block::Paragraph(text),
                Block::Figures { figures, across: 1, share: 0.16 },
            ];
        }
        let whole = trials().filter(|it| it.is_whole).count();
        let text = match self.puzzles.len() - whole {
            0 => format!(
                "{name} is too high in no position that these puzzles can reach, so it is admissible for them."
            ),
            open => format!(
                "{name} was not found too high. That is no proof for {}, where the positions were too many to try them all.",
                counted(open, "puzzle")
            ),
        };
        vec![Block::Paragraph(text)]
    }
}

impl Measured {
    /// A run that proved its result, if any did.
    fn proved(&self) -> Option<&Reply> {
        self.runs.iter().find(|it| is_finished(it) && (it.optimal.is_some() || it.cost.is_none()))
    }

    fn least_cost(&self) -> String {
        self.proved()
            .map_or("not known".into(), |it| it.cost.as_ref().map_or("no plan".into(), grouped))
    }
}
