//! Takes comments, frames and a table's labels out of a grid's lines, and unfolds nested lists.

use super::cells::{BARS, fields};
use super::{MAX_CELLS, Reader, too_large};
use crate::protocol::Result;
use crate::text::{Text, before_comment, offset};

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
        self.remove_labels(&mut kept, height);
        Ok(self.without_frames(kept))
    }

    pub(super) fn before_comment(self, line: &str) -> &str {
        if self.knows('#') { line } else { before_comment(line) }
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

    /// A Markdown table needs a first line above its rule. That may be a row, or may label the
    /// columns; and then the first column may label the rows.
    fn remove_labels(self, lines: &mut Vec<&str>, height: Option<usize>) {
        let is_rule = |line: &&str| is_ruled(line) && line.chars().all(|it| "|-: ".contains(it));
        let Some(top) = lines.iter().position(|line| line.trim_start().starts_with('|')) else {
            return;
        };
        let length = lines[top..].iter().take_while(|line| line.contains('|')).count();
        let [header, rule, body @ ..] = &lines[top..top + length] else { return };
        if self.knows('|')
            || !is_rule(rule)
            || is_rule(header)
            || body.is_empty()
            || body.iter().any(is_rule)
        {
            return;
        }
        let names: Vec<&str> = fields(header, '|').collect();
        if names.len() != fields(rule, '|').count()
            || names.iter().all(|it| it.chars().count() > 1 && self.is_cell_run(it))
        {
            return;
        }
        let first_column: Vec<&str> =
            body.iter().filter_map(|row| fields(row, '|').next()).collect();
        let has_corner = names.len() > 1 && (names[0].is_empty() || !self.is_cell(names[0]));
        let has_row_labels = has_corner
            && first_column.len() == body.len()
            && self.are_labels(&names[1..])
            && self.are_labels(&first_column)
            && height.is_none_or(|it| it == body.len());
        let is_whole_without = body.len() == height.unwrap_or(names.len());
        let is_header = has_row_labels
            || names.iter().all(|it| !self.is_cell(it))
            || is_whole_without
                && (self.are_labels(&names) || names.iter().all(|it| it.is_empty()));
        if has_row_labels {
            for (row, label) in lines[top + 2..].iter_mut().zip(first_column) {
                *row = row[offset(row, label) + label.len()..].trim_start();
            }
        }
        lines.drain(if is_header { top..top + 2 } else { top + 1..top + 2 });
    }

    /// Whether a field is several cells run together, as in a box of a Sudoku.
    fn is_cell_run(self, field: &str) -> bool {
        field.chars().all(|it| self.knows(it) || it == ' ')
    }

    /// Whether some fields count up from 0, 1 or A, or are none of them cells.
    fn are_labels(self, fields: &[&str]) -> bool {
        let counts_from =
            |first: usize| fields.iter().zip(first..).all(|(it, due)| it.parse() == Ok(due));
        let is_alphabet =
            fields.len() <= 26 && fields.iter().zip('A'..).all(|(it, due)| it.parse() == Ok(due));
        let has_no_cell = fields.iter().all(|it| !self.is_cell(it));
        counts_from(0) || counts_from(1) || is_alphabet || has_no_cell
    }
}

fn is_box_drawing(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol) && !BARS.contains(&symbol)
}

/// Such as `---+---`, `*-------*` or `├───┼───┤`.
fn is_ruled(line: &str) -> bool {
    let is_stroke =
        |it: char| "+-=*.:' \t".contains(it) || BARS.contains(&it) || is_box_drawing(it);
    let is_level = line.contains("--") && !line.contains("..")
        || line.contains("==")
        || line.contains(is_box_drawing);
    line.chars().all(is_stroke) && is_level
}
