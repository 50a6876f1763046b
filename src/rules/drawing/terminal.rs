//! Draws a pencil puzzle in characters. One that has something between its cells gets a row and some
//! columns for that.

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::view::{View, entries, written};
use crate::board::{Board, Point, Spot, SpotKind};
use crate::budget::Budget;
use crate::picture::{Ink, Screen};
use crate::protocol::Result;
use crate::rules::notation::pieces;
use crate::rules::notation::pieces::Arms;
use crate::rules::notation::tokens::Said;
use crate::rules::syntax::{Face, Look};

struct Terminal<'a> {
    view: &'a View<'a>,
    board: &'a Board,
    screen: Screen,
    /// Whether there is room between the cells.
    is_spread: bool,
    /// The columns from one cell to the next.
    pitch: usize,
    /// The row and the column where the board starts.
    origin: (usize, usize),
}

/// The clues of a spot as one token.
fn token(clues: &[&Said<'_>]) -> String {
    let sum = |look| clues.iter().find(|it| it.0.look == look).map(|it| entries(it).concat());
    if let sums @ ([Some(_), _] | [_, Some(_)]) = [Look::DownSum, Look::AcrossSum].map(sum) {
        return sums.map(Option::unwrap_or_default).join("\\");
    }
    let text = |clue: &&Said<'_>| match (clue.0.look, entries(clue).concat().as_str()) {
        (Look::Circle, "w" | "o") => "○".into(),
        (Look::Circle, "b") => "●".into(),
        (_, text) => text.to_owned(),
    };
    clues.iter().map(text).collect()
}

pub(super) fn draw(view: &View<'_>, budget: &Budget) -> Result<Screen> {
    let board = view.board;
    budget.spend(256 * board.values().len())?;
    let has_areas = view.found_faces().any(|face| face.look == Look::Area);
    let is_spread = has_areas
        || !view.areas.is_empty()
        || [SpotKind::Edge, SpotKind::Side, SpotKind::Corner].into_iter().any(|it| view.uses(it));
    let mut this =
        Terminal { view, board, screen: Screen::default(), is_spread, pitch: 0, origin: (0, 0) };
    let cells = board.all(SpotKind::Cell).map(|cell| this.cell(cell)).collect_vec();
    let margin = |kind| {
        board
            .all(kind)
            .map(|spot| view.clues_at(spot).iter().flat_map(entries).collect_vec())
            .collect_vec()
    };
    let [top, bottom, left, right] = SpotKind::MARGINS.map(margin);
    let in_corners =
        board.all(SpotKind::Cell).map(|cell| this.region_clue(cell).width().saturating_sub(2));
    let texts = cells.iter().map(|it| &it.0).chain(top.iter().chain(&bottom).flatten());
    let widest = texts.map(|text| text.width()).chain(in_corners).max().unwrap_or(1).max(1);
    this.pitch = widest + if is_spread { 3 } else { 1 };
    let indent = left.iter().map(|list| list.join(" ").width()).max().filter(|&it| it > 0);
    this.origin = (top.iter().map(Vec::len).max().unwrap_or(0), indent.map_or(0, |it| it + 2));

    if is_spread {
        this.between_cells();
    }
    for (cell, (text, ink)) in cells.iter().enumerate() {
        this.tag(cell, this.row(board.point(cell).y), text, *ink);
        let clue = this.region_clue(cell);
        let Point { y, x } = board.point(cell);
        this.screen.put(this.row(y - 1), this.column(x - 1) + 1, &clue, Ink::Strong);
    }
    let below = this.row(2 * board.height() as i64) + usize::from(is_spread);
    for (spots, lists, is_above) in
        [(SpotKind::Top, &top, true), (SpotKind::Bottom, &bottom, false)]
    {
        for (spot, list) in board.all(spots).zip(lists) {
            let first = if is_above { this.origin.0 - list.len() } else { below };
            list.iter()
                .enumerate()
                .for_each(|(at, text)| this.tag(spot, first + at, text, Ink::Strong));
        }
    }
    let beyond = this.column(2 * board.width() as i64) + 1 + usize::from(is_spread);
    for (spots, lists, is_before) in
        [(SpotKind::Left, &left, true), (SpotKind::Right, &right, false)]
    {
        for (spot, list) in board.all(spots).zip(lists).filter(|it| !it.1.is_empty()) {
            let text = list.join(" ");
            let start = if is_before { this.origin.1 - 2 - text.width() } else { beyond };
            this.screen.tagged(
                board.place(spot),
                this.row(board.point(spot).y),
                start,
                &text,
                Ink::Strong,
            );
        }
    }
    this.fleet();
    let rows = (0..board.height() as i64).map(|row| this.row(2 * row + 1)).collect();
    let columns = (0..board.width() as i64).map(|col| this.column(2 * col + 1)).collect();
    this.screen.set_board(rows, columns);
    Ok(this.screen)
}

