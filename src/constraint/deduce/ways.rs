//! The ways in which a rule can hold, listed in full. What all that are left share must be so.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::chart::{Chart, Sense};
use super::deduction::add_new;
use super::knowledge::Knowledge;
use super::{Deduction, Detail, Technique};
use crate::constraint::cnf::Lit;
use crate::constraint::unit_propagation::UnitPropagation;
use crate::constraint::{Fact, Var};
use crate::ordered::IndexMap;

/// The most combinations that a step spells out.
const MOST_SHOWN: usize = 4;

#[derive(Default)]
pub(super) struct Ways {
    /// The rules that it lists the ways of.
    pub rules: Vec<usize>,
    /// The rules about units and lines that those ways keep too.
    pub background: Vec<usize>,
    /// What was known when it was made, and it takes for granted.
    pub premises: Vec<Fact>,
    /// For combinations of values: the unknowns, and each way's values.
    pub unknowns: Vec<Var>,
    pub values: Vec<Vec<usize>>,
    /// Whether a way says which unknown has which of its values.
    pub is_ordered: bool,
    /// Whether the ways were found by trying values, and are not spelt out by the rule.
    pub is_listed: bool,
    count: usize,
    /// By literal, the ways that it rules out.
    kills: IndexMap<Lit, FixedBitSet>,
    /// A literal that is always false.
    never: Option<Lit>,
}

impl Ways {
    /// Each way is the facts that hold in it.
    pub fn new(chart: &Chart<'_>, ways: &[Vec<Fact>]) -> Self {
        let none = || FixedBitSet::with_capacity(ways.len());
        let mut having = hashbrown::HashMap::<Fact, FixedBitSet>::new();
        for (way, facts) in ways.iter().enumerate() {
            for &fact in facts {
                having.entry(fact).or_insert_with(none).insert(way);
            }
        }
        let mut kills = IndexMap::<Lit, FixedBitSet>::default();
        for (fact, ways) in &having {
            let var = chart.encoded.model.vars[fact.unknown()];
            let others = var.values().filter(|&it| fact.holds() && it != fact.value());
            for killer in others.map(|other| var.is(other)).chain([!*fact]) {
                kills.entry(chart.lit(killer)).or_insert_with(none).union_with(ways);
            }
        }
        kills.sort_by_cached_key(|lit, _| (lit.var(), lit.dimacs()));
        let never = chart.encoded.model.always.map(|fact| chart.lit(!fact));
        Self { count: ways.len(), kills, never, ..Self::default() }
    }

    pub fn reads(&self, chart: &Chart<'_>) -> Vec<Fact> {
        self.kills.keys().flat_map(|lit| chart.facts[lit.index()]).collect()
    }

    pub fn is_in_use(&self, is_on: &[bool]) -> bool {
        self.rules.iter().all(|&rule| is_on[rule])
    }

    /// What one look at it takes.
    pub fn work(&self) -> usize {
        self.kills.len() * (1 + self.count / 256) / 4
    }

    /// The ways that none of some literals rules out.
    fn left_by(&self, is_known: impl Fn(Lit) -> bool) -> FixedBitSet {
        let mut left = FixedBitSet::with_capacity(self.count);
        left.insert_range(..);
        for (_, killed) in self.kills.iter().filter(|&(&lit, _)| is_known(lit)) {
            left.difference_with(killed);
        }
        left
    }

    /// The open literals that hold in every way that is left; or, if none is left, a false one.
    pub fn shared(&self, propagation: &UnitPropagation<'_>) -> Vec<Lit> {
        let left = self.left_by(|lit| propagation.holds(lit));
        if left.is_clear() {
            return self.never.into_iter().collect();
        }
        let shared = self
            .kills
            .iter()
            .filter(|(lit, killed)| propagation.is_open(**lit) && left.is_subset(killed));
        shared.map(|(&lit, _)| !lit).collect()
    }

    /// Whether a literal holds in every combination, whatever is known.
    pub fn is_always(&self, lit: Lit) -> bool {
        self.premises.is_empty()
            && !self.values.is_empty()
            && self.kills.get(&!lit).is_some_and(FixedBitSet::is_full)
    }

    /// Gives a step its rules and its technique.
    pub fn begin(&self, step: &mut Deduction, knowledge: &Knowledge<'_>) {
        let Knowledge { propagation, chart, .. } = knowledge;
        let left = self.left_by(|lit| propagation.holds(lit) && propagation.place(lit) < step.at);
        let is_always = step.facts.iter().all(|&fact| self.is_always(chart.lit(fact)));
        step.rules.clone_from(&self.rules);
        // That values do not repeat goes without saying.
        step.technique = if self.values.is_empty() {
            step.rules.extend(&self.background);
            let is_direct = left.count_ones(..) <= 1 && !self.is_listed;
            if is_direct { Technique::Direct } else { Technique::EveryWay }
        } else {
            match left.count_ones(..) {
                // A person knows by heart what a clue gives on an empty board.
                1.. if is_always => Technique::Combinations(1),
                count => Technique::Combinations(count),
            }
        };
    }

