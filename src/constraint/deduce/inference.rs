//! What follows directly: from rows, and from propagators.

use crate::constraint::Fact;
use crate::constraint::cnf::{Lit, NO_RULE};
use crate::constraint::forest::Forest;
use crate::constraint::model::Role;
use crate::constraint::network::{Cause, Network};
use crate::constraint::propagators::{Reach, RegionRule, Why};
use crate::constraint::sat::Theory;
use crate::constraint::study::Study;
use crate::constraint::theory::Watch;
use crate::protocol::Result;

/// Which clues, beyond the given values, take part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clues {
    None,
    One(usize),
    All,
}

/// A rule, the literals that it took, and how.
type Argument = (u32, Vec<Lit>, Why);

pub(super) enum Run {
    /// Nothing more follows, or enough has.
    Ended,
    Clash(Cause),
}

pub(super) struct Inference<'s> {
    pub study: &'s Study<'s>,
    pub network: Network<'s>,
    /// By literal, what it says of an unknown.
    pub facts: Vec<Option<Fact>>,
    /// By clue, its rows, and whether it is in use.
    clues: Vec<(Vec<u32>, bool)>,
    /// The theory, the variables that it observes, and how much of the trail it has been told.
    forest: Option<(Forest, Vec<bool>, usize)>,
    /// By literal, the rule against loops that it can follow from.
    loop_rules: Vec<u32>,
    /// The other propagators, their rules, and how much of the trail they have been told.
    watch: Watch,
    watched_rules: Vec<usize>,
    watched_to: usize,
    reach: Reach,
    is_trial: bool,
}

impl<'s> Inference<'s> {
    pub fn new(study: &'s Study<'s>) -> Result<Self> {
        let (model, encoding) = (&study.model, &study.encoding);
        let (lits, mut network) =
            (2 * encoding.cnf.vars() + 2, Network::new(&encoding.cnf, model.budget)?);
        let mut facts = vec![None; lits];
        let mut loop_rules = vec![NO_RULE; lits];
        for &var in &model.unknowns {
            let values = || var.values().map(|value| var.is(value));
            values()
                .map(|it| !it)
                .chain(values())
                .for_each(|fact| facts[encoding.lit(fact).index()] = Some(fact));
        }
        let loopless = model.forest_regions(RegionRule::NoLoop);
        let mut watched = vec![];
        let mut watched_rules = vec![];
        for (rule, global) in model.globals() {
            match global.propagator.of_region() {
                Some((RegionRule::NoLoop, region)) if !loopless.is_empty() => {
                    region
                        .members
                        .iter()
                        .for_each(|&it| loop_rules[encoding.lit(!it).index()] = rule as u32);
                }
                _ => {
                    watched.push(global.clone());
                    watched_rules.push(rule);
                }
            }
        }
        let mut clues = vec![(vec![], false); study.clues().len()];
        for (row, number) in encoding.cnf.rows.iter().zip(0..) {
            study
                .clue_of(row.owner as usize)
                .into_iter()
                .for_each(|clue| clues[clue].0.push(number));
            // What is so by definition is known from the start.
            if network.is_tight(number)
                && encoding.cnf.lits(*row).len() == 1
                && is_plain(study, row.owner)
            {
                network.fire(number);
            }
        }
        let forest = Some(loopless).filter(|it| !it.is_empty()).map(|regions| {
            let (mut forest, mut observed) =
                (Forest::new(&regions, encoding), vec![false; lits / 2]);
            // Its reasons leave out what it learns before the first decision, and a step must cite that.
            forest.decide();
            forest.observed().iter().for_each(|lit| observed[lit.var()] = true);
            (forest, observed, 0)
        });
        let watch = Watch::new(watched, model, encoding);
        Ok(Self {
            study,
            network,
            facts,
            clues,
            forest,
            loop_rules,
            watch,
            watched_rules,
            watched_to: 0,
            reach: Reach::Near,
            is_trial: false,
        })
    }

    pub fn enable(&mut self, clue: usize) {
        self.clues[clue].1 = true;
        if self.study.is_given(clue) {
            self.clues[clue].0.iter().for_each(|&row| _ = self.network.fire(row));
        }
    }

    /// The clues in use that are more than a given value.
    pub fn relations(&self) -> impl Iterator<Item = usize> {
        (0..self.clues.len()).filter(|&clue| self.clues[clue].1 && !self.study.is_given(clue))
    }

    /// What the trail says of unknowns, from a place on.
    pub fn news(&self, start: usize) -> impl Iterator<Item = (Lit, Fact)> {
        self.network.trail[start..]
            .iter()
            .filter_map(|(lit, _)| Some((*lit, self.facts[lit.index()]?)))
    }

    /// Sees what would follow, and then takes it back. Nothing may be left to follow beforehand.
    pub fn trial<T>(
        &mut self,
        clues: Clues,
        supposed: Option<Lit>,
        placings: usize,
        look: impl FnOnce(&Self, usize, Run) -> T,
    ) -> Result<T> {
        let start = self.network.trail.len();
        self.tell_propagators();
        let had_news = self.watch.has_news.clone();
        self.forest.iter_mut().for_each(|(forest, ..)| forest.decide());
        supposed.into_iter().for_each(|lit| self.network.assign(lit, Cause::Told));
        self.is_trial = supposed.is_some();
        let outcome = self.run(clues, start, placings)?;
        let seen = look(self, start, outcome);
        self.is_trial = false;
        for (lit, _) in self.network.trail[start..self.watched_to.max(start)].iter().rev() {
            self.watch.forget(*lit);
        }
        self.watched_to = self.watched_to.min(start);
        self.watch.has_news = had_news;
        self.network.undo(start);
        if let Some((forest, _, told)) = &mut self.forest {
            forest.backtrack(1);
            *told = start.min(*told);
        }
        Ok(seen)
    }

