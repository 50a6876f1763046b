//! What a player or a setter can do on a rule file's board.

mod grid_editor;
mod pencil_editor;

use std::rc::Rc;

use itertools::Itertools;

use super::drawing::looks;
use super::instance::Instance;
use super::syntax::Look;
use super::term::Slot;
use super::value::Sort;
use crate::board::SpotKind;
use crate::framework::{Explaining, Field, Pick};
use crate::grid::Cell;
use crate::protocol::{Control, Gesture};

pub(super) use grid_editor::grid_editor;
pub(super) use pencil_editor::Unfinished;

/// The most values of one layer that have a brush.
const MOST_BRUSHES: usize = 36;

/// A move that changes more cells than this is not made on the board.
const MOST_CHANGES: usize = 4;

/// The value of a slot that a grid shows by having no symbol, if there is one.
pub(in crate::rules) fn unwritten(instance: &Instance, slot: Slot) -> Option<i64> {
    let item = instance.item_of(slot);
    match instance.program.face(item) {
        Some(face) => super::pencil::unwritten(instance, face),
        None => instance.layers.of(item)?.unwritten(),
    }
}

/// What a button calls a value. A truth goes by its variable's name.
fn value_name(instance: &Instance, item: usize, value: i64) -> String {
    match instance.declared(item).values.sort {
        Sort::Truth if value == 0 && instance.program.is_pencil => "empty".into(),
        Sort::Truth if value == 0 => format!("not {}", instance.program.name(item)),
        Sort::Truth => instance.program.name(item).into(),
        _ => instance.show_of(item, value),
    }
}

/// How a layer is marked: by its look if it is drawn as lines, or else by its values.
fn gesture(instance: &Instance, item: usize) -> Gesture {
    let face = instance.program.face(item);
    match face.map(|it| it.look) {
        Some(Look::Border | Look::Wall) => Gesture::CornerToCorner,
        Some(Look::Line) if face.is_some_and(|it| it.spots.has(SpotKind::Side)) => {
            Gesture::CornerToCorner
        }
        Some(Look::Line | Look::Bridge) => Gesture::CellToCell,
        _ => {
            let values = instance.declared(item).values.values().take(MOST_BRUSHES);
            let names = values.map(|value| value_name(instance, item, value)).collect_vec();
            match instance.declared(item).values.sort {
                Sort::Truth => Gesture::Paint,
                _ => Gesture::for_values(names.iter().map(String::as_str)),
            }
        }
    }
}

/// What a tool calls a value, and the character that stands for it.
fn name_and_key(instance: &Instance, item: usize, value: i64) -> (String, String) {
    let name = value_name(instance, item, value).replace('_', " ");
    let legend = instance.program.face(item).into_iter().flat_map(|face| &face.legend);
    let mut symbols =
        legend.filter(|&&(_, meant)| meant == value).map(|(symbol, _)| symbol.clone());
    let key = symbols.find(|symbol| symbol.len() == 1);
    let key = key.unwrap_or_else(|| name.chars().take(1).collect());
    (name, key)
}

/// The fields of the slots that are still open.
pub(in crate::rules) fn fields(puzzle: &impl Explaining, instance: &Instance) -> Vec<Field> {
    let program = &instance.program;
    let item_of = |slot: Slot| instance.item_of(slot);
    let has_many_layers = instance.slots().map(item_of).dedup().count() > 1;
    let mut fields = vec![];
    let open = instance.slots().filter(|&slot| instance.start[slot as usize].is_none());
    for (item, slots) in &open.chunk_by(|&slot| item_of(slot)) {
        let layer: Rc<str> = program.name(item).into();
        let gesture = gesture(instance, item);
        for slot in slots {
            fields.push(Field {
                place: instance.place(slot).to_string(),
                layer: layer.clone(),
                gesture,
                parts: parted_cells(instance, slot),
                picks: picks(puzzle, instance, slot, has_many_layers),
            });
        }
    }
    fields
}

