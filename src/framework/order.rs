//! What a kind's generator is asked for.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::setting::{Aim, read_pattern};
use crate::board::Board;
use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::{
    BoardOptions, Difficulty, Error, GenerateOptions, Options, Result, Score, Source, Symmetry,
};
use crate::wording::quoted;

/// The work that may go into a puzzle that has no board, in looks at the clock.
const MOST_WORK: u64 = 400_000;

/// How many times as much work may go into a puzzle that its kind's author says is there.
const PERSEVERANCE: u64 = 3;

/// What a draft is taken to cost, besides what it spends.
const WORK_FOR_DRAFT: u64 = 40;

pub(crate) struct Order<'a> {
    pub random: ChaCha8Rng,
    /// One number, or two.
    size: Option<(usize, Option<usize>)>,
    /// What the size was taken from, if it was not asked for.
    size_of: Option<&'static str>,
    pub aim: Aim,
    difficulty: Option<Difficulty>,
    has_score_bound: bool,
    pub is_unsolvable: bool,
    symmetry: Option<Symmetry>,
    pub start: Option<String>,
    pub pattern: Option<Grid<bool>>,
    pub picture: Option<String>,
    /// The last fault that the rules met on a draft.
    pub obstacle: Option<Error>,
    /// The cells of the board, once it is known.
    cells: Option<usize>,
    is_usual_size: bool,
    drafts: u64,
    first_poll: u64,
    accepts: &'a dyn Fn(&str) -> Result<bool>,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

