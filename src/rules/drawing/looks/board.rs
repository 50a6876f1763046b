//! The looks of a state that is on the grid: tiles, sliding blocks, pegs, and cells to get to.

use itertools::Itertools;
use kurbo::{Point, Rect};

use super::Shown;
use crate::budget::Budget;
use crate::grid::{Cell, Grid};
use crate::picture::{Board, CELL, Colour, Pen, Style};
use crate::protocol::Result;
use crate::rules::eval::Evaluator;
use crate::rules::instance::Instance;
use crate::rules::syntax::{Display, StateLook};
use crate::rules::term::Term;
use crate::rules::value::Value;

const WALL: Colour = Colour(0x3a4150);
const RED: Colour = Colour(0xe5484d);
const WOOD: Colour = Colour(0xf0dcb8);

/// The colours of the other blocks, none of which is near red.
const BLOCKS: [u32; 6] = [0xa9d3f5, 0xffe08a, 0xb4e4bd, 0xcdbcf2, 0xa8e3dd, 0xdcd3c3];

/// How far a block is from the edges of its cells.
const CLEARANCE: f64 = 2.5;

impl Shown<'_> {
    /// `None` at a cell that the variable does not have.
    fn cells(self) -> Grid<Option<i64>> {
        let board = self.instance.board();
        let index = self.index().expect("it is on a grid");
        let value = |cell: usize| self.at((index.sort, cell as i64));
        Grid::new(board.width(), (0..board.values().len()).map(value).collect())
    }

    fn symbol(self, value: i64) -> String {
        let layer = self.instance.layers.of(self.item);
        layer.and_then(|it| it.symbol(value)).unwrap_or_else(|| self.word(value))
    }
}

