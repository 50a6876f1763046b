//! The one reader of grids, for puzzles and for answers.

use super::answer::entries;
use super::{Text, before_comment, end_of};
use crate::grid::{Cell, Grid};
use crate::protocol::{Error, Result};
use crate::wording::{counted, grouped, quoted};

/// The most cells that a grid may have.
pub(crate) const MAX_CELLS: usize = 1_000_000;

/// Separators that a spreadsheet writes, two of which in a row leave a cell empty.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// Marks that may stand between cells and mean nothing.
const PADDING: [char; 5] = ['|', '"', '[', ']', '\''];

/// A kind's symbols, and what they stand for.
pub(crate) struct Alphabet<'s, T> {
    /// Letters match in either case. If a space is a symbol, nothing separates cells, and short
    /// rows are filled with spaces.
    pub symbols: &'s [(char, T)],
    /// Explains the symbols, as a hint.
    pub legend: &'s str,
    /// Whether, in a row that has separators, a cell may be several characters. Its value is that of
    /// the first.
    pub has_words: bool,
}

/// A grid, and where its rows were written.
pub(crate) struct Sheet<'a, T> {
    pub grid: Grid<T>,
    pub rows: Vec<&'a str>,
    text: Text<'a>,
    cutter: Cutter,
}

impl<'a, T> Sheet<'a, T> {
    /// An error that marks a cell.
    pub fn error(&self, cell: Cell, message: impl Into<String>) -> Error {
        let row = self.rows[cell.row];
        self.text.error(self.cutter.cells(row).nth(cell.col).unwrap_or(end_of(row)), message)
    }

    /// Each cell as it was written; empty where a short row was filled.
    pub fn words(&self) -> Grid<&'a str> {
        let row = |row: &&'a str| {
            self.cutter.cells(row).chain(std::iter::repeat(end_of(row))).take(self.grid.width())
        };
        Grid::new(self.grid.width(), self.rows.iter().flat_map(row).collect())
    }
}

/// Cuts a row into cells.
#[derive(Clone, Copy)]
struct Cutter {
    spaces_are_cells: bool,
    has_words: bool,
    /// A bit for each ASCII character that is a symbol, and so separates nothing.
    symbols: u128,
}

impl Cutter {
    fn separates(self, symbol: char) -> bool {
        !self.spaces_are_cells
            && is_separator(symbol)
            && (!symbol.is_ascii() || self.symbols >> symbol as u32 & 1 == 0)
    }

    fn cells(self, row: &str) -> impl Iterator<Item = &str> {
        let is_gap =
            move |it: char| self.separates(it) && (it.is_whitespace() || DELIMITERS.contains(&it));
        let has_words =
            self.has_words && row.trim_matches(|it| self.separates(it)).contains(is_gap);
        let pieces = row.split(move |it| self.separates(it)).filter(|piece| !piece.is_empty());
        pieces.flat_map(move |piece| piece.split_inclusive(move |_| !has_words))
    }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || DELIMITERS.contains(&symbol) || PADDING.contains(&symbol)
}

