//! What a kind's generator is asked for, and what it gives.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::protocol::{Difficulty, Error, GenerateOptions, Options, Result, Source};
use crate::wording::quoted;

pub(crate) struct Order<'a> {
    pub random: ChaCha8Rng,
    /// One number, or two.
    size: Option<(usize, Option<usize>)>,
    pub difficulty: Option<Difficulty>,
    pub is_unsolvable: bool,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

/// A puzzle's text, which may or may not turn out to be what was asked for.
pub(crate) enum Draft {
    Finished(String),
    /// It has one solution, and clues to spare.
    Pool(String),
    /// It has no clues yet.
    Blank(String),
}

impl<'a> Order<'a> {
    pub fn new(
        seed: u64,
        wanted: &GenerateOptions,
        options: &'a Options,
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
        let (random, size) =
            (ChaCha8Rng::seed_from_u64(seed), wanted.size.as_ref().map(size).transpose()?);
        Ok(Self {
            random,
            size,
            difficulty: wanted.difficulty,
            is_unsolvable: wanted.unsolvable,
            options,
            budget,
        })
    }

    /// Two sides, each within `range`. One number stands for both.
    pub fn sides(
        &self,
        usual: (usize, usize),
        range: std::ops::RangeInclusive<usize>,
    ) -> Result<(usize, usize)> {
        let sides = self.size.map_or(usual, |(first, second)| (first, second.unwrap_or(first)));
        if range.contains(&sides.0) && range.contains(&sides.1) {
            return Ok(sides);
        }
        Err(Error::new(
            Source::Option,
            format!("a size here is from {} to {}", range.start(), range.end()),
        )
        .into())
    }

    /// A size that is one number: how many there are of `what`.
    pub fn count(
        &self,
        usual: usize,
        range: std::ops::RangeInclusive<usize>,
        what: &str,
    ) -> Result<usize> {
        match self.size {
            Some((_, Some(_))) => Err(Error::new(
                Source::Option,
                format!("the size here is one number, that of {what}"),
            )
            .into()),
            _ => self.sides((usual, usual), range).map(|(count, _)| count),
        }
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
