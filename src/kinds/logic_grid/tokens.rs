//! Cuts a line of a logic grid into words, marks and quoted names.

use crate::protocol::Result;
use crate::text::{Text, end_of, offset};

/// The most tokens on a line: room for a hundred long names.
const MAX_TOKENS: usize = 10_000;

const OPENING_QUOTES: [char; 2] = ['"', '“'];
const CLOSING_QUOTES: [char; 2] = ['"', '”'];
const MARKS: [char; 3] = [',', ';', ':'];

/// A line's tokens, or a run of them. Each is a slice of the line.
#[derive(Clone, Copy)]
pub(super) struct Run<'t, 'a> {
    line: &'a str,
    pub tokens: &'t [&'a str],
}

/// A token is a quoted name, one of `, ; :`, a full stop that ends a word, or a word.
pub(super) fn tokens<'a>(text: Text<'a>, line: &'a str) -> Result<Vec<&'a str>> {
    let mut tokens = vec![];
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let length = if let Some(inside) = rest.strip_prefix(OPENING_QUOTES) {
            let (_, after) = inside.split_once(CLOSING_QUOTES).ok_or_else(|| {
                text.error(rest, "this quote is never closed").hint("end the name with another \"")
            })?;
            rest.len() - after.len()
        } else {
            let ends_word = |it: char| it.is_whitespace() || MARKS.contains(&it) || it == '#';
            let word = rest.split(ends_word).next().unwrap_or(rest);
            word.trim_end_matches('.').len().max(1)
        };
        if tokens.len() == MAX_TOKENS {
            return Err(text.error(rest, "this line is too long").into());
        }
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

impl<'t, 'a> Run<'t, 'a> {
    pub fn new(line: &'a str, tokens: &'t [&'a str]) -> Self {
        Self { line, tokens }
    }

    pub fn len(self) -> usize {
        self.tokens.len()
    }

    pub fn is_empty(self) -> bool {
        self.tokens.is_empty()
    }

    pub fn part(self, range: std::ops::Range<usize>) -> Self {
        Self { tokens: &self.tokens[range], ..self }
    }

    pub fn from(self, start: usize) -> Self {
        self.part(start..self.len())
    }

    /// Whether the token at `at` is `word`, in either letter case.
    pub fn has(self, at: usize, word: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.eq_ignore_ascii_case(word))
    }

    /// The runs between tokens that are one of `marks`.
    pub fn split(self, marks: &'static [&str]) -> impl Iterator<Item = Self> + Clone {
        self.tokens.split(|token| marks.contains(token)).map(move |tokens| Self { tokens, ..self })
    }

    /// The text from the first token to the last.
    pub fn text(self) -> &'a str {
        let Some(first) = self.tokens.first() else { return end_of(self.line) };
        let last = self.tokens.last().unwrap_or(first);
        &self.line[offset(self.line, first)..offset(self.line, last) + last.len()]
    }

    /// The text, without the quotes if it is one quoted name.
    pub fn name(self) -> &'a str {
        let inside =
            |only: &'a str| only.strip_prefix(OPENING_QUOTES)?.strip_suffix(CLOSING_QUOTES);
        match self.tokens {
            [only] => inside(only).unwrap_or(only),
            _ => self.text(),
        }
    }
}
