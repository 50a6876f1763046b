//! The fingerprint of a puzzle that has clues, regions or a `given` grid.
//!
//! The puzzle becomes marks on the plane, whose meanings do not depend on which way up it lies. Those
//! are turned in each of the eight ways, and the least hash is kept.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::names::meaningful_layers;
use super::turning::{Turning, pointing, step};
use crate::board::{Board, Point, Spot, SpotKind, SpotKinds};
use crate::budget::Budget;
use crate::grid::Direction;
use crate::ordered::IndexSet;
use crate::protocol::Result;
use crate::rules::instance::Instance;
use crate::rules::syntax::{DIRECTIONS, Look, Role, Variable};
use crate::rules::value::Sort;
use crate::symmetry::{hash, hash_text};

/// What one layer has at one spot.
struct Mark {
    /// The spot is the set of these points: its middle, a line's two ends, or a region's cells.
    points: Vec<Point>,
    /// The ways that it points.
    ways: Vec<Direction>,
    meaning: Meaning,
}

enum Meaning {
    Fixed(u64),
    /// Numbers, in the order in which a step meets them.
    Ordered(Vec<u64>, Direction),
    /// A layer and its value, which may be exchanged with the layer's other values.
    Name(usize, u64),
}

/// The points and the ways of a turned mark.
type Seat = (Vec<[i64; 2]>, Vec<[i64; 2]>);

struct Marker<'i> {
    instance: &'i Instance,
    board: &'i Board,
    /// Every symbol of the file's legends.
    symbols: Vec<&'i str>,
    meaningful: HashSet<usize>,
    /// The layer that sums stand on, and the cells that have it.
    block_layer: Option<usize>,
    blocks: HashSet<Spot>,
}

pub(super) fn fingerprint(instance: &Instance, budget: &Budget) -> Result<u64> {
    let marker = Marker::new(instance);
    budget.spend(64 * marker.board.values().len())?;
    let marks = marker.marks();
    let frame = marker.frame();
    let mut least = u64::MAX;
    for turning in Turning::all() {
        budget.spend(64 * marks.len())?;
        least = least.min(hash_turned(&marks, frame, turning));
    }
    Ok(hash([least, settings(instance)]))
}

/// Of the `given`s that are not on the board. Their order may depend on which way up that lies.
fn settings(instance: &Instance) -> u64 {
    let program = &instance.program;
    let givens = program
        .variables()
        .filter(|(item, it)| it.role == Role::Given && !program.is_on_grid(*item));
    hash(givens.flat_map(|(item, _)| &instance.declared(item).data).map(|&it| it as u64).sorted())
}

/// `frame` has two opposite corners of the board.
fn hash_turned(marks: &[Mark], frame: [Point; 2], turning: Turning) -> u64 {
    let [[y0, x0], [y1, x1]] = frame.map(|corner| turning.of(corner));
    let placed = |&point: &Point| {
        let [y, x] = turning.of(point);
        [y - y0.min(y1), x - x0.min(x1)]
    };
    let seat = |mark: &Mark| -> Seat {
        let ways = mark.ways.iter().map(|&way| turning.of(step(way)));
        (mark.points.iter().map(placed).sorted().collect(), ways.sorted().collect())
    };
    let mut names = HashMap::<usize, IndexSet<u64>>::new();
    let mut hashes = vec![];
    // Names are numbered as they are met, so the marks are taken in the turned board's order.
    let seated = marks.iter().map(|mark| (seat(mark), mark)).sorted_by(|(a, _), (b, _)| a.cmp(b));
    for ((points, ways), mark) in seated {
        let meaning = match &mark.meaning {
            Meaning::Fixed(code) => *code,
            Meaning::Ordered(numbers, way) if turning.of(step(*way)).contains(&-1) => {
                hash(numbers.iter().rev().copied())
            }
            Meaning::Ordered(numbers, _) => hash(numbers.iter().copied()),
            Meaning::Name(layer, value) => {
                let (number, _) = names.entry(*layer).or_default().insert_full(*value);
                hash([hash_text("name"), number as u64])
            }
        };
        let of_steps = |steps: Vec<[i64; 2]>| hash(steps.into_iter().flatten().map(|it| it as u64));
        hashes.push(hash([of_steps(points), of_steps(ways), meaning]));
    }
    hash(hashes.into_iter().sorted().chain([y0.abs_diff(y1), x0.abs_diff(x1)]))
}

