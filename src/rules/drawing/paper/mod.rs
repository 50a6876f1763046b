//! Draws a pencil puzzle as a magazine does: the puzzle in black, and lines and numbers that were found
//! in blue.

mod clues;
mod grounds;
mod ruling;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Vec2};

use super::icons;
use super::view::{ClueView, View, written};
use crate::board::{Board, Spot, SpotKind};
use crate::budget::Budget;
use crate::picture::{CELL, Colour, Drawing, Icon, Pen, Style};
use crate::protocol::Result;
use crate::rules::notation::pieces;
use crate::rules::notation::pieces::WAYS;

use crate::rules::syntax::{Face, Look};
use crate::rules::value::Sort;

const LINE: Style = Style::line(Colour::BLUE, 3.4);

struct Paper<'a> {
    view: &'a View<'a>,
    board: &'a Board,
    drawing: Drawing,
}

pub(super) fn draw(view: &View<'_>, budget: &Budget) -> Result<Drawing> {
    let board = view.board;
    budget.spend(256 * board.values().len())?;
    budget.make_room(4096 * board.values().len())?;
    let mut paper = Paper { view, board, drawing: Drawing::default() };
    paper.shade();
    paper.tubes();
    paper.rule();
    // A clue hides a line, and a value stands in front of a clue such as a circle.
    let is_ground = |&(&spot, clues): &(&Spot, &Vec<ClueView<'_>>)| {
        let is_bare_circle =
            |it: &ClueView<'_>| it.face.look == Look::Circle && !it.face.has_numbers;
        board.kind(spot) == SpotKind::Cell && clues.iter().all(is_bare_circle)
    };
    let (values, others): (Vec<&Face>, Vec<&Face>) =
        view.found_faces().partition(|it| it.spots.has(SpotKind::Cell) && it.look != Look::Ship);
    paper.layers(&others, budget)?;
    for (&spot, clues) in view.clues.iter().filter(|it| is_ground(it)) {
        paper.clues(spot, clues);
    }
    paper.layers(&values, budget)?;
    for (&spot, clues) in view.clues.iter().filter(|it| !is_ground(it)) {
        budget.spend(256 * clues.len())?;
        paper.clues(spot, clues);
    }
    paper.drawing.set_board(board.size());
    paper.fleet();
    paper.tag_places();
    Ok(paper.drawing)
}

fn square(middle: Point, side: f64) -> Rect {
    Rect::from_center_size(middle, (side, side))
}

fn step((down, right): crate::grid::Direction) -> Vec2 {
    Vec2::new(right as f64, down as f64)
}

