//! The built-in names that are about the grid.

use itertools::iproduct;

use super::Evaluator;
use crate::grid::{self, Cell, Grid};
use crate::protocol::Result;
use crate::rules::syntax::{DIRECTIONS, Expr, Span, Word};
use crate::rules::term::{Fault, Term};
use crate::rules::value::{Entry, Sort, Value};

impl Evaluator<'_> {
    pub(super) fn grid_word(
        &mut self,
        word: Word,
        span: Span,
        arguments: &[Expr],
    ) -> Result<Value> {
        let board = self.instance.board.as_ref().ok_or_else(|| {
            self.program
                .error(span, "the board has no size yet")
                .hint("move the `board` declaration above this")
        })?;
        let (height, width) = board.size();
        let number = |value: usize| Value::known(Sort::Number, value as i64);
        let cell = |cell: Cell| Value::known(Sort::Cell, board.number(cell) as i64);
        let at = |number: i64| Cell::new(number as usize / width, number as usize % width);
        let off_board = || {
            Value::One(
                Sort::Cell,
                Term::failing(Fault {
                    span,
                    message: "this is off the board".into(),
                    is_off_board: true,
                }),
            )
        };
        match word {
            Word::Cells => return Ok(Value::Range(Sort::Cell, 0, (height * width - 1) as i64)),
            Word::Label => {
                return Ok(Value::Range(Sort::Label, 0, self.instance.labels.len() as i64 - 1));
            }
            Word::Width => return Ok(number(width)),
            Word::Height => return Ok(number(height)),
            Word::Rows => return self.blocks(board, (1, width), true, span),
            Word::Columns => return self.blocks(board, (height, 1), true, span),
            Word::Connected => return self.connected(board, arguments),
            Word::Boxes | Word::Windows => {
                let (high, wide) = (self.known(&arguments[0])?, self.known(&arguments[1])?);
                if high < 1 || wide < 1 {
                    return Err(self
                        .program
                        .error(span, format!("a block cannot be {high}×{wide}"))
                        .into());
                }
                return self.blocks(
                    board,
                    (high as usize, wide as usize),
                    word == Word::Boxes,
                    span,
                );
            }
            _ => {}
        }
        let first = self.term(&arguments[0])?;
        let second = arguments.get(1).map_or(Ok(Term::Known(0)), |it| self.term(it))?;
        self.split(first, span, &mut |this, a| {
            this.split(second.clone(), span, &mut |this, b| {
                Ok(match word {
                    Word::Row => number(at(a).row),
                    Word::Col => number(at(a).col),
                    Word::Neighbours => Value::list(board.neighbours(at(a)).map(cell)),
                    Word::Touching => Value::list(
                        itertools::sorted(
                            grid::DIRECTIONS.iter().filter_map(|&way| board.step(at(a), way)),
                        )
                        .map(cell),
                    ),
                    Word::Cell => board
                        .step(Cell::new(0, 0), (a as isize, b as isize))
                        .map_or_else(off_board, cell),
                    Word::Step => match DIRECTIONS.get(b as usize) {
                        Some(&(_, way)) => board.step(at(a), way).map_or_else(off_board, cell),
                        None => this.fault(
                            span,
                            format!("`{}` is not a direction", this.instance.show(Sort::Symbol, b)),
                        ),
                    },
                    _ => {
                        let (from, to) = (at(a.min(b)), at(a.max(b)));
                        let stride = if from.row == to.row { 1 } else { width };
                        let line = (a.min(b)..a.max(b))
                            .step_by(stride)
                            .skip(1)
                            .filter(|_| from.row == to.row || from.col == to.col);
                        this.spend(height.max(width) / 4, span)?;
                        this.budget.make_room(height.max(width) * 2 * size_of::<Entry>())?;
                        Value::list(line.map(|it| Value::known(Sort::Cell, it)))
                    }
                })
            })
        })
    }

    /// The blocks of a size: side by side if they tile the board, and otherwise in every position.
    fn blocks(
        &mut self,
        board: &Grid<()>,
        (high, wide): (usize, usize),
        tiles: bool,
        span: Span,
    ) -> Result<Value> {
        let (height, width) = board.size();
        if tiles && !(height.is_multiple_of(high) && width.is_multiple_of(wide)) {
            return Err(self
                .program
                .error(span, format!("boxes of {high}×{wide} do not tile a {height}×{width} grid"))
                .into());
        }
        let starts = |side: usize, length: usize| {
            (0..(side + 1).saturating_sub(length)).step_by(if tiles { length } else { 1 })
        };
        let (tops, lefts) = (starts(height, high), starts(width, wide));
        self.reserve(
            (tops.len() * lefts.len()).saturating_mul(high).saturating_mul(wide) / 2,
            span,
        )?;
        let block = |(top, left)| {
            let cells = iproduct!(top..top + high, left..left + wide);
            Value::list(
                cells.map(|(row, col)| Value::known(Sort::Cell, (row * width + col) as i64)),
            )
        };
        Ok(Value::list(iproduct!(tops, lefts).map(block)))
    }

    fn connected(&mut self, board: &Grid<()>, arguments: &[Expr]) -> Result<Value> {
        let (item, wanted) =
            (arguments[0].item().expect("it was checked"), self.term(&arguments[1])?);
        let (variable, read) = (self.instance.declared(item), self.read.take());
        self.reserve(board.values().len(), arguments[0].span)?;
        // Each cell has a term, and the search for groups has lists of its own.
        self.budget.make_room(2 * board.values().len() * super::BYTES_PER_TERM)?;
        let place = |cell| variable.indices[0].place(board.number(cell) as i64);
        let mut is_member = |cell| {
            place(cell).map_or(Term::Known(0), |it| {
                Term::equal(self.element(item, it).term(), wanted.clone())
            })
        };
        let members = Grid::new(board.width(), board.cells().map(&mut is_member).collect());
        self.read = read;
        if members.values().iter().any(|it| it.known().is_none()) {
            return Ok(Value::One(Sort::Truth, Term::connected(members)));
        }
        let groups = members.map(|it| it.known() == Some(1)).groups(true);
        // The cells at fault are those that are cut off from the largest group.
        if let Some((read, first)) = self.read.as_mut().zip(variable.first_slot) {
            read.extend(
                groups.iter().skip(1).flatten().filter_map(|&it| Some(first + place(it)? as u32)),
            );
        }
        Ok(Value::known(Sort::Truth, (groups.len() <= 1).into()))
    }
}
