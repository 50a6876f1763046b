//! The groups that can be taken from a hand, the ways to split each, and the values that it makes.
//!
//! Equal numbers are not told apart, and everything is made when it is first needed, so a hand of
//! fifty costs no more than what a search visits.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{Op, Rules, Tree, Value, Variant};
use crate::budget::{Budget, Lease};
use crate::protocol::Result;

const BYTES_PER_VALUE: usize = 64;
const BYTES_PER_GROUP: usize = 256;

/// Room for the values that one to four numbers usually make, so that small tables seldom grow.
const FIRST_ROOM: [usize; 4] = [0, 6, 56, 440];

pub(super) type Table = indexmap::IndexSet<Value, foldhash::fast::FixedState>;

pub(super) struct Hand<'a> {
    pub rules: &'a Rules,
    pub budget: &'a Budget,
    /// The different numbers, falling.
    numbers: Vec<(Value, Tree)>,
    /// Each number of the hand, as a place in `numbers`.
    all: Vec<u8>,
    groups: RefCell<HashMap<Vec<u8>, Rc<Group>>>,
    lease: RefCell<Lease<'a>>,
}

/// Some of a hand's numbers; at least one.
pub(super) struct Group {
    members: Vec<u8>,
    /// None of its values weighs more.
    pub weight: f64,
    /// Every value of an expression that uses just these numbers.
    pub table: OnceCell<Table>,
    /// By the size of the smaller part, from 1.
    splits: Vec<OnceCell<Vec<Split>>>,
    /// The work that searches without the table have taken, and had when it was last weighed up.
    pub searched: Cell<(usize, usize)>,
}

/// A group in two parts.
pub(super) struct Split {
    pub small: Rc<Group>,
    large: OnceCell<Rc<Group>>,
}

impl Group {
    pub fn len(&self) -> usize {
        self.members.len()
    }
}

impl<'a> Hand<'a> {
    pub fn new(dealt: &[BigInt], rules: &'a Rules, budget: &'a Budget) -> Self {
        Self::of_values(dealt.iter().map(Value::from).collect(), rules, budget)
    }

