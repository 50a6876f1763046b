//! Drops clues from a puzzle that has far more than it needs, and puts back those that its level calls for.

use hashbrown::HashSet;
use itertools::Itertools;

use super::aim::{Aim, Ceiling};
use crate::constraint::{Deducer, Deduction, EncodedModel, Fact, Oracle, Rank, Var};
use crate::framework::{Explaining, Order};
use crate::protocol::{Error, Result, Score, Source};

/// A clue stays if the solver meets more conflicts than this in showing it to be spare: where every spare
/// clue must go, and where a puzzle should be a pleasure.
const CONFLICTS_FOR_LEAST: u16 = 2000;
const CONFLICTS_FOR_PLEASURE: u16 = 24;

/// With more unknowns than this, a puzzle is never cut down to the least.
const MOST_FOR_LEAST: usize = 400;

/// Of the clues that could be put back, so many are asked whether they would give a step at once.
const MOST_ASKED: usize = 48;

/// The percentage of its spare clues that a puzzle should not need more than; and the work that may go
/// into that, in looks at the clock.
const MOST_KEPT: usize = 55;
const WORK_TO_LOOSEN: u64 = 1500;

/// Clues that come and go together, by their numbers in an encoded model.
pub(super) type Set = Vec<usize>;

/// What is left of a pool.
pub(crate) struct Carving {
    /// The places of the clues that stay.
    pub kept: Vec<String>,
    /// For a puzzle that must have no solution, unknowns with wrong values. The first looks least wrong.
    pub spoilers: Vec<(usize, usize)>,
}

/// How far a person gets with some clues.
pub(super) enum Progress {
    /// These unknowns are left open by the steps that are not too hard.
    Stuck(Vec<usize>),
    Solved {
        steps: Vec<Deduction>,
        score: Score,
        /// Whether the steps have the technique that is needed, if one is.
        has_technique: bool,
    },
    /// To the end, since the puzzle has one solution; but there was no need to see how.
    Unrated,
}

pub(super) struct Carver<'p> {
    puzzle: &'p dyn Explaining,
    answer: &'p [usize],
    /// By clue, the unknowns that decide whether it holds.
    scopes: Vec<Option<Vec<Var>>>,
    /// All that could be dropped.
    spare: Vec<Set>,
    kept: Vec<usize>,
    /// The last to go is the last here.
    dropped: Vec<Set>,
    /// Whether every clue that stays was shown to be needed.
    is_least: bool,
    /// Whether it is known to have one solution.
    is_unique: bool,
}

