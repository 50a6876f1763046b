//! Draws a rule file's puzzle, and lists what is on no grid. A pencil puzzle has a `view`, which goes on `paper` and
//! on a `terminal`. The states of a file of moves have `looks`.

mod icons;
pub(super) mod looks;
mod paper;
mod terminal;
mod view;

use kurbo::Point;

use super::boxes::box_numbers;
use super::instance::Instance;
use super::instance::layers::Layer;
use super::notation::faces::fleet;
use super::syntax::{Program, Role, StateLook};
use super::value::Sort;
use crate::budget::Budget;
use crate::grid::Grid;
use crate::picture::{Board, Colour, Ink, Pen, Scene, Style, check_size};
use crate::protocol::Result;
use icons::STAR;

/// In play, an edge or a side that is known to have no line is crossed out.
pub(in crate::rules) fn scene(
    instance: &Instance,
    slots: &[Option<i64>],
    is_in_play: bool,
    budget: &Budget,
) -> Result<Scene> {
    let mut scene = match instance.symbols(slots) {
        _ if instance.program.is_pencil => pencil_scene(instance, slots, is_in_play, budget)?,
        Some(symbols) => board(instance, &symbols, slots, budget)?,
        None => Scene::default(),
    };
    let program = &instance.program;
    for display in program.displays.iter().filter(|it| !it.look.is_on_board()) {
        scene.append(&looks::scene(instance, display, slots, budget)?);
    }
    let is_listed = |item| !program.is_on_grid(item) && !has_look(program, item);
    let listed = || program.variables().filter(|(item, it)| is_listed(*item) && !it.is_helper);
    check_size(20 * listed().map(|(item, _)| instance.declared(item).len()).sum::<usize>())?;
    for (item, _) in listed().filter(|(_, it)| it.role != Role::Given) {
        for place in 0..instance.declared(item).len() {
            budget.spend(512)?;
            let name = instance.element_name(item, place);
            let sort = instance.declared(item).values.sort;
            let value = instance
                .element(item, place, slots)
                .map_or("?".into(), |it| instance.show(sort, it));

            scene.note(&format!("{name} = {value}"), Ink::Blue, Some(&name));
        }
    }
    Ok(scene)
}

/// In play, a place that is known to hold nothing is marked so.
fn pencil_scene(
    instance: &Instance,
    slots: &[Option<i64>],
    is_in_play: bool,
    budget: &Budget,
) -> Result<Scene> {
    let view = view::View::new(instance, slots, is_in_play, budget)?;
    Ok(Scene { drawing: paper::draw(&view, budget)?, screen: terminal::draw(&view, budget)? })
}

/// Whether a `show` draws a variable.
fn has_look(program: &Program, item: usize) -> bool {
    program.displays.iter().any(|it| it.look != StateLook::Target && it.shows(item))
}

