//! A region's members form at most one group.
//!
//! Grounds start with the members that they are about, which a sentence names.

mod tracker;

use std::sync::Arc;

use itertools::Itertools;

use super::bits::Bits;
use super::{Found, Known, Propagator, Reach, RegionRule, Tracker, Why};
use crate::constraint::{Fact, Formula, Model, Region, Solution};
use crate::protocol::Result;

#[derive(Debug)]
pub(crate) struct Connected(pub Region);

/// A depth-first walk through the nodes that may be members, from one that is.
struct Walk {
    /// The nodes in the order of their first visits.
    order: Vec<usize>,
    /// By node, its place in that order counted from 1, or 0 if it was not reached.
    rank: Vec<u32>,
    /// Each open node that is all that links a branch to the start: the node, the places of the branch
    /// in the order, and a member in it.
    bottlenecks: Vec<(usize, std::ops::Range<usize>, usize)>,
}

impl Connected {
    /// The known facts that shut some nodes in.
    fn walls(&self, nodes: &[usize], known: &Known) -> Vec<Fact> {
        let around = nodes.iter().flat_map(|&node| self.0.graph.neighbours(node));
        around.map(|node| !self.0.members[node]).filter(|&fact| known.is(fact)).collect()
    }

    /// Finds the groups of members that have just one way out, the smallest first; or one that is shut
    /// away from another.
    fn find_ways_out(&self, known: &Known, found: &mut Found<'_>) {
        let members = &self.0.members;
        for is_room in [false, true] {
            let groups = self.0.graph.groups(|node| {
                if is_room { !known.is(!members[node]) } else { known.is(members[node]) }
            });
            let anchor =
                |group: &[usize]| group.iter().map(|&it| members[it]).find(|&it| known.is(it));
            let anchored: Vec<(Fact, &[usize])> =
                groups.iter().filter_map(|group| Some((anchor(group)?, &group[..]))).collect();
            if anchored.len() < 2 || !found.is_empty() {
                continue;
            }
            let by_size = anchored.iter().enumerate().sorted_by_key(|(_, (_, group))| group.len());
            for (at, &(own, group)) in by_size {
                let (other, _) = anchored[if at == 0 { 1 } else { 0 }];
                let around = group.iter().flat_map(|&node| self.0.graph.neighbours(node));
                let mut exits =
                    around.map(|it| members[it]).filter(|&it| !is_room && known.is_open(it));
                let grounds = |more: &[Fact]| [more, &self.walls(group, known)].concat();
                match exits.next() {
                    None => return found.add(!other, Why::CutOff, || grounds(&[own])),
                    Some(exit) if exits.all(|it| it == exit) => {
                        found.add(exit, Why::OnlyWayOut, || grounds(&[own, other]));
                    }
                    Some(_) => {}
                }
            }
        }
    }

    fn walk(&self, start: usize, known: &Known) -> Walk {
        let Region { graph, members } = &self.0;
        let mut walk =
            Walk { order: vec![start], rank: vec![0; members.len()], bottlenecks: vec![] };
        walk.rank[start] = 1;
        // Each node on the way down, with its neighbours still to try, the lowest rank that its branch
        // touches, and a member in that branch.
        let mut path = vec![(start, graph.neighbours(start), 1, Some(start))];
        while let Some((node, neighbours, lowest, member)) = path.last_mut() {
            if let Some(next) = neighbours.next() {
                if walk.rank[next] != 0 {
                    *lowest = walk.rank[next].min(*lowest);
                } else if !known.is(!members[next]) {
                    walk.order.push(next);
                    walk.rank[next] = walk.order.len() as u32;
                    let member = Some(next).filter(|&it| known.is(members[it]));
                    path.push((next, graph.neighbours(next), walk.rank[next], member));
                }
                continue;
            }
            let node = *node;
            let lowest = *lowest;
            let member = *member;
            path.pop();
            let Some((parent, _, parents_lowest, parents_member)) = path.last_mut() else { break };
            *parents_lowest = lowest.min(*parents_lowest);
            *parents_member = parents_member.or(member);
            if let Some(member) = member
                && lowest >= walk.rank[*parent]
                && known.is_open(members[*parent])
            {
                walk.bottlenecks.push((
                    *parent,
                    walk.rank[node] as usize - 1..walk.order.len(),
                    member,
                ));
            }
        }
        walk
    }

