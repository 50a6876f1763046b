//! Turns a draft into a pool to carve, and what is left of that into a puzzle's text.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use rand::seq::SliceRandom;

use super::answer_model::Solved;
use super::drafter::Draft;
use super::plan::{Content, Plan, Stack};
use super::structure::Builder;
use super::supplied::Supplied;
use crate::board::{Point, Spot};
use crate::framework::Order;
use crate::framework::setting::{Carving, Pool};
use crate::protocol::Result;
use crate::rules::instance::{Instance, Layout};
use crate::rules::notation::settings;
use crate::rules::pencil;
use crate::rules::term::Slot;
use crate::rules::unknowns::{PuzzleOfUnknowns, Trust};

/// How many changes are tried to leave a puzzle with no solution.
const SPOILERS: usize = 40;

/// The slots where a given could stand, each with its spot.
fn places_for_givens(
    plan: &Plan<'_>,
    supplied: &Supplied,
    layout: &Layout,
    instance: &Instance,
) -> Vec<(Slot, Spot)> {
    let taken: HashSet<Spot> = layout.clues.keys().map(|&(_, spot)| spot).collect();
    let is_free =
        |spot: Spot| !taken.contains(&spot) && supplied.pattern_at(plan, spot) != Some(false);
    let has_slot = |item: usize, spot: Spot| instance.slot_at(item, spot).is_some();
    let mut places = vec![];
    for &item in &plan.givens {
        for spot in instance.declared(item).indices[0].values().map(|it| it as Spot) {
            let Some(slot) = instance.slot_at(item, spot) else { continue };
            let is_whole =
                || plan.mirrors.orbit(&plan.board, spot).iter().all(|&it| has_slot(item, it));
            if is_free(spot) && is_whole() {
                places.push((slot, spot));
            }
        }
    }
    places
}

/// The slots whose values a draft could give, each with its spot.
pub(super) fn givable(
    plan: &Plan<'_>,
    supplied: &Supplied,
    Solved { layout, instance, answer }: Solved<'_>,
) -> Vec<(Slot, Spot)> {
    let mut places = places_for_givens(plan, supplied, layout, instance);
    places
        .retain(|&(slot, _)| is_writable(instance, instance.item_of(slot), answer[slot as usize]));
    places
}

fn is_writable(instance: &Instance, item: usize, value: Option<i64>) -> bool {
    let Some(value) = value else { return false };
    match instance.program.face(item) {
        Some(face) => face.token(value).is_some(),
        None => {
            let symbol = instance.layers.of(item).and_then(|layer| layer.symbol(value));
            symbol.is_some_and(|symbol| symbol != ".")
        }
    }
}

/// Whether a loose clue or a given at a spot is one that the setter asks for.
fn is_asked_for(plan: &Plan<'_>, supplied: &Supplied, spot: Spot) -> bool {
    let is_started = |&image: &Spot| supplied.has_any_clue(image);
    supplied.pattern_at(plan, spot).is_some()
        || plan.mirrors.orbit(&plan.board, spot).iter().any(is_started)
}

