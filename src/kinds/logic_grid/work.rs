//! Reads work in progress: lines such as `Ann is not cat`, or a table with `?` for what is not known.

use itertools::Itertools;

use super::clue::Claim;
use super::names::{Item, Names};
use super::tokens::{Run, tokens};
use super::{picture, statement, table};
use crate::budget::Budget;
use crate::kinds::{Mark, Partner};
use crate::protocol::{Reason, Result};
use crate::text::Text;

pub(super) fn marks(names: &Names, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>> {
    let mark = |a: Item, b: Item, holds| {
        let (a, b) = if a.category == 0 { (b, a) } else { (a, b) };
        let text = format!(
            "{} is {}{}",
            names.full_name(a),
            if holds { "" } else { "not " },
            names.full_name(b)
        );
        let partner = if b.category == 0 {
            Partner::Value(b.index)
        } else {
            Partner::Unknown(names.number(b))
        };
        Mark {
            unknown: names.number(a),
            partner,
            holds,
            words: Reason::new(text).at([picture::pair_place(names, a, b)]),
        }
    };
    if work.content_lines().all(|line| line.to_lowercase().contains(" is ")) {
        let read = |line| {
            let statement = statement::read(work, Run::new(line, &tokens(work, line)?), names)?;
            budget.spend(256)?;
            let Claim::Same(a, b) = statement.claim else {
                return Err(work.error(line, "work says only `A is B` or `A is not B`").into());
            };
            Ok(mark(a, b, !statement.negated))
        };
        return work.content_lines().map(read).collect();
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
    Ok(pairs.map(|(a, b)| mark(a, b, true)).collect())
}
