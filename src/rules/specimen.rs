//! A rule file's puzzle in a data set.

use itertools::Itertools;

use super::instance::Instance;
use super::moves::Machine;
use super::syntax::Role;
use super::{kind, picture};
use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::Result;
use crate::symmetry::{Freedom, hash_text, of_grids, of_links};

pub(super) fn brief(instance: &Instance) -> String {
    let about = kind::about("", &instance.program);
    let givens = picture::givens(instance).into_iter().map(|it| format!(" Here {it}.")).join("");
    let notes = instance.notes.iter().map(|it| format!(" {it}")).join("");
    let task =
        if instance.program.has(Role::Find) { "" } else { " Reach the goal at the least cost." };
    let cells = kind::legend(&instance.program);
    let ranges = instance
        .layers
        .0
        .iter()
        .map(|it| {
            format!(" `{}` is {}.", instance.program.name(it.item), instance.choices(&it.values))
        })
        .join("");
    let rules = match instance.program.source().trim() {
        source if source.starts_with('#') => about.rules,
        source => format!(
            "These are the rules, with cells counted from 0:\n\n{source}\n\nSolve the puzzle below."
        ),
    };
    format!(
        "{rules}{givens}{notes}{task} In the grid there is {cells}; `.` stands for none.{ranges}"
    )
}

/// A file does not say what its symmetries are, so this takes all that are usual: turning, mirroring
/// and renaming; and for clues of more than two sorts, any order of the rows and of the columns.
pub(super) fn fingerprint(instance: &Instance, budget: &Budget) -> Result<u64> {
    let code = |symbol: &String| {
        if symbol == "." || symbol == "0" && instance.program.has(Role::State) {
            0
        } else {
            hash_text(symbol)
        }
    };
    let grid = |slots: &[Option<i64>]| {
        instance.symbols(slots).map_or(Grid::new(1, vec![0]), |it| it.map(code))
    };
    let start = grid(&instance.start);
    if instance.program.has(Role::State) {
        let goal = Machine::new(instance, budget)?
            .goal_values()
            .map(|it| grid(&it.into_iter().map(Some).collect_vec()));
        return Ok(of_grids(&goal.into_iter().chain([start]).collect_vec(), Freedom::Rename));
    } else if instance.layers.0.iter().all(|layer| layer.values.len() <= 2) {
        return Ok(of_grids(&[start], Freedom::Rename));
    }
    let ((height, width), mut symbols) = (start.size(), indexmap::IndexSet::new());
    let clues = start.cells().filter(|&cell| start[cell] != 0).map(|cell| {
        (
            0,
            vec![
                (0, cell.row),
                (0, height + cell.col),
                (1, height + width + symbols.insert_full(start[cell]).0),
            ],
        )
    });
    let clues = clues.collect_vec();
    Ok(of_links(
        [vec![width as u64; height], vec![height as u64; width], vec![0; symbols.len()]].concat(),
        &clues,
    ))
}
