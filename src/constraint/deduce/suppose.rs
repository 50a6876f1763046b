//! Looks for the shortest supposition that fails.
//!
//! The outcome of each trial is remembered, and is taken to stand until something changes near the
//! places that it touched. Only when that shows nothing is every trial made again.

use hashbrown::HashMap;
use itertools::Itertools;

use super::knowledge::{Knowledge, Source};
use super::trial::{Depth, Outcome};
use super::{Deduction, Technique};
use crate::constraint::Fact;
use crate::constraint::propagators::Reach;
use crate::constraint::unit_propagation::Cause;
use crate::protocol::Result;

/// Each is tried only if those before it refute nothing.
const DEPTHS: [Depth; 4] = [
    Depth { steps: 16, reach: Reach::Near, is_wary: false },
    Depth { steps: 64, reach: Reach::Near, is_wary: false },
    Depth { steps: 64, reach: Reach::Far, is_wary: false },
    DEEPEST,
];
const DEEPEST: Depth = Depth { steps: 512, reach: Reach::Far, is_wary: false };

/// Of the shortest refutations, so many are made again with care, in case that shortens them.
const FINALISTS: usize = 4;

/// The longest argument that is shown.
pub(super) const LONGEST: usize = 80;

/// A change in a row that is longer than this is not near all of its places.
const LONGEST_NEAR: usize = 64;

/// For suppositions inside others: how many outer ones are tried, and the work for each.
const OUTER_TRIES: usize = 12;
const WORK_FOR_OUTER: usize = 1_500_000;

struct Tried {
    /// The length of the trail when it was tried.
    at: usize,
    /// The first of the depths that could show more.
    next_depth: usize,
    /// The length of its refutation.
    length: Option<usize>,
    /// The variables that it gave values or took values from.
    touched: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Supposer {
    tried: HashMap<Fact, Tried>,
    /// By variable, the length of the trail when something last changed near it.
    changed_at: Vec<usize>,
    seen: usize,
}

impl Supposer {
    pub fn forget(&mut self) {
        self.tried.clear();
    }

