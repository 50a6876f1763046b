//! What is known so far, and what follows from it without a word.
//!
//! Rows and propagators give literals. One that has no words, or that only updates pencil marks, is
//! taken at once. Any other waits to be made a step.

use std::collections::VecDeque;

use super::chart::{Chart, Sense};
use super::ways::Ways;
use super::{Deduction, deduction::add_new};
use crate::budget::Budget;
use crate::constraint::cnf::Lit;
use crate::constraint::forest::Forest;
use crate::constraint::propagators::{Form, Global, Known, Reach, RegionRule, Why};
use crate::constraint::sat::Theory;
use crate::constraint::unit_propagation::{Cause, UnitPropagation};
use crate::constraint::{EncodedModel, Fact};
use crate::protocol::Result;

/// Something besides rows that gives literals.
pub(super) enum Source<'s> {
    /// A propagator that is about a few places, and its rule.
    Local(usize, &'s Global),
    /// One that looks at the whole board.
    Wide(usize, &'s Global),
    Ways(Ways),
    /// A list of ways has taken its place.
    Retired,
}

/// A rule against loops, which is followed as its trees grow.
struct LoopRule {
    forest: Forest,
    rule: usize,
    guard: Option<Lit>,
    /// By variable, whether the forest reads it.
    is_observed: Vec<bool>,
}

struct Supposition {
    /// Where it starts in the trail.
    start: usize,
    /// How many refutations came before it.
    refutations: usize,
}

pub(super) struct Knowledge<'s> {
    pub chart: Chart<'s>,
    pub propagation: UnitPropagation<'s>,
    pub budget: &'s Budget,
    /// By rule, whether it is in use.
    pub is_on: Vec<bool>,
    /// By row, whether a source says the same better.
    pub is_replaced: Vec<bool>,
    /// Rows that give a literal that has words.
    pub tight: VecDeque<u32>,
    pub sources: Vec<Source<'s>>,
    /// The numbers of the wide sources.
    pub wide: Vec<u32>,
    /// By variable of the model, the sources that read it.
    pub readers: Vec<Vec<u32>>,
    /// By source and then by reach, whether it has news to look at.
    pub has_news: Vec<[bool; 2]>,
    /// The sources that have news, but for the wide ones.
    pub woken: VecDeque<u32>,
    known: Known,
    loop_rules: Vec<LoopRule>,
    /// How much of the trail the sources and the forests have been told.
    told: usize,
    /// How much of the trail is so by definition.
    pub plain: usize,
    /// Those in hand, the outermost first.
    supposed: Vec<Supposition>,
    /// The arguments of [`Cause::Refuted`].
    pub refutations: Vec<Deduction>,
    /// Whether equal values are filled in without a step of their own.
    pub carries: bool,
    /// Room for a value of each variable.
    pub scratch: Vec<usize>,
    /// A measure of all the work done, which is the same on every machine.
    pub work: usize,
}

impl<'s> Knowledge<'s> {
    /// Knows what is so by definition. No clue is in use yet.
    pub fn new(encoded: &'s EncodedModel<'s>) -> Result<Self> {
        let EncodedModel { model, encoding, .. } = encoded;
        let chart = Chart::new(encoded)?;
        let mut propagation = UnitPropagation::new(&encoding.cnf, model.budget)?;
        for row in 0..chart.senses.len() as u32 {
            if chart.lits(row).len() == 1 && chart.quotable(chart.owner(row)).is_none() {
                propagation.fire(row);
            }
        }
        let mut this = Self {
            is_on: (0..model.rules.len()).map(|rule| encoded.clue_of(rule).is_none()).collect(),
            is_replaced: vec![false; chart.senses.len()],
            tight: VecDeque::new(),
            sources: vec![],
            wide: vec![],
            readers: vec![vec![]; model.vars.len()],
            has_news: vec![],
            woken: VecDeque::new(),
            known: Known::new(model),
            loop_rules: vec![],
            told: 0,
            plain: propagation.trail.len(),
            supposed: vec![],
            refutations: vec![],
            carries: false,
            scratch: vec![0; model.vars.len()],
            work: 0,
            budget: model.budget,
            chart,
            propagation,
        };
        this.add_propagators();
        Ok(this)
    }

