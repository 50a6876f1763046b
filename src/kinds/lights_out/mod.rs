//! Lights Out: turn every light off in the fewest presses.

mod algebra;
mod check;
mod data_set;
mod fewest;
mod picture;
mod space;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use crate::budget::Budget;
use crate::framework::{
    About, Effort, Frame, Game, GridEditor, Kind, NoPlan, Nouns, Order, Plan, Planning, Plans,
    Replaying, Verdict, offered, sides_help,
};
use crate::grid::{Cell, Grid};
use crate::protocol::{Control, NoOptions, Result};
use crate::search::{Move, Path, Problem};
use crate::text::{Alphabet, Text};
use algebra::Solutions;

const ALPHABET: Alphabet<bool> = Alphabet {
    symbols: &[('0', false), ('1', true)],
    legend: "write 1 for a light that is on, and 0 for one that is off",
};

const WHY_NOT: &str = "there is a set of cells of which every press flips an even number, and an odd \
                       number of them are on, so one always stays on";

pub(super) fn kind() -> Kind {
    let about = About {
        name: "lights-out",
        rules: "Turn every light off in the fewest presses. A press flips a light and its \
                orthogonal neighbours; the edges do not wrap.",
        puzzle_format: "Rows of 1 (on) and 0 (off). One row may be written [1,0,1,0,0,0].",
        answer_format: "The cells to press, as (row,column) counted from 0: (0,1) (2,2). For one \
                        row, just the columns: 2 0 5.",
        example: "01000\n11100\n01010\n00111\n00010",
        example_options: &[],
    };
    Kind::moves(about, |text, NoOptions {}| Ok(LightsOut(ALPHABET.read(text)?.grid)))
        .split_by(|text, is_picked| Ok(ALPHABET.split(text, is_picked)))
        .drafted_by(draft)
        .sized_as(sides_help((5, 6), LONGEST_SIDE))
        .edited_by(|text, _, _| {
            let lights = ALPHABET.read(text)?.grid;
            let brushes = [('0', "off", None), ('1', "on", None)];
            let scene = picture::scene(&lights, std::iter::empty())?;
            let symbols = lights.map(|&is_on| if is_on { '1' } else { '0' });
            Ok(GridEditor::new(symbols, &brushes, Frame::Open, scene))
        })
}

/// Of a new board.
const LONGEST_SIDE: usize = 100;

/// The most presses, in hundredths of the cells, of an easy and of a medium board; and of any drafted.
const SHARES: [usize; 3] = [16, 32, 50];

/// Presses some cells of a dark board. One light more may make that impossible to undo.
fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let (height, width) = order.sides((5, 5), 1..=LONGEST_SIDE)?;
    let level = order.level();
    let mut board = Grid::new(width, vec![false; height * width]);
    let cells: Vec<Cell> = board.cells().collect();
    let presses = 1 + order.below((height * width * SHARES[level] / 100).max(1));
    let pressed = order.some(presses, cells.len()).into_iter().map(|at| cells[at]);
    let mut flipped: Vec<Cell> =
        pressed.flat_map(|cell| board.neighbours(cell).chain([cell])).collect();
    if order.is_unsolvable {
        flipped.push(cells[order.below(cells.len())]);
    }
    for cell in flipped {
        board[cell] ^= true;
    }
    Ok(Some(board.write(|&is_on| if is_on { '1' } else { '0' })))
}

/// Which lights are on. A move is the number of a cell.
pub(crate) struct LightsOut(pub Grid<bool>);

impl LightsOut {
    /// A set of presses as a plan, in reading order.
    fn plan(&self, presses: &Grid<bool>) -> Plan<'_> {
        let moves: Vec<Move> = presses.find(true).map(|it| presses.number(it) as Move).collect();
        Plan::along(Path { cost: moves.len() as u32, moves }, |moves| self.write(moves))
    }

    /// Moves from the start, as an answer's text.
    pub fn write(&self, moves: &[Move]) -> String {
        let width = self.0.width();
        let name = |&cell: &Move| match self.0.height() {
            1 => cell.to_string(),
            _ => Cell::new(cell as usize / width, cell as usize % width).to_string(),
        };
        moves.iter().map(name).collect::<Vec<_>>().join(" ")
    }
}

impl Planning for LightsOut {
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>> {
        let panel = space::Panel { start: &self.0, budget };
        Ok(Problem { space: Box::new(panel), heuristic: Box::new(panel) })
    }

    fn plan_along<'a>(&'a self, path: Path, _: &'a Budget) -> Result<Plan<'a>> {
        Ok(Plan::along(path, |moves| self.write(moves)))
    }

    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Verdict<'a>> {
        let Some(solutions) = Solutions::new(&self.0, budget)? else {
            return Ok(Err(NoPlan::Because(WHY_NOT.into())));
        };
        let (presses, unproved) = fewest::one(&solutions, budget)?;
        Ok(Ok(Plan { unproved, ..self.plan(&presses) }))
    }

    /// Presses commute, so sets are counted, and not their orders.
    fn count(&self, budget: &Budget) -> Result<BigUint> {
        let Some(solutions) = Solutions::new(&self.0, budget)? else { return Ok(BigUint::ZERO) };
        Ok(fewest::all(&solutions, budget)?.len().into())
    }

    fn plans<'a>(&'a self, budget: &'a Budget) -> Result<Plans<'a>> {
        let Some(solutions) = Solutions::new(&self.0, budget)? else {
            return Ok(Box::new(std::iter::empty()));
        };
        let edges = fewest::all(&solutions, budget)?.into_iter();
        Ok(Box::new(edges.map(move |edge| Ok(self.plan(&solutions.presses(&edge))))))
    }

    fn effort(&self, plan: &Plan<'_>) -> Effort {
        let cells = self.0.values().len();
        Effort::new(plan.moves.clone(), [0, 1].map(|level| cells * SHARES[level] / 100))
    }
}

impl Replaying for LightsOut {
    fn nouns(&self) -> Nouns {
        Nouns { plan: "solution", step: "press", joint: " " }
    }

    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>> {
        Ok(Box::new(check::Board::new(&self.0, answer, budget)?))
    }

    fn controls(&self, _: &Budget) -> Result<Vec<Control>> {
        let control = |cell: Cell| {
            let words = match self.0.height() {
                1 => format!("press light {}", cell.col + 1),
                _ => format!("press row {}, column {}", cell.row + 1, cell.col + 1),
            };
            Control::new(self.write(&[self.0.number(cell) as Move]), [cell]).in_words(words)
        };
        offered(self.0.cells().map(control))
    }

    fn has_overview(&self) -> bool {
        true
    }

    fn rows(&self) -> Option<usize> {
        Some(self.0.height())
    }
}
