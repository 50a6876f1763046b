//! The built-in names, but for those about lines and groups.

use itertools::Itertools;

use super::operators::{is_hidden, same};
use super::{Datum, Interpreter, Trouble, sound};
use crate::board::Spot;
use crate::protocol::Result;
use crate::rules::geometry::{self, Answer};
use crate::rules::syntax::{DIRECTIONS, Expr, Form, Geometry, Span, Word};
use crate::rules::term::FaultKind;
use crate::rules::value::Sort;

/// The lengths of the runs of truths in a line.
pub(super) fn run_lengths(line: &[i64]) -> Vec<i64> {
    line.split(|&it| it == 0).filter(|run| !run.is_empty()).map(|run| run.len() as i64).collect()
}

/// The lengths that a clue asks for. A 0 asks for nothing, and `None` is any length.
fn wanted_lengths(lengths: &Datum) -> Result<Vec<Option<i64>>, Trouble> {
    let length = |it: Datum| if is_hidden(&it) { Ok(None) } else { it.one().map(Some) };
    lengths.items().map(length).filter_ok(|&it| it != Some(0)).collect()
}

impl Interpreter<'_> {
    pub fn word(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Datum> {
        let board = || self.instance.board();
        Ok(match word {
            Word::Bool => Datum::Range(Sort::Truth, 0, 1),
            Word::Dir => Datum::Range(Sort::Symbol, 0, DIRECTIONS.len() as i64 - 1),
            Word::Label => Datum::Range(Sort::Label, 0, self.instance.labels.len() as i64 - 1),
            Word::Spots(_) | Word::Margin => {
                let all = geometry::spots_of(board(), word);
                Datum::Range(Sort::Spot, all.start as i64, all.end as i64 - 1)
            }
            Word::Width => Datum::number(board().width() as i64),
            Word::Height => Datum::number(board().height() as i64),
            Word::Rows => self.blocks(1, board().width() as i64, true, span)?,
            Word::Columns => self.blocks(board().height() as i64, 1, true, span)?,
            Word::Boxes | Word::Windows => {
                let high = sound!(self.one(&arguments[0])?);
                let wide = sound!(self.one(&arguments[1])?);
                self.blocks(high, wide, word == Word::Boxes, span)?
            }
            Word::Abs => Datum::number(sound!(self.one(&arguments[0])?).abs()),
            Word::Sqrt => {
                let number = sound!(self.one(&arguments[0])?);
                let root = number.checked_isqrt().filter(|root| root * root == number);
                match root {
                    Some(root) => Datum::number(root),
                    None => self.fault(span, format!("{number} is not a perfect square")),
                }
            }
            Word::Geometry(word) => self.geometry(word, span, arguments)?,
            Word::Shapes | Word::Shape | Word::Parts | Word::Pieces => {
                self.of_cells(word, span, arguments)?
            }
            Word::Runs => self.runs(arguments)?,
            Word::RunsAround => self.runs_around(arguments)?,
            Word::Until | Word::Group | Word::Inside | Word::Joins | Word::Connectivity(_) => {
                self.layer_word(word, span, arguments)?
            }
            Word::Before => self.before(span, arguments)?,
            _ => self.aggregate_of(word, span, arguments)?,
        })
    }

    fn geometry(&mut self, word: Geometry, span: Span, arguments: &[Expr]) -> Result<Datum> {
        let first = self.value(&arguments[0])?;
        let second = arguments.get(1).map(|it| self.value(it)).transpose()?;
        let first = sound!(first.one());
        let second = match second {
            Some(area) if word == Geometry::Rectangles && is_hidden(&area) => None,
            Some(second) => Some(sound!(second.one())),
            None => None,
        };
        let answer = geometry::apply(self.instance, word, first, second, self.budget)?;
        self.answer(answer, span)
    }

    fn of_cells(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Datum> {
        let (size, cells) = match (word, &self.values(arguments)?[..]) {
            (Word::Shapes, [size]) => (sound!(size.one()), vec![]),
            (Word::Pieces, [size, cells]) => (sound!(size.one()), sound!(cells.ones())),
            (_, [cells]) => (0, sound!(cells.ones())),
            _ => unreachable!("it was checked"),
        };
        let cells = cells.into_iter().map(|cell| cell as Spot).collect_vec();
        let answer = geometry::of_cells(self.instance, word, size, &cells, self.budget)?;
        self.answer(answer, span)
    }

    fn runs(&mut self, arguments: &[Expr]) -> Result<Datum> {
        let found = run_lengths(&sound!(self.value(&arguments[0])?.ones()));
        self.note_runs(&found);
        let wanted = sound!(wanted_lengths(&self.value(&arguments[1])?));
        let fits = |(found, wanted): (&i64, &Option<i64>)| wanted.is_none_or(|it| it == *found);
        Ok(Datum::truth(found.len() == wanted.len() && found.iter().zip(&wanted).all(fits)))
    }

    fn before(&mut self, span: Span, arguments: &[Expr]) -> Result<Datum> {
        let list = self.value(&arguments[0])?;
        let wanted = self.value(&arguments[1])?;
        self.reserve(list.len(), span)?;
        let mut before = vec![];
        for item in list.items() {
            if sound!(same(&item, &wanted)) {
                break;
            }
            before.push(item);
        }
        Ok(Datum::List(before.into()))
    }

    /// An aggregate of one list, or of its items.
    fn aggregate_of(&mut self, word: Word, span: Span, arguments: &[Expr]) -> Result<Datum> {
        if self.is_hasty
            && matches!(word, Word::All | Word::Any)
            && let [Expr { form: Form::Each(body, clauses), .. }] = arguments
        {
            return self.first_to_decide(i64::from(word == Word::Any), body, clauses);
        }
        let list = match arguments {
            [list] => self.value(list)?,
            items => Datum::List(self.values(items)?.into()),
        };
        self.reserve(list.len(), span)?;
        self.aggregate(word, &list, span)
    }

    fn aggregate(&mut self, word: Word, list: &Datum, span: Span) -> Result<Datum> {
        let mut ones = list.items().map(|item| item.one());
        Ok(match word {
            Word::All => {
                Datum::truth(sound!(ones.find(|it| !matches!(it, Ok(1))).transpose()).is_none())
            }
            Word::Any => {
                Datum::truth(sound!(ones.find(|it| !matches!(it, Ok(0))).transpose()).is_some())
            }
            Word::Streak => {
                let length = ones.clone().take_while(|it| matches!(it, Ok(1))).count();
                sound!(ones.nth(length).transpose());
                Datum::number(length as i64)
            }
            Word::Count => {
                let counts = |item: Datum| match item {
                    Datum::One(Sort::Truth, _) | Datum::Trouble(_) | Datum::Doubt(_) => item.one(),
                    _ => Ok(1),
                };
                Datum::number(sound!(list.items().map(counts).sum::<Result<i64, _>>()))
            }
            Word::Sum => {
                self.exact(sound!(list.ones()).into_iter().try_fold(0, i64::checked_add), span)?
            }
            Word::Product => {
                self.exact(sound!(list.ones()).into_iter().try_fold(1, i64::checked_mul), span)?
            }
            Word::Min | Word::Max => {
                let numbers = sound!(list.ones()).into_iter();
                let best = if word == Word::Min { numbers.min() } else { numbers.max() };
                match best {
                    Some(best) => Datum::number(best),
                    None => self.fault(span, "this list is empty, so it has no least or greatest"),
                }
            }
            Word::First | Word::Last => {
                let item =
                    if word == Word::First { list.items().next() } else { list.items().last() };
                match item {
                    Some(Datum::Doubt(trouble)) => Datum::Trouble(trouble),
                    item => item.unwrap_or_else(|| self.fault(span, "this list is empty")),
                }
            }
            Word::Distinct
                if list.items().all(|it| matches!(it, Datum::One(..) | Datum::Trouble(_))) =>
            {
                Datum::truth(sound!(list.ones()).iter().all_unique())
            }
            Word::Distinct => {
                self.spend(list.len().saturating_pow(2), span)?;
                let mut tests = list.items().tuple_combinations().map(|(a, b)| same(&a, &b));
                Datum::truth(
                    sound!(tests.find(|it| !matches!(it, Ok(false))).transpose()).is_none(),
                )
            }
            _ => unreachable!("this word has no meaning"),
        })
    }

    fn runs_around(&mut self, arguments: &[Expr]) -> Result<Datum> {
        let layer = self.item_named(&arguments[0]).expect("it was checked");
        let cell = sound!(self.one(&arguments[1])?) as Spot;
        let wanted = sound!(wanted_lengths(&self.value(&arguments[2])?));
        let mut ring = vec![];
        for next in self.instance.board().ring(cell) {
            ring.push(i64::from(sound!(next.map_or(Ok(false), |it| self.has(layer, it, None)))));
        }
        let mut found = run_lengths(&ring);
        // A run may go on past the start of the ring.
        if found.len() > 1 && ring[0] == 1 && ring[7] == 1 {
            let last = found.pop().unwrap_or(0);
            found[0] += last;
        }
        found.sort_unstable();
        self.note_runs(&found);
        let has_enough = |&length: &i64| {
            found.iter().filter(|&&it| it == length).count()
                >= wanted.iter().filter(|&&it| it == Some(length)).count()
        };
        Ok(Datum::truth(found.len() == wanted.len() && wanted.iter().flatten().all(has_enough)))
    }

    fn answer(&mut self, answer: Answer, span: Span) -> Result<Datum> {
        Ok(match answer {
            Answer::Number(number) => Datum::number(number),
            Answer::Numbers(numbers) => {
                Datum::List(numbers.into_iter().map(Datum::number).collect())
            }
            Answer::Spot(spot) => Datum::spot(spot),
            Answer::Spots(spots) => Datum::spots(spots),
            Answer::Sets(sets) => {
                self.reserve(sets.iter().map(Vec::len).sum(), span)?;
                Datum::List(sets.into_iter().map(Datum::spots).collect())
            }
            Answer::OffBoard => {
                Datum::Trouble(self.trouble(FaultKind::OffBoard, span, "this is off the board"))
            }
            Answer::Fault(message) => self.fault(span, message),
        })
    }

    fn blocks(&mut self, high: i64, wide: i64, tiles: bool, span: Span) -> Result<Datum> {
        let board = self.instance.board();
        if let Some(message) = geometry::block_fault(board, high, wide, tiles) {
            return Err(self.program.error(self.site(span), message).into());
        }
        let high = high as usize;
        let wide = wide as usize;
        let count = board.block_corners(high, wide, tiles).count();
        self.reserve(count.saturating_mul(high).saturating_mul(wide), span)?;
        let blocks = board.block_corners(high, wide, tiles);
        Ok(Datum::List(
            blocks.map(|corner| Datum::spots(board.block(corner, high, wide))).collect(),
        ))
    }
}
