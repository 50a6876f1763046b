//! Reads a margin: an entry for each row, or for each column.

use itertools::Itertools;

use super::parts::{Part, is_blank};
use super::tokens::{Notation, Said};
use crate::protocol::Result;
use crate::text::{Text, before_comment, is_separator};

pub(in crate::rules) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Cuts a margin into its entries. `settings` are lines that are not part of it.
pub(in crate::rules) fn entries<'a>(
    notation: &Notation<'_>,
    part: &Part<'a>,
    settings: &[&str],
) -> Result<Vec<&'a str>> {
    let has_block = notation.characters().contains('#');
    let lines = part.body.raw_lines().filter(|line| !settings.contains(line));
    let lines = lines.map(|line| if has_block { line } else { before_comment(line) });
    let lines = lines.filter(|line| !is_blank(line)).map(str::trim).collect_vec();
    let has_lists = notation.numbers().is_some_and(|face| notation.is_list(face));
    let has_slash =
        lines.iter().any(|line| line.contains('/')) && !notation.characters().contains('/');
    let mut entries = vec![];
    for &line in &lines {
        if has_slash {
            entries
                .extend(line.trim_end_matches(is_separator).split_terminator('/').map(str::trim));
        } else if has_lists && line.starts_with("[[") {
            entries.extend(
                line.split_inclusive(']')
                    .filter(|it| it.contains('['))
                    .map(|it| it.trim_start_matches([',', ' '])),
            );
        } else if has_lists && lines.len() > 1 {
            entries.push(line);
        } else if has_lists
            && line.contains([',', ';'])
            && line.split([',', ';']).any(|it| words(it).count() > 1)
        {
            let error = part.body.error(line, "commas and spaces may each part the entries here");
            return Err(error.hint("put `/` between the entries, as in `2 1 / 3 / 0`").into());
        } else if words(line).count() == 1 && notation.meaning(line).is_none() {
            let symbols = line.split_inclusive(|_| true);
            let is_tight = symbols.clone().all(|it| notation.meaning(it).is_some());
            entries.extend(if is_tight { symbols.collect_vec() } else { words(line).collect() });
        } else {
            entries.extend(words(line));
        }
    }
    Ok(entries)
}

pub(in crate::rules) fn meaning<'p>(
    notation: &Notation<'p>,
    text: Text<'_>,
    entry: &str,
) -> Result<Vec<Said<'p>>> {
    let list = notation.numbers().filter(|face| notation.is_list(face));
    match (list, &words(entry).collect_vec()[..]) {
        (Some(list), []) if entry.contains('[') => Ok(vec![(list, vec![])]),
        (Some(list), ["0"]) => Ok(vec![(list, vec![])]),
        (_, []) => Err(text
            .error(entry, "this entry is empty")
            .hint("write `0` for none, or `.` for no clue")
            .into()),
        (_, [only]) => notation.read(text, only),
        (None, _) => Err(text
            .error(entry, "an entry of this margin is one token")
            .hint(notation.hint())
            .into()),
        (Some(list), several) => {
            let number = |word: &&str| match notation.meaning(word).as_deref() {
                Some([(face, values)]) if face.item == list.item => Ok(values[0]),
                _ => Err(notation.stray(text, word)),
            };
            Ok(vec![(list, several.iter().map(number).try_collect()?)])
        }
    }
}