/// What a picture must say in words.
pub(in crate::rules) fn remarks(instance: &Instance) -> Vec<String> {
    let program = &instance.program;
    // A look makes plain how many things there are, and a switch that is off needs no word.
    let is_size = |item| {
        let shown = program.variables().filter(|it| has_look(program, it.0));
        shown.flat_map(|it| it.1.indices.iter().chain([&it.1.values])).any(|it| it.names(item))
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
pub(in crate::rules) fn givens(
    instance: &Instance,
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<String> {
    let givens = instance
        .program
        .variables()
        .filter(|(item, it)| it.role == Role::Given && !instance.program.is_on_grid(*item))
        .filter(|(item, _)| is_wanted(*item) && !instance.declared(*item).is_from_start)
        .filter(|(item, _)| !instance.declared(*item).data.is_empty())
        .filter(|(item, _)| Some(*item) != fleet(&instance.program));
    let line = |(item, _)| {
        let shape = instance.declared(item);
        let values: Vec<String> =
            shape.data.iter().take(200).map(|&it| instance.show(shape.values.sort, it)).collect();
        format!("{}: {}", instance.program.name(item), values.join(", "))
    };
    givens.map(line).collect()
}

fn board(
    instance: &Instance,
    symbols: &Grid<String>,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<Scene> {
    let mut board = Board::new(
        symbols,
        symbols.values().iter().map(|it| it.chars().count()).max().unwrap_or(1),
    )?;
    let regions = instance
        .layers
        .0
        .iter()
        .find_map(|layer| Some((layer.item, regions(instance, layer, symbols)?)));
    // A look that has no letters or numbers leaves the moves to name cells.
    if instance.program.displays.iter().any(|it| it.look == StateLook::Pegs) {
        board = board.with_rulers();
    }
    if !looks::board::draw_pieces(&mut board, instance, slots, budget)? {
        board.rule();
    }
    for cell in symbols.cells() {
        budget.spend(256)?;
        let is_drawn = |(layer, value, _): &(&Layer, i64, String)| {
            regions.as_ref().is_none_or(|it| it.0 != layer.item) && !layer.is_backdrop(*value)
        };
        let shown: Vec<_> = instance.shown_at(cell, slots).filter(is_drawn).collect();
        let is_found = |layer: &Layer| {
            instance.shown_at(cell, &instance.start).all(|it| it.0.item != layer.item)
                && instance.program.has(Role::Find)
        };
        board.glyph(
            cell,
            &symbols[cell],
            match shown.first() {
                None => Ink::Faint,
                Some((layer, ..)) if is_found(layer) => Ink::Blue,
                Some(_) => Ink::Strong,
            },
        );
        let mut is_dark = false;
        for (layer, value, symbol) in
            shown.iter().filter(|it| !has_look(&instance.program, it.0.item)).take(2)
        {
            let pen = if is_found(layer) {
                Pen::new(18.0).colour(Colour::BLUE)
            } else {
                Pen::new(18.0).bold()
            };
            let is_gap = *value == 0
                && layer.values.sort == Sort::Number
                && instance.program.has(Role::State);
            match (symbol.as_str(), instance.show(layer.values.sort, *value).as_str()) {
                _ if is_gap => board.fill(cell, Colour::MIST),
                ("#", _) if !is_dark => {
                    board.fill(cell, Colour(0x3a4150));
                    is_dark = true;
                    continue;
                }
                ("*", _) => board.icon(cell, STAR),
                (_, "black") => board.disc(cell, 12.0, Style::fill(Colour::INK)),
                (_, "white") => {
                    board.disc(cell, 12.0, Style::fill(Colour::PAPER).edged(Colour::INK, 1.4))
                }
                _ => {
                    board.label(cell, symbol, if is_dark { pen.colour(Colour::FAINT) } else { pen })
                }
            }
            break;
        }
    }
    if let Some((_, areas)) = &regions {
        outline(&mut board, areas);
    } else if let Some(boxes) = box_numbers(instance, budget) {
        outline(&mut board, &boxes);
    }
    looks::board::draw_targets(&mut board, instance, slots, budget)?;
    Ok(board.finish())
}

/// A given layer's numbers or labels, if they part the board into regions: each in one piece.
fn regions(instance: &Instance, layer: &Layer, like: &Grid<String>) -> Option<Grid<i64>> {
    let data = &instance.declared(layer.item).data;
    let has_labels = layer.values.sort == Sort::Label;
    let areas = ((has_labels || layer.values.sort == Sort::Number)
        && data.len() == like.values().len())
    .then(|| Grid::new(like.width(), data.clone()))?;
    let numbers: Vec<i64> = itertools::Itertools::unique(data.iter().copied()).collect();
    let is_few = (2..=(data.len() / 3).min(200)).contains(&numbers.len())
        && (has_labels || !numbers.contains(&0) && !numbers.contains(&-1));
    (is_few && numbers.iter().all(|&it| areas.groups(it).len() == 1)).then_some(areas)
}

/// Draws a thick line between cells that are in different areas.
fn outline<T: PartialEq>(board: &mut Board, areas: &Grid<T>) {
    for (a, b) in areas.edges().filter(|&(a, b)| areas[a] != areas[b]) {
        let start = Board::area(b).origin();
        let end = Point::new(Board::area(a).x1, Board::area(a).y1);
        board.scene.drawing.line(start, end, Style::line(Colour::INK, 2.2));
    }
}
