//! Reads text as people and programs write it, and says where it goes wrong.

mod address;
pub(crate) mod answer;
pub(crate) mod cells;
pub(crate) mod collection;
mod grid;
pub(crate) mod heading;
pub(crate) mod steps;
pub(crate) mod term;

pub(crate) use address::{Address, Contents, VARIANT};
pub(crate) use grid::{
    Alphabet, Cut, DELIMITERS, MAX_CELLS, Reader, Sheet, Symbols, check_size, counts_up,
    is_labelled_size, is_separator, tidy,
};

use crate::budget::Budget;
use crate::protocol::{Error, MAX_TEXT_BYTES, Result, Source};
use crate::wording::grouped;

/// Readers keep a slice for each line, so this bounds their memory.
const MAX_LINES: usize = 1 << 20;

/// A stretch of a puzzle or an answer. Readers cut it into slices; any slice can be blamed.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    whole: &'a str,
    part: &'a str,
    source: Source,
    budget: Option<&'a Budget>,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str, source: Source) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            let message = format!("the text is longer than {} MiB", MAX_TEXT_BYTES >> 20);
            return Err(Error::new(source, message).into());
        }
        if text.len() > MAX_LINES && split_lines(text).nth(MAX_LINES).is_some() {
            let message = format!("the text has more than {} lines", grouped(MAX_LINES));
            return Err(Error::new(source, message).into());
        }
        Ok(Self::whole(text.trim_start_matches('\u{feff}'), source))
    }

    /// A text that has been through [`Self::new`] or its like.
    pub fn whole(text: &'a str, source: Source) -> Self {
        Self { whole: text, part: text, source, budget: None }
    }

    /// The same text, but it has no more lines once the budget's time is up. What was read from it
    /// counts only after [`Budget::check_read_whole`].
    pub fn within(self, budget: &'a Budget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Whether there is time to read a line or a token of it.
    pub fn may_read(self, slice: &str) -> bool {
        self.budget.is_none_or(|budget| budget.may_read(slice.len() + 1))
    }

    /// Fails unless there is time to read a line or a token of it.
    pub fn spend_on(self, slice: &str) -> Result<()> {
        match self.budget {
            Some(budget) if !self.may_read(slice) => budget.check_read_whole(),
            _ => Ok(()),
        }
    }

    pub fn as_str(self) -> &'a str {
        self.part
    }

    /// The same text, cut down to one of its slices.
    pub fn narrow(self, part: &'a str) -> Self {
        Self { part, ..self }
    }

    /// The text that it was cut from.
    pub fn uncut(self) -> Self {
        self.narrow(self.whole)
    }

    /// Whether it starts just after a colon, as an answer does after its label.
    pub fn follows_label(self) -> bool {
        self.whole[..offset(self.whole, self.part)].trim_end_matches([' ', '*']).ends_with(':')
    }

    /// The lines, whatever their ends, without trailing spaces.
    pub fn lines(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        self.raw_lines().map(str::trim_end)
    }

    /// The lines with their trailing spaces and tabs.
    pub fn raw_lines(self) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
        let part = if self.may_read("") { self.part } else { end_of(self.part) };
        split_lines(part).filter(move |line| self.may_read(line))
    }

    /// The lines that hold more than a `#` comment, trimmed and without the comment.
    pub fn content_lines(self) -> impl Iterator<Item = &'a str> + Clone {
        self.lines().map(|line| before_comment(line).trim()).filter(|line| !line.is_empty())
    }

    /// An error that marks `slice`, which must be cut from this text.
    pub fn error(self, slice: &str, message: impl Into<String>) -> Error {
        let before = &self.whole[..offset(self.whole, slice)];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let marked = slice.chars().take_while(|&symbol| symbol != '\n' && symbol != '\r');
        Error {
            line: Some(line_ends as u32 + 1),
            column: Some(before[line_start..].chars().count() as u32 + 1),
            length: Some(marked.count() as u32),
            ..Error::new(self.source, message)
        }
    }

    /// An error about the text as a whole, which marks its start.
    pub fn fault(self, message: impl Into<String>) -> Error {
        let first = self.lines().map(str::trim).find(|line| !line.is_empty());
        self.error(first.unwrap_or(&self.part[..0]), message)
    }
}

fn split_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub(crate) fn before_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before)
}

/// Where `slice` starts in `text`, from which it was cut.
pub(crate) fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}

/// The empty slice at the end of `text`, for an error about what is missing.
pub(crate) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

/// Each character of `text`, with the slice that holds it.
pub(crate) fn symbols(text: &str) -> impl Iterator<Item = (char, &str)> + Clone {
    text.char_indices().map(|(at, symbol)| (symbol, &text[at..at + symbol.len_utf8()]))
}

/// What follows an ASCII `prefix`, which matches in either letter case.
pub(crate) fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Splits off the leading digits.
pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The runs of letters and digits in a text.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_and_any_line_end() {
        for end in ["\n", "\r\n", "\r"] {
            let raw = format!("\u{feff}one{end}{end}●○ two{end}");
            let text = Text::new(&raw, Source::Puzzle).unwrap();
            let line = text.lines().nth(2).unwrap();
            let error = text.error(&line[7..], "");
            assert_eq!((error.line, error.column, error.length), (Some(3), Some(4), Some(3)));
        }
    }
}
