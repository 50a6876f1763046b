//! One puzzle of a rule file's kind: the size of its board, its types' values, and its data.

mod boxes;
mod claims;
mod clues;
mod layout;
mod phrases;
pub(super) mod settings;
mod words;

use std::cell::RefCell;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::eval::Evaluator;
use super::labels::{self, Labels};
use super::layers::{Layer, Layers};
use super::page::Page;
use super::pencil::Sheet;
use super::syntax::{Declared, Expr, Force, Program, Role, Variable};
use super::term::{Fault, FaultKind, Slot};
use super::value::{Domain, Sort, Value};
use crate::board::{Board, shapes};
use crate::budget::Budget;
use crate::ordered::IndexSet;
use crate::protocol::{Result, Source, Stop};
use crate::text::{Cut, MAX_CELLS, Text, symbols};
use crate::wording::{counted, grouped};
pub(super) use clues::Clue;
pub(super) use layout::{Layout, Values};
pub(super) use phrases::{Filling, Voice};
use settings::Settings;

/// The most values that all variables together may hold.
const MAX_ELEMENTS: usize = 2_000_000;

/// What an element needs while it is given its value.
const BYTES_PER_ELEMENT: usize = 40;

/// A type or a variable, with its sets worked out.
#[derive(Clone)]
pub(super) struct Shape {
    pub indices: Vec<Domain>,
    pub values: Domain,
    /// For a `find` or a `state`. The others follow it, in index order.
    pub first_slot: Option<Slot>,
    /// For a `given`.
    pub data: Vec<i64>,
    /// Whether that data is a default which reads a state's start.
    pub is_from_start: bool,
    /// For a `clue`, in index order.
    pub clues: Vec<Option<Clue>>,
    /// For a `clue` that is left to the solver, the named values that it chooses from.
    pub symbols: Vec<i64>,
}

impl Shape {
    pub fn len(&self) -> usize {
        self.indices.iter().map(Domain::len).fold(1, usize::saturating_mul)
    }
}

