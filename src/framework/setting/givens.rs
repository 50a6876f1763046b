//! Drafts for a built-in kind that has an unknown in each cell, and whose clues give some their values.

use hashbrown::HashSet;
use itertools::Itertools;
use rand::seq::SliceRandom;

use super::{Canvas, Carving, Drafter, Layer, Pool, Trouble, climb};
use crate::board::{Board, Mirrors, Point, Spot, SpotKind};
use crate::constraint::{Sample, Solution};
use crate::framework::{Explaining, Order};
use crate::grid::Grid;
use crate::protocol::{Error, Result, Source};

/// By cell, the number of its value, if it is given.
pub(crate) type Givens = Grid<Option<usize>>;

struct GivensDrafter<'b> {
    puzzle: fn(&Givens) -> Box<dyn Explaining>,
    write: fn(&Givens) -> String,
    start: Givens,
    pattern: Option<Grid<bool>>,
    board: Board,
    mirrors: Mirrors,
    canvas: Canvas<'b>,
}

/// Sets a puzzle that has the clues of `start`, and whose answer has the values of `picture`.
pub(crate) fn set_givens(
    puzzle: fn(&Givens) -> Box<dyn Explaining>,
    write: fn(&Givens) -> String,
    start: Givens,
    picture: Option<Givens>,
    order: &mut Order<'_>,
) -> Result<Option<String>> {
    let board = Board::new(start.height(), start.width());
    let mirrors = Mirrors::new(order.symmetry(None, &board)?, &board);
    let mut known = start.clone();
    for (cell, value) in picture.iter().flat_map(|it| it.cells().zip(it.values())) {
        if value.is_some_and(|value| *known[cell].get_or_insert(value) != value) {
            let message = format!("the start and the picture differ at {}", cell.name());
            return Err(Error::new(Source::Option, message).into());
        }
    }
    let model = puzzle(&known).model(order.budget)?.for_draft();
    let cells = board.all(SpotKind::Cell);
    let places = cells.map(|cell| (model.vars()[cell], board.point(cell))).collect_vec();
    let (first, _) = places[0];
    let layer = Layer { values: first.values(), places, share: None, is_even: false };
    let canvas = Canvas::new(model, vec![layer], mirrors)?;
    let pattern = order.pattern.clone();
    climb(&mut GivensDrafter { puzzle, write, start, pattern, board, mirrors, canvas }, order)
}

impl GivensDrafter<'_> {
    fn givens(&self, answer: &Solution, is_given: impl Fn(Spot) -> bool) -> Givens {
        let value = |cell| is_given(cell).then(|| answer.values()[cell]);
        Grid::new(self.board.width(), self.board.all(SpotKind::Cell).map(value).collect())
    }

    fn is_started(&self, cell: Spot) -> bool {
        self.start.values()[cell].is_some()
    }

    /// The places of the clues that may be dropped, in sets that the symmetry keeps together.
    fn spare_clues(&self) -> Vec<Vec<String>> {
        if self.pattern.is_some() {
            return vec![];
        }
        let orbits =
            self.board.all(SpotKind::Cell).map(|cell| self.mirrors.orbit(&self.board, cell));
        orbits
            .filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0] && !self.is_started(cell)))
            .map(|orbit| orbit.into_iter().map(|cell| self.board.place(cell).to_string()).collect())
            .collect()
    }
}

impl Drafter for GivensDrafter<'_> {
    type Draft = Solution;

    fn start(&mut self, order: &mut Order<'_>) -> Result<Option<Solution>> {
        let is_trial = false;
        match self.canvas.draw(is_trial, order)? {
            Sample::Found(answer) => Ok(Some(answer)),
            Sample::Barred(_) => Err(order.no_solution().into()),
            Sample::GivenUp => Ok(None),
        }
    }

    fn vary(
        &mut self,
        answer: &Solution,
        troubles: &[&Trouble],
        order: &mut Order<'_>,
    ) -> Result<Option<Solution>> {
        let values = answer.values().iter().copied().map(Some).collect_vec();
        let must_differ = true;
        self.canvas.redraw(&values, troubles[0].point, must_differ, order)
    }

    fn flaws(&self, _: &Solution) -> Vec<Point> {
        vec![]
    }

    fn pool(&self, answer: &Solution, order: &mut Order<'_>) -> Result<Pool> {
        let cells = self.board.all(SpotKind::Cell);
        let is_given = |cell| {
            self.is_started(cell) || self.pattern.as_ref().is_none_or(|it| it.values()[cell])
        };
        let mut spare = self.spare_clues();
        spare.shuffle(&mut order.random);
        Ok(Pool {
            puzzle: (self.puzzle)(&self.givens(answer, is_given)),
            answer: answer.values()[cells.clone()].to_vec(),
            points: cells.map(|cell| self.board.point(cell)).collect(),
            spare,
            wants_least: true,
            is_all_spare: self.pattern.is_none(),
        })
    }

    fn write(
        &self,
        answer: &Solution,
        carving: &Carving,
        _: &mut Order<'_>,
    ) -> Result<Option<String>> {
        let kept: HashSet<&String> = carving.kept.iter().collect();
        let is_kept = |cell| kept.contains(&self.board.place(cell).to_string());
        let mut givens = self.givens(answer, is_kept);
        if let Some(&(cell, value)) = carving.spoilers.first() {
            givens[self.board.cell(cell)] = Some(value);
        }
        Ok(Some((self.write)(&givens)))
    }
}
