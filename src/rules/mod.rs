//! The rule language: a file that states a kind of puzzle, and the kind that it yields.
//!
//! A file is parsed (`syntax`) and type-checked (`types`) once. For each puzzle, an `instance` fixes
//! its sizes and data. The evaluator (`eval`) then runs the file's expressions on unknowns, to give
//! the terms (`term`) that `finds` turns into a model and `moves` into a space. Apart from all that,
//! `interpret` runs them on a finished answer, to check it. `pencil` reads, writes and draws the puzzles
//! of a file that has clues or looks, `looks` draws the states of a file of moves, and `link` turns them into puzz.link's addresses and back.

mod data_set;
mod eval;
mod generate;
mod geometry;
mod heading;
mod instance;
mod interpret;
mod kind;
mod labels;
mod layers;
mod link;
mod looks;
mod moves;
mod page;
mod pencil;
mod picture;
mod play;
mod shipped;
mod split;
mod syntax;
mod term;
#[cfg(test)]
mod tests;
mod types;
mod unknowns;
mod value;

pub(crate) use heading::Heading;
pub(crate) use kind::{compile, rules_in_words};
pub(crate) use shipped::{ShippedFile, shipped_files};
pub(crate) use syntax::declares_link;
#[cfg(feature = "cli")]
pub(crate) use syntax::vocabulary;
