//! A puzzle as variables and named rules, kept above clauses so that it can be quoted.

use std::borrow::Cow;
use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use hashbrown::HashMap;

use super::propagators::{Connected, Global, NoLoop, Propagator, RegionRule};
use super::{Base, Fact, Formula, Note, Region, Routes, Var};
use crate::budget::{Budget, Lease};
use crate::protocol::{Place, Reason, Result};

/// One thing that a rule demands.
#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    Holds(Formula),
    Global(Box<Global>),
}

impl<F: Into<Formula>> From<F> for Constraint {
    fn from(formula: F) -> Self {
        Self::Holds(formula.into())
    }
}

impl Constraint {
    /// The region's members form at most one connected group.
    pub fn connected(region: Region) -> Self {
        Self::global(Arc::new(Connected(region)), None)
    }

    /// The region's members form no loop.
    pub fn no_loop(region: Region) -> Self {
        Self::global(Arc::new(NoLoop(region)), None)
    }

    /// A propagator whose clauses stand beside it in the same rule. It gives the deducer its reasons.
    pub fn stated(propagator: Arc<dyn Propagator>) -> Self {
        Self::Global(Box::new(Global { propagator, guard: None, is_stated: true }))
    }

    fn global(propagator: Arc<dyn Propagator>, guard: Option<Fact>) -> Self {
        Self::Global(Box::new(Global { propagator, guard, is_stated: false }))
    }

    fn holds(&self, solution: &Solution) -> bool {
        match self {
            Self::Holds(formula) => formula.holds(&|fact| solution.has(fact)),
            Self::Global(global) => global.holds(solution),
        }
    }

    fn nodes(&self) -> usize {
        match self {
            Self::Holds(formula) => formula.nodes(),
            Self::Global(global) => 2 * global.facts().len(),
        }
    }
}

/// What a rule takes from the puzzle, besides a loose clue.
#[derive(Debug, Default)]
pub(crate) enum Basis {
    #[default]
    Nothing,
    /// Structural clues: the rules would be others without them, so none is ever spare.
    Clues(Vec<Place>),
    /// The way that such clues are laid out. The place names the rule's case.
    Layout(Place),
}

/// Why a rule is in the model.
#[derive(Debug)]
pub(super) enum Role {
    /// It belongs to this puzzle, and a setter could drop it.
    Clue(Place),
    /// It belongs to every puzzle of the kind.
    Rule,
    /// It follows from the rules, and only speeds up the search.
    Implied,
    /// The same, but it follows only when every clue holds too.
    ImpliedByClues,
    /// It is claimed to follow from the rules. Only the deducer uses it, once it is checked.
    Pattern,
    /// It says what variables mean, and so is never quoted.
    Definition,
}

impl Role {
    /// Whether the puzzle is the same without it.
    pub fn is_derived(&self) -> bool {
        matches!(self, Self::Implied | Self::ImpliedByClues | Self::Pattern)
    }
}

/// Constraints under one name.
#[derive(Debug)]
pub(super) struct Rule {
    pub role: Role,
    pub basis: Basis,
    pub words: Cow<'static, str>,
    pub constraints: Vec<Constraint>,
    /// Whether it is a clue that stands on the board as an unknown's value.
    pub is_given: bool,
    /// The unknowns that decide whether it holds, where those have been noted.
    pub scope: Option<Box<[Var]>>,
    pub note: Option<Box<Note>>,
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.role {
            Role::Clue(place) => write!(out, "clue {place} ({})", self.words),
            _ => {
                write!(out, "the rule that {}", self.words)
            }
        }
    }
}

/// Variables, and the rules on them. Building one spends the budget, so it can be cut short.
pub(crate) struct Model<'b> {
    /// What it shares with other models. One that has a base can only be solved, and not quoted.
    pub(super) base: Option<Arc<Base>>,
    pub(super) vars: Vec<Var>,
    /// The variables on which solutions are told apart.
    pub(super) unknowns: Vec<Var>,
    pub(super) rules: Vec<Rule>,
    pub(super) seed: Option<u64>,
    pub(super) always: Option<Fact>,
    /// Routes that the rules may demand, each with the fact that they do.
    pub(super) routes: Vec<(Fact, Arc<Routes>)>,
    /// The facts about helpers that a step may state, with their words. All others go unsaid.
    pub(super) spoken: HashMap<Fact, Reason>,
    /// What a player knows already.
    pub(super) told: Vec<Fact>,
    /// The facts that stand for several values.
    pub(super) blurred: Vec<Fact>,
    /// Definitions that are not among the rules yet.
    pending: Vec<Constraint>,
    pub(super) budget: &'b Budget,
    lease: Lease<'b>,
}

