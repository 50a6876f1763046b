//! A short cut for filters. They run far more often than anything else, and are mostly comparisons
//! of bound names and given values, which need no terms.

use super::Evaluator;
use crate::rules::syntax::{Expr, Form, Meaning, Operator};
use crate::rules::term::Term;
use crate::rules::value::{Sort, Value};

impl Evaluator<'_> {
    /// An expression's value, if it is that simple. Named values are left out, as their numbers are
    /// not their order.
    pub(super) fn plain(&self, expr: &Expr) -> Option<i64> {
        match &expr.form {
            Form::Number(number) => Some(*number),
            Form::Name(Meaning::Local(place)) => match self.stack[self.base + place] {
                Value::One(Sort::Number | Sort::Spot, Term::Known(value)) => Some(value),
                _ => None,
            },
            Form::Index(name, indices) => {
                let variable = self.instance.declared(name.item()?);
                let ([domain], [index]) = (&variable.indices[..], &indices[..]) else {
                    return None;
                };
                let value = variable.data.get(domain.place(self.plain(index)?)?);
                value.copied().filter(|_| variable.values.sort != Sort::Symbol)
            }
            Form::Chain(first, rest) => {
                rest.iter().try_fold(self.plain(first)?, |left, (operator, right)| {
                    Some(match operator {
                        Operator::And if left == 0 => 0,
                        Operator::And => self.plain(right)?,
                        Operator::Equal => (left == self.plain(right)?).into(),
                        Operator::Unequal => (left != self.plain(right)?).into(),
                        Operator::Less => (left < self.plain(right)?).into(),
                        _ => return None,
                    })
                })
            }
            _ => None,
        }
    }
}
