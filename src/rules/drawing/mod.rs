//! Draws a rule file's puzzle, and lists what is on no grid. A pencil puzzle has a `view`, which goes on `paper` and
//! on a `terminal`. Any other board is a `grid` of symbols. The states of a file of moves have `looks`.

mod grid;
mod icons;
pub(super) mod looks;
mod paper;
mod terminal;
mod view;

use super::instance::Instance;

use super::notation::faces::fleet;
use super::syntax::{Program, Role, StateLook};
use super::value::Sort;
use crate::budget::Budget;

use crate::picture::{Ink, Scene, check_size};
use crate::protocol::Result;

/// The most values of a `given` that are listed.
const MOST_LISTED: usize = 200;

/// What a picture is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Shown,
    /// A place that is known to hold nothing is crossed out.
    InPlay,
}

pub(super) fn scene(
    instance: &Instance,
    slots: &[Option<i64>],
    occasion: Occasion,
    budget: &Budget,
) -> Result<Scene> {
    let mut scene = if instance.program.is_pencil {
        let view = view::View::new(instance, slots, occasion, budget)?;
        Scene { drawing: paper::draw(&view, budget)?, screen: terminal::draw(&view, budget)? }
    } else if let Some(symbols) = instance.symbols(slots) {
        grid::scene(instance, &symbols, slots, budget)?
    } else {
        Scene::default()
    };
    for display in instance.program.displays.iter().filter(|it| !it.look.is_on_board()) {
        scene.append(&looks::scene(instance, display, slots, budget)?);
    }
    list_variables(&mut scene, instance, slots, budget)?;
    Ok(scene)
}

/// Adds a line for each element of the unknowns and the states that nothing draws.
fn list_variables(
    scene: &mut Scene,
    instance: &Instance,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<()> {
    let program = &instance.program;
    let is_drawn = |item| program.is_on_grid(item) || has_look(program, item);
    let listed = program.variables().filter(|&(item, it)| !is_drawn(item) && !it.is_helper);
    let elements: usize = listed.clone().map(|(item, _)| instance.declared(item).len()).sum();
    check_size(20 * elements)?;
    for (item, _) in listed.filter(|(_, it)| it.role != Role::Given) {
        let shape = instance.declared(item);
        for place in 0..shape.len() {
            budget.spend(512)?;
            let name = instance.element_name(item, place);
            let value = match instance.element(item, place, slots) {
                Some(value) => instance.show(shape.values.sort, value),
                None => "?".into(),
            };
            scene.note(&format!("{name} = {value}"), Ink::Blue, Some(&name));
        }
    }
    Ok(())
}

/// Whether a `show` draws a variable.
fn has_look(program: &Program, item: usize) -> bool {
    program.displays.iter().any(|it| it.look != StateLook::Target && it.shows(item))
}

/// What a picture must say in words.
pub(super) fn remarks(instance: &Instance) -> Vec<String> {
    let program = &instance.program;
    // A look makes plain how many things there are, and a switch that is off needs no word.
    let is_size = |item| {
        let shown = program.variables().filter(|&(other, _)| has_look(program, other));
        let mut types = shown.flat_map(|(_, it)| it.indices.iter().chain([&it.values]));
        types.any(|it| it.names(item))
    };
    let is_off = |item| {
        instance.declared(item).values.sort == Sort::Truth && instance.declared(item).data == [0]
    };
    let is_unseen = |item| {
        program.displays.is_empty() || !(has_look(program, item) || is_size(item) || is_off(item))
    };
    [givens(instance, is_unseen), instance.notes.clone()].concat()
}

/// Some of the givens that are on no grid and do not follow from the start, one to a line.
pub(super) fn givens(instance: &Instance, is_wanted: impl Fn(usize) -> bool) -> Vec<String> {
    let program = &instance.program;
    let mut lines = vec![];
    for (item, variable) in program.variables() {
        let shape = instance.declared(item);
        let is_setting =
            variable.role == Role::Given && !shape.is_from_start && !shape.data.is_empty();
        let is_drawn = program.is_on_grid(item) || Some(item) == fleet(program);
        if is_setting && !is_drawn && is_wanted(item) {
            let values =
                shape.data.iter().take(MOST_LISTED).map(|&it| instance.show(shape.values.sort, it));
            lines.push(format!("{}: {}", program.name(item), itertools::join(values, ", ")));
        }
    }
    lines
}
