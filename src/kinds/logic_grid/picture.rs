//! The staircase grid, which has a cell for each pair of items, with the clues below it.

use kurbo::{Circle, Point, Rect, Vec2};
use unicode_width::UnicodeWidthStr;

use super::LogicGrid;
use super::names::{Item, Names};
use crate::budget::Budget;
use crate::picture::{Align, Colour, Ink, Pen, Scene, Style, check_size};
use crate::protocol::Result;

const CELL: f64 = 21.0;
const NAME: Pen = Pen::new(12.0);
const PAD: f64 = 6.0;

/// Whether two items are known to go together, or not to.
pub(super) type Ticks<'t> = &'t dyn Fn(Item, Item) -> Option<bool>;

/// The place of the cell for two items.
pub(super) fn pair_place(names: &Names, a: Item, b: Item) -> String {
    let (a, b) = if a.category < b.category { (a, b) } else { (b, a) };
    format!("{} & {}", names.full_name(a), names.full_name(b))
}

pub(super) fn scene(puzzle: &LogicGrid, ticks: Ticks<'_>, budget: &Budget) -> Result<Scene> {
    let names = &puzzle.names;
    let mut scene = Scene::default();
    let count = names.categories.len();
    let size = names.size();
    check_size(count * (count - 1) / 2 * size * size)?;
    let across: Vec<usize> = (1..count).collect();
    let down: Vec<usize> = std::iter::once(0).chain((2..count).rev()).collect();
    let items = |category: usize| (0..size).map(move |index| Item { category, index });
    let longest = |categories: &[usize], measure: &dyn Fn(&str) -> f64| {
        categories
            .iter()
            .flat_map(|&it| items(it))
            .map(|it| measure(names.name(it)))
            .fold(0.0, f64::max)
    };
    let layout = Layout {
        names,
        side: size as f64 * CELL,
        label: [&across, &down].map(|it| longest(it, &|name| NAME.width(name)) + 2.0 * PAD),
        first_row: longest(&across, &|it| it.chars().count() as f64) as usize,
        first_column: longest(&down, &|it| it.width() as f64) as usize + 2,
    };
    for (block, &category) in across.iter().enumerate() {
        layout.heading(&mut scene, category, block, Edge::Top);
    }
    for (row, &category) in down.iter().enumerate() {
        layout.heading(&mut scene, category, row, Edge::Left);
        for (col, &other) in
            across.iter().enumerate().filter(|(_, other)| category == 0 || **other < category)
        {
            budget.spend(64 * size * size)?;
            layout.block(&mut scene, (row, col), (category, other), ticks);
        }
    }
    scene.skip();
    for paragraph in &puzzle.story {
        budget.spend(64 * paragraph.len())?;
        scene.note(paragraph, Ink::Plain, None);
        scene.skip();
    }
    for clue in &puzzle.clues {
        let text = format!("{}. {}", clue.number, clue.text);
        budget.spend(64 * text.len())?;
        scene.note(&text, Ink::Plain, Some(&clue.number));
    }
    Ok(scene)
}

/// Where a heading stands.
#[derive(PartialEq)]
enum Edge {
    Top,
    Left,
}

struct Layout<'n> {
    names: &'n Names,
    /// Of a block of cells.
    side: f64,
    /// The room for the names on top, and for those on the left.
    label: [f64; 2],
    /// The terminal's row and column where the grid starts.
    first_row: usize,
    first_column: usize,
}

impl Layout<'_> {
    fn row(&self, block: usize, index: usize) -> usize {
        self.first_row + 1 + block * (self.names.size() + 1) + index
    }

    fn column(&self, block: usize, index: usize) -> usize {
        self.first_column + block * (2 * self.names.size() + 1) + 2 * index
    }

    /// A category's name and items. Those on top are those on the left, mirrored in the diagonal.
    fn heading(
        &self,
        Scene { drawing, screen }: &mut Scene,
        category: usize,
        block: usize,
        edge: Edge,
    ) {
        let is_top = edge == Edge::Top;
        let area = |out: f64, back: f64, from: f64, length: f64| {
            if is_top {
                Rect::new(from, -out, from + length, -back)
            } else {
                Rect::new(-out, from, -back, from + length)
            }
        };
        let [room_above, room_beside] = self.label;
        let room = if is_top { room_above } else { room_beside };
        let start = block as f64 * self.side;
        let title = &self.names.categories[category].name;
        let band = area(room + CELL, room, start, self.side);
        let pen = NAME.bold().centred().fitted(title, self.side - PAD);
        drawing.shape(band, Style::fill(Colour::MIST).edged(Colour::INK, 1.4));
        drawing.text(title, if is_top { pen } else { pen.upright() }, band.center());
        for item in (0..self.names.size()).map(|index| Item { category, index }) {
            let name = self.names.name(item);
            let place = self.names.place(item);
            let label = area(room, 0.0, start + item.index as f64 * CELL, CELL);
            drawing.shape(label, Style::line(Colour::FAINT, 0.8));
            if is_top {
                drawing.text(name, NAME.upright(), (label.center().x, -PAD));
                for (above, (_, letter)) in
                    crate::text::symbols(name).collect::<Vec<_>>().iter().rev().enumerate()
                {
                    screen.put(
                        self.first_row - 1 - above,
                        self.column(block, item.index),
                        letter,
                        Ink::Plain,
                    );
                }
            } else {
                drawing.text(name, NAME.align(Align::End), (-PAD, label.center().y));
                screen.tagged(
                    &place,
                    self.row(block, item.index),
                    (self.first_column - 2).saturating_sub(name.width()),
                    name,
                    Ink::Plain,
                );
            }
            drawing.spot(place, label);
        }
        drawing.shape(area(room, 0.0, start, self.side), Style::line(Colour::INK, 1.4));
    }

    fn block(
        &self,
        Scene { drawing, screen }: &mut Scene,
        (block_row, block_col): (usize, usize),
        (down, across): (usize, usize),
        ticks: Ticks<'_>,
    ) {
        let corner = Point::new(block_col as f64 * self.side, block_row as f64 * self.side);
        for (row, col) in itertools::iproduct!(0..self.names.size(), 0..self.names.size()) {
            let a = Item { category: down, index: row };
            let b = Item { category: across, index: col };
            let cell = Rect::from_origin_size(
                corner + Vec2::new(col as f64, row as f64) * CELL,
                (CELL, CELL),
            );
            drawing.shape(cell, Style::line(Colour::FAINT, 0.8));
            let (glyph, ink) = match ticks(a, b) {
                Some(true) => {
                    drawing.shape(Circle::new(cell.center(), 6.0), Style::fill(Colour::BLUE));
                    ("●", Ink::Blue)
                }
                Some(false) => {
                    for slant in [Vec2::new(3.5, 3.5), Vec2::new(3.5, -3.5)] {
                        drawing.line(
                            cell.center() - slant,
                            cell.center() + slant,
                            Style::line(Colour::GREY, 1.0),
                        );
                    }
                    ("×", Ink::Faint)
                }
                None => ("·", Ink::Faint),
            };
            let place = pair_place(self.names, a, b);
            screen.tagged(
                &place,
                self.row(block_row, row),
                self.column(block_col, col),
                glyph,
                ink,
            );
            drawing.spot(place, cell);
        }
        drawing.shape(
            Rect::from_origin_size(corner, (self.side, self.side)),
            Style::line(Colour::INK, 1.4),
        );
    }
}
