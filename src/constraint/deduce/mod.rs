//! Solves a model as a person would: a step at a time, each from the lowest rung that has one.
//!
//! | Rung | Steps | Found in |
//! |---|---|---|
//! | 1 | One rule, with what is known | `knowledge`, `ways` |
//! | 2 | A lemma, or a pattern of the rule file | `patterns` checks them |
//! | 3 | Rules that overlap; groups and loops; wide patterns | `counts`, the propagators |
//! | 4, 5 | A short supposition; a long one | `suppose`, `trial` |
//!
//! `scan` and `pool` choose among the steps of the first three. `trace` finds what a step rests on, and
//! the steps that nothing rests on are dropped at the end.

mod chart;
mod counts;
mod deduction;
mod knowledge;
mod listing;
mod patterns;
mod pool;
mod scan;
mod score;
mod suppose;
mod technique;
mod trace;
mod trial;
mod ways;

use hashbrown::HashSet;
use itertools::Itertools;

pub(crate) use deduction::{Deduction, Detail, Tally};
pub(crate) use patterns::false_patterns;
pub(crate) use technique::{Rank, Technique};

use super::propagators::Reach;
use super::{EncodedModel, Fact};
use crate::budget::Lease;
use crate::protocol::{Result, Score};
use knowledge::Knowledge;
use patterns::{Checker, Verdict};
use scan::Scanner;
use suppose::{LONGEST, Supposer};
use trial::Depth;

/// Of an unknown that has more values left than this, only the right one is denied in a supposition.
const MOST_SUPPOSED: usize = 12;

/// The work that may go into suppositions: for one step; for all that the score follows; and for those
/// after that, which only an explanation needs.
const WORK_FOR_STEP: usize = 25_000_000;
const WORK_FOR_SCORE: usize = 25_000_000;
const WORK_FOR_REST: usize = 100_000_000;

/// How many values are tried for the step that a search gives, of which the one that helps most is taken.
const SEARCH_TRIES: usize = 32;

pub(crate) struct Deducer<'s> {
    encoded: &'s EncodedModel<'s>,
    /// By unknown, the value that every solution gives it, if there is one.
    answer: &'s [Option<usize>],
    knowledge: Knowledge<'s>,
    scanner: Scanner,
    supposer: Supposer,
    checker: Checker<'s>,
    /// The work that may still go into suppositions.
    work_left: usize,
    /// The most steps that a supposition may have.
    longest: usize,
    /// By clue, whether it is in use.
    has_clue: Vec<bool>,
    steps: Vec<Deduction>,
    lease: Lease<'s>,
}

impl<'s> Deducer<'s> {
    /// Starts from some clues, and from what the model is told. It must have a solution.
    pub fn new(
        encoded: &'s EncodedModel<'s>,
        clues: &[usize],
        answer: &'s [Option<usize>],
    ) -> Result<Self> {
        let mut knowledge = Knowledge::new(encoded)?;
        let mut this = Self {
            encoded,
            answer,
            scanner: Scanner::new(&mut knowledge)?,
            knowledge,
            supposer: Supposer::default(),
            checker: Checker::new(encoded),
            work_left: WORK_FOR_SCORE,
            longest: LONGEST,
            has_clue: vec![false; encoded.clues().len()],
            steps: vec![],
            lease: encoded.model.budget.lease(),
        };
        this.add_clues(clues);
        for &fact in &encoded.model.told {
            this.knowledge.tell(fact);
        }
        this.scanner.glance(&mut this.knowledge)?;
        this.knowledge.carries = true;
        Ok(this)
    }

    pub fn add_clues(&mut self, clues: &[usize]) {
        let encoded = self.encoded;
        let knowledge = &mut self.knowledge;
        for &clue in clues {
            self.has_clue[clue] = true;
        }
        for rule in 0..knowledge.is_on.len() {
            let proof = encoded.note(rule).and_then(|note| note.proof.as_ref());
            let named =
                proof.iter().flat_map(|it| &it.clues).flat_map(|place| encoded.clue_at(place));
            knowledge.is_on[rule] =
                named.chain(encoded.clue_of(rule)).all(|clue| self.has_clue[clue]);
            if knowledge.is_on[rule]
                && let Some(fact) = encoded.given_by(rule)
            {
                knowledge.tell(fact);
            }
        }
        let rows = 0..knowledge.is_replaced.len() as u32;
        knowledge.propagation.ready =
            rows.filter(|&row| knowledge.propagation.is_tight(row)).collect();
        for source in 0..knowledge.sources.len() as u32 {
            knowledge.wake(source);
        }
        self.scanner.start_over();
        self.supposer.forget();
    }