    /// Rules out what cannot reach the first member, and finds each bottleneck between two.
    fn find_cuts(&self, known: &Known, found: &mut Found<'_>) {
        let members = &self.0.members;
        let Some(start) = members.iter().position(|&fact| known.is(fact)) else { return };
        let walk = self.walk(start, known);
        let is_stranded = |node: usize| walk.rank[node] == 0 && !known.is(!members[node]);
        if (0..members.len()).any(is_stranded) {
            let own_walls = self.walls(&walk.order, known);
            for room in self.0.graph.groups(is_stranded) {
                found.add_each(room.iter().map(|&node| !members[node]), Why::CutOff, || {
                    let walls = self.walls(&room, known);
                    let fewer = if walls.len() <= own_walls.len() { &walls } else { &own_walls };
                    [&[members[start]], &fewer[..]].concat()
                });
            }
            return;
        }
        for (node, branch, member) in walk.bottlenecks {
            found.add(members[node], Why::Bottleneck, || {
                let mut walls = self.walls(&walk.order[branch.clone()], known);
                if 2 * branch.len() > walk.order.len() {
                    let rest = walk.order[..branch.start].iter().chain(&walk.order[branch.end..]);
                    let rest: Vec<usize> = rest.copied().filter(|&it| it != node).collect();
                    walls = self.walls(&rest, known);
                }
                [vec![members[start], members[member]], walls].concat()
            });
        }
    }

    /// That the members form several groups. Helpers part them in two, with no neighbours on
    /// different sides.
    pub fn denial(&self, model: &mut Model<'_>) -> Formula {
        let Region { graph, members } = &self.0;
        let sides: Vec<Fact> = members.iter().map(|_| model.flag()).collect();
        let has_member = |side: bool| {
            let is_there = |(&member, &flag): (&Fact, &Fact)| {
                Formula::all([member, if side { flag } else { !flag }])
            };
            Formula::any(members.iter().zip(&sides).map(is_there))
        };
        let together = (0..members.len()).flat_map(|a| graph.neighbours(a).map(move |b| (a, b)));
        let together =
            together.map(|(a, b)| Formula::any([!members[a], !members[b], !sides[a], sides[b]]));
        Formula::all(together.chain([has_member(true), has_member(false)]))
    }
}

impl Propagator for Connected {
    fn facts(&self) -> Vec<Fact> {
        self.0.members.clone()
    }

    fn infer(&self, known: &Known, reach: Reach, found: &mut Found<'_>) {
        match reach {
            Reach::Near => self.find_ways_out(known, found),
            Reach::Far => self.find_cuts(known, found),
        }
    }

    fn tracker(self: Arc<Self>) -> Option<Box<dyn Tracker>> {
        Some(Box::new(tracker::Splits::new(self)))
    }

    fn holds(&self, solution: &Solution) -> bool {
        self.0.groups(solution).len() <= 1
    }

    /// Each member but the first has a neighbour of lower rank that is a member too.
    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        let Region { graph, members } = &self.0;
        let ranks: Vec<Bits> =
            members.iter().map(|_| Bits::free(model, members.len() as u64)).collect();
        let mut clauses = vec![];
        let mut has_earlier = !model.always();
        for (node, &member) in members.iter().enumerate() {
            model.make_room_for_clauses(256)?;
            let is_parent = |next: usize| {
                Formula::all([members[next].into(), ranks[next].is_below(&ranks[node])])
            };
            let parents = graph.neighbours(node).map(is_parent);
            clauses.push(Formula::any([
                (!member).into(),
                (!has_earlier).into(),
                Formula::any(parents),
            ]));
            let has_any = model.flag();
            clauses.push(Formula::any([!member, has_any]));
            clauses.push(Formula::any([!has_earlier, has_any]));
            has_earlier = has_any;
        }
        Ok(Formula::all(clauses))
    }

    fn of_region(&self) -> Option<(RegionRule, &Region)> {
        Some((RegionRule::Connected, &self.0))
    }
}
