//! Sets puzzles of clues, from their rules alone.
//!
//! A kind's [`Drafter`] draws an answer on a [`Canvas`], and reads off every clue that holds of it.
//! [`climb`] varies that draft where it is weakest, until it has one solution. `carve` then drops the
//! clues that the [`Aim`] can do without.

mod aim;
mod canvas;
mod carve;
mod climb;
mod givens;
mod pattern;
mod settle;

pub(crate) use aim::{Aim, Needed};
pub(crate) use canvas::{Canvas, Layer};
pub(crate) use carve::{Carving, carve_pool};
pub(crate) use climb::{Drafter, Pool, Trouble, climb};
pub(crate) use givens::{Givens, set_givens};
pub(crate) use pattern::read_pattern;
pub(crate) use settle::settle;