impl<'b> Model<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        let lease = budget.lease();
        Self {
            base: None,
            vars: vec![],
            unknowns: vec![],
            rules: vec![],
            seed: None,
            always: None,
            routes: vec![],
            spoken: HashMap::new(),
            told: vec![],
            blurred: vec![],
            pending: vec![],
            budget,
            lease,
        }
    }

    /// One that starts with the variables and the rules of a base.
    pub fn on(base: Arc<Base>, budget: &'b Budget) -> Result<Self> {
        let mut this = Self::new(budget);
        this.lease.grow(base.bytes)?;
        this.vars = base.vars.clone();
        this.unknowns = base.unknowns.clone();
        this.always = base.always;
        this.base = Some(base);
        Ok(this)
    }

    /// A variable with the values `0..size`. Two solutions differ when an unknown differs.
    pub fn unknown(&mut self, size: usize) -> Var {
        let var = self.helper(size);
        self.unknowns.push(var);
        var
    }

    /// A variable that only helps to state rules: it may take any value that suits them.
    pub fn helper(&mut self, size: usize) -> Var {
        let var = Var { index: self.vars.len() as u32, size: size as u32 };
        self.vars.push(var);
        var
    }

    pub fn budget(&self) -> &'b Budget {
        self.budget
    }

    /// The variables, in the order in which they were made.
    pub fn vars(&self) -> &[Var] {
        &self.vars
    }

    /// A helper of two values, as the fact that it has the second.
    pub fn flag(&mut self) -> Fact {
        self.helper(2).is(1)
    }

    /// A fact that always holds.
    pub fn always(&mut self) -> Fact {
        let always = self.always.unwrap_or_else(|| self.helper(1).is(0));
        *self.always.insert(always)
    }

    /// Accounts for some clauses before they are made.
    pub(super) fn make_room_for_clauses(&self, count: usize) -> Result<()> {
        self.budget.spend(count)?;
        self.budget.make_room(count * 8 * size_of::<Formula>())
    }

    /// A formula that can be met just when a propagator holds. It must not be negated. The propagator joins
    /// the definitions, so the model then needs [`Self::finish`].
    pub fn demand(&mut self, propagator: Arc<dyn Propagator>) -> Result<Formula> {
        if propagator.is_best_as_clauses() {
            return propagator.clauses(self);
        }
        self.always();
        let guard = self.flag();
        self.define_one(Constraint::global(propagator, Some(guard)))?;
        Ok(guard.into())
    }

    /// Adds a propagator that binds only through guards of its own.
    pub fn define_by(&mut self, propagator: Arc<dyn Propagator>) -> Result<()> {
        self.always();
        self.define_one(Constraint::global(propagator, None))
    }

    /// Adds to the definitions, which become a rule now and then, and at [`Self::finish`].
    pub fn define_one(&mut self, constraint: impl Into<Constraint>) -> Result<()> {
        self.pending.push(constraint.into());
        if self.pending.len() < 4096 { Ok(()) } else { self.finish() }
    }

    /// Makes a rule of the definitions that wait. Until then they do not bind.
    pub fn finish(&mut self) -> Result<()> {
        let pending = std::mem::take(&mut self.pending);
        self.define(pending)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.pending.is_empty()
    }

    /// Says what the last rule rests on.
    pub fn base_on(&mut self, basis: Basis) {
        if let Some(rule) = self.rules.last_mut() {
            rule.basis = basis;
        }
    }

    /// Says that these unknowns alone decide whether the last rule holds.
    pub fn set_scope(&mut self, unknowns: impl IntoIterator<Item = Var>) {
        if let Some(rule) = self.rules.last_mut() {
            rule.scope = Some(unknowns.into_iter().collect());
        }
    }

    /// Says how the last rule is taught.
    pub fn note(&mut self, note: Note) {
        if let Some(rule) = self.rules.last_mut() {
            rule.note = Some(Box::new(note));
        }
    }

    /// Gives a fact about a helper its words, so that a step may state it.
    pub fn speak_of(&mut self, fact: Fact, words: Reason) -> Result<()> {
        self.lease.grow(256)?;
        self.spoken.insert(fact, words);
        Ok(())
    }

    /// Lets the deducer start from a fact, which must hold in some solution.
    pub fn tell(&mut self, unknown: usize, value: usize, holds: bool) {
        let fact = self.vars[unknown].is(value);
        self.told.push(if holds { fact } else { !fact });
    }

    /// Lets a fact stand for several values that the model does not tell apart.
    pub fn blur(&mut self, fact: Fact) {
        self.blurred.push(fact);
    }

    /// The same model, with each propagator's reference clauses in its place.
    pub(super) fn into_clauses(mut self) -> Result<Self> {
        for rule in 0..self.rules.len() {
            for at in 0..self.rules[rule].constraints.len() {
                let Constraint::Global(global) = &self.rules[rule].constraints[at] else {
                    continue;
                };
                let Global { propagator, guard, is_stated: false } = (**global).clone() else {
                    continue;
                };
                let unless = guard.map(|guard| Formula::from(!guard));
                let clauses = propagator.clauses(&mut self)?;
                self.rules[rule].constraints[at] =
                    Formula::any(unless.into_iter().chain([clauses])).into();
            }
        }
        self.finish()?;
        Ok(self)
    }

    /// Makes `seed` decide which solutions come first.
    pub fn shuffle(&mut self, seed: u64) {
        self.seed = Some(seed);
    }

    pub fn clue(
        &mut self,
        place: impl Into<Place>,
        words: impl Into<Cow<'static, str>>,
        constraints: impl IntoIterator<Item = impl Into<Constraint>>,
    ) -> Result<()> {
        self.add(Role::Clue(place.into()), words.into(), constraints)
    }

    /// Adds a clue that is an unknown's value.
    pub fn given(&mut self, place: impl Into<Place>, fact: Fact) -> Result<()> {
        self.clue(place, "it is as given", [fact])?;
        self.rules.last_mut().expect("it was just added").is_given = true;
        self.set_scope([self.vars[fact.unknown()]]);
        Ok(())
    }

    pub fn rule(
        &mut self,
        words: impl Into<Cow<'static, str>>,
        constraints: impl IntoIterator<Item = impl Into<Constraint>>,
    ) -> Result<()> {
        self.add(Role::Rule, words.into(), constraints)
    }

    /// Adds a consequence of the rules. It must rule out no solution.
    pub fn implied(
        &mut self,
        words: impl Into<Cow<'static, str>>,
        constraints: impl IntoIterator<Item = impl Into<Constraint>>,
    ) -> Result<()> {
        self.add(Role::Implied, words.into(), constraints)
    }

    /// Adds a consequence of the rules and all the clues together.
    pub fn implied_by_clues(
        &mut self,
        words: impl Into<Cow<'static, str>>,
        constraints: impl IntoIterator<Item = impl Into<Constraint>>,
    ) -> Result<()> {
        self.add(Role::ImpliedByClues, words.into(), constraints)
    }

    /// Adds a case of a pattern. Its note must have a proof.
    pub fn pattern(
        &mut self,
        words: String,
        constraints: Vec<Constraint>,
        note: Note,
    ) -> Result<()> {
        self.add(Role::Pattern, words.into(), constraints)?;
        self.note(note);
        Ok(())
    }

    /// Adds what says what variables mean.
    pub fn define(&mut self, constraints: Vec<Constraint>) -> Result<()> {
        self.add(Role::Definition, "helpers have their values".into(), constraints)
    }

    fn add(
        &mut self,
        role: Role,
        words: Cow<'static, str>,
        constraints: impl IntoIterator<Item = impl Into<Constraint>>,
    ) -> Result<()> {
        let constraints = constraints.into_iter();
        let mut kept = Vec::with_capacity(constraints.size_hint().0);
        self.lease.grow(size_of::<Rule>() + words.len())?;
        for constraint in constraints {
            let constraint: Constraint = constraint.into();
            let nodes = constraint.nodes();
            self.budget.spend(nodes)?;
            // Lists of formulas have about half as much again in spare room.
            self.lease.grow((nodes + 1) * size_of::<Formula>() * 3 / 2)?;
            kept.push(constraint);
        }
        self.budget.make_room_in(&self.rules, 1)?;
        self.rules.push(Rule {
            role,
            basis: Basis::Nothing,
            words,
            constraints: kept,
            is_given: false,
            scope: None,
            note: None,
        });
        Ok(())
    }

    /// The propagators, each with the number of its rule.
    pub(super) fn globals(&self) -> impl Iterator<Item = (usize, &Global)> {
        let rules = self.rules.iter().enumerate();
        let constraints =
            rules.flat_map(|(at, rule)| rule.constraints.iter().map(move |it| (at, it)));
        constraints.filter_map(|(rule, constraint)| match constraint {
            Constraint::Global(global) => Some((rule, &**global)),
            Constraint::Holds(_) => None,
        })
    }

    /// The propagators that the SAT solver must run.
    pub(super) fn unstated(&self) -> impl Iterator<Item = &Global> {
        let shared = self.base.iter().flat_map(|base| &base.globals);
        shared.chain(self.globals().map(|(_, global)| global).filter(|global| !global.is_stated))
    }

    /// If every propagator always binds and is about a region, and one is against loops: the regions
    /// that a sort of rule is about. Such a model is solved faster by a forest that grows step by step.
    pub(super) fn forest_regions(&self, wanted: RegionRule) -> Vec<&Region> {
        let mut rules = vec![];
        for global in self.unstated() {
            match global.propagator.of_region() {
                Some(rule) if global.guard.is_none() => rules.push(rule),
                _ => return vec![],
            }
        }
        if rules.iter().all(|&(rule, _)| rule != RegionRule::NoLoop) {
            return vec![];
        }
        rules.into_iter().filter(|&(rule, _)| rule == wanted).map(|(_, region)| region).collect()
    }

    /// Each fact that a step may state.
    #[cfg(test)]
    pub fn spoken_facts(self) -> impl Iterator<Item = Fact> {
        let facts =
            self.unknowns.into_iter().flat_map(|var| var.values().map(move |it| var.is(it)));
        facts.flat_map(|fact| [fact, !fact]).chain(self.spoken.into_keys())
    }

    /// The same model, in which each rule but the definitions can be switched off.
    #[cfg(test)]
    pub fn with_each_rule_a_clue(mut self) -> Self {
        self.always();
        let mut rules = std::mem::take(&mut self.rules);
        for (number, rule) in rules.iter_mut().enumerate() {
            if matches!(rule.role, Role::Definition) {
                continue;
            }
            rule.role = Role::Clue(number.to_string().into());
            for constraint in &mut rule.constraints {
                if let Constraint::Global(global) = constraint.clone()
                    && !global.is_stated
                {
                    *constraint = self.demand(global.propagator).unwrap().into();
                }
            }
        }
        self.rules.splice(0..0, rules);
        self.finish().unwrap();
        self
    }

    /// The first clue or rule that `solution` breaks, found without the solver. `is_on` says which bind,
    /// by their numbers.
    pub(super) fn broken_by(
        &self,
        solution: &Solution,
        is_on: &dyn Fn(usize) -> bool,
    ) -> Option<&Rule> {
        let is_binding =
            |(number, rule): &(usize, &Rule)| !rule.role.is_derived() && is_on(*number);
        let mut binding = self.rules.iter().enumerate().filter(is_binding).map(|(_, rule)| rule);
        binding.find(|rule| !rule.constraints.iter().all(|it| it.holds(solution)))
    }
}

/// A value for every variable of a model.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Solution(pub(super) Box<[usize]>);

impl Solution {
    pub(super) fn has(&self, fact: Fact) -> bool {
        (self.0[fact.var as usize] == fact.value as usize) == fact.holds
    }

    /// The variables' values, in the order in which the model made them.
    pub fn values(&self) -> &[usize] {
        &self.0
    }
}

impl Index<Var> for Solution {
    type Output = usize;

    fn index(&self, var: Var) -> &usize {
        &self.0[var.index as usize]
    }
}
