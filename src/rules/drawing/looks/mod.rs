//! Draws the state of a file of moves as its `show` declarations ask.

pub(super) mod board;
mod jugs;
mod stacks;

use itertools::Itertools;

use crate::budget::Budget;
use crate::picture::banks::{self, Crossing, Party};
use crate::picture::{Scene, check_size, towers};
use crate::protocol::Result;
use crate::rules::instance::Instance;
use crate::rules::syntax::{Display, Expr, StateLook};
use crate::rules::value::{Domain, Sort};

/// A variable in one position.
#[derive(Clone, Copy)]
struct Shown<'a> {
    instance: &'a Instance,
    item: usize,
    slots: &'a [Option<i64>],
}

impl<'a> Shown<'a> {
    fn new(instance: &'a Instance, name: &Expr, slots: &'a [Option<i64>]) -> Self {
        Self { instance, item: name.item().expect("it was checked"), slots }
    }

    fn domain(self) -> &'a Domain {
        &self.instance.declared(self.item).values
    }

    fn index(self) -> Option<&'a Domain> {
        self.instance.declared(self.item).indices.first()
    }

    /// In index order.
    fn values(self) -> Vec<i64> {
        let places = 0..self.instance.declared(self.item).len();
        places.filter_map(|place| self.instance.element(self.item, place, self.slots)).collect()
    }

    /// Its value for an index, if it has that.
    fn at(self, (sort, index): (Sort, i64)) -> Option<i64> {
        let place = self.index().filter(|it| it.sort == sort)?.place(index)?;
        self.instance.element(self.item, place, self.slots)
    }

    fn indices(self) -> Vec<(Sort, i64)> {
        self.index().into_iter().flat_map(|it| it.values().map(|value| (it.sort, value))).collect()
    }

    fn names(self) -> Vec<String> {
        self.indices().into_iter().map(|(sort, index)| self.instance.show(sort, index)).collect()
    }

    fn word(self, value: i64) -> String {
        self.instance.show_of(self.item, value)
    }

    /// The first value of its type is the left bank, and any other the right.
    fn side(self, value: i64) -> usize {
        usize::from(value != self.domain().get(0))
    }
}

/// The picture for a look that is not on the board.
pub(super) fn scene(
    instance: &Instance,
    display: &Display,
    slots: &[Option<i64>],
    budget: &Budget,
) -> Result<Scene> {
    let shown = |name| Shown::new(instance, name, slots);
    let subjects = display.subjects.iter().map(shown).collect_vec();
    let with = display.with.as_ref().map(shown);
    let count: usize = subjects.iter().map(|it| instance.declared(it.item).len()).sum();
    check_size(50 * count)?;
    budget.spend(256 * count)?;
    match display.look {
        StateLook::Towers => towers(subjects[0]),
        StateLook::Stacks => Ok(stacks::scene(subjects[0], with)),
        StateLook::Jugs => Ok(jugs::scene(subjects[0], with)),
        look => Ok(river(&subjects, with, look == StateLook::Footbridge)),
    }
}

/// The places that a player picks, in order, to make a move that leads to `after`. There may be several
/// ways, or none that the looks suggest.
pub(in crate::rules) fn gestures(instance: &Instance, after: &[i64]) -> Vec<Vec<String>> {
    let after = after.iter().copied().map(Some).collect_vec();
    let of_display = |display: &Display| {
        let both =
            || [&instance.start, &after].map(|it| Shown::new(instance, &display.subjects[0], it));
        // The one element that changes, with its old value and its new.
        let change = || {
            let [before, after] = both();
            let pairs = before.values().into_iter().zip(after.values()).enumerate();
            pairs.filter(|(_, (old, new))| old != new).exactly_one().ok().map(|it| (before, it))
        };
        match display.look {
            StateLook::Blocks => board::slides(both()),
            StateLook::Towers => Vec::from_iter(change().map(|(pegs, (_, (from, to)))| {
                [from, to].map(|peg| format!("peg {}", pegs.word(peg))).into()
            })),
            StateLook::Stacks => Vec::from_iter(
                change().map(|(blocks, (block, (_, onto)))| stacks::gesture(blocks, block, onto)),
            ),
            _ => vec![],
        }
    };
    instance.program.displays.iter().flat_map(of_display).collect()
}

fn towers(disks: Shown<'_>) -> Result<Scene> {
    check_size(disks.domain().len())?;
    let held = disks.values();
    let peg = |peg: i64| towers::Peg {
        name: disks.word(peg),
        disks: held.iter().positions(|&it| it == peg).rev().collect(),
    };
    towers::scene(&disks.names(), &disks.domain().values().map(peg).collect_vec())
}

/// On a river, the first variable that has no index is the boat.
fn river(subjects: &[Shown<'_>], notes: Option<Shown<'_>>, has_bridge: bool) -> Scene {
    let mut crossing = if has_bridge { Crossing::Bridge } else { Crossing::Nothing };
    let mut parties = vec![];
    for &shown in subjects {
        let name = shown.instance.program.name(shown.item).to_owned();
        match (shown.index(), &shown.values()[..]) {
            (None, &[side]) if matches!(crossing, Crossing::Nothing) => {
                crossing = Crossing::Boat(shown.side(side))
            }
            (None, &[side]) => {
                parties.push(Party::One {
                    place: name.clone(),
                    label: name,
                    side: shown.side(side),
                    is_bold: true,
                });
            }
            (_, &[left, right]) if shown.domain().sort == Sort::Number => {
                parties.push(Party::Many { noun: name, counts: [left, right] });
            }
            (_, sides) => {
                for (place, (index, mut label)) in
                    shown.indices().into_iter().zip(shown.names()).enumerate()
                {
                    let note = notes.and_then(|notes| Some(notes.word(notes.at(index)?)));
                    label.extend(note.iter().map(|note| format!(" ({note})")));
                    parties.push(Party::One {
                        place: shown.instance.element_name(shown.item, place),
                        label,
                        side: shown.side(sides[place]),
                        is_bold: notes.is_some() && note.is_none(),
                    });
                }
            }
        }
    }
    banks::scene(&parties, crossing)
}
