//! The parts of terms that are about the whole board: its lines and its groups.

use std::sync::Arc;

use itertools::Itertools;

use super::{Fault, Slot, Term};
use crate::constraint::{End, Graph};
use crate::grid::Grid;
use crate::rules::syntax::Connectivity;

/// That the pieces of line that are drawn are connected, or form a loop, a path or no loop.
pub(in crate::rules) struct Lines {
    pub connectivity: Connectivity,
    /// The two points that each piece joins. They are numbered from 0.
    pub ends: Vec<[usize; 2]>,
    pub drawn: Vec<Term>,
}

impl Lines {
    pub(super) fn holds(&self, slots: &impl Fn(Slot) -> i64) -> Result<bool, &Fault> {
        let drawn: Vec<i64> =
            self.drawn.iter().map(|it| it.value(slots)).collect::<Result<_, _>>()?;
        let mut degrees = vec![0; 2 * self.ends.len()];
        for (ends, is_drawn) in self.ends.iter().zip(&drawn) {
            for &point in ends.iter() {
                degrees[point] += is_drawn;
            }
        }
        let groups = Graph::of_pieces(&self.ends).groups(|piece| drawn[piece] == 1).len();
        let points = degrees.iter().filter(|&&degree| degree > 0).count();
        let has_loop = drawn.iter().sum::<i64>() as usize + groups > points;
        let is_one_line = groups == 1 && degrees.iter().all(|&degree| degree <= 2);
        Ok(match self.connectivity {
            Connectivity::Connected => groups <= 1,
            Connectivity::Loop => is_one_line && has_loop,
            Connectivity::Path => is_one_line && !has_loop,
            Connectivity::NoLoop => !has_loop,
        })
    }
}

/// That lines run from end to end, with no branch, and join like ends.
pub(in crate::rules) struct Joins {
    pub ends: Grid<End>,
    /// For each of the grid's edges, in their order.
    pub drawn: Vec<Term>,
}

impl Joins {
    pub(super) fn holds(&self, slots: &impl Fn(Slot) -> i64) -> Result<bool, &Fault> {
        let ends = self.ends.values();
        let mut pieces = vec![];
        for ((a, b), drawn) in self.ends.edges().zip(&self.drawn) {
            if drawn.value(slots)? == 1 {
                pieces.push((self.ends.number(a), self.ends.number(b)));
            }
        }
        let graph = Graph::new(ends.len(), pieces.iter().copied());
        let fits = |cell: usize| match graph.neighbours(cell).count() {
            1 => ends[cell] != End::No,
            0 | 2 => ends[cell] == End::No,
            _ => false,
        };
        let is_plain =
            |line: &Vec<usize>| line.iter().filter_map(|&it| ends[it].colour()).all_equal();
        Ok((0..ends.len()).all(fits) && graph.groups(|_| true).iter().all(is_plain))
    }
}

/// The way that a layer, or a list of cells, joins cells into groups.
pub(in crate::rules) struct Grouping {
    pub layer: Option<usize>,
    /// Each two adjacent cells, and the truth that they are joined. It meets no fault.
    pub joins: Vec<([usize; 2], Term)>,
    /// By cell, its neighbours, each with the number of their join.
    pub around: Vec<Vec<(usize, usize)>>,
    /// By cell, the slot whose value joins it to its like.
    pub colours: Vec<Option<Slot>>,
    /// Whether adjacent cells of one group are always joined.
    pub is_induced: bool,
    pub is_known: bool,
    /// The weights that give a group's size.
    pub ones: Arc<[i64]>,
}

impl Grouping {
    pub fn new(
        layer: Option<usize>,
        joins: Vec<([usize; 2], Term)>,
        colours: Vec<Option<Slot>>,
        is_induced: bool,
    ) -> Self {
        let mut around = vec![vec![]; colours.len()];
        for (number, &([a, b], _)) in joins.iter().enumerate() {
            around[a].push((b, number));
            around[b].push((a, number));
        }
        let is_known = joins.iter().all(|(_, is_joined)| is_joined.known().is_some());
        Self {
            layer,
            joins,
            around,
            is_induced,
            is_known,
            ones: vec![1; colours.len()].into(),
            colours,
        }
    }

    /// The cells of the group that holds one, in reading order.
    pub fn members(&self, cell: usize, slots: &impl Fn(Slot) -> i64) -> Vec<usize> {
        let mut members = crate::ordered::IndexSet::from_iter([cell]);
        let mut done = 0;
        while let Some(&cell) = members.get_index(done) {
            for &(next, join) in &self.around[cell] {
                let (_, is_joined) = &self.joins[join];
                if is_joined.value(slots).is_ok_and(|it| it == 1) {
                    members.insert(next);
                }
            }
            done += 1;
        }
        itertools::sorted(members).collect()
    }
}
