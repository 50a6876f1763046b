//! Encodes comparisons of numbers.

use std::rc::Rc;

use indexmap::IndexMap;

use super::encode::Encoder;
use crate::constraint::propagators::Sum;
use crate::constraint::{Fact, Formula};
use crate::protocol::Result;
use crate::rules::term::{Op, Pair, Term};

impl Encoder<'_, '_> {
    pub fn comparison(&mut self, pair: Pair, a: &Term, b: &Term, wanted: bool) -> Result<Formula> {
        let is_sum = |term: &Term| matches!(term.op(), Some(Op::Sum(..)));
        if pair == Pair::Equal && !is_sum(a) && !is_sum(b) {
            return self.same(a, b, wanted);
        }
        let mut below = |a, b, gap: i128, is_exact| {
            self.difference(a, b, gap, is_exact).and_then(|sum| self.state(&sum))
        };
        match (pair, wanted) {
            (Pair::Equal, true) => below(a, b, 0, true),
            (Pair::Equal, false) => {
                Ok(Formula::any([below(a, b, 1, false)?, below(b, a, 1, false)?]))
            }
            (_, true) => below(a, b, 1, false),
            (_, false) => below(b, a, 0, false),
        }
    }

    fn same(&mut self, a: &Term, b: &Term, wanted: bool) -> Result<Formula> {
        let (a, b) = (self.choices(a)?, self.choices(b)?);
        let mut clauses = vec![];
        for (one, other) in [(&a, &b), (&b, &a)].into_iter().take(if wanted { 2 } else { 1 }) {
            let facts: hashbrown::HashMap<i64, Fact> = other.iter().copied().collect();
            for (value, fact) in one.iter() {
                let twin = facts.get(value).copied().unwrap_or(!self.always);
                clauses.push(Formula::any([!*fact, if wanted { twin } else { !twin }]));
            }
        }
        Ok(Formula::all(clauses))
    }

    /// That `a + gap` is `b`, or at most that.
    fn difference(&mut self, a: &Term, b: &Term, gap: i128, is_exact: bool) -> Result<Sum> {
        let (mut factors, mut total) = (IndexMap::new(), -gap);
        for (sign, side) in [(1, a), (-1, b)] {
            let alone = [(1, side.clone())];
            let (constant, parts) = if let Some(Op::Sum(constant, parts)) = side.op() {
                (*constant, &parts[..])
            } else {
                (0, &alone[..])
            };
            total -= sign * i128::from(constant);
            for (factor, part) in parts {
                match part {
                    Term::Known(value) => total -= sign * i128::from(*factor) * i128::from(*value),
                    Term::Open(node) => {
                        factors.entry(Rc::as_ptr(node)).or_insert((0, part.clone())).0 +=
                            sign * i128::from(*factor)
                    }
                }
            }
        }
        let mut parts = vec![];
        for (factor, part) in factors.into_values() {
            let choices = self.choices(&part)?;
            parts.push(
                choices.iter().map(|&(value, fact)| (factor * i128::from(value), fact)).collect(),
            );
        }
        Ok(Sum::new(parts, total, is_exact))
    }
}
