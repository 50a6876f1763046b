//! Keeps the trees that the members form, and so sees which node would close a loop when two are joined.

use std::sync::Arc;

use super::NoLoop;
use crate::constraint::Region;
use crate::constraint::propagators::{Change, Found, Known, Tracker, Why};
use crate::constraint::trees::{NONE, Trees};

pub(super) struct Closings {
    no_loop: Arc<NoLoop>,
    trees: Trees,
    /// Each time that the tree of the first node was hung from the second node.
    joins: Vec<[usize; 2]>,
    /// For each member, the number of joins before it.
    joins_before: Vec<usize>,
    /// Nodes that touch two trees that are being joined, each with a neighbour in either.
    gaps: Vec<(usize, [usize; 2])>,
}

impl Closings {
    pub fn new(no_loop: Arc<NoLoop>) -> Self {
        let trees = Trees::new(no_loop.0.members.len());
        Self { no_loop, trees, joins: vec![], joins_before: vec![], gaps: vec![] }
    }

    fn enter(&mut self, node: usize, known: &Known, found: &mut Found<'_>) {
        let Self { no_loop, trees, joins, gaps, .. } = self;
        let Region { graph, members } = &no_loop.0;
        if no_loop.would_close(node, trees, found) {
            return;
        }
        trees.label[node] = node;
        for next in graph.neighbours(node) {
            if trees.label[next] == NONE {
                continue;
            }
            let edge = trees.by_size([node, next]);
            let is_open = |gap: usize| !known.is(!members[gap]);
            trees.each_gap(graph, edge, is_open, |gap, ends| gaps.push((gap, ends)));
            trees.join(edge);
            joins.push(edge);
        }
        for (gap, ends) in gaps.drain(..) {
            found.add(!members[gap], Why::WouldClose, || {
                trees.path(ends).map(|it| members[it]).collect()
            });
        }
    }
}

impl Tracker for Closings {
    fn notice(&mut self, change: Change, known: &Known, found: &mut Found<'_>) -> bool {
        if change.truth == Some(true) {
            self.joins_before.push(self.joins.len());
            self.enter(change.place, known, found);
        }
        false
    }

    fn retract(&mut self, change: Change) {
        if change.truth != Some(true) {
            return;
        }
        let Some(kept) = self.joins_before.pop() else { return };
        for join in self.joins.drain(kept..).rev() {
            self.trees.part(join);
        }
        self.trees.label[change.place] = NONE;
    }
}
