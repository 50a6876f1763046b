//! Proves on several cores that some clauses have no solution.
//!
//! The search is split into *cubes*: sets of literals that between them cover every assignment. A thread
//! that has been at one cube for a while halves it for any that is idle. They pass on the short clauses that
//! they learn. The team never gives a solution, since which one it found would depend on timing.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hashbrown::HashMap;

use super::cnf::Lit;
use super::sat::Sat;
use super::solver::Propagation;
use crate::budget::{Budget, Monitor};
use crate::protocol::Result;

/// A thread looks at the others after so many conflicts.
const CONFLICTS_IN_A_TURN: u16 = if cfg!(test) { 3 } else { 1000 };

/// The longest clause that is passed on.
const LONGEST_SHARED: u16 = 20;

/// How often the request's own thread asks whether to stop.
const LOOK_EVERY: Duration = Duration::from_millis(2);

/// Clauses and a theory, in which some literals are known.
pub(super) struct Problem<'a> {
    pub propagation: Propagation<'a>,
    pub vars: usize,
    pub known: &'a [Lit],
    pub clauses: Vec<&'a [Lit]>,
}

#[derive(Default)]
struct Board {
    /// The cubes that nobody has taken.
    waiting: Vec<Vec<Lit>>,
    /// The cubes that have not been refuted, those that are waiting included.
    open: usize,
    idle: usize,
    /// By thread, the clauses that the others have learnt and it has not read.
    mail: Vec<Vec<Vec<Lit>>>,
    /// Whether a thread has found a solution, or has met a limit.
    has_failed: bool,
}

struct Team<'a> {
    problem: &'a Problem<'a>,
    board: Mutex<Board>,
    has_changed: Condvar,
    monitor: Monitor,
}

/// Whether so many threads prove that there is no solution. If they do not, nothing is known.
pub(super) fn refutes(problem: &Problem<'_>, threads: usize, budget: &Budget) -> Result<bool> {
    let board =
        Board { waiting: vec![vec![]], open: 1, mail: vec![vec![]; threads], ..Board::default() };
    let team = Team {
        problem,
        board: board.into(),
        has_changed: Condvar::new(),
        monitor: Monitor::default(),
    };
    let share = budget.share(threads);
    std::thread::scope(|scope| {
        for number in 0..threads {
            let team = &team;
            let work = move || {
                let _ends_all = Leaving(team);
                team.work(number, &share.budget(team.monitor.clone()))
            };
            if std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                team.end();
                break;
            }
        }
        let _ends_all = Leaving(&team);
        let mut board = team.board();
        while !board.is_over() {
            board = team
                .has_changed
                .wait_timeout(board, LOOK_EVERY)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
            budget.look()?;
        }
        Ok(board.open == 0)
    })
}

/// Stops the whole team when one thread leaves, whatever the cause.
struct Leaving<'t, 'a>(&'t Team<'a>);

impl Drop for Leaving<'_, '_> {
    fn drop(&mut self) {
        self.0.end();
    }
}

impl Board {
    fn is_over(&self) -> bool {
        self.open == 0 || self.has_failed
    }
}

impl Team<'_> {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn end(&self) {
        self.board().has_failed = true;
        self.monitor.cancel();
        self.has_changed.notify_all();
    }

    fn next_cube(&self) -> Option<Vec<Lit>> {
        let mut board = self.board();
        board.idle += 1;
        let is_idle = |board: &mut Board| board.waiting.is_empty() && !board.is_over();
        let mut board =
            self.has_changed.wait_while(board, is_idle).unwrap_or_else(PoisonError::into_inner);
        board.idle -= 1;
        let cube = board.waiting.pop();
        if board.is_over() { None } else { cube }
    }

    fn work(&self, number: usize, budget: &Budget) -> Result<()> {
        let Problem { propagation, vars, known, clauses } = self.problem;
        let mut sat = propagation.solver(*vars, known, budget)?;
        clauses.iter().try_for_each(|clause| sat.add(clause))?;
        sat.limit_conflicts(Some(CONFLICTS_IN_A_TURN));
        sat.keep_learnt(LONGEST_SHARED);
        while let Some(mut cube) = self.next_cube() {
            if !self.refute(&mut cube, number, &mut sat, budget)? {
                break;
            }
            self.board().open -= 1;
            self.has_changed.notify_all();
        }
        Ok(())
    }

    /// Gives parts of a cube away, and refutes the rest. False if that has a solution.
    fn refute(
        &self,
        cube: &mut Vec<Lit>,
        number: usize,
        sat: &mut Sat<'_>,
        budget: &Budget,
    ) -> Result<bool> {
        loop {
            let mail = std::mem::take(&mut self.board().mail[number]);
            mail.iter().try_for_each(|clause| sat.add(clause))?;
            let is_refuted = budget.unless_given_up(|| Ok(sat.solve(cube)?.is_none()))?;
            let learnt = sat.take_learnt();
            let mut board = self.board();
            for (_, mail) in board.mail.iter_mut().enumerate().filter(|&(other, _)| other != number)
            {
                mail.extend(learnt.iter().cloned());
            }
            if let Some(is_refuted) = is_refuted {
                return Ok(is_refuted);
            }
            if board.idle > board.waiting.len()
                && let Some(lit) = busiest(&learnt, cube)
            {
                board.waiting.push([&cube[..], &[!lit]].concat());
                board.open += 1;
                cube.push(lit);
                self.has_changed.notify_all();
            }
        }
    }
}

/// The Boolean outside a cube that is most often in some clauses, and both ways round.
fn busiest(clauses: &[Vec<Lit>], cube: &[Lit]) -> Option<Lit> {
    let mut counts = HashMap::<usize, [usize; 2]>::new();
    for lit in clauses.iter().flatten() {
        counts.entry(lit.var()).or_insert([1; 2])[usize::from(lit.is_positive())] += 1;
    }
    for lit in cube {
        counts.remove(&lit.var());
    }
    counts.into_iter().max_by_key(|&(var, [a, b])| (a * b, var)).map(|(var, _)| Lit::of(var))
}
