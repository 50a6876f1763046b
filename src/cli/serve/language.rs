//! The rule language for the page's editor: its reference, and each word with what the manual says of it.

use serde::Serialize;

use super::manual::{self, Block, Section, code_in};
use crate::rules::vocabulary::{self, Role};

#[derive(Serialize)]
pub struct Language {
    sections: Vec<Section>,
    words: Vec<Word>,
}

/// Backticks stand round code. A keyword may have no meaning of its own.
#[derive(Serialize)]
struct Word {
    name: &'static str,
    role: Role,
    /// How it is written, with the words that share its meaning.
    signature: String,
    meaning: String,
}

pub fn language() -> Language {
    let sections = manual::sections();
    let described = |(name, role)| {
        let (signature, meaning) = description(name, role, &sections).unwrap_or_default();
        Word { name, role, signature, meaning }
    };
    let words = vocabulary::words().into_iter().map(described).collect();
    Language { sections, words }
}

/// A signature and a meaning: from the row that defines the word, or else from one that mentions it.
fn description(name: &str, role: Role, sections: &[Section]) -> Option<(String, String)> {
    let headings: &[&str] = match role {
        Role::Declaration => &["Declaration"],
        Role::Keyword => &["Declaration", "Part"],
        Role::Name => &["Word", "Type"],
    };
    let starts = |text: &str| code_in(text).any(|code| names_in(code).next() == Some(name));
    let uses = |text: &str| code_in(text).any(|code| names_in(code).any(|it| it == name));
    let of_row = |row: &Vec<String>| (row[0].clone(), row[1].clone());

    // The table of operators has no headings, and says little of what they mean.
    let operators = rows_under(&[""], sections);
    if let Some(row) = operators.iter().find(|row| role == Role::Keyword && uses(&row[0])) {
        return Some((row[0].clone(), String::new()));
    }
    let own_rows = rows_under(headings, sections);
    if let Some(row) = own_rows.iter().find(|row| starts(&row[0])) {
        return Some(of_row(row));
    }
    if role == Role::Keyword {
        return own_rows.into_iter().find(|row| uses(&row[0])).map(of_row);
    }
    let row = own_rows.iter().find(|row| starts(&row[1]))?;
    Some((format!("`{name}`"), format!("{}: {}", row[0], row[1])))
}

/// The names in some code, outside its strings.
fn names_in(code: &str) -> impl Iterator<Item = &str> {
    let outside = code.split('"').step_by(2);
    outside.flat_map(|it| it.split(|it: char| !it.is_alphanumeric() && it != '_'))
}

/// The rows of the tables whose first column has one of some headings.
fn rows_under<'s>(headings: &[&str], sections: &'s [Section]) -> Vec<&'s Vec<String>> {
    let mut found = vec![];
    for block in sections.iter().flat_map(|it| &it.blocks) {
        if let Block::Table { head, rows } = block
            && headings.contains(&head[0].as_str())
        {
            found.extend(rows);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_offered_with_its_signature_and_meaning() {
        let words = language().words;
        let prelude = include_str!("../../rules/syntax/prelude.rules");
        let declared = prelude.lines().filter_map(|it| names_in(it.strip_prefix("let ")?).next());
        for name in declared.chain(["count", "Cell", "neighbours", "no_loop", "up"]) {
            assert!(words.iter().any(|it| it.name == name && it.role == Role::Name), "{name}");
        }
        for word in words.iter().filter(|it| it.role != Role::Keyword) {
            assert!(word.signature.contains(word.name), "{} has no signature", word.name);
            assert!(!word.meaning.is_empty(), "{} has no meaning", word.name);
        }
    }
}