impl<T: Copy> Alphabet<'_, T> {
    /// Reads a puzzle. Comments, and titles and a size above the grid, are passed over.
    pub fn read<'a>(&self, text: Text<'a>) -> Result<Sheet<'a, T>> {
        let lines = self.lines(text, text.lines())?;
        self.sheet(text, &lines)
    }

    /// Reads an answer, which may also be a list, end in a full stop, or have prose below it.
    pub fn read_answer<'a>(&self, text: Text<'a>) -> Result<Sheet<'a, T>> {
        // A symbol at the start of a row is no bullet.
        let is_cell = |line: &str| {
            self.has_words && line.trim_start().starts_with(|it| self.value(it).is_some())
        };
        let lines = text
            .lines()
            .zip(entries(text))
            .map(|(line, it)| if it.number.is_none() && is_cell(line) { line } else { it.text });
        let lines = lines.filter(|line| !is_markdown_rule(line));
        let mut lines = self.lines(text, lines)?;
        let is_prose = |line: &&str| line.contains(char::is_alphabetic) && self.is_title(line);
        while lines.pop_if(|line| self.width(line) == 0 || is_prose(line)).is_some() {}
        if let Some((last, above)) = lines.split_last_mut() {
            let fills_row = above.last().is_some_and(|row| self.width(row) == self.width(last));
            if !(fills_row && self.value('.').is_some()) {
                *last = last.strip_suffix('.').unwrap_or(last);
            }
        }
        self.sheet(text, &lines)
    }

    fn value(&self, symbol: char) -> Option<T> {
        let symbol = if symbol == '\u{a0}' { ' ' } else { symbol };
        self.symbols.iter().find(|(it, _)| it.eq_ignore_ascii_case(&symbol)).map(|&(_, it)| it)
    }

    fn spaces_are_cells(&self) -> bool {
        self.value(' ').is_some()
    }

    fn cutter(&self) -> Cutter {
        let symbols = self
            .symbols
            .iter()
            .filter(|it| it.0.is_ascii())
            .fold(0, |all, it| all | 1 << it.0 as u32);
        Cutter { spaces_are_cells: self.spaces_are_cells(), has_words: self.has_words, symbols }
    }

    fn width(&self, line: &str) -> usize {
        self.cutter().cells(line).count()
    }

    /// Whether fewer than half of the visible characters are symbols.
    fn is_title(&self, line: &str) -> bool {
        let visible =
            self.cutter().cells(line).flat_map(str::chars).filter(|it| !it.is_whitespace());
        visible.map(|it| if self.value(it).is_some() { 1 } else { -1 }).sum::<i64>() < 0
    }

    /// The lines without their comments. A nested list gives one for each inner list.
    fn lines<'a>(
        &self,
        text: Text<'a>,
        lines: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<&'a str>> {
        let has_comments = self.value('#').is_none();
        let mut kept = vec![];
        for line in lines {
            let content = if has_comments { before_comment(line).trim_end() } else { line };
            if is_box_line(content) && self.value('+').is_none() {
                continue;
            } else if let Some(rows) = self.quoted_rows(content) {
                kept.extend(rows);
            } else if content.trim_start().starts_with('[') && self.cutter().separates('[') {
                let lists = content.split(']').map(|list| list.trim_start_matches([',', ' ']));
                kept.extend(lists.filter(|list| self.width(list) > 0).take(2 * MAX_CELLS + 1));
            } else if !content.is_empty() || line.is_empty() {
                kept.push(content);
            }
            if kept.len() > 2 * MAX_CELLS {
                return Err(too_large(text, line).into());
            }
        }
        Ok(kept)
    }

    /// The rows of `["101", "010"]`. Where cells may be words, only a square is taken so.
    fn quoted_rows<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let inside =
            line.trim().strip_prefix('[')?.strip_suffix(']').filter(|it| !it.contains('['))?;
        let rows: Vec<&str> =
            inside.split(['"', '\'']).skip(1).step_by(2).take(MAX_CELLS).collect();
        let is_row = |row: &&str| {
            if self.has_words { row.len() == rows.len() } else { row.chars().count() > 1 }
        };
        (rows.len() > 2 - usize::from(!self.has_words) && rows.iter().all(is_row)).then_some(rows)
    }

    /// The lines from the grid's first row to its last, and whether its size was stated.
    fn without_heading<'l, 'a>(&self, lines: &'l [&'a str]) -> (&'l [&'a str], bool) {
        let end = lines.iter().rposition(|line| self.width(line) > 0).map_or(0, |last| last + 1);
        let mut lines = &lines[..end];
        let width = lines.last().map_or(0, |row| self.width(row));
        let mut below =
            lines.iter().filter(|line| self.width(line) > 0 && !self.is_title(line)).count();
        let mut sized = false;
        while let Some((line, rest)) = lines.split_first() {
            let is_filler = self.width(line) == 0 || self.is_title(line);
            below -= usize::from(!is_filler);
            let is_row = self.width(line) == width && !line.contains(['x', 'X', '×']);
            let is_size = (is_filler || !is_row) && states_size(line, below, width);
            if !is_filler && !is_size {
                break;
            }
            sized |= is_size;
            lines = rest;
        }
        (lines, sized)
    }

    fn sheet<'a>(&self, text: Text<'a>, lines: &[&'a str]) -> Result<Sheet<'a, T>> {
        let (lines, sized) = self.without_heading(lines);
        let filler = self.value(' ');
        let is_row = |line: &&str| filler.is_some() || self.width(line) > 0;
        let rows: Vec<&str> = lines.iter().copied().filter(is_row).collect();
        let Some(first) = rows.first() else {
            return Err(text.fault("there is no grid here").hint(self.legend).into());
        };
        let widths: Vec<usize> = rows.iter().map(|row| self.width(row)).collect();
        let widest = widths.iter().copied().max().unwrap_or(0);
        if widest.saturating_mul(rows.len()) > MAX_CELLS {
            return Err(too_large(text, first).into());
        }
        let mut values = Vec::with_capacity(widest * rows.len());
        for (row, width) in rows.iter().zip(&widths) {
            self.read_row(text, row, &mut values)?;
            values.extend(filler.iter().cycle().take(widest - width));
        }
        if filler.is_none() {
            check_widths(text, &rows, &widths)?;
            if !sized && rows.len() != widest {
                self.check_gaps(text, lines, rows.len())?;
            }
        }
        Ok(Sheet { grid: Grid::new(widest, values), rows, text, cutter: self.cutter() })
    }

    fn read_row(&self, text: Text<'_>, row: &str, values: &mut Vec<T>) -> Result<()> {
        for slice in self.cutter().cells(row) {
            values.push(slice.chars().next().and_then(|it| self.value(it)).ok_or_else(|| {
                text.error(slice, format!("{} is not a cell", quoted(slice))).hint(self.legend)
            })?);
        }
        let fields = row.trim_start().trim_end_matches(is_separator).split(DELIMITERS);
        match fields.into_iter().find(|field| self.width(field) == 0) {
            Some(empty) if !self.spaces_are_cells() => {
                let message = "a cell is empty here: every cell needs a symbol";
                Err(text.error(empty, message).hint(self.legend).into())
            }
            _ => Ok(()),
        }
    }

    /// A blank line may be spacing, or may part two grids. It is taken for spacing only if every
    /// row has one, or the caller has found the whole to be a square or of the stated size.
    fn check_gaps(&self, text: Text<'_>, lines: &[&str], rows: usize) -> Result<()> {
        let mut blocks = lines.split(|line| self.width(line) == 0).filter(|it| !it.is_empty());
        match blocks.clone().count() {
            count if count == 1 || count == rows => Ok(()),
            _ => {
                let message = "a blank line above this row splits the grid in two";
                let hint = "remove the blank line, or give each grid a file of its own";
                Err(text
                    .error(blocks.nth(1).map_or(lines[0], |it| it[0]), message)
                    .hint(hint)
                    .into())
            }
        }
    }
}

