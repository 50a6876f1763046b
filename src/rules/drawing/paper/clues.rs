//! Draws the clues that stand on one spot.

use itertools::Itertools;
use kurbo::{Circle, Point, Rect, Vec2};

use super::{Paper, step};
use crate::board::{Spot, SpotKind};
use crate::picture::{CELL, Colour, Pen, Style};
use crate::rules::drawing::icons;
use crate::rules::drawing::view::ClueView;

use crate::rules::syntax::Look;

/// How far apart the numbers of a margin's list are.
const LIST_PITCH: f64 = 22.0;

/// Where two to four numbers stand in a cell, and their size.
const SEATS: [(&[(f64, f64)], f64); 3] = [
    (&[(-6.0, -5.5), (6.0, 5.5)], 14.0),
    (&[(-7.5, -6.0), (7.5, -6.0), (0.0, 7.0)], 12.0),
    (&[(0.0, -8.5), (-9.0, 0.0), (9.0, 0.0), (0.0, 8.5)], 11.0),
];

/// An arithmetic sign as it is printed.
fn sign(text: String) -> String {
    match text.as_str() {
        "x" | "*" => "×".into(),
        "/" => "÷".into(),
        "-" => "−".into(),
        _ => text,
    }
}

fn is_backdrop(clue: &ClueView<'_>) -> bool {
    [Look::Shade, Look::Circle, Look::Tile].contains(&clue.face.look)
}

/// A backdrop may have a number too. A circle with nothing in it is how a hidden one is drawn there.
fn is_word(clue: &ClueView<'_>) -> bool {
    !is_backdrop(clue) || clue.face.has_numbers && clue.values != [None]
}

