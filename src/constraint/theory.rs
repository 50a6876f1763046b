//! Runs a model's propagators inside a search.
//!
//! A propagator's pass looks at the whole board, which is too slow to do at each step. Its tracker looks
//! round each change instead. The pass runs now and then, more often while it finds something, and always
//! on a whole assignment.

use std::collections::VecDeque;
use std::rc::Rc;

use super::cnf::Lit;
use super::encode::Numbering;
use super::lists::Lists;
use super::propagators::{Change, Global, Inference, Known, Reach, Tracker};
use super::sat::Theory;
use super::{Fact, Var};

/// The changes between two passes are within this factor of the number of facts that a propagator reads.
const PATIENCE_RANGE: usize = 4;

/// A propagator, as a search runs it.
struct Running {
    global: Global,
    tracker: Option<Box<dyn Tracker>>,
    /// The number of facts that it reads, which a pass takes time in proportion to.
    size: usize,
    /// Whether a pass might find something.
    is_stale: bool,
    /// The changes since its last pass, and how many make the next one due.
    changes: usize,
    patience: usize,
    /// Whether its tracker has changes that it has not reviewed.
    has_news: bool,
}

impl Running {
    fn note_pass(&mut self, has_found: bool) {
        self.is_stale = has_found;
        self.changes = 0;
        if self.tracker.is_some() {
            let patience = if has_found { self.patience / 2 } else { self.patience * 2 };
            self.patience =
                patience.clamp(self.size / PATIENCE_RANGE + 1, self.size * PATIENCE_RANGE + 1);
        }
    }
}

/// A propagator reads a variable for one of its facts.
#[derive(Clone, Copy, Default)]
struct Reader {
    propagator: u32,
    /// The fact's place among the propagator's own. The guard comes after those.
    place: u32,
    lit: Lit,
}

impl Reader {
    fn change(self, assigned: Lit) -> Change {
        let truth = (assigned.var() == self.lit.var()).then_some(assigned == self.lit);
        Change { place: self.place as usize, truth }
    }
}

pub(super) struct Propagators {
    running: Vec<Running>,
    known: Known,
    numbering: Numbering,
    /// By literal, what it says, if a propagator reads that.
    facts: Vec<Option<Fact>>,
    /// By variable of the model.
    readers: Lists<Reader>,
    observed: Vec<Lit>,
    is_true: Vec<bool>,
    trail: Vec<(Lit, Fact)>,
    /// How much of the trail the trackers have been told.
    noticed: usize,
    /// For each decision level, the length of the trail before it.
    levels: Vec<usize>,
    /// Below this level, no propagator is asked while a variable is open.
    first_level: usize,
    /// The propagators whose trackers have news, and those whose passes are due.
    with_news: Vec<usize>,
    due: Vec<usize>,
    /// Whether passes go on until they find nothing.
    looks_far: bool,
    /// Inferences not yet handed over.
    pending: VecDeque<Inference>,
    /// By literal, the grounds on which it was last propagated. It is empty if nobody will ask.
    grounds: Vec<Option<Rc<[Fact]>>>,
    /// What stands for the grounds of every inference, if nobody will ask.
    no_grounds: Option<Rc<[Fact]>>,
}

/// What the propagators of a model need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub vars: &'a [Var],
    pub always: Option<Fact>,
    pub numbering: &'a Numbering,
    pub booleans: usize,
}

