//! Finds where one grid ends and the next begins.

use std::ops::Range;

use super::Reader;
use super::top::{has_cross, stated_size};
use crate::text::{Text, collection};

/// The narrowest squares that a row of blanks is taken to part.
const LEAST_DIVIDED: usize = 4;

/// A text's rows, in the runs that blank lines, comments and titles leave.
pub(crate) struct Blocks<'s, 'a> {
    text: Text<'a>,
    pub reader: Reader<'s>,
    pub rows: Vec<&'a str>,
    blocks: Vec<Block>,
}

struct Block {
    rows: Range<usize>,
    width: usize,
    above: Gap,
}

/// What stands between two runs of rows.
#[derive(Default)]
struct Gap {
    /// Or a comment.
    has_blank: bool,
    has_title: bool,
    size: Option<(usize, Option<usize>)>,
}

impl<'s> Reader<'s> {
    pub fn blocks<'a>(self, text: Text<'a>) -> Blocks<'s, 'a> {
        let lines = text.raw_lines().map(|line| self.before_comment(line)).collect();
        let (reader, lines) = self.suited_to(self.without_frames(lines));
        let mut rows: Vec<&str> = vec![];
        let mut blocks: Vec<Block> = vec![];
        let mut gap = Some(Gap::default());
        for (at, &line) in lines.iter().enumerate() {
            if !text.may_read(line) {
                break;
            }
            let width = reader.width(line);
            let goes_on =
                || gap.is_none() && rows.last().is_some_and(|it| reader.could_be_row(line, it));
            if width == 0 {
                gap.get_or_insert_default().has_blank = true;
            } else if let Some(size) = reader.size_above(line, &lines[at + 1..]) {
                let gap = gap.get_or_insert_default();
                gap.has_title = true;
                gap.size = Some(size);
            } else if reader.is_title(line) && !goes_on() {
                gap.get_or_insert_default().has_title = true;
            } else {
                let start = rows.len();
                if let Some(above) = gap.take() {
                    blocks.push(Block { rows: start..start, width, above });
                }
                if let Some(block) = blocks.last_mut() {
                    block.rows.end += 1;
                }
                rows.push(line);
            }
        }
        Blocks { text, reader, rows, blocks }
    }

    /// The size that a line states, if the next row has a width to match.
    fn size_above(self, line: &str, below: &[&str]) -> Option<(usize, Option<usize>)> {
        let (first, second) = stated_size(line)?;
        let width = below.iter().take(3).map(|it| self.width(it)).find(|&it| it > 0)?;
        let is_cells = self.width(line) == width && !has_cross(line);
        (!is_cells && (first == width || second == Some(width))).then_some((first, second))
    }
}

impl<'a> Blocks<'_, 'a> {
    /// The rows of each block.
    pub fn each(&self) -> impl Iterator<Item = &[&'a str]> + Clone {
        self.blocks.iter().map(|block| &self.rows[block.rows.clone()])
    }

    /// Each block as a puzzle.
    pub fn apart(&self) -> Vec<Text<'a>> {
        self.cut_after(self.each().filter_map(|rows| rows.last().copied()))
    }

    /// The puzzles that end in these rows.
    pub fn cut_after(&self, last_rows: impl IntoIterator<Item = &'a str>) -> Vec<Text<'a>> {
        let is_row = |line: &str| !self.reader.is_title(line);
        let whole = |row| collection::last_line(self.text, row, is_row);
        collection::cut_after(self.text, last_rows.into_iter().map(whole))
    }

    /// The grids of the text. Where it could be one grid or several, it is several only if `is_picked`
    /// says that the user asks for one of several.
    pub fn grids(&self, is_picked: bool) -> Vec<Text<'a>> {
        let whole = vec![self.text];
        if self.reader.separates('[')
            && let Some(lists) = collection::nested_lists(self.text)
        {
            return lists;
        }
        let [first, later @ ..] = &self.blocks[..] else { return whole };
        let is_titled =
            |it: &Block| it.above.has_title && (it.above.has_blank || first.above.has_title);
        let is_spaced_out = self.blocks.len() == self.rows.len();
        let height = self.rows.len();
        let is_as_stated = first.above.size.is_some_and(|(a, b)| a == height || b == Some(height));
        let has_bands = !is_spaced_out && !self.reader.spaces_are_cells();
        if has_bands && let Some(last_rows) = self.squares() {
            return self.cut_after(last_rows);
        }
        if !is_as_stated && let Some(dividers) = self.dividers() {
            return collection::cut_out(self.text, &dividers);
        }
        let could_be_one = is_spaced_out && later.iter().all(|it| it.width == first.width);
        let are_several = is_picked && !could_be_one || has_bands && self.look_like_grids();
        if later.iter().all(is_titled) || are_several && !is_as_stated {
            self.apart()
        } else {
            whole
        }
    }

    /// The last row of each square, if the blocks are squares or bands that make up squares.
    fn squares(&self) -> Option<Vec<&'a str>> {
        let mut last_rows = vec![];
        let mut height = 0;
        for block in &self.blocks {
            if height > 0 && block.above.has_title {
                return None;
            }
            height += block.rows.len();
            if height == block.width && height > 1 {
                last_rows.push(self.rows[block.rows.end - 1]);
                height = 0;
            }
        }
        (height == 0).then_some(last_rows)
    }

    /// The rows of dashes or of empty fields that stand between squares, if the rows are just that.
    fn dividers(&self) -> Option<Vec<&'a str>> {
        let [block] = &self.blocks[..] else { return None };
        let period = block.width + 1;
        let is_all = |row: &str, symbol: &str| self.reader.cells(row).all(|cell| cell == symbol);
        let dividers: Vec<&str> =
            self.rows.iter().copied().skip(block.width).step_by(period).collect();
        let symbol = self.reader.cells(dividers.first()?).next()?;
        let are_dividers = match symbol {
            "" => !self.rows[..block.width].iter().all(|row| is_all(row, "")),
            "-" => self.rows.iter().filter(|row| row.contains('-')).count() == dividers.len(),
            _ => false,
        };
        let are_squares = block.width >= LEAST_DIVIDED
            && (self.rows.len() + 1).is_multiple_of(period)
            && !self.reader.spaces_are_cells();
        (are_squares && are_dividers && dividers.iter().all(|row| is_all(row, symbol)))
            .then_some(dividers)
    }

    /// One grid with a stray blank line would have one width, and seldom parts of one height.
    fn look_like_grids(&self) -> bool {
        let first = &self.blocks[0];
        let is_rectangle = |it: &Block| {
            it.rows.len() > 1
                && self.rows[it.rows.clone()].iter().all(|row| self.reader.width(row) == it.width)
        };
        let is_like_first = |it: &Block| it.rows.len() == first.rows.len();
        self.blocks.iter().all(is_rectangle)
            && (self.blocks.iter().all(is_like_first)
                || self.blocks.iter().any(|it| it.width != first.width))
    }
}
