//! Deals out a solution, and a pool of true clues of every form.

use itertools::Itertools;

use super::LogicGrid;
use super::names::Item;
use crate::kinds::{Draft, Order};
use crate::protocol::Result;

const MOST: usize = 8;

/// A first category of numbers (its name, its first and its step), then the others.
type Theme = ((&'static str, usize, usize), [&'static str; MOST - 1]);

const THEMES: [Theme; 3] = [
    (
        ("year", 2011, 1),
        [
            "keeper: Amara, Bjorn, Chiara, Dmitri, Esi, Farid, Gwen, Hiro",
            "island: Alder, Brine, Cormorant, Dunlin, Eider, Fulmar, Gannet, Heron",
            "boat: canoe, dinghy, ketch, punt, raft, skiff, sloop, yawl",
            "pastime: chess, darning, fiddle, juggling, origami, poetry, whittling, yoga",
            "supper: broth, chowder, crab, dumplings, kippers, mussels, pie, risotto",
            "weather: drizzle, fog, frost, gale, hail, sleet, sunshine, thunder",
            "find: amber, anchor, bell, bottle, coin, fossil, oar, pearl",
        ],
    ),
    (
        ("stall", 1, 1),
        [
            "trader: Ines, Jonas, Kofi, Leila, Mei, Nadia, Omar, Priya",
            "goods: candles, cheese, honey, lace, olives, plums, soap, spices",
            "awning: crimson, green, indigo, ochre, orange, silver, teal, violet",
            "town: Ashby, Birkdale, Coldwell, Dray, Elmstead, Foxton, Greyford, Holt",
            "transport: barge, barrow, bicycle, bus, cart, mule, scooter, van",
            "drink: cider, cocoa, coffee, juice, lemonade, milk, tea, water",
            "helper: aunt, brother, cousin, daughter, friend, nephew, sister, uncle",
        ],
    ),
    (
        ("deck", 10, 5),
        [
            "astronaut: Quinn, Rosa, Sanjay, Tove, Uma, Viktor, Wen, Yusuf",
            "job: botanist, chef, engineer, geologist, medic, navigator, pilot, welder",
            "moon: Callisto, Deimos, Europa, Io, Miranda, Phobos, Titan, Triton",
            "crop: barley, beans, kale, lettuce, peppers, radishes, rice, tomatoes",
            "mascot: axolotl, beetle, cricket, gecko, newt, snail, spider, tortoise",
            "tool: clamp, drill, laser, magnet, probe, sieve, spanner, torch",
            "keepsake: compass, diary, harmonica, locket, marble, photograph, scarf, seashell",
        ],
    ),
];

/// Clues in the pool for each item, beyond those that say where it is.
const CLUES_PER_ITEM: usize = 2;

pub(super) fn draft(order: &mut Order<'_>) -> Result<Option<Draft>> {
    let (size, count) = order.sides((5, 4), 2..=MOST)?;
    let ((first, start, step), others) = THEMES[order.below(THEMES.len())];
    // By category, the item in each row.
    let mut rows = vec![(0..size).map(|row| (start + row * step).to_string()).collect_vec()];
    let mut lines = vec![format!("{first}: {}", rows[0].join(", "))];
    for category in std::iter::once(0)
        .chain(order.some(count - 2, others.len() - 1).into_iter().map(|it| it + 1))
    {
        let (name, items) = others[category].split_once(": ").expect("a category has a name");
        let items = items.split(", ").collect_vec();
        rows.push(order.some(size, MOST).into_iter().map(|it| items[it].to_owned()).collect());
        lines.push(format!("{name}: {}", rows[rows.len() - 1].iter().sorted().join(", ")));
    }
    let wanted = CLUES_PER_ITEM * size * (count - 1);
    let varied = (0..40 * wanted)
        .filter_map(|_| clue(&rows, step, order))
        .unique()
        .take(wanted)
        .collect_vec();
    // These come last, so they are dropped first, and stay only where the others are not enough.
    let plain = rows[1..].iter().flat_map(|items| {
        items.iter().zip(&rows[0]).skip(1).map(|(item, row)| format!("{item} is {row}"))
    });
    lines.extend(
        varied.into_iter().chain(plain).zip(1..).map(|(clue, number)| format!("{number}. {clue}")),
    );
    Ok(Some(Draft::Pool(lines.join("\n"))))
}

