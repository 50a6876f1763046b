//! The constraint engine: finds values that satisfy named rules.
//!
//! A [`Model`] states the rules over finite-domain variables. [`Solutions`] encodes it as clauses
//! for CaDiCaL and lists its solutions, each once; running dry proves that there are no more.

mod base;
mod clash;
mod cnf;
mod deduce;
mod dimacs;
mod encode;
mod encoded;
mod forest;
mod formula;
mod index;
mod lists;
mod lookahead;
mod model;
mod note;
mod packing;
pub(crate) mod propagators;
mod region;
mod routes;
mod sampler;
mod sat;
mod solutions;
mod solver;
mod switches;
mod team;
#[cfg(test)]
mod tests;
mod theory;
mod trees;
mod unit_propagation;

pub(crate) use base::{Base, Key, Owner};
pub(crate) use clash::Clash;
pub(crate) use deduce::{Deducer, Deduction, Detail, Rank, Tally, Technique, false_patterns};
pub(crate) use dimacs::dimacs;
pub(crate) use encoded::{EncodedModel, Oracle};
pub(crate) use formula::{Fact, Formula, Var};
pub(crate) use model::{Basis, Constraint, Model, Solution};
pub(crate) use note::{Note, Proof, Test, Unit};
pub(crate) use region::{Graph, Region};
pub(crate) use routes::{End, Routes};
pub(crate) use sampler::{Sample, Sampler};
pub(crate) use solutions::Solutions;
