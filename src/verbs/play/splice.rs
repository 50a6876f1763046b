//! Puts an edited puzzle back in its text, which keeps its titles, its comments and its other puzzles.
//!
//! Only the kind's reader knows which lines are the puzzle, so it is asked: a line that it can do without
//! is no part of it. Whatever is put together is read back.

use itertools::Itertools;

use crate::budget::Budget;
use crate::framework::Kind;
use crate::protocol::{Options, Result, Source, Stop};
use crate::text::{Text, offset};

const REWRITTEN: &str = "the puzzles are now listed under numbers, without what stood between them";

pub(super) struct Splice<'a> {
    pub kind: &'a Kind,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

/// `None` for a text that cannot be read.
fn unless_faulty<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Stop::Error(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl Splice<'_> {
    /// The whole text, and what could not be kept of it, in a sentence. `before` and `after` are the
    /// puzzle as an edit writes it.
    pub fn replace(
        &self,
        puzzle: Text<'_>,
        before: &str,
        after: &str,
    ) -> Result<(String, &'static str)> {
        let whole = puzzle.uncut();
        let text = whole.as_str();
        let core = self.core(puzzle, before)?;
        let start = offset(text, core);
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let new = after.replace('\n', line_end);
        let spliced = [&text[..start], &new, &text[start + core.len()..]].concat();

        let puzzles = self.kind.puzzles(whole, self.options)?;
        if self.holds(&spliced, puzzles.len(), after)? {
            return Ok((spliced, ""));
        }
        if puzzles.len() == 1 {
            return Ok((
                after.to_owned(),
                "the lines round the puzzle no longer fitted it, and are gone",
            ));
        }
        let entry = |(at, other): (usize, &Text<'_>)| {
            let is_edited = std::ptr::eq(other.as_str(), puzzle.as_str());
            let body = if is_edited { after } else { other.as_str().trim_matches(['\r', '\n']) };
            format!("==> {} <==\n{body}\n", at + 1)
        };
        let listed = puzzles.iter().enumerate().map(entry).join("\n");
        if self.holds(&listed, puzzles.len(), after)? {
            return Ok((listed, REWRITTEN));
        }
        Err(puzzle.fault("this puzzle cannot be edited among the others of its file").into())
    }

    fn reads_as(&self, text: Text<'_>, wanted: &str) -> Result<bool> {
        self.budget.spend(text.as_str().len())?;
        let board = unless_faulty(self.kind.editable(text, self.options, self.budget))?;
        Ok(board.is_some_and(|it| it.text() == wanted))
    }

    /// Whether a text has so many puzzles, and the one that is picked is as wanted.
    fn holds(&self, text: &str, count: usize, wanted: &str) -> Result<bool> {
        let text = Text::whole(text, Source::Puzzle);
        let puzzles = unless_faulty(self.kind.puzzles(text, self.options))?;
        if puzzles.is_none_or(|it| it.len() != count) {
            return Ok(false);
        }
        self.reads_as(self.kind.pick(text, self.options)?, wanted)
    }

    /// A puzzle's text without the lines at either end that say nothing of the puzzle.
    fn core<'t>(&self, puzzle: Text<'t>, written: &str) -> Result<&'t str> {
        let text = puzzle.as_str();
        let lines = puzzle.raw_lines().collect_vec();
        let span = |lines: &[&'t str]| {
            let last = lines[lines.len() - 1];
            &text[offset(text, lines[0])..offset(text, last) + last.len()]
        };
        // A part's label belongs to the puzzle, even where it could be left out.
        let is_label = |line: &str| {
            let label = line.split_once(':').map(|(name, _)| format!("{}:", name.to_lowercase()));
            label.is_some_and(|label| written.lines().any(|it| it.starts_with(&label)))
        };
        let is_spare = |line: &str, rest: &[&'t str]| -> Result<bool> {
            Ok(!rest.is_empty()
                && !is_label(line)
                && self.reads_as(puzzle.narrow(span(rest)), written)?)
        };
        let mut kept = &lines[..];
        while let [first, rest @ ..] = kept
            && is_spare(first, rest)?
        {
            kept = rest;
        }
        while let [rest @ .., last] = kept
            && is_spare(last, rest)?
        {
            kept = rest;
        }
        Ok(span(kept))
    }
}
