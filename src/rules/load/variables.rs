//! Works out the board, and the sets of each type and variable.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::Written;
use super::fill::Filler;
use super::settings::Settings;
use crate::board::Board;
use crate::budget::Budget;
use crate::protocol::{Result, Stop};
use crate::rules::eval::Evaluator;
use crate::rules::instance::{Instance, Shape};
use crate::rules::syntax::{Declared, Expr, Program, Role};
use crate::rules::value::{Domain, Value};
use crate::text::MAX_CELLS;
use crate::wording::grouped;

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
        let labels = written.labels(&program);
        let mut this = Self::empty(program.clone(), written.board(), written.tokens(), labels);
        this.set_sides(&mut settings);
        this.declare_all(written, &settings, budget)?;
        this.put_helpers_last();
        this.layers.sort(&program);
        if written.is_layout() {
            return Ok(this);
        }
        this.layers.check_apart(&program, budget)?;
        if let Some(page) = written.page() {
            this.layers.check_symbols(page)?;
        }
        Ok(this)
    }

    /// Goes through the items in the file's order, as each may read those above it.
    fn declare_all(
        &mut self,
        written: Written<'_, '_>,
        settings: &Settings<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let program = self.program.clone();
        let mut elements = 0usize;
        for (item, declaration) in program.items.iter().enumerate() {
            self.make_board_after(item, budget)?;
            let shape = match &declaration.form {
                Declared::Let(..) => None,
                Declared::Type(values) => Some(self.shape(&[], values, budget)?),
                Declared::Variable(variable) => {
                    let mut shape = self.shape(&variable.indices, &variable.values, budget)?;
                    elements = elements.saturating_add(shape.len());
                    if elements > MAX_ELEMENTS {
                        let most = grouped(MAX_ELEMENTS);
                        let message =
                            format!("the variables may hold at most {most} values in all");
                        return Err(program.error(declaration.name, message).into());
                    }
                    budget.spend(shape.len())?;
                    budget.make_room(shape.len() * BYTES_PER_ELEMENT)?;
                    Filler { item, variable, written, settings, budget }.fill(self, &mut shape)?;
                    Some(shape)
                }
            };
            self.declare(shape);
        }
        self.make_board_after(program.items.len(), budget)
    }

    /// Makes a blank board, if the puzzle has none and the file declares one below so many items.
    fn make_board_after(&mut self, items: usize, budget: &Budget) -> Result<()> {
        if self.board.is_none()
            && let Some(size) = &self.program.size
            && size.after == items
        {
            self.board = Some(self.blank_board(&size.sides, budget)?);
        }
        Ok(())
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

    pub(super) fn evaluator<'a>(&'a self, budget: &'a Budget) -> Evaluator<'a> {
        Evaluator::new(self, vec![], budget)
    }

    fn blank_board(&self, [high, wide]: &[Expr; 2], budget: &Budget) -> Result<Board> {
        let height = self.evaluator(budget).known(high)?;
        let width = self.evaluator(budget).known(wide)?;
        if height < 1 || width < 1 || height.saturating_mul(width) > MAX_CELLS as i64 {
            let message = format!(
                "a board cannot be {height}×{width}; it has 1 to {} cells",
                grouped(MAX_CELLS)
            );
            return Err(self.program.error(high.span.to(wide.span), message).into());
        }
        Ok(Board::new(height as usize, width as usize))
    }

    fn shape(&self, indices: &[Expr], values: &Expr, budget: &Budget) -> Result<Shape> {
        // A board may have no edges, or no cells that are open.
        let index = |union: &Expr| match self.values_of_type(union, budget)? {
            Some(domain) => Ok(domain),
            None if self.program.is_pencil => Ok(Domain::no_spots()),
            None => Err(self.no_values(union)),
        };
        Ok(Shape {
            indices: indices.iter().map(index).try_collect()?,
            values: self.values_of_type(values, budget)?.ok_or_else(|| self.no_values(values))?,
            first_slot: None,
            data: vec![],
            is_from_start: false,
            clues: vec![],
            symbols: vec![],
        })
    }

    /// The values of a type, unless it has none.
    fn values_of_type(&self, union: &Expr, budget: &Budget) -> Result<Option<Domain>> {
        let list = self.evaluator(budget).value(union)?;
        if !matches!(list, Value::Range(..)) {
            self.flat(&list, union)?;
        }
        match Domain::new(&list) {
            None if list.len() > 0 => Err(self.no_values(union)),
            domain => Ok(domain),
        }
    }

    fn no_values(&self, union: &Expr) -> Stop {
        self.program.error(union.span, "this type has no values").into()
    }

    /// The numbers in a value that depends on no slot, with lists in lists run together.
    pub(super) fn flat(&self, value: &Value, source: &Expr) -> Result<Vec<i64>> {
        if let Value::One(_, term) = value {
            return Ok(vec![term.value(&|_| 0).map_err(|fault| self.error(fault))?]);
        }
        if value.len() > MAX_ELEMENTS {
            return Err(self.program.error(source.span, "this list is too long").into());
        }
        value.entries().map(|entry| self.flat(&entry.value, source)).flatten_ok().collect()
    }

    /// The least and the greatest of some numbers that depend on no slot.
    pub fn bounds(&self, numbers: &Expr, budget: &Budget) -> Result<RangeInclusive<i64>> {
        let numbers = self.shape(&[], numbers, budget)?.values;
        Ok(numbers.low..=numbers.high)
    }
}
