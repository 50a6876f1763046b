//! Which targets of a range a Countdown hand reaches, without sorting or hashing.
//!
//! Groups that lack two or more numbers get lists of their values. One that lacks a single number
//! is only ever combined with that number, so its values go straight into a map of bytes, as far as
//! they can still lead into the range.
//!
//! Most operations need not be tried. To add or subtract a sum is to do so with its parts in turn, and the
//! same holds for multiplying or dividing by a product. The parts can always be put in an order that keeps
//! each result whole and positive.

use std::ops::Range;

use num_traits::ToPrimitive;
use smallvec::SmallVec;

use super::{Numbers, Target, Variant};
use crate::budget::{Budget, Lease};
use crate::protocol::Result;

const MOST_NUMBERS: usize = 7;
const LARGEST_MAP: u64 = 1 << 22;

/// Values below this are listed once. Larger ones rarely repeat.
const STAMPED: usize = 1 << 13;

/// Fewer values than this are not worth a divisor's inverse.
const FEW_VALUES: usize = 16;

/// A divisor below this goes into so many values that to store a 0 for the rest is quicker than to branch.
const SMALL_DIVISOR: u64 = 16;

/// The targets in range that can be reached, rising; `None` unless the puzzle suits this method.
pub(super) fn reachable(
    puzzle: &Numbers,
    budget: &Budget,
) -> Result<Option<impl Iterator<Item = i64> + use<>>> {
    let Some((numbers, low, high)) = suits(puzzle) else { return Ok(None) };
    let all = (1usize << numbers.len()) - 1;
    let mut lists = Lists::new(&numbers, budget);
    let mut lease = budget.lease();
    let mut stamps = vec![0u8; STAMPED + 1];
    for group in (1..all).filter(|it| it.count_ones() as usize + 2 <= numbers.len()) {
        if lists.name[group] == group {
            lists.list(group, &numbers, &mut stamps, &mut lease)?;
        }
    }
    let mut reached = vec![0u8; high + 2];
    for &value in &lists.values {
        mark(&mut reached, value);
    }
    let mut missing: Vec<usize> = (low..=high).collect();

    let mut map = vec![];
    for (place, &last) in numbers.iter().enumerate() {
        if numbers.get(place + 1) == Some(&last) || missing.is_empty() {
            continue;
        }
        let last = last as usize;
        map.clear();
        map.resize((high * last).max(high + last) + 2, 0);
        lists.mark_all(all ^ 1 << place, 1, 1, &mut map)?;
        map[0] = 0;
        for factor in 1..high / last + 1 {
            reached[factor * last] |= map[factor];
        }
        for target in (low..=high.min(last)).filter(|&target| last.is_multiple_of(target)) {
            reached[target] |= map[last / target];
        }
        let mut kept = 0;
        for at in 0..missing.len() {
            let target = missing[at];
            reached[target] |=
                map[target] | map[target + last] | map[target.abs_diff(last)] | map[target * last];
            missing[kept] = target;
            kept += usize::from(reached[target] == 0);
        }
        missing.truncate(kept);
    }
    if let Some(&least) = missing.first() {
        lists.mark_all(all, 2, least as u64, &mut reached)?;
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
    let low = low.to_u64()?.max(1);
    let high = high.to_u64()?;
    let suits = puzzle.rules.variant == Variant::Countdown
        && puzzle.rules.ops.len() == 4
        && (3..=MOST_NUMBERS).contains(&numbers.len())
        && numbers[0] > 0
        && low <= high
        && high.checked_mul(*numbers.last()?)? <= LARGEST_MAP;
    suits.then_some((numbers, low as usize, high as usize))
}

/// A map's last byte takes every value that is too large for it.
#[inline]
fn mark(map: &mut [u8], value: u64) {
    map[value.min(map.len() as u64 - 1) as usize] = 1;
}

/// Where a group's values are. Those of a single number count as both sums and products.
#[derive(Clone, Default)]
struct Listed {
    /// Those that a sum or a difference makes.
    sums: Range<usize>,
    /// The others, which follow them.
    products: Range<usize>,
    greatest: u64,
}

/// The values of small groups. A group has a bit for each of its numbers.
struct Lists<'b> {
    values: Vec<u64>,
    listed: Vec<Listed>,
    /// For each group, the one that stands for all that have the same numbers.
    name: Vec<usize>,
    /// Scratch space.
    fresh: Vec<u64>,
    budget: &'b Budget,
}

impl<'b> Lists<'b> {
    fn new(numbers: &[u64], budget: &'b Budget) -> Self {
        // Of equal numbers, a group takes the first ones.
        let mut name: Vec<usize> = (0..1 << numbers.len()).collect();
        for group in 0..name.len() {
            let can_shift = |&at: &usize| numbers[at] == numbers[at + 1] && group >> at & 3 == 2;
            if let Some(at) = (0..numbers.len() - 1).find(can_shift) {
                name[group] = name[group ^ 3 << at];
            }
        }
        let listed = vec![Listed::default(); name.len()];
        Self { values: Vec::with_capacity(4096), listed, name, fresh: vec![], budget }
    }

    fn all(&self, group: usize) -> &[u64] {
        &self.values[self.listed[group].sums.start..self.listed[group].products.end]
    }

    fn sums(&self, group: usize) -> &[u64] {
        &self.values[self.listed[group].sums.clone()]
    }

    fn products(&self, group: usize) -> &[u64] {
        &self.values[self.listed[group].products.clone()]
    }

