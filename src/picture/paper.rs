//! The sizes of paper.

use kurbo::{Rect, Size};

use crate::protocol::Paper;

impl Paper {
    pub const NAMES: [&str; 3] = ["a4", "letter", "a5"];

    pub fn named(name: &str) -> Option<Self> {
        let at = Self::NAMES.iter().position(|it| it.eq_ignore_ascii_case(name))?;
        Some([Self::A4, Self::Letter, Self::A5][at])
    }

    /// In points.
    pub fn size(self) -> Size {
        match self {
            Self::A4 => Size::new(595.28, 841.89),
            Self::Letter => Size::new(612.0, 792.0),
            Self::A5 => Size::new(419.53, 595.28),
        }
    }

    /// The part of a page that is written on.
    pub fn body(self) -> Rect {
        let Size { width, height } = self.size();
        match self {
            Self::A4 | Self::Letter => Rect::new(50.0, 58.0, width - 50.0, height - 62.0),
            Self::A5 => Rect::new(38.0, 46.0, width - 38.0, height - 48.0),
        }
    }
}
