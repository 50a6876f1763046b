//! A document of headings, prose, tables and figures, which becomes a PDF file or a web page.

use kurbo::Affine;

use super::drawing::Item;
use super::{Drawing, html, pages, pdf};
use crate::budget::Budget;
use crate::protocol::Result;

/// One that has no headings has no contents either, and its title has no page of its own.
pub(crate) struct Document {
    pub title: String,
    /// Lines for the cover.
    pub subtitles: Vec<String>,
    pub cover: Option<Drawing>,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    /// It is numbered, and listed in the contents.
    Heading(String),
    Paragraph(String),
    /// A caption, and rows of which the first is the header. All but the first column are figures.
    Table(String, Vec<Vec<String>>),
    /// Drawings with captions, this many across, and each at most this share of a page high.
    Figures {
        figures: Vec<(String, Drawing)>,
        across: usize,
        share: f64,
    },
    /// A drawing that has no caption, and is not enlarged.
    Picture(Drawing),
    Panels(Vec<Panel>),
}

/// A picture with a title and a text, which no page break parts from it.
pub(crate) struct Panel {
    pub(super) title: String,
    /// Each two spaces at the start of a line indent it.
    pub(super) text: String,
    pub(super) picture: Drawing,
}

impl Panel {
    pub fn new(title: String, text: &str, mut picture: Drawing) -> Self {
        // No one picks a place in a document, and they would be much of its size.
        picture.items.retain(|item| !matches!(item, Item::Spot(..)));
        Self { title, text: text.into(), picture }
    }

    /// How many shapes and words its picture has.
    pub fn shapes(&self) -> usize {
        self.picture.items.len()
    }

    /// Each line of its text, after the number of its indents.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.text.split('\n').map(|line| {
            let words = line.trim_start_matches(' ');
            ((line.len() - words.len()) / 2, words)
        })
    }
}

impl Document {
    pub(super) fn headings(&self) -> impl Iterator<Item = String> {
        let titles = self
            .blocks
            .iter()
            .filter_map(|it| if let Block::Heading(title) = it { Some(title) } else { None });
        titles.zip(1..).map(|(title, number)| format!("{number}. {title}"))
    }

    pub fn pdf(&self, budget: &Budget) -> Result<Vec<u8>> {
        let drawings = pages::lay_out(self, budget)?;
        let page =
            |drawing| pdf::Page { drawing, size: pages::A4, by: Affine::IDENTITY, bookmark: None };
        pdf::write(&self.title, "", drawings.iter().map(page), budget)
    }

    pub fn html(&self, budget: &Budget) -> Result<String> {
        html::write(self, budget)
    }
}
