//! Tells a title from a setting. A title may be passed over, and a setting never is.

use itertools::Itertools;

use super::{Text, after};
use crate::protocol::Result;
use crate::wording::quoted;

/// A label that ends in one of these words says where a puzzle is from, and nothing of its rules.
#[rustfmt::skip]
const DESCRIPTIVE: [&str; 31] = [
    "title", "name", "author", "by", "source", "copyright", "date", "day", "year", "issue", "page",
    "id", "no", "number", "puzzle", "problem", "example", "level", "difficulty", "rating", "score",
    "seed", "clues", "givens", "hints", "time", "rank", "grade", "points", "week", "volume",
];

const TRUTHS: [&str; 6] = ["true", "false", "yes", "no", "on", "off"];

const LONGEST_LABEL: usize = 40;

/// The two sides of `name: value` or `name = value`.
pub(crate) fn labelled(line: &str) -> Option<(&str, &str)> {
    // Most lines have neither, and to look for one character is ten times as fast.
    if !line.contains(':') && !line.contains('=') {
        return None;
    }
    let (name, value) = line.split_once([':', '='])?;
    let name = name.trim().trim_start_matches('"');
    let value = value.trim_matches(|it: char| it.is_whitespace() || ",;\"".contains(it));
    let is_name = name.len() <= LONGEST_LABEL
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(|it| it.is_alphabetic() || " _-".contains(it));
    (is_name && !value.is_empty()).then_some((name, value))
}

/// Whether a line is one such as `Author: Ann` or `Level: 3`.
pub(crate) fn is_description(line: &str) -> bool {
    let last_word = labelled(line).and_then(|(name, _)| name.rsplit([' ', '_', '-']).next());
    last_word.is_some_and(|word| DESCRIPTIVE.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// Whether a line is one word, such as `Difficult`, and no run of a few symbols, such as `xxox`.
pub(crate) fn is_one_word(line: &str) -> bool {
    let word = line.trim().trim_end_matches([':', '!']);
    word.chars().all(char::is_alphabetic) && word.chars().unique().nth(2).is_some()
}

/// Whether a line gives a name some numbers or a truth, as `stars: 2` does.
pub(crate) fn is_setting(line: &str) -> bool {
    let Some((_, value)) = labelled(line) else { return false };
    let is_value = |word: &str| {
        word.parse::<i64>().is_ok() || TRUTHS.iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    let words =
        value.trim_end_matches('.').split(|it: char| it.is_whitespace() || ",;[]".contains(it));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(is_value) && !is_description(line)
}

/// Fails if a line that is about to be passed over as a title is a setting.
pub(crate) fn check_title(text: Text<'_>, line: &str) -> Result<()> {
    match labelled(line) {
        Some((name, _)) if is_setting(line) => {
            let message = format!("this puzzle has no setting {}", quoted(name));
            let hint = "remove the line, or reword it if it is a title";
            Err(text.error(line.trim(), message).hint(hint).into())
        }
        _ => Ok(()),
    }
}

/// Fails if a text is a file that puzz.link saved. Its symbols mean other things than a grid's do, so a
/// reader that does not know the format must not take its first lines for titles.
pub(crate) fn check_no_saved_file(text: Text<'_>) -> Result<()> {
    let is_header = |line: &&str| after("pzprv3", line).is_some_and(|it| it.len() <= ".1".len());
    let Some(header) = text.content_lines().next().filter(is_header) else { return Ok(()) };
    let error = text.error(header, "this type of puzzle is not read from a pzprv3 file");
    Err(error.hint("in puzz.link, choose File, then Export URL, and give that address").into())
}
