//! Makes mazes: rooms with some walls, and pieces that matter.

use super::Paganitzu;
use super::maze::{Maze, Tile};
use crate::framework::{Order, Planning, Replaying};
use crate::grid::{Cell, Grid};
use crate::protocol::Result;

pub(super) const LONGEST_SIDE: usize = 40;

/// The work that a candidate's search may take, in looks at the clock.
const MOST_WORK: u64 = 300;

/// A walled room with some more walls, an exit, keys and stones, in the numbers that suit a level.
pub(crate) fn bare(order: &mut Order<'_>, (height, width): (usize, usize), level: usize) -> Maze {
    let mut maze = Grid::new(width, vec![Tile::Empty; height * width]);
    for cell in maze.cells().filter(|it| it.row % (height - 1) == 0 || it.col % (width - 1) == 0) {
        maze[cell] = Tile::Wall;
    }
    for _ in 0..height * width / 18 {
        let start = Cell::new(order.below(height), order.below(width));
        let way = [(0, 1), (1, 0)][order.below(2)];
        let wall: Vec<Cell> = std::iter::successors(Some(start), |&it| maze.step(it, way))
            .take(2 + order.below(3))
            .collect();
        for cell in wall {
            maze[cell] = Tile::Wall;
        }
    }
    maze[Cell::new(height - 1, 1 + order.below(width - 2))] = Tile::Exit;
    scatter(order, &mut maze, &[vec![Tile::Key; 1 + level], vec![Tile::Stone; 1 + level]].concat());
    maze
}

fn scatter(order: &mut Order<'_>, maze: &mut Maze, pieces: &[Tile]) {
    let empty: Vec<Cell> = maze.find(Tile::Empty).collect();
    for (at, &piece) in order.some(pieces.len(), empty.len()).into_iter().zip(pieces) {
        maze[empty[at]] = piece;
    }
}

/// Without its snakes a maze must be won more cheaply, and without its stones not at all. An
/// unsolvable one is so only because of its snakes, and lets Al start.
pub(super) fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let size = order.sides((9, 12), 5..=LONGEST_SIDE)?;
    let level = order.level();
    let mut maze = bare(order, size, level);
    scatter(order, &mut maze, &[vec![Tile::Al], vec![Tile::Snake; 1 + level]].concat());
    let budget = order.budget;
    let cost = |without: Tile| -> Result<_> {
        let Some(mut puzzle) =
            Paganitzu::new(maze.map(|&it| if it == without { Tile::Empty } else { it }))
        else {
            return Ok(None);
        };
        puzzle.options = order.options.get()?;
        let is_safe = puzzle.game(None, budget)?.begin().is_ok();
        let cost =
            budget.within(MOST_WORK, || Ok(puzzle.solve(budget)?.ok().map(|plan| plan.cost)))?;
        Ok(if is_safe { cost } else { None })
    };
    let is_good = match (cost(Tile::Empty)?, order.is_unsolvable) {
        (Some(None), true) => cost(Tile::Snake)?.flatten().is_some(),
        (Some(Some(whole)), false) => {
            cost(Tile::Stone)?.flatten().is_none()
                && cost(Tile::Snake)?.flatten().is_some_and(|it| it < whole)
        }
        _ => false,
    };
    Ok(is_good.then(|| maze.write(|tile| tile.symbol())))
}
