//! Propagates "no loop" during the SAT search: a node that would close a loop stays out.
//!
//! The `NoLoop` propagator infers the same, but walks the path for each inference as it makes it. A forest
//! walks it only when it is asked for the reason, and so solves a hard Yin-Yang twice as fast.

use super::cnf::Lit;
use super::encode::Numbering;
use super::sat::Theory;
use super::trees::{NONE, Trees};
use super::{Graph, Region};

/// An estimate of the memory that one node takes, its edges and history included.
pub(super) const BYTES_PER_NODE: usize = 256;

/// `node` would join `ends`, which a path of members joins already.
#[derive(Clone, Copy, Default)]
struct Closing {
    node: usize,
    ends: [usize; 2],
}

enum Change {
    Assigned(Lit),
    Entered(usize),
    /// The tree of the first node was hung from the second node.
    Joined([usize; 2]),
}

/// The trees that the members so far form, over all the regions side by side.
pub(super) struct Forest {
    graph: Graph,
    /// The literal that makes each node a member.
    members: Vec<Lit>,
    /// By literal, a node that it makes a member; by node, the next node with the same literal.
    first_node: Vec<usize>,
    next_node: Vec<usize>,
    is_true: Vec<bool>,
    trees: Trees,
    /// Whether a node is a member for good, so that no reason need name it.
    settled: Vec<bool>,
    changes: Vec<Change>,
    /// For each decision level, the number of changes before it.
    levels: Vec<usize>,
    /// Deductions not yet handed over, each with its decision level.
    pending: Vec<(Closing, usize)>,
    /// By literal, why it was last propagated.
    causes: Vec<Closing>,
}

impl Forest {
    pub fn new(regions: &[&Region], numbering: &Numbering) -> Self {
        let mut members = vec![];
        let mut edges = vec![];
        for region in regions {
            let base = members.len();
            members.extend(region.members.iter().map(|&fact| numbering.lit(fact)));
            for a in 0..region.members.len() {
                let later = region.graph.neighbours(a).filter(|&b| b > a);
                edges.extend(later.map(|b| (base + a, base + b)));
            }
        }
        let lits = members.iter().map(|lit| (lit.index() | 1) + 1).max().unwrap_or(0);
        let mut first_node = vec![NONE; lits];
        let chain =
            |(node, lit): (usize, &Lit)| std::mem::replace(&mut first_node[lit.index()], node);
        Self {
            graph: Graph::new(members.len(), edges),
            next_node: members.iter().enumerate().map(chain).collect(),
            first_node,
            is_true: vec![false; lits],
            trees: Trees::new(members.len()),
            settled: vec![false; members.len()],
            changes: vec![],
            levels: vec![],
            pending: vec![],
            causes: vec![Closing::default(); lits],
            members,
        }
    }

    fn enter(&mut self, node: usize) {
        let Self { graph, trees, members, is_true, pending, .. } = self;
        let level = self.levels.len();
        for (i, a) in graph.neighbours(node).enumerate().filter(|&(_, a)| trees.label[a] != NONE) {
            let mut earlier = graph.neighbours(node).take(i);
            if let Some(b) = earlier.find(|&b| trees.label[a] == trees.label[b]) {
                pending.push((Closing { node, ends: [a, b] }, level));
                return;
            }
        }
        trees.label[node] = node;
        self.settled[node] = level == 0;
        self.changes.push(Change::Entered(node));
        for next in graph.neighbours(node) {
            if trees.label[next] == NONE {
                continue;
            }
            let edge = trees.by_size([node, next]);
            let is_open = |gap: usize| !is_true[(!members[gap]).index()];
            trees.each_gap(graph, edge, is_open, |node, ends| {
                pending.push((Closing { node, ends }, level));
            });
            trees.join(edge);
            self.changes.push(Change::Joined(edge));
        }
    }
}

impl Theory for Forest {
    fn observed(&self) -> &[Lit] {
        &self.members
    }

    fn assign(&mut self, lit: Lit) {
        // The solver repeats assignments that hold for good.
        if std::mem::replace(&mut self.is_true[lit.index()], true) {
            return;
        }
        self.changes.push(Change::Assigned(lit));
        let mut node = self.first_node[lit.index()];
        while node != NONE {
            self.enter(node);
            node = self.next_node[node];
        }
    }

    fn decide(&mut self) {
        self.levels.push(self.changes.len());
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&kept) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        self.pending.retain(|&(_, found_at)| found_at <= level);
        for change in self.changes.drain(kept..).rev() {
            match change {
                Change::Assigned(lit) => self.is_true[lit.index()] = false,
                Change::Entered(node) => self.trees.label[node] = NONE,
                Change::Joined(edge) => self.trees.part(edge),
            }
        }
    }

    fn propagate(&mut self) -> Option<Lit> {
        while let Some((closing, _)) = self.pending.pop() {
            let lit = !self.members[closing.node];
            if !self.is_true[lit.index()] {
                self.causes[lit.index()] = closing;
                return Some(lit);
            }
        }
        None
    }

    /// The path between two members never changes while both stay, so it can be found late.
    fn explain(&mut self, lit: Lit, clause: &mut Vec<Lit>) {
        clause.push(lit);
        if !self.levels.is_empty() {
            let path = self.trees.path(self.causes[lit.index()].ends);
            clause.extend(path.filter(|&node| !self.settled[node]).map(|it| !self.members[it]));
        }
    }
}
