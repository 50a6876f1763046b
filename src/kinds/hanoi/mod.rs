//! The Towers of Hanoi, from any legal position.

mod check;
mod data_set;
mod plan;
mod space;
#[cfg(test)]
mod tests;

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
    Kind::moves(about, |text, NoOptions {}| {
        let list = Term::read_list(text);
        Hanoi::new(text, &list.ok_or_else(|| text.fault("there are no pegs here").hint(HINT))??)
    })
    .split_by(|text, _| Ok(collection::nested_lists(text).unwrap_or_else(|| vec![text])))
    .drafted_by(draft)
    .sized_as(count_help("Disks", 5, MOST_NEW_DISKS))
}

fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    if order.is_unsolvable {
        return Err(Error::new(Source::Option, "every position of the towers can be solved").into());
    }
    let mut pegs = [vec![], vec![], vec![]];
    (1..=order.count(5, 1..=MOST_NEW_DISKS, "the disks")?)
        .for_each(|disk| pegs[order.below(3)].push(disk));
    Ok(Some(format!("{pegs:?}").replace(' ', "")))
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

impl Hanoi {
    pub fn new(text: Text<'_>, list: &Term<'_>) -> Result<Self> {
        let refuse = |at: &Term<'_>, message: String| text.error(at.text, message).hint(HINT);
        let stacks = list.items().filter(|stacks| stacks.len() == 3);
        let stacks = stacks.ok_or_else(|| refuse(list, "there must be three pegs".into()))?;
        let mut disks = vec![];
        for (stack, peg) in stacks.iter().zip(0..) {
            let not_a_list = || refuse(stack, format!("{} is not a list", quoted(stack.text)));
            let mut above = 0;
            for disk in stack.items().ok_or_else(not_a_list)? {
                let size = disk.text.parse().ok().filter(|_| matches!(disk.form, Form::Integer));
                let size: u64 = size.filter(|&size| size > 0).ok_or_else(|| {
                    let disk_text = quoted(disk.text);
                    refuse(
                        disk,
                        format!("{disk_text} is no disk: use whole numbers from 1 to 2^64 − 1"),
                    )
                })?;
                if size < above {
                    return Err(refuse(
                        disk,
                        format!("disk {size} is under disk {above}, which is larger"),
                    )
                    .into());
                } else if disks.len() == MAX_DISKS {
                    let message = format!("there may be at most {} disks", grouped(MAX_DISKS));
                    return Err(text.error(disk.text, message).into());
                }
                disks.push((size, peg, disk));
                above = size;
            }
        }
        disks.sort_by_key(|&(size, ..)| size);
        if let Some([_, (size, _, second)]) = disks.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(refuse(second, format!("disk {size} is listed twice")).into());
        }
        let (sizes, pegs) = disks.into_iter().map(|(size, peg, _)| (size, peg)).unzip();
        Ok(Self { sizes, pegs })
    }

    /// The sizes on each peg, from the top down.
    pub fn stacks(&self) -> [Vec<u64>; 3] {
        let disks = || self.sizes.iter().zip(&self.pegs);
        [0, 1, 2].map(|peg| disks().filter(|(_, on)| **on == peg).map(|(size, _)| *size).collect())
    }

    /// The position after a legal move.
    pub fn after(&self, action: Move) -> Self {
        let (from, to) = space::pegs_of(action);
        let mut next = self.clone();
        next.pegs.iter_mut().filter(|peg| **peg == from).take(1).for_each(|peg| *peg = to);
        next
    }

    /// Moves from the start, as an answer's text.
    pub fn write(&self, moves: &[Move]) -> String {
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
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
        Ok(Box::new(self.solve(budget)?.into_iter().map(Ok)))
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
        let pairs = itertools::iproduct!(1..=3, 1..=3).filter(|(from, to)| from != to);
        Ok(pairs
            .map(|(from, to)| {
                Control::new(10 * from + to, [format!("peg {from}"), format!("peg {to}")])
            })
            .collect())
    }
}
