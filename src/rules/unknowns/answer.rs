//! An answer's text: the grid, then a line for each unknown that the grid does not show.

use itertools::Itertools;

use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::{Error, Reason, Result, Stop};
use crate::rules::instance::{Instance, Progress, Reading};
use crate::rules::notation::page::Page;
use crate::rules::notation::settings::split_list;
use crate::rules::pencil::{self, Detail};
use crate::rules::term::Slot;
use crate::text::answer::entries;
use crate::text::{Text, cells, offset};
use crate::wording::{quoted, suggest};

const HINT: &str = "write a line for each unknown, as in `name[index] = value`";

/// Each slot's value, if the answer gives one; or why the answer is not to this puzzle.
type Slots = Result<Vec<Option<i64>>, Reason>;

/// An answer that leaves out the unknowns that the rest leave no doubt about.
pub(super) fn write(instance: &Instance, values: &[i64]) -> String {
    write_with(instance, values, Detail::Implied)
}

/// An answer that states every unknown, as a player's may break the rules that would imply some.
pub(super) fn spell_out(instance: &Instance, values: &[i64]) -> String {
    write_with(instance, values, Detail::SpelledOut)
}

fn write_with(instance: &Instance, values: &[i64], detail: Detail) -> String {
    let slots: Vec<Option<i64>> = values.iter().copied().map(Some).collect();
    let (grids, shown) = if instance.program.is_pencil {
        pencil::write(instance, &slots, detail)
    } else if let Some(symbols) = instance.symbols(&slots) {
        (Some(symbols.write_words()), on_grid(instance, &symbols, Progress::Finished))
    } else {
        (None, vec![None; slots.len()])
    };
    let hidden = instance.slots().filter(|&slot| shown[slot as usize] != slots[slot as usize]);
    let lines = hidden.map(|slot| instance.assignment(slot, values[slot as usize]));
    grids.into_iter().chain(lines).join("\n")
}

/// What a filled grid says of each slot. Where it has no symbol of a layer, it means the one value
/// that has none.
fn on_grid(
    instance: &Instance,
    symbols: &Grid<impl AsRef<str>>,
    progress: Progress,
) -> Vec<Option<i64>> {
    let mut slots = vec![None; instance.start.len()];
    for layer in instance.layers.iter() {
        let Some(first) = instance.declared(layer.item).first_slot else { continue };
        let unwritten = if progress == Progress::Finished { layer.unwritten() } else { None };
        for (slot, value) in (first as usize..).zip(instance.layers.values_in(layer, symbols)) {
            slots[slot] = value.or(unwritten);
        }
    }
    slots
}

fn read_grid(instance: &Instance, text: Text<'_>, progress: Progress) -> Result<Slots> {
    let own = instance.layers.iter().flat_map(|it| it.symbols()).flat_map(str::chars);
    let page = Page::of_answer(&instance.program, own, text, instance.board().size())?;
    instance.layers.check_symbols(&page)?;
    Ok(match mismatch(instance, &page) {
        Some(reason) => Err(reason),
        None => Ok(on_grid(instance, &page.cells, progress)),
    })
}

/// A grid whose unknowns are each a mark or nothing may be answered by a list of the marked cells.
fn read_marks(instance: &Instance, text: Text<'_>, budget: &Budget) -> Result<Option<Slots>> {
    let unknown = instance
        .layers
        .iter()
        .filter_map(|layer| Some((layer, instance.declared(layer.item).first_slot? as usize)));
    let Ok((layer, first)) = unknown.exactly_one() else {
        return Ok(None);
    };
    let Some(board) = &instance.board else {
        return Ok(None);
    };
    let Some(nothing) = layer.unwritten() else {
        return Ok(None);
    };
    if layer.values.len() != 2 {
        return Ok(None);
    }
    let listed = match cells::one_in_each_row(text, board.size()) {
        Some(listed) => listed,
        None => match cells::read_some(text, budget) {
            Err(Stop::Error(_)) => return Ok(None),
            listed => listed?,
        },
    };
    let mark = layer.values.values().find(|&value| value != nothing);
    let mut slots = vec![None; instance.start.len()];
    slots[first..first + layer.cells.len()].fill(Some(nothing));
    for written in listed {
        let cell = written.cell.filter(|&it| board.contains(it));
        match cell.and_then(|cell| layer.cells.place(board.number(cell) as i64)) {
            Some(place) => slots[first + place] = mark,
            None => {
                let why = format!("{} is off the board, whose cells count from 0", written.text);
                return Ok(Some(Err(Reason::new(why))));
            }
        }
    }
    Ok(Some(Ok(slots)))
}

/// What a text says of each slot; or why it is no answer to this puzzle.
pub(super) fn read(
    instance: &Instance,
    text: Text<'_>,
    progress: Progress,
    budget: &Budget,
) -> Result<Result<Reading, Reason>> {
    let assignments = lines_of_assignments(text);
    let mut reading = if instance.has_grid() {
        match read_grids(instance, above(text, assignments.first().copied()), progress, budget)? {
            Ok(reading) => reading,
            Err(reason) => return Ok(Err(reason)),
        }
    } else if assignments.is_empty() {
        return Err(text.fault("the answer gives no unknown a value").hint(HINT).into());
    } else {
        Reading::new(vec![None; instance.start.len()])
    };
    let mut is_stated = vec![false; reading.slots.len()];
    for statement in assignments.into_iter().flat_map(statements) {
        budget.spend(16)?;
        let (slot, value) = assignment(instance, text, statement)?;
        let wrong = |why: String| Ok(Err(Reason::new(why).at([instance.place(slot)])));
        let name = instance.slot_name(slot);
        let domain = instance.domain(slot);
        if domain.place(value).is_none() {
            return wrong(instance.outside(&name, domain, value));
        }
        if is_stated[slot as usize] && reading.slots[slot as usize] != Some(value) {
            return wrong(format!("{} has two values", quoted(name)));
        }
        is_stated[slot as usize] = true;
        reading.slots[slot as usize] = Some(value);
    }
    reading.unseen.retain(|&slot| reading.slots[slot as usize].is_none());
    Ok(Ok(reading))
}

