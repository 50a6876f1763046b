//! River crossings: bring everyone over, and never leave the wrong company together.

mod check;
mod controls;
mod data_set;
mod generate;
mod read;
mod space;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use indexmap::IndexSet;

use crate::budget::Budget;
use crate::framework::{
    About, Effort, Game, Kind, NoPlan, Nouns, Plan, Planning, Replaying, Verdict, count_help,
};
use crate::protocol::{Control, NoOptions, Result};
use crate::search;
use crate::search::{Heuristic, Move, Path, Problem};
use crate::text::Text;
use crate::wording::{counted, listed};
use space::{Crossings, Trips, Twins};

pub(super) fn kind() -> Kind {
    let about = About {
        name: "river",
        rules: "Bring everyone to the right bank in the fewest crossings. Each crossing needs a \
                rower, and the boat has only so many seats. A `never` rule holds on both banks \
                and in the boat.",
        puzzle_format: "Lines such as `left: farmer, wolf, goat`, `right:`, `seats: 2`, \
                        `rowers: farmer`, `boat: left` and `never wolf with goat unless farmer`.",
        answer_format: "Crossings with spaces between them, each named for those aboard, a rower \
                        first: a_goes_left, a_takes_b_right, a_takes_b_and_c_right.",
        example: "left: farmer, wolf, goat, cabbage\nright:\nseats: 2\nrowers: farmer\n\
                  never wolf with goat unless farmer\nnever goat with cabbage unless farmer",
        example_options: &[],
    };
    Kind::moves(about, |text, NoOptions {}| read::puzzle(text))
        .split_by(read::split)
        .drafted_by(generate::draft)
        .sized_as(count_help("Travellers", 6, generate::NAMES.len()))
}

/// Some travellers, with a bit for each.
type Party = u64;

/// One bit of a party is kept for the boat.
const MAX_TRAVELLERS: usize = 63;
const BOAT: Party = 1 << MAX_TRAVELLERS;

const SIDES: [&str; 2] = ["left", "right"];

/// Who is said to cross when no one is aboard.
const EMPTY_BOAT: &str = "boat";

/// Two who must not be together without a third.
#[derive(Clone, Copy)]
struct Ban {
    pair: [usize; 2],
    unless: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct River {
    /// In the order of the file.
    names: Vec<String>,
    /// Those who start on the right bank, and the boat if it does.
    right: Party,
    seats: usize,
    rowers: Vec<usize>,
    bans: Vec<Ban>,
    /// The moves met so far, each the party aboard, with `BOAT` if it goes right. There may be too
    /// many to list beforehand, so a move's number is its place here.
    trips: RefCell<IndexSet<Party>>,
}

impl River {
    fn members(&self, party: Party) -> impl Iterator<Item = usize> + use<> {
        (0..self.names.len()).filter(move |traveller| party >> traveller & 1 == 1)
    }

    /// Who is on the left bank and who on the right.
    pub fn banks(&self) -> [Vec<&str>; 2] {
        [!self.right, self.right]
            .map(|bank| self.members(bank).map(|it| &*self.names[it]).collect())
    }

    /// Each safe crossing from the start, and the position after it.
    pub fn crossings(&self, budget: &Budget) -> Result<Vec<(String, Self)>> {
        let mut successors = search::Successors::default();
        let mut space = Crossings::new(self, Twins::Distinct, budget);
        let moves = successors.fill(&mut space, &[self.right])?;
        Ok(moves
            .map(|(it, _, next)| (self.name(it), Self { right: next[0], ..self.clone() }))
            .collect())
    }

    fn name(&self, action: Move) -> String {
        self.trip_name(self.trips.borrow()[action as usize])
    }

    fn trip_name(&self, trip: Party) -> String {
        let side = SIDES[usize::from(trip & BOAT != 0)];
        let rower = self.rowers.iter().copied().find(|rower| trip >> rower & 1 == 1);
        // A player may try a trip that has no rower, or no one at all.
        let Some(rower) = rower.or(self.members(trip).next()) else {
            return format!("{EMPTY_BOAT}_goes_{side}");
        };
        let others: Vec<&str> =
            self.members(trip & !(1 << rower)).map(|it| &*self.names[it]).collect();
        let rower = &self.names[rower];
        match others[..] {
            [] => format!("{rower}_goes_{side}"),
            _ => format!("{rower}_takes_{}_{side}", others.join("_and_")),
        }
    }

    fn search<'a>(&'a self, twins: Twins, budget: &'a Budget) -> Problem<'a> {
        let space = Box::new(Crossings::new(self, twins, budget));
        Problem { space, heuristic: Box::new(Trips(self)) }
    }

    /// Moves from the start, as an answer's text.
    pub fn write(&self, moves: &[Move]) -> String {
        moves.iter().map(|&action| self.name(action)).collect::<Vec<_>>().join(" ")
    }
}

impl Planning for River {
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>> {
        Ok(self.search(Twins::Distinct, budget))
    }

    fn plan_along<'a>(&'a self, path: Path, _: &'a Budget) -> Result<Plan<'a>> {
        Ok(Plan::along(path, |moves| self.write(moves)))
    }

    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Verdict<'a>> {
        let path = search::cheapest(self.search(Twins::Merged, budget), budget)?;
        NoPlan::unless(path.map(|path| self.plan_along(path, budget)))
    }

    fn hasty<'a>(&'a self, quarters: u32, budget: &'a Budget) -> Result<Verdict<'a>> {
        let path = search::hasty(self.search(Twins::Merged, budget), quarters, budget)?;
        NoPlan::unless(path.map(|path| self.plan_along(path, budget)))
    }

    /// By the crossings that the rules add.
    fn effort(&self, plan: &Plan<'_>) -> Effort {
        let free = Trips(self).bound(&[self.right]).ok().flatten().unwrap_or(0);
        let added = &plan.moves - plan.moves.clone().min(free.into());
        Effort::new(added, [0u8, 2])
    }
}

impl Replaying for River {
    fn nouns(&self) -> Nouns {
        Nouns { plan: "plan", step: "crossing", joint: " " }
    }

    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>> {
        Ok(Box::new(check::Banks::new(self, answer, budget)?))
    }

    fn controls(&self, budget: &Budget) -> Result<Vec<Control>> {
        controls::controls(self, budget)
    }

    fn notes(&self) -> Vec<String> {
        let name = |traveller: usize| &self.names[traveller];
        let rowers = if self.rowers.len() == self.names.len() {
            "Everyone".into()
        } else {
            format!("Only {}", listed(self.rowers.iter().map(|&it| name(it)), "and"))
        };
        let ban = |&Ban { pair: [a, b], unless }: &Ban| {
            let unless =
                unless.map(|it| format!(" unless {} is there", name(it))).unwrap_or_default();
            format!("Never {} with {}{unless}.", name(a), name(b))
        };
        let boat = format!("The boat has {}. {rowers} can row.", counted(self.seats, "seat"));
        std::iter::once(boat).chain(self.bans.iter().map(ban)).collect()
    }
}