    fn add_propagators(&mut self) {
        let EncodedModel { model, encoding, .. } = self.chart.encoded;
        for at in 0..self.chart.pieces.len() {
            let piece = &self.chart.pieces[at];
            let has_clear_rows = matches!(
                piece.form,
                Form::AllDifferent | Form::Count(_) | Form::Equal | Form::Line
            );
            if !has_clear_rows && let Some(global) = piece.propagator {
                for row in piece.rows.clone() {
                    self.is_replaced[row as usize] = true;
                }
                self.add_source(Source::Local(piece.rule, global), global.facts());
            }
        }
        for (rule, global) in model.globals().filter(|(_, global)| !global.is_stated) {
            let guard = global.guard.map(|fact| encoding.lit(fact));
            match global.propagator.of_region() {
                Some((RegionRule::NoLoop, region)) => {
                    let mut forest = Forest::new(&[region], &encoding.numbering);
                    // Its reasons leave out what it learns before the first decision.
                    forest.decide();
                    let mut is_observed = vec![false; encoding.cnf.vars() + 1];
                    for lit in forest.observed() {
                        is_observed[lit.var()] = true;
                    }
                    self.loop_rules.push(LoopRule { forest, rule, guard, is_observed });
                }
                _ => self.add_source(Source::Wide(rule, global), global.facts()),
            }
        }
    }

    pub fn add_source(&mut self, source: Source<'s>, reads: Vec<Fact>) {
        let number = self.sources.len() as u32;
        for fact in reads {
            let readers = &mut self.readers[fact.unknown()];
            if readers.last() != Some(&number) {
                readers.push(number);
            }
        }
        if matches!(source, Source::Wide(..)) {
            self.wide.push(number);
        }
        self.sources.push(source);
        self.has_news.push([false; 2]);
        self.wake(number);
    }

    /// Puts out of use the definitions of helpers that no row in use and no source reads. They could
    /// only say again, and less plainly, what the variables' own rows say.
    pub fn retire_definitions(&mut self) {
        let Self { chart, propagation, .. } = self;
        let is_hidden = |lit: &Lit| {
            propagation.is_open(*lit) && chart.spoken(*lit).or(chart.spoken(!*lit)).is_none()
        };
        let is_definition = |row: u32| chart.quotable(chart.owner(row)).is_none();
        let rows = 0..chart.senses.len() as u32;
        let in_use =
            rows.clone().filter(|&row| !is_definition(row) && !self.is_replaced[row as usize]);
        let is_read = |fact: &Fact| {
            self.readers[fact.unknown()]
                .iter()
                .any(|&it| !matches!(self.sources[it as usize], Source::Retired))
        };
        let read =
            chart.facts.iter().flatten().filter(|&it| is_read(it)).map(|&fact| chart.lit(fact));
        let mut waiting: Vec<Lit> =
            in_use.flat_map(|row| chart.lits(row)).copied().chain(read).collect();
        let mut is_reached = vec![false; chart.facts.len() / 2];
        let mut is_needed = vec![false; rows.len()];
        while let Some(lit) = waiting.pop() {
            if !is_hidden(&lit) || std::mem::replace(&mut is_reached[lit.var()], true) {
                continue;
            }
            for &row in propagation.rows_of(lit).iter().chain(propagation.rows_of(!lit)) {
                if is_definition(row) && !std::mem::replace(&mut is_needed[row as usize], true) {
                    waiting.extend(chart.lits(row));
                }
            }
        }
        for row in rows.filter(|&row| is_definition(row) && !is_needed[row as usize]) {
            self.is_replaced[row as usize] |= chart.lits(row).iter().any(is_hidden);
        }
    }

    pub fn wake(&mut self, source: u32) {
        let had_news = std::mem::replace(&mut self.has_news[source as usize], [true; 2]);
        if !had_news[0] && !matches!(self.sources[source as usize], Source::Wide(..)) {
            self.woken.push_back(source);
        }
    }

    /// The length of the trail.
    pub fn now(&self) -> usize {
        self.propagation.trail.len()
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.propagation.holds(self.chart.lit(fact))
    }

    pub fn is_open(&self, fact: Fact) -> bool {
        self.propagation.is_open(self.chart.lit(fact))
    }

    /// Takes a fact as known, unless it is decided already.
    pub fn tell(&mut self, fact: Fact) {
        if self.is_open(fact) {
            self.propagation.assign(self.chart.lit(fact), Cause::Told);
        }
    }

    #[inline]
    pub fn is_active(&self, row: u32) -> bool {
        !self.is_replaced[row as usize]
            && self.is_on.get(self.chart.owner(row) as usize).is_none_or(|&is_on| is_on)
    }

    pub fn has_loop_rules(&self) -> bool {
        !self.loop_rules.is_empty()
    }

    /// Draws from the rows all that goes without saying. Gives a row that is broken, if it meets one.
    pub fn settle(&mut self) -> Result<Option<u32>> {
        while let Some(row) = self.propagation.ready.pop_front() {
            if !self.is_active(row) {
                continue;
            }
            if self.propagation.slack(row) < 0 {
                return Ok(Some(row));
            }
            self.spend(1)?;
            let sense = self.chart.sense(row);
            let is_silent = sense.is_silent() && (self.carries || sense != Sense::Equal);
            let mut has_step = false;
            for &lit in self.chart.lits(row) {
                if !self.propagation.is_open(lit) {
                    continue;
                }
                if is_silent || self.chart.spoken(lit).is_none() {
                    self.propagation.assign(lit, Cause::Row(row));
                } else {
                    has_step = true;
                }
            }
            if has_step {
                self.tight.push_back(row);
            }
        }
        Ok(None)
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        self.budget.spend(work)
    }

