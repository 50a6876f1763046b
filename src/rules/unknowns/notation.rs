//! Facts in the notation of places, such as `(2,3) is not 5`. Stored work and exports hold these, so their
//! words are fixed.

use crate::rules::instance::Instance;
use crate::rules::pencil;
use crate::rules::syntax::Variable;
use crate::rules::term::Slot;
use crate::rules::value::Sort;

/// That a slot has its `at`th value, or does not.
pub(super) fn fact(instance: &Instance, slot: Slot, at: usize, holds: bool) -> String {
    let domain = instance.domain(slot);
    if domain.len() == 2 && !holds {
        return fact(instance, slot, 1 - at, true);
    }
    let value = domain.get(at);
    if let Some(fact) = pencil::fact(instance, slot, value, holds) {
        return fact;
    }
    let is_found = |&(item, it): &(usize, &Variable)| {
        instance.declared(item).first_slot.is_some() && !it.is_helper
    };
    let finds = instance.program.variables().filter(is_found).count();
    let subject = if finds == 1 && domain.sort != Sort::Truth {
        instance.place(slot).to_string()
    } else {
        instance.slot_name(slot)
    };
    let shown = instance.show_of(instance.item_of(slot), value);
    format!("{subject} is {}{shown}", if holds { "" } else { "not " })
}
