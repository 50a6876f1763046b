//! Runs a model's propagators inside the SAT search.

use std::rc::Rc;

use super::cnf::Lit;
use super::encode::{Encoding, Numbering};
use super::propagators::{Global, Inference, Known, Reach};
use super::sat::Theory;
use super::{Fact, Model};

/// Propagators, with what is known of their variables and which of them have news to look at.
pub(super) struct Watch {
    pub globals: Vec<Global>,
    pub known: Known,
    pub has_news: Vec<bool>,
    /// By literal, what it says, if a propagator reads that.
    facts: Vec<Option<Fact>>,
    /// By variable of the model, the propagators that read it.
    readers: Vec<Vec<u32>>,
}

impl Watch {
    pub fn new(globals: Vec<Global>, model: &Model<'_>, encoding: &Encoding<'_>) -> Self {
        let mut facts = vec![None; 2 * encoding.cnf.vars() + 2];
        let mut readers = vec![vec![]; model.vars.len()];
        for (global, number) in globals.iter().zip(0..) {
            for read in global.facts().into_iter().chain(model.always) {
                let readers: &mut Vec<u32> = &mut readers[read.var as usize];
                if readers.is_empty() {
                    encoding
                        .lits_about(read)
                        .for_each(|(lit, fact)| facts[lit.index()] = Some(fact));
                }
                if readers.last() != Some(&number) {
                    readers.push(number);
                }
            }
        }
        Self {
            known: Known::new(model),
            has_news: vec![true; globals.len()],
            globals,
            facts,
            readers,
        }
    }

    #[inline]
    pub fn learn(&mut self, lit: Lit) {
        if let Some(fact) = self.facts[lit.index()] {
            self.known.learn(fact);
            self.wake(fact);
        }
    }

    #[inline]
    pub fn forget(&mut self, lit: Lit) {
        if let Some(fact) = self.facts[lit.index()] {
            self.known.forget(fact);
            self.wake(fact);
        }
    }

    #[inline]
    fn wake(&mut self, fact: Fact) {
        self.readers[fact.var as usize].iter().for_each(|&it| self.has_news[it as usize] = true);
    }
}

pub(super) struct Propagators {
    watch: Watch,
    observed: Vec<Lit>,
    numbering: Numbering,
    is_true: Vec<bool>,
    trail: Vec<Lit>,
    /// For each decision level, the length of the trail before it.
    levels: Vec<usize>,
    /// Below this level, no propagator is asked while a variable is open.
    first_level: usize,
    /// Inferences not yet handed over, the next one last, and the propagator that made them.
    pending: (Vec<Inference>, usize),
    /// By literal, the grounds on which it was last propagated.
    grounds: Vec<Option<Rc<[Fact]>>>,
}

impl Propagators {
    pub fn new(model: &Model<'_>, encoding: &Encoding<'_>) -> Self {
        let watch = Watch::new(model.unstated().cloned().collect(), model, encoding);
        let all = (1..=encoding.cnf.vars() as i32).map(Lit);
        Self {
            observed: all.filter(|lit| watch.facts[lit.index()].is_some()).collect(),
            numbering: encoding.numbering.clone(),
            is_true: vec![false; watch.facts.len()],
            trail: vec![],
            levels: vec![],
            first_level: 0,
            pending: (vec![], 0),
            grounds: vec![None; watch.facts.len()],
            watch,
        }
    }
}

impl Theory for Propagators {
    fn observed(&self) -> &[Lit] {
        &self.observed
    }

    fn assign(&mut self, lit: Lit) {
        // The solver repeats assignments that hold for good, and may add some that are not observed.
        let is_observed = self.watch.facts[lit.index()].is_some();
        if is_observed && !std::mem::replace(&mut self.is_true[lit.index()], true) {
            self.trail.push(lit);
            self.watch.learn(lit);
        }
    }

    fn decide(&mut self) {
        self.levels.push(self.trail.len());
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&kept) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        for lit in self.trail.drain(kept..).rev() {
            self.is_true[lit.index()] = false;
            self.watch.forget(lit);
        }
        // What the last propagator inferred may have been undone with no change to what it reads.
        self.pending.0.clear();
        self.watch.has_news[self.pending.1] = true;
    }

    fn propagate(&mut self) -> Option<Lit> {
        // Assumptions that repeat share a level, so the assignment may be whole before the rest is over.
        let is_whole = self.trail.len() == self.observed.len();
        if self.levels.len() < self.first_level && !is_whole {
            return None;
        }
        loop {
            while let Some(Inference { fact, grounds, .. }) = self.pending.0.pop() {
                let lit = self.numbering.lit(fact);
                if !self.is_true[lit.index()] {
                    self.grounds[lit.index()] = Some(grounds);
                    return Some(lit);
                }
            }
            let next = self.watch.has_news.iter().position(|&has_news| has_news)?;
            let mut inferences = self.watch.globals[next].infer(&self.watch.known, Reach::Far);
            self.watch.has_news[next] = !inferences.is_empty();
            inferences.reverse();
            self.pending = (inferences, next);
        }
    }

    fn rest_until(&mut self, level: usize) {
        self.first_level = level;
    }

    fn explain(&mut self, lit: Lit, clause: &mut Vec<Lit>) {
        let grounds = self.grounds[lit.index()].iter().flat_map(|grounds| grounds.iter());
        clause.extend(grounds.map(|&fact| self.numbering.lit(!fact)).filter(|&it| it != lit));
        clause.sort_unstable_by_key(|it| it.0);
        clause.dedup();
        clause.push(lit);
    }
}
