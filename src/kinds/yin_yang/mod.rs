//! Yin-Yang: colour a board in two connected colours, with no 2×2 block of one.

pub(crate) mod asp;
mod check;
mod data_set;
mod frontier;
mod generate;
mod model;
mod picture;
mod read;
#[cfg(test)]
mod tests;

use std::fmt;

use num_bigint::BigUint;

use crate::budget::Budget;
use crate::constraint::{Model, Solution};
use crate::framework::{
    About, Answers, Checking, Claim, Explaining, Exported, Field, Frame, GridEditor, Kind, Mark,
    Pick, Playing, Solving, Suggesting, Unknown, chosen, sides_help,
};
use crate::grid::{Cell, Grid};
use crate::picture::Scene;
use crate::protocol::{Assuming, Export, Limit, NoOptions, Reason, Result, Stop};
use crate::text::{Text, cells};

pub(super) fn kind() -> Kind {
    let about = About {
        name: "yin-yang",
        rules: "Colour every cell black or white, keeping the given ones, so that each colour \
                forms one orthogonally connected group and no 2×2 block is all one colour.",
        puzzle_format: "Rows of 1 (black), 0 (white) and . (open); or a puzz.link address, or a \
                        pzprv3 file.",
        answer_format: "The whole board, as rows of 1 (black) and 0 (white).",
        example: "..01\n..0.\n....\n.0.1",
        example_options: &[],
    };
    Kind::constraint(about, |text, NoOptions {}| Ok(YinYang { board: read::board(text)? }))
        .split_by(read::split)
        .linked_as(vec![read::LINK_NAME.into()])
        .exported_to(&[Export::Asp, Export::Url])
        .drafted_by(generate::draft)
        .sized_as(sides_help((6, 8), generate::LONGEST_SIDE))
        .set_on_board(true)
        .with_patterns(
            ["border", "checkerboard", "border parity", "one change"].map(String::from).into(),
        )
        .edited_by(|text, _, _| grid_editor(text))
}

fn grid_editor(text: Text<'_>) -> Result<GridEditor> {
    let board = read::board(text)?;
    let brushes = [('.', "open", None), ('1', "black", None), ('0', "white", None)];
    let scene = picture::scene(&board, None)?;
    Ok(GridEditor::new(board.map(symbol), &brushes, Frame::Open, scene))
}

fn symbol(colour: &Option<Colour>) -> char {
    match colour {
        None => '.',
        Some(Colour::White) => '0',
        Some(Colour::Black) => '1',
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Colour {
    White = 0,
    Black = 1,
}

const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}

/// Each cell's colour, or `None` where it is open.
type Board = Grid<Option<Colour>>;

struct YinYang {
    board: Board,
}

impl YinYang {
    /// Listing suits a board of many clues, and the sweep one of few. They take turns, each longer than
    /// the last, until one has counted the solutions.
    fn list_or_sweep(&self, mut answers: Answers<'_, Self>, budget: &Budget) -> Result<BigUint> {
        let narrow = if self.board.width() > self.board.height() {
            self.board.transposed()
        } else {
            self.board.clone()
        };
        let mut may_sweep = (2..=frontier::WIDEST).contains(&narrow.width());
        let mut listed = 0u64;
        let mut next_sweep = 8;
        while answers.next()?.is_some() {
            listed += 1;
            if may_sweep && listed == next_sweep {
                next_sweep *= 8;
                match budget.within(16 * listed, || frontier::count(&narrow, budget)) {
                    Ok(None) => {}
                    Ok(Some(count)) => return Ok(count),
                    Err(Stop::Limit(Limit::Memory)) => may_sweep = false,
                    Err(stop) => return Err(stop),
                }
            }
        }
        Ok(listed.into())
    }
}

impl Solving for YinYang {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        let mut model = Model::new(budget);
        let colours = model::rules(&self.board, &mut model)?;
        model::theory(&colours, &mut model)?;
        Ok(model.into())
    }

    fn bare_model<'b>(&self, _: u32, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        model::bare(&self.board, budget).map(Assuming::from)
    }

    fn count(&self, budget: &Budget) -> Result<Assuming<BigUint>> {
        Answers::new(self, budget)?.try_map(|answers| self.list_or_sweep(answers, budget))
    }

    fn write(&self, solution: &Solution) -> String {
        let colours = solution.values()[..self.board.values().len()].to_vec();
        Grid::new(self.board.width(), colours).write(|&value| symbol(&Some(COLOURS[value])))
    }

    fn export(&self, to: Export) -> Result<Option<Exported>> {
        Ok(match to {
            Export::Asp => Some(format!("{}\n{}", asp::RULES, asp::facts(&self.board)).into()),
            Export::Url => Some(read::address(&self.board).into()),
            _ => None,
        })
    }
}

