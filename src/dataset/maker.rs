//! Makes a recipe's candidates.

use std::ops::Range;
use std::sync::Mutex;

use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Item, Part, Recipe, Task};
use crate::budget::{Budget, Monitor};
use crate::framework::{Kind, Puzzle};
use crate::protocol::{Error, Limit, Options, Result, Source, Stage, Status, Step, Stop, Verb};
use crate::symmetry::hash;
use crate::text::Text;
use crate::verbs::{self, Made, Positions};

/// The seeds that are tried to see whether a part has puzzles at all.
const TRIALS: u64 = 3;

/// What one candidate may use. Its work is bounded and its time is not, so it is the same anywhere.
const MOST_BYTES: usize = 2 << 30;
const MOST_TO_EXPLAIN: u64 = 1_000_000;

const DOUBT: &str = " If the puzzle cannot be solved, the answer is the words: no solution.";

/// A recipe that has been found sound.
#[derive(Debug)]
pub struct Maker {
    recipe: Recipe,
    weights: WeightedIndex<f64>,
    /// For each part, its kind if a rule file states it.
    written_kinds: Vec<Option<Kind>>,
    /// For each part, whether it has unsolvable puzzles.
    has_unsolvable: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Order {
    part: usize,
    seed: u64,
    is_unsolvable: bool,
}

fn refuse(message: impl Into<String>) -> Error {
    Error::new(Source::Option, message)
}

fn into_error(stop: Stop) -> Error {
    match stop {
        Stop::Error(error) => *error,
        Stop::Limit(limit) => Error::new(Source::Request, limit.to_string()),
    }
}

impl Maker {
    /// Makes a few puzzles of each part, so that one that cannot be made is an error at once.
    pub fn new(recipe: Recipe, monitor: &Monitor) -> Result<Self, Error> {
        if ![recipe.unsolvable, recipe.test].iter().all(|share| (0.0..=1.0).contains(share)) {
            return Err(refuse("a share is a number from 0 to 1"));
        }
        let weights =
            WeightedIndex::new(recipe.parts.iter().map(|part| part.weight)).map_err(|_| {
                refuse("a data set needs some kind that has a weight above 0, and none below")
            })?;
        let written = |part: &Part| part.rules.as_deref().map(Kind::from_rules).transpose();
        let written_kinds = recipe.parts.iter().map(written).collect::<Result<_, Error>>()?;
        let mut maker = Self { recipe, weights, written_kinds, has_unsolvable: vec![] };
        let wants_unsolvable = maker.recipe.unsolvable > 0.0;
        let budget = Budget::new(None, MOST_BYTES, monitor.clone());
        for part in 0..maker.recipe.parts.len() {
            maker.check_part(part, &budget).map_err(into_error)?;
            let unsolvable = Order { part, seed: 0, is_unsolvable: true };
            let is_found =
                wants_unsolvable && matches!(maker.sample(unsolvable, &budget), Ok(Some(_)));
            maker.has_unsolvable.push(is_found);
            budget.poll().map_err(into_error)?;
        }
        if wants_unsolvable && !maker.has_unsolvable.contains(&true) {
            return Err(refuse("no unsolvable puzzle of these kinds and sizes was found"));
        }
        Ok(maker)
    }

    /// Fails unless a part gives a puzzle, and that has a fingerprint.
    fn check_part(&self, part: usize, budget: &Budget) -> Result<()> {
        let Some(made) = self.sample(Order { part, seed: 0, is_unsolvable: false }, budget)? else {
            let name = &self.recipe.parts[part].kind;
            let message = format!("no `{name}` puzzle of this size and difficulty was found");
            return Err(refuse(message).into());
        };
        made.puzzle.for_data_set().fingerprint(budget)?;
        Ok(())
    }