/// A clue of a random form, if random items happen to suit it.
fn clue(rows: &[Vec<String>], step: usize, order: &mut Order<'_>) -> Option<String> {
    let (size, form) = (rows[0].len(), order.below(16));
    // The forms from 6 on are about order, which says nothing new of the first category.
    let least = usize::from(form >= 6);
    let mut item = |row: Option<usize>| {
        (least + order.below(rows.len() - least), row.unwrap_or_else(|| order.below(size)))
    };
    let a = item(None);
    let b = item(match form {
        0 | 2 | 4 => Some(a.1),
        7 | 13 => Some(a.1 + 1).filter(|&it| it < size),
        _ => None,
    });
    let c = item((form == 13).then(|| a.1.saturating_sub(1)));
    let d = item(Some(c.1));
    let [x, y, z, w] = [a, b, c, d].map(|(category, row)| &rows[category][row]);
    let (gap, apart) = (a.1.abs_diff(b.1), a.1 != b.1 && a.1 != c.1 && b.1 != c.1);
    let (side, than) = if a.1 < b.1 { ("before", "less") } else { ("after", "more") };
    let (y_or_z, z_or_y) = if order.below(2) == 0 { (y, z) } else { (z, y) };
    Some(match form {
        0 if a.0 != b.0 => format!("{x} is {y}"),
        1 if a.0 != b.0 && gap > 0 => format!("{x} is not {y}"),
        2 if a.0 != b.0 && a.0 != c.0 && a.1 != c.1 => {
            format!("{x} is either {y_or_z} or {z_or_y}")
        }
        3 if apart && a.0 != c.0 && b.0 != c.0 => format!("neither {x} nor {y} is {z}"),
        4 if a.1 != c.1 && [a.0, d.0].iter().all(|it| ![b.0, c.0].contains(it)) => {
            format!("of {x} and {w}, one is {y_or_z} and the other is {z_or_y}")
        }
        5 if apart && [a.0, b.0, c.0].iter().all_unique() => {
            format!("{x}, {y} and {z} are all different")
        }
        6 if gap > 0 => format!("{x} is {side} {y}"),
        7 if gap == 1 => format!("{x} is directly {side} {y}"),
        8 if gap > 1 => format!("{x} is {gap} places {side} {y}"),
        9 if gap > 1 => format!("{x} is {gap} places from {y}"),
        10 if gap > 0 => format!("{x} is {} {than} than {y}", gap * step),
        11 if gap == 1 => format!("{x} is next to {y}"),
        12 if gap > 1 && order.below(3) == 0 => format!("{x} is not next to {y}"),
        13 if gap == 1 && b.1 + c.1 == 2 * a.1 => {
            format!("{x} is directly between {y_or_z} and {z_or_y}")
        }
        14 if b.1.min(c.1) < a.1 && a.1 < b.1.max(c.1) => {
            format!("{x} is somewhere between {y} and {z}")
        }
        15 if size > 2 => {
            format!("{x} is {}at an end", if a.1 % (size - 1) == 0 { "" } else { "not " })
        }
        _ => return None,
    })
}

/// The puzzle with some of its clues. `spoiler` is an unknown and a value, which becomes one more
/// clue at a place that `salt` picks.
pub(super) fn keeping(
    puzzle: &LogicGrid,
    places: &[&String],
    spoiler: Option<(usize, usize)>,
    salt: u32,
) -> String {
    let names = &puzzle.names;
    let kept = puzzle.clues.iter().filter(|clue| places.contains(&&clue.number));
    let mut clues =
        kept.map(|clue| clue.statements.iter().map(|it| &it.words).join("; ")).collect_vec();
    if let Some((unknown, index)) = spoiler {
        let clue = format!(
            "{} is {}",
            names.name(names.item(unknown)),
            names.name(Item { category: 0, index })
        );
        clues.insert(salt as usize % (clues.len() + 1), clue);
    }
    let categories = names
        .categories
        .iter()
        .map(|it| format!("{}: {}\n", it.name, it.items.join(", ")))
        .join("");
    categories
        + "\n"
        + &clues.iter().zip(1..).map(|(clue, number)| format!("{number}. {clue}")).join("\n")
}
