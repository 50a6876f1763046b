//! What is said of a slot's value, in words made from the names in the file.

use itertools::Itertools;

use super::Instance;
use crate::board::{Spot, SpotKind};
use crate::english::{is_measure, is_quality, singular, with_article};
use crate::framework::Claim;
use crate::grid::Cell;
use crate::rules::syntax::{Look, Role};
use crate::rules::term::Slot;
use crate::rules::value::Sort;
use crate::wording::{counted, listed};

/// The names of values that stand for nothing being there.
const NOTHING: [&str; 4] = ["blank", "empty", "none", "nothing"];

impl Instance {
    /// That a slot has its `at`th value, or does not. It may be a helper's.
    pub fn claim(&self, slot: Slot, at: usize, holds: bool) -> Claim {
        let domain = self.domain(slot);
        if domain.len() == 2 && !holds {
            return self.claim(slot, 1 - at, true);
        }
        let element = Element::new(self, slot);
        let claim = match domain.sort {
            Sort::Truth => element.truth(domain.get(at) != 0),
            // "Does not have no bridge" is said plainly.
            Sort::Number
                if !holds && domain.get(at) == 0 && element.look() == Some(Look::Bridge) =>
            {
                return element.placed(element.truth(true), slot);
            }
            _ => element.value(domain.get(at)),
        };
        let claim = if holds { claim } else { claim.denied() };
        element.placed(claim, slot)
    }

    /// What sentences call a place: `r1c1`, or `the seat of bruno`.
    pub fn name_of(&self, place: &str) -> String {
        if let Some(spot) = self.board.as_ref().and_then(|board| board.named(place)) {
            return self.board().name(spot);
        }
        match self.slot_called(place) {
            Some(slot) => Element::new(self, slot).subject(),
            None => place.to_owned(),
        }
    }
}

/// One element of a variable.
struct Element<'a> {
    instance: &'a Instance,
    item: usize,
    /// The variable's name, as words.
    noun: String,
    /// Its indices, as words; empty if it has none.
    owner: String,
    /// Its index, if that is one spot.
    spot: Option<Spot>,
}

impl<'a> Element<'a> {
    fn new(instance: &'a Instance, slot: Slot) -> Self {
        let (item, place) = instance.locate(slot);
        let indices = instance.indices(item, place);
        let spot = match indices[..] {
            [(Sort::Spot, spot)] => Some(spot as Spot),
            _ => None,
        };
        let owner = listed(indices.iter().map(|&(sort, index)| instance.say(sort, index)), "and");
        Self { instance, item, noun: instance.program.name(item).replace('_', " "), owner, spot }
    }

    fn placed(&self, claim: Claim, slot: Slot) -> Claim {
        let edge = if claim.subject == self.owner { self.ends() } else { None };
        Claim { edge, ..claim }.at([self.instance.place(slot)])
    }

    /// The cells on both sides of its spot, if that is an edge.
    fn ends(&self) -> Option<[Cell; 2]> {
        let board = self.instance.board.as_ref()?;
        let edge = self.spot.filter(|&spot| board.kind(spot) == SpotKind::Edge)?;
        Some(board.ends(edge)?.map(|end| board.cell(end)))
    }

    fn look(&self) -> Option<Look> {
        self.instance.program.face(self.item).map(|face| face.look)
    }

    /// The noun in the singular, if it is a plural and no other variable has that name.
    fn singular(&self) -> Option<String> {
        let program = &self.instance.program;
        let one = singular(&self.noun)?;
        let is_taken =
            program.variables().any(|(item, _)| program.name(item).replace('_', " ") == one);
        (!is_taken).then_some(one)
    }

    /// Whether it is the one value that its spot shows, so that the spot's name is enough.
    fn is_all_of_its_spot(&self) -> bool {
        let instance = self.instance;
        let Some(spot) = self.spot else { return false };
        let has_value_there = |item: usize| {
            let shape = instance.declared(item);
            let is_there = matches!(&shape.indices[..],
                [spots] if spots.sort == Sort::Spot && spots.place(spot as i64).is_some());
            is_there && !matches!(shape.values.sort, Sort::Truth | Sort::Spot)
        };
        let shown = instance
            .program
            .variables()
            .filter(|(_, variable)| variable.role == Role::Find && !variable.is_helper);
        let there = shown.map(|(item, _)| item).filter(|&item| has_value_there(item));
        there.eq([self.item]) && instance.board().kind(spot) != SpotKind::Region
    }

    fn subject(&self) -> String {
        let is_truth = self.instance.declared(self.item).values.sort == Sort::Truth;
        if self.owner.is_empty() {
            self.noun.clone()
        } else if self.is_all_of_its_spot() || is_truth && self.spot.is_some() {
            self.owner.clone()
        } else if is_truth {
            format!("{} for {}", self.noun, self.owner)
        } else {
            format!("the {} of {}", self.singular().as_ref().unwrap_or(&self.noun), self.owner)
        }
    }

