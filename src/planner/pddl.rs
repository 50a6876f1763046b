//! Writes a task for other planners, in STRIPS with action costs.
//!
//! `(is variable value)` holds for one value of each variable. Where an action needs a variable not to have
//! a value, that has an atom of its own, `(is-not variable value)`, which the actions keep up. Negated atoms
//! would do as well, but Fast Downward multiplies those out.

use std::fmt::Write;

use itertools::Itertools;

use super::task::{Effect, Needs, Operator, Task, Value, ValueSet, Var, allowed, need, only};
use crate::budget::Budget;
use crate::ordered::IndexMap;
use crate::protocol::{Limit, Result};
use crate::search::Move;

/// An operator is written once for each old value of what it changes, up to so many times. Beyond that it
/// has conditional effects, which fewer heuristics can handle.
const MOST_CASES: usize = 1024;

const MOST_ACTIONS: usize = 100_000;

/// The most work to find the operators that never apply, in looks at the clock.
const WORK_TO_PRUNE: u64 = 100_000;

/// What things are called. Any text will do.
pub(crate) trait Names {
    fn variable(&self, var: Var) -> String;

    fn value(&self, var: Var, value: Value) -> String;

    /// A move's words, where some variables are known.
    fn action(&self, action: Move, known: &dyn Fn(Var) -> Option<Value>) -> String;
}

struct Writer {
    variables: Vec<String>,
    /// By variable.
    values: Vec<Vec<String>>,
    /// By variable, the values that something needs it not to have.
    barred: Vec<ValueSet>,
    is_conditional: bool,
}

/// Gives out names that PDDL allows, each once.
#[derive(Default)]
struct Namer(IndexMap<String, usize>);

impl Namer {
    fn name(&mut self, prefix: &str, text: &str) -> String {
        let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let name = std::iter::once(prefix).chain(words.take(20)).join("-").to_lowercase();
        let uses = self.0.entry(name.clone()).or_default();
        *uses += 1;
        if *uses == 1 { name } else { format!("{name}_{uses}") }
    }
}

/// The domain and the problem of a task that has no tests. It gives up if the actions are too many.
pub(crate) fn pddl(task: &Task, names: &dyn Names, budget: &Budget) -> Result<[String; 2]> {
    let possible =
        budget.attempt(WORK_TO_PRUNE, || super::pairs::possible_operators(task, budget))?;
    let task =
        &Task { operators: possible.unwrap_or_else(|| task.operators.clone()), ..task.clone() };
    let mut writer = Writer::new(task, names, budget)?;
    let sizes = task.sizes();
    let mut namer = Namer::default();
    let mut actions = String::new();
    let mut written = 0;
    for operator in &task.operators {
        for case in cases(operator, &sizes) {
            written += 1;
            if written > MOST_ACTIONS {
                return Err(Limit::Work.into());
            }
            budget.spend(256 + 16 * case.needs.len())?;
            budget.make_room(2 * actions.len())?;
            let words = names.action(case.action, &|var| need(&case.needs, var).and_then(only));
            let effects =
                format!("{} (increase (total-cost) {})", writer.effects(&case), case.cost);
            write_action(
                &mut actions,
                &namer.name("do", &words),
                &writer.needs(&case.needs),
                &effects,
            )?;
        }
    }
    let goal = match &task.goals[..] {
        [only] if !only.is_empty() => writer.needs(only),
        goals => {
            for goal in goals {
                write_action(
                    &mut actions,
                    &namer.name("finish", ""),
                    &writer.needs(goal),
                    " (won)",
                )?;
            }
            " (won)".into()
        }
    };
    let constants =
        writer.variables.iter().chain(writer.values.iter().flatten().unique()).join(" ");
    let conditional = if writer.is_conditional { " :conditional-effects" } else { "" };
    let domain = format!(
        "(define (domain puzzle)
  (:requirements :strips :action-costs{conditional})
  (:constants {constants})
  (:predicates (is ?variable ?value) (is-not ?variable ?value) (won))
  (:functions (total-cost)){actions})
"
    );
    let start =
        task.start.iter().enumerate().flat_map(|(var, &value)| writer.atoms(var, value)).join(" ");
    let problem = format!(
        "(define (problem start) (:domain puzzle)
  (:init (= (total-cost) 0) {start})
  (:goal (and{goal}))
  (:metric minimize (total-cost)))
