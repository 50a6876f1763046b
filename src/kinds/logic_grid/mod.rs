//! Logic grids: match up the items of several categories from clues in plain words.

mod amount;
mod calendar;
mod categories;
mod check;
mod clue;
mod clues;
mod english;
mod generate;
mod json;
mod layout;
mod matcher;
mod model;
mod names;
mod picture;
mod plain;
mod play;
mod read;
mod specimen;
mod statement;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
mod work;
mod zebra;

use itertools::Itertools;

use super::{About, Claim, ConstraintPuzzle, Exported, Field, Kind, Mark, Unknown};
use crate::budget::Budget;
use crate::constraint::{Model, Solution};
use crate::picture::Scene;
use crate::protocol::{Assuming, Export, NoOptions, Reading, Reason, Result};
use crate::text::Text;
use clue::Clue;
use names::{Item, Names};

pub(super) fn kind() -> Kind {
    let about = About {
        name: "logic-grid",
        rules: "Match each item of a category with exactly one item of every other category, so \
                that every clue holds.",
        puzzle_format: "A line for each category, such as `pet: cat, dog, emu`, then numbered \
                        clues, such as `1. Ann is not cat` or `2. dog is directly before Bo`; or the English of the ZebraLogic benchmark.",
        answer_format: "A table with a column for each category and a row for each group of items \
                        that go together.",
        example: "floor: 1, 2, 3\nname: Ann, Bo, Cy\npet: cat, dog, emu\n\n\
                  1. Ann is directly after dog\n2. emu is before Bo\n3. Cy is not dog",
        example_options: &[],
    };
    Kind::constraint(about, |text, NoOptions {}| {
        zebra::puzzle(text).unwrap_or_else(|| read::puzzle(text))
    })
    .split_by(layout::split)
    .exported_to(&[Export::Dimacs, Export::Plain])
    .drafted_by(generate::draft)
}

struct LogicGrid {
    /// Its paragraphs.
    story: Vec<String>,
    names: Names,
    clues: Vec<Clue>,
}

impl ConstraintPuzzle for LogicGrid {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        model::build(self, budget).map(Assuming::from)
    }

    fn lesson<'b>(&self, marks: &[Mark], budget: &'b Budget) -> Result<Model<'b>> {
        model::lesson(self, marks, budget)
    }

    fn write(&self, solution: &Solution) -> String {
        table::write(&self.names, &model::rows(&self.names, solution))
    }

    fn claim(&self, unknown: usize, value: usize, holds: bool) -> Claim {
        let names = &self.names;
        let item = names.item(unknown);
        let row = Item { category: 0, index: value };
        let claim = Claim { holds, ..Claim::is(names.full_name(item), names.row_name(row)) };
        claim.at([names.place(item), picture::pair_place(names, row, item)])
    }

    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>> {
        work::marks(&self.names, work, budget)
    }

    fn unknowns(&self) -> Vec<Unknown> {
        let unknown = |it: Item| Unknown {
            values: self.names.size(),
            given: (it.category == 0).then_some(it.index),
        };
        self.names.items().map(unknown).collect()
    }

    fn fields(&self) -> Vec<Field> {
        play::fields(&self.names)
    }

    fn filled(&self, marks: &[Mark], budget: &Budget) -> Result<(Scene, Option<String>)> {
        play::filled(self, marks, budget)
    }

    fn keeping(&self, places: &[&String], spoiler: Option<(usize, usize)>, salt: u32) -> String {
        generate::keeping(self, places, spoiler, salt)
    }

    fn readings(&self) -> Vec<Reading> {
        let reading = |clue: &Clue| Reading {
            clue: clue.number.clone(),
            text: clue.text.clone(),
            plain: plain::clue(&self.names, &clue.statements),
        };
        self.clues.iter().filter(|it| it.is_english).map(reading).collect()
    }

    fn export(&self, to: Export) -> Result<Option<Exported>> {
        let line = |clue: &Clue| {
            format!("\n{}. {}", clue.number, plain::clue(&self.names, &clue.statements))
        };
        let text = || plain::categories(&self.names) + &self.clues.iter().map(line).join("");
        Ok((to == Export::Plain).then(|| text().into()))
    }

    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene> {
        let table = answer.map(|it| table::read(&self.names, it, budget)).transpose()?;
        let mut rows = hashbrown::HashMap::<Item, Vec<usize>>::new();
        for (table, (row, cells)) in
            table.iter().flat_map(|table| table.rows.iter().enumerate().map(move |it| (table, it)))
        {
            let items = table
                .columns
                .iter()
                .zip(cells)
                .filter_map(|(&category, cell)| self.names.item_in(category, cell));
            items.for_each(|item| rows.entry(item).or_default().push(row));
        }
        let ticks =
            |a, b| rows.get(&a).zip(rows.get(&b)).map(|(a, b)| a.iter().any(|row| b.contains(row)));
        picture::scene(self, &ticks, budget)
    }

    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>> {
        Ok(check::faults(self, &table::read(&self.names, answer, budget)?))
    }
}
