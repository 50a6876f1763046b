//! How one token is written in an address. Each reader has its writer below it, which gives `None` for a
//! token that it has no form for.

use super::cursor::Cursor;
use crate::protocol::Result;
use crate::rules::syntax::Legend;

/// In the order of their digits, from 1.
const ARROWS: [&str; 4] = ["↑", "↓", "←", "→"];

/// A number that is too large for one hexadecimal digit has a sign, and then so many digits, which say how
/// much it is above a least value.
const LONG_NUMBERS: [(char, usize, u32); 7] = [
    ('-', 2, 0),
    ('+', 3, 0),
    ('=', 3, 4096),
    ('@', 3, 8192),
    ('%', 3, 8192),
    ('*', 4, 12240),
    ('$', 5, 77776),
];

/// The two digits of base 36 that the lists of two, three and four runs start at, and how many values each
/// run has there.
const RINGS: [(usize, u32, u32); 3] = [(2, 360, 6), (3, 396, 4), (4, 460, 2)];

/// A number, or `None` for one that is hidden.
pub(super) type Number = Option<u32>;

pub(super) fn digit(value: u32, base: u32) -> Option<String> {
    char::from_digit(value, base).map(String::from)
}

pub(super) fn digits(value: u32, base: u32, count: usize) -> Option<String> {
    if value >= base.pow(count as u32) {
        return None;
    }
    let units = (0..count as u32).rev().map(|place| base.pow(place));
    units.map(|unit| digit(value / unit % base, base)).collect()
}

/// The token that a legend has for a number.
pub(super) fn listed(legend: &Legend, number: Number) -> Option<String> {
    legend.iter().find(|&&(_, own)| own == number).map(|(token, _)| token.clone())
}

pub(super) fn number_listed(legend: &Legend, token: &str) -> Option<Number> {
    legend.iter().find(|(own, _)| own == token).map(|&(_, number)| number)
}

/// A number is its own token, unless the legend has another.
pub(super) fn token(legend: &Legend, number: Number) -> String {
    listed(legend, number).unwrap_or_else(|| number.map_or("?".into(), |it| it.to_string()))
}

pub(super) fn number(legend: &Legend, token: &str) -> Option<Number> {
    match (number_listed(legend, token), token) {
        (Some(number), _) => Some(number),
        (_, "?") => Some(None),
        _ => Some(Some(token.parse().ok()?)).filter(|&it| listed(legend, it).is_none()),
    }
}

pub(super) fn read_hex(cursor: &mut Cursor<'_>) -> Result<Number> {
    if cursor.eat('.') {
        return Ok(None);
    }
    match LONG_NUMBERS.into_iter().find(|&(sign, ..)| cursor.eat(sign)) {
        Some((_, count, least)) => Ok(Some(least + cursor.number(16, count)?)),
        None => cursor.digit(16).map(Some),
    }
}

pub(super) fn write_hex(number: Number) -> Option<String> {
    let Some(number) = number else { return Some(".".into()) };
    let long = |&(sign, count, least): &(char, usize, u32)| {
        Some(format!("{sign}{}", digits(number.checked_sub(least)?, 16, count)?))
    };
    digit(number, 16).or_else(|| LONG_NUMBERS.iter().find_map(long))
}

/// A number with an arrow, or with none.
pub(super) fn read_arrow(cursor: &mut Cursor<'_>) -> Result<String> {
    if cursor.eat('+') {
        return Ok("?".into());
    }
    let is_long = cursor.eat('-');
    let first = cursor.digit(if is_long { 5 } else { 10 })?;
    let number = match first {
        _ if is_long => Some(cursor.number(16, 3)?),
        5.. => Some(cursor.number(16, 2)?),
        _ if cursor.eat('.') => None,
        _ => Some(cursor.digit(16)?),
    };
    let arrow = (first as usize % 5).checked_sub(1).map_or("", |way| ARROWS[way]);
    Ok(token(&vec![], number) + arrow)
}

pub(super) fn write_arrow(token: &str) -> Option<String> {
    let way = ARROWS.iter().position(|arrow| token.ends_with(arrow));
    let first = way.map_or(0, |way| way + 1);
    Some(match number(&vec![], way.map_or(token, |way| token.trim_end_matches(ARROWS[way])))? {
        None => format!("{first}."),
        Some(number @ ..16) => format!("{first}{number:x}"),
        Some(number @ ..256) => format!("{}{number:x}", first + 5),
        Some(number) => format!("-{first}{}", digits(number, 16, 3)?),
    })
}

