//! A puzzle as variables and named rules, kept above clauses so that it can be quoted.

use std::borrow::Cow;
use std::fmt;
use std::ops::Index;

use super::{Fact, Formula, Region, Var};
use crate::budget::{Budget, Lease};
use crate::protocol::{Place, Result};

/// One thing that a rule demands.
#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    Holds(Formula),
    /// The region's members form at most one connected group.
    Connected(Box<Region>),
    /// The region's members form no loop.
    NoLoop(Box<Region>),
}

impl<F: Into<Formula>> From<F> for Constraint {
    fn from(formula: F) -> Self {
        Self::Holds(formula.into())
    }
}

impl Constraint {
    pub fn connected(region: Region) -> Self {
        Self::Connected(Box::new(region))
    }

    pub fn no_loop(region: Region) -> Self {
        Self::NoLoop(Box::new(region))
    }

    fn holds(&self, solution: &Solution) -> bool {
        match self {
            Self::Holds(formula) => formula.holds(&|fact| solution.has(fact)),
            Self::Connected(region) => region.groups(solution).len() <= 1,
            Self::NoLoop(region) => !region.has_loop(solution),
        }
    }

    fn nodes(&self) -> usize {
        match self {
            Self::Holds(formula) => formula.nodes(),
            Self::Connected(region) | Self::NoLoop(region) => 2 * region.members.len(),
        }
    }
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
    /// It says what variables mean, and so is never quoted.
    Definition,
}

/// Constraints under one name.
#[derive(Debug)]
pub(super) struct Rule {
    pub role: Role,
    pub words: Cow<'static, str>,
    pub constraints: Vec<Constraint>,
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
    pub(super) vars: Vec<Var>,
    /// The variables on which solutions are told apart.
    pub(super) unknowns: Vec<Var>,
    pub(super) rules: Vec<Rule>,
    pub(super) seed: Option<u64>,
    pub(super) budget: &'b Budget,
    lease: Lease<'b>,
}

impl<'b> Model<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        let lease = budget.lease();
        Self { vars: vec![], unknowns: vec![], rules: vec![], seed: None, budget, lease }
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
        self.rules.push(Rule { role, words, constraints: kept });
        Ok(())
    }

    pub(super) fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        self.rules.iter().flat_map(|rule| &rule.constraints)
    }

    /// The regions that must have no loop.
    pub(super) fn loopless(&self) -> Vec<&Region> {
        self.constraints()
            .filter_map(
                |it| if let Constraint::NoLoop(region) = it { Some(&**region) } else { None },
            )
            .collect()
    }

    /// Each thing that can be said of an unknown's value.
    #[cfg(test)]
    pub fn all_facts(self) -> impl Iterator<Item = Fact> {
        self.unknowns
            .into_iter()
            .flat_map(|var| var.values().flat_map(move |value| [var.is(value), !var.is(value)]))
    }

    /// The model with its definitions, and the rules whose numbers are accepted.
    #[cfg(test)]
    pub fn keeping(mut self, keeps: impl Fn(usize) -> bool) -> Self {
        let rules = std::mem::take(&mut self.rules).into_iter().enumerate();
        self.rules = rules
            .filter(|(number, rule)| matches!(rule.role, Role::Definition) || keeps(*number))
            .map(|(_, rule)| rule)
            .collect();
        self
    }

    /// The first clue or rule that `solution` breaks, found without the solver.
    pub(super) fn broken_by(&self, solution: &Solution) -> Option<&Rule> {
        let mut binding = self
            .rules
            .iter()
            .filter(|rule| !matches!(rule.role, Role::Implied | Role::ImpliedByClues));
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
