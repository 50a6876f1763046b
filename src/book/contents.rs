//! The list of a book's sections, with a small picture of each and its page.

use itertools::Itertools;
use kurbo::Rect;

use super::Paper;
use super::chapter::Chapter;
use super::paper::{NAVY, QUIET};
use super::{ANSWERS, puzzles};
use crate::picture::{Align, Colour, Drawing, Style};

pub(super) const HEADING: &str = "Contents";

/// The most lines of a page, and the most that stand in one column if there is no other.
const MOST_LINES: usize = 26;
const MOST_IN_ONE_COLUMN: usize = 13;

const TALLEST_LINE: f64 = 72.0;

struct Line<'a> {
    heading: &'a str,
    chapter: Option<&'a Chapter<'a>>,
    page: usize,
}

/// A book of one section needs no contents.
pub(super) fn page_count(chapters: &[Chapter<'_>]) -> usize {
    if chapters.len() > 1 { (chapters.len() + 1).div_ceil(MOST_LINES) } else { 0 }
}

/// `starts` has the page of each chapter, and then that of the answers.
pub(super) fn pages(chapters: &[Chapter<'_>], starts: &[usize], paper: Paper) -> Vec<Drawing> {
    let count = page_count(chapters);
    if count == 0 {
        return vec![];
    }
    let parts = chapters.iter().map(|it| (it.section.heading.as_str(), Some(it)));
    let parts = parts.chain([(ANSWERS, None)]).zip(starts);
    let lines =
        parts.map(|((heading, chapter), &page)| Line { heading, chapter, page }).collect_vec();
    let body = paper.body();
    let gap = 26.0 * paper.unit();
    let columns = if lines.len() > MOST_IN_ONE_COLUMN { 2 } else { 1 };
    let width = (body.width() + gap) / columns as f64 - gap;
    let mut pages = vec![];
    for at in 0..count {
        let lines = &lines[at * lines.len() / count..(at + 1) * lines.len() / count];
        let mut page = Drawing::default();
        let top = if at == 0 { paper.heading(&mut page, HEADING, "") } else { body.y0 };
        let rows = lines.len().div_ceil(columns);
        let height = ((body.y1 - gap - top) / rows as f64).min(TALLEST_LINE * paper.unit());
        for (place, line) in lines.iter().enumerate() {
            let x = body.x0 + (place / rows) as f64 * (width + gap);
            let y = top + (place % rows) as f64 * height;
            line.write(&mut page, Rect::new(x, y, x + width, y + height), paper);
        }
        page.text(
            &key(chapters),
            paper.pen(9.0).colour(QUIET).centred(),
            (body.center().x, body.y1 - 6.0),
        );
        pages.push(page);
    }
    pages
}

/// What the stars mean, and what is proved of all the puzzles.
fn key(chapters: &[Chapter<'_>]) -> String {
    let replies = || chapters.iter().flat_map(|it| &it.section.puzzles).map(|(_, reply)| reply);
    let levels = replies().filter_map(|it| it.difficulty).sorted().dedup();
    let mut parts = levels.map(|level| format!("{} {level}", puzzles::stars(level))).collect_vec();
    if replies().all(|it| it.unique == Some(true) && it.assumes.is_empty()) {
        parts.push("Every puzzle has exactly one solution.".into());
    }
    parts.join("      ")
}

impl Line<'_> {
    fn write(&self, page: &mut Drawing, area: Rect, paper: Paper) {
        let side = 0.78 * area.height();
        let y = area.center().y;
        if let Some(emblem) = self.chapter.and_then(Chapter::emblem) {
            page.centre(
                emblem,
                Rect::from_center_size((area.x0 + side / 2.0, y), (side, side)),
                1.0,
            );
        }
        let left = area.x0 + side + 10.0 * paper.unit();
        let pen = paper.pen(12.0).bold().colour(NAVY);
        let y = if self.chapter.is_some() { y - 0.5 * pen.size } else { y };
        let number = page.text(&self.page.to_string(), pen.align(Align::End), (area.x1, y));
        let fitted = pen.fitted(self.heading, number.x0 - left - 14.0);
        let heading = page.text(self.heading, fitted, (left, y));
        let baseline = y + 0.33 * pen.size;
        let dots = Style::line(Colour::GREY, 0.7).dashed(1.2);
        page.line((heading.x1 + 5.0, baseline), (number.x0 - 5.0, baseline), dots);
        if let Some(chapter) = self.chapter {
            page.text(&chapter.numbers(), paper.pen(8.5).colour(QUIET), (left, y + 1.2 * pen.size));
        }
    }
}
