//! A file's moves, written out once and run on packed states.
//!
//! A move whose condition starts by asking for one value of one slot is filed under that value, so
//! a state tries only the moves that it may allow.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::budget::Budget;
use crate::protocol::Result;
use crate::rules::eval::{Action, Evaluator};
use crate::rules::instance::Instance;
use crate::rules::syntax::{self, Force, Span};
use crate::rules::term::{Fault, FaultKind, Op, Pair, Slot, Term};
use crate::rules::value::Domain;
use crate::search::{Cost, Field, Layout, Move, Path, Space, Successors};
use crate::wording::quoted;

struct Compiled<'a> {
    instance: &'a Instance,
    slots: Vec<(Field, Domain)>,
    start: Vec<u64>,
    actions: Vec<Action<'a>>,
    /// For some slots, the moves that need each packed value; and the moves that are not filed.
    filed: Vec<(Field, HashMap<u64, Vec<Move>>)>,
    unfiled: Vec<Move>,
    rules: Vec<Term>,
    goal: Vec<Term>,
    /// The work of judging a state.
    work: usize,
    budget: &'a Budget,
}

#[derive(Clone)]
pub(in crate::rules) struct MoveSpace<'a> {
    compiled: Rc<Compiled<'a>>,
    /// For the move being tried: each slot that it assigns, the value, and where that is written.
    changes: Vec<(Slot, i64, Span)>,
    next: Vec<u64>,
}

impl<'a> MoveSpace<'a> {
    pub fn new(instance: &'a Instance, budget: &'a Budget) -> Result<Self> {
        Self::of_moves(instance, &instance.program.moves, budget)
    }

    pub fn of_moves(
        instance: &'a Instance,
        moves: &'a [syntax::Move],
        budget: &'a Budget,
    ) -> Result<Self> {
        budget.make_room(instance.slots().len() * size_of::<(Field, Domain)>())?;
        let mut layout = Layout::default();
        let field = |domain: &Domain| {
            (layout.bits(usize::BITS - (domain.len() - 1).leading_zeros()), domain.clone())
        };
        let slots: Vec<(Field, Domain)> =
            instance.slots().map(|slot| instance.domain(slot)).map(field).collect();
        let start = packed(&slots, &instance.start, layout.blank());

        let mut evaluator = Evaluator::open(instance, budget)?;
        let mut terms = |force| -> Result<Vec<Term>> {
            let mut terms = vec![];
            evaluator.rules(force, &mut |_, _, term| {
                terms.push(term);
                Ok(())
            })?;
            Ok(terms)
        };
        let rules = terms(Force::Rule)?;
        let goal = terms(Force::Goal)?;
        let actions = evaluator.actions(moves)?;

        let mut by_slot = std::collections::BTreeMap::<Slot, HashMap<u64, Vec<Move>>>::new();
        let mut unfiled = vec![];
        for (action, number) in actions.iter().zip(0..) {
            let need = first_need(&action.when);
            match need.and_then(|(slot, value)| Some((slot, instance.domain(slot).place(value)?))) {
                Some((slot, place)) => {
                    by_slot.entry(slot).or_default().entry(place as u64).or_default().push(number)
                }
                None => unfiled.push(number),
            }
        }
        let mut filed = vec![];
        for (slot, moves) in by_slot {
            let (field, _) = slots[slot as usize];
            filed.push((field, moves));
        }
        let work = rules.iter().chain(&goal).map(Term::size).sum::<usize>() / 4 + start.len();
        let compiled =
            Compiled { instance, slots, start, actions, filed, unfiled, rules, goal, work, budget };
        compiled.obeys_rules(&compiled.start)?;
        Ok(Self { compiled: Rc::new(compiled), changes: vec![], next: vec![] })
    }

