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
        StateLook::Footbridge => Ok(river(&subjects, with, Crossing::Bridge)),
        _ => Ok(river(&subjects, with, Crossing::Nothing)),
    }
}

/// The places that a player picks, in order, to make a move that leads to `after`. There may be several
/// ways, or none that the looks suggest.
pub(in crate::rules) fn gestures(instance: &Instance, after: &[i64]) -> Vec<Vec<String>> {
    let slots_after = after.iter().copied().map(Some).collect_vec();
    let mut gestures = vec![];
    for Display { subjects, look, .. } in &instance.program.displays {
        if !matches!(look, StateLook::Blocks | StateLook::Towers | StateLook::Stacks) {
            continue;
        }
        let before = Shown::new(instance, &subjects[0], &instance.start);
        let after = Shown::new(instance, &subjects[0], &slots_after);
        if *look == StateLook::Blocks {
            gestures.extend(board::slides(before, after));
            continue;
        }
        let changes = before.values().into_iter().zip(after.values()).enumerate();
        let Ok((element, (from, to))) = changes.filter(|(_, (old, new))| old != new).exactly_one()
        else {
            continue;
        };
        if *look == StateLook::Towers {
            let peg = |value| format!("peg {}", before.word(value));
            gestures.push(vec![peg(from), peg(to)]);
        } else {
            gestures.push(stacks::gesture(before, element, to));
        }
    }
    gestures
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
fn river(subjects: &[Shown<'_>], notes: Option<Shown<'_>>, mut crossing: Crossing) -> Scene {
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
                    if let Some(note) = &note {
                        label += &format!(" ({note})");
                    }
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
