//! Draws answers that look well, and redraws a part of one.
//!
//! Left to itself, a solver draws a tiny loop, or shades one corner. So the canvas walks from solution to
//! solution: wherever a layer is too thin or too thick, it holds the rest still and asks for a change there.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{Mirrors, Point};
use crate::constraint::{Fact, Model, Sample, Sampler, Solution, Var};
use crate::framework::Order;
use crate::protocol::Result;

/// The conflicts that the solver may meet: for a whole answer; for one to a layout that may well have none, and
/// is quickly replaced, for each cell; and for a change to an answer.
const CONFLICTS_FOR_WHOLE: u16 = 5000;
const CONFLICTS_FOR_CELL: u16 = 4;
const CONFLICTS_FOR_CHANGE: u16 = 60;

/// A layer's thickness is measured over an area in which it should have about this much.
const MEASURED: usize = 6;

/// How often each place is tried, at most and on average.
const TRIES: usize = 4;

/// The most work that goes into evening out a layer, for each cell of a small board, in looks at the clock.
const WORK_FOR_CELL: u64 = 24;

/// After so many failures to start something in an empty area, a layer is taken to grow only from itself.
const TRIES_FROM_NOTHING: usize = 8;

/// How often an area is widened when nothing in it can change.
const WIDENINGS: usize = 6;

/// Variables of one sort, each at its point of the board.
pub(crate) struct Layer {
    pub places: Vec<(Var, Point)>,
    /// The values to draw from.
    pub values: Range<usize>,
    /// The value that leaves a place empty, and the percentage of places that should have another.
    pub share: Option<(usize, usize)>,
    /// Whether that percentage should hold all over the board.
    pub is_even: bool,
}

pub(crate) struct Canvas<'b> {
    sampler: Sampler<'b>,
    layers: Vec<Layer>,
    mirrors: Mirrors,
}

impl Layer {
    fn random_value(&self, order: &mut Order<'_>) -> usize {
        let mut values = self.values.clone().collect_vec();
        if let Some((empty, percent)) = self.share {
            values.retain(|&value| value != empty);
            if values.is_empty() || order.below(100) >= percent {
                return empty;
            }
        }
        values[order.below(values.len())]
    }

    /// The least distance within which the middle of the layer should have enough to measure.
    fn reach(&self) -> i64 {
        let percent = self.share.map_or(100, |(_, percent)| percent);
        let middle = self.places.len() / 2;
        let widest = |from: Point| {
            let distances = self.places.iter().map(|(_, point)| point.distance(from));
            distances.k_smallest(100 * MEASURED / percent.max(1)).last()
        };
        let some = self.places.iter().skip(middle).take(32);
        some.filter_map(|&(_, point)| widest(point)).min().unwrap_or(0).max(3)
    }

    /// How much it has within a distance of a point, and by how many hundredths that is too much.
    fn excess(
        &self,
        centre: Point,
        reach: i64,
        value_of: impl Fn(Var) -> Option<usize>,
    ) -> (i64, i64) {
        let Some((empty, percent)) = self.share else { return (0, 0) };
        let mut filled = 0;
        let mut wanted = 0;
        for &(var, _) in self.places.iter().filter(|(_, point)| point.distance(centre) <= reach) {
            filled += i64::from(value_of(var).is_some_and(|value| value != empty));
            wanted += percent as i64;
        }
        (filled, 100 * filled - wanted)
    }
}

impl<'b> Canvas<'b> {
    /// A change at one point is free to show at its images too.
    pub fn new(model: Model<'b>, layers: Vec<Layer>, mirrors: Mirrors) -> Result<Self> {
        Ok(Self { sampler: Sampler::new(model)?, layers, mirrors })
    }

    /// A random answer. With `is_trial`, it gives up soon.
    pub fn draw(&mut self, is_trial: bool, order: &mut Order<'_>) -> Result<Sample> {
        for layer in &self.layers {
            for &(var, _) in &layer.places {
                self.sampler.lean(var, layer.random_value(order));
            }
        }
        let for_trial =
            CONFLICTS_FOR_CELL.saturating_mul(order.cells().try_into().unwrap_or(u16::MAX));
        let conflicts = if is_trial { for_trial } else { CONFLICTS_FOR_WHOLE };
        let mut answer = match self.sampler.sample(&[], &[], conflicts)? {
            Sample::Found(answer) => answer,
            other => return Ok(other),
        };
        for layer in 0..self.layers.len() {
            answer = self.even_out(layer, answer, order)?;
        }
        Ok(Sample::Found(answer))
    }

