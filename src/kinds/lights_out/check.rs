//! Makes an answer's presses one by one, by the rule sheet.

use super::picture;
use crate::budget::Budget;
use crate::framework::{Game, MovePuzzle, Outcome};
use crate::grid::{Cell, Grid};
use crate::picture::Scene;
use crate::protocol::{Reason, Result};
use crate::text::Text;
use crate::text::cells::{self, Written};
use crate::text::steps::Notation;
use crate::wording::{counted, quoted};

pub(super) struct Board<'a> {
    start: &'a Grid<bool>,
    lights: Grid<bool>,
    presses: Vec<Written<'a>>,
}

impl<'a> Board<'a> {
    pub fn new(lights: &'a Grid<bool>, answer: Option<Text<'a>>, budget: &Budget) -> Result<Self> {
        let hint = "list the columns to press, counted from 0: 2 0 5";
        let presses = match lights.height() {
            1 => {
                Notation { noun: "column", hint, verbs: &[], parse: column }.read(answer, budget)?
            }
            _ => cells::read(answer, budget)?,
        };
        Ok(Self { start: lights, lights: lights.clone(), presses })
    }
}

/// A press in a single row. There, `[0,1]` is a list of two, and `(0,1)` is one cell.
fn column(text: &str) -> Option<(Written<'_>, &str)> {
    if text.starts_with(['(', 'r', 'R']) {
        return cells::cell(text);
    }
    let (col, rest) = cells::coordinate(text)?;
    let is_fraction = rest.strip_prefix('.').is_some_and(|it| it.starts_with(char::is_numeric));
    let cell = col.map(|col| Cell::new(0, col));
    (!is_fraction).then(|| (Written { cell, text: &text[..text.len() - rest.len()] }, rest))
}

impl Game for Board<'_> {
    fn moves(&self) -> usize {
        self.presses.len()
    }

    fn advance(&mut self, number: usize) -> Outcome<u64> {
        let Written { cell, text } = self.presses[number];
        let cell = cell.filter(|&cell| self.lights.contains(cell)).ok_or_else(|| {
            Reason::new(format!("{} is off the board, on which counting starts at 0", quoted(text)))
        })?;
        for way in [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)] {
            if let Some(near) = self.lights.step(cell, way) {
                self.lights[near] = !self.lights[near];
            }
        }
        Ok(1)
    }

    fn rest(&self) -> Box<dyn MovePuzzle> {
        Box::new(super::LightsOut(self.lights.clone()))
    }

    fn words(&self, number: usize) -> String {
        format!("press {}", self.presses[number].text)
    }

    fn scene(&self) -> Result<Scene> {
        picture::scene(&self.lights, std::iter::empty())
    }

    fn overview(&self) -> Result<Scene> {
        picture::scene(self.start, self.presses.iter().filter_map(|it| it.cell))
    }

    fn finish(&self) -> Outcome {
        let lit: Vec<Cell> = self.lights.find(true).collect();
        let Some(first) = lit.first() else { return Ok(()) };
        let text =
            format!("the presses leave {} on, the first at {first}", counted(lit.len(), "light"));
        Err(Reason::new(text).at(lit).into())
    }
}
