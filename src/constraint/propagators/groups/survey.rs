//! The groups as far as they are known, and the facts that show what they are like.

use std::ops::Range;

use super::{Amount, Demand, Groups};
use crate::constraint::Fact;
use crate::constraint::lists::Lists;
use crate::constraint::propagators::Known;

pub(super) const NO_PIECE: usize = usize::MAX;

pub(super) struct Survey<'a> {
    pub groups: &'a Groups,
    pub known: &'a Known,
    /// By cell, the number of its piece: the cells that are known to be joined to it.
    pub piece_of: Vec<usize>,
    /// The cells, piece by piece.
    order: Vec<usize>,
    /// By piece, where its cells are in that order.
    spans: Vec<Range<usize>>,
    /// How many pieces it is about. They come first.
    in_focus: usize,
    /// The demands on those.
    pub demands: Vec<&'a Demand>,
    /// By piece and then by measure.
    tallies: Vec<Tally<'a>>,
}

/// How much of a measure a piece has, and the tightest limits that are in force on that.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally<'a> {
    pub total: i64,
    pub least: Option<Limit<'a>>,
    pub most: Option<Limit<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Limit<'a> {
    pub amount: i64,
    pub demand: &'a Demand,
}

/// What a walk through a group makes of a step from a cell to its neighbour.
pub(super) enum Step {
    Barred,
    Because(Fact),
    Supposed,
}

impl<'a> Survey<'a> {
    /// A survey of the whole board.
    pub fn new(groups: &'a Groups, known: &'a Known) -> Self {
        let mut this = Self::blank(groups, known, vec![NO_PIECE; groups.cells()], groups.cells());
        for cell in 0..groups.cells() {
            this.explore(cell);
        }
        this.in_focus = this.spans.len();
        this.demands = groups.demands.iter().collect();
        this.take_tallies();
        this
    }

    /// A survey of the pieces that hold some cells. It knows too the pieces that those could take in with
    /// one step. `piece_of` must have no piece for any cell.
    pub fn around(
        groups: &'a Groups,
        known: &'a Known,
        cells: &[usize],
        demands_at: &Lists<u32>,
        piece_of: Vec<usize>,
    ) -> Self {
        let mut this = Self::blank(groups, known, piece_of, 32);
        for &cell in cells {
            this.explore(cell);
        }
        this.in_focus = this.spans.len();
        for at in 0..this.order.len() {
            let cell = this.order[at];
            let colour = this.colour(cell);
            for &(next, join) in &groups.around[cell] {
                if this.piece_of[next] == this.piece_of[cell]
                    || this.wall(colour, (next, join)).is_some()
                {
                    continue;
                }
                this.explore(next);
                for &(beyond, _) in &groups.around[next] {
                    if colour.is_some() && this.colour(beyond) == colour {
                        this.explore(beyond);
                    }
                }
            }
        }
        let in_focus = this.order.iter().filter(|&&cell| this.piece_of[cell] < this.in_focus);
        let demands = in_focus.flat_map(|&cell| &demands_at[cell]);
        this.demands = demands.map(|&it| &groups.demands[it as usize]).collect();
        this.take_tallies();
        this
    }

    /// Gives back `piece_of`, with no piece for any cell.
    pub fn clear(mut self) -> Vec<usize> {
        for &cell in &self.order {
            self.piece_of[cell] = NO_PIECE;
        }
        self.piece_of
    }

    fn blank(groups: &'a Groups, known: &'a Known, piece_of: Vec<usize>, cells: usize) -> Self {
        let order = Vec::with_capacity(cells);
        let spans = Vec::with_capacity(cells);
        Self {
            groups,
            known,
            piece_of,
            order,
            spans,
            in_focus: 0,
            demands: vec![],
            tallies: vec![],
        }
    }

    /// Finds the piece that holds a cell, unless it has been found.
    fn explore(&mut self, first: usize) {
        let Self { groups, known, piece_of, order, spans, .. } = self;
        if piece_of[first] != NO_PIECE {
            return;
        }
        let start = order.len();
        let mut done = start;
        piece_of[first] = spans.len();
        order.push(first);
        while let Some(&cell) = order.get(done) {
            for &(next, join) in &groups.around[cell] {
                if piece_of[next] == NO_PIECE && known.is(groups.join(join)) {
                    piece_of[next] = spans.len();
                    order.push(next);
                }
            }
            done += 1;
        }
        spans.push(start..done);
    }

    fn take_tallies(&mut self) {
        let measures = self.groups.measures.len();
        self.tallies = vec![Tally::default(); self.spans.len() * measures];
        for (measure, weights) in self.groups.measures.iter().enumerate() {
            for &cell in &self.order {
                self.tallies[self.piece_of[cell] * measures + measure].total += weights[cell];
            }
        }
        for &demand in self.demands.iter().filter(|demand| self.known.is(demand.guard)) {
            let Some((least, most)) = self.range(demand) else { continue };
            let tally = &mut self.tallies[self.piece_of[demand.cell] * measures + demand.measure];
            if tally.least.is_none_or(|it| least > it.amount) {
                tally.least = Some(Limit { amount: least, demand });
            }
            if tally.most.is_none_or(|it| most < it.amount) {
                tally.most = Some(Limit { amount: most, demand });
            }
        }
    }

