//! The Towers of Hanoi, from any legal position.

mod check;
mod data_set;
mod plan;
mod space;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::budget::Budget;
use crate::framework::{
    About, Effort, Game, Kind, Nouns, Order, Plan, Planning, Plans, Replaying, Verdict, count_help,
};
use crate::protocol::{Control, Error, NoOptions, Result, Source};
use crate::search::{Move, Path, Problem};
use crate::text::term::{Form, Term};
use crate::text::{Text, collection};
use crate::wording::{grouped, quoted};

const MAX_DISKS: usize = 100_000;

/// The most disks of a new puzzle.
const MOST_NEW_DISKS: usize = 19;

const HINT: &str = "list three pegs, each from its top disk down: [[1,2],[3,4],[]]";

pub(super) fn kind() -> Kind {
    let about = About {
        name: "hanoi",
        rules: "Bring every disk to the third peg in the fewest moves. A move takes the top disk \
                of one peg to another, and never puts a disk on a smaller one.",
        puzzle_format: "Three pegs, each listed from its top disk down: [[1,2],[3,4],[]].",
        answer_format: "Moves with spaces between them, each the peg that a disk leaves and the \
                        peg that it goes to, counted from 1: 12 13 23.",
        example: "[[1,2,3],[],[]]",
        example_options: &[],
    };
    Kind::moves(about, |text, NoOptions {}| read(text))
        .split_by(|text, _| Ok(collection::nested_lists(text).unwrap_or_else(|| vec![text])))
        .drafted_by(draft)
        .sized_as(count_help("Disks", 5, MOST_NEW_DISKS))
}

fn read(text: Text<'_>) -> Result<Hanoi> {
    let Some(list) = Term::read_list(text) else {
        return Err(text.fault("there are no pegs here").hint(HINT).into());
    };
    Hanoi::new(text, &list?)
}

fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    if order.is_unsolvable {
        return Err(Error::new(Source::Option, "every position of the towers can be solved").into());
    }
    let mut pegs = [vec![], vec![], vec![]];
    let disks = order.count(5, 1..=MOST_NEW_DISKS, "the disks")?;
    for disk in 1..=disks {
        pegs[order.below(3)].push(disk);
    }
    let [first, second, third] = pegs.map(|disks| disks.iter().join(","));
    Ok(Some(format!("[[{first}],[{second}],[{third}]]")))
}

/// A peg, from 0 to 2.
type Peg = u8;

const LAST_PEG: Peg = 2;

#[derive(Clone)]
pub(crate) struct Hanoi {
    /// The disks' sizes, rising.
    sizes: Vec<u64>,
    /// The peg of each.
    pegs: Vec<Peg>,
}

/// A disk of a puzzle's text.
struct Listed<'a> {
    size: u64,
    peg: Peg,
    written: &'a str,
}

/// The disks, peg by peg and from the top down.
fn read_disks<'a>(text: Text<'_>, list: &Term<'a>) -> Result<Vec<Listed<'a>>> {
    let refuse =
        |term: &Term<'_>, message: String| Err(text.error(term.text, message).hint(HINT).into());
    let Some(stacks @ [_, _, _]) = list.items() else {
        return refuse(list, "there must be three pegs".into());
    };
    let mut disks = vec![];
    for (stack, peg) in stacks.iter().zip(0..) {
        let Some(items) = stack.items() else {
            return refuse(stack, format!("{} is not a list", quoted(stack.text)));
        };
        let mut above = 0;
        for disk in items {
            let Some(size) = disk_size(disk) else {
                let written = quoted(disk.text);
                let message = format!("{written} is no disk: use whole numbers from 1 to 2^64 − 1");
                return refuse(disk, message);
            };
            if size < above {
                return refuse(disk, format!("disk {size} is under disk {above}, which is larger"));
            }
            if disks.len() == MAX_DISKS {
                let message = format!("there may be at most {} disks", grouped(MAX_DISKS));
                return Err(text.error(disk.text, message).into());
            }
            disks.push(Listed { size, peg, written: disk.text });
            above = size;
        }
    }
    Ok(disks)
}

fn disk_size(disk: &Term<'_>) -> Option<u64> {
    if !matches!(disk.form, Form::Integer) {
        return None;
    }
    disk.text.parse().ok().filter(|&size| size > 0)
}

impl Hanoi {
    pub fn new(text: Text<'_>, list: &Term<'_>) -> Result<Self> {
        let mut disks = read_disks(text, list)?;
        disks.sort_by_key(|disk| disk.size);
        for (first, second) in disks.iter().tuple_windows() {
            if first.size == second.size {
                let message = format!("disk {} is listed twice", second.size);
                return Err(text.error(second.written, message).hint(HINT).into());
            }
        }
        let sizes = disks.iter().map(|disk| disk.size).collect();
        let pegs = disks.iter().map(|disk| disk.peg).collect();
        Ok(Self { sizes, pegs })
    }

    /// The sizes on each peg, from the top down.
    pub fn stacks(&self) -> [Vec<u64>; 3] {
        let mut stacks = [vec![], vec![], vec![]];
        for (&size, &peg) in self.sizes.iter().zip(&self.pegs) {
            stacks[usize::from(peg)].push(size);
        }
        stacks
    }

    /// The position after a legal move.
    pub fn after(&self, action: Move) -> Self {
        let (from, to) = space::pegs_of(action);
        let mut next = self.clone();
        if let Some(top_disk) = self.pegs.iter().position(|&peg| peg == from) {
            next.pegs[top_disk] = to;
        }
        next
    }

    /// Moves from the start, as an answer's text.
    pub fn write(&self, moves: &[Move]) -> String {
        moves.iter().join(" ")
    }
}

impl Planning for Hanoi {
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>> {
        let towers = space::Towers::new(&self.pegs, budget);
        Ok(Problem { space: Box::new(towers.clone()), heuristic: Box::new(towers) })
    }

    fn plan_along<'a>(&'a self, path: Path, _: &'a Budget) -> Result<Plan<'a>> {
        Ok(Plan::along(path, |moves| self.write(moves)))
    }

    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Verdict<'a>> {
        let moves = plan::length(&self.pegs);
        let write = Box::new(|out: &mut dyn std::fmt::Write| plan::write(&self.pegs, out, budget));
        Ok(Ok(Plan::new(moves.clone(), moves, write)))
    }

    /// Each step of the argument in [`plan`] is forced, so there is one cheapest plan.
    fn count(&self, _: &Budget) -> Result<BigUint> {
        Ok(1u8.into())
    }

    fn plans<'a>(&'a self, budget: &'a Budget) -> Result<Plans<'a>> {
        let only = self.solve(budget)?.ok();
        Ok(Box::new(only.into_iter().map(Ok)))
    }

    /// By the share of the moves that a whole tower takes.
    fn effort(&self, plan: &Plan<'_>) -> Effort {
        let most = [1u8, 2].map(|thirds| (BigUint::from(thirds) << self.pegs.len()) / 3u8);
        Effort::new(plan.moves.clone(), most)
    }
}

impl Replaying for Hanoi {
    fn nouns(&self) -> Nouns {
        Nouns { plan: "plan", step: "move", joint: " " }
    }

    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>> {
        Ok(Box::new(check::Table::new(self, answer, budget)?))
    }

    fn controls(&self, _: &Budget) -> Result<Vec<Control>> {
        let control = |action: Move| {
            let (from, to) = space::pegs_of(action);
            Control::new(action, [format!("peg {}", from + 1), format!("peg {}", to + 1)])
        };
        Ok(space::MOVES.map(control).into())
    }
}
