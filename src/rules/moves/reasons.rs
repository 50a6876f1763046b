//! The planner's proofs, in words that a person can check.

use itertools::Itertools;

use super::ground::Legend;
use crate::framework::NoPlan;
use crate::ordered::IndexMap;
use crate::planner::{Counted, Gap, Proof, Remainder};
use crate::rules::instance::Instance;
use crate::rules::term::Slot;
use crate::wording::{capitalised, counted, listed};

pub(super) struct Reasons<'a> {
    pub instance: &'a Instance,
    pub legend: &'a Legend,
    /// The values that the goal plainly asks of slots.
    pub asked: Vec<(Slot, i64)>,
}

impl Reasons<'_> {
    pub fn no_plan(&self, proof: &Proof) -> NoPlan {
        NoPlan::Because(match proof {
            Proof::Exhausted => {
                "every position that the moves can lead to, and that is not plainly lost, was tried"
                    .into()
            }
            Proof::OutOfReach => self.out_of_reach(),
            Proof::Count(gap) => format!("{}, and no move {} it", self.journey(gap), verb(gap)),
            Proof::Remainders(remainders) => self.remainders(remainders),
        })
    }

    fn out_of_reach(&self) -> String {
        let instance = self.instance;
        match self.asked.iter().find(|&&(slot, value)| self.legend.value(slot, value).is_none()) {
            Some(&(slot, value)) => format!(
                "the goal needs `{}` to be {}, and no moves bring that about",
                instance.slot_name(slot),
                instance.show_of(instance.item_of(slot), value)
            ),
            None => "the goal asks for values that no moves bring about together".into(),
        }
    }

    pub fn none_is_cheaper(&self, gap: &Gap) -> String {
        let cost = if gap.has_costs {
            format!(" for each {} that it costs", gap.cost)
        } else {
            String::new()
        };
        format!(
            "{}, and no move {} it by more than {}{cost}",
            self.journey(gap),
            verb(gap),
            gap.pace
        )
    }

    /// What is counted, and from where to where it must go.
    fn journey(&self, gap: &Gap) -> String {
        let instance = self.instance;
        let name = |item: usize| instance.program.name(item);
        let (what, fixed) = match gap.counted {
            Counted::Holders { family, meaning } => {
                let places = if instance.program.is_on_grid(family) { "cells" } else { "places" };
                let value = instance.show_of(family, meaning);
                let fixed = self.fixed(family).filter(|&it| it == meaning).count() as i64;
                (format!("the number of {places} where `{}` is {value}", name(family)), fixed)
            }
            Counted::Sum { family } if instance.declared(family).indices.is_empty() => {
                (format!("`{}`", name(family)), 0)
            }
            Counted::Sum { family } => (
                format!("the sum of `{}`", name(family)),
                self.fixed(family).fold(0, i64::saturating_add),
            ),
            Counted::Misplaced => ("the number of values that are not as in the goal".into(), 0),
        };
        let from = gap.at_start.saturating_add(fixed);
        let to = gap.at_goal.saturating_add(fixed);
        let way = if to > from { "rise" } else { "fall" };
        format!("{what} must {way} from {from} to {to}")
    }

    /// The values of a variable that no move changes, which the planner does not see.
    fn fixed(&self, item: usize) -> impl Iterator<Item = i64> {
        let slots = self.instance.slots().filter(move |&slot| self.instance.item_of(slot) == item);
        slots.filter_map(|slot| self.legend.held(slot, |_| None))
    }

    fn remainders(&self, remainders: &[Remainder]) -> String {
        let is_alone = remainders.len() == 1;
        let argument = |it: &Remainder| {
            let (kept, at_start) = match (it.divisor, it.at_start) {
                (2, 0) => ("an even number".into(), "is even".into()),
                (2, _) => ("an even number".into(), "is odd".into()),
                (divisor, left) => {
                    (format!("a multiple of {divisor}"), format!("leaves a remainder of {left}"))
                }
            };
            let at_goal = if is_alone { ", but not at the goal" } else { "" };
            format!(
                "give {}. Every move changes the score by {kept}. It {at_start} at the start{at_goal}",
                self.score(it)
            )
        };
        let arguments = remainders.iter().map(argument);
        if is_alone {
            return arguments.collect();
        }
        let arguments = arguments.map(|it| capitalised(&it)).join(". ");
        format!(
            "each position that would win differs from the start in one of {}. {arguments}",
            counted(remainders.len(), "score")
        )
    }

    fn score(&self, remainder: &Remainder) -> String {
        let instance = self.instance;
        let mut parts = vec![];
        for &item in &remainder.disorders {
            let but = if self.fixed(item).next().is_some() {
                ", leaving out those that cannot move"
            } else {
                ""
            };
            let name = instance.program.name(item);
            parts.push(format!(
                "1 point for each two values of `{name}` that are out of order{but}"
            ));
        }
        let mut by_value = IndexMap::<(usize, i64, u8), Vec<Slot>>::default();
        let mut by_slot = IndexMap::<(Slot, u8), Vec<i64>>::default();
        for &(var, value, points) in &remainder.points {
            let slot = self.legend.slot(var);
            let meaning = self.legend.meaning(var, value);
            by_value.entry((instance.item_of(slot), meaning, points)).or_default().push(slot);
            by_slot.entry((slot, points)).or_default().push(meaning);
        }
        if by_value.len() < by_slot.len() {
            for ((item, meaning, points), slots) in by_value {
                let places = listed(slots.iter().map(|&slot| instance.place(slot)), "and");
                let name = instance.program.name(item);
                let value = instance.show_of(item, meaning);
                let points = counted(points, "point");
                parts.push(format!("{points} for each of {places} where `{name}` is {value}"));
            }
        } else {
            for ((slot, points), meanings) in by_slot {
                let values =
                    meanings.iter().map(|&it| instance.show_of(instance.item_of(slot), it));
                parts.push(format!(
                    "{} if `{}` is {}",
                    counted(points, "point"),
                    instance.slot_name(slot),
                    listed(values, "or")
                ));
            }
        }
        parts.join("; and ")
    }
}

fn verb(gap: &Gap) -> &'static str {
    if gap.at_goal > gap.at_start { "raises" } else { "lowers" }
}
