//! The boxes that a picture outlines without being told to.

use crate::budget::Budget;
use crate::grid::{Cell, Grid};
use crate::rules::eval::Evaluator;
use crate::rules::instance::Instance;
use crate::rules::syntax::{Clause, Expr, Form, Meaning, Word};

/// Each cell's box, if a rule goes through `boxes` of a fixed size.
pub(in crate::rules) fn box_numbers(
    instance: &Instance,
    like: &Grid<()>,
    budget: &Budget,
) -> Option<Grid<i64>> {
    fn call(expr: &Expr) -> Option<&[Expr]> {
        match &expr.form {
            Form::Call(name, sides)
                if matches!(name.form, Form::Name(Meaning::Word(Word::Boxes))) =>
            {
                Some(sides)
            }
            Form::List(items) => items.iter().find_map(call),
            _ => None,
        }
    }
    // No name is bound in a rule's first clause.
    let sides = instance.program.rules.iter().find_map(|rule| match rule.clauses.first()? {
        Clause::For(_, list) => call(list),
        Clause::If(_) => None,
    })?;
    let side =
        |expr| Evaluator::new(instance, vec![], budget).known(expr).ok().filter(|&it| it > 0);
    let high = side(&sides[0])?;
    let wide = side(&sides[1])?;
    let number = |Cell { row, col }| row as i64 / high * like.width() as i64 + col as i64 / wide;
    Some(Grid::new(like.width(), like.cells().map(number).collect()))
}
