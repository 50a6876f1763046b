//! Drawings as the pages of a PDF file.

use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, TextDirection};
use kurbo::{Affine, BezPath, PathEl, Rect, Size};

use super::drawing::{Colour, Drawing, Item, Label, Style, printable};
use super::font;
use super::png::traced;
use crate::budget::Budget;
use crate::protocol::{Error, Paper, Result};

/// Readers need not show a page that is longer than this.
const LONGEST_SIDE: f64 = 14_400.0;

/// Text is set at this size and then scaled, as readers space very small text badly.
const FONT_SIZE: f64 = 10.0;

/// A drawing, the size of its page, and how it is put there.
pub(super) struct Page<'d> {
    pub drawing: &'d Drawing,
    pub size: Size,
    pub by: Affine,
    pub bookmark: Option<&'d str>,
}

/// A page of a book, and what it is listed as if it starts a part.
pub(crate) struct Leaf {
    pub drawing: Drawing,
    pub bookmark: Option<String>,
}

/// Pages of one size, each drawn where it is to be.
pub(crate) fn leaves(
    title: &str,
    author: &str,
    size: Size,
    leaves: &[Leaf],
    budget: &Budget,
) -> Result<Vec<u8>> {
    let pages = leaves.iter().map(|Leaf { drawing, bookmark }| Page {
        drawing,
        size,
        by: Affine::IDENTITY,
        bookmark: bookmark.as_deref(),
    });
    write(title, author, pages, budget)
}

/// A page of `paper` for each drawing, which is already laid out for that.
pub(crate) fn on_paper(
    title: &str,
    paper: Paper,
    drawings: &[Drawing],
    budget: &Budget,
) -> Result<Vec<u8>> {
    let page = |drawing| Page { drawing, size: paper.size(), by: Affine::IDENTITY, bookmark: None };
    write(title, "", drawings.iter().map(page), budget)
}

/// A page for each drawing, of that drawing's own size.
pub(crate) fn pictures(drawings: &[Drawing], budget: &Budget) -> Result<Vec<u8>> {
    let page = |drawing| {
        let frame = Drawing::frame(drawing);
        let scale = (LONGEST_SIDE / frame.size().max_side()).min(1.0);
        let by = Affine::scale(scale) * Affine::translate(-frame.origin().to_vec2());
        Page { drawing, size: frame.size() * scale, by, bookmark: None }
    };
    write("", "", drawings.iter().map(page), budget)
}

pub(super) fn write<'d>(
    title: &str,
    author: &str,
    pages: impl Iterator<Item = Page<'d>>,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let fault = |what| Error::internal(format!("{what} was refused for a PDF"));
    let load = |is_bold| Font::new(font::data(is_bold).into(), 0).ok_or_else(|| fault("a font"));
    let fonts = [load(false)?, load(true)?];
    let mut document = krilla::Document::new();
    let mut metadata = Metadata::new().title(printable(title)).creator("Quandary".into());
    if !author.is_empty() {
        metadata = metadata.authors(vec![printable(author)]);
    }
    document.set_metadata(metadata);
    let mut outline = None;
    for (number, Page { drawing, size, by, bookmark }) in pages.enumerate() {
        if let Some(words) = bookmark {
            let top = XyzDestination::new(number, Point::from_xy(0.0, 0.0));
            let node = OutlineNode::new(printable(words), top);
            outline.get_or_insert_with(Outline::new).push_child(node);
        }
        let settings = PageSettings::from_wh(size.width as f32, size.height as f32);
        let mut page = document.start_page_with(settings.ok_or_else(|| fault("a size"))?);
        let mut surface = page.surface();
        paint(
            &mut surface,
            &kurbo::Shape::into_path(Rect::ZERO.with_size(size), 1.0),
            &Style::fill(Colour::PAPER),
        );
        surface.push_transform(&transform(by));
        let painted = drawing.items.iter().try_for_each(|item| {
            match item {
                Item::Shape(path, style) => paint(&mut surface, path, style),
                Item::Label(label) => {
                    letter(&mut surface, label, &fonts[usize::from(label.is_bold)])
                }
                Item::Spot(..) => {}
            }
            budget.spend(256)
        });
        surface.pop();
        painted?;
    }
    if let Some(outline) = outline {
        document.set_outline(outline);
    }
    document.finish().map_err(|why| Error::internal(format!("{why:?}")).into())
}

fn transform(by: Affine) -> Transform {
    let [a, b, c, d, x, y] = by.as_coeffs().map(|it| it as f32);
    Transform::from_row(a, b, c, d, x, y)
}

fn choose(surface: &mut Surface<'_>, style: &Style) {
    let solid = |colour: Colour| {
        let [red, green, blue] = colour.channels();
        Paint::from(rgb::Color::new(red, green, blue))
    };
    surface.set_fill(style.fill.map(|it| Fill { paint: solid(it), ..Fill::default() }));
    surface.set_stroke(style.stroke.map(|it| {
        Stroke {
            paint: solid(it),
            width: style.width as f32,
            line_cap: if style.is_cut { LineCap::Butt } else { LineCap::Round },
            line_join: LineJoin::Round,
            dash: (style.dash > 0.0)
                .then(|| StrokeDash { array: vec![style.dash as f32; 2], offset: 0.0 }),
            ..Stroke::default()
        }
    }));
}

fn paint(surface: &mut Surface<'_>, path: &BezPath, style: &Style) {
    if let Some(path) = traced!(path, PathBuilder::new()) {
        choose(surface, style);
        surface.draw_path(&path);
    }
}

fn letter(surface: &mut Surface<'_>, label: &Label, font: &Font) {
    let style = Style::fill(label.colour);
    for run in font::layout(&label.text, label.is_bold).0 {
        if run.is_bitmap {
            for &(glyph, at) in &run.glyphs {
                paint(surface, &(label.at * at * glyph.path()), &style);
            }
            continue;
        }
        let direction =
            if run.is_rtl { TextDirection::RightToLeft } else { TextDirection::LeftToRight };
        choose(surface, &style);
        surface.push_transform(&transform(label.at * Affine::scale(1.0 / FONT_SIZE)));
        let start = Point::from_xy((run.start * FONT_SIZE) as f32, 0.0);
        surface.draw_text(start, font.clone(), FONT_SIZE as f32, run.text, false, direction);
        surface.pop();
    }
}