impl Paper<'_> {
    fn middle(&self, spot: Spot) -> Point {
        let point = self.board.point(spot);
        Point::new(point.x as f64 * CELL / 2.0, point.y as f64 * CELL / 2.0)
    }

    /// The two ends of an edge or a side.
    fn ends(&self, link: Spot) -> [Point; 2] {
        self.board.ends(link).expect("it is a link").map(|end| self.middle(end))
    }

    fn label(&mut self, middle: Point, text: &str, pen: Pen, room: f64) {
        self.drawing.text(text, pen.centred().fitted(text, room), middle);
    }

    /// Draws a path that is given for a cell whose middle is at (16, 16).
    fn path(&mut self, middle: Point, scale: f64, path: &str, style: Style) {
        let path = BezPath::from_svg(path).expect("paths are well formed");
        let place = Affine::translate(middle.to_vec2())
            * Affine::scale(scale)
            * Affine::translate((-16.0, -16.0));
        self.drawing.shape(place * path, style);
    }

    fn icon(&mut self, middle: Point, icon: Icon) {
        for &(path, style) in icon.iter() {
            self.path(middle, 1.0, path, style);
        }
    }

    fn layers(&mut self, faces: &[&Face], budget: &Budget) -> Result<()> {
        let board = self.board;
        for face in faces {
            for spot in face.spots.kinds().flat_map(|kind| board.all(kind)) {
                budget.spend(64)?;
                self.found(face, spot);
            }
        }
        Ok(())
    }

    fn found(&mut self, face: &Face, spot: Spot) {
        let middle = self.middle(spot);
        if self.view.is_crossed_out(face, spot) {
            let size = if self.board.kind(spot) == SpotKind::Cell { 1.0 } else { 0.8 };
            self.path(middle, size, "M13 13L19 19M19 13L13 19", Style::line(Colour::GREY, 1.2));
        }
        let Some(value) = self.view.shown(face, spot) else { return };
        let colour = if self.view.is_given(face, spot) { Colour::INK } else { Colour::BLUE };
        match face.look {
            Look::Shade | Look::Border => {}
            Look::Line => {
                let [from, to] = self.ends(spot);
                self.drawing.line(from, to, LINE);
            }
            Look::Bridge => {
                let [from, to] = self.ends(spot);
                let across = (to - from).normalize().turn_90();
                for number in 0..value.min(4) {
                    let shift = across * 6.0 * (number as f64 - (value.min(4) - 1) as f64 / 2.0);
                    self.drawing.line(from + shift, to + shift, Style::line(colour, 2.2));
                }
            }
            Look::Ship => {
                let is_ship = |way| {
                    self.board
                        .toward(spot, way, 2, SpotKind::Cell)
                        .is_some_and(|it| self.view.shown(face, it).is_some())
                };
                self.path(middle, 1.0, icons::ship(WAYS.map(is_ship)), Style::fill(colour));
            }
            _ if face.has_numbers => self.number(face, value, middle, colour),
            _ => self.symbol(face, value, spot, colour),
        }
    }

    fn number(&mut self, face: &Face, value: i64, middle: Point, colour: Colour) {
        let is_shading = face.symbol(value) == Some("#");
        if is_shading {
            return;
        }
        // A region's clue has the top of the cell.
        let drop = if self.view.uses(SpotKind::Region) { 2.5 } else { 0.0 };
        let pen = Pen::new(18.0 - drop).colour(colour);
        let pen = if colour == Colour::INK { pen.bold() } else { pen };
        self.label(middle + Vec2::new(0.0, drop), &written(face, Some(value)), pen, CELL - 8.0);
    }

    /// Draws a value that is no number.
    fn symbol(&mut self, face: &Face, value: i64, spot: Spot, colour: Colour) {
        let instance = self.view.instance;
        let middle = self.middle(spot);
        let text = written(face, Some(value));
        let name = match instance.declared(face.item).values.sort {
            Sort::Truth => instance.program.name(face.item).to_owned(),
            sort => instance.show(sort, value),
        };
        let is_in_cell = face.spots == SpotKind::Cell.into();
        if is_in_cell
            && face.look == Look::Symbol
            && let Some((path, is_filled)) = icons::shape(&text, &name)
        {
            let style = if is_filled { Style::fill(colour) } else { Style::line(colour, 2.4) };
            return self.path(middle, 1.0, path, style);
        }
        match (face.look, text.as_str(), icons::named(&name)) {
            (Look::Tile | Look::Tube | Look::Wall, ..) => {}
            (Look::Piece, ..) => self.piece(middle, &text, colour),
            (Look::Circle, ..) => {
                let fill = if name == "black" || text == "b" { colour } else { Colour::PAPER };
                let radius = if is_in_cell { 11.5 } else { 5.5 };
                self.drawing
                    .shape(Circle::new(middle, radius), Style::fill(fill).edged(colour, 1.5));
            }
            (Look::Arrow, ..) if (value as usize) < WAYS.len() => {
                self.arrow(middle, value, 18.0, colour)
            }
            (_, "<" | ">", _) if self.board.kind(spot) == SpotKind::Edge => {
                let [first, second] = self.ends(spot);
                let tip = (if text == "<" { first - second } else { second - first }).normalize();
                for side in [1.0, -1.0] {
                    let arm = middle - tip * 2.2 + tip.turn_90() * 4.5 * side;
                    self.drawing.line(middle + tip * 2.2, arm, Style::line(colour, 1.6));
                }
            }
            (_, _, Some(icon)) if is_in_cell => self.icon(middle, icon),
            (_, "*", _) if is_in_cell => self.icon(middle, icons::STAR),
            _ => self.text_at(spot, &text, colour),
        }
    }

    /// Writes in a cell or a margin, or in a small disc on the grid lines.
    fn text_at(&mut self, spot: Spot, text: &str, colour: Colour) {
        let middle = self.middle(spot);
        if matches!(self.board.kind(spot), SpotKind::Edge | SpotKind::Corner) {
            let radius = if text.chars().count() > 1 { 9.0 } else { 8.0 };
            self.drawing
                .shape(Circle::new(middle, radius), Style::fill(Colour::PAPER).edged(colour, 1.2));
            self.label(middle, text, Pen::new(11.0).bold().colour(colour), 2.0 * radius - 3.0);
        } else {
            self.label(middle, text, Pen::new(18.0).bold().colour(colour), CELL - 8.0);
        }
    }

    fn piece(&mut self, middle: Point, piece: &str, colour: Colour) {
        let arms = piece.chars().find_map(pieces::arms).unwrap_or_default();
        let ways = WAYS.into_iter().zip(arms).filter(|&(_, count)| count > 0).collect::<Vec<_>>();
        for &(way, _) in &ways {
            self.drawing.line(
                middle,
                middle + step(way) * (CELL / 2.0 - 1.0),
                Style::line(colour, 4.4),
            );
        }
        if ways.len() == 1 {
            self.drawing.shape(Circle::new(middle, 5.0), Style::fill(colour));
        }
    }

    fn arrow(&mut self, middle: Point, direction: i64, length: f64, colour: Colour) {
        let along = step(WAYS[direction as usize]);
        let tip = middle + along * length / 2.0;
        let base = tip - along * 5.0;
        self.drawing.line(middle - along * length / 2.0, base, Style::line(colour, 1.4));
        let mut head = BezPath::new();
        head.move_to(tip);
        head.line_to(base + along.turn_90() * 2.8);
        head.line_to(base - along.turn_90() * 2.8);
        head.close_path();
        self.drawing.shape(head, Style::fill(colour));
    }

    fn fleet(&mut self) {
        const PIECE: f64 = CELL / 2.0;
        let room = self.board.width() as f64 * CELL;
        let mut next = Point::new(PIECE / 2.0, self.drawing.bounds().y1 + PIECE + 4.0);
        for length in self.view.fleet() {
            if next.x > PIECE && next.x + (length as f64 - 0.5) * PIECE > room {
                next = Point::new(PIECE / 2.0, next.y + PIECE + 4.0);
            }
            for at in 0..length {
                self.path(
                    next,
                    0.5,
                    icons::ship([false, false, at > 0, at + 1 < length]),
                    Style::fill(Colour::INK),
                );
                next.x += PIECE;
            }
            next.x += PIECE / 3.0;
        }
    }

    /// Later places lie on earlier ones, and so take the clicks.
    fn tag_places(&mut self) {
        let board = self.board;
        for region in board.all(SpotKind::Region) {
            for cell in board.cells_of(region) {
                self.drawing.spot(board.place(region), square(self.middle(cell), CELL));
            }
        }
        // A hint may light a helper between cells. Nothing is played there, so it lies under them.
        for kind in [SpotKind::Edge, SpotKind::Side, SpotKind::Corner] {
            if self.view.uses(kind) {
                continue;
            }
            for spot in self.view.helper_spots(kind) {
                self.drawing.spot(board.place(spot), square(self.middle(spot), CELL / 2.0));
            }
        }
        let has_corners = self.view.uses(SpotKind::Corner) || self.view.uses(SpotKind::Side);
        for kind in SpotKind::ALL.into_iter().filter(|&kind| kind != SpotKind::Region) {
            let side = match kind {
                SpotKind::Cell => CELL,
                SpotKind::Corner if has_corners => 12.0,
                SpotKind::Edge | SpotKind::Side if self.view.uses(kind) => CELL / 2.0,
                _ if self.view.uses(kind) => CELL - 6.0,
                _ => continue,
            };
            for spot in board.all(kind) {
                self.drawing.spot(board.place(spot), square(self.middle(spot), side));
            }
        }
    }
}
