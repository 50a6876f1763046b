//! Finds the size of a file's boxes, so that sentences can number them.

use itertools::Itertools;

use crate::budget::Budget;
use crate::protocol::{Result, Stop};
use crate::rules::instance::Instance;
use crate::rules::syntax::{Clause, Declared, Expr, Form, Meaning, Program, Word};

impl Instance {
    /// The height and the width that the file gives `boxes`, unless it gives several.
    pub(super) fn find_box_size(&self, budget: &Budget) -> Result<Option<(usize, usize)>> {
        if !self.program.uses(Word::Boxes) {
            return Ok(None);
        }
        let mut sizes = vec![];
        let mut evaluator = self.evaluator(budget);
        for arguments in calls_of_boxes(&self.program) {
            // A size that depends on a bound name is no one size.
            if arguments.iter().any(|it| it.uses_outer(usize::MAX)) {
                return Ok(None);
            }
            let sides = arguments.iter().map(|it| evaluator.known(it));
            match sides.collect::<Result<Vec<i64>>>().as_deref() {
                Ok(&[high, wide]) if high > 0 && wide > 0 => {
                    sizes.push((high as usize, wide as usize))
                }
                // The rule that makes the call reports it, if it ever does make it.
                Ok(_) => {}
                Err(Stop::Error(_)) => evaluator = self.evaluator(budget),
                Err(limit) => return Err(limit.clone()),
            }
        }
        Ok(sizes.into_iter().all_equal_value().ok())
    }
}

/// The arguments of each call.
fn calls_of_boxes(program: &Program) -> Vec<&[Expr]> {
    let mut waiting: Vec<&Expr> = vec![];
    for item in &program.items {
        if let Declared::Let(_, body) = &item.form {
            waiting.push(body);
        }
    }
    for rule in &program.rules {
        waiting.push(&rule.body);
        waiting.extend(rule.clauses.iter().map(Clause::expr));
    }
    let mut calls = vec![];
    while let Some(expr) = waiting.pop() {
        waiting.extend(expr.parts());
        match &expr.form {
            Form::Each(_, clauses) => waiting.extend(clauses.iter().map(Clause::expr)),
            Form::Call(name, arguments)
                if matches!(name.form, Form::Name(Meaning::Word(Word::Boxes))) =>
            {
                calls.push(&arguments[..]);
            }
            _ => {}
        }
    }
    calls
}