/// The lines such as `name[index] = value`, without any Markdown round them.
fn lines_of_assignments(text: Text<'_>) -> Vec<&str> {
    let is_assignment = |line: &&str| {
        let Some((target, _)) = line.split_once('=') else { return false };
        let name = target.split('[').next().unwrap_or_default().trim();
        name.starts_with(char::is_alphabetic) && !name.contains(' ')
    };
    let lines =
        entries(text).map(|it| it.text.trim().trim_matches(['`', '*']).trim_end_matches('.'));
    lines.filter(is_assignment).collect()
}

/// The part of a text that is above one of its lines, or else all of it.
fn above<'a>(text: Text<'a>, line: Option<&str>) -> Text<'a> {
    let whole = text.as_str();
    let end = match line {
        Some(line) => whole[..offset(whole, line)].rfind(['\n', '\r']).unwrap_or(0),
        None => whole.len(),
    };
    text.narrow(&whole[..end])
}

fn read_grids(
    instance: &Instance,
    text: Text<'_>,
    progress: Progress,
    budget: &Budget,
) -> Result<Result<Reading, Reason>> {
    if instance.program.is_pencil {
        return pencil::read_answer(instance, text, progress, budget);
    }
    let as_grid = read_grid(instance, text, progress);
    if progress == Progress::Finished
        && !matches!(as_grid, Ok(Ok(_)))
        && let Some(as_marks) = read_marks(instance, text, budget)?
    {
        return Ok(as_marks.map(Reading::new));
    }
    Ok(as_grid?.map(Reading::new))
}

/// The assignments of a line, which may have commas or semicolons between them.
fn statements(line: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    let is_cut = move |symbol| {
        depth += i32::from("([".contains(symbol)) - i32::from(")]".contains(symbol));
        depth == 0 && ",;".contains(symbol)
    };
    crate::text::before_comment(line).split(is_cut).map(str::trim).filter(|it| !it.is_empty())
}

fn assignment(instance: &Instance, text: Text<'_>, statement: &str) -> Result<(Slot, i64)> {
    let Some((target, value)) = statement.split_once('=') else {
        return Err(refusal(text, statement, "an assignment").hint(HINT).into());
    };
    let slot = slot_named(instance, text, target.trim())?;
    let value = value.trim();
    let domain = instance.domain(slot);
    let Some(value) = instance.parse(domain.sort, value) else {
        let hint = format!("it takes {}", instance.choices(domain));
        return Err(refusal(text, value, "a value").hint(hint).into());
    };
    Ok((slot, value))
}

/// The slot that an answer calls `name[index]`. The name may be in either letter case.
fn slot_named(instance: &Instance, text: Text<'_>, target: &str) -> Result<Slot> {
    let program = &instance.program;
    let (name, indices) =
        target.strip_suffix(']').and_then(|it| it.split_once('[')).unwrap_or((target, ""));
    let shown = program.variables().filter(|(_, variable)| !variable.is_helper);
    let unknowns = shown.filter_map(|(item, _)| Some((item, instance.declared(item).first_slot?)));
    let exact = unknowns.clone().find(|&(item, _)| program.name(item) == name.trim());
    let in_any_case =
        unknowns.clone().find(|&(item, _)| program.name(item).eq_ignore_ascii_case(name.trim()));
    let Some((item, first_slot)) = exact.or(in_any_case) else {
        let hint = suggest(name, unknowns.map(|(item, _)| program.name(item)));
        return Err(refusal(text, name, "an unknown").hint(hint).into());
    };
    let indices: Vec<&str> = split_list(indices).collect();
    let domains = &instance.declared(item).indices;
    let place = indices.iter().zip(domains).try_fold(0, |place, (index, domain)| {
        Some(place * domain.len() + domain.place(instance.parse(domain.sort, index)?)?)
    });
    match place {
        Some(place) if indices.len() == domains.len() => Ok(first_slot + place as Slot),
        _ => Err(refusal(text, target, "an unknown").hint(HINT).into()),
    }
}

fn refusal(text: Text<'_>, part: &str, what: &str) -> Error {
    text.error(part, format!("{} is not {what}", quoted(part)))
}

/// Why a grid is not this puzzle's: its size, or what it shows of a given layer.
fn mismatch(instance: &Instance, page: &Page<'_>) -> Option<Reason> {
    let (height, width) = page.cells.size();
    let (wanted_height, wanted_width) = instance.board.as_ref()?.size();
    if height != wanted_height || width != wanted_width {
        let why = format!(
            "the answer is {height}×{width}, but the grid is {wanted_height}×{wanted_width}"
        );
        return Some(Reason::new(why));
    }
    let is_changed = |cell: &_| {
        let mut layers = instance.layers.iter().rev();
        let top = layers
            .find_map(|layer| Some((layer, instance.layers.value(layer, page.cells[*cell])?)));
        top.is_some_and(|(layer, value)| {
            let given = layer
                .cells
                .place(page.cells.number(*cell) as i64)
                .and_then(|it| instance.declared(layer.item).data.get(it));
            given.is_some_and(|&given| given != value)
        })
    };
    let changed: Vec<_> = page.cells.cells().filter(is_changed).collect();
    let text = format!("{} is not as the puzzle has it", changed.first()?.name());
    Some(Reason::new(text).at(changed))
}
