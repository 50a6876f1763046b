//! Writes rules and moves out, once for each binding of their names.

use super::Evaluator;
use crate::protocol::Result;
use crate::rules::instance::{Filling, Instance, Voice};
use crate::rules::syntax::{Effect, Force, Form, Move, Rule, Span, Words};
use crate::rules::term::{Slot, TRUE, Term};
use crate::rules::value::{Sort, Value};

/// Words with their values, which may depend on the state.
pub(in crate::rules) struct Phrase<'p> {
    pub words: &'p Words,
    pub values: Vec<Value>,
}

impl Phrase<'_> {
    /// A move's words, as answers write them.
    pub fn text(&self, instance: &Instance, slots: &impl Fn(Slot) -> i64) -> String {
        self.filled(instance, Voice::Name, &|term| term.value(slots).ok())
    }

    /// The same where only some slots are known, with `?` for what reads another.
    pub fn partial_text(
        &self,
        instance: &Instance,
        slots: &impl Fn(Slot) -> Option<i64>,
    ) -> String {
        self.filled(instance, Voice::Name, &|term| {
            let is_known = std::cell::Cell::new(true);
            let read = |slot| {
                is_known.set(is_known.get() && slots(slot).is_some());
                slots(slot).unwrap_or(instance.domain(slot).low)
            };
            let value = term.value(&read).ok()?;
            is_known.get().then_some(value)
        })
    }

    /// The words as a sentence, with `?` for what is not known.
    pub fn open_text(&self, instance: &Instance) -> String {
        self.filled(instance, Voice::Prose, &Term::known)
    }

    /// The first place or places in its braces, as a sentence has them.
    pub fn subject(&self, instance: &Instance) -> Option<String> {
        let is_place =
            |value: &&Value| matches!(value, Value::One(Sort::Spot, _)) || value.lists_spots();
        self.values.iter().find(is_place).map(|value| instance.describe(value, &Term::known))
    }

    /// The words as the place of a case that has no other.
    pub fn place(&self, instance: &Instance) -> String {
        self.filled(instance, Voice::Name, &Term::known)
    }

    fn filled(
        &self,
        instance: &Instance,
        voice: Voice,
        known: &impl Fn(&Term) -> Option<i64>,
    ) -> String {
        let mut filling = Filling::new(instance, voice);
        for (number, (piece, hole)) in self.words.pieces.iter().enumerate() {
            filling.add_text(piece);
            if let Some(hole) = hole
                && let Some(value) = self.values.get(number)
                && !filling.is_full()
            {
                filling.add_value(hole, value, known);
            }
        }
        filling.finish()
    }
}

/// Takes a case of a rule: its words, and the truth that must hold.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>, Phrase<'a>, Term) -> Result<()>;

/// One move, written out.
pub(in crate::rules) struct Action<'p> {
    pub phrase: Phrase<'p>,
    pub when: Term,
    pub cost: Term,
    pub assignments: Vec<Assignment>,
}

#[derive(Clone)]
pub(in crate::rules) struct Assignment {
    pub when: Term,
    /// The slot's number.
    pub slot: Term,
    pub value: Term,
    pub span: Span,
}

impl<'a> Evaluator<'a> {
    fn phrase(&mut self, words: &'a Words) -> Result<Phrase<'a>> {
        let values = words
            .pieces
            .iter()
            .flat_map(|(_, hole)| hole)
            .map(|it| self.value(it))
            .collect::<Result<_>>()?;
        Ok(Phrase { words, values })
    }

    /// The values of the names that the clauses of the rule in hand have bound.
    pub fn subjects(&self) -> &[Value] {
        &self.stack
    }

    /// Passes on each case of the rules of a force, unless it is known to hold.
    pub fn rules(&mut self, force: Force, visit: Visit<'_, 'a>) -> Result<()> {
        self.program.rules_of(force).try_for_each(|rule| self.rule(rule, visit))
    }

    /// Passes on each case of one rule, unless it is known to hold.
    pub fn rule(&mut self, rule: &'a Rule, visit: Visit<'_, 'a>) -> Result<()> {
        self.cases(rule, &mut |this, holds| {
            let phrase = this.phrase(&rule.words)?;
            visit(this, phrase, holds)
        })
    }

    /// The same, with no words.
    pub fn cases(
        &mut self,
        rule: &Rule,
        visit: &mut dyn FnMut(&mut Self, Term) -> Result<()>,
    ) -> Result<()> {
        self.each(&rule.clauses, &TRUE, &mut |this, when| {
            let holds = when.implies(this.term(&rule.body)?);
            if holds.known() == Some(1) {
                return Ok(());
            }
            this.spend(16, rule.words.span)?;
            visit(this, holds)
        })
    }

    /// Each case of some moves, unless it is known to be impossible.
    pub fn actions(&mut self, moves: &'a [Move]) -> Result<Vec<Action<'a>>> {
        let mut actions = vec![];
        for action in moves {
            self.each(&action.clauses, &TRUE, &mut |this, when| {
                let mut assignments = vec![];
                for effect in &action.effects {
                    this.assign(effect, &mut assignments)?;
                }
                let cost = match &action.cost {
                    Some(cost) => this.term(cost)?,
                    None => Term::Known(1),
                };
                actions.push(Action {
                    phrase: this.phrase(&action.words)?,
                    when: when.clone(),
                    cost,
                    assignments,
                });
                this.lease.grow(4 * size_of::<Action<'_>>()).and(this.spend(32, action.words.span))
            })?;
        }
        Ok(actions)
    }

    /// Adds each case of an effect.
    fn assign(&mut self, effect: &Effect, assignments: &mut Vec<Assignment>) -> Result<()> {
        let Effect { target, value, clauses } = effect;
        let item = target.item().expect("it was checked");
        let first = self.instance.declared(item).first_slot.expect("it is a state");
        let indices = if let Form::Index(_, indices) = &target.form { &indices[..] } else { &[] };
        let span = target.span.to(value.span);
        self.each(clauses, &TRUE, &mut |this, when| {
            let mut number =
                |_: &mut Self, place| Value::known(Sort::Number, i64::from(first) + place as i64);
            let slot = this.at(item, target.span, indices, &mut number)?.term();
            let value = this.term(value)?;
            assignments.push(Assignment { when: when.clone(), slot, value, span });
            this.lease.grow(2 * size_of::<Assignment>()).and(this.spend(16, span))
        })
    }
}
