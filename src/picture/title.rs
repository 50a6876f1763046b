//! Writes a title above a finished scene.

use kurbo::Point;

use super::notes::{PAPER_WIDTH, SCREEN_WIDTH};
use super::{GAP, Ink, Pen, Scene, Screen};

const PEN: Pen = Pen::new(18.0).bold();

impl Scene {
    pub fn entitle(&mut self, title: &str) {
        let bounds = self.drawing.bounds();
        let room = bounds.width().max(PAPER_WIDTH);
        let height = PEN.wrap(title, room).len() as f64 * PEN.leading();
        let corner = Point::new(bounds.x0, bounds.y0 - GAP / 2.0 - height);
        self.drawing.paragraph(title, PEN, corner, room);

        let mut screen = Screen::default();
        screen.paragraph(title, Ink::Strong, SCREEN_WIDTH);
        screen.insert(&self.screen, screen.height() + 1, 0);
        self.screen = screen;
    }
}
