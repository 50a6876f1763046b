//! Works back from a target: finds an expression, counts them, or lists them.
//!
//! For each split of a group, and each value of its smaller part, the last operator says what the
//! larger part must come to. So only small groups need tables. A larger one gets its table once the
//! searches in it have cost as much as the table will, which stays within a few times the better of
//! the two ways.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::groups::{Group, Hand, Split};
use super::rules::Operands;
use super::{Op, Tree, Value};
use crate::protocol::Result;

/// In a group this large, the most promising last steps are tried first.
const SORTED_FROM: usize = 7;

/// The most pairs of values that are combined at once for tables that are not needed.
const MOST_PAIRS: usize = 1 << 19;

const BYTES_PER_COUNT: usize = 128;

/// A last operation, not yet known to be possible.
#[derive(Clone)]
struct Step<'g> {
    op: Op,
    split: &'g Split,
    small: &'g Value,
    small_is_left: bool,
    large: Value,
}

impl Step<'_> {
    fn tree(&self, small: &Tree, large: &Tree) -> Tree {
        let (left, right) = if self.small_is_left { (small, large) } else { (large, small) };
        Tree::apply(self.op, left.clone(), right.clone())
    }
}

/// Which last operations are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// Those that need no new large table.
    Quick,
    /// Enough to find an expression if there is one.
    Thorough,
    /// All, with `a+b` and `b+a` apart.
    Every,
}

type Visit<'v> = &'v mut dyn FnMut(&Tree) -> Result<ControlFlow<()>>;

struct Search<'h, 'a> {
    hand: &'h Hand<'a>,
    effort: Effort,
    /// Whether a quick search has passed over anything.
    has_skipped: Cell<bool>,
    steps_tried: Cell<usize>,
    counts: RefCell<HashMap<(*const Group, Value), BigUint>>,
}

impl Hand<'_> {
    /// An expression that comes to `target`. `None` is a proof that there is none.
    pub fn find(&self, target: &Value) -> Result<Option<Tree>> {
        for effort in [Effort::Quick, Effort::Thorough] {
            let search = Search::new(self, effort);
            for group in self.usable() {
                if let Some(tree) = search.find(&*group?, target)? {
                    return Ok(Some(tree));
                }
            }
            if !search.has_skipped.get() {
                break;
            }
        }
        Ok(None)
    }

    pub fn count(&self, target: &Value) -> Result<BigUint> {
        let search = Search::new(self, Effort::Every);
        self.usable().map(|group| search.count(&*group?, target)).sum()
    }

    pub fn each_tree(&self, target: &Value, visit: Visit<'_>) -> Result<ControlFlow<()>> {
        let search = Search::new(self, Effort::Every);
        for group in self.usable() {
            if search.each_tree(&*group?, target, visit)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }
}

impl<'h, 'a> Search<'h, 'a> {
    fn new(hand: &'h Hand<'a>, effort: Effort) -> Self {
        let (has_skipped, steps_tried, counts) = Default::default();
        Self { hand, effort, has_skipped, steps_tried, counts }
    }

    /// False is a proof that the group cannot make the target. For one number it is exact.
    #[inline(always)]
    fn may_make(&self, group: &Group, target: &Value) -> bool {
        if let Some((number, _)) = self.hand.single(group) {
            return number == target;
        }
        if target.weight() > group.weight {
            return false;
        }
        match group.table.get() {
            Some(table) => table.contains(target),
            None => self.hand.rules.allows(target),
        }
    }

    fn find(&self, group: &Group, target: &Value) -> Result<Option<Tree>> {
        if !self.may_make(group, target) {
            return Ok(None);
        }
        if let Some((_, number)) = self.hand.single(group) {
            return Ok(Some(number.clone()));
        }
        let found = self.each_step(group, target, &mut |step, large| {
            let Some(large) = self.find(large, &step.large)? else { return Ok(Continue(())) };
            let small = self.find(&step.split.small, step.small)?;
            Ok(small.map_or(Continue(()), |small| Break(step.tree(&small, &large))))
        })?;
        Ok(found.break_value())
    }

    fn count(&self, group: &Group, target: &Value) -> Result<BigUint> {
        let key = (std::ptr::from_ref(group), target.clone());
        let may_make = self.may_make(group, target);
        if !may_make || group.len() == 1 {
            return Ok(u8::from(may_make).into());
        }
        if let Some(count) = self.counts.borrow().get(&key) {
            return Ok(count.clone());
        }
        let mut count = BigUint::ZERO;
        let _: ControlFlow<()> = self.each_step(group, target, &mut |step, large| {
            let ways = self.count(large, &step.large)?;
            if ways != BigUint::ZERO {
                count += ways * self.count(&step.split.small, step.small)?;
            }
            Ok(Continue(()))
        })?;
        if count != BigUint::ZERO {
            self.hand.charge(BYTES_PER_COUNT + target.extra_bytes())?;
            self.counts.borrow_mut().insert(key, count.clone());
        }
        Ok(count)
    }

    fn each_tree(
        &self,
        group: &Group,
        target: &Value,
        visit: Visit<'_>,
    ) -> Result<ControlFlow<()>> {
        if !self.may_make(group, target) {
            return Ok(Continue(()));
        }
        if let Some((_, number)) = self.hand.single(group) {
            return visit(number);
        }
        self.each_step(group, target, &mut |step, large| {
            self.each_tree(large, &step.large, &mut |large| {
                self.each_tree(&step.split.small, step.small, &mut |small| {
                    visit(&step.tree(small, large))
                })
            })
        })
    }