    /// The first puzzle of a few seeds, from the order's on.
    fn sample(&self, order: Order, budget: &Budget) -> Result<Option<Made>> {
        for seed in order.seed..order.seed + TRIALS {
            if let Some((made, _)) = self.generate(Order { seed, ..order }, budget)? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// What the recipe asks of a candidate. That is the same for every generator.
    fn order(&self, index: u64) -> Order {
        let mut random = ChaCha8Rng::seed_from_u64(self.recipe.seed);
        random.set_stream(index);
        let part = random.sample(&self.weights);
        let seed = random.random::<u64>() >> 11;
        let is_unsolvable = random.random_bool(self.recipe.unsolvable) && self.has_unsolvable[part];
        Order { part, seed, is_unsolvable }
    }

    /// The kind, and the options of `generate`.
    fn request(&self, Order { part, seed, is_unsolvable }: Order) -> Result<(&Kind, Options)> {
        let Part { kind, options, .. } = &self.recipe.parts[part];
        let kind = match &self.written_kinds[part] {
            Some(written) => written,
            None => Kind::named(kind)?,
        };
        kind.offers(Verb::Generate)?;
        let is_the_recipes =
            |name: &str| ["seed", "unsolvable", "time_limit", "memory_limit"].contains(&name);
        let specs = kind.options(Verb::Generate).filter(|it| !is_the_recipes(&it.name));
        let options =
            Options::validate(options, specs, format_args!("`{}` in a data set", kind.name()))?;
        Ok((kind, options.with("seed", seed).with("unsolvable", is_unsolvable)))
    }

    fn generate(&self, order: Order, budget: &Budget) -> Result<Option<(Made, &Kind)>> {
        let (kind, options) = self.request(order)?;
        Ok(verbs::search(kind, &options, budget)?.map(|made| (made, kind)))
    }

    /// `None` if its seed happens to give no puzzle.
    fn candidate(&self, index: u64, budget: &Budget) -> Result<Option<Item>> {
        let order = self.order(index);
        let Some((Made { puzzle, reply }, kind)) = self.generate(order, budget)? else {
            return Ok(None);
        };
        let explain = || match (self.recipe.steps, reply.steps) {
            (false, _) => Ok(vec![]),
            (true, Some(steps)) => Ok(steps),
            (true, None) => steps_of(&puzzle, budget),
        };
        let Some(steps) = budget.within(MOST_TO_EXPLAIN, explain)? else { return Ok(None) };
        let proved = if order.is_unsolvable {
            "unsolvable"
        } else if reply.unique == Some(true) {
            "unique"
        } else if reply.optimal == Some(true) {
            "optimal"
        } else {
            "solvable"
        };
        // A fingerprint is often the least of several hashes, so it is hashed again to spread it evenly.
        let key = hash([puzzle.for_data_set().fingerprint(budget)?]);
        let text = reply.puzzle.unwrap_or_default();
        let part = &self.recipe.parts[order.part];
        Ok(Some(Item {
            id: format!("{key:016x}"),
            index,
            split: self.recipe.split_of(key).into(),
            prompt: prompt(kind, &puzzle, &text, self.recipe.unsolvable > 0.0, budget),
            task: Task {
                kind: kind.name().into(),
                puzzle: text,
                options: part.options_text(),
                rules: part.rules.clone().unwrap_or_default(),
                difficulty: reply.difficulty.map_or("none".into(), |it| it.to_string()),
                proved: proved.into(),
                cost: reply.cost.and_then(|it| it.to_i64()).unwrap_or(0),
            },
            assumes: self.recipe.trusts_lemmas().then_some(reply.assumes),
            answer: reply.answer.unwrap_or_default(),
            steps: steps.into_iter().map(|step| step.text).collect(),
            seed: order.seed,
            generator: verbs::GENERATOR,
            difficulty_score: reply.score.unwrap_or(0.0),
        }))
    }

    /// The candidates of a range of indices, in order. The calling thread is one of the `threads`.
    pub fn candidates(
        &self,
        indices: Range<u64>,
        threads: usize,
        monitor: &Monitor,
    ) -> Result<Vec<Option<Item>>, Error> {
        in_parallel(indices, threads, monitor, |index, budget| {
            match self.candidate(index, budget) {
                Err(Stop::Limit(Limit::Memory)) => Ok(None),
                outcome => outcome,
            }
        })
    }

    /// Whether a stored item bears every mark of this recipe, whichever generator made it.
    pub(crate) fn recognises(&self, item: &Item) -> bool {
        let order = self.order(item.index);
        let part = &self.recipe.parts[order.part];
        item.seed == order.seed
            && self.request(order).is_ok_and(|(kind, _)| kind.name() == item.task.kind)
            && item.task.rules == part.rules.as_deref().unwrap_or_default()
            && item.task.options == part.options_text()
            && (item.task.proved == "unsolvable") == order.is_unsolvable
            && item.prompt.contains(DOUBT) == (self.recipe.unsolvable > 0.0)
            && item.split == self.recipe.split_of(item.key())
            && item.steps.is_empty() != self.recipe.steps
    }

    /// The score that a stored item's puzzle would have if it were made now.
    pub(super) fn score_again(&self, item: &Item, budget: &Budget) -> Result<Option<f64>> {
        let (kind, options) = self.request(self.order(item.index))?;
        let puzzle = kind.read(Text::new(&item.task.puzzle, Source::Puzzle)?, &options, budget)?;
        let graded = budget.within(MOST_TO_EXPLAIN, || verbs::grade(&puzzle, budget))?;
        Ok(graded.flatten().and_then(|reply| reply.score))
    }
}

fn steps_of(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Step>> {
    let explained = verbs::explain(puzzle, None, Stage::Step, Positions::LeftOut, budget)?;
    let mut steps = explained.steps.unwrap_or_default();
    if explained.status == Status::Ambiguous {
        steps.push(Step::new("There are several solutions, and any one will do."));
    }
    Ok(steps)
}

/// What a task gives for each index, in order. Each has a budget of its own.
pub(crate) fn in_parallel<T: Send>(
    indices: Range<u64>,
    threads: usize,
    monitor: &Monitor,
    task: impl Fn(u64, &Budget) -> Result<T> + Sync,
) -> Result<Vec<T>, Error> {
    let left = Mutex::new(indices);
    let done = Mutex::new(vec![]);
    let work = || {
        while let Some(index) = left.lock().ok().and_then(|mut it| it.next()) {
            let outcome = task(index, &Budget::new(None, MOST_BYTES, monitor.clone()));
            let has_failed = outcome.is_err();
            if let Ok(mut done) = done.lock() {
                done.push((index, outcome));
            }
            if has_failed {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    let mut done = done.into_inner().map_err(Error::internal)?;
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, outcome)| outcome.map_err(into_error)).collect()
}

/// If any item may be unsolvable, every prompt says so, and so none gives itself away.
fn prompt(
    kind: &Kind,
    puzzle: &Puzzle,
    text: &str,
    may_be_unsolvable: bool,
    budget: &Budget,
) -> String {
    let doubt = if may_be_unsolvable { DOUBT } else { "" };
    format!(
        "{}\n\n```\n{}\n```\n\nAnswer format: {}{doubt} Put your final answer between <answer> and </answer> tags.",
        puzzle.for_data_set().rules_for_prompt(budget),
        text.trim_end(),
        kind.answer_format()
    )
}
