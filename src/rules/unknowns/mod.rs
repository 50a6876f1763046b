//! A rule file with unknowns, as a constraint puzzle. `solving`, `check`, `explaining` and `playing` each give it one
//! of a puzzle's jobs. `answer` reads and writes its answers, and `model` and `bare` state its rules through `encode`.

mod answer;
mod bare;
mod blur;
mod check;
mod demands;
mod encode;
mod explaining;
mod globals;
mod groups;
mod lemmas;
mod lesson;
mod model;
mod notation;
mod playing;
mod solving;
mod sums;

use std::cell::RefCell;

use super::eval::Evaluator;
use super::instance::{Instance, Progress};
use super::syntax::{Force, Rule};
use super::term::Term;
use crate::budget::Budget;
use crate::constraint::{Model, Solution};
use crate::protocol::Result;
use crate::text::Text;
use lemmas::Standing;
use model::Builder;

pub(super) use lemmas::Trust;

pub(super) struct PuzzleOfUnknowns {
    pub instance: Instance,
    pub trust: Trust,
    /// The rules of the model that may meet a fault.
    risky: RefCell<Vec<Term>>,
    is_draft: bool,
}

impl PuzzleOfUnknowns {
    pub fn new(instance: Instance, trust: Trust) -> Self {
        Self { instance, trust, risky: RefCell::default(), is_draft: false }
    }

    /// A puzzle that is being made. Its models have no words.
    pub fn draft(instance: Instance, trust: Trust) -> Self {
        Self { is_draft: true, ..Self::new(instance, trust) }
    }

    fn builder<'b>(&self, budget: &'b Budget) -> Result<Builder<'_, 'b>> {
        let mut builder = Builder::new(&self.instance, budget)?;
        builder.is_draft = self.is_draft;
        // What is made of a draft is rated afresh, with proofs.
        builder.trusts_patterns = self.is_draft && self.trust == Trust::Shipped;
        Ok(builder)
    }

    /// The lemmas that the model may use.
    fn usable_lemmas(&self, budget: &Budget) -> Result<Vec<&Rule>> {
        let lemmas = self.instance.program.rules_of(Force::Lemma);
        if self.trust != Trust::Nobody {
            return Ok(lemmas.collect());
        }
        let standings = lemmas::standings(&self.instance, budget)?;
        let proved = lemmas.zip(&*standings).filter(|(_, standing)| **standing == Standing::Proved);
        Ok(proved.map(|(lemma, _)| lemma).collect())
    }
}

/// Fails if the rules cannot be written out for a board.
pub(super) fn check_size(instance: &Instance, budget: &Budget) -> Result<()> {
    Evaluator::open(instance, budget)?.rules(Force::Rule, &mut |_, _, holds| match holds.fault() {
        Some(fault) => Err(instance.error(fault)),
        None => Ok(()),
    })
}

/// A model of some statements and of the given values, for drawing answers. Its first variables are the slots.
pub(super) fn loose_model<'b>(
    instance: &Instance,
    rules: &[&Rule],
    budget: &'b Budget,
) -> Result<Model<'b>> {
    let mut builder = Builder::new(instance, budget)?;
    builder.add_answer(&instance.start, &[])?;
    builder.add_loosely(rules)?;
    let (model, _) = builder.finish()?;
    Ok(model)
}

/// By slot, the values that a finished answer shows.
pub(super) fn read_picture(
    instance: &Instance,
    text: Text<'_>,
    budget: &Budget,
) -> Result<Vec<Option<i64>>> {
    let reading = answer::read(instance, text, Progress::Finished, budget)?;
    Ok(reading.map_err(|reason| text.fault(reason.text))?.slots)
}

/// The value of each slot in a solution.
pub(super) fn values_of(instance: &Instance, solution: &Solution) -> Vec<i64> {
    let value = |(slot, &place)| instance.domain(slot).get(place);
    instance.all_slots().zip(solution.values()).map(value).collect()
}
