//! Which targets of a range a Countdown hand reaches, without sorting or hashing.
//!
//! Groups that lack two or more numbers get lists of their values. One that lacks a single number
//! is only ever combined with that number, so its values go straight into a map of bytes, as far as
//! they can still lead into the range.

use num_traits::ToPrimitive;

use super::{Numbers, Target, Variant};
use crate::budget::Budget;
use crate::protocol::Result;

const MOST_NUMBERS: usize = 7;
const LARGEST_MAP: u64 = 1 << 22;

/// Values below this are listed once. Larger ones rarely repeat.
const STAMPED: usize = 1 << 13;

/// The targets in range that can be reached, rising; `None` unless the puzzle suits this method.
pub(super) fn reachable(
    puzzle: &Numbers,
    budget: &Budget,
) -> Result<Option<impl Iterator<Item = i64> + use<>>> {
    let Some((numbers, low, high)) = suits(puzzle) else { return Ok(None) };
    let all = (1usize << numbers.len()) - 1;
    // Of equal numbers, a group takes the first ones.
    let canonical = |mut group: usize| {
        for _ in 0..numbers.len() {
            let can_shift = |&at: &usize| numbers[at] == numbers[at + 1] && group >> at & 3 == 2;
            group = (0..numbers.len() - 1)
                .rev()
                .filter(can_shift)
                .fold(group, |group, at| group ^ 3 << at);
        }
        group
    };
    let mut name: Vec<usize> = (0..=all).map(canonical).collect();
    while (0..=all).any(|group| name[group] != name[name[group]]) {
        name = name.iter().map(|&group| name[group]).collect();
    }
    let mut lists = Lists { values: vec![], spans: vec![0..0; all + 1], name, budget };
    let mut lease = budget.lease();
    let mut reached = vec![0u8; high + 2];
    let (mut stamps, mut fresh) = (vec![0u8; STAMPED], vec![]);
    for group in (1..all).filter(|it| it.count_ones() as usize + 2 <= numbers.len()) {
        if lists.name[group] != group {
            continue;
        }
        fresh.clear();
        fresh.extend(group.is_power_of_two().then(|| numbers[group.ilog2() as usize]));
        lists.combine(group, 1, |value| {
            let is_new = |stamp: &mut u8| std::mem::replace(stamp, group as u8) != group as u8;
            if value > 0 && stamps.get_mut(value as usize).is_none_or(is_new) {
                fresh.push(value);
            }
        })?;
        lease.grow(2 * size_of_val(&fresh[..]))?;
        fresh.iter().for_each(|&value| mark(&mut reached, value));
        lists.spans[group] = lists.values.len()..lists.values.len() + fresh.len();
        lists.values.extend(&fresh);
    }

    let mut map = vec![];
    for (place, &last) in numbers.iter().enumerate() {
        if numbers.get(place + 1) == Some(&last) {
            continue;
        }
        let last = last as usize;
        map.clear();
        map.resize((high * last).max(high + last) + 2, 0);
        lists.combine(all ^ 1 << place, 1, |value| mark(&mut map, value))?;
        map[0] = 0;
        for target in low..=high {
            let exact =
                |top: usize, bottom| if top.is_multiple_of(bottom) { map[top / bottom] } else { 0 };
            reached[target] |=
                map[target] | map[target + last] | map[target.abs_diff(last)] | map[target * last];
            if reached[target] == 0 {
                reached[target] = exact(target, last) | exact(last, target);
            }
        }
    }
    if reached[low..=high].contains(&0) {
        lists.combine(all, 2, |value| mark(&mut reached, value))?;
    }
    Ok(Some((low..=high).filter(move |&target| reached[target] != 0).map(|target| target as i64)))
}

/// The numbers, sorted, and the positive part of the range.
fn suits(puzzle: &Numbers) -> Option<(Vec<u64>, usize, usize)> {
    let Target::Many(Some((low, high))) = &puzzle.target else { return None };
    let mut numbers: Vec<u64> =
        puzzle.numbers.iter().map(ToPrimitive::to_u64).collect::<Option<_>>()?;
    numbers.sort_unstable();
    numbers.iter().try_fold(1u64, |weight, number| weight.checked_mul(number.checked_add(1)?))?;
    let (low, high) = (low.to_u64()?.max(1), high.to_u64()?);
    let suits = puzzle.rules.variant == Variant::Countdown
        && puzzle.rules.ops.len() == 4
        && (3..=MOST_NUMBERS).contains(&numbers.len())
        && numbers[0] > 0
        && low <= high
        && high.checked_mul(numbers[numbers.len() - 1])? <= LARGEST_MAP;
    suits.then_some((numbers, low as usize, high as usize))
}

/// A map's last byte takes every value that is too large for it.
#[inline]
fn mark(map: &mut [u8], value: u64) {
    map[value.min(map.len() as u64 - 1) as usize] = 1;
}

/// The values of small groups. A group has a bit for each of its numbers.
struct Lists<'b> {
    values: Vec<u64>,
    spans: Vec<std::ops::Range<usize>>,
    /// For each group, the one that stands for all that have the same numbers.
    name: Vec<usize>,
    budget: &'b Budget,
}

impl Lists<'_> {
    /// Passes on what each split into parts of at least `least` numbers makes, and many a 0.
    #[inline]
    fn combine(&self, group: usize, least: u32, mut visit: impl FnMut(u64)) -> Result<()> {
        let mut done = 0u128;
        let parts =
            std::iter::successors(Some(group), |part| Some(part.checked_sub(1)? & group)).skip(1);
        for part in parts.take_while(|&part| part > group ^ part) {
            let names = [part, group ^ part].map(|it| self.name[it]);
            if names.iter().any(|it| it.count_ones() < least) || done >> names[0] & 1 == 1 {
                continue;
            }
            done |= 1 << names[0] | 1 << names[1];
            let mut lists = names.map(|it| &self.values[self.spans[it].clone()]);
            lists.sort_by_key(|list| list.len());
            for &a in lists[0] {
                self.budget.spend(lists[1].len() / 8)?;
                for &b in lists[1] {
                    let (low, high) = (a.min(b), a.max(b));
                    visit(high + low);
                    visit(high - low);
                    visit(high * low);
                    visit(if high % low == 0 { high / low } else { 0 });
                }
            }
        }
        Ok(())
    }
}
