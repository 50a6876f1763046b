//! Draws the board of a file that has one grid of symbols.

use itertools::Itertools;
use kurbo::Point;

use super::icons::STAR;
use super::{has_look, looks};
use crate::budget::Budget;
use crate::grid::{Cell, Grid};
use crate::picture::{Board, Colour, Ink, Pen, Scene, Style};
use crate::protocol::Result;
use crate::rules::boxes::box_numbers;
use crate::rules::instance::Instance;
use crate::rules::instance::layers::{Layer, Showing};
use crate::rules::syntax::{Role, StateLook};
use crate::rules::value::Sort;

const WALL: Colour = Colour(0x3a4150);

/// A layer that has more values than this is not taken for regions.
const MOST_REGIONS: usize = 200;

/// A layer that is drawn as outlines, and not as symbols.
struct Regions {
    item: usize,
    numbers: Grid<i64>,
}

pub(super) fn scene(
    instance: &Instance,
    symbols: &Grid<String>,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<Scene> {
    let widest = symbols.values().iter().map(|symbol| symbol.chars().count()).max().unwrap_or(1);
    let mut board = Board::new(symbols, widest)?;
    // A look that has no letters or numbers leaves the moves to name cells.
    if instance.program.displays.iter().any(|it| it.look == StateLook::Pegs) {
        board = board.with_rulers();
    }
    let has_ground = looks::board::draw_pieces(&mut board, instance, slots, budget)?;
    if !has_ground {
        board.rule();
    }
    let regions = instance.layers.iter().find_map(|layer| regions(instance, layer));
    let outlined = regions.as_ref().map(|regions| regions.item);
    let is_drawn =
        |it: &Showing<'_>| Some(it.layer.item) != outlined && !it.layer.is_backdrop(it.value);
    for cell in symbols.cells() {
        budget.spend(256)?;
        let shown = instance.shown_at(cell, slots).filter(is_drawn).collect_vec();
        let ink = match shown.first() {
            None => Ink::Faint,
            Some(top) if is_found(instance, top.layer, cell) => Ink::Blue,
            Some(_) => Ink::Strong,
        };
        board.glyph(cell, &symbols[cell], ink);
        draw_cell(&mut board, instance, cell, &shown);
    }
    if let Some(regions) = &regions {
        outline(&mut board, &regions.numbers);
    } else if let Some(boxes) = box_numbers(instance, budget) {
        outline(&mut board, &boxes);
    }
    looks::board::draw_targets(&mut board, instance, slots, budget)?;
    Ok(board.finish())
}

/// Whether what a layer shows at a cell belongs to the answer, and not to the puzzle.
fn is_found(instance: &Instance, layer: &Layer, cell: Cell) -> bool {
    instance.program.has(Role::Find)
        && instance.shown_at(cell, &instance.start).all(|given| given.layer.item != layer.item)
}

/// Draws the topmost symbol that has no look. If that is a wall, the next one stands on it.
fn draw_cell(board: &mut Board, instance: &Instance, cell: Cell, shown: &[Showing<'_>]) {
    let pen = |layer: &Layer| {
        let pen = Pen::new(18.0);
        if is_found(instance, layer, cell) { pen.colour(Colour::BLUE) } else { pen.bold() }
    };
    let mut plain = shown.iter().filter(|it| !has_look(&instance.program, it.layer.item));
    let Some(top) = plain.next() else { return };
    if top.symbol != "#" || is_gap(instance, top) {
        draw_symbol(board, instance, cell, top, pen(top.layer));
        return;
    }
    board.fill(cell, WALL);
    if let Some(next) = plain.next() {
        draw_symbol(board, instance, cell, next, pen(next.layer).colour(Colour::FAINT));
    }
}

/// In a file of moves, the number 0 is the gap that pieces move into.
fn is_gap(instance: &Instance, shown: &Showing<'_>) -> bool {
    shown.value == 0 && shown.layer.values.sort == Sort::Number && instance.program.has(Role::State)
}

fn draw_symbol(board: &mut Board, instance: &Instance, cell: Cell, shown: &Showing<'_>, pen: Pen) {
    let name = instance.show(shown.layer.values.sort, shown.value);
    if is_gap(instance, shown) {
        board.fill(cell, Colour::MIST);
    } else if shown.symbol == "*" {
        board.icon(cell, STAR);
    } else if name == "black" {
        board.disc(cell, 12.0, Style::fill(Colour::INK));
    } else if name == "white" {
        board.disc(cell, 12.0, Style::fill(Colour::PAPER).edged(Colour::INK, 1.4));
    } else {
        board.label(cell, &shown.symbol, pen);
    }
}

/// A given layer's numbers or labels, if they part the board into regions: each in one piece.
fn regions(instance: &Instance, layer: &Layer) -> Option<Regions> {
    let data = &instance.declared(layer.item).data;
    let could_be_labels = match layer.values.sort {
        Sort::Label => true,
        Sort::Number => !data.contains(&0) && !data.contains(&-1),
        _ => false,
    };
    if !could_be_labels || data.len() != instance.board().values().len() {
        return None;
    }
    let labels = data.iter().copied().unique().collect_vec();
    let most = (data.len() / 3).min(MOST_REGIONS);
    if !(2..=most).contains(&labels.len()) {
        return None;
    }
    let numbers = Grid::new(instance.board().width(), data.clone());
    let are_whole = labels.iter().all(|&label| numbers.groups(label).len() == 1);
    are_whole.then_some(Regions { item: layer.item, numbers })
}

/// Draws a thick line between cells that are in different areas.
fn outline<T: PartialEq>(board: &mut Board, areas: &Grid<T>) {
    for (a, b) in areas.edges().filter(|&(a, b)| areas[a] != areas[b]) {
        let start = Board::area(b).origin();
        let end = Point::new(Board::area(a).x1, Board::area(a).y1);
        board.scene.drawing.line(start, end, Style::line(Colour::INK, 2.2));
    }
}
