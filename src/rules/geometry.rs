//! What the words about the board alone come to, for arguments that are known. They say nothing of a
//! puzzle's rules, so the solver and the checker share them.

use itertools::Itertools;

use super::instance::Instance;
use super::syntax::{DIRECTIONS, Geometry, Word};
use crate::board::{Board, Point, Spot, SpotKind, shapes};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::protocol::Result;

/// The most cells of a piece whose shapes can be listed.
const LARGEST_SHAPE: i64 = 7;

pub(super) enum Answer {
    Number(i64),
    Numbers(Vec<i64>),
    Spot(Spot),
    Spots(Vec<Spot>),
    Sets(Vec<Vec<Spot>>),
    OffBoard,
    Fault(String),
}

/// What a word gives that [gives one](Geometry::gives_one) number or spot: `None` inside if that is off the
/// board. `None` if a direction is wanted, and `second` is not one.
#[inline]
pub(super) fn one(board: &Board, word: Geometry, first: i64, second: i64) -> Option<Option<i64>> {
    let spot = first as Spot;
    let toward = |halves, kind| {
        let &(_, way) = DIRECTIONS.get(second as usize)?;
        Some(board.toward(spot, way, halves, kind))
    };
    let by_coordinates = |kind, shift: i64| {
        let half = |whole: i64| whole.saturating_mul(2).saturating_add(shift);
        board.at(kind, Point { y: half(first), x: half(second) })
    };
    let found = match word {
        Geometry::Row => return Some(Some(board.point(spot).y / 2)),
        Geometry::Col => return Some(Some(board.point(spot).x / 2)),
        Geometry::Cell => by_coordinates(SpotKind::Cell, 1),
        Geometry::Corner => by_coordinates(SpotKind::Corner, 0),
        Geometry::Step => toward(2, SpotKind::Cell)?,
        Geometry::Edge => toward(1, SpotKind::Edge)?,
        Geometry::Side => toward(1, SpotKind::Side)?,
        Geometry::Region => board.region(spot),
        Geometry::Turned => {
            board.at(SpotKind::Cell, board.point(spot).turned_about(board.point(second as Spot)))
        }
        _ => return None,
    };
    Some(found.map(|spot| spot as i64))
}

/// `second` is `None` if the word has one argument, or if that one is a hidden number.
pub(super) fn apply(
    instance: &Instance,
    word: Geometry,
    first: i64,
    second: Option<i64>,
    budget: &Budget,
) -> Result<Answer> {
    let board = instance.board();
    let spot = first as Spot;
    let other = second.unwrap_or(0);
    let no_direction = || {
        Answer::Fault(format!("`{}` is not a direction", instance.program.symbols[other as usize]))
    };
    if matches!(word, Geometry::Between | Geometry::Ray | Geometry::Cells) {
        let longest = board.height().max(board.width());
        budget.spend(longest / 4)?;
        budget.make_room(longest * 128)?;
    }
    Ok(match word {
        Geometry::Neighbours => {
            Answer::Spots(board.neighbours(board.cell(spot)).map(|it| board.number(it)).collect())
        }
        Geometry::Touching => {
            Answer::Spots(board.ring(spot).into_iter().flatten().sorted_unstable().collect())
        }
        Geometry::Ray => match DIRECTIONS.get(other as usize) {
            Some(&(_, way)) => Answer::Spots(board.ray(spot, way).collect()),
            None => no_direction(),
        },
        Geometry::Between => Answer::Spots(between(board, spot, other as Spot)),
        Geometry::Cells => Answer::Spots(board.cells_of(spot)),
        Geometry::Edges => Answer::Spots(board.beside(spot, SpotKind::Edge).collect()),
        Geometry::Sides => Answer::Spots(board.beside(spot, SpotKind::Side).collect()),
        Geometry::Corners => Answer::Spots(board.around(spot, SpotKind::Corner).collect()),
        Geometry::Rectangles if second.is_none() && instance.greatest_hidden.is_some() => {
            let areas = 1..=instance.greatest_hidden.unwrap_or(0).min(board.values().len() as i64);
            let of_area = |area| board.rectangles(spot, Some(area), budget);
            Answer::Sets(areas.map(of_area).flatten_ok().try_collect()?)
        }
        Geometry::Rectangles => Answer::Sets(board.rectangles(spot, second, budget)?),
        _ => match one(board, word, first, other) {
            Some(Some(spot)) if word.gives_spot() => Answer::Spot(spot as Spot),
            Some(Some(number)) => Answer::Number(number),
            Some(None) => Answer::OffBoard,
            None => no_direction(),
        },
    })
}

fn between(board: &Board, a: Spot, b: Spot) -> Vec<Spot> {
    let stride = match (board.cell(a), board.cell(b)) {
        (Cell { row, .. }, other) if row == other.row => 1,
        (Cell { col, .. }, other) if col == other.col => board.width(),
        _ => return vec![],
    };
    (a.min(b)..a.max(b)).step_by(stride).skip(1).collect()
}

/// The words about sets of cells. `size` and `cells` are their arguments, if they have those.
pub(super) fn of_cells(
    instance: &Instance,
    word: Word,
    size: i64,
    cells: &[Spot],
    budget: &Budget,
) -> Result<Answer> {
    let board = instance.board();
    budget.spend(8 * cells.len())?;
    Ok(match word {
        Word::Parts => Answer::Sets(board.parts(cells)),
        Word::Pieces => Answer::Sets(board.pieces(size, cells, budget)?),
        Word::Shape => Answer::Number(instance.shape_number(board.shape(cells))),
        _ if !(1..=LARGEST_SHAPE).contains(&size) => {
            Answer::Fault(format!("`shapes` takes 1 to {LARGEST_SHAPE} cells, not {size}"))
        }
        _ => Answer::Numbers(
            shapes::all_shapes(size as usize, budget)?
                .into_iter()
                .map(|it| instance.shape_number(it))
                .collect(),
        ),
    })
}

/// Why there are no blocks of a size, if there can be none.
pub(super) fn block_fault(board: &Board, high: i64, wide: i64, tiles: bool) -> Option<String> {
    let (height, width) = board.size();
    if high < 1 || wide < 1 {
        return Some(format!("a block cannot be {high}×{wide}"));
    }
    let fits = height.is_multiple_of(high as usize) && width.is_multiple_of(wide as usize);
    (tiles && !fits).then(|| format!("boxes of {high}×{wide} do not tile a {height}×{width} grid"))
}

/// The numbers of the spots of a type.
pub(super) fn spots_of(board: &Board, word: Word) -> std::ops::Range<Spot> {
    match word {
        Word::Spots(kind) => board.all(kind),
        _ => board.all(SpotKind::Top).start..board.all(SpotKind::Right).end,
    }
}