impl Terminal<'_> {
    fn fleet(&mut self) {
        let ships = self.view.fleet().into_iter().map(|length| "#".repeat(length)).join(" ");
        if !ships.is_empty() {
            self.screen.put(self.screen.height() + 1, self.origin.1, &ships, Ink::Strong);
        }
    }

    /// The row of a position in half cells.
    fn row(&self, y: i64) -> usize {
        self.origin.0 + if self.is_spread { y as usize } else { y as usize / 2 }
    }

    /// The last column of what stands at a position in half cells.
    fn column(&self, x: i64) -> usize {
        let inside = if x % 2 == 1 { self.pitch - 2 } else { 0 };
        self.origin.1 + x as usize / 2 * self.pitch + inside
    }

    fn tag(&mut self, spot: Spot, row: usize, text: &str, ink: Ink) {
        let start = (self.column(self.board.point(spot).x) + 1).saturating_sub(text.width());
        self.screen.tagged(self.board.place(spot), row, start, text, ink);
    }

    fn clues(&self, spot: Spot, of_region: bool) -> String {
        let clues = self.view.clues_at(spot).iter();
        token(&clues.filter(|it| it.0.spots.has(SpotKind::Region) == of_region).collect_vec())
    }

    /// It stands in the line above its cell.
    fn region_clue(&self, cell: Spot) -> String {
        self.clues(cell, true)
    }

    fn arms(&self, line: &Face, point: Spot) -> Arms {
        pieces::links(self.board, point)
            .map(|link| link.and_then(|it| self.view.shown(line, it)).unwrap_or(0))
    }

    fn line(&self, kind: SpotKind) -> Option<&Face> {
        self.view.found_faces().find(|face| face.spots.has(kind) && face.look != Look::Border)
    }

    /// A line through cells is thick where it must be told from borders without colour.
    fn standing_out(&self, piece: char) -> char {
        let meets_borders = self.line(SpotKind::Edge).is_some() && !self.view.areas.is_empty();
        if meets_borders { pieces::thick(piece) } else { piece }
    }

    fn cell(&self, cell: Spot) -> (String, Ink) {
        let view = self.view;
        let faces = view.found_faces().filter(|face| face.spots.has(SpotKind::Cell));
        let found: String = faces
            .clone()
            .filter_map(|face| Some(written(face, Some(view.shown(face, cell)?))))
            .collect();
        let clue = self.clues(cell, false);
        let piece = self.line(SpotKind::Edge).and_then(|line| pieces::piece(self.arms(line, cell)));
        match piece {
            _ if faces.clone().any(|face| view.is_given(face, cell)) => (found, Ink::Strong),
            _ if !found.is_empty() => (found, Ink::Blue),
            _ if !clue.is_empty() => (clue, Ink::Strong),
            Some(piece) => (self.standing_out(piece).into(), Ink::Blue),
            None if faces.clone().any(|face| view.is_crossed_out(face, cell)) => {
                ("×".into(), Ink::Faint)
            }
            None if self.is_spread
                && self.line(SpotKind::Edge).is_none()
                && !self.has_bare_corners() =>
            {
                (" ".into(), Ink::Plain)
            }
            None => (".".into(), Ink::Faint),
        }
    }

    /// Whether nothing marks the corners, so that the cells must show where they are.
    fn has_bare_corners(&self) -> bool {
        let has_borders =
            self.view.found_faces().any(|face| [Look::Border, Look::Area].contains(&face.look));
        let has_corners = self.view.uses(SpotKind::Side) || self.view.uses(SpotKind::Corner);
        !has_borders
            && !has_corners
            && (self.view.areas.is_empty() || self.line(SpotKind::Edge).is_some())
    }

    /// The sides that are drawn solid. Cages or a line take the place of any borders.
    fn walls(&self) -> BTreeSet<Spot> {
        let view = self.view;
        let board = self.board;
        let cages = view.outline(Look::Cage);
        let mut walls = if cages.is_empty() { view.outline(Look::Border) } else { cages };
        walls.extend(view.found_borders());
        match self.line(SpotKind::Side) {
            Some(line) => {
                return board
                    .all(SpotKind::Side)
                    .filter(|&side| view.shown(line, side).is_some())
                    .collect();
            }
            None if self.has_bare_corners() => {}
            None => walls.extend(
                board
                    .all(SpotKind::Side)
                    .filter(|&side| board.at(SpotKind::Edge, board.point(side)).is_none()),
            ),
        }
        walls
    }

    /// Draws a level or an upright stroke through a point, as far as the points on each side of it.
    fn stroke(&mut self, Point { y, x }: Point, is_level: bool, count: i64, ink: Ink) {
        let arms = if is_level { [0, 0, count, count] } else { [count, count, 0, 0] };
        let piece = pieces::piece(arms).unwrap_or(' ');
        let piece = if ink == Ink::Blue { self.standing_out(piece) } else { piece }.to_string();
        if is_level {
            self.screen.put(
                self.row(y),
                self.column(x - 1) + 1,
                &piece.repeat(self.pitch - 1),
                ink,
            );
        } else {
            self.screen.put(self.row(y), self.column(x), &piece, ink);
        }
    }

    fn between_cells(&mut self) {
        let view = self.view;
        let board = self.board;
        let walls = self.walls();
        let ink = if self.line(SpotKind::Side).is_some() { Ink::Blue } else { Ink::Plain };
        for &side in &walls {
            self.stroke(board.point(side), board.point(side).y % 2 == 0, 1, ink);
        }
        for &side in view.outline(Look::Border).difference(&walls) {
            let Point { y, x } = board.point(side);
            if y % 2 == 0 {
                let dashes = "╌".repeat(self.pitch - 1);
                self.screen.put(self.row(y), self.column(x - 1) + 1, &dashes, Ink::Faint);
            } else {
                self.screen.put(self.row(y), self.column(x), "╎", Ink::Faint);
            }
        }
        for corner in board.all(SpotKind::Corner) {
            let arms = pieces::links(board, corner)
                .map(|side| side.is_some_and(|it| walls.contains(&it)).into());
            let (text, ink) = match (self.clues(corner, false), pieces::piece(arms)) {
                (clue, _) if !clue.is_empty() => (clue, Ink::Strong),
                (_, Some(piece)) => (piece.into(), ink),
                _ if self.has_bare_corners() => continue,
                _ => ("·".into(), Ink::Faint),
            };
            self.tag(corner, self.row(board.point(corner).y), &text, ink);
        }
        for face in view.found_faces().filter(|face| !face.spots.has(SpotKind::Cell)) {
            for link in face.spots.kinds().flat_map(|kind| board.all(kind)) {
                let point = board.point(link);
                match view.shown(face, link) {
                    Some(count) if face.spots.has(SpotKind::Edge) && face.look != Look::Border => {
                        self.stroke(point, point.y % 2 == 1, count, Ink::Blue);
                    }
                    None if view.is_crossed_out(face, link) => {
                        self.tag(link, self.row(point.y), "×", Ink::Faint)
                    }
                    _ => {}
                }
            }
        }
        for edge in board.all(SpotKind::Edge).filter(|edge| view.clues.contains_key(edge)) {
            let y = board.point(edge).y;
            let text = match self.clues(edge, false) {
                _ if view.clues_at(edge).iter().all(|it| it.0.look == Look::Wall) => continue,
                sign if sign == "<" && y % 2 == 0 => "^".into(),
                sign if sign == ">" && y % 2 == 0 => "v".into(),
                text => text,
            };
            self.tag(edge, self.row(y), &text, Ink::Strong);
        }
    }
}
