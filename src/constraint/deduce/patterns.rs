//! Checks patterns with the SAT solver.
//!
//! A case is right if it follows from the rules and from just the clues that it names. That it holds in
//! the puzzle's solution would not be enough, since a wrong pattern may be right by luck.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use crate::constraint::switches::Switches;
use crate::constraint::{EncodedModel, Proof};
use crate::protocol::Result;

/// The work for one case, and for all together, in looks at the clock.
const WORK_FOR_ONE: u64 = 400;
const WORK_FOR_ALL: u64 = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Right,
    Wrong,
    Undecided,
}

pub(super) struct Checker<'s> {
    encoded: &'s EncodedModel<'s>,
    /// It is made for the first case.
    switches: Option<Switches<'s, 's>>,
    /// By rule.
    verdicts: HashMap<usize, Verdict>,
    work: u64,
}

impl<'s> Checker<'s> {
    pub fn new(encoded: &'s EncodedModel<'s>) -> Self {
        Self { encoded, switches: None, verdicts: HashMap::new(), work: 0 }
    }

    /// A rule that is no pattern is right, and so is one that is taken on trust.
    pub fn check(&mut self, rule: usize) -> Result<Verdict> {
        let proof = self.encoded.note(rule).and_then(|note| note.proof.as_ref());
        let Some(proof @ &Proof { denial: Some(denial), .. }) = proof else {
            return Ok(Verdict::Right);
        };
        if let Some(&verdict) = self.verdicts.get(&rule) {
            return Ok(verdict);
        }
        if self.work >= WORK_FOR_ALL {
            return Ok(Verdict::Undecided);
        }
        let budget = self.encoded.model.budget;
        let start = budget.polls();
        let mut switches = match self.switches.take() {
            Some(switches) => switches,
            None => Switches::for_clues(self.encoded)?,
        };
        let on = proof
            .clues
            .iter()
            .flat_map(|it| switches.places.get_index_of(it))
            .sorted()
            .dedup()
            .collect_vec();
        let verdict = match budget.within(WORK_FOR_ONE, || switches.can_hold(&on, &[denial]))? {
            Some(false) => Verdict::Right,
            Some(true) => Verdict::Wrong,
            None => Verdict::Undecided,
        };
        // A search that was cut short may have left the solver half way through a clause.
        self.switches = (verdict != Verdict::Undecided).then_some(switches);
        self.work += budget.polls() - start;
        self.verdicts.insert(rule, verdict);
        Ok(verdict)
    }
}

/// For each pattern that is shown to be wrong on this board, the rule of its first wrong case.
pub(crate) fn false_patterns(encoded: &EncodedModel<'_>) -> Result<Vec<usize>> {
    let mut checker = Checker::new(encoded);
    let mut refuted = HashSet::new();
    let mut cases = vec![];
    for rule in 0..encoded.model.rules.len() {
        let statement = encoded.note(rule).and_then(|note| note.statement);
        if !refuted.contains(&statement) && checker.check(rule)? == Verdict::Wrong {
            refuted.insert(statement);
            cases.push(rule);
        }
    }
    Ok(cases)
}
