//! Picks a search by trying each for a while.
//!
//! A round builds larger tables than the last, and gives each search the same short trial. The one that has
//! then proved the highest bound runs on for some times as long as the tables took. After the last round the
//! best two take turns, and if both run out of memory, iterative deepening takes over. Every length is in work
//! and none in time, so a puzzle gets the same plan on every machine.

use std::cmp::Reverse;

use itertools::Itertools;

use super::patterns::Patterns;
use super::reverse::reversed;
use super::space::Positions;
use super::task::{Task, allowed};
use super::{Guide, Planner, Proof};
use crate::budget::Budget;
use crate::protocol::{Limit, Result};
use crate::search::{
    AStar, BothEnds, Cost, Deepening, Path, Preference, Problem, Progress, Search, beam,
};

struct Round {
    schemes: Schemes,
    /// The most states in a table.
    table: usize,
    /// The work of a trial, and of the leader's run, in looks at the clock.
    trial: u64,
    run: u64,
}

/// The schemes whose tables a round builds.
enum Schemes {
    All,
    /// Those that did best in the round before.
    Best,
    /// Those, and each of them with other patterns.
    Doubled,
}

const ROUNDS: [Round; 6] = [
    Round { schemes: Schemes::All, table: 1 << 10, trial: 4, run: 24 },
    Round { schemes: Schemes::All, table: 1 << 14, trial: 24, run: 200 },
    Round { schemes: Schemes::All, table: 1 << 17, trial: 120, run: 1_200 },
    Round { schemes: Schemes::Best, table: 1 << 20, trial: 600, run: 24_000 },
    Round { schemes: Schemes::Best, table: 1 << 25, trial: 3_000, run: 100_000 },
    Round { schemes: Schemes::Doubled, table: 1 << 25, trial: 3_000, run: 100_000 },
];

/// A leader that uses no tables runs so many times as long, since larger tables are unlikely to beat it.
const PATIENCE: u64 = 4;

/// The work that a search may overrun by, besides as much again, to finish its step.
const GRACE: u64 = 8;

/// At the end, the leader gets so many times the work of the runner-up.
const LEAD: u64 = 8;

/// The most goals from which a search goes backwards.
const MOST_GOALS: usize = 4096;

/// The widths of the first beam and of the last.
const FIRST_WIDTH: usize = 8;
const LAST_WIDTH: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    AStar,
    Deepening,
    Landmarks,
    BothEnds,
}

impl Method {
    pub const ALL: [Self; 4] = [Self::AStar, Self::Deepening, Self::Landmarks, Self::BothEnds];

    fn uses_tables(self) -> bool {
        matches!(self, Self::AStar | Self::Deepening)
    }
}

struct Entrant<'a> {
    method: Method,
    /// `None` once it has run out of memory, or has been stopped in the middle of a step.
    search: Option<Box<dyn Search + 'a>>,
    work: u64,
    /// Each bound that it has proved, with the work done by then.
    record: Vec<(Cost, u64)>,
}

/// What a finished search gives. `None` is a proof that there is no path.
type Finish = Option<Path>;

impl<'a> Entrant<'a> {
    fn new(method: Method, search: Option<Box<dyn Search + 'a>>) -> Self {
        Self { method, search, work: 0, record: vec![] }
    }

    /// Goes on until it has done so much work in all.
    fn run(&mut self, work: u64, budget: &Budget) -> Result<Option<Finish>> {
        let Some(mut search) = self.search.take() else { return Ok(None) };
        let origin = budget.polls() - self.work;
        let steps = || {
            while self.work < work {
                match search.advance()? {
                    Progress::Going => self.work = budget.polls() - origin,
                    Progress::Found(path) => return Ok(Some(Some(path))),
                    Progress::Exhausted => return Ok(Some(None)),
                }
                let bound = search.bound();
                if self.record.last().is_none_or(|&(proved, _)| proved < bound) {
                    self.record.push((bound, self.work));
                }
            }
            self.search = Some(search);
            Ok(None)
        };
        Ok(budget.attempt(work.saturating_mul(2).saturating_add(GRACE), steps)?.flatten())
    }

    /// How it stood after some work. Higher is better.
    fn standing(&self, work: u64) -> Option<(Cost, Reverse<u64>)> {
        let (bound, when) = self.record.iter().rfind(|&&(_, when)| when <= work)?;
        Some((*bound, Reverse(*when)))
    }
}

