//! The kinds of puzzle. Each has a folder, and one line in the list below.

mod kind;
mod logic_grid;
mod paganitzu;
mod placement;
mod puzzle;
mod yin_yang;

use std::sync::LazyLock;

pub(crate) use kind::{About, Nouns};
pub use kind::{Family, Kind};
pub(crate) use puzzle::{Answers, ConstraintPuzzle, MovePuzzle, Plan, Puzzle, Replay};

/// Every built-in kind.
pub fn kinds() -> &'static [Kind] {
    static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
        vec![
            yin_yang::kind(), //
            logic_grid::kind(),
            paganitzu::kind(),
            placement::kind(),
        ]
    });
    &KINDS
}
