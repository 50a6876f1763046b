//! Reads a hand and its target.

use itertools::Itertools;
use num_bigint::BigInt;

use super::Target;
use crate::protocol::Result;
use crate::text::heading::check_title;
use crate::text::{DELIMITERS, Text, after, collection, end_of, split_digits, words};
use crate::wording::{grouped, quoted};

pub(crate) const MAX_NUMBERS: usize = 256;
const MAX_DIGITS: usize = 1000;

const HINT: &str = "write whole numbers, then the target: 2 3 4 5 = 24";

/// Words that put a target in a title, as in `Make 10`.
const AIMS: [&str; 4] = ["target", "goal", "make", "reach"];

/// What a table may call the column that numbers its rows.
const ROW_NUMBERS: [&str; 4] = ["id", "index", "rank", "row"];

fn is_title(line: &str) -> bool {
    let visible = line.chars().filter(|&it| !is_separator(it));
    let balance = visible.map(|it| if it.is_ascii_digit() || "=?-".contains(it) { 1 } else { -1 });
    !line.contains('=') && balance.sum::<i64>() < 0 || line.chars().all(is_separator)
}

/// The puzzles of a text that has a hand on each line.
pub(super) fn split(text: Text<'_>, _: bool) -> Result<Vec<Text<'_>>> {
    let mut last_lines = vec![];
    check_titles(text)?;
    for line in text.content_lines().filter(|line| !is_title(line)) {
        let words = line.split(is_separator).filter(|word| !word.is_empty());
        if line.starts_with('=') {
            last_lines.pop();
        } else if words.count() < 2 && !line.contains('=') || line.starts_with(char::is_alphabetic)
        {
            return Ok(vec![text]);
        }
        last_lines.push(line);
    }
    Ok(collection::cut_after(text, last_lines))
}

/// Fails if a title seems to give a target that the hands below lack, or heads a column of row numbers.
fn check_titles(text: Text<'_>) -> Result<()> {
    let is_one_of =
        |names: &[&str], word: &str| names.iter().any(|it| it.eq_ignore_ascii_case(word));
    let lacks_target = text.content_lines().any(|line| !is_title(line) && !line.contains('='));
    for title in text.content_lines().filter(|line| is_title(line)) {
        let first_column = title.split_once(DELIMITERS).map(|(name, _)| name.trim_matches('"'));
        if let Some(name) = first_column.filter(|name| is_one_of(&ROW_NUMBERS, name)) {
            let message = format!("column {} would be dealt with the numbers", quoted(name));
            return Err(text.error(name, message).hint("remove the column").into());
        }
        for (word, number) in words(title).tuple_windows() {
            let is_other_target = number != "24" && split_digits(number).1.is_empty();
            if lacks_target && is_other_target && is_one_of(&AIMS, word) {
                check_title(text, title)?;
                let message = "this may be the target, but stands in a title";
                return Err(text.error(number, message).hint(HINT).into());
            }
        }
    }
    Ok(())
}

/// A line without a list's number, such as `2.`
fn without_number(line: &str) -> &str {
    let (number, rest) = split_digits(line);
    let hand = rest.strip_prefix(['.', ')']).filter(|it| it.starts_with(char::is_whitespace));
    if number.is_empty() { line } else { hand.unwrap_or(line) }
}

pub(super) fn puzzle(text: Text<'_>) -> Result<(Vec<BigInt>, Target)> {
    let lines = text.content_lines();
    // A lone line is the puzzle, whatever it looks like, and so is the last.
    let titles = lines
        .clone()
        .take_while(|it| is_title(it))
        .count()
        .min(lines.clone().count().saturating_sub(1));
    lines.clone().take(titles).try_for_each(|title| check_title(text, title))?;
    let mut lines = lines.skip(titles).filter(|line| !line.chars().all(is_separator));
    let Some(line) = lines.next().map(without_number) else {
        return Err(text.fault("there are no numbers here").hint(HINT).into());
    };
    let (dealt, target) = match (line.split_once('='), lines.next()) {
        (None, Some(next)) if next.starts_with('=') && lines.next().is_none() => {
            (line, Some(&next[1..]))
        }
        (_, Some(next)) => {
            let hint = "write all of a puzzle's numbers on one line";
            return Err(text.error(next, "the puzzle is already complete").hint(hint).into());
        }
        (Some((dealt, target)), None) => (dealt, Some(target)),
        (None, None) => (line.trim_end_matches('.'), None),
    };
    check_commas(text, dealt)?;
    let mut numbers = vec![];
    for word in dealt.split(is_separator).filter(|word| !word.is_empty()) {
        if numbers.len() == MAX_NUMBERS {
            return Err(text
                .error(word, format!("there may be at most {MAX_NUMBERS} numbers"))
                .into());
        }
        numbers.push(integer(text, word)?);
    }
    Ok((numbers, target.map_or(Ok(Target::One(24.into())), |it| read_target(text, it))?))
}

/// Refuses `1,000 2 3`, in which the comma may part thousands or numbers.
fn check_commas(text: Text<'_>, dealt: &str) -> Result<()> {
    let words = dealt.split_whitespace().map(|word| word.trim_matches(is_separator));
    let has_spaces = words.clone().nth(1).is_some();
    let is_three_digits = |group: &str| group.len() == 3 && split_digits(group).1.is_empty();
    for word in words.filter(|word| word.contains(',')) {
        let mut later = word.split(',').skip(1);
        let has_padding = later.clone().any(|it| is_three_digits(it) && it.starts_with('0'));
        if has_padding || has_spaces && later.all(is_three_digits) {
            let message = format!("{} could be one number or several", quoted(word));
            let hint = "leave out a comma between thousands, and put a space after any other";
            return Err(text.error(word, message).hint(hint).into());
        }
    }
    Ok(())
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;[]\"".contains(symbol)
}

fn read_target(text: Text<'_>, written: &str) -> Result<Target> {
    let written = written.trim_matches(is_separator);
    let written = written.strip_suffix('.').filter(|it| !it.ends_with('.')).unwrap_or(written);
    if written == "?" {
        return Ok(Target::Many(None));
    }
    if written.is_empty() {
        return Err(text.error(end_of(written), "the target is missing").hint(HINT).into());
    }
    let Some((low, high)) = written.split_once("..") else {
        return integer(text, written).map(Target::One);
    };
    let low = integer(text, low.trim())?;
    let high = integer(text, high.trim())?;
    if low > high {
        return Err(text
            .error(written, "this range is empty")
            .hint("write the lower end first")
            .into());
    }
    Ok(Target::Many(Some((low, high))))
}

pub(crate) fn integer(text: Text<'_>, word: &str) -> Result<BigInt> {
    let negative = word.strip_prefix(['-', '−', '–']);
    let (digits, rest) = split_digits(negative.or(after("+", word)).unwrap_or(word));
    if digits.len() > MAX_DIGITS {
        let message = format!("a number may have at most {} digits", grouped(MAX_DIGITS));
        return Err(text.error(word, message).into());
    }
    let size = match digits.parse::<BigInt>() {
        Ok(size) if rest.is_empty() => size,
        _ => {
            let message = format!("{} is not a whole number", quoted(word));
            return Err(text.error(word, message).hint(HINT).into());
        }
    };
    Ok(if negative.is_some() { -size } else { size })
}
