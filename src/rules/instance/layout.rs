//! A puzzle that is being made, as data.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use super::{Instance, Shape};
use crate::board::{Board, Spot, SpotKind};
use crate::rules::notation::settings::settable;
use crate::rules::notation::sheet::Clue;
use crate::rules::term::Slot;
use crate::rules::value::{Domain, Sort, Value};

/// A clue's values: one, or a list's, or none for a mark. `None` is a number that is hidden.
pub(in crate::rules) type Values = Vec<Option<i64>>;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::rules) struct Layout {
    pub size: (usize, usize),
    /// By cell, its region. They are numbered from 0 in reading order. Empty if the kind has none.
    pub regions: Vec<usize>,
    /// By layer and by where it is written: each clue, given value, and cell of a `given` grid.
    pub clues: BTreeMap<(usize, Spot), Values>,
}

impl Layout {
    /// A board's size and regions, with no clues.
    pub fn of_board(board: &Board) -> Self {
        let first_region = board.all(SpotKind::Region).start;
        let regions =
            board.all(SpotKind::Cell).filter_map(|cell| Some(board.region(cell)? - first_region));
        Self { size: board.size(), regions: regions.collect(), clues: BTreeMap::new() }
    }

    /// Numbers the regions afresh, so that each is in one piece.
    pub fn part_regions(&mut self) {
        let board = self.bare_board();
        let regions = (0..self.regions.len()).into_group_map_by(|&cell| self.regions[cell]);
        let pieces = regions.values().flat_map(|cells| board.parts(cells)).sorted();
        for (number, piece) in pieces.enumerate() {
            for cell in piece {
                self.regions[cell] = number;
            }
        }
    }

    pub fn region_count(&self) -> usize {
        self.regions.iter().max().map_or(0, |last| last + 1)
    }

    /// The board without its regions.
    fn bare_board(&self) -> Board {
        let (height, width) = self.size;
        Board::new(height, width)
    }

    pub fn board(&self) -> Board {
        let mut board = self.bare_board();
        let mut cells = vec![vec![]; self.region_count()];
        for (cell, &region) in self.regions.iter().enumerate() {
            cells[region].push(cell);
        }
        if !cells.is_empty() {
            let labels = (1..=cells.len()).map(|number| number.to_string());
            board.set_regions(labels.zip(cells).collect());
        }
        board
    }

    pub fn of_layer(&self, layer: usize) -> impl Iterator<Item = (Spot, &Values)> {
        self.clues.range((layer, 0)..(layer + 1, 0)).map(|(&(_, spot), values)| (spot, values))
    }

    /// Where a layer's clues are written.
    pub fn spots_of(&self, layer: usize) -> impl Iterator<Item = Spot> {
        self.of_layer(layer).map(|(spot, _)| spot)
    }

    pub fn has_clue_at(&self, spot: Spot) -> bool {
        self.clues.keys().any(|&(_, written_at)| written_at == spot)
    }

    /// Rubs out all that is written at a spot.
    pub fn clear_spot(&mut self, spot: Spot) {
        self.clues.retain(|&(_, written_at), _| written_at != spot);
    }
}

impl Instance {
    /// The puzzle as data. It must have a board.
    pub fn layout(&self) -> Layout {
        let mut layout = Layout::of_board(self.board());
        for (item, _) in self.program.variables().filter(|&(item, _)| self.program.is_on_grid(item))
        {
            let shape = self.declared(item);
            if shape.values.sort == Sort::Label {
                layout.regions = shape.data.iter().map(|&label| label as usize).collect();
                continue;
            }
            for (place, spot) in shape.indices[0].values().enumerate() {
                if let Some(clue) = shape.clues.get(place) {
                    if let Some(Clue { written_at, values }) = clue {
                        layout.clues.insert((item, *written_at), values.clone());
                    }
                } else if let Some(value) = self.element(item, place, &self.start) {
                    let is_blank = shape.first_slot.is_none()
                        && shape.values.sort != Sort::Number
                        && value == shape.values.get(0);
                    if !is_blank {
                        layout.clues.insert((item, spot as Spot), vec![Some(value)]);
                    }
                }
            }
        }
        layout
    }

    /// The values of its `given`s that are on no grid, as option `set` would give them.
    pub fn settings(&self) -> Map<String, Json> {
        let setting = |item| (self.program.name(item).to_owned(), self.setting(item).into());
        settable(&self.program).map(setting).collect()
    }

    pub fn setting(&self, item: usize) -> String {
        let shape = self.declared(item);
        shape.data.iter().map(|&value| self.show(shape.values.sort, value)).join(" ")
    }

