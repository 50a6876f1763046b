//! Makes levels by playing backwards: boxes are pulled away from their goals.

use super::level::{Level, Tile};
use super::{Metric, Sokoban};
use crate::framework::{Order, Planning};
use crate::grid::{Cell, DIRECTIONS, Grid};
use crate::protocol::Result;

pub(super) const LONGEST_SIDE: usize = 30;

/// The work that a candidate's search may take, in looks at the clock.
const MOST_WORK: u64 = 200;

/// A walled room with some more walls, every box on its goal.
fn solved(order: &mut Order<'_>, (height, width): (usize, usize), boxes: usize) -> Option<Level> {
    let mut walls = Grid::new(width, vec![false; height * width]);
    for cell in walls.cells() {
        walls[cell] =
            cell.row % (height - 1) == 0 || cell.col % (width - 1) == 0 || order.below(5) == 0;
    }
    let room = walls.groups(false).into_iter().next().filter(|room| room.len() > 2 * boxes + 1)?;
    let mut tiles = walls.map(|_| Tile { is_wall: true, ..Tile::default() });
    for &cell in &room {
        tiles[cell] = Tile::default();
    }
    let mut chosen = order.some(boxes + 1, room.len()).into_iter().map(|at| room[at]);
    let player = chosen.next()?;
    for cell in chosen {
        tiles[cell] = Tile { is_wall: false, is_goal: true, has_box: true };
    }
    Some(Level { tiles, player })
}

/// Walks to some box and pulls it up to three cells, if any can be pulled.
fn pull(order: &mut Order<'_>, level: &mut Level) {
    let ends = |level: &Level, at: Cell, way: usize| {
        let from = level.tiles.step(at, DIRECTIONS[way ^ 3])?;
        let to = level.tiles.step(at, DIRECTIONS[way])?;
        (level.tiles[from].has_box && level.is_free(to)).then_some((from, to))
    };
    let starts = itertools::iproduct!(level.reach(), 0..4);
    let pulls: Vec<_> = starts.filter(|&(at, way)| ends(level, at, way).is_some()).collect();
    let Some(&(mut at, way)) = pulls.get(order.below(pulls.len().max(1))) else { return };
    for _ in 0..=order.below(3) {
        let Some((from, to)) = ends(level, at, way) else { break };
        level.tiles[from].has_box = false;
        level.tiles[at].has_box = true;
        level.player = to;
        at = to;
    }
}

/// No box starts on a goal. An unsolvable level has had one wall added, and takes a search to refute.
pub(super) fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let size = order.sides((8, 8), 5..=LONGEST_SIDE)?;
    let boxes = 2 + order.level();
    let Some(mut level) = solved(order, size, boxes) else { return Ok(None) };
    let is_home = |tile: &Tile| tile.has_box && tile.is_goal;
    for made in 0..8 * boxes {
        if made >= 3 * boxes - 3 && !level.tiles.values().iter().any(is_home) {
            break;
        }
        pull(order, &mut level);
    }
    let free = level.reach();
    level.player = free[order.below(free.len())];
    if level.tiles.values().iter().any(is_home) {
        return Ok(None);
    }
    if !order.is_unsolvable {
        return Ok(Some(level.write()));
    }
    let plain: Vec<Cell> = level.tiles.cells().filter(|&it| level.symbol(it) == ' ').collect();
    let Some(&cell) = plain.get(order.below(plain.len().max(1))) else { return Ok(None) };
    level.tiles[cell].is_wall = true;
    let puzzle = Sokoban { level, metric: Metric::Pushes };
    let budget = order.budget;
    let before = budget.expansions().unwrap_or(0);
    let is_lost = budget.within(MOST_WORK, || Ok(puzzle.solve(budget)?.is_err()))? == Some(true);
    let is_subtle = budget.expansions() > Some(before + boxes as u64);
    Ok((is_lost && is_subtle).then(|| puzzle.level.write()))
}