    pub fn instance(&self) -> &'a Instance {
        self.compiled.instance
    }

    pub fn actions(&self) -> &[Action<'a>] {
        &self.compiled.actions
    }

    pub fn rules(&self) -> &[Term] {
        &self.compiled.rules
    }

    pub fn goal(&self) -> &[Term] {
        &self.compiled.goal
    }

    /// The truths that must all hold of a goal.
    pub fn goal_parts(&self) -> impl Iterator<Item = &Term> {
        self.goal().iter().flat_map(|it| {
            if let Some(Op::All(parts)) = it.op() { &parts[..] } else { std::slice::from_ref(it) }
        })
    }

    /// The values that the goal plainly asks of slots.
    pub fn asked(&self) -> impl Iterator<Item = (Slot, i64)> {
        self.goal_parts().filter_map(|it| match it.op()? {
            Op::Not(inner) if matches!(inner.op(), Some(Op::Slot(_))) => {
                first_need(inner).map(|(slot, _)| (slot, 0))
            }
            _ => first_need(it),
        })
    }

    /// A term's value in a state.
    pub fn value(&self, term: &Term, state: &[u64]) -> Result<i64> {
        term.value(&self.compiled.reader(state)).map_err(|fault| self.instance().error(fault))
    }

    /// The state in which the slots have some values.
    pub fn state(&self, values: &[Option<i64>]) -> Vec<u64> {
        packed(&self.compiled.slots, values, self.compiled.start.clone())
    }

    /// The states that some moves pass through, from the start to their end.
    pub fn states_along(&mut self, moves: &[Move]) -> Result<Vec<Vec<u64>>> {
        let mut states = vec![self.compiled.start.clone()];
        let mut successors = Successors::default();
        for (made, &action) in moves.iter().enumerate() {
            let mut ways = successors.fill(self, &states[made])?;
            let (.., next) = ways.find(|&(it, ..)| it == action).expect("the move is legal");
            states.push(next.to_vec());
        }
        Ok(states)
    }

    pub fn values(&self, state: &[u64]) -> Vec<Option<i64>> {
        self.compiled.instance.slots().map(self.compiled.reader(state)).map(Some).collect()
    }

    /// The start, changed as the goal asks; `None` unless that settles every slot that is on a grid.
    pub fn goal_values(&self) -> Option<Vec<i64>> {
        let instance = self.compiled.instance;
        let asked: HashMap<Slot, i64> = self.asked().collect();
        let mut values = vec![];
        for slot in instance.slots() {
            let item = instance.item_of(slot);
            match asked.get(&slot) {
                Some(&value) if instance.domain(slot).place(value).is_some() => values.push(value),
                _ if instance.program.is_on_grid(item) => return None,
                _ => values.push(instance.start[slot as usize]?),
            }
        }
        Some(values)
    }

    /// The words of a path to a goal, a move to a line. This also checks a path that the planner has found.
    pub fn write(&mut self, path: &Path) -> Result<String> {
        let compiled = self.compiled.clone();
        let mut successors = Successors::default();
        let mut state = compiled.start.clone();
        let mut lines = vec![];
        let mut lease = compiled.budget.lease();
        let mut total = 0;
        for &action in &path.moves {
            let words = |it: Move| {
                compiled.actions[it as usize]
                    .phrase
                    .text(compiled.instance, &compiled.reader(&state))
            };
            let line = words(action);
            let ways = successors.fill(self, &state)?;
            let (_, cost, next) =
                ways.clone().find(|&(it, ..)| it == action).expect("the move is legal");
            let is_namesake = |(other, its_cost, its_next)| {
                (its_cost != cost || its_next != next) && words(other) == line
            };
            if ways.clone().any(is_namesake) {
                let span = compiled.actions[action as usize].phrase.words.span;
                return Err(same_words(compiled.instance, span, &line).into());
            }
            state = next.to_vec();
            total += cost;
            compiled.budget.make_room_in(&lines, 1)?;
            // Joining the lines takes as much again as they do.
            lease.grow(size_of::<String>() + 2 * line.len())?;
            lines.push(line);
        }
        assert!(self.is_goal(&state) && total == path.cost, "the path wins at its cost");
        Ok(lines.join("\n"))
    }

    /// Makes a move in `self.next` and gives its cost, if the move exists.
    #[inline]
    fn try_move(&mut self, state: &[u64], action: &Action<'_>) -> Result<Option<Cost>> {
        let Self { compiled, changes, next } = self;
        let instance = compiled.instance;
        let read = compiled.reader(state);
        changes.clear();
        let cost = match effects(action, &read, changes) {
            Ok(Some(cost)) => checked_cost(instance, action.phrase.words.span, cost)?,
            Err(fault) if fault.kind != FaultKind::OffBoard => return Err(instance.error(fault)),
            _ => return Ok(None),
        };
        next.clear();
        next.extend_from_slice(state);
        for &(slot, value, span) in changes.iter() {
            let (field, domain) = &compiled.slots[slot as usize];
            let place = domain.place(value).ok_or_else(|| outside(instance, slot, value, span))?;
            field.set(next, place as u64);
        }
        if let Some(&(slot, _, span)) =
            changes.iter().find(|&&(slot, value, _)| compiled.reader(next)(slot) != value)
        {
            return Err(two_values(instance, slot, span));
        }
        compiled.budget.spend(compiled.work + changes.len())?;
        Ok(compiled.obeys_rules(next)?.then_some(cost))
    }
}

fn packed(slots: &[(Field, Domain)], values: &[Option<i64>], mut state: Vec<u64>) -> Vec<u64> {
    for ((field, domain), value) in slots.iter().zip(values) {
        field.set(&mut state, value.and_then(|it| domain.place(it)).unwrap_or(0) as u64);
    }
    state
}

