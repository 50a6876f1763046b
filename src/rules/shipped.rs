//! The rule files that come with Quandary.

use super::compile;
use crate::budget::Budget;
use crate::kinds::Kind;

/// Each file's text, by its name.
macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("shipped/", $name, ".rules")))),*]
    };
}

const SHIPPED: &[(&str, &str)] = files![
    "sudoku" "hitori" "binairo" "star-battle" "queens" "jugs" "bridge" "missionaries" "sliding"
    "slitherlink" "masyu" "yajilin" "hashi" "numberlink" "nurikabe" "fillomino" "shikaku"
    "galaxies" "heyawake" "lits" "akari" "kuromasu" "tapa" "nonogram" "tents"
    "battleships" "slant" "kakuro" "killer-sudoku" "jigsaw-sudoku" "calcudoku" "skyscrapers" "futoshiki"
];

pub(crate) fn shipped() -> impl Iterator<Item = Kind> {
    SHIPPED.iter().map(|(name, source)| {
        compile(name, source, &Budget::unlimited()).expect("the shipped rules are sound")
    })
}