    fn even_out(
        &mut self,
        at: usize,
        mut answer: Solution,
        order: &mut Order<'_>,
    ) -> Result<Solution> {
        let layer = &self.layers[at];
        if !layer.is_even {
            return Ok(answer);
        }
        let Some((empty, _)) = layer.share else { return Ok(answer) };
        let places = layer.places.clone();
        let reach = layer.reach();
        let mut waiting = (0..places.len()).collect_vec();
        let mut tries = vec![0; places.len()];
        let mut failures_from_nothing = 0;
        let cells = order.cells() as u64;
        let last_poll = order.budget.polls() + WORK_FOR_CELL * cells * cells.div_ceil(100);
        while !waiting.is_empty() && order.budget.polls() < last_poll {
            let next = waiting.swap_remove(order.below(waiting.len()));
            let (var, point) = places[next];
            order.budget.spend(places.len() / 4)?;
            let (filled, excess) = self.layers[at].excess(point, reach, |var| Some(answer[var]));
            let is_empty = answer[var] == empty;
            let would_help = if is_empty { excess < -100 } else { excess > 100 };
            if !would_help || filled == 0 && failures_from_nothing >= TRIES_FROM_NOTHING {
                continue;
            }
            tries[next] += 1;
            let change = if is_empty { !var.is(empty) } else { var.is(empty) };
            let fixed = self.hold(point, 3 + order.below(2) as i64, &|var| Some(answer[var]));
            let Sample::Found(changed) =
                self.sampler.sample(&fixed, &[change], CONFLICTS_FOR_CHANGE)?
            else {
                failures_from_nothing += usize::from(filled == 0);
                continue;
            };
            let (_, new_excess) = self.layers[at].excess(point, reach, |var| Some(changed[var]));
            let others = &self.layers[..at];
            if new_excess.abs() < excess.abs()
                && stay_even(others, &|var| Some(answer[var]), &changed, point)
            {
                answer = changed;
                for (near, (_, other)) in places.iter().enumerate() {
                    let is_due = other.distance(point) <= reach + 1 && tries[near] < TRIES;
                    if is_due && !waiting.contains(&near) {
                        waiting.push(near);
                    }
                }
            }
        }
        Ok(answer)
    }

    /// The facts that hold an answer still, but for an area and its images. There it leans to the answer.
    fn hold(
        &mut self,
        centre: Point,
        reach: i64,
        value_of: &dyn Fn(Var) -> Option<usize>,
    ) -> Vec<Fact> {
        let centres = self.mirrors.images(centre);
        let mut fixed = vec![];
        for &(var, point) in self.layers.iter().flat_map(|layer| &layer.places) {
            let Some(value) = value_of(var) else { continue };
            if centres.iter().any(|&centre| point.distance(centre) <= reach) {
                self.sampler.lean(var, value);
            } else {
                fixed.push(var.is(value));
            }
        }
        fixed
    }

    /// An answer that is like some values but for an area. The values, by variable, need be no answer.
    /// With `must_differ`, it is not the same at the area's middle.
    pub fn redraw(
        &mut self,
        values: &[Option<usize>],
        centre: Point,
        must_differ: bool,
        order: &mut Order<'_>,
    ) -> Result<Option<Solution>> {
        let value_of = |var: Var| values.get(var.number()).copied().flatten();
        let reach = 2 + order.below(3) as i64;
        let mut fixed = self.hold(centre, reach, &value_of);
        let mut changes = vec![];
        let mut points = vec![centre; values.len()];
        for layer in &self.layers {
            for &(var, point) in &layer.places {
                points[var.number()] = point;
                let distance = point.distance(centre);
                if value_of(var).is_none()
                    || must_differ && distance <= reach && order.below(4) == 0
                {
                    self.sampler.lean(var, layer.random_value(order));
                }
                if must_differ && distance <= 2 {
                    changes.extend(value_of(var).map(|value| !var.is(value)));
                }
            }
        }
        // A few changes to choose from make it likely that one can be had, and unlikely that it is always the same.
        let changes = order.some(3, changes.len()).into_iter().map(|at| changes[at]).collect_vec();
        for _ in 0..WIDENINGS {
            let mut barring = match self.sampler.sample(&fixed, &changes, CONFLICTS_FOR_CHANGE)? {
                Sample::Found(answer) => {
                    return Ok(
                        stay_even(&self.layers, &value_of, &answer, centre).then_some(answer)
                    );
                }
                Sample::Barred(barring) if !barring.is_empty() => barring,
                _ => break,
            };
            barring.sort_by_key(|fact| points[fact.unknown()].distance(centre));
            barring.truncate((barring.len() / 2).max(4));
            for fact in &barring {
                self.sampler.lean_to(*fact);
            }
            fixed.retain(|fact| !barring.contains(fact));
        }
        Ok(None)
    }
}

/// Whether a change leaves each layer about as thick round a point as it should be, or as it was.
fn stay_even(
    layers: &[Layer],
    before: &dyn Fn(Var) -> Option<usize>,
    after: &Solution,
    centre: Point,
) -> bool {
    layers.iter().filter(|layer| layer.is_even).all(|layer| {
        let reach = layer.reach() + 1;
        let (filled, was) = layer.excess(centre, reach, before);
        let (_, is) = layer.excess(centre, reach, |var| Some(after[var]));
        let wanted = 100 * filled - was;
        is.abs() <= was.abs().max(wanted / 4).max(120)
    })
}
