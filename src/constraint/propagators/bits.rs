//! Binary numbers made of helper variables, which keep reference clauses small.

use crate::constraint::{Fact, Formula, Model};

/// A whole number, as the facts that set its bits, from the lowest.
#[derive(Clone)]
pub(super) struct Bits(Vec<Fact>);

fn width_for(most: u64) -> u32 {
    u64::BITS - most.leading_zeros()
}

impl Bits {
    /// A number that may be anything that has as few bits as `most`.
    pub fn free(model: &mut Model<'_>, most: u64) -> Self {
        Self((0..width_for(most)).map(|_| model.flag()).collect())
    }

    /// `value`, in as many bits as `most` has.
    pub fn fixed(model: &mut Model<'_>, value: u64, most: u64) -> Self {
        let always = model.always();
        let bit = |place| if value >> place & 1 == 1 { always } else { !always };
        Self((0..width_for(most)).map(bit).collect())
    }

    pub fn equals(&self, other: &Self) -> Formula {
        Formula::all(self.0.iter().zip(&other.0).map(|(&a, &b)| Formula::iff(a, b)))
    }

    pub fn is_below(&self, other: &Self) -> Formula {
        let mut is_below = Formula::Any(Box::default());
        for (&a, &b) in self.0.iter().zip(&other.0) {
            let is_decided_here = Formula::all([!a, b]);
            is_below =
                Formula::all([Formula::any([!a, b]), Formula::any([is_decided_here, is_below])]);
        }
        is_below
    }

    /// This number, with `other` added if `when` holds. `demands` gets what defines the sum and keeps
    /// it from overflowing.
    pub fn plus(
        &self,
        other: &Self,
        when: Fact,
        model: &mut Model<'_>,
        demands: &mut Vec<Formula>,
    ) -> Self {
        let mut carry = !model.always();
        let mut sum = vec![];
        for (&a, &unmasked) in self.0.iter().zip(&other.0) {
            let b = model.flag();
            demands.push(Formula::any([!b, when]));
            demands.push(Formula::any([!b, unmasked]));
            demands.push(Formula::any([b, !when, !unmasked]));
            let bit = model.flag();
            let next_carry = model.flag();
            for pattern in 0..8u32 {
                let differs =
                    |place: u32, fact: Fact| if pattern >> place & 1 == 1 { !fact } else { fact };
                let is_odd = pattern.count_ones() % 2 == 1;
                let result = if is_odd { bit } else { !bit };
                demands.push(Formula::any([
                    differs(0, a),
                    differs(1, b),
                    differs(2, carry),
                    result,
                ]));
            }
            for [x, y] in [[a, b], [a, carry], [b, carry]] {
                demands.push(Formula::any([!x, !y, next_carry]));
                demands.push(Formula::any([x, y, !next_carry]));
            }
            sum.push(bit);
            carry = next_carry;
        }
        demands.push((!carry).into());
        Self(sum)
    }
}
