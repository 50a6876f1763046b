//! Encodes what rules say of groups. A size or a count is a demand on the groups' propagator. Anything
//! else gets a helper for each cell, which says whether it is in the group.

use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::encode::{Choices, Encoder};
use crate::board::SpotKind;
use crate::constraint::propagators::{Amount, Connected, Demand, Groups};
use crate::constraint::{Fact, Formula, Graph, Region, Var};
use crate::protocol::{Reason, Result};
use crate::rules::term::{Grouping, Op, Pair, Term};

/// What the clauses for a value or a cell are taken to need.
const BYTES_PER_CHOICE: usize = 512;

/// The most values that a tally may have.
const MOST_TOTALS: i64 = 100_000;

/// What tells groupings apart: a layer, or else the address of a list's own grouping.
pub(super) type GroupingKey = (Option<usize>, *const Grouping);

fn key(grouping: &Rc<Grouping>) -> GroupingKey {
    (grouping.layer, if grouping.layer.is_some() { std::ptr::null() } else { Rc::as_ptr(grouping) })
}

pub(super) struct LayerGroups {
    /// It is kept, so that no other gets its address.
    _grouping: Rc<Grouping>,
    groups: Groups,
    joins: Vec<Fact>,
    /// By the cell that a group holds, the fact that each cell is in it.
    members: HashMap<usize, Vec<Fact>>,
}

impl Encoder<'_, '_> {
    fn groups_of(&mut self, grouping: &Rc<Grouping>) -> Result<&mut LayerGroups> {
        if !self.groups.contains_key(&key(grouping)) {
            let colours = grouping
                .colours
                .iter()
                .map(|slot| slot.map(|it| self.unknowns[it as usize]))
                .collect_vec();
            let mut joins = vec![];
            for ([a, b], is_joined) in &grouping.joins {
                joins.push(match colours[*a].zip(colours[*b]) {
                    Some((a, b)) => self.are_equal(a, b)?,
                    None => self.fact(is_joined)?,
                });
            }
            let ends = grouping.joins.iter().map(|&(cells, _)| cells);
            let groups = Groups::new(
                self.instance.board().width(),
                ends.zip(joins.iter().copied()).collect(),
                colours,
            );
            self.groups.insert(
                key(grouping),
                LayerGroups { _grouping: grouping.clone(), groups, joins, members: HashMap::new() },
            );
        }
        Ok(self.groups.get_mut(&key(grouping)).expect("it has been made"))
    }

    fn are_equal(&mut self, a: Var, b: Var) -> Result<Fact> {
        self.budget.make_room(a.values().len() * BYTES_PER_CHOICE)?;
        let is_same = self.model.flag();
        let pairs = a.values().map(|value| (a.is(value), b.is(value)));
        let clauses =
            pairs.flat_map(|(a, b)| [[!is_same, !a, b], [!is_same, !b, a], [is_same, !a, !b]]);
        self.model.define(vec![Formula::all(clauses.map(Formula::any)).into()])?;
        Ok(is_same)
    }

    /// What makes some borders a division: none has one region on both sides.
    pub fn division(&mut self, grouping: &Rc<Grouping>) -> Result<Formula> {
        let guard = self.model.flag();
        let board = self.instance.board();
        let layer = self.groups_of(grouping)?;
        layer.groups.divide(guard);
        let first = board.all(SpotKind::Edge).start;
        let mut demands = vec![Formula::from(guard)];
        // The simplest case is a border that stops at a corner, which clauses state well.
        for corner in board.all(SpotKind::Corner) {
            let joins = board
                .beside(corner, SpotKind::Edge)
                .map(|edge| layer.joins[edge - first])
                .collect_vec();
            if joins.len() < 4 {
                continue;
            }
            for own in 0..4 {
                demands.push(Formula::any(
                    (0..4).map(|at| if at == own { joins[at] } else { !joins[at] }),
                ));
            }
        }
        Ok(Formula::all(demands))
    }

    /// A fact that can hold just when a group has an amount.
    pub fn demand(
        &mut self,
        grouping: &Rc<Grouping>,
        cell: usize,
        weights: &Arc<[i64]>,
        amount: Amount,
    ) -> Result<Fact> {
        let guard = self.model.flag();
        let groups = &mut self.groups_of(grouping)?.groups;
        let measure = groups.measure(weights);
        groups.demand(Demand { guard, cell, measure, amount });
        Ok(guard)
    }

