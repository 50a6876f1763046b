//! Follows one supposition, and writes out the argument if it fails.

use std::collections::BTreeSet;

use super::deduction::add_new;
use super::knowledge::{Knowledge, Source};
use super::{Deduction, Detail, Technique};
use crate::constraint::cnf::Lit;
use crate::constraint::propagators::Reach;
use crate::constraint::unit_propagation::Cause;
use crate::protocol::Result;

/// How far a supposition is followed.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    /// The most rules that it applies.
    pub steps: usize,
    pub reach: Reach,
    /// Whether the whole board is looked at after each round, and not only when nothing else follows.
    pub is_wary: bool,
}

pub(super) enum Outcome {
    Clash(Cause),
    /// Nothing more follows.
    Quiet,
    Unfinished,
}

impl Knowledge<'_> {
    /// Draws consequences in rounds, so that a near contradiction is met before a far one.
    pub fn follow(&mut self, depth: Depth) -> Result<Outcome> {
        let mut steps = 0;
        if let Some(row) = self.settle()? {
            return Ok(Outcome::Clash(Cause::Row(row)));
        }
        loop {
            let start = self.now();
            let is_last = steps >= depth.steps;
            let mut clash = None;
            if !is_last {
                clash = self.round(&mut steps)?;
            }
            if clash.is_none() && (depth.is_wary || self.now() == start) {
                clash = self.look_round(depth.reach, &mut steps)?;
            }
            if let Some(cause) = clash {
                return Ok(Outcome::Clash(cause));
            }
            if is_last {
                return Ok(Outcome::Unfinished);
            }
            if self.now() == start && self.woken.is_empty() {
                return Ok(Outcome::Quiet);
            }
        }
    }

    /// Applies each rule that has something to give now.
    fn round(&mut self, steps: &mut usize) -> Result<Option<Cause>> {
        let rows = self.tight.len();
        let closings = self.ask_loop_rules();
        let sources = self.woken.len();
        if let Some(clash) = self.take(closings, steps)? {
            return Ok(Some(clash));
        }
        for _ in 0..rows {
            let Some(row) = self.tight.pop_front() else { break };
            let start = self.now();
            self.propagation.fire(row);
            *steps += usize::from(self.now() > start);
            if let Some(row) = self.settle()? {
                return Ok(Some(Cause::Row(row)));
            }
        }
        for _ in 0..sources {
            let Some(source) = self.woken.pop_front() else { break };
            // The rows say more plainly much of what such a list does.
            let is_extra = matches!(&self.sources[source as usize], Source::Ways(it) if it.is_listed && !it.is_ordered);
            if is_extra && !self.tight.is_empty() {
                self.woken.push_back(source);
                continue;
            }
            let given = self.ask(source, Reach::Near)?;
            if let Some(clash) = self.take(given, steps)? {
                return Ok(Some(clash));
            }
        }
        Ok(None)
    }

    /// Applies the rules about the whole board: as they are seen at a glance, or else as far as `reach`.
    fn look_round(&mut self, reach: Reach, steps: &mut usize) -> Result<Option<Cause>> {
        let start = self.now();
        self.spread_news();
        // A forest shows nearly all that they would, at a small part of the cost.
        let reaches: &[Reach] = match reach {
            Reach::Near if self.has_loop_rules() => &[],
            Reach::Near => &[Reach::Near],
            Reach::Far => &[Reach::Near, Reach::Far],
        };
        for &reach in reaches {
            for at in 0..self.wide.len() {
                let source = self.wide[at];
                if self.has_news[source as usize][reach as usize] {
                    let given = self.ask(source, reach)?;
                    if let Some(clash) = self.take(given, steps)? {
                        return Ok(Some(clash));
                    }
                }
            }
            if self.now() > start {
                break;
            }
        }
        Ok(None)
    }

    fn take(&mut self, given: Vec<(Lit, Cause)>, steps: &mut usize) -> Result<Option<Cause>> {
        *steps += usize::from(!given.is_empty());
        for (lit, cause) in given {
            if self.propagation.is_open(lit) {
                self.propagation.assign(lit, cause);
            } else if self.propagation.holds(!lit) {
                return Ok(Some(match cause {
                    Cause::Rule(rule, grounds, why) => {
                        Cause::Rule(rule, [&grounds[..], &[!lit]].concat().into(), why)
                    }
                    other => other,
                }));
            }
        }
        Ok(self.settle()?.map(Cause::Row))
    }

    /// The step that rules out the innermost supposition, with just the links that its clash needs.
    pub fn refutation(&mut self, clash: &Cause) -> Result<Deduction> {
        let start = self.supposed_at().expect("something is supposed");
        let supposed = self.propagation.trail[start].0;
        let fact_of = |lit: Lit| self.chart.spoken(lit).expect("it has words");
        let mut step = Deduction::new(Technique::Search, vec![fact_of(!supposed)], start);
        let mut links = vec![];
        let mut needed = BTreeSet::new();
        let mut link = self.argue(clash, vec![], self.now());
        loop {
            self.finish(&mut link);
            add_new(&mut step.support.rules, link.support.rules.iter().copied());
            for &fact in &link.support.facts {
                match self.propagation.place(self.chart.lit(fact)) {
                    place if place > start => _ = needed.insert(place),
                    place if place < start => add_new(&mut step.support.facts, [fact]),
                    _ => {}
                }
            }
            links.push(link);
            let Some(last) = needed.pop_last() else { break };
            let cause = &self.propagation.trail[last].1;
            let is_beside = |&place: &usize| self.propagation.trail[place].1 == *cause;
            let first = (start + 1..last).rev().take_while(is_beside).last().unwrap_or(last);
            let places = needed.split_off(&first).into_iter().chain([last]);
            link = self.argue(
                cause,
                places.map(|it| fact_of(self.propagation.trail[it].0)).collect(),
                first,
            );
        }
        links.reverse();
        let length = links.iter().map(length_of).sum::<usize>() - 1;
        step.technique = Technique::Supposition(length);
        step.detail = Detail::Supposition(fact_of(supposed), links);
        self.spend(16 * length).map(|()| step)
    }
}

fn length_of(link: &Deduction) -> usize {
    match link.technique {
        Technique::Supposition(length) => length + 2,
        technique => technique.rung().min(2).into(),
    }
}
