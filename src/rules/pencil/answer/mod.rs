//! Reads an answer, or work in progress, into the values of slots.

mod lines;

use itertools::Itertools;

use super::{Table, tables, unwritten};
use crate::board::{Board, Spot, SpotKind};
use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::{Reason, Result, Stop};
use crate::rules::instance::{Instance, Progress, Reading};
use crate::rules::notation::drawings::Drawn;
use crate::rules::notation::faces::is_mark;
use crate::rules::notation::page::letters_in_rows;
use crate::rules::notation::tokens::{BLANKS, Notation, label_symbols};
use crate::rules::notation::{drawings, parts};
use crate::rules::syntax::{Face, Look};
use crate::text::{Cut, Symbols, Text, cells, offset};

/// Why an answer gives no reading.
enum Refusal {
    Stop(Stop),
    /// It can be read, but is no answer to this puzzle.
    Wrong(Reason),
}

impl<T: Into<Stop>> From<T> for Refusal {
    fn from(stop: T) -> Self {
        Self::Stop(stop.into())
    }
}

type Outcome = Result<(), Refusal>;

struct Reader<'a> {
    instance: &'a Instance,
    board: &'a Board,
    reading: Reading,
    /// Whether a blank says that nothing is there, and not that it is still open.
    is_filled: bool,
    budget: &'a Budget,
}

pub(in crate::rules) fn read_answer(
    instance: &Instance,
    text: Text<'_>,
    progress: Progress,
    budget: &Budget,
) -> Result<Result<Reading, Reason>> {
    let reading = Reading::new(vec![None; instance.start.len()]);
    let is_filled = progress == Progress::Finished;
    let mut reader = Reader { instance, board: instance.board(), reading, is_filled, budget };
    if !is_filled && text.as_str().trim().is_empty() {
        return Ok(Ok(reader.reading));
    }
    let tables = tables(&instance.program);
    let outcome =
        tables.iter().zip(grids(text, tables.len())?).try_for_each(|(table, text)| match table {
            Table::Cells(values, None) => reader.values(values, text),
            Table::Cells(values, Some(line)) => reader.lines(line, values, text),
            Table::Corners(line) => reader.lines(line, &[], text),
            Table::Labels(borders) => reader.labels(borders, text),
        });
    match outcome {
        Ok(()) => Ok(Ok(reader.reading)),
        Err(Refusal::Wrong(reason)) => Ok(Err(reason)),
        Err(Refusal::Stop(stop)) => Err(stop),
    }
}