impl Checking for YinYang {
    fn check(&self, answer: Text<'_>, _: &Budget) -> Result<Vec<Reason>> {
        Ok(check::faults(&self.board, &read::ALPHABET.read_answer(answer, self.board.size())?))
    }
}

impl Explaining for YinYang {
    fn claim(&self, unknown: usize, value: usize, holds: bool) -> Claim {
        let cell = Cell::new(unknown / self.board.width(), unknown % self.board.width());
        // Not to be one colour is to be the other.
        let colour = COLOURS[if holds { value } else { 1 - value }];
        Claim::is(cell.name(), colour).at([cell])
    }

    fn fact_in_notation(&self, unknown: usize, value: usize, holds: bool) -> String {
        let claim = self.claim(unknown, value, holds);
        format!("{} is {}", claim.places[0], claim.object)
    }

    fn name_of(&self, place: &str) -> String {
        cells::name_of(place)
    }

    fn lesson<'b>(&self, _: &[Mark], budget: &'b Budget) -> Result<Model<'b>> {
        let mut model = Model::new(budget);
        let colours = model::rules(&self.board, &mut model)?;
        model::border_pattern(&colours, &mut model)?;
        model::theory(&colours, &mut model)?;
        Ok(model)
    }
}

impl Playing for YinYang {
    fn scene(&self, answer: Option<Text<'_>>, _: &Budget) -> Result<Scene> {
        let answer =
            answer.map(|it| read::ALPHABET.read_answer(it, self.board.size())).transpose()?;
        picture::scene(&self.board, answer.as_ref())
    }

    fn marks(&self, work: Text<'_>, _: &Budget) -> Result<Vec<Mark>> {
        if work.as_str().trim().is_empty() {
            return Ok(vec![]);
        }
        let board = read::ALPHABET.read_answer(work, self.board.size())?;
        if board.size() != self.board.size() {
            return Err(work.fault("the work is not the size of the board").into());
        }
        let mut marks = vec![];
        for (cell, &colour) in board.values().iter().enumerate() {
            if let Some(colour) = colour {
                marks.push(Mark::value(self, cell, colour as usize));
            }
        }
        Ok(marks)
    }

    fn unknowns(&self) -> Vec<Unknown> {
        self.board
            .values()
            .iter()
            .map(|it| Unknown { values: 2, given: it.map(|it| it as usize) })
            .collect()
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        let field = |cell: Cell| {
            let pick = |colour: Colour| {
                Pick::value(colour, self, self.board.number(cell), colour as usize)
            };
            Field::painted(cell, vec![pick(Colour::Black), pick(Colour::White)])
        };
        Ok(self.board.find(None).map(field).collect())
    }

    fn filled(&self, marks: &[Mark], _: &Budget) -> Result<(Scene, Option<String>)> {
        let mut cells = self.board.values().to_vec();
        for (cell, colour) in chosen(marks) {
            cells[cell] = Some(COLOURS[colour]);
        }
        let is_whole = !cells.contains(&None);
        let board = Grid::new(self.board.width(), cells);
        Ok((picture::scene(&self.board, Some(&board))?, is_whole.then(|| board.write(symbol))))
    }

    fn rows(&self) -> Option<usize> {
        Some(self.board.height())
    }
}

impl Suggesting for YinYang {
    fn edit_that_gives(&self, unknown: usize, value: usize) -> Option<String> {
        Some(format!("{} = {}", self.board.cells().nth(unknown)?, COLOURS[value]))
    }
}
