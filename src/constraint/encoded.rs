//! A model whose clues can be switched on and off, for questions about which of them matter.

use itertools::Itertools;

use super::cnf::Lit;
use super::encode::Encoding;
use super::model::{Role, Rule};
use super::propagators::Form;
use super::sat::Sat;
use super::{Constraint, Fact, Formula, Model, Note, Solution, Var, solver};
use crate::ordered::IndexSet;
use crate::protocol::{Reason, Result, Stop};

/// Says whether a solution of the model is one of the puzzle.
pub(crate) type Accepts<'a> = &'a dyn Fn(&Solution) -> Result<bool>;

pub(crate) struct EncodedModel<'b> {
    pub(super) model: Model<'b>,
    pub(super) encoding: Encoding<'b>,
    /// Each clue's place.
    clues: IndexSet<String>,
    /// By rule, the clue that it is part of.
    clue_of: Vec<Option<usize>>,
}

impl<'b> EncodedModel<'b> {
    pub fn new(model: Model<'b>) -> Result<Self> {
        let mut clues = IndexSet::default();
        let number = |rule: &Rule| {
            let Role::Clue(place) = &rule.role else { return None };
            Some(clues.insert_full(place.to_string()).0)
        };
        let clue_of = model.rules.iter().map(number).collect();
        Ok(Self { encoding: Encoding::rule_by_rule(&model)?, model, clues, clue_of })
    }

    pub fn clues(&self) -> Vec<usize> {
        (0..self.clues.len()).collect()
    }

    pub fn place(&self, clue: usize) -> &String {
        &self.clues[clue]
    }

    pub fn clue_of(&self, rule: usize) -> Option<usize> {
        self.clue_of.get(rule).copied().flatten()
    }

    fn are_all(&self, clues: &[usize]) -> bool {
        clues.iter().filter(|&&clue| clue < self.clues.len()).count() == self.clues.len()
    }

    /// The rules that some clues are made of and, if asked, all that are no clue.
    pub fn rules_of(&self, clues: &[usize], with_others: bool) -> Vec<usize> {
        let are_all = self.are_all(clues);
        let is_other = |rule: usize| match self.model.rules[rule].role {
            Role::Rule | Role::Implied => with_others,
            Role::ImpliedByClues => with_others && are_all,
            Role::Clue(_) | Role::Pattern | Role::Definition => false,
        };
        let mut is_among = vec![false; self.clues.len() + 1];
        for &clue in clues {
            is_among[clue] = true;
        }
        (0..self.clue_of.len())
            .filter(|&rule| self.clue_of(rule).map_or(is_other(rule), |it| is_among[it]))
            .collect()
    }

    /// The pairs of unknowns to which a rule gives one value.
    pub fn equal_unknowns(&self) -> impl Iterator<Item = [usize; 2]> {
        let rules = self.model.rules.iter().filter(|rule| !rule.role.is_derived());
        rules.flat_map(|rule| &rule.constraints).filter_map(|constraint| {
            let Constraint::Global(global) = constraint else { return None };
            if global.guard.is_some() || global.propagator.form() != Form::Equal {
                return None;
            }
            let facts = global.facts().into_iter().filter(|&fact| self.is_of_unknown(fact));
            facts.map(Fact::unknown).unique().collect_array()
        })
    }

    /// A rule's words, with its place if it is a clue, and then the places of its note.
    pub fn quote(&self, rule: usize) -> Reason {
        let clue = self.clue_of(rule).map(|clue| self.place(clue));
        let noted = self.note(rule).into_iter().flat_map(|note| &note.places);
        let places = clue.into_iter().chain(noted).unique();
        Reason::new(self.model.rules[rule].words.clone()).at(places.map(String::as_str))
    }

    #[cfg(test)]
    pub fn rule_count(&self) -> usize {
        self.model.rules.len()
    }

    pub fn note(&self, rule: usize) -> Option<&Note> {
        self.model.rules[rule].note.as_deref()
    }

    /// The value that a rule gives an unknown, if that is all that it does.
    pub fn given_by(&self, rule: usize) -> Option<Fact> {
        let Rule { constraints, is_given, .. } = &self.model.rules[rule];
        match constraints[..] {
            [Constraint::Holds(Formula::Fact(fact))] if *is_given => Some(fact),
            _ => None,
        }
    }

    /// Whether a fact is about an unknown, and not about a helper.
    pub fn is_of_unknown(&self, fact: Fact) -> bool {
        fact.unknown() < self.model.unknowns.len()
    }