impl<'p> Carver<'p> {
    /// Drops each set in turn, unless that would allow a second solution. With `wants_least`, it works
    /// hard at that.
    pub fn thin(
        puzzle: &'p dyn Explaining,
        answer: &'p [usize],
        encoded: &EncodedModel<'_>,
        oracle: &mut Oracle<'_, '_>,
        spare: Vec<Set>,
        wants_least: bool,
        order: &Order<'_>,
    ) -> Result<Self> {
        let scopes = encoded.scopes();
        let mut is_least = wants_least && answer.len() <= MOST_FOR_LEAST;
        oracle.hurry(if is_least { CONFLICTS_FOR_LEAST } else { CONFLICTS_FOR_PLEASURE });
        oracle.lean(answer);
        let mut is_spare = vec![false; scopes.len()];
        for &clue in spare.iter().flatten() {
            is_spare[clue] = true;
        }
        let mut kept = encoded.clues().into_iter().filter(|&clue| !is_spare[clue]).collect_vec();
        kept.iter().try_for_each(|&clue| oracle.settle(clue, true))?;
        let mut waiting = spare.iter().rev().flatten().copied().collect_vec();
        let mut is_used = vec![true; scopes.len()];
        let mut dropped = vec![];
        for set in spare.iter().cloned() {
            waiting.truncate(waiting.len() - set.len());
            // A second solution would break one of these clues, and so differ where they look.
            let scope: Option<Vec<&Vec<Var>>> = set.iter().map(|&it| scopes[it].as_ref()).collect();
            let unknowns = match &scope {
                Some(scope) => scope.iter().copied().flatten().collect_vec(),
                None => encoded.unknowns().iter().collect(),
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
                    for &clue in &waiting {
                        is_used[clue] = scope.is_some() || oracle.needed(clue);
                    }
                }
            }
            set.iter().try_for_each(|&clue| oracle.settle(clue, is_needed))?;
            if is_needed {
                kept.extend(set);
            } else {
                dropped.push(set);
            }
        }
        Ok(Self { puzzle, answer, scopes, spare, kept, dropped, is_least, is_unique: true })
    }

    /// One that keeps every clue.
    pub fn whole(puzzle: &'p dyn Explaining, answer: &'p [usize]) -> Self {
        Self {
            puzzle,
            answer,
            scopes: vec![],
            spare: vec![],
            kept: vec![],
            dropped: vec![],
            is_least: false,
            is_unique: false,
        }
    }

    pub fn keeps_none(&self) -> bool {
        self.kept.is_empty()
    }

    /// Puts back clues until the puzzle is no harder than the aim, or they run out.
    pub fn ease(&mut self, must_rate: bool, order: &Order<'_>) -> Result<Progress> {
        let aim = &order.aim;
        let ceiling = aim.ceiling(self.is_least);
        if ceiling.is_none() && !must_rate && aim.needed.is_none() {
            return Ok(Progress::Unrated);
        }
        let lesson = EncodedModel::new(self.puzzle.lesson(&[], order.budget)?)?;
        let answer = self.answer.iter().copied().map(Some).collect_vec();
        if self.dropped.is_empty() {
            self.kept = lesson.clues();
        }
        let Some(ceiling) = ceiling else {
            let deducer = Deducer::new(&lesson, &self.kept, &answer)?;
            return match aim.needed {
                Some(_) => solved(deducer, &lesson, aim),
                None => Ok(Progress::Solved {
                    steps: vec![],
                    score: deducer.rate()?,
                    has_technique: true,
                }),
            };
        };
        let fewest = self.kept.len();
        loop {
            let mut deducer = Deducer::new(&lesson, &self.kept, &answer)?;
            let had = self.kept.len();
            self.help_along(&mut deducer, ceiling)?;
            if !deducer.is_finished() && self.may_be_long(order) {
                // No clue is left to shorten its suppositions, and such puzzles may be rare enough.
                Ceiling::SUPPOSITIONS.go_on(&mut deducer)?;
            }
            if !deducer.is_finished() {
                return Ok(Progress::Stuck(open_unknowns(&deducer)));
            }
            if self.kept.len() > had && aim.high.is_infinite() && aim.needed.is_none() {
                // It was too hard until just now, so it is likely to be hard enough.
                return Ok(Progress::Unrated);
            }
            if self.kept.len() > had {
                // With the new clues there from the start, the steps are others.
                continue;
            }
            match solved(deducer, &lesson, aim)? {
                Progress::Solved { steps, score, .. }
                    if aim.miss(score) > 0 && !self.dropped.is_empty() =>
                {
                    self.spare_the_costliest(&steps)
                }
                progress if self.kept.len() > fewest => {
                    return self.loosen(progress, &lesson, &answer, ceiling, order);
                }
                progress => return Ok(progress),
            }
        }
    }

    /// Where most clues have come back, drops those that the aim turns out not to need.
    fn loosen(
        &mut self,
        mut progress: Progress,
        lesson: &EncodedModel<'_>,
        answer: &[Option<usize>],
        ceiling: Ceiling,
        order: &Order<'_>,
    ) -> Result<Progress> {
        let last_poll = order.budget.polls() + WORK_TO_LOOSEN;
        let mut sets = self.spare.clone();
        sets.retain(|set| self.kept.contains(&set[0]));
        let mut too_many = sets.len().saturating_sub(self.spare.len() * MOST_KEPT / 100);
        for set in sets {
            if too_many == 0 || order.budget.polls() > last_poll || order.aim.high.is_infinite() {
                break;
            }
            let others = self.kept.iter().copied().filter(|clue| !set.contains(clue)).collect_vec();
            let mut deducer = Deducer::new(lesson, &others, answer)?;
            ceiling.go_on(&mut deducer)?;
            if !deducer.is_finished() {
                continue;
            }
            let looser = solved(deducer, lesson, &order.aim)?;
            if matches!(looser, Progress::Solved { score, has_technique: true, .. } if order.aim.miss(score) <= 0)
            {
                self.kept = others;
                progress = looser;
                too_many -= 1;
            }
        }
        Ok(progress)
    }

    fn may_be_long(&self, order: &Order<'_>) -> bool {
        self.is_unique && order.aim.high.is_infinite() && order.aim.needed.is_none()
    }

    /// Solves with the steps that are not too hard, and wherever that is stuck puts back a clue that helps.
    fn help_along(&mut self, deducer: &mut Deducer<'_>, ceiling: Ceiling) -> Result<()> {
        loop {
            ceiling.go_on(deducer)?;
            if deducer.is_finished() || self.dropped.is_empty() {
                return Ok(());
            }
            let mut is_open = vec![false; self.answer.len()];
            for unknown in open_unknowns(deducer) {
                is_open[unknown] = true;
            }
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
            let chosen = helpful.or(near.first()).map_or(self.dropped.len() - 1, |&(at, _)| at);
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

    pub fn finish(mut self, encoded: &EncodedModel<'_>, order: &Order<'_>) -> Result<Carving> {
        self.kept.sort_unstable();
        let wrong = if order.is_unsolvable { self.wrong_values(order)? } else { vec![] };
        Ok(Carving {
            kept: self.kept.iter().map(|&clue| encoded.place(clue).clone()).collect(),
            spoilers: wrong.iter().rev().map(|fact| (fact.unknown(), fact.value())).collect(),
        })
    }

    /// The wrong values, in the order in which a person rules them out.
    fn wrong_values(&self, order: &Order<'_>) -> Result<Vec<Fact>> {
        let lesson = EncodedModel::new(self.puzzle.lesson(&[], order.budget)?)?;
        let answer = self.answer.iter().copied().map(Some).collect_vec();
        let mut deducer = Deducer::new(&lesson, &self.kept, &answer)?;
        let is_wrong = |fact: &Fact| self.answer[fact.unknown()] != fact.value();
        let mut open = deducer.open_facts().filter(is_wrong).collect_vec();
        let mut wrong = vec![];
        while deducer.step(Rank::WholeBoard)? {
            let still_open: HashSet<Fact> = deducer.open_facts().collect();
            wrong.extend(open.extract_if(.., |fact| !still_open.contains(fact)));
        }
        wrong.extend(open);
        Ok(wrong)
    }
}

fn solved(mut deducer: Deducer<'_>, lesson: &EncodedModel<'_>, aim: &Aim) -> Result<Progress> {
    let (steps, score) = deducer.solve()?;
    Ok(Progress::Solved { has_technique: aim.is_met_by(&steps, lesson), steps, score })
}

fn open_unknowns(deducer: &Deducer<'_>) -> Vec<usize> {
    deducer.open_facts().map(Fact::unknown).dedup().collect()
}

pub(super) fn needs_no_clue() -> Error {
    let message = "the rules have just one solution with no clues, so there is no puzzle to make";
    Error::new(Source::Option, message).hint("try another size, or loosen the rules")
}

/// Carves a puzzle that should have one solution. Its last clues go first.
pub(crate) fn carve_pool(pool: &dyn Explaining, order: &mut Order<'_>) -> Result<Option<Carving>> {
    let budget = order.budget;
    let encoded = EncodedModel::new(pool.model(budget)?.for_draft())?;
    let accepts = |solution: &_| pool.accepts(solution, budget);
    let mut oracle = Oracle::new(&encoded, &accepts)?;
    let clues = encoded.clues();
    let Some(solution) = oracle.solve(&clues, &[])? else { return Ok(None) };
    if oracle.breaking(&clues, &encoded.facts(&solution))?.is_some() {
        return Ok(None);
    }
    let answer = &solution.values()[..encoded.unknowns().len()];
    let spare = clues.into_iter().rev().map(|clue| vec![clue]).collect();
    let wants_least = true;
    let mut carver = Carver::thin(pool, answer, &encoded, &mut oracle, spare, wants_least, order)?;
    if carver.keeps_none() {
        return Err(needs_no_clue().into());
    }
    let must_rate = false;
    let progress = carver.ease(must_rate, order)?;
    if matches!(progress, Progress::Stuck(_) | Progress::Solved { has_technique: false, .. }) {
        return Ok(None);
    }
    carver.finish(&encoded, order).map(Some)
}
