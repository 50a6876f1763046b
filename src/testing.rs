//! What the unit tests share.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::framework::MovePuzzle;
use crate::search::{Blind, Paths, Problem};
use crate::{Kind, Reply, Request, Status, Verb, kinds, run};

/// Seeded randomness.
pub(crate) struct Dice(ChaCha8Rng);

/// Dice for each of `count` cases, the same on every run.
pub(crate) fn cases(count: u64) -> impl Iterator<Item = Dice> {
    (0..count).map(|seed| Dice(ChaCha8Rng::seed_from_u64(seed)))
}

impl Dice {
    /// A number from `low` to `high`, both included.
    pub fn roll(&mut self, low: usize, high: usize) -> usize {
        self.0.random_range(low as u64..=high as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.roll(1, odds) == 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.roll(0, items.len() - 1)].clone()
    }

    /// Rows of symbols drawn from `symbols`, with each of `once` put on a cell of its own.
    pub fn grid(&mut self, height: usize, width: usize, symbols: &str, once: &str) -> String {
        let symbols: Vec<char> = symbols.chars().collect();
        let mut cells: Vec<char> = (0..height * width).map(|_| self.pick(&symbols)).collect();
        let mut free: Vec<usize> = (0..cells.len()).collect();
        for symbol in once.chars() {
            cells[free.swap_remove(self.roll(0, free.len() - 1))] = symbol;
        }
        cells.chunks(width).map(|row| row.iter().collect::<String>() + "\n").collect()
    }
}

pub(crate) fn request(verb: Verb, kind: &str, puzzle: &str) -> Request {
    Request::new(verb, kind).puzzle(puzzle)
}

pub(crate) fn with_verb(request: &Request, verb: Verb) -> Request {
    Request { verb, ..request.clone() }
}

pub(crate) fn count(request: &Request) -> i64 {
    let reply = run(&with_verb(request, Verb::Count));
    reply
        .count
        .as_ref()
        .and_then(|it| it.to_i64())
        .unwrap_or_else(|| panic!("{request:?}: {reply:?}"))
}

pub(crate) fn check(request: &Request, answer: &str) -> Reply {
    run(&with_verb(request, Verb::Check).answer(answer))
}

pub(crate) fn is_correct(request: &Request, answer: &str) -> bool {
    check(request, answer).status == Status::Correct
}

/// Asserts that `solve`, `solve` with `all`, and `count` agree with the true list of solutions.
pub(crate) fn assert_solutions(request: &Request, mut truth: Vec<String>) {
    let solved = run(request);
    assert_eq!(solved.unique, (!truth.is_empty()).then_some(truth.len() == 1), "{request:?}");
    assert_eq!(solved.status == Status::Unsolvable, truth.is_empty(), "{request:?}");
    assert_eq!(count(request), truth.len() as i64, "{request:?}");
    let all = run(&request.clone().option("all", true).option("limit", 1_000_000));
    let mut listed = all.answers.unwrap();
    listed.sort();
    truth.sort();
    assert_eq!((listed, all.complete), (truth, Some(true)), "{request:?}");
}

/// Asserts that `solve`, `solve` with `all`, `count` and `check` agree with the true least cost and
/// the number of plans that have it.
pub(crate) fn assert_plans(request: &Request, truth: Option<(i64, i64)>) {
    let solved = run(request);
    let ways = truth.map_or(0, |(_, ways)| ways);
    assert_eq!(solved.cost, truth.map(|(cost, _)| cost.into()), "{request:?}");
    assert_eq!(solved.status == Status::Unsolvable, truth.is_none(), "{request:?}");
    assert_eq!(count(request), ways, "{request:?}");
    let all = run(&request.clone().option("all", true).option("limit", 20)).answers.unwrap();
    assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len() as i64, ways.min(20));
    for answer in all.iter().chain(&solved.answer) {
        assert_eq!(check(request, answer).cost, solved.cost, "{request:?}: {answer}");
    }
}

/// Asserts that a kind's own mathematics finds what uniform-cost search over its moves does.
pub(crate) fn assert_agrees_with_blind_search(puzzle: &dyn MovePuzzle, request: &Request) {
    let budget = Budget::unlimited();
    let problem = Problem { heuristic: Box::new(Blind), ..puzzle.problem(&budget).unwrap() };
    let truth = Paths::new(problem, &budget).unwrap().map(|mut paths| {
        (paths.next().unwrap().unwrap().cost.into(), paths.count().try_into().unwrap())
    });
    assert_plans(request, truth);
}

/// Asserts that a puzzle is refused at a line and column, in words that include `says`.
#[track_caller]
pub(crate) fn assert_refused(request: &Request, at: (u32, u32), says: &str) {
    let reply = run(request);
    let error = reply.error.as_ref().unwrap_or_else(|| panic!("{request:?}: {reply:?}"));
    assert_eq!(error.line.zip(error.column), Some(at), "{error}");
    assert!(error.to_string().contains(says), "{error}");
}

/// Asserts a verdict, and that its summary includes `says`.
#[track_caller]
pub(crate) fn assert_judged(request: &Request, answer: &str, status: Status, says: &str) {
    let reply = check(request, answer);
    assert!(reply.status == status && reply.summary.contains(says), "{answer:?}: {reply:?}");
}

/// The kinds for tests that are slow on each. Of the many pencil puzzles, these have each sort of part and of
/// answer between them.
pub(crate) fn varied_kinds() -> impl Iterator<Item = &'static Kind> {
    let sample = "sudoku hitori binairo star-battle slitherlink masyu yajilin hashi nonogram heyawake \
                  battleships kakuro futoshiki slant galaxies fillomino thermometers pipelink doppelblock \
                  nanro easy-as-abc str8ts";
    kinds().iter().filter(move |kind| {
        let is_pencil = kind.source().is_some_and(|it| it.contains("\ngenerate "));
        !is_pencil || sample.split(' ').any(|name| name == kind.name())
    })
}