    /// How many values a fact's variable has.
    pub fn size_of(&self, fact: Fact) -> usize {
        self.model.vars[fact.unknown()].values().len()
    }

    /// The words for a fact about a helper.
    pub fn spoken(&self, fact: Fact) -> Option<&Reason> {
        self.model.spoken.get(&fact)
    }

    /// By clue, the unknowns that decide whether it holds, if those are known.
    pub fn scopes(&self) -> Vec<Option<Vec<Var>>> {
        let mut scopes = vec![Some(vec![]); self.clues.len()];
        for (rule, clue) in self.model.rules.iter().zip(&self.clue_of) {
            let Some(clue) = *clue else { continue };
            match (&mut scopes[clue], &rule.scope) {
                (Some(all), Some(own)) => all.extend(own),
                (all, _) => *all = None,
            }
        }
        scopes
    }

    pub fn clue_at(&self, place: &str) -> Option<usize> {
        self.clues.get_index_of(place)
    }

    /// The value of each unknown in a solution.
    pub fn facts(&self, solution: &Solution) -> Vec<Fact> {
        self.model.unknowns.iter().map(|&var| var.is(solution[var])).collect()
    }

    pub fn unknowns(&self) -> &[Var] {
        &self.model.unknowns
    }

    /// The value of each unknown in a solution, as the deducer takes it.
    pub fn answer(&self, solution: &Solution) -> Vec<Option<usize>> {
        self.model.unknowns.iter().map(|&var| Some(solution[var])).collect()
    }

    pub fn fact(&self, unknown: usize, value: usize) -> Fact {
        self.model.unknowns[unknown].is(value)
    }
}

/// One solver for every question about an encoded model. The model must have no patterns.
pub(crate) struct Oracle<'s, 'b> {
    encoded: &'s EncodedModel<'b>,
    sat: Sat<'b>,
    /// The switch of what follows from all the clues together, if the model has any such thing.
    all_clues: Option<Lit>,
    /// Whether the last question had that switch on.
    had_all_clues: bool,
    /// By switch, whether it is on for good.
    is_kept: Vec<bool>,
    accepts: Accepts<'s>,
}

impl<'s, 'b> Oracle<'s, 'b> {
    pub fn new(encoded: &'s EncodedModel<'b>, accepts: Accepts<'s>) -> Result<Self> {
        let is_implied = |rule: &Rule| matches!(rule.role, Role::ImpliedByClues);
        let has_implied = encoded.model.rules.iter().any(is_implied);
        let all_clues = has_implied.then(|| Self::switch(encoded, encoded.clues.len() + 1));
        let switch = |rule: u32| match encoded.model.rules.get(rule as usize) {
            Some(rule) if is_implied(rule) => all_clues,
            _ => encoded.clue_of(rule as usize).map(|clue| Self::switch(encoded, clue)),
        };
        let switches = encoded.clues.len() + 1 + usize::from(has_implied);
        let clauses = encoded.encoding.cnf.clauses(switches, switch)?;
        let sat = solver::load(&encoded.model, &encoded.encoding, &clauses)?;
        Ok(Self {
            encoded,
            sat,
            all_clues,
            had_all_clues: false,
            is_kept: vec![false; switches],
            accepts,
        })
    }

    /// After the clues' switches comes one for "not the solution that is set aside".
    fn switch(encoded: &EncodedModel<'_>, clue: usize) -> Lit {
        Lit::of(encoded.encoding.cnf.vars() + 1 + clue)
    }

    fn assumptions(&self, clues: &[usize], facts: &[Fact]) -> Vec<Lit> {
        let clues = clues.iter().map(|&clue| Self::switch(self.encoded, clue));
        clues.chain(facts.iter().map(|&fact| self.encoded.encoding.lit(fact))).collect()
    }

    /// A solution in which these clues and facts hold. `None` is a proof that there is none.
    pub fn solve(&mut self, clues: &[usize], facts: &[Fact]) -> Result<Option<Solution>> {
        let EncodedModel { model, encoding, .. } = self.encoded;
        self.had_all_clues = self.encoded.are_all(clues);
        let mut assumed = self.assumptions(clues, facts);
        if self.had_all_clues {
            assumed.extend(self.all_clues);
        }
        let mut is_on = self.is_kept.clone();
        for &clue in clues {
            is_on[clue] = true;
        }
        let encoded = self.encoded;
        let binds = |rule| encoded.clue_of(rule).is_none_or(|clue| is_on[clue]);
        while let Some(solution) = solver::search(model, encoding, &mut self.sat, &assumed, &binds)?
        {
            let is_accepted = match (self.accepts)(&solution) {
                // A clue that is off may be what guards against this fault. That makes it needed.
                Err(Stop::Error(_)) if !self.had_all_clues => true,
                outcome => outcome?,
            };
            if is_accepted {
                return Ok(Some(solution));
            }
            self.sat.add(&solver::against(model, encoding, &solution))?;
        }
        Ok(None)
    }

