//! Splits a move into cases, each of which needs some values of single slots, and gives each slot that it
//! changes a value that depends on one slot at most.

use itertools::Itertools;

use super::narrow::{Region, Values, each_lone_part, lone_slot, substituted};
use crate::ordered::IndexMap;
use crate::protocol::{Limit, Result};
use crate::rules::eval::{Action, Assignment};
use crate::rules::instance::Instance;
use crate::rules::term::{Fault, FaultKind, Op, Pair, Slot, TRUE, Term};
use crate::search::Cost;

/// The most regions that may wait to be split, for each case that is allowed.
const REGIONS_PER_CASE: usize = 8;

pub(super) struct Case {
    pub needs: Vec<(Slot, Values)>,
    /// Conditions that read several slots, and would take too many cases. None can fail.
    pub tests: Vec<Term>,
    pub changes: Vec<(Slot, Term)>,
    pub cost: Cost,
}

/// What a move, or the goal, comes to.
#[derive(Default)]
pub(super) struct Cases {
    pub cases: Vec<Case>,
    /// Regions in which the file may be at fault.
    pub alarms: Vec<Vec<(Slot, Values)>>,
}

pub(super) struct Splitter<'a> {
    pub instance: &'a Instance,
    /// The rules, in parts that must each hold; and by slot, those that read it.
    pub rules: &'a [Term],
    pub readers: &'a [Vec<usize>],
    /// The most cases that a condition is split into before it is left as a test, and the most in all.
    pub most_for_test: usize,
    pub most_in_all: usize,
}

/// A part of a move that is yet to become a case.
#[derive(Clone)]
struct Piece<'a> {
    region: Region<'a>,
    /// In the order in which the file has them.
    conditions: Vec<Term>,
    /// Whether a step off the board just means that there is no such move.
    may_leave_board: bool,
}

/// If a condition holds only with a sum at one of its bounds, what each part of that must then be.
fn forced_parts(condition: &Term) -> Option<Vec<Term>> {
    if condition.may_fail() {
        return None;
    }
    let (comparison, is_denied) = match condition.op()? {
        Op::Not(inner) => (inner.op()?, true),
        op => (op, false),
    };
    let Op::Pair(pair @ (Pair::Equal | Pair::Less), sides) = comparison else { return None };
    let (sum, number, is_sum_first) = match sides {
        [sum, Term::Known(number)] => (sum, *number, true),
        [Term::Known(number), sum] => (sum, *number, false),
        _ => return None,
    };
    let Op::Sum(_, parts) = sum.op()? else { return None };
    let holds = |total: i64| {
        let (left, right) = if is_sum_first { (total, number) } else { (number, total) };
        (pair.apply(left, right) == 1) != is_denied
    };
    let (low, high) = sum.bounds();
    if is_denied && *pair == Pair::Equal {
        return None;
    }
    let is_least = match (holds(low), holds(high)) {
        (true, false) if !holds(low + 1) => true,
        (false, true) if !holds(high - 1) => false,
        _ => return None,
    };
    let forced = |(factor, part): &(i64, Term)| {
        let value = if is_least == (*factor > 0) { part.least() } else { part.greatest() };
        Term::equal(part.clone(), Term::Known(value))
    };
    Some(parts.iter().filter(|(factor, _)| *factor != 0).map(forced).collect())
}

impl<'a> Splitter<'a> {
    pub fn goal(&self, goal: &[Term], region: Region<'a>) -> Result<Cases> {
        let mut found = Cases::default();
        let piece = Piece { region, conditions: goal.to_vec(), may_leave_board: false };
        self.finish(piece, &[], 0, &mut found)?;
        Ok(found)
    }

    pub fn action(&self, action: &Action<'_>, region: Region<'a>) -> Result<Cases> {
        let mut found = Cases::default();
        let mut waiting =
            vec![Piece { region, conditions: vec![action.when.clone()], may_leave_board: true }];
        let assignments = unconditional(&action.assignments, self.instance);
        while let Some(mut piece) = waiting.pop() {
            if found.cases.len() + found.alarms.len() + waiting.len() > self.most_in_all {
                return Err(Limit::Work.into());
            }
            if !piece.absorb(&mut found)? {
                continue;
            }
            let effects = match piece.failing_condition() {
                Some(condition) => Effects::Hinge(condition),
                None => self.effects(&assignments, &action.cost, &mut piece, &mut found)?,
            };
            match effects {
                Effects::None => {}
                Effects::Hinge(term) => waiting.extend(piece.split_on(&[term])?),
                Effects::Settled(changes, cost) => {
                    let readers =
                        changes.iter().flat_map(|&(slot, _)| &self.readers[slot as usize]);
                    for &rule in readers.sorted().dedup() {
                        piece.conditions.push(substituted(
                            &self.rules[rule],
                            &changes,
                            piece.region.budget,
                        )?);
                    }
                    piece.may_leave_board = false;
                    self.finish(piece, &changes, cost, &mut found)?;
                }
            }
        }
        Ok(found)
    }