/// The texts of an answer's grids, which blank lines part.
fn grids(text: Text<'_>, count: usize) -> Result<Vec<Text<'_>>> {
    if count <= 1 {
        return Ok(vec![text]);
    }
    let whole = text.as_str();
    let lines = text.lines().collect_vec();
    let blocks = lines
        .split(|line| line.is_empty())
        .filter(|block| !block.iter().all(|line| parts::is_prose(line)));
    let stretch = |block: &[&str]| {
        let last = block.last()?;
        let start = offset(whole, block.first()?);
        let end = offset(whole, last) + last.len();
        Some(text.narrow(&whole[start..end]))
    };
    let mut grids = blocks.filter_map(stretch).collect_vec();
    match grids.len().checked_sub(count) {
        Some(extra) => Ok(grids.split_off(extra)),
        None => Err(text
            .fault(format!("the answer needs {count} grids"))
            .hint("put a blank line between them")
            .into()),
    }
}

fn wrong_size((height, width): (usize, usize), wanted: (usize, usize)) -> Refusal {
    let (wanted_height, wanted_width) = wanted;
    let text =
        format!("the answer is {height}×{width}, but must be {wanted_height}×{wanted_width}");
    Refusal::Wrong(Reason::new(text))
}

/// The value that a layer's first symbol stands for.
fn mark_of(face: &Face) -> i64 {
    let (_, value) = face.legend[0];
    value
}

impl Reader<'_> {
    fn wrong(&self, spot: Spot, what: &str) -> Refusal {
        let text = format!("{} {what}", self.board.name(spot));
        Refusal::Wrong(Reason::new(text).at([self.board.place(spot)]))
    }

    /// Notes that a layer has a value at a spot, or that it has nothing.
    fn set(&mut self, face: &Face, spot: Spot, value: Option<i64>) -> Outcome {
        let values = &self.instance.declared(face.item).values;
        match (self.instance.slot_at(face.item, spot), value) {
            (None, None) => {}
            (None, Some(_)) => return Err(self.wrong(spot, "must stay empty")),
            (Some(_), Some(value)) if values.place(value).is_none() => {
                let what = format!("cannot be {value}; it takes {}", self.instance.choices(values));
                return Err(self.wrong(spot, &what));
            }
            (Some(slot), _) => {
                let nothing = if self.is_filled { unwritten(self.instance, face) } else { None };
                self.reading.slots[slot as usize] = value.or(nothing);
            }
        }
        Ok(())
    }

    /// Whether a token says what the puzzle's own does in a cell, or part of it.
    fn is_own_clue(&self, clues: &Notation<'_>, cell: Spot, token: &str) -> bool {
        let own = clues.meaning(&self.instance.tokens[cell]).unwrap_or_default();
        let is_own = |(face, values): &(&Face, _)| {
            own.iter()
                .any(|(its_face, its_values)| its_face.item == face.item && its_values == values)
        };
        clues.meaning(token).is_some_and(|said| !said.is_empty() && said.iter().all(is_own))
    }

    /// Reads a cell's token, which is what was found there, a blank or the cell's clue.
    fn cell(
        &mut self,
        [found, clues]: &[Notation<'_>; 2],
        text: Text<'_>,
        cell: Spot,
        token: &str,
    ) -> Outcome {
        let is_ship_piece = || {
            clues
                .faces
                .iter()
                .any(|it| it.look == Look::Ship && token != "~" && it.value(token).is_some())
        };
        let said = match (found.meaning(token), &found.faces[..]) {
            (Some(said), _) if said.iter().all(|(_, values)| values[0].is_some()) => said,
            (_, [ships]) if ships.look == Look::Ship && is_ship_piece() => {
                vec![(*ships, vec![Some(mark_of(ships))])]
            }
            _ if self.is_own_clue(clues, cell, token) => vec![],
            _ if clues.meaning(token).is_some() => {
                return Err(self.wrong(cell, "is not as the puzzle has it"));
            }
            _ => return Err(found.stray(text, token).into()),
        };
        for face in &found.faces {
            let own = said.iter().find(|(its_face, _)| its_face.item == face.item);
            self.set(face, cell, own.and_then(|(_, values)| values[0]))?;
        }
        Ok(())
    }

    fn values(&mut self, faces: &[&Face], text: Text<'_>) -> Outcome {
        let program = &self.instance.program;
        let notations =
            [Notation::of_answer(program, faces), Notation::new(program, SpotKind::Cell)];
        let characters = notations.iter().map(Notation::characters).join("");
        let symbols = Symbols::new(characters.chars(), notations[0].hint()).with_words();
        let grid = symbols.reader(Cut::Usual).read_answer(text, self.board.size());
        if self.is_filled
            && let [face] = faces
            && is_mark(face)
            && !grid.as_ref().is_ok_and(|it| it.size() == self.board.size())
        {
            match cells::read_some(text, self.budget) {
                Err(Stop::Error(_)) => {}
                listed => return self.marked(face, &listed?),
            }
        }
        let grid = grid?;
        if grid.size() != self.board.size() {
            return Err(wrong_size(grid.size(), self.board.size()));
        }
        for (cell, token) in grid.values().iter().enumerate() {
            self.cell(&notations, text, cell, token)?;
        }
        Ok(())
    }

    /// Reads a list of the cells that have a mark.
    fn marked(&mut self, face: &Face, listed: &[cells::Written<'_>]) -> Outcome {
        for cell in self.board.all(SpotKind::Cell) {
            self.set(face, cell, None)?;
        }
        for written in listed {
            let cell = written
                .cell
                .filter(|&cell| self.board.contains(cell))
                .ok_or_else(|| off_board(written))?;
            self.set(face, self.board.number(cell), Some(mark_of(face)))?;
        }
        Ok(())
    }

    /// Reads a division: a label for each cell, or a drawing of the borders.
    fn labels(&mut self, borders: &Face, text: Text<'_>) -> Outcome {
        let (height, width) = self.board.size();
        let rows = drawings::rows(text);
        let drawn = drawings::spread_out(&rows, (height + 1, width + 1));
        let has_frame = |drawn: &Grid<Drawn>| {
            let top_left = &drawn.values()[0];
            top_left.right > 0 && top_left.down > 0
        };
        if let Some(drawn) = drawn.filter(has_frame) {
            for (edge, [a, b]) in self.board.links() {
                let corner = &drawn[self.board.cell(b)];
                let count = if b == a + width { corner.right } else { corner.down };
                self.set(borders, edge, (count > 0).then_some(1))?;
            }
            return Ok(());
        }
        let symbols = label_symbols(letters_in_rows(text)).with_exactly(['#']);
        let labels = symbols.reader(Cut::Usual).read_answer(text, (height, width))?;
        if labels.size() != (height, width) {
            return Err(wrong_size(labels.size(), (height, width)));
        }
        for (edge, ends) in self.board.links() {
            let [a, b] = ends.map(|cell| labels.values()[cell]);
            let has_blank = BLANKS.contains(&a) || BLANKS.contains(&b);
            if self.is_filled || !has_blank {
                self.set(borders, edge, Some((a != b || has_blank || a == "#").into()))?;
            }
        }
        Ok(())
    }
}

fn off_board(written: &cells::Written<'_>) -> Refusal {
    Refusal::Wrong(Reason::new(format!(
        "{} is off the board, whose cells count from 0",
        written.text
    )))
}
