//! Runs the simplest tests of a filter over a whole list at once.
//!
//! In `for b in line if a < b and number[a] = number[b]`, few items pass. What does not depend on `b` is
//! worked out once, and each test is then a tight loop. The items that are left meet the whole filter.

use super::Evaluator;
use crate::rules::syntax::Plain;
use crate::rules::term::Term;
use crate::rules::value::{Sort, Value};

/// The lengths of the lists that are worth it, and not too long to copy.
const LENGTHS: std::ops::Range<usize> = 6..1 << 20;

/// One side of a comparison.
#[derive(Clone, Copy)]
enum Side<'a> {
    Fixed(i64),
    /// The item itself.
    Item,
    /// The value of a `given` at the item. It has the lowest index first.
    Data(&'a [i64], i64),
}

/// The items that are left, and the least and the greatest that there were.
struct Sieve<'v> {
    name: usize,
    items: &'v mut Vec<i64>,
    low: i64,
    high: i64,
}

impl<'a> Evaluator<'a> {
    /// Puts in `items` those of a list that may pass a filter, in which they have the next name to be bound.
    /// Gives their sort, unless the list or the filter is not of the kind for this.
    pub(super) fn sift(&self, list: &Value, filter: &Plain, items: &mut Vec<i64>) -> Option<Sort> {
        if !LENGTHS.contains(&list.len()) || !starts_with_comparison(filter) {
            return None;
        }
        let sort = known_items(list, items).filter(|&sort| sort != Sort::Symbol)?;
        let (low, high) =
            items.iter().fold((i64::MAX, i64::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        self.apply_tests(
            filter,
            true,
            &mut Sieve { name: self.stack.len() - self.base, items, low, high },
        );
        Some(sort)
    }

    /// Keeps the items for which a test is as `wanted`. `None` if it could not tell: then a later test must
    /// not drop any, or it might hide a fault.
    fn apply_tests(&self, test: &Plain, wanted: bool, sieve: &mut Sieve<'_>) -> Option<()> {
        match test {
            Plain::And(sides) if wanted => {
                sides.iter().try_for_each(|it| self.apply_tests(it, true, sieve))
            }
            Plain::Not(inner) => self.apply_tests(inner, !wanted, sieve),
            Plain::Equal(sides) => self.compare(sides, sieve, |a, b| (a == b) == wanted),
            Plain::Less(sides) => self.compare(sides, sieve, |a, b| (a < b) == wanted),
            _ => None,
        }
    }

    #[inline]
    fn compare(
        &self,
        sides: &[Plain; 2],
        sieve: &mut Sieve<'_>,
        passes: impl Fn(i64, i64) -> bool,
    ) -> Option<()> {
        let at = |data: &[i64], first: i64, item: i64| data[(item - first) as usize];
        match (self.side(&sides[0], sieve)?, self.side(&sides[1], sieve)?) {
            (Side::Fixed(a), Side::Item) => keep(sieve.items, |b| passes(a, b)),
            (Side::Item, Side::Fixed(b)) => keep(sieve.items, |a| passes(a, b)),
            (Side::Fixed(a), Side::Data(data, first)) => {
                keep(sieve.items, |b| passes(a, at(data, first, b)))
            }
            (Side::Data(data, first), Side::Fixed(b)) => {
                keep(sieve.items, |a| passes(at(data, first, a), b))
            }
            _ => return None,
        }
        Some(())
    }

    /// Symbols are left out, as their numbers are not their order.
    fn side(&self, side: &Plain, sieve: &Sieve<'_>) -> Option<Side<'a>> {
        let is_item = |plain: &Plain| matches!(plain, Plain::Local(place) if *place == sieve.name);
        if is_item(side) {
            return Some(Side::Item);
        }
        match side {
            Plain::Given(item, index) if is_item(index) => {
                let given = self.instance.declared(*item);
                let domain = &given.indices[0];
                let fits = domain.listed_len() == 0
                    && domain.low <= sieve.low
                    && sieve.high <= domain.high;
                (fits && given.data.len() == domain.len() && given.values.sort != Sort::Symbol)
                    .then_some(Side::Data(&given.data, domain.low))
            }
            // The name is not bound yet, so whatever reads it cannot be worked out.
            _ if self.sort_of(side)? == Sort::Symbol => None,
            _ => self.work_out(side).map(Side::Fixed),
        }
    }
}

fn starts_with_comparison(filter: &Plain) -> bool {
    match filter {
        Plain::And(sides) => starts_with_comparison(&sides[0]),
        Plain::Not(inner) => starts_with_comparison(inner),
        _ => matches!(filter, Plain::Equal(_) | Plain::Less(_)),
    }
}

fn known_items(list: &Value, items: &mut Vec<i64>) -> Option<Sort> {
    items.clear();
    let Value::One(sort, _) = list.entries().next()?.value else { return None };
    match list {
        Value::Range(_, low, high) => items.extend(*low..=*high),
        Value::List(entries) => {
            items.resize(entries.len(), 0);
            for (item, entry) in items.iter_mut().zip(entries.iter()) {
                let Term::Known(1) = &entry.when else {
                    return None;
                };
                let Value::One(_, Term::Known(known)) = &entry.value else {
                    return None;
                };
                *item = *known;
            }
        }
        _ => return None,
    }
    Some(sort)
}

/// As `retain`, with no branch on the test.
#[inline]
fn keep(items: &mut Vec<i64>, passes: impl Fn(i64) -> bool) {
    let mut kept = 0;
    let all = &mut items[..];
    for at in 0..all.len() {
        let item = all[at];
        all[kept] = item;
        kept += usize::from(passes(item));
    }
    items.truncate(kept);
}
