//! The part of a graph that a solution selects.

use itertools::Itertools;

use super::{Fact, Solution};

/// An undirected graph on the nodes `0..len`, with no edge repeated.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// Node `n`'s neighbours are `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Graph {
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let edges: Vec<_> = edges.into_iter().collect();
        let mut starts = vec![0u32; nodes + 1];
        for &(a, b) in &edges {
            starts[a] += 1;
            starts[b] += 1;
        }
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut targets = vec![0; 2 * edges.len()];
        for (from, to) in edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            starts[from] -= 1;
            targets[starts[from] as usize] = to as u32;
        }
        Self { starts, targets }
    }

    /// By point, the numbers of the pieces of line that end there.
    pub(super) fn meetings(ends: &[[usize; 2]]) -> Vec<Vec<usize>> {
        let mut meetings = vec![vec![]; ends.iter().flatten().max().map_or(0, |last| last + 1)];
        for (piece, ends) in ends.iter().enumerate() {
            for &point in ends {
                meetings[point].push(piece);
            }
        }
        meetings
    }

    /// The graph whose nodes are pieces of line, each a neighbour of those that share an end with it.
    pub fn of_pieces(ends: &[[usize; 2]]) -> Self {
        let meetings = Self::meetings(ends);
        let pairs = meetings.iter().flat_map(|pieces| pieces.iter().copied().tuple_combinations());
        Self::new(ends.len(), pairs.sorted_unstable().dedup())
    }

    /// The graph whose nodes are pieces of line and then their points, with each piece between its ends.
    pub fn of_pieces_and_points(ends: &[[usize; 2]]) -> Self {
        let points = Self::meetings(ends).len();
        let links =
            ends.iter().enumerate().flat_map(|(piece, it)| it.map(|end| (piece, ends.len() + end)));
        Self::new(ends.len() + points, links)
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The connected groups of the nodes that `is_in` accepts.
    pub fn groups(&self, is_in: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut waiting: Vec<bool> = (0..self.nodes()).map(is_in).collect();
        let mut groups = vec![];
        for first in 0..waiting.len() {
            if !std::mem::take(&mut waiting[first]) {
                continue;
            }
            let mut group = vec![first];
            let mut done = 0;
            while let Some(&node) = group.get(done) {
                let around = self.neighbours(node);
                group.extend(around.filter(|&next| std::mem::take(&mut waiting[next])));
                done += 1;
            }
            groups.push(group);
        }
        groups
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        let range = self.starts[node] as usize..self.starts[node + 1] as usize;
        self.targets[range].iter().map(|&next| next as usize)
    }
}

/// A graph, and for each node the fact that makes it a member.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub graph: Graph,
    pub members: Vec<Fact>,
}

impl Region {
    /// The connected groups of members.
    pub(super) fn groups(&self, solution: &Solution) -> Vec<Vec<usize>> {
        self.graph.groups(|node| solution.has(self.members[node]))
    }

    /// A group without a loop is a tree, and so has fewer edges than nodes.
    pub(super) fn has_loop(&self, solution: &Solution) -> bool {
        self.groups(solution).iter().any(|group| {
            let ends = group.iter().flat_map(|&node| self.graph.neighbours(node));
            ends.filter(|&next| solution.has(self.members[next])).count() >= 2 * group.len()
        })
    }

    /// Clauses that every connected region satisfies and `solution` breaks; none if it is
    /// connected. Each says that a path from a stray group to the largest crosses the group's rim.
    pub(super) fn cuts(&self, solution: &Solution) -> Vec<Vec<Fact>> {
        let mut groups = self.groups(solution);
        groups.sort_by_key(Vec::len);
        let Some((largest, strays)) = groups.split_last() else { return vec![] };
        let cut = |stray: &Vec<usize>| {
            let around = stray.iter().flat_map(|&node| self.graph.neighbours(node));
            let rim = around.map(|node| self.members[node]).filter(|&fact| !solution.has(fact));
            rim.chain([!self.members[stray[0]], !self.members[largest[0]]]).collect()
        };
        strays.iter().map(cut).collect()
    }
}
