//! The steps that are open, by rank.

use std::cmp::Reverse;

use super::knowledge::Knowledge;
use super::{Deduction, Rank, Technique};
use crate::constraint::EncodedModel;

/// A person sees no more than so many open steps: the latest to open.
const IN_VIEW: usize = 32;

struct Entry {
    step: Deduction,
    /// The source that gave it, and how often that had been asked.
    origin: Option<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Pool {
    /// By rank, with the latest last.
    ranks: [Vec<Entry>; Rank::DIRECT.len()],
    /// By source, how often it has been asked. Only its latest steps count.
    askings: Vec<u32>,
}

impl Pool {
    /// Adds steps, of which the first is to be preferred. They replace any from the same source.
    pub fn add(&mut self, steps: Vec<Deduction>, source: Option<u32>) {
        let origin = source.map(|source| {
            let at = source as usize;
            self.askings.resize(self.askings.len().max(at + 1), 0);
            self.askings[at] += 1;
            (source, self.askings[at])
        });
        for step in steps.into_iter().rev() {
            self.ranks[step.technique.rank() as usize].push(Entry { step, origin });
        }
    }

    /// Adds steps from sets of counts, in place of those that were found before.
    pub fn replace_sets(&mut self, steps: Vec<Deduction>) {
        self.ranks[Rank::Sets as usize].clear();
        self.add(steps, None);
    }

    /// Drops the steps in view that are spent. Gives the place of the first that is left in view.
    fn tidy(&mut self, rank: Rank, knowledge: &Knowledge<'_>) -> usize {
        let entries = &mut self.ranks[rank as usize];
        let mut first = entries.len();
        while first > 0 && entries.len() - first < IN_VIEW {
            first -= 1;
            let Entry { step, origin } = &mut entries[first];
            step.facts.retain(|&fact| knowledge.is_open(fact));
            let is_outdated =
                origin.is_some_and(|(source, asking)| self.askings[source as usize] != asking);
            if step.facts.is_empty()
                || is_outdated
                || step.rules.iter().any(|&rule| !knowledge.is_on[rule])
            {
                entries.remove(first);
            }
        }
        first
    }

    pub fn has(&mut self, rank: Rank, knowledge: &Knowledge<'_>) -> bool {
        self.tidy(rank, knowledge) < self.ranks[rank as usize].len()
    }

    /// How many steps of a rank are in view. On the first rung the harder ranks count too, each for less. A
    /// fact that can be seen in two ways counts twice. A naked single does not count, as nothing on the
    /// board draws the eye to it.
    fn open(&mut self, rank: Rank, knowledge: &Knowledge<'_>) -> f64 {
        let first_rung = [Rank::Glance, Rank::Single, Rank::OneRule];
        let ranks = if first_rung.contains(&rank) { &first_rung[..] } else { &[rank] };
        let mut open = 0.0;
        for &other in ranks {
            let first = self.tidy(other, knowledge);
            let in_view = self.ranks[other as usize][first..].iter();
            let count = in_view.filter(|it| it.step.technique != Technique::NakedSingle).count();
            open += count as f64 * rank.effort() / other.effort();
        }
        open.max(1.0)
    }

    /// Takes the step of a rank that follows best on the last one. Gives its source too.
    pub fn take(
        &mut self,
        rank: Rank,
        last: Option<&Deduction>,
        knowledge: &Knowledge<'_>,
    ) -> Option<(Deduction, Option<u32>)> {
        if !self.has(rank, knowledge) {
            return None;
        }
        let open = self.open(rank, knowledge);
        let first = self.tidy(rank, knowledge);
        let entries = &mut self.ranks[rank as usize];
        let encoded = knowledge.chart.encoded;
        let best =
            (first..entries.len()).max_by_key(|&at| merit(&entries[at].step, last, encoded))?;
        let Entry { mut step, origin } = entries.remove(best);
        step.open = open;
        let is_whole_rule = step.rules.first().is_some_and(|&rule| knowledge.chart.is_local(rule));
        let mut at = entries.len();
        while at > 0 && at + 4 * IN_VIEW > best {
            at -= 1;
            let other = &entries[at].step;
            let is_same_argument = other.technique == step.technique && other.rules == step.rules;
            let is_plain = matches!(step.technique, Technique::Direct | Technique::Pattern { .. });
            let has_no_detail = step.ways.is_none()
                && other.ways.is_none()
                && matches!(step.detail, super::Detail::None);
            if is_same_argument
                && has_no_detail
                && (other.has_grounds_of(&step) || is_plain && is_whole_rule)
            {
                let mut other = entries.remove(at).step;
                other.facts.retain(|&fact| knowledge.is_open(fact));
                if !other.facts.is_empty() {
                    step.absorb(other);
                }
            }
        }
        Some((step, origin.map(|(source, _)| source)))
    }
}

/// Greater is better. Of equals, the latest is taken, so that a line is followed to its end.
fn merit(
    step: &Deduction,
    last: Option<&Deduction>,
    encoded: &EncodedModel<'_>,
) -> impl Ord + use<> {
    let is_like_last = last.is_some_and(|last| last.is_like(step, encoded));
    let places = step.facts.iter().any(|&fact| fact.holds() && encoded.is_of_unknown(fact));
    let size = match step.technique {
        Technique::NakedSet(size)
        | Technique::HiddenSet(size)
        | Technique::CountSet(size)
        | Technique::Combinations(size) => size,
        Technique::Fish(size) => size + 2,
        // Patterns are tried in the order in which they are written.
        Technique::Pattern { .. } => step.rules[0],
        Technique::SameAgain => 2,
        Technique::NakedSingle => 1,
        _ => 0,
    };
    // A person goes round the board for singles, and so meets the oldest first.
    let is_single =
        matches!(step.technique, Technique::HiddenSingle { .. } | Technique::NakedSingle);
    let opened_at = if is_single { step.at } else { 0 };
    (is_like_last, places, Reverse(size), Reverse(opened_at))
}
