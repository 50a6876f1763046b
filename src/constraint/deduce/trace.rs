//! Follows causes back: to what a step reads off the board, and to all that it rests on.

use std::collections::VecDeque;

use hashbrown::HashSet;
use itertools::Itertools;

use super::chart::Sense;
use super::deduction::{Support, Tally, add_new};
use super::knowledge::{Knowledge, Source};
use super::{Deduction, Detail, Rank, Technique};
use crate::constraint::Fact;
use crate::constraint::cnf::Lit;
use crate::constraint::unit_propagation::Cause;

impl Knowledge<'_> {
    /// The step by which a cause gives some facts, from what is above `at` in the trail. With no facts,
    /// it is the contradiction that the cause meets.
    pub fn argue(&self, cause: &Cause, facts: Vec<Fact>, at: usize) -> Deduction {
        let first = facts.first().map(|&fact| self.chart.lit(fact));
        let mut step = Deduction::new(Technique::SameAgain, facts, at);
        match *cause {
            Cause::Refuted(number) => return self.refutations[number as usize].clone(),
            Cause::Ways(source) => {
                let Source::Ways(ways) = &self.sources[source as usize] else { unreachable!() };
                ways.begin(&mut step, self);
                step.ways = Some(source);
            }
            Cause::Row(row)
                if matches!(self.chart.sense(row), Sense::SomeCell | Sense::SomeValue) =>
            {
                if self.chart.is_all_spoken(row) {
                    step.detail =
                        Detail::Counts { needs: vec![self.need(row, at)], allows: vec![] };
                }
                self.read(self.take_in(cause, first, at, &mut step), &mut step);
            }
            _ => self.read(self.take_in(cause, first, at, &mut step), &mut step),
        }
        if step.rules.iter().any(|&rule| self.chart.is_derived(rule)) {
            step.rules.sort_by_key(|&rule| !self.chart.is_derived(rule));
            let is_wide = self.chart.encoded.note(step.rules[0]).is_some_and(|it| it.is_wide);
            step.technique = Technique::Pattern { is_wide };
        } else if step.ways.is_none()
            && step.technique.rank() <= Rank::Single
            && self.has_two_clues(&step)
        {
            step.technique = Technique::Together;
        }
        step
    }

    fn has_two_clues(&self, step: &Deduction) -> bool {
        let clue = |rule: usize| self.chart.encoded.clue_of(rule).ok_or(rule);
        step.rules.iter().any(|&rule| clue(rule) != clue(step.rules[0]))
    }

    /// Adds a cause's rule and its technique to a step, and gives the literals that it took.
    fn take_in(
        &self,
        cause: &Cause,
        lit: Option<Lit>,
        at: usize,
        step: &mut Deduction,
    ) -> Vec<Lit> {
        let (rule, technique, lits) = match cause {
            Cause::Row(row) => {
                let failures = self.propagation.failures(*row, at).collect();
                (self.chart.owner(*row), self.chart.technique(*row, lit), failures)
            }
            Cause::Rule(rule, lits, why) => (*rule, Technique::of(*why), lits.to_vec()),
            Cause::Ways(_) | Cause::Refuted(_) | Cause::Told => return vec![],
        };
        add_new(&mut step.rules, self.chart.quotable(rule));
        // How a helper came by its last value is no technique.
        let is_of_helper = lit.is_some_and(|it| self.chart.spoken(it).is_none());
        let is_hidden = technique == Technique::NakedSingle && is_of_helper;
        let is_hidden = is_hidden || technique == Technique::SameAgain;
        if !is_hidden
            && (step.technique == Technique::SameAgain || technique.rank() > step.technique.rank())
        {
            step.technique = technique;
        }
        lits
    }

    /// Makes some literals a step's grounds. Those that have no words are traced to some that have.
    fn read(&self, mut waiting: Vec<Lit>, step: &mut Deduction) {
        let mut seen = HashSet::new();
        waiting.reverse();
        while let Some(lit) = waiting.pop() {
            let place = self.propagation.place(lit);
            if place < self.plain || !seen.insert(lit) {
                continue;
            }
            match self.chart.spoken(lit) {
                Some(fact) => step.grounds.push(fact),
                None => waiting.extend(
                    self.take_in(&self.propagation.trail[place].1, Some(lit), place, step)
                        .into_iter()
                        .rev(),
                ),
            }
        }
    }

    /// A row as a count that needs some of its literals, as things stood at a place in the trail.
    pub fn need(&self, row: u32, at: usize) -> Tally {
        let lits = self.chart.lits(row);
        let was_open =
            |&lit: &Lit| self.propagation.is_open(lit) || self.propagation.place(lit) >= at;
        let open: Vec<Fact> =
            lits.iter().copied().filter(was_open).flat_map(|it| self.chart.spoken(it)).collect();
        let held = lits.iter().filter(|&it| !was_open(it) && self.propagation.holds(*it)).count();
        let need = self.chart.encoded.encoding.cnf.rows[row as usize].need as usize;
        Tally {
            rule: self.chart.quotable(self.chart.owner(row)),
            open,
            sample: self.chart.facts[lits[0].index()].expect("the row has words"),
            amount: need.saturating_sub(held),
        }
    }

    /// A row as a count that allows just so many of its literals to fail.
    pub fn allowance(&self, row: u32) -> Tally {
        let need = self.need(row, self.now());
        let opposite = |fact: Fact| self.chart.spoken(!self.chart.lit(fact)).unwrap_or(!fact);
        Tally {
            open: need.open.iter().copied().map(opposite).collect(),
            sample: opposite(need.sample),
            amount: self.propagation.slack(row) as usize,
            ..need
        }
    }

    /// Adds to a step's grounds what made a row's literals fail, and to its rules the row's.
    pub fn cite(&self, row: u32, step: &mut Deduction) {
        add_new(&mut step.rules, self.chart.quotable(self.chart.owner(row)));
        let failures = self.propagation.failures(row, step.at);
        add_new(&mut step.grounds, failures.flat_map(|lit| self.chart.spoken(lit)));
    }

    /// The facts from a place in the trail on that were carried from an equal variable. Of one that has
    /// its value, that alone is kept.
    pub fn carried_since(&self, start: usize) -> Vec<Fact> {
        let is_carried = |cause: &Cause| matches!(*cause, Cause::Row(row) if self.chart.sense(row) == Sense::Equal);
        let mut facts = vec![];
        for (lit, cause) in &self.propagation.trail[start..] {
            let Some(fact) = self.chart.spoken(*lit) else { continue };
            if fact.holds() || is_carried(cause) && self.value_for(*lit, self.now()) == *lit {
                facts.push(fact);
            }
        }
        facts
    }

    /// The fact that one was carried from, through variables that are equal.
    pub fn origin(&self, fact: Fact) -> Fact {
        let mut lit = self.chart.lit(fact);
        while let Cause::Row(row) = self.propagation.trail[self.propagation.place(lit)].1
            && self.chart.sense(row) == Sense::Equal
            && let Some(earlier) =
                self.propagation.failures(row, self.propagation.place(lit)).next()
        {
            lit = earlier;
        }
        self.chart.spoken(lit).unwrap_or(fact)
    }

    /// Works out a step's support, once it is known which of its facts matter.
    pub fn finish(&self, step: &mut Deduction) {
        if let Some(Source::Ways(ways)) = step.ways.take().map(|it| &self.sources[it as usize]) {
            ways.finish(step, self);
        }
        let grounds =
            step.grounds.iter().map(|&fact| self.value_for(self.chart.lit(fact), step.at));
        let grounds = grounds.filter(|&lit| self.propagation.place(lit) >= self.plain).unique();
        step.grounds = grounds.flat_map(|lit| self.chart.spoken(lit)).collect();
        let mut support = std::mem::take(&mut step.support);
        add_new(&mut support.rules, step.rules.iter().copied());
        let mut waiting: VecDeque<Lit> =
            step.grounds.iter().map(|&it| self.chart.lit(it)).collect();
        let mut seen: HashSet<Lit> = support.facts.iter().map(|&it| self.chart.lit(it)).collect();
        while let Some(lit) = waiting.pop_front() {
            let lit = self.plainest(lit, step.at, &mut support);
            let place = self.propagation.place(lit);
            if place < self.plain || !seen.insert(lit) {
                continue;
            }
            match (self.chart.spoken(lit), &self.propagation.trail[place].1) {
                // A value that was carried on has been stated, unless that was inside a supposition.
                (Some(fact), _) if fact.holds() && place < self.certain_until() => {
                    support.facts.push(fact)
                }
                (fact, &Cause::Row(row)) if fact.is_none() || self.chart.sense(row).is_silent() => {
                    add_new(&mut support.rules, self.chart.quotable(self.chart.owner(row)));
                    waiting.extend(self.propagation.failures(row, place));
                }
                (Some(fact), _) => support.facts.push(fact),
                (None, cause) => {
                    let mut aside = Deduction::new(Technique::SameAgain, vec![], place);
                    waiting.extend(self.take_in(cause, Some(lit), place, &mut aside));
                    add_new(&mut support.rules, aside.rules);
                }
            }
        }
        for &fact in &step.carried {
            if let Cause::Row(row) =
                self.propagation.trail[self.propagation.place(self.chart.lit(fact))].1
            {
                add_new(&mut support.rules, self.chart.quotable(self.chart.owner(row)));
            }
        }
        step.support = support;
    }

    /// That a value is ruled out is best shown by the value that stands in the cell.
    fn value_for(&self, lit: Lit, before: usize) -> Lit {
        self.ruled_out_by(lit, Sense::OneValue, before).map_or(lit, |(_, value)| value)
    }

    /// Failing that, it is shown by a value in a unit with the cell, whatever ruled it out first. That
    /// spares the steps that only ruled it out sooner.
    fn plainest(&self, lit: Lit, before: usize, support: &mut Support) -> Lit {
        let lit = self.value_for(lit, before);
        let Some((row, value)) = self.ruled_out_by(lit, Sense::OneCell, before) else { return lit };
        add_new(&mut support.rules, self.chart.quotable(self.chart.owner(row)));
        value
    }

    /// A row of some sense in which a value, placed above `before` in the trail, gives a denial.
    fn ruled_out_by(&self, denial: Lit, sense: Sense, before: usize) -> Option<(u32, Lit)> {
        self.chart.spoken(denial).filter(|fact| !fact.holds())?;
        // What was known before a supposition must not come to rest on it.
        let before = before.min(self.supposed_after(self.propagation.place(denial)));
        let rows = self.propagation.rows_of(denial).iter().copied();
        let mut rows = rows.filter(|&row| self.chart.sense(row) == sense && self.is_active(row));
        rows.find_map(|row| {
            let value = self.propagation.failures(row, before).next()?;
            self.chart.spoken(value).map(|_| (row, value))
        })
    }
}
