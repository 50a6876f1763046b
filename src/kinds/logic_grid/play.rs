//! Ticks and crosses on the staircase grid.

use hashbrown::HashMap;
use itertools::Itertools;

use super::names::{Item, Names};
use super::{LogicGrid, picture, table, work};
use crate::budget::Budget;
use crate::framework::{Field, Mark, Partner, Pick};
use crate::picture::Scene;
use crate::protocol::Result;

pub(super) fn fields(names: &Names, budget: &Budget) -> Result<Vec<Field>> {
    let pairs = names.items().collect_vec().into_iter().tuple_combinations();
    let field = |(a, b): (Item, Item)| {
        budget.spend(64)?;
        let pick = |label, holds| Pick::new(label, vec![work::mark(names, a, b, holds)]);
        let picks = vec![pick("yes", true), pick("no", false)];
        Ok(Field::painted(picture::pair_place(names, a, b), picks))
    };
    pairs.filter(|(a, b)| a.category != b.category).map(field).collect()
}

/// What a player's grid shows. Ticks join items into groups. The grid also shows what plainly follows:
/// the rest of a group, and a cross wherever a group already has an item of the category.
pub(super) struct Ticks<'n> {
    names: &'n Names,
    /// By the numbers of two items, either way round.
    stated: HashMap<(usize, usize), bool>,
    /// By item, the number of its group.
    group: Vec<usize>,
    members: std::collections::HashMap<usize, Vec<Item>>,
}

impl<'n> Ticks<'n> {
    pub fn new(names: &'n Names, marks: &[Mark], budget: &Budget) -> Result<Self> {
        let mut stated = HashMap::new();
        let mut group = names.items().map(|it| names.number(it)).collect_vec();
        for mark in marks {
            let (Partner::Value(other) | Partner::Unknown(other)) = mark.partner;
            stated
                .extend([((mark.unknown, other), mark.holds), ((other, mark.unknown), mark.holds)]);
            let kept = group[other];
            let merged = group[mark.unknown];
            budget.spend(group.len() / 16)?;
            if mark.holds {
                for label in group.iter_mut().filter(|label| **label == merged) {
                    *label = kept;
                }
            }
        }
        let members = names.items().into_group_map_by(|&it| group[names.number(it)]);
        Ok(Self { names, stated, group, members })
    }

    fn with(&self, item: Item) -> &Vec<Item> {
        &self.members[&self.group[self.names.number(item)]]
    }

    /// A tick, a cross, or nothing.
    pub fn at(&self, a: Item, b: Item) -> Option<bool> {
        let mut pairs = self.with(a).iter().cartesian_product(self.with(b));
        let is_taken = pairs.any(|(a, b)| a.category == b.category);
        let implied =
            if self.with(a).contains(&b) { Some(true) } else { is_taken.then_some(false) };
        self.stated.get(&(self.names.number(a), self.names.number(b))).copied().or(implied)
    }
}

pub(super) fn filled(
    puzzle: &LogicGrid,
    marks: &[Mark],
    budget: &Budget,
) -> Result<(Scene, Option<String>)> {
    let names = &puzzle.names;
    let ticks = Ticks::new(names, marks, budget)?;
    let rows = names.items().take(names.size()).map(|it| ticks.with(it).clone()).collect_vec();
    let is_whole =
        rows.iter().all(|row| row.iter().map(|it| it.category).eq(0..names.categories.len()));
    let scene = picture::scene(puzzle, &|a, b| ticks.at(a, b), budget)?;
    Ok((scene, is_whole.then(|| table::write(names, &rows))))
}
