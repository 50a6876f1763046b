//! The built-in names that are about the board alone.

use super::Evaluator;
use crate::board::{Board, Spot};
use crate::grid::Direction;
use crate::protocol::Result;
use crate::rules::geometry::{self, Answer};
use crate::rules::syntax::{DIRECTIONS, Expr, Geometry, Span, Word};
use crate::rules::term::{Fault, FaultKind, Term};
use crate::rules::value::{Sort, Value};

/// So many lists of spots are remembered, each of so many spots at most.
const MOST_NEARBY: usize = 2048;
const LONGEST_NEARBY: usize = 32;

fn spots(spots: impl IntoIterator<Item = Spot>) -> Value {
    Value::list(spots.into_iter().map(Value::spot))
}

fn ray(board: &Board, from: Spot, way: Direction) -> Value {
    let first = board.ray(from, way).next();
    let len = first.map_or(0, |first| board.cells_to_border(first, way));
    let (down, right) = way;
    let step = down * board.width() as isize + right;
    Value::Ray { first: first.unwrap_or(0) as u32, step: step as i32, len: len as u32 }
}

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
        let height = board.height() as i64;
        let width = board.width() as i64;
        match word {
            Word::Spots(_) | Word::Margin => {
                let all = geometry::spots_of(board, word);
                Ok(Value::Range(Sort::Spot, all.start as i64, all.end as i64 - 1))
            }
            Word::Label => Ok(Value::Range(Sort::Label, 0, self.instance.labels.len() as i64 - 1)),
            Word::Width => Ok(Value::known(Sort::Number, width)),
            Word::Height => Ok(Value::known(Sort::Number, height)),
            Word::Rows => self.blocks(1, width, true, span),
            Word::Columns => self.blocks(height, 1, true, span),
            Word::Boxes | Word::Windows => {
                let high = self.known(&arguments[0])?;
                let wide = self.known(&arguments[1])?;
                self.blocks(high, wide, word == Word::Boxes, span)
            }
            Word::Geometry(word) => self.geometry(word, span, arguments),
            Word::Shapes | Word::Shape | Word::Parts | Word::Pieces => {
                self.of_cells(word, span, arguments)
            }
            _ => self.layer_word(word, span, arguments),
        }
    }

    fn geometry(&mut self, word: Geometry, span: Span, arguments: &[Expr]) -> Result<Value> {
        let first = self.term(&arguments[0])?;
        let second = arguments.get(1).map(|it| self.term(it)).transpose()?;
        let second = second.filter(|it| !(word == Geometry::Rectangles && it.is_hidden()));
        let apply = |this: &mut Self, a, b: Option<i64>| {
            if word == Geometry::Ray
                && let Some(&(_, way)) = b.and_then(|it| DIRECTIONS.get(it as usize))
            {
                return Ok(ray(this.instance.board(), a as Spot, way));
            }
            if word.is_nearby()
                && let Some(list) = this.nearby.get(&(word, a, b))
            {
                return Ok(list.clone());
            }
            let answer = geometry::apply(this.instance, word, a, b, this.budget)?;
            let value = this.answer(answer, span)?;
            if word.is_nearby()
                && matches!(value, Value::List(_))
                && this.nearby.len() < MOST_NEARBY
                && value.len() <= LONGEST_NEARBY
            {
                this.nearby.insert((word, a, b), value.clone());
            }
            Ok(value)
        };
        self.split(first, span, &mut |this, a| match &second {
            Some(second) => {
                this.split(second.clone(), span, &mut |this, b| apply(this, a, Some(b)))
            }
            None => apply(this, a, None),
        })
    }

    fn of_cells(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Value> {
        let size = if matches!(word, Word::Shapes | Word::Pieces) {
            self.known(&arguments[0])?
        } else {
            0
        };
        let mut cells = vec![];
        if word != Word::Shapes
            && let Some(list) = arguments.last()
        {
            for entry in self.value(list)?.entries() {
                match Term::choose(entry.when, entry.value.term(), Term::Known(0)) {
                    Term::Known(cell) => cells.push(cell as Spot),
                    open if open.fault().is_none() && self.instance.has_open_layers => {
                        return Err(self.needs_known_clues(span));
                    }
                    fault => return Ok(Value::One(Sort::Number, fault)),
                }
            }
        }
        let answer = geometry::of_cells(self.instance, word, size, &cells, self.budget)?;
        self.answer(answer, span)
    }

    fn answer(&mut self, answer: Answer, span: Span) -> Result<Value> {
        Ok(match answer {
            Answer::Number(number) => Value::known(Sort::Number, number),
            Answer::Numbers(numbers) => {
                Value::list(numbers.into_iter().map(|it| Value::known(Sort::Number, it)))
            }
            Answer::Spot(spot) => Value::spot(spot),
            Answer::Spots(list) => {
                self.spend(list.len() / 4, span)?;
                spots(list)
            }
            Answer::Sets(sets) => {
                self.reserve(sets.iter().map(Vec::len).sum::<usize>() / 2, span)?;
                Value::list(sets.into_iter().map(spots))
            }
            Answer::OffBoard => {
                let fault = Fault {
                    span,
                    message: "this is off the board".into(),
                    kind: FaultKind::OffBoard,
                };
                Value::One(Sort::Spot, Term::failing(fault))
            }
            Answer::Fault(message) => self.fault(span, message),
        })
    }

    fn blocks(&mut self, high: i64, wide: i64, tiles: bool, span: Span) -> Result<Value> {
        let board = self.instance.board();
        if let Some(message) = geometry::block_fault(board, high, wide, tiles) {
            return Err(self.program.error(span, message).into());
        }
        let high = high as usize;
        let wide = wide as usize;
        let count = board.block_corners(high, wide, tiles).count();
        self.reserve(count.saturating_mul(high).saturating_mul(wide) / 2, span)?;
        let mut blocks = Vec::with_capacity(count);
        for corner in board.block_corners(high, wide, tiles) {
            self.budget.look_now_and_then(blocks.len())?;
            blocks.push(spots(board.block(corner, high, wide)));
        }
        Ok(Value::list(blocks))
    }
}
