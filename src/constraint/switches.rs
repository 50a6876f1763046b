//! A solver in which each clue has a switch, structural ones too.

use itertools::Itertools;

use super::cnf::Lit;
use super::model::{Basis, Role};
use super::sat::Sat;
use super::{EncodedModel, Fact, solver};
use crate::ordered::IndexSet;
use crate::protocol::Result;

/// A rule binds when all of its places are on.
pub(super) struct Switches<'s, 'b> {
    encoded: &'s EncodedModel<'b>,
    sat: Sat<'b>,
    pub places: IndexSet<String>,
    /// By rule, the numbers of its places.
    pub needs: Vec<Vec<usize>>,
}

impl<'s, 'b> Switches<'s, 'b> {
    pub fn for_clues(encoded: &'s EncodedModel<'b>) -> Result<Self> {
        Self::new(encoded, false)
    }

    /// With `is_layout`, a rule that depends on how the clues are laid out has a place too.
    pub fn new(encoded: &'s EncodedModel<'b>, is_layout: bool) -> Result<Self> {
        let EncodedModel { model, encoding, .. } = encoded;
        let mut places = IndexSet::<String>::default();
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
        let of_rule = |rule: usize| switch(encoded, places.len() + rule);
        // A lemma or a pattern may lean on any clue, so its switch is never put on.
        let has_switch =
            |rule: usize| !needs[rule].is_empty() || model.rules[rule].role.is_derived();
        let switch_of = |rule: u32| {
            Some(rule as usize).filter(|&it| it < needs.len() && has_switch(it)).map(of_rule)
        };
        let clauses = encoding.cnf.clauses(places.len() + needs.len(), switch_of)?;
        let mut sat = solver::load(model, encoding, &clauses)?;
        for (rule, own) in needs.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            let unless = own.iter().map(|&place| !switch(encoded, place));
            sat.add(&unless.chain([of_rule(rule)]).collect_vec())?;
        }
        Ok(Self { encoded, sat, places, needs })
    }

    /// Whether there is a solution that has some facts, with the places of a sorted list on.
    pub fn can_hold(&mut self, on: &[usize], facts: &[Fact]) -> Result<bool> {
        let EncodedModel { model, encoding, .. } = self.encoded;
        let binds = |rule: usize| self.needs[rule].iter().all(|it| on.binary_search(it).is_ok());
        let mut assumed = on.iter().map(|&place| switch(self.encoded, place)).collect_vec();
        assumed.extend(facts.iter().map(|&fact| encoding.lit(fact)));
        Ok(solver::search(model, encoding, &mut self.sat, &assumed, &binds)?.is_some())
    }

    /// Whether the last question, which had no solution, needed a place to show that.
    pub fn needed(&mut self, place: usize) -> bool {
        self.sat.failed(switch(self.encoded, place))
    }
}

fn switch(encoded: &EncodedModel<'_>, number: usize) -> Lit {
    Lit::of(encoded.encoding.cnf.vars() + 1 + number)
}
