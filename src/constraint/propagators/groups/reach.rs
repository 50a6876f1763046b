//! A group that must hold one of some marked cells, such as a clue, must be within reach of one.
//!
//! The group of a marked cell has a colour and a greatest size, which limit how far it can stretch.

use fixedbitset::FixedBitSet;

use super::SIZE;
use super::survey::Survey;
use crate::constraint::Fact;
use crate::constraint::propagators::{Found, Why};

/// A pass cannot be stopped, so it works out reasons only until it may have looked at so many cells. The next
/// pass takes up the rest.
const MOST_CELLS_FOR_REASONS: usize = 200_000_000;

/// A piece that holds a marked cell.
#[derive(Clone, Copy)]
struct Anchor {
    cell: usize,
    piece: usize,
    measure: usize,
    colour: Option<usize>,
    /// How many more cells it may take.
    spare: i64,
}

/// Why an anchor cannot stretch to a cell.
enum Obstacle {
    Wall(Fact),
    /// It would take in this cell, whose piece is too much for it.
    Rival(usize),
}

/// Scratch space for stretching anchors.
struct Flood {
    /// By cell, the number of the last flood that reached it.
    seen: Vec<usize>,
    floods: usize,
    /// The cells of the last flood, each with its distance from the piece.
    reached: Vec<(usize, i64)>,
}

impl Survey<'_> {
    pub fn infer_reach(&self, found: &mut Found<'_>) {
        let mut flood = Flood { seen: vec![0; self.groups.cells()], floods: 0, reached: vec![] };
        for measure in (0..self.groups.measures.len()).filter(|&it| it != SIZE) {
            let of_measure = self.groups.demands.iter().filter(|it| it.measure == measure);
            let needy = of_measure.filter(|demand| {
                !self.known.is(!demand.guard)
                    && self.range(demand).is_some_and(|(least, _)| least > 0)
            });
            if needy.clone().all(|it| self.tally(self.piece_of[it.cell], measure).total > 0) {
                continue;
            }
            let anchors = self.anchors(measure);
            let is_reached = self.within_reach(&anchors, &mut flood);
            let mut cells_for_reasons = 0;
            for demand in needy.filter(|demand| !is_reached[demand.cell]) {
                if cells_for_reasons > MOST_CELLS_FOR_REASONS {
                    break;
                }
                found.add(!demand.guard, Why::OutOfReach, || {
                    cells_for_reasons += anchors.len() * self.groups.cells();
                    let mut grounds: Vec<Fact> = self.range_fact(demand).into_iter().collect();
                    for &anchor in &anchors {
                        self.cannot_reach(anchor, demand.cell, &mut flood, &mut grounds);
                    }
                    grounds
                });
            }
        }
    }

    /// By cell, whether some anchor can stretch to it.
    fn within_reach(&self, anchors: &[Anchor], flood: &mut Flood) -> FixedBitSet {
        let mut is_reached = FixedBitSet::with_capacity(self.groups.cells());
        // With their own pieces marked first, a few floods often cover an open board.
        for anchor in anchors {
            is_reached.extend(self.cells_of(anchor.piece).iter().copied());
        }
        for &anchor in anchors {
            if is_reached.is_full() {
                break;
            }
            self.stretch(anchor, flood, |_, _, _| {});
            is_reached.extend(flood.reached.iter().map(|&(cell, _)| cell));
        }
        is_reached
    }

    fn anchors(&self, measure: usize) -> Vec<Anchor> {
        let marked =
            (0..self.groups.cells()).filter(|&cell| self.groups.measures[measure][cell] > 0);
        let anchor = |cell: usize| {
            let piece = self.piece_of[cell];
            let size = self.tally(piece, SIZE);
            let spare = size.most.map_or(i64::MAX, |most| most.amount.saturating_sub(size.total));
            Anchor { cell, piece, measure, colour: self.colour(cell), spare }
        };
        marked.map(anchor).collect()
    }

    /// A cell whose piece an anchor would take in with `cell`, and has no room for.
    fn rival(&self, anchor: Anchor, cell: usize) -> Option<usize> {
        let own = self.tally(anchor.piece, anchor.measure);
        let room = own.most?.amount.saturating_sub(own.total);
        let is_too_much = |&it: &usize| {
            self.piece_of[it] != anchor.piece
                && self.tally(self.piece_of[it], anchor.measure).total > room
        };
        let is_alike = |&it: &usize| anchor.colour.is_some() && self.colour(it) == anchor.colour;
        let neighbours = self.groups.around[cell].iter().map(|&(next, _)| next);
        Some(cell).filter(is_too_much).or_else(|| neighbours.filter(is_alike).find(is_too_much))
    }

    /// Floods the cells that an anchor can stretch to. `meet` is given each cell that is barred, its
    /// distance, and why.
    fn stretch(
        &self,
        anchor: Anchor,
        flood: &mut Flood,
        mut meet: impl FnMut(usize, i64, Obstacle),
    ) {
        flood.floods += 1;
        flood.reached.clear();
        for &cell in self.cells_of(anchor.piece) {
            flood.seen[cell] = flood.floods;
            flood.reached.push((cell, 0));
        }
        let mut done = 0;
        while let Some(&(cell, distance)) = flood.reached.get(done)
            && distance < anchor.spare
        {
            for &(next, join) in &self.groups.around[cell] {
                if flood.seen[next] == flood.floods {
                    continue;
                }
                if let Some(wall) = self.wall(anchor.colour, (next, join)) {
                    meet(next, distance + 1, Obstacle::Wall(wall));
                } else if let Some(rival) = self.rival(anchor, next) {
                    meet(next, distance + 1, Obstacle::Rival(rival));
                } else {
                    flood.seen[next] = flood.floods;
                    flood.reached.push((next, distance + 1));
                }
            }
            done += 1;
        }
    }

    fn distance(&self, a: usize, b: usize) -> i64 {
        let width = self.groups.width;
        ((a / width).abs_diff(b / width) + (a % width).abs_diff(b % width)) as i64
    }

    /// Adds the facts that keep an anchor from a cell. An obstacle is left out if even a straight way
    /// on from it would be too long.
    fn cannot_reach(
        &self,
        anchor: Anchor,
        target: usize,
        flood: &mut Flood,
        grounds: &mut Vec<Fact>,
    ) {
        let size = self.tally(anchor.piece, SIZE);
        if let Some(most) = size.most {
            grounds.extend(self.in_force(most));
            if self.distance(most.demand.cell, target) >= most.amount {
                return grounds.extend(self.way(anchor.cell, most.demand.cell));
            }
        }
        grounds.extend(self.holds_at_least(anchor.cell, SIZE, size.total));
        grounds.extend(self.has_colour(anchor.cell, anchor.colour));
        self.stretch(anchor, flood, |cell, distance, obstacle| {
            if distance + self.distance(cell, target) > anchor.spare {
                return;
            }
            match obstacle {
                Obstacle::Wall(wall) => grounds.push(wall),
                Obstacle::Rival(rival) => {
                    let most = self.tally(anchor.piece, anchor.measure).most;
                    let theirs = self.tally(self.piece_of[rival], anchor.measure).total;
                    grounds.extend(most.into_iter().flat_map(|most| self.in_force(most)));
                    if rival != cell {
                        grounds.extend(self.has_colour(rival, anchor.colour));
                    }
                    grounds.extend(self.holds_at_least(rival, anchor.measure, theirs));
                }
            }
        });
    }
}
