//! Writes an instance's clues, rules and lemmas out as a model.

use itertools::Itertools;

use super::encode::Encoder;
use super::lesson::{Teaching, slots_of};
use crate::board::Spot;
use crate::budget::Budget;
use crate::constraint::{Basis, Constraint, Formula, Model, Var};
use crate::protocol::{Place, Reason, Result};
use crate::rules::eval::{Evaluator, Phrase};
use crate::rules::instance::Instance;
use crate::rules::syntax::{Force, Role, Rule, Sources};
use crate::rules::term::{Slot, Term};
use crate::rules::value::{Sort, Value};
use crate::wording::grouped;

/// The most values that all unknowns together may choose from.
const MAX_CHOICES: usize = 4_000_000;

/// Fails if the unknowns have too many values.
pub(super) fn check_choices(instance: &Instance) -> Result<()> {
    let program = &instance.program;
    let finds = program.variables().filter(|(_, variable)| variable.role == Role::Find);
    let mut choices = 0usize;
    for (item, _) in finds.sorted_by_key(|(_, variable)| variable.is_helper) {
        let shape = instance.declared(item);
        choices = choices.saturating_add(shape.len().saturating_mul(shape.values.len()));
        if choices > MAX_CHOICES {
            let most = grouped(MAX_CHOICES);
            let message = format!("the unknowns may have at most {most} possible values in all");
            return Err(program.error(program.items[item].name, message).into());
        }
    }
    Ok(())
}

pub(super) struct Builder<'i, 'b> {
    pub instance: &'i Instance,
    pub encoder: Encoder<'i, 'b>,
    pub teaching: Option<Teaching>,
    /// The cases stated so far that may meet a fault.
    risky: Vec<Term>,
    /// If it is set, each case is a clue whose place is its number here.
    pub cases: Option<Vec<Reason>>,
    /// Whether the puzzle is being made. Nobody reads its rules' words, and its clues have scopes.
    pub is_draft: bool,
    /// Whether patterns are used without proof.
    pub trusts_patterns: bool,
}

impl<'i, 'b> Builder<'i, 'b> {
    /// Starts with the unknowns alone.
    pub fn new(instance: &'i Instance, budget: &'b Budget) -> Result<Self> {
        check_choices(instance)?;
        let mut model = Model::new(budget);
        let size = |slot| instance.domain(slot).len();
        for slot in instance.slots() {
            model.unknown(size(slot));
        }
        for slot in instance.helper_slots() {
            model.helper(size(slot));
        }
        Ok(Self::on(instance, model))
    }