    /// What a layout has of a layer, in index order.
    pub fn laid_out(&self, item: usize, shape: &Shape, layout: &Layout) -> Vec<Option<Clue>> {
        let mut clues = vec![None; shape.len()];
        if shape.values.sort == Sort::Label {
            let label = |cell: i64| {
                let region = layout.regions.get(cell as usize).map_or(0, |&it| it as i64);
                Some(Clue { values: vec![Some(region)], written_at: cell as Spot })
            };
            return shape.indices[0].values().map(label).collect();
        }
        for (written_at, values) in layout.of_layer(item) {
            if let Some(place) = shape.indices[0].place(self.owner_of(item, written_at) as i64) {
                clues[place] = Some(Clue { values: values.clone(), written_at });
            }
        }
        clues
    }

    /// The spot that a layer's clue is about: where it is written, or the region there.
    pub fn owner_of(&self, layer: usize, written_at: Spot) -> Spot {
        let is_of_region =
            self.program.face(layer).is_some_and(|it| it.spots.has(SpotKind::Region));
        let is_in_cell = self.board().kind(written_at) == SpotKind::Cell;
        if is_of_region && is_in_cell {
            self.board().region(written_at).unwrap_or(written_at)
        } else {
            written_at
        }
    }

    fn declared_mut(&mut self, item: usize) -> &mut Shape {
        self.shapes[item].as_mut().expect("a `let` has no shape")
    }

    /// Writes a clue, or rubs one out. No type may depend on its layer.
    pub fn set_clue(&mut self, layer: usize, written_at: Spot, values: Option<Values>) {
        let spot = self.owner_of(layer, written_at);
        let shape = self.declared_mut(layer);
        if let Some(place) = shape.indices[0].place(spot as i64) {
            shape.clues[place] = values.map(|values| Clue { values, written_at });
        }
    }

    /// Takes from a variable the values that are out of some bounds, unless that would leave it none.
    pub fn narrow(&mut self, item: usize, bounds: &RangeInclusive<i64>) {
        let values = &mut self.declared_mut(item).values;
        let within = (values.low.max(*bounds.start())..=values.high.min(*bounds.end()))
            .filter(|&value| values.place(value).is_some());
        let list = Value::list(within.map(|value| Value::known(values.sort, value)));
        if let Some(narrowed) = Domain::new(&list) {
            *values = narrowed;
        }
    }

    /// Leaves a layer of the puzzle to the solver, which gets a helper for each of its places. For a `given`,
    /// that is its value. For a `clue` it is 0 for none, or else 1, or the number of its symbol from 1. A clue's
    /// number is hidden, unless it is written already.
    pub fn open_layer(&mut self, item: usize) {
        let first = self.start.len();
        let is_clue = self.program.is_clue(item);
        let shape = self.declared_mut(item);
        shape.first_slot = Some(first as Slot);
        shape.data.clear();
        if is_clue {
            if shape.values.sort == Sort::Symbol {
                shape.symbols = shape.values.values().collect();
            }
            let options = Value::Range(Sort::Number, 0, shape.symbols.len().max(1) as i64);
            shape.values = Domain::new(&options).expect("it has two values at least");
        }
        let end = first + shape.len();
        self.start.resize(end, None);
        self.owners.resize(end, item);
        self.has_open_layers = true;
    }

    /// A variable's slot at a spot, if it is a layer that has one there.
    pub fn slot_at(&self, item: usize, spot: Spot) -> Option<Slot> {
        let shape = self.declared(item);
        Some(shape.first_slot? + shape.indices.first()?.place(spot as i64)? as Slot)
    }

    /// The spot of a slot, if its variable is a layer.
    pub fn spot_of(&self, slot: Slot) -> Option<Spot> {
        let (item, place) = self.locate(slot);
        match &self.declared(item).indices[..] {
            [spots] if spots.sort == Sort::Spot => Some(spots.get(place) as Spot),
            _ => None,
        }
    }

    /// The values that another puzzle of the same size gives to what this one has to find.
    pub fn carried_from(&self, other: &Self, values: &[Option<i64>]) -> Vec<Option<i64>> {
        let carry = |slot: Slot| {
            let (item, place) = self.locate(slot);
            if self.program.is_clue(item) {
                return None;
            }
            let theirs = other.declared(item);
            let their_slot = match self.spot_of(slot) {
                Some(spot) => other.slot_at(item, spot)?,
                None if place < theirs.len() => theirs.first_slot? + place as Slot,
                None => return None,
            };
            values[their_slot as usize].filter(|&value| self.domain(slot).place(value).is_some())
        };
        self.all_slots().map(carry).collect()
    }
}