#[derive(Clone)]
pub(super) struct Instance {
    pub program: Arc<Program>,
    pub board: Option<Board>,
    /// By item; `None` for a `let`.
    shapes: Vec<Option<Shape>>,
    /// For each slot, its variable.
    owners: Vec<usize>,
    /// The number of slots that are no helpers. They come first.
    shown: usize,
    /// For each slot, its clue or its start.
    pub start: Vec<Option<i64>>,
    pub layers: Layers,
    pub labels: Labels,
    /// The words of each `note` that applies to it.
    pub notes: Vec<String>,
    /// By cell, a pencil puzzle's clue as it was written; empty for none.
    pub tokens: Vec<String>,
    /// Whether some layers of the puzzle are left to the solver.
    pub has_open_layers: bool,
    /// While it is being made, the greatest that a hidden number can turn out to be.
    pub greatest_hidden: Option<i64>,
    /// The height and the width of its boxes, if it has them in one size.
    box_size: Option<(usize, usize)>,
    /// The shapes of pieces that have been asked for, which go by their numbers here.
    piece_shapes: RefCell<IndexSet<shapes::Shape>>,
}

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
            return Self::new(
                program.clone(),
                sheet.as_ref().map_or(Written::Nothing, Written::Parts),
                settings,
                budget,
            );
        }
        let (this, page) = Self::read_draft(program, text, options, budget)?;
        if let Some(page) = page.filter(|_| program.has_labels) {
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
        if !matches!(written, Written::Layout(_)) {
            this.check_expectations(written, text, budget)?;
            this.box_size = this.find_box_size(budget)?;
            this.notes = this.notes_that_apply(budget)?;
        }
        Ok(this)
    }

    /// The variables with their data, whether or not that is as the file expects.
    fn unchecked(
        program: Arc<Program>,
        written: Written<'_, '_>,
        mut settings: Settings<'_>,
        budget: &Budget,
    ) -> Result<Self> {
        let page = written.page();
        let (board, tokens) = match written {
            Written::Nothing => (None, vec![]),
            Written::Grid(page) => {
                (Some(Board::new(page.cells.height(), page.cells.width())), vec![])
            }
            Written::Parts(sheet) => (Some(sheet.board.clone()), sheet.tokens.clone()),
            Written::Layout(layout) => {
                (Some(layout.board()), vec![String::new(); layout.size.0 * layout.size.1])
            }
        };
        let labels = match written {
            _ if !program.has_labels => None,
            Written::Layout(layout) => Some(Labels::numbered(layout.region_count().max(1))),
            _ => page.map(|page| Labels::of(&program, page)),
        };
        let mut this = Self {
            program: program.clone(),
            board,
            tokens,
            shown: 0,
            has_open_layers: false,
            greatest_hidden: None,
            box_size: None,
            piece_shapes: RefCell::default(),
            shapes: vec![],
            owners: vec![],
            start: vec![],
            layers: Layers::default(),
            labels: labels.unwrap_or_default(),
            notes: vec![],
        };
        this.set_sides(&mut settings);
        let mut elements = 0usize;
        for number in 0..=program.items.len() {
            if let Some(size) =
                program.size.as_ref().filter(|it| it.after == number && this.board.is_none())
            {
                this.board = Some(this.blank_board(&size.sides, budget)?);
            }
            let shape = match program.items.get(number).map(|it| &it.form) {
                Some(Declared::Type(values)) => Some(this.shape(&[], values, budget)?),
                Some(Declared::Variable(variable)) => {
                    let shape = this.shape(&variable.indices, &variable.values, budget)?;
                    elements = elements.saturating_add(shape.len());
                    if elements > MAX_ELEMENTS {
                        let message = format!(
                            "the variables may hold at most {} values in all",
                            grouped(MAX_ELEMENTS)
                        );
                        return Err(program.error(program.items[number].name, message).into());
                    }
                    budget.spend(shape.len())?;
                    budget.make_room(shape.len() * BYTES_PER_ELEMENT)?;
                    Some(this.fill(number, variable, shape, written, &settings, budget)?)
                }
                _ => None,
            };
            this.shapes.push(shape);
        }
        this.put_helpers_last();
        this.layers.sort(&program);
        if matches!(written, Written::Layout(_)) {
            return Ok(this);
        }
        this.layers.check_apart(&program, budget)?;
        page.iter().try_for_each(|page| this.layers.check_symbols(page))?;
        Ok(this)
    }

    /// Gives the helpers their slots, after those of the unknowns that are shown.
    fn put_helpers_last(&mut self) {
        self.shown = self.start.len();
        for (item, _) in self.program.variables().filter(|it| it.1.is_helper) {
            let shape = self.shapes[item].as_mut().expect("a variable has a shape");
            shape.first_slot = Some(self.start.len() as Slot);
            self.start.resize(self.start.len() + shape.len(), None);
            self.owners.resize(self.start.len(), item);
        }
    }

    /// With `board n by n`, a grid sets `n`, unless the options do.
    fn set_sides(&self, settings: &mut Settings<'_>) {
        let Some(size) = &self.program.size else { return };
        let Some(board) = &self.board else { return };
        for (side, length) in size.sides.iter().zip([board.height(), board.width()]) {
            let is_given = |&item: &usize| {
                self.program.variable(item).is_some_and(|it| it.role == Role::Given)
            };
            if let Some(item) = side.item().filter(is_given) {
                settings.set_unless_set(self.program.name(item), length);
            }
        }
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

    fn evaluator<'a>(&'a self, budget: &'a Budget) -> Evaluator<'a> {
        Evaluator::new(self, vec![], budget)
    }

    fn blank_board(&self, sides: &[Expr; 2], budget: &Budget) -> Result<Board> {
        let height = self.evaluator(budget).known(&sides[0])?;
        let width = self.evaluator(budget).known(&sides[1])?;
        if height < 1 || width < 1 || height.saturating_mul(width) > MAX_CELLS as i64 {
            let message = format!(
                "a board cannot be {height}×{width}; it has 1 to {} cells",
                grouped(MAX_CELLS)
            );
            return Err(self.program.error(sides[0].span.to(sides[1].span), message).into());
        }
        Ok(Board::new(height as usize, width as usize))
    }

    fn shape(&self, indices: &[Expr], values: &Expr, budget: &Budget) -> Result<Shape> {
        let domain = |union: &Expr, is_index: bool| {
            let list = self.evaluator(budget).value(union)?;
            if !matches!(list, Value::Range(..)) {
                self.flat(&list, union)?;
            }
            // A board may have no edges, or no cells that are open.
            let none =
                (is_index && self.program.is_pencil && list.len() == 0).then(Domain::no_spots);
            Domain::new(&list).or(none).ok_or_else(|| {
                Stop::from(self.program.error(union.span, "this type has no values"))
            })
        };
        Ok(Shape {
            indices: indices.iter().map(|it| domain(it, true)).collect::<Result<_>>()?,
            values: domain(values, false)?,
            first_slot: None,
            data: vec![],
            is_from_start: false,
            clues: vec![],
            symbols: vec![],
        })
    }

    /// The numbers in a value that depends on no slot, with lists in lists run together.
    fn flat(&self, value: &Value, source: &Expr) -> Result<Vec<i64>> {
        match value {
            Value::One(_, term) => Ok(vec![term.value(&|_| 0).map_err(|it| self.error(it))?]),
            _ if value.len() > MAX_ELEMENTS => {
                Err(self.program.error(source.span, "this list is too long").into())
            }
            _ => itertools::Itertools::flatten_ok(
                value.entries().map(|it| self.flat(&it.value, source)),
            )
            .collect(),
        }
    }

    /// Gives a variable its data, its start or its clues.
    fn fill(
        &mut self,
        item: usize,
        variable: &Variable,
        mut shape: Shape,
        written: Written<'_, '_>,
        settings: &Settings<'_>,
        budget: &Budget,
    ) -> Result<Shape> {
        let program = self.program.clone();
        let page = written.page();
        let is_laid_out = matches!(written, Written::Layout(_));
        let advised = program.advice.value(item).filter(|_| is_laid_out);
        let initial = advised.or(variable.initial.as_ref());
        if variable.is_helper {
            return Ok(shape);
        } else if variable.role == Role::Clue {
            shape.clues = self.written_at(item, &shape, written)?;
            return Ok(shape);
        } else if variable.is_list {
            shape.data = match (settings.values(self, item, &shape)?, initial) {
                (Some(values), _) => values,
                (_, Some(initial)) => {
                    self.flat(&self.evaluator(budget).value(initial)?, initial)?
                }
                _ => return Err(settings.missing(&program, item).into()),
            };
            return Ok(shape);
        }
        let layer =
            program.layers.iter().find(|it| it.variable.item() == Some(item) && !program.is_pencil);
        if let Some(layer) = layer {
            let stated = layer.legend.iter().map(|(symbol, value)| {
                Ok((
                    symbol.clone(),
                    self.member(self.evaluator(budget).value(value)?, value, item, &shape)?[0],
                ))
            });
            let legend = match page {
                _ if layer.has_letters && !layer.legend.is_empty() => {
                    labels::lettering_after(stated.collect::<Result<_>>()?, page, &shape.values)
                }
                Some(page) if layer.has_letters => labels::lettering(page, &shape.values),
                _ if shape.values.sort == Sort::Label => self.labels.legend(),
                _ => stated.collect::<Result<_>>()?,
            };
            let mut new = Layer::new(item, variable.role, &shape, legend);
            new.is_lettered = layer.has_letters;
            self.layers.0.push(new);
        }
        let setting = settings.values(self, item, &shape)?;
        let values = match (page.filter(|_| layer.is_some()), setting, initial) {
            (Some(page), ..) => self.layers.values(item, page),
            _ if program.face(item).is_some() || is_laid_out && layer.is_some() => self
                .written_at(item, &shape, written)?
                .into_iter()
                .map(|it| *it?.values.first()?)
                .collect(),
            (_, Some(setting), _) => setting.into_iter().map(Some).collect(),
            (_, _, Some(initial)) => {
                // A default may read the start of a state that is declared above.
                let may_read = variable.role == Role::Given && program.has(Role::State);
                let start = if may_read { &self.start[..] } else { &[] };
                let mut evaluator = Evaluator::at_position(self, start, budget);
                let default = self.member(evaluator.value(initial)?, initial, item, &shape)?;
                shape.is_from_start = evaluator.has_read_slots();
                if let (Role::Given, [only]) = (variable.role, &default[..]) {
                    settings.check_default(program.name(item), *only)?;
                }
                default.into_iter().map(Some).collect()
            }
            _ if variable.role == Role::Given && layer.is_none() => {
                return Err(settings.missing(&program, item).into());
            }
            _ => vec![None],
        };
        let first = (variable.role != Role::Find).then(|| shape.values.get(0));
        let values = values.into_iter().cycle().take(shape.len()).map(|it| it.or(first));
        if variable.role == Role::Given {
            shape.data = values.flatten().collect();
        } else {
            shape.first_slot = Some(self.start.len() as Slot);
            self.start.extend(values);
            self.owners.resize(self.start.len(), item);
        }
        Ok(shape)
    }

    /// One value of a variable's type, or one for each index.
    fn member(&self, value: Value, expr: &Expr, item: usize, shape: &Shape) -> Result<Vec<i64>> {
        let values = self.flat(&value, expr)?;
        let name = self.program.name(item);
        let refuse = |message: String| Err(self.program.error(expr.span, message).into());
        match values.iter().find(|&&it| shape.values.place(it).is_none()) {
            Some(&stray) => refuse(self.outside(name, &shape.values, stray)),
            None if !matches!(value, Value::One(..)) && values.len() != shape.len() => {
                refuse(format!(
                    "this has {}, but `{name}` needs {}",
                    counted(values.len(), "value"),
                    shape.len()
                ))
            }
            None => Ok(values),
        }
    }

    /// The same puzzle, where a variable whose values are a range of numbers has none above one.
    pub fn with_greatest(&self, item: usize, greatest: i64) -> Self {
        let mut narrowed = self.clone();
        narrowed.shapes[item].as_mut().expect("a variable has a shape").values.high = greatest;
        narrowed
    }

    #[inline]
    pub fn declared(&self, item: usize) -> &Shape {
        self.shapes[item].as_ref().expect("a `let` has no shape")
    }

    #[inline]
    pub fn domain(&self, slot: Slot) -> &Domain {
        &self.declared(self.owners[slot as usize]).values
    }

    /// The slots that make up an answer.
    pub fn slots(&self) -> std::ops::Range<Slot> {
        0..self.shown as Slot
    }

    pub fn helper_slots(&self) -> std::ops::Range<Slot> {
        self.shown as Slot..self.start.len() as Slot
    }

    pub fn all_slots(&self) -> std::ops::Range<Slot> {
        0..self.start.len() as Slot
    }

    /// The board, of a file that has one.
    pub fn board(&self) -> &Board {
        self.board.as_ref().expect("the file has a board")
    }

    /// Whether an answer has a grid.
    pub fn has_grid(&self) -> bool {
        self.board.is_some() && (self.program.is_pencil || !self.layers.0.is_empty())
    }

    /// A number that is the same just for the same shape.
    pub fn shape_number(&self, shape: shapes::Shape) -> i64 {
        self.piece_shapes.borrow_mut().insert_full(shape).0 as i64 + 1
    }

    pub fn error(&self, fault: &Fault) -> Stop {
        let error = self.program.error(fault.span, &fault.message);
        if fault.kind == FaultKind::OffBoard {
            error.hint("test for that first, as in `step(c, d) in Cell implies …`")
        } else {
            error
        }
        .into()
    }

    /// A variable's value at a place, where the slots have these values.
    pub fn element(&self, item: usize, place: usize, slots: &[Option<i64>]) -> Option<i64> {
        let shape = self.declared(item);
        shape
            .first_slot
            .map_or_else(|| Some(shape.data[place]), |first| slots[first as usize + place])
    }
}
