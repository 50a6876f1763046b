//! A short cut for the grids that programs write, which need none of the reader's care.

use crate::grid::Grid;
use crate::text::{MAX_CELLS, Text};

/// A smaller grid's first line could state a size.
const LEAST_SIDE: usize = 4;

/// Longer words could be cells that are run together.
const LONGEST_WORD: usize = 3;

/// The cells of a text that is nothing but rows of one width, of digits and dots. Either all rows have one
/// space between each two cells, or none has any. A reader that has such cells, and words, finds the same.
pub(crate) fn tidy(text: Text<'_>) -> Option<Grid<&str>> {
    let rows = text.as_str().strip_suffix('\n').unwrap_or(text.as_str());
    if rows.len() > MAX_CELLS {
        return None;
    }
    let is_spaced = rows.contains(' ');
    let mut cells = Vec::with_capacity(if is_spaced { rows.len() / 2 + 1 } else { rows.len() });
    let mut width = None;
    let mut row_start = 0;
    let mut word_start = 0;
    for (at, byte) in rows.bytes().chain([b'\n']).enumerate() {
        match byte {
            b'0'..=b'9' | b'.' if is_spaced => continue,
            b'0'..=b'9' | b'.' => cells.push(rows.get(at..=at)?),
            b' ' | b'\n' if !is_spaced => {}
            b' ' | b'\n' if (1..=LONGEST_WORD).contains(&(at - word_start)) => {
                cells.push(&rows[word_start..at])
            }
            _ => return None,
        }
        word_start = at + 1;
        if byte == b'\n' {
            let length = cells.len() - std::mem::replace(&mut row_start, cells.len());
            if *width.get_or_insert(length) != length {
                return None;
            }
        }
    }
    let width = width.filter(|&width| width >= LEAST_SIDE && cells.len() >= LEAST_SIDE * width)?;
    Some(Grid::new(width, cells))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::protocol::Source;
    use crate::testing::cases;
    use crate::text::{Cut, Symbols};

    #[test]
    fn a_tidy_grid_is_the_one_grid_that_the_reader_finds() {
        let symbols = Symbols::new(".-_0123456789".chars(), "").with_words();
        let reader = symbols.reader(Cut::Usual);
        let mut tidy_ones = 0;
        for mut dice in cases(3000) {
            let height = dice.roll(1, 7);
            let width = dice.roll(1, 7);
            let gap = dice.pick(&["", " ", " "]);
            let words = [".", "0", "1", "2", "3", "4", "5", "6", "12", "1.", "100", "", "\n", "-"];
            let known = dice.pick(&[3, 8, 8, 11, 14]);
            let mut row = || (0..width).map(|_| dice.pick(&words[..known])).join(gap);
            let written = (0..height).map(|_| row()).join("\n") + dice.pick(&["", "\n"]);
            let text = Text::whole(&written, Source::Puzzle);
            if let Some(grid) = tidy(text) {
                let read = reader.read(text, &[]).unwrap();
                assert_eq!((grid.size(), grid.values()), (read.size(), read.values()), "{written}");
                assert_eq!(reader.blocks(text).grids(false).len(), 1, "{written}");
                tidy_ones += 1;
            }
        }
        assert!(tidy_ones > 300, "{tidy_ones}");
    }
}