    /// A tally's comparison with a number, or its equality with an unknown, if that is what this is.
    pub fn group_comparison(
        &mut self,
        pair: Pair,
        a: &Term,
        b: &Term,
        wanted: bool,
    ) -> Result<Option<Formula>> {
        let is_first = matches!(a.op(), Some(Op::Tally(..)));
        let (tally, other) = if is_first { (a, b) } else { (b, a) };
        let Some(Op::Tally(grouping, cell, weights)) = tally.op() else { return Ok(None) };
        let (least, most) = tally.bounds();
        let ranges = match (other.known(), other.op(), pair, wanted) {
            (Some(number), _, Pair::Equal, true) => vec![(number, number)],
            (Some(number), _, Pair::Equal, false) => vec![(least, number - 1), (number + 1, most)],
            (Some(number), ..) => vec![match (is_first, wanted) {
                (true, true) => (least, number - 1),
                (true, false) => (number, most),
                (false, true) => (number + 1, most),
                (false, false) => (least, number),
            }],
            (_, Some(Op::Slot(slot)), Pair::Equal, true)
                if self.instance.domain(*slot).listed_len() == 0 =>
            {
                let numbers = self.instance.domain(*slot).values().collect();
                let amount = Amount::Of(self.unknowns[*slot as usize], numbers);
                return Ok(Some(self.demand(grouping, *cell, weights, amount)?.into()));
            }
            _ => return Ok(None),
        };
        let ranges = ranges.into_iter().filter(|(low, high)| low <= high);
        let ways = ranges
            .map(|(low, high)| self.demand(grouping, *cell, weights, Amount::Between(low, high)));
        Ok(Some(Formula::any(ways.collect::<Result<Vec<_>>>()?)))
    }

    /// A helper that is a tally.
    pub fn tally(
        &mut self,
        grouping: &Rc<Grouping>,
        cell: usize,
        weights: &Arc<[i64]>,
        totals: RangeInclusive<i64>,
    ) -> Result<Choices> {
        if totals.end() - totals.start() > MOST_TOTALS {
            return Err(self.too_large());
        }
        let numbers: Arc<[i64]> = totals.collect();
        self.budget.make_room(numbers.len() * BYTES_PER_CHOICE)?;
        let var = self.model.helper(numbers.len());
        let is_tally = self.demand(grouping, cell, weights, Amount::Of(var, numbers.clone()))?;
        self.model.define_one(is_tally)?;
        Ok(var.values().map(|value| (numbers[value], var.is(value))).collect())
    }

    /// That a cell is in the group that holds another, in words.
    fn membership(&self, grouping: &Grouping, home: usize, cell: usize) -> Reason {
        let board = self.instance.board();
        let layer = grouping.layer.and_then(|it| self.instance.program.variable(it));
        let noun = if layer.is_some_and(|it| it.is_division) { "region" } else { "group" };
        let words = format!("{} is in the {noun} of {}", board.name(cell), board.name(home));
        Reason::new(words).at([board.place(cell), board.place(home)])
    }

    /// The fact that a cell is in the group that holds another.
    pub fn together(&mut self, grouping: &Rc<Grouping>, [home, cell]: [usize; 2]) -> Result<Fact> {
        if let Some(members) = self.groups_of(grouping)?.members.get(&home) {
            return Ok(members[cell]);
        }
        let cells = grouping.colours.len();
        self.budget.spend(16 * cells)?;
        self.budget.make_room(4 * cells * BYTES_PER_CHOICE)?;
        let joins = self.groups_of(grouping)?.joins.clone();
        // A list's grouping has joins in only a part of the board.
        let near =
            (0..cells).filter(|&it| it == home || !grouping.around[it].is_empty()).collect_vec();
        let node = |cell: usize| near.partition_point(|&it| it < cell);
        let mut members = vec![!self.always; cells];
        for &cell in &near {
            members[cell] = if cell == home { self.always } else { self.model.flag() };
        }
        if self.teaches {
            for &cell in near.iter().filter(|&&cell| cell != home) {
                self.model.speak_of(members[cell], self.membership(grouping, home, cell))?;
            }
        }
        let mut clauses = vec![];
        let mut nodes = near.iter().map(|&cell| members[cell]).collect_vec();
        let mut links = vec![];
        for (&([a, b], _), join) in grouping.joins.iter().zip(joins) {
            clauses.extend(
                [(a, b), (b, a)].map(|(a, b)| Formula::any([!members[a], !join, members[b]])),
            );
            if grouping.is_induced {
                clauses.push(Formula::any([!members[a], !members[b], join]));
                links.push((node(a), node(b)));
                continue;
            }
            // The group crosses a join only where that is made, so the join is a node of its own.
            let is_crossed = self.model.flag();
            clauses
                .extend([join, members[a], members[b]].map(|it| Formula::any([!is_crossed, it])));
            clauses.extend([a, b].map(|end| Formula::any([!join, !members[end], is_crossed])));
            links.extend([(node(a), nodes.len()), (node(b), nodes.len())]);
            nodes.push(is_crossed);
        }
        self.model.define(vec![Formula::all(clauses).into()])?;
        self.model.define_by(Arc::new(Connected(Region {
            graph: Graph::new(nodes.len(), links),
            members: nodes,
        })))?;
        let fact = members[cell];
        self.groups_of(grouping)?.members.insert(home, members);
        Ok(fact)
    }

    pub fn finish_groups(&mut self) -> Result<()> {
        let all = std::mem::take(&mut self.groups).into_values().map(|layer| layer.groups);
        all.filter(|groups| !groups.is_idle())
            .try_for_each(|groups| self.model.define_by(Arc::new(groups)))
    }
}
