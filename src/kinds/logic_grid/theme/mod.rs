//! Themes: the story, the categories and the words that a generated puzzle is told in.

mod load;
mod proof;
#[cfg(test)]
mod tests;
mod write;

use itertools::Itertools;
use serde::Deserialize;

use super::names::{Category, Item, Names};
use crate::english::with_article;
use crate::framework::Claim;
pub(super) use load::{named_or_written, recognised, shipped};
pub(super) use proof::told;

/// Where a template takes an item, or someone.
const SLOT: &str = "{}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Theme {
    story: String,
    /// What one row of the answer is, such as `trader`.
    noun: String,
    plural: String,
    /// What one place of the first category adds to `{gap}`.
    #[serde(default = "one")]
    step: u32,
    #[serde(default)]
    pub order: Phrases,
    /// The first is in order, and the second has the names. Every puzzle has those two.
    #[serde(rename = "category")]
    pub topics: Vec<Topic>,
}

fn one() -> u32 {
    1
}

/// Verb phrases about the order of the first category. A form of clue that has none is not used.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Phrases {
    pub before: Vec<String>,
    pub after: Vec<String>,
    pub just_before: Vec<String>,
    pub just_after: Vec<String>,
    pub gap_before: Vec<String>,
    pub gap_after: Vec<String>,
    pub gap_either_way: Vec<String>,
    pub next_to: Vec<String>,
    pub not_next_to: Vec<String>,
    pub directly_between: Vec<String>,
    pub somewhere_between: Vec<String>,
    pub at_end: Vec<String>,
    pub not_at_end: Vec<String>,
}

/// A category, with the words for its items.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Topic {
    pub name: String,
    pub items: Vec<String>,
    /// An item as a verb's object: `the {} awning`.
    #[serde(default = "slot")]
    phrase: String,
    /// Each verb that gives someone an item, and its denial.
    #[serde(default = "to_be")]
    verbs: Vec<[String; 2]>,
    /// Whoever has an item: `the trader with the {} awning`.
    #[serde(default = "by_name")]
    called: Vec<String>,
}

fn slot() -> String {
    SLOT.into()
}

fn to_be() -> Vec<[String; 2]> {
    vec![["is".into(), "isn't".into()]]
}

fn by_name() -> Vec<String> {
    vec![slot()]
}

/// A template with its first slot filled. An `a` before the slot becomes `an` where it should.
fn filled(template: &str, filling: &str) -> String {
    let Some((before, after)) = template.split_once(SLOT) else { return template.into() };
    match before.strip_suffix("a ").filter(|it| it.is_empty() || it.ends_with(' ')) {
        Some(start) => format!("{start}{}{after}", with_article(filling)),
        None => format!("{before}{filling}{after}"),
    }
}

impl Theme {
    /// The most items that a category of its puzzles can have.
    pub fn size(&self) -> usize {
        self.topics.iter().map(|it| it.items.len()).min().unwrap_or(0)
    }

    fn topic(&self, category: &Category) -> Option<&Topic> {
        self.topics.iter().find(|it| it.name == category.name)
    }

    /// Whether it has words for all of a puzzle's items, and goes by the same order.
    pub fn fits(&self, names: &Names) -> bool {
        let has_items = |category: &Category| {
            self.topic(category)
                .is_some_and(|topic| category.items.iter().all(|it| topic.items.contains(it)))
        };
        names.categories[0].name == self.topics[0].name && names.categories.iter().all(has_items)
    }

    /// That whoever has `item` also has `row`, which is of the first category.
    pub fn claim(&self, names: &Names, item: Item, row: Item) -> Option<Claim> {
        let subject =
            filled(&self.topic(&names.categories[item.category])?.called[0], names.name(item));
        let first = &self.topics[0];
        let value = filled(&first.phrase, names.name(row));
        let preposition = first.verbs[0][0].split(' ').skip(1);
        let object = preposition.chain([value.as_str()]).join(" ");
        Some(Claim { value: Some(value), ..Claim::is(subject, object) })
    }
}
