//! Crossings on packed states. A state is the party on the right bank, with the boat.

use super::{BOAT, Party, River};
use crate::budget::{Budget, Lease};
use crate::protocol::Result;
use crate::search::{Cost, Heuristic, Move, Space, Successors};

/// A trip's entry in the table of moves, and in a list of successors.
const BYTES_PER_TRIP: usize = 64;

/// How a search treats travellers that the rules cannot tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Twins {
    Merged,
    Distinct,
}

pub(super) struct Crossings<'a> {
    river: &'a River,
    rowers: Party,
    /// For each ban, its pair and its keeper.
    bans: Vec<(Party, Party)>,
    /// Travellers that the rules cannot tell apart, those on the right first. Each class crosses
    /// in order and comes back in reverse, so a state says only how many of it are across.
    twins: Vec<Vec<Party>>,
    budget: &'a Budget,
    lease: Lease<'a>,
}

fn party(travellers: impl IntoIterator<Item = usize>) -> Party {
    travellers.into_iter().fold(0, |party, traveller| party | 1 << traveller)
}

impl<'a> Crossings<'a> {
    pub fn new(river: &'a River, treatment: Twins, budget: &'a Budget) -> Self {
        let rowers = party(river.rowers.iter().copied());
        let bans: Vec<_> =
            river.bans.iter().map(|ban| (party(ban.pair), party(ban.unless))).collect();
        let named = bans.iter().fold(0, |named, (pair, keeper)| named | pair | keeper);
        let alone = if treatment == Twins::Merged { named } else { Party::MAX };
        let bits = |party| river.members(party).map(|traveller| 1 << traveller);
        let class = |all: Party| bits(all & river.right).chain(bits(all & !river.right)).collect();
        let mut twins: Vec<Vec<Party>> = bits(alone).map(|one| vec![one]).collect();
        twins.extend([rowers & !alone, !rowers & !alone].map(class));
        Self { river, rowers, bans, twins, budget, lease: budget.lease() }
    }

    fn is_safe(&self, group: Party) -> bool {
        self.bans.iter().all(|&(pair, keeper)| group & (pair | keeper) != pair)
    }

    fn everyone(&self) -> Party {
        (1 << self.river.names.len()) - 1
    }

    /// Adds each crossing whose crew is `crew` and some of the classes from `class` on.
    fn board(
        &mut self,
        state: Party,
        crew: Party,
        class: usize,
        out: &mut Successors,
    ) -> Result<()> {
        self.budget.spend(1 + self.bans.len() / 8)?;
        let next = state ^ crew ^ BOAT;
        let goes_right = state & BOAT == 0;
        if crew & self.rowers != 0 && [crew, next, !next].iter().all(|&it| self.is_safe(it)) {
            let (action, is_new) = self.river.trips.borrow_mut().insert_full(crew | next & BOAT);
            self.lease.grow(if is_new { BYTES_PER_TRIP } else { 0 })?;
            out.add(&[next], action as Move, 1);
        }
        if crew.count_ones() as usize == self.river.seats {
            return Ok(());
        }
        for class in class..self.twins.len() {
            let mut waiting = self.twins[class].iter().filter(|&&one| (next ^ state) & one == 0);
            let one = if goes_right {
                waiting.find(|&&one| state & one == 0)
            } else {
                waiting.rfind(|&&one| state & one != 0)
            };
            if let Some(one) = one {
                self.board(state, crew | one, class, out)?;
            }
        }
        Ok(())
    }
}

impl Space for Crossings<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        let start = self.river.right;
        (self.is_safe(start) && self.is_safe(!start)).then(|| vec![start])
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        state[0] & !BOAT == self.everyone()
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        self.board(state[0], 0, 0, out)
    }
}

/// The crossings needed if there were no rules and all could row: each trip there and back gains
/// at most one less than the seats.
pub(super) struct Trips<'a>(pub &'a River);

impl Heuristic for Trips<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let seats = self.0.seats;
        let must_return = usize::from(state[0] & BOAT != 0);
        let waiting = self.0.names.len() - (state[0] & !BOAT).count_ones() as usize;
        if waiting == 0 {
            return Ok(Some(0));
        }
        let extra = (waiting + must_return).saturating_sub(seats);
        if extra > 0 && seats == 1 {
            return Ok(None);
        }
        let round_trips = if extra == 0 { 0 } else { extra.div_ceil(seats - 1) };
        Ok(Some((must_return + 2 * round_trips + 1) as Cost))
    }
}
