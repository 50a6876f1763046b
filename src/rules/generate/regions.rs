//! Cuts a board into regions of sensible shapes, and varies them.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::board::{Board, Spot};
use crate::framework::Order;
use crate::grid::Cell;
use crate::ordered::IndexSet;
use crate::protocol::Result;

/// How often the cutting of an area is tried.
const TRIES: usize = 20;

/// For each cell of an area, how many may be handed from region to region to mend their sizes.
const HANDOVERS: usize = 30;

/// A rectangle's long side is at most this much more than twice its short one.
const SLENDERNESS: usize = 2;

/// The most cells that are cut afresh into rectangles at once.
const LARGEST_RECUT: usize = 48;

#[derive(Clone)]
pub(super) struct Cutter {
    pub sizes: RangeInclusive<usize>,
    /// How far from the least size to the greatest the usual one is, in hundredths.
    pub fullness: usize,
    pub has_rectangles: bool,
}

/// The regions of some cells.
type Pieces = Vec<Vec<Spot>>;

fn adjacent(board: &Board, cell: Spot) -> impl Iterator<Item = Spot> {
    board.neighbours(board.cell(cell)).map(|next| board.number(next))
}

/// Numbers regions from 0, in reading order.
fn renumbered(regions: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut seen = IndexSet::default();
    regions.into_iter().map(|region| seen.insert_full(region).0).collect()
}

fn with_pieces(mut regions: Vec<usize>, pieces: Pieces) -> Vec<usize> {
    for (piece, number) in pieces.into_iter().zip(regions.len()..) {
        for cell in piece {
            regions[cell] = number;
        }
    }
    renumbered(regions)
}

fn cells_in(regions: &[usize], wanted: &[usize]) -> Vec<Spot> {
    regions.iter().positions(|region| wanted.contains(region)).collect()
}

impl Cutter {
    /// Each cell's region. Those that are `started` stay; that may be empty.
    pub fn cut_board(
        &self,
        board: &Board,
        started: &[Option<usize>],
        order: &mut Order<'_>,
    ) -> Result<Option<Vec<usize>>> {
        let cells = 0..board.values().len();
        let regions = cells.clone().map(|cell| started.get(cell).copied().flatten()).collect_vec();
        let free = cells.filter(|&cell| regions[cell].is_none()).collect_vec();
        let mut pieces = vec![];
        for area in board.parts(&free) {
            match self.cut(board, &area, order)? {
                Some(more) => pieces.extend(more),
                // What a setter leaves over may be too small for the usual sizes.
                None if !started.is_empty() && area.len() < *self.sizes.start() => {
                    pieces.push(area)
                }
                None => return Ok(None),
            }
        }
        Ok(Some(with_pieces(regions.into_iter().map(|it| it.unwrap_or(0)).collect(), pieces)))
    }

    /// Regions that differ at or next to a cell.
    pub fn vary(
        &self,
        board: &Board,
        regions: &[usize],
        started: &[Option<usize>],
        cell: Spot,
        order: &mut Order<'_>,
    ) -> Result<Option<Vec<usize>>> {
        let is_free = |cell: Spot| started.get(cell).is_none_or(Option::is_none);
        let own = cells_in(regions, &[regions[cell]]);
        let is_other = |&next: &Spot| regions[next] != regions[cell] && is_free(next);
        let mut others = adjacent(board, cell).filter(is_other).collect_vec();
        let is_on_border = !others.is_empty();
        if !is_on_border {
            others = own.iter().flat_map(|&it| adjacent(board, it)).filter(is_other).collect();
        }
        if others.is_empty() || !is_free(cell) {
            return Ok(None);
        }
        let other = others[order.below(others.len())];
        let is_of_one_size = self.sizes.start() == self.sizes.end();
        if is_on_border && !self.has_rectangles && !is_of_one_size && order.below(4) > 0 {
            let (from, to) = if order.below(3) > 0 { (cell, other) } else { (other, cell) };
            return Ok(self.hand_over(board, regions, from, regions[to]));
        }
        let mut chosen = vec![regions[cell], regions[other]];
        if self.has_rectangles {
            chosen = enclosing(board, regions, chosen);
        } else if order.below(3) == 0 {
            let area = cells_in(regions, &chosen);
            let mut beyond = adjacent(board, area[order.below(area.len())]);
            chosen.extend(beyond.find(|&it| !chosen.contains(&regions[it])).map(|it| regions[it]));
        }
        let area = cells_in(regions, &chosen);
        if !area.iter().all(|&it| is_free(it)) || self.has_rectangles && area.len() > LARGEST_RECUT
        {
            return Ok(None);
        }
        Ok(self.cut(board, &area, order)?.map(|pieces| with_pieces(regions.to_vec(), pieces)))
    }

