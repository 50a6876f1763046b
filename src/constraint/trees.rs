//! Disjoint trees that can be joined, parted again in reverse order, and asked for paths.

use std::iter::successors;

use super::Graph;

/// In place of a node.
pub(super) const NONE: usize = usize::MAX;

pub(super) struct Trees {
    /// The name of each node's tree, which is one of its nodes; `NONE` for a node in no tree.
    pub label: Vec<usize>,
    /// By label, the number of nodes.
    size: Vec<usize>,
    /// Links the nodes of each tree in a ring.
    ring: Vec<usize>,
    parent: Vec<usize>,
    /// The label that each join replaced.
    replaced: Vec<usize>,
    /// The number of the last path query that visited each node.
    visited: Vec<u64>,
    queries: u64,
}

impl Trees {
    pub fn new(nodes: usize) -> Self {
        Self {
            label: vec![NONE; nodes],
            size: vec![1; nodes],
            ring: (0..nodes).collect(),
            parent: vec![NONE; nodes],
            replaced: vec![],
            visited: vec![0; nodes],
            queries: 0,
        }
    }

    /// Two nodes, the one in the smaller tree first.
    pub fn by_size(&self, [a, b]: [usize; 2]) -> [usize; 2] {
        if self.size[self.label[a]] <= self.size[self.label[b]] { [a, b] } else { [b, a] }
    }

    /// The nodes of the tree that holds `node`.
    fn nodes_with(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), move |&at| Some(self.ring[at]).filter(|&next| next != node))
    }

    /// Visits each open node that touches two trees, with a neighbour in either. It would close a loop
    /// once they are joined.
    #[inline]
    pub fn each_gap(
        &self,
        graph: &Graph,
        [small, large]: [usize; 2],
        is_open: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, [usize; 2]),
    ) {
        for a in self.nodes_with(small) {
            for gap in graph.neighbours(a).filter(|&gap| self.label[gap] == NONE && is_open(gap)) {
                if let Some(b) = graph.neighbours(gap).find(|&b| self.label[b] == self.label[large])
                {
                    visit(gap, [a, b]);
                }
            }
        }
    }

    /// Adds an edge between two trees, in time that grows with the first.
    pub fn join(&mut self, [small, large]: [usize; 2]) {
        let old = self.label[small];
        let new = self.label[large];
        self.replaced.push(old);
        self.relabel(small, new);
        self.size[new] += self.size[old];
        self.ring.swap(small, large);
        // The edges on the way up from `small` turn round, so that its tree hangs from `large`.
        let mut at = small;
        let mut above = large;
        while at != NONE {
            let old_parent = self.parent[at];
            self.parent[at] = above;
            above = at;
            at = old_parent;
        }
    }

    /// Undoes the latest join that still stands.
    pub fn part(&mut self, [small, large]: [usize; 2]) {
        let old = self.replaced.pop().expect("parts match joins");
        self.ring.swap(small, large);
        self.size[self.label[large]] -= self.size[old];
        self.relabel(small, old);
        // Later joins may have turned the edge round.
        let lower = if self.parent[small] == large { small } else { large };
        self.parent[lower] = NONE;
    }

    fn relabel(&mut self, first: usize, label: usize) {
        let mut at = first;
        loop {
            self.label[at] = label;
            at = self.ring[at];
            if at == first {
                break;
            }
        }
    }

    /// The nodes on the path between two nodes of one tree, ends included, in no set order.
    pub fn path(&mut self, ends: [usize; 2]) -> impl Iterator<Item = usize> {
        self.queries += 1;
        // Climbing from both ends in turn keeps the work in proportion to the path.
        let [mut at, mut other] = ends;
        let top = loop {
            assert!(at != NONE || other != NONE, "the ends are in one tree");
            if at != NONE {
                if std::mem::replace(&mut self.visited[at], self.queries) == self.queries {
                    break at;
                }
                at = self.parent[at];
            }
            std::mem::swap(&mut at, &mut other);
        };
        let parent = &self.parent;
        let climb = move |end| {
            successors(Some(end), |&at| Some(parent[at])).take_while(move |&at| at != top)
        };
        ends.into_iter().flat_map(climb).chain([top])
    }
}
