//! The operators and the variants, worked forwards and backwards.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Value;
use crate::protocol::{Error, Result, Source};
use crate::wording::quoted;

/// A rounded quotient with more possible operands than this is found by a scan.
const LONGEST_RUN: i64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Op {
    pub const ALL: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];

    pub fn written(symbol: char) -> Option<Self> {
        let spellings = ["+＋", "-−–", "*×xX·⋅✕∗", "/÷∕"];
        spellings.iter().position(|it| it.contains(symbol)).map(|at| Self::ALL[at])
    }

    pub fn symbol(self) -> char {
        ['+', '-', '*', '/'][self as usize]
    }

    /// As it is printed.
    pub fn sign(self) -> &'static str {
        ["+", "−", "×", "÷"][self as usize]
    }

    pub fn binds_tightly(self) -> bool {
        matches!(self, Self::Multiply | Self::Divide)
    }

    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Multiply)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Variant {
    /// Each number exactly once; fractions are exact
    #[default]
    Classic,
    /// Each number exactly once; division is whole, rounded toward zero
    Course,
    /// Each number at most once; every partial result is a positive whole number
    Countdown,
}

pub(crate) struct Rules {
    pub variant: Variant,
    pub ops: Vec<Op>,
}

/// The values of one operand that, with the other, may give a result.
pub(super) enum Operands {
    /// Exactly these: the first, and so many more, each one further from zero.
    Run(Value, i64),
    /// Too many to list. If there is an obvious one, this is it.
    Many(Option<Value>),
}

impl Rules {
    pub fn new(variant: Variant, operators: &str) -> Result<Self> {
        let symbols = operators.chars().filter(|&it| !it.is_whitespace() && it != ',');
        let op = |symbol| {
            Op::written(symbol).ok_or_else(|| {
                let message = format!("option `operators` has no operator {}", quoted(symbol));
                Error::new(Source::Option, message).hint("use some of + - * /")
            })
        };
        let given = symbols.map(op).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { variant, ops: Op::ALL.into_iter().filter(|op| given.contains(op)).collect() })
    }

    /// Whether an operator may give this.
    #[inline]
    pub(super) fn allows(&self, result: &Value) -> bool {
        match self.variant {
            Variant::Classic => true,
            Variant::Course => result.is_whole(),
            Variant::Countdown => result.is_whole() && result.is_positive(),
        }
    }

    #[inline(always)]
    pub fn apply(&self, op: Op, left: &Value, right: &Value) -> Option<Value> {
        match (op, self.variant) {
            (Op::Divide, Variant::Course) => Value::quotient(left, right),
            (Op::Divide, Variant::Countdown) if !Value::may_give_whole(op, left, right) => None,
            _ => Value::exact(op, left, right).filter(|result| self.allows(result)),
        }
    }

    /// Whether every value of some numbers can be had with any one of them used last. That is so
    /// of sums, products, and sums with differences.
    pub(super) fn ignores_order(&self) -> bool {
        self.variant != Variant::Countdown
            && matches!(self.ops[..], [Op::Add] | [Op::Multiply] | [Op::Add, Op::Subtract])
    }

    /// What the other operand must be for `op` to give `result`, which the rules allow.
    #[inline(always)]
    pub(super) fn undo(
        &self,
        op: Op,
        known: &Value,
        is_left: bool,
        result: &Value,
    ) -> Option<Operands> {
        let other = match (op, is_left) {
            (Op::Multiply, _) | (Op::Divide, true) if known.is_zero() => {
                return result.is_zero().then_some(Operands::Many(None));
            }
            (Op::Divide, false) if known.is_zero() => None,
            (Op::Divide, _) if self.variant == Variant::Course => {
                return rounded(known, is_left, result);
            }
            (Op::Add, _) => Value::exact(Op::Subtract, result, known),
            (Op::Subtract, true) => Value::exact(Op::Subtract, known, result),
            (Op::Subtract, false) => Value::exact(Op::Add, result, known),
            (Op::Multiply, _) => self.divide_back(result, known),
            (Op::Divide, true) => self.divide_back(known, result),
            (Op::Divide, false) => Value::exact(Op::Multiply, result, known),
        };
        other.map(|other| Operands::Run(other, 0))
    }

    #[inline]
    fn divide_back(&self, top: &Value, bottom: &Value) -> Option<Value> {
        if self.variant == Variant::Classic {
            return Value::exact(Op::Divide, top, bottom);
        }
        let may_be_whole = Value::may_give_whole(Op::Divide, top, bottom);
        may_be_whole.then(|| Value::exact(Op::Divide, top, bottom))?.filter(Value::is_whole)
    }
}

/// The other operand of a division that rounds toward zero, where `known` is not zero.
fn rounded(known: &Value, is_left: bool, result: &Value) -> Option<Operands> {
    if result.is_zero() {
        return Some(Operands::Many(None));
    }
    let (&Value::Small(a, _), &Value::Small(quotient, _)) = (known, result) else {
        return Some(Operands::Many(None));
    };
    let (first, more) = if is_left {
        let least = (a.unsigned_abs() / (quotient.unsigned_abs() + 1)) as i64 + 1;
        let most = a.abs() / quotient.abs();
        (Value::from(least * a.signum() * quotient.signum()), most - least)
    } else {
        (Value::exact(Op::Multiply, known, result)?, a.abs() - 1)
    };
    match more {
        ..0 => None,
        0..LONGEST_RUN => Some(Operands::Run(first, more)),
        _ => Some(Operands::Many(Some(first))),
    }
}
