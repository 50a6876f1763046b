//! Works out the sets of each type and variable, and gives it its data, its start or its clues.

use std::ops::RangeInclusive;
use std::sync::Arc;

use labels::Labels;

use super::Written;
use super::settings::Settings;
use crate::board::{Board, SpotKind};
use crate::budget::Budget;
use crate::protocol::{Result, Stop};
use crate::rules::eval::Evaluator;
use crate::rules::instance::layers::Layer;
use crate::rules::instance::{Instance, Shape, labels};
use crate::rules::notation::sheet::Clue;
use crate::rules::syntax::{Declared, Expr, Program, Role, Variable};
use crate::rules::value::{Domain, Sort, Value};
use crate::text::MAX_CELLS;
use crate::wording::{counted, grouped, quoted};

/// The most values that all variables together may hold.
const MAX_ELEMENTS: usize = 2_000_000;

/// What an element needs while it is given its value.
const BYTES_PER_ELEMENT: usize = 40;

impl Instance {
    /// The variables with their data, whether or not that is as the file expects.
    pub(super) fn unchecked(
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
        let mut this = Self::empty(program.clone(), board, tokens, labels.unwrap_or_default());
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
            this.declare(shape);
        }
        this.put_helpers_last();
        this.layers.sort(&program);
        if matches!(written, Written::Layout(_)) {
            return Ok(this);
        }
        this.layers.check_apart(&program, budget)?;
        if let Some(page) = page {
            this.layers.check_symbols(page)?;
        }
        Ok(this)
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
            shape.first_slot = Some(self.add_slots(item, values));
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

    /// What the puzzle's parts say of a layer, in index order.
    fn written_at(
        &self,
        item: usize,
        shape: &Shape,
        written: Written<'_, '_>,
    ) -> Result<Vec<Option<Clue>>> {
        if let Written::Layout(layout) = written {
            return Ok(self.laid_out(item, shape, layout));
        }
        let mut clues = vec![None; shape.len()];
        let Written::Parts(sheet) = written else { return Ok(clues) };
        let name = self.program.name(item);
        let is_clue = self.program.variable(item).is_some_and(|it| it.role == Role::Clue);
        for entry in sheet.entries.iter().filter(|entry| entry.item == item) {
            let refuse = |message: String| Err(sheet.text.error(entry.token, message).into());
            let Some(place) = shape.indices[0].place(entry.spot as i64) else {
                return refuse(format!(
                    "{} cannot have {}",
                    self.board().place(entry.spot),
                    quoted(name)
                ));
            };
            if let Some(&stray) =
                entry.clue.values.iter().flatten().find(|&&it| shape.values.place(it).is_none())
            {
                return refuse(self.outside(name, &shape.values, stray));
            } else if !is_clue && entry.clue.values.contains(&None) {
                return refuse("only a clue's number can be hidden".into());
            } else if clues[place].replace(entry.clue.clone()).is_some() {
                let message =
                    format!("{} has a second {}", self.board().place(entry.spot), quoted(name));
                let hint = match self.board().kind(entry.spot) {
                    SpotKind::Region => "write a region's clue in just one of its cells",
                    _ => "give it just once",
                };
                return Err(sheet.text.error(entry.token, message).hint(hint).into());
            }
        }
        Ok(clues)
    }

    /// The least and the greatest of some numbers that depend on no slot.
    pub fn bounds(&self, numbers: &Expr, budget: &Budget) -> Result<RangeInclusive<i64>> {
        let numbers = self.shape(&[], numbers, budget)?.values;
        Ok(numbers.low..=numbers.high)
    }
}
