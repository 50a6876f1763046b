//! A puzzle engine. It solves a puzzle and proves the answer unique, cheapest or impossible, counts
//! solutions, and checks other people's answers.
//!
//! Everything is a [`Verb`] applied to a [`Kind`] of puzzle: build a [`Request`], [`run`] it, and
//! read the [`Reply`]. Puzzles and answers are text, as in files. The library does no I/O.
//!
//! ```
//! use quandary::{Request, Status, Verb};
//!
//! let board = "......\n..1..1\n..0...\n.0..00\n...1..\n..1...";
//! let solved = quandary::run(&Request::new(Verb::Solve, "yin-yang").puzzle(board));
//! assert_eq!(solved.unique, Some(true));
//!
//! let check = Request::new(Verb::Check, "yin-yang").puzzle(board).answer(solved.answer.unwrap());
//! assert_eq!(quandary::run(&check).status, Status::Correct);
//! ```

mod book;
mod budget;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod constraint;
pub mod course;
#[doc(hidden)]
pub mod dataset;
mod grid;
mod kinds;
mod picture;
mod protocol;
mod rules;
mod runner;
mod search;
mod symmetry;
#[cfg(test)]
mod testing;
mod text;
mod verbs;
mod wording;

pub use book::book;
pub use budget::Monitor;
pub use kinds::{Family, Kind, kinds};
pub use protocol::{
    Choice, Control, Difficulty, Error, Integer, Limit, MAX_TEXT_BYTES, OptionSpec, OptionType,
    Reason, Reply, Request, Source, Stats, Status, Step, Verb, schema,
};
pub use runner::{Runner, run};
