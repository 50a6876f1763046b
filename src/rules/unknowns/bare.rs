//! Writes the model that is only solved. It has no words, and the statements that are the same for every
//! puzzle of its size come from a base.

use super::PuzzleOfUnknowns;
use super::blur::Blur;
use super::demands::Demands;
use super::model::{Builder, check_choices};
use crate::budget::Budget;
use crate::constraint::{Base, Key, Model};
use crate::protocol::{Error, Result, Stop};
use crate::rules::eval::Evaluator;
use crate::rules::instance::Instance;
use crate::rules::syntax::{Force, Role, Rule};
use crate::rules::term::Term;

impl PuzzleOfUnknowns {
    /// The model, and its cases that may meet a fault. `None` after an error in a statement: the model with
    /// words then reports the first in the file. What stands in a statement's braces is not run.
    pub(super) fn bare<'b>(
        &self,
        lemmas: &[&Rule],
        breadth: u32,
        budget: &'b Budget,
    ) -> Result<Option<(Model<'b>, Vec<Term>)>> {
        let narrow = Blur::narrowed(&self.instance, breadth);
        let narrow = narrow.as_ref().map(|(instance, blur)| (instance, Some(*blur)));
        for (instance, blur) in narrow.into_iter().chain([(&self.instance, None)]) {
            match write(&self.instance, instance, blur, lemmas, budget) {
                Err(Stop::Error(_)) => {}
                outcome => return outcome.map(Some),
            }
        }
        Ok(None)
    }
}

/// `instance` is the puzzle, with fewer values if it has a blur.
fn write<'b>(
    puzzle: &Instance,
    instance: &Instance,
    blur: Option<Blur>,
    lemmas: &[&Rule],
    budget: &'b Budget,
) -> Result<(Model<'b>, Vec<Term>)> {
    check_choices(instance)?;
    let statements = instance.program.rules_of(Force::Rule).chain(lemmas.iter().copied());
    let (shared, mut own): (Vec<&Rule>, Vec<&Rule>) =
        statements.partition(|it| it.sources.is_shared);
    let base = (!shared.is_empty() && blur.is_none())
        .then(|| Base::find(key(instance, &shared), budget, || state(instance, &shared, budget)));
    let mut builder = match base {
        Some(Ok(base)) => Builder::on(instance, Model::on(base, budget)?),
        Some(Err(limit @ Stop::Limit(_))) => return Err(limit),
        None | Some(Err(Stop::Error(_))) => {
            own.extend(shared);
            Builder::new(instance, budget)?
        }
    };
    builder.add_starts()?;
    blur.iter().for_each(|blur| blur.declare(&mut builder.encoder));
    builder.add_bare(puzzle, &own, blur, true)?;
    builder.finish()
}

fn state<'b>(instance: &Instance, shared: &[&Rule], budget: &'b Budget) -> Result<Model<'b>> {
    let mut builder = Builder::new(instance, budget)?;
    builder.add_bare(instance, shared, None, false)?;
    match builder.finish()? {
        (model, risky) if risky.is_empty() => Ok(model),
        _ => Err(Error::internal("a base has no place for a case that may meet a fault").into()),
    }
}

/// The statements, the board's size, the settings, and the unknowns' numbers of values.
fn key(instance: &Instance, shared: &[&Rule]) -> Key {
    let program = &instance.program;
    let (height, width) = instance.board.as_ref().map_or((0, 0), |board| board.size());
    let mut numbers = vec![height as i64, width as i64, shared.len() as i64];
    numbers.extend(shared.iter().map(|rule| rule.words.span.0 as i64));
    for (item, variable) in program.variables() {
        let shape = instance.declared(item);
        match variable.role {
            Role::Find => numbers.extend([shape.len() as i64, shape.values.len() as i64]),
            Role::Given if !program.is_on_grid(item) => {
                numbers.push(shape.data.len() as i64);
                numbers.extend(&shape.data);
            }
            _ => {}
        }
    }
    Key(program.owner, numbers)
}

impl Builder<'_, '_> {
    fn add_starts(&mut self) -> Result<()> {
        let starts = (0..).zip(&self.instance.start);
        let facts =
            starts.filter_map(|(slot, start)| Some(self.encoder.is(slot, (*start)?)?.into()));
        let facts = facts.collect();
        self.encoder.model.define(facts)
    }

    /// The statements are written out for the true values of the puzzle's unknowns.
    fn add_bare(
        &mut self,
        puzzle: &Instance,
        statements: &[&Rule],
        blur: Option<Blur>,
        with_divisions: bool,
    ) -> Result<()> {
        let budget = self.encoder.budget;
        let has_division = with_divisions && puzzle.program.variables().any(|it| it.1.is_division);
        if statements.is_empty() && !has_division {
            return Ok(());
        }
        let mut evaluator = Evaluator::open(puzzle, budget)?;
        if has_division {
            self.add_divisions(&mut evaluator)?;
        }
        let mut demands = Demands::default();
        for rule in statements {
            evaluator.cases(rule, &mut |_, holds| {
                if let Some(blur) = blur
                    && blur.state(&holds, &mut self.encoder)?
                {
                    return Ok(());
                }
                let is_met = self.or_fails(holds)?;
                demands.add(&is_met, rule.words.span, &mut self.encoder)
            })?;
        }
        demands.finish(&mut self.encoder)
    }
}
