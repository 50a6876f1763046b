//! A rule file's opening comment: its rules in words, its other names and its example.

use itertools::Itertools;

/// A line that starts so lists other names, with commas between them.
const OTHER_NAMES: &str = "Also called:";

/// The lines below this one are an example.
const EXAMPLE: &str = "Example:";

pub(crate) struct Heading<'a> {
    pub rules: String,
    pub other_names: Vec<&'a str>,
    pub example: String,
}

impl<'a> Heading<'a> {
    pub fn of(source: &'a str) -> Self {
        let lines = source.lines().skip_while(|line| line.trim().is_empty());
        let comment = lines.map_while(|line| line.strip_prefix('#')).fuse();
        let mut comment = comment.map(|line| line.strip_prefix(' ').unwrap_or(line));
        let mut words = vec![];
        let mut other_names = vec![];
        for line in comment.by_ref().take_while(|line| line.trim() != EXAMPLE) {
            match line.trim_start().strip_prefix(OTHER_NAMES) {
                Some(names) => other_names.extend(names.split(',').map(str::trim)),
                None => words.extend(line.split_whitespace()),
            }
        }
        other_names.retain(|name| !name.is_empty());
        Self { rules: words.join(" "), other_names, example: comment.join("\n") }
    }
}
