//! A logic grid in a data set.

use itertools::Itertools;

use super::LogicGrid;
use super::amount::places_for;
use super::clue::{Claim, Statement};
use super::names::{Item, Names};
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::Result;
use crate::symmetry::{Link, hash, hash_text, of_links};

impl DataSetPuzzle for LogicGrid {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        if self.is_english() {
            return "This is a logic grid. It lists some categories, then numbered clues. Each item of a \
                    category goes with exactly one item of every other category, and every clue is true. \
                    \"Either B or C\" means exactly one of the two. In \"neither A nor B\" and in \"of A \
                    and B\", A and B are not the same. \"Between A and B\" may be either way round."
                .into();
        }
        format!(
            "This is a logic grid. It lists some categories, then numbered clues. Each item of a \
             category goes with exactly one item of every other category, and every clue is true. \
             \"A is B\" means that A and B go together. \"Either B or C\" means exactly one of the two. \
             \"Neither A nor B is C\" and \"all different\" mean that no two of those named go together. \
             In \"of A and B, one is C and the other is D\", A does not go with B. Order is that in \
             which `{0}` lists its items: \"before\", \"after\" and \"somewhere between\" allow any gap; \
             \"directly\" and \"next to\" mean one place apart; \"from\" and \"between\" may be either way \
             round; \"at an end\" means first or last. \"More than\" and \"less than\" give the exact \
             difference in `{0}`.",
            self.names.categories[0].name
        )
    }

    /// It ignores names, the order of clues and of categories, and which end of the order is which.
    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        let names = &self.names;
        let size = self.names.size();
        let statements = || self.clues.iter().flat_map(|clue| &clue.statements);
        let orders = statements().flat_map(orders_of).collect_vec();
        let view = |is_mirrored: bool| {
            let rank = |it: Item| if is_mirrored { size - it.index } else { it.index + 1 } as u64;
            let colours =
                names.items().map(|it| if orders.contains(&it.category) { rank(it) } else { 0 });
            let categories = (0..names.categories.len())
                .map(|at| (0, (at * size..(at + 1) * size).map(|it| (0, it)).collect()));
            of_links(
                colours.collect(),
                &categories
                    .chain(statements().map(|it| link(names, it, is_mirrored)))
                    .collect_vec(),
            )
        };
        Ok(view(false).min(view(true)))
    }
}

/// The categories whose order a statement goes by.
fn orders_of(statement: &Statement) -> Vec<usize> {
    match &statement.claim {
        Claim::Same(..) | Claim::Either(..) | Claim::Different(_) | Claim::Pairs(..) => vec![],
        Claim::If(conditions, then) => {
            conditions.iter().chain([&**then]).flat_map(orders_of).collect()
        }
        _ => vec![statement.by],
    }
}

/// What a statement says, whatever its form: a mark for its sort, and one for each item's part in it.
pub(super) fn link(names: &Names, statement: &Statement, is_mirrored: bool) -> Link {
    let low = u64::from(is_mirrored);
    let high = u64::from(!is_mirrored);
    let (sort, amount, parts) = match &statement.claim {
        Claim::Same(..) | Claim::Different(_) => (1, 0, vec![]),
        Claim::Either(..) => (2, 0, vec![1]),
        Claim::Pairs(..) => (3, 0, vec![]),
        Claim::Before(..) => (4, 0, vec![low, high]),
        Claim::Exceeds { numbers, .. } if numbers.is_sorted_by(|a, b| a < b) => {
            (4, 0, vec![high, low])
        }
        Claim::Exceeds { .. } => (10, 0, vec![high, low]),
        Claim::PlacesBefore(.., places) => (5, *places as u64, vec![low, high]),
        Claim::More { amount, numbers, .. } => match places_for(amount, numbers) {
            Some(places) if places < 0 => (5, places.unsigned_abs(), vec![low, high]),
            Some(places) => (5, places.unsigned_abs(), vec![high, low]),
            None => (5, hash_text(amount.to_string()), vec![high, low]),
        },
        Claim::PlacesApart(.., places) => (6, *places as u64, vec![]),
        Claim::DirectlyBetween(..) => (7, 0, vec![1]),
        Claim::SomewhereBetween(..) => (8, 0, vec![1]),
        Claim::AtEnd(_) => (9, 0, vec![]),
        Claim::If(conditions, then) => return link_of_if(names, conditions, then, is_mirrored),
    };
    let is_denied = statement.negated || matches!(statement.claim, Claim::Different(_));
    let items = statement.claim.items().into_iter().map(|it| names.number(it));
    (
        hash([sort, amount, is_denied.into()]),
        parts.into_iter().chain(std::iter::repeat(0)).zip(items).collect(),
    )
}

fn link_of_if(
    names: &Names,
    conditions: &[Statement],
    then: &Statement,
    is_mirrored: bool,
) -> Link {
    let mut members = vec![];
    for (side, statement) in conditions.iter().map(|it| (0, it)).chain([(1, then)]) {
        let (sort, parts) = link(names, statement, is_mirrored);
        members.extend(parts.into_iter().map(|(part, item)| (hash([side, sort, part]), item)));
    }
    (hash([11]), members)
}
