//! Chooses how large a section's puzzles are, and which go on each page.
//!
//! All of a section have one scale. Each scale is tried, and the one that fills the pages best is kept.

use std::ops::Range;

use kurbo::{Rect, Size};

/// No scale below this is tried, unless the puzzles fit at no other.
const CRAMPED: f64 = 0.55;

/// What is left of a plan's merit if it takes a page for each puzzle.
const LONELY: f64 = 0.6;

/// From one scale to the next smaller.
const STEP: f64 = 0.985;

/// What is to be packed, and into what.
pub(super) struct Packing {
    /// The bounds of each picture. Those in a row have their origins level.
    pub pictures: Vec<Rect>,
    pub largest_scale: f64,
    /// Below this, cells are smaller than a reader would like.
    pub roomy_scale: f64,
    pub page: Size,
    /// The height that the section's opening leaves of its page.
    pub first_height: f64,
    /// The height of a caption, and its least width.
    pub caption: Size,
    /// Between columns, and between rows.
    pub gap: Size,
    pub per_page: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Row {
    pub pictures: Range<usize>,
    /// How many it has room for.
    pub columns: usize,
    /// What holds each of its pictures, before they are scaled.
    pub frame: Rect,
}

pub(super) struct Plan {
    pub scale: f64,
    /// The first is the opening's, and may have no row.
    pub pages: Vec<Vec<Row>>,
}

impl Packing {
    pub fn plan(&self) -> Plan {
        let mut best: Option<(f64, Plan)> = None;
        for plan in self.scales().into_iter().flat_map(|scale| self.plans(scale)) {
            let merit = self.merit(&plan);
            if best.as_ref().is_none_or(|(best_merit, _)| merit > *best_merit) {
                best = Some((merit, plan));
            }
        }
        let (_, plan) = best.expect("there is a scale, and a plan for each");
        plan
    }

    pub fn height(&self, row: &Row, scale: f64) -> f64 {
        self.caption.height + scale * row.frame.height()
    }

    /// The scales to try, from the largest.
    fn scales(&self) -> Vec<f64> {
        let frame = self.pictures.iter().copied().reduce(|a, b| a.union(b)).unwrap_or_default();
        let for_grid = |columns: usize, rows: usize| {
            let share = |room: f64, gap: f64, count| (room + gap) / count as f64 - gap;
            let across = share(self.page.width, self.gap.width, columns) / frame.width();
            let down = (share(self.page.height, self.gap.height, rows) - self.caption.height)
                / frame.height();
            // A hair less, so that rounding costs no row.
            0.999 * across.min(down).min(self.largest_scale)
        };
        let count = self.per_page.unwrap_or(1);
        let grids = (1..=count).map(|columns| for_grid(columns, count.div_ceil(columns)));
        let largest = grids.fold(f64::MIN_POSITIVE, f64::max);
        // A little less may let the opening's page take a row more.
        let least =
            if self.per_page.is_some() { 0.85 * largest } else { CRAMPED.min(0.85 * largest) };
        std::iter::successors(Some(largest), |it| Some(it * STEP))
            .take_while(|&it| it >= least)
            .collect()
    }

    /// A plan for each number of rows that the opening's page can take.
    fn plans(&self, scale: f64) -> Vec<Plan> {
        let rows = self.rows(scale);
        let most = self.fitting(&rows, self.first_height, scale);
        let plan = |first: usize| {
            let (opening, mut rest) = rows.split_at(first);
            let mut pages = vec![opening.to_vec()];
            while !rest.is_empty() {
                let (page, later) =
                    rest.split_at(self.fitting(rest, self.page.height, scale).max(1));
                rest = later;
                pages.push(page.to_vec());
            }
            Plan { scale, pages }
        };
        (0..=most).rev().map(plan).collect()
    }

    fn rows(&self, scale: f64) -> Vec<Row> {
        let mut rows = vec![];
        let mut start = 0;
        while start < self.pictures.len() {
            let mut row = Row { pictures: start..start, columns: 1, frame: self.pictures[start] };
            for picture in &self.pictures[start..] {
                let frame = row.frame.union(*picture);
                let columns = self.columns(scale * frame.width());
                if row.pictures.len() >= columns {
                    break;
                }
                row = Row { pictures: start..row.pictures.end + 1, columns, frame };
            }
            start = row.pictures.end;
            rows.push(row);
        }
        rows
    }

    /// How many pictures of a width go in a row. With `per_page`, its rows are alike if they can be.
    fn columns(&self, width: f64) -> usize {
        let pitch = width.max(self.caption.width) + self.gap.width;
        let most = (((self.page.width + self.gap.width) / pitch) as usize).max(1);
        let Some(per_page) = self.per_page else { return most };
        per_page.div_ceil(per_page.div_ceil(most))
    }

    /// How many of the rows fit in a height.
    fn fitting(&self, rows: &[Row], height: f64, scale: f64) -> usize {
        let mut used = -self.gap.height;
        let mut count = 0;
        let fits = |row: &&Row| {
            used += self.gap.height + self.height(row, scale);
            count += row.pictures.len();
            used <= height && self.per_page.is_none_or(|most| count <= most)
        };
        rows.iter().take_while(fits).count()
    }

    /// How full the pages are, with more weight on the emptiest, and less for cells that are small.
    fn merit(&self, plan: &Plan) -> f64 {
        let area = |picture: &Rect| {
            let size = picture.size() * plan.scale;
            (size + self.gap + Size::new(0.0, self.caption.height)).area()
        };
        let whole = (self.page + self.gap).area();
        let fill = |page: &Vec<Row>| {
            page.iter().flat_map(|row| &self.pictures[row.pictures.clone()]).map(area).sum::<f64>()
                / whole
        };
        let mut fills: Vec<f64> = plan.pages.iter().map(fill).collect();
        fills[0] += 1.0 - self.first_height / self.page.height;
        let emptiest = fills.iter().copied().fold(1.0, f64::min);
        let mean = (fills.iter().sum::<f64>() + 2.0 * emptiest) / (fills.len() + 2) as f64;
        let comfort = (plan.scale / self.roomy_scale).min(1.0);
        let is_lonely = plan.pages.len() >= self.pictures.len();
        mean * comfort * comfort * if is_lonely { LONELY } else { 1.0 }
    }
}
