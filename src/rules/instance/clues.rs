//! The clues of a pencil puzzle, by layer and by spot.

use super::{Instance, Shape};
use crate::board::Spot;
use crate::protocol::Place;
use crate::rules::notation::sheet::Clue;
use crate::rules::value::Sort;

impl Shape {
    #[inline]
    pub fn clue_at(&self, spot: i64) -> Option<&Clue> {
        self.clues.get(self.indices[0].place(spot)?)?.as_ref()
    }

    /// The spots that have one of its clues.
    pub fn clue_spots(&self) -> impl Iterator<Item = Spot> {
        let spots = self.indices[0].values().zip(&self.clues);
        spots.filter(|(_, clue)| clue.is_some()).map(|(spot, _)| spot as Spot)
    }
}

impl Instance {
    /// The value that leaves a layer's place empty: the one that has no symbol, or else 0, `false` or the
    /// first of its type.
    pub fn nothing(&self, layer: usize) -> i64 {
        let values = &self.declared(layer).values;
        if values.sort == Sort::Symbol
            && let Some(face) = self.program.face(layer)
            && let Some(blank) = values.values().find(|&it| face.symbol(it).is_none())
        {
            return blank;
        }
        values.nothing()
    }

    /// Where a layer's clue for a spot stands, if it has one. A `given` on the grid has one everywhere.
    pub fn clue_place(&self, layer: usize, spot: Spot) -> Option<Place> {
        let written_at = if self.program.is_clue(layer) {
            self.declared(layer).clue_at(spot as i64)?.written_at
        } else {
            spot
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
