//! One step, as data. Its words are made last, from this.

use super::Technique;
use crate::constraint::{EncodedModel, Fact};

#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub technique: Technique,
    /// The rules that it applies, the nearest to its facts first.
    pub rules: Vec<usize>,
    /// What it reads off the board, pencil marks included.
    pub grounds: Vec<Fact>,
    /// What it establishes. A contradiction has none.
    pub facts: Vec<Fact>,
    /// The same facts about variables that must be equal, which are marked with them.
    pub carried: Vec<Fact>,
    pub detail: Detail,
    pub support: Support,
    /// How many steps were open. One that is harder than this counts for less.
    pub open: f64,
    /// The length of the trail before it.
    pub(super) at: usize,
    /// The list of ways that it comes from. Its grounds are then chosen last, for the facts that matter.
    pub(super) ways: Option<u32>,
}

/// All that a step rests on. A pencil mark that no step has stated is traced back to the value that
/// rules it out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Support {
    pub rules: Vec<usize>,
    /// Each is given, or was stated by an earlier step.
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Detail {
    #[default]
    None,
    /// Counts that need some of their places, and counts that allow no more than that.
    Counts { needs: Vec<Tally>, allows: Vec<Tally> },
    /// The few combinations of values that some unknowns have left.
    Combinations { unknowns: Vec<usize>, values: Vec<Vec<usize>>, is_ordered: bool },
    /// What was supposed, and the steps from it. The last is the contradiction.
    Supposition(Fact, Vec<Deduction>),
}

/// One count: of a value among cells that differ, of an unknown's own values, or of a rule.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub rule: Option<usize>,
    /// What it counts and may still hold.
    pub open: Vec<Fact>,
    /// One of the facts that it counts, open or not.
    pub sample: Fact,
    /// How many of the open facts it needs, or allows.
    pub amount: usize,
}

impl Deduction {
    pub(super) fn new(technique: Technique, facts: Vec<Fact>, at: usize) -> Self {
        Self {
            technique,
            rules: vec![],
            grounds: vec![],
            facts,
            carried: vec![],
            detail: Detail::None,
            support: Support::default(),
            open: 1.0,
            at,
            ways: None,
        }
    }

    /// Its facts, and those that it carries on.
    pub fn all_facts(&self) -> impl Iterator<Item = Fact> {
        self.facts.iter().chain(&self.carried).copied()
    }

    /// Whether it, or a step inside it, applies a rule.
    pub fn applies(&self, rule: usize) -> bool {
        self.rules.contains(&rule) || self.links().iter().any(|link| link.applies(rule))
    }

    /// The steps inside it, if it is a supposition.
    pub fn links(&self) -> &[Self] {
        if let Detail::Supposition(_, links) = &self.detail { links } else { &[] }
    }

    /// Whether two steps apply cases of one statement to the same facts, so that one sentence serves both.
    pub fn is_like(&self, other: &Self, encoded: &EncodedModel<'_>) -> bool {
        let statement = |step: &Self| match step.rules[..] {
            [only] => encoded.note(only)?.statement,
            _ => None,
        };
        let is_plain = matches!(self.technique, Technique::Direct | Technique::FullCount);
        is_plain
            && self.technique == other.technique
            && self.has_grounds_of(other)
            && statement(self).is_some()
            && statement(self) == statement(other)
    }

    pub(super) fn has_grounds_of(&self, other: &Self) -> bool {
        self.grounds.len() == other.grounds.len()
            && self.grounds.iter().all(|it| other.grounds.contains(it))
    }

    /// Takes in another step that stands beside it.
    pub(super) fn absorb(&mut self, other: Self) {
        add_new(&mut self.rules, other.rules);
        add_new(&mut self.grounds, other.grounds);
        add_new(&mut self.facts, other.facts);
    }
}

pub(super) fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}
