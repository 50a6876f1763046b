//! The part of a model that all puzzles of one size share, written out once and kept for the next.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::encode::{Encoding, Numbering};
use super::index::Index;
use super::packing::Packing;
use super::propagators::Global;
use super::{Fact, Model, Var};
use crate::budget::Budget;
use crate::protocol::{Limit, Result};

/// So many bases are kept, in so many bytes. Those that were used longest ago make way.
const MOST_KEPT: usize = 128;
const MOST_BYTES: usize = 32 << 20;

/// What a variable, and a fact that a propagator reads, are taken to need.
const BYTES_PER_VAR: usize = 24;
const BYTES_PER_FACT: usize = 96;

/// The last one was used last.
static KEPT: Mutex<VecDeque<(Key, Arc<Base>)>> = Mutex::new(VecDeque::new());

/// Tells the rules of one kind from all others in this process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Owner(u64);

/// A new one.
impl Default for Owner {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// All that a base depends on: its rules, and some numbers such as the board's size.
#[derive(PartialEq, Eq)]
pub(crate) struct Key(pub Owner, pub Vec<i64>);

/// Variables and rules with no words, which every solution must meet.
pub(crate) struct Base {
    pub(super) vars: Vec<Var>,
    pub(super) unknowns: Vec<Var>,
    pub(super) always: Option<Fact>,
    pub(super) numbering: Numbering,
    pub(super) index: Index,
    /// The same rows, if they are a packing.
    pub(super) packing: Option<Packing>,
    pub(super) globals: Vec<Global>,
    /// Those of them that the others do not imply, which a solution is checked against.
    pub(super) checked: Vec<Global>,
    pub(super) bytes: usize,
}

impl Base {
    /// The base that was kept for a key, or else the one of the model that `state` gives.
    /// To make one takes the request's time and memory. It does not count towards a limit on work, which so
    /// is met alike in either case.
    pub fn find<'b>(
        key: Key,
        budget: &'b Budget,
        state: impl FnOnce() -> Result<Model<'b>>,
    ) -> Result<Arc<Self>> {
        if let Some(base) = take_up(&key) {
            return Ok(base);
        }
        let made = budget.aside(u64::MAX, || Self::new(state()?))?;
        let base = Arc::new(made.ok_or(Limit::Work)?);
        keep(key, &base);
        Ok(base)
    }

    fn new(mut model: Model<'_>) -> Result<Self> {
        assert!(model.base.is_none() && model.routes.is_empty() && model.seed.is_none());
        model.finish()?;
        let Encoding { cnf, numbering, .. } = Encoding::merged(&model)?;
        let index = Index::new(&cnf, model.budget)?;
        let globals: Vec<Global> = model.unstated().cloned().collect();
        let is_checked = |(rule, global): &(usize, &Global)| {
            !global.is_stated && !model.rules[*rule].role.is_derived()
        };
        let checked =
            model.globals().filter(is_checked).map(|(_, global)| global.clone()).collect();
        let facts: usize = globals.iter().map(|it| it.facts().len()).sum();
        let packing = if globals.is_empty() { Packing::of(&index) } else { None };
        let bytes = index.bytes()
            + packing.as_ref().map_or(0, Packing::bytes)
            + model.vars.len() * BYTES_PER_VAR
            + facts * BYTES_PER_FACT;
        let Model { vars, unknowns, always, .. } = model;
        Ok(Self { vars, unknowns, always, numbering, index, packing, globals, checked, bytes })
    }
}

fn kept() -> MutexGuard<'static, VecDeque<(Key, Arc<Base>)>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_up(key: &Key) -> Option<Arc<Base>> {
    let mut kept = kept();
    let place = kept.iter().rposition(|(kept, _)| kept == key)?;
    let (key, base) = kept.remove(place)?;
    kept.push_back((key, base.clone()));
    Some(base)
}

fn keep(key: Key, base: &Arc<Base>) {
    let bytes = |(Key(_, numbers), base): &(Key, Arc<Base>)| size_of_val(&numbers[..]) + base.bytes;
    let mut kept = kept();
    let is_kept = kept.iter().any(|(other, _)| *other == key);
    let entry = (key, base.clone());
    if is_kept || bytes(&entry) > MOST_BYTES {
        return;
    }
    kept.push_back(entry);
    while kept.len() > MOST_KEPT || kept.iter().map(bytes).sum::<usize>() > MOST_BYTES {
        kept.pop_front();
    }
}