    fn hand_over(
        &self,
        board: &Board,
        regions: &[usize],
        cell: Spot,
        taker: usize,
    ) -> Option<Vec<usize>> {
        let mut changed = regions.to_vec();
        changed[cell] = taker;
        let left = cells_in(&changed, &[regions[cell]]);
        let fits = (left.is_empty() || left.len() >= *self.sizes.start())
            && cells_in(&changed, &[taker]).len() <= *self.sizes.end()
            && board.parts(&left).len() <= 1;
        fits.then(|| renumbered(changed))
    }

    /// Cuts a connected area, whose cells are in reading order.
    fn cut(&self, board: &Board, area: &[Spot], order: &mut Order<'_>) -> Result<Option<Pieces>> {
        for _ in 0..TRIES {
            order.budget.spend(16 * area.len())?;
            let pieces = if self.has_rectangles {
                self.rectangles(board, area, order)
            } else {
                self.patches(board, area, order)?
            };
            if pieces.is_some() {
                return Ok(pieces);
            }
        }
        Ok(None)
    }

    /// Lays a rectangle at each cell that is still bare, from the top left.
    fn rectangles(&self, board: &Board, area: &[Spot], order: &mut Order<'_>) -> Option<Pieces> {
        let mut is_bare = vec![false; board.values().len()];
        for &cell in area.iter() {
            is_bare[cell] = true;
        }
        let mut pieces = vec![];
        for &first in area {
            if !is_bare[first] {
                continue;
            }
            let corner = board.cell(first);
            let most = *self.sizes.end();
            let sides = (1..=most.min(board.height() - corner.row))
                .cartesian_product(1..=most.min(board.width() - corner.col));
            let fits = |&(high, wide): &(usize, usize)| {
                high * wide <= most
                    && high.max(wide) <= 2 * high.min(wide) + SLENDERNESS
                    && board.block(corner, high, wide).all(|cell| is_bare[cell])
            };
            let mut sides = sides.filter(fits).collect_vec();
            let size = |(high, wide): (usize, usize)| high * wide;
            // A gap may leave no room for the least size.
            let least = sides.iter().copied().map(size).max()?.min(*self.sizes.start());
            sides.retain(|&it| size(it) >= least);
            // The small sizes fit most often, so the larger of two is taken.
            let one = sides[order.below(sides.len())];
            let other = sides[order.below(sides.len())];
            let (high, wide) = if size(one) > size(other) { one } else { other };
            let piece = board.block(corner, high, wide).collect_vec();
            for &cell in piece.iter() {
                is_bare[cell] = false;
            }
            pieces.push(piece);
        }
        let is_small = |piece: &&Vec<Spot>| piece.len() < *self.sizes.start();
        (pieces.iter().filter(is_small).count() <= pieces.len() / 8).then_some(pieces)
    }

    /// Grows patches from seeds, all at once, and then mends their sizes.
    fn patches(
        &self,
        board: &Board,
        area: &[Spot],
        order: &mut Order<'_>,
    ) -> Result<Option<Pieces>> {
        let (least, most) = self.sizes.clone().into_inner();
        let counts = area.len().div_ceil(most)..=area.len() / least;
        if counts.is_empty() {
            return Ok(None);
        }
        let usual_size = 100 * least + self.fullness * (most - least);
        let usual = (100 * area.len() + order.below(usual_size)) / usual_size;
        let count =
            (usual + order.below(3)).saturating_sub(1).clamp(*counts.start(), *counts.end());
        let mut patches = Patches::seeded(board, area, count, order);
        patches.grow(order);
        for _ in 0..HANDOVERS * area.len() {
            order.budget.spend(count + 4 * most.min(area.len()))?;
            let wrong =
                patches.pieces.iter().positions(|it| !self.sizes.contains(&it.len())).collect_vec();
            if wrong.is_empty() {
                return Ok(Some(patches.pieces));
            }
            let patch = wrong[order.below(wrong.len())];
            patches.trade(patch, patches.pieces[patch].len() < least, order);
        }
        Ok(None)
    }
}

