//! What can be done with a puzzle. Each verb is written once for each engine, and names no kind.

mod audit;
mod check;
mod count;
mod draw;
mod estimate;
mod explain;
mod export;
mod generate;
mod play;
mod print;
mod solve;
mod statements;

use std::fmt;

pub(crate) use audit::audit;
pub(crate) use check::{Optimum, check};
pub(crate) use count::count;
pub(crate) use draw::{draw, draw_pages, scene};
#[cfg(test)]
pub(crate) use explain::tests::assert_explained;
pub(crate) use explain::{Positions, explain, walk_through};
pub(crate) use export::export;
pub(crate) use generate::{GENERATOR, Made, generate, grade, search};
pub(crate) use play::{edit, edit_form, play};
pub(crate) use solve::{solve, solve_as_asked};

use crate::framework::Nouns;
use crate::wording::{counted, grouped};

/// Takes an answer in pieces, in place of a reply's `answer`.
pub(crate) type Sink<'s> = Option<&'s mut dyn fmt::Write>;

/// `cost 78, 38 moves`, or just `7 moves` where each costs 1.
fn measure(cost: &impl fmt::Display, moves: &impl fmt::Display, nouns: Nouns) -> String {
    let length = counted(moves, nouns.step);
    if grouped(cost) == grouped(moves) {
        length
    } else {
        format!("cost {}, {length}", grouped(cost))
    }
}