    /// Works a move's assignments and its cost out in a piece, and narrows that to where they are sound.
    fn effects(
        &self,
        assignments: &[Assignment],
        cost: &Term,
        piece: &mut Piece<'a>,
        found: &mut Cases,
    ) -> Result<Effects> {
        // A term that must come to one number throughout the piece.
        let number = |term: &Term, piece: &Piece<'a>, found: &mut Cases| {
            let term = piece.region.simplified(term)?;
            Ok::<_, crate::protocol::Stop>(match (term.known(), term.fault()) {
                (Some(number), _) => Ok(number),
                (_, Some(fault)) => {
                    piece.raise_alarm_for(fault, found);
                    Err(Effects::None)
                }
                _ => Err(Effects::Hinge(term)),
            })
        };
        let mut changes: Vec<(Slot, Term)> = vec![];
        for assignment in assignments {
            let slot = match number(&assignment.when, piece, found)? {
                Ok(0) => continue,
                Ok(_) => number(&assignment.slot, piece, found)?,
                unsettled => unsettled,
            };
            let slot = match slot {
                Ok(slot) => slot as Slot,
                Err(unsettled) => return Ok(unsettled),
            };
            let value = piece.region.simplified(&assignment.value)?;
            if value.node().is_some() && value.fault().is_none() && lone_slot(&value).is_none() {
                return Ok(Effects::Hinge(value));
            }
            let is_in_type = |value| self.instance.domain(slot).place(value).is_some();
            if !piece.keep(&value, found, |value| is_in_type(value).then_some(true))? {
                return Ok(Effects::None);
            }
            let earlier = changes.iter().find(|(changed, _)| *changed == slot);
            match earlier.map(|(_, value)| piece.region.simplified(value)).transpose()? {
                None => changes.push((slot, value)),
                Some(earlier) if earlier.known().is_none() => return Ok(Effects::Hinge(earlier)),
                Some(_) if value.known().is_none() => {
                    return Ok(Effects::Hinge(assignment.value.clone()));
                }
                Some(earlier) if earlier.known() == value.known() => {}
                Some(_) => {
                    found.alarms.push(piece.region.narrowed.clone());
                    return Ok(Effects::None);
                }
            }
        }
        Ok(match number(cost, piece, found)?.map(i32::try_from) {
            Ok(Ok(cost @ 1..)) => Effects::Settled(changes, cost as Cost),
            Ok(_) => {
                found.alarms.push(piece.region.narrowed.clone());
                Effects::None
            }
            Err(unsettled) => unsettled,
        })
    }

    /// Makes cases of a piece whose effects are settled.
    fn finish(
        &self,
        piece: Piece<'a>,
        changes: &[(Slot, Term)],
        cost: Cost,
        found: &mut Cases,
    ) -> Result<()> {
        let case = |piece: Piece<'_>| Case {
            needs: piece.region.narrowed,
            tests: piece.conditions,
            changes: changes.to_vec(),
            cost,
        };
        let mut waiting = vec![piece];
        while let Some(mut piece) = waiting.pop() {
            if found.cases.len() + found.alarms.len() + waiting.len() > self.most_in_all {
                return Err(Limit::Work.into());
            }
            if !piece.absorb(found)? {
                continue;
            }
            if let Some(condition) = piece.failing_condition() {
                waiting.extend(piece.split_on(&[condition])?);
            } else if let Some(pieces) = self.without_tests(&piece)? {
                found.cases.extend(pieces.into_iter().map(case));
            } else {
                found.cases.push(case(piece));
            }
        }
        Ok(())
    }

    /// The parts of a piece in which its conditions hold, unless those are too many.
    fn without_tests(&self, piece: &Piece<'a>) -> Result<Option<Vec<Piece<'a>>>> {
        let mut done = vec![];
        let mut waiting = vec![piece.clone()];
        for _ in 0..REGIONS_PER_CASE * self.most_for_test {
            let Some(mut piece) = waiting.pop() else { return Ok(Some(done)) };
            if !piece.absorb(&mut Cases::default())? {
                continue;
            }
            if !piece.conditions.is_empty() {
                waiting.extend(piece.split_on(&piece.conditions)?);
            } else if done.len() < self.most_for_test {
                done.push(piece);
            } else {
                break;
            }
        }
        Ok(None)
    }
}

enum Effects {
    /// There is no such move in the piece.
    None,
    /// They depend on a term, so the piece must be split.
    Hinge(Term),
    Settled(Vec<(Slot, Term)>, Cost),
}

/// Assignments in which each that is alone in changing its slot always happens, and may keep the old value.
/// `lamp[c] := true if not lamp[c]` then needs no cases.
fn unconditional(assignments: &[Assignment], instance: &Instance) -> Vec<Assignment> {
    let slots: Option<Vec<i64>> = assignments.iter().map(|it| it.slot.known()).collect();
    let are_apart = slots.is_some_and(|slots| slots.iter().all_unique());
    let rewritten = |assignment: &Assignment| {
        let Assignment { when, slot, value, span } = assignment.clone();
        match slot.known().map(|it| it as Slot) {
            Some(own) if are_apart && lone_slot(&when) == Some(own) => {
                let old = Term::slot(own, (instance.domain(own).low, instance.domain(own).high));
                Assignment { when: TRUE, slot, value: Term::choose(when, value, old), span }
            }
            _ => Assignment { when, slot, value, span },
        }
    };
    assignments.iter().map(rewritten).collect()
}

