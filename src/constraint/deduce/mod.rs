//! Solves a model as a person would: a step at a time, the easiest first.
//!
//! An easy step applies one rule, or one clue with what the rules then add. A medium step supposes
//! a value and meets a contradiction within a few placings and at most three clues. All else is
//! hard: a longer supposition or, when there is none, a search.

mod inference;
mod trace;

use super::cnf::Lit;
use super::network::Cause;
use super::propagators::{Reach, Why};
use super::study::{Oracle, Study};
use super::{Fact, Solution};
use crate::protocol::{Difficulty, Result};
use inference::{Clues, Inference, Run};

/// The most clues, and values placed on the way, in a medium step.
const FEW_CLUES: usize = 3;
const FEW_PLACINGS: usize = 3;

/// A supposition that may be medium is followed for this many placings, needed or not.
const SHORT_RUN: usize = 12;

/// The facts for which a search is tried, of which the one with the fewest grounds is taken.
const SEARCHES: usize = 6;

#[derive(Default)]
pub(crate) struct Deduction {
    /// What it establishes. What the rules alone rule out goes without saying.
    pub facts: Vec<Fact>,
    /// The rules and clues that it needs, the nearest to its first fact first.
    pub rules: Vec<usize>,
    /// The arguments of the propagators that it needs, in the same order.
    pub whys: Vec<Why>,
    /// The earlier facts that it needs.
    pub grounds: Vec<Fact>,
    /// What was supposed and proved false, and the values that followed from it.
    pub supposed: Option<(Fact, Vec<Fact>)>,
    pub is_search: bool,
    pub difficulty: Difficulty,
}

pub(crate) struct Deducer<'s> {
    study: &'s Study<'s>,
    inference: Inference<'s>,
    /// By variable, whether a step has stated it, so that later ones can cite it.
    is_stated: Vec<bool>,
    /// Whether some clue is more than a given value. What the rules then add is part of its step.
    has_relations: bool,
}

impl<'s> Deducer<'s> {
    /// Starts from what is given. The model must have a solution.
    pub fn new(study: &'s Study<'s>, clues: &[usize]) -> Result<Self> {
        let has_relations = study.clues().into_iter().any(|clue| !study.is_given(clue));
        let is_stated = vec![false; study.encoding.cnf.vars() + 1];
        let mut this = Self { study, inference: Inference::new(study)?, is_stated, has_relations };
        clues.iter().for_each(|&clue| this.add_clue(clue));
        Ok(this)
    }

    pub fn add_clue(&mut self, clue: usize) {
        self.inference.enable(clue);
    }

    /// Whether a clue that is not in use would give a step.
    pub fn would_help(&mut self, clue: usize) -> Result<bool> {
        Ok(self
            .inference
            .trial(Clues::One(clue), None, usize::MAX, |this, start, _| this.news(start).count())?
            > 0)
    }

    /// Takes a fact as known, which must hold in a solution.
    pub fn tell(&mut self, fact: Fact) {
        let lit = self.study.encoding.lit(fact);
        if self.inference.network.is_open(lit) {
            self.inference.network.assign(lit, Cause::Told);
            self.is_stated[lit.var()] = true;
        }
    }

    pub fn is_finished(&self) -> bool {
        self.open_facts().next().is_none()
    }

    /// Each value that an unknown may still have, and is not known to.
    pub fn open_facts(&self) -> impl Iterator<Item = Fact> {
        let facts = self
            .study
            .model
            .unknowns
            .iter()
            .flat_map(|&var| var.values().map(move |value| var.is(value)));
        facts.filter(|&fact| self.inference.network.is_open(self.study.encoding.lit(fact)))
    }

    /// The hardest step that solving needs.
    pub fn grade(mut self) -> Result<Difficulty> {
        let mut hardest = Difficulty::Easy;
        while let Some(step) = self.next(Difficulty::Medium)? {
            hardest = hardest.max(step.difficulty);
        }
        Ok(if self.is_finished() { hardest } else { Difficulty::Hard })
    }

    /// The easiest step up to a difficulty, short of a search.
    pub fn next(&mut self, hardest: Difficulty) -> Result<Option<Deduction>> {
        let placings = if self.has_relations { usize::MAX } else { 1 };
        if let Some(step) = self.apply(Clues::None, placings, Deduction::default(), None)? {
            return Ok(Some(step));
        }
        if self.has_relations {
            let mut best = ((0, 0), Clues::All);
            for clue in self.inference.relations().collect::<Vec<_>>() {
                let gain = self.inference.trial(
                    Clues::One(clue),
                    None,
                    usize::MAX,
                    |this, start, _| {
                        (
                            this.news(start).filter(|(_, fact)| fact.holds).count(),
                            this.news(start).count(),
                        )
                    },
                )?;
                best = if gain > best.0 { (gain, Clues::One(clue)) } else { best };
            }
            if let Some(step) = self.apply(best.1, placings, Deduction::default(), None)? {
                return Ok(Some(step));
            }
        }
        if hardest >= Difficulty::Medium && self.inference.can_look_further() {
            self.inference.look(Reach::Far);
            let step = Deduction { difficulty: Difficulty::Medium, ..Deduction::default() };
            let step = self.apply(Clues::All, 1, step, None)?;
            self.inference.look(Reach::Near);
            if step.is_some() {
                return Ok(step);
            }
        }
        let runs = [(Difficulty::Medium, SHORT_RUN), (Difficulty::Hard, usize::MAX)];
        for (level, run) in runs.into_iter().filter(|(level, _)| *level <= hardest) {
            if let Some((fact, step)) =
                self.easiest_refutation(run)?.filter(|(_, it)| it.difficulty <= level)
            {
                return self.conclude(fact, step);
            }
        }
        Ok(None)
    }

