//! The clues of a pencil puzzle, by layer and by spot.

use super::{Instance, Shape, Written};
use crate::board::{Spot, SpotKind};
use crate::budget::Budget;
use crate::protocol::{Error, Place, Result, Source};
use crate::rules::interpret;
use crate::rules::syntax::{Force, Role};
use crate::rules::value::Sort;
use crate::text::Text;
use crate::wording::quoted;

#[derive(Clone, Hash)]
pub(in crate::rules) struct Clue {
    /// One value, or a list's, or none for a mark. `None` is a number that is hidden.
    pub values: Vec<Option<i64>>,
    /// Where it stands. For a region's, that is a cell.
    pub written_at: Spot,
}

impl Shape {
    #[inline]
    pub fn clue_at(&self, spot: i64) -> Option<&Clue> {
        self.clues.get(self.indices[0].place(spot)?)?.as_ref()
    }

    /// The spots that have one of its clues.
    pub fn clue_spots(&self) -> impl Iterator<Item = Spot> {
        let spots = self.indices[0].values().zip(&self.clues);
        spots.filter(|it| it.1.is_some()).map(|it| it.0 as Spot)
    }
}

impl Instance {
    /// The value that leaves a layer's place empty: the one that has no symbol, or else 0, `false` or the
    /// first of its type.
    pub fn nothing(&self, layer: usize) -> i64 {
        let values = &self.declared(layer).values;
        let face = self.program.face(layer).filter(|_| values.sort == Sort::Symbol);
        let blank = face.and_then(|face| values.values().find(|&it| face.symbol(it).is_none()));
        blank.unwrap_or(values.nothing())
    }

    /// What the puzzle's parts say of a layer, in index order.
    pub(super) fn written_at(
        &self,
        item: usize,
        shape: &Shape,
        written: Written<'_, '_>,
    ) -> Result<Vec<Option<Clue>>> {
        if let Written::Layout(layout) = written {
            return Ok(self.laid_out(item, shape, layout));
        }
        let mut clues = vec![None; shape.len()];
        let Written::Parts(sheet) = written else { return Ok(clues) };
        let name = self.program.name(item);
        let is_clue = self.program.variable(item).is_some_and(|it| it.role == Role::Clue);
        for entry in sheet.entries.iter().filter(|entry| entry.item == item) {
            let refuse = |message: String| Err(sheet.text.error(entry.token, message).into());
            let Some(place) = shape.indices[0].place(entry.spot as i64) else {
                return refuse(format!(
                    "{} cannot have {}",
                    self.board().place(entry.spot),
                    quoted(name)
                ));
            };
            if let Some(&stray) =
                entry.clue.values.iter().flatten().find(|&&it| shape.values.place(it).is_none())
            {
                return refuse(self.outside(name, &shape.values, stray));
            } else if !is_clue && entry.clue.values.contains(&None) {
                return refuse("only a clue's number can be hidden".into());
            } else if clues[place].replace(entry.clue.clone()).is_some() {
                let message =
                    format!("{} has a second {}", self.board().place(entry.spot), quoted(name));
                let hint = match self.board().kind(entry.spot) {
                    SpotKind::Region => "write a region's clue in just one of its cells",
                    _ => "give it just once",
                };
                return Err(sheet.text.error(entry.token, message).hint(hint).into());
            }
        }
        Ok(clues)
    }

    /// Fails at the first place where the puzzle is not as an `expect` says.
    pub(super) fn check_expectations(
        &self,
        written: Written<'_, '_>,
        text: Text<'_>,
        budget: &Budget,
    ) -> Result<()> {
        let Some((words, spots)) =
            interpret::first_breach(self, self.program.rules_of(Force::Expect), budget)?
        else {
            return Ok(());
        };
        let message = format!("the puzzle is not as its rules expect: {words}");
        let error = match (written, spots.first()) {
            (Written::Parts(sheet), _) => sheet.error(&spots, message),
            (Written::Grid(page), Some(&cell)) if cell < page.cells.values().len() => {
                page.error(self.board().cell(cell), message)
            }
            _ if text.content_lines().next().is_some() => text.fault(message),
            _ => Error::new(Source::Puzzle, message),
        };
        Err(error.hint("mend the puzzle so that this holds").into())
    }

    /// Where a layer's clue for a spot stands, if it has one. A `given` on the grid has one everywhere.
    pub fn clue_place(&self, layer: usize, spot: Spot) -> Option<Place> {
        let written_at = match self.program.is_clue(layer) {
            true => self.declared(layer).clue_at(spot as i64)?.written_at,
            false => spot,
        };
        Some(self.board().place(written_at))
    }

    pub fn hidden(&self, layer: usize, spot: i64) -> String {
        let place = self.board().place(spot as Spot);
        format!(
            "the `{}` of {place} is hidden, so it can only be compared with `=`",
            self.program.name(layer)
        )
    }

    pub fn missing(&self, layer: usize, spot: i64) -> String {
        let name = self.program.name(layer);
        format!(
            "{} has no `{name}`; test for one first, as in `c in {name}`",
            self.board().place(spot as Spot)
        )
    }
}
