//! Beam search, which keeps only the most promising states of each layer. It proves nothing.

use std::cmp::Reverse;

use super::store::{Id, Store};
use super::{Path, Space, Successors};
use crate::budget::Budget;
use crate::protocol::Result;

/// Which states a beam keeps. Jumping pegs must stay mobile, and a tour must not strand its corners.
#[derive(Clone, Copy)]
pub(crate) enum Preference {
    MostMoves,
    FewestMoves,
}

/// Some path, if one keeps among the `width` preferred states of each layer.
pub(crate) fn beam(
    space: &mut dyn Space,
    width: usize,
    preference: Preference,
    budget: &Budget,
) -> Result<Option<Path>> {
    let Some(start) = space.start() else { return Ok(None) };
    let mut store = Store::new(start.len(), budget.lease());
    let mut layer = vec![store.insert(&start)?];
    let mut successors = Successors::default();
    while !layer.is_empty() {
        let mut ranked: Vec<(usize, Id)> = vec![];
        for id in layer {
            if space.is_goal(store.state(id)) {
                let mut states = store.way_back(id);
                states.reverse();
                return Path::through(&states, space).map(Some);
            }
            budget.note_expansions(1);
            let moves = successors.fill(space, store.state(id))?.count();
            budget.make_room_in(&ranked, 1)?;
            if moves > 0 {
                ranked.push((moves, id));
            }
        }
        match preference {
            Preference::MostMoves => ranked.sort_by_key(|&(moves, _)| Reverse(moves)),
            Preference::FewestMoves => ranked.sort_by_key(|&(moves, _)| moves),
        }
        layer = vec![];
        for (_, parent) in ranked.into_iter().take(width) {
            let depth = store.cost(parent) + 1;
            for (.., state) in successors.fill(space, store.state(parent))? {
                budget.spend(state.len())?;
                if store.find(state).is_none() {
                    let id = store.insert(state)?;
                    store.reach(id, parent, depth);
                    layer.push(id);
                }
            }
        }
    }
    Ok(None)
}