/// Blames the first row that differs from the commonest width.
fn check_widths(text: Text<'_>, rows: &[&str], widths: &[usize]) -> Result<()> {
    let mut sorted = widths.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    let usual = runs.max_by_key(|run| (run.len(), run[0] == widths[0])).map_or(0, |run| run[0]);
    let Some(odd) = widths.iter().position(|&width| width != usual) else { return Ok(()) };
    let message = format!("this row has {}, but others have {usual}", counted(widths[odd], "cell"));
    Err(text.error(rows[odd].trim_start(), message).hint("make every row the same length").into())
}

/// Whether a line is just the height, the width, or both in either order.
fn states_size(line: &str, height: usize, width: usize) -> bool {
    let parts =
        line.split(|it| is_separator(it) || "xX×*".contains(it)).filter(|it| !it.is_empty());
    let numbers: Result<Vec<usize>, _> = parts.take(3).map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[side]) => side == height || side == width,
        Ok(&[a, b]) => (a, b) == (height, width) || (b, a) == (height, width),
        _ => false,
    }
}

/// Such as `------+------`, between the boxes of a Sudoku.
fn is_box_line(line: &str) -> bool {
    line.contains('+') && line.contains("--") && line.chars().all(|it| "+-| ".contains(it))
}

fn is_markdown_rule(line: &str) -> bool {
    line.contains('|') && line.contains("--") && line.chars().all(|it| "|-: ".contains(it))
}

fn too_large(text: Text<'_>, line: &str) -> Error {
    text.error(line, format!("a grid may have at most {} cells", grouped(MAX_CELLS)))
}

/// Refuses a size that a header states, before anything is allocated for it.
pub(crate) fn check_size(text: Text<'_>, stated: &str, height: usize, width: usize) -> Result<()> {
    match height.saturating_mul(width) {
        0 => Err(text.error(stated, "a grid needs at least one cell").into()),
        1..=MAX_CELLS => Ok(()),
        _ => Err(too_large(text, stated).into()),
    }
}