    /// Draws consequences until so many unknowns have got their values since `start`.
    pub fn run(&mut self, clues: Clues, start: usize, placings: usize) -> Result<Run> {
        let woken: Vec<usize> = match clues {
            Clues::One(clue) => vec![clue],
            Clues::All if !self.is_trial => self.relations().collect(),
            _ => vec![],
        };
        for &row in woken.iter().flat_map(|&clue| &self.clues[clue].0) {
            if self.network.is_tight(row) {
                self.network.ready.push_back(row);
            }
        }
        let (mut placed, mut seen) = (0, start);
        loop {
            self.study.model.budget.spend(2)?;
            placed += self.news(seen).filter(|(_, fact)| fact.holds).count();
            seen = self.network.trail.len();
            if placed >= placings {
                return Ok(Run::Ended);
            }
            // A propagator that is also stated as rows goes first, as it can say why. A supposition
            // does without that.
            let mut step = if self.is_trial { None } else { self.propagate(clues, true)? };
            if step.is_none()
                && let Some(row) = self.network.ready.pop_front()
            {
                let rule = self.study.encoding.cnf.rows[row as usize].owner as usize;
                if self.is_active(rule, clues) && !self.network.fire(row) {
                    return Ok(Run::Clash(Cause::Row(row)));
                }
                continue;
            }
            if step.is_none() {
                step = self.against_loops().map(|(lit, cause)| vec![(lit, cause)]);
            }
            // The others look at the whole board, so a supposition that a forest can follow does
            // without them.
            if step.is_none() && !(self.is_trial && self.forest.is_some()) {
                step = self.propagate(clues, false)?;
            }
            let Some(step) = step else { return Ok(Run::Ended) };
            for (lit, (rule, mut grounds, why)) in step {
                if self.network.is_open(lit) {
                    self.network.assign(lit, Cause::Rule(rule, grounds.into(), why));
                } else if !self.network.holds(lit) {
                    grounds.push(!lit);
                    return Ok(Run::Clash(Cause::Rule(rule, grounds.into(), why)));
                }
            }
        }
    }

    fn is_active(&self, rule: usize, clues: Clues) -> bool {
        let is_on = |clue| clues == Clues::One(clue) || clues == Clues::All && self.clues[clue].1;
        self.study.clue_of(rule).is_none_or(is_on)
    }

    fn tell_propagators(&mut self) {
        self.network.trail[self.watched_to..].iter().for_each(|(lit, _)| self.watch.learn(*lit));
        self.watched_to = self.network.trail.len();
    }

    /// What the first propagator that has something to say infers.
    fn propagate(
        &mut self,
        clues: Clues,
        are_stated: bool,
    ) -> Result<Option<Vec<(Lit, Argument)>>> {
        self.tell_propagators();
        for (number, &rule) in self.watched_rules.iter().enumerate() {
            let global = &self.watch.globals[number];
            if !self.watch.has_news[number]
                || global.is_stated != are_stated
                || !self.is_active(rule, clues)
            {
                continue;
            }
            self.study.model.budget.spend(if are_stated { 32 } else { self.facts.len() / 16 })?;
            let reach = if self.is_trial && !are_stated { Reach::Far } else { self.reach };
            let inferences = global.infer(&self.watch.known, reach);
            self.watch.has_news[number] = !inferences.is_empty();
            let lit = |fact| self.study.encoding.lit(fact);
            let argued = |it: &crate::constraint::propagators::Inference| {
                (lit(it.fact), (rule as u32, it.grounds.iter().copied().map(lit).collect(), it.why))
            };
            if !inferences.is_empty() {
                return Ok(Some(inferences.iter().map(argued).collect()));
            }
        }
        Ok(None)
    }

    /// Changes how hard the propagators look.
    pub fn look(&mut self, reach: Reach) {
        self.reach = reach;
        self.watch.has_news.fill(true);
    }

    /// Whether looking further could show more. Beside a forest it does not.
    pub fn can_look_further(&self) -> bool {
        self.forest.is_none() && !self.watched_rules.is_empty()
    }

    /// A literal that the forest forces and that does not hold yet.
    fn against_loops(&mut self) -> Option<(Lit, Argument)> {
        let (forest, observed, told) = self.forest.as_mut()?;
        self.network.trail[*told..]
            .iter()
            .filter(|(lit, _)| observed[lit.var()])
            .for_each(|(lit, _)| forest.assign(*lit));
        *told = self.network.trail.len();
        let (lit, mut clause) = (
            std::iter::from_fn(|| forest.propagate()).find(|&it| !self.network.holds(it))?,
            vec![],
        );
        forest.explain(lit, &mut clause);
        let grounds = clause.into_iter().filter(|&it| it != lit).map(|it| !it).collect();
        Some((lit, (self.loop_rules[lit.index()], grounds, Why::WouldClose)))
    }
}

/// Whether a rule goes without saying.
pub(super) fn is_plain(study: &Study<'_>, rule: u32) -> bool {
    study.model.rules.get(rule as usize).is_none_or(|it| matches!(it.role, Role::Definition))
}