    /// A step by search, if anything more holds in every solution. `open` lists the unknowns that
    /// solutions differ on.
    pub fn search(
        &mut self,
        oracle: &mut Oracle<'_, '_>,
        solution: &Solution,
        open: &[usize],
    ) -> Result<Option<Deduction>> {
        let is_false =
            |fact: &Fact| !solution.has(*fact) && open.binary_search(&fact.unknown()).is_err();
        let candidates: Vec<Fact> = self.open_facts().filter(is_false).collect();
        let stated = self
            .inference
            .news(0)
            .filter(|(lit, _)| self.is_stated[lit.var()])
            .map(|(_, fact)| fact);
        let stated: Vec<Fact> = stated.collect();
        let mut best: Option<(Fact, Vec<usize>, Vec<Fact>)> = None;
        for &fact in candidates.iter().step_by(candidates.len().div_ceil(SEARCHES).max(1)) {
            let (mut clues, mut grounds) = (self.study.clues(), stated.clone());
            oracle.minimise(&mut clues, &mut grounds, &[fact])?;
            if best.as_ref().is_none_or(|it| clues.len() + grounds.len() < it.1.len() + it.2.len())
            {
                best = Some((fact, clues, grounds));
            }
        }
        let Some((fact, clues, grounds)) = best else { return Ok(None) };
        let (rules, supposed) = (self.study.rules_of(&clues, true), Some((fact, vec![])));
        self.conclude(
            fact,
            Deduction {
                facts: vec![],
                whys: vec![],
                rules,
                grounds,
                supposed,
                is_search: true,
                difficulty: Difficulty::Hard,
            },
        )
    }

    /// Of the values that lead to a contradiction within `run` placings, the one that needs least.
    fn easiest_refutation(&mut self, run: usize) -> Result<Option<(Fact, Deduction)>> {
        let mut best: Option<(_, Fact, Deduction)> = None;
        for fact in self.open_facts().collect::<Vec<_>>() {
            let (lit, is_stated) = (self.study.encoding.lit(fact), &self.is_stated);
            let refutation =
                self.inference.trial(Clues::All, Some(lit), run, |this, start, outcome| {
                    match outcome {
                        Run::Clash(cause) => Some(trace::clash(this, is_stated, start, &cause)),
                        _ => None,
                    }
                })?;
            let Some((mut step, placings)) = refutation else { continue };
            let (clues, placed) = (self.relations_in(&step), placings.len());
            step.difficulty = if clues <= FEW_CLUES && placed <= FEW_PLACINGS {
                Difficulty::Medium
            } else {
                Difficulty::Hard
            };
            step.supposed = Some((fact, placings));
            let cost = (step.difficulty, clues + placed, step.rules.len() + step.grounds.len());
            if best.as_ref().is_none_or(|(least, ..)| cost < *least) {
                best = Some((cost, fact, step));
            }
            if clues + placed <= 1 {
                break;
            }
        }
        Ok(best.map(|(_, fact, step)| (fact, step)))
    }

    fn relations_in(&self, step: &Deduction) -> usize {
        let clues = step
            .rules
            .iter()
            .filter_map(|&rule| self.study.clue_of(rule))
            .filter(|&clue| !self.study.is_given(clue));
        itertools::Itertools::unique(clues).count()
    }

    fn conclude(&mut self, refuted: Fact, step: Deduction) -> Result<Option<Deduction>> {
        let placings = if self.has_relations { usize::MAX } else { 0 };
        self.apply(Clues::None, placings, step, Some(!self.study.encoding.lit(refuted)))
    }

    /// Draws consequences for good, and makes a step of them if any is worth stating.
    fn apply(
        &mut self,
        clues: Clues,
        placings: usize,
        mut step: Deduction,
        proved: Option<Lit>,
    ) -> Result<Option<Deduction>> {
        let start = self.inference.network.trail.len();
        proved.into_iter().for_each(|lit| self.inference.network.assign(lit, Cause::Told));
        self.inference.run(clues, start, placings)?;
        let stated = trace::news(&self.inference, &self.is_stated, start, &mut step);
        stated.iter().for_each(|lit| self.is_stated[lit.var()] = true);
        step.difficulty = step.difficulty.max(match self.relations_in(&step) {
            ..=1 => Difficulty::Easy,
            2..=FEW_CLUES => Difficulty::Medium,
            _ => Difficulty::Hard,
        });
        Ok((!step.facts.is_empty()).then_some(step))
    }
}
