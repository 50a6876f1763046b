//! What a setter gives of a puzzle that is to be finished.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::plan::{Plan, Stack};
use crate::board::{Spot, SpotKind};
use crate::framework::Order;
use crate::ordered::IndexSet;
use crate::protocol::{Error, Result, Source};
use crate::rules::instance::{Instance, Layout, Values};
use crate::rules::notation::page::{BLANKS, Page};
use crate::rules::notation::settings;
use crate::rules::notation::sheet::Sheet;
use crate::rules::syntax::Program;
use crate::rules::unknowns::read_picture;
use crate::rules::value::Sort;
use crate::rules::{link, pencil};
use crate::text::{Cut, Text};

#[derive(Default)]
pub(super) struct Supplied {
    /// As in a layout. A number that is hidden is left to be filled in.
    pub clues: BTreeMap<(usize, Spot), Values>,
    /// By cell, its region, if it has one already. Empty if none has.
    pub regions: Vec<Option<usize>>,
    /// The kind of spot that a pattern is of, and the spots that must have a clue.
    pattern: Option<(SpotKind, Vec<Spot>)>,
    /// By slot of the bare puzzle, the value that the answer must have.
    pub picture: Option<Vec<Option<i64>>>,
}

fn numbered<'a>(labels: impl Iterator<Item = Option<&'a str>>) -> Vec<Option<usize>> {
    let mut seen = IndexSet::default();
    labels.map(|label| Some(seen.insert_full(label?).0)).collect()
}

/// A pattern is of the corners if a kind has clues there and none in its cells.
fn kind_of_pattern(program: &Program) -> SpotKind {
    let clues = program.faces.iter().filter(|face| program.is_clue(face.item));
    let has = |kind| clues.clone().any(|face| face.spots.has(kind));
    if has(SpotKind::Corner) && !has(SpotKind::Cell) { SpotKind::Corner } else { SpotKind::Cell }
}

impl Supplied {
    /// One that has all the clues of a layout.
    pub fn keeping(layout: &Layout) -> Self {
        Self { clues: layout.clues.clone(), ..Self::default() }
    }

    /// Reads the start, and gives the order the size of what there is. The start's lines join `settings`.
    pub fn read(
        program: &Arc<Program>,
        settings: &mut Map<String, Json>,
        order: &mut Order<'_>,
    ) -> Result<Self> {
        let mut supplied = Self::default();
        if let Some(start) = order.start.clone() {
            let start = Text::new(&start, Source::Puzzle)?;
            let size = link::read_through(program, start, |start| {
                let size = if program.is_pencil {
                    supplied.read_parts(program, start)?
                } else {
                    supplied.read_grid(program, start, settings, order)?
                };
                for setting in settings::stated(program, start)? {
                    settings.insert(program.name(setting.item).into(), setting.value.into());
                }
                Ok(size)
            })?;
            if let Some(size) = size {
                order.take_size(size, "the start")?;
            }
        }
        if let Some((height, width)) = order.pattern.as_ref().map(|it| it.size()) {
            let extra = usize::from(kind_of_pattern(program) == SpotKind::Corner);
            order.take_size((height - extra, width - extra), "the pattern")?;
        }
        if !order.has_size()
            && let Some(picture) = order.picture.clone()
        {
            let picture = Text::new(&picture, Source::Answer)?;
            let size = if program.is_pencil {
                Some(pencil::size_of_answer(program, picture)?)
            } else {
                Page::of_puzzle(program, picture, &[], Cut::Usual)?.map(|it| it.cells.size())
            };
            if let Some(size) = size {
                order.take_size(size, "the picture")?;
            }
        }
        Ok(supplied)
    }

    fn read_parts(&mut self, program: &Program, start: Text<'_>) -> Result<Option<(usize, usize)>> {
        let lines: Vec<&str> = settings::stated(program, start)?.iter().map(|it| it.line).collect();
        let Some(sheet) = Sheet::read_start(program, start, &lines)? else { return Ok(None) };
        for entry in &sheet.entries {
            self.clues.insert((entry.item, entry.clue.written_at), entry.clue.values.clone());
        }
        self.regions = numbered(sheet.started_regions.iter().copied());
        Ok(Some(sheet.board.size()))
    }

