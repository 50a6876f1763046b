//! The kinds that are written in Rust. Each has a folder, and one line in the list below.

pub(crate) mod hanoi;
pub(crate) mod lights_out;
mod logic_grid;
pub(crate) mod numbers;
pub(crate) mod paganitzu;
mod placement;
pub(crate) mod river;
mod sokoban;
pub(crate) mod yin_yang;

use crate::framework::{Genre, Kind};

pub(crate) fn built_in() -> Vec<Kind> {
    vec![
        yin_yang::kind().of_genre(Genre::Shading),
        logic_grid::kind().of_genre(Genre::Reasoning),
        paganitzu::kind().of_genre(Genre::Moves),
        placement::kind().of_genre(Genre::Objects),
        numbers::kind().of_genre(Genre::Reasoning),
        lights_out::kind().of_genre(Genre::Moves),
        hanoi::kind().of_genre(Genre::Moves),
        river::kind().of_genre(Genre::Moves),
        sokoban::kind().of_genre(Genre::Moves),
    ]
}
