//! The small pictures that a symbol may have, each in a cell whose middle is at (16, 16).

use crate::picture::{Colour, Icon, Style};

const SOLID: Style = Style::fill(Colour::INK);
const STROKE: Style = Style::line(Colour::INK, 1.4);

const LAMP: Icon = &[
    ("M23 16A7 7 0 1 1 9 16A7 7 0 1 1 23 16Z", Style::fill(Colour::GOLD).edged(Colour::INK, 1.3)),
    (
        "M16 3.5V6M16 26V28.5M3.5 16H6M26 16H28.5M7.2 7.2L9 9M23 23L24.8 24.8M24.8 7.2L23 9M9 23L7.2 24.8",
        STROKE,
    ),
];
const TENT: Icon = &[
    ("M16 6L28 26H4Z", Style::fill(Colour::GOLD).edged(Colour::INK, 1.3)),
    ("M16 15L20.5 26H11.5Z", SOLID),
];
const TREE: Icon = &[
    ("M14.3 20H17.7V28H14.3Z", SOLID),
    (
        "M10.5 21.5A5 5 0 0 1 9.5 11.6A6.6 6.6 0 1 1 22.5 11.6A5 5 0 0 1 21.5 21.5Z",
        Style::fill(Colour::GREEN).edged(Colour::INK, 1.2),
    ),
];
const MINE: Icon = &[
    ("M23 16A7 7 0 1 1 9 16A7 7 0 1 1 23 16Z", SOLID),
    ("M16 5.5V26.5M5.5 16H26.5M8.6 8.6L23.4 23.4M23.4 8.6L8.6 23.4", STROKE),
];
const CROSS: Icon = &[("M10 10L22 22M22 10L10 22", Style::line(Colour::INK, 1.8))];
const SUN: Icon = &[(
    "M25 16A9 9 0 1 1 7 16A9 9 0 1 1 25 16Z",
    Style::fill(Colour::GOLD).edged(Colour::INK, 1.3),
)];
const MOON: Icon = &[("M15 7A9 9 0 1 0 24.6 18.6A7.6 7.6 0 0 1 15 7Z", SOLID)];

/// The path of a symbol that is a shape in the colour of its layer, and whether that is filled.
pub(super) fn shape(symbol: &str, name: &str) -> Option<(&'static str, bool)> {
    Some(match (symbol, name) {
        ("/", _) => ("M0 32L32 0", false),
        ("\\", _) => ("M0 0L32 32", false),
        ("◤", _) => ("M0 0H32L0 32Z", true),
        ("◥", _) => ("M0 0H32V32Z", true),
        ("◣", _) => ("M0 0V32H32Z", true),
        ("◢", _) => ("M32 0V32H0Z", true),
        (_, "horizontal") => ("M7 16H25", false),
        (_, "vertical") => ("M16 7V25", false),
        (_, "square" | "squares") => ("M8.5 8.5H23.5V23.5H8.5Z", false),
        (_, "triangle" | "triangles") => ("M16 8L24.5 23.5H7.5Z", false),
        (_, "circle" | "circles") => {
            ("M24.5 16A8.5 8.5 0 1 1 7.5 16A8.5 8.5 0 1 1 24.5 16Z", false)
        }
        (_, "plus") => ("M7 16H25M16 7V25", false),
        _ => return None,
    })
}

/// The icon of a layer or a value with this name.
pub(super) fn named(name: &str) -> Option<Icon> {
    Some(match name.strip_suffix('s').filter(|it| !it.ends_with('s')).unwrap_or(name) {
        "lamp" | "light" | "bulb" => LAMP,
        "tent" => TENT,
        "tree" => TREE,
        "mine" => MINE,
        "star" => STAR,
        "cross" => CROSS,
        "sun" => SUN,
        "moon" => MOON,
        _ => return None,
    })
}

/// The path of a piece of a ship, by whether the ship goes on up, down, left and right.
pub(super) fn ship(goes_on: [bool; 4]) -> &'static str {
    match goes_on {
        [false, false, false, false] => "M28 16A12 12 0 1 1 4 16A12 12 0 1 1 28 16Z",
        [true, false, false, false] => "M4 3H28V16A12 12 0 0 1 4 16Z",
        [false, true, false, false] => "M28 29H4V16A12 12 0 0 1 28 16Z",
        [false, false, true, false] => "M3 4H16A12 12 0 0 1 16 28H3Z",
        [false, false, false, true] => "M29 28H16A12 12 0 0 1 16 4H29Z",
        _ => "M4 4H28V28H4Z",
    }
}

/// The ways that a ship goes on from a piece that is written so. Water has `None`.
pub(super) fn ship_piece(symbol: &str) -> Option<[bool; 4]> {
    let is_middle = !["o", "^", "v", "<", ">"].contains(&symbol);
    (symbol != "~").then(|| ["v", "^", ">", "<"].map(|end| is_middle || end == symbol))
}

pub(super) const WAVES: &str = "M6 12.5Q8.5 8.5 11 12.5T16 12.5T21 12.5T26 12.5M6 19.5Q8.5 15.5 11 19.5T16 19.5T21 19.5T26 19.5";

pub(super) const STAR: Icon = &[(
    "M16 5L19.2 12.4L27 13.1L21.1 18.3L22.8 26L16 21.9L9.2 26L10.9 18.3L5 13.1L12.8 12.4Z",
    Style::fill(Colour::GOLD).edged(Colour::INK, 1.2),
)];
