//! Expressions.

use std::fmt::{self, Write};
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::quality::FixedState;
use num_bigint::BigInt;

use super::{Op, Value};

#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Number(Rc<BigInt>),
    Apply(Op, Rc<[Tree; 2]>),
}

impl Tree {
    pub fn number(number: BigInt) -> Self {
        Self::Number(Rc::new(number))
    }

    pub fn apply(op: Op, left: Self, right: Self) -> Self {
        Self::Apply(op, Rc::new([left, right]))
    }

    /// A fraction becomes a division.
    pub(super) fn of_value(value: &Value) -> Self {
        let (top, bottom) = value.to_big().into_raw();
        if value.is_whole() {
            Self::number(top)
        } else {
            Self::apply(Op::Divide, Self::number(top), Self::number(bottom))
        }
    }

    /// The numbers, from left to right.
    pub fn leaves(&self) -> Vec<&BigInt> {
        let mut leaves = vec![];
        let mut waiting = vec![self];
        while let Some(tree) = waiting.pop() {
            match tree {
                Self::Number(number) => leaves.push(&**number),
                Self::Apply(_, sides) => waiting.extend(sides.iter().rev()),
            }
        }
        leaves
    }

    /// The same for expressions that are equal as algebra, with a variable for each number. It is
    /// their value at two arbitrary points modulo a prime, so two that differ share it about once
    /// in 10^30 pairs.
    pub(super) fn fingerprint(&self) -> [u64; 2] {
        [1, 2].map(|point| {
            let (top, bottom) = self.modular(point);
            // By Fermat's little theorem, this power is the inverse.
            let square = |power: &u64| Some(times(*power, *power));
            let powers = std::iter::successors(Some(bottom), square).take(61).enumerate();
            powers
                .filter(|(bit, _)| (PRIME - 2) >> bit & 1 == 1)
                .fold(top, |all, (_, it)| times(all, it))
        })
    }

    fn modular(&self, point: u64) -> (u64, u64) {
        let (op, sides) = match self {
            Self::Number(number) => {
                return (FixedState::with_seed(point).hash_one(number) % PRIME, 1);
            }
            Self::Apply(op, sides) => (op, sides),
        };
        let (a, b) = sides[0].modular(point);
        let (c, d) = sides[1].modular(point);
        match op {
            Op::Add => ((times(a, d) + times(c, b)) % PRIME, times(b, d)),
            Op::Subtract => ((times(a, d) + PRIME - times(c, b)) % PRIME, times(b, d)),
            Op::Multiply => (times(a, c), times(b, d)),
            Op::Divide => (times(a, d), times(b, c)),
        }
    }

    fn write(&self, out: &mut fmt::Formatter<'_>, follows_operator: bool) -> fmt::Result {
        match self {
            Self::Number(number) if follows_operator && **number < BigInt::ZERO => {
                write!(out, "({number})")
            }
            Self::Number(number) => write!(out, "{number}"),
            Self::Apply(op, sides) => {
                let rank = u8::from(op.binds_tightly());
                sides[0].write_operand(out, rank, follows_operator)?;
                out.write_char(op.symbol())?;
                sides[1].write_operand(out, rank + 1, true)
            }
        }
    }

    /// Adds brackets if the tree binds less tightly than `rank`.
    fn write_operand(
        &self,
        out: &mut fmt::Formatter<'_>,
        rank: u8,
        follows_operator: bool,
    ) -> fmt::Result {
        match self {
            Self::Apply(op, _) if u8::from(op.binds_tightly()) < rank => write!(out, "({self})"),
            _ => self.write(out, follows_operator),
        }
    }
}

const PRIME: u64 = (1 << 61) - 1;

fn times(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

/// Infix, with only the brackets that the tree needs.
impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(out, false)
    }
}
