//! Some parts come to a total: exactly, or at most.
//!
//! As clauses, a count is a counter. Any other sum is a diagram of the partial sums that can still lead
//! to the total or, where those are too many, a diagram for each digit with carries between.

use super::{Form, Found, Known, Propagator, Reach, Why};
use crate::constraint::{Fact, Formula, Model, Solution};
use crate::ordered::{IndexMap, IndexSet};
use crate::protocol::{Error, Result, Source};

const MOST_EDGES: usize = if cfg!(test) { 60 } else { 100_000 };
const MOST_COLUMN_EDGES: usize = 10_000_000;
const BASE: i128 = 8;

/// A partial sum in a layer of a diagram.
const BYTES_PER_SUM: usize = 64;

/// What one part may add, from 0 up, each with the fact that says so. Just one of those holds.
type Part = Vec<(i128, Fact)>;

#[derive(Clone, Debug)]
pub(crate) struct Sum {
    parts: Vec<Part>,
    total: i128,
    is_exact: bool,
}

fn most(part: &Part) -> i128 {
    part.iter().map(|&(amount, _)| amount).max().unwrap_or(0)
}

impl Sum {
    /// A part may add any amounts, negative ones too.
    pub fn new(mut parts: Vec<Part>, mut total: i128, is_exact: bool) -> Self {
        for part in &mut parts {
            let least = part.iter().map(|&(amount, _)| amount).min().unwrap_or(0);
            for (amount, _) in part.iter_mut() {
                *amount -= least;
            }
            total -= least;
        }
        parts.retain(|part| most(part) > 0);
        parts.sort_by_key(|part| std::cmp::Reverse(most(part)));
        Self { parts, total, is_exact }
    }

    /// If each part adds nothing or one same amount: the facts that add it.
    fn counted(&self) -> Option<Vec<Fact>> {
        let step = self.parts.first().map_or(1, most);
        let is_count = self.parts.iter().all(|part| part.len() == 2 && most(part) == step);
        let adds = |part: &Part| {
            let (amount, first) = part[0];
            let (_, second) = part[1];
            if amount == 0 { second } else { first }
        };
        is_count.then(|| self.parts.iter().map(adds).collect())
    }

    /// Keeps the sum from passing the total. With a `sign` of −1, that is from below.
    fn bound(&self, sign: i128, why: Why, known: &Known, found: &mut Found<'_>) {
        let least = |part: &Part| {
            let left = part.iter().filter(|&&(_, fact)| !known.is(!fact));
            left.map(|&(amount, _)| sign * amount).min().unwrap_or(sign * most(part))
        };
        let leasts: Vec<i128> = self.parts.iter().map(least).collect();
        let slack = sign * self.total - leasts.iter().sum::<i128>();
        let grounds = |without: Option<usize>| {
            let mut grounds = vec![];
            for (at, part) in self.parts.iter().enumerate().filter(|&(at, _)| Some(at) != without) {
                let mut lower =
                    part.iter().filter(|&&(amount, _)| sign * amount < leasts[at]).peekable();
                match part.iter().find(|&&(_, fact)| known.is(fact)) {
                    Some(&(_, value)) if lower.peek().is_some() => grounds.push(value),
                    _ => grounds.extend(lower.map(|&(_, fact)| !fact)),
                }
            }
            grounds
        };
        if slack < 0 {
            return found.clash(why, || grounds(None));
        }
        for (at, part) in self.parts.iter().enumerate() {
            let too_far = part.iter().filter(|&&(amount, _)| sign * amount - leasts[at] > slack);
            found.add_each(too_far.map(|&(_, fact)| !fact), why, || grounds(Some(at)));
        }
    }
}

impl Propagator for Sum {
    fn facts(&self) -> Vec<Fact> {
        self.parts.iter().flatten().map(|&(_, fact)| fact).collect()
    }

    fn infer(&self, known: &Known, _: Reach, found: &mut Found<'_>) {
        self.bound(1, Why::TooMuch, known, found);
        if self.is_exact {
            self.bound(-1, Why::TooLittle, known, found);
        }
    }

    fn holds(&self, solution: &Solution) -> bool {
        let chosen = self.parts.iter().flatten().filter(|&&(_, fact)| solution.has(fact));
        let sum: i128 = chosen.map(|&(amount, _)| amount).sum();
        sum == self.total || sum < self.total && !self.is_exact
    }

    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        Writer { always: model.always(), model }.sum(self)
    }

    fn form(&self) -> Form {
        match self.counted() {
            Some(facts) => Form::Count(facts),
            None if self.is_exact => Form::Sum(self.total, self.parts.clone()),
            None => Form::Other,
        }
    }

    fn is_best_as_clauses(&self) -> bool {
        true
    }
}

