//! Draws a pencil puzzle in characters. One that has something between its cells gets a row and some
//! columns for that.

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::view::{ClueView, View, written};
use crate::board::{Board, Point, Spot, SpotKind};
use crate::budget::Budget;
use crate::picture::{Ink, Screen};
use crate::protocol::Result;
use crate::rules::notation::pieces;
use crate::rules::notation::pieces::Arms;

use crate::rules::syntax::{Face, Look};

struct Terminal<'a> {
    view: &'a View<'a>,
    board: &'a Board,
    screen: Screen,
    /// Whether there is room between the cells.
    is_spread: bool,
    /// The columns from one cell to the next.
    pitch: usize,
    /// Where the board starts.
    first_row: usize,
    first_column: usize,
}

/// The clues of a spot as one token.
fn token(clues: &[&ClueView<'_>]) -> String {
    let sum = |look| clues.iter().find(|it| it.face.look == look).map(|it| it.entries().concat());
    let down = sum(Look::DownSum);
    let across = sum(Look::AcrossSum);
    if down.is_some() || across.is_some() {
        return format!("{}\\{}", down.unwrap_or_default(), across.unwrap_or_default());
    }
    let text = |clue: &&ClueView<'_>| match (clue.face.look, clue.entries().concat().as_str()) {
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
    let screen = Screen::default();
    let mut this =
        Terminal { view, board, screen, is_spread, pitch: 0, first_row: 0, first_column: 0 };
    let cells = board.all(SpotKind::Cell).map(|cell| this.cell(cell)).collect_vec();
    this.lay_out(&cells);
    if is_spread {
        this.between_cells();
    }
    for (cell, (text, ink)) in cells.iter().enumerate() {
        let Point { y, x } = board.point(cell);
        this.tag(cell, this.row(y), text, *ink);
        let clue = this.region_clue(cell);
        this.screen.put(this.row(y - 1), this.column(x - 1) + 1, &clue, Ink::Strong);
    }
    this.above_and_below();
    this.left_and_right();
    this.fleet();
    let rows = (0..board.height() as i64).map(|row| this.row(2 * row + 1)).collect();
    let columns = (0..board.width() as i64).map(|col| this.column(2 * col + 1)).collect();
    this.screen.set_board(rows, columns);
    Ok(this.screen)
}

impl Terminal<'_> {
    /// Each spot of a margin, with the entries of its clues.
    fn margin(&self, kind: SpotKind) -> Vec<(Spot, Vec<String>)> {
        let entries = |spot| self.view.clues_at(spot).iter().flat_map(ClueView::entries).collect();
        self.board.all(kind).map(|spot| (spot, entries(spot))).collect()
    }

    /// Makes room for the widest text of a column, and for the margins above and to the left.
    fn lay_out(&mut self, cells: &[(String, Ink)]) {
        let top = self.margin(SpotKind::Top);
        let bottom = self.margin(SpotKind::Bottom);
        let in_cells = cells.iter().map(|(text, _)| text.width());
        let in_margins = top.iter().chain(&bottom).flat_map(|(_, list)| list).map(|it| it.width());
        let in_corners = self
            .board
            .all(SpotKind::Cell)
            .map(|cell| self.region_clue(cell).width().saturating_sub(2));
        let widest = in_cells.chain(in_margins).chain(in_corners).fold(1, usize::max);
        self.pitch = widest + if self.is_spread { 3 } else { 1 };
        self.first_row = top.iter().map(|(_, list)| list.len()).max().unwrap_or(0);
        let left = self.margin(SpotKind::Left);
        let indent = left.iter().map(|(_, list)| list.join(" ").width()).max().unwrap_or(0);
        self.first_column = if indent > 0 { indent + 2 } else { 0 };
    }

    fn above_and_below(&mut self) {
        let below = self.row(2 * self.board.height() as i64) + usize::from(self.is_spread);
        for kind in [SpotKind::Top, SpotKind::Bottom] {
            for (spot, list) in self.margin(kind) {
                let first = if kind == SpotKind::Top { self.first_row - list.len() } else { below };
                for (row, text) in (first..).zip(&list) {
                    self.tag(spot, row, text, Ink::Strong);
                }
            }
        }
    }

    fn left_and_right(&mut self) {
        let board = self.board;
        let beyond = self.column(2 * board.width() as i64) + 1 + usize::from(self.is_spread);
        for kind in [SpotKind::Left, SpotKind::Right] {
            for (spot, list) in self.margin(kind) {
                if list.is_empty() {
                    continue;
                }
                let text = list.join(" ");
                let row = self.row(board.point(spot).y);
                let start = if kind == SpotKind::Left {
                    self.first_column - 2 - text.width()
                } else {
                    beyond
                };
                self.screen.tagged(board.place(spot), row, start, &text, Ink::Strong);
            }
        }
    }

    fn fleet(&mut self) {
        let ships = self.view.fleet().into_iter().map(|length| "#".repeat(length)).join(" ");
        if !ships.is_empty() {
            self.screen.put(self.screen.height() + 1, self.first_column, &ships, Ink::Strong);
        }
    }

    /// The row of a position in half cells.
    fn row(&self, y: i64) -> usize {
        self.first_row + if self.is_spread { y as usize } else { y as usize / 2 }
    }

    /// The last column of what stands at a position in half cells.
    fn column(&self, x: i64) -> usize {
        let inside = if x % 2 == 1 { self.pitch - 2 } else { 0 };
        self.first_column + x as usize / 2 * self.pitch + inside
    }

    fn tag(&mut self, spot: Spot, row: usize, text: &str, ink: Ink) {
        let start = (self.column(self.board.point(spot).x) + 1).saturating_sub(text.width());
        self.screen.tagged(self.board.place(spot), row, start, text, ink);
    }

    /// The clues that are about a spot itself.
    fn clues(&self, spot: Spot) -> String {
        let clues = self.view.clues_at(spot).iter();
        token(&clues.filter(|it| !it.face.spots.has(SpotKind::Region)).collect_vec())
    }

    /// It stands in the line above its cell.
    fn region_clue(&self, cell: Spot) -> String {
        let clues = self.view.clues_at(cell).iter();
        token(&clues.filter(|it| it.face.spots.has(SpotKind::Region)).collect_vec())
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
        if faces.clone().any(|face| view.is_given(face, cell)) {
            return (found, Ink::Strong);
        }
        if !found.is_empty() {
            return (found, Ink::Blue);
        }
        let clue = self.clues(cell);
        if !clue.is_empty() {
            return (clue, Ink::Strong);
        }
        let line = self.line(SpotKind::Edge);
        if let Some(piece) = line.and_then(|line| pieces::piece(self.arms(line, cell))) {
            return (self.standing_out(piece).into(), Ink::Blue);
        }
        if faces.clone().any(|face| view.is_crossed_out(face, cell)) {
            return ("×".into(), Ink::Faint);
        }
        let needs_dot = !self.is_spread || line.is_some() || self.has_bare_corners();
        if needs_dot { (".".into(), Ink::Faint) } else { (" ".into(), Ink::Plain) }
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
        let sides = board.all(SpotKind::Side);
        if let Some(line) = self.line(SpotKind::Side) {
            return sides.filter(|&side| view.shown(line, side).is_some()).collect();
        }
        let cages = view.outline(Look::Cage);
        let mut walls = if cages.is_empty() { view.outline(Look::Border) } else { cages };
        walls.extend(view.found_borders());
        if !self.has_bare_corners() {
            let frame = sides.filter(|&side| board.at(SpotKind::Edge, board.point(side)).is_none());
            walls.extend(frame);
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
        self.corners(&walls, ink);
        self.links();
        self.edge_clues();
    }

    fn corners(&mut self, walls: &BTreeSet<Spot>, ink: Ink) {
        let board = self.board;
        for corner in board.all(SpotKind::Corner) {
            let arms = pieces::links(board, corner)
                .map(|side| side.is_some_and(|it| walls.contains(&it)).into());
            let clue = self.clues(corner);
            let (text, ink) = if !clue.is_empty() {
                (clue, Ink::Strong)
            } else if let Some(piece) = pieces::piece(arms) {
                (piece.into(), ink)
            } else if self.has_bare_corners() {
                continue;
            } else {
                ("·".into(), Ink::Faint)
            };
            self.tag(corner, self.row(board.point(corner).y), &text, ink);
        }
    }

    /// Draws the lines between cells, and the crosses where a player has ruled a line out.
    fn links(&mut self) {
        let view = self.view;
        let board = self.board;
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
    }

    /// A wall is drawn already. A sign between two rows is turned to point along the column.
    fn edge_clues(&mut self) {
        for edge in self.board.all(SpotKind::Edge) {
            if self.view.clues_at(edge).iter().all(|it| it.face.look == Look::Wall) {
                continue;
            }
            let y = self.board.point(edge).y;
            let text = match self.clues(edge) {
                sign if sign == "<" && y % 2 == 0 => "^".into(),
                sign if sign == ">" && y % 2 == 0 => "v".into(),
                text => text,
            };
            self.tag(edge, self.row(y), &text, Ink::Strong);
        }
    }
}
