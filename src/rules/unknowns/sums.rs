//! Encodes comparisons of numbers.

use std::rc::Rc;
use std::sync::Arc;

use super::encode::Encoder;
use crate::constraint::propagators::{Propagator, Sum};
use crate::constraint::{Fact, Formula};
use crate::ordered::IndexMap;
use crate::protocol::Result;
use crate::rules::term::{Op, Pair, Term};

fn is_sum(term: &Term) -> bool {
    matches!(term.op(), Some(Op::Sum(..)))
}

impl Encoder<'_, '_> {
    pub fn comparison(&mut self, pair: Pair, a: &Term, b: &Term, wanted: bool) -> Result<Formula> {
        if let Some(demand) = self.group_comparison(pair, a, b, wanted)? {
            return Ok(demand);
        }
        if let Some(propagator) = self.comparison_propagator(pair, a, b, wanted)? {
            return self.clauses_of(&*propagator);
        }
        if !is_sum(a) && !is_sum(b) {
            return self.same(a, b, wanted);
        }
        let mut below =
            |a, b| self.difference(a, b, 1, false).and_then(|sum| self.clauses_of(&sum));
        Ok(Formula::any([below(a, b)?, below(b, a)?]))
    }

    /// The comparison as one sum or one product, if it is one.
    pub fn comparison_propagator(
        &mut self,
        pair: Pair,
        a: &Term,
        b: &Term,
        wanted: bool,
    ) -> Result<Option<Arc<dyn Propagator>>> {
        for (one, other) in [(a, b), (b, a)] {
            match (one.op(), other.known()) {
                (Some(Op::Tally(..)), Some(_)) => return Ok(None),
                (Some(Op::Product(parts)), Some(total @ 1..)) if pair == Pair::Equal && wanted => {
                    return Ok(Some(Arc::new(self.product(parts, total)?)));
                }
                _ => {}
            }
        }
        Ok(Some(Arc::new(match (pair, wanted) {
            (Pair::Equal, true) if is_sum(a) || is_sum(b) => self.difference(a, b, 0, true)?,
            (Pair::Equal, _) => return Ok(None),
            (_, true) => self.difference(a, b, 1, false)?,
            (_, false) => self.difference(b, a, 0, false)?,
        })))
    }

    fn same(&mut self, a: &Term, b: &Term, wanted: bool) -> Result<Formula> {
        let a = self.choices(a)?;
        let b = self.choices(b)?;
        let mut clauses = vec![];
        // A denial's clauses are the same both ways.
        let mut sides = vec![(&a, &b)];
        if wanted {
            sides.push((&b, &a));
        }
        for (one, other) in sides {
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
        let mut factors = IndexMap::default();
        let mut total = -gap;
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
                        let (own, _) = factors.entry(Rc::as_ptr(node)).or_insert((0, part.clone()));
                        *own += sign * i128::from(*factor);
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
