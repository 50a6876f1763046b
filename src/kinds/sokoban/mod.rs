//! Sokoban: push every box onto a goal.

mod check;
mod collection;
mod corral;
mod data_set;
mod floor;
mod generate;
mod level;
mod lurd;
mod matching;
mod picture;
mod position;
mod sides;
mod space;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::budget::Budget;
use crate::framework::{
    About, Effort, Frame, Game, GridEditor, Kind, NoPlan, Nouns, Plan, Planning, Plans, Replaying,
    Verdict, sides_help,
};
use crate::grid::{DIRECTION_NAMES, DIRECTIONS};
use crate::protocol::{Control, Result};
use crate::search;
use crate::search::{Move, Path, Paths, Problem};
use crate::text::Text;
use floor::Floor;
use level::Level;
use matching::Matching;
use space::{Edges, Warehouse};

/// The letter of each direction.
const LETTERS: [char; 4] = ['u', 'l', 'r', 'd'];

/// Added to the number of a direction, for a move that pushes.
const PUSH: Move = 4;

pub(super) fn kind() -> Kind {
    let about = About {
        name: "sokoban",
        rules: "Push every box onto a goal. The player steps up, down, left or right, and pushes \
                one box at a time onto free floor. Boxes cannot be pulled.",
        puzzle_format: "Rows of # (wall), @ (the player), + (the player on a goal), $ (box), \
                        * (box on a goal), . (goal) and spaces.",
        answer_format: "The moves as the letters l, u, r and d (left, up, right, down), with \
                        pushes in capitals: rrDl.",
        example: "#######\n#  .  #\n# $#$ #\n#. @  #\n#######",
        example_options: &[],
    };
    Kind::moves(about, |text, Options { minimize, .. }| {
        Ok(Sokoban { level: level::read(text)?, metric: minimize })
    })
    .split_by(collection::split)
    .drafted_by(generate::draft)
    .edited_by(|text, _, _| {
        let row_element = collection::is_xml(text).then_some("L");
        Ok(GridEditor { row_element, ..grid_editor(level::read_unfinished(text)?.0)? })
    })
    .sized_as(sides_help((7, 9), generate::LONGEST_SIDE))
}

fn grid_editor(level: Level) -> Result<GridEditor> {
    let brushes = [
        (' ', "floor", None),
        ('#', "wall", None),
        ('$', "box", None),
        ('.', "goal", None),
        ('*', "box on a goal", None),
        ('@', "player", Some(' ')),
        ('+', "player on a goal", Some('.')),
    ];
    Ok(GridEditor::new(
        level.symbols(),
        &brushes,
        Frame::Walled('#'),
        picture::scene(&level, &[], &[])?,
    ))
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Options {
    /// Which level of a file of many, counted from 1
    #[schemars(range(min = 1))]
    level: Option<usize>,
    /// What the cost counts
    #[schemars(extend("default" = "pushes"))]
    minimize: Metric,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Metric {
    /// The moves that push a box; walking is free
    #[default]
    Pushes,
    /// Every move
    Moves,
}

struct Sokoban {
    level: Level,
    metric: Metric,
}

impl Sokoban {
    fn floor<'b>(&self, budget: &'b Budget) -> Result<Rc<Floor<'b>>> {
        Floor::new(&self.level, budget).map(Rc::new)
    }

    /// The edges of which each cheapest answer is one path.
    fn counted_edges(&self) -> Edges {
        if self.metric == Metric::Pushes { Edges::Pushes } else { Edges::Steps }
    }

    fn plan<'a>(&'a self, floor: &Rc<Floor<'_>>, edges: Edges, path: Path) -> Result<Plan<'a>> {
        let moves = Warehouse::new(floor.clone(), edges).steps_of(&path.moves)?;
        Ok(Plan::along(Path { moves, ..path }, |moves| self.write(moves)))
    }

    /// Moves from the start, as an answer's text.
    fn write(&self, moves: &[Move]) -> String {
        let letter = |&step: &Move| match LETTERS[(step % PUSH) as usize] {
            letter if step >= PUSH => letter.to_ascii_uppercase(),
            letter => letter,
        };
        moves.iter().map(letter).collect()
    }
}

fn problem<'b>(floor: &Rc<Floor<'b>>, edges: Edges) -> Problem<'b> {
    let space = Box::new(Warehouse::new(floor.clone(), edges));
    Problem { space, heuristic: Box::new(Matching::new(floor.clone())) }
}

impl Planning for Sokoban {
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>> {
        Ok(problem(&self.floor(budget)?, self.counted_edges()))
    }

    fn plan_along<'a>(&'a self, path: Path, budget: &'a Budget) -> Result<Plan<'a>> {
        self.plan(&self.floor(budget)?, self.counted_edges(), path)
    }

    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Verdict<'a>> {
        let edges = if self.metric == Metric::Pushes { Edges::NeededPushes } else { Edges::Walks };
        let floor = self.floor(budget)?;
        let path = search::cheapest(problem(&floor, edges), budget)?;
        NoPlan::unless(path.map(|path| self.plan(&floor, edges, path)))
    }

    /// By either metric it searches over pushes, of which there are far fewer.
    fn hasty<'a>(&'a self, quarters: u32, budget: &'a Budget) -> Result<Verdict<'a>> {
        let floor = self.floor(budget)?;
        let path = search::hasty(problem(&floor, Edges::NeededPushes), quarters, budget)?;
        let Some(path) = path else { return Ok(Err(NoPlan::Exhausted)) };
        let mut plan = self.plan(&floor, Edges::NeededPushes, path)?;
        if self.metric != Metric::Pushes {
            plan.cost = plan.moves.clone();
        }
        Ok(Ok(plan))
    }

    fn plans<'a>(&'a self, budget: &'a Budget) -> Result<Plans<'a>> {
        let floor = self.floor(budget)?;
        let edges = self.counted_edges();
        let mut paths = Paths::new(problem(&floor, edges), budget)?;
        let next = move || paths.as_mut()?.next().transpose();
        Ok(Box::new(std::iter::from_fn(next).map(move |path| self.plan(&floor, edges, path?))))
    }

    fn effort(&self, plan: &Plan<'_>) -> Effort {
        let most = if self.metric == Metric::Pushes { [6u8, 13] } else { [25, 50] };
        Effort::new(plan.cost.clone(), most)
    }
}

impl Replaying for Sokoban {
    fn nouns(&self) -> Nouns {
        Nouns { plan: "solution", step: "move", joint: "" }
    }

    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>> {
        Ok(Box::new(check::Replay::new(self, answer, budget)?))
    }

    fn controls(&self, _: &Budget) -> Result<Vec<Control>> {
        let Level { tiles, player } = &self.level;
        let control = |way: usize| {
            let to = tiles.step(*player, DIRECTIONS[way])?;
            let is_push = tiles[to].has_box;
            let action = self.write(&[way as Move + PUSH * Move::from(is_push)]);
            let verb = if is_push { "push" } else { "step" };
            let words = format!("{verb} {}", DIRECTION_NAMES[way]);
            Some(Control::new(action, [to]).towards(way).in_words(words))
        };
        Ok((0..4).filter_map(control).collect())
    }

    fn has_overview(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        match self.metric {
            Metric::Pushes => vec![],
            Metric::Moves => vec!["Every step counts, and not just the pushes.".into()],
        }
    }
}
