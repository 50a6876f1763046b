//! What the university exercises need beyond requests: their files, and their Prolog goals.

mod compare;
mod goals;
#[cfg(test)]
mod tests;

pub use compare::Comparison;
pub(crate) use compare::FileComparison;
pub use goals::query;

use crate::kinds::paganitzu::maze;
use crate::kinds::yin_yang::asp;
use crate::protocol::{Error, Source, Stop};
use crate::text::Text;

/// The ASP program that solves the facts of [`yin_yang_facts`].
pub const YIN_YANG_KB: &str = asp::RULES;

/// A square Yin-Yang board as ASP facts.
pub fn yin_yang_facts(puzzle: &str) -> Result<String, Error> {
    Text::new(puzzle, Source::Puzzle).and_then(asp::square_facts).map_err(Stop::into_error)
}

/// The board that an answer set's atoms `gridsize(N)` and `_drawcircle(Row,Column,Colour)` draw.
pub fn yin_yang_board<'a>(atoms: impl IntoIterator<Item = &'a str>) -> Result<String, Error> {
    asp::board(atoms).map_err(Stop::into_error)
}

/// A Paganitzu maze without its title, comments and trailing spaces.
pub fn plain_maze(puzzle: &str) -> Result<String, Error> {
    let sheet = Text::new(puzzle, Source::Puzzle).and_then(maze::read).map_err(Stop::into_error)?;
    Ok(sheet.grid.write(|tile| tile.symbol()))
}
