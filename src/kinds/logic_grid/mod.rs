//! Logic grids: match up the items of several categories from clues in plain words.

mod amount;
mod calendar;
mod categories;
mod check;
mod clue;
mod clues;
mod data_set;
mod english;
mod form;
mod generate;
mod json;
mod layout;
mod matcher;
mod model;
mod names;
mod numerals;
mod picture;
mod plain;
mod play;
mod read;
mod statement;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod tokens;
mod work;
mod zebra;

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::budget::Budget;
use crate::constraint::{Model, Solution};
use crate::framework::{
    About, Checking, Claim, Explaining, Exported, Field, Kind, Mark, Playing, Solving, Suggesting,
    Unknown,
};
use crate::picture::Scene;
use crate::protocol::{Assuming, Error, Export, Reading, Reason, Result, Source, Verb};
use crate::text::Text;
use clue::Clue;
use names::{Item, Names};
use theme::Theme;

pub(super) fn kind() -> Kind {
    let about = About {
        name: "logic-grid",
        rules: "Match each item of a category with exactly one item of every other category, so \
                that every clue holds.",
        puzzle_format: "A line for each category, such as `pet: cat, dog, emu`, then numbered \
                        clues. A clue is in English, such as `1. Ann doesn't keep the cat`, or in a \
                        plain form, such as `2. dog is directly before Bo`.",
        answer_format: "A table with a column for each category and a row for each group of items \
                        that go together.",
        example: "floor: 1, 2, 3\nname: Ann, Bo, Cy\npet: cat, dog, emu\n\n\
                  1. Ann is directly after dog\n2. emu is before Bo\n3. Cy is not dog",
        example_options: &[],
    };
    Kind::constraint(about, read_with)
        .with_option_for("theme", &[Verb::Generate, Verb::Explain])
        .with_option_for("wording", &[Verb::Generate])
        .split_by(layout::split)
        .exported_to(&[Export::Dimacs, Export::Plain])
        .edited_in_form(form::EDITOR)
        .drafted_by(generate::draft)
        .sized_as(generate::size_help())
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct StoryOptions {
    /// The story and the words: a theme's name, or a .toml file of your own
    theme: Option<String>,
    /// How the clues are written
    wording: Wording,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Wording {
    /// A story, and sentences in the theme's words
    #[default]
    English,
    /// The plain forms, such as `Ann is not cat`
    Plain,
}

fn read_with(text: Text<'_>, options: StoryOptions) -> Result<LogicGrid> {
    let puzzle = zebra::puzzle(text).unwrap_or_else(|| read::puzzle(text))?;
    let Some(option) = options.theme else { return Ok(puzzle) };
    let theme = theme::named_or_written(&option)?;
    if !theme.fits(&puzzle.names) {
        let error = Error::new(
            Source::Option,
            "the puzzle has categories or items that this theme has not",
        );
        return Err(error.into());
    }
    Ok(LogicGrid { theme: Some(theme).into(), ..puzzle })
}

struct LogicGrid {
    /// Its paragraphs.
    story: Vec<String>,
    names: Names,
    clues: Vec<Clue>,
    /// The one that was given, or else the shipped one that fits, which is found when first needed.
    theme: OnceLock<Option<Arc<Theme>>>,
}

impl LogicGrid {
    fn new(names: Names, clues: Vec<Clue>) -> Self {
        Self { story: vec![], names, clues, theme: OnceLock::new() }
    }

    fn is_english(&self) -> bool {
        !self.story.is_empty() || self.clues.iter().any(|it| it.is_english)
    }

    /// Whose words its facts are put in. A puzzle in the plain forms has plain facts.
    fn theme(&self) -> Option<&Theme> {
        if !self.is_english() {
            return None;
        }
        self.theme.get_or_init(|| theme::recognised(&self.names)).as_deref()
    }

    fn plain_claim(&self, item: Item, row: Item) -> Claim {
        Claim::is(self.names.full_name(item), self.names.row_name(row))
    }
}

impl Solving for LogicGrid {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        model::build(self, budget).map(Assuming::from)
    }

    fn write(&self, solution: &Solution) -> String {
        table::write(&self.names, &model::rows(&self.names, solution))
    }

    fn export(&self, to: Export) -> Result<Option<Exported>> {
        Ok((to == Export::Plain).then(|| plain::puzzle(self).into()))
    }
}

impl Checking for LogicGrid {
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>> {
        Ok(check::faults(self, &table::read(&self.names, answer, budget)?))
    }
}

impl Explaining for LogicGrid {
    fn claim(&self, unknown: usize, value: usize, holds: bool) -> Claim {
        let names = &self.names;
        let item = names.item(unknown);
        let row = Item { category: 0, index: value };
        let themed = self.theme().and_then(|theme| theme.claim(names, item, row));
        let claim = Claim { holds, ..themed.unwrap_or_else(|| self.plain_claim(item, row)) };
        claim.at([names.place(item), picture::pair_place(names, row, item)])
    }

    fn fact_in_notation(&self, unknown: usize, value: usize, holds: bool) -> String {
        let claim = self.plain_claim(self.names.item(unknown), Item { category: 0, index: value });
        Claim { holds, ..claim }.reason().text
    }

    fn lesson<'b>(&self, marks: &[Mark], budget: &'b Budget) -> Result<Model<'b>> {
        model::lesson(self, marks, budget)
    }

    fn readings(&self) -> Vec<Reading> {
        let reading = |clue: &Clue| Reading {
            clue: clue.number.clone(),
            text: clue.text.clone(),
            plain: plain::clue(&self.names, &clue.statements),
        };
        self.clues.iter().filter(|it| it.is_english).map(reading).collect()
    }
}

impl Playing for LogicGrid {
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
            for item in items {
                rows.entry(item).or_default().push(row);
            }
        }
        let ticks =
            |a, b| rows.get(&a).zip(rows.get(&b)).map(|(a, b)| a.iter().any(|row| b.contains(row)));
        picture::scene(self, &ticks, budget)
    }

    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>> {
        work::marks(self, work, budget)
    }

    fn unknowns(&self) -> Vec<Unknown> {
        let unknown = |it: Item| Unknown {
            values: self.names.size(),
            given: (it.category == 0).then_some(it.index),
        };
        self.names.items().map(unknown).collect()
    }

    fn fields(&self, budget: &Budget) -> Result<Vec<Field>> {
        play::fields(&self.names, budget)
    }

    fn filled(&self, marks: &[Mark], budget: &Budget) -> Result<(Scene, Option<String>)> {
        play::filled(self, marks, budget)
    }
}

impl Suggesting for LogicGrid {
    fn edit_that_gives(&self, unknown: usize, value: usize) -> Option<String> {
        Some(format!("add {}", plain::fact(&self.names, unknown, value)))
    }
}