    fn read_grid(
        &mut self,
        program: &Arc<Program>,
        start: Text<'_>,
        settings: &Map<String, Json>,
        order: &Order<'_>,
    ) -> Result<Option<(usize, usize)>> {
        let (instance, Some(page)) = Instance::read_draft(program, start, settings, order.budget)?
        else {
            return Ok(None);
        };
        for layer in instance.layers.iter() {
            let symbols = page.cells.values();
            let value = |symbol: &str| {
                if symbol == "." { None } else { instance.layers.value(layer, symbol) }
            };
            if layer.values.sort == Sort::Label {
                let label = |symbol: &&str| {
                    let is_blank = *symbol != "0" && BLANKS.contains(symbol);
                    if is_blank { None } else { Some(instance.labels.name(value(symbol)?)) }
                };
                self.regions = numbered(symbols.iter().map(label));
                continue;
            }
            for (cell, symbol) in symbols.iter().enumerate() {
                if let Some(value) = value(symbol) {
                    self.clues.insert((layer.item, cell), vec![Some(value)]);
                }
            }
        }
        Ok(Some(page.cells.size()))
    }

    /// Reads the pattern and the picture, and fails if the start cannot be part of a puzzle.
    pub fn fit(&mut self, plan: &Plan<'_>, order: &Order<'_>) -> Result<()> {
        let refuse = |message: String| Err(Error::new(Source::Option, message).into());
        if let Some(picture) = &order.picture {
            let picture = Text::new(picture, Source::Answer)?;
            self.picture = Some(read_picture(&plan.bare, picture, order.budget)?);
        }
        if let Some(pattern) = &order.pattern {
            let kind = kind_of_pattern(plan.program);
            let first = plan.board.all(kind).start;
            let takes_pattern = |stack: &Stack| {
                stack.has_spot(first) && !stack.is_of_regions && !stack.is_everywhere
            };
            if plan.givens.is_empty() && !plan.stacks.iter().any(takes_pattern) {
                return refuse("this kind has no clues in its cells for a pattern to place".into());
            }
            let marked =
                plan.board.all(kind).zip(pattern.values()).filter(|&(_, &is_marked)| is_marked);
            self.pattern = Some((kind, marked.map(|(spot, _)| spot).collect()));
        }
        for (&(item, spot), values) in &self.clues {
            let domain = &plan.bare.declared(item).values;
            if let Some(&stray) = values.iter().flatten().find(|&&it| domain.place(it).is_none()) {
                let why = plan.bare.outside(plan.program.name(item), domain, stray);
                return refuse(format!(
                    "the start cannot be used at {}: {why}",
                    plan.board.name(spot)
                ));
            }
        }
        for region in 0..self.regions.iter().flatten().max().map_or(0, |last| last + 1) {
            let cells: Vec<Spot> =
                (0..self.regions.len()).filter(|&it| self.regions[it] == Some(region)).collect();
            if plan.board.parts(&cells).len() > 1 {
                return refuse(format!(
                    "the start's region at {} is in several pieces",
                    plan.board.name(cells[0])
                ));
            }
        }
        Ok(())
    }

    /// Whether the pattern says that a spot has a clue, or has none; unless it says nothing of the spot.
    pub fn pattern_at(&self, plan: &Plan<'_>, spot: Spot) -> Option<bool> {
        let (_, marked) =
            self.pattern.as_ref().filter(|(kind, _)| *kind == plan.board.kind(spot))?;
        Some(marked.binary_search(&spot).is_ok())
    }

    pub fn is_empty(&self) -> bool {
        self.clues.is_empty()
            && self.regions.is_empty()
            && self.pattern.is_none()
            && self.picture.is_none()
    }

    pub fn marked(&self) -> &[Spot] {
        self.pattern.as_ref().map_or(&[], |(_, marked)| marked)
    }

    pub fn has_clue(&self, stack: &Stack, spot: Spot) -> bool {
        self.clues.contains_key(&(stack.base().item, spot))
    }

    pub fn has_any_clue(&self, spot: Spot) -> bool {
        self.clues.keys().any(|&(_, written_at)| written_at == spot)
    }

    /// Whether a spot must have a structural clue of a stack, or must not; unless that is free.
    pub fn demand(&self, plan: &Plan<'_>, stack: &Stack, spot: Spot) -> Option<bool> {
        if self.has_clue(stack, spot) || plan.headings.contains(&spot) {
            return Some(true);
        }
        if stack.is_everywhere || stack.is_of_regions {
            return None;
        }
        if self.has_any_clue(spot) {
            return Some(false);
        }
        // Where there are several stacks, the first takes the pattern.
        let is_first =
            plan.structure().next().is_some_and(|it| it.base().item == stack.base().item);
        Some(self.pattern_at(plan, spot)? && is_first)
    }
}
