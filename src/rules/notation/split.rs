//! Finds the puzzles in a text of many, for a rule file that has a grid or has lines that set its start.

use hashbrown::HashSet;
use itertools::Itertools;

use super::page::{BLANKS, LEAST_FOLDED};
use super::{page, parts, settings};
use crate::protocol::{Feature, FeatureHint, Result};
use crate::rules::syntax::{Outline, Program, Role, Word};
use crate::text::heading::check_no_saved_file;
use crate::text::{Cut, Reader, Text, collection};

/// The fewest cells on each of several lines that are taken for a puzzle each.
const LEAST_IN_A_LINE: usize = 16;

pub(in crate::rules) fn split<'a>(
    program: &Program,
    text: Text<'a>,
    is_picked: bool,
) -> Result<Vec<Text<'a>>> {
    check_no_saved_file(text)?;
    let may_be_a_puzzle = |width: usize| width >= LEAST_IN_A_LINE && width.isqrt().pow(2) == width;
    if page::tidy_cells(program, text).is_some_and(|cells| !may_be_a_puzzle(cells.width())) {
        return Ok(vec![text]);
    }
    parts::check_one_part(program, text)?;
    let symbols = page::symbols(program, text);
    let mut blocks = symbols.reader(Cut::Usual).blocks(text);
    if are_run_together(blocks.reader, &blocks.rows) {
        blocks = symbols.reader(Cut::Characters).blocks(text);
    }
    let puzzles = if are_whole_puzzles(program, blocks.reader, &blocks.rows) {
        blocks.cut_after(blocks.rows.iter().copied())
    } else {
        blocks.grids(is_picked)
    };
    if let [first, later @ ..] = &puzzles[..]
        && !later.is_empty()
        && let Some(setting) = settings::stated(program, *first)?.first()
        && later.iter().all(|&it| settings::stated(program, it).is_ok_and(|it| it.is_empty()))
    {
        let message = "this may be meant for every puzzle below, or just for the first";
        let start = "repeat it above each, or remove it and give the value with ";
        let hint = FeatureHint::new(start, Feature::Setting, "");
        return Err(text.error(setting.line.trim(), message).point_to(hint).into());
    }
    Ok(puzzles)
}

/// For a file with no grid. A new puzzle begins where the first value is set again.
pub(in crate::rules) fn split_settings<'a>(program: &Program, text: Text<'a>) -> Vec<Text<'a>> {
    let lines = settings::setting_lines(program, text);
    let is_last = |at: &usize| lines.get(at + 1).is_none_or(|next| next.item == lines[0].item);
    match (0..lines.len()).filter(is_last).collect_vec()[..] {
        [] | [_] => vec![text],
        ref ends => collection::cut_after(text, ends.iter().map(|&at| lines[at].line)),
    }
}

/// Whether the rows are a few groups of cells, as in `53. .7. ...`, and not a few long cells.
fn are_run_together(reader: Reader<'_>, rows: &[&str]) -> bool {
    let words = || rows.iter().flat_map(|row| reader.cells(row));
    let Ok(length @ 2..) = words().map(str::len).all_equal_value() else { return false };
    let has_blank = |word: &str| word.starts_with('0') || word.contains(['.', '_']);
    rows.iter().all(|row| reader.width(row) <= length) && words().any(has_blank)
}

/// Whether each row is a square grid on one line, and they are not the rows of one grid.
fn are_whole_puzzles(program: &Program, reader: Reader<'_>, rows: &[&str]) -> bool {
    let [first, _, ..] = rows else { return false };
    let height = rows.len();
    let width = reader.width(first);
    let side = width.isqrt();
    if program.outline == Outline::Any || side * side != width || width < LEAST_FOLDED {
        return false;
    }
    if program.has(Role::State) {
        // Tiles that are all different in each line, but come again in the next.
        let tiles =
            |row| reader.cells(row).filter(|it| !BLANKS.contains(it)).collect::<HashSet<_>>();
        return tiles(first).len() + 1 >= width && tiles(first) == tiles(rows[1]);
    }
    let clues = |row| reader.cells(row).filter(|it| !BLANKS.contains(it));
    // A line that is far longer than the text is high can be no row, whatever it holds.
    if width >= 64 && width >= 3 * height {
        return true;
    }
    let has_few_symbols = rows.iter().take(100).flat_map(|row| clues(row)).unique().count() <= side;
    let is_unlike_one_grid = match program.outline {
        Outline::Square if height == width => {
            values_grow_with_width(program) && rows.iter().all(|row| clues(row).next().is_some())
        }
        Outline::Square => {
            height.abs_diff(width) > 1 || width >= 64 || values_grow_with_width(program)
        }
        _ => width >= 3 * height || height >= 3 * width || width >= 64 && height != width,
    };
    width >= LEAST_IN_A_LINE && has_few_symbols && is_unlike_one_grid
}

/// Whether a wide grid must have many symbols.
fn values_grow_with_width(program: &Program) -> bool {
    let mut on_grid = program.variables().filter(|(item, _)| program.is_on_grid(*item));
    on_grid.any(|(_, it)| it.values.mentions(Word::Width) || it.values.mentions(Word::Height))
}
