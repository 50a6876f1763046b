//! Reads work in progress: lines such as `Ann is not cat`, or a table with `?` for what is not known.

use itertools::Itertools;

use super::clue::Claim;
use super::clues::ClueReader;
use super::names::{Item, Names};
use super::{LogicGrid, picture, table};
use crate::budget::Budget;
use crate::framework::{Mark, Partner};
use crate::protocol::{Reason, Result};
use crate::text::Text;

/// Its unknown is the later item, so that a pair has one claim whichever way round it is said.
pub(super) fn mark(names: &Names, a: Item, b: Item, holds: bool) -> Mark {
    let (a, b) = if a.category == 0 { (b, a) } else { (a, b) };
    let is = if holds { "is" } else { "is not" };
    let other = if b.category == 0 { names.row_name(b) } else { names.full_name(b) };
    let words = Reason::new(format!("{} {is} {other}", names.full_name(a)))
        .at([picture::pair_place(names, a, b)]);
    let first = names.number(a).min(names.number(b));
    let last = names.number(a).max(names.number(b));
    let partner = if b.category == 0 { Partner::Value(first) } else { Partner::Unknown(first) };
    Mark { unknown: last, partner, holds, words }
}

pub(super) fn marks(puzzle: &LogicGrid, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>> {
    let names = &puzzle.names;
    if work.content_lines().all(|line| line.to_lowercase().contains(" is ")) {
        let story = puzzle.story.iter().map(String::as_str).collect_vec();
        let reader = ClueReader::new(work, names, &story, &[]);
        let mut marks = vec![];
        for line in work.content_lines() {
            budget.spend(256)?;
            for statement in reader.clue(line, line)?.statements {
                let Claim::Same(a, b) = statement.claim else {
                    return Err(work.error(line, "work says only `A is B` or `A is not B`").into());
                };
                marks.push(mark(names, a, b, !statement.negated));
            }
        }
        return Ok(marks);
    }
    let table = table::read(names, work, budget)?;
    let pairs = table.rows.iter().flat_map(|row| {
        let items = table
            .columns
            .iter()
            .zip(row)
            .filter_map(|(&category, cell)| names.item_in(category, cell));
        items.sorted_by_key(|item| item.category).tuple_combinations().collect_vec()
    });
    Ok(pairs.map(|(a, b)| mark(names, a, b, true)).collect())
}
