//! Notices cells that come from a spreadsheet or a table, where a blank cell has no symbol.

use super::cells::{BARS, DELIMITERS, fields};
use super::{Cut, Reader};

impl Reader<'_> {
    /// A reader that cuts these lines into fields, if they call for that; and the lines as it needs
    /// them, since only then do tabs at their ends mean anything.
    pub(super) fn suited_to(self, mut lines: Vec<&str>) -> (Self, Vec<&str>) {
        for delimiter in DELIMITERS.into_iter().chain(BARS) {
            if self.cut == Cut::Usual
                && !self.knows(delimiter)
                && lines.iter().any(|line| line.contains(delimiter))
            {
                let reader = self.cutting(Cut::Fields(delimiter));
                let is_row = |line: &&str| reader.width(line) > 0 && !reader.is_title(line);
                let rows: Vec<&str> = lines.iter().copied().filter(is_row).collect();
                if reader.are_pasted(&rows, delimiter) {
                    return (reader, lines);
                }
            }
        }
        for line in &mut lines {
            *line = line.trim_end();
        }
        (self, lines)
    }

    fn are_pasted(self, rows: &[&str], delimiter: char) -> bool {
        let mut cells = rows.iter().flat_map(|row| fields(row, delimiter));
        if self.spaces_are_cells() {
            return rows.len() > 1
                && rows.iter().all(|row| row.contains(delimiter))
                && cells.all(|cell| cell.chars().count() <= 1);
        }
        // Where some blanks are written as dots, an empty field is a slip.
        let is_single = |cell: &str| {
            !cell.contains(|it| it == '.' || self.separates(it))
                && (self.has_words() || cell.chars().count() <= 1)
        };
        self.knows('.') && cells.all(is_single) && has_blanks(rows, delimiter)
    }
}

/// Whether some empty field is a cell. Those that only surround a full grid are padding.
fn has_blanks(rows: &[&str], delimiter: char) -> bool {
    let filled_columns = |row| {
        fields(row, delimiter).enumerate().filter(|(_, it)| !it.is_empty()).map(|(col, _)| col)
    };
    let is_filled = |row: &&str| fields(row, delimiter).any(|it| !it.is_empty());
    let (Some(top), Some(bottom)) =
        (rows.iter().position(is_filled), rows.iter().rposition(is_filled))
    else {
        return !rows.is_empty();
    };
    let inside = &rows[top..=bottom];
    let left = inside.iter().filter_map(|row| filled_columns(row).next()).min().unwrap_or(0);
    let right = inside.iter().filter_map(|row| filled_columns(row).last()).max().unwrap_or(0);
    let has_hole =
        |row: &&str| fields(row, delimiter).take(right + 1).skip(left).any(str::is_empty);
    let is_a_few_clues =
        inside.len() < rows.len() && (top == bottom || left == right) && right - left < 2;
    inside.iter().any(has_hole) || is_a_few_clues
}
