//! Paganitzu placement: put Al and some snakes in a bare maze.

mod check;
mod count;
mod data_set;
mod model;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use schemars::JsonSchema;
use serde::Deserialize;

use super::paganitzu::maze::{Maze, Tile};
use super::paganitzu::{Paganitzu, SCENERY, generate, grid_editor, maze, picture};
use crate::budget::Budget;
use crate::constraint::{Model, Solution};
use crate::framework::{
    About, Answers, Checking, Claim, Effort, Explaining, Field, Kind, Mark, Order, Pick, Planning,
    Playing, Solving, Suggesting, Unknown, chosen, sides_help,
};
use crate::grid::Cell;
use crate::picture::{Ink, Scene};
use crate::protocol::{Assuming, Reason, Result, Score};
use crate::text::Text;
use crate::wording::counted;

pub(super) fn kind() -> Kind {
    let about = About {
        name: "paganitzu-placement",
        rules: "Put Al and a given number of snakes on empty cells of a maze, so that no two \
                snakes share a row and no snake shares a row or a column with Al, whatever lies \
                between them.",
        puzzle_format: "A Paganitzu maze with no Al and no snakes: % (wall), O (stone), K (key), \
                        E (exit) and spaces.",
        answer_format: "The same maze, with A for Al and S for each snake.",
        example: "%%%%%%%%\n%      %\n%  O % %\n%     K%\n%%%%%%E%",
        example_options: &[("snakes", 2)],
    };
    Kind::constraint(about, read)
        .split_by(maze::split)
        .drafted_by(draft)
        .sized_as(sides_help((8, 12), LONGEST_SIDE))
        .edited_by(|text, options, _| {
            let mut grid_editor = grid_editor(text, &SCENERY)?;
            options.get::<Options>()?.note_on(&mut grid_editor.scene);
            Ok(grid_editor)
        })
}

/// Of a new maze.
const LONGEST_SIDE: usize = 100;

/// Al and each snake need a row of their own, so the fewer rows are spare, the harder.
const SPARE_ROWS: [usize; 3] = [3, 1, 0];

fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let snakes = order.options.get::<Options>()?.snakes.min(100);
    let level = order.level();
    let rows = if order.is_unsolvable { snakes } else { snakes + 1 + SPARE_ROWS[level] };
    let size = order.sides(((rows + 2).max(3), 12), 3..=LONGEST_SIDE)?;
    Ok(Some(generate::bare(order, size, 1).write(|tile| tile.symbol())))
}

#[derive(Deserialize, JsonSchema)]
struct Options {
    /// How many snakes to place
    snakes: usize,
    /// Picks among the placements: the same seed always gives the same one
    seed: Option<u64>,
    /// Accept only a placement in which Al can win the maze
    #[serde(default)]
    playable: bool,
}

impl Options {
    /// Says what is asked for, which the maze does not show.
    fn note_on(&self, scene: &mut Scene) {
        let winnable = if self.playable { ", so that Al can win the maze" } else { "" };
        let task = format!("Place Al and {}{winnable}.", counted(self.snakes, "snake"));
        scene.skip();
        scene.note(&task, Ink::Plain, None);
    }
}

struct Placement {
    maze: Maze,
    options: Options,
}

fn read(text: Text<'_>, options: Options) -> Result<Placement> {
    let sheet = maze::read(text)?;
    let maze = &sheet.grid;
    if let Some(cell) = maze.cells().find(|&cell| matches!(maze[cell], Tile::Al | Tile::Snake)) {
        let message = format!("the maze already has {} in it", maze[cell].name());
        let hint = "put a space here; or, to find a route, use the kind `paganitzu`";
        return Err(sheet.error(cell, message).hint(hint).into());
    }
    if options.playable {
        maze::need_exit(text, maze)?;
    }
    Ok(Placement { maze: sheet.grid, options })
}

impl Placement {
    fn picture(&self, maze: &Maze) -> Result<Scene> {
        let mut scene = picture::scene(maze, None, &Default::default())?;
        self.options.note_on(&mut scene);
        Ok(scene)
    }

    /// Whether a filled maze meets option `playable`.
    fn allows(&self, filled: impl FnOnce() -> Maze, budget: &Budget) -> Result<bool> {
        if !self.options.playable {
            return Ok(true);
        }
        Paganitzu::new(filled()).map_or(Ok(false), |game| Ok(game.solve(budget)?.is_ok()))
    }
}