    /// Goes on with a model whose first variables are the slots.
    pub fn on(instance: &'i Instance, model: Model<'b>) -> Self {
        Self {
            instance,
            encoder: Encoder::new(instance, model),
            teaching: None,
            risky: vec![],
            cases: None,
            is_draft: false,
            trusts_patterns: false,
        }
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
            let start = self.instance.start[slot as usize];
            if let Some(fact) = start.and_then(|value| self.encoder.is(slot, value)) {
                self.encoder.model.given(self.instance.place(slot), fact)?;
            }
        }
        Ok(())
    }

    /// Gives slots the values that an answer has, and demands that some pairs of truths differ.
    pub fn add_answer(&mut self, slots: &[Option<i64>], opposed: &[[Slot; 2]]) -> Result<()> {
        let encoder = &mut self.encoder;
        let has = |slot, value| encoder.is(slot, value).unwrap_or(!encoder.always);
        let values = (0..).zip(slots).filter_map(|(slot, value)| Some(has(slot, (*value)?).into()));
        let differ = opposed.iter().map(|&[a, b]| Formula::iff(has(a, 0), !has(b, 0)));
        let demands: Vec<Formula> = values.chain(differ).collect();
        encoder.model.rule("it is as the answer has it", demands)
    }

    pub fn add_divisions(&mut self, evaluator: &mut Evaluator<'_>) -> Result<()> {
        let program = &self.instance.program;
        for (item, _) in program.variables().filter(|(_, variable)| variable.is_division) {
            let division =
                self.encoder.division(&evaluator.grouping(item, program.items[item].name)?)?;
            self.encoder.model.rule("a border parts two regions", [division])?;
        }
        Ok(())
    }

    pub fn add_rules(&mut self) -> Result<()> {
        let program = &self.instance.program;
        let mut evaluator = Evaluator::open(self.instance, self.encoder.budget)?;
        self.add_divisions(&mut evaluator)?;
        for (rule, number) in program.rules_of(Force::Rule).zip(1..) {
            let cases = self.add(&mut evaluator, rule)?;
            // A rule that plainly holds has no case to name it by, so it goes by its number.
            if cases == 0 && self.rules_are_clues() && self.cases.is_none() {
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
        for lemma in lemmas {
            self.add(&mut evaluator, lemma)?;
        }
        Ok(())
    }

    /// That a case holds, or meets a fault. A solution that does meet one is then an error, so a fault is
    /// never taken for a broken rule.
    pub fn or_fails(&mut self, holds: Term) -> Result<Term> {
        if let Some(fault) = holds.fault() {
            return Err(self.instance.error(fault));
        }
        if !holds.may_fail() {
            return Ok(holds);
        }
        self.risky.push(holds.clone());
        Ok(Term::any([holds.fails(self.encoder.budget)?, holds]))
    }

    /// Gives the number of cases.
    fn add<'e>(&mut self, evaluator: &mut Evaluator<'e>, rule: &'e Rule) -> Result<usize> {
        let instance = self.instance;
        let mut cases = 0;
        evaluator.rule(rule, &mut |evaluator, phrase, holds| {
            cases += 1;
            let is_met = self.or_fails(holds.clone())?;
            let note = self.note(rule, &phrase, evaluator.subjects(), &holds);
            let constraints = self.encoder.constraints(&is_met, rule.words.span)?;
            let words = self.words(&phrase);
            let has_scope = self.is_draft && rule.sources.loose.is_some();
            let scope = if has_scope { self.scope(&is_met) } else { None };
            let rules_are_clues = self.rules_are_clues();
            let subjects = evaluator.subjects();
            let model = &mut self.encoder.model;
            if let Some(cases) = &mut self.cases {
                let spots = subjects.iter().filter_map(spot).map(|it| instance.board().place(it));
                cases.push(Reason::new(words).at(spots));
                return model.clue((cases.len() - 1).to_string(), "", constraints);
            }
            let loose = rule
                .sources
                .loose
                .and_then(|(name, layer)| instance.clue_place(layer, spot(&subjects[name])?));
            match (rule.force, loose) {
                (Force::Lemma, _) if rules_are_clues || instance.program.has(Role::Clue) => {
                    model.implied_by_clues(words, constraints)?
                }
                (Force::Lemma, _) => model.implied(words, constraints)?,
                _ if rules_are_clues => model.clue(phrase.place(instance), words, constraints)?,
                (_, Some(place)) => model.clue(place, words, constraints)?,
                (_, None) => model.rule(words, constraints)?,
            }
            if rule.force == Force::Rule {
                model.base_on(basis(instance, &rule.sources, subjects, &phrase));
            }
            if let Some(scope) = scope {
                model.set_scope(scope);
            }
            if let Some(note) = note {
                model.note(note);
            }
            Ok(())
        })?;
        Ok(cases)
    }

    pub fn words(&self, phrase: &Phrase<'_>) -> String {
        if self.is_draft { String::new() } else { phrase.open_text(self.instance) }
    }

    /// The unknowns that decide a truth, unless it reads a helper or the whole board.
    fn scope(&self, truth: &Term) -> Option<Vec<Var>> {
        let unknown = |slot: Slot| {
            self.instance.slots().contains(&slot).then(|| self.encoder.unknowns[slot as usize])
        };
        slots_of(truth)?.into_iter().map(unknown).collect()
    }

    /// Demands the cases of some statements, but for those that need a hidden number.
    pub fn add_loosely(&mut self, rules: &[&'i Rule]) -> Result<()> {
        let instance = self.instance;
        let budget = self.encoder.budget;
        let mut evaluator = Evaluator::open(instance, budget)?;
        self.add_divisions(&mut evaluator)?;
        for rule in rules {
            evaluator.rule(rule, &mut |_, _, holds| {
                if holds.is_hidden() {
                    return Ok(());
                }
                if let Some(fault) = holds.fault() {
                    return Err(instance.error(fault));
                }
                let is_met = Term::any([holds.fails(budget)?, holds]);
                let constraints = self.encoder.constraints(&is_met, rule.words.span)?;
                self.encoder.model.rule("", constraints)
            })?;
        }
        Ok(())
    }

    /// Demands that some case of a lemma is false, or meets a fault.
    pub fn deny(&mut self, lemma: &'i Rule) -> Result<()> {
        let instance = self.instance;
        let budget = self.encoder.budget;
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

pub(super) fn spot(value: &Value) -> Option<Spot> {
    if let Value::One(Sort::Spot, Term::Known(spot)) = value { Some(*spot as Spot) } else { None }
}

/// The place of the region that a label stands for.
pub(super) fn label_place(instance: &Instance, value: &Value) -> Option<Place> {
    let Value::One(Sort::Label, label) = value else { return None };
    Some(format!("region {}", instance.labels.name(label.known()?)).into())
}

/// The structural clues that a case is about or, if there are none, whether it depends on their layout.
fn basis(instance: &Instance, sources: &Sources, subjects: &[Value], phrase: &Phrase<'_>) -> Basis {
    let place = |&(name, layer): &(usize, Option<usize>)| match (&subjects[name], layer) {
        (label @ Value::One(Sort::Label, _), None) => label_place(instance, label),
        (region, None) => Some(instance.board().place(spot(region)?)),
        (subject, Some(layer)) => instance.clue_place(layer, spot(subject)?),
    };
    let clues: Vec<Place> = sources.structural.iter().filter_map(place).collect();
    if !clues.is_empty() {
        Basis::Clues(clues)
    } else if sources.reads_layout && sources.loose.is_none() {
        Basis::Layout(match subjects.iter().find_map(spot) {
            Some(spot) => instance.board().place(spot),
            None => phrase.place(instance).into(),
        })
    } else {
        Basis::Nothing
    }
}
