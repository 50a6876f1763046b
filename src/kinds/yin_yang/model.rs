//! The rules of Yin-Yang, and the theory that makes them quick to solve.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;

use super::{Board, COLOURS, Colour};
use crate::budget::Budget;
use crate::constraint::{
    Base, Constraint, Fact, Formula, Graph, Key, Model, Note, Owner, Region, Var,
};
use crate::grid::{Cell, Grid};
use crate::protocol::Result;

/// The clues, on the rules and the theory of a blank board of their size.
pub(super) fn bare<'b>(board: &Board, budget: &'b Budget) -> Result<Model<'b>> {
    static OWNER: LazyLock<Owner> = LazyLock::new(Owner::default);
    let key = Key(*OWNER, vec![board.height() as i64, board.width() as i64]);
    let base = Base::find(key, budget, || {
        let mut model = Model::new(budget);
        let colours = rules(&board.map(|_| None), &mut model)?;
        theory(&colours, &mut model)?;
        Ok(model)
    })?;
    let mut model = Model::on(base, budget)?;
    let cells = model.vars().iter().zip(board.values());
    let givens = cells.filter_map(|(var, &given)| Some(var.is(given? as usize).into())).collect();
    model.define(givens)?;
    Ok(model)
}

/// States the clues and the three rules. Returns each cell's colour.
pub(super) fn rules(board: &Board, model: &mut Model<'_>) -> Result<Grid<Var>> {
    let colours = board.map(|_| model.unknown(COLOURS.len()));
    let is = |cell: Cell, colour: Colour| colours[cell].is(colour as usize);

    for cell in board.cells() {
        if let Some(given) = board[cell] {
            model.given(cell, is(cell, given))?;
        }
    }
    let graph = Graph::new(board.values().len(), numbered_edges(board));
    for colour in COLOURS {
        let region = Region { graph: graph.clone(), members: cells_are(&colours, colour) };
        model.rule(
            format!("no {colour} cell is cut off from the others"),
            [Constraint::connected(region)],
        )?;

        let mixed = |block: [Cell; 4]| Formula::any(block.map(|cell| !is(cell, colour)));
        model.rule(format!("no 2×2 block is all {colour}"), board.blocks().map(mixed))?;
    }
    Ok(colours)
}

/// Adds the plain part of what [`theory`] says of the border. The solver has no need of it.
pub(super) fn border_pattern(colours: &Grid<Var>, model: &mut Model<'_>) -> Result<()> {
    let (height, width) = colours.size();
    if height == 1 || width == 1 {
        return Ok(());
    }
    let steps = border(height, width).into_iter().circular_tuple_windows();

    lemma(
        model,
        "border",
        "each colour has one stretch of the border at most, as the paths between two would cross",
        [Formula::at_most(2, steps.map(|step| changes(colours, step)))],
    )
}

/// Adds what follows from the rules in the plane.
///
/// Two connected colours meet along one line, which is a loop or has both ends on the border.
/// No block is one colour, so that line passes through the centre of every block.
pub(super) fn theory(colours: &Grid<Var>, model: &mut Model<'_>) -> Result<()> {
    let (height, width) = colours.size();
    if height == 1 || width == 1 {
        let once = Formula::at_most(1, colours.edges().map(|step| changes(colours, step)));
        let words = "the colour changes at most once along the strip";
        return lemma(model, "one change", words, [once]);
    }
    no_checkerboard(colours, model)?;
    border_parity(colours, model)?;
    no_loops(colours, model)
}

/// Paths that joined both diagonals of a checkerboard would cross.
fn no_checkerboard(colours: &Grid<Var>, model: &mut Model<'_>) -> Result<()> {
    let no_checkerboard = colours.blocks().flat_map(|block| {
        let [a, b, c, d] = block.map(|cell| is_black(colours, cell));
        [Formula::any([a, !b, !c, d]), Formula::any([!a, b, c, !d])]
    });
    lemma(
        model,
        "checkerboard",
        "no 2×2 block is a checkerboard, as paths that joined both its diagonals would cross",
        no_checkerboard,
    )
}

