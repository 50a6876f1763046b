//! A puzzle engine. It solves a puzzle and proves the answer unique, cheapest or impossible, checks
//! other people's answers, explains the steps, draws them, and makes new puzzles.
//!
//! Everything is a [`Verb`] applied to a [`Kind`] of puzzle: build a [`Request`], [`run`] it, and
//! read the [`Reply`]. Puzzles and answers are text, as in files. The library does no I/O; depend on
//! it with `default-features = false` to leave the command line out.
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
//!
//! [`Kind::options`] lists what a verb takes.
//!
//! ```
//! use quandary::{Difficulty, Request, Verb, run};
//!
//! let order = Request::new(Verb::Generate, "logic-grid").option("size", "4x3");
//! let made = run(&order.option("difficulty", "easy").option("seed", 7));
//! let explained = run(&Request::new(Verb::Explain, "logic-grid").puzzle(made.puzzle.unwrap()));
//! assert_eq!(explained.difficulty, Some(Difficulty::Easy));
//! for step in explained.steps.unwrap() {
//!     println!("{}", step.text);
//! }
//! ```
//!
//! A rule file is a kind like any other.
//!
//! ```
//! use quandary::{Kind, Verb, run};
//!
//! let pair = Kind::from_rules("find x: 1..9\nfind y: 1..9\nrule \"they make twelve\": x * y = 12")?;
//! assert_eq!(run(&pair.request(Verb::Count)).count, Some(4.into()));
//! # Ok::<(), quandary::Error>(())
//! ```
//!
//! Bad input and limits are replies too. A [`Runner`] can also be cancelled, through a [`Monitor`].
//!
//! ```
//! use std::time::Duration;
//! use quandary::{Limit, Request, Runner, Status, Verb};
//!
//! let mut runner = Runner::new().time_cap(Duration::from_millis(50));
//! let count = |board: &str| Request::new(Verb::Count, "yin-yang").puzzle(board);
//!
//! let error = runner.run(&count("1.\n.x")).error.unwrap();
//! assert_eq!((error.line, error.column), (Some(2), Some(2)));
//!
//! let reply = runner.run(&count(&(".".repeat(30) + "\n").repeat(30)));
//! assert_eq!((reply.status, reply.reason), (Status::Unknown, Some(Limit::Time)));
//! ```
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "some code serves only that")
)]

mod board;
#[cfg(feature = "cli")]
mod book;
mod budget;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod constraint;
mod cores;
mod course;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod dataset;
mod english;
mod framework;
mod grid;
mod heap;
mod kinds;
mod ordered;
mod picture;
mod planner;
mod protocol;
#[cfg(feature = "cli")]
mod recognise;
mod rules;
mod runner;
mod search;
mod symmetry;
#[cfg(test)]
mod testing;
mod text;
mod verbs;
mod wording;

// The hidden modules serve the program and the Python package alone, and change without notice.
pub use budget::Monitor;
pub use catalogue::kinds;
#[cfg(fuzzing)]
pub use course::query;
pub use framework::{Family, Kind};
pub use heap::Metered;
pub use protocol::{
    Choice, Control, Difficulty, Error, Integer, Limit, MAX_TEXT_BYTES, OptionSpec, OptionType,
    Reading, Reason, Reply, Request, Source, Stats, Status, Step, Verb, schema,
};
pub use runner::{Runner, run};

/// What the fuzzer needs to reach the readers that no request leads to.
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing {
    use crate::{Error, Kind, Runner};

    pub fn recipe_error(text: &str) -> Option<Error> {
        crate::book::Recipe::read(text, &Kind::named).err().map(|stop| stop.into_error())
    }

    pub fn recognise(text: &str, runner: Runner, patience: std::time::Duration) {
        crate::recognise::recognise(text, runner, patience);
    }
}