    /// Tells the sources and the forests what is new.
    pub fn spread_news(&mut self) {
        for at in self.told..self.now() {
            let lit = self.propagation.trail[at].0;
            let Some(fact) = self.chart.facts[lit.index()] else { continue };
            self.known.learn(fact);
            for reader in 0..self.readers[fact.unknown()].len() {
                self.wake(self.readers[fact.unknown()][reader]);
            }
            for loop_rule in self.loop_rules.iter_mut().filter(|it| it.is_observed[lit.var()]) {
                loop_rule.forest.assign(lit);
            }
        }
        self.told = self.now();
    }

    /// What a source gives that does not hold yet. A contradiction is a literal that is false.
    pub fn ask(&mut self, source: u32, reach: Reach) -> Result<Vec<(Lit, Cause)>> {
        self.spread_news();
        self.has_news[source as usize][reach as usize] = false;
        let (rule, global, work) = match &self.sources[source as usize] {
            Source::Ways(ways) if ways.is_in_use(&self.is_on) => {
                let given = ways.shared(&self.propagation);
                let work = ways.work();
                self.spend(work)?;
                return Ok(given.into_iter().map(|lit| (lit, Cause::Ways(source))).collect());
            }
            Source::Ways(_) | Source::Retired => return Ok(vec![]),
            &Source::Local(rule, global) => (rule, global, 32),
            &Source::Wide(rule, global) => (
                rule,
                global,
                self.chart.encoded.model.unknowns.len().max(self.chart.facts.len() / 64) / 2,
            ),
        };
        if !self.is_on[rule] {
            return Ok(vec![]);
        }
        self.spend(work)?;
        let mut given = vec![];
        for inference in global.infer(&self.known, reach) {
            self.spend(2 + inference.grounds.len())?;
            let grounds = inference.grounds.iter().map(|&fact| self.chart.lit(fact)).collect();
            given.push((
                self.chart.lit(inference.fact),
                Cause::Rule(rule as u32, grounds, inference.why),
            ));
        }
        Ok(given)
    }

    /// What the rules against loops give that does not hold yet.
    pub fn ask_loop_rules(&mut self) -> Vec<(Lit, Cause)> {
        self.spread_news();
        let mut given = vec![];
        for LoopRule { forest, rule, guard, .. } in &mut self.loop_rules {
            if !self.is_on[*rule] || guard.is_some_and(|it| !self.propagation.holds(it)) {
                continue;
            }
            while let Some(lit) = forest.propagate() {
                let mut clause = vec![];
                forest.explain(lit, &mut clause);
                let mut grounds: Vec<Lit> = clause[1..].iter().map(|&it| !it).collect();
                add_new(&mut grounds, *guard);
                self.work += grounds.len() / 4;
                given.push((lit, Cause::Rule(*rule as u32, grounds.into(), Why::WouldClose)));
            }
        }
        given
    }

    /// Where the innermost supposition starts in the trail.
    pub fn supposed_at(&self) -> Option<usize> {
        self.supposed.last().map(|it| it.start)
    }

    /// Where the outermost one does; or, if there is none, the end.
    pub fn certain_until(&self) -> usize {
        self.supposed.first().map_or(self.now(), |it| it.start)
    }

    /// Where the first one after a place does; or, if there is none, the end.
    pub fn supposed_after(&self, place: usize) -> usize {
        self.supposed.iter().map(|it| it.start).find(|&start| start > place).unwrap_or(self.now())
    }

    /// Supposes an open fact. Nothing may be left to follow beforehand.
    pub fn suppose(&mut self, fact: Fact) {
        self.spread_news();
        for loop_rule in &mut self.loop_rules {
            loop_rule.forest.decide();
        }
        self.supposed.push(Supposition { start: self.now(), refutations: self.refutations.len() });
        self.tell(fact);
    }

    /// Takes back the innermost supposition, and all that followed from it.
    pub fn take_back(&mut self) {
        let Some(Supposition { start, refutations }) = self.supposed.pop() else { return };
        self.work += self.now() - start;
        for (lit, _) in self.propagation.trail[start..self.told].iter().rev() {
            if let Some(fact) = self.chart.facts[lit.index()] {
                self.known.forget(fact);
            }
        }
        self.told = start;
        self.propagation.undo(start);
        self.refutations.truncate(refutations);
        self.tight.clear();
        for loop_rule in &mut self.loop_rules {
            loop_rule.forest.backtrack(1 + self.supposed.len());
        }
        for source in self.woken.drain(..).chain(self.wide.iter().copied()) {
            self.has_news[source as usize] = [false; 2];
        }
    }
}
