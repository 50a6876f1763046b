//! The whole numbers that a hand can reach.

use num_bigint::BigInt;
use num_traits::Signed;

use super::groups::{Hand, Table};
use super::{Op, Value, Variant};
use crate::protocol::Result;

/// With this many numbers, asking for targets one by one beats making every value.
const MANY_NUMBERS: usize = 8;

/// With this many, the neighbours of a miss are asked for before every value is made.
const PROBED_FROM: usize = 5;

/// The most targets that are asked for one by one: in a range, and on each side of a miss.
const MOST_IN_RANGE: u32 = 1_000_000;
const MOST_AROUND: i64 = 8;

const BYTES_PER_WHOLE: usize = 96;

impl Hand<'_> {
    /// Every whole value, or those in a range, rising.
    pub fn wholes(&self, range: Option<&(BigInt, BigInt)>) -> Result<Vec<Value>> {
        let is_narrow = |(low, high): &&(BigInt, BigInt)| high - low < MOST_IN_RANGE.into();
        if self.len() >= MANY_NUMBERS
            && let Some((low, high)) = range.filter(is_narrow)
        {
            let targets = std::iter::successors(Some(low.clone()), |it| Some(it + 1));
            let reached = |it: BigInt| Ok(self.find(&(&it).into())?.map(|_| Value::from(&it)));
            return targets
                .take_while(|it| it <= high)
                .map(reached)
                .filter_map(Result::transpose)
                .collect();
        }
        let range = range.map(|(low, high)| (Value::from(low), Value::from(high)));
        let mut wholes = Table::default();
        self.each_whole(|value| {
            let is_in = |(low, high): &(Value, Value)| {
                value.compare(low).is_ge() && value.compare(high).is_le()
            };
            let bytes = BYTES_PER_WHOLE + value.extra_bytes();
            if range.as_ref().is_none_or(is_in) && wholes.insert(value) {
                self.charge(bytes)
            } else {
                Ok(())
            }
        })?;
        let mut wholes: Vec<Value> = wholes.into_iter().collect();
        wholes.sort_unstable_by(Value::compare);
        Ok(wholes)
    }

    /// The whole value that is closest to a target that is out of reach; the lower on a tie.
    pub fn nearest(&self, target: &Value) -> Result<Option<Value>> {
        if self.len() >= PROBED_FROM {
            let gaps = (1..=MOST_AROUND).flat_map(|gap| [-gap, gap]);
            for near in gaps.filter_map(|gap| Value::exact(Op::Add, target, &gap.into())) {
                if self.find(&near)?.is_some() {
                    return Ok(Some(near));
                }
            }
        }
        let mut below = None::<Value>;
        let mut above = None::<Value>;
        self.each_whole(|value| {
            let side = value.compare(target);
            let best = if side.is_lt() { &mut below } else { &mut above };
            if best.as_ref().is_none_or(|best| best.compare(&value) == side) {
                *best = Some(value);
            }
            Ok(())
        })?;
        Ok(below.into_iter().chain(above).min_by_key(|it| (it.to_big() - target.to_big()).abs()))
    }

    /// Passes on each whole value, some more than once. The largest group's table is not built.
    fn each_whole(&self, mut visit: impl FnMut(Value) -> Result<()>) -> Result<()> {
        for group in self.usable() {
            let group = group?;
            if group.len() < self.len().max(2) {
                self.table(&group)?.iter().try_for_each(|value| visit(value.clone()))?;
                continue;
            }
            self.each_operation(&group, |op, left, right| {
                if self.rules.variant == Variant::Classic && !Value::may_give_whole(op, left, right)
                {
                    return Ok(());
                }
                self.rules.apply(op, left, right).filter(Value::is_whole).map_or(Ok(()), &mut visit)
            })?;
        }
        Ok(())
    }
}