    fn truth(&self, is_so: bool) -> Claim {
        let has = |noun: &str| presence(&self.owner, noun, is_so);
        let is = |quality: &str| {
            let claim = Claim::is(&self.owner, quality);
            if is_so { claim } else { claim.denied() }
        };
        let shaded = || Claim::is(&self.owner, if is_so { "shaded" } else { "unshaded" });
        let face = self.instance.program.face(self.item);
        if self.owner.is_empty() {
            return Claim::is(&self.noun, is_so);
        }
        match self.look() {
            Some(Look::Line) => has("line"),
            Some(Look::Border) => Claim { has_border: Some(is_so), ..has("border") },
            Some(Look::Bridge) => has("bridge"),
            Some(Look::Shade) if face.and_then(|it| it.symbol(1)) == Some("#") => shaded(),
            _ if self.noun == "shaded" => shaded(),
            _ => match self.noun.split_once(' ') {
                Some(("is", rest)) if is_quality(rest) => is(rest),
                Some(("is", rest)) => is(&with_article(rest)),
                Some(("has", rest)) => has(&singular(rest).unwrap_or(rest.into())),
                _ if is_quality(&self.noun) && self.has_one_index() => is(&self.noun),
                _ if self.spot.is_some() => has(self.singular().as_ref().unwrap_or(&self.noun)),
                // A person may be a `knight`, have a `hat` or `lie`, and the name does not say which.
                _ => Claim::is(&self.noun, format!("{is_so} of {}", self.owner)),
            },
        }
    }

    fn has_one_index(&self) -> bool {
        self.instance.declared(self.item).indices.len() == 1
    }

    fn value(&self, value: i64) -> Claim {
        let sort = self.instance.declared(self.item).values.sort;
        let shown = self.instance.say_of(self.item, value);
        match self.look() {
            Some(Look::Line) if value <= 1 => return presence(&self.owner, "line", value == 1),
            Some(Look::Bridge) if value == 0 => return presence(&self.owner, "bridge", false),
            Some(Look::Bridge) => return Claim::has(&self.owner, counted(value, "bridge")),
            _ => {}
        }
        if self.is_all_of_its_spot() {
            return if sort == Sort::Symbol {
                self.symbol(value, &shown)
            } else {
                Claim::is(&self.owner, shown)
            };
        }
        if !self.has_one_index() {
            return Claim::is(self.subject(), shown);
        }
        if ["at", "in", "on"].contains(&self.noun.as_str()) {
            return Claim::is(&self.owner, format!("{} {shown}", self.noun));
        }
        let counted_thing = self.singular().filter(|it| sort == Sort::Number && !is_measure(it));
        match counted_thing {
            Some(one) if value == 1 => Claim::has(&self.owner, format!("1 {one}")),
            Some(_) => Claim::has(&self.owner, format!("{value} {}", self.noun)),
            None => Claim::is(self.subject(), shown),
        }
    }

    /// Beside a value for nothing, a noun is a thing that the spot has, as with `blank | star`.
    fn symbol(&self, value: i64, name: &str) -> Claim {
        let instance = self.instance;
        let values = instance.declared(self.item).values.values();
        let names = values.map(|it| instance.say(Sort::Symbol, it)).collect_vec();
        let is_nothing = |name: &str| NOTHING.contains(&name);
        let is_thing = |name: &str| name.len() > 2 && !is_nothing(name) && !is_quality(name);
        if names.iter().any(|it| is_nothing(it)) {
            if is_thing(name) {
                return presence(&self.owner, name, true);
            }
            if let [a, b] = &names[..]
                && let Some(thing) = [a, b].into_iter().find(|it| is_thing(it))
            {
                return presence(&self.owner, thing, false);
            }
        }
        match self.drawn_as(value).filter(|it| !it.eq_ignore_ascii_case(name)) {
            Some(symbol) => Claim::is(&self.owner, format!("{name} ({symbol})")),
            None => Claim::is(&self.owner, name),
        }
    }

    /// The symbol that a picture shows for a value, unless it shows shading or nothing.
    fn drawn_as(&self, value: i64) -> Option<String> {
        let instance = self.instance;
        let symbol = match instance.program.face(self.item) {
            Some(face) if face.look == Look::Symbol => face.symbol(value)?.to_owned(),
            Some(_) => return None,
            None => instance.layers.of(self.item)?.symbol(value)?,
        };
        (!["#", ".", " ", "_"].contains(&symbol.as_str())).then_some(symbol)
    }
}

/// `r1c1 has a line`, or `r1c1 has no line`.
fn presence(owner: &str, noun: &str, is_there: bool) -> Claim {
    Claim::has(owner, if is_there { with_article(noun) } else { format!("no {noun}") })
}
