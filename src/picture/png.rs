//! A drawing as pixels.

use std::io::Write;

use kurbo::{Affine, BezPath, PathEl};
use tiny_skia::{
    BYTES_PER_PIXEL, Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke,
    StrokeDash, Transform,
};

use super::drawing::{Colour, Drawing, Item, Style};
use super::font;
use crate::budget::Budget;
use crate::protocol::{Error, Result};

/// Pixels to a point, which gives 216 to an inch; fewer if there would be too many.
const SCALE: f64 = 3.0;
const MOST_PIXELS: f64 = 12e6;
const LONGEST_SIDE: f64 = 16_000.0;

pub(super) fn write(drawing: &Drawing, budget: &Budget) -> Result<Vec<u8>> {
    let frame = drawing.frame();
    let scale =
        SCALE.min((MOST_PIXELS / frame.area()).sqrt()).min(LONGEST_SIDE / frame.size().max_side());
    let pixels = |side: f64| (side * scale).ceil() as u32;
    let width = pixels(frame.width());
    let height = pixels(frame.height());
    let mut lease = budget.lease();
    lease.grow(8 * (width * height) as usize)?;
    let mut pixels =
        Pixmap::new(width, height).ok_or_else(|| Error::internal("a picture has no size"))?;
    pixels.fill(Color::WHITE);
    let to_pixels = Affine::scale(scale) * Affine::translate(-frame.origin().to_vec2());
    for item in &drawing.items {
        budget.spend(256)?;
        match item {
            Item::Shape(path, style) => paint(&mut pixels, &(to_pixels * path), style, scale),
            Item::Label(label) => {
                for (glyph, at) in font::layout(&label.text, label.is_bold)
                    .0
                    .into_iter()
                    .flat_map(|run| run.glyphs)
                {
                    paint(
                        &mut pixels,
                        &(to_pixels * label.at * at * glyph.path()),
                        &Style::fill(label.colour),
                        scale,
                    );
                }
            }
            Item::Spot(..) => {}
        }
    }
    encode(&pixels, budget)
}

/// Packs the rows one by one, so that it can be stopped. Every pixel is opaque.
fn encode(pixels: &Pixmap, budget: &Budget) -> Result<Vec<u8>> {
    let mut file = vec![];
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(Error::internal)?;
    let mut rows = writer.stream_writer().map_err(Error::internal)?;
    for row in pixels.data().chunks(BYTES_PER_PIXEL * pixels.width() as usize) {
        budget.look()?;
        rows.write_all(row).map_err(Error::internal)?;
    }
    rows.finish().map_err(Error::internal)?;
    writer.finish().map_err(Error::internal)?;
    Ok(file)
}

/// Traces a path with either library's builder, whose methods are alike.
macro_rules! traced {
    ($path:expr, $builder:expr) => {{
        let mut builder = $builder;
        for element in $path.iter() {
            match element {
                PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
                PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
                PathEl::QuadTo(a, to) => {
                    builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32)
                }
                PathEl::CurveTo(a, b, to) => {
                    let [ax, ay, bx, by, x, y] =
                        [a.x, a.y, b.x, b.y, to.x, to.y].map(|it| it as f32);
                    builder.cubic_to(ax, ay, bx, by, x, y);
                }
                PathEl::ClosePath => builder.close(),
            }
        }
        builder.finish()
    }};
}
pub(super) use traced;

fn paint(pixels: &mut Pixmap, path: &BezPath, style: &Style, scale: f64) {
    let Some(path) = traced!(path, PathBuilder::new()) else { return };
    let solid = |colour: Colour| {
        let mut paint = Paint::default();
        let [red, green, blue] = colour.channels();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    };
    if let Some(fill) = style.fill {
        pixels.fill_path(&path, &solid(fill), FillRule::Winding, Transform::identity(), None);
    }
    if let Some(colour) = style.stroke {
        let stroke = Stroke {
            width: (style.width * scale) as f32,
            line_cap: if style.is_cut { LineCap::Butt } else { LineCap::Round },
            line_join: LineJoin::Round,
            dash: StrokeDash::new(vec![(style.dash * scale) as f32; 2], 0.0),
            ..Stroke::default()
        };
        pixels.stroke_path(&path, &solid(colour), &stroke, Transform::identity(), None);
    }
}