impl Propagators {
    /// Unless it `explains`, it saves the work of finding grounds, and must not be asked for any.
    pub fn new<'g>(
        globals: impl Iterator<Item = &'g Global>,
        Setting { vars, always, numbering, booleans }: Setting<'_>,
        explains: bool,
    ) -> Self {
        let mut running = vec![];
        let mut readers = vec![];
        let mut facts = vec![None; 2 * booleans + 2];
        let mut observed = vec![];
        let mut observe = |read: Fact| {
            if facts[numbering.lit(read).index()].is_none() {
                for (lit, fact) in numbering.lits_about(read) {
                    facts[lit.index()] = Some(fact);
                    facts[(!lit).index()] = Some(!fact);
                    observed.push(lit);
                }
            }
        };
        if let Some(fact) = always {
            observe(fact);
        }
        for (global, propagator) in globals.zip(0..) {
            let reads = global.facts();
            for (&read, place) in reads.iter().zip(0..) {
                observe(read);
                readers.push((read.var, Reader { propagator, place, lit: numbering.lit(read) }));
            }
            running.push(Running {
                global: global.clone(),
                tracker: global.propagator.clone().tracker(),
                size: reads.len() - usize::from(global.guard.is_some()),
                is_stale: true,
                changes: 0,
                patience: 1,
                has_news: false,
            });
        }
        Self {
            running,
            known: Known::of(vars, always),
            numbering: numbering.clone(),
            readers: Lists::new(vars.len(), &readers),
            observed,
            is_true: vec![false; facts.len()],
            trail: vec![],
            noticed: 0,
            levels: vec![],
            first_level: 0,
            with_news: vec![],
            due: vec![],
            looks_far: true,
            pending: VecDeque::new(),
            grounds: if explains { vec![None; facts.len()] } else { vec![] },
            no_grounds: (!explains).then(Rc::default),
            facts,
        }
    }

    /// Tells the trackers of the next literal of the trail.
    fn notice(&mut self) {
        let (lit, fact) = self.trail[self.noticed];
        self.noticed += 1;
        for reader in &self.readers[fact.var as usize] {
            let number = reader.propagator as usize;
            let running = &mut self.running[number];
            running.is_stale = true;
            running.changes += 1;
            if running.changes == running.patience {
                self.due.push(number);
            }
            let is_guard = reader.place as usize == running.size;
            if is_guard {
                continue;
            }
            let Some(tracker) = &mut running.tracker else { continue };
            let no_grounds = self.no_grounds.as_ref();
            let mut found = running.global.finder(&self.known, no_grounds, &mut self.pending);
            let is_news = tracker.notice(reader.change(lit), &self.known, &mut found);
            if is_news && !std::mem::replace(&mut running.has_news, true) {
                self.with_news.push(number);
            }
        }
    }

    fn review(&mut self, number: usize) {
        let Running { global, tracker, has_news, .. } = &mut self.running[number];
        *has_news = false;
        let mut found = global.finder(&self.known, self.no_grounds.as_ref(), &mut self.pending);
        for tracker in tracker.iter_mut() {
            tracker.review(&self.known, &mut found);
        }
    }

    fn pass(&mut self, number: usize) {
        let running = &mut self.running[number];
        let mut found =
            running.global.finder(&self.known, self.no_grounds.as_ref(), &mut self.pending);
        if found.is_wanted() {
            running.global.propagator.infer(&self.known, Reach::Far, &mut found);
        }
        running.note_pass(!self.pending.is_empty());
    }

    /// The propagator whose pass should run next.
    fn next_pass(&mut self, is_whole: bool) -> Option<usize> {
        let due = self.due.pop();
        if due.is_some() || !is_whole && !self.looks_far {
            return due;
        }
        self.due.extend((0..self.running.len()).rev().filter(|&it| self.running[it].is_stale));
        self.looks_far &= !self.due.is_empty();
        self.due.pop()
    }
}

impl Theory for Propagators {
    fn observed(&self) -> &[Lit] {
        &self.observed
    }

    fn assign(&mut self, lit: Lit) {
        // The solver repeats assignments that hold for good, and may add some that are not observed.
        if let Some(fact) = self.facts[lit.index()]
            && !std::mem::replace(&mut self.is_true[lit.index()], true)
        {
            self.trail.push((lit, fact));
            self.known.learn(fact);
        }
    }

    fn decide(&mut self) {
        self.levels.push(self.trail.len());
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&kept) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        for (at, &(lit, fact)) in self.trail.iter().enumerate().skip(kept).rev() {
            self.is_true[lit.index()] = false;
            self.known.forget(fact);
            if at >= self.noticed {
                continue;
            }
            for reader in self.readers[fact.var as usize].iter().rev() {
                let Running { tracker, size, .. } = &mut self.running[reader.propagator as usize];
                if reader.place as usize != *size
                    && let Some(tracker) = tracker
                {
                    tracker.retract(reader.change(lit));
                }
            }
        }
        self.trail.truncate(kept);
        self.noticed = self.noticed.min(kept);
        self.pending.clear();
    }

    fn propagate(&mut self) -> Option<Lit> {
        // Assumptions that repeat share a level, so the assignment may be whole before the rest is over.
        let is_whole = self.trail.len() == self.observed.len();
        if self.levels.len() < self.first_level && !is_whole {
            return None;
        }
        loop {
            while let Some(Inference { fact, grounds, .. }) = self.pending.pop_front() {
                let lit = self.numbering.lit(fact);
                if !self.is_true[lit.index()] {
                    self.grounds.get_mut(lit.index()).map(|it| it.replace(grounds));
                    return Some(lit);
                }
            }
            if self.noticed < self.trail.len() {
                self.notice();
            } else if let Some(number) = self.with_news.pop() {
                self.review(number);
            } else {
                let number = self.next_pass(is_whole)?;
                self.pass(number);
            }
        }
    }

    fn rest_until(&mut self, level: usize) {
        self.first_level = level;
    }

    fn look_far(&mut self) {
        self.looks_far = true;
    }

    fn explain(&mut self, lit: Lit, clause: &mut Vec<Lit>) {
        let grounds = self.grounds[lit.index()].iter().flat_map(|grounds| grounds.iter());
        clause.extend(grounds.map(|&fact| self.numbering.lit(!fact)).filter(|&it| it != lit));
        clause.sort_unstable_by_key(|it| it.index());
        clause.dedup();
        clause.push(lit);
    }
}