impl Piece<'_> {
    fn raise_alarm_for(&self, fault: &Fault, found: &mut Cases) {
        if !self.may_leave_board || fault.kind != FaultKind::OffBoard {
            found.alarms.push(self.region.narrowed.clone());
        }
    }

    /// Narrows the region to where a term of one slot at most has a value that is wanted, and gives whether
    /// anything is left. `is_wanted` gives `None` for a value that is a fault.
    fn keep(
        &mut self,
        term: &Term,
        found: &mut Cases,
        is_wanted: impl Fn(i64) -> Option<bool>,
    ) -> Result<bool> {
        let verdict = |outcome: Result<i64, &Fault>| match outcome {
            Ok(value) => is_wanted(value),
            Err(fault) => {
                (self.may_leave_board && fault.kind == FaultKind::OffBoard).then_some(false)
            }
        };
        let Some(slot) = lone_slot(term) else {
            let verdict = verdict(term.value(&|_| 0));
            if verdict.is_none() {
                found.alarms.push(self.region.narrowed.clone());
            }
            return Ok(verdict == Some(true));
        };
        let mut wanted = vec![];
        let mut faulty = vec![];
        for (value, outcome) in self.region.outcomes(term, slot)? {
            match verdict(outcome) {
                Some(true) => wanted.push(value),
                Some(false) => {}
                None => faulty.push(value),
            }
        }
        if !faulty.is_empty() {
            let mut region = self.region.clone();
            region.narrow(slot, faulty.into());
            found.alarms.push(region.narrowed);
        }
        let is_any_left = !wanted.is_empty();
        if is_any_left && wanted.len() < self.region.values(slot).len() {
            self.region.narrow(slot, wanted.into());
        }
        Ok(is_any_left)
    }

    /// Turns each condition that reads one slot into a need, and gives whether the piece is still possible.
    /// It stops at one that reads more and may fail, since those after it must not hide that fault.
    fn absorb(&mut self, found: &mut Cases) -> Result<bool> {
        let mut has_narrowed = true;
        while has_narrowed {
            has_narrowed = false;
            let mut waiting = std::mem::take(&mut self.conditions);
            waiting.reverse();
            while let Some(condition) = waiting.pop() {
                if let Some(Op::All(parts)) = condition.op()
                    && lone_slot(&condition).is_none()
                {
                    waiting.extend(parts.iter().rev().cloned());
                    continue;
                }
                let reads_several =
                    |term: &Term| term.node().is_some_and(|it| it.reads.are_several());
                let condition = if reads_several(&condition) {
                    self.region.simplified(&condition)?
                } else {
                    condition
                };
                if !reads_several(&condition) {
                    if !self.keep(&condition, found, |value| Some(value == 1))? {
                        return Ok(false);
                    }
                    has_narrowed |= !self.conditions.is_empty();
                } else if let Some(Op::All(parts)) = condition.op() {
                    waiting.extend(parts.iter().rev().cloned());
                } else if let Some(parts) = forced_parts(&condition) {
                    waiting.extend(parts);
                } else if condition.may_fail() {
                    self.conditions.push(condition);
                    self.conditions.extend(waiting.drain(..).rev());
                } else {
                    self.conditions.push(condition);
                }
            }
        }
        Ok(true)
    }

    fn failing_condition(&self) -> Option<Term> {
        self.conditions.iter().find(|it| it.may_fail()).cloned()
    }

    /// Parts it by the outcome of one part of some terms. That reads the slot which looks to settle the most.
    fn split_on(&self, terms: &[Term]) -> Result<Vec<Self>> {
        const WORTH_OF_INDEX: usize = 1 << 16;
        let mut candidates = IndexMap::<Slot, (Term, usize)>::default();
        for term in terms {
            let term = self.region.simplified(term)?;
            each_lone_part(&term, self.region.budget, &mut |part, slot, is_index| {
                let (_, worth) = candidates.entry(slot).or_insert_with(|| (part.clone(), 0));
                *worth += if is_index { WORTH_OF_INDEX } else { 1 };
            })?;
        }
        let best = candidates.into_iter().rev().max_by_key(|(_, (_, worth))| *worth);
        let Some((slot, (part, _))) = best else {
            return Err(Limit::Work.into());
        };
        let mut classes = IndexMap::<Result<i64, i64>, Vec<i64>>::default();
        for (value, outcome) in self.region.outcomes(&part, slot)? {
            classes.entry(outcome.map_err(|_| value)).or_default().push(value);
        }
        if classes.len() < 2 {
            return Err(Limit::Work.into());
        }
        let piece = |values: Vec<i64>| {
            self.region.budget.spend(8 + self.conditions.len() / 4)?;
            let mut piece = self.clone();
            piece.region.narrow(slot, values.into());
            Ok(piece)
        };
        classes.into_values().rev().map(piece).collect()
    }
}