pub(super) fn pool(
    plan: &Plan<'_>,
    supplied: &Supplied,
    draft: &Draft,
    trust: Trust,
    order: &mut Order<'_>,
) -> Pool {
    let mut instance = draft.instance.clone();
    for &(item, spot) in &draft.hidden {
        instance.set_clue(item, spot, Some(vec![None]));
    }
    let board = &plan.board;

    let givable = givable(plan, supplied, draft.solved());
    for &(slot, _) in &givable {
        instance.start[slot as usize] = draft.answer[slot as usize];
    }
    // The givens go first, so that a puzzle has as few as its other clues allow.
    let spots = givable.iter().map(|&(_, spot)| spot).unique();
    let spots = spots.filter(|&spot| !is_asked_for(plan, supplied, spot));
    let orbits = spots.map(|spot| plan.mirrors.orbit(board, spot));
    let mut spare = orbits.unique_by(|orbit| orbit.iter().copied().min()).collect_vec();
    spare.shuffle(&mut order.random);
    let mut clues = vec![];
    for stack in &plan.stacks {
        clues.extend(spare_clues(plan, supplied, stack, &draft.layout, order));
    }
    clues.shuffle(&mut order.random);
    spare.extend(clues);

    let place = |spot: Spot| board.place(spot).to_string();
    let middle = Point { y: board.height() as i64, x: board.width() as i64 };
    let point = |slot| instance.spot_of(slot).map_or(middle, |spot| instance.board().point(spot));
    let choice =
        |slot: Slot| draft.answer[slot as usize].and_then(|it| instance.domain(slot).place(it));
    Pool {
        answer: instance.slots().map(|slot| choice(slot).unwrap_or(0)).collect(),
        points: instance.slots().map(point).collect(),
        spare: spare.into_iter().map(|set| set.into_iter().map(place).collect()).collect(),
        wants_least: !plan.program.is_pencil,
        is_all_spare: !plan.has_regions && plan.structure().next().is_none() && supplied.is_empty(),
        puzzle: Box::new(PuzzleOfUnknowns::draft(instance, trust)),
    }
}

/// The sets of a stack's loose clues that carving may drop, each set as a whole.
fn spare_clues(
    plan: &Plan<'_>,
    supplied: &Supplied,
    stack: &Stack,
    layout: &Layout,
    order: &mut Order<'_>,
) -> Vec<Vec<Spot>> {
    let loose = stack.parts.iter().filter(|part| part.is_loose);
    let Some(least_kept) = loose.clone().map(|part| plan.least_kept(part)).max() else {
        return vec![];
    };
    let is_spare = |&spot: &Spot| {
        if stack.is_structural() || stack.is_of_regions {
            !loose.clone().any(|part| supplied.clues.contains_key(&(part.item, spot)))
        } else {
            !is_asked_for(plan, supplied, spot)
        }
    };
    // What stands on a structural clue need not be symmetrical, as that is already.
    let orbit = |spot| if stack.is_structural() { vec![spot] } else { plan.orbit(stack, spot) };
    let starts_at_least = |orbit: &Vec<Spot>| orbit.iter().all(|&image| image >= orbit[0]);
    let spots = loose.clone().flat_map(|part| layout.spots_of(part.item)).unique();
    let mut orbits = spots.filter(is_spare).map(orbit).filter(starts_at_least).collect_vec();
    orbits.shuffle(&mut order.random);
    orbits.truncate(orbits.len() * (100 - least_kept) / 100);
    orbits
}

pub(super) fn carved(
    plan: &Plan<'_>,
    supplied: &Supplied,
    draft: &Draft,
    carving: &Carving,
) -> Layout {
    let kept: HashSet<&str> = carving.kept.iter().map(String::as_str).collect();
    let is_kept = |spot: Spot| kept.contains(&*plan.board.place(spot).to_string());
    let mut layout = draft.layout.clone();
    layout.clues.extend(draft.hidden.iter().map(|&clue| (clue, vec![None])));
    for stack in &plan.stacks {
        let is_whole = stack.parts.iter().any(|part| part.is_loose && plan.least_kept(part) == 100);
        if is_whole {
            continue;
        }
        for part in stack.parts.iter().filter(|part| part.is_loose) {
            // A clue that rules nothing out is unknown to the carving, and stays only for its images' sake.
            let stays = |spot: Spot| {
                if stack.is_structural() || stack.is_of_regions {
                    is_kept(spot) || supplied.clues.contains_key(&(part.item, spot))
                } else {
                    is_asked_for(plan, supplied, spot)
                        || plan.orbit(stack, spot).into_iter().any(is_kept)
                }
            };
            layout.clues.retain(|&(item, spot), _| item != part.item || stays(spot));
        }
    }
    for (slot, spot) in givable(plan, supplied, draft.solved()) {
        if is_kept(spot) {
            let item = draft.instance.item_of(slot);
            layout.clues.insert((item, spot), vec![draft.answer[slot as usize]]);
        }
    }
    layout
}

