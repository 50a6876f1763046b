//! Plays an answer through on the level itself, by the rule sheet.

use super::level::Level;
use super::lurd::{self, NAMES};
use super::{Metric, Sokoban, picture};
use crate::budget::{Budget, Lease};
use crate::framework::{Game, MovePuzzle, Outcome};
use crate::grid::{Cell, DIRECTIONS};
use crate::picture::Scene;
use crate::protocol::{Reason, Result};
use crate::text::Text;

pub(super) struct Replay<'a> {
    puzzle: &'a Sokoban,
    now: Level,
    ways: Vec<u8>,
    /// Where the player has stood, and whether each move was a push.
    trail: Vec<Cell>,
    pushes: Vec<bool>,
    _lease: Lease<'a>,
}

impl<'a> Replay<'a> {
    pub fn new(puzzle: &'a Sokoban, answer: Option<Text<'a>>, budget: &'a Budget) -> Result<Self> {
        let mut lease = budget.lease();
        let ways = lurd::read(answer, &mut lease, budget)?;
        let now = puzzle.level.clone();
        Ok(Self { puzzle, trail: vec![now.player], now, ways, pushes: vec![], _lease: lease })
    }
}

fn fail<T>(text: String, places: impl IntoIterator<Item = Cell>) -> Outcome<T> {
    Err(Reason::new(text).at(places).into())
}

impl Game for Replay<'_> {
    fn moves(&self) -> usize {
        self.ways.len()
    }

    fn advance(&mut self, number: usize) -> Outcome<u64> {
        let Level { tiles, player } = &mut self.now;
        let way = DIRECTIONS[usize::from(self.ways[number])];
        let Some(to) = tiles.step(*player, way) else {
            return fail(format!("the player walks off the level at {player}"), [*player]);
        };
        let is_push = tiles[to].has_box;
        if tiles[to].is_wall {
            return fail(format!("the player walks into a wall at {to}"), [to]);
        }
        if is_push {
            let Some(far) = tiles.step(to, way) else {
                return fail(format!("the box at {to} cannot be pushed off the level"), [to]);
            };
            if tiles[far].is_wall || tiles[far].has_box {
                let blocker = if tiles[far].is_wall { "a wall" } else { "another box" };
                return fail(
                    format!("the box at {to} is blocked by {blocker} at {far}"),
                    [to, far],
                );
            }
            tiles[to].has_box = false;
            tiles[far].has_box = true;
        }
        *player = to;
        self.trail.push(to);
        self.pushes.push(is_push);
        Ok((is_push || self.puzzle.metric == Metric::Moves).into())
    }

    fn finish(&self) -> Outcome {
        let tiles = &self.now.tiles;
        let astray: Vec<Cell> =
            tiles.cells().filter(|&it| tiles[it].has_box && !tiles[it].is_goal).collect();
        match astray[..] {
            [] => Ok(()),
            [only] => fail(format!("the box at {only} is not on a goal"), astray),
            _ => fail(format!("{} boxes are not on a goal", astray.len()), astray),
        }
    }

    fn rest(&self) -> Box<dyn MovePuzzle> {
        Box::new(Sokoban { level: self.now.clone(), metric: self.puzzle.metric })
    }

    fn words(&self, number: usize) -> String {
        let way = NAMES[usize::from(self.ways[number])];
        match self.pushes.get(number) {
            Some(true) => format!("push the box at {} {way}", self.trail[number + 1]),
            Some(false) => format!("step {way} to {}", self.trail[number + 1]),
            None => format!("step {way}"),
        }
    }

    fn scene(&self) -> Result<Scene> {
        picture::scene(&self.now, &[], &[])
    }

    fn overview(&self) -> Result<Scene> {
        crate::picture::check_size(self.pushes.len())?;
        picture::scene(&self.puzzle.level, &self.trail, &self.pushes)
    }
}
