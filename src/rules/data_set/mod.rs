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
use crate::ordered::IndexSet;
use crate::protocol::Result;
use crate::symmetry::{Freedom, hash, hash_text, of_grids, of_links};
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
fn fingerprint(instance: &Instance, budget: &Budget) -> Result<u64> {
    if is_marked(instance) {
        return marks::fingerprint(instance, budget);
    }
    if instance.program.has(Role::State) {
        return of_start_and_goal(instance, budget);
    }
    let start = codes(instance, &instance.start);
    if instance.layers.iter().all(|layer| layer.values.len() <= 2) {
        return Ok(of_grids(&[start], Freedom::Rename));
    }
    Ok(of_givens_in_any_order(&start))
}

/// The grid with a number for each symbol, which is 0 for a blank or a gap.
fn codes(instance: &Instance, slots: &[Option<i64>]) -> Grid<u64> {
    let Some(symbols) = instance.symbols(slots) else { return Grid::new(1, vec![0]) };
    let has_gaps = instance.program.has(Role::State);
    symbols.map(|symbol| {
        let is_empty = symbol == "." || has_gaps && symbol == "0";
        if is_empty { 0 } else { hash_text(symbol) }
    })
}

fn of_start_and_goal(instance: &Instance, budget: &Budget) -> Result<u64> {
    if instance.layers.is_empty() {
        return Ok(hash(instance.start.iter().flatten().map(|&value| value as u64)));
    }
    let mut grids = vec![];
    if let Some(goal) = MoveSpace::new(instance, budget)?.goal_values() {
        grids.push(codes(instance, &goal.into_iter().map(Some).collect_vec()));
    }
    grids.push(codes(instance, &instance.start));
    Ok(of_grids(&grids, Freedom::Rename))
}

/// Each given links its row, its column and its symbol. Those are the points, in that order.
fn of_givens_in_any_order(grid: &Grid<u64>) -> u64 {
    const GIVEN: u64 = 0;
    const AS_LINE: u64 = 0;
    const AS_SYMBOL: u64 = 1;
    let (height, width) = grid.size();
    let mut symbols = IndexSet::default();
    let mut links = vec![];
    for cell in grid.cells().filter(|&cell| grid[cell] != 0) {
        let (symbol, _) = symbols.insert_full(grid[cell]);
        let row = (AS_LINE, cell.row);
        let column = (AS_LINE, height + cell.col);
        links.push((GIVEN, vec![row, column, (AS_SYMBOL, height + width + symbol)]));
    }
    // A line's colour is its length, so rows and columns can change places only in a square.
    let mut colours = vec![width as u64; height];
    colours.extend(vec![height as u64; width]);
    colours.extend(vec![0; symbols.len()]);
    of_links(colours, &links)
}
