//! Judges a placement by the rule sheet.

use super::{Maze, Tile};
use crate::grid::Cell;
use crate::protocol::Reason;
use crate::wording::counted;

/// One reason for each rule that is broken, naming its first breach.
pub(super) fn faults(maze: &Maze, snakes_wanted: usize, answer: &Maze) -> Vec<Reason> {
    if answer.size() != maze.size() {
        let size = |board: &Maze| format!("{}×{}", board.height(), board.width());
        let given = size(answer);
        let wanted = size(maze);
        return vec![Reason::new(format!("the answer is {given}, but the maze is {wanted}"))];
    }
    let mut faults = vec![];
    let beneath = |cell| match answer[cell] {
        Tile::Al | Tile::Snake => Tile::Empty,
        tile => tile,
    };
    let changed: Vec<Cell> = maze.cells().filter(|&cell| beneath(cell) != maze[cell]).collect();
    if let Some(&cell) = changed.first() {
        let now = answer[cell].name();
        let before = maze[cell].name();
        faults.push(
            Reason::new(format!("{cell} has {now}, where the maze has {before}")).at(changed),
        );
    }
    let als: Vec<Cell> = answer.find(Tile::Al).collect();
    let snakes: Vec<Cell> = answer.find(Tile::Snake).collect();
    if als.len() != 1 {
        let text = format!("there must be one Al, not {}", als.len());
        faults.push(Reason::new(text).at(als.clone()));
    }
    if snakes.len() != snakes_wanted {
        let text =
            format!("there must be {}, not {}", counted(snakes_wanted, "snake"), snakes.len());
        faults.push(Reason::new(text).at(snakes.clone()));
    }
    if let Some(&[a, b]) = snakes.windows(2).find(|pair| pair[0].row == pair[1].row) {
        faults.push(Reason::new(format!("the snakes at {a} and {b} share a row")).at([a, b]));
    }
    if let [al] = als[..] {
        let in_row = snakes.iter().find(|snake| snake.row == al.row).map(|&it| (it, "row"));
        let in_column = snakes.iter().find(|snake| snake.col == al.col).map(|&it| (it, "column"));
        for (snake, line) in in_row.into_iter().chain(in_column) {
            let text = format!("the snake at {snake} shares a {line} with Al at {al}");
            faults.push(Reason::new(text).at([snake, al]));
        }
    }
    faults
}