/// Some regions, and all others that reach into the least rectangle that holds them all.
fn enclosing(board: &Board, regions: &[usize], mut chosen: Vec<usize>) -> Vec<usize> {
    loop {
        let cells =
            cells_in(regions, &chosen).into_iter().map(|cell| board.cell(cell)).collect_vec();
        let spans = |along: fn(&Cell) -> usize| {
            cells.iter().map(along).minmax().into_option().unwrap_or_default()
        };
        let (top, bottom) = spans(|cell| cell.row);
        let (left, right) = spans(|cell| cell.col);
        let block = board.block(Cell::new(top, left), bottom - top + 1, right - left + 1);
        let inside = block.map(|cell| regions[cell]).unique().collect_vec();
        if inside.len() == chosen.len() {
            return chosen;
        }
        chosen = inside;
    }
}

/// Connected pieces of an area.
struct Patches<'b> {
    board: &'b Board,
    pieces: Pieces,
    /// By cell of the board, its piece.
    owners: Vec<Option<usize>>,
    is_in_area: Vec<bool>,
}

impl<'b> Patches<'b> {
    fn seeded(board: &'b Board, area: &[Spot], count: usize, order: &mut Order<'_>) -> Self {
        let mut is_in_area = vec![false; board.values().len()];
        for &cell in area.iter() {
            is_in_area[cell] = true;
        }
        let pieces: Pieces =
            order.some(count, area.len()).into_iter().map(|at| vec![area[at]]).collect();
        let mut owners = vec![None; is_in_area.len()];
        for (piece, cells) in pieces.iter().enumerate() {
            owners[cells[0]] = Some(piece);
        }
        Self { board, pieces, owners, is_in_area }
    }

    /// The cells of the area next to a piece, each once for each side that it shares with it. So a choice
    /// among them tends to fill hollows.
    fn rim(&self, piece: usize) -> impl Iterator<Item = (Spot, Spot)> {
        let pairs = self.pieces[piece]
            .iter()
            .flat_map(|&own| adjacent(self.board, own).map(move |next| (own, next)));
        pairs.filter(move |&(_, next)| self.is_in_area[next] && self.owners[next] != Some(piece))
    }

    fn grow(&mut self, order: &mut Order<'_>) {
        let mut growing = (0..self.pieces.len()).collect_vec();
        while !growing.is_empty() {
            let at = order.below(growing.len());
            let piece = growing[at];
            let bare = self
                .rim(piece)
                .map(|(_, next)| next)
                .filter(|&it| self.owners[it].is_none())
                .collect_vec();
            if bare.is_empty() {
                growing.swap_remove(at);
                continue;
            }
            let cell = bare[order.below(bare.len())];
            self.owners[cell] = Some(piece);
            self.pieces[piece].push(cell);
        }
    }

    /// Has a piece take a cell from a neighbour, or give it one, if that leaves both connected.
    fn trade(&mut self, piece: usize, takes: bool, order: &mut Order<'_>) {
        let rim = self.rim(piece).collect_vec();
        let Some(&(own, next)) = rim.get(order.below(rim.len().max(1))) else { return };
        let (cell, beside) = if takes { (next, own) } else { (own, next) };
        let Some(giver) = self.owners[cell] else { return };
        let Some(taker) = self.owners[beside] else { return };
        let left = self.pieces[giver].iter().copied().filter(|&it| it != cell).collect_vec();
        if self.board.parts(&left).len() == 1 {
            self.pieces[giver] = left;
            self.pieces[taker].push(cell);
            self.owners[cell] = Some(taker);
        }
    }
}
