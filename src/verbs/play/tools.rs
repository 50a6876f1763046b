//! The tools for a constraint puzzle's layers, and what their strokes do to the work.

use hashbrown::HashSet;
use itertools::Itertools;

use super::work::Work;
use crate::framework::{Field, Pick};
use crate::grid::Cell;
use crate::protocol::{Gesture, NEW_REGION, Result, Stroke, Tool};
use crate::text::Text;
use crate::wording::quoted;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Choose,
    Pencil,
    RuleOut,
    /// Draws a division's borders round the cells that it is dragged over.
    Divide,
}

pub(super) struct Toolbox<'f> {
    /// Without what they hold.
    tools: Vec<Tool>,
    /// By tool, its layer's fields and what it does to them.
    uses: Vec<(&'f [Field], Purpose)>,
}

impl<'f> Toolbox<'f> {
    pub fn new(fields: &'f [Field]) -> Self {
        let mut toolbox = Self { tools: vec![], uses: vec![] };
        for layer in fields.chunk_by(|a, b| a.layer == b.layer) {
            let Field { layer: name, gesture, parts, .. } = &layer[0];
            toolbox.add(Tool::new(name, *gesture), layer, Purpose::Choose);
            if *gesture == Gesture::Write {
                toolbox.add(Tool::new("pencil marks", Gesture::Pencil), layer, Purpose::Pencil);
                toolbox.add(Tool::new("ruled out", Gesture::Pencil), layer, Purpose::RuleOut);
            } else if parts.is_some() {
                toolbox.add(Tool::for_regions(cells_of(layer)), layer, Purpose::Divide);
            }
        }
        toolbox
    }

    fn add(&mut self, mut tool: Tool, layer: &'f [Field], purpose: Purpose) {
        if self.tools.iter().any(|it| it.name == tool.name) {
            tool.name = format!("{} of {}", tool.name, layer[0].layer);
        }
        if purpose != Purpose::Divide {
            tool.places = layer.iter().map(|field| field.place.clone()).collect();
            for Pick { name, key, .. } in &layer[0].picks {
                match name.parse() {
                    Ok(number) if layer[0].gesture == Gesture::Write => tool.offer_number(number),
                    _ => tool.offer(name, key),
                }
            }
        }
        self.tools.push(tool);
        self.uses.push((layer, purpose));
    }

    /// The tools, each with what the work holds.
    pub fn into_tools(mut self, work: &Work<'_>) -> Vec<Tool> {
        for (tool, &(layer, purpose)) in self.tools.iter_mut().zip(&self.uses) {
            for field in layer {
                let picks = field.picks.iter();
                let held: Vec<&Pick> = match (purpose, work.chosen(field)) {
                    (Purpose::Choose, Some(chosen)) => vec![&field.picks[chosen]],
                    (Purpose::Pencil, None) => picks
                        .zip(work.candidates(field))
                        .filter_map(|(pick, is_shown)| is_shown.then_some(pick))
                        .collect(),
                    (Purpose::RuleOut, None) => picks.filter(|it| work.is_ruled_out(it)).collect(),
                    _ => vec![],
                };
                if !held.is_empty() {
                    tool.held
                        .insert(field.place.clone(), held.iter().map(|it| &it.name).join(", "));
                }
            }
        }
        self.tools
    }