    /// The hand may hold fractions, as it does part of the way through.
    pub fn of_values(mut falling: Vec<Value>, rules: &'a Rules, budget: &'a Budget) -> Self {
        falling.sort_by(|a, b| b.compare(a));
        let mut numbers = vec![];
        let mut all = vec![];
        for equal in falling.chunk_by(|a, b| a == b) {
            all.extend(std::iter::repeat_n(numbers.len() as u8, equal.len()));
            numbers.push((equal[0].clone(), Tree::of_value(&equal[0])));
        }
        let groups = RefCell::default();
        let lease = RefCell::new(budget.lease());
        Self { rules, budget, numbers, all, groups, lease }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn charge(&self, bytes: usize) -> Result<()> {
        self.lease.borrow_mut().grow(bytes)
    }

    /// A group's number, if it has just one.
    pub fn single(&self, group: &Group) -> Option<&(Value, Tree)> {
        (group.len() == 1).then(|| &self.numbers[usize::from(group.members[0])])
    }

    fn group(&self, members: &[u8]) -> Result<Rc<Group>> {
        self.budget.spend(members.len())?;
        if let Some(known) = self.groups.borrow().get(members) {
            return Ok(known.clone());
        }
        self.charge(BYTES_PER_GROUP + 16 * members.len())?;
        let weights = members.iter().map(|&it| self.numbers[usize::from(it)].0.weight());
        let group = Rc::new(Group {
            members: members.to_vec(),
            // The margin covers rounding.
            weight: weights.product::<f64>() * 1.000_001,
            table: OnceCell::new(),
            splits: (0..members.len() / 2).map(|_| OnceCell::new()).collect(),
            searched: Cell::new((0, 0)),
        });
        self.groups.borrow_mut().insert(members.to_vec(), group.clone());
        Ok(group)
    }

    /// The groups that an answer may use, the smallest first.
    pub fn usable(&self) -> impl Iterator<Item = Result<Rc<Group>>> {
        let least = if self.rules.variant == Variant::Countdown { 1 } else { self.len().max(1) };
        (least..=self.len()).flat_map(|size| choices(&self.all, size)).map(|it| self.group(&it))
    }

    /// The splits whose smaller part has `size` numbers. Two halves are listed one way round.
    pub fn splits<'g>(&self, group: &'g Group, size: usize) -> Result<&'g [Split]> {
        let slot = &group.splits[size - 1];
        if let Some(splits) = slot.get() {
            return Ok(splits);
        }
        let mut splits = vec![];
        for small in choices(&group.members, size) {
            if 2 * size < group.len() || small <= without(&group.members, &small) {
                self.charge(2 * size_of::<Split>())?;
                splits.push(Split { small: self.group(&small)?, large: OnceCell::new() });
            }
        }
        Ok(slot.get_or_init(|| splits))
    }

    /// As [`Self::splits`], without those that are not needed to make every value.
    pub fn needed_splits<'g>(&self, group: &'g Group, size: usize) -> Result<&'g [Split]> {
        match (self.rules.ignores_order(), size) {
            (false, _) => self.splits(group, size),
            (true, 1) => Ok(&self.splits(group, size)?[..1]),
            (true, _) => Ok(&[]),
        }
    }

    pub fn large<'g>(&self, group: &Group, split: &'g Split) -> Result<&'g Rc<Group>> {
        if let Some(large) = split.large.get() {
            return Ok(large);
        }
        let large = self.group(&without(&group.members, &split.small.members))?;
        Ok(split.large.get_or_init(|| large))
    }

    pub fn table<'g>(&self, group: &'g Group) -> Result<&'g Table> {
        if let Some(table) = group.table.get() {
            return Ok(table);
        }
        let mut table: Table =
            self.single(group).map(|(number, _)| number.clone()).into_iter().collect();
        table.reserve(FIRST_ROOM[group.len().min(FIRST_ROOM.len()) - 1]);
        self.each_operation(group, |op, left, right| {
            let Some(value) = self.rules.apply(op, left, right) else { return Ok(()) };
            let bytes = BYTES_PER_VALUE + value.extra_bytes();
            if table.insert(value) { self.charge(bytes) } else { Ok(()) }
        })?;
        Ok(group.table.get_or_init(|| table))
    }

    /// Passes on enough last operations to make every value of a group.
    #[inline]
    pub fn each_operation(
        &self,
        group: &Group,
        mut visit: impl FnMut(Op, &Value, &Value) -> Result<()>,
    ) -> Result<()> {
        for size in 1..=group.len() / 2 {
            for split in self.needed_splits(group, size)? {
                let larger = self.table(self.large(group, split)?)?;
                for a in self.table(&split.small)? {
                    for b in larger {
                        self.budget.spend(2 * (a.work() + b.work()))?;
                        for &op in &self.rules.ops {
                            visit(op, a, b)?;
                            if !op.commutes() {
                                visit(op, b, a)?;
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Builds a group's table, and those that it needs, as far as `allowance` pairs of values go.
    /// Returns whether it is built.
    pub fn afford_table(&self, group: &Group, allowance: &mut usize) -> Result<bool> {
        if group.table.get().is_some() {
            return Ok(true);
        }
        let mut pairs = 0;
        for size in 1..=group.len() / 2 {
            for split in self.needed_splits(group, size)? {
                let small = &split.small;
                let large = self.large(group, split)?;
                if !self.afford_table(large, allowance)? || !self.afford_table(small, allowance)? {
                    return Ok(false);
                }
                pairs += 1 + self.table(small)?.len() * self.table(large)?.len();
                if pairs > *allowance {
                    return Ok(false);
                }
            }
        }
        *allowance = allowance.saturating_sub(pairs);
        self.table(group).map(|_| true)
    }
}

/// Each way to choose `size` of some sorted members, once however many are equal.
fn choices(members: &[u8], size: usize) -> impl Iterator<Item = Vec<u8>> {
    let next = move |chosen: &Vec<usize>| {
        (0..size).rev().find_map(|last| {
            let from = members.partition_point(|&it| it <= members[chosen[last]]);
            let places = chosen[..last].iter().copied().chain(from..from + size - last);
            (from + size - last <= members.len()).then(|| places.collect())
        })
    };
    let places = std::iter::successors(Some((0..size).collect()), next);
    places.map(|places| places.into_iter().map(|place| members[place]).collect())
}

/// Both lists are sorted.
fn without(members: &[u8], taken: &[u8]) -> Vec<u8> {
    let mut taken = taken.iter().peekable();
    members.iter().filter(|member| taken.next_if_eq(member).is_none()).copied().collect()
}
