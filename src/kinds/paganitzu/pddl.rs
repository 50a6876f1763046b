//! A maze as a planning task in STRIPS with costs, which optimal planners take.
//!
//! Each move names what shields Al on his left and on his right, so fire needs no axioms.

use std::fmt::Write;

use super::Paganitzu;
use super::maze::{Maze, Tile};
use crate::budget::Budget;
use crate::grid::{Cell, DIRECTIONS};
use crate::protocol::Result;

const DOMAIN: &str = include_str!("domain.pddl");

/// The domain and the problem.
pub(super) fn task(puzzle: &Paganitzu, budget: &Budget) -> Result<[String; 2]> {
    let maze = &puzzle.maze;
    let mut lease = budget.lease();
    let floor: Vec<Cell> = maze.cells().filter(|&cell| is_floor(maze, cell)).collect();
    let mut init = String::from("    (= (total-cost) 0) (blocks nothing)\n");
    let is_blocked = |cell: &Cell| matches!(maze[*cell], Tile::Stone | Tile::Key);
    // An Al who starts under fire is nowhere, and so has no plan.
    if [-1, 1]
        .iter()
        .all(|&side| lane(maze, puzzle.al, side).is_none_or(|it| it.iter().any(is_blocked)))
    {
        writeln!(init, "    (at {})", name(puzzle.al))?;
    }
    for &from in floor.iter().filter(|&&cell| maze[cell] != Tile::Exit) {
        let here = name(from);
        match maze[from] {
            Tile::Stone => writeln!(init, "    (stone {here}) (blocks {here})")?,
            Tile::Key => writeln!(init, "    (key {here}) (blocks {here})")?,
            _ => writeln!(init, "    (empty {here})")?,
        }
        for &way in &DIRECTIONS[..if puzzle.options.diagonal { 8 } else { 4 }] {
            let Some(to) = maze.step(from, way).filter(|&it| is_floor(maze, it)) else { continue };
            let takes_stone = |cell: &Cell| is_floor(maze, *cell) && maze[*cell] != Tile::Exit;
            let far = maze.step(to, way).filter(|far| takes_stone(far) && takes_stone(&to));
            let step = if maze[to] == Tile::Exit { "can-leave" } else { "can-step" };
            for (fact, pushed) in
                std::iter::once((step, None)).chain(far.map(|it| ("can-push", Some(it))))
            {
                let shields = |side| match lane(maze, to, side) {
                    Some(lane) if !pushed.is_some_and(|it| lane.contains(&it)) => lane
                        .into_iter()
                        .filter(|it| *it != from && takes_stone(it))
                        .map(name)
                        .collect(),
                    _ => vec!["nothing".to_owned()],
                };
                let path =
                    [from, to].into_iter().chain(pushed).map(name).collect::<Vec<_>>().join(" ");
                budget.spend(maze.width())?;
                for (left, right) in itertools::iproduct!(shields(-1), shields(1)) {
                    budget.spend(8).and(lease.grow(160))?;
                    writeln!(init, "    ({fact} {path} {left} {right})")?;
                }
            }
        }
    }
    let objects = floor.iter().map(|&cell| name(cell)).collect::<Vec<_>>().join(" ");
    let keys: String =
        maze.find(Tile::Key).map(|cell| format!(" (taken {})", name(cell))).collect();
    let problem = format!(
        "(define (problem maze)\n  (:domain paganitzu)\n  (:objects nothing {objects} - cell)\n  \
         (:init\n{init}  )\n  (:goal (and (out){keys}))\n  (:metric minimize (total-cost)))\n"
    );
    Ok([DOMAIN.to_owned(), problem])
}

fn name(cell: Cell) -> String {
    format!("r{}c{}", cell.row, cell.col)
}

fn is_floor(maze: &Maze, cell: Cell) -> bool {
    !matches!(maze[cell], Tile::Wall | Tile::Snake)
}

/// If a snake looks at `cell` from one side, the cells between them.
fn lane(maze: &Maze, cell: Cell, side: isize) -> Option<Vec<Cell>> {
    let row = std::iter::successors(maze.step(cell, (0, side)), |&it| maze.step(it, (0, side)));
    let end = row.clone().find(|&it| !is_floor(maze, it))?;
    (maze[end] == Tile::Snake).then(|| row.take_while(|&it| it != end).collect())
}