/// A puzzle with one thing wrong: a value that is given if it has givens, or else any of its clues.
pub(super) fn spoiled(
    builder: Builder<'_>,
    draft: &Draft,
    mut layout: Layout,
    spoilers: &[(usize, usize)],
    order: &mut Order<'_>,
) -> Result<Option<String>> {
    let Builder { plan, supplied, .. } = builder;
    let instance = &draft.instance;
    let places: HashMap<Slot, Spot> =
        places_for_givens(plan, supplied, &draft.layout, instance).into_iter().collect();
    for &(slot, choice) in spoilers {
        let slot = slot as Slot;
        let Some(&spot) = places.get(&slot) else { continue };
        let item = instance.item_of(slot);
        let value = Some(instance.domain(slot).get(choice));
        if is_writable(instance, item, value) {
            layout.clues.insert((item, spot), vec![value]);
            return text(plan, &layout, order).map(Some);
        }
    }
    for _ in 0..SPOILERS {
        let near = plan.board.point(order.below(plan.board.values().len()));
        let changed = match order.below(2) {
            0 => builder.vary(&layout, near, order)?,
            _ => with_wrong_clue(plan, supplied, &layout, order),
        };
        let hidden =
            |layout: &Layout| layout.clues.values().filter(|it| it.contains(&None)).count();
        let Some(changed) = changed.filter(|changed| hidden(changed) == hidden(&layout)) else {
            continue;
        };
        let text = text(plan, &changed, order)?;
        if order.accepts(&text)? {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

/// A layout in which one clue has the next value up or down, or two have changed places.
fn with_wrong_clue(
    plan: &Plan<'_>,
    supplied: &Supplied,
    layout: &Layout,
    order: &mut Order<'_>,
) -> Option<Layout> {
    let keys = layout.clues.keys().filter(|key| !supplied.clues.contains_key(key)).collect_vec();
    let key = *keys.get(order.below(keys.len().max(1)))?;
    let mut changed = layout.clone();
    let other = keys[order.below(keys.len())];
    let (layer, _) = *key;
    let (other_layer, _) = *other;
    if other_layer == layer && order.below(2) == 0 {
        changed.clues.insert(*key, layout.clues[other].clone());
        changed.clues.insert(*other, layout.clues[key].clone());
        return Some(changed);
    }
    let part = plan.parts().find(|part| part.item == layer && part.content != Content::Mark)?;
    let value = changed.clues.get_mut(key)?.first_mut()?.as_mut()?;
    let place = part.values.place(*value)?;
    let next = if order.below(2) == 0 { place.checked_sub(1)? } else { place + 1 };
    *value = part.values.values().nth(next)?;
    Some(changed)
}

pub(super) fn text(plan: &Plan<'_>, layout: &Layout, order: &Order<'_>) -> Result<String> {
    let program = plan.program;
    let instance = plan.instance(layout, order.budget)?;
    // A plain grid of givens stands alone, and is read with the options that it was made with.
    let has_lines = program.is_pencil
        || plan.has_regions
        || !plan.stacks.is_empty()
        || !program.advice.tips.is_empty();
    let is_set = |&item: &usize| {
        has_lines
            && (plan.settings.contains_key(program.name(item))
                || program.advice.value(item).is_some())
    };
    let line = |item: usize| format!("{}: {}", program.name(item), instance.setting(item));
    let lines = settings::settable(program).filter(is_set).map(line).collect_vec();
    if program.is_pencil {
        return Ok(pencil::puzzle_text(program, layout, lines));
    }
    let grid = instance.symbols(&instance.start).map(|it| it.write_words());
    Ok(lines.into_iter().chain(grid).join("\n"))
}

/// What is written at a spot.
pub(super) fn token(layout: &Layout, instance: &Instance, spot: Spot) -> String {
    if instance.program.is_pencil {
        return pencil::token_at(&instance.program, layout, spot, instance.board().kind(spot));
    }
    let mut shown = instance.shown_at(instance.board().cell(spot), &instance.start);
    shown.next().map(|top| top.symbol).unwrap_or_default()
}
