//! Plays a route through on the maze itself, by the rule sheet.

use std::iter::successors;

use super::maze::{Maze, Tile};
use super::picture::{self, Trail};
use super::{PUSH_COST, Paganitzu, STEP_COST};
use crate::budget::Budget;
use crate::framework::{Game, MovePuzzle, Outcome};
use crate::grid::Cell;
use crate::picture::Scene;
use crate::protocol::{Reason, Result};
use crate::text::cells::Written;
use crate::wording::{counted, quoted};

pub(super) struct Route<'a> {
    puzzle: &'a Paganitzu,
    position: Position,
    /// At least one.
    cells: Vec<Written<'a>>,
    /// Whether each move that Al has made was a push.
    pushes: Vec<bool>,
    budget: &'a Budget,
}

impl<'a> Route<'a> {
    pub fn new(puzzle: &'a Paganitzu, cells: Vec<Written<'a>>, budget: &'a Budget) -> Self {
        Self { puzzle, position: Position::new(puzzle), cells, pushes: vec![], budget }
    }

    fn cell(&self, number: usize) -> Result<Cell, Reason> {
        let Written { cell, text } = self.cells[number];
        let inside = cell.filter(|&cell| self.position.maze.contains(cell));
        inside.ok_or_else(|| Reason::new(format!("{} is outside the maze", quoted(text))))
    }
}

impl Game for Route<'_> {
    fn moves(&self) -> usize {
        self.cells.len() - 1
    }

    fn begin(&mut self) -> Outcome {
        self.position.start_at(self.cell(0)?)?;
        self.position.dodge()
    }

    fn advance(&mut self, number: usize) -> Outcome<u64> {
        self.budget.spend(self.position.maze.width() / 16)?;
        let before = self.position.cost;
        self.position.move_to(self.cell(number + 1)?)?;
        let cost = self.position.cost - before;
        self.pushes.push(cost == u64::from(PUSH_COST));
        self.position.dodge().map(|()| cost)
    }

    fn rest(&self) -> Box<dyn MovePuzzle> {
        let Position { mut maze, al, .. } = self.position.clone();
        maze[al] = Tile::Al;
        Box::new(Paganitzu { maze, al, options: self.puzzle.options.clone() })
    }

    fn words(&self, number: usize) -> String {
        let verb = if self.pushes.get(number) == Some(&true) { "push" } else { "step" };
        format!("{verb} to {}", self.cells[number + 1].text)
    }

    fn scene(&self) -> Result<Scene> {
        picture::scene(&self.position.maze, Some(self.position.al), &Trail::default())
    }

    fn overview(&self) -> Result<Scene> {
        crate::picture::check_size(self.pushes.len())?;
        let cells: Vec<Cell> =
            self.cells[..=self.pushes.len()].iter().filter_map(|it| it.cell).collect();
        let stones = self.position.maze.find(Tile::Stone).collect();
        picture::scene(
            &self.puzzle.maze,
            None,
            &Trail { cells: &cells, pushes: &self.pushes, stones },
        )
    }

    fn finish(&self) -> Outcome {
        self.position.finish()
    }
}

#[derive(Clone)]
pub(super) struct Position {
    pub maze: Maze,
    pub al: Cell,
    keys_left: usize,
    diagonal: bool,
    pub cost: u64,
}

fn fail(text: String, places: impl IntoIterator<Item = Cell>) -> Outcome {
    Err(Reason::new(text).at(places).into())
}

impl Position {
    pub fn new(puzzle: &Paganitzu) -> Self {
        let mut maze = puzzle.maze.clone();
        maze[puzzle.al] = Tile::Empty;
        let keys_left = maze.find(Tile::Key).count();
        Self { maze, al: puzzle.al, keys_left, diagonal: puzzle.options.diagonal, cost: 0 }
    }

    fn start_at(&self, cell: Cell) -> Outcome {
        if cell == self.al {
            return Ok(());
        }
        fail(format!("the route starts at {cell}, but Al starts at {}", self.al), [cell, self.al])
    }

    pub fn move_to(&mut self, to: Cell) -> Outcome {
        let from = self.al;
        let way = (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
        if self.maze[from] == Tile::Exit {
            return fail(format!("Al has already left by the exit at {from}"), [from, to]);
        }
        let (down, right) = way;
        match (down.abs(), right.abs()) {
            (0, 1) | (1, 0) => {}
            (1, 1) if self.diagonal => {}
            (1, 1) => {
                return fail(
                    format!("{from} to {to} is diagonal, which is not allowed"),
                    [from, to],
                );
            }
            (0, 0) => return fail(format!("Al stays on {from}, but must move"), [from]),
            _ => return fail(format!("{from} and {to} are not neighbours"), [from, to]),
        }
        let mut cost = STEP_COST;
        match self.maze[to] {
            tile @ (Tile::Wall | Tile::Snake) => {
                return fail(format!("Al walks into {} at {to}", tile.name()), [to]);
            }
            Tile::Exit if self.keys_left > 0 => {
                let left = counted(self.keys_left, "key");
                let text = format!("the exit at {to} is closed, with {left} still to take");
                return fail(text, std::iter::once(to).chain(self.maze.find(Tile::Key)));
            }
            Tile::Stone => {
                let Some(far) = self.maze.step(to, way) else {
                    return fail(
                        format!("the stone at {to} cannot be pushed out of the maze"),
                        [to],
                    );
                };
                if self.maze[far] != Tile::Empty {
                    let blocker = self.maze[far].name();
                    return fail(
                        format!("the stone at {to} is blocked by {blocker} at {far}"),
                        [to, far],
                    );
                }
                self.maze[to] = Tile::Empty;
                self.maze[far] = Tile::Stone;
                cost = PUSH_COST;
            }
            Tile::Key => (self.maze[to], self.keys_left) = (Tile::Empty, self.keys_left - 1),
            Tile::Empty | Tile::Al | Tile::Exit => {}
        }
        self.al = to;
        self.cost += u64::from(cost);
        Ok(())
    }

    pub fn dodge(&self) -> Outcome {
        for side in [(0, -1), (0, 1)] {
            let mut row = successors(Some(self.al), |&cell| self.maze.step(cell, side));
            let seen = row.find(|&cell| !matches!(self.maze[cell], Tile::Empty | Tile::Exit));
            if let Some(snake) = seen.filter(|&cell| self.maze[cell] == Tile::Snake) {
                let text = format!("Al is shot at {} by the snake at {snake}", self.al);
                return fail(text, [self.al, snake]);
            }
        }
        Ok(())
    }

    pub fn finish(&self) -> Outcome {
        let places = std::iter::once(self.al).chain(self.maze.find(Tile::Key));
        if self.maze[self.al] == Tile::Exit {
            return Ok(());
        }
        match self.keys_left {
            0 => fail(format!("the route ends at {}, which is not an exit", self.al), places),
            left => {
                let left = counted(left, "key");
                fail(format!("the route ends at {}, with {left} still to take", self.al), places)
            }
        }
    }
}
