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
        let puzzle = &self.instance;
        if let Some((narrowed, blur)) = Blur::narrowed(puzzle, breadth)
            && let Some(written) =
                unless_error(write(puzzle, &narrowed, Some(blur), lemmas, budget))?
        {
            return Ok(Some(written));
        }
        unless_error(write(puzzle, puzzle, None, lemmas, budget))
    }
}

/// `None` for an error. A limit stays one.
fn unless_error<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Stop::Error(_)) => Ok(None),
        outcome => outcome.map(Some),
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
    let base = if shared.is_empty() || blur.is_some() {
        None
    } else {
        unless_error(Base::find(key(instance, &shared), budget, || {
            state(instance, &shared, budget)
        }))?
    };
    let mut builder = match base {
        Some(base) => Builder::on(instance, Model::on(base, budget)?),
        None => {
            own.extend(shared);
            Builder::new(instance, budget)?
        }
    };
    builder.add_starts()?;
    if let Some(blur) = blur {
        blur.declare(&mut builder.encoder);
    }
    let has_division = puzzle.program.variables().any(|(_, variable)| variable.is_division);
    if has_division || !own.is_empty() {
        let mut evaluator = Evaluator::open(puzzle, budget)?;
        builder.add_divisions(&mut evaluator)?;
        builder.add_bare(&mut evaluator, &own, blur)?;
    }
    builder.finish()
}

fn state<'b>(instance: &Instance, shared: &[&Rule], budget: &'b Budget) -> Result<Model<'b>> {
    let mut builder = Builder::new(instance, budget)?;
    builder.add_bare(&mut Evaluator::open(instance, budget)?, shared, None)?;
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

    /// Even with a blur, the evaluator is for the true values of the puzzle's unknowns.
    fn add_bare(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        statements: &[&Rule],
        blur: Option<Blur>,
    ) -> Result<()> {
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
