//! A rule file's puzzle in a data set.

mod marks;
mod names;
mod prompt;
#[cfg(test)]
mod tests;
mod turning;

use itertools::Itertools;

use super::instance::Instance;
use super::moves::{MoveSpace, PuzzleOfMoves};
use super::syntax::Role;
use super::unknowns::PuzzleOfUnknowns;
use crate::budget::Budget;
use crate::framework::{DataSetPuzzle, Replaying};
use crate::grid::Grid;
use crate::protocol::Result;
use crate::symmetry::{Freedom, hash_text, of_grids, of_links};
use prompt::rules_for_prompt;

impl DataSetPuzzle for PuzzleOfUnknowns {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        rules_for_prompt(&self.instance)
    }

    fn fingerprint(&self, budget: &Budget) -> Result<u64> {
        fingerprint(&self.instance, budget)
    }
}

impl DataSetPuzzle for PuzzleOfMoves {
    fn rules_for_prompt(&self, budget: &Budget) -> String {
        let first = self.controls(budget).into_iter().flatten().next();
        let example =
            first.map(|it| format!(" One move that could come first is written `{}`.", it.action));
        rules_for_prompt(&self.instance) + &example.unwrap_or_default()
    }

    fn fingerprint(&self, budget: &Budget) -> Result<u64> {
        fingerprint(&self.instance, budget)
    }
}

/// Whether it has more than values that are to be found or moved: clues, regions or a `given` grid.
fn is_marked(instance: &Instance) -> bool {
    let program = &instance.program;
    let has_given_grid =
        program.variables().any(|(item, it)| it.role == Role::Given && program.is_on_grid(item));
    instance.board.is_some() && (program.is_pencil || has_given_grid)
}

/// A file does not say what its symmetries are, so this takes all that are usual: turning, mirroring
/// and renaming; and for a plain grid of more than two values, any order of the rows and of the columns.
pub(super) fn fingerprint(instance: &Instance, budget: &Budget) -> Result<u64> {
    if is_marked(instance) {
        return marks::fingerprint(instance, budget);
    }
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
    if instance.program.has(Role::State) && instance.layers.0.is_empty() {
        return Ok(crate::symmetry::hash(instance.start.iter().flatten().map(|&it| it as u64)));
    } else if instance.program.has(Role::State) {
        let goal = MoveSpace::new(instance, budget)?
            .goal_values()
            .map(|it| grid(&it.into_iter().map(Some).collect_vec()));
        return Ok(of_grids(&goal.into_iter().chain([start]).collect_vec(), Freedom::Rename));
    } else if instance.layers.0.iter().all(|layer| layer.values.len() <= 2) {
        return Ok(of_grids(&[start], Freedom::Rename));
    }
    let (height, width) = start.size();
    let mut symbols = crate::ordered::IndexSet::default();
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