/// A colour, and then a number with an arrow. `#` has neither.
pub(super) fn read_wall(cursor: &mut Cursor<'_>) -> Result<String> {
    let colour = ["", "w", "b"][cursor.digit(3)? as usize];
    Ok(match (colour, read_arrow(cursor)?.as_str()) {
        ("", "?") => "#".into(),
        (_, "?") => colour.into(),
        (_, arrow) => format!("{colour}{arrow}"),
    })
}

pub(super) fn write_wall(token: &str) -> Option<String> {
    let colour = ['w', 'b'].iter().position(|&it| token.starts_with(it)).map_or(0, |it| it + 1);
    let arrow = token.trim_start_matches(['w', 'b', '#']);
    Some(format!("{colour}{}", write_arrow(if arrow.is_empty() { "?" } else { arrow })?))
}

/// Twice a circle's number, and one more if it is black.
pub(super) fn read_circled(cursor: &mut Cursor<'_>) -> Result<String> {
    let both = read_hex(cursor)?.ok_or_else(|| cursor.stray())?;
    let colour = if both % 2 == 0 { "w" } else { "b" };
    Ok(if both < 2 { colour.into() } else { format!("{colour}{}", both / 2) })
}

pub(super) fn write_circled(token: &str) -> Option<String> {
    let number = match token.strip_prefix(['w', 'b'])? {
        "" | "?" => 0,
        written => written.parse::<u16>().ok().filter(|&it| it > 0)?.into(),
    };
    write_hex(Some(2 * number + u32::from(token.starts_with('b'))))
}

/// The lengths of the runs round a cell.
pub(super) fn read_ring(cursor: &mut Cursor<'_>) -> Result<String> {
    if cursor.eat('.') {
        return Ok("?".into());
    }
    let both = match cursor.digit(16)? {
        9 => return Ok("1111".into()),
        only @ ..9 => return Ok(only.to_string()),
        first => 36 * first + cursor.digit(36)?,
    };
    let holds =
        |&(count, least, base): &(usize, u32, u32)| digits(both.checked_sub(least)?, base, count);
    let lengths = RINGS.iter().find_map(holds).ok_or_else(|| cursor.stray())?;
    Ok(lengths.replace('0', "?"))
}

pub(super) fn write_ring(token: &str) -> Option<String> {
    match token {
        "?" => Some(".".into()),
        "1111" => Some("9".into()),
        _ if token.len() == 1 => digit(token.parse().ok()?, 9),
        _ => {
            let &(_, least, base) = RINGS.iter().find(|&&(runs, ..)| runs == token.len())?;
            digits(least + u32::from_str_radix(&token.replace('?', "0"), base).ok()?, 36, 2)
        }
    }
}

/// A sum up to 45: digits, small letters up to 19, and then capitals. It is empty where there is none.
pub(super) fn read_sum(cursor: &mut Cursor<'_>) -> Result<String> {
    let sum = match cursor.take()? {
        '-' | '0' => return Ok(String::new()),
        capital @ 'A'..='Z' => capital.to_digit(36).map(|it| it + 10),
        other => other.to_digit(20),
    };
    Ok(sum.ok_or_else(|| cursor.stray())?.to_string())
}

pub(super) fn write_sum(sum: &str) -> Option<String> {
    match if sum.is_empty() { 0 } else { sum.parse().ok()? } {
        0 => Some("-".into()),
        sum @ ..20 => digit(sum, 20),
        sum => digit(sum - 10, 36).map(|it| it.to_uppercase()),
    }
}

/// A block with the sums below it and to its right.
pub(super) fn block(down: &str, across: &str) -> String {
    if down.is_empty() && across.is_empty() { "#".into() } else { format!("{down}\\{across}") }
}

pub(super) fn sums_of(block: &str) -> Option<(&str, &str)> {
    if block == "#" { Some(("", "")) } else { block.split_once('\\') }
}

pub(super) fn read_block(cursor: &mut Cursor<'_>) -> Result<String> {
    if cursor.eat('.') { Ok("#".into()) } else { Ok(block(&read_sum(cursor)?, &read_sum(cursor)?)) }
}

pub(super) fn write_block(token: &str) -> Option<String> {
    let (down, across) = sums_of(token)?;
    if token == "#" { Some(".".into()) } else { Some(write_sum(down)? + &write_sum(across)?) }
}