    /// Whether a clue that is not in use would give a step at a glance.
    pub fn would_help(&self, clue: usize) -> bool {
        let Knowledge { chart, propagation, .. } = &self.knowledge;
        let pieces =
            chart.pieces.iter().filter(|piece| self.encoded.clue_of(piece.rule) == Some(clue));
        let mut tight =
            pieces.flat_map(|piece| piece.rows.clone()).filter(|&row| propagation.is_tight(row));
        tight.any(|row| chart.lits(row).iter().any(|&lit| propagation.is_open(lit)))
    }

    pub fn is_finished(&self) -> bool {
        self.open_facts().next().is_none()
    }

    /// Each value that an unknown may still have, and is not known to.
    pub fn open_facts(&self) -> impl Iterator<Item = Fact> {
        let unknowns = self.encoded.model.unknowns.iter();
        let facts = unknowns.flat_map(|&var| var.values().map(move |value| var.is(value)));
        facts.filter(|&fact| self.knowledge.is_open(fact))
    }

    /// Takes steps for as long as there is one up to a rank.
    pub fn go_on(&mut self, highest: Rank) -> Result<()> {
        while self.step(highest)? {}
        Ok(())
    }

    /// From now on, takes no supposition that has more steps than this before its contradiction.
    pub fn suppose_at_most(&mut self, steps: usize) {
        self.longest = steps.min(LONGEST);
    }

    /// The score of a puzzle that has one solution.
    pub fn rate(mut self) -> Result<Score> {
        match self.score_if_stuck()? {
            Some(score) => Ok(score),
            None => Ok(score::of_steps(&self.needed_steps()?)),
        }
    }

    /// The steps to the answer, and their score; or, if there are several, the steps to all that they share.
    pub fn solve(&mut self) -> Result<(Vec<Deduction>, Score)> {
        let if_stuck = self.score_if_stuck()?;
        self.work_left += WORK_FOR_REST;
        self.go_on(Rank::Search)?;
        let steps = self.needed_steps()?;
        let score = if_stuck.unwrap_or_else(|| score::of_steps(&steps));
        Ok((steps, score))
    }

    /// Goes as far as single suppositions lead. Gives a score if that is not to the end.
    fn score_if_stuck(&mut self) -> Result<Option<Score>> {
        self.go_on(Rank::Supposition)?;
        let open = self.open_facts().map(Fact::unknown).dedup().count();
        Ok((open > 0).then(|| score::of_unknowns_left(open)))
    }

    fn needed_steps(&mut self) -> Result<Vec<Deduction>> {
        let is_of_open = |fact: Fact| self.answer.get(fact.unknown()) == Some(&None);
        let facts = self.steps.iter().flat_map(Deduction::all_facts);
        let wanted = facts.filter(|&fact| self.is_placing(fact) || is_of_open(fact)).collect();
        self.needed_for(wanted)
    }

    /// The first step that a player can mark, after any about helpers that it needs. Among the steps of
    /// the lowest rung, it is one that leads to a value.
    pub fn hint(&mut self) -> Result<Vec<Deduction>> {
        let encoded = self.encoded;
        self.work_left += WORK_FOR_REST;
        let can_mark =
            |step: &Deduction| step.facts.iter().any(|&fact| encoded.is_of_unknown(fact));
        while !self.steps.last().is_some_and(can_mark) {
            if !self.step(Rank::Search)? {
                return Ok(vec![]);
            }
        }
        let first = self.steps.len() - 1;
        let highest = match self.steps[first].technique.rung() {
            1 => Rank::OneRule,
            2 => Rank::Pattern,
            _ => Rank::Sets,
        };
        let mut goal = first;
        while !self.steps[goal].facts.iter().any(|&fact| self.is_placing(fact)) {
            if self.steps[first].technique.rank() > highest || !self.step(highest)? {
                goal = first;
                break;
            }
            goal += 1;
        }
        // Other cases of the same rule are part of one hint.
        let mut last = goal;
        while goal == first
            && self.steps.len() == last + 1
            && self.step(Rank::Glance)?
            && self.steps[last].is_like(&self.steps[last + 1], encoded)
        {
            last += 1;
        }
        let wanted = self.steps[goal..=last].iter().flat_map(|it| &it.facts).copied().collect();
        let mut steps = self.needed_for(wanted)?;
        if goal != first {
            steps.truncate(steps.iter().position(can_mark).map_or(0, |at| at + 1));
        }
        Ok(steps)
    }

    fn is_placing(&self, fact: Fact) -> bool {
        fact.holds() && self.encoded.is_of_unknown(fact)
    }

    /// The steps that some facts rest on, each cut down to what is needed of it.
    fn needed_for(&mut self, mut wanted: HashSet<Fact>) -> Result<Vec<Deduction>> {
        let mut kept = vec![];
        for mut step in std::mem::take(&mut self.steps).into_iter().rev() {
            if !step.all_facts().any(|fact| wanted.contains(&fact)) {
                continue;
            }
            // A set, a fish or a sum's few combinations are one picture, which is shown whole.
            if !matches!(step.detail, Detail::Counts { .. })
                && step.technique != Technique::Combinations(1)
            {
                step.facts.retain(|&fact| wanted.contains(&fact) || self.is_placing(fact));
            }
            step.carried
                .retain(|&fact| fact.holds() || step.facts.contains(&self.knowledge.origin(fact)));
            self.knowledge.finish(&mut step);
            self.knowledge.spend(8 + step.support.facts.len())?;
            wanted.extend(&step.support.facts);
            kept.push(step);
        }
        kept.reverse();
        Ok(kept)
    }

