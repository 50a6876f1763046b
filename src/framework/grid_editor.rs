//! Sets a puzzle that is one grid of symbols.

use itertools::{Itertools, iproduct};

use super::{Command, Editable, offered, undrawn_region};
use crate::budget::Budget;
use crate::grid::{Cell, Grid};
use crate::picture::Scene;
use crate::protocol::{Control, Gesture, NEW_REGION, Result, Stroke, Tool};
use crate::text::Text;
use crate::wording::{quoted, suggest};

/// A puzzle that is a grid of symbols, and that need not be whole yet.
pub(crate) struct GridEditor {
    /// The lines that must stay above the grid.
    pub heading: String,
    /// The XML element that holds each row, if one does.
    pub row_element: Option<&'static str>,
    pub cells: Grid<String>,
    /// The first leaves a cell blank.
    pub brushes: Vec<Brush>,
    /// Whether its symbols only label regions.
    pub has_labels: bool,
    pub frame: Frame,
    pub scene: Scene,
}

pub(crate) struct Brush {
    pub symbol: String,
    pub name: String,
    /// For a piece of which there is only one: what it leaves behind when it is put elsewhere.
    pub leaves: Option<char>,
    /// The number that it writes, if it is one to type.
    pub number: Option<i64>,
}

/// How a grid changes its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame {
    Square,
    Open,
    /// Inside a wall of this symbol.
    Walled(char),
}

impl GridEditor {
    /// `brushes` are each a symbol, its name and what it leaves behind.
    pub fn new(
        cells: Grid<char>,
        brushes: &[(char, &str, Option<char>)],
        frame: Frame,
        scene: Scene,
    ) -> Self {
        let brush = |&(symbol, name, leaves): &(char, &str, _)| Brush {
            symbol: symbol.into(),
            name: name.into(),
            leaves,
            number: None,
        };
        Self {
            heading: String::new(),
            row_element: None,
            cells: cells.map(char::to_string),
            brushes: brushes.iter().map(brush).collect(),
            has_labels: false,
            frame,
            scene,
        }
    }

    fn write(&self, cells: &Grid<String>) -> String {
        let rows = cells.write_words();
        match self.row_element {
            Some(name) => rows.lines().map(|row| format!("<{name}>{row}</{name}>")).join("\n"),
            None => self.heading.clone() + &rows,
        }
    }

    fn blank(&self) -> &String {
        &self.brushes[0].symbol
    }

    fn brush_at(&self, cell: Cell) -> Option<&Brush> {
        self.brushes.iter().find(|brush| brush.symbol == self.cells[cell])
    }

    /// What a cell's piece leaves behind, if there is only one such piece.
    fn left_at(&self, cell: Cell) -> Option<char> {
        self.brush_at(cell)?.leaves
    }

    fn cell_named(&self, name: &str, line: Text<'_>) -> Result<Cell> {
        let cell = self.cells.cells().find(|cell| cell.to_string() == name);
        Ok(cell
            .ok_or_else(|| line.error(name, format!("{} is no cell of the board", quoted(name))))?)
    }

    /// Whether its labels mark regions: each is in one piece.
    fn has_regions(&self) -> bool {
        self.has_labels && stray_piece(&self.cells).is_none()
    }

    /// The grid with a cell in a new region, or in another cell's. A piece that this cuts off is a region too.
    fn with_region(&self, cell: Cell, value: &str, line: Text<'_>) -> Result<Grid<String>> {
        let unused = |cells: &Grid<String>| {
            let mut labels = self.brushes.iter().map(|brush| brush.symbol.clone());
            let label = labels.find(|label| !cells.values().contains(label));
            label.ok_or_else(|| line.fault("there are no labels for more regions"))
        };
        let mut cells = self.cells.clone();
        cells[cell] = match value {
            NEW_REGION => unused(&cells)?,
            other => cells[self.cell_named(other, line)?].clone(),
        };
        while let Some(piece) = stray_piece(&cells) {
            let label = unused(&cells)?;
            for cell in piece {
                cells[cell].clone_from(&label);
            }
        }
        Ok(cells)
    }

    fn cleared(&self) -> Grid<String> {
        let has_wall = matches!(self.frame, Frame::Walled(_));
        let is_wall = |cell: Cell| has_wall && self.cells.neighbours(cell).count() < 4;
        let mut cells = self.cells.clone();
        for cell in self.cells.cells().filter(|&it| self.left_at(it).is_none() && !is_wall(it)) {
            cells[cell].clone_from(self.blank());
        }
        cells
    }

