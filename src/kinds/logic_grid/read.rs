//! Reads a logic grid: categories, then numbered clues.

use hashbrown::HashSet;

use super::clue::Clue;
use super::names::{Category, MAX_NAME, MAX_SIZE, Names, key, tidy};
use super::tokens::{Run, tokens};
use super::{LogicGrid, statement};
use crate::protocol::{Error, Result, Stop};
use crate::text::answer;
use crate::text::{Text, after, collection, split_digits};
use crate::wording::{counted, grouped, quoted};

const MAX_STATEMENTS: usize = 10_000;
const MAX_ERRORS: usize = 10;

const CATEGORY_HINT: &str = "write a category as `pet: cat, dog, emu`, and start a title with #";

pub(super) fn puzzle(text: Text<'_>) -> Result<LogicGrid> {
    // A spreadsheet pads short lines with separators.
    let lines = text.lines().map(|line| line.trim_end_matches([',', ';', '\t', ' ']).trim_start());
    let mut lines =
        lines.filter(|it| !it.is_empty() && !it.starts_with('#') && !is_heading(it)).peekable();
    let mut above = vec![];
    while let Some(line) = lines.next_if(|line| numbered(line).is_none()) {
        if above.len() > 2 * MAX_SIZE {
            return Err(too_many(text, line, "categories").into());
        }
        above.push(line);
    }
    let names = Names::new(categories(text, &above)?);

    let clues = clues(text, lines, |number, rest| clue(text, number, rest, &names))?;
    Ok(LogicGrid { names, clues })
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

/// Reads a numbered clue from each line, given how to read what follows the number.
pub(super) fn clues<'a>(
    text: Text<'a>,
    lines: impl IntoIterator<Item = &'a str>,
    read: impl Fn(&'a str, &'a str) -> Result<Clue>,
) -> Result<Vec<Clue>> {
    let (mut clues, mut errors, mut numbers) = (vec![], vec![], HashSet::new());
    let mut statements = 0;
    for line in lines {
        match new_number(text, line, &mut numbers).and_then(|(number, rest)| read(number, rest)) {
            Ok(clue) => {
                statements += clue.statements.len();
                clues.push(clue);
            }
            Err(Stop::Error(error)) => errors.push(*error),
            Err(limit) => return Err(limit),
        }
        if statements > MAX_STATEMENTS {
            let message =
                format!("a puzzle may have at most {} statements", grouped(MAX_STATEMENTS));
            errors.push(text.error(line, message));
        }
        if statements > MAX_STATEMENTS || errors.len() == MAX_ERRORS {
            break;
        }
    }
    Error::gather(errors).map(|()| clues)
}

fn is_heading(line: &str) -> bool {
    ["clues", "categories"].iter().any(|it| line.trim_end_matches(':').eq_ignore_ascii_case(it))
}

/// A clue's number, and the rest of its line.
pub(super) fn numbered(line: &str) -> Option<(&str, &str)> {
    let (number, rest) = split_digits(line);
    Some((number, rest.strip_prefix(['.', ')'])?)).filter(|_| !number.is_empty())
}

fn new_number<'a>(
    text: Text<'a>,
    line: &'a str,
    seen: &mut HashSet<&'a str>,
) -> Result<(&'a str, &'a str)> {
    let (number, rest) = numbered(line).ok_or_else(|| {
        let hint = "start each clue with its number, as in `4.`, and keep it on one line; \
                    categories go above the clues";
        text.error(line, "expected a numbered clue").hint(hint)
    })?;
    if !seen.insert(number) {
        let message = format!("there is already a clue {}", quoted(number));
        return Err(text.error(number, message).hint("give each clue a number of its own").into());
    }
    Ok((number, rest))
}

fn clue<'a>(text: Text<'a>, number: &str, rest: &'a str, names: &Names) -> Result<Clue> {
    let tokens = tokens(text, rest)?;
    let parts = Run::new(rest, &tokens).split(&[";"]).filter(|part| !part.is_empty());
    let statements =
        parts.map(|part| statement::read(text, part, names)).collect::<Result<Vec<_>>>()?;
    if statements.is_empty() {
        return Err(text.error(number, "this clue says nothing").into());
    }
    Ok(Clue { number: number.to_owned(), statements })
}

/// A category as it was written.
struct Listed<'a> {
    line: &'a str,
    name: &'a str,
    items: Vec<&'a str>,
}

