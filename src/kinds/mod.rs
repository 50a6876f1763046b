//! The kinds of puzzle. Each has a folder, and one line in the list below.

mod edit;
mod effort;
mod estimate;
mod expression;
mod form;
mod game;
mod genre;
pub(crate) mod hanoi;
mod haste;
mod kind;
pub(crate) mod lights_out;
mod logic_grid;
mod moves;
pub(crate) mod numbers;
mod order;
pub(crate) mod paganitzu;
mod placement;
mod play;
mod puzzle;
pub(crate) mod river;
pub(crate) mod setting;
mod sokoban;
mod stencil;
mod values;
pub(crate) mod yin_yang;

pub(crate) use edit::{Command, Editable, undrawn_region};
pub(crate) use effort::Effort;
pub(crate) use estimate::{Estimate, Overestimate, Trial};
pub(crate) use expression::{Attempt, ExpressionPuzzle, Take};
pub(crate) use form::FormEditor;
pub(crate) use game::{Game, Halt, Outcome};
pub(crate) use genre::Genre;
pub(crate) use haste::{Patience, Searches};
pub(crate) use kind::{About, Nouns, Reader};
pub use kind::{Family, Kind};
pub(crate) use moves::{MovePuzzle, NoPlan, Plan, Plans, Verdict};
pub(crate) use order::{Order, blank_grid, count_help, sides_help};
pub(crate) use play::{Field, Pick, Turn, Unknown, check_choices, chosen, offered};
pub(crate) use puzzle::{Puzzle, Specimen};
pub(crate) use stencil::{Brush, Frame, Stencil};
pub(crate) use values::{
    Answers, Claim, ConstraintPuzzle, Copula, Exported, Mark, Partner, Suggestion, UnusedLemmas,
    suggest_facts,
};

/// The kinds that are written in Rust.
pub(crate) fn built_in() -> Vec<Kind> {
    vec![
        yin_yang::kind().of_genre(Genre::Shading),
        logic_grid::kind()
            .sized_as("Items and categories, as 5x4; up to 8")
            .of_genre(Genre::Reasoning),
        paganitzu::kind().of_genre(Genre::Moves),
        placement::kind().of_genre(Genre::Objects),
        numbers::kind().of_genre(Genre::Reasoning),
        lights_out::kind().of_genre(Genre::Moves),
        hanoi::kind().of_genre(Genre::Moves),
        river::kind().of_genre(Genre::Moves),
        sokoban::kind().of_genre(Genre::Moves),
    ]
}