/// The way that a sum looks along its run.
fn run_of(look: Look) -> Option<Direction> {
    match look {
        Look::DownSum => Some((1, 0)),
        Look::AcrossSum => Some((0, 1)),
        _ => None,
    }
}

fn opposite((down, right): Direction) -> Direction {
    (-down, -right)
}

/// A hidden number is none of the others.
fn code(number: Option<i64>) -> u64 {
    number.map_or(hash_text("?"), |it| it as u64)
}

impl<'i> Marker<'i> {
    fn new(instance: &'i Instance) -> Self {
        let program = &instance.program;
        let of_faces =
            program.faces.iter().flat_map(|it| &it.legend).map(|(symbol, _)| symbol.as_str());
        let of_layers = instance.layers.iter().flat_map(|it| it.symbols());
        let mut sums = program.faces.iter().filter(|it| run_of(it.look).is_some());
        let base = sums.find_map(|it| program.base_of(it.item));
        Self {
            instance,
            board: instance.board(),
            symbols: of_faces.chain(of_layers).collect(),
            meaningful: meaningful_layers(program),
            block_layer: base,
            blocks: base
                .into_iter()
                .flat_map(|item| instance.declared(item).clue_spots())
                .collect(),
        }
    }

    fn is_block(&self, cell: Spot) -> bool {
        self.blocks.contains(&cell)
    }

    fn open_cells(&self) -> impl Iterator<Item = Spot> + Clone {
        self.board.all(SpotKind::Cell).filter(|&cell| !self.is_block(cell))
    }

    /// The corners of the open cells. Sums have a border of blocks, which a mirror does not move.
    fn frame(&self) -> [Point; 2] {
        let points = self.open_cells().map(|cell| self.board.point(cell));
        let (top, bottom) =
            points.clone().map(|it| it.y).minmax().into_option().unwrap_or_default();
        let (left, right) = points.map(|it| it.x).minmax().into_option().unwrap_or_default();
        [Point { y: top, x: left }, Point { y: bottom, x: right }]
    }

