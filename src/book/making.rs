//! Makes a recipe's puzzles.
//!
//! Each batch has seeds of its own. They are tried in rounds, and what they give is taken in order, so
//! the book does not depend on the number of threads.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use super::recipe::Batch;
use super::{Book, Recipe, chapter};
use crate::budget::{Budget, Monitor};
use crate::dataset::in_parallel;
use crate::framework::Kind;
use crate::protocol::{Error, Limit, Options, Reply, Request, Result, Status, Stop, Verb};
use crate::symmetry::{hash, hash_text};
use crate::wording::quoted;
use crate::{Runner, verbs};

/// After this many repeats in a row, and five for each puzzle so far, there are taken to be no more.
const PATIENCE: usize = 100;

/// So many seeds in a row may give no puzzle.
const MOST_FAILURES: usize = 3;

/// The work, in looks at the clock, in which a generator has looked at its options.
const WORK_TO_CHECK_OPTIONS: u64 = 20;

/// Why a book has not been made.
pub(crate) struct Shortfall {
    pub error: Error,
    /// What cut the work short, if the recipe is not at fault.
    pub limit: Option<Limit>,
}

impl From<Error> for Box<Shortfall> {
    fn from(error: Error) -> Self {
        Self::new(Shortfall { error, limit: None })
    }
}

struct BatchUnderWay<'r> {
    batch: &'r Batch,
    kind: &'static Kind,
    heading: &'r str,
    options: Options,
    first_seed: u64,
    seeds_tried: u64,
    /// How many of the latest seeds gave a repeat, and how many nothing.
    repeats: usize,
    failures: usize,
    made: Vec<Reply>,
}

/// The same for puzzles of a kind that differ only by a symmetry or by their names.
type Fingerprint = u64;

impl Recipe {
    /// `on_made` is called for each new puzzle, repeats included, with its section's heading.
    pub fn make(
        mut self,
        threads: usize,
        monitor: &Monitor,
        on_made: &(dyn Fn(&str) + Sync),
    ) -> Result<Book, Box<Shortfall>> {
        let batches = self.batches.iter().map(|batch| self.begin(batch));
        let mut batches = batches.collect::<Result<Vec<_>, _>>()?;
        let budget = Budget::new(None, usize::MAX, monitor.clone());
        let mut seen: HashSet<Fingerprint> =
            batches.iter().filter_map(|it| it.example(&budget)).collect();
        // The first round makes one puzzle of each batch, so that one that cannot be made is found early.
        let mut most_of_each = 1;
        while batches.iter().any(|it| it.missing() > 0) {
            let mut orders = vec![];
            for (at, under_way) in batches.iter_mut().enumerate() {
                let count = under_way.missing().min(most_of_each);
                orders.extend((0..count).map(|_| (at, under_way.next_request())));
            }
            let replies = run_all(&orders, &batches, threads, monitor, on_made)?;
            for (&(at, _), reply) in orders.iter().zip(replies) {
                // A request is passed over only after one before it has met a limit, which ends this loop.
                let Some(reply) = reply else { break };
                batches[at].take(reply, &mut seen, &budget)?;
            }
            most_of_each = (8 * most_of_each).min(PATIENCE);
        }
        let done: Vec<_> =
            batches.into_iter().map(|it| (it.batch.section, it.options, it.made)).collect();
        for (section, options, mut made) in done {
            made.sort_by(|a, b| a.score.unwrap_or(0.0).total_cmp(&b.score.unwrap_or(0.0)));
            let puzzles = made.into_iter().map(|reply| (options.clone(), reply));
            self.book.sections[section].puzzles.extend(puzzles);
        }
        Ok(self.book)
    }

    /// Fails if the kind's generator refuses the options at a glance, as it does a size.
    fn begin<'r>(&'r self, batch: &'r Batch) -> Result<BatchUnderWay<'r>, Box<Shortfall>> {
        let section = &self.book.sections[batch.section];
        let kind = section.kind;
        // Sections of other kinds can come and go, and this one keeps its puzzles.
        let earlier = &self.book.sections[..batch.section];
        let namesakes = earlier.iter().filter(|it| identity(it.kind) == identity(kind)).count();
        let seed = batch.seed.unwrap_or(self.seed);
        let options = Options::validate(&batch.options, kind.options(Verb::Generate), "a book");
        let under_way = BatchUnderWay {
            batch,
            kind,
            heading: &section.heading,
            options: options.map_err(Stop::into_error)?,
            first_seed: hash([seed, identity(kind), namesakes as u64, hash_text(batch.level)])
                >> 32,
            seeds_tried: 0,
            repeats: 0,
            failures: 0,
            made: vec![],
        };
        let budget = Budget::unlimited();
        match budget
            .within(WORK_TO_CHECK_OPTIONS, || verbs::search(kind, &under_way.options, &budget))
        {
            Err(Stop::Error(error)) => Err(under_way.shortfall(*error, None)),
            _ => Ok(under_way),
        }
    }
}

