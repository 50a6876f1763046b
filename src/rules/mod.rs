//! The rule language: a file that states a kind of puzzle, and the kind that it yields.
//!
//! A module imports only those above it in this table. `tests/imports.rs` holds the code to that.
//!
//! | Stage | Module | Its job |
//! |---|---|---|
//! | Syntax | `shipped` | Holds the rule files that come with the program |
//! | | `heading` | Reads a file's opening comment |
//! | | `syntax` | Parses a file, once, into a program |
//! | Types | `types` | Checks that program |
//! | Expansion | `term` | What an expression comes to, over unknowns |
//! | | `value` | Lists of terms, and the sets that variables range over |
//! | | `notation` | Cuts a puzzle's text into cells, parts and tokens |
//! | | `instance` | One puzzle: its board, its sets and its data |
//! | | `geometry` | The words about the board |
//! | | `eval` | Runs expressions on unknowns, to give terms |
//! | | `interpret` | Runs them on a finished answer, apart from `eval`, to check it |
//! | | `boxes` | Finds the boxes that the rules go through |
//! | | `load` | Makes an instance from a text or a layout |
//! | Kind | `options` | The options that every file has |
//! | | `pencil` | Reads and writes a pencil puzzle's answer |
//! | | `about` | Describes the kind |
//! | | `drawing` | Draws a puzzle |
//! | | `link` | Turns puzz.link's addresses into puzzles and back |
//! | | `play` | What a player or a setter can do on the board |
//! | | `unknowns` | Turns the terms of a file of unknowns into a model |
//! | | `moves` | Turns those of a file of moves into a space, or a task for the planner |
//! | | `data_set` | Gives a puzzle's prompt and fingerprint |
//! | | `generate` | Makes puzzles |
//! | | `kind` | Joins all that into a kind |

mod about;
mod boxes;
mod data_set;
mod drawing;
mod eval;
mod generate;
mod geometry;
mod heading;
mod instance;
mod interpret;
mod kind;
mod link;
mod load;
mod moves;
mod notation;
mod options;
mod pencil;
mod play;
mod shipped;
mod syntax;
mod term;
#[cfg(test)]
mod tests;
mod types;
mod unknowns;
mod value;

pub(crate) use about::rules_in_words;
pub(crate) use heading::Heading;
pub(crate) use kind::compile;
pub(crate) use shipped::{ShippedFile, shipped_files};
pub(crate) use syntax::declares_link;
#[cfg(feature = "cli")]
pub(crate) use syntax::vocabulary;