impl Paper<'_> {
    pub(super) fn clues(&mut self, spot: Spot, clues: &[ClueView<'_>]) {
        let is_cell = self.board.kind(spot) == SpotKind::Cell;
        let (of_region, own): (Vec<&ClueView<'_>>, Vec<_>) =
            clues.iter().partition(|it| it.face.spots.has(SpotKind::Region) && is_cell);
        let is_dark = is_cell && self.filling(spot).is_some();
        let mut colour = if is_dark { Colour::PAPER } else { Colour::INK };
        if !of_region.is_empty() {
            self.in_corner(spot, &of_region, colour);
        }
        let mut is_circled = false;
        for circle in own.iter().filter(|it| it.face.look == Look::Circle) {
            self.symbol(circle.face, circle.value(), spot, Colour::INK);
            colour = if circle.symbol() == "b" { Colour::PAPER } else { Colour::INK };
            is_circled = true;
        }
        let words = own.iter().copied().filter(|it| is_word(it)).collect_vec();
        if words.is_empty() {
            return;
        }
        let middle = self.middle(spot);
        let is_bare = is_cell && colour == Colour::INK && !own.iter().any(|it| is_backdrop(it));
        if is_bare && self.view.finds(SpotKind::Edge, Look::Bridge) {
            let island = Style::fill(Colour::PAPER).edged(Colour::INK, 1.6);
            self.drawing.shape(Circle::new(middle, 13.5), island);
            is_circled = true;
        } else if is_bare
            && self.is_on_line(spot)
            && words.iter().all(|it| it.face.look != Look::Piece)
        {
            self.drawing.shape(Circle::new(middle, 11.0), Style::fill(Colour::PAPER));
        }
        self.words(spot, &words, colour, is_circled);
    }

    /// Draws the clues of a spot that stand in front of any backdrop.
    fn words(&mut self, spot: Spot, words: &[&ClueView<'_>], colour: Colour, is_circled: bool) {
        let middle = self.middle(spot);
        if words.iter().any(|it| [Look::DownSum, Look::AcrossSum].contains(&it.face.look)) {
            return self.sums(middle, words, colour);
        }
        let is_cell = self.board.kind(spot) == SpotKind::Cell;
        let arrow = words.iter().find(|it| it.face.look == Look::Arrow);
        let direction = arrow.and_then(|arrow| arrow.values[0]).filter(|&it| it < 4);
        let entries = words.iter().flat_map(|it| it.entries());
        match (words, direction) {
            ([ship], _) if ship.face.look == Look::Ship => self.ship(middle, &ship.symbol()),
            ([only], _) if !only.face.has_numbers => {
                self.symbol(only.face, only.value(), spot, colour)
            }
            ([list], _) if list.values.len() > 1 => self.list(spot, &list.entries(), colour),
            ([_, _, ..], Some(direction)) if is_cell => {
                self.beside_arrow(middle, words, direction, colour)
            }
            _ if is_circled => {
                let text: String = entries.collect();
                self.label(middle, &text, Pen::new(16.0).bold().colour(colour), 19.0);
            }
            _ => self.text_at(spot, &entries.map(sign).join(""), colour),
        }
    }

    fn ship(&mut self, middle: Point, symbol: &str) {
        match icons::ship_piece(symbol) {
            Some(piece) => self.path(middle, 1.0, icons::ship(piece), Style::fill(Colour::INK)),
            None => self.path(middle, 1.0, icons::WAVES, Style::line(Colour::INK, 1.4)),
        }
    }

    /// An upright arrow stands to the right of its number, and a level one above it.
    fn beside_arrow(
        &mut self,
        middle: Point,
        words: &[&ClueView<'_>],
        direction: i64,
        colour: Colour,
    ) {
        let numbers = words.iter().filter(|it| it.face.look != Look::Arrow);
        let text = numbers.flat_map(|it| it.entries()).join("");
        let is_upright = direction < 2;
        let to_number = if is_upright { (-3.0, 0.0) } else { (0.0, 3.5) };
        let to_arrow = if is_upright { (9.0, 0.0) } else { (0.0, -9.0) };
        self.label(middle + to_number, &text, Pen::new(16.0).bold().colour(colour), 17.0);
        self.arrow(middle + to_arrow, direction, 19.0, colour);
    }

    fn is_on_line(&self, cell: Spot) -> bool {
        let mut lines = self.view.found_faces().filter(|face| face.look == Look::Line);
        lines.any(|face| {
            self.board
                .beside(cell, SpotKind::Edge)
                .any(|edge| self.view.shown(face, edge).is_some())
        })
    }

    /// A region's clue is small, and leaves its cell free.
    fn in_corner(&mut self, cell: Spot, clues: &[&ClueView<'_>], colour: Colour) {
        let text = clues.iter().map(|it| it.entries().into_iter().map(sign).join(" ")).join("");
        let is_crowded = self.view.found_faces().any(|face| face.has_numbers);
        let pen = Pen::new(if is_crowded { 8.0 } else { 13.0 })
            .bold()
            .colour(colour)
            .fitted(&text, CELL - 6.0);
        let start =
            self.middle(cell) + Vec2::new(2.6 - CELL / 2.0, pen.size / 2.0 + 2.0 - CELL / 2.0);
        if colour == Colour::INK && self.view.areas.iter().any(|area| area.look == Look::Cage) {
            let gap = Rect::new(
                start.x - 1.0,
                start.y - pen.size / 2.0 - 0.4,
                start.x + pen.width(&text) + 0.8,
                start.y + pen.size / 2.0,
            );
            self.drawing.shape(gap, Style::fill(Colour::PAPER));
        }
        self.drawing.text(&text, pen, start);
    }

    /// The sum for the run below stands under a diagonal, and that for the run to the right over it.
    fn sums(&mut self, middle: Point, clues: &[&ClueView<'_>], colour: Colour) {
        self.path(middle, 1.0, "M1 1L31 31", Style::line(colour, 0.9));
        for clue in clues {
            let shift = if clue.face.look == Look::DownSum {
                Vec2::new(-6.0, 8.0)
            } else {
                Vec2::new(6.0, -8.0)
            };
            self.label(
                middle + shift,
                &clue.entries().join(""),
                Pen::new(10.5).bold().colour(colour),
                15.0,
            );
        }
    }

    /// In a margin, a list reads towards the right or the bottom.
    fn list(&mut self, spot: Spot, numbers: &[String], colour: Colour) {
        let middle = self.middle(spot);
        let kind = self.board.kind(spot);
        if let Some(inward) = kind.inward() {
            let is_before = matches!(kind, SpotKind::Top | SpotKind::Left);
            for (at, number) in numbers.iter().enumerate() {
                let away = if is_before { numbers.len() - 1 - at } else { at };
                self.label(
                    middle - step(inward) * LIST_PITCH * away as f64,
                    number,
                    Pen::new(18.0).bold(),
                    LIST_PITCH - 3.0,
                );
            }
        } else if kind == SpotKind::Cell
            && let Some(&(seats, size)) =
                SEATS.iter().find(|(seats, _)| seats.len() == numbers.len())
        {
            for (&seat, number) in seats.iter().zip(numbers) {
                self.label(middle + seat, number, Pen::new(size).bold().colour(colour), 12.0);
            }
        } else {
            self.text_at(spot, &numbers.concat(), colour);
        }
    }
}
