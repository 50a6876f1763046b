//! What a player or a setter can do on a rule file's board.

use itertools::Itertools;

use super::instance::{Instance, settings};
use super::syntax::{Outline, Role};
use super::term::Slot;
use super::value::Sort;
use super::{looks, picture};
use crate::budget::Budget;
use crate::kinds::{Brush, ConstraintPuzzle, Field, Frame, Pick, Stencil};
use crate::protocol::{Control, Error, Result, Source};
use crate::text::Text;

/// The most values of one layer that have a brush.
const MOST_BRUSHES: usize = 36;

/// A move that changes more cells than this is not made on the board.
const MOST_CHANGES: usize = 4;

/// The value of a slot that a grid shows by having no symbol, if there is one.
pub(super) fn unwritten(instance: &Instance, slot: Slot) -> Option<i64> {
    let item = instance.locate(slot).0;
    match instance.program.face(item) {
        Some(face) => super::pencil::unwritten(instance, face),
        None => instance.layers.0.iter().find(|layer| layer.item == item)?.unwritten(),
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

pub(super) fn fields(puzzle: &impl ConstraintPuzzle, instance: &Instance) -> Vec<Field> {
    let has_many = instance.slots().map(|slot| instance.locate(slot).0).dedup().count() > 1;
    let field = |slot: Slot| {
        let (domain, name) =
            (instance.domain(slot), instance.program.name(instance.locate(slot).0));
        let (place, unseen) = (instance.place(slot).to_string(), unwritten(instance, slot));
        let pick = |(at, value)| {
            let mut label = value_name(instance, instance.locate(slot).0, value);
            if has_many && domain.sort != Sort::Truth && !place.starts_with(name) {
                label = format!("{name} {label}");
            }
            Pick {
                is_unseen: unseen == Some(value) && !instance.program.is_pencil,
                ..Pick::value(label, puzzle, slot as usize, at)
            }
        };
        let picks = domain
            .values()
            .enumerate()
            .sorted_by_key(|it| unseen == Some(it.1))
            .map(pick)
            .collect();
        Field { place, picks }
    };
    instance.slots().filter(|&slot| instance.start[slot as usize].is_none()).map(field).collect()
}

/// `moves` are each some words and the values that they lead to. A move is made as a look suggests; or by
/// picking a cell that it alone changes, or else two that it alone changes both of.
pub(super) fn controls(instance: &Instance, moves: &[(String, Vec<i64>)]) -> Vec<Control> {
    let changes = |after: &[i64]| {
        let suggested = looks::gestures(instance, after);
        if !suggested.is_empty() {
            return suggested;
        }
        let is_changed = |&slot: &Slot| instance.start[slot as usize] != Some(after[slot as usize]);
        let on_grid = instance
            .slots()
            .filter(is_changed)
            .filter(|&it| instance.program.is_on_grid(instance.locate(it).0));
        let places = on_grid.map(|slot| instance.place(slot).to_string()).unique().collect_vec();
        let ways = (1..=2).filter(|_| places.len() <= MOST_CHANGES);
        ways.flat_map(|length| places.iter().cloned().permutations(length)).collect_vec()
    };
    let gestures = moves.iter().map(|(_, after)| changes(after)).collect_vec();
    let uses = gestures.iter().flatten().counts();
    let of_move = |((words, _), gestures): (&(String, _), &Vec<Vec<String>>)| {
        let is_needless = |it: &[String]| it.len() > 1 && uses.get(&it[..1].to_vec()) == Some(&1);
        let is_clear = |it: &&Vec<String>| uses[*it] == 1 && !is_needless(it);
        let controls =
            gestures.iter().filter(is_clear).map(|it| Control::new(words, it)).collect_vec();
        if controls.is_empty() { vec![Control::new(words, [""; 0])] } else { controls }
    };
    moves.iter().zip(&gestures).flat_map(of_move).collect()
}

/// Where the grid holds data, a setter paints that. Otherwise they paint clues, or the start.
pub(super) fn stencil(instance: &Instance, text: Text<'_>, budget: &Budget) -> Result<Stencil> {
    let program = &instance.program;
    let is_given = |item| program.variables().any(|it| it.0 == item && it.1.role == Role::Given);
    let has_data = instance.layers.0.iter().any(|it| is_given(it.item));
    let mut brushes = vec![Brush { symbol: ".".into(), name: "blank".into(), leaves: None }];
    for layer in instance
        .layers
        .0
        .iter()
        .filter(|it| is_given(it.item) || !has_data || program.has(Role::State))
    {
        if layer.values.sort == Sort::Label {
            let palette = instance.labels.palette(MOST_BRUSHES);
            brushes[0].symbol.clone_from(&palette[0]);
            let brush = |name: String| Brush { symbol: name.clone(), name, leaves: None };
            brushes.extend(palette.into_iter().map(brush));
            continue;
        }
        brushes.extend(layer.values.values().take(MOST_BRUSHES).filter_map(|value| {
            let name = value_name(instance, layer.item, value);
            Some(Brush { symbol: layer.symbol(value).filter(|it| it != ".")?, name, leaves: None })
        }));
    }
    let cells = instance
        .symbols(&instance.start)
        .ok_or_else(|| Error::new(Source::Rules, "the rules have no grid"))?;
    let frame = if program.outline == Outline::Square { Frame::Fixed } else { Frame::Open };
    let heading =
        settings::stated(program, text)?.iter().map(|it| format!("{}\n", it.line.trim())).collect();
    Ok(Stencil {
        heading,
        cells,
        brushes,
        frame,
        scene: picture::scene(instance, &instance.start, false, budget)?,
    })
}