    /// A grid with its last row added or removed. In a wall, that is the last row inside it.
    fn with_height(&self, cells: Grid<String>, height: usize) -> Grid<String> {
        let width = cells.width();
        let mut values = cells.values().to_vec();
        let mut row = vec![self.blank().clone(); width];
        let mut end = values.len();
        if let Frame::Walled(wall) = self.frame {
            row[0] = wall.into();
            row[width - 1] = wall.into();
            end -= width;
        } else if self.has_labels {
            row.clone_from_slice(&values[end - width..]);
        }
        if height > cells.height() {
            values.splice(end..end, row);
        } else if height < cells.height() {
            values.drain(end - width..end);
        }
        Grid::new(width, values)
    }
}

/// Some cells that have the label of others, but are not joined to them.
fn stray_piece(cells: &Grid<String>) -> Option<Vec<Cell>> {
    let pieces = |label: &String| cells.map(|it| it == label).groups(true);
    cells.values().iter().unique().find_map(|label| pieces(label).into_iter().nth(1))
}

impl Editable for GridEditor {
    fn text(&self) -> String {
        self.write(&self.cells)
    }

    fn tools(&self) -> Vec<Tool> {
        if self.has_regions() {
            return vec![Tool::for_regions(self.cells.cells())];
        }
        let mut numbers = Tool::new("numbers", Gesture::Write);
        let mut symbols = Tool::new("cells", Gesture::Paint);
        for brush in &self.brushes[1..] {
            match brush.number {
                Some(number) => numbers.offer_number(number),
                None => symbols.offer(&brush.name, &brush.symbol),
            }
        }
        for cell in self.cells.cells() {
            numbers.places.push(cell.to_string());
            symbols.places.push(cell.to_string());
            if let Some(brush) = self.brush_at(cell).filter(|it| it.symbol != *self.blank()) {
                let tool = if brush.number.is_some() { &mut numbers } else { &mut symbols };
                tool.held.insert(cell.to_string(), brush.name.clone());
            }
        }
        let has_values = |tool: &Tool| tool.numbers.is_some() || !tool.values.is_empty();
        [numbers, symbols].into_iter().filter(has_values).collect()
    }

    fn controls(&self) -> Result<Option<Vec<Control>>> {
        let control = |(cell, (at, brush)): (Cell, (usize, &Brush))| {
            let action = format!("{cell} = {}", brush.name);
            let key = if at == 0 { "Backspace".into() } else { brush.symbol.to_lowercase() };
            let is_on = self.cells[cell] == brush.symbol;
            Control::choice(action, &cell.to_string(), &brush.name, is_on).key(key)
        };
        let choices = iproduct!(self.cells.cells(), self.brushes.iter().enumerate());
        offered(choices.map(control)).map(Some)
    }

    fn commands(&self) -> Vec<Command> {
        let least_side = if matches!(self.frame, Frame::Walled(_)) { 3 } else { 1 };
        Command::for_board(self.cells.size(), least_side, self.frame == Frame::Square)
    }

    fn start(&self) -> Option<String> {
        if !self.has_regions() {
            return None;
        }
        let open = undrawn_region(self.cells.values())?;
        let cells = self.cells.map(|label| if label == open { ".".into() } else { label.clone() });
        Some(self.write(&cells))
    }

    fn after_stroke(&self, stroke: Stroke<'_>, line: Text<'_>, _: &Budget) -> Result<String> {
        let Stroke { tool, place, value } = stroke;
        let cell = self.cell_named(place, line)?;
        if tool.is_some() && self.has_regions() {
            return Ok(self.write(&self.with_region(cell, value, line)?));
        }
        let brushes = || self.brushes.iter();
        let brush = (brushes().find(|it| it.name == value || value.is_empty()))
            .or_else(|| brushes().find(|it| it.symbol == value))
            .or_else(|| brushes().find(|it| it.name.eq_ignore_ascii_case(value)));
        let Some(brush) = brush else {
            let hint = suggest(value, brushes().map(|it| &*it.name));
            return Err(line
                .error(value, format!("a cell cannot be {}", quoted(value)))
                .hint(hint)
                .into());
        };
        let mut cells = self.cells.clone();
        if brush.leaves.is_some() {
            for other in self.cells.cells() {
                if let Some(left) = self.left_at(other) {
                    cells[other] = left.into();
                }
            }
        }
        cells[cell].clone_from(&brush.symbol);
        Ok(self.write(&cells))
    }

    fn after_command(&self, command: Command) -> String {
        if command == Command::Clear {
            return self.write(&self.cleared());
        }
        let (height, width) = command.resize(self.cells.size());
        let cells = self.with_height(self.cells.clone(), height);
        self.write(&self.with_height(cells.transposed(), width).transposed())
    }

    fn into_scene(self: Box<Self>, _: &Budget) -> Result<Scene> {
        Ok(self.scene)
    }
}
