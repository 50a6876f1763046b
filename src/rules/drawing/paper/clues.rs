//! Draws the clues that stand on one spot.

use itertools::Itertools;
use kurbo::{Circle, Point, Rect, Vec2};

use super::{Paper, step};
use crate::board::{Spot, SpotKind};
use crate::picture::{CELL, Colour, Pen, Style};
use crate::rules::drawing::icons;
use crate::rules::drawing::view::{entries, written};
use crate::rules::notation::tokens::Said;
use crate::rules::syntax::Look;

/// How far apart the numbers of a margin's list are.
const LIST_PITCH: f64 = 22.0;

/// Where one to four numbers stand in a cell, and their size.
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

impl Paper<'_> {
    pub(super) fn clues(&mut self, spot: Spot, clues: &[Said<'_>]) {
        let middle = self.middle(spot);
        let is_cell = self.board.kind(spot) == SpotKind::Cell;
        let (of_region, own): (Vec<&Said<'_>>, Vec<_>) =
            clues.iter().partition(|it| it.0.spots.has(SpotKind::Region) && is_cell);
        let mut colour =
            if is_cell && self.filling(spot).is_some() { Colour::PAPER } else { Colour::INK };
        if !of_region.is_empty() {
            self.in_corner(spot, &of_region, colour);
        }
        let is_backdrop =
            |it: &&Said<'_>| [Look::Shade, Look::Circle, Look::Tile].contains(&it.0.look);
        let backdrops = own.iter().copied().filter(is_backdrop).collect_vec();
        // A circle with nothing in it is how a hidden number is drawn there.
        let is_word = |it: &&Said<'_>| !is_backdrop(it) || it.0.has_numbers && it.1 != [None];
        let words = own.iter().copied().filter(is_word).collect_vec();
        for (face, values) in backdrops.iter().filter(|it| it.0.look == Look::Circle) {
            self.symbol(face, values[0].unwrap_or(0), spot, Colour::INK);
            colour = if written(face, values[0]) == "b" { Colour::PAPER } else { Colour::INK };
        }
        let is_bare = is_cell && backdrops.is_empty() && colour == Colour::INK && !words.is_empty();
        if is_bare && self.view.finds(SpotKind::Edge, Look::Bridge) {
            self.drawing.shape(
                Circle::new(middle, 13.5),
                Style::fill(Colour::PAPER).edged(Colour::INK, 1.6),
            );
        } else if is_bare
            && self.is_on_line(spot)
            && words.iter().all(|it| it.0.look != Look::Piece)
        {
            self.drawing.shape(Circle::new(middle, 11.0), Style::fill(Colour::PAPER));
        }
        let arrow = words
            .iter()
            .find(|it| it.0.look == Look::Arrow)
            .and_then(|it| it.1[0])
            .filter(|&it| it < 4);
        match (&words[..], arrow) {
            ([], _) => {}
            _ if words.iter().any(|it| [Look::DownSum, Look::AcrossSum].contains(&it.0.look)) => {
                self.sums(middle, &words, colour)
            }
            ([(face, values)], _) if face.look == Look::Ship => {
                match icons::ship_piece(&written(face, values[0])) {
                    Some(piece) => {
                        self.path(middle, 1.0, icons::ship(piece), Style::fill(Colour::INK))
                    }
                    None => self.path(middle, 1.0, icons::WAVES, Style::line(Colour::INK, 1.4)),
                }
            }
            ([(face, values)], _) if !face.has_numbers => {
                self.symbol(face, values[0].unwrap_or(0), spot, colour)
            }
            ([list], _) if list.1.len() > 1 => self.list(spot, &entries(list), colour),
            ([_, _, ..], Some(direction)) if is_cell => {
                let text = words
                    .iter()
                    .filter(|it| it.0.look != Look::Arrow)
                    .flat_map(|it| entries(it))
                    .join("");
                let (number, arrow) = if direction < 2 {
                    ((-3.0, 0.0), (9.0, 0.0))
                } else {
                    ((0.0, 3.5), (0.0, -9.0))
                };
                self.label(middle + number, &text, Pen::new(16.0).bold().colour(colour), 17.0);
                self.arrow(middle + arrow, direction, 19.0, colour);
            }
            _ if backdrops.iter().any(|it| it.0.look == Look::Circle)
                || is_bare && self.view.finds(SpotKind::Edge, Look::Bridge) =>
            {
                self.label(
                    middle,
                    &words.iter().flat_map(|it| entries(it)).join(""),
                    Pen::new(16.0).bold().colour(colour),
                    19.0,
                );
            }
            _ => self.text_at(
                spot,
                &words.iter().flat_map(|it| entries(it)).map(sign).join(""),
                colour,
            ),
        }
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
    fn in_corner(&mut self, cell: Spot, clues: &[&Said<'_>], colour: Colour) {
        let text = clues.iter().map(|it| entries(it).into_iter().map(sign).join(" ")).join("");
        let is_crowded = self.view.found_faces().any(|face| face.has_numbers);
        let pen = Pen::new(if is_crowded { 8.0 } else { 13.0 })
            .bold()
            .colour(colour)
            .fitted(&text, CELL - 6.0);
        let start =
            self.middle(cell) + Vec2::new(2.6 - CELL / 2.0, pen.size / 2.0 + 2.0 - CELL / 2.0);
        if colour == Colour::INK && self.view.areas.iter().any(|it| it.0 == Look::Cage) {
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
    fn sums(&mut self, middle: Point, clues: &[&Said<'_>], colour: Colour) {
        self.path(middle, 1.0, "M1 1L31 31", Style::line(colour, 0.9));
        for clue in clues {
            let shift = if clue.0.look == Look::DownSum {
                Vec2::new(-6.0, 8.0)
            } else {
                Vec2::new(6.0, -8.0)
            };
            self.label(
                middle + shift,
                &entries(clue).join(""),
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
        } else if let Some(&(seats, size)) =
            SEATS.get(numbers.len() - 2).filter(|_| kind == SpotKind::Cell)
        {
            for (&seat, number) in seats.iter().zip(numbers) {
                self.label(middle + seat, number, Pen::new(size).bold().colour(colour), 12.0);
            }
        } else {
            self.text_at(spot, &numbers.concat(), colour);
        }
    }
}