    /// Sets a solution aside, once, for [`Self::has_other`].
    pub fn set_aside(&mut self, solution: &Solution) -> Result<()> {
        let mut clause = solver::against(&self.encoded.model, &self.encoded.encoding, solution);
        clause.push(!Self::switch(self.encoded, self.encoded.clues.len()));
        self.sat.add(&clause)
    }

    /// Whether these clues allow a solution other than the one set aside.
    pub fn has_other(&mut self, clues: &[usize]) -> Result<bool> {
        Ok(self.solve(&[&[self.encoded.clues.len()], clues].concat(), &[])?.is_some())
    }

    /// Makes each later question give up, with [`crate::Limit::Work`], after so many conflicts.
    pub fn hurry(&mut self, most_conflicts: u16) {
        self.sat.hurry(most_conflicts);
    }

    /// Makes later searches try these values of the unknowns first.
    pub fn lean(&mut self, values: &[usize]) {
        for (&var, &value) in self.encoded.model.unknowns.iter().zip(values) {
            solver::lean(&mut self.sat, &self.encoded.encoding, var, value);
        }
    }

    /// A solution of these clues in which one of some facts fails. There must be some.
    pub fn breaking(&mut self, clues: &[usize], facts: &[Fact]) -> Result<Option<Solution>> {
        self.sat
            .demand_one_of(facts.iter().map(|&fact| self.encoded.encoding.lit(!fact)).collect());
        let found = self.solve(clues, &[]);
        self.sat.demand_one_of(vec![]);
        found
    }

    /// Makes a clue hold in every later question, or drops it for good.
    pub fn settle(&mut self, clue: usize, is_kept: bool) -> Result<()> {
        let switch = Self::switch(self.encoded, clue);
        self.is_kept[clue] = is_kept;
        self.sat.add(&[if is_kept { switch } else { !switch }])
    }

    /// Whether the last question, which had no solution, needed a clue to show that.
    pub fn needed(&mut self, clue: usize) -> bool {
        let all_clues = if self.had_all_clues { self.all_clues } else { None };
        self.sat.failed(Self::switch(self.encoded, clue))
            || all_clues.is_some_and(|switch| self.sat.failed(switch))
    }

    /// The unknowns on which some solution differs from this one, under all clues.
    pub fn open(&mut self, solution: &Solution) -> Result<Vec<usize>> {
        let facts = self.encoded.facts(solution);
        let clues = self.encoded.clues();
        let mut is_open = vec![false; facts.len()];
        for (unknown, &fact) in facts.iter().enumerate() {
            if !is_open[unknown]
                && let Some(other) = self.solve(&clues, &[!fact])?
            {
                for (is_open, &fact) in is_open.iter_mut().zip(&facts) {
                    *is_open |= !other.has(fact);
                }
            }
        }
        Ok((0..facts.len()).filter(|&unknown| is_open[unknown]).collect())
    }

    /// Cuts down clues and facts that clash with `kept`, until none of them can be left out.
    pub fn minimise(
        &mut self,
        clues: &mut Vec<usize>,
        facts: &mut Vec<Fact>,
        kept: &[Fact],
    ) -> Result<()> {
        let mut left_out = None;
        let mut needed = 0;
        loop {
            let some_clues: Vec<usize> =
                (0..clues.len()).filter(|&at| Some(at) != left_out).map(|at| clues[at]).collect();
            let some_facts: Vec<Fact> = (0..facts.len())
                .filter(|&at| Some(clues.len() + at) != left_out)
                .map(|at| facts[at])
                .collect();
            if self.solve(&some_clues, &[kept, &some_facts].concat())?.is_some() {
                needed += 1;
            } else {
                // What was needed before is in every smaller clash, so it keeps its place in front.
                *clues = some_clues.into_iter().filter(|&clue| self.needed(clue)).collect();
                *facts = some_facts
                    .into_iter()
                    .filter(|&fact| self.sat.failed(self.encoded.encoding.lit(fact)))
                    .collect();
            }
            if needed >= clues.len() + facts.len() {
                return Ok(());
            }
            left_out = Some(needed);
        }
    }
}