fn is_division(instance: &Instance, item: usize) -> bool {
    instance.program.face(item).is_some_and(|face| face.look == Look::Border)
}

/// The cells on both sides of a slot that is a border.
fn parted_cells(instance: &Instance, slot: Slot) -> Option<[Cell; 2]> {
    let item = instance.item_of(slot);
    if !is_division(instance, item) {
        return None;
    }
    let ends = instance.board().ends(instance.spot_of(slot)?)?;
    Some(ends.map(|cell| instance.board().cell(cell)))
}

/// A pick for each of a slot's values. The one that shows nothing is last.
fn picks(
    puzzle: &impl Explaining,
    instance: &Instance,
    slot: Slot,
    has_many_layers: bool,
) -> Vec<Pick> {
    let program = &instance.program;
    let item = instance.item_of(slot);
    let domain = instance.domain(slot);
    let nothing = unwritten(instance, slot);
    // A truth's label has its variable's name already, and so has the place of a slot that is at no spot.
    let names_layer =
        has_many_layers && domain.sort != Sort::Truth && instance.spot_of(slot).is_some();
    let pick = |(at, value)| {
        let mut label = value_name(instance, item, value);
        if names_layer {
            label = format!("{} {label}", program.name(item));
        }
        let is_nothing = nothing == Some(value);
        let (name, key) = if is_nothing && program.is_pencil {
            ("cross".into(), "x".into())
        } else if is_division(instance, item) {
            ("border".into(), "b".into())
        } else {
            name_and_key(instance, item, value)
        };
        let is_unseen = is_nothing && !program.is_pencil;
        Pick { name, key, is_unseen, ..Pick::value(label, puzzle, slot as usize, at) }
    };
    domain
        .values()
        .enumerate()
        .sorted_by_key(|&(_, value)| nothing == Some(value))
        .map(pick)
        .collect()
}

/// `moves` are each some words and the values that they lead to. A move gets the gestures that are its alone.
pub(in crate::rules) fn controls(
    instance: &Instance,
    moves: &[(String, Vec<i64>)],
) -> Vec<Control> {
    let gestures = moves.iter().map(|(_, after)| gestures(instance, after)).collect_vec();
    let uses = gestures.iter().flatten().counts();
    let mut controls = vec![];
    for ((words, _), gestures) in moves.iter().zip(&gestures) {
        let own = gestures.iter().filter(|places| uses[places] == 1).collect_vec();
        if own.is_empty() {
            let no_places: [&str; 0] = [];
            controls.push(Control::new(words, no_places));
        }
        controls.extend(own.into_iter().map(|places| Control::new(words, places)));
    }
    controls
}

/// The places to pick for a move: as a look suggests, or else one or two of the cells that it changes.
fn gestures(instance: &Instance, after: &[i64]) -> Vec<Vec<String>> {
    let suggested = looks::gestures(instance, after);
    if !suggested.is_empty() {
        return suggested;
    }
    let old = |slot: Slot| instance.start[slot as usize];
    let new = |slot: Slot| Some(after[slot as usize]);
    let is_on_grid = |slot: Slot| instance.program.is_on_grid(instance.item_of(slot));
    let changed = instance.slots().filter(|&it| old(it) != new(it) && is_on_grid(it)).collect_vec();
    let place = |slot: Slot| instance.place(slot).to_string();
    let places = changed.iter().copied().map(place).unique().collect_vec();
    if places.len() > MOST_CHANGES {
        return vec![];
    }
    // A jump is made from one end to the other. If its start were enough, its end would start another.
    let pairs = changed.iter().copied().cartesian_product(changed.iter().copied());
    let swaps = pairs.filter(|&(from, to)| new(from) == old(to) && new(to) == old(from));
    let jumps = swaps.map(|(from, to)| vec![place(from), place(to)]).unique().collect_vec();
    if places.len() > 2 && !jumps.is_empty() {
        return jumps;
    }
    (1..=2).flat_map(|length| places.iter().cloned().permutations(length)).collect()
}
