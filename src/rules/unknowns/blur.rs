//! Where each cell's number is the size of its group, it could be as large as the board. To keep the model
//! in proportion to the board, one value stands for all sizes well above those that are given.
//!
//! Adjacent cells that have that value count as one group, which must be at least so large. Any true
//! solution passes that test, so none is lost. If a solution has the value, a broader model takes over.

use super::encode::Encoder;
use crate::constraint::Formula;
use crate::constraint::propagators::Amount;
use crate::protocol::{Error, Result};
use crate::rules::instance::Instance;
use crate::rules::syntax::{Role, Word};
use crate::rules::term::{Op, Pair, Term};
use crate::rules::value::Sort;

/// At least so many sizes are told apart.
const FEWEST_SIZES: i64 = if cfg!(test) { 2 } else { 9 };

#[derive(Clone, Copy)]
pub(super) struct Blur {
    layer: usize,
    /// The value that stands for itself and all above it.
    top: i64,
}

impl Blur {
    /// The puzzle with fewer values for its numbers, if it has a layer that may be sizes.
    pub fn narrowed(instance: &Instance, breadth: u32) -> Option<(Instance, Self)> {
        let program = &instance.program;
        if !program.uses(Word::Group) {
            return None;
        }
        let cells = instance.board.as_ref()?.values().len();
        let may_be_sizes = |&item: &usize| {
            let values = &instance.declared(item).values;
            values.sort == Sort::Number
                && values.listed_len() == 0
                && values.low == 1
                && values.high >= cells as i64
        };
        let finds = program
            .variables()
            .filter(|(_, variable)| variable.role == Role::Find && !variable.is_helper);
        let layer = finds.map(|(item, _)| item).find(may_be_sizes)?;
        let slots = instance.slots().filter(|&slot| instance.item_of(slot) == layer);
        let largest =
            slots.filter_map(|slot| instance.start[slot as usize]).fold(FEWEST_SIZES, i64::max);
        let top = largest.checked_mul(2i64.checked_pow(breadth)?)?.checked_add(1)?;
        (top < cells as i64).then(|| (instance.with_greatest(layer, top), Self { layer, top }))
    }

    /// Tells the model which facts stand for several values.
    pub fn declare(self, encoder: &mut Encoder<'_, '_>) {
        let instance = encoder.instance;
        for slot in instance.slots().filter(|&slot| instance.item_of(slot) == self.layer) {
            if let Some(fact) = encoder.is(slot, self.top) {
                encoder.model.blur(fact);
            }
        }
    }

    fn may_be_read_by(self, case: &Term, encoder: &Encoder<'_, '_>) -> Result<bool> {
        let mut waiting = vec![case];
        while let Some(term) = waiting.pop() {
            encoder.budget.spend(1)?;
            match term.op() {
                Some(&Op::Slot(slot)) if encoder.instance.item_of(slot) == self.layer => {
                    return Ok(true);
                }
                Some(Op::Together(..) | Op::Tally(..)) => return Ok(true),
                op => waiting.extend(op.into_iter().flat_map(Op::parts)),
            }
        }
        Ok(false)
    }

    /// States a case, if it says that a cell's number is the size of its group. Gives whether it does. Any
    /// other case that reads the layer needs its true values, and is an error.
    pub fn state(self, case: &Term, encoder: &mut Encoder<'_, '_>) -> Result<bool> {
        if let Some(Op::Pair(Pair::Equal, [a, b])) = case.op()
            && let (Some(Op::Tally(grouping, cell, weights)), Some(&Op::Slot(slot)))
            | (Some(&Op::Slot(slot)), Some(Op::Tally(grouping, cell, weights))) =
                (a.op(), b.op())
            && grouping.layer == Some(self.layer)
            && grouping.colours[*cell] == Some(slot)
            && std::sync::Arc::ptr_eq(weights, &grouping.ones)
        {
            let var = encoder.unknowns[slot as usize];
            let is_top = var.is(var.values().len() - 1);
            let is_exact = encoder.demand(
                grouping,
                *cell,
                weights,
                Amount::Of(var, (1..=self.top).collect()),
            )?;
            let is_large =
                encoder.demand(grouping, *cell, weights, Amount::Between(self.top, i64::MAX))?;
            encoder.model.define_one(Formula::iff(is_top, !is_exact))?;
            encoder.model.define_one(Formula::iff(is_top, is_large))?;
            return Ok(true);
        }
        if !self.may_be_read_by(case, encoder)? {
            return Ok(false);
        }
        Err(Error::internal("a rule needs the true values of a blurred layer").into())
    }
}
