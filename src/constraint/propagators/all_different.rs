//! No two variables have one value.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Form, Found, Known, Propagator, Reach, Why};
use crate::constraint::{Fact, Formula, Model, Solution};
use crate::protocol::Result;

/// The facts of one variable, or of one value, each with the number of its value or its variable.
type Choices = Vec<(usize, Fact)>;

fn facts_of(choices: &Choices) -> impl Iterator<Item = Fact> {
    choices.iter().map(|&(_, fact)| fact)
}

#[derive(Debug)]
pub(crate) struct AllDifferent {
    by_variable: Vec<Choices>,
    by_value: Vec<Choices>,
}

impl AllDifferent {
    /// Each variable is given as its values, each with the fact that says so. Just one of those holds.
    pub fn new<'c>(variables: impl IntoIterator<Item = &'c [(i64, Fact)]>) -> Self {
        let mut takers = BTreeMap::<i64, Choices>::new();
        let mut by_variable = vec![];
        for choices in variables {
            for &(value, fact) in choices {
                takers.entry(value).or_default().push((by_variable.len(), fact));
            }
            by_variable.push(vec![]);
        }
        let by_value: Vec<Choices> = takers.into_values().collect();
        for (value, takers) in by_value.iter().enumerate() {
            for &(variable, fact) in takers {
                by_variable[variable].push((value, fact));
            }
        }
        Self { by_variable, by_value }
    }

    fn uses_every_value(&self) -> bool {
        self.by_value.len() == self.by_variable.len()
    }

    fn each_value_once(&self) -> impl Iterator<Item = Formula> {
        self.by_value.iter().map(|takers| Formula::at_most(1, facts_of(takers)))
    }

    /// That some value is repeated.
    pub fn denial(&self) -> Formula {
        !Formula::all(self.each_value_once())
    }
}

impl Propagator for AllDifferent {
    fn facts(&self) -> Vec<Fact> {
        self.by_value.iter().flat_map(facts_of).collect()
    }

    fn infer(&self, known: &Known, _: Reach, found: &mut Found<'_>) {
        for takers in &self.by_value {
            if let Some(&(owner, taken)) = takers.iter().find(|&&(_, fact)| known.is(fact)) {
                let others = takers.iter().filter(|&&(variable, _)| variable != owner);
                found.add_each(others.map(|&(_, fact)| !fact), Why::Taken, || vec![taken]);
            } else if self.uses_every_value()
                && let Ok(last) = takers.iter().filter(|&&(_, fact)| !known.is(!fact)).at_most_one()
            {
                let others = || {
                    takers.iter().filter(|&it| Some(it) != last).map(|&(_, fact)| !fact).collect()
                };
                match last {
                    Some(&(_, fact)) => found.add(fact, Why::LastPlace, others),
                    None => found.clash(Why::LastPlace, others),
                }
            }
        }
    }

    fn holds(&self, solution: &Solution) -> bool {
        let value = |choices: &Choices| {
            choices.iter().find(|&&(_, fact)| solution.has(fact)).map(|&(value, _)| value)
        };
        self.by_variable.iter().map(value).all_unique()
    }

    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        let facts: usize = self.by_value.iter().map(Vec::len).sum();
        model.budget.look()?;
        model.budget.make_room(facts * 2 * size_of::<Formula>())?;
        if self.by_value.len() < self.by_variable.len() {
            return Ok((!model.always()).into());
        }
        if !self.uses_every_value() {
            return Ok(Formula::all(self.each_value_once()));
        }
        // With no value to spare, each is taken, which a solver would be slow to see.
        let each_taken = self.by_value.iter().map(|takers| Formula::any(facts_of(takers)));
        Ok(Formula::all(self.each_value_once().chain(each_taken)))
    }

    fn form(&self) -> Form {
        Form::AllDifferent
    }

    fn is_best_as_clauses(&self) -> bool {
        true
    }
}
