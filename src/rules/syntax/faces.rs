//! How a pencil puzzle's layers are written and drawn.

use super::{Expr, Span};
use crate::board::SpotKinds;

/// How a layer is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Look {
    Shade,
    Number,
    /// Numbers, with a border between any two that differ.
    Area,
    Circle,
    Arrow,
    Symbol,
    Ship,
    /// A square that fills its cell: white, black, or else grey.
    Tile,
    /// A given piece of a line through cells.
    Piece,
    /// A thermometer: a bulb, or the way back to one.
    Tube,
    /// A given border between two cells.
    Wall,
    Line,
    /// Lines that stop at clues, and may be double.
    Bridge,
    Border,
    /// For `show`: dashed outlines.
    Cage,
    DownSum,
    AcrossSum,
}

impl Look {
    #[rustfmt::skip]
    pub const NAMED: [(&str, Self); 17] = [
        ("shade", Self::Shade), ("number", Self::Number), ("area", Self::Area), ("circle", Self::Circle),
        ("arrow", Self::Arrow), ("symbol", Self::Symbol), ("ship", Self::Ship), ("line", Self::Line),
        ("bridge", Self::Bridge), ("border", Self::Border), ("cage", Self::Cage),
        ("down_sum", Self::DownSum), ("across_sum", Self::AcrossSum), ("tile", Self::Tile),
        ("piece", Self::Piece), ("tube", Self::Tube), ("wall", Self::Wall),
    ];
}

/// `as look "a" value, …`, as the file has it.
pub(in crate::rules) struct Styling {
    pub span: Span,
    pub look: Look,
    pub legend: Vec<(String, Expr)>,
}

/// A `show` declaration, which draws sets of cells that are the same in every solution.
pub(in crate::rules) struct Outlines {
    pub areas: Expr,
    pub look: Look,
}

/// A layer that is seen on the board, with its defaults worked out.
pub(in crate::rules) struct Face {
    pub item: usize,
    pub spots: SpotKinds,
    pub look: Look,
    /// Each symbol and its value; the first for a value is the one that is written. It is empty for
    /// lines, and for numbers that are written as themselves.
    pub legend: Vec<(String, i64)>,
    pub has_numbers: bool,
    /// The number that stands for an empty cell, if one does.
    pub blank: Option<i64>,
    /// Whether a lone `0` is no value of it, and so is a blank.
    pub lacks_zero: bool,
}

impl Face {
    pub fn symbol(&self, value: i64) -> Option<&str> {
        self.legend.iter().find(|&&(_, own)| own == value).map(|(symbol, _)| symbol.as_str())
    }

    /// How a value is written, unless that is by writing nothing.
    pub fn token(&self, value: i64) -> Option<String> {
        let is_number = self.has_numbers && self.blank != Some(value);
        self.symbol(value).map(String::from).or_else(|| is_number.then(|| value.to_string()))
    }

    /// The value of a symbol, in its own letter case or else in the other.
    pub fn value(&self, symbol: &str) -> Option<i64> {
        let exact = self.legend.iter().find(|(own, _)| own == symbol);
        let in_any_case = || self.legend.iter().find(|(own, _)| own.eq_ignore_ascii_case(symbol));
        exact.or_else(in_any_case).map(|&(_, value)| value)
    }
}

/// What a rule's cases take from the puzzle. Its bound names are numbered from 0.
#[derive(Clone, Default)]
pub(in crate::rules) struct Sources {
    /// The name that is bound to a loose clue, and the clue's layer.
    pub loose: Option<(usize, usize)>,
    /// Names at which a structural layer is read, each with that layer; or with none, for a region.
    pub structural: Vec<(usize, Option<usize>)>,
    /// Whether it reads a structural layer or the regions at all.
    pub reads_layout: bool,
    /// The layers of the puzzle that it reads; those of which it reads a value; and those that its own
    /// clauses go through.
    pub layers: Vec<usize>,
    pub values: Vec<usize>,
    pub loops: Vec<usize>,
    /// Whether it comes out the same for every puzzle of one size and one setting.
    pub is_shared: bool,
}