    /// Takes the easiest step up to a rank. Gives whether there was one.
    pub fn step(&mut self, highest: Rank) -> Result<bool> {
        loop {
            let mut found = self.scanner.next(&mut self.knowledge, highest, self.steps.last())?;
            if found.is_none() && highest >= Rank::Supposition {
                found = self.suppose(highest == Rank::Search)?;
            }
            if found.is_none() && highest >= Rank::Search {
                found = self.search()?;
            }
            let Some(step) = found else { return Ok(false) };
            if self.are_patterns_right(&step)? {
                return self.take(step).map(|()| true);
            }
        }
    }

    /// Puts out of use a case that cannot be proved, and all of a pattern that is wrong.
    fn are_patterns_right(&mut self, step: &Deduction) -> Result<bool> {
        let statement = |rule| self.encoded.note(rule).and_then(|note| note.statement);
        for &rule in step.rules.iter().chain(&step.support.rules) {
            match self.checker.check(rule)? {
                Verdict::Right => continue,
                Verdict::Undecided => self.knowledge.is_on[rule] = false,
                Verdict::Wrong => {
                    let cases = self.knowledge.is_on.iter_mut().enumerate();
                    for (case, is_on) in cases {
                        if statement(case) == statement(rule) {
                            *is_on = false;
                        }
                    }
                }
            }
            self.supposer.forget();
            return Ok(false);
        }
        Ok(true)
    }

    fn take(&mut self, mut step: Deduction) -> Result<()> {
        let knowledge = &mut self.knowledge;
        step.at = knowledge.now();
        for &fact in &step.facts {
            knowledge.tell(fact);
        }
        let stated = knowledge.now();
        self.scanner.glance(knowledge)?;
        step.carried = knowledge.carried_since(stated);
        let items = step.facts.len()
            + step.grounds.len()
            + step.support.rules.len()
            + 16 * step.links().len();
        self.lease.grow(size_of::<Deduction>() + 32 * items)?;
        self.steps.push(step);
        Ok(())
    }

    /// With `may_nest`, a supposition may have others inside it.
    fn suppose(&mut self, may_nest: bool) -> Result<Option<Deduction>> {
        if self.work_left == 0 {
            return Ok(None);
        }
        let mut facts = vec![];
        for (var, &right) in self.encoded.model.unknowns.iter().zip(self.answer) {
            let open =
                var.values().filter(|&value| self.knowledge.is_open(var.is(value))).collect_vec();
            if open.len() > 2 {
                facts.extend(right.map(|value| !var.is(value)));
            }
            if open.len() <= MOST_SUPPOSED {
                facts.extend(
                    open.into_iter().filter(|&it| Some(it) != right).map(|value| var.is(value)),
                );
            }
        }
        let start = self.knowledge.work;
        let most_work = start + self.work_left.min(WORK_FOR_STEP);
        self.knowledge.spend(self.knowledge.chart.facts.len() / 8)?;
        let mut found =
            self.supposer.refute(&mut self.knowledge, &facts, self.longest, most_work)?;
        if found.is_none() && may_nest {
            facts.retain(|fact| self.answer[fact.unknown()].is_some());
            found = self.supposer.refute_in_depth(&mut self.knowledge, &facts, most_work)?;
        }
        self.work_left = self.work_left.saturating_sub(self.knowledge.work - start);
        Ok(found)
    }

    /// A value of the answer that is still open, on the word of the solver.
    fn search(&mut self) -> Result<Option<Deduction>> {
        let unknowns = self.encoded.model.unknowns.iter().zip(self.answer);
        let right = unknowns.filter_map(|(var, value)| Some(var.is((*value)?)));
        let open = right.filter(|&fact| self.knowledge.is_open(fact)).collect_vec();
        let mut best = None;
        for &fact in open.iter().step_by(open.len().div_ceil(SEARCH_TRIES).max(1)) {
            self.knowledge.suppose(fact);
            self.knowledge.follow(Depth { steps: 256, reach: Reach::Near, is_wary: false })?;
            let gain = self.knowledge.now();
            self.knowledge.take_back();
            if best.is_none_or(|(most, _)| gain > most) {
                best = Some((gain, fact));
            }
        }
        let Some((_, fact)) = best else { return Ok(None) };
        let mut step = Deduction::new(Technique::Search, vec![fact], self.knowledge.now());
        step.support.rules = self.encoded.rules_of(&self.encoded.clues(), true);
        Ok(Some(step))
    }
}
