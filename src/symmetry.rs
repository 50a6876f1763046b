//! Fingerprints that puzzles share if they differ only by a symmetry or by their names.
//!
//! Puzzles that are alike always share one. Puzzles that are not may too, rarely, which costs a data
//! set an item and never lets one into both of its splits. They are the same on every machine.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::grid::{Cell, Grid};

pub(crate) fn hash(numbers: impl IntoIterator<Item = u64>) -> u64 {
    xxh3_64(&numbers.into_iter().flat_map(u64::to_le_bytes).collect_vec())
}

pub(crate) fn hash_text(text: impl AsRef<str>) -> u64 {
    xxh3_64(text.as_ref().as_bytes())
}

/// What may be done to a grid without making it another puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Freedom {
    Mirror,
    /// And mirror.
    Turn,
    /// Exchange the symbols other than 0; and turn and mirror.
    Rename,
}

/// Of grids of one size, which are all changed alike.
pub(crate) fn of_grids(layers: &[Grid<u64>], freedom: Freedom) -> u64 {
    let (height, width) = layers[0].size();
    let view = |way: usize| {
        let (rows, columns) = if way < 4 { (height, width) } else { (width, height) };
        let cell = move |(a, b)| {
            let (row, col) = if way < 4 { (a, b) } else { (b, a) };
            Cell::new(
                if way & 1 == 0 { row } else { height - 1 - row },
                if way & 2 == 0 { col } else { width - 1 - col },
            )
        };
        let mut names = crate::ordered::IndexSet::from_iter([0]);
        let symbols = layers.iter().flat_map(|layer| {
            itertools::iproduct!(0..rows, 0..columns).map(move |at| layer[cell(at)])
        });
        let renamed = symbols
            .map(|it| if freedom == Freedom::Rename { names.insert_full(it).0 as u64 } else { it });
        hash(renamed.chain([columns as u64]))
    };
    (0..if freedom == Freedom::Mirror { 4 } else { 8 }).map(view).min().unwrap_or(0)
}

/// A relation among things that have no names: its sort, and each thing with the part that it plays.
pub(crate) type Link = (u64, Vec<(u64, usize)>);

/// Of things that differ only in their colours and their links. Each takes on the colours of those
/// that it is linked with, until that tells no more of them apart.
pub(crate) fn of_links(mut colours: Vec<u64>, links: &[Link]) -> u64 {
    let mut sorts = 0;
    while std::mem::replace(&mut sorts, colours.iter().unique().count()) < sorts {
        let mut seen = vec![vec![]; colours.len()];
        for (sort, members) in links {
            let whole =
                hash(members.iter().map(|&(part, it)| hash([*sort, part, colours[it]])).sorted());
            for &(part, it) in members.iter() {
                seen[it].push(hash([whole, part]));
            }
        }
        colours = seen
            .into_iter()
            .zip(colours)
            .map(|(seen, own)| hash(seen.into_iter().sorted().chain([own])))
            .collect();
    }
    hash(colours.into_iter().sorted())
}
