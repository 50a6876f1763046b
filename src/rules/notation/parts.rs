//! Cuts a puzzle's text into its labelled parts, and a text of many puzzles into those.

use itertools::Itertools;

use super::tokens::Notation;
use super::{margins, settings};
use crate::board::SpotKind;
use crate::protocol::{Error, Result};
use crate::rules::syntax::{PART_LABELS, Program};
use crate::text::heading::{check_no_saved_file, check_title, is_description, is_one_word};
use crate::text::{Cut, Text, before_comment, is_labelled_size, offset, words};
use crate::wording::{listed, quoted, suggest};

pub(in crate::rules) struct Part<'a> {
    pub kind: SpotKind,
    /// Empty, if it has none.
    pub label: &'a str,
    pub body: Text<'a>,
}

pub(in crate::rules) fn label(kind: SpotKind) -> &'static str {
    PART_LABELS.iter().find(|&&(_, own)| own == kind).map_or("", |&(label, _)| label)
}

/// The parts that a kind's puzzles may have. Text with no label is the first of them.
pub(in crate::rules) fn of(program: &Program) -> Vec<SpotKind> {
    let is_used = |&kind: &SpotKind| match kind {
        SpotKind::Region => program.has_regions(),
        _ => !Notation::new(program, kind).faces.is_empty(),
    };
    let parts = PART_LABELS.iter().map(|&(_, kind)| kind).filter(is_used).collect_vec();
    // An empty grid still gives the size.
    if parts.iter().all(|&it| it == SpotKind::Edge) {
        [vec![SpotKind::Cell], parts].concat()
    } else {
        parts
    }
}

/// The one word before a line's colon, and what follows the colon. A margin's entries need none.
fn heading(line: &str) -> Option<(&str, &str)> {
    let Some((name, rest)) = line.split_once(':') else {
        let name = words(line).next()?;
        let rest = &line[offset(line, name) + name.len()..];
        let is_margin = PART_LABELS
            .iter()
            .any(|(label, kind)| kind.inward().is_some() && label.eq_ignore_ascii_case(name));
        if !is_margin {
            return None;
        }
        let entries = before_comment(rest);
        let are_entries = margins::words(entries).count() > 1 && !is_prose(entries);
        return are_entries.then_some((name, rest));
    };
    let name = name.trim().trim_matches('"');
    (!name.is_empty() && name.chars().all(char::is_alphabetic)).then_some((name, rest))
}

fn part_at(line: &str) -> Option<(SpotKind, &str, &str)> {
    let (name, rest) = heading(line)?;
    let (_, kind) = PART_LABELS.iter().find(|(label, _)| label.eq_ignore_ascii_case(name))?;
    Some((*kind, name, rest))
}

/// Whether a line holds nothing but a spreadsheet's separators.
pub(in crate::rules) fn is_blank(line: &str) -> bool {
    line.chars().all(|it| it.is_whitespace() || ",;\"".contains(it))
}

/// Whether a line reads as a title or a comment.
pub(in crate::rules) fn is_prose(line: &str) -> bool {
    let is_comment = line.starts_with('#')
        && line.contains(char::is_alphabetic)
        && words(line).any(|it| it.len() > 2 && it.starts_with(char::is_alphabetic));
    let is_word = |word: &str| {
        is_one_word(word) && word.contains(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U'])
    };
    is_comment || line.starts_with("```") || words(line).any(is_word)
}

fn no_such_part(program: &Program, text: Text<'_>, name: &str) -> Error {
    let own = of(program)
        .into_iter()
        .map(|it| label(it).to_owned())
        .chain(settings::names(program))
        .collect_vec();
    let hint = match suggest(name, own.iter().map(String::as_str)) {
        near if near.ends_with('?') => near,
        _ => format!("it has {}", listed(own.iter().map(quoted), "and")),
    };
    text.error(name, format!("this kind of puzzle has no part {}", quoted(name))).hint(hint)
}

/// Fails at a label that is no part's, unless it may be a title.
fn check_labels(program: &Program, text: Text<'_>, settings: &[&str]) -> Result<()> {
    let own = of(program);
    let lines = text.raw_lines().filter(|line| !is_blank(line));
    for (number, line) in lines.enumerate().filter(|(_, line)| !settings.contains(line)) {
        let Some((name, rest)) = heading(line) else { continue };
        let is_entries = rest.chars().all(|it| it.is_ascii_digit() || " \t./,;?".contains(it))
            || own.iter().filter(|it| it.inward().is_some()).any(|&kind| {
                margins::words(rest).all(|it| Notation::new(program, kind).meaning(it).is_some())
            });
        let is_slip =
            || suggest(&name.to_lowercase(), own.iter().map(|&it| label(it))).ends_with('?');
        let is_stray = match part_at(line) {
            Some((kind, ..)) => !own.contains(&kind),
            None if is_blank(rest) => number > 0 || is_slip(),
            None => is_entries && !is_description(line) && !is_labelled_size(line),
        };
        if is_stray {
            return Err(no_such_part(program, text, name).into());
        }
    }
    Ok(())
}

/// `settings` are the lines that the caller has read itself.
pub(in crate::rules) fn read<'a>(
    program: &Program,
    text: Text<'a>,
    settings: &[&str],
) -> Result<Vec<Part<'a>>> {
    check_labels(program, text, settings)?;
    let whole = text.as_str();
    let labelled = text
        .raw_lines()
        .filter(|line| part_at(line).is_some() && !settings.contains(line))
        .collect_vec();
    let start = |line: Option<&&str>| line.map_or(whole.len(), |it| offset(whole, it));
    let mut parts: Vec<Part<'a>> = vec![];
    let mut unlabelled = vec![text.narrow(&whole[..start(labelled.first())])];
    for (number, line) in labelled.iter().enumerate() {
        let (kind, label, rest) = part_at(line).expect("it has a label");
        if parts.iter().any(|part| part.kind == kind) {
            let error = text.error(label, format!("{} is given twice", quoted(label)));
            return Err(error
                .hint("remove one or, if these are two puzzles, put a blank line between them")
                .into());
        }
        let below = &whole[offset(whole, line) + line.len()..start(labelled.get(number + 1))];
        let is_inline = !is_blank(before_comment(rest));
        let body = match kind.inward() {
            Some(_) if is_inline => {
                unlabelled.push(text.narrow(below));
                rest
            }
            _ if is_inline => &whole[offset(whole, rest)..offset(whole, below) + below.len()],
            _ => below.strip_prefix("\r\n").or(below.strip_prefix(['\n', '\r'])).unwrap_or(below),
        };
        parts.push(Part { kind, label, body: text.narrow(body) });
    }
    for stretch in unlabelled {
        if let Some(part) = unlabelled_part(program, stretch, settings, &parts)? {
            parts.push(part);
        }
    }
    Ok(parts)
}