    fn points(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Point> {
        spots.into_iter().map(|it| self.board.point(it)).collect()
    }

    fn marks(&self) -> Vec<Mark> {
        let program = &self.instance.program;
        let area = |cells: Vec<Spot>, noun| Mark {
            points: self.points(cells),
            ways: vec![],
            meaning: Meaning::Fixed(hash_text(noun)),
        };
        let regions = self.board.all(SpotKind::Region);
        let mut marks = regions.map(|it| area(self.board.cells_of(it), "region")).collect_vec();
        for (item, variable) in program.variables().filter(|&(item, _)| program.is_on_grid(item)) {
            if self.block_layer == Some(item) {
                marks.push(area(self.open_cells().collect(), "open"));
                continue;
            }
            let shape = self.instance.declared(item);
            for (place, spot) in shape.indices[0].values().enumerate() {
                let values = match variable.role {
                    Role::Clue => shape.clues[place].as_ref().map(|it| it.values.clone()),
                    _ => self
                        .instance
                        .element(item, place, &self.instance.start)
                        .map(|it| vec![Some(it)]),
                };
                marks.extend(values.map(|it| self.mark(item, variable, spot as Spot, &it)));
            }
        }
        marks
    }

    fn mark(&self, item: usize, variable: &Variable, spot: Spot, values: &[Option<i64>]) -> Mark {
        let points = self.seat(item, spot);
        if variable.is_list {
            let meaning = self.list(item, spot, values.iter().copied().map(code).collect());
            return Mark { points, ways: vec![], meaning };
        }
        let symbol = match values {
            [] => self.symbol(item, 1),
            [value, ..] => value.and_then(|it| self.symbol(item, it)),
        };
        if let Some((family, ways)) = self.ways(item, spot, values, symbol.as_deref()) {
            return Mark { points, ways, meaning: Meaning::Fixed(hash_text(family)) };
        }
        // The values that are to be found are taken to be alike, as a Latin square's are.
        let are_names = variable.role == Role::Find || !self.meaningful.contains(&item);
        let meaning = match (values, symbol) {
            ([Some(value)], _) if are_names => Meaning::Name(item, *value as u64),
            (_, Some(symbol)) => Meaning::Fixed(hash_text(symbol)),
            _ => Meaning::Fixed(hash(values.iter().copied().map(code))),
        };
        Mark { points, ways: vec![], meaning }
    }

    fn symbol(&self, item: usize, value: i64) -> Option<String> {
        match self.instance.program.face(item) {
            Some(face) => face.symbol(value).map(String::from),
            None => self.instance.layers.of(item)?.symbol(value),
        }
    }

    fn spots(&self, item: usize) -> SpotKinds {
        self.instance.program.face(item).map_or(SpotKind::Cell.into(), |it| it.spots)
    }

    /// The points of what a clue is about, wherever it may be written.
    fn seat(&self, item: usize, spot: Spot) -> Vec<Point> {
        let board = self.board;
        let kind = board.kind(spot);
        if let Some(way) = self.instance.program.face(item).and_then(|it| run_of(it.look)) {
            return self.points(board.ray(spot, way).take_while(|&cell| !self.is_block(cell)));
        }
        if kind == SpotKind::Region {
            return self.points(board.cells_of(spot));
        }
        let point = board.point(spot);
        let Some(inward) = kind.inward() else { return vec![point] };
        let outward = Some(opposite(inward));
        if self.spots(item).kinds().any(|it| it.inward() == outward) {
            return vec![point];
        }
        // A layer that has one end of a line speaks of the whole of it.
        let length = board.cells_of(spot).len() as i64;
        vec![point, point.moved(inward, 2 * (length + 1))]
    }

    /// The family of a value that turns with the board, and the ways that it points.
    fn ways(
        &self,
        item: usize,
        spot: Spot,
        values: &[Option<i64>],
        symbol: Option<&str>,
    ) -> Option<(&'static str, Vec<Direction>)> {
        let is_named = self.instance.declared(item).values.sort == Sort::Symbol;
        if let Some(sign @ ("<" | ">")) = symbol
            && self.board.kind(spot) == SpotKind::Edge
        {
            // A sign reads from the earlier cell, whether the later is beside it or below.
            let [first, second] = self.board.ends(spot)?;
            let onward = if second == first + self.board.width() { (1, 0) } else { (0, 1) };
            let way = if sign == ">" { onward } else { opposite(onward) };
            return Some(("sign", vec![way]));
        }
        if is_named
            && let [Some(value)] = values
            && let Some((_, way)) = DIRECTIONS.get(*value as usize)
        {
            return Some(("direction", vec![*way]));
        }
        pointing(symbol?, &self.symbols).map(|(family, ways)| (family, ways.to_vec()))
    }

    fn list(&self, item: usize, spot: Spot, numbers: Vec<u64>) -> Meaning {
        let is_before = self.spots(item).is_within(SpotKinds::of([SpotKind::Top, SpotKind::Left]));
        match self.board.kind(spot).inward() {
            Some(way) if is_before => Meaning::Ordered(numbers, way),
            // The file does not say from which end such a list is read.
            Some(_) => {
                let backwards = hash(numbers.iter().rev().copied());
                Meaning::Fixed(backwards.min(hash(numbers)))
            }
            None => Meaning::Fixed(hash(numbers.into_iter().sorted())),
        }
    }
}
