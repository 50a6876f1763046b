//! Drops clues from a puzzle that has far more than it needs, and puts back those that its level calls for.

use itertools::Itertools;

use super::aim::Ceiling;
use crate::constraint::{Deducer, Deduction, Fact, Oracle, Rank, Study, Var};
use crate::kinds::{ConstraintPuzzle, Order, Puzzle};
use crate::protocol::{Error, Result, Score, Source};

/// A clue stays if the solver meets more conflicts than this in showing it to be spare: where every spare
/// clue must go, and where a puzzle should be a pleasure.
const CONFLICTS_FOR_LEAST: u16 = 2000;
const CONFLICTS_FOR_PLEASURE: u16 = 40;

/// With more unknowns than this, a puzzle is never cut down to the least.
const MOST_FOR_LEAST: usize = 400;

/// Of the clues that could be put back, so many are asked whether they would give a step at once.
const MOST_ASKED: usize = 48;

/// Clues that come and go together, by their numbers in a study.
pub(super) type Set = Vec<usize>;

/// What is left of a pool.
pub(crate) struct Carving {
    /// The places of the clues that stay.
    pub kept: Vec<String>,
    /// For a puzzle that must have no solution, an unknown and a wrong value that does not look wrong.
    pub spoiler: Option<(usize, usize)>,
}

/// How far a person gets with some clues.
pub(super) enum Progress {
    /// These unknowns are left open by the steps that are not too hard.
    Stuck(Vec<usize>),
    Solved(Vec<Deduction>, Score),
    /// To the end, since the puzzle has one solution; but there was no need to see how.
    Unrated,
}

pub(super) struct Carver<'p> {
    puzzle: &'p dyn ConstraintPuzzle,
    answer: &'p [usize],
    /// By clue, the unknowns that decide whether it holds.
    scopes: Vec<Option<Vec<Var>>>,
    kept: Vec<usize>,
    /// The last to go is the last here.
    dropped: Vec<Set>,
    /// Whether every clue that stays was shown to be needed.
    is_least: bool,
}