    /// Gives a step few grounds that leave only ways that have its facts.
    pub fn finish(&self, step: &mut Deduction, knowledge: &Knowledge<'_>) {
        let Knowledge { propagation, chart, .. } = knowledge;
        let is_known = |lit: Lit| propagation.holds(lit) && propagation.place(lit) < step.at;
        let mut wanted = self.left_by(|_| false);
        if let Detail::Counts { needs, .. } = &step.detail {
            wanted = self.having_any(needs[0].open.iter().map(|&fact| chart.lit(fact)));
        } else if step.facts.is_empty() {
            wanted.clear();
        } else if step.technique == Technique::Direct {
            wanted = self.left_by(is_known);
        } else {
            for &fact in &step.facts {
                wanted.intersect_with(&self.kills[&!chart.lit(fact)]);
            }
        }
        let mut unwanted = wanted;
        unwanted.toggle_range(..);
        let known = self.kills.iter().filter(|&(&lit, _)| is_known(lit)).collect_vec();
        let mut cited = vec![];
        while !unwanted.is_clear() {
            // Of two that rule out as much, the older needs fewer steps before it.
            let best = known.iter().max_by_key(|(lit, killed)| {
                (killed.intersection_count(&unwanted), std::cmp::Reverse(propagation.place(**lit)))
            });
            let &(&lit, killed) = best
                .filter(|(_, killed)| !killed.is_disjoint(&unwanted))
                .expect("what is known leaves no other way");
            unwanted.difference_with(killed);
            cited.push(lit);
        }
        cited.sort_by_key(|lit| lit.var());
        add_new(&mut step.grounds, self.premises.iter().copied());
        add_new(&mut step.grounds, cited.iter().flat_map(|&lit| chart.spoken(lit)));
        add_new(&mut step.support.rules, self.rules.iter().chain(&self.background).copied());
        if matches!(step.detail, Detail::None) && !self.values.is_empty() {
            step.detail = self
                .combinations(&self.left_by(|lit| cited.contains(&lit)), !step.grounds.is_empty());
        }
    }

    /// Some ways as their values, if they are few: in order, or else in any order.
    fn combinations(&self, ways: &FixedBitSet, has_grounds: bool) -> Detail {
        let unknowns = self.unknowns.iter().map(|var| var.number()).collect_vec();
        let ordered = ways.ones().map(|way| self.values[way].clone()).collect_vec();
        let sorted = |values: &Vec<usize>| values.iter().copied().sorted().collect_vec();
        let unordered = ordered.iter().map(sorted).unique().collect_vec();
        // That a whole unit holds every value says nothing.
        let is_whole = self.unknowns.iter().all(|var| var.values().len() == unknowns.len());
        let prefers_order = is_whole
            || has_grounds && ordered.len() <= MOST_SHOWN
            || ordered.len() == unordered.len()
            || unordered.len() > MOST_SHOWN;
        let is_ordered = self.is_ordered && prefers_order;
        let values = if is_ordered { ordered } else { unordered };
        if values.is_empty() || values.len() > MOST_SHOWN {
            return Detail::None;
        }
        Detail::Combinations { unknowns, values, is_ordered }
    }

    /// The ways in which one of some literals holds.
    fn having_any(&self, lits: impl Iterator<Item = Lit>) -> FixedBitSet {
        let mut ways = FixedBitSet::with_capacity(self.count);
        for killed in lits.flat_map(|lit| self.kills.get(&!lit)) {
            ways.union_with(killed);
        }
        ways
    }

    /// Where each way that is left puts a value into a unit, the rest of the unit cannot have it.
    pub fn needed_values(&self, number: u32, knowledge: &Knowledge<'_>) -> Vec<Deduction> {
        let Knowledge { propagation, chart, .. } = knowledge;
        let left = self.left_by(|lit| propagation.holds(lit));
        let open = self.kills.keys().filter(|&&lit| propagation.is_open(lit));
        let rows = open.flat_map(|&lit| propagation.rows_of(lit)).copied();
        let is_unit = |&row: &u32| chart.sense(row) == Sense::OneCell && knowledge.is_active(row);
        let mut steps = vec![];
        for row in rows.filter(is_unit).unique() {
            let open = chart.lits(row).iter().copied().filter(|&lit| propagation.is_open(lit));
            let (inside, outside): (Vec<Lit>, Vec<Lit>) =
                open.partition(|lit| self.kills.contains_key(lit));
            if outside.is_empty()
                || left.is_clear()
                || !left.is_subset(&self.having_any(inside.iter().map(|&it| !it)))
            {
                continue;
            }
            let facts = outside.iter().flat_map(|&lit| chart.spoken(lit)).collect();
            let mut step = Deduction::new(Technique::NeededValue, facts, knowledge.now());
            let unit = knowledge.allowance(row);
            let mut need = unit.clone();
            need.open = inside.iter().flat_map(|&lit| chart.spoken(!lit)).collect();
            step.rules = self.rules.iter().copied().chain(unit.rule).collect();
            step.detail = Detail::Counts { needs: vec![need], allows: vec![unit] };
            step.ways = Some(number);
            steps.push(step);
        }
        steps
    }
}
