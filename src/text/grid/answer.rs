//! Reads a grid that answers a puzzle. Its size is known, which tells it from what surrounds it.

use super::{Cut, Reader};
use crate::grid::Grid;
use crate::protocol::Result;
use crate::text::Text;
use crate::text::answer::entries;

type Size = (usize, usize);

impl Reader<'_> {
    /// The answer may be a list, be on one line, end in a full stop, or have prose around it. Of a
    /// draft and a final grid, the last counts. If nothing has the size, the plain reading stands.
    pub fn read_answer<'a>(self, text: Text<'a>, size: Size) -> Result<Grid<&'a str>> {
        let lines = self.without_markers(text).flat_map(|line| self.apart_from_label(line, size));
        let mut lines = self.lines(text, lines, Some(size.0))?;
        let is_words = |line: &&str| line.contains(char::is_alphabetic) && self.is_title(line);
        let is_blank = |line: &&str| line.trim_matches(' ').is_empty();
        while lines.pop_if(|line| is_blank(line) || is_words(line)).is_some() {}
        let plain = self.read_lines(text, lines.clone(), true).map(|grid| folded(grid, size));
        if plain.as_ref().is_ok_and(|grid| grid.size() == size) {
            return plain;
        }
        let last_section = lines.rsplit(is_words).next().unwrap_or_default();
        let last_block = last_section.rsplit(is_blank).next().unwrap_or_default();
        let parts = [&lines, last_section, last_block];
        parts.into_iter().find_map(|part| self.of_size(text, part, size)).map_or(plain, Ok)
    }

    /// The lines without the numbers or bullets of a list.
    fn without_markers(self, text: Text<'_>) -> impl Iterator<Item = &str> {
        text.raw_lines().zip(entries(text)).map(move |(line, entry)| {
            // A symbol at the start of a row is no bullet.
            let is_cell = self.has_words() && line.trim_start().starts_with(|it| self.knows(it));
            let is_bare = entry.text.len() == line.trim_end().len();
            if is_bare || entry.number.is_none() && is_cell { line } else { entry.text }
        })
    }

    /// A line such as `Final: [[1,2],[2,1]]` as two, if it has the whole grid. Any other stays one.
    fn apart_from_label(self, line: &str, (height, width): Size) -> impl Iterator<Item = &str> {
        let start = line.find("[[").or(line.rfind(':').map(|colon| colon + 1));
        let parts = start.map(|start| line.split_at(start));
        let parts = parts.map(|(label, grid)| (label, grid.trim().trim_end_matches('}')));
        let parts = parts.filter(|&(label, grid)| {
            let counts = [Cut::Usual, Cut::Characters].map(|cut| self.cutting(cut).width(grid));
            let without_stop = self.cutting(Cut::Characters).width(grid.trim_end_matches('.'));
            let is_whole = counts.contains(&(height * width))
                || without_stop == height * width
                || grid.starts_with("[[");
            is_whole && height > 1 && self.is_prose(label) && !self.is_prose(grid)
        });
        let (first, second) = parts.map_or((line, None), |(label, grid)| (label, Some(grid)));
        std::iter::once(first).chain(second)
    }

    /// The grid of some lines, if any way to read them gives it the size.
    fn of_size<'a>(self, text: Text<'a>, lines: &[&'a str], size: Size) -> Option<Grid<&'a str>> {
        let mut lines = lines.to_vec();
        if let [only] = self.below_prose(&lines) {
            let is_row_end = |it: char| it == '/' && !self.knows(it);
            lines = only.split("\\n").flat_map(|it| it.split(is_row_end)).collect();
        }
        let cuts: &[Cut] = if self.has_words() {
            &[Cut::Usual, Cut::Characters, Cut::Words]
        } else {
            &[Cut::Usual]
        };
        let readers = [self, self.past_markup()];
        itertools::iproduct!(readers, cuts, [true, false]).find_map(
            |(reader, &cut, may_have_stop)| {
                let grid =
                    reader.cutting(cut).read_lines(text, lines.clone(), may_have_stop).ok()?;
                Some(folded(grid, size)).filter(|it| it.size() == size)
            },
        )
    }

    fn read_lines<'a>(
        self,
        text: Text<'a>,
        mut lines: Vec<&'a str>,
        may_have_stop: bool,
    ) -> Result<Grid<&'a str>> {
        if let Some((last, above)) = lines.split_last_mut() {
            let fills_row = above.last().is_some_and(|row| self.width(row) == self.width(last));
            if may_have_stop && !(fills_row && self.knows('.')) {
                *last = last.trim_end().strip_suffix('.').unwrap_or(last);
            }
        }
        let (reader, lines) = self.suited_to(lines);
        reader.grid(text, reader.below_prose(&lines), false)
    }
}

/// One line that has just enough cells is the whole grid.
fn folded(grid: Grid<&str>, (height, width): Size) -> Grid<&str> {
    if grid.size() == (1, height * width) { Grid::new(width, grid.values().to_vec()) } else { grid }
}
