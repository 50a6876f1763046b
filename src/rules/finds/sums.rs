//! Encodes comparisons of sums.
//!
//! A count becomes a counter. Any other sum becomes a diagram of the partial sums that can still
//! lead to a result or, where those are too many, a diagram for each digit with carries between.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::encode::Encoder;
use crate::constraint::{Fact, Formula};
use crate::protocol::Result;
use crate::rules::term::{Op, Pair, Term};

const MOST_EDGES: usize = if cfg!(test) { 60 } else { 100_000 };
const MOST_COLUMN_EDGES: usize = 10_000_000;
const BASE: i128 = 8;

/// A partial sum in a layer of a diagram.
const BYTES_PER_SUM: usize = 64;

/// What one part adds, from 0 up, with the fact that says so.
type Part = Vec<(i128, Fact)>;

/// That some parts come to a total: exactly, or at most.
struct Sum {
    parts: Vec<Part>,
    total: i128,
    is_exact: bool,
}

fn most(part: &Part) -> i128 {
    part.iter().map(|it| it.0).max().unwrap_or(0)
}

impl Encoder<'_, '_> {
    pub fn comparison(&mut self, pair: Pair, a: &Term, b: &Term, wanted: bool) -> Result<Formula> {
        let is_sum = |term: &Term| matches!(term.op(), Some(Op::Sum(..)));
        if pair == Pair::Equal && !is_sum(a) && !is_sum(b) {
            return self.same(a, b, wanted);
        }
        let mut below = |a, b, gap: i128, is_exact| {
            self.difference(a, b, gap, is_exact).and_then(|sum| self.sum(sum))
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
            let least = choices.iter().map(|it| factor * i128::from(it.0)).min().unwrap_or(0);
            total -= least;
            parts.push(
                choices
                    .iter()
                    .map(|&(value, fact)| (factor * i128::from(value) - least, fact))
                    .collect(),
            );
        }
        parts.retain(|part| most(part) > 0);
        parts.sort_by_key(|part| std::cmp::Reverse(most(part)));
        Ok(Sum { parts, total, is_exact })
    }

    fn sum(&mut self, sum: Sum) -> Result<Formula> {
        let (all, step) =
            (sum.parts.iter().map(most).sum::<i128>(), sum.parts.first().map_or(1, most));
        let choices: usize = sum.parts.iter().map(Vec::len).sum();
        self.budget.make_room(choices * 2 * size_of::<(i128, Fact)>())?;
        let is_count = sum.parts.iter().all(|part| part.len() == 2 && most(part) == step);
        if sum.total < 0 || sum.is_exact && (sum.total > all || is_count && sum.total % step != 0) {
            return Ok((!self.always).into());
        } else if !sum.is_exact && sum.total >= all {
            return Ok(self.always.into());
        } else if is_count {
            let (count, facts) = (
                (sum.total / step) as usize,
                sum.parts.iter().map(|part| part[usize::from(part[0].0 == 0)].1),
            );
            return Ok(if sum.is_exact {
                Formula::exactly(count, facts)
            } else {
                Formula::at_most(count, facts)
            });
        }
        self.diagram(&sum, MOST_EDGES)?.map_or_else(|| self.by_digits(sum), Ok)
    }

    /// `None` if it would have more than `most_edges`.
    fn diagram(
        &mut self,
        Sum { parts, total, is_exact }: &Sum,
        most_edges: usize,
    ) -> Result<Option<Formula>> {
        // Layer n holds what the parts from n on may still have to add.
        let (mut layers, mut edges) = (vec![IndexSet::from([*total])], 0);
        let mut can_add: i128 = parts.iter().map(most).sum();
        let mut rests = vec![];
        for part in parts {
            can_add -= most(part);
            edges += layers[layers.len() - 1].len() * part.len();
            if edges > most_edges {
                return Ok(None);
            }
            self.budget.make_room(layers[layers.len() - 1].len() * part.len() * BYTES_PER_SUM)?;
            let left = layers[layers.len() - 1]
                .iter()
                .flat_map(|due| part.iter().map(move |it| due - it.0));
            layers.push(
                left.filter(|&due| due >= 0 && (due < can_add || *is_exact && due == can_add))
                    .collect(),
            );
            rests.push(can_add);
        }
        self.budget.spend(4 * edges)?;
        // From the end: for each of a layer's sums that can be met, the fact that it must be.
        let mut below: IndexMap<i128, Fact> =
            layers[parts.len()].iter().map(|&due| (due, self.always)).collect();
        for ((part, layer), rest) in parts.iter().zip(&layers).zip(rests).rev() {
            let mut here = IndexMap::new();
            for &due in layer {
                let next = |added: i128| {
                    if !is_exact && due - added >= rest {
                        Some(self.always)
                    } else {
                        below.get(&(due - added)).copied()
                    }
                };
                let ways: Vec<(Fact, Fact)> =
                    part.iter().filter_map(|&(added, fact)| Some((fact, next(added)?))).collect();
                if ways.is_empty() {
                    continue;
                }
                let node = self.model.helper(2).is(1);
                let onward = ways.iter().map(|&(fact, next)| Formula::any([!fact, next]));
                let some = [
                    Formula::any(ways.iter().map(|it| it.0)),
                    Formula::any(ways.iter().map(|it| it.1)),
                ];
                self.define(Formula::any([(!node).into(), Formula::all(onward.chain(some))]))?;
                here.insert(due, node);
            }
            below = here;
        }
        Ok(Some(below.get(total).copied().unwrap_or(!self.always).into()))
    }

    /// Column addition, with a slack that makes "at most" exact.
    fn by_digits(&mut self, Sum { mut parts, mut total, is_exact }: Sum) -> Result<Formula> {
        let (mut columns, mut carry): (_, Part) = (vec![], vec![]);
        while total > 0 || parts.iter().any(|part| most(part) > 0) {
            let mut column: Vec<Part> = parts
                .iter()
                .map(|part| part.iter().map(|&(it, fact)| (it % BASE, fact)).collect())
                .collect();
            column.extend((!is_exact).then(|| self.free(BASE)));
            column.push(carry);
            carry = self.free(column.iter().map(most).sum::<i128>() / BASE + 1);
            column
                .push(carry.iter().map(|&(it, fact)| (BASE * (most(&carry) - it), fact)).collect());
            column.retain(|part| most(part) > 0);
            let sum =
                Sum { parts: column, total: total % BASE + BASE * most(&carry), is_exact: true };
            let is_possible = sum.total <= sum.parts.iter().map(most).sum();
            let column = if is_possible {
                self.diagram(&sum, MOST_COLUMN_EDGES)?
            } else {
                Some((!self.always).into())
            };
            columns.push(column.ok_or_else(|| self.too_large())?);
            parts.iter_mut().flatten().for_each(|it| it.0 /= BASE);
            total /= BASE;
        }
        Ok(Formula::all(columns.into_iter().chain(carry.first().map(|it| it.1.into()))))
    }

    /// A helper that may be anything from 0 to below `size`.
    fn free(&mut self, size: i128) -> Part {
        let var = self.model.helper(size as usize);
        var.values().map(|value| (value as i128, var.is(value))).collect()
    }
}
