//! Ticks and crosses on the staircase grid.

use hashbrown::HashMap;
use itertools::Itertools;

use super::names::{Item, Names};
use super::{LogicGrid, picture, table, work};
use crate::budget::Budget;
use crate::kinds::{Field, Mark, Partner, Pick};
use crate::picture::Scene;
use crate::protocol::Result;

pub(super) fn fields(names: &Names) -> Vec<Field> {
    let pairs = names.items().collect_vec().into_iter().tuple_combinations();
    let field = |(a, b): (Item, Item)| {
        let pick = |label, holds| Pick::new(label, vec![work::mark(names, a, b, holds)]);
        Field {
            place: picture::pair_place(names, a, b),
            picks: vec![pick("yes", true), pick("no", false)],
        }
    };
    pairs.filter(|(a, b)| a.category != b.category).map(field).collect()
}

/// Ticks join items into groups. The picture also shows what plainly follows: the rest of a group,
/// and a cross wherever a group already has an item of the category.
pub(super) fn filled(
    puzzle: &LogicGrid,
    marks: &[Mark],
    budget: &Budget,
) -> Result<(Scene, Option<String>)> {
    let (names, mut stated) = (&puzzle.names, HashMap::new());
    let mut group = names.items().map(|it| names.number(it)).collect_vec();
    for mark in marks {
        let (Partner::Value(other) | Partner::Unknown(other)) = mark.partner;
        stated.extend([((mark.unknown, other), mark.holds), ((other, mark.unknown), mark.holds)]);
        let (kept, merged) = (group[other], group[mark.unknown]);
        budget.spend(group.len() / 16)?;
        group.iter_mut().filter(|it| mark.holds && **it == merged).for_each(|it| *it = kept);
    }
    let members = names.items().into_group_map_by(|&it| group[names.number(it)]);
    let with = |item: Item| &members[&group[names.number(item)]];
    let ticks = |a: Item, b: Item| {
        let is_taken =
            with(a).iter().cartesian_product(with(b)).any(|(a, b)| a.category == b.category);
        let implied = if with(a).contains(&b) { Some(true) } else { is_taken.then_some(false) };
        stated.get(&(names.number(a), names.number(b))).copied().or(implied)
    };
    let rows = names.items().take(names.size()).map(|it| with(it).clone()).collect_vec();
    let is_whole =
        rows.iter().all(|row| row.iter().map(|it| it.category).eq(0..names.categories.len()));
    Ok((picture::scene(puzzle, &ticks, budget)?, is_whole.then(|| table::write(names, &rows))))
}
