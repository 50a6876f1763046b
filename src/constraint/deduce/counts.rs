//! Steps from counts that overlap: pointing and claiming, naked and hidden sets, and fish.
//!
//! All are one argument. Some counts need so many of their places. Others cover those places and allow
//! no more than that, so the rest of their own places are out. A cell counts its values, a unit counts
//! each value, and a rule may count anything.

use itertools::Itertools;

use super::chart::Sense;
use super::knowledge::Knowledge;
use super::{Deduction, Detail, Technique};
use crate::constraint::cnf::Lit;
use crate::protocol::Result;

/// The most counts in a set.
const LARGEST_SET: usize = 4;

/// The most families, and the most literals in a row that a person would compare with another.
const MOST_FAMILIES: usize = 8;
const LONGEST_ROW: usize = 100;

pub(super) struct Counts {
    /// By row, whether it can take part.
    is_plain: Vec<bool>,
    /// By row of a count, its family. The rows of one family share no literal.
    families: Vec<Option<u8>>,
    /// How much of the trail has been looked at for overlaps.
    seen: Option<usize>,
    /// By row, a number that is 0 between uses.
    hits: Vec<i32>,
}

/// A row that needs some of its literals, and the rows of one family that cover those.
struct Covered {
    row: u32,
    need: i32,
    covers: Vec<u32>,
}

impl Counts {
    pub fn new(knowledge: &Knowledge<'_>) -> Self {
        let chart = &knowledge.chart;
        let rows = chart.senses.len();
        let mut this = Self {
            is_plain: vec![false; rows],
            families: vec![None; rows],
            seen: None,
            hits: vec![0; rows],
        };
        let mut taken = vec![0u8; chart.facts.len()];
        for row in 0..rows as u32 {
            let lits = chart.lits(row);
            let sense = chart.sense(row);
            let is_derived =
                chart.quotable(chart.owner(row)).is_some_and(|rule| chart.is_derived(rule));
            if sense == Sense::Definition
                || is_derived
                || !(2..=LONGEST_ROW).contains(&lits.len())
                || !chart.is_all_spoken(row)
            {
                continue;
            }
            this.is_plain[row as usize] = true;
            let family = lits.iter().fold(0, |all, lit| all | taken[lit.index()]).trailing_ones();
            if (is_need(sense) || is_allowance(sense)) && (family as usize) < MOST_FAMILIES {
                this.families[row as usize] = Some(family as u8);
                for lit in lits {
                    taken[lit.index()] |= 1 << family;
                }
            }
        }
        this
    }

    /// Makes the next look for overlaps go through every row.
    pub fn start_over(&mut self) {
        self.seen = None;
    }

    /// Whether a row still rules something out, and does not decide anything by itself.
    fn is_live(&self, row: u32, knowledge: &Knowledge<'_>) -> bool {
        let slack = knowledge.propagation.slack(row);
        self.is_plain[row as usize]
            && slack > 0
            && knowledge.is_active(row)
            && open(row, knowledge).count() as i32 > slack
    }

    /// The steps from two rows, of which one has changed since the last look. A literal that one has
    /// and the other denies must fail in one of them. If those use up all the slack, no other may fail.
    pub fn overlaps(&mut self, knowledge: &mut Knowledge<'_>) -> Result<Vec<Deduction>> {
        let propagation = &knowledge.propagation;
        let changed: Vec<u32> = match self.seen.replace(knowledge.now()) {
            None => (0..self.is_plain.len() as u32).collect(),
            Some(seen) => {
                let news = propagation.trail[seen..].iter().map(|&(lit, _)| lit);
                news.flat_map(|lit| propagation.rows_of(!lit)).copied().sorted().dedup().collect()
            }
        };
        let mut steps = vec![];
        let mut work = changed.len();
        for &row in &changed {
            if !self.is_live(row, knowledge) {
                continue;
            }
            let others = open(row, knowledge)
                .flat_map(|lit| propagation.rows_of(!lit))
                .copied()
                .collect_vec();
            work += others.len();
            for &other in &others {
                self.hits[other as usize] += 1;
            }
            for other in others {
                let shared = std::mem::take(&mut self.hits[other as usize]);
                let is_repeat = || other < row && changed.binary_search(&other).is_ok();
                if shared > 1
                    && shared == propagation.slack(row) + propagation.slack(other)
                    && !is_repeat()
                    && self.is_live(other, knowledge)
                {
                    steps.extend(overlap([row, other], knowledge));
                }
            }
        }
        knowledge.spend(work / 2).map(|()| steps)
    }

    /// The steps from sets of two to four counts.
    pub fn sets(&self, knowledge: &mut Knowledge<'_>) -> Result<Vec<Deduction>> {
        let mut groups = std::collections::BTreeMap::<[u8; 2], Vec<Covered>>::new();
        for row in 0..self.families.len() as u32 {
            let Some(own) = self.families[row as usize] else { continue };
            if !is_need(knowledge.chart.sense(row)) || !self.is_live(row, knowledge) {
                continue;
            }
            let need = open(row, knowledge).count() as i32 - knowledge.propagation.slack(row);
            for family in (0..MOST_FAMILIES as u8).filter(|&it| it != own) {
                if let Some(covers) = self.covers(row, family, knowledge) {
                    groups.entry([own, family]).or_default().push(Covered { row, need, covers });
                }
            }
        }
        let mut steps = vec![];
        let mut work = self.families.len() / 4;
        for group in groups.values() {
            let mut search = SetSearch {
                group,
                sharing: group
                    .iter()
                    .enumerate()
                    .flat_map(|(at, it)| it.covers.iter().map(move |&row| (row, at)))
                    .into_group_map(),
                seen: Default::default(),
                knowledge,
                steps: &mut steps,
            };
            for first in 0..group.len() {
                search.grow(vec![first]);
            }
            work += 16 * search.seen.len();
        }
        knowledge.spend(work).map(|()| steps)
    }

