//! Makes an instance from a puzzle's text or layout. A file's sizes and defaults are expressions, so this comes
//! after the evaluator.

mod fill;
mod settings;
mod variables;

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::boxes::box_size;
use super::eval::Evaluator;
use super::instance::labels::Labels;
use super::instance::{Instance, Layout};
use super::interpret;
use super::notation::page::Page;
use super::notation::sheet::Sheet;
use super::syntax::{Force, Program};
use crate::board::Board;
use crate::budget::Budget;
use crate::protocol::{Error, Result, Source, Stop};
use crate::text::{Cut, Text, symbols};
use settings::Settings;

/// What a puzzle's text has.
#[derive(Clone, Copy)]
enum Written<'w, 'a> {
    Nothing,
    Grid(&'w Page<'a>),
    Parts(&'w Sheet<'a>),
    Layout(&'w Layout),
}

impl<'w, 'a> Written<'w, 'a> {
    fn page(self) -> Option<&'w Page<'a>> {
        if let Self::Grid(page) = self { Some(page) } else { None }
    }

    fn is_layout(self) -> bool {
        matches!(self, Self::Layout(_))
    }

    fn board(self) -> Option<Board> {
        match self {
            Self::Nothing => None,
            Self::Grid(page) => Some(Board::new(page.cells.height(), page.cells.width())),
            Self::Parts(sheet) => Some(sheet.board.clone()),
            Self::Layout(layout) => Some(layout.board()),
        }
    }

    /// By cell, a pencil puzzle's clue as it was written.
    fn tokens(self) -> Vec<String> {
        match self {
            Self::Nothing | Self::Grid(_) => vec![],
            Self::Parts(sheet) => sheet.tokens.clone(),
            Self::Layout(&Layout { size: (height, width), .. }) => {
                vec![String::new(); height * width]
            }
        }
    }

    fn labels(self, program: &Program) -> Labels {
        if !program.has_labels {
            return Labels::default();
        }
        match self {
            Self::Nothing | Self::Parts(_) => Labels::default(),
            Self::Grid(page) => Labels::of(program, page),
            Self::Layout(layout) => Labels::numbered(layout.region_count().max(1)),
        }
    }
}

impl Instance {
    pub fn read(
        program: &Arc<Program>,
        text: Text<'_>,
        options: &Map<String, Json>,
        budget: &Budget,
    ) -> Result<Self> {
        if program.is_pencil {
            let settings = Settings::new(program, text, options)?;
            let sheet = Sheet::read(program, text, &settings.lines())?;
            let written = sheet.as_ref().map_or(Written::Nothing, Written::Parts);
            return Self::new(program.clone(), written, settings, budget);
        }
        let (this, page) = Self::read_draft(program, text, options, budget)?;
        if program.has_labels
            && let Some(page) = page
        {
            this.labels.check_blanks(&page)?;
        }
        Ok(this)
    }

    /// A grid that need not be as the file expects: one that is being set, or that setups are to fill.
    pub fn read_unchecked(
        program: &Arc<Program>,
        grid: Text<'_>,
        options: &Map<String, Json>,
        budget: &Budget,
    ) -> Result<Self> {
        let settings = Settings::new(program, grid, options)?;
        let page = Page::of_puzzle(program, grid, &settings.lines(), Cut::Usual)?;
        let written = page.as_ref().map_or(Written::Nothing, Written::Grid);
        Self::unchecked(program.clone(), written, settings, budget)
    }

    /// A puzzle that may still lack some labels, and its grid.
    pub fn read_draft<'a>(
        program: &Arc<Program>,
        text: Text<'a>,
        options: &Map<String, Json>,
        budget: &Budget,
    ) -> Result<(Self, Option<Page<'a>>)> {
        let settings = Settings::new(program, text, options)?;
        let read = |cut| -> Result<_> {
            let page = Page::of_puzzle(program, text, &settings.lines(), cut)?;
            let written = page.as_ref().map_or(Written::Nothing, Written::Grid);
            Ok((Self::new(program.clone(), written, settings.clone(), budget)?, page))
        };
        let error = match read(Cut::Usual) {
            Err(Stop::Error(error)) if error.source == Source::Puzzle => error,
            outcome => return outcome,
        };
        // Another way to cut the rows counts only where it cannot be a slip in the usual one.
        if let Ok((this, Some(page))) = read(Cut::Characters)
            && page.is_grouped()
        {
            return Ok((this, Some(page)));
        }
        if let Ok((this, Some(page))) = read(Cut::Words)
            && page.cells.width() == 1
            && this.has_cell_that_cannot_be_cut(&page)
        {
            return Ok((this, Some(page)));
        }
        Err(Stop::Error(error))
    }

    fn has_cell_that_cannot_be_cut(&self, page: &Page<'_>) -> bool {
        let mut characters = page.cells.values().iter().flat_map(|word| symbols(word));
        characters.any(|(_, character)| !self.layers.knows(character))
    }

    fn new(
        program: Arc<Program>,
        written: Written<'_, '_>,
        settings: Settings<'_>,
        budget: &Budget,
    ) -> Result<Self> {
        let text = settings.text();
        let mut this = Self::unchecked(program, written, settings, budget)?;
        if !written.is_layout() {
            this.check_expectations(written, text, budget)?;
            this.box_size = box_size(&this, budget)?;
            this.notes = this.notes_that_apply(budget)?;
        }
        Ok(this)
    }

    fn notes_that_apply(&self, budget: &Budget) -> Result<Vec<String>> {
        let mut notes = vec![];
        if self.program.rules_of(Force::Note).next().is_some() {
            Evaluator::open(self, budget)?.rules(Force::Note, &mut |_, phrase, _| {
                notes.push(phrase.open_text(self));
                Ok(())
            })?;
        }
        Ok(notes)
    }

    /// It need not be as its rules expect.
    pub fn of_layout(
        program: &Arc<Program>,
        layout: &Layout,
        options: &Map<String, Json>,
        budget: &Budget,
    ) -> Result<Self> {
        let settings = Settings::new(program, Text::whole("", Source::Puzzle), options)?;
        Self::new(program.clone(), Written::Layout(layout), settings, budget)
    }

    /// A pencil puzzle that is being set. It need not be as its rules expect.
    pub fn of_unfinished(
        program: &Arc<Program>,
        sheet: Option<&Sheet<'_>>,
        text: Text<'_>,
        options: &Map<String, Json>,
        budget: &Budget,
    ) -> Result<Self> {
        let written = sheet.map_or(Written::Nothing, Written::Parts);
        Self::unchecked(program.clone(), written, Settings::new(program, text, options)?, budget)
    }

    /// Fails at the first place where the puzzle is not as an `expect` says.
    fn check_expectations(
        &self,
        written: Written<'_, '_>,
        text: Text<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let Some((words, spots)) =
            interpret::first_breach(self, self.program.rules_of(Force::Expect), budget)?
        else {
            return Ok(());
        };
        let message = format!("the puzzle breaks {}", interpret::the_rule(&words));
        let error = match (written, spots.first()) {
            (Written::Parts(sheet), _) => sheet.error(&spots, message),
            (Written::Grid(page), Some(&cell)) if cell < page.cells.values().len() => {
                page.error(self.board().cell(cell), message)
            }
            _ if text.content_lines().next().is_some() => text.fault(message),
            _ => Error::new(Source::Puzzle, message),
        };
        Err(error.hint("mend the puzzle so that this holds").into())
    }
}
