//! Writes an answer's grids.

use itertools::Itertools;

use super::{Table, tables, unwritten};
use crate::board::{Spot, SpotKind};
use crate::grid::Grid;
use crate::rules::instance::Instance;
use crate::rules::notation::pieces;
use crate::rules::notation::pieces::Arms;
use crate::rules::notation::tokens::Notation;
use crate::rules::syntax::{Face, Look};

/// Whether what an answer's grids only imply counts as said.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Detail {
    Implied,
    SpelledOut,
}

struct Writer<'a> {
    instance: &'a Instance,
    slots: &'a [Option<i64>],
    /// By slot, what a reader would take from the grids.
    shown: Vec<Option<i64>>,
}

/// The grids, and what they say of each slot.
pub(in crate::rules) fn write(
    instance: &Instance,
    slots: &[Option<i64>],
    detail: Detail,
) -> (Option<String>, Vec<Option<i64>>) {
    let mut writer = Writer { instance, slots, shown: vec![None; slots.len()] };
    let board = instance.board();
    let mut grids = vec![];
    for table in tables(&instance.program) {
        let grid = match table {
            Table::Cells(values, line) => {
                let notation = Notation::of_answer(&instance.program, &values);
                let tokens = board
                    .all(SpotKind::Cell)
                    .map(|cell| writer.cell(&notation, line, cell))
                    .collect();
                if let Some(line) = line
                    && line.look == Look::Bridge
                    && detail == Detail::Implied
                {
                    writer.imply_bridges(line);
                }
                Grid::new(board.width(), tokens)
            }
            Table::Corners(line) => {
                let piece = |corner| writer.piece(line, corner).unwrap_or('.').to_string();
                Grid::new(board.width() + 1, board.all(SpotKind::Corner).map(piece).collect())
            }
            Table::Labels(borders) => writer.labels(borders),
        };
        grids.push(grid.write_words());
    }
    ((!grids.is_empty()).then(|| grids.join("\n\n")), writer.shown)
}

impl Writer<'_> {
    fn value(&self, face: &Face, spot: Spot) -> Option<i64> {
        self.slots[self.instance.slot_at(face.item, spot)? as usize]
    }

    fn show(&mut self, face: &Face, spot: Spot, value: Option<i64>) {
        if let Some(slot) = self.instance.slot_at(face.item, spot) {
            self.shown[slot as usize] = value;
        }
    }

    fn piece(&mut self, line: &Face, point: Spot) -> Option<char> {
        let links = pieces::links(self.instance.board(), point);
        let arms: Arms = links.map(|link| link.and_then(|it| self.value(line, it)).unwrap_or(0));
        let piece = pieces::piece(arms);
        let read = piece.and_then(pieces::arms).unwrap_or_default();
        for (link, count) in links.into_iter().zip(read) {
            if let Some(link) = link {
                self.show(line, link, Some(count));
            }
        }
        piece
    }

    fn cell(&mut self, notation: &Notation<'_>, line: Option<&Face>, cell: Spot) -> String {
        let clue = &self.instance.tokens[cell];
        let line = line.filter(|it| it.look != Look::Bridge || clue.is_empty());
        let piece = line.and_then(|line| self.piece(line, cell));
        let mut token = piece.map(String::from).unwrap_or_default();
        for face in &notation.faces {
            let value = if piece.is_some() { None } else { self.value(face, cell) };
            let written = value.and_then(|it| face.token(it));
            let shown = if written.is_some() { value } else { unwritten(self.instance, face) };
            self.show(face, cell, shown);
            token += &written.unwrap_or_default();
        }
        if !token.is_empty() {
            return token;
        }
        let could_be_found = notation.meaning(clue).is_some()
            || line.is_some() && clue.chars().all(|it| it == '+' || pieces::arms(it).is_some());
        if could_be_found { ".".into() } else { clue.clone() }
    }

    /// A grid has no room for bridges between adjacent clues. Unless those form a circuit, they follow
    /// from the clues' counts.
    fn imply_bridges(&mut self, bridges: &Face) {
        let board = self.instance.board();
        let tokens = &self.instance.tokens;
        let is_counted = |cell: Spot| tokens[cell].parse::<i64>().is_ok();
        let is_hidden =
            |&(_, ends): &(Spot, [Spot; 2])| ends.iter().all(|&end| !tokens[end].is_empty());
        let mut hidden: hashbrown::HashMap<Spot, [Spot; 2]> =
            board.links().filter(is_hidden).collect();
        let mut waiting = hidden.values().flatten().copied().collect_vec();
        while let Some(cell) = waiting.pop() {
            let own = board
                .beside(cell, SpotKind::Edge)
                .filter(|edge| hidden.contains_key(edge))
                .collect_vec();
            if let [edge] = &own[..]
                && is_counted(cell)
            {
                self.show(bridges, *edge, self.value(bridges, *edge));
                waiting.extend(hidden.remove(edge).into_iter().flatten());
            }
        }
    }

    /// A block that is in no region keeps its `#`.
    fn labels(&mut self, borders: &Face) -> Grid<String> {
        let board = self.instance.board();
        let is_cut_off = |cell| {
            board.beside(cell, SpotKind::Edge).all(|edge| self.value(borders, edge) == Some(1))
        };
        let is_block = |cell: Spot| self.instance.tokens[cell] == "#" && is_cut_off(cell);
        let mut labels = vec![0; board.values().len()];
        let mut count = 0;
        for first in board.all(SpotKind::Cell).filter(|&cell| !is_block(cell)) {
            let mut waiting = vec![first];
            count += usize::from(labels[first] == 0);
            while let Some(cell) = waiting.pop() {
                if labels[cell] == 0 {
                    labels[cell] = count;
                    let open = board
                        .beside(cell, SpotKind::Edge)
                        .filter(|&edge| self.value(borders, edge) == Some(0));
                    waiting.extend(open.flat_map(|edge| board.ends(edge)).flatten());
                }
            }
        }
        for (edge, [a, b]) in board.links() {
            self.show(borders, edge, Some((labels[a] != labels[b] || labels[a] == 0).into()));
        }
        let token = |&label: &usize| if label == 0 { "#".into() } else { label.to_string() };
        Grid::new(board.width(), labels.iter().map(token).collect())
    }
}