/// A rule file is known by the words of its rules, which line ends and spaces do not change.
fn identity(kind: &Kind) -> u64 {
    hash_text(if kind.name() == Kind::RULES { kind.rules() } else { kind.name() })
}

/// The replies, in order. Once a request has met a limit, those that are not yet begun get none.
fn run_all(
    orders: &[(usize, Request)],
    batches: &[BatchUnderWay<'_>],
    threads: usize,
    monitor: &Monitor,
    on_made: &(dyn Fn(&str) + Sync),
) -> Result<Vec<Option<Reply>>, Error> {
    let first_limited = AtomicU64::new(u64::MAX);
    let headings: Vec<&str> = batches.iter().map(|it| it.heading).collect();
    in_parallel(0..orders.len() as u64, threads, monitor, |index, _| {
        if index > first_limited.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let (batch, request) = &orders[index as usize];
        let reply = Runner::new().monitor(monitor.clone()).run(request);
        if reply.reason.is_some() {
            first_limited.fetch_min(index, Ordering::Relaxed);
        } else if reply.status == Status::Generated {
            on_made(headings[*batch]);
        }
        Ok(Some(reply))
    })
}

impl BatchUnderWay<'_> {
    fn missing(&self) -> usize {
        self.batch.count - self.made.len()
    }

    fn next_request(&mut self) -> Request {
        let request =
            Request { options: self.batch.options.clone(), ..self.kind.request(Verb::Generate) };
        self.seeds_tried += 1;
        request.option("seed", self.first_seed + self.seeds_tried)
    }

    /// The kind's example may be in the book with its solution, so it is no puzzle.
    fn example(&self, budget: &Budget) -> Option<Fingerprint> {
        let example = chapter::read_example(self.kind, budget).ok()??;
        Some(hash([identity(self.kind), example.for_data_set().fingerprint(budget).ok()?]))
    }

    fn fingerprint(&self, reply: &Reply, budget: &Budget) -> Result<Fingerprint> {
        let text = reply.puzzle.as_deref().unwrap_or_default();
        let puzzle = chapter::read(self.kind, text, &self.options, budget)?;
        Ok(hash([identity(self.kind), puzzle.for_data_set().fingerprint(budget)?]))
    }

    fn take(
        &mut self,
        reply: Reply,
        seen: &mut HashSet<Fingerprint>,
        budget: &Budget,
    ) -> Result<(), Box<Shortfall>> {
        if let Some(limit) = reply.reason {
            return Err(self.stopped(limit.into()));
        }
        if let Some(error) = reply.error {
            self.failures += 1;
            return if self.failures < MOST_FAILURES {
                Ok(())
            } else {
                Err(self.shortfall(error, None))
            };
        }
        self.failures = 0;
        if seen.insert(self.fingerprint(&reply, budget).map_err(|it| self.stopped(it))?) {
            self.repeats = 0;
            self.made.push(reply);
            return Ok(());
        }
        self.repeats += 1;
        if self.repeats <= PATIENCE + 5 * self.made.len() {
            return Ok(());
        }
        let message =
            format!("only {} of {} were found that differ", self.made.len(), self.batch.count);
        let error = Error::new(self.batch.place.source, message);
        Err(self.shortfall(error.hint("ask for fewer, or for a larger size"), None))
    }

    fn stopped(&self, stop: Stop) -> Box<Shortfall> {
        match stop {
            Stop::Error(error) => self.shortfall(*error, None),
            Stop::Limit(limit) => {
                let hint = "ask for a smaller size, or give the section a `time_limit` or a `memory_limit`";
                let error = Error::new(self.batch.place.source, limit.to_string());
                self.shortfall(error.hint(hint), Some(limit))
            }
        }
    }

    /// An error that names the section, and marks it in the recipe.
    fn shortfall(&self, cause: Error, limit: Option<Limit>) -> Box<Shortfall> {
        let level =
            if self.batch.level == "count" { "".into() } else { format!("{} ", self.batch.level) };
        let heading = quoted(self.heading);
        let message = format!("the {level}puzzles of {heading} cannot be made: {}", cause.message);
        let error = Error { message, ..self.batch.place.clone() }.with_hint_of(&cause);
        Box::new(Shortfall { error, limit })
    }
}
