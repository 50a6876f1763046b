//! Runs whole rules and moves, once for each binding of their names.

use itertools::Itertools;

use super::blame::{Blame, Evidence};
use super::{Datum, Interpreter, Trouble};
use crate::board::Spot;
use crate::budget::Budget;
use crate::protocol::{Place, Reason, Result};
use crate::rules::instance::{Filling, Instance, Voice};
use crate::rules::syntax::{Effect, Force, Form, Role, Rule, Span, Words};
use crate::rules::term::{FaultKind, Slot, Term};
use crate::rules::value::Sort;

const MOST_REASONS: usize = 100;

/// The most lists inside each other that go into words.
const DEEPEST_LIST: usize = 5;

/// A move whose conditions hold.
pub(in crate::rules) struct Made {
    pub words: String,
    pub span: Span,
    pub cost: i64,
    /// Each slot that it sets, the value, and where the file says so.
    pub assignments: Vec<(Slot, i64, Span)>,
}

/// The cases of some rules that values break, each in its author's words. A case that needs a slot with no
/// value is passed over. A fault is an error only if no rule is broken.
pub(in crate::rules) fn broken<'a>(
    instance: &Instance,
    rules: impl IntoIterator<Item = &'a Rule>,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<Vec<Reason>> {
    let mut reasons = vec![];
    each_failure(instance, rules, slots, budget, |this, rule| {
        if reasons.len() < MOST_REASONS {
            reasons.push(this.reason(rule)?);
        }
        Ok(())
    })?;
    Ok(reasons)
}

/// Whether [`broken`] would give anything, without the work of finding the words.
pub(in crate::rules) fn is_any_broken<'a>(
    instance: &Instance,
    rules: impl IntoIterator<Item = &'a Rule>,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<bool> {
    each_failure(instance, rules, slots, budget, |_, _| Ok(()))
}

/// Visits each case that fails, with its names bound. Gives whether there was one.
fn each_failure<'a>(
    instance: &Instance,
    rules: impl IntoIterator<Item = &'a Rule>,
    slots: &[Option<i64>],
    budget: &Budget,
    mut visit: impl FnMut(&mut Interpreter<'_>, &Rule) -> Result<()>,
) -> Result<bool> {
    let mut interpreter = Interpreter::new(instance, slots, budget);
    let mut has_failed = false;
    let mut first_fault = None;
    for rule in rules {
        interpreter.each(&rule.clauses, &mut |this, trouble| {
            this.read.clear();
            this.blamed.clear();
            match this.one_unless(trouble, &rule.body)? {
                Ok(0) => {
                    has_failed = true;
                    visit(this, rule)?;
                }
                Err(Trouble::Fault(fault)) => _ = first_fault.get_or_insert(fault),
                Ok(_) | Err(Trouble::Unset) => {}
            }
            Ok(())
        })?;
    }
    match first_fault {
        Some(fault) if !has_failed => Err(instance.error(&fault)),
        _ => Ok(has_failed),
    }
}

/// A rule by its words, to stand in a sentence.
pub(in crate::rules) fn the_rule(words: &str) -> String {
    // Words that are few, or have a capital, may be a title and no clause.
    let is_title = words.split(' ').count() < 3 || words.starts_with(char::is_uppercase);
    if is_title { format!("the rule “{words}”") } else { format!("the rule that {words}") }
}

/// A sentence for a rule that is broken. `flaw` is what is wrong, if that is known.
pub(in crate::rules) fn breach(flaw: Option<&str>, words: &str) -> String {
    let rule = the_rule(words);
    match flaw {
        Some(flaw) => format!("{flaw}, against {rule}"),
        None => format!("this breaks {rule}"),
    }
}

/// The borders of divisions that have one region on both sides.
pub(in crate::rules) fn idle_borders(
    instance: &Instance,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Vec<Reason> {
    let mut interpreter = Interpreter::new(instance, slots, budget);
    let divisions = instance.program.variables().filter(|(_, variable)| variable.is_division);
    let borders =
        divisions.flat_map(|(item, _)| interpreter.idle_borders(item).unwrap_or_default());
    let reason = |border| {
        let board = instance.board();
        let text = format!("the border at {} has one region on both sides", board.name(border));
        Reason::new(text).at([board.place(border)])
    };
    borders.take(MOST_REASONS).map(reason).collect()
}

/// The first case of some statements that the puzzle itself breaks: its words, and its spots.
pub(in crate::rules) fn first_breach<'r>(
    instance: &Instance,
    rules: impl Iterator<Item = &'r Rule>,
    budget: &Budget,
) -> Result<Option<(String, Vec<Spot>)>> {
    let mut interpreter = Interpreter::new(instance, &instance.start, budget);
    let mut breach = None;
    for rule in rules {
        interpreter.each(&rule.clauses, &mut |this, trouble| {
            match this.one_unless(trouble, &rule.body)? {
                Ok(0) if breach.is_none() => {
                    breach = Some((this.words(&rule.words, Voice::Notation)?, this.subjects()))
                }
                Err(Trouble::Fault(fault)) if breach.is_none() => {
                    return Err(instance.error(&fault));
                }
                _ => {}
            }
            Ok(())
        })?;
    }
    Ok(breach)
}

