//! What messages and pictures call each spot.

use super::{Board, Point, Spot, SpotKind};
use crate::grid::Cell;
use crate::protocol::Place;
use crate::text::{after, cells};

impl Board {
    /// Such as `(2,3)`, `(2,3)-(2,4)`, `top of (2,3)`, `corner (0,0)`, `left 2` or `region a`.
    pub fn place(&self, spot: Spot) -> Place {
        let Point { y, x } = self.point(spot);
        let kind = self.kind(spot);
        let cell = |y: i64, x: i64| Cell::new(y as usize / 2, x as usize / 2);
        Place::Named(match kind {
            SpotKind::Cell => return self.cell(spot).into(),
            SpotKind::Edge => format!("{}-{}", cell(y - 1, x - 1), cell(y, x)),
            SpotKind::Side if y == 2 * self.height() as i64 => {
                format!("bottom of {}", cell(y - 1, x))
            }
            SpotKind::Side if x == 2 * self.width() as i64 => {
                format!("right of {}", cell(y, x - 1))
            }
            SpotKind::Side if y % 2 == 0 => format!("top of {}", cell(y, x)),
            SpotKind::Side => format!("left of {}", cell(y, x)),
            SpotKind::Corner => format!("corner {}", cell(y, x)),
            SpotKind::Region => format!("region {}", self.regions[spot - self.all(kind).start].0),
            _ => format!("{} {}", kind.name(), spot - self.all(kind).start),
        })
    }

    /// What sentences call a spot, counted from 1: `r3c4`, `r3c4–r3c5`, `the top of r3c4`,
    /// `the top left corner of r1c1`, `the left of row 3` or `the region at r1c1`.
    pub fn name(&self, spot: Spot) -> String {
        let Point { y, x } = self.point(spot);
        let kind = self.kind(spot);
        let cell = |y: i64, x: i64| Cell::new(y as usize / 2, x as usize / 2).name();
        let is_bottom = y == 2 * self.height() as i64;
        let is_right = x == 2 * self.width() as i64;
        // A side or a corner goes by the cell below it and to its right, if there is one.
        let owner = || cell(y - i64::from(is_bottom), x - i64::from(is_right));
        let level = if is_bottom { "bottom" } else { "top" };
        let hand = if is_right { "right" } else { "left" };
        let line = spot - self.all(kind).start + 1;
        match kind {
            SpotKind::Cell => cell(y, x),
            SpotKind::Edge => format!("{}–{}", cell(y - 1, x - 1), cell(y, x)),
            SpotKind::Side if y % 2 == 0 => format!("the {level} of {}", owner()),
            SpotKind::Side => format!("the {hand} of {}", owner()),
            SpotKind::Corner => format!("the {level} {hand} corner of {}", owner()),
            SpotKind::Top | SpotKind::Bottom => format!("the {} of column {line}", kind.name()),
            SpotKind::Left | SpotKind::Right => format!("the {} of row {line}", kind.name()),
            // Pictures do not show a region's label.
            SpotKind::Region => format!("the region at {}", cell(y, x)),
        }
    }

    /// The edge between two cells, if they are adjacent.
    pub fn edge_between(&self, a: Spot, b: Spot) -> Option<Spot> {
        self.beside(a, SpotKind::Edge)
            .find(|&edge| a != b && self.beside(b, SpotKind::Edge).any(|it| it == edge))
    }

    /// Reads what [`Self::place`] writes.
    pub fn named(&self, name: &str) -> Option<Spot> {
        let on_board = |text| {
            let (written, rest) = cells::cell(text)?;
            Some((self.number(written.cell.filter(|&cell| self.contains(cell))?), rest))
        };
        if let Some((first, rest)) = on_board(name) {
            if rest.is_empty() {
                return Some(first);
            }
            let (second, "") = on_board(rest.trim_start_matches([' ', '-']))? else { return None };
            return self.edge_between(first, second);
        }
        let mut kinds = SpotKind::ALL.into_iter().filter(|kind| after(kind.name(), name).is_some());
        let kind = if name.contains(" of ") { SpotKind::Side } else { kinds.next()? };
        self.all(kind).find(|&spot| self.place(spot).to_string().eq_ignore_ascii_case(name))
    }
}
