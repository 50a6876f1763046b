//! Finds the item that a phrase such as "the person who keeps horses" names.

use hashbrown::HashMap;

use super::super::calendar::month_spelt_out;
use super::super::names::{Item, Names};
use crate::english::WordList;
use crate::protocol::Result;
use crate::text::{Text, after, words};
use crate::wording::{listed, quoted};

/// Words of a category's description that say nothing about it.
static COMMON: WordList = WordList::new(
    "a accompanied all an are by different each everyone favorite for has have house \
    houses in is keep level lives of own people person prefers something the their they type unique use who whose",
);

/// Words that would change a clue's meaning, were they passed over.
static RELATIONS: WordList = WordList::new(
    "adjacent after before beside between but either except left neighbor \
    neighbour neither never next no nor not or right t without",
);

/// After a value, these mean the category of animals, and not of pets.
const KEEPERS: [&str; 4] = ["lover", "owner", "keeper", "enthusiast"];

pub(super) struct Phrases {
    /// The items that each spelling names. A spelling has only lower-case letters and digits.
    exact: HashMap<String, Vec<Item>>,
    /// The same, by their stems.
    near: HashMap<String, Vec<Item>>,
    longest: usize,
    categories: Vec<Described>,
}

struct Described {
    name: String,
    /// The stems of the telling words in its description.
    stems: Vec<String>,
}

/// The words `start..end` of a phrase, and the items that they may name.
struct Mention<'p> {
    start: usize,
    end: usize,
    items: &'p [Item],
}

/// A word without its ending, so that `lilies` meets `lily`, `British` `brit`, `Danish` `dane`,
/// `paints` `painting`, and `January` `jan`.
fn stem(word: &str) -> &str {
    if let Some(month) = month_spelt_out(word) {
        return month;
    }
    let without = |endings: &[&str], least| {
        endings.iter().filter_map(|it| word.strip_suffix(it)).find(|stem| stem.len() >= least)
    };
    without(&["ies", "y"], 2).or(without(&["ing", "ish", "es", "ed", "s", "e"], 3)).unwrap_or(word)
}

/// The last telling words of a description: `hair color` for "People have unique hair colors".
pub(super) fn category_name(description: &str) -> String {
    let lower = description.to_lowercase();
    let words: Vec<&str> = words(&lower).filter(|&word| word != "s").collect();
    let last = words.split(|word| COMMON.has(word)).rfind(|run| !run.is_empty());
    let singular = |word: &&str| match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        (Some(start), _) => format!("{start}y"),
        (_, Some(start)) if !start.ends_with(['s', 'u', 'i']) => start.to_owned(),
        _ => (*word).to_owned(),
    };
    let last = last.unwrap_or(&["category"]);
    let name =
        last[last.len().saturating_sub(3)..].iter().map(singular).collect::<Vec<_>>().join(" ");
    name.chars().take(60).collect()
}

impl Phrases {
    pub fn new(names: &Names, descriptions: &[&str]) -> Self {
        let mut exact = HashMap::<_, Vec<_>>::new();
        let mut near = HashMap::<_, Vec<_>>::new();
        for item in names.items().filter(|item| item.category > 0) {
            let spelling: String = words(&names.name(item).to_lowercase()).collect();
            near.entry_ref(stem(&spelling)).or_default().push(item);
            exact.entry(spelling).or_default().push(item);
        }
        let describe = |(description, name): (&&str, &String)| {
            let lower = description.to_lowercase();
            let telling =
                words(&lower).filter(|word| !COMMON.has(word) && !word.starts_with("name"));
            Described {
                name: name.clone(),
                stems: telling.map(|word| stem(word).to_owned()).collect(),
            }
        };
        let categories = descriptions.iter().zip(names.categories.iter().map(|it| &it.name));
        let longest = exact.keys().map(String::len).max().unwrap_or(0) + "tember".len();
        Self { exact, near, longest, categories: categories.map(describe).collect() }
    }

    /// Whether a text can be a phrase by itself: it starts with an article, or is a bare value.
    pub fn is_whole(&self, text: &str) -> bool {
        after("the ", text).is_some()
            || self.exact.contains_key(&words(&text.to_lowercase()).collect::<String>())
    }

    pub fn item(&self, text: Text<'_>, phrase: &str) -> Result<Item> {
        let lower = phrase.to_lowercase();
        let words: Vec<&str> = words(&lower).collect();
        let refuse = |what: &str| text.error(phrase, format!("{} {what}", quoted(phrase)));
        let mentions = self.mentions(&words);
        let [Mention { start, end, items }] = mentions[..] else {
            let what = if mentions.is_empty() {
                "names no value of any category"
            } else {
                "names several values"
            };
            return Err(refuse(what).into());
        };
        let others = || words[..start].iter().chain(&words[end..]).copied();
        if let Some(word) = others().find(|word| RELATIONS.has(word)) {
            let word = if word == "t" { "n't" } else { word };
            return Err(refuse(&format!("cannot be read, because of `{word}`")).into());
        }
        if let [only] = items {
            return Ok(*only);
        }
        let has_keeper = words.get(end).is_some_and(|word| KEEPERS.contains(word));
        let rivals = || items.iter().map(|item| &self.categories[item.category]);
        let has_animals = rivals().any(|it| it.name == "animal");
        let score = |item: &Item| {
            let Described { name, stems } = &self.categories[item.category];
            let shared = others().filter(|&word| stems.iter().any(|it| it == stem(word))).count();
            let is_default = match name.as_str() {
                "name" => others().next().is_none(),
                "animal" => has_keeper,
                "pet" => has_animals && !has_keeper,
                _ => false,
            };
            (shared, shared > 0 && shared == stems.len(), is_default)
        };
        let best = items.iter().map(score).max();
        match items.iter().filter(|item| Some(score(item)) == best).collect::<Vec<_>>()[..] {
            [only] => Ok(*only),
            _ => {
                let rivals = listed(rivals().map(|it| quoted(&it.name)), "and");
                Err(refuse(&format!("fits {rivals}"))
                    .hint("add a word that says which is meant")
                    .into())
            }
        }
    }

    /// The runs of words that name something, and lie within no longer run that does. A near form
    /// counts only where nothing is named exactly.
    fn mentions(&self, words: &[&str]) -> Vec<Mention<'_>> {
        let mut spelling = String::new();
        let mut by = |find: &dyn Fn(&str) -> Option<_>| {
            let mut mentions: Vec<Mention<'_>> = vec![];
            for start in 0..words.len() {
                spelling.clear();
                let mut longest = None;
                for (end, word) in (start + 1..).zip(&words[start..]) {
                    spelling.push_str(word);
                    if spelling.len() > self.longest {
                        break;
                    }
                    longest =
                        find(&spelling).map(|items| Mention { start, end, items }).or(longest);
                }
                let reached = mentions.last().map_or(0, |last| last.end);
                mentions.extend(longest.filter(|it| it.end > reached));
            }
            mentions
        };
        let exact = by(&|spelling| self.exact.get(spelling).map(Vec::as_slice));
        if exact.is_empty() {
            by(&|spelling| self.near.get(stem(spelling)).map(Vec::as_slice))
        } else {
            exact
        }
    }
}