/// The moves that can be made in a state. One that leaves the board does not exist.
pub(in crate::rules) fn moves(
    instance: &Instance,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<Vec<Made>> {
    let mut interpreter = Interpreter::new(instance, slots, budget);
    let mut all = vec![];
    for action in &instance.program.moves {
        interpreter.each(&action.clauses, &mut |this, mut trouble| {
            this.read.clear();
            let mut assignments = vec![];
            for effect in &action.effects {
                if trouble.is_none() {
                    trouble = this.assign(effect, &mut assignments)?;
                }
            }
            let cost = match (trouble, &action.cost) {
                (Some(trouble), _) => Err(trouble),
                (None, Some(cost)) => this.one(cost)?,
                (None, None) => Ok(1),
            };
            match cost {
                Ok(cost) => {
                    this.budget.make_room_in(&all, 1)?;
                    all.push(Made {
                        words: this.words(&action.words, Voice::Name)?,
                        span: action.words.span,
                        cost,
                        assignments,
                    });
                }
                Err(Trouble::Fault(fault)) if fault.kind != FaultKind::OffBoard => {
                    return Err(instance.error(&fault));
                }
                Err(_) => {}
            }
            this.spend(32, action.words.span)
        })?;
    }
    Ok(all)
}

impl Interpreter<'_> {
    /// Adds an effect's assignments, and gives the first trouble that it meets.
    fn assign(
        &mut self,
        effect: &Effect,
        assignments: &mut Vec<(Slot, i64, Span)>,
    ) -> Result<Option<Trouble>> {
        let item = effect.target.item().expect("it was checked");
        let first = self.instance.declared(item).first_slot.expect("it is a state");
        let indices =
            if let Form::Index(_, indices) = &effect.target.form { &indices[..] } else { &[] };
        let span = effect.target.span.to(effect.value.span);
        let mut first_trouble = None;
        self.each(&effect.clauses, &mut |this, trouble| {
            let place = match trouble {
                Some(trouble) => Err(trouble),
                None => this.place(item, indices, effect.target.span)?,
            };
            let value = match &place {
                Ok(_) => this.one(&effect.value)?,
                Err(trouble) => Err(trouble.clone()),
            };
            this.budget.make_room_in(assignments, 1)?;
            match (place, value) {
                (Ok(place), Ok(value)) => assignments.push((first + place as Slot, value, span)),
                (Err(trouble), _) | (_, Err(trouble)) => _ = first_trouble.get_or_insert(trouble),
            }
            this.spend(16, span)
        })?;
        Ok(first_trouble)
    }

    fn words(&mut self, words: &Words, voice: Voice) -> Result<String> {
        let mut filling = Filling::new(self.instance, voice);
        for (piece, hole) in &words.pieces {
            filling.add_text(piece);
            if let Some(hole) = hole
                && !filling.is_full()
            {
                filling.add_value(hole, &self.value(hole)?.for_words(DEEPEST_LIST), &Term::known);
            }
        }
        Ok(filling.finish())
    }

    /// The spots that the case in hand has names for.
    fn subjects(&self) -> Vec<Spot> {
        let spot = |datum: &Datum| {
            if let Datum::One(Sort::Spot, spot) = datum { Some(*spot as Spot) } else { None }
        };
        self.stack.iter().filter_map(spot).collect()
    }

    /// What is wrong with the case in hand, which has just failed.
    fn reason(&mut self, rule: &Rule) -> Result<Reason> {
        let instance = self.instance;
        let is_about_answer = rule.force == Force::Rule && self.program.has(Role::Find);
        let blame = if is_about_answer { self.blame_for(&rule.body)? } else { None };
        let Blame { words: flaw, evidence, is_exact } = blame.unwrap_or_else(|| Blame {
            evidence: Evidence { slots: self.read.clone(), spots: self.blamed.clone() },
            ..Blame::default()
        });
        let subjects = if self.program.is_pencil && !is_exact { self.subjects() } else { vec![] };
        let shown = evidence.slots.iter().unique().filter(|&slot| instance.slots().contains(slot));
        let mut places: Vec<Place> =
            subjects.into_iter().map(|spot| instance.board().place(spot)).collect();
        places.extend(shown.map(|&slot| instance.place(slot)));
        places.extend(evidence.spots.iter().map(|&spot| instance.board().place(spot)));
        if !instance.has_grid() {
            places.push(self.words(&rule.words, Voice::Name)?.into());
        }
        let words = self.words(&rule.words, Voice::Prose)?;
        let text = match rule.force {
            Force::Lemma => format!("a lemma does not follow: {words}"),
            Force::Goal => format!("the goal is not reached: {words}"),
            _ => breach(flaw.as_deref(), &words),
        };
        Ok(Reason::new(text).at(places.iter().map(Place::to_string).unique()))
    }
}
