//! The cover: the title on a dark ground, and cards that show what is inside.

use itertools::Itertools;
use kurbo::{Affine, Point, Rect, Vec2};

use super::Book;
use super::chapter::Chapter;
use super::paper::NAVY;
use crate::picture::{Colour, Drawing, Pen, Style};
use crate::wording::counted;

const PALE: Colour = Colour(0xdbe4f3);
const GRID: Colour = Colour(0x22375f);

/// The cover is designed for a page of this width, and then scaled.
const WIDTH: f64 = 600.0;
const MARGIN: f64 = 54.0;

/// How the cards lie, in turn: sines of small angles.
const TILTS: [f64; 6] = [-0.05, 0.03, -0.025, 0.04, -0.035, 0.045];

pub(super) fn page(book: &Book, chapters: &[Chapter<'_>]) -> Drawing {
    let size = book.paper.size();
    let height = WIDTH * size.height / size.width;
    let mut cover = ground(height);

    let words = titles(book);
    let top = 0.2 * height - words.bounds().height() / 2.0;
    cover.centre(&words, Rect::new(MARGIN, top.max(MARGIN), WIDTH - MARGIN, 0.36 * height), 1.0);
    cards(&mut cover, chapters, Rect::new(MARGIN, 0.39 * height, WIDTH - MARGIN, 0.81 * height));

    let band = Rect::from_center_size((WIDTH / 2.0, 0.87 * height), (WIDTH, 38.0));
    cover.shape(band, Style::fill(Colour::GOLD));
    let mut write = |text: &str, pen: Pen, y: f64| {
        cover.text(text, pen.centred().fitted(text, WIDTH - 2.0 * MARGIN), (WIDTH / 2.0, y));
    };
    write(&blurb(chapters), Pen::new(16.0).bold().colour(NAVY), band.center().y);
    write(&book.author, Pen::new(17.0).colour(Colour::PAPER), 0.94 * height);

    let mut page = Drawing::default();
    page.insert(&cover, Affine::scale(size.width / WIDTH));
    page
}

/// Squared paper.
fn ground(height: f64) -> Drawing {
    let mut ground = Drawing::default();
    ground.shape(Rect::new(0.0, 0.0, WIDTH, height), Style::fill(NAVY));
    let thin = Style::line(GRID, 0.8).cut();
    for at in (30..height as u32).step_by(30).map(f64::from) {
        ground.line((0.0, at), (WIDTH, at), thin);
        if at < WIDTH {
            ground.line((at, 0.0), (at, height), thin);
        }
    }
    ground
}

fn titles(book: &Book) -> Drawing {
    let room = WIDTH - 2.0 * MARGIN;
    let is_good = |pen: &Pen| {
        let are_whole = book.title.split_whitespace().all(|word| pen.width(word) <= room);
        are_whole && pen.wrap(&book.title, room).len() <= 2
    };
    let pens = [56.0, 50.0, 44.0, 36.0].map(|size| Pen::new(size).bold());
    let title = pens.into_iter().find(is_good).unwrap_or(Pen::new(28.0).bold());
    let mut words = Drawing::default();
    let mut y = 0.0;
    for line in even_lines(&book.title, title, room) {
        words.text(&line, title.colour(Colour::PAPER).centred(), (0.0, y));
        y += 1.15 * title.size;
    }
    y -= 0.2 * title.size;
    words.line((-40.0, y), (40.0, y), Style::line(Colour::GOLD, 4.0).cut());
    let subtitle = Pen::new(19.0).colour(PALE).centred();
    y += 8.0;
    for line in even_lines(&book.subtitle, subtitle, room) {
        y += subtitle.leading();
        words.text(&line, subtitle, (0.0, y));
    }
    words
}

/// The fewest lines that hold a text, as alike in length as they can be.
fn even_lines(text: &str, pen: Pen, room: f64) -> Vec<String> {
    let lines = pen.wrap(text, room);
    let longest_word = text.split_whitespace().map(|it| pen.width(it)).fold(0.0, f64::max);
    let narrower = (10..20).map(|it| room * f64::from(it) / 20.0).filter(|&it| it >= longest_word);
    narrower.map(|it| pen.wrap(text, it)).find(|it| it.len() == lines.len()).unwrap_or(lines)
}

/// Such as `144 puzzles · 24 kinds · easy to hard`.
fn blurb(chapters: &[Chapter<'_>]) -> String {
    let entries = || chapters.iter().flat_map(|it| &it.entries);
    let mut parts = vec![counted(entries().count(), "puzzle")];
    let kinds = chapters.iter().map(|it| it.section.kind).unique_by(|it| (it.name(), it.source()));
    let count = kinds.count();
    if count > 1 {
        parts.push(counted(count, "kind"));
    }
    match entries().filter_map(|it| it.level).minmax().into_option() {
        Some((least, most)) if least == most => parts.push(least.to_string()),
        Some((least, most)) => parts.push(format!("{least} to {most}")),
        None => {}
    }
    parts.join("  ·  ")
}

/// Shows sections from all through the book.
fn cards(cover: &mut Drawing, chapters: &[Chapter<'_>], area: Rect) {
    let emblems = chapters.iter().filter_map(Chapter::emblem).collect_vec();
    let (columns, rows) = match emblems.len() {
        0 => return,
        count @ 1..=3 => (count, 1),
        4 | 5 => (2, 2),
        _ => (3, 2),
    };
    let pitch = (area.width() / columns as f64).min(area.height() / rows as f64);
    let first = area.center() - Vec2::new(columns as f64 - 1.0, rows as f64 - 1.0) * pitch / 2.0;
    for (at, sine) in TILTS.into_iter().take(columns * rows).enumerate() {
        let face = Rect::from_center_size(Point::ZERO, (0.91 * pitch, 0.91 * pitch));
        let mut card = Drawing::default();
        card.shape(face.to_rounded_rect(6.0), Style::fill(Colour::PAPER));
        card.centre(emblems[at * emblems.len() / (columns * rows)], face.inset(-0.07 * pitch), 2.0);
        let middle = first + Vec2::new((at % columns) as f64, (at / columns) as f64) * pitch;
        let cosine = (1.0 - sine * sine).sqrt();
        cover.insert(&card, Affine::new([cosine, sine, -sine, cosine, middle.x, middle.y]));
    }
}
