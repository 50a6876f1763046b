//! Tells apart the parts of a logic grid's text: a story, the categories, and the clues with what follows.

use super::categories::too_many;
use super::names::MAX_SIZE;
use crate::english::WordList;
use crate::protocol::Result;
use crate::text::{Text, after, collection, split_digits, words};

/// The most words in a category's name, or in its items on average, before its line may be prose.
const LONG_NAME: usize = 6;
const LONG_ITEMS: usize = 4;

/// The fewest words in a sentence of a story.
const SHORT_SENTENCE: usize = 5;

pub(super) struct Layout<'a> {
    /// The lines above the categories that are sentences.
    pub story: Vec<&'a str>,
    /// The others.
    pub titles: Vec<&'a str>,
    pub categories: Vec<&'a str>,
    /// Sentences between the categories and the clues, such as "Use these clues:".
    pub lead_in: Vec<&'a str>,
    /// From the first numbered line to the last.
    pub clues: Vec<&'a str>,
    pub below: Vec<&'a str>,
}

impl<'a> Layout<'a> {
    pub fn of(text: Text<'a>) -> Result<Self> {
        // A spreadsheet pads short lines with separators.
        let lines =
            text.lines().map(|line| line.trim_end_matches([',', ';', '\t', ' ']).trim_start());
        let mut above: Vec<&str> =
            lines.filter(|it| !it.is_empty() && !it.starts_with('#') && !is_heading(it)).collect();
        let is_clue = |line: &&str| numbered(line).is_some();
        let mut clues = above.split_off(above.iter().position(is_clue).unwrap_or(above.len()));
        let below = clues.split_off(clues.iter().rposition(is_clue).map_or(0, |last| last + 1));
        if let Some(extra) = above.get(2 * MAX_SIZE + 1) {
            return Err(too_many(text, extra, "categories").into());
        }
        let size =
            above.iter().rev().find(|it| it.contains(':') && !is_prose(it)).map(|it| members(it));
        let is_category = |line: &&str| {
            let (name, _) = line.split_once(':').unwrap_or_default();
            line.contains(':')
                && !is_remark(line)
                && !is_title(line)
                && (!is_prose(line)
                    || size.is_none_or(|it| it == members(line))
                        && members(line) > 1
                        && !name.contains(". ")
                        && !line.contains(", and "))
        };
        let mut categories =
            above.split_off(above.iter().position(is_category).unwrap_or(above.len()));
        let is_lead_in = |line: &&&str| !is_category(line) && is_sentence(line);
        let lead_in = categories
            .split_off(categories.len() - categories.iter().rev().take_while(is_lead_in).count());
        let (story, titles) = above
            .into_iter()
            .partition(|line| is_sentence(line) || line.contains(':') && !is_title(line));
        Ok(Self { story, titles, categories, lead_in, clues, below })
    }
}

/// How many items a line would list, were it a category.
pub(super) fn members(line: &str) -> usize {
    line.split_once(':').map_or(0, |(_, list)| list.split([',', ';']).count())
}

/// A line's sentences. A full stop within one, as in `Dr. Kent`, cuts it too.
pub(super) fn sentences_of(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(['?', '!']).flat_map(|it| it.split_inclusive(". "))
}

fn first_word(text: &str) -> String {
    words(text).next().unwrap_or_default().to_lowercase()
}

/// Whether a sentence asks for something, and so states no clue, whatever items it names.
pub(super) fn is_instruction(sentence: &str) -> bool {
    static ORDERS: WordList = WordList::new(
        "answer can determine fill find format give list match name please print provide put tell use \
         what when where which who whom whose work write",
    );
    let is_example = words(sentence)
        .any(|it| ["example", "numbered"].iter().any(|key| it.eq_ignore_ascii_case(key)));
    ORDERS.has(&first_word(sentence)) || is_example
}

pub(super) fn starts_with_pronoun(sentence: &str) -> bool {
    ["he", "she", "his", "her"].contains(&first_word(sentence).as_str())
}

fn has_name_among(line: &str, names: &[&str]) -> bool {
    line.split_once(':')
        .is_some_and(|(name, _)| names.iter().any(|it| name.trim().eq_ignore_ascii_case(it)))
}

/// Such as `Remember: read, think, enjoy.`
fn is_remark(line: &str) -> bool {
    has_name_among(line, &["remember", "hint", "instructions"]) && line.ends_with('.')
}

/// Such as `Puzzle 12: Cats, Dogs, Emus` and `Title: Pets`.
fn is_title(line: &str) -> bool {
    after("puzzle ", line).is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()))
        || has_name_among(line, &["title", "author", "source", "difficulty"]) && members(line) == 1
}

fn word_count(text: &str) -> usize {
    text.split_whitespace().count()
}

fn is_sentence(line: &str) -> bool {
    let parts = line.split(',').count();
    line.ends_with(['.', '!', '?', ':', '"', '”', ')'])
        && word_count(line) >= SHORT_SENTENCE.max(2 * parts)
}

/// Whether a line that has a colon reads like a sentence, and not like a name and a list.
fn is_prose(line: &str) -> bool {
    let (name, list) = line.split_once(':').unwrap_or((line, ""));
    word_count(name) > LONG_NAME
        || word_count(name) > 3 && is_sentence(line) && list.contains(" and ")
        || list.is_empty() && word_count(name) > 1
        || is_sentence(line) && word_count(list) > LONG_ITEMS * members(line)
}

pub(super) fn is_heading(line: &str) -> bool {
    ["clues", "categories"].iter().any(|it| line.trim_end_matches(':').eq_ignore_ascii_case(it))
}

/// A clue's number, and the rest of its line.
pub(super) fn numbered(line: &str) -> Option<(&str, &str)> {
    let (number, rest) = split_digits(line);
    if number.is_empty() {
        return None;
    }
    Some((number, rest.strip_prefix(['.', ')'])?))
}

/// The puzzles of a text. A new one starts where categories stand between two clues, and the second
/// of those is numbered 1.
pub(super) fn split(text: Text<'_>, _: bool) -> Result<Vec<Text<'_>>> {
    let mut last_lines = vec![];
    let mut has_categories = false;
    // The line above "There are 3 houses", since prompts say how to answer below their clues.
    let mut above_houses = None;
    let mut previous = None;
    for line in
        text.lines().map(str::trim_start).filter(|it| !it.is_empty() && !it.starts_with('#'))
    {
        match numbered(line) {
            Some((number, _)) => {
                let last = last_lines.pop();
                if number == "1" && has_categories && last.is_some() {
                    let whole = |clue| collection::last_line(text, clue, |it| it.contains(','));
                    last_lines.extend(above_houses.or(last.map(whole)));
                }
                last_lines.push(line);
                has_categories = false;
                above_houses = None;
            }
            None if after("there are ", line).is_some() => above_houses = above_houses.or(previous),
            None => has_categories |= line.contains(':') && !is_heading(line),
        }
        previous = Some(line);
    }
    Ok(collection::cut_after(text, last_lines))
}
