//! The rules of placement.
//!
//! The unknowns are Al's row, Al's column, and for each row the column of its snake, or none. That
//! makes "one snake a row" part of the variables, and counts rows and not cells: one snake too many
//! is then refuted by propagation, where counting cells would pose a pigeonhole problem.

use super::{Maze, Tile};
use crate::constraint::{Formula, Model, Var};
use crate::framework::Claim;
use crate::grid::Cell;
use crate::protocol::Result;
use crate::wording::counted;

pub(super) fn rules(maze: &Maze, snakes: usize, model: &mut Model<'_>) -> Result<()> {
    let al_row = model.unknown(maze.height());
    let al_col = model.unknown(maze.width());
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
    model.rule(
        format!("the maze has {}, each in a row of its own", counted(snakes, "snake")),
        [total],
    )?;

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

/// How many values each unknown has.
pub(super) fn sizes(maze: &Maze) -> impl Iterator<Item = usize> {
    let snakes = (0..maze.height()).map(|row| empty_columns(maze, row).len() + 1);
    [maze.height(), maze.width()].into_iter().chain(snakes)
}

/// The maze with the unknowns' values drawn in. A value that is out of range places nothing.
pub(super) fn filled(maze: &Maze, values: &[usize]) -> Maze {
    let mut filled = maze.clone();
    let (al, snakes) = values.split_at(2);
    let cell = Cell::new(al[0], al[1]);
    if maze.contains(cell) {
        filled[cell] = Tile::Al;
    }
    for (row, &choice) in snakes.iter().enumerate() {
        if let Some(&col) = empty_columns(maze, row).get(choice) {
            filled[Cell { row, col }] = Tile::Snake;
        }
    }
    filled
}

/// A maze counts from 0, as its routes and its rulers do.
pub(super) fn claim(maze: &Maze, unknown: usize, value: usize, holds: bool) -> Claim {
    let Some(row) = unknown.checked_sub(2) else {
        let line = format!("in {} {value}", ["row", "column"][unknown]);
        return Claim { holds, ..Claim::is("Al", line) };
    };
    let snake = |is_there| if is_there { "a snake" } else { "no snake" };
    match empty_columns(maze, row).get(value).map(|&col| Cell { row, col }) {
        Some(cell) => Claim::has(cell, snake(holds)).at([cell]),
        None => Claim::has(format!("row {row}"), snake(!holds)),
    }
}

pub(super) fn fact_in_notation(maze: &Maze, unknown: usize, value: usize, holds: bool) -> String {
    let fact = claim(maze, unknown, value, holds).reason();
    match fact.places.first() {
        Some(cell) => format!("there {} a snake at {cell}", if holds { "is" } else { "is not" }),
        None => fact.text,
    }
}

/// The unknowns that a partly filled maze gives values to, unless it is another maze.
pub(super) fn values_in(maze: &Maze, filled: &Maze) -> Option<Vec<(usize, usize)>> {
    let values = filled.cells().flat_map(|cell| values_at(maze, cell, filled[cell]));
    (filled.size() == maze.size()).then(|| values.collect())?
}

/// What a piece on a cell says of the unknowns; `None` for a snake that cannot be there.
pub(super) fn values_at(
    maze: &Maze,
    Cell { row, col }: Cell,
    piece: Tile,
) -> Vec<Option<(usize, usize)>> {
    match piece {
        Tile::Al => vec![Some((0, row)), Some((1, col))],
        Tile::Snake => {
            vec![empty_columns(maze, row).iter().position(|&it| it == col).map(|at| (row + 2, at))]
        }
        _ => vec![],
    }
}

fn empty_columns(maze: &Maze, row: usize) -> Vec<usize> {
    (0..maze.width()).filter(|&col| maze[Cell { row, col }] == Tile::Empty).collect()
}
