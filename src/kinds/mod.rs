//! The kinds of puzzle. Each has a folder, and one line in the list below.

mod game;
pub(crate) mod hanoi;
mod kind;
pub(crate) mod lights_out;
mod logic_grid;
pub(crate) mod numbers;
mod order;
pub(crate) mod paganitzu;
mod placement;
mod play;
mod puzzle;
pub(crate) mod river;
mod sokoban;
pub(crate) mod yin_yang;

use std::sync::LazyLock;

pub(crate) use game::{Game, Halt, Outcome};
pub(crate) use kind::{About, Nouns, Reader};
pub use kind::{Family, Kind};
pub(crate) use order::{Draft, Order, blank_grid};
pub(crate) use play::{
    Brush, Field, Frame, Pick, Stencil, Turn, Unknown, check_choices, chosen, offered,
};
pub(crate) use puzzle::{
    Answers, Attempt, ConstraintPuzzle, ExpressionPuzzle, Mark, MovePuzzle, Partner, Plan, Plans,
    Puzzle, Specimen, Take,
};

/// Every built-in kind.
pub fn kinds() -> &'static [Kind] {
    static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
        let built_in = [
            yin_yang::kind(),
            logic_grid::kind(),
            paganitzu::kind(),
            placement::kind(),
            numbers::kind(),
            lights_out::kind(),
            hanoi::kind(),
            river::kind(),
            sokoban::kind(),
        ];
        built_in.into_iter().chain(crate::rules::shipped()).collect()
    });
    &KINDS
}