    /// The pieces that it is about.
    pub fn pieces(&self) -> Range<usize> {
        0..self.in_focus
    }

    pub fn cells_of(&self, piece: usize) -> &[usize] {
        &self.order[self.spans[piece].clone()]
    }

    pub fn tally(&self, piece: usize, measure: usize) -> &Tally<'a> {
        &self.tallies[piece * self.groups.measures.len() + measure]
    }

    /// The least and the most that a demand allows, if that is known.
    pub fn range(&self, demand: &Demand) -> Option<(i64, i64)> {
        match &demand.amount {
            Amount::Between(least, most) => Some((*least, *most)),
            Amount::Of(var, numbers) => self.known.value(*var).map(|it| (numbers[it], numbers[it])),
        }
    }

    /// The fact that gives a demand its range, if one does.
    pub fn range_fact(&self, demand: &Demand) -> Option<Fact> {
        match demand.amount {
            Amount::Between(..) => None,
            Amount::Of(var, _) => self.known.value(var).map(|value| var.is(value)),
        }
    }

    /// The facts that put a limit in force.
    pub fn in_force(&self, limit: Limit<'_>) -> impl Iterator<Item = Fact> + use<> {
        self.range_fact(limit.demand).into_iter().chain([limit.demand.guard])
    }

    pub fn colour(&self, cell: usize) -> Option<usize> {
        self.known.value(self.groups.colours[cell]?)
    }

    /// That a cell has a colour, if it can have any.
    pub fn has_colour(&self, cell: usize, colour: Option<usize>) -> Option<Fact> {
        Some(self.groups.colours[cell]?.is(colour?))
    }

    /// The known fact that keeps a group, whose colour may be known, from crossing a join to a cell.
    #[inline]
    pub fn wall(&self, colour: Option<usize>, (cell, join): (usize, usize)) -> Option<Fact> {
        match self.has_colour(cell, colour) {
            Some(has_it) if self.known.is(!has_it) => Some(!has_it),
            _ => Some(!self.groups.join(join)).filter(|&is_cut| self.known.is(is_cut)),
        }
    }

    /// The steps out of a piece, each as the cell and the join that it leads to.
    pub fn rim(&self, piece: usize) -> impl Iterator<Item = (usize, usize)> {
        let around = self.cells_of(piece).iter().flat_map(|&cell| &self.groups.around[cell]);
        around.copied().filter(move |&(next, _)| self.piece_of[next] != piece)
    }

    pub fn known_step(&self, join: usize) -> Step {
        let is_joined = self.groups.join(join);
        if self.known.is(is_joined) { Step::Because(is_joined) } else { Step::Barred }
    }

    /// The facts that join a cell to others, whose weights come to `need` with its own. `step` is given
    /// the cell that it leaves, the one that it enters, and their join.
    pub fn gather(
        &self,
        start: usize,
        weight: impl Fn(usize) -> i64,
        need: i64,
        step: impl Fn(usize, usize, usize) -> Step,
    ) -> Vec<Fact> {
        // Each cell that is reached, with the place of the one before it and the fact between them.
        let mut reached: Vec<(usize, usize, Option<Fact>)> = vec![(start, 0, None)];
        let mut is_seen = vec![false; self.groups.cells()];
        is_seen[start] = true;
        let mut grounds = vec![];
        let mut is_cited = vec![true];
        let mut total = 0;
        let mut done = 0;
        while total < need {
            let (cell, _, _) = reached[done];
            total += weight(cell);
            let mut back = done;
            while weight(cell) > 0 && !std::mem::replace(&mut is_cited[back], true) {
                let (_, before, because) = reached[back];
                grounds.extend(because);
                back = before;
            }
            for &(next, join) in &self.groups.around[cell] {
                if is_seen[next] {
                    continue;
                }
                let fact = match step(cell, next, join) {
                    Step::Barred => continue,
                    Step::Because(fact) => Some(fact),
                    Step::Supposed => None,
                };
                is_seen[next] = true;
                reached.push((next, done, fact));
                is_cited.push(false);
            }
            done += 1;
        }
        grounds
    }

    /// The known joins that give a cell's group at least `need` of a measure.
    pub fn holds_at_least(&self, cell: usize, measure: usize, need: i64) -> Vec<Fact> {
        let weights = &self.groups.measures[measure];
        self.gather(cell, |it| weights[it], need, |_, _, join| self.known_step(join))
    }

    /// The known joins on a way between two cells of one piece.
    pub fn way(&self, from: usize, to: usize) -> Vec<Fact> {
        self.gather(from, |it| i64::from(it == to), 1, |_, _, join| self.known_step(join))
    }
}
