//! Takes comments and frames out of a grid's lines, and unfolds nested lists.

use super::cells::BARS;
use super::{MAX_CELLS, Reader, too_large};
use crate::protocol::Result;
use crate::text::{Text, before_comment};

impl Reader<'_> {
    /// The lines that are left, with their trailing tabs. `height` is the grid's, if that is known.
    pub(super) fn lines<'a>(
        self,
        text: Text<'a>,
        lines: impl Iterator<Item = &'a str>,
        height: Option<usize>,
    ) -> Result<Vec<&'a str>> {
        let mut kept = vec![];
        for line in lines {
            let content = self.before_comment(line);
            if let Some(rows) = self.quoted_rows(content) {
                kept.extend(rows);
            } else if content.trim_start().starts_with('[') && self.separates('[') {
                let lists = content.split(']').map(|list| list.trim_start_matches([',', ' ']));
                kept.extend(lists.filter(|list| self.width(list) > 0).take(2 * MAX_CELLS + 1));
            } else if content.len() == line.len() || !content.trim().is_empty() {
                kept.push(content);
            }
            if kept.len() > 2 * MAX_CELLS {
                return Err(too_large(text, line).into());
            }
        }
        self.remove_markdown_labels(&mut kept, height);
        self.remove_sheet_labels(&mut kept);
        Ok(self.without_frames(kept))
    }

    /// A code fence counts as a comment.
    pub(super) fn before_comment(self, line: &str) -> &str {
        if line.starts_with("```") && !self.knows('`') {
            &line[..0]
        } else if self.knows('#') {
            line
        } else {
            before_comment(line)
        }
    }

    /// The rows of `["101", "010"]`. Where cells may be words, only a square is taken so.
    fn quoted_rows(self, line: &str) -> Option<Vec<&str>> {
        let inside =
            line.trim().strip_prefix('[')?.strip_suffix(']').filter(|it| !it.contains('['))?;
        let rows: Vec<&str> =
            inside.split(['"', '\'']).skip(1).step_by(2).take(MAX_CELLS).collect();
        let are_rows = if self.has_words() {
            rows.len() > 2 && rows.iter().all(|row| row.len() == rows.len())
        } else {
            rows.len() > 1 && rows.iter().all(|row| row.chars().count() > 1)
        };
        are_rows.then_some(rows)
    }

    /// Drops the lines of a frame and those between boxes. A plain ruled line, which may also part two
    /// grids, becomes a blank one. Whatever could be a row is kept.
    pub(super) fn without_frames(self, mut lines: Vec<&str>) -> Vec<&str> {
        // Some kinds have pieces of line for cells.
        let has_piece = |line: &str| line.contains(|it| is_box_drawing(it) && self.knows(it));
        let is_ruled = |line: &str| is_ruled(line) && !has_piece(line);
        let is_drawn = |line: &str| {
            let has_joint = |it: char| (it == '+' || is_box_drawing(it)) && !self.knows(it);
            is_ruled(line) && line.contains(has_joint)
        };
        lines.retain(|line| !is_drawn(line));
        if self.spaces_are_cells() || !lines.iter().any(|line| is_ruled(line)) {
            return lines;
        }
        let is_row = |line: &&&str| self.width(line) > 0 && !is_ruled(line) && !self.is_prose(line);
        let rows = || lines.iter().filter(is_row);
        let Some(width) = rows().next_back().map(|row| self.width(row)) else { return lines };
        let dashes_are_cells = rows().any(|row| row.contains('-'));
        lines.retain_mut(|line| {
            let has_bars = line.contains(BARS);
            let is_cells = line.chars().all(|it| self.knows(it) || self.separates(it));
            let could_be_row = dashes_are_cells && is_cells && !has_bars
                || self.width(line) == width && (dashes_are_cells || !has_bars);
            if !is_ruled(line) || could_be_row {
                return true;
            }
            let is_plain = line.trim().chars().all(|it| it == '-') || !line.contains('-');
            *line = &line[..0];
            is_plain
        });
        lines
    }
}

fn is_box_drawing(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol) && !BARS.contains(&symbol)
}

/// Such as `---+---`, `*-------*` or `├───┼───┤`.
pub(super) fn is_ruled(line: &str) -> bool {
    let is_stroke =
        |it: char| "+-=*.:' \t".contains(it) || BARS.contains(&it) || is_box_drawing(it);
    let is_level = || {
        line.contains("--") && !line.contains("..")
            || line.contains("==")
            || line.contains(is_box_drawing)
    };
    line.chars().all(is_stroke) && is_level()
}
