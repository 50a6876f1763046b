//! Lays out what shapes a puzzle, its regions and its structural clues, with no thought for an answer.

use itertools::Itertools;

use super::plan::{Content, Part, Plan, Stack};
use super::regions::Cutter;
use super::supplied::Supplied;
use crate::board::{Point, Spot, SpotKind};
use crate::framework::Order;
use crate::protocol::{Result, Stop};
use crate::rules::instance::{Layout, Values};
use crate::rules::interpret::faults;

/// Of so many places, a scattered clue takes the one that is furthest from the others.
const CANDIDATES: usize = 6;

/// For each cell, how many changes may be tried to make a layout as its file wishes.
const REPAIRS: usize = 8;

/// The choices that last for one draft and all that is made of it.
#[derive(Clone)]
pub(super) struct Style {
    /// By stack, the percentage of its spots that should have a structural clue.
    shares: Vec<usize>,
    cutter: Cutter,
}

impl Style {
    /// What the file does not advise is guessed, and is guessed afresh for each draft.
    pub fn new(plan: &Plan<'_>, order: &mut Order<'_>) -> Self {
        let advice = &plan.program.advice;
        let count = plan.structure().count().max(1);
        let plenty = 90 + order.below(21);
        // Larger regions tend to make a harder puzzle, but some rules need a certain number of them.
        let fullness = match order.below(4) {
            0 => 10 + order.below(81),
            _ => [20, 30, 50][plan.level] + order.below(26),
        };
        let share = |stack: &Stack| match advice.share(stack.base().item, plan.level) {
            Some(100) => 100,
            Some(advised) => advised * plenty / 100,
            None if stack.is_of_regions || stack.is_everywhere => 100,
            None => {
                (10 + order.below(20)) * plan.board.values().len()
                    / (count * stack.spots.len().max(plan.board.values().len()))
            }
        };
        let shares = plan.stacks.iter().map(share).collect();
        let side = plan.board.width();
        let guesses =
            [2..=4, 2..=5, 3..=6, 4..=9, 5..=10, side..=side, 2..=2, 2..=(2 * side).max(4) - 2];
        let sizes = plan
            .region_sizes
            .clone()
            .unwrap_or_else(|| guesses[order.below(guesses.len())].clone());
        let has_rectangles =
            advice.has_rectangles || advice.regions.is_none() && order.below(8) == 0;
        Self { shares, cutter: Cutter { sizes, fullness, has_rectangles } }
    }

    /// The stacks of structural clues, each with its share.
    pub fn structure<'p>(&self, plan: &'p Plan<'_>) -> impl Iterator<Item = (&'p Stack, usize)> {
        let stacks = plan.stacks.iter().zip(self.shares.iter().copied());
        stacks.filter(|(stack, _)| stack.is_structural())
    }
}

/// Lays out and varies the layouts of one style.
#[derive(Clone, Copy)]
pub(super) struct Builder<'a> {
    pub plan: &'a Plan<'a>,
    pub supplied: &'a Supplied,
    pub style: &'a Style,
}

