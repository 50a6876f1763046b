//! Sentences about cells that must differ: singles, pointing and claiming, sets and fish.

use itertools::Itertools;

use super::phrases::Narrator;
use crate::constraint::{Deduction, Detail, Fact, Tally, Technique};
use crate::english::with_article;
use crate::wording::listed;

fn open(tallies: &[Tally]) -> impl Iterator<Item = &Fact> {
    tallies.iter().flat_map(|tally| &tally.open)
}

impl Narrator<'_, '_> {
    /// Such as `box 6`; or, for cells that have no name, `the cells of “…”`.
    fn units(&self, tallies: &[Tally]) -> String {
        let name = |rule: usize| {
            self.unit(Some(rule))
                .map_or_else(|| format!("the cells of {}", self.rule(rule)), String::from)
        };
        listed(tallies.iter().flat_map(|it| it.rule).sorted().dedup().map(name), "and")
    }

    /// Such as `in box 6`; or, for cells that have no name, `by “…”`.
    fn within(&self, tallies: &[Tally]) -> String {
        if tallies.iter().all(|it| self.unit(it.rule).is_some()) {
            return format!("in {}", self.units(tallies));
        }
        format!(
            "by {}",
            self.rules(&tallies.iter().flat_map(|it| it.rule).sorted().dedup().collect_vec())
        )
    }

    /// Such as `hold a 2`, or `be red`.
    fn hold(&self, fact: Fact) -> String {
        let value = self.object(fact);
        if value.parse::<u32>().is_ok() {
            format!("hold {}", with_article(&value))
        } else {
            format!("be {value}")
        }
    }

    /// A step's sentence after its technique's name, if it is one of these.
    pub fn of_units(&self, step: &Deduction) -> Option<String> {
        let Detail::Counts { needs, allows } = &step.detail else { return None };
        let sample = needs[0].sample;
        let facts = self.facts(&step.facts);
        let cells = || self.subjects(open(needs).sorted_by_key(|it| it.unknown()), "and");
        let values = || self.values(open(needs), "and");
        Some(match step.technique {
            Technique::NakedSingle => {
                format!("{} has one value left, so {facts}", cells())
            }
            Technique::HiddenSingle { .. } => {
                format!("{}, only {} can {}", self.within(needs), cells(), self.hold(sample))
            }
            Technique::Pointing | Technique::Claiming => format!(
                "{}, only {} can {}. They are in {} too, so {facts}",
                self.within(needs),
                cells(),
                self.hold(sample),
                self.units(allows),
            ),
            Technique::NakedSet(_) => {
                format!(
                    "{}, {} have just {} left between them, so {facts}",
                    self.within(allows),
                    cells(),
                    values()
                )
            }
            Technique::HiddenSet(_) => {
                format!(
                    "{}, {} can go only to {}, so {facts}",
                    self.within(needs),
                    values(),
                    cells()
                )
            }
            Technique::Fish(_) => format!(
                "in {}, only {} can {}. Those supply the {} of {}, so {facts}",
                self.units(needs),
                cells(),
                self.hold(sample),
                values(),
                self.units(allows),
            ),
            Technique::NeededValue => {
                // The last rule is the unit's, which the sentence names.
                let (_, rules) = step.rules.split_last()?;
                let every_way = if step.grounds.is_empty() {
                    "Every way".into()
                } else {
                    format!("Here {}. Then every way", self.facts(&step.grounds))
                };
                format!(
                    "{}. {every_way} to fill the cells puts the {} of {} in {}, so {facts}",
                    self.rules(rules),
                    values(),
                    self.units(allows),
                    self.subjects(open(needs), "or")
                )
            }
            _ => return None,
        })
    }

    /// A cell that has no value left, or a value that has no cell.
    pub fn failure_of_units(&self, step: &Deduction) -> Option<String> {
        let Detail::Counts { needs, .. } = &step.detail else { return None };
        let Tally { rule, sample, .. } = needs[0];
        Some(match (step.technique, self.unit(rule)) {
            (Technique::NakedSingle, _) => format!("{} has no value left", self.subject(sample)),
            (_, Some(unit)) => format!("no cell of {unit} can {}", self.hold(sample)),
            (_, None) => format!("none can {}, against {}", self.hold(sample), self.rule(rule?)),
        })
    }
}