    /// The ways to part a group in two of at least `least` numbers, the smaller part first.
    fn splits(&self, group: usize, least: u32) -> SmallVec<[[usize; 2]; 32]> {
        let mut splits = SmallVec::new();
        let mut done = 0u128;
        let mut part = (group - 1) & group;
        while part > group ^ part {
            let a = self.name[part];
            let b = self.name[group ^ part];
            if a.count_ones().min(b.count_ones()) >= least && done >> a & 1 == 0 {
                done |= 1 << a | 1 << b;
                splits.push(if a.count_ones() <= b.count_ones() { [a, b] } else { [b, a] });
            }
            part = (part - 1) & group;
        }
        splits
    }

    fn pairs(&self, [small, large]: [usize; 2]) -> usize {
        self.all(small).len() * self.all(large).len()
    }

    /// Lists a group's values. `stamps` has for each small value the last group that listed it.
    fn list(
        &mut self,
        group: usize,
        numbers: &[u64],
        stamps: &mut [u8],
        lease: &mut Lease<'_>,
    ) -> Result<()> {
        let start = self.values.len();
        if group.is_power_of_two() {
            let number = numbers[group.ilog2() as usize];
            self.values.push(number);
            self.listed[group] =
                Listed { sums: start..start + 1, products: start..start + 1, greatest: number };
            return Ok(());
        }
        let splits = self.splits(group, 1);
        let pairs: usize = splits.iter().map(|&split| self.pairs(split)).sum();
        self.budget.spend(pairs / 8)?;
        let mut fresh = std::mem::take(&mut self.fresh);
        fresh.resize(fresh.len().max(5 * pairs + 1), 0);
        let mut count = 0;
        stamps[0] = group as u8;
        let mut keep = |value: u64, count: &mut usize| {
            let at = value.min(STAMPED as u64) as usize;
            let is_new = std::mem::replace(&mut stamps[at], group as u8) != group as u8;
            fresh[*count] = value;
            *count += usize::from(is_new | (at == STAMPED));
        };
        for &split in &splits {
            self.add(split, |value| keep(value, &mut count));
        }
        let middle = start + count;
        for &split in &splits {
            self.multiply(split, 1, |value| keep(value, &mut count));
        }
        lease.grow(2 * size_of_val(&fresh[..count]))?;
        self.values.extend(&fresh[..count]);
        let greatest = fresh[..count].iter().copied().max().unwrap_or(0);
        self.listed[group] =
            Listed { sums: start..middle, products: middle..start + count, greatest };
        self.fresh = fresh;
        Ok(())
    }

    /// Marks the values from `lowest` up that a group makes from parts of at least `least` numbers.
    fn mark_all(&self, group: usize, least: u32, lowest: u64, map: &mut [u8]) -> Result<()> {
        for split in self.splits(group, least) {
            self.budget.spend(self.pairs(split) / 8)?;
            self.add(split, |value| mark(map, value));
            self.multiply(split, lowest, |value| mark(map, value));
        }
        Ok(())
    }

    /// Passes on sums and differences, and many a 0.
    #[inline(always)]
    fn add(&self, [small, large]: [usize; 2], mut visit: impl FnMut(u64)) {
        let are_even = small.count_ones() == large.count_ones();
        let others = if are_even { self.products(large) } else { self.all(large) };
        for &a in self.products(small) {
            for &b in others {
                visit(a + b);
                visit(a.abs_diff(b));
            }
        }
    }

    /// Passes on products, and quotients from `lowest` up, and many a 0.
    #[inline(always)]
    fn multiply(&self, [small, large]: [usize; 2], lowest: u64, mut visit: impl FnMut(u64)) {
        let are_even = small.count_ones() == large.count_ones();
        let others = if are_even { self.sums(large) } else { self.all(large) };
        for &a in self.sums(small) {
            for &b in others {
                visit(a * b);
            }
        }
        self.divide(large, small, lowest, &mut visit);
        self.divide(small, large, lowest, &mut visit);
    }

    #[inline(always)]
    fn divide(&self, top: usize, bottom: usize, lowest: u64, mut visit: impl FnMut(u64)) {
        let tops = self.all(top);
        let greatest = self.listed[top].greatest;
        let largest_divisor = greatest / lowest;
        for &divisor in self.sums(bottom).iter().filter(|&&it| it <= largest_divisor) {
            if tops.len() < FEW_VALUES {
                for &top in tops {
                    visit(if top % divisor == 0 { top / divisor } else { 0 });
                }
                continue;
            }
            // Modulo 2^64 this divides exactly, and sends what does not divide far above `greatest`.
            let twos = divisor.trailing_zeros();
            let inverse = inverse_of_odd(divisor >> twos);
            let quotients = tops.iter().map(|it| it.wrapping_mul(inverse).rotate_right(twos));
            if divisor < SMALL_DIVISOR {
                for quotient in quotients {
                    visit(if quotient <= greatest { quotient } else { 0 });
                }
            } else {
                for quotient in quotients.filter(|&it| it <= greatest) {
                    visit(quotient);
                }
            }
        }
    }
}

/// The inverse modulo 2^64. The first guess has five right bits, and each step of Newton's doubles them.
fn inverse_of_odd(odd: u64) -> u64 {
    let improve = |guess: u64, _| guess.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(guess)));
    (0..4).fold(odd.wrapping_mul(3) ^ 2, improve)
}
