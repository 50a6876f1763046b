//! Reads the lines that list a logic grid's categories.

use hashbrown::HashSet;

use super::names::{Category, MAX_NAME, MAX_SIZE, key, tidy};
use super::tokens::{Run, tokens};
use crate::protocol::{Error, Result};
use crate::text::{Address, Text, after, answer, before_comment, offset, split_digits};
use crate::wording::{counted, quoted};

const CATEGORY_HINT: &str = "write a category as `pet: cat, dog, emu`, and start a title with #";

/// A category as it was written.
struct Listed<'a> {
    line: &'a str,
    name: &'a str,
    items: Vec<&'a str>,
}

/// `titles` are the lines above them that are no sentences.
pub(super) fn read<'a>(
    text: Text<'a>,
    titles: &[&'a str],
    lines: &[&'a str],
) -> Result<Vec<Category>> {
    // `1,500, 2,000` are two items, unless four suit the other categories.
    read_with(text, titles, lines, false).or_else(|_| read_with(text, titles, lines, true))
}

fn read_with<'a>(
    text: Text<'a>,
    titles: &[&'a str],
    lines: &[&'a str],
    has_thousands: bool,
) -> Result<Vec<Category>> {
    let are_sentences =
        lines.len() > 1 && lines.iter().all(|it| before_comment(it).trim_end().ends_with('.'));
    let read = |line: &&'a str| {
        category(text, if are_sentences { without_stop(line) } else { line }, has_thousands)
    };
    let listed = lines.iter().map(read).collect::<Result<Vec<_>>>()?;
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
    if let Some(title) = titles
        .iter()
        .find(|title| size > 1 && !title.contains(':') && title.split(',').count() >= size)
    {
        let message = "this looks like a category, but has no colon";
        return Err(text.error(title, message).hint(CATEGORY_HINT).into());
    }
    if let Some(odd) = listed.iter().find(|it| it.items.len() != size) {
        let name = quoted(odd.name);
        let count = counted(odd.items.len(), "item");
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

/// A line without the full stop that ends it, unless that is its last item's, as in `1 ft., 2 ft.`
fn without_stop(line: &str) -> &str {
    let list = before_comment(line).trim_end();
    let is_own =
        list.contains(',') && list.split(',').all(|it| it.ends_with('.')) && !list.ends_with("..");
    if is_own { line } else { list.strip_suffix('.').unwrap_or(line) }
}

/// Joins the tokens on both sides of each comma that parts a number's thousands, as in `$1,500`.
fn join_thousands<'a>(line: &'a str, tokens: &[&'a str]) -> Vec<&'a str> {
    let mut joined: Vec<&str> = vec![];
    for token in tokens {
        let before = &line[..offset(line, token)];
        let follows_digit =
            before.strip_suffix(',').is_some_and(|it| it.ends_with(|it: char| it.is_ascii_digit()));
        if follows_digit
            && split_digits(token).0.len() == 3
            && let [.., number, _] = joined[..]
        {
            joined.truncate(joined.len() - 2);
            joined.push(&line[offset(line, number)..before.len() + token.len()]);
        } else {
            joined.push(token);
        }
    }
    joined
}

fn category<'a>(text: Text<'a>, line: &'a str, has_thousands: bool) -> Result<Listed<'a>> {
    let has_scheme = line.split_once(':').is_some_and(|(_, rest)| rest.starts_with("//"));
    if has_scheme || Address::is_in(before_comment(line)) {
        let message = "this is a web address, and no category";
        return Err(text.error(line, message).hint(CATEGORY_HINT).into());
    }
    let mut tokens = tokens(text, line)?;
    if has_thousands && line.split([',', ';']).skip(1).any(|it| it.starts_with(' ')) {
        tokens = join_thousands(line, &tokens);
    }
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
    if let [_, _, .., last] = &mut items[..] {
        *last = without_and(list, last);
    }
    if items.is_empty() || items.iter().any(|item| item.trim().is_empty()) {
        return Err(text.error(all.text(), "an item is missing here").hint(CATEGORY_HINT).into());
    }
    match items.get(MAX_SIZE) {
        Some(extra) => Err(too_many(text, extra, "items in a category").into()),
        None => Ok(Listed { line: all.text(), name: all.part(0..colon).name(), items }),
    }
}

/// The last item of a list, without the `and` that may lead up to it. One in quotes is part of the name.
fn without_and<'a>(list: Run<'_, 'a>, last: &'a str) -> &'a str {
    let quotes_it = |token: &&str| token.len() > last.len() && token.contains(last);
    if list.tokens.last().is_some_and(quotes_it) {
        return last;
    }
    let Some(rest) = after("and ", last) else { return last };
    let final_token = list.from(list.len() - 1);
    if final_token.text() == rest.trim_start() { final_token.name() } else { rest }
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
