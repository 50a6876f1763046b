//! Books of puzzles, as PDF files: a cover, contents, a section for each kind, and the answers.
//!
//! A [`Recipe`] says what is wanted, and makes a [`Book`]. That is drawn as chapters, which are then set
//! on pages.

mod answers;
mod chapter;
mod contents;
mod cover;
mod making;
mod opening;
mod packing;
mod paper;
mod puzzles;
mod recipe;
#[cfg(test)]
mod tests;

pub(crate) use crate::protocol::Paper;
pub(crate) use recipe::Recipe;

use crate::budget::Budget;
use crate::catalogue::plain;
use crate::framework::Kind;
use crate::picture::{Drawing, Leaf, pdf_of_leaves};
use crate::protocol::{Options, Reply, Result};
use crate::wording::capitalised;

const ANSWERS: &str = "Answers";

pub(crate) struct Book {
    pub title: String,
    pub subtitle: String,
    pub author: String,
    pub paper: Paper,
    pub sections: Vec<Section>,
}

/// Puzzles of one kind.
pub(crate) struct Section {
    kind: &'static Kind,
    heading: String,
    rules: String,
    /// The most puzzles on a page. Otherwise the pages are filled as well as can be.
    per_page: Option<usize>,
    /// What `generate` was asked, and what it gave.
    puzzles: Vec<(Options, Reply)>,
}

impl Section {
    fn new(kind: &'static Kind, name: &str) -> Self {
        let rules = with_printed_quotes(kind.rules());
        Self { kind, heading: heading_of(kind, name), rules, per_page: None, puzzles: vec![] }
    }
}

/// `two-words` as `Two Words`, unless one of the kind's other names spells it otherwise.
fn heading_of(kind: &Kind, name: &str) -> String {
    match kind.other_names().iter().find(|other| plain(other) == plain(name)) {
        Some(spelling) => spelling.clone(),
        None => itertools::join(name.split(['-', '_']).map(capitalised), " "),
    }
}

/// A text with quotation marks in place of its backticks.
fn with_printed_quotes(text: &str) -> String {
    let mut quotes = ['“', '”'].into_iter().cycle();
    let in_print = |symbol| if symbol == '`' { quotes.next().unwrap_or(symbol) } else { symbol };
    text.trim_end().chars().map(in_print).collect()
}

impl Book {
    /// A book of the replies that `generate` gave with some options.
    pub fn of_one_kind(
        kind: &'static Kind,
        name: &str,
        options: &Options,
        made: Vec<Reply>,
    ) -> Self {
        let puzzles = made.into_iter().map(|reply| (options.clone(), reply)).collect();
        Self {
            title: heading_of(kind, name),
            subtitle: String::new(),
            author: String::new(),
            paper: Paper::A4,
            sections: vec![Section { puzzles, ..Section::new(kind, name) }],
        }
    }

    /// The file, and how many pages it has.
    pub fn pdf(&self, budget: &Budget) -> Result<(Vec<u8>, usize)> {
        let leaves = self.leaves(budget)?;
        let file = pdf_of_leaves(&self.title, &self.author, self.paper.size(), &leaves, budget)?;
        Ok((file, leaves.len()))
    }

    fn leaves(&self, budget: &Budget) -> Result<Vec<Leaf>> {
        let chapters = chapter::draw_all(&self.sections, budget)?;
        let mut parts = vec![];
        for chapter in &chapters {
            budget.poll()?;
            parts.push((chapter.section.heading.as_str(), puzzles::pages(chapter, self.paper)));
        }
        parts.push((ANSWERS, answers::pages(&chapters, self.paper)));

        let mut next_page = 2 + contents::page_count(&chapters);
        let mut starts = vec![];
        for (_, pages) in &parts {
            starts.push(next_page);
            next_page += pages.len();
        }
        parts.insert(0, (contents::HEADING, contents::pages(&chapters, &starts, self.paper)));

        let mut leaves = vec![Leaf { drawing: cover::page(self, &chapters), bookmark: None }];
        for (heading, pages) in parts {
            for (at, mut drawing) in pages.into_iter().enumerate() {
                let is_first = at == 0;
                self.finish(&mut drawing, leaves.len() + 1, (!is_first).then_some(heading));
                leaves.push(Leaf { drawing, bookmark: is_first.then(|| heading.into()) });
            }
        }
        Ok(leaves)
    }

    fn finish(&self, page: &mut Drawing, number: usize, running_head: Option<&str>) {
        if let Some(head) = running_head {
            self.paper.running_head(page, head, number);
        }
        self.paper.foot(page, &self.title, number);
    }
}
