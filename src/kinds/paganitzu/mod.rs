//! Paganitzu: walk Al to every key and then to an exit, out of the snakes' fire.

mod check;
mod data_set;
mod floor;
pub(super) mod generate;
mod heuristics;
pub(crate) mod maze;
mod pddl;
pub(crate) mod picture;
mod space;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::budget::Budget;
use crate::framework::{
    About, Effort, Frame, Game, GridEditor, Kind, Nouns, Plan, Planning, Replaying, sides_help,
};
use crate::grid::{Cell, DIRECTION_NAMES, DIRECTIONS};
use crate::protocol::{Control, Export, Result};
use crate::search::{Cost, Move, Path, Problem};
use crate::text::{Text, cells};
use heuristics::HeuristicName;
use maze::{Maze, Tile};

const STEP_COST: Cost = 2;
const PUSH_COST: Cost = 4;

pub(super) fn kind() -> Kind {
    let about = About {
        name: "paganitzu",
        rules: "Walk Al to every key and then to an exit, at the least cost: 2 for a step, 4 for \
                pushing a stone onto an empty cell. Snakes fire both ways along their row, as far \
                as a wall, a stone or a key, and Al must never stand in their fire.",
        puzzle_format: "A maze of % (wall), A (Al), S (snake), O (stone), K (key), E (exit) and \
                        spaces.",
        answer_format: "Every cell that Al stands on, as (row,column) counted from 0: \
                        (1,1) → (1,2) → (2,2).",
        example: "%%%%%%%%\n%  A   %\n%  O % %\n%S    K%\n%%%%%%E%",
        example_options: &[],
    };
    Kind::moves(about, |text, options| {
        let sheet = maze::read(text)?;
        let al = maze::only_al(text, &sheet)?;
        maze::need_exit(text, &sheet.grid)?;
        Ok(Paganitzu { maze: sheet.grid, al, options })
    })
    .split_by(maze::split)
    .exported_to(&[Export::Pddl])
    .drafted_by(generate::draft)
    .sized_as(sides_help((9, 12), generate::LONGEST_SIDE))
    .edited_by(|text, _, _| grid_editor(text, &[&SCENERY[..], &SNAKE_AND_AL].concat()))
}

/// The brushes for a maze that has no snakes and no Al yet.
pub(super) const SCENERY: [(char, &str, Option<char>); 5] = [
    (' ', "floor", None),
    ('%', "wall", None),
    ('O', "stone", None),
    ('K', "key", None),
    ('E', "exit", None),
];

const SNAKE_AND_AL: [(char, &str, Option<char>); 2] =
    [('S', "snake", None), ('A', "Al", Some(' '))];

/// A maze that is being set.
pub(super) fn grid_editor(
    text: Text<'_>,
    brushes: &[(char, &str, Option<char>)],
) -> Result<GridEditor> {
    let maze = maze::read(text)?.grid;
    let scene = picture::scene(&maze, None, &Default::default())?;
    Ok(GridEditor::new(maze.map(|it| it.symbol()), brushes, Frame::Walled('%'), scene))
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Options {
    /// Let Al step and push diagonally too, at the same costs
    diagonal: bool,
    /// The lower bound that guides A*; each one finds a cheapest route
    #[schemars(extend("default" = "shield"))]
    heuristic: HeuristicName,
}

pub(super) struct Paganitzu {
    maze: Maze,
    al: Cell,
    options: Options,
}

impl Paganitzu {
    /// A maze under the usual options, unless it has no Al.
    pub fn new(maze: Maze) -> Option<Self> {
        let al = maze.find(Tile::Al).next()?;
        Some(Self { maze, al, options: Options::default() })
    }

    /// Moves from the start, as an answer's text.
    fn write(&self, moves: &[Move]) -> String {
        let step = |at: &mut Cell, &way: &Move| {
            *at = self.maze.step(*at, DIRECTIONS[way as usize])?;
            Some(*at)
        };
        let route = std::iter::once(self.al).chain(moves.iter().scan(self.al, step));
        route.map(|cell| cell.to_string()).collect::<Vec<_>>().join(" → ")
    }
}

impl Planning for Paganitzu {
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>> {
        let floor = std::rc::Rc::new(floor::Floor::new(&self.maze, self.options.diagonal, budget)?);
        let heuristic = self.options.heuristic.build(floor.clone(), budget)?;
        Ok(Problem { space: Box::new(space::Steps::new(floor)), heuristic })
    }

    fn plan_along<'a>(&'a self, path: Path, _: &'a Budget) -> Result<Plan<'a>> {
        Ok(Plan::along(path, |moves| self.write(moves)))
    }

    /// By the pushes that a cheapest route needs.
    fn effort(&self, plan: &Plan<'_>) -> Effort {
        let pushes = (&plan.cost - &plan.moves * STEP_COST) / (PUSH_COST - STEP_COST);
        Effort::new(pushes, [2u8, 6])
    }

    fn pddl(&self, budget: &Budget) -> Result<Option<[String; 2]>> {
        pddl::task(self, budget).map(Some)
    }
}

impl Replaying for Paganitzu {
    fn nouns(&self) -> Nouns {
        Nouns { plan: "route", step: "move", joint: " → " }
    }

    fn opening(&self) -> String {
        self.write(&[])
    }

    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>> {
        let start = vec![cells::Written { cell: Some(self.al), text: "" }];
        let cells = answer.map_or(Ok(start), |answer| cells::read_some(answer, budget))?;
        Ok(Box::new(check::Route::new(self, cells, budget)))
    }

    fn controls(&self, _: &Budget) -> Result<Vec<Control>> {
        let control = |way: usize| {
            let to = self.maze.step(self.al, DIRECTIONS[way])?;
            let verb = if self.maze[to] == Tile::Stone { "push" } else { "step" };
            let words = format!("{verb} {}", DIRECTION_NAMES[way]);
            Some(Control::new(to, [to]).towards(way).in_words(words))
        };
        Ok((0..if self.options.diagonal { 8 } else { 4 }).filter_map(control).collect())
    }

    fn has_overview(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        if self.options.diagonal {
            vec!["Al may step and push diagonally too.".into()]
        } else {
            vec![]
        }
    }
}
