//! How much one puzzle's text looks like another's.

use std::collections::BTreeMap;

/// The share of a text's symbols that each has.
pub(super) struct Profile(BTreeMap<char, f64>);

impl Profile {
    pub fn of(text: &str) -> Self {
        let mut shares = BTreeMap::new();
        let symbols = text.chars().filter(|it| !it.is_whitespace());
        let share = 1.0 / symbols.clone().count() as f64;
        for symbol in symbols {
            *shares.entry(symbol).or_default() += share;
        }
        Self(shares)
    }

    /// From 0 to 1: the Bhattacharyya coefficient, in which a rare symbol counts for more than its share.
    pub fn likeness(&self, other: &Self) -> f64 {
        let shared = |(symbol, share): (&char, &f64)| Some((share * other.0.get(symbol)?).sqrt());
        self.0.iter().filter_map(shared).sum()
    }
}