    /// The rows of a family that limit a row's open literals, if each has one and they are few.
    fn covers(&self, row: u32, family: u8, knowledge: &Knowledge<'_>) -> Option<Vec<u32>> {
        let is_cover = |&it: &u32| {
            self.families[it as usize] == Some(family)
                && is_allowance(knowledge.chart.sense(it))
                && knowledge.is_active(it)
        };
        let mut covers = vec![];
        for lit in open(row, knowledge) {
            let cover = knowledge.propagation.rows_of(!lit).iter().copied().find(is_cover)?;
            if !covers.contains(&cover) {
                covers.push(cover);
            }
        }
        (covers.len() <= LARGEST_SET).then_some(covers)
    }
}

/// Grows sets of counts that hang together through their covers.
struct SetSearch<'a, 's> {
    group: &'a [Covered],
    /// By cover, the places in the group of the counts that have it.
    sharing: std::collections::HashMap<u32, Vec<usize>>,
    seen: hashbrown::HashSet<Vec<usize>>,
    knowledge: &'a Knowledge<'s>,
    steps: &'a mut Vec<Deduction>,
}

impl SetSearch<'_, '_> {
    fn grow(&mut self, set: Vec<usize>) {
        let covers = set
            .iter()
            .flat_map(|&it| &self.group[it].covers)
            .copied()
            .sorted()
            .dedup()
            .collect_vec();
        if covers.len() > LARGEST_SET || !self.seen.insert(set.clone()) {
            return;
        }
        let need: i32 = set.iter().map(|&it| self.group[it].need).sum();
        if need == covers.iter().map(|&row| self.knowledge.propagation.slack(row)).sum::<i32>() {
            let needs = set.iter().map(|&it| self.group[it].row).collect_vec();
            return self.steps.extend(set_step(&needs, &covers, self.knowledge));
        }
        if set.len() == LARGEST_SET {
            return;
        }
        let others = covers.iter().flat_map(|row| &self.sharing[row]).copied();
        for other in others.filter(|it| *it > set[0] && !set.contains(it)).sorted().dedup() {
            self.grow(set.iter().copied().chain([other]).sorted().collect());
        }
    }
}

fn is_need(sense: Sense) -> bool {
    matches!(sense, Sense::SomeValue | Sense::SomeCell | Sense::AtLeast)
}

fn is_allowance(sense: Sense) -> bool {
    matches!(sense, Sense::OneValue | Sense::OneCell | Sense::AtMost)
}

fn open<'k>(row: u32, knowledge: &'k Knowledge<'_>) -> impl Iterator<Item = Lit> + 'k {
    knowledge.chart.lits(row).iter().copied().filter(|&lit| knowledge.propagation.is_open(lit))
}

/// The step that makes the open literals of each side hold, but for those that the other side denies.
fn step_from(
    technique: Technique,
    needs: &[u32],
    allows: &[u32],
    knowledge: &Knowledge<'_>,
) -> Option<Deduction> {
    let all = needs.iter().chain(allows).flat_map(|&row| open(row, knowledge)).collect_vec();
    let forced = all.iter().filter(|&&lit| !all.contains(&!lit)).unique();
    let facts = forced.flat_map(|&lit| knowledge.chart.spoken(lit)).collect_vec();
    if facts.is_empty() {
        return None;
    }
    let mut step = Deduction::new(technique, facts, knowledge.now());
    for &row in needs.iter().chain(allows) {
        knowledge.cite(row, &mut step);
    }
    step.detail = Detail::Counts {
        needs: needs.iter().map(|&row| knowledge.need(row, step.at)).collect(),
        allows: allows.iter().map(|&row| knowledge.allowance(row)).collect(),
    };
    Some(step)
}

fn overlap(mut rows: [u32; 2], knowledge: &Knowledge<'_>) -> Option<Deduction> {
    let chart = &knowledge.chart;
    rows.sort_by_key(|&row| match chart.sense(row) {
        sense if is_need(sense) => 0,
        Sense::NoBranch => 2,
        sense if is_allowance(sense) => 2,
        _ => 1,
    });
    let technique = match rows.map(|row| chart.sense(row)) {
        [Sense::SomeCell, Sense::OneCell] if chart.is_of_block(rows[0]) => Technique::Pointing,
        [Sense::SomeCell, Sense::OneCell] => Technique::Claiming,
        _ => Technique::SharedCount,
    };
    step_from(technique, &rows[..1], &rows[1..], knowledge)
}

fn set_step(needs: &[u32], allows: &[u32], knowledge: &Knowledge<'_>) -> Option<Deduction> {
    let sense =
        |rows: &[u32]| rows.iter().map(|&row| knowledge.chart.sense(row)).all_equal_value().ok();
    let size = needs.len().max(allows.len());
    if size == 1 {
        return None;
    }
    let technique = match (sense(needs), sense(allows)) {
        (Some(Sense::SomeValue), Some(Sense::OneCell)) => Technique::NakedSet(size),
        (Some(Sense::SomeCell), Some(Sense::OneValue)) => Technique::HiddenSet(size),
        (Some(Sense::SomeCell), Some(Sense::OneCell)) => Technique::Fish(size),
        _ => Technique::CountSet(size),
    };
    step_from(technique, needs, allows, knowledge)
}
