//! Reads a hand and its target.

use num_bigint::BigInt;

use super::Target;
use crate::protocol::Result;
use crate::text::{Text, after, end_of, split_digits};
use crate::wording::{grouped, quoted};

pub(crate) const MAX_NUMBERS: usize = 256;
const MAX_DIGITS: usize = 1000;

const HINT: &str = "write whole numbers, then the target: 2 3 4 5 = 24";

pub(super) fn puzzle(text: Text<'_>) -> Result<(Vec<BigInt>, Target)> {
    let is_title = |line: &&str| {
        let visible = line.chars().filter(|&it| !is_separator(it));
        let balance =
            visible.map(|it| if it.is_ascii_digit() || "=?-".contains(it) { 1 } else { -1 });
        !line.contains('=') && balance.sum::<i64>() < 0 || line.chars().all(is_separator)
    };
    let lines = text.content_lines();
    // A lone line is the puzzle, whatever it looks like, and so is the last.
    let titles =
        lines.clone().take_while(is_title).count().min(lines.clone().count().saturating_sub(1));
    let mut lines = lines.skip(titles).filter(|line| !line.chars().all(is_separator));
    let Some(line) = lines.next() else {
        return Err(text.fault("there are no numbers here").hint(HINT).into());
    };
    let (dealt, target) = match (line.split_once('='), lines.next()) {
        (None, Some(next)) if next.starts_with('=') && lines.next().is_none() => {
            (line, Some(&next[1..]))
        }
        (_, Some(next)) => {
            let hint = "write the numbers on one line, and give each puzzle a file of its own";
            return Err(text.error(next, "the puzzle is already complete").hint(hint).into());
        }
        (Some((dealt, target)), None) => (dealt, Some(target)),
        (None, None) => (line.trim_end_matches('.'), None),
    };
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

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;[]\"".contains(symbol)
}

fn read_target(text: Text<'_>, written: &str) -> Result<Target> {
    let written = written.trim_matches(is_separator);
    let written = written.strip_suffix('.').filter(|it| !it.ends_with('.')).unwrap_or(written);
    match written.split_once("..") {
        _ if written == "?" => Ok(Target::Many(None)),
        _ if written.is_empty() => {
            Err(text.error(end_of(written), "the target is missing").hint(HINT).into())
        }
        None => integer(text, written).map(Target::One),
        Some((low, high)) => match (integer(text, low.trim())?, integer(text, high.trim())?) {
            (low, high) if low <= high => Ok(Target::Many(Some((low, high)))),
            _ => Err(text
                .error(written, "this range is empty")
                .hint("write the lower end first")
                .into()),
        },
    }
}

pub(crate) fn integer(text: Text<'_>, word: &str) -> Result<BigInt> {
    let negative = word.strip_prefix(['-', '−', '–']);
    let (digits, rest) = split_digits(negative.or(after("+", word)).unwrap_or(word));
    if digits.len() > MAX_DIGITS {
        let message = format!("a number may have at most {} digits", grouped(MAX_DIGITS));
        return Err(text.error(word, message).into());
    }
    let size = digits.parse::<BigInt>().ok().filter(|_| rest.is_empty()).ok_or_else(|| {
        text.error(word, format!("{} is not a whole number", quoted(word))).hint(HINT)
    })?;
    Ok(if negative.is_some() { -size } else { size })
}
