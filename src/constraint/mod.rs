//! The constraint engine: finds values that satisfy named rules.
//!
//! A [`Model`] states the rules over finite-domain variables. [`Solutions`] encodes it as clauses
//! for CaDiCaL and lists its solutions, each once; running dry proves that there are no more.

mod cnf;
mod deduce;
mod dimacs;
mod encode;
mod forest;
mod formula;
mod model;
mod network;
mod region;
mod sat;
mod solutions;
mod solver;
mod study;
#[cfg(test)]
mod tests;
mod trees;

pub(crate) use deduce::{Deducer, Deduction};
pub(crate) use dimacs::dimacs;
pub(crate) use formula::{Fact, Formula, Var};
pub(crate) use model::{Constraint, Model, Solution};
pub(crate) use region::{Graph, Region};
pub(crate) use solutions::Solutions;
pub(crate) use study::{Oracle, Study};