    /// Takes one line of an action: a tool's stroke, or else a statement.
    pub fn take(&self, line: Text<'_>, work: &mut Work<'_>) -> Result<()> {
        let Some(Stroke { tool: Some(tool), place, value }) =
            Stroke::read(line.as_str(), &self.tools)
        else {
            return work.take(line);
        };
        let (layer, purpose) = self.uses[tool];
        if purpose == Purpose::Divide {
            return divide(layer, place, value, line, work);
        }
        let Some(field) = layer.iter().find(|it| it.place == place) else {
            return Err(line.error(place, "nothing is to be found at this place").into());
        };
        let number = |name: &str| {
            let message = || format!("{} cannot be {}", work.puzzle.name_of(place), quoted(name));
            let found = field.picks.iter().position(|it| it.name == name);
            found.ok_or_else(|| line.error(name, message()))
        };
        let names = value.split(", ").filter(|it| !it.is_empty());
        let picked: Vec<usize> = names.map(number).try_collect()?;
        match (purpose, &picked[..]) {
            (Purpose::Choose, [] | [_]) => choose(field, picked.first().copied(), line, work),
            (Purpose::Choose, _) => Err(line.error(value, "a place has one value").into()),
            _ => note(field, &picked, purpose, line, work),
        }
    }
}

fn cells_of(borders: &[Field]) -> impl Iterator<Item = Cell> {
    borders.iter().filter_map(|field| field.parts).flatten().sorted().dedup()
}

fn choose(field: &Field, pick: Option<usize>, line: Text<'_>, work: &mut Work<'_>) -> Result<()> {
    if let Some(old) = work.chosen(field) {
        for mark in &field.picks[old].marks {
            work.erase(mark.claim());
        }
    }
    if let Some(new) = pick {
        for mark in &field.picks[new].marks {
            work.add(mark.clone(), line)?;
        }
    }
    Ok(())
}

/// Pencils in just some picks, or rules just those out. To erase the pencil marks erases both sorts, since
/// what is ruled out leaves the rest on show.
fn note(
    field: &Field,
    picked: &[usize],
    purpose: Purpose,
    line: Text<'_>,
    work: &mut Work<'_>,
) -> Result<()> {
    choose(field, None, line, work)?;
    for (at, pick) in field.picks.iter().enumerate() {
        let Some(mark) = pick.sole_value() else { continue };
        let Some(denial) = work.denial(pick) else { continue };
        match (purpose, picked.contains(&at)) {
            (Purpose::RuleOut, true) => work.add(denial, line)?,
            (Purpose::RuleOut, false) => work.erase(denial.claim()),
            (_, true) => {
                work.erase(denial.claim());
                work.pencil(mark.clone());
            }
            (_, false) if picked.is_empty() => {
                work.erase(denial.claim());
                work.rub_out(mark);
            }
            (_, false) => work.rub_out(mark),
        }
    }
    Ok(())
}

/// Puts borders round a cell, but for those towards the region that it joins.
fn divide(
    borders: &[Field],
    place: &str,
    value: &str,
    line: Text<'_>,
    work: &mut Work<'_>,
) -> Result<()> {
    let named = |name: &str| {
        let cell = cells_of(borders).find(|cell| cell.to_string() == name);
        cell.ok_or_else(|| line.error(name, format!("{} is no cell", quoted(name))))
    };
    let cell = named(place)?;
    let region =
        if value == NEW_REGION { HashSet::new() } else { region_of(named(value)?, borders, work) };
    for field in borders {
        let Some(parted) = field.parts.filter(|it| it.contains(&cell)) else { continue };
        let is_inner = parted.iter().any(|it| *it != cell && region.contains(it));
        choose(field, (!is_inner).then_some(BORDER), line, work)?;
    }
    Ok(())
}

/// Of a division's two picks, the one that is drawn comes first.
const BORDER: usize = 0;

/// The cells that no border parts from one.
fn region_of(cell: Cell, borders: &[Field], work: &Work<'_>) -> HashSet<Cell> {
    let open =
        borders.iter().filter(|it| work.chosen(it) != Some(BORDER)).filter_map(|it| it.parts);
    let neighbours = open.flat_map(|[a, b]| [(a, b), (b, a)]).into_group_map();
    let mut region = HashSet::new();
    let mut waiting = vec![cell];
    while let Some(cell) = waiting.pop() {
        if region.insert(cell) {
            waiting.extend(neighbours.get(&cell).into_iter().flatten());
        }
    }
    region
}