impl<'a> Order<'a> {
    pub fn new(
        wanted: &GenerateOptions,
        aim: Aim,
        options: &'a Options,
        accepts: &'a dyn Fn(&str) -> Result<bool>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let size = |text: &String| {
            let sides = text
                .split(['x', 'X', '×'])
                .map(|it| it.trim().parse().ok())
                .collect::<Option<Vec<usize>>>();
            match sides.as_deref() {
                Some(&[only]) => Ok((only, None)),
                Some(&[first, second]) => Ok((first, Some(second))),
                _ => Err(Error::new(Source::Option, format!("{} is not a size", quoted(text)))
                    .hint("write one number, or two as in 5x4")),
            }
        };
        let BoardOptions { symmetry, start, pattern, picture } = options.get()?;
        let bound = wanted.min_score.or(wanted.max_score);
        Ok(Self {
            random: ChaCha8Rng::seed_from_u64(wanted.seed.unwrap_or(0)),
            size: wanted.size.as_ref().map(size).transpose()?,
            size_of: None,
            aim,
            difficulty: wanted.difficulty.or(bound.map(|score| Score::new(score).level())),
            has_score_bound: bound.is_some(),
            is_unsolvable: wanted.unsolvable,
            symmetry,
            start,
            pattern: pattern.as_deref().map(read_pattern).transpose()?,
            picture,
            obstacle: None,
            cells: None,
            is_usual_size: false,
            drafts: 0,
            first_poll: budget.polls(),
            accepts,
            options,
            budget,
        })
    }

    /// Whether a puzzle's text is all that was asked for.
    pub fn accepts(&self, text: &str) -> Result<bool> {
        let accepted = self.budget.within(self.most_work(), || (self.accepts)(text))?;
        Ok(accepted == Some(true))
    }

    /// A small board has few puzzles, so that one which is not found soon is unlikely to be there.
    fn most_work(&self) -> u64 {
        let for_board =
            |cells: u64| (1000 * cells + 160 * cells * cells).min(250_000 + 1500 * cells);
        let work = self.cells.map_or(MOST_WORK, |cells| for_board(cells as u64));
        if self.is_usual_size && self.is_plain() { PERSEVERANCE * work } else { work }
    }

    /// Whether no more is asked of the puzzle than a size and a level.
    fn is_plain(&self) -> bool {
        !self.has_score_bound
            && self.aim.needed.is_none()
            && self.symmetry.is_none()
            && !self.is_finishing()
    }

    /// Notes that the board has the size that its kind advises, at which each level is likely to be found.
    pub fn note_usual_size(&mut self) {
        self.is_usual_size = true;
    }

    pub fn has_work_left(&self) -> bool {
        self.budget.polls() - self.first_poll + WORK_FOR_DRAFT * self.drafts < self.most_work()
    }

    pub fn note_draft(&mut self) {
        self.drafts += 1;
        self.budget.note_draft();
    }

    /// Whether the setter has given part of the puzzle.
    pub fn is_finishing(&self) -> bool {
        self.start.is_some() || self.pattern.is_some() || self.picture.is_some()
    }

    /// The error for rules that are proved to have no answer, with what the setter has given.
    pub fn no_solution(&self) -> Error {
        let message = match (&self.start, &self.picture) {
            (None, None) => "the rules have no solution at this size",
            (Some(_), None) => "this cannot be finished: the start has no solution",
            (None, Some(_)) => "this cannot be finished: the picture breaks the rules",
            (Some(_), Some(_)) => {
                "this cannot be finished: the picture is no solution of the start"
            }
        };
        Error::new(Source::Option, message)
    }

    /// The symmetry that is asked for. Failing that it is the kind's `custom`, if the board allows that and
    /// the setter has placed no clues.
    pub fn symmetry(&self, custom: Option<Symmetry>, board: &Board) -> Result<Symmetry> {
        let fits =
            |symmetry: &Symmetry| !symmetry.needs_square() || board.height() == board.width();
        let refusal = match self.symmetry {
            None if self.is_finishing() => return Ok(Symmetry::None),
            None => return Ok(custom.filter(fits).unwrap_or(Symmetry::None)),
            Some(asked) if !fits(&asked) => "this symmetry needs a square board",
            Some(asked) if asked != Symmetry::None && self.pattern.is_some() => {
                "a pattern places the clues itself, so it takes no symmetry"
            }
            Some(asked) => return Ok(asked),
        };
        Err(Error::new(Source::Option, refusal).into())
    }

    pub fn has_size(&self) -> bool {
        self.size.is_some()
    }

    /// The size, where one number stands for both sides.
    fn both_sides(&self) -> Option<(usize, usize)> {
        self.size.map(|(first, second)| (first, second.unwrap_or(first)))
    }

    /// Takes the size of something that the setter gives, which must agree with any that there is.
    pub fn take_size(&mut self, size: (usize, usize), what: &'static str) -> Result<()> {
        let (rows, columns) = size;
        if let Some((height, width)) = self.both_sides().filter(|&known| known != size) {
            let other = self.size_of.unwrap_or("the size");
            let message = format!(
                "{what} is for a board of {rows}×{columns}, but {other} for one of {height}×{width}"
            );
            return Err(Error::new(Source::Option, message).into());
        }
        self.size = Some((rows, Some(columns)));
        self.size_of.get_or_insert(what);
        Ok(())
    }

    /// As [`Self::sides`], for a board of clues. The work that is allowed follows from its size.
    pub fn board(
        &mut self,
        usual: (usize, usize),
        range: std::ops::RangeInclusive<usize>,
    ) -> Result<(usize, usize)> {
        let (height, width) = self.sides(usual, range)?;
        // Puzzles of one seed and different levels would otherwise be much alike.
        if self.cells.replace(height * width).is_none() {
            self.random.set_stream(self.difficulty.map_or(0, |level| 1 + level as u64));
        }
        Ok((height, width))
    }

    pub fn cells(&self) -> usize {
        self.cells.unwrap_or(0)
    }

    /// Two sides, each within `range`. One number stands for both.
    pub fn sides(
        &self,
        usual: (usize, usize),
        range: std::ops::RangeInclusive<usize>,
    ) -> Result<(usize, usize)> {
        let (height, width) = self.both_sides().unwrap_or(usual);
        if range.contains(&height) && range.contains(&width) {
            return Ok((height, width));
        }
        let message = format!("a size here is from {} to {}", range.start(), range.end());
        Err(Error::new(Source::Option, message).into())
    }

    /// A size that is one number: how many there are of `what`.
    pub fn count(
        &self,
        usual: usize,
        range: std::ops::RangeInclusive<usize>,
        what: &str,
    ) -> Result<usize> {
        if let Some((_, Some(_))) = self.size {
            let message = format!("the size here is one number, that of {what}");
            return Err(Error::new(Source::Option, message).into());
        }
        let (count, _) = self.sides((usual, usual), range)?;
        Ok(count)
    }

    /// A number below `end`, the same on every machine.
    pub fn below(&mut self, end: usize) -> usize {
        self.random.random_range(0..end as u64) as usize
    }

    /// `count` different numbers below `end`.
    pub fn some(&mut self, count: usize, end: usize) -> Vec<usize> {
        let mut all: Vec<usize> = (0..end).collect();
        (0..count.min(end)).map(|_| all.swap_remove(self.below(all.len()))).collect()
    }

    /// The level to aim at: 0, 1 or 2.
    pub fn level(&mut self) -> usize {
        self.difficulty.map_or_else(|| self.below(3), |it| it as usize)
    }
}

/// A grid of open cells.
pub(crate) fn blank_grid((height, width): (usize, usize)) -> String {
    format!("{}\n", ".".repeat(width)).repeat(height)
}

/// The help for a size that [`Order::sides`] reads.
pub(crate) fn sides_help((rows, columns): (usize, usize), longest: usize) -> String {
    format!("Rows and columns, as {rows}x{columns}, or one number for both; up to {longest}")
}

/// The help for a size that [`Order::count`] reads.
pub(crate) fn count_help(what: &str, usual: usize, most: usize) -> String {
    format!("{what}, as {usual}; up to {most}")
}
