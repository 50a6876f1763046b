//! Reads a setter's pattern of the places that must have a clue.

use crate::grid::Grid;
use crate::protocol::{Result, Source};
use crate::text::{Cut, Symbols, Text};

const MARKS: &str = "x#*o?1";
const BLANKS: &str = ".-_0";

pub(crate) fn read_pattern(text: &str) -> Result<Grid<bool>> {
    let legend = "write `x` where there must be a clue, and `.` where there must be none";
    let symbols = Symbols::new(MARKS.chars().chain(BLANKS.chars()), legend);
    let grid = symbols.reader(Cut::Usual).read(Text::new(text, Source::Option)?, &[])?;
    Ok(grid.map(|cell| cell.starts_with(|it: char| MARKS.contains(it.to_ascii_lowercase()))))
}
