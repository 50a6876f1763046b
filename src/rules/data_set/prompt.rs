//! What a prompt says of a puzzle: its rules, and how to read its text.

use itertools::Itertools;

use super::is_marked;
use crate::board::SpotKind;
use crate::budget::Budget;
use crate::rules::about::{about, legend, rules_in_words};
use crate::rules::boxes::box_numbers;
use crate::rules::drawing;
use crate::rules::instance::Instance;
use crate::rules::syntax::{Look, Role};
use crate::wording::counted;

pub(super) fn rules_for_prompt(instance: &Instance) -> String {
    let program = &instance.program;
    let about = about("", program);
    let source = program.source().trim();
    let has_opening_comment = source.starts_with('#');
    let rules = if has_opening_comment { about.rules } else { quoted_rules(source) };
    let givens =
        drawing::givens(instance, |_| true).into_iter().map(|it| format!(" Here {it}.")).join("");
    let notes = instance.notes.iter().map(|it| format!(" {it}")).join("");
    let task = if program.has(Role::Find) { "" } else { " Reach the goal at the least cost." };
    let reading = match instance.board {
        Some(_) if program.is_pencil => of_parts(instance, &about.puzzle_format),
        Some(_) if is_marked(instance) && program.has(Role::Find) => of_given_grid(instance),
        _ => of_grid(instance),
    };
    format!("{rules}{givens}{notes}{task}{reading}")
}

/// A file that does not say its rules in words is shown whole.
fn quoted_rules(source: &str) -> String {
    let inherited = rules_in_words(source);
    let text = format!(
        "{inherited} These are the rules, with cells counted from 0:\n\n{source}\n\nSolve the puzzle below."
    );
    text.trim_start().to_owned()
}

fn size(instance: &Instance) -> String {
    let (height, width) = instance.board().size();
    format!("The board has {} and {} of cells.", counted(height, "row"), counted(width, "column"))
}

fn range(instance: &Instance, item: usize) -> String {
    let values = instance.choices(&instance.declared(item).values);
    format!(" `{}` is {values}.", instance.program.name(item))
}

fn of_grid(instance: &Instance) -> String {
    let ranges = instance.layers.iter().filter(|it| !instance.program.is_lettered_pieces(it.item));
    let ranges = ranges.map(|it| range(instance, it.item)).join("");
    format!(" In the grid there is {}; `.` stands for none.{ranges}", legend(&instance.program))
}

/// The answer is written over what the puzzle gives.
fn of_given_grid(instance: &Instance) -> String {
    format!(
        "\n\n{} In the grid there is {}. To answer, copy the grid with one row on each line, and put the \
         symbol of what you find in place of what its cell shows. Leave the other cells as they are.",
        size(instance),
        legend(&instance.program)
    )
}

fn of_parts(instance: &Instance, format: &str) -> String {
    let program = &instance.program;
    let clues = program.faces.iter().flat_map(|face| &instance.declared(face.item).clues);
    let has_hidden = clues.flatten().any(|clue| clue.values.contains(&None));
    let hidden = if has_hidden { " A `?` stands for a number that is not told." } else { "" };
    let found = program.faces.iter().filter(|face| {
        let is_found = program.variable(face.item).is_some_and(|it| it.role == Role::Find);
        is_found && face.has_numbers && face.look != Look::Area && face.spots.has(SpotKind::Cell)
    });
    // Where one number is written otherwise, a range would mislead.
    let plain = found.filter(|face| face.blank.is_none() && face.legend.is_empty());
    let ranges = plain.map(|face| range(instance, face.item)).join("");
    format!(
        "\n\n{} {format}{hidden}{ranges}{}",
        size(instance),
        boxes(instance).unwrap_or_default()
    )
}

/// A picture shows the boxes, and the puzzle's text does not.
fn boxes(instance: &Instance) -> Option<String> {
    let boxes = box_numbers(instance, &Budget::unlimited())?;
    let last = boxes.find(boxes.values()[0]).last()?;
    Some(format!(" A box is {} high and {} wide.", counted(last.row + 1, "cell"), last.col + 1))
}
