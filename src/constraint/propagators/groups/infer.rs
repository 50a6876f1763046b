//! What follows from each group's own cells and their neighbours.

use hashbrown::HashMap;

use super::survey::{Limit, NO_PIECE, Step, Survey};
use super::{Amount, Demand, SIZE};
use crate::constraint::Fact;
use crate::constraint::propagators::{Found, Why};

/// Scratch space for one flood after another.
pub(super) struct Visits {
    /// By cell, the number of the last flood that reached it.
    last: Vec<u64>,
    floods: u64,
    /// The cells of the last flood.
    room: Vec<usize>,
}

impl Visits {
    pub fn new(cells: usize) -> Self {
        Self { last: vec![0; cells], floods: 0, room: vec![] }
    }
}

impl Survey<'_> {
    /// Compares each demand with what its group has already, and with all that it has if it is shut in.
    pub fn infer_amounts(&self, found: &mut Found<'_>) {
        let is_shut = |piece| self.rim(piece).all(|step| self.wall(None, step).is_some());
        let are_shut: Vec<bool> = self.pieces().map(is_shut).collect();
        for demand in self.demands.iter().filter(|it| !self.known.is(!it.guard)) {
            let piece = self.piece_of[demand.cell];
            let Some(&is_shut) = are_shut.get(piece) else { continue };
            let total = self.tally(piece, demand.measure).total;
            let has_at_least = |need| self.holds_at_least(demand.cell, demand.measure, need);
            let walls = || self.rim(piece).filter_map(|step| self.wall(None, step));
            match (self.range(demand), &demand.amount) {
                (Some((_, most)), _) if total > most => {
                    found.add(!demand.guard, Why::GroupTooLarge, || {
                        has_at_least(most + 1).into_iter().chain(self.range_fact(demand)).collect()
                    })
                }
                (Some((least, _)), _) if total < least && is_shut => {
                    found.add(!demand.guard, Why::GroupTooSmall, || {
                        walls().chain(self.range_fact(demand)).collect()
                    });
                }
                (None, Amount::Of(var, numbers)) if self.known.is(demand.guard) => {
                    let grounds = || has_at_least(total).into_iter().chain([demand.guard]);
                    if is_shut {
                        let all_grounds = || grounds().chain(walls()).collect();
                        match numbers.iter().position(|&number| number == total) {
                            Some(value) => found.add(var.is(value), Why::GroupWhole, all_grounds),
                            None => found.clash(Why::GroupWhole, all_grounds),
                        }
                    } else {
                        let too_small = var.values().take_while(|&value| numbers[value] < total);
                        let ruled_out = too_small.map(|value| !var.is(value));
                        found.add_each(ruled_out, Why::GroupTooLarge, || grounds().collect());
                    }
                }
                _ => {}
            }
        }
    }

    /// In a division, two cells of a piece are joined, and two pieces that are parted are so everywhere.
    pub fn infer_division(&self, found: &mut Found<'_>) {
        let Some(guard) = self.groups.division.filter(|&it| self.known.is(it)) else { return };
        let in_order =
            |[a, b]: [usize; 2]| if self.piece_of[a] <= self.piece_of[b] { [a, b] } else { [b, a] };
        let pieces = |cells: [usize; 2]| in_order(cells).map(|cell| self.piece_of[cell]);
        let mut borders = HashMap::new();
        for &(cells, join) in &self.groups.joins {
            let [a, b] = pieces(cells);
            if a == b {
                found.add(join, Why::SameRegion, || {
                    [self.way(cells[0], cells[1]), vec![guard]].concat()
                });
            } else if self.known.is(!join) {
                borders.insert([a, b], (in_order(cells), !join));
            }
        }
        for &(cells, join) in
            self.groups.joins.iter().filter(|&&(_, join)| self.known.is_open(join))
        {
            let Some(&(parted, border)) = borders.get(&pieces(cells)) else { continue };
            let [a, b] = in_order(cells);
            found.add(!join, Why::OtherRegion, || {
                [self.way(a, parted[0]), self.way(b, parted[1]), vec![border, guard]].concat()
            });
        }
    }

    /// Keeps each piece from taking in what would make it too large.
    pub fn infer_mergers(&self, found: &mut Found<'_>) {
        for piece in self.pieces() {
            for measure in 0..self.groups.measures.len() {
                let Some(most) = self.tally(piece, measure).most else { continue };
                for step in self.rim(piece) {
                    self.infer_merger(piece, most, step, found);
                }
            }
        }
    }

    fn infer_merger(
        &self,
        piece: usize,
        most: Limit<'_>,
        (cell, join): (usize, usize),
        found: &mut Found<'_>,
    ) {
        let Demand { cell: home, measure, .. } = *most.demand;
        let colour = self.colour(home);
        if self.wall(colour, (cell, join)).is_some() {
            return;
        }
        let takes_colour = self.has_colour(cell, colour);
        // With its colour, the cell would join each neighbour that has that colour too.
        let bond = |next: usize| {
            takes_colour.and(self.has_colour(next, colour)).filter(|&it| self.known.is(it))
        };
        let mut merged = [piece, self.piece_of[cell], piece, piece, piece, piece];
        for (at, &(next, _)) in self.groups.around[cell].iter().enumerate() {
            if bond(next).is_some() {
                merged[2 + at] = self.piece_of[next];
            }
        }
        // Until other constraints have given a piece one colour, a survey round it may lack a neighbour.
        if merged.contains(&NO_PIECE) {
            return;
        }
        let is_first = |&at: &usize| !merged[..at].contains(&merged[at]);
        let total: i64 = (0..merged.len())
            .filter(is_first)
            .map(|at| self.tally(merged[at], measure).total)
            .sum();
        let [a, b] = self.groups.joins[join].0;
        if total <= most.amount || takes_colour.is_some() && bond(a + b - cell).is_none() {
            return;
        }
        let step = |from: usize, to: usize, by: usize| match self.known_step(by) {
            Step::Barred if takes_colour.is_none() && by == join => Step::Supposed,
            Step::Barred if from == cell => bond(to).map_or(Step::Barred, Step::Because),
            Step::Barred if to == cell => bond(from).map_or(Step::Barred, Step::Because),
            known => known,
        };
        found.add(!takes_colour.unwrap_or(self.groups.join(join)), Why::GroupTooLarge, || {
            let weights = &self.groups.measures[measure];
            let mut grounds = self.gather(home, |it| weights[it], most.amount + 1, step);
            grounds.extend(self.in_force(most));
            grounds
        });
    }

    /// Each piece that needs more must have room for it, and takes its way out if it has just one.
    pub fn infer_growth(&self, visits: &mut Visits, found: &mut Found<'_>) {
        for piece in self.pieces() {
            for measure in 0..self.groups.measures.len() {
                let tally = self.tally(piece, measure);
                if let Some(least) = tally.least.filter(|least| least.amount > tally.total) {
                    self.infer_way_out(piece, least, found);
                    self.infer_room(least, visits, found);
                }
            }
        }
    }

    /// What keeps a group in some cells, and why it must reach a limit.
    fn shut_in(&self, steps: impl Iterator<Item = (usize, usize)>, least: Limit<'_>) -> Vec<Fact> {
        let colour = self.colour(least.demand.cell);
        let walls = steps.filter_map(|step| self.wall(colour, step));
        walls
            .chain(self.has_colour(least.demand.cell, colour))
            .chain(self.in_force(least))
            .collect()
    }

    fn infer_way_out(&self, piece: usize, least: Limit<'_>, found: &mut Found<'_>) {
        let colour = self.colour(least.demand.cell);
        let takes = |(cell, join)| self.has_colour(cell, colour).unwrap_or(self.groups.join(join));
        let mut exits =
            self.rim(piece).filter(|&step| self.wall(colour, step).is_none()).map(takes);
        if let Some(exit) = exits.next().filter(|&exit| exits.all(|it| it == exit)) {
            found.add(exit, Why::OnlyWayOut, || self.shut_in(self.rim(piece), least));
        }
    }

    fn infer_room(
        &self,
        least: Limit<'_>,
        Visits { last: visitor, floods, room }: &mut Visits,
        found: &mut Found<'_>,
    ) {
        let Demand { cell: home, measure, .. } = *least.demand;
        let colour = self.colour(home);
        let weights = &self.groups.measures[measure];
        *floods += 1;
        let stamp = *floods;
        // A room of just the right size must be filled, so one cell more is looked for.
        let may_fill = measure == SIZE && colour.is_some();
        let enough = least.amount + i64::from(may_fill);
        room.clear();
        room.push(home);
        visitor[home] = stamp;
        let mut total = weights[home];
        let mut done = 0;
        while let Some(&cell) = room.get(done) {
            if total >= enough {
                return;
            }
            for &(next, join) in &self.groups.around[cell] {
                if visitor[next] != stamp && self.wall(colour, (next, join)).is_none() {
                    visitor[next] = stamp;
                    total += weights[next];
                    room.push(next);
                }
            }
            done += 1;
        }
        let grounds = || {
            let around = room.iter().flat_map(|&cell| &self.groups.around[cell]).copied();
            self.shut_in(around.filter(|&(next, _)| visitor[next] != stamp), least)
        };
        if total < least.amount {
            found.clash(Why::GroupTooSmall, grounds);
        } else if total < enough {
            let filled = room.iter().filter_map(|&cell| self.has_colour(cell, colour));
            found.add_each(filled, Why::GroupTooSmall, grounds);
        }
    }
}