fn categories<'a>(text: Text<'a>, lines: &[&'a str]) -> Result<Vec<Category>> {
    let (titles, lines) = lines.split_at(lines.iter().take_while(|it| !it.contains(':')).count());
    let listed = lines.iter().map(|line| category(text, line)).collect::<Result<Vec<_>>>()?;
    if let Some(extra) = listed.get(MAX_SIZE) {
        return Err(too_many(text, extra.line, "categories").into());
    }
    let peers =
        |of: &Listed<'_>| listed.iter().filter(|it| it.items.len() == of.items.len()).count();
    let Some(usual) = listed.iter().rev().max_by_key(|it| (peers(it), it.items.len() > 1)) else {
        return Err(text.fault("the puzzle has no categories").hint(CATEGORY_HINT).into());
    };
    let size = usual.items.len();
    if size == 1 && listed.len() == 1 {
        let message = "a logic grid needs more than one item";
        return Err(text.error(usual.line, message).hint(CATEGORY_HINT).into());
    }
    if let Some(title) = titles.iter().find(|title| size > 1 && title.split(',').count() >= size) {
        let message = "this looks like a category, but has no colon";
        return Err(text.error(title, message).hint(CATEGORY_HINT).into());
    }
    if let Some(odd) = listed.iter().find(|it| it.items.len() != size) {
        let (name, count) = (quoted(odd.name), counted(odd.items.len(), "item"));
        let message = format!("{name} has {count}, but {} has {size}", quoted(usual.name));
        let hint = match odd.items.len() {
            1 => CATEGORY_HINT,
            count if count < size => "every category needs the same number of items",
            _ => "categories are of one size; put quotes round a name that holds a comma",
        };
        return Err(text.error(odd.line, message).hint(hint).into());
    }
    check_names(text, listed.iter().map(|it| it.name))?;
    let checked = |it: &Listed<'_>| {
        check_names(text, it.items.iter().copied())?;
        Ok(Category { name: tidy(it.name), items: it.items.iter().map(|it| tidy(it)).collect() })
    };
    listed.iter().map(checked).collect()
}

fn category<'a>(text: Text<'a>, line: &'a str) -> Result<Listed<'a>> {
    if line.split_once(':').is_some_and(|(_, rest)| rest.starts_with("//")) {
        let message = "this is a web address, and no category";
        return Err(text.error(line, message).hint(CATEGORY_HINT).into());
    }
    let tokens = tokens(text, line)?;
    let all = Run::new(line, &tokens);
    let Some(colon) = tokens.iter().position(|&token| token == ":").filter(|&at| at > 0) else {
        let hint = "write a category as `pet: cat, dog, emu`, and a clue as `1. Ann is not cat`";
        return Err(text.error(line, "expected a category or a numbered clue").hint(hint).into());
    };
    let list = all.from(colon + 1);
    let mut items: Vec<&str> = list.split(&[",", ";"]).map(Run::name).collect();
    if items.len() == 1 && list.text().contains('\t') {
        let field = |it: &'a str| it.trim().trim_matches('"');
        items = list.text().split('\t').map(field).filter(|it| !it.is_empty()).collect();
    } else if items.len() == 1 && list.tokens.iter().all(|it| it.parse::<f64>().is_ok()) {
        items = list.tokens.to_vec();
    }
    if items.is_empty() || items.iter().any(|item| item.trim().is_empty()) {
        return Err(text.error(all.text(), "an item is missing here").hint(CATEGORY_HINT).into());
    }
    match items.get(MAX_SIZE) {
        Some(extra) => Err(too_many(text, extra, "items in a category").into()),
        None => Ok(Listed { line: all.text(), name: all.part(0..colon).name(), items }),
    }
}

/// Refuses a name that is unprintable, too long, or in the list twice.
pub(super) fn check_names<'a>(text: Text<'a>, names: impl Iterator<Item = &'a str>) -> Result<()> {
    let mut seen = HashSet::new();
    for name in names {
        let error = if name.trim().is_empty()
            || name.contains(|it: char| it.is_control() && it != '\t')
        {
            text.error(name, format!("{} cannot be printed as a name", quoted(name)))
        } else if name.chars().count() > MAX_NAME {
            text.error(name, format!("a name may have at most {MAX_NAME} characters"))
        } else if answer::is_wrapping(name) {
            text.error(
                name,
                format!("in an answer, {} would be taken for a label or a fence", quoted(name)),
            )
        } else if !seen.insert(key(name)) {
            let hint = "names must differ by more than letter case; put quotes round one that holds a comma";
            text.error(name, format!("{} is listed twice", quoted(name))).hint(hint)
        } else {
            continue;
        };
        return Err(error.into());
    }
    Ok(())
}

pub(super) fn too_many(text: Text<'_>, at: &str, what: &str) -> Error {
    text.error(at, format!("a puzzle may have at most {MAX_SIZE} {what}"))
}
