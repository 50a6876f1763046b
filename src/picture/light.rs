//! Lights places in two ways that can be told apart without colour.

use std::collections::{HashMap, HashSet};

use kurbo::{BezPath, Circle, Point, Rect, Shape, Vec2};

use super::drawing::Item;
use super::{Colour, Drawing, Pen, Style};

/// An area whose sides are both at least this long has room for a frame inside it.
const ROOMY: f64 = 20.0;

const WIDTH_OF_HALO: f64 = 1.2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Light {
    /// A thick, solid frame.
    Strong,
    /// A thin, dashed one.
    Soft,
}

impl Light {
    fn style(self) -> Style {
        match self {
            Self::Strong => Style::line(Colour::ALERT, 2.6),
            Self::Soft => Style::line(Colour::GREEN, 1.6).dashed(3.0),
        }
    }

    /// A dashed frame must lie clear of the lines between cells, which would fill its gaps.
    fn inset(self) -> f64 {
        match self {
            Self::Strong => 0.5,
            Self::Soft => 2.5,
        }
    }
}

impl Drawing {
    /// Frames each group of places. Neighbours in one group share a frame. Says if any is shown.
    pub fn light<'p>(&mut self, groups: impl Iterator<Item = &'p [String]>, light: Light) -> bool {
        let mut spots = HashMap::<&str, Vec<Rect>>::new();
        for item in &self.items {
            if let Item::Spot(place, area) = item {
                spots.entry(place).or_default().push(*area);
            }
        }
        let mut frames = BezPath::new();
        let mut framed: Vec<Vec<Rect>> = vec![];
        for group in groups {
            let areas = group.iter().filter_map(|place| spots.get(place.as_str()));
            let areas: Vec<Rect> = areas.flatten().copied().collect();
            // Dashes that lie over each other would look solid.
            if !framed.contains(&areas) {
                trace(&areas, light, &mut frames);
                framed.push(areas);
            }
        }
        let is_shown = !frames.is_empty();
        if is_shown {
            let style = light.style();
            let halo = Style::line(Colour::PAPER, style.width + WIDTH_OF_HALO);
            // The bounds stay, so that a board is in the same place whatever is lit at its edge.
            self.items.extend([Item::Shape(frames.clone(), halo), Item::Shape(frames, style)]);
        }
        is_shown
    }

    /// A line for each light: a sample of it, and what it means.
    pub fn key(lights: &[(Light, &str)]) -> Self {
        let mut key = Self::default();
        for (row, (light, meaning)) in lights.iter().enumerate() {
            let sample = Rect::from_origin_size((0.0, row as f64 * 26.0), (18.0, 18.0));
            key.shape(sample, light.style());
            key.text(meaning, Pen::new(13.0), (sample.x1 + 10.0, sample.center().y));
        }
        key
    }
}

fn is_roomy(area: &Rect) -> bool {
    area.size().min_side() >= ROOMY
}

/// A point in whole half units, so that it can be looked up.
fn rounded(point: Point) -> [i64; 2] {
    [point.x, point.y].map(|it| (2.0 * it).round() as i64)
}

/// Adds the outline of a group's areas.
fn trace(areas: &[Rect], light: Light, frames: &mut BezPath) {
    let (cells, slim): (Vec<Rect>, Vec<Rect>) = areas.iter().copied().partition(is_roomy);
    let centres: HashSet<_> = cells.iter().map(|it| rounded(it.center())).collect();
    for cell in &cells {
        let step = |way: Vec2| Vec2::new(way.x * cell.width(), way.y * cell.height());
        let has = |way: Vec2| centres.contains(&rounded(cell.center() + step(way)));
        for (x, y) in [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)] {
            let out = Vec2::new(x, y);
            if has(out) {
                continue;
            }
            let middle = cell.center() + step(out) / 2.0 - out * light.inset();
            let end = |way: Vec2| {
                // The side stops at a corner, runs on into the next cell's, or meets one that turns.
                let beyond = match (has(way), has(way + out)) {
                    (false, _) => -light.inset(),
                    (true, false) => 0.0,
                    (true, true) => light.inset(),
                };
                middle + step(way) / 2.0 + way * beyond
            };
            frames.move_to(end(out.turn_90()));
            frames.line_to(end(-out.turn_90()));
        }
    }
    // A cell's frame stands for those of its sides and corners, which would hide what is in it.
    let is_apart =
        |area: &&Rect| !cells.iter().any(|it| it.inflate(1.0, 1.0).contains(area.center()));
    for area in slim.iter().filter(is_apart) {
        let side = area.size().min_side();
        if area.size().max_side() < 2.0 * side {
            // Rings on the sides of one cell keep clear of each other, and of its clue.
            frames.extend(Circle::new(area.center(), side / 2.0).path_elements(0.1));
        } else {
            frames.extend(area.inflate(2.5, 0.0).path_elements(0.1));
        }
    }
}
