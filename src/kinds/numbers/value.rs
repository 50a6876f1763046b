//! Exact fractions: machine integers while they fit, and big ones when they do not.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::Op;

/// Each number has one form, so values that are equal compare and hash as equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// In lowest terms, with a positive denominator and no `i64::MIN`.
    Small(i64, i64),
    Big(Rc<BigRational>),
}

use Value::{Big, Small};

impl Value {
    pub const ZERO: Self = Small(0, 1);

    /// The exact result, unless it divides by zero.
    #[inline(always)]
    pub fn exact(op: Op, left: &Self, right: &Self) -> Option<Self> {
        let whole = match (op, left, right) {
            (Op::Add, Small(a, 1), Small(b, 1)) => a.checked_add(*b),
            (Op::Subtract, Small(a, 1), Small(b, 1)) => a.checked_sub(*b),
            (Op::Multiply, Small(a, 1), Small(b, 1)) => a.checked_mul(*b),
            _ => None,
        };
        match whole {
            Some(whole) if whole != i64::MIN => Some(Small(whole, 1)),
            _ => Self::fraction(op, left, right),
        }
    }

    fn fraction(op: Op, left: &Self, right: &Self) -> Option<Self> {
        if op == Op::Divide && right.is_zero() {
            return None;
        }
        if let (&Small(a, b), &Small(c, d)) = (left, right)
            && let Some(value) = Self::small(op, (a, b), (c, d))
        {
            return Some(value);
        }
        Some(Self::big(op, &left.to_big(), &right.to_big()))
    }

    #[inline]
    fn small(op: Op, (a, b): (i64, i64), (c, d): (i64, i64)) -> Option<Self> {
        let (top, bottom) = match op {
            Op::Add => (a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?),
            Op::Subtract => (a.checked_mul(d)?.checked_sub(c.checked_mul(b)?)?, b.checked_mul(d)?),
            Op::Multiply => (a.checked_mul(c)?, b.checked_mul(d)?),
            Op::Divide => ((a * c.signum()).checked_mul(d)?, b.checked_mul(c.abs())?),
        };
        // Adding a whole number to a fraction in lowest terms leaves it so.
        let is_lowest = bottom == 1 || matches!(op, Op::Add | Op::Subtract) && (b == 1 || d == 1);
        if top == i64::MIN {
            return None;
        }
        if is_lowest {
            return Some(Small(top, bottom));
        }
        match (top % bottom).gcd(&bottom) {
            1 => Some(Small(top, bottom)),
            common => Some(Small(top / common, bottom / common)),
        }
    }

    #[cold]
    fn big(op: Op, left: &BigRational, right: &BigRational) -> Self {
        Self::from(match op {
            Op::Add => left + right,
            Op::Subtract => left - right,
            Op::Multiply => left * right,
            Op::Divide => left / right,
        })
    }

    /// The quotient of two whole numbers, rounded toward zero.
    #[inline(always)]
    pub fn quotient(left: &Self, right: &Self) -> Option<Self> {
        match (left, right) {
            (&Small(a, _), &Small(c, _)) => a.checked_div(c).map(Self::from),
            _ => Some(Self::exact(Op::Divide, left, right)?.to_big().trunc().into()),
        }
    }

    /// False only if the exact result is surely not whole. It is quicker than finding it.
    #[inline(always)]
    pub fn may_give_whole(op: Op, left: &Self, right: &Self) -> bool {
        let (&Small(a, b), &Small(c, d)) = (left, right) else { return true };
        let divides = |part: i64, all: i64| part == 1 || part != 0 && all % part == 0;
        match op {
            Op::Add | Op::Subtract => b == d,
            Op::Multiply => divides(b, c) && divides(d, a),
            Op::Divide => a == 0 || divides(b, d) && divides(c, a),
        }
    }

    pub fn to_big(&self) -> BigRational {
        match self {
            &Small(top, bottom) => BigRational::new_raw(top.into(), bottom.into()),
            Big(value) => (**value).clone(),
        }
    }

    /// Orders whole numbers.
    #[inline]
    pub fn compare(&self, other: &Self) -> std::cmp::Ordering {
        match (self, other) {
            (Small(a, 1), Small(b, 1)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0, _))
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Small(_, bottom) => *bottom == 1,
            Big(value) => value.is_integer(),
        }
    }

    pub fn is_positive(&self) -> bool {
        match self {
            Small(top, _) => *top > 0,
            Big(value) => value.is_positive(),
        }
    }

    /// The size of the numerator plus the denominator. No operator gives a result that weighs more
    /// than the product of its operands' weights.
    #[inline]
    pub fn weight(&self) -> f64 {
        match self {
            Small(top, bottom) => top.abs() as f64 + *bottom as f64,
            Big(value) => (value.numer().abs() + value.denom()).to_f64().unwrap_or(f64::INFINITY),
        }
    }

    /// The bytes that it holds elsewhere.
    pub fn extra_bytes(&self) -> usize {
        match self {
            Small(..) => 0,
            Big(value) => 128 + (value.numer().bits() + value.denom().bits()) as usize / 8,
        }
    }

    /// The units of a budget that one operation on it takes.
    #[inline]
    pub fn work(&self) -> usize {
        match self {
            Small(..) => 1,
            Big(_) => self.extra_bytes().pow(2) / 256,
        }
    }
}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Small(top, bottom) => state.write_i64(top ^ bottom.rotate_left(32)),
            Big(value) => value.hash(state),
        }
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(whole: i64) -> Self {
        if whole == i64::MIN { Self::from(&BigInt::from(whole)) } else { Small(whole, 1) }
    }
}

impl From<&BigInt> for Value {
    fn from(whole: &BigInt) -> Self {
        BigRational::from(whole.clone()).into()
    }
}

impl From<BigRational> for Value {
    fn from(value: BigRational) -> Self {
        match (value.numer().to_i64(), value.denom().to_i64()) {
            (Some(top), Some(bottom)) if top != i64::MIN => Small(top, bottom),
            _ => Big(Rc::new(value)),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(whole, 1) => whole.fmt(out),
            _ => self.to_big().fmt(out),
        }
    }
}
