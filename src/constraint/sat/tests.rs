use super::{Lit, Sat, Theory};
use crate::budget::Budget;
use crate::testing::{Dice, cases};

const VARS: usize = 12;

/// Clauses that the solver is not given, and that propagate later than they could.
struct LateClauses {
    clauses: Vec<Vec<Lit>>,
    observed: Vec<Lit>,
    /// Nothing is propagated below this decision level while a variable is open.
    first_level: usize,
    trail: Vec<Lit>,
    /// For each decision level, the length of the trail before it.
    levels: Vec<usize>,
    /// By literal, the clause that last forced it.
    reasons: Vec<usize>,
}

impl LateClauses {
    fn new(clauses: Vec<Vec<Lit>>, first_level: usize) -> Self {
        Self {
            clauses,
            observed: (1..=VARS).map(Lit::of).collect(),
            first_level,
            trail: vec![],
            levels: vec![],
            reasons: vec![0; 2 * VARS + 2],
        }
    }

    /// The literal that a clause forces: its only open one, or a false one if it is broken.
    fn forced_by(&self, clause: &[Lit]) -> Option<Lit> {
        let mut not_false = clause.iter().copied().filter(|&lit| !self.trail.contains(&!lit));
        match (not_false.next(), not_false.next()) {
            (None, _) => Some(clause[0]),
            (Some(lit), None) if !self.trail.contains(&lit) => Some(lit),
            _ => None,
        }
    }
}

impl Theory for LateClauses {
    fn observed(&self) -> &[Lit] {
        &self.observed
    }

    fn assign(&mut self, lit: Lit) {
        if !self.trail.contains(&lit) {
            self.trail.push(lit);
        }
    }

    fn decide(&mut self) {
        self.levels.push(self.trail.len());
    }

    fn backtrack(&mut self, level: usize) {
        if let Some(&kept) = self.levels.get(level) {
            self.levels.truncate(level);
            self.trail.truncate(kept);
        }
    }

    fn propagate(&mut self) -> Option<Lit> {
        if self.levels.len() < self.first_level && self.trail.len() < VARS {
            return None;
        }
        for (number, clause) in self.clauses.iter().enumerate() {
            if let Some(lit) = self.forced_by(clause) {
                self.reasons[lit.index()] = number;
                return Some(lit);
            }
        }
        None
    }

    fn explain(&mut self, lit: Lit, clause: &mut Vec<Lit>) {
        clause.extend(&self.clauses[self.reasons[lit.index()]]);
    }
}

/// Some literals, each of another variable.
fn literals(dice: &mut Dice, count: usize) -> Vec<Lit> {
    let mut lits: Vec<Lit> = vec![];
    while lits.len() < count {
        let lit = Lit::of(dice.roll(1, VARS));
        if lits.iter().all(|other| other.var() != lit.var()) {
            lits.push(if dice.one_in(2) { lit } else { !lit });
        }
    }
    lits
}

fn clauses(dice: &mut Dice, count: usize, shortest: usize) -> Vec<Vec<Lit>> {
    let clause = |_| {
        let length = dice.roll(shortest, 4);
        literals(dice, length)
    };
    (0..count).map(clause).collect()
}

/// Whether a literal holds in an assignment that has a bit for each variable.
fn holds(lit: Lit, assignment: u32) -> bool {
    (assignment >> (lit.var() - 1) & 1 == 1) == lit.is_positive()
}

/// A theory that rests forces, deep in the search, what followed from earlier decisions. The solver
/// finds that out only when it asks for the reason, in the middle of a conflict.
#[test]
fn a_theory_that_propagates_late_gives_the_verdicts_of_brute_force() {
    for (seed, mut dice) in cases(2000).enumerate() {
        // In two cases of three, the theory has all the clauses.
        let stated = clauses(&mut dice, if seed % 3 == 2 { 15 } else { 0 }, 2);
        let hidden = clauses(&mut dice, 30 - stated.len(), 1);
        let is_solution = |&assignment: &u32| {
            let mut all = stated.iter().chain(&hidden);
            all.all(|clause| clause.iter().any(|&lit| holds(lit, assignment)))
        };
        let solutions: Vec<u32> = (0..1 << VARS).filter(is_solution).collect();

        let budget = Budget::unlimited();
        let theory = LateClauses::new(hidden.clone(), dice.roll(0, 4));
        let mut sat = Sat::new(VARS, Some(Box::new(theory)), &budget).unwrap();
        for clause in &stated {
            sat.add(clause).unwrap();
        }
        for count in [3, 2, 3, 1, 0] {
            let assumed = literals(&mut dice, count);
            let fits = |&assignment: &u32| assumed.iter().all(|&lit| holds(lit, assignment));
            match sat.solve(&assumed).unwrap() {
                Some(is_true) => {
                    let found = (0..VARS).map(|i| u32::from(is_true(Lit::of(i + 1))) << i).sum();
                    assert!(solutions.contains(&found) && fits(&found), "case {seed}");
                }
                None => assert!(!solutions.iter().any(fits), "case {seed}"),
            }
        }
    }
}
