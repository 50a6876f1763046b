//! Finds clues that clash, structural ones too.

use indexmap::IndexSet;
use itertools::Itertools;

use super::cnf::Lit;
use super::model::{Basis, Role};
use super::{Oracle, Study, solver};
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
    pub fn find(study: &Study<'_>, oracle: &mut Oracle<'_, '_>) -> Result<Self> {
        if !study.has_structure() {
            let mut loose = study.clues();
            oracle.minimise(&mut loose, &mut vec![], &[])?;
            let places = loose.iter().map(|&clue| study.place(clue).clone()).collect();
            return Ok(Self { places, loose, rules: vec![], is_layout: false });
        }
        let of_clues = Self::among(study, false)?;
        if of_clues.places.is_empty() { Self::among(study, true) } else { Ok(of_clues) }
    }

    /// Each place has a switch, and a rule binds when all of its places are on.
    fn among(study: &Study<'_>, is_layout: bool) -> Result<Self> {
        let Study { model, encoding, .. } = study;
        let mut places = IndexSet::<String>::new();
        let mut needs: Vec<Vec<usize>> = vec![];
        for rule in &model.rules {
            let mut own = match &rule.basis {
                Basis::Clues(clues) => clues.iter().collect(),
                Basis::Layout(case) if is_layout => vec![case],
                _ => vec![],
            };
            if let Role::Clue(place) = &rule.role {
                own.push(place);
            }
            needs.push(own.into_iter().map(|it| places.insert_full(it.to_string()).0).collect());
        }
        let of_place = |place: usize| Lit((encoding.cnf.vars() + 1 + place) as i32);
        let of_rule = |rule: usize| of_place(places.len() + rule);
        // A lemma may lean on any clue, so its switch is never put on.
        let has_switch = |rule: usize| {
            !needs[rule].is_empty()
                || matches!(model.rules[rule].role, Role::Implied | Role::ImpliedByClues)
        };
        let switch = |rule: u32| {
            Some(rule as usize).filter(|&it| it < needs.len() && has_switch(it)).map(of_rule)
        };
        let clauses = encoding.cnf.clauses(&[], places.len() + needs.len(), switch)?;
        let mut sat = solver::load(model, encoding, &clauses, &[])?;
        for (rule, own) in needs.iter().enumerate().filter(|it| !it.1.is_empty()) {
            sat.add(&own.iter().map(|&it| !of_place(it)).chain([of_rule(rule)]).collect_vec())?;
        }

        let mut needed: Vec<usize> = vec![];
        let mut untried: Vec<usize> = (0..places.len()).collect();
        let mut left_out = None;
        loop {
            let on = needed.iter().chain(&untried).copied().sorted().collect_vec();
            let binds = |rule: usize| needs[rule].iter().all(|it| on.binary_search(it).is_ok());
            let assumed = on.iter().map(|&place| of_place(place)).collect_vec();
            if solver::search(model, encoding, &mut sat, &assumed, &binds)?.is_none() {
                untried.retain(|&place| sat.failed(of_place(place)));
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
        let is_in = |rule: &usize| {
            !needs[*rule].is_empty() && needs[*rule].iter().all(|it| needed.contains(it))
        };
        let (loose, rules): (Vec<usize>, _) =
            (0..needs.len()).filter(is_in).partition(|&rule| study.clue_of(rule).is_some());
        Ok(Self {
            places: needed.iter().map(|&place| places[place].clone()).collect(),
            loose: loose.into_iter().filter_map(|rule| study.clue_of(rule)).unique().collect(),
            rules,
            is_layout,
        })
    }
}

impl Study<'_> {
    /// Whether some rule rests on a structural clue.
    pub fn has_structure(&self) -> bool {
        self.model.rules.iter().any(|rule| !matches!(rule.basis, Basis::Nothing))
    }
}