/// Puts first the one that stood best after some work, of those that can go on.
fn rank(entrants: &mut [Entrant<'_>], work: u64) {
    entrants.sort_by_key(|it| Reverse((it.search.is_some(), it.standing(work))));
}

impl<'a> Planner<'a> {
    /// A cheapest path, with the bound that did best; or why there is no path.
    pub(super) fn race(&self) -> Result<Result<(Path, Guide<'a>), Proof>> {
        if !self.has_no_obstacle.get()
            && let Some(proof) = self.obstacle()?
        {
            return Ok(Err(proof));
        }
        self.has_no_obstacle.set(true);
        if self.gap().is_some_and(|gap| gap.is_exact) {
            let guide = Guide::Tables(Patterns::default(), self.tally.clone());
            return Ok(self.any_path(&guide)?.map(|path| (path, guide)).ok_or(Proof::Exhausted));
        }
        let library = self.library()?;
        let samples = self.samples()?;
        let mut patterns = Patterns::default();
        let mut tables = self.with_tally(patterns.clone())?;
        let mut entrants: Vec<Entrant<'a>> = vec![];
        for round in &ROUNDS {
            let best = patterns.schemes();
            let schemes = match round.schemes {
                Schemes::All => library.schemes(),
                Schemes::Best => best,
                Schemes::Doubled => best.iter().flat_map(|it| [*it, it.reversed()]).collect(),
            };
            let larger = library.patterns(&schemes, round.table, &samples)?;
            if !larger.schemes().is_empty() && !larger.is_same_as(&patterns) {
                patterns = larger;
                tables = self.with_tally(patterns.clone())?;
                entrants.retain(|it| !it.method.uses_tables());
            }
            // One that was stopped in the middle of a step gets another chance.
            entrants.retain(|it| it.search.is_some() || it.work > round.trial);
            for method in Method::ALL {
                if entrants.iter().all(|it| it.method != method) {
                    let search =
                        self.budget.attempt(4 * round.trial, || self.search(method, &tables))?;
                    entrants.push(Entrant::new(method, search.flatten()));
                }
            }
            entrants.sort_by_key(|it| it.method as u8);
            for entrant in &mut entrants {
                if let Some(finish) = entrant.run(round.trial, self.budget)? {
                    return self.result(finish, entrant.method, tables);
                }
            }
            rank(&mut entrants, round.trial);
            let leader = &mut entrants[0];
            let patience = if leader.method.uses_tables() { 1 } else { PATIENCE };
            if let Some(finish) = leader.run(round.run.saturating_mul(patience), self.budget)? {
                return self.result(finish, leader.method, tables);
            }
        }
        let (finish, method) = self.final_duel(entrants, &tables)?;
        self.result(finish, method, tables)
    }

    /// The runner-up goes on too. A search that stores its states may trail for long, and yet be the only one
    /// that can run out of states.
    fn final_duel(
        &self,
        mut entrants: Vec<Entrant<'a>>,
        tables: &Guide<'a>,
    ) -> Result<(Finish, Method)> {
        entrants.sort_by_key(|it| it.search.is_none());
        for entrant in entrants.iter_mut().skip(2) {
            entrant.search = None;
        }
        let mut work = entrants[0].work.max(1);
        while entrants.iter().any(|it| it.search.is_some()) {
            work = work.saturating_add(work.div_ceil(2));
            for (entrant, work) in entrants.iter_mut().zip([work, work / LEAD]) {
                if let Some(finish) = entrant.run(work, self.budget)? {
                    return Ok((finish, entrant.method));
                }
            }
            rank(&mut entrants, work / LEAD);
        }
        let least =
            entrants.iter().filter_map(|it| it.record.last()).map(|&(bound, _)| bound).max();
        Ok((self.last_resort(tables, least.unwrap_or(0))?, Method::Deepening))
    }

    fn result(
        &self,
        finish: Finish,
        method: Method,
        tables: Guide<'a>,
    ) -> Result<Result<(Path, Guide<'a>), Proof>> {
        let Some(path) = finish else { return Ok(Err(Proof::Exhausted)) };
        Ok(Ok(match method {
            Method::Deepening => (path, tables),
            Method::AStar | Method::BothEnds => (self.real_path(path)?, tables),
            Method::Landmarks => (self.real_path(path)?, Guide::Landmarks),
        }))
    }

    fn unstored(&self, guide: &Guide<'a>) -> Result<Problem<'a>> {
        Ok(Problem { space: Box::new(self.positions.clone()), heuristic: self.heuristic(guide)? })
    }

    /// `None` if the method does not suit the task.
    pub(super) fn search(
        &self,
        method: Method,
        tables: &Guide<'a>,
    ) -> Result<Option<Box<dyn Search + 'a>>> {
        Ok(match method {
            Method::AStar => Some(self.a_star(tables)?),
            Method::Landmarks => Some(self.a_star(&Guide::Landmarks)?),
            Method::Deepening => {
                Some(Box::new(Deepening::new(self.unstored(tables)?, 0, self.budget)?))
            }
            Method::BothEnds => self.both_ends()?.map(|it| Box::new(it) as _),
        })
    }

    fn a_star(&self, guide: &Guide<'a>) -> Result<Box<dyn Search + 'a>> {
        Ok(Box::new(AStar::new(self.problem(guide)?, self.budget)?.expect("a task has a start")))
    }

    /// `None` unless the goals are few, and every move can be undone.
    fn both_ends(&self) -> Result<Option<BothEnds<'a>>> {
        let task = &*self.task;
        let sizes = task.sizes();
        let choices =
            |goal| (0..sizes.len()).map(|var| allowed(goal, var, sizes[var])).collect_vec();
        let count =
            |goal| choices(goal).into_iter().map(Iterator::count).fold(1, usize::saturating_mul);
        if !task.is_plain()
            || task.goals.iter().map(count).fold(0, usize::saturating_add) > MOST_GOALS
        {
            return Ok(None);
        }
        let operators = reversed(&task.operators, &sizes, self.budget)?;
        let least_step = operators.iter().map(|it| it.cost).min().unwrap_or(1);
        let variables = task.variables.clone();
        let start = task.start.clone();
        let backward =
            Task { variables, start, operators, goals: vec![], goal_test: None, alarms: vec![] };
        let backward = Positions::new(&backward, self.budget)?;
        let backward = backward.stored(self.symmetry.as_ref());
        let mut goals = vec![];
        for values in
            task.goals.iter().flat_map(|goal| choices(goal).into_iter().multi_cartesian_product())
        {
            self.budget.spend(values.len())?;
            let mut goal = backward.packing().pack(&values);
            backward.standardise(&mut goal);
            goals.push(goal);
        }
        BothEnds::new(
            [Box::new(self.stored()), Box::new(backward)],
            &goals,
            least_step,
            self.budget,
        )
        .map(Some)
    }

    /// For a task whose plans all cost the same. With an exact bound, A* goes depth first, and it alone can
    /// prove that there is no plan. It takes turns with ever wider beams, which an early mistake does not trap.
    pub(super) fn any_path(&self, guide: &Guide<'a>) -> Result<Option<Path>> {
        let mut depth_first = Entrant::new(Method::AStar, Some(self.a_star(guide)?));
        'widths: for width in (FIRST_WIDTH.ilog2()..=LAST_WIDTH.ilog2()).map(|power| 1 << power) {
            let before = self.budget.polls();
            for preference in [Preference::MostMoves, Preference::FewestMoves] {
                let found = beam(&mut self.stored(), width, preference, self.budget);
                match self.budget.unless_out_of_memory(found)? {
                    Some(Some(path)) => return self.real_path(path).map(Some),
                    Some(None) => {}
                    None => break 'widths,
                }
            }
            let turn = 1 + self.budget.polls() - before;
            if let Some(finish) = depth_first.run(depth_first.work + turn, self.budget)? {
                return finish.map(|path| self.real_path(path)).transpose();
            }
        }
        match depth_first.run(u64::MAX, self.budget)? {
            Some(finish) => finish.map(|path| self.real_path(path)).transpose(),
            None => self.last_resort(guide, 0),
        }
    }

    /// Iterative deepening, which needs next to no memory. No path costs less than `least`.
    fn last_resort(&self, guide: &Guide<'a>, least: Cost) -> Result<Finish> {
        let search = Box::new(Deepening::new(self.unstored(guide)?, least, self.budget)?);
        let finish = Entrant::new(Method::Deepening, Some(search)).run(u64::MAX, self.budget)?;
        Ok(finish.ok_or(Limit::Memory)?)
    }
}