/// Writes a sum as clauses.
struct Writer<'m, 'b> {
    model: &'m mut Model<'b>,
    always: Fact,
}

impl Writer<'_, '_> {
    fn sum(&mut self, sum: &Sum) -> Result<Formula> {
        let all = sum.parts.iter().map(most).sum::<i128>();
        let step = sum.parts.first().map_or(1, most);
        let choices: usize = sum.parts.iter().map(Vec::len).sum();
        self.model.budget.make_room(choices * 2 * size_of::<(i128, Fact)>())?;
        let counted = sum.counted();
        let is_count = counted.is_some();
        if sum.total < 0 || sum.is_exact && (sum.total > all || is_count && sum.total % step != 0) {
            return Ok((!self.always).into());
        }
        if !sum.is_exact && sum.total >= all {
            return Ok(self.always.into());
        }
        if let Some(facts) = counted {
            let count = (sum.total / step) as usize;
            return Ok(if sum.is_exact {
                Formula::exactly(count, facts)
            } else {
                Formula::at_most(count, facts)
            });
        }
        match self.diagram(sum, MOST_EDGES)? {
            Some(diagram) => Ok(diagram),
            None => self.by_digits(sum.clone()),
        }
    }

    /// `None` if it would have more than `most_edges`.
    fn diagram(
        &mut self,
        Sum { parts, total, is_exact }: &Sum,
        most_edges: usize,
    ) -> Result<Option<Formula>> {
        // Layer n holds what the parts from n on may still have to add.
        let mut layers = vec![IndexSet::from_iter([*total])];
        let mut edges = 0;
        let mut can_add: i128 = parts.iter().map(most).sum();
        let mut rests = vec![];
        for (number, part) in parts.iter().enumerate() {
            can_add -= most(part);
            let layer = &layers[number];
            edges += layer.len() * part.len();
            if edges > most_edges {
                return Ok(None);
            }
            self.model.budget.make_room(layer.len() * part.len() * BYTES_PER_SUM)?;
            let left =
                layer.iter().flat_map(|due| part.iter().map(move |(amount, _)| due - amount));
            let is_open = |&due: &i128| due >= 0 && (due < can_add || *is_exact && due == can_add);
            layers.push(left.filter(is_open).collect());
            rests.push(can_add);
        }
        self.model.budget.spend(4 * edges)?;
        // From the end: for each of a layer's sums that can be met, the fact that it must be.
        let mut below: IndexMap<i128, Fact> =
            layers[parts.len()].iter().map(|&due| (due, self.always)).collect();
        for ((part, layer), rest) in parts.iter().zip(&layers).zip(rests).rev() {
            let mut here = IndexMap::default();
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
                here.insert(due, self.node(&ways)?);
            }
            below = here;
        }
        Ok(Some(below.get(total).copied().unwrap_or(!self.always).into()))
    }

    /// A fact that demands one of some ways on. Each is a fact of the part, and the node that it leads to.
    fn node(&mut self, ways: &[(Fact, Fact)]) -> Result<Fact> {
        let node = self.model.flag();
        let onward = ways.iter().map(|&(fact, next)| Formula::any([!fact, next]));
        let some = [
            Formula::any(ways.iter().map(|&(fact, _)| fact)),
            Formula::any(ways.iter().map(|&(_, next)| next)),
        ];
        self.model.define_one(Formula::any([(!node).into(), Formula::all(onward.chain(some))]))?;
        Ok(node)
    }

    /// Column addition, with a slack that makes "at most" exact.
    fn by_digits(&mut self, Sum { mut parts, mut total, is_exact }: Sum) -> Result<Formula> {
        let mut columns = vec![];
        let mut carry: Part = vec![];
        while total > 0 || parts.iter().any(|part| most(part) > 0) {
            let mut column: Vec<Part> = parts
                .iter()
                .map(|part| part.iter().map(|&(it, fact)| (it % BASE, fact)).collect())
                .collect();
            if !is_exact {
                column.push(self.free(BASE));
            }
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
            columns.push(
                column.ok_or_else(|| Error::new(Source::Rules, "a sum has too many values"))?,
            );
            for (amount, _) in parts.iter_mut().flatten() {
                *amount /= BASE;
            }
            total /= BASE;
        }
        if let Some(&(_, carries_nothing)) = carry.first() {
            columns.push(carries_nothing.into());
        }
        Ok(Formula::all(columns))
    }

    /// A helper that may be anything from 0 to below `size`.
    fn free(&mut self, size: i128) -> Part {
        let var = self.model.helper(size as usize);
        var.values().map(|value| (value as i128, var.is(value))).collect()
    }
}
