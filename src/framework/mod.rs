//! What a kind of puzzle is, and what the engines need of it. It knows no kind.

mod any_plan;
mod edit;
mod effort;
mod estimate;
mod expression;
mod form;
mod game;
mod genre;
mod grid_editor;
mod kind;
mod moves;
mod order;
mod play;
mod puzzle;
pub(crate) mod setting;
mod specs;
mod values;

pub(crate) use any_plan::{Patience, Searches};
pub(crate) use edit::{Command, Editable, undrawn_region};
pub(crate) use effort::Effort;
pub(crate) use estimate::{Estimate, Overestimate, Trial};
pub(crate) use expression::{Attempt, Calculating, Combining, ExpressionPuzzle, Narrating, Take};
pub(crate) use form::FormEditor;
pub(crate) use game::{Game, Halt, Outcome};
pub(crate) use genre::Genre;
pub(crate) use grid_editor::{Brush, Frame, GridEditor};
pub(crate) use kind::{About, Nouns, Reader};
pub use kind::{Family, Kind};
pub(crate) use moves::{MovePuzzle, NoPlan, Plan, Planning, Plans, Replaying, Verdict};
pub(crate) use order::{Order, blank_grid, count_help, sides_help};
pub(crate) use play::{Field, Pick, Turn, Unknown, check_choices, chosen, offered};
pub(crate) use puzzle::{Checking, DataSetPuzzle, Puzzle};
pub(crate) use values::{
    Answers, Claim, ConstraintPuzzle, Explaining, Exported, LinkingVerb, Mark, Partner, Playing,
    Solving, Suggesting, Suggestion, UnusedLemmas, suggest_facts,
};
