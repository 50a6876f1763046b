//! Makes river crossings, with rules between random travellers.

use itertools::Itertools;

use crate::framework::Order;
use crate::protocol::Result;

pub(super) const NAMES: [&str; 12] = [
    "ranger", "badger", "crow", "fox", "goose", "hare", "lynx", "mole", "otter", "stoat", "toad",
    "vole",
];

pub(super) fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let size = order.count(6, 3..=NAMES.len(), "the travellers")?;
    let others = order.some(size - 1, NAMES.len() - 1).into_iter().map(|it| NAMES[it + 1]);
    let names = std::iter::once(NAMES[0]).chain(others.sorted()).collect_vec();
    let seats = 2 + order.below(1 + size / 5);
    let rowers = 1 + order.below(size / 2);
    let rules = (0..1 + order.below(size)).filter_map(|_| {
        let [a, b, other] = order.some(3, size)[..] else { return None };
        let keeper = if a.min(b) > 0 && order.below(3) > 0 { 0 } else { other };
        Some(((a.min(b), a.max(b)), keeper))
    });
    let rules = rules
        .unique_by(|&(pair, _)| pair)
        .sorted()
        .map(|((a, b), keeper)| {
            format!("never {} with {} unless {}", names[a], names[b], names[keeper])
        })
        .join("\n");
    Ok(Some(format!(
        "left: {}\nright:\nseats: {seats}\nrowers: {}\n{rules}",
        names.join(", "),
        names[..rowers].join(", ")
    )))
}
