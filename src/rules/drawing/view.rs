//! What is to be seen of a puzzle, on paper and on a terminal alike.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::Occasion;
use crate::board::{Board, Spot, SpotKind};
use crate::budget::Budget;
use crate::picture::check_size;
use crate::protocol::Result;
use crate::rules::boxes::box_numbers;
use crate::rules::eval::Evaluator;
use crate::rules::instance::{Instance, Values};
use crate::rules::notation::faces::{found_faces, is_found};
use crate::rules::notation::pieces::WAYS;

use crate::rules::pencil::unwritten;
use crate::rules::syntax::{Face, Look, Word};
use crate::rules::value::{Sort, Value};

pub(super) struct View<'a> {
    pub instance: &'a Instance,
    pub board: &'a Board,
    slots: &'a [Option<i64>],
    occasion: Occasion,
    /// By the spot where they are written, in the order of their layers.
    pub clues: BTreeMap<Spot, Vec<ClueView<'a>>>,
    /// Sets of cells that are outlined or shaded, whatever the answer.
    pub areas: Vec<Area>,
}

/// What one layer of the puzzle has at a spot.
pub(super) struct ClueView<'a> {
    pub face: &'a Face,
    pub values: Values,
}

impl ClueView<'_> {
    /// Its value, if it has just one. A hidden one is 0.
    pub fn value(&self) -> i64 {
        self.values[0].unwrap_or(0)
    }

    /// Its first value as it is written.
    pub fn symbol(&self) -> String {
        written(self.face, self.values[0])
    }

    /// Its values as they are written. An empty list is `0`.
    pub fn entries(&self) -> Vec<String> {
        if self.values.is_empty() {
            return vec!["0".into()];
        }
        self.values.iter().map(|&value| written(self.face, value)).collect()
    }
}

pub(super) struct Area {
    pub look: Look,
    pub cells: BTreeSet<Spot>,
}

/// The cells of a cell, a region or a list of cells.
fn cells_of(board: &Board, area: &Value) -> BTreeSet<Spot> {
    match area {
        Value::One(_, spot) => {
            spot.known().map(|it| board.cells_of(it as Spot)).into_iter().flatten().collect()
        }
        list => list.entries().flat_map(|it| cells_of(board, &it.value)).collect(),
    }
}

/// What the file shows; and regions or boxes with borders, if it does not show them.
fn areas(instance: &Instance, budget: &Budget) -> Result<Vec<Area>> {
    let program = &instance.program;
    let board = instance.board();
    let mut areas: Vec<Area> = vec![];
    for outlines in &program.outlines {
        for area in Evaluator::new(instance, vec![], budget).value(&outlines.areas)?.entries() {
            let cells = cells_of(board, &area.value);
            budget.spend(64 * cells.len())?;
            areas.push(Area { look: outlines.look, cells });
        }
        check_size(areas.iter().map(|area| area.cells.len()).sum::<usize>() / 4)?;
    }
    let bordered =
        |cells: Vec<Spot>| Area { look: Look::Border, cells: cells.into_iter().collect() };
    let shows_regions =
        program.outlines.iter().any(|it| it.areas.mentions(Word::Spots(SpotKind::Region)));
    if !shows_regions {
        areas.extend(board.all(SpotKind::Region).map(|region| bordered(board.cells_of(region))));
    }
    let has_borders = areas.iter().any(|area| area.look == Look::Border);
    if !has_borders && let Some(boxes) = box_numbers(instance, budget) {
        let boxes = board.all(SpotKind::Cell).into_group_map_by(|&cell| boxes.values()[cell]);
        areas.extend(boxes.into_values().sorted().map(bordered));
    }
    Ok(areas)
}

impl<'a> View<'a> {
    pub fn new(
        instance: &'a Instance,
        slots: &'a [Option<i64>],
        occasion: Occasion,
        budget: &Budget,
    ) -> Result<Self> {
        let program = &instance.program;
        let board = instance.board();
        check_size(board.values().len())?;
        let mut clues = BTreeMap::<Spot, Vec<ClueView<'a>>>::new();
        for face in program.faces.iter().filter(|face| !is_found(program, face)) {
            let shape = instance.declared(face.item);
            for clue in shape.clues.iter().flatten() {
                let is_mark = program.is_mark(face.item);
                let values = if is_mark { vec![Some(1)] } else { clue.values.clone() };
                clues.entry(clue.written_at).or_default().push(ClueView { face, values });
            }
            let data = shape.indices[0].values().zip(&shape.data);
            for (spot, &value) in data.filter(|&(_, &value)| face.token(value).is_some()) {
                clues
                    .entry(spot as Spot)
                    .or_default()
                    .push(ClueView { face, values: vec![Some(value)] });
            }
        }
        check_size(clues.values().flatten().map(|clue| clue.values.len()).sum::<usize>() / 4)?;
        let areas = areas(instance, budget)?;
        let view = Self { instance, board, slots, occasion, clues, areas };
        check_size(view.fleet().into_iter().fold(0, usize::saturating_add))?;
        Ok(view)
    }

