//! What follows directly: from rows, from "no loop", and from groups that must not be cut off.

use crate::constraint::cnf::{Lit, NO_RULE};
use crate::constraint::forest::Forest;
use crate::constraint::model::Role;
use crate::constraint::network::{Cause, Network};
use crate::constraint::sat::Theory;
use crate::constraint::study::Study;
use crate::constraint::{Constraint, Fact, Region};
use crate::protocol::Result;

/// Which clues, beyond the given values, take part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Clues {
    None,
    One(usize),
    All,
}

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
    connected: Vec<(u32, &'s Region, Vec<Lit>)>,
    is_trial: bool,
}

impl<'s> Inference<'s> {
    pub fn new(study: &'s Study<'s>) -> Result<Self> {
        let (model, encoding) = (&study.model, &study.encoding);
        let (lits, mut network) =
            (2 * encoding.cnf.vars() + 2, Network::new(&encoding.cnf, model.budget)?);
        let (mut facts, mut loop_rules, mut connected) =
            (vec![None; lits], vec![NO_RULE; lits], vec![]);
        for &var in &model.unknowns {
            let values = || var.values().map(|value| var.is(value));
            values()
                .map(|it| !it)
                .chain(values())
                .for_each(|fact| facts[encoding.lit(fact).index()] = Some(fact));
        }
        for (rule, constraint) in model
            .rules
            .iter()
            .zip(0..)
            .flat_map(|(it, rule)| it.constraints.iter().map(move |it| (rule, it)))
        {
            match constraint {
                Constraint::NoLoop(region) => region
                    .members
                    .iter()
                    .for_each(|&it| loop_rules[encoding.lit(!it).index()] = rule),
                Constraint::Connected(region) => connected.push((
                    rule,
                    &**region,
                    region.members.iter().map(|&it| encoding.lit(it)).collect(),
                )),
                Constraint::Holds(_) => {}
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
        let forest = Some(model.loopless()).filter(|it| !it.is_empty()).map(|regions| {
            let (mut forest, mut observed) =
                (Forest::new(&regions, encoding), vec![false; lits / 2]);
            // Its reasons leave out what it learns before the first decision, and a step must cite that.
            forest.decide();
            forest.observed().iter().for_each(|lit| observed[lit.var()] = true);
            (forest, observed, 0)
        });
        Ok(Self { study, network, facts, clues, forest, loop_rules, connected, is_trial: false })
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
        self.forest.iter_mut().for_each(|(forest, ..)| forest.decide());
        supposed.into_iter().for_each(|lit| self.network.assign(lit, Cause::Told));
        self.is_trial = supposed.is_some();
        let outcome = self.run(clues, start, placings)?;
        let seen = look(self, start, outcome);
        self.is_trial = false;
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
            } else if let Some(row) = self.network.ready.pop_front() {
                let clue =
                    self.study.clue_of(self.study.encoding.cnf.rows[row as usize].owner as usize);
                let is_active = clue.is_none_or(|clue| {
                    clues == Clues::One(clue) || clues == Clues::All && self.clues[clue].1
                });
                if is_active && !self.network.fire(row) {
                    return Ok(Run::Clash(Cause::Row(row)));
                }
                continue;
            }
            match self.against_loops().or_else(|| self.against_cuts()) {
                None => return Ok(Run::Ended),
                Some((rule, lit, grounds)) if self.network.is_open(lit) => {
                    self.network.assign(lit, Cause::Rule(rule, grounds.into()))
                }
                Some((rule, lit, grounds)) => {
                    return Ok(Run::Clash(Cause::Rule(
                        rule,
                        grounds.into_iter().chain([!lit]).collect(),
                    )));
                }
            }
        }
    }

    /// A rule, a literal that it forces and that does not hold yet, and why.
    fn against_loops(&mut self) -> Option<(u32, Lit, Vec<Lit>)> {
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
        Some((
            self.loop_rules[lit.index()],
            lit,
            clause.into_iter().filter(|&it| it != lit).map(|it| !it).collect(),
        ))
    }

    /// A group of members with one way out must take it, and no room may shut some members in. This
    /// looks at the whole graph, so a supposition that "no loop" can follow does without it.
    fn against_cuts(&self) -> Option<(u32, Lit, Vec<Lit>)> {
        let network = &self.network;
        let regions = self.connected.iter().filter(|_| !self.is_trial || self.forest.is_none());
        itertools::iproduct!([false, true], regions).find_map(|(is_room, (rule, region, lits))| {
            let is_member = |node: &usize| network.holds(lits[*node]);
            let groups = region.groups_of(|node| {
                if is_room { !network.holds(!lits[node]) } else { is_member(&node) }
            });
            let anchors: Vec<(usize, &Vec<usize>)> = groups
                .iter()
                .filter_map(|it| Some((it.iter().copied().find(is_member)?, it)))
                .collect();
            let mut smallest_first =
                itertools::Itertools::sorted_by_key(anchors.iter(), |it| it.1.len())
                    .filter(|_| anchors.len() > 1);
            smallest_first.find_map(|&(anchor, group)| {
                let around = || {
                    group
                        .iter()
                        .flat_map(|&node| region.graph.neighbours(node))
                        .map(|node| lits[node])
                };
                let mut exits = around().filter(|&lit| !is_room && network.is_open(lit));
                let exit = exits.next();
                let other = lits[anchors.iter().find(|it| it.0 != anchor)?.0];
                let walls = around()
                    .map(|lit| !lit)
                    .filter(|&lit| network.holds(lit))
                    .chain([lits[anchor]]);
                exits.all(|it| Some(it) == exit).then(|| {
                    (*rule, exit.unwrap_or(!other), walls.chain(exit.map(|_| other)).collect())
                })
            })
        })
    }
}

/// Whether a rule goes without saying.
pub(super) fn is_plain(study: &Study<'_>, rule: u32) -> bool {
    study.model.rules.get(rule as usize).is_none_or(|it| matches!(it.role, Role::Definition))
}
