//! The crossings that a player may try: the legal ones, and those that deserve a reason.

use itertools::Itertools;

use super::{BOAT, EMPTY_BOAT, MAX_TRAVELLERS, Party, River};
use crate::budget::Budget;
use crate::framework::offered;
use crate::protocol::{Control, Result};

/// The most crews that are offered for each of two faults: too many aboard, and someone from the far bank.
const MOST_REFUSED: usize = 512;

pub(super) fn controls(river: &River, budget: &Budget) -> Result<Vec<Control>> {
    let goes_right = river.right & BOAT == 0;
    let near = if goes_right { !river.right } else { river.right };
    let seats = river.seats.min(MAX_TRAVELLERS);
    let fitting = offered((1..=seats).flat_map(|size| crews(river, near, size)))?;
    let too_many = (seats + 1..=MAX_TRAVELLERS).flat_map(|size| crews(river, near, size));
    let empty = river.called(EMPTY_BOAT).is_none().then_some(0);
    let refused = too_many.take(MOST_REFUSED).chain(with_strays(river, near)).chain(empty);

    let control = |crew: Party| {
        budget.spend(64)?;
        let action = river.trip_name(if goes_right { crew | BOAT } else { crew });
        let places = river.members(crew).map(|it| &*river.names[it]).chain(["boat"]);
        Ok(Control::new(action, places))
    };
    fitting.into_iter().chain(refused).map(control).collect()
}

/// Each way to pick so many of a party.
fn crews(river: &River, party: Party, size: usize) -> impl Iterator<Item = Party> + use<> {
    let as_party = |crew: Vec<usize>| crew.iter().map(|traveller| 1 << traveller).sum();
    river.members(party).combinations(size).map(as_party)
}

/// The smallest crews that have someone who is not `near` the boat.
fn with_strays(river: &River, near: Party) -> Vec<Party> {
    if river.members(!near).next().is_none() {
        return vec![];
    }
    let all = (1..=river.names.len()).flat_map(|size| crews(river, Party::MAX, size));
    all.filter(|crew| crew & !near != 0).take(MOST_REFUSED).collect()
}