/// A move's cost, with its assignments added to `changes`; `None` if its condition is false.
#[inline]
fn effects<'t>(
    action: &'t Action<'_>,
    read: &impl Fn(Slot) -> i64,
    changes: &mut Vec<(Slot, i64, Span)>,
) -> Result<Option<i64>, &'t Fault> {
    if action.when.value(read)? == 0 {
        return Ok(None);
    }
    for assignment in &action.assignments {
        if assignment.when.value(read)? == 1 {
            changes.push((
                assignment.slot.value(read)? as Slot,
                assignment.value.value(read)?,
                assignment.span,
            ));
        }
    }
    action.cost.value(read).map(Some)
}

/// The slot and the value that a condition asks for first.
fn first_need(when: &Term) -> Option<(Slot, i64)> {
    let slot = |term: &Term| if let Op::Slot(slot) = term.op()? { Some(*slot) } else { None };
    match when.op()? {
        Op::All(parts) => first_need(&parts[0]),
        Op::Slot(slot) => Some((*slot, 1)),
        Op::Pair(Pair::Equal, [open, Term::Known(value)] | [Term::Known(value), open]) => {
            Some((slot(open)?, *value))
        }
        _ => None,
    }
}

impl Compiled<'_> {
    #[inline]
    fn reader(&self, state: &[u64]) -> impl Fn(Slot) -> i64 {
        move |slot| {
            let (field, domain) = &self.slots[slot as usize];
            domain.get(field.get(state) as usize)
        }
    }

    /// A fault in a rule or in the goal is an error, unless another of them is plainly false.
    fn all_hold(&self, terms: &[Term], state: &[u64]) -> Result<bool> {
        let read = self.reader(state);
        let mut fault = None;
        for term in terms {
            match term.value(&read) {
                Ok(0) => return Ok(false),
                result => fault = fault.or(result.err()),
            }
        }
        fault.map_or(Ok(true), |fault| Err(self.instance.error(fault)))
    }

    fn obeys_rules(&self, state: &[u64]) -> Result<bool> {
        self.all_hold(&self.rules, state)
    }
}

impl Space for MoveSpace<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        let start = &self.compiled.start;
        self.compiled.obeys_rules(start).is_ok_and(|it| it).then(|| start.clone())
    }

    /// A state whose goal meets a fault is no goal, and so is expanded, which reports the fault.
    fn is_goal(&self, state: &[u64]) -> bool {
        self.compiled.all_hold(&self.compiled.goal, state).is_ok_and(|it| it)
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        let compiled = self.compiled.clone();
        if compiled.goal.iter().any(Term::may_fail) {
            compiled.all_hold(&compiled.goal, state)?;
        }
        compiled.budget.spend(compiled.filed.len())?;
        let filed = compiled.filed.iter().filter_map(|(field, moves)| moves.get(&field.get(state)));
        for &number in filed.flatten().chain(&compiled.unfiled) {
            let action = &compiled.actions[number as usize];
            compiled.budget.spend(1 + action.when.size() / 8)?;
            if let Some(cost) = self.try_move(state, action)? {
                out.make_room(state.len(), compiled.budget)?;
                out.add(&self.next, number, cost);
            }
        }
        Ok(())
    }
}

pub(super) fn checked_cost(instance: &Instance, span: Span, cost: i64) -> Result<Cost> {
    let refusal = || {
        instance
            .program
            .error(span, format!("this move costs {cost}, but a cost is from 1 to {}", i32::MAX))
    };
    Ok(i32::try_from(cost).ok().filter(|&it| it >= 1).ok_or_else(refusal)? as Cost)
}

pub(super) fn outside(
    instance: &Instance,
    slot: Slot,
    value: i64,
    span: Span,
) -> crate::protocol::Stop {
    let message = instance.outside(&instance.slot_name(slot), instance.domain(slot), value);
    instance
        .program
        .error(span, message)
        .hint("keep the move from that with an `if`, or widen the type")
        .into()
}

pub(super) fn two_values(instance: &Instance, slot: Slot, span: Span) -> crate::protocol::Stop {
    let message =
        format!("this move gives {} two values at once", quoted(instance.slot_name(slot)));
    instance.program.error(span, message).hint("a move's assignments are simultaneous").into()
}

pub(super) fn same_words(instance: &Instance, span: Span, words: &str) -> crate::protocol::Error {
    let message = format!("two moves that differ are both called {}", quoted(words));
    instance
        .program
        .error(span, message)
        .hint("put what tells them apart in the words, as in \"slide {a} to {b}\"")
}
