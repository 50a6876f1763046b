//! Lines through the cells of a grid that join its ends in like pairs.

mod taut;

use std::sync::Arc;

use itertools::Itertools;

use super::propagators::Connected;
use super::{Fact, Formula, Graph, Model, Region, Var};
use crate::grid::{Cell, Grid};
use crate::protocol::Result;

/// Whether a line ends in a cell, and which other ends it may lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    No,
    /// It is like every other.
    Any,
    /// It is like those of the same colour. Colours are numbered from 0.
    Of(usize),
}

impl End {
    pub fn colour(self) -> Option<usize> {
        if let Self::Of(colour) = self { Some(colour) } else { None }
    }
}

/// That one line leaves each end, no line branches or stops elsewhere, and none joins unlike ends.
/// It says nothing against closed lines.
pub(crate) struct Routes {
    ends: Grid<End>,
    /// By cell, its neighbours, each with the fact that a line goes there.
    exits: Grid<Vec<(Cell, Fact)>>,
}

impl Routes {
    /// `drawn` has a fact for each of the grid's edges, in their order.
    pub fn new(ends: Grid<End>, drawn: &[Fact]) -> Self {
        let mut exits = ends.map(|_| vec![]);
        for ((a, b), &fact) in ends.edges().zip(drawn) {
            exits[a].push((b, fact));
            exits[b].push((a, fact));
        }
        Self { ends, exits }
    }

    fn colours(&self) -> usize {
        self.ends.values().iter().filter_map(|end| end.colour()).max().map_or(0, |last| last + 1)
    }

    fn exits(&self, cell: Cell) -> impl Iterator<Item = Fact> + Clone {
        self.exits[cell].iter().map(|&(_, fact)| fact)
    }

    fn line(&self, from: Cell, to: Cell) -> Option<Fact> {
        self.exits[from].iter().find(|&&(next, _)| next == to).map(|&(_, fact)| fact)
    }

    fn lines(&self) -> impl Iterator<Item = (Cell, Cell, Fact)> {
        self.ends.edges().filter_map(|(a, b)| Some((a, b, self.line(a, b)?)))
    }

    /// An end has one line, and any other cell has two or none.
    fn degrees(&self) -> Formula {
        let mut rules = vec![];
        for cell in self.ends.cells() {
            let exits = self.exits(cell);
            if self.ends[cell] != End::No {
                rules.push(Formula::exactly(1, exits));
                continue;
            }
            let branches = exits.clone().tuple_combinations();
            rules.extend(branches.map(|(a, b, c)| Formula::any([!a, !b, !c])));
            for own in 0..self.exits[cell].len() {
                let or_not_own = |(at, fact): (usize, Fact)| if at == own { !fact } else { fact };
                rules.push(Formula::any(exits.clone().enumerate().map(or_not_own)));
            }
        }
        Formula::all(rules)
    }

    /// A formula that can be met just when the routes hold. It must not be negated.
    pub fn demand(self, model: &mut Model<'_>) -> Result<Formula> {
        let colours = self.colours();
        model.make_room_for_clauses(4 * (colours + 4) * self.ends.values().len())?;
        let mut rules = vec![self.degrees()];
        if colours > 1 {
            let paint: Grid<Var> = self.ends.map(|_| model.helper(colours));
            for cell in self.ends.cells() {
                rules.extend(self.ends[cell].colour().map(|it| paint[cell].is(it).into()));
            }
            for ((a, b, line), colour) in self.lines().cartesian_product(0..colours) {
                let a = paint[a].is(colour);
                let b = paint[b].is(colour);
                rules.extend([Formula::any([!line, !a, b]), Formula::any([!line, a, !b])]);
            }
        }
        let binds = model.flag();
        model.routes.push((binds, Arc::new(self)));
        Ok(Formula::all(rules.into_iter().chain([binds.into()])))
    }

    /// That they do not hold. Helpers pick a stretch of line that meets two ends of different colours.
    pub fn denial(&self, model: &mut Model<'_>) -> Result<Formula> {
        let picked = self.lines().map(|_| model.flag()).collect_vec();
        let stretch = Self::new(self.ends.clone(), &picked);
        let meets = |wanted: &dyn Fn(usize) -> bool| {
            let ends = self.ends.cells().filter(|&it| self.ends[it].colour().is_some_and(wanted));
            Formula::any(ends.flat_map(|cell| stretch.exits(cell)))
        };
        let is_mixed = Formula::any(
            (0..self.colours())
                .map(|colour| Formula::all([meets(&|it| it == colour), meets(&|it| it > colour)])),
        );
        let is_drawn =
            self.lines().zip(&picked).map(|((_, _, line), &it)| Formula::any([!it, line]));
        let pieces = self.ends.edges().map(|(a, b)| [a, b].map(|it| self.ends.number(it)));
        let graph = Graph::of_pieces(&pieces.collect_vec());
        let is_whole =
            model.demand(Arc::new(Connected(Region { graph, members: picked.clone() })))?;
        let joins_unlike = Formula::all(is_drawn.chain([is_mixed, is_whole]));
        Ok(Formula::any([!self.degrees(), joins_unlike]))
    }
}