/// The line steps between even and odd blocks, as a rook does between the squares of a
/// chessboard. With an odd number of blocks it must start and end on the corners' parity, which
/// has one block more; with an even number it has an end on each parity, or no ends.
fn border_parity(colours: &Grid<Var>, model: &mut Model<'_>) -> Result<()> {
    let (height, width) = colours.size();
    let is_even = |&(a, b): &(Cell, Cell)| {
        let block = Cell::new(a.row.min(b.row).min(height - 2), a.col.min(b.col).min(width - 2));
        (block.row + block.col).is_multiple_of(2)
    };
    let steps = border(height, width).into_iter().circular_tuple_windows();
    let (even, odd): (Vec<_>, Vec<_>) = steps.partition(is_even);
    let even = even.into_iter().map(|step| changes(colours, step));
    let odd = odd.into_iter().map(|step| changes(colours, step));
    let has_odd_blocks = height.is_multiple_of(2) && width.is_multiple_of(2);
    let where_it_ends = if has_odd_blocks {
        "meets the border twice, both times in a block of the corners' colour"
    } else {
        "meets the border at most once in a block of each colour"
    };
    let ends = if has_odd_blocks {
        [
            Formula::all([Formula::any(even.clone()), Formula::at_most(2, even)]),
            Formula::at_most(0, odd),
        ]
    } else {
        [Formula::at_most(1, even), Formula::at_most(1, odd)]
    };
    model.implied(
        format!(
            "the line between the colours runs through the middle of every 2×2 block in turn. With the blocks coloured as a chessboard, it {where_it_ends}"
        ),
        ends,
    )?;
    model.note(wide("border parity"));
    Ok(())
}

/// A loop of one colour shuts in some of the other, and shuts out some too unless it is the
/// whole border. To spare that one loop, an extra node stands on the border's first edge, and
/// is a member only when the border has both colours.
fn no_loops(colours: &Grid<Var>, model: &mut Model<'_>) -> Result<()> {
    let border = border(colours.height(), colours.width());
    let extra = colours.values().len();
    let edges = numbered_edges(colours).filter(|&edge| edge != (0, 1));
    let graph = Graph::new(extra + 1, edges.chain([(0, extra), (extra, 1)]));
    for colour in COLOURS {
        let mixed = model.helper(2).is(1);
        let is_mixed =
            border.iter().map(|&it| Formula::any([colours[it].is(colour as usize), mixed]));
        let members = [cells_are(colours, colour), vec![mixed]].concat();
        let no_loop = Constraint::no_loop(Region { graph: graph.clone(), members });
        let words = format!("a {colour} loop would cut the other colour in two");
        model.implied(words, [Formula::all(is_mixed).into(), no_loop])?;
        model.note(wide("closing loop"));
    }
    Ok(())
}

/// Adds a consequence of the rules, as a technique that has a name.
fn lemma(
    model: &mut Model<'_>,
    name: &str,
    words: impl Into<Cow<'static, str>>,
    constraints: impl IntoIterator<Item = impl Into<Constraint>>,
) -> Result<()> {
    model.implied(words, constraints)?;
    model.note(Note { technique: Some(name.into()), ..Note::default() });
    Ok(())
}

fn wide(name: &str) -> Note {
    Note { technique: Some(name.into()), is_wide: true, ..Note::default() }
}

fn is_black(colours: &Grid<Var>, cell: Cell) -> Fact {
    colours[cell].is(Colour::Black as usize)
}

/// That the colour changes on a step from one cell to another.
fn changes(colours: &Grid<Var>, (from, to): (Cell, Cell)) -> Formula {
    Formula::iff(is_black(colours, from), !is_black(colours, to))
}

fn cells_are(colours: &Grid<Var>, colour: Colour) -> Vec<Fact> {
    colours.values().iter().map(|var| var.is(colour as usize)).collect()
}

fn numbered_edges<T>(grid: &Grid<T>) -> impl Iterator<Item = (usize, usize)> {
    grid.edges().map(|(a, b)| (grid.number(a), grid.number(b)))
}

/// The cells of the border, clockwise.
fn border(height: usize, width: usize) -> Vec<Cell> {
    let top = (0..width - 1).map(|col| Cell::new(0, col));
    let right = (0..height - 1).map(|row| Cell::new(row, width - 1));
    let bottom = (1..width).rev().map(|col| Cell::new(height - 1, col));
    let left = (1..height).rev().map(|row| Cell::new(row, 0));
    top.chain(right).chain(bottom).chain(left).collect()
}
