//! Finds the boxes that a file's rules go through, so that sentences can number them and pictures outline them.

use itertools::Itertools;

use super::eval::Evaluator;
use super::instance::Instance;
use super::syntax::{Clause, Declared, Expr, Form, Meaning, Program, Word};
use crate::budget::Budget;
use crate::grid::{Cell, Grid};
use crate::protocol::{Result, Stop};

/// The height and the width that the file gives `boxes`, unless it gives several.
pub(super) fn box_size(instance: &Instance, budget: &Budget) -> Result<Option<(usize, usize)>> {
    if !instance.program.uses(Word::Boxes) {
        return Ok(None);
    }
    let mut sizes = vec![];
    let mut evaluator = Evaluator::new(instance, vec![], budget);
    for sides in all_calls(&instance.program) {
        // A size that depends on a bound name is no one size.
        if sides.iter().any(|side| side.uses_outer(usize::MAX)) {
            return Ok(None);
        }
        match measure(sides, &mut evaluator) {
            Ok(size) => sizes.extend(size),
            // The rule that makes the call reports it, if it ever does make it.
            Err(Stop::Error(_)) => evaluator = Evaluator::new(instance, vec![], budget),
            Err(limit) => return Err(limit),
        }
    }
    Ok(sizes.into_iter().all_equal_value().ok())
}

/// Each cell's box, if a rule's first clause goes through `boxes` of a fixed size. Unlike [`box_size`], this
/// passes over boxes that only a `let` or a rule's body speaks of.
pub(super) fn box_numbers(instance: &Instance, budget: &Budget) -> Option<Grid<usize>> {
    // No name is bound in a rule's first clause.
    let sides = instance.program.rules.iter().find_map(|rule| match rule.clauses.first()? {
        Clause::For(_, list) => call_in_list(list),
        Clause::If(_) => None,
    })?;
    let (high, wide) =
        measure(sides, &mut Evaluator::new(instance, vec![], budget)).ok().flatten()?;
    let board = instance.board();
    let number = |Cell { row, col }| row / high * board.width() + col / wide;
    Some(Grid::new(board.width(), board.cells().map(number).collect()))
}

/// The size that a call's arguments give, if they are a height and a width.
fn measure(sides: &[Expr], evaluator: &mut Evaluator<'_>) -> Result<Option<(usize, usize)>> {
    let lengths: Vec<i64> = sides.iter().map(|side| evaluator.known(side)).try_collect()?;
    Ok(match lengths[..] {
        [high, wide] if high > 0 && wide > 0 => Some((high as usize, wide as usize)),
        _ => None,
    })
}

/// The arguments of an expression that is a call of `boxes`.
fn call(expr: &Expr) -> Option<&[Expr]> {
    let Form::Call(name, sides) = &expr.form else { return None };
    matches!(name.form, Form::Name(Meaning::Word(Word::Boxes))).then_some(sides)
}

/// The same, or those of the first call in a list such as `[rows, columns, boxes(3, 3)]`.
fn call_in_list(expr: &Expr) -> Option<&[Expr]> {
    match &expr.form {
        Form::List(items) => items.iter().find_map(call_in_list),
        _ => call(expr),
    }
}

/// The arguments of each call in a `let` or a rule.
fn all_calls(program: &Program) -> Vec<&[Expr]> {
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
        if let Form::Each(_, clauses) = &expr.form {
            waiting.extend(clauses.iter().map(Clause::expr));
        }
        calls.extend(call(expr));
    }
    calls
}
