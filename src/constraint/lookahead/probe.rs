//! Supposes each literal in turn. If that ends in a contradiction, its negation holds; and whatever
//! follows from both a literal and its negation holds too.

use super::Rest;
use super::trail::Trail;
use crate::constraint::cnf::Lit;
use crate::protocol::Result;

struct Prober<'t, 'a> {
    trail: &'t mut Trail<'a>,
    /// By literal, the last probe that led to it with no contradiction. Probes are numbered from 1.
    reached_in: Vec<usize>,
    probes: usize,
    /// A literal that a probe since this one has reached is taken to lead to no contradiction either.
    fresh_from: usize,
}

/// Goes on until it has found nothing about an unknown for a whole sweep, or for `most_work`.
pub(super) fn probe(trail: &mut Trail<'_>, is_unknown: &[bool], most_work: usize) -> Result<Rest> {
    let booleans = trail.booleans();
    let mut prober =
        Prober { trail, reached_in: vec![0; 2 * booleans + 2], probes: 0, fresh_from: 1 };
    prober.sweep(is_unknown, most_work)
}

impl Prober<'_, '_> {
    fn sweep(&mut self, is_unknown: &[bool], most_work: usize) -> Result<Rest> {
        let booleans = self.trail.booleans();
        let mut in_vain = 0;
        let mut deadline = self.trail.work() + most_work;
        for boolean in (1..=booleans).cycle() {
            if in_vain == booleans || self.trail.work() >= deadline {
                break;
            }
            in_vain += 1;
            let before = self.trail.lits().len();
            if boolean == 1 && !self.trail.look_far()? || !self.try_both(Lit::of(boolean))? {
                return Ok(Rest::Exhausted);
            }
            if self.trail.lits()[before..].iter().any(|lit| is_unknown[lit.var()]) {
                in_vain = 0;
                deadline = self.trail.work() + most_work;
                self.fresh_from = self.probes + 1;
            }
        }
        Ok(Rest::Open)
    }

    /// Probes a Boolean both ways. False if there is no solution.
    fn try_both(&mut self, boolean: Lit) -> Result<bool> {
        if !self.trail.is_open(boolean) {
            return Ok(true);
        }
        let mark = self.trail.mark();
        let mut first_probe = None;
        let mut common = vec![];
        for lit in [boolean, !boolean] {
            if self.reached_in[lit.index()] >= self.fresh_from {
                continue;
            }
            if !self.trail.suppose(lit)? {
                self.trail.go_back(mark);
                return self.trail.assert(!lit);
            }
            self.probes += 1;
            for &reached in &self.trail.lits()[mark.length..] {
                let last = std::mem::replace(&mut self.reached_in[reached.index()], self.probes);
                if first_probe == Some(last) {
                    common.push(reached);
                }
            }
            first_probe = Some(self.probes);
            self.trail.go_back(mark);
        }
        for lit in common {
            if !self.trail.assert(lit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
