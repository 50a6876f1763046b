//! Finds clues that clash, structural ones too.

use itertools::Itertools;

use super::model::Basis;
use super::switches::Switches;
use super::{EncodedModel, Oracle};
use crate::protocol::Result;

/// Why a model has no solution. No one of its places can be left out.
pub(crate) struct Clash {
    pub places: Vec<String>,
    /// The loose clues among them.
    pub loose: Vec<usize>,
    /// The rules that its structural clues or its cases bring in.
    pub rules: Vec<usize>,
    /// Whether the places name cases of rules that the board's layout breaks, and no clues.
    pub is_layout: bool,
}

impl Clash {
    /// The oracle must have found no solution.
    pub fn find(encoded: &EncodedModel<'_>, oracle: &mut Oracle<'_, '_>) -> Result<Self> {
        if !encoded.has_structure() {
            let mut loose = encoded.clues();
            oracle.minimise(&mut loose, &mut vec![], &[])?;
            let places = loose.iter().map(|&clue| encoded.place(clue).clone()).collect();
            return Ok(Self { places, loose, rules: vec![], is_layout: false });
        }
        let of_clues = Self::among(encoded, false)?;
        if of_clues.places.is_empty() { Self::among(encoded, true) } else { Ok(of_clues) }
    }

    fn among(encoded: &EncodedModel<'_>, is_layout: bool) -> Result<Self> {
        let mut switches = Switches::new(encoded, is_layout)?;
        let mut needed: Vec<usize> = vec![];
        let mut untried: Vec<usize> = (0..switches.places.len()).collect();
        let mut left_out = None;
        loop {
            let on = needed.iter().chain(&untried).copied().sorted().collect_vec();
            if !switches.can_hold(&on, &[])? {
                untried.retain(|&place| switches.needed(place));
            } else if let Some(place) = left_out {
                needed.push(place);
            } else {
                // Only with a lemma that the user trusts is there no solution.
                needed = std::mem::take(&mut untried);
            }
            left_out = untried.pop();
            if left_out.is_none() {
                break;
            }
        }
        needed.sort_unstable();
        let Switches { places, needs, .. } = &switches;
        let is_in = |rule: &usize| {
            !needs[*rule].is_empty() && needs[*rule].iter().all(|it| needed.contains(it))
        };
        let (loose, rules): (Vec<usize>, _) =
            (0..needs.len()).filter(is_in).partition(|&rule| encoded.clue_of(rule).is_some());
        Ok(Self {
            places: needed.iter().map(|&place| places[place].clone()).collect(),
            loose: loose.into_iter().filter_map(|rule| encoded.clue_of(rule)).unique().collect(),
            rules,
            is_layout,
        })
    }
}

impl EncodedModel<'_> {
    /// Whether some rule rests on a structural clue.
    pub fn has_structure(&self) -> bool {
        self.model.rules.iter().any(|rule| !matches!(rule.basis, Basis::Nothing))
    }
}
