//! The operators.

use super::{Datum, Interpreter, Trouble, sound};
use crate::protocol::Result;
use crate::rules::syntax::{Expr, Operator, Span};
use crate::rules::term::FaultKind;
use crate::rules::value::Sort;

pub(super) fn is_hidden(datum: &Datum) -> bool {
    matches!(datum, Datum::Trouble(Trouble::Fault(fault)) if fault.kind == FaultKind::Hidden)
}

/// Lists are the same if they have the same items in the same order. A hidden number is the same as any.
pub(super) fn same(a: &Datum, b: &Datum) -> Result<bool, Trouble> {
    if is_hidden(a) || is_hidden(b) {
        return Ok(true);
    }
    match (a, b) {
        (Datum::Trouble(trouble) | Datum::Doubt(trouble), _)
        | (_, Datum::Trouble(trouble) | Datum::Doubt(trouble)) => Err(trouble.clone()),
        (Datum::One(_, a), Datum::One(_, b)) => Ok(a == b),
        (Datum::Group(cells), other) | (other, Datum::Group(cells)) => {
            let mut others = other.ones()?;
            others.sort_unstable();
            others.dedup();
            Ok(others == Datum::List(cells.clone()).ones()?)
        }
        _ if a.len() != b.len() => Ok(false),
        _ => {
            for (a, b) in a.items().zip(b.items()) {
                if !same(&a, &b)? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
    }
}

impl Interpreter<'_> {
    /// The result of arithmetic, which is `None` if it overflowed.
    pub fn exact(&self, number: Option<i64>, span: Span) -> Result<Datum> {
        let overflow = || {
            self.program
                .error(self.site(span), "this can overflow")
                .hint("numbers must stay within ±(2^63 − 1)")
        };
        Ok(Datum::number(number.filter(|&it| it != i64::MIN).ok_or_else(overflow)?))
    }

    pub fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], span: Span) -> Result<Datum> {
        let mut left = self.value(first)?;
        for (operator, right) in rest {
            left = match operator {
                Operator::And if sound!(left.one()) == 0 => return Ok(Datum::truth(false)),
                Operator::Or if sound!(left.one()) == 1 => return Ok(Datum::truth(true)),
                Operator::Implies if sound!(left.one()) == 0 => return Ok(Datum::truth(true)),
                Operator::And | Operator::Or | Operator::Implies => self.value(right)?,
                Operator::In => self.is_in(&left, right, span)?,
                _ => {
                    let value = self.value(right)?;
                    self.spend(left.len().min(value.len()) / 4, span)?;
                    if *operator == Operator::Equal {
                        self.note_compared(&left);
                        self.note_compared(&value);
                    }
                    self.apply(*operator, &left, &value, span, right.span)?
                }
            };
        }
        Ok(left)
    }

    fn apply(
        &self,
        operator: Operator,
        left: &Datum,
        right: &Datum,
        span: Span,
        right_span: Span,
    ) -> Result<Datum> {
        use Operator::*;
        let are_plain =
            [left, right].iter().all(|it| matches!(it, Datum::One(..) | Datum::Trouble(_)));
        if operator == Equal || operator == Unequal && !are_plain {
            return Ok(Datum::truth(sound!(same(left, right)) == (operator == Equal)));
        }
        if matches!(operator, Divide | Remainder) && sound!(right.one()) == 0 {
            return Ok(self.fault(right_span, "this divides by zero"));
        }
        let a = sound!(left.one());
        let b = sound!(right.one());
        let rank = |value: i64| match (left, &self.program.ranks) {
            (Datum::One(Sort::Symbol, _), Some(ranks)) => ranks[value as usize],
            _ => value,
        };
        Ok(match operator {
            Unequal => Datum::truth(a != b),
            Less => Datum::truth(rank(a) < rank(b)),
            AtMost => Datum::truth(rank(a) <= rank(b)),
            Greater => Datum::truth(rank(a) > rank(b)),
            AtLeast => Datum::truth(rank(a) >= rank(b)),
            Range => Datum::Range(Sort::Number, a, b),
            Add => self.exact(a.checked_add(b), span)?,
            Subtract => self.exact(a.checked_sub(b), span)?,
            Multiply => self.exact(a.checked_mul(b), span)?,
            Divide => Datum::number(num_integer::div_floor(a, b)),
            Remainder => Datum::number(num_integer::mod_floor(a, b)),
            Implies | Or | And | Equal | In => unreachable!("these were dealt with"),
        })
    }

    /// A step off the board is in no list of places, which lets a rule test for one.
    fn is_in(&mut self, item: &Datum, list: &Expr, span: Span) -> Result<Datum> {
        let is_nowhere = matches!(item, Datum::Trouble(Trouble::Fault(_)));
        let list = self.argument(list)?;
        let has_spots = || list.items().any(|it| matches!(it, Datum::One(Sort::Spot, _)));
        Ok(Datum::truth(match &list {
            Datum::Layer(clue) => {
                !is_nowhere && self.instance.declared(*clue).clue_at(sound!(item.one())).is_some()
            }
            _ if list.len() == 0 => false,
            Datum::Range(Sort::Spot, ..) | Datum::List(_) | Datum::Group(_)
                if is_nowhere && has_spots() =>
            {
                false
            }
            Datum::Range(_, low, high) => {
                is_hidden(item) || (*low..=*high).contains(&sound!(item.one()))
            }
            _ => {
                self.spend(list.len(), span)?;
                let mut tests = list.items().map(|it| same(item, &it));
                sound!(tests.find(|it| !matches!(it, Ok(false))).unwrap_or(Ok(false)))
            }
        }))
    }
}