/// The kind's first part, if a stretch that has no label is more than titles.
fn unlabelled_part<'a>(
    program: &Program,
    stretch: Text<'a>,
    settings: &[&str],
    others: &[Part<'a>],
) -> Result<Option<Part<'a>>> {
    let lines = stretch.raw_lines().filter(|line| !is_blank(line) && !settings.contains(line));
    let is_title = |line: &&str| is_prose(line) || is_description(line) || is_labelled_size(line);
    let Some(row) = lines.clone().find(|line| !is_title(line)) else {
        for title in lines.filter(|line| !is_labelled_size(line)) {
            check_title(stretch, title)?;
        }
        return Ok(None);
    };
    let kind = of(program)[0];
    if kind.inward().is_none() && others.iter().all(|part| part.kind != kind) {
        return Ok(Some(Part { kind, label: &row[..0], body: stretch }));
    }
    if let Some((name, rest)) = lines.clone().find_map(heading)
        && is_blank(rest)
    {
        return Err(no_such_part(program, stretch, name).into());
    }
    let own = listed(of(program).into_iter().map(|it| format!("`{}:`", label(it))), "or");
    let hint = format!("start each part with its label, {own}; keep a margin on one line");
    Err(stretch.error(row.trim(), "this line belongs to no part").hint(hint).into())
}

/// For a file that reads one grid and no parts: fails if the text has several.
pub(in crate::rules) fn check_one_part(program: &Program, text: Text<'_>) -> Result<()> {
    let labels = text.raw_lines().filter_map(part_at).filter(|(_, _, rest)| is_blank(rest));
    let own = if program.has_labels { SpotKind::Region } else { SpotKind::Cell };
    match labels.clone().find(|&(kind, ..)| kind != own) {
        Some((_, name, _)) if !labels.map(|(kind, ..)| kind).all_equal() => {
            let error =
                text.error(name, format!("this kind of puzzle has no part {}", quoted(name)));
            Err(error.hint(format!("it has just {}", quoted(label(own)))).into())
        }
        _ => Ok(()),
    }
}

/// The puzzles of a text. Where they have labels, one that comes again starts the next.
pub(in crate::rules) fn split<'a>(
    program: &Program,
    text: Text<'a>,
    is_picked: bool,
) -> Vec<Text<'a>> {
    // It is left whole, for its reader to refuse.
    if check_no_saved_file(text).is_err() {
        return vec![text];
    }
    let lines = text.raw_lines().collect_vec();
    let settings = settings::names(program);
    let name_at = |line: &str| {
        let (name, _) = heading(line)?;
        let is_setting = settings.iter().any(|it| it.eq_ignore_ascii_case(name));
        (is_setting || part_at(line).is_some()).then(|| name.to_lowercase())
    };
    if lines.iter().all(|line| part_at(line).is_none()) {
        let symbols = Notation::new(program, of(program)[0]).symbols(text);
        return symbols.reader(Cut::Usual).blocks(text).grids(is_picked);
    }
    let mut starts = vec![0];
    // The labels of the puzzle in hand, each with its line.
    let mut seen: Vec<(String, usize)> = vec![];
    for (number, name) in
        lines.iter().enumerate().filter_map(|(number, line)| Some((number, name_at(line)?)))
    {
        if let Some(earlier) = seen.iter().position(|(label, _)| *label == name) {
            let (_, earlier_line) = seen[earlier];
            let gap = (earlier_line..number).rfind(|&at| is_blank(lines[at]));
            let Some(mut start) = gap.or((earlier == 0).then_some(number)) else { break };
            while name_at(lines[start - 1]).is_none()
                && (is_blank(lines[start - 1]) || is_title_above(&lines, start - 1))
            {
                start -= 1;
            }
            seen.retain(|&(_, line)| line >= start);
            starts.push(offset(text.as_str(), lines[start]));
        }
        seen.push((name, number));
    }
    starts.push(text.as_str().len());
    starts
        .into_iter()
        .tuple_windows()
        .map(|(start, end)| text.narrow(&text.as_str()[start..end]))
        .collect()
}

/// Whether a line is a title, and not the last row of letters of the grid above it.
fn is_title_above(lines: &[&str], at: usize) -> bool {
    let is_like_row = at > 0 && lines[at - 1].trim().len() == lines[at].trim().len();
    is_prose(lines[at]) && !is_like_row
}