/// Draws the looks that fill cells. Gives whether there is one, so that the board needs no ruling.
pub(in crate::rules) fn draw_pieces(
    board: &mut Board,
    instance: &Instance,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<bool> {
    let mut has_ground = false;
    for Display { subjects, look, with } in &instance.program.displays {
        let shown = || Shown::new(instance, &subjects[0], slots);
        if matches!(look, StateLook::Tiles | StateLook::Blocks) && !has_ground {
            tray(board, instance);
        }
        match look {
            StateLook::Tiles => tiles(board, shown()),
            StateLook::Pegs => pegs(board, shown()),
            StateLook::Blocks => {
                let mut evaluator = Evaluator::at_position(instance, slots, budget);
                let red = with.as_ref().map(|it| evaluator.value(it)).transpose()?;
                let red = red.filter(|it| matches!(it, Value::One(..)));
                blocks(board, shown(), red.and_then(|it| it.term().known()));
            }
            _ => continue,
        }
        has_ground = true;
    }
    Ok(has_ground)
}

/// Outlines the cells to get to.
pub(in crate::rules) fn draw_targets(
    board: &mut Board,
    instance: &Instance,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<()> {
    for display in instance.program.displays.iter().filter(|it| it.look == StateLook::Target) {
        let listed = Evaluator::at_position(instance, slots, budget).value(&display.subjects[0])?;
        let mut is_target = instance.board().map(|_| false);
        for entry in listed.entries() {
            let number = |term: &Term| term.value(&|_| 0).map_err(|it| instance.error(it));
            if number(&entry.when)? == 1 {
                is_target[instance.board().cell(number(&entry.value.term())? as usize)] = true;
            }
        }
        for cell in is_target.find(true) {
            let Rect { x0, y0, x1, y1 } = Board::area(cell);
            let sides = [
                ((-1, 0), (x0, y0), (x1, y0)),
                ((1, 0), (x0, y1), (x1, y1)),
                ((0, -1), (x0, y0), (x0, y1)),
                ((0, 1), (x1, y0), (x1, y1)),
            ];
            for (way, from, to) in sides {
                match is_target.step(cell, way) {
                    Some(next) if is_target[next] => {}
                    Some(_) => {
                        board.scene.drawing.line(from, to, Style::line(RED, 1.4).dashed(3.0))
                    }
                    None => board.scene.drawing.line(from, to, Style::line(RED, 4.0).cut()),
                }
            }
        }
    }
    Ok(())
}

fn tray(board: &mut Board, instance: &Instance) {
    let (height, width) = instance.board().size();
    let whole = Rect::new(0.0, 0.0, width as f64 * CELL, height as f64 * CELL);
    board.scene.drawing.shape(whole, Style::fill(Colour::MIST).edged(Colour::INK, 2.0));
}

fn tiles(board: &mut Board, shown: Shown<'_>) {
    let values = shown.cells();
    let gap = shown.domain().nothing();
    for cell in values.cells() {
        let Some(value) = values[cell].filter(|&it| it != gap) else { continue };
        let tile = Board::area(cell).inset(-CLEARANCE).to_rounded_rect(4.0);
        board.scene.drawing.shape(tile, Style::fill(WOOD).edged(Colour::INK, 1.1));
        board.label(cell, &shown.symbol(value), Pen::new(15.0).bold());
    }
}

fn pegs(board: &mut Board, shown: Shown<'_>) {
    let values = shown.cells();
    let kinds = shown.domain().len();
    // How far each cell's value is from the last of its type.
    let rank =
        |cell: Cell| values[cell].and_then(|it| shown.domain().place(it)).map(|it| kinds - 1 - it);
    let on_board = || values.cells().filter(|&cell| rank(cell).is_some_and(|it| it <= 1));
    for cell in on_board() {
        board.scene.drawing.shape(Board::area(cell), Style::line(Colour::INK, 2.4));
    }
    for cell in on_board() {
        board.fill(cell, WOOD);
        match rank(cell) {
            Some(0) => board.disc(cell, 11.0, Style::fill(Colour::BLUE).edged(Colour::INK, 1.1)),
            _ => board.disc(cell, 5.0, Style::fill(Colour::PAPER).edged(Colour::GREY, 1.0)),
        }
    }
}

fn blocks(board: &mut Board, shown: Shown<'_>, red: Option<i64>) {
    let values = shown.cells();
    let empty = shown.domain().get(0);
    for cell in values.cells() {
        board.disc(cell, 1.2, Style::fill(Colour::RULING));
    }
    for value in values.values().iter().flatten().copied().unique().filter(|&it| it != empty) {
        let symbol = shown.symbol(value);
        let rank = shown.domain().place(value).unwrap_or(0);
        let colour = if Some(value) == red { RED } else { Colour(BLOCKS[rank % BLOCKS.len()]) };
        for piece in values.groups(Some(value)) {
            if symbol == "#" {
                for &cell in piece.iter() {
                    board.fill(cell, WALL);
                }
                continue;
            }
            // The outlines go beneath all the parts.
            let parts = piece_parts(&piece, &values);
            for style in [Style::line(Colour::INK, 2.2), Style::fill(colour)] {
                for &part in &parts {
                    board.scene.drawing.shape(part, style);
                }
            }
            let pen = Pen::new(14.0).bold().centred().fitted(&symbol, CELL - 10.0);
            let ink = if Some(value) == red { Colour::PAPER } else { Colour::INK };
            board.scene.drawing.text(&symbol, pen.colour(ink), middle(&piece));
        }
    }
}

/// A piece is the union of its cells, its joined pairs and its full squares.
fn piece_parts(piece: &[Cell], values: &Grid<Option<i64>>) -> Vec<kurbo::RoundedRect> {
    let mut parts = vec![];
    for &cell in piece {
        let is_alike = |way| values.step(cell, way).is_some_and(|it| values[it] == values[cell]);
        for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let Some(corner) = values.step(cell, (down, across)) else { continue };
            if [(down, 0), (0, across), (down, across)].into_iter().all(is_alike) {
                let area = Board::area(cell).union(Board::area(corner));
                parts.push(area.inset(-CLEARANCE).to_rounded_rect(5.0));
            }
        }
    }
    parts
}

/// The middle of a piece that is a rectangle, or else of its first cell.
fn middle(piece: &[Cell]) -> Point {
    let bounds =
        piece.iter().fold(Board::area(piece[0]), |all, &cell| all.union(Board::area(cell)));
    let is_rectangle = (bounds.area() / (CELL * CELL)).round() as usize == piece.len();
    if is_rectangle { bounds.center() } else { Board::centre(piece[0]) }
}

/// The ways to slide the one block that moves: any cell of it, and then one of the farthest that it comes to.
pub(super) fn slides(before: Shown<'_>, after: Shown<'_>) -> Vec<Vec<String>> {
    let empty = Some(before.domain().get(0));
    let before = before.cells();
    let after = after.cells();
    let gained =
        || after.cells().filter(|&cell| after[cell] != before[cell] && after[cell] != empty);
    let Ok(block) = gained().map(|cell| after[cell]).all_equal_value() else { return vec![] };
    let left = before.cells().find(|&cell| before[cell] == block && after[cell] != block);
    let piece =
        before.groups(block).into_iter().find(|it| left.is_some_and(|cell| it.contains(&cell)));
    let piece = piece.unwrap_or_default();
    let distance =
        |to: &Cell| piece.iter().map(|it| it.row.abs_diff(to.row) + it.col.abs_diff(to.col)).min();
    let ends = gained().max_set_by_key(distance);
    piece
        .iter()
        .cartesian_product(ends)
        .map(|(from, to)| vec![from.to_string(), to.to_string()])
        .collect()
}