    /// The shortest refutation of one of some facts, if that is no longer than `longest`. It gives up when the work reaches `most_work`.
    pub fn refute(
        &mut self,
        knowledge: &mut Knowledge<'_>,
        facts: &[Fact],
        longest: usize,
        most_work: usize,
    ) -> Result<Option<Deduction>> {
        self.note_changes(knowledge);
        knowledge.spend(self.tried.len())?;
        let changed_at = &self.changed_at;
        self.tried.retain(|_, tried| {
            tried.touched.iter().all(|&var| changed_at[var as usize] <= tried.at)
        });
        // A short argument is met within the first depth, if at all.
        let depths = if longest < DEPTHS[0].steps { 1 } else { DEPTHS.len() };
        for is_afresh in [false, true] {
            if is_afresh {
                self.tried.retain(|_, tried| tried.at == knowledge.now());
            }
            for depth in 0..depths {
                for &fact in facts {
                    let is_due = self.tried.get(&fact).is_none_or(|it| it.next_depth <= depth);
                    if is_due && knowledge.work < most_work {
                        self.try_one(knowledge, fact, depth)?;
                    }
                }
                if let Some(step) =
                    self.shortest(knowledge, facts)?.filter(|it| length(it) <= longest)
                {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }

    fn note_changes(&mut self, knowledge: &Knowledge<'_>) {
        let Knowledge { chart, propagation, .. } = knowledge;
        self.changed_at.resize(chart.encoded.model.vars.len(), 0);
        let mut sources: Vec<u32> = vec![];
        for &(lit, _) in &propagation.trail[self.seen..] {
            let Some(fact) = chart.facts[lit.index()] else { continue };
            self.changed_at[fact.unknown()] = knowledge.now();
            sources.extend(&knowledge.readers[fact.unknown()]);
            let rows = propagation.rows_of(!lit).iter().map(|&row| chart.lits(row));
            for near in rows
                .filter(|it| it.len() <= LONGEST_NEAR)
                .flatten()
                .flat_map(|it| chart.facts[it.index()])
            {
                self.changed_at[near.unknown()] = knowledge.now();
            }
        }
        for source in sources.into_iter().unique() {
            let reads = match &knowledge.sources[source as usize] {
                Source::Local(_, global) => global.facts(),
                Source::Ways(ways) => ways.reads(chart),
                Source::Wide(..) | Source::Retired => continue,
            };
            for near in reads {
                self.changed_at[near.unknown()] = knowledge.now();
            }
        }
        self.seen = knowledge.now();
    }

    fn try_one(&mut self, knowledge: &mut Knowledge<'_>, fact: Fact, depth: usize) -> Result<()> {
        let at = knowledge.now();
        knowledge.suppose(fact);
        let (next_depth, length) = match knowledge.follow(DEPTHS[depth])? {
            Outcome::Clash(cause) => (DEPTHS.len(), Some(length(&knowledge.refutation(&cause)?))),
            Outcome::Unfinished => (depth + 1, None),
            Outcome::Quiet if DEPTHS[depth].reach == Reach::Far || knowledge.wide.is_empty() => {
                (DEPTHS.len(), None)
            }
            Outcome::Quiet => {
                (DEPTHS.iter().take_while(|it| it.reach == Reach::Near).count(), None)
            }
        };
        let touched = touched(knowledge, at);
        knowledge.take_back();
        self.tried.insert(
            fact,
            Tried { at, next_depth, length: length.filter(|&it| it <= LONGEST), touched },
        );
        Ok(())
    }

    fn shortest(
        &mut self,
        knowledge: &mut Knowledge<'_>,
        facts: &[Fact],
    ) -> Result<Option<Deduction>> {
        let refuted = facts.iter().filter_map(|&fact| Some((self.tried.get(&fact)?.length?, fact)));
        let refuted = refuted.sorted_by_key(|&(length, _)| length).collect_vec();
        let mut best: Option<Deduction> = None;
        for &(_, fact) in refuted.iter().take(FINALISTS) {
            for (reach, is_wary) in [(Reach::Near, true), (Reach::Near, false), (Reach::Far, false)]
            {
                if reach == Reach::Far && best.is_some() || is_wary && knowledge.wide.is_empty() {
                    continue;
                }
                let step = refute_one(knowledge, fact, Depth { reach, is_wary, ..DEEPEST })?;
                best = best.into_iter().chain(step).min_by_key(|it| merit(it, knowledge));
            }
        }
        if let Some(step) = &mut best {
            let (least, _) = refuted[0];
            step.open = refuted.iter().filter(|&&(length, _)| length <= least + 1).count() as f64;
        }
        Ok(best)
    }

    /// A refutation that needs suppositions of its own. The outer one is sought among those that reach
    /// furthest by themselves, and the inner ones near what it has touched.
    pub fn refute_in_depth(
        &self,
        knowledge: &mut Knowledge<'_>,
        facts: &[Fact],
        most_work: usize,
    ) -> Result<Option<Deduction>> {
        let reach = |fact: &Fact| self.tried.get(fact).map_or(0, |it| it.touched.len());
        let mut best: Option<Deduction> = None;
        for &fact in facts.iter().sorted_by_key(|it| std::cmp::Reverse(reach(it))).take(OUTER_TRIES)
        {
            let most_work = most_work.min(knowledge.work + WORK_FOR_OUTER);
            knowledge.suppose(fact);
            let step = refute_inside(knowledge, most_work)?;
            knowledge.take_back();
            best =
                best.into_iter().chain(step.filter(|it| length(it) <= LONGEST)).min_by_key(length);
        }
        Ok(best)
    }
}

/// Rules out one fact after another inside a supposition, until that fails too.
fn refute_inside(knowledge: &mut Knowledge<'_>, most_work: usize) -> Result<Option<Deduction>> {
    while knowledge.work < most_work {
        match knowledge.follow(DEEPEST)? {
            Outcome::Clash(cause) => return knowledge.refutation(&cause).map(Some),
            Outcome::Unfinished => return Ok(None),
            Outcome::Quiet => {}
        }
        let mut best: Option<Deduction> = None;
        for fact in nearby_facts(knowledge) {
            if knowledge.work < most_work && best.as_ref().is_none_or(|it| length(it) > 1) {
                best = best
                    .into_iter()
                    .chain(refute_one(knowledge, fact, DEPTHS[1])?)
                    .min_by_key(length);
            }
        }
        let Some(step) = best else { break };
        let cause = Cause::Refuted(knowledge.refutations.len() as u32);
        knowledge.propagation.assign(knowledge.chart.lit(step.facts[0]), cause);
        knowledge.refutations.push(step);
    }
    Ok(None)
}

/// The open values of unknowns that share a row or a list of ways with what the supposition has decided.
fn nearby_facts(knowledge: &Knowledge<'_>) -> Vec<Fact> {
    let Knowledge { chart, propagation, .. } = knowledge;
    let mut near = vec![];
    for &(lit, _) in &propagation.trail[knowledge.certain_until()..] {
        let rows = propagation.rows_of(!lit).iter().map(|&row| chart.lits(row));
        near.extend(
            rows.filter(|it| it.len() <= LONGEST_NEAR).flatten().flat_map(|&it| chart.spoken(it)),
        );
    }
    let unknowns =
        near.into_iter().flat_map(|fact| chart.encoded.model.unknowns.get(fact.unknown()));
    let values = |var: &crate::constraint::Var| {
        let open = var
            .values()
            .map(|value| var.is(value))
            .filter(|&fact| knowledge.is_open(fact))
            .collect_vec();
        if open.len() <= super::MOST_SUPPOSED { open } else { vec![] }
    };
    unknowns.unique_by(|var| var.number()).flat_map(values).collect()
}

fn refute_one(
    knowledge: &mut Knowledge<'_>,
    fact: Fact,
    depth: Depth,
) -> Result<Option<Deduction>> {
    knowledge.suppose(fact);
    let step = match knowledge.follow(depth)? {
        Outcome::Clash(cause) => Some(knowledge.refutation(&cause)?),
        Outcome::Quiet | Outcome::Unfinished => None,
    };
    knowledge.take_back();
    Ok(step)
}

fn touched(knowledge: &Knowledge<'_>, start: usize) -> Vec<u32> {
    let facts = knowledge.propagation.trail[start..]
        .iter()
        .flat_map(|(lit, _)| knowledge.chart.facts[lit.index()]);
    facts.map(|fact| fact.unknown() as u32).dedup().collect()
}

fn length(step: &Deduction) -> usize {
    if let Technique::Supposition(length) = step.technique { length } else { 0 }
}

/// Lower is better: short, then one that places a value, then one that rests on little.
fn merit(step: &Deduction, knowledge: &Knowledge<'_>) -> (usize, bool, usize) {
    let places =
        step.facts.iter().any(|&fact| fact.holds() && knowledge.chart.encoded.is_of_unknown(fact));
    (length(step), !places, step.support.facts.len())
}
