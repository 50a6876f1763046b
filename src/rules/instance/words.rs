//! Values and slots as text.

use itertools::Itertools;

use super::Instance;
use super::phrases::MOST_SHOWN;
use crate::board::Spot;
use crate::protocol::Place;
use crate::rules::notation::settings::split_list;
use crate::rules::syntax::Role;
use crate::rules::term::Slot;
use crate::rules::value::{Domain, Sort, Value};
use crate::wording::{listed, quoted};

impl Instance {
    pub fn show(&self, sort: Sort, value: i64) -> String {
        match sort {
            Sort::Truth => (value != 0).to_string(),
            Sort::Number => value.to_string(),
            Sort::Spot => self.board().place(value as Spot).to_string(),
            Sort::Symbol => self.program.symbols[value as usize].clone(),
            Sort::Label => self.labels.name(value).to_owned(),
        }
    }

    /// A value of a variable, as its letter if the grid writes it so.
    pub fn show_of(&self, item: usize, value: i64) -> String {
        match self.program.face(item).filter(|face| face.has_numbers) {
            Some(face) if face.blank == Some(value) => return "empty".into(),
            Some(face) if face.symbol(value) == Some("#") => return "shaded".into(),
            _ => {}
        }
        let lettered = self.layers.of(item).filter(|layer| layer.is_lettered);
        let letter = lettered.and_then(|layer| layer.symbol(value));
        letter.unwrap_or_else(|| self.show(self.declared(item).values.sort, value))
    }

    /// Whether sentences call a cell `r1c1`. Moves are written with `(0,0)`, so their puzzles keep to that.
    pub fn counts_from_one(&self) -> bool {
        self.program.has(Role::Find)
    }

    /// A value as a sentence has it.
    pub fn say(&self, sort: Sort, value: i64) -> String {
        match sort {
            Sort::Spot if self.counts_from_one() => self.board().name(value as Spot),
            _ => self.show(sort, value),
        }
    }

    /// A value of a variable as a sentence has it.
    pub fn say_of(&self, item: usize, value: i64) -> String {
        match self.declared(item).values.sort {
            Sort::Spot => self.say(Sort::Spot, value),
            _ => self.show_of(item, value),
        }
    }

    /// Reads what [`Self::show`] writes, in either letter case.
    pub fn parse(&self, sort: Sort, text: &str) -> Option<i64> {
        let symbols = || self.program.symbols.iter();
        match sort {
            Sort::Truth => text.to_ascii_lowercase().parse::<bool>().ok().map(i64::from),
            Sort::Number => text.parse().ok(),
            Sort::Label => self.labels.value(text),
            Sort::Spot => self.board.as_ref()?.named(text).map(|spot| spot as i64),
            Sort::Symbol => symbols()
                .position(|it| it == text)
                .or(symbols().position(|it| it.to_lowercase() == text.to_lowercase()))
                .map(|it| it as i64),
        }
    }

    /// A type's values, in words.
    pub fn choices(&self, domain: &Domain) -> String {
        let show = |value| self.show(domain.sort, value);
        let is_range = domain.sort == Sort::Number && matches!(domain.as_list(), Value::Range(..));
        if is_range || domain.len() > MOST_SHOWN {
            return format!("{}..{}", show(domain.get(0)), show(domain.get(domain.len() - 1)));
        }
        listed(domain.values().map(show), "or")
    }

    pub fn outside(&self, name: &str, domain: &Domain, value: i64) -> String {
        format!(
            "`{name}` cannot be {}; it takes {}",
            self.show(domain.sort, value),
            self.choices(domain)
        )
    }

    /// The indices of a variable's element.
    pub fn indices(&self, item: usize, mut place: usize) -> Vec<(Sort, i64)> {
        let mut indices = vec![];
        for domain in self.declared(item).indices.iter().rev() {
            indices.push((domain.sort, domain.get(place % domain.len())));
            place /= domain.len();
        }
        indices.reverse();
        indices
    }

    /// Such as `seat[bruno]`.
    pub fn element_name(&self, item: usize, place: usize) -> String {
        let indices = self.indices(item, place);
        let name = self.program.name(item);
        if indices.is_empty() {
            return name.into();
        }
        format!("{name}[{}]", indices.iter().map(|&(sort, it)| self.show(sort, it)).join(", "))
    }

    /// Reads what [`Self::slot_name`] writes.
    pub fn slot_called(&self, text: &str) -> Option<Slot> {
        let (name, indices) = text.trim_end_matches(']').split_once('[').unwrap_or((text, ""));
        let (item, _) =
            self.program.variables().find(|&(item, _)| self.program.name(item) == name)?;
        let shape = self.declared(item);
        let mut indices = split_list(indices);
        let mut place = 0;
        for domain in &shape.indices {
            place =
                place * domain.len() + domain.place(self.parse(domain.sort, indices.next()?)?)?;
        }
        Some(shape.first_slot? + place as Slot)
    }

    /// A slot's variable.
    pub fn item_of(&self, slot: Slot) -> usize {
        self.owners[slot as usize]
    }

    /// A slot's variable, and its place there.
    pub fn locate(&self, slot: Slot) -> (usize, usize) {
        let item = self.item_of(slot);
        (item, (slot - self.declared(item).first_slot.unwrap_or(0)) as usize)
    }

    pub fn slot_name(&self, slot: Slot) -> String {
        let (item, place) = self.locate(slot);
        self.element_name(item, place)
    }

    /// A slot as a reason names it: by its spot if a grid shows it there, and otherwise as an answer does.
    pub fn quoted_name(&self, slot: Slot) -> String {
        let item = self.item_of(slot);
        match self.spot_of(slot) {
            Some(spot) if self.program.is_on_grid(item) => self.board().name(spot),
            _ => quoted(self.slot_name(slot)),
        }
    }

    /// A slot's spot if it has one, and otherwise its name.
    pub fn place(&self, slot: Slot) -> Place {
        match self.spot_of(slot) {
            Some(spot) => self.board().place(spot),
            None => self.slot_name(slot).into(),
        }
    }

    /// Such as `seat[bruno] = 1`.
    pub fn assignment(&self, slot: Slot, value: i64) -> String {
        format!("{} = {}", self.slot_name(slot), self.show(self.domain(slot).sort, value))
    }
}
