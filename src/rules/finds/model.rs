//! Writes an instance's clues, rules and lemmas out as a model.

use super::encode::Encoder;
use crate::budget::Budget;
use crate::constraint::{Constraint, Formula, Model};
use crate::protocol::Result;
use crate::rules::eval::Evaluator;
use crate::rules::instance::Instance;
use crate::rules::syntax::{Force, Rule};
use crate::rules::term::Term;
use crate::wording::grouped;

/// The most values that all unknowns together may choose from.
const MAX_CHOICES: usize = 4_000_000;

pub(super) struct Builder<'i, 'b> {
    instance: &'i Instance,
    encoder: Encoder<'i, 'b>,
    /// The cases stated so far that may meet a fault.
    risky: Vec<Term>,
}

impl<'i, 'b> Builder<'i, 'b> {
    /// Starts with the unknowns alone.
    pub fn new(instance: &'i Instance, budget: &'b Budget) -> Result<Self> {
        let mut choices = 0usize;
        for slot in instance.slots() {
            choices = choices.saturating_add(instance.domain(slot).len());
            if choices > MAX_CHOICES {
                let most = grouped(MAX_CHOICES);
                let message =
                    format!("the unknowns may have at most {most} possible values in all");
                let name = instance.program.items[instance.locate(slot).0].name;
                return Err(instance.program.error(name, message).into());
            }
        }
        Ok(Self { instance, encoder: Encoder::new(instance, budget), risky: vec![] })
    }

    /// The model, and its cases that may meet a fault.
    pub fn finish(self) -> Result<(Model<'b>, Vec<Term>)> {
        Ok((self.encoder.finish()?, self.risky))
    }

    /// Without a board, the rules are all that a setter could drop.
    fn rules_are_clues(&self) -> bool {
        self.instance.board.is_none()
    }

    pub fn add_clues(&mut self) -> Result<()> {
        for slot in self.instance.slots() {
            if let Some(value) = self.instance.start[slot as usize] {
                let fact = self.encoder.is(slot, value);
                self.encoder.model.clue(self.instance.place(slot), "a given value", fact)?;
            }
        }
        Ok(())
    }

    pub fn add_rules(&mut self) -> Result<()> {
        let program = &self.instance.program;
        let mut evaluator = Evaluator::open(self.instance, self.encoder.budget)?;
        for (rule, number) in program.rules_of(Force::Rule).zip(1..) {
            let cases = self.add(&mut evaluator, rule)?;
            // A rule that plainly holds has no case to name it by, so it goes by its number.
            if cases == 0 && self.rules_are_clues() {
                let nothing: [Constraint; 0] = [];
                self.encoder.model.clue(number.to_string(), program.words_of(rule), nothing)?;
            }
        }
        Ok(())
    }

    pub fn add_lemmas(&mut self, lemmas: &[&'i Rule]) -> Result<()> {
        if lemmas.is_empty() {
            return Ok(());
        }
        let mut evaluator = Evaluator::open(self.instance, self.encoder.budget)?;
        lemmas.iter().try_for_each(|lemma| self.add(&mut evaluator, lemma).map(drop))
    }

    /// Adds each case as "it holds, or meets a fault". A solution that does meet one is then an
    /// error, so a fault is never taken for a broken rule. Gives the number of cases.
    fn add<'e>(&mut self, evaluator: &mut Evaluator<'e>, rule: &'e Rule) -> Result<usize> {
        let (instance, budget) = (self.instance, self.encoder.budget);
        let mut cases = 0;
        evaluator.rule(rule, &mut |_, phrase, holds| {
            cases += 1;
            if let Some(fault) = holds.fault() {
                return Err(instance.error(fault));
            } else if holds.may_fail() {
                self.risky.push(holds.clone());
            }
            let is_met = Term::any([holds.fails(budget)?, holds]);
            let constraints = self.encoder.constraints(&is_met, rule.words.span)?;
            let words = phrase.open_text(instance);
            let rules_are_clues = self.rules_are_clues();
            let model = &mut self.encoder.model;
            match (rule.force, rules_are_clues) {
                (Force::Lemma, true) => model.implied_by_clues(words, constraints),
                (Force::Lemma, false) => model.implied(words, constraints),
                (_, true) => model.clue(words.clone(), words, constraints),
                (_, false) => model.rule(words, constraints),
            }
        })?;
        Ok(cases)
    }

    /// Demands that some case of a lemma is false, or meets a fault.
    pub fn deny(&mut self, lemma: &'i Rule) -> Result<()> {
        let (instance, budget) = (self.instance, self.encoder.budget);
        let mut denials = vec![];
        Evaluator::open(instance, budget)?.rule(lemma, &mut |_, _, holds| {
            if let Some(fault) = holds.fault() {
                return Err(instance.error(fault));
            }
            let is_denied = Term::any([holds.fails(budget)?, holds.not()]);
            budget.make_room_in(&denials, 1)?;
            denials.push(self.encoder.formula(&is_denied, true)?);
            Ok(())
        })?;
        self.encoder.model.rule("the lemma is false", [Formula::any(denials)])
    }
}
