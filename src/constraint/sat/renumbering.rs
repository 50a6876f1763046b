//! Hides from the solver the variables that are known already. One that always holds stands for them all.

use std::rc::Rc;

use super::{Lit, Theory};

/// The solver's variable that always holds.
pub(super) const ALWAYS: Lit = Lit::of(1);

pub(super) struct Renumbering {
    /// By the caller's variable, the solver's literal.
    inner: Vec<Lit>,
    /// By the solver's variable, the caller's.
    outer: Vec<Lit>,
}

/// The literal of a table's variable that has the sign of another.
fn signed(table: &[Lit], lit: Lit) -> Lit {
    if lit.is_positive() { table[lit.var()] } else { !table[lit.var()] }
}

impl Renumbering {
    pub fn new(vars: usize, known: &[Lit]) -> Self {
        let mut inner = vec![Lit::default(); vars + 1];
        for lit in known {
            inner[lit.var()] = if lit.is_positive() { ALWAYS } else { !ALWAYS };
        }
        let mut outer = vec![Lit::default(); ALWAYS.var() + 1];
        for (var, inner) in
            inner.iter_mut().enumerate().skip(1).filter(|(_, inner)| inner.var() == 0)
        {
            *inner = Lit::of(outer.len());
            outer.push(Lit::of(var));
        }
        Self { inner, outer }
    }

    /// The number of the solver's variables.
    pub fn vars(&self) -> usize {
        self.outer.len() - 1
    }

    pub fn inward(&self, lit: Lit) -> Lit {
        signed(&self.inner, lit)
    }

    /// `None` for the variable that always holds.
    pub fn outward(&self, lit: Lit) -> Option<Lit> {
        (lit.var() != ALWAYS.var()).then(|| signed(&self.outer, lit))
    }
}

/// A theory of the caller's variables, as one of the solver's.
pub(super) struct Renumbered {
    theory: Box<dyn Theory>,
    numbers: Rc<Renumbering>,
    observed: Vec<Lit>,
    /// The last literal that it propagated. If that is known to be false, the solver asks why at once.
    last: Lit,
}

impl Renumbered {
    pub fn new(mut theory: Box<dyn Theory>, numbers: Rc<Renumbering>) -> Self {
        let mut observed = vec![ALWAYS];
        for lit in theory.observed().to_vec() {
            match numbers.inward(lit) {
                ALWAYS => theory.assign(lit),
                never if never == !ALWAYS => theory.assign(!lit),
                open => observed.push(open),
            }
        }
        Self { theory, numbers, observed, last: Lit::default() }
    }
}

impl Theory for Renumbered {
    fn observed(&self) -> &[Lit] {
        &self.observed
    }

    fn assign(&mut self, lit: Lit) {
        if let Some(lit) = self.numbers.outward(lit) {
            self.theory.assign(lit);
        }
    }

    fn decide(&mut self) {
        self.theory.decide();
    }

    fn backtrack(&mut self, level: usize) {
        self.theory.backtrack(level);
    }

    fn propagate(&mut self) -> Option<Lit> {
        self.last = self.theory.propagate()?;
        Some(self.numbers.inward(self.last))
    }

    fn explain(&mut self, lit: Lit, clause: &mut Vec<Lit>) {
        self.theory.explain(self.numbers.outward(lit).unwrap_or(self.last), clause);
        for lit in clause.iter_mut() {
            *lit = self.numbers.inward(*lit);
        }
        clause.retain(|&it| it != !ALWAYS);
        if lit == !ALWAYS {
            clause.push(lit);
        }
    }

    fn rest_until(&mut self, level: usize) {
        self.theory.rest_until(level);
    }
}
