//! A region's members form no loop.

mod tracker;

use std::sync::Arc;

use itertools::Itertools;

use super::bits::Bits;
use super::{Found, Known, Propagator, Reach, RegionRule, Tracker, Why};
use crate::constraint::trees::{NONE, Trees};
use crate::constraint::{Fact, Formula, Model, Region, Solution};
use crate::protocol::Result;

#[derive(Debug)]
pub(crate) struct NoLoop(pub Region);

impl NoLoop {
    /// If a node has two neighbours in one tree, it cannot be a member. Gives whether it has.
    fn would_close(&self, node: usize, trees: &mut Trees, found: &mut Found<'_>) -> bool {
        let Region { graph, members } = &self.0;
        let in_trees = graph.neighbours(node).filter(|&next| trees.label[next] != NONE);
        let ends = in_trees.tuple_combinations().find(|&(a, b)| trees.label[a] == trees.label[b]);
        let Some((a, b)) = ends else { return false };
        found.add(!members[node], Why::WouldClose, || {
            trees.path([a, b]).map(|it| members[it]).collect()
        });
        true
    }

    /// That there is a loop. Helpers pick some members, each of which has two neighbours among them.
    pub fn denial(&self, model: &mut Model<'_>) -> Formula {
        let Region { graph, members } = &self.0;
        let picked: Vec<Fact> = members.iter().map(|_| model.flag()).collect();
        let goes_on = |node: usize| {
            let has_two = Formula::at_least(2, graph.neighbours(node).map(|next| picked[next]));
            Formula::any([(!picked[node]).into(), Formula::all([members[node].into(), has_two])])
        };
        Formula::all((0..members.len()).map(goes_on).chain([Formula::any(picked.iter().copied())]))
    }
}

impl Propagator for NoLoop {
    fn facts(&self) -> Vec<Fact> {
        self.0.members.clone()
    }

    fn infer(&self, known: &Known, _: Reach, found: &mut Found<'_>) {
        let Region { graph, members } = &self.0;
        let mut trees = Trees::new(members.len());
        for node in (0..members.len()).filter(|&node| known.is(members[node])) {
            if self.would_close(node, &mut trees, found) {
                return;
            }
            trees.label[node] = node;
            for next in graph.neighbours(node) {
                if trees.label[next] != NONE {
                    trees.join(trees.by_size([node, next]));
                }
            }
        }
        for node in (0..members.len()).filter(|&node| known.is_open(members[node])) {
            self.would_close(node, &mut trees, found);
        }
    }

    fn tracker(self: Arc<Self>) -> Option<Box<dyn Tracker>> {
        Some(Box::new(tracker::Closings::new(self)))
    }

    fn holds(&self, solution: &Solution) -> bool {
        !self.0.has_loop(solution)
    }

    /// The nodes have ranks, and no member has two neighbours that are members of lower rank.
    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        let Region { graph, members } = &self.0;
        let ranks: Vec<Bits> =
            members.iter().map(|_| Bits::free(model, members.len() as u64)).collect();
        let mut clauses = vec![];
        let mut parents = vec![vec![]; members.len()];
        for a in 0..members.len() {
            model.make_room_for_clauses(256)?;
            for b in graph.neighbours(a).filter(|&b| b > a) {
                let mut unless = vec![!members[a], !members[b]];
                for (child, parent) in [(a, b), (b, a)] {
                    let is_parent = model.flag();
                    clauses.push(Formula::any([
                        (!is_parent).into(),
                        ranks[parent].is_below(&ranks[child]),
                    ]));
                    parents[child].push(is_parent);
                    unless.push(is_parent);
                }
                clauses.push(Formula::any(unless));
            }
        }
        clauses.extend(parents.into_iter().map(|parents| Formula::at_most(1, parents)));
        Ok(Formula::all(clauses))
    }

    fn of_region(&self) -> Option<(RegionRule, &Region)> {
        Some((RegionRule::NoLoop, &self.0))
    }
}
