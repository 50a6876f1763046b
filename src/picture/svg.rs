//! A drawing as SVG. Letters are outlines, so they need no font; unseen text lies over them, to be
//! searched, copied and read aloud.

use std::fmt::Write;

use html_escape::{encode_double_quoted_attribute, encode_text};
use indexmap::IndexSet;
use kurbo::{Affine, BezPath, PathEl, Point, Rect};

use super::drawing::{Colour, Drawing, Item, Label, Style};
use super::font::{self, Glyph};
use crate::budget::Budget;
use crate::protocol::Result;

/// Glyphs are written this many times too large, so that whole numbers are fine enough.
const EM: f64 = 1000.0;

pub(super) fn write(drawing: &Drawing, budget: &Budget) -> Result<String> {
    let frame = drawing.frame();
    let mut svg = String::new();
    let mut glyphs = IndexSet::new();
    let x = frame.x0;
    let y = frame.y0;
    let width = frame.width();
    let height = frame.height();
    writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" stroke-linecap="round" stroke-linejoin="round">
<rect {} fill="#fff"/>"##,
        area(frame)
    )?;
    for item in &drawing.items {
        budget.spend(64)?;
        match item {
            Item::Shape(path, style) => {
                writeln!(svg, r#"<path d="{}"{}/>"#, outline(path, 100.0), paint(style))?
            }
            Item::Label(label) => write_label(label, &mut glyphs, &mut svg)?,
            Item::Spot(place, rect) => {
                let place = encode_double_quoted_attribute(place);
                writeln!(svg, r#"<rect data-place="{place}" {} fill="none"/>"#, area(*rect))?;
            }
        }
    }
    svg += "<defs>";
    for glyph in glyphs {
        write!(
            svg,
            r#"<path id="{}" d="{}"/>"#,
            name(glyph),
            outline(&(Affine::scale(EM) * glyph.path()), 1.0)
        )?;
    }
    Ok(svg + "</defs>\n</svg>")
}

fn write_label(label: &Label, glyphs: &mut IndexSet<Glyph>, svg: &mut String) -> Result<()> {
    let matrix = (label.at * Affine::scale(1.0 / EM))
        .as_coeffs()
        .map(|it| round(it, 1e6).to_string())
        .join(" ");
    write!(svg, r#"<g transform="matrix({matrix})" fill="{}">"#, hex(label.colour))?;
    let (runs, width) = font::layout(&label.text, label.is_bold);
    for (glyph, at) in runs.into_iter().flat_map(|run| run.glyphs) {
        glyphs.insert(glyph);
        let (x, y) = (at.translation() * EM).round().into();
        let y = if y == 0.0 { String::new() } else { format!(r#" y="{y}""#) };
        write!(svg, r##"<use xlink:href="#{}" x="{x}"{y}/>"##, name(glyph))?;
    }
    let length = (width * EM).round();
    let text = encode_text(&label.text);
    Ok(writeln!(
        svg,
        r#"<text font-size="{EM}" textLength="{length}" fill-opacity="0">{text}</text></g>"#
    )?)
}

/// The same glyph has the same name in every picture, so several can share a page.
fn name(glyph: Glyph) -> String {
    match glyph {
        Glyph::Outline { id, is_bold } => format!("{}{id}", if is_bold { 'b' } else { 'g' }),
        Glyph::Bitmap(symbol) => format!("u{}", u32::from(symbol)),
    }
}

fn round(number: f64, steps: f64) -> f64 {
    (number * steps).round() / steps + 0.0
}

fn area(rect: Rect) -> String {
    let [x, y, width, height] =
        [rect.x0, rect.y0, rect.width(), rect.height()].map(|it| round(it, 100.0));
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

fn outline(path: &BezPath, steps: f64) -> String {
    let at = |point: Point| format!("{} {}", round(point.x, steps), round(point.y, steps));
    let command = |element| match element {
        PathEl::MoveTo(to) => format!("M{}", at(to)),
        PathEl::LineTo(to) => format!("L{}", at(to)),
        PathEl::QuadTo(via, to) => format!("Q{} {}", at(via), at(to)),
        PathEl::CurveTo(a, b, to) => format!("C{} {} {}", at(a), at(b), at(to)),
        PathEl::ClosePath => "Z".into(),
    };
    path.iter().map(command).collect()
}

fn hex(colour: Colour) -> String {
    format!("#{:06x}", colour.0)
}

fn paint(style: &Style) -> String {
    let mut paint = format!(r#" fill="{}""#, style.fill.map_or("none".into(), hex));
    if let Some(stroke) = style.stroke {
        paint +=
            &format!(r#" stroke="{}" stroke-width="{}""#, hex(stroke), round(style.width, 100.0));
    }
    if style.dash > 0.0 {
        paint += &format!(r#" stroke-dasharray="{}""#, round(style.dash, 100.0));
    }
    paint + if style.is_cut { r#" stroke-linecap="butt""# } else { "" }
}