impl Solving for Placement {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        let mut model = Model::new(budget);
        model::rules(&self.maze, self.options.snakes, &mut model)?;
        if let Some(seed) = self.options.seed {
            model.shuffle(seed);
        }
        Ok(model.into())
    }

    fn accepts(&self, solution: &Solution, budget: &Budget) -> Result<bool> {
        self.allows(|| model::filled(&self.maze, solution.values()), budget)
    }

    fn unstated_rule(&self) -> Option<&'static str> {
        self.options.playable.then_some("option `playable`")
    }

    fn count(&self, budget: &Budget) -> Result<Assuming<BigUint>> {
        if self.options.playable {
            Answers::new(self, budget)?.try_map(Answers::count)
        } else {
            count::placements(&self.maze, self.options.snakes, budget).map(Assuming::from)
        }
    }

    fn write(&self, solution: &Solution) -> String {
        model::filled(&self.maze, solution.values()).write(|tile| tile.symbol())
    }
}

impl Checking for Placement {
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>> {
        let answer = maze::ALPHABET.read_answer(answer, self.maze.size())?;
        let mut faults = check::faults(&self.maze, self.options.snakes, &answer);
        if faults.is_empty() && !self.allows(|| answer, budget)? {
            faults.push(Reason::new("the placement is legal, but Al cannot win the maze"));
        }
        Ok(faults)
    }
}

impl Explaining for Placement {
    fn claim(&self, unknown: usize, value: usize, holds: bool) -> Claim {
        model::claim(&self.maze, unknown, value, holds)
    }

    fn fact_in_notation(&self, unknown: usize, value: usize, holds: bool) -> String {
        model::fact_in_notation(&self.maze, unknown, value, holds)
    }

    fn own_score(&self) -> Option<Score> {
        let rows =
            itertools::Itertools::dedup(self.maze.find(Tile::Empty).map(|cell| cell.row)).count();
        let pieces = self.options.snakes.saturating_add(1);
        // With twice the spare rows that make a maze easy, more make no difference.
        let crowding = |spare: usize| (2 * SPARE_ROWS[0]).saturating_sub(spare);
        let most = [0, 1].map(|level| crowding(SPARE_ROWS[level]));
        Some(Effort::new(crowding(rows.saturating_sub(pieces)), most).score(&pieces.into()))
    }
}

impl Playing for Placement {
    fn scene(&self, answer: Option<Text<'_>>, _: &Budget) -> Result<Scene> {
        let answer =
            answer.map(|it| maze::ALPHABET.read_answer(it, self.maze.size())).transpose()?;
        self.picture(answer.as_ref().unwrap_or(&self.maze))
    }

    fn marks(&self, work: Text<'_>, _: &Budget) -> Result<Vec<Mark>> {
        if work.as_str().trim().is_empty() {
            return Ok(vec![]);
        }
        let values =
            model::values_in(&self.maze, &maze::ALPHABET.read_answer(work, self.maze.size())?);
        let values = values.ok_or_else(|| {
            work.fault("the work is not this maze, with Al and snakes on its empty cells")
        })?;
        Ok(values.into_iter().map(|(unknown, value)| Mark::value(self, unknown, value)).collect())
    }

    fn unknowns(&self) -> Vec<Unknown> {
        model::sizes(&self.maze).map(|values| Unknown { values, given: None }).collect()
    }

    fn fields(&self, _: &Budget) -> Result<Vec<Field>> {
        let field = |cell: Cell| {
            let pick = |tile| {
                let marks = model::values_at(&self.maze, cell, tile).into_iter().flatten();
                marks.map(|(unknown, value)| Mark::value(self, unknown, value)).collect()
            };
            let picks =
                vec![Pick::new("snake", pick(Tile::Snake)), Pick::new("Al", pick(Tile::Al))];
            Field::painted(cell, picks)
        };
        Ok(self.maze.find(Tile::Empty).map(field).collect())
    }

    fn filled(&self, marks: &[Mark], _: &Budget) -> Result<(Scene, Option<String>)> {
        let mut values = vec![usize::MAX; self.maze.height() + 2];
        for (unknown, value) in chosen(marks) {
            values[unknown] = value;
        }
        let maze = model::filled(&self.maze, &values);
        Ok((self.picture(&maze)?, Some(maze.write(|tile| tile.symbol()))))
    }
}

impl Suggesting for Placement {}