impl Builder<'_> {
    /// A layout that has just its regions, and what the setter gives.
    pub fn regions(self, order: &mut Order<'_>) -> Result<Option<Layout>> {
        let Self { plan, supplied, style } = self;
        let regions = if plan.has_regions {
            style.cutter.cut_board(&plan.board, &supplied.regions, order)?
        } else {
            Some(vec![])
        };
        Ok(regions.map(|regions| Layout {
            size: plan.board.size(),
            regions,
            clues: supplied.clues.clone(),
        }))
    }

    /// Adds structural clues at random, but spread out.
    pub fn scatter(self, layout: &mut Layout, order: &mut Order<'_>) {
        let Self { plan, supplied, style } = self;
        for (stack, share) in style.structure(plan) {
            let mut free = vec![];
            for &spot in &stack.spots {
                match supplied.demand(plan, stack, spot) {
                    Some(true) => self.put(layout, stack, spot, order),
                    None if plan.orbit(stack, spot).iter().all(|&it| it >= spot) => free.push(spot),
                    _ => {}
                }
            }
            let mut placed: Vec<Point> = vec![];
            for _ in 0..(free.len() * share + order.below(100)) / 100 {
                let room = |&at: &usize| {
                    let point = plan.board.point(free[at]);
                    placed.iter().map(|other| other.distance(point)).min()
                };
                let candidates = order.some(CANDIDATES, free.len());
                let Some(roomiest) = candidates.into_iter().max_by_key(room) else { break };
                let spot = free.swap_remove(roomiest);
                placed.extend(plan.orbit(stack, spot).iter().map(|&it| plan.board.point(it)));
                self.put(layout, stack, spot, order);
            }
        }
        self.tidy(layout);
    }

    /// Gives a spot and its images a new structural clue, where they may have one.
    fn put(self, layout: &mut Layout, stack: &Stack, spot: Spot, order: &mut Order<'_>) {
        for spot in self.plan.orbit(stack, spot) {
            let is_taken = |other: &Stack| {
                other.base().item != stack.base().item
                    && other.is_of_regions == stack.is_of_regions
                    && layout.clues.contains_key(&(other.base().item, spot))
            };
            if self.supplied.demand(self.plan, stack, spot) == Some(false)
                || self.plan.structure().any(is_taken)
            {
                continue;
            }
            for part in stack.parts.iter().filter(|part| !part.is_loose) {
                if !self.supplied.clues.contains_key(&(part.item, spot)) {
                    layout.clues.insert((part.item, spot), self.random_values(part, order));
                }
            }
        }
    }

    fn remove(self, layout: &mut Layout, stack: &Stack, spot: Spot) {
        for spot in self.plan.orbit(stack, spot) {
            if self.supplied.demand(self.plan, stack, spot) != Some(true) {
                for part in stack.parts.iter() {
                    layout.clues.remove(&(part.item, spot));
                }
            }
        }
    }

    /// A clue's number stays hidden until there is an answer to read it from.
    fn random_values(self, part: &Part, order: &mut Order<'_>) -> Values {
        let is_clue = self.plan.program.is_clue(part.item);
        match part.content {
            Content::Mark => vec![],
            Content::Numbers if is_clue => vec![None],
            Content::Numbers => {
                let count = part.bounds.end().abs_diff(*part.bounds.start()) as usize + 1;
                let number = part.bounds.start() + order.below(count) as i64;
                vec![part.values.place(number).map(|_| number)]
            }
            Content::Symbol => {
                // A `given` has its first value wherever nothing is written.
                let first = usize::from(!is_clue).min(part.values.len() - 1);
                vec![Some(part.values.get(first + order.below(part.values.len() - first)))]
            }
        }
    }

    /// Moves each region's clue to its first cell, unless the setter wrote it.
    fn tidy(self, layout: &mut Layout) {
        for stack in self.plan.stacks.iter().filter(|stack| stack.is_of_regions) {
            let first_of = |layout: &Layout, cell: Spot| {
                layout.regions.iter().position(|&it| it == layout.regions[cell])
            };
            for part in &stack.parts {
                let written = layout.spots_of(part.item).collect_vec();
                let started = written.iter().filter(|&&it| self.supplied.has_clue(stack, it));
                let started = started.map(|&cell| layout.regions[cell]).collect_vec();
                for cell in written.into_iter().filter(|&it| !self.supplied.has_clue(stack, it)) {
                    let values = layout.clues.remove(&(part.item, cell));
                    if !started.contains(&layout.regions[cell])
                        && let Some(first) = first_of(layout, cell)
                        && let Some(values) = values
                    {
                        layout.clues.insert((part.item, first), values);
                    }
                }
            }
        }
    }

    /// A layout that differs near a point.
    pub fn vary(
        self,
        layout: &Layout,
        near: Point,
        order: &mut Order<'_>,
    ) -> Result<Option<Layout>> {
        let plan = self.plan;
        let stacks =
            self.style.structure(plan).filter(|(stack, _)| !stack.is_of_regions).collect_vec();
        let choices = stacks.len() + usize::from(plan.has_regions);
        if choices == 0 {
            return Ok(None);
        }
        order.budget.spend(8 * layout.clues.len() + layout.regions.len())?;
        let mut varied = layout.clone();
        match stacks.get(order.below(choices)) {
            Some(&(stack, share)) => self.vary_clues(&mut varied, stack, share, near, order),
            None => self.vary_regions(&mut varied, near, order)?,
        }
        Ok((varied != *layout).then_some(varied))
    }

    /// Cuts the regions near a point afresh, if it can. Where every region has a clue, a new one gets one.
    fn vary_regions(self, layout: &mut Layout, near: Point, order: &mut Order<'_>) -> Result<()> {
        let Self { plan, supplied, style } = self;
        let reach = if order.below(2) == 0 { 1 } else { 2 };
        let cells = self.near(plan.board.all(SpotKind::Cell), near, reach);
        let cell = cells[order.below(cells.len())];
        let recut =
            style.cutter.vary(&plan.board, &layout.regions, &supplied.regions, cell, order)?;
        let Some(regions) = recut else { return Ok(()) };
        layout.regions = regions;
        for (stack, share) in style.structure(plan) {
            if !stack.is_of_regions || share != 100 {
                continue;
            }
            for &cell in &stack.spots {
                let is_first = !layout.regions[..cell].contains(&layout.regions[cell]);
                if is_first && !layout.clues.contains_key(&(stack.base().item, cell)) {
                    self.put(layout, stack, cell, order);
                }
            }
        }
        self.tidy(layout);
        Ok(())
    }

    /// The spots within a distance of a point or, failing that, the nearest. There must be some.
    fn near(
        self,
        spots: impl Iterator<Item = Spot> + Clone,
        point: Point,
        reach: i64,
    ) -> Vec<Spot> {
        let distance = |spot: Spot| self.plan.board.point(spot).distance(point);
        let reach = spots.clone().map(distance).min().unwrap_or(0).max(reach);
        spots.filter(|&spot| distance(spot) <= reach).collect()
    }

    /// Adds a clue, or moves, changes or removes one. Their number stays near to the share.
    fn vary_clues(
        self,
        layout: &mut Layout,
        stack: &Stack,
        share: usize,
        near: Point,
        order: &mut Order<'_>,
    ) {
        if stack.spots.is_empty() {
            return;
        }
        let written = layout.spots_of(stack.base().item).collect_vec();
        let free =
            written.iter().copied().filter(|spot| !self.plan.headings.contains(spot)).collect_vec();
        let wanted = share * (stack.spots.len() - self.plan.headings.len().min(stack.spots.len()));
        let may_add = 100 * free.len() < wanted * 3 / 2 + 100;
        let may_remove = 100 * free.len() > wanted * 2 / 3;
        let reach = 1 + order.below(4) as i64;
        let pick = |spots: &[Spot], point, reach, order: &mut Order<'_>| {
            let near = self.near(spots.iter().copied(), point, reach);
            near[order.below(near.len())]
        };
        let way = order.below(4);
        if stack.is_everywhere || free.is_empty() || way == 0 && may_add {
            return self.put(layout, stack, pick(&stack.spots, near, reach.min(2), order), order);
        }
        let old = pick(&free, near, reach, order);
        self.remove(layout, stack, old);
        if way != 1 || !may_remove {
            let new = pick(&stack.spots, self.plan.board.point(old), 2, order);
            self.put(layout, stack, new, order);
        }
    }

    /// Varies a layout until it is as its file expects and wishes, as far as can be told without an answer.
    pub fn repair(self, mut layout: Layout, order: &mut Order<'_>) -> Result<Option<Layout>> {
        let Some(mut faults) = self.faults(&layout, order)? else { return Ok(None) };
        let mut idle = 0;
        for _ in 0..REPAIRS * self.plan.board.values().len() {
            if faults.is_empty() || idle > 2 * self.plan.board.values().len() {
                break;
            }
            idle += 1;
            let spots = &faults[order.below(faults.len())];
            let near = point_among(self.plan, &layout, spots, order);
            let Some(varied) = self.vary(&layout, near, order)? else { continue };
            if let Some(new) = self.faults(&varied, order)?.filter(|new| new.len() <= faults.len())
            {
                if new.len() < faults.len() {
                    idle = 0;
                }
                layout = varied;
                faults = new;
            }
        }
        Ok(faults.is_empty().then_some(layout))
    }

    /// `None` if the file's types have no sense for the layout.
    pub fn faults(self, layout: &Layout, order: &Order<'_>) -> Result<Option<Vec<Vec<Spot>>>> {
        let wishes = self.plan.early_wishes().collect_vec();
        if wishes.is_empty() {
            return Ok(Some(vec![]));
        }
        match self.plan.instance(layout, order.budget) {
            Ok(instance) => {
                faults(&instance, &wishes, &instance.start, usize::MAX, order.budget).map(Some)
            }
            Err(Stop::Error(_)) => Ok(None),
            Err(limit) => Err(limit),
        }
    }
}

/// A random point among some spots, or anywhere if there are none.
pub(super) fn point_among(
    plan: &Plan<'_>,
    layout: &Layout,
    spots: &[Spot],
    order: &mut Order<'_>,
) -> Point {
    let board = &plan.board;
    let Some(&spot) = spots.get(order.below(spots.len().max(1))) else {
        return board.point(order.below(board.values().len()));
    };
    let Some(region) = spot.checked_sub(board.all(SpotKind::Region).start) else {
        return board.point(spot);
    };
    let cells = layout.regions.iter().positions(|&it| it == region).collect_vec();
    board.point(cells[order.below(cells.len())])
}