    pub fn found_faces(&self) -> impl Iterator<Item = &'a Face> + Clone + use<'a> {
        found_faces(&self.instance.program)
    }

    /// Whether something is to be found on a kind of spot, with a look.
    pub fn finds(&self, kind: SpotKind, look: Look) -> bool {
        self.found_faces().any(|face| face.spots.has(kind) && face.look == look)
    }

    /// Whether some layer is on a kind of spot.
    pub fn uses(&self, kind: SpotKind) -> bool {
        self.instance.program.faces.iter().any(|face| face.spots.has(kind))
    }

    /// The spots of a kind that some helper has a value at.
    pub fn helper_spots(&self, kind: SpotKind) -> impl Iterator<Item = Spot> + use<> {
        let helpers = self.instance.program.variables().filter(|(_, variable)| variable.is_helper);
        let indices = helpers.flat_map(|(item, _)| &self.instance.declared(item).indices);
        let values = indices.filter(|it| it.sort == Sort::Spot).flat_map(|it| it.values());
        let spots = values.map(|it| it as Spot).filter(|&it| self.board.kind(it) == kind);
        spots.sorted().dedup()
    }

    pub fn value(&self, face: &Face, spot: Spot) -> Option<i64> {
        self.slots[self.instance.slot_at(face.item, spot)? as usize]
    }

    /// A found layer's value, if it is known and is one that shows.
    pub fn shown(&self, face: &Face, spot: Spot) -> Option<i64> {
        self.value(face, spot).filter(|&value| Some(value) != unwritten(self.instance, face))
    }

    /// Whether a player has said that nothing is here.
    pub fn is_crossed_out(&self, face: &Face, spot: Spot) -> bool {
        self.occasion == Occasion::InPlay
            && self.value(face, spot).is_some()
            && self.shown(face, spot).is_none()
    }

    pub fn is_given(&self, face: &Face, spot: Spot) -> bool {
        self.instance
            .slot_at(face.item, spot)
            .is_some_and(|slot| self.instance.start[slot as usize].is_some())
    }

    /// The lengths of the ships to draw below the board.
    pub fn fleet(&self) -> Vec<usize> {
        let lists = super::fleet(&self.instance.program).into_iter();
        let lengths = lists.flat_map(|item| &self.instance.declared(item).data);
        lengths.filter_map(|&length| usize::try_from(length).ok()).collect()
    }

    pub fn clues_at(&self, spot: Spot) -> &[ClueView<'a>] {
        self.clues.get(&spot).map_or(&[], Vec::as_slice)
    }

    pub fn areas_with(&self, look: Look) -> impl Iterator<Item = &BTreeSet<Spot>> {
        self.areas.iter().filter(move |area| area.look == look).map(|area| &area.cells)
    }

    /// The sides that go round the areas with a look. Walls are among the borders.
    pub fn outline(&self, look: Look) -> BTreeSet<Spot> {
        let board = self.board;
        let mut sides = BTreeSet::new();
        for cells in self.areas_with(look) {
            for (&cell, way) in cells.iter().cartesian_product(WAYS) {
                let next = board.toward(cell, way, 2, SpotKind::Cell);
                if next.is_none_or(|next| !cells.contains(&next)) {
                    sides.extend(board.toward(cell, way, 1, SpotKind::Side));
                }
            }
        }
        if look == Look::Border {
            for (&spot, clues) in &self.clues {
                if clues.iter().any(|clue| clue.face.look == Look::Wall) {
                    sides.extend(board.at(SpotKind::Side, board.point(spot)));
                }
            }
        }
        sides
    }

    /// The sides that have a border in the answer: of a division, or between numbers that differ.
    pub fn found_borders(&self) -> BTreeSet<Spot> {
        let is_begun = self.slots != &self.instance.start[..];
        let parts = |face: &Face, edge: Spot, [a, b]: [Spot; 2]| match face.look {
            Look::Border => self.shown(face, edge).is_some(),
            Look::Area => {
                let are_given = self.is_given(face, a) && self.is_given(face, b);
                self.value(face, a).zip(self.value(face, b)).is_some_and(|(a, b)| a != b)
                    && (!are_given || is_begun)
            }
            _ => false,
        };
        let borders = self
            .board
            .links()
            .filter(|&(edge, ends)| self.found_faces().any(|face| parts(face, edge, ends)));
        borders
            .filter_map(|(edge, _)| self.board.at(SpotKind::Side, self.board.point(edge)))
            .collect()
    }
}

/// A value as it is written.
pub(super) fn written(face: &Face, value: Option<i64>) -> String {
    match value {
        None => "?".into(),
        Some(value) => face.token(value).unwrap_or_default(),
    }
}
