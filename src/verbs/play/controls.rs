//! A control for each thing that can be said of a constraint puzzle's fields.

use hashbrown::HashSet;
use itertools::Itertools;

use super::work::{ERASE, Work};
use crate::budget::Budget;
use crate::framework::{Field, Mark};
use crate::protocol::{Control, Result};

/// Picking a place steps through its choices if there are no more than these.
const MOST_CYCLED: usize = 3;

pub(super) fn of(fields: &[Field], work: &Work<'_>, budget: &Budget) -> Result<Vec<Control>> {
    let mut places = HashSet::new();
    let mut controls = vec![];
    for field in fields {
        budget.spend(64 * field.picks.len())?;
        // Only the first field at a place answers a pick of that place.
        let may_cycle = places.insert(&field.place);
        controls.extend(of_field(field, work, may_cycle));
    }
    Ok(controls)
}

fn of_field(field: &Field, work: &Work<'_>, may_cycle: bool) -> Vec<Control> {
    let Field { place, picks, .. } = field;
    let say = |marks: &[Mark], verb: &str| {
        marks.iter().map(|it| format!("{verb}{}", it.words.text)).join("\n")
    };
    let on = work.chosen(field);
    let erase = on.map(|on| say(&picks[on].marks, ERASE));
    let switch = |to: usize| match &erase {
        Some(erase) if on == Some(to) => erase.clone(),
        // Marks on different unknowns do not replace each other.
        Some(erase) if picks[to].marks.len() != picks[on.unwrap_or(to)].marks.len() => {
            format!("{erase}\n{}", say(&picks[to].marks, ""))
        }
        _ => say(&picks[to].marks, ""),
    };
    let mut controls = vec![];
    if may_cycle && picks.len() <= MOST_CYCLED {
        let next = on.map_or(0, |on| (on + 1).min(picks.len() - 1));
        controls.push(Control::new(switch(next), [place]));
    }
    for (at, pick) in picks.iter().enumerate() {
        let control = Control::choice(switch(at), place, &pick.label, on == Some(at));
        controls.push(control.key(pick.label.to_lowercase()));
    }
    if let Some(erase) = &erase {
        controls.push(Control::choice(erase, place, "erase", false).key("Backspace"));
    } else if picks.len() > 2 {
        for pick in picks {
            let Some(Mark { words, .. }) = work.denial(pick) else { continue };
            let is_out = work.is_ruled_out(pick);
            let action = if is_out { format!("{ERASE}{}", words.text) } else { words.text };
            controls.push(Control::choice(action, place, &format!("not {}", pick.label), is_out));
        }
    }
    controls
}