impl<'p> Carver<'p> {
    /// Drops each set in turn, unless that would allow a second solution. With `wants_least`, it works
    /// hard at that.
    pub fn thin(
        puzzle: &'p dyn ConstraintPuzzle,
        answer: &'p [usize],
        (study, oracle): (&Study<'_>, &mut Oracle<'_, '_>),
        mut spare: Vec<Set>,
        wants_least: bool,
        order: &Order<'_>,
    ) -> Result<Self> {
        let scopes = study.scopes();
        let mut is_least = wants_least && answer.len() <= MOST_FOR_LEAST;
        oracle.hurry(if is_least { CONFLICTS_FOR_LEAST } else { CONFLICTS_FOR_PLEASURE });
        oracle.lean(answer);
        let mut is_spare = vec![false; scopes.len()];
        spare.iter().flatten().for_each(|&clue| is_spare[clue] = true);
        let mut kept = study.clues().into_iter().filter(|&clue| !is_spare[clue]).collect_vec();
        kept.iter().try_for_each(|&clue| oracle.settle(clue, true))?;
        spare.reverse();
        let mut waiting = spare.concat();
        let mut is_used = vec![true; scopes.len()];
        let mut dropped = vec![];
        while let Some(set) = spare.pop() {
            waiting.truncate(waiting.len() - set.len());
            // A second solution would break one of these clues, and so differ where they look.
            let scope: Option<Vec<&Vec<Var>>> = set.iter().map(|&it| scopes[it].as_ref()).collect();
            let unknowns = match &scope {
                Some(scope) => scope.iter().copied().flatten().collect_vec(),
                None => study.unknowns().iter().collect(),
            };
            let facts = unknowns.iter().map(|var| var.is(answer[var.number()])).collect_vec();
            // The last proof of uniqueness still stands without a clue that it did not use.
            let mut is_needed = !facts.is_empty() && set.iter().any(|&clue| is_used[clue]);
            if is_needed {
                order.budget.spend(4 * answer.len())?;
                let rival = order.budget.unless_given_up(|| oracle.breaking(&waiting, &facts))?;
                is_least &= rival.is_some();
                is_needed = !matches!(rival, Some(None));
                if !is_needed {
                    waiting
                        .iter()
                        .for_each(|&it| is_used[it] = scope.is_some() || oracle.needed(it));
                }
            }
            set.iter().try_for_each(|&clue| oracle.settle(clue, is_needed))?;
            if is_needed {
                kept.extend(set);
            } else {
                dropped.push(set);
            }
        }
        Ok(Self { puzzle, answer, scopes, kept, dropped, is_least })
    }

    pub fn keeps_none(&self) -> bool {
        self.kept.is_empty()
    }

    /// Puts back clues until the puzzle is no harder than the aim, or they run out. Gives how far a person
    /// then gets, and whether by the technique that is needed.
    pub fn ease(&mut self, must_rate: bool, order: &Order<'_>) -> Result<(Progress, bool)> {
        let aim = &order.aim;
        let ceiling = aim.ceiling(self.is_least);
        if ceiling.is_none() && !must_rate && aim.needed.is_none() {
            return Ok((Progress::Unrated, true));
        }
        let lesson = Study::new(self.puzzle.lesson(&[], order.budget)?)?;
        let answer = self.answer.iter().copied().map(Some).collect_vec();
        loop {
            let mut deducer = Deducer::new(&lesson, &self.kept, &answer)?;
            let Some(ceiling) = ceiling else {
                if aim.needed.is_none() {
                    return Ok((Progress::Solved(vec![], deducer.rate()?), true));
                }
                let (steps, score) = deducer.solve()?;
                let is_met = aim.is_met_by(&steps, &lesson);
                return Ok((Progress::Solved(steps, score), is_met));
            };
            let had = self.kept.len();
            self.help_along(&mut deducer, ceiling)?;
            if !deducer.is_finished() {
                return Ok((Progress::Stuck(open_unknowns(&deducer)), false));
            } else if self.kept.len() > had {
                // With the new clues there from the start, the steps are others.
                continue;
            }
            let (steps, score) = deducer.solve()?;
            if aim.miss(score) <= 0 || self.dropped.is_empty() {
                let is_met = aim.is_met_by(&steps, &lesson);
                return Ok((Progress::Solved(steps, score), is_met));
            }
            self.spare_the_costliest(&steps);
        }
    }

    /// Solves with the steps that are not too hard, and wherever that is stuck puts back a clue that helps.
    fn help_along(&mut self, deducer: &mut Deducer<'_>, ceiling: Ceiling) -> Result<()> {
        loop {
            ceiling.go_on(deducer)?;
            if deducer.is_finished() || self.dropped.is_empty() {
                return Ok(());
            }
            let mut is_open = vec![false; self.answer.len()];
            open_unknowns(deducer).into_iter().for_each(|unknown| is_open[unknown] = true);
            let looks_at_open = |&clue: &usize| {
                self.scopes[clue]
                    .as_ref()
                    .is_none_or(|it| it.iter().any(|var| is_open[var.number()]))
            };
            let sets = self.dropped.iter().enumerate().rev();
            let near = sets
                .filter(|(_, set)| set.iter().any(looks_at_open))
                .take(MOST_ASKED)
                .collect_vec();
            let helpful = near.iter().find(|(_, set)| set.iter().any(|&it| deducer.would_help(it)));
            let chosen = helpful.or(near.first()).map_or(self.dropped.len() - 1, |it| it.0);
            let set = self.dropped.remove(chosen);
            deducer.add_clues(&set);
            self.kept.extend(set);
        }
    }

    /// Easy steps still make a hard puzzle if few are open at a time. This puts back some of the clues that
    /// look at what cost most to find.
    fn spare_the_costliest(&mut self, steps: &[Deduction]) {
        let mut costs = vec![0.0_f64; self.answer.len()];
        for step in steps {
            if let Some(cost) = costs.get_mut(step.facts[0].unknown()) {
                *cost += step.cost();
            }
        }
        let saving = |set: &Set| {
            let scope = set.iter().flat_map(|&clue| self.scopes[clue].iter().flatten());
            let (total, count) = scope
                .fold((0.0, 0.0), |(total, count), var| (total + costs[var.number()], count + 1.0));
            // A clue that looks at many unknowns tells little of each.
            (1000.0 * total / f64::sqrt(count).max(1.0)) as u64
        };
        let mut dropped = std::mem::take(&mut self.dropped);
        dropped.sort_by_cached_key(saving);
        let more = (self.kept.len() / (20 * dropped[0].len())).clamp(1, dropped.len());
        self.kept.extend(dropped.drain(dropped.len() - more..).flatten());
        self.dropped = dropped;
    }

    pub fn finish(mut self, study: &Study<'_>, order: &Order<'_>) -> Result<Carving> {
        self.kept.sort_unstable();
        let spoiler = if order.is_unsolvable { self.last_wrong_value(order)? } else { None };
        Ok(Carving {
            kept: self.kept.iter().map(|&clue| study.place(clue).clone()).collect(),
            spoiler: spoiler.map(|fact| (fact.unknown(), fact.value())),
        })
    }

    /// The wrong value that takes longest to rule out.
    fn last_wrong_value(&self, order: &Order<'_>) -> Result<Option<Fact>> {
        let lesson = Study::new(self.puzzle.lesson(&[], order.budget)?)?;
        let answer = self.answer.iter().copied().map(Some).collect_vec();
        let mut deducer = Deducer::new(&lesson, &self.kept, &answer)?;
        let mut last = None;
        loop {
            let wrong =
                deducer.open_facts().filter(|fact| self.answer[fact.unknown()] != fact.value());
            last = wrong.last().or(last);
            if !deducer.step(Rank::Network)? {
                return Ok(last);
            }
        }
    }
}

fn open_unknowns(deducer: &Deducer<'_>) -> Vec<usize> {
    deducer.open_facts().map(Fact::unknown).dedup().collect()
}

pub(super) fn needs_no_clue() -> Error {
    let message = "the rules have just one solution with no clues, so there is no puzzle to make";
    Error::new(Source::Option, message).hint("try another size, or loosen the rules")
}

/// Carves a puzzle that should have one solution. Its last clues go first.
pub(crate) fn from_text(pool: &Puzzle, order: &mut Order<'_>) -> Result<Option<String>> {
    let Puzzle::Constraint(pool) = pool else { return Ok(None) };
    let budget = order.budget;
    let study = Study::new(pool.model(budget)?.for_draft())?;
    let accepts = |solution: &_| pool.accepts(solution, budget);
    let mut oracle = Oracle::new(&study, &accepts)?;
    let clues = study.clues();
    let Some(solution) = oracle.solve(&clues, &[])? else { return Ok(None) };
    if oracle.breaking(&clues, &study.facts(&solution))?.is_some() {
        return Ok(None);
    }
    let answer = &solution.values()[..study.unknowns().len()];
    let spare = clues.into_iter().rev().map(|clue| vec![clue]).collect();
    let mut carver = Carver::thin(&**pool, answer, (&study, &mut oracle), spare, true, order)?;
    if carver.keeps_none() {
        return Err(needs_no_clue().into());
    } else if !carver.ease(false, order)?.1 {
        return Ok(None);
    }
    let Carving { kept, spoiler } = carver.finish(&study, order)?;
    Ok(Some(pool.keeping(&kept.iter().collect_vec(), spoiler, order.below(1 << 30) as u32)))
}
