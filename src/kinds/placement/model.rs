//! The rules of placement.
//!
//! The unknowns are Al's row, Al's column, and for each row the column of its snake, or none. That
//! makes "one snake a row" part of the variables, and counts rows and not cells: one snake too many
//! is then refuted by propagation, where counting cells would pose a pigeonhole problem.

use super::{Maze, Tile};
use crate::constraint::{Formula, Model, Solution, Var};
use crate::grid::Cell;
use crate::protocol::{Reason, Result};

pub(super) fn rules(maze: &Maze, snakes: usize, model: &mut Model<'_>) -> Result<()> {
    let (al_row, al_col) = (model.unknown(maze.height()), model.unknown(maze.width()));
    let empties: Vec<Vec<usize>> = al_row.values().map(|row| empty_columns(maze, row)).collect();
    // A row's snake is on one of its empty cells; the value after those means "none".
    let snake: Vec<Var> = empties.iter().map(|columns| model.unknown(columns.len() + 1)).collect();
    let has_snake = |row: usize| !snake[row].is(empties[row].len());

    let on_empty = |row| {
        Formula::implies_one(&[al_row.is(row)], al_col, |col| {
            maze[Cell { row, col }] == Tile::Empty
        })
    };
    model.rule("Al is on an empty cell", al_row.values().map(on_empty))?;

    let total = Formula::exactly(snakes, al_row.values().map(has_snake));
    model.rule(format!("there are {snakes} snakes, each in a row of its own"), [total])?;

    let row_is_clear = |row| Formula::any([!al_row.is(row), !has_snake(row)]);
    model.rule("no snake is in Al's row", al_row.values().map(row_is_clear))?;

    let column_is_clear = snake.iter().zip(&empties).flat_map(|(snake, columns)| {
        columns
            .iter()
            .enumerate()
            .map(move |(i, &col)| Formula::any([!snake.is(i), !al_col.is(col)]))
    });
    model.rule("no snake is in Al's column", column_is_clear)
}

/// The maze with a solution of [`rules`] drawn in.
pub(super) fn filled(maze: &Maze, solution: &Solution) -> Maze {
    let mut filled = maze.clone();
    let (al, snakes) = solution.values().split_at(2);
    filled[Cell::new(al[0], al[1])] = Tile::Al;
    for (row, &choice) in snakes.iter().enumerate() {
        if let Some(&col) = empty_columns(maze, row).get(choice) {
            filled[Cell { row, col }] = Tile::Snake;
        }
    }
    filled
}

pub(super) fn fact(maze: &Maze, unknown: usize, value: usize, holds: bool) -> Reason {
    let is = if holds { "is" } else { "is not" };
    let Some(row) = unknown.checked_sub(2) else {
        return Reason::new(format!("Al {is} in {} {value}", ["row", "column"][unknown]));
    };
    match empty_columns(maze, row).get(value).map(|&col| Cell { row, col }) {
        Some(cell) => Reason::new(format!("there {is} a snake at {cell}")).at([cell]),
        None => Reason::new(format!("row {row} has {} snake", if holds { "no" } else { "a" })),
    }
}

/// The unknowns that a partly filled maze gives values to, unless it is another maze.
pub(super) fn values_in(maze: &Maze, filled: &Maze) -> Option<Vec<(usize, usize)>> {
    let als = filled.find(Tile::Al).flat_map(|al| [Some((0, al.row)), Some((1, al.col))]);
    let snake = |Cell { row, col }| {
        Some((row + 2, empty_columns(maze, row).iter().position(|&it| it == col)?))
    };
    (filled.size() == maze.size())
        .then(|| als.chain(filled.find(Tile::Snake).map(snake)).collect())?
}

fn empty_columns(maze: &Maze, row: usize) -> Vec<usize> {
    (0..maze.width()).filter(|&col| maze[Cell { row, col }] == Tile::Empty).collect()
}
