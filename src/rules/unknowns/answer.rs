//! An answer's text: the grid, then a line for each unknown that the grid does not show.

use itertools::Itertools;

use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::{Reason, Result, Stop};
use crate::rules::instance::{Instance, Reading};
use crate::rules::notation::page::Page;
use crate::rules::notation::settings::split_list;
use crate::rules::pencil;
use crate::text::answer::entries;
use crate::text::{Text, cells, offset};
use crate::wording::{quoted, suggest};

const HINT: &str = "write a line for each unknown, as in `name[index] = value`";

/// Each slot's value, if the answer gives one; or why the answer is not to this puzzle.
type Slots = Result<Vec<Option<i64>>, Reason>;

/// `spells_out` asks for a line even for an unknown that the rest leave no doubt about.
pub(super) fn write(instance: &Instance, values: &[i64], spells_out: bool) -> String {
    let slots: Vec<Option<i64>> = values.iter().copied().map(Some).collect();
    let (grids, shown) = match instance.symbols(&slots) {
        _ if instance.program.is_pencil => pencil::write(instance, &slots, spells_out),
        Some(symbols) => (Some(symbols.write_words()), on_grid(instance, &symbols, true)),
        None => (None, vec![None; slots.len()]),
    };
    let hidden = instance.slots().filter(|&slot| shown[slot as usize] != slots[slot as usize]);
    let lines = hidden.map(|slot| instance.assignment(slot, values[slot as usize]));
    grids.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}

/// What a filled grid says of each slot. Where it has no symbol of a layer, it means the one value
/// that has none.
fn on_grid(
    instance: &Instance,
    symbols: &Grid<impl AsRef<str>>,
    is_filled: bool,
) -> Vec<Option<i64>> {
    let mut slots = vec![None; instance.start.len()];
    for layer in &instance.layers.0 {
        let Some(first) = instance.declared(layer.item).first_slot else { continue };
        let unwritten = layer.unwritten().filter(|_| is_filled);
        for (slot, value) in (first as usize..).zip(instance.layers.values_in(layer, symbols)) {
            slots[slot] = value.or(unwritten);
        }
    }
    slots
}

fn read_grid(
    instance: &Instance,
    text: Text<'_>,
    size: (usize, usize),
    is_filled: bool,
) -> Result<Slots> {
    let own = instance.layers.0.iter().flat_map(|it| it.symbols()).flat_map(str::chars);
    let page = Page::of_answer(&instance.program, own, text, size)?;
    instance.layers.check_symbols(&page)?;
    Ok(mismatch(instance, &page).map_or_else(|| Ok(on_grid(instance, &page.cells, is_filled)), Err))
}