"
    );
    Ok([domain, problem])
}

fn write_action(out: &mut String, name: &str, needs: &str, effects: &str) -> Result<()> {
    write!(out, "\n  (:action {name}\n    :parameters ()")?;
    Ok(write!(out, "\n    :precondition (and{needs})\n    :effect (and{effects}))")?)
}

/// An operator for each way in which what it involves may stand, unless those are too many.
fn cases(operator: &Operator, sizes: &[usize]) -> Vec<Operator> {
    let values = |var: Var| allowed(&operator.needs, var, sizes[var]);
    let involved = operator.involved();
    let mut cases = vec![operator.clone()];
    if involved.iter().map(|&var| values(var).count()).fold(1, usize::saturating_mul) <= MOST_CASES
    {
        for var in involved {
            let pin = |(case, value): (&Operator, Value)| case.pinned(var, value, sizes);
            cases = cases.iter().cartesian_product(values(var)).filter_map(pin).collect();
        }
    }
    cases
}

impl Writer {
    fn new(task: &Task, names: &dyn Names, budget: &Budget) -> Result<Self> {
        let mut namer = Namer::default();
        let mut named = IndexMap::<String, String>::default();
        let mut this =
            Self { variables: vec![], values: vec![], barred: vec![], is_conditional: false };
        for (var, variable) in task.variables.iter().enumerate() {
            budget.spend(32 * variable.size())?;
            let mut value = |value| {
                let text = names.value(var, value);
                named.entry(text).or_insert_with_key(|text| namer.name("val", text)).clone()
            };
            this.values.push((0..variable.size()).map(&mut value).collect());
            this.variables.push(namer.name("var", &names.variable(var)));
            this.barred.push(ValueSet::with_capacity(variable.size()));
        }
        for (var, set) in task.operators.iter().map(|it| &it.needs).chain(&task.goals).flatten() {
            if only(set).is_none() {
                this.barred[*var].extend(set.zeroes());
            }
        }
        Ok(this)
    }

    fn is(&self, var: Var, value: Value) -> String {
        format!("(is {} {})", self.variables[var], self.values[var][value])
    }

    fn is_not(&self, var: Var, value: Value) -> String {
        format!("(is-not {} {})", self.variables[var], self.values[var][value])
    }

    /// All that holds where a variable has a value.
    fn atoms(&self, var: Var, value: Value) -> Vec<String> {
        let others =
            self.barred[var].ones().filter(|&it| it != value).map(|it| self.is_not(var, it));
        std::iter::once(self.is(var, value)).chain(others).collect()
    }

    fn needs(&self, needs: &Needs) -> String {
        let atoms = |(var, set): &(Var, ValueSet)| match only(set) {
            Some(value) => vec![self.is(*var, value)],
            None => set.zeroes().map(|value| self.is_not(*var, value)).collect(),
        };
        needs.iter().flat_map(atoms).map(|atom| format!(" {atom}")).join("")
    }

    fn effects(&mut self, operator: &Operator) -> String {
        let mut text = String::new();
        for (target, effect) in &operator.effects {
            match effect {
                Effect::Set(value) => text += &self.change(operator, *target, *value),
                Effect::Follow(source, table) => {
                    self.is_conditional = true;
                    for old in allowed(&operator.needs, *source, table.len()) {
                        let change = self.change(operator, *target, table[old]);
                        text += &format!("\n      (when {} (and{change}))", self.is(*source, old));
                    }
                }
            }
        }
        text
    }

    /// The literals that give a variable a new value.
    fn change(&self, operator: &Operator, var: Var, value: Value) -> String {
        let mut text = format!(" {}", self.is(var, value));
        if self.barred[var][value] {
            text += &format!(" (not {})", self.is_not(var, value));
        }
        for old in allowed(&operator.needs, var, self.values[var].len()).filter(|&old| old != value)
        {
            text += &format!(" (not {})", self.is(var, old));
            if self.barred[var][old] {
                text += &format!(" {}", self.is_not(var, old));
            }
        }
        text
    }
}
