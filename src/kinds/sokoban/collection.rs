//! Finds the levels in a collection: XSB text with its titles and legends, or an `.slc` file.

use quick_xml::events::Event;

use crate::protocol::Result;
use crate::text::{Text, collection, end_of, offset, split_digits};

const PLAYERS: [char; 4] = ['@', '+', 'p', 'P'];

pub(super) fn is_plain_symbol(symbol: char) -> bool {
    "#@+$*. -_\u{a0}".contains(symbol)
}

/// The text of each level.
pub(super) fn split(text: Text<'_>, _: bool) -> Result<Vec<Text<'_>>> {
    if is_xml(text) {
        let levels = elements(text, "Level")?;
        if levels.is_empty() {
            return Ok(vec![text]);
        }
        return Ok(levels.into_iter().map(|level| text.narrow(level)).collect());
    }
    let whole = text.as_str();
    match &levels(text)[..] {
        [] | [_] => Ok(vec![text]),
        // Only its own rows, since an ornament is known for one only among the others.
        levels => {
            let span = |rows: &Vec<&str>| {
                let last = rows[rows.len() - 1];
                text.narrow(&whole[offset(whole, rows[0])..offset(whole, last) + last.len()])
            };
            Ok(levels.iter().map(span).collect())
        }
    }
}

/// The lines of a text's one level; none if it has no level.
pub(super) fn rows(text: Text<'_>) -> Result<Vec<&str>> {
    if is_xml(text) {
        return Ok(elements(text, "L")?.into_iter().map(without_cdata).collect());
    }
    let mut levels = levels(text);
    if levels.len() > 1 {
        collection::pick(&split(text, false)?, None)?;
    }
    Ok(levels.pop().unwrap_or_default())
}

pub(super) fn is_xml(text: Text<'_>) -> bool {
    let text = text.as_str().trim_start();
    text.starts_with('<') && ["<L>", "</L>", "<SokobanLevels"].iter().any(|tag| text.contains(tag))
}

fn without_cdata(row: &str) -> &str {
    row.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")).unwrap_or(row)
}

/// What is inside each element of a name.
fn elements<'a>(text: Text<'a>, name: &str) -> Result<Vec<&'a str>> {
    let whole = text.as_str();
    let mut reader = quick_xml::Reader::from_str(whole);
    let mut insides = vec![];
    loop {
        let start = reader.buffer_position() as usize;
        let refuse = |why: quick_xml::Error| {
            let place = whole.get(start..).unwrap_or(end_of(whole));
            text.error(place, format!("this XML cannot be read: {why}"))
        };
        match reader.read_event().map_err(refuse)? {
            Event::Start(tag) if tag.name().as_ref() == name => {
                let inside = reader.read_to_end(tag.name()).map_err(refuse)?;
                insides.push(&whole[inside.start as usize..inside.end as usize]);
            }
            Event::Empty(tag) if tag.name().as_ref() == name => {
                insides.push(&whole[start..start]);
            }
            Event::Eof => return Ok(insides),
            _ => {}
        }
    }
}

/// Whether a line is a number as titles write it: `#1`, `1.` or `#1.`.
fn is_numbering(line: &str) -> bool {
    let line = line.trim();
    let (digits, rest) = split_digits(line.strip_prefix('#').unwrap_or(line).trim_start());
    !digits.is_empty() && ["", "."].contains(&rest)
}

/// Whether at least half of what is visible is symbols. Digits are so only as the length of a run, and
/// letters only in a line that starts with a wall.
fn is_row(line: &str) -> bool {
    let (_, after_run) = split_digits(line.trim_start_matches([' ', '-', '_']));
    let has_letters = after_run.starts_with('#');
    let runs = line.trim_end_matches(|it: char| it.is_ascii_digit());
    let pieces = runs.split_inclusive(|it: char| !it.is_ascii_digit());
    let weight = |piece: &str| match piece.chars().next_back() {
        Some(last) if last.is_whitespace() => 0,
        Some(last) if is_plain_symbol(last) || "|()".contains(last) => 1,
        Some(last) if has_letters && "pPbB".contains(last) => 1,
        _ => -(piece.chars().count() as i64),
    };
    let balance = pieces.map(weight).sum::<i64>() - (line.len() - runs.len()) as i64;
    balance >= 0
        && line.contains(|it: char| is_plain_symbol(it) && !it.is_whitespace())
        && !is_numbering(line)
        && !line.trim_start().starts_with("::")
}

/// Whether a line explains a symbol, as `##### = wall` does, or names a level between ornaments.
fn is_explanation(line: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.contains(|it| !"pPbB".contains(it));
    line.contains([':', '=']) || line.split(|it: char| !it.is_alphabetic()).any(is_word)
}

/// The lines of each level. Whatever is no row ends a level, unless every row stands alone.
fn levels(text: Text<'_>) -> Vec<Vec<&str>> {
    let mut levels = vec![vec![]];
    for line in text.lines().map(|line| line.split(';').next().unwrap_or(line).trim_end()) {
        match levels.last_mut() {
            Some(rows) if is_row(line) => rows.push(line),
            Some(rows) if rows.is_empty() => {}
            _ => levels.push(vec![]),
        }
    }
    // A line of dashes or stars between levels is an ornament.
    levels.retain(|rows| rows.iter().any(|row| row.contains(['#', '@', '+', '$'])));
    let is_legend = |rows: &Vec<&str>| rows.iter().all(|row| is_explanation(row));
    if !levels.iter().all(is_legend) {
        levels.retain(|rows| !is_legend(rows));
    }
    let players = levels.iter().flatten().filter(|row| row.contains(PLAYERS)).count();
    if players == 1 && levels.iter().all(|rows| rows.len() == 1 && !rows[0].contains('|')) {
        return vec![levels.concat()];
    }
    if players > 1 {
        // So is a banner, which has nothing to push and nobody to push it.
        let is_banner = |rows: &Vec<&str>| {
            rows.iter().all(|row| {
                row.trim().chars().all(|it| it == '#')
                    || is_explanation(row)
                    || is_numbering(row.trim_end_matches('#').trim_start_matches('#'))
            })
        };
        levels.retain(|rows| !is_banner(rows));
    }
    levels
}
