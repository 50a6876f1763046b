//! Reads an answer that lists moves, however each kind writes one.

use super::answer::entries;
use super::{Text, after, before_comment, split_digits, symbols};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::wording::quoted;

/// Words that may stand between moves, and say nothing.
const FILLERS: [&str; 10] =
    ["then", "and", "finally", "press", "toggle", "the", "light", "at", "column", "cell"];

/// Ways to say that the start is already the goal.
const NO_MOVES: [&str; 5] = ["none", "no moves", "no presses", "no crossings", "already solved"];

/// After one of these a number is a total, and no move.
const TOTALS: [&str; 5] = [" moves", " presses", " steps", " crossings", " pushes"];

/// How a kind writes its moves.
pub(crate) struct Notation<'a, T> {
    /// What one entry of the list is called.
    pub noun: &'static str,
    pub hint: &'static str,
    /// A line that has one of these words is meant as a move.
    pub verbs: &'static [&'static str],
    /// Reads a move from the start of a text, and gives what follows it.
    pub parse: fn(&'a str) -> Option<(T, &'a str)>,
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || "→⟶⇒➔➜-–—=>,;.{}[]`*\"'".contains(symbol)
}

impl<'a, T> Notation<'a, T> {
    /// The moves, in order. Prose above the first move and below the last is passed over; anything
    /// else that is no move or separator is an error, so that no typo drops a move.
    pub fn read(&self, text: Option<Text<'a>>, budget: &Budget) -> Result<Vec<T>> {
        let Some(text) = text else { return Ok(vec![]) };
        let mut steps = vec![];
        let mut lease = budget.lease();
        let mut prose = None;
        let refuse = |at, message: String| Err(text.error(at, message).hint(self.hint).into());
        // Where the moves are numbered, all that stands above them is a heading.
        let first_numbered = entries(text).position(|it| it.number.is_some()).unwrap_or(0);
        for (place, entry) in entries(text).enumerate() {
            let line = before_comment(entry.text).trim();
            let bare = line.trim_matches(is_separator);
            let is_heading = steps.is_empty() && (line.ends_with(':') || place < first_numbered);
            let first_move = self.first_in(line, budget)?;
            if bare.is_empty() || says_no_moves(bare) {
                continue;
            }
            let mut rest = match first_move {
                Some(at) if !is_heading && steps.is_empty() && is_label(&line[..at]) => &line[at..],
                Some(_) if !is_heading => line,
                _ if is_heading
                    || entry.number.is_none() && self.is_prose(bare, steps.is_empty()) =>
                {
                    prose = prose.or(Some(line));
                    continue;
                }
                _ => line,
            };
            if steps.is_empty() {
                prose = None;
            }
            let is_table_row = line.starts_with('|');
            while let Some((symbol, slice)) = symbols(rest).next() {
                budget.spend(1)?;
                if is_total(rest.trim_start_matches('(')) && self.first_in(rest, budget)?.is_none()
                {
                    break;
                }
                if let Some((step, tail)) = (self.parse)(rest) {
                    if let Some(prose) = prose {
                        return refuse(
                            prose,
                            format!("this line breaks the list of {}s", self.noun),
                        );
                    }
                    lease.grow(size_of::<T>())?;
                    steps.push(step);
                    rest = tail;
                } else if is_separator(symbol) || symbol == '|' && !is_table_row {
                    rest = &rest[slice.len()..];
                } else if let Some(tail) = after_filler(rest) {
                    rest = tail;
                } else {
                    let word = rest.split_inclusive([' ', ')']).next().unwrap_or(rest).trim_end();
                    return refuse(word, format!("{} is not a {}", quoted(word), self.noun));
                }
            }
        }
        match prose {
            Some(prose) if steps.is_empty() => {
                refuse(prose, format!("the answer lists no {}s", self.noun))
            }
            _ => Ok(steps),
        }
    }

    /// Whether a line that holds no move cannot be one gone wrong. A picture may stand above a list.
    fn is_prose(&self, line: &str, is_above: bool) -> bool {
        let mut words = line.split(' ');
        let looks_like_a_move = line.starts_with(|it: char| it == '(' || it.is_ascii_digit())
            || words.clone().next().is_some_and(|word| {
                word.contains('_')
                    || ["move", "press"].iter().any(|it| it.eq_ignore_ascii_case(word))
            })
            || words.any(|word| self.verbs.contains(&word));
        is_total(line) || !looks_like_a_move && (is_above || line.starts_with(char::is_alphabetic))
    }

    /// Where the first move of a line starts.
    fn first_in(&self, line: &'a str, budget: &Budget) -> Result<Option<usize>> {
        let mut in_word = false;
        for (at, symbol) in line.char_indices() {
            budget.spend(1)?;
            let is_word = symbol.is_alphanumeric() || symbol == '_';
            let is_inside = std::mem::replace(&mut in_word, is_word) && is_word;
            if !is_inside && !is_total(&line[at..]) && (self.parse)(&line[at..]).is_some() {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}

pub(crate) fn says_no_moves(line: &str) -> bool {
    NO_MOVES.iter().any(|it| it.eq_ignore_ascii_case(line.trim_matches(is_separator)))
}

fn is_total(text: &str) -> bool {
    let (digits, rest) = split_digits(text);
    !digits.is_empty() && TOTALS.iter().any(|noun| after(noun, rest).is_some())
}

/// Whether what stands before a list's first move cannot be a move gone wrong.
fn is_label(text: &str) -> bool {
    let label = text.trim_end_matches(is_separator);
    let is_plain = !label.contains(|it: char| it.is_ascii_digit() || "()_".contains(it));
    label.ends_with(':')
        || is_plain && [" is", " are", " be", " at"].iter().any(|it| label.ends_with(it))
}

fn after_filler(text: &str) -> Option<&str> {
    let mut tails = FILLERS.iter().filter_map(|word| after(word, text));
    tails.find(|tail| !tail.starts_with(|it: char| it.is_alphanumeric() || it == '_'))
}
