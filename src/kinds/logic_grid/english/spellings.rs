//! The ways in which each item may be written.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use num_rational::BigRational;

use super::super::calendar::Timeline;
use super::super::names::{Item, Names};
use super::scale::Scale;
use super::words::{Sort, Word, root, words};

/// The ways to write each item, as roots with a space after each.
#[derive(Default)]
pub(super) struct Spellings {
    items: HashMap<String, Vec<Item>>,
    beginnings: HashSet<String>,
    /// The items that hold a number, by that number alone.
    pub by_number: HashMap<BigRational, Vec<Item>>,
}

impl Spellings {
    pub fn new(names: &Names, scales: &[Scale]) -> Self {
        let mut spellings = Self::default();
        for item in names.items() {
            let scale = &scales[item.category];
            let name = words(names.name(item)).filter(|it| !it.is(".")).collect_vec();
            let roots = name.iter().map(|it| it.root.as_str()).collect_vec();
            spellings.add(&roots, item);
            if let ["the", rest @ ..] = &roots[..] {
                spellings.add(rest, item);
            }
            if let [.., last] = &name[..]
                && last.key.ends_with('s')
            {
                // The Joneses.
                let plural = root(&format!("{}es", last.key));
                spellings.add(&[&roots[..roots.len() - 1], &[plural.as_str()]].concat(), item);
            }
            if let Some(timeline) = &scale.timeline {
                for other in other_spellings(timeline, &roots) {
                    spellings.add(&other.split(' ').collect_vec(), item);
                }
            }
            let number = name.into_iter().find_map(|it| match it.sort {
                Sort::Number(number) if scale.has_digits => Some(number),
                _ => None,
            });
            if let Some(number) = number {
                spellings.by_number.entry(number * &scale.factor).or_default().push(item);
            }
        }
        spellings
    }

    fn add(&mut self, roots: &[&str], item: Item) {
        let mut spelling = String::new();
        for root in roots {
            spelling += root;
            spelling.push(' ');
            self.beginnings.insert(spelling.clone());
        }
        let items = self.items.entry(spelling).or_default();
        if !items.contains(&item) {
            items.push(item);
        }
    }

    /// Each run of words from the first that spells some items, the longest first.
    pub fn at_start_of(&self, words: &[Word<'_>]) -> Vec<(usize, &[Item])> {
        let mut spelling = String::new();
        let mut found = vec![];
        for (length, word) in (1..).zip(words) {
            if word.is(".") && length > 1 {
                continue;
            }
            spelling += &word.root;
            spelling.push(' ');
            if !self.beginnings.contains(&spelling) {
                break;
            }
            if let Some(items) = self.items.get(&spelling) {
                found.push((length, items.as_slice()));
            }
        }
        found.reverse();
        found
    }
}

/// Such as `7am` for `7:00 am`, and `the 4th of May` for `May 4`.
fn other_spellings(timeline: &Timeline, roots: &[&str]) -> Vec<String> {
    let has_digit = |root: &str| root.starts_with(|it: char| it.is_ascii_digit());
    if !timeline.is_of_day() {
        let (day, month) = match *roots {
            [day, month] | [month, day] | [day, "of", month] if has_digit(day) => (day, month),
            _ => return vec![],
        };
        let day = day.trim_end_matches("th");
        let forms = |day: String| {
            [format!("{month} {day}"), format!("{day} {month}"), format!("{day} of {month}")]
        };
        return [forms(day.into()), forms(format!("{day}th"))].concat();
    }
    let (time, halves) = match *roots {
        [.., "noon"] => return ["noon", "12 noon", "12 pm", "12:00 pm"].map(String::from).into(),
        [time, half @ ("am" | "pm")] => (time, vec![half]),
        [time, ..] if has_digit(time) => (time, vec!["am", "pm"]),
        _ => return vec![],
    };
    let hour = time.strip_suffix(":00").or(Some(time).filter(|it| !it.contains(':')));
    let long = hour.map_or(time.into(), |hour| format!("{hour}:00"));
    let mut spellings = vec![];
    for half in &halves {
        spellings.push(format!("{long} {half}"));
        spellings.extend(hour.map(|hour| format!("{hour} {half}")));
    }
    spellings.extend(hour.map(|hour| format!("{hour} oclock")));
    if hour == Some("12") && halves.contains(&"pm") {
        spellings.push("noon".into());
    }
    spellings.push(long);
    spellings
}
