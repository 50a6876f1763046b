//! Follows causes back, to the rules and the stated facts that a step rests on.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::Deduction;
use super::inference::{Inference, is_plain};
use crate::constraint::Fact;
use crate::constraint::cnf::Lit;
use crate::constraint::network::Cause;
use crate::constraint::propagators::Why;

/// What a contradiction rests on, and the values placed on the way to it from a supposition.
pub(super) fn clash(
    inference: &Inference<'_>,
    is_stated: &[bool],
    start: usize,
    cause: &Cause,
) -> (Deduction, Vec<Fact>) {
    let (rule, lits) = inference.network.grounds(cause, usize::MAX);
    let mut step = Deduction::default();
    cite(inference, rule, cause, &mut step);
    let passed = follow(inference, is_stated, start, lits, &mut step);
    let is_placing = |&&(lit, _): &&(Lit, Fact)| {
        passed.contains(&lit.var()) && inference.network.place(lit) > start
    };
    let news: Vec<(Lit, Fact)> = inference.news(start).filter(|(_, fact)| fact.holds).collect();
    (step, news.iter().filter(is_placing).map(|(_, fact)| *fact).collect())
}

/// Adds to a step what is worth stating of the trail from `start` on, and what that rests on. That
/// is each value placed, and each that a clue or a supposition rules out for an unknown still open.
pub(super) fn news(
    inference: &Inference<'_>,
    is_stated: &[bool],
    start: usize,
    step: &mut Deduction,
) -> Vec<Lit> {
    let (study, network) = (inference.study, &inference.network);
    let is_worth = |&(lit, fact): &(Lit, Fact)| {
        let is_from_rules = match network.trail[network.place(lit)].1 {
            Cause::Row(row) => {
                study.clue_of(study.encoding.cnf.rows[row as usize].owner as usize).is_none()
            }
            Cause::Rule(rule, _, why) => {
                why == Why::Taken && study.clue_of(rule as usize).is_none()
            }
            Cause::Told => false,
        };
        fact.holds || !is_from_rules && value_of(inference, fact).is_none()
    };
    let (lits, facts): (Vec<Lit>, _) = inference.news(start).filter(is_worth).unzip();
    step.facts = facts;
    follow(inference, is_stated, start, lits.clone(), step);
    lits
}

/// The literal that gives a fact's unknown its value, if it has one.
fn value_of(inference: &Inference<'_>, fact: Fact) -> Option<Lit> {
    let var = inference.study.model.unknowns[fact.unknown()];
    var.values()
        .map(|value| inference.study.encoding.lit(var.is(value)))
        .find(|&lit| inference.network.holds(lit))
}

fn cite(inference: &Inference<'_>, rule: Option<u32>, cause: &Cause, step: &mut Deduction) {
    if let Cause::Rule(.., why) = cause
        && !step.whys.contains(why)
    {
        step.whys.push(*why);
    }
    let is_new =
        |rule: &usize| !is_plain(inference.study, *rule as u32) && !step.rules.contains(rule);
    step.rules.extend(rule.map(|it| it as usize).filter(is_new));
}

/// Gives the variables that it passed through.
fn follow(
    inference: &Inference<'_>,
    is_stated: &[bool],
    start: usize,
    from: Vec<Lit>,
    step: &mut Deduction,
) -> HashSet<usize> {
    let (network, mut waiting, mut passed) =
        (&inference.network, VecDeque::from(from), HashSet::new());
    let is_earlier = |lit: &Lit| network.place(*lit) < start && is_stated[lit.var()];
    while let Some(lit) = waiting.pop_front() {
        // That an unknown has not one value is best put by the value that it has.
        let lit = inference.facts[lit.index()]
            .and_then(|fact| value_of(inference, fact))
            .filter(is_earlier)
            .unwrap_or(lit);
        if !passed.insert(lit.var()) {
            continue;
        } else if is_earlier(&lit) {
            step.grounds
                .extend(inference.facts[lit.index()].filter(|fact| !step.grounds.contains(fact)));
            continue;
        }
        let cause = &network.trail[network.place(lit)].1;
        let (rule, lits) = network.grounds(cause, network.place(lit));
        cite(inference, rule, cause, step);
        waiting.extend(lits);
    }
    passed
}
