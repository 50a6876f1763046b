//! One puzzle of a rule file's kind: the size of its board, its types' values, and its data.

pub(super) mod settings;
mod words;

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::eval::Evaluator;
use super::labels::{self, Labels};
use super::layers::{Layer, Layers};
use super::page::Page;
use super::syntax::{Declared, Expr, Force, Program, Role, Variable};
use super::term::{Fault, Slot};
use super::value::{Domain, Sort, Value};
use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::{Result, Source, Stop};
use crate::text::{Cut, MAX_CELLS, Text, symbols};
use crate::wording::{counted, grouped};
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
}

impl Shape {
    pub fn len(&self) -> usize {
        self.indices.iter().map(Domain::len).fold(1, usize::saturating_mul)
    }
}

#[derive(Clone)]
pub(super) struct Instance {
    pub program: Arc<Program>,
    pub board: Option<Grid<()>>,
    /// By item; `None` for a `let`.
    shapes: Vec<Option<Shape>>,
    /// For each slot, its variable.
    owners: Vec<usize>,
    /// For each slot, its clue or its start.
    pub start: Vec<Option<i64>>,
    pub layers: Layers,
    pub labels: Labels,
    /// The words of each `note` that applies to it.
    pub notes: Vec<String>,
}

impl Instance {
    pub fn read(
        program: &Arc<Program>,
        text: Text<'_>,
        options: &Map<String, Json>,
        budget: &Budget,
    ) -> Result<Self> {
        let (this, page) = Self::read_draft(program, text, options, budget)?;
        if let Some(page) = page.filter(|_| program.has_labels) {
            this.labels.check_blanks(&page)?;
        }
        Ok(this)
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
            Ok((Self::new(program.clone(), page.as_ref(), settings.clone(), budget)?, page))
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
        page: Option<&Page<'_>>,
        mut settings: Settings<'_>,
        budget: &Budget,
    ) -> Result<Self> {
        let labels = page.filter(|_| program.has_labels).map(|page| Labels::of(&program, page));
        let mut this = Self {
            program: program.clone(),
            board: page.map(|page| page.cells.map(|_| ())),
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
                    Some(this.fill(number, variable, shape, page, &settings, budget)?)
                }
                _ => None,
            };
            this.shapes.push(shape);
        }
        this.layers.sort(&program);
        this.layers.check_apart(&program, budget)?;
        page.iter().try_for_each(|page| this.layers.check_symbols(page))?;
        this.notes = this.notes_that_apply(budget)?;
        Ok(this)
    }

    /// With `board n by n`, a grid sets `n`, unless the options do.
    fn set_sides(&self, settings: &mut Settings<'_>) {
        let (Some(size), Some(board)) = (&self.program.size, &self.board) else { return };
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

    fn blank_board(&self, sides: &[Expr; 2], budget: &Budget) -> Result<Grid<()>> {
        let (height, width) =
            (self.evaluator(budget).known(&sides[0])?, self.evaluator(budget).known(&sides[1])?);
        if height < 1 || width < 1 || height.saturating_mul(width) > MAX_CELLS as i64 {
            let message = format!(
                "a board cannot be {height}×{width}; it has 1 to {} cells",
                grouped(MAX_CELLS)
            );
            return Err(self.program.error(sides[0].span.to(sides[1].span), message).into());
        }
        Ok(Grid::new(width as usize, vec![(); (height * width) as usize]))
    }

    fn shape(&self, indices: &[Expr], values: &Expr, budget: &Budget) -> Result<Shape> {
        let domain = |union: &Expr| {
            let list = self.evaluator(budget).value(union)?;
            if !matches!(list, Value::Range(..)) {
                self.flat(&list, union)?;
            }
            Domain::new(&list).ok_or_else(|| {
                Stop::from(self.program.error(union.span, "this type has no values"))
            })
        };
        Ok(Shape {
            indices: indices.iter().map(domain).collect::<Result<_>>()?,
            values: domain(values)?,
            first_slot: None,
            data: vec![],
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
        page: Option<&Page<'_>>,
        settings: &Settings<'_>,
        budget: &Budget,
    ) -> Result<Shape> {
        let program = self.program.clone();
        let layer = program.layers.iter().find(|it| it.variable.item() == Some(item));
        if let Some(layer) = layer {
            let stated = layer.legend.iter().map(|(symbol, value)| {
                Ok((symbol.clone(), self.member(value, item, &shape, budget)?[0]))
            });
            let legend = match page {
                Some(page) if layer.has_letters => labels::lettering(page, &shape.values),
                _ if shape.values.sort == Sort::Label => self.labels.legend(),
                _ => stated.collect::<Result<_>>()?,
            };
            let mut new = Layer::new(item, variable.role, &shape, legend);
            new.is_lettered = layer.has_letters;
            self.layers.0.push(new);
        }
        let setting = settings.values(self, item, &shape)?;
        let values = match (page.filter(|_| layer.is_some()), setting, &variable.initial) {
            (Some(page), ..) => self.layers.values(item, page),
            (_, Some(setting), _) => setting.into_iter().map(Some).collect(),
            (_, _, Some(initial)) => {
                let default = self.member(initial, item, &shape, budget)?;
                if let (Role::Given, [only]) = (variable.role, &default[..]) {
                    settings.check_default(program.name(item), *only)?;
                }
                default.into_iter().map(Some).collect()
            }
            _ if variable.role == Role::Given && layer.is_none() => {
                return Err(settings::missing(&program, item).into());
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
    fn member(&self, expr: &Expr, item: usize, shape: &Shape, budget: &Budget) -> Result<Vec<i64>> {
        let value = self.evaluator(budget).value(expr)?;
        let (values, name) = (self.flat(&value, expr)?, self.program.name(item));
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

    pub fn declared(&self, item: usize) -> &Shape {
        self.shapes[item].as_ref().expect("a `let` has no shape")
    }

    pub fn domain(&self, slot: Slot) -> &Domain {
        &self.declared(self.owners[slot as usize]).values
    }

    pub fn slots(&self) -> std::ops::Range<Slot> {
        0..self.start.len() as Slot
    }

    pub fn error(&self, fault: &Fault) -> Stop {
        let error = self.program.error(fault.span, &fault.message);
        if fault.is_off_board {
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
