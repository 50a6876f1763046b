//! Finds lines in an answer's text: as a grid of pieces, as a drawing with room between its points, or as
//! lists of cells. This looks at the text alone.

use itertools::{Itertools, iproduct};

use super::parts::is_prose;
use super::pieces;
use crate::grid::Grid;
use crate::text::cells::Written;
use crate::text::{Text, cells, symbols};

/// The columns that a drawing may have from one point to the next.
const PITCHES: std::ops::RangeInclusive<usize> = 2..=6;

/// A point of a drawing that has room between its points.
#[derive(Clone)]
pub(in crate::rules) struct Drawn {
    /// What is written on it, but for the line.
    pub token: String,
    /// The number of lines that go down from it, and right.
    pub down: i64,
    pub right: i64,
}

/// The last run of lines that has no prose, without blank lines at its ends.
pub(in crate::rules) fn rows(text: Text<'_>) -> Vec<&str> {
    let lines = text.lines().collect_vec();
    let mut runs = lines.rsplit(|line| is_prose(line));
    let run = runs.find(|run| run.iter().any(|line| !line.is_empty())).unwrap_or_default();
    let mut rows = run.iter().copied().skip_while(|line| line.is_empty()).collect_vec();
    while rows.pop_if(|line| line.is_empty()).is_some() {}
    rows
}

/// A row's tokens: its words if there are enough of them, and otherwise its characters.
pub(in crate::rules) fn tokens(row: &str, width: usize) -> Vec<&str> {
    let is_gap = |it: char| it.is_whitespace() || ",;[]\"'".contains(it);
    let words = row.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    let characters =
        symbols(row).filter(|&(symbol, _)| !is_gap(symbol)).map(|(_, slice)| slice).collect_vec();
    if words.len() == width || words.len() > 1 && characters.len() != width {
        words
    } else {
        characters
    }
}

/// A grid of pieces that has spaces for its empty points, or strokes between its points.
pub(in crate::rules) fn by_columns<'a>(
    rows: &[&'a str],
    (height, width): (usize, usize),
) -> Option<Grid<&'a str>> {
    let longest = rows.iter().map(|row| row.chars().count()).max()?;
    let pitch = if longest <= width { 1 } else { 2 };
    let is_filler = |(at, it): (usize, char)| at % pitch == 0 || " -─═=".contains(it);
    if rows.len() != height
        || longest > pitch * width
        || !rows.iter().all(|row| row.chars().enumerate().all(is_filler))
    {
        return None;
    }
    let tokens = |row: &&'a str| {
        let written = symbols(row).step_by(pitch).map(|(_, slice)| slice.trim());
        written.chain(std::iter::repeat(&row[..0])).take(width)
    };
    Some(Grid::new(width, rows.iter().flat_map(tokens).collect()))
}

fn upright(symbol: char) -> i64 {
    match pieces::arms(symbol) {
        Some([up, down, 0, 0]) => up.min(down),
        _ => 0,
    }
}

fn level(symbol: char) -> i64 {
    match pieces::arms(symbol) {
        Some([0, 0, left, right]) => left.min(right),
        _ => 0,
    }
}

/// A drawing that has a row between each two rows of points, and some columns between each two columns.
pub(in crate::rules) fn spread_out(
    rows: &[&str],
    (height, width): (usize, usize),
) -> Option<Grid<Drawn>> {
    if rows.len() != 2 * height - 1 {
        return None;
    }
    let rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let indent = rows.iter().filter_map(|row| row.iter().position(|&it| it != ' ')).min()?;
    let longest = rows.iter().map(Vec::len).max()?;
    let fits = |&(left, pitch): &(usize, usize)| {
        let is_placed = |row: usize, col: usize, symbol: char| {
            let is_on_point = col >= left && (col - left).is_multiple_of(pitch);
            if level(symbol) > 0 {
                row.is_multiple_of(2)
            } else if upright(symbol) > 0 {
                is_on_point
            } else if symbol == '+' || pieces::arms(symbol).is_some() {
                is_on_point && row.is_multiple_of(2)
            } else {
                true
            }
        };
        let are_placed = |(row, line): (usize, &Vec<char>)| {
            line.iter().enumerate().all(|(col, &it)| is_placed(row, col, it))
        };
        longest < left + width * pitch && rows.iter().enumerate().all(are_placed)
    };
    let layouts = iproduct!([indent, indent + 1, 0], PITCHES).filter(fits);
    let (left, pitch) =
        layouts.min_by_key(|(left, pitch)| (left + (width - 1) * pitch + 1).abs_diff(longest))?;
    let at = |row: usize, col: usize| {
        rows.get(row).and_then(|line| line.get(col)).copied().unwrap_or(' ')
    };
    let point = |(row, col): (usize, usize)| {
        let row = 2 * row;
        let col = left + col * pitch;
        let own = at(row, col);
        Drawn {
            token: if own == '+' || pieces::arms(own).is_some() {
                String::new()
            } else {
                own.to_string().trim().into()
            },
            down: upright(at(row + 1, col)),
            right: (1..pitch).map(|step| level(at(row, col + step))).max().unwrap_or(0),
        }
    };
    Some(Grid::new(width, iproduct!(0..height, 0..width).map(point).collect()))
}

/// The cells on each line of a text that has some, each with whether `=` stands before it.
pub(in crate::rules) fn lists(text: Text<'_>) -> Vec<Vec<(Written<'_>, bool)>> {
    fn of_line(mut rest: &str) -> Vec<(Written<'_>, bool)> {
        let mut listed = vec![];
        while let Some(start) = rest.find(['(', '[']) {
            let is_double = rest[..start].trim() == "=";
            rest = &rest[start..];
            match cells::cell(rest) {
                Some((written, after)) => {
                    listed.push((written, is_double));
                    rest = after;
                }
                None => rest = &rest[1..],
            }
        }
        listed
    }
    let lines =
        text.lines().flat_map(|line| line.split(';')).flat_map(|line| line.split_inclusive("]]"));
    lines.map(of_line).filter(|listed| !listed.is_empty()).collect()
}