    /// Passes on each last step that may give `target`, with its larger part.
    fn each_step<T>(
        &self,
        group: &Group,
        target: &Value,
        visit: &mut dyn FnMut(&Step<'_>, &Group) -> Result<ControlFlow<T>>,
    ) -> Result<ControlFlow<T>> {
        let before = self.steps_tried.get();
        let mut try_step = |step: Step<'_>| {
            let large = self.hand.large(group, step.split)?;
            if self.may_make(large, &step.large) { visit(&step, large) } else { Ok(Continue(())) }
        };
        let mut flow = Continue(());
        for size in 1..=group.len() / 2 {
            flow = if size == 1 && group.len() >= SORTED_FROM {
                self.best_first(group, target, &mut try_step)?
            } else {
                self.steps(group, size, target, &mut try_step)?
            };
            if flow.is_break() {
                break;
            }
        }
        self.weigh_up_table(group, self.steps_tried.get() - before)?;
        Ok(flow)
    }

    /// Small whole numbers are the easiest to make, unless a far larger one is left to use up.
    fn best_first<'g, T>(
        &self,
        group: &'g Group,
        target: &Value,
        visit: &mut impl FnMut(Step<'g>) -> Result<ControlFlow<T>>,
    ) -> Result<ControlFlow<T>> {
        let mut steps = vec![];
        let _: ControlFlow<()> = self.steps(group, 1, target, &mut |step| {
            steps.push(step);
            Ok(Continue(()))
        })?;
        let heaviest = |step: &Step<'_>| step.split.small.weight;
        let most = steps.iter().map(heaviest).fold(0.0, f64::max);
        let is_outlier =
            most > target.weight() && most * most > group.weight.powf(4.0 / group.len() as f64);
        let promise = |step: &Step<'_>| {
            (
                !step.large.is_whole(),
                is_outlier && heaviest(step) < most,
                step.large.weight().to_bits(),
            )
        };
        steps.sort_by_cached_key(promise);
        for step in steps {
            if let found @ Break(_) = visit(step)? {
                return Ok(found);
            }
        }
        Ok(Continue(()))
    }

    /// The last steps whose smaller part has `size` numbers.
    fn steps<'g, T>(
        &self,
        group: &'g Group,
        size: usize,
        target: &Value,
        visit: &mut impl FnMut(Step<'g>) -> Result<ControlFlow<T>>,
    ) -> Result<ControlFlow<T>> {
        let hand = self.hand;
        let is_every = self.effort == Effort::Every;
        for split in
            if is_every { hand.splits(group, size) } else { hand.needed_splits(group, size) }?
        {
            let is_even =
                2 * size == group.len() && Rc::ptr_eq(&split.small, hand.large(group, split)?);
            for small in hand.table(&split.small)? {
                hand.budget.spend(4 * (small.work() + target.work()))?;
                self.steps_tried.update(|tried| tried + 1);
                for &op in &hand.rules.ops {
                    let has_mirror = !is_even && (is_every || !op.commutes());
                    for &small_is_left in &[false, true][..1 + usize::from(has_mirror)] {
                        let step = Step { op, split, small, small_is_left, large: Value::ZERO };
                        if let found @ Break(_) = self.complete(group, step, target, visit)? {
                            return Ok(found);
                        }
                    }
                }
            }
        }
        Ok(Continue(()))
    }

    /// Passes on `step` with each value of its larger part that would give `target`.
    #[inline]
    fn complete<'g, T>(
        &self,
        group: &'g Group,
        step: Step<'g>,
        target: &Value,
        visit: &mut impl FnMut(Step<'g>) -> Result<ControlFlow<T>>,
    ) -> Result<ControlFlow<T>> {
        let hand = self.hand;
        let Step { op, small, small_is_left, .. } = &step;
        let values: Vec<Value> = match hand.rules.undo(*op, small, *small_is_left, target) {
            None => return Ok(Continue(())),
            Some(Operands::Run(large, 0)) => return visit(Step { large, ..step }),
            Some(Operands::Run(first, more)) => {
                let away = if first.is_positive() { Op::Add } else { Op::Subtract };
                (0..=more).filter_map(|gap| Value::exact(away, &first, &gap.into())).collect()
            }
            Some(Operands::Many(obvious)) => {
                let large = hand.large(group, step.split)?;
                if self.effort == Effort::Quick && large.table.get().is_none() && large.len() > 3 {
                    self.has_skipped.set(true);
                    obvious.into_iter().collect()
                } else {
                    let table = hand.table(large)?;
                    hand.budget.spend(table.len() * small.work())?;
                    let fits = |large: &&Value| {
                        let (left, right) =
                            if *small_is_left { (*small, *large) } else { (*large, *small) };
                        hand.rules.apply(*op, left, right).as_ref() == Some(target)
                    };
                    table.iter().filter(fits).cloned().collect()
                }
            }
        };
        for large in values {
            if let found @ Break(_) = visit(Step { large, ..step.clone() })? {
                return Ok(found);
            }
        }
        Ok(Continue(()))
    }

    fn weigh_up_table(&self, group: &Group, steps: usize) -> Result<()> {
        let (searched, mut weighed) = group.searched.get();
        let searched = searched + steps;
        if group.table.get().is_none() && searched > 2 * weighed + 4 {
            weighed = searched;
            self.hand.afford_table(group, &mut searched.min(MOST_PAIRS))?;
        }
        group.searched.set((searched, weighed));
        Ok(())
    }
}