/// A grid whose unknowns are each a mark or nothing may be answered by a list of the marked cells.
fn read_marks(instance: &Instance, text: Text<'_>, budget: &Budget) -> Result<Option<Slots>> {
    let unknown = instance
        .layers
        .0
        .iter()
        .filter_map(|layer| Some((layer, instance.declared(layer.item).first_slot? as usize)));
    let Ok((layer, first)) = unknown.exactly_one() else {
        return Ok(None);
    };
    let Some(board) = &instance.board else {
        return Ok(None);
    };
    let Some(nothing) = layer.unwritten().filter(|_| layer.values.len() == 2) else {
        return Ok(None);
    };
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

pub(super) fn read(
    instance: &Instance,
    text: Text<'_>,
    is_filled: bool,
    budget: &Budget,
) -> Result<Result<Reading, Reason>> {
    let lines =
        entries(text).map(|it| it.text.trim().trim_matches(['`', '*']).trim_end_matches('.'));
    let is_assignment = |line: &&str| {
        line.split_once('=').is_some_and(|(name, _)| {
            name.trim().starts_with(char::is_alphabetic)
                && !name.split('[').next().unwrap_or_default().trim().contains(' ')
        })
    };
    let assignments: Vec<&str> = lines.filter(is_assignment).collect();
    let mut reading = Reading::new(vec![None; instance.start.len()]);
    if instance.has_grid() {
        let whole = text.as_str();
        let end = assignments
            .first()
            .map_or(whole.len(), |it| whole[..offset(whole, it)].rfind(['\n', '\r']).unwrap_or(0));
        let above = text.narrow(&whole[..end]);
        let outcome = if instance.program.is_pencil {
            pencil::read_answer(instance, above, is_filled, budget)?
        } else {
            let mut outcome = read_grid(instance, above, instance.board().size(), is_filled);
            if is_filled && !matches!(outcome, Ok(Ok(_))) {
                outcome = read_marks(instance, above, budget)?.map_or(outcome, Ok);
            }
            outcome?.map(Reading::new)
        };
        reading = match outcome {
            Ok(reading) => reading,
            Err(reason) => return Ok(Err(reason)),
        };
    } else if assignments.is_empty() {
        return Err(text.fault("the answer gives no unknown a value").hint(HINT).into());
    }
    let slots = &mut reading.slots;
    let mut stated = vec![false; slots.len()];
    for statement in assignments.into_iter().flat_map(statements) {
        budget.spend(16)?;
        let (slot, value) = assignment(instance, text, statement)?;
        let name = instance.slot_name(slot);
        let domain = instance.domain(slot);
        if domain.place(value).is_none() {
            return Ok(Err(
                Reason::new(instance.outside(&name, domain, value)).at([instance.place(slot)])
            ));
        } else if std::mem::replace(&mut stated[slot as usize], true)
            && slots[slot as usize] != Some(value)
        {
            return Ok(Err(
                Reason::new(format!("{} has two values", quoted(name))).at([instance.place(slot)])
            ));
        }
        slots[slot as usize] = Some(value);
    }
    reading.unseen.retain(|&slot| reading.slots[slot as usize].is_none());
    Ok(Ok(reading))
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

fn assignment(instance: &Instance, text: Text<'_>, statement: &str) -> Result<(u32, i64)> {
    let refuse = |at: &str, what: &str| text.error(at, format!("{} is not {what}", quoted(at)));
    let (target, value) =
        statement.split_once('=').ok_or_else(|| refuse(statement, "an assignment").hint(HINT))?;
    let target = target.trim();
    let value = value.trim();
    let (name, indices) = target
        .strip_suffix(']')
        .and_then(|it| it.split_once('['))
        .unwrap_or((target, &target[target.len()..]));
    let program = &instance.program;
    let unknowns = program.variables().filter(|it| !it.1.is_helper).filter_map(|(item, _)| {
        Some((program.name(item), instance.declared(item).first_slot?, instance.declared(item)))
    });
    let found = unknowns
        .clone()
        .find(|it| it.0 == name.trim())
        .or(unknowns.clone().find(|it| it.0.eq_ignore_ascii_case(name.trim())));
    let (_, first, shape) = found
        .ok_or_else(|| refuse(name, "an unknown").hint(suggest(name, unknowns.map(|it| it.0))))?;
    let indices: Vec<&str> = split_list(indices).collect();
    let place = indices.iter().zip(&shape.indices).try_fold(0, |place, (index, domain)| {
        Some(place * domain.len() + domain.place(instance.parse(domain.sort, index)?)?)
    });
    let place = place
        .filter(|_| indices.len() == shape.indices.len())
        .ok_or_else(|| refuse(target, "an unknown").hint(HINT))?;
    let unread =
        || refuse(value, "a value").hint(format!("it takes {}", instance.choices(&shape.values)));
    Ok((first + place as u32, instance.parse(shape.values.sort, value).ok_or_else(unread)?))
}

/// Why a grid is not this puzzle's: its size, or what it shows of a given layer.
fn mismatch(instance: &Instance, page: &Page<'_>) -> Option<Reason> {
    let (height, width) = page.cells.size();
    let wanted = instance.board.as_ref()?.size();
    if (height, width) != wanted {
        return Some(Reason::new(format!(
            "the answer is {height}×{width}, but the grid is {}×{}",
            wanted.0, wanted.1
        )));
    }
    let is_changed = |cell: &_| {
        let mut layers = instance.layers.0.iter().rev();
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
