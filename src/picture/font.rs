//! Lettering from fonts that are built in, so that text shows on a machine that has none.
//!
//! DejaVu Sans serves where it can. The rest of Unicode's first plane comes from Unifont's bitmaps.

use std::sync::LazyLock;

use kurbo::{Affine, BezPath, Rect, Shape};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, UnicodeBuffer};

/// A bitmap's pixel, in font sizes.
const PIXEL: f64 = 1.0 / 16.0;

pub(super) fn data(is_bold: bool) -> &'static [u8] {
    if is_bold { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

fn face(is_bold: bool) -> &'static Face<'static> {
    static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
        [false, true].map(|it| Face::from_slice(data(it), 0).expect("the font is built in"))
    });
    &FACES[usize::from(is_bold)]
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Glyph {
    Outline { id: u16, is_bold: bool },
    Bitmap(char),
}

/// A stretch of text in one font and one direction.
pub(super) struct Run<'a> {
    pub text: &'a str,
    pub is_rtl: bool,
    pub is_bitmap: bool,
    /// Where it starts, in font sizes from the start of the line.
    pub start: f64,
    pub glyphs: Vec<(Glyph, Affine)>,
}

/// A line's runs from left to right, and its width.
pub(super) fn layout(text: &str, is_bold: bool) -> (Vec<Run<'_>>, f64) {
    let face = face(is_bold);
    let bitmap = |symbol| match face.glyph_index(symbol) {
        Some(_) => None,
        None => unifont::get_glyph(symbol),
    };
    let bidi = unicode_bidi::ParagraphBidiInfo::new(text, Some(unicode_bidi::Level::ltr()));
    let (levels, spans) =
        if text.is_empty() { Default::default() } else { bidi.visual_runs(0..text.len()) };
    let mut runs = vec![];
    let mut x = 0.0;
    for span in spans {
        let is_rtl = levels[span.start].is_rtl();
        let mut rest = &text[span];
        while let Some(first) = rest.chars().next() {
            let is_bitmap = bitmap(first).is_some();
            let text;
            (text, rest) = rest
                .split_at(rest.find(|it| bitmap(it).is_some() != is_bitmap).unwrap_or(rest.len()));
            let mut run = Run { text, is_rtl, is_bitmap, start: x, glyphs: vec![] };
            if is_bitmap {
                for symbol in text.chars() {
                    let advance =
                        bitmap(symbol).map_or(0, unifont::Glyph::get_width) as f64 * PIXEL;
                    // An accent lies over the letter before it.
                    x += if unicode_width::UnicodeWidthChar::width(symbol) == Some(0) {
                        0.0
                    } else {
                        advance
                    };
                    run.glyphs.push((Glyph::Bitmap(symbol), Affine::translate((x - advance, 0.0))));
                }
            } else {
                x = shape(&mut run, is_bold);
            }
            runs.push(run);
        }
    }
    (runs, x)
}

/// Fills in a run's glyphs, and gives where it ends.
fn shape(run: &mut Run<'_>, is_bold: bool) -> f64 {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(run.text);
    buffer.set_direction(if run.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
    let shaped = rustybuzz::shape(face(is_bold), &[], buffer);
    let em = |units: i32| f64::from(units) / f64::from(face(is_bold).units_per_em());
    let mut x = run.start;
    for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let at = Affine::translate((x + em(place.x_offset), -em(place.y_offset)));
        run.glyphs.push((Glyph::Outline { id: info.glyph_id as u16, is_bold }, at));
        x += em(place.x_advance);
    }
    x
}

pub(super) fn width(text: &str, is_bold: bool) -> f64 {
    layout(text, is_bold).1
}

impl Glyph {
    /// Its shape at size 1, on a baseline through the origin.
    pub fn path(self) -> BezPath {
        match self {
            Self::Outline { id, is_bold } => {
                let mut tracer = Tracer(BezPath::new());
                let unit = 1.0 / f64::from(face(is_bold).units_per_em());
                face(is_bold).outline_glyph(GlyphId(id), &mut tracer);
                Affine::scale_non_uniform(unit, -unit) * tracer.0
            }
            Self::Bitmap(symbol) => {
                let bitmap = unifont::get_glyph(symbol);
                let pixels = (0..16).flat_map(|y| (0..16).map(move |x| (x, y)));
                let lit = pixels.filter(|&(x, y)| {
                    bitmap.is_some_and(|it| x < it.get_width() && it.get_pixel(x, y))
                });
                // Squares that overlap a little join up along diagonals.
                let square = |(x, y)| {
                    Rect::new(x as f64, y as f64 - 14.0, x as f64 + 1.0, y as f64 - 13.0)
                        .inflate(0.1, 0.1)
                };
                Affine::scale(PIXEL)
                    * lit.flat_map(|it| square(it).path_elements(0.1)).collect::<BezPath>()
            }
        }
    }
}

struct Tracer(BezPath);

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
