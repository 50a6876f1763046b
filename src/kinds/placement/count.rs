//! Counts placements without listing them, for there are soon billions.

use num_bigint::BigUint;

use super::{Maze, Tile};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::protocol::Result;

/// Once Al's column is fixed, the rows are independent: each holds nothing, Al, or one snake on any
/// of its empty cells in another column.
pub(super) fn placements(maze: &Maze, snakes: usize, budget: &Budget) -> Result<BigUint> {
    let mut total = BigUint::ZERO;
    if snakes >= maze.height() {
        return Ok(total);
    }
    let mut empties = vec![0usize; maze.height()];
    for cell in maze.find(Tile::Empty) {
        empties[cell.row] += 1;
    }
    let mut lease = budget.lease();
    for col in 0..maze.width() {
        // By the number of snakes in the rows so far: the ways without Al, and those with him.
        let mut ways = vec![[BigUint::ZERO; 2]; snakes + 1];
        ways[0][0] = 1u8.into();
        let mut bytes = 0;
        for (row, &empty) in empties.iter().enumerate() {
            let fits_al = maze[Cell { row, col }] == Tile::Empty;
            let choices = empty - usize::from(fits_al);
            lease.shrink(std::mem::take(&mut bytes));
            for placed in (0..=snakes.min(row + 1)).rev() {
                let (fewer, rest) = ways.split_at_mut(placed);
                let [without_al, with_al] = &mut rest[0];
                if fits_al {
                    *with_al += &*without_al;
                }
                if let Some([fewer_without, fewer_with]) = fewer.last() {
                    *without_al += fewer_without * choices;
                    *with_al += fewer_with * choices;
                }
                let size = 64 + with_al.bits() as usize / 4;
                budget.spend(size / 32)?;
                lease.grow(size)?;
                bytes += size;
            }
        }
        lease.shrink(bytes);
        total += &ways[snakes][1];
    }
    Ok(total)
}
