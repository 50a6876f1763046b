//! A safe face on CaDiCaL.
#![allow(unsafe_code)]

mod renumbering;
#[cfg(test)]
mod tests;

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int, c_void};
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::Once;

use pindakaas_cadical as ffi;

use renumbering::{ALWAYS, Renumbered, Renumbering};

use super::cnf::Lit;
use crate::budget::{Budget, Lease};
use crate::protocol::{Error, Limit, Result, Stop};

/// Estimates of what CaDiCaL takes for what it is given, which are leased before it is.
const BYTES_PER_VAR: usize = 320;
const BYTES_PER_CLAUSE: usize = 112;

/// The work that a hurried solver is taken to do between two questions whether to stop.
const WORK_IN_A_HURRY: usize = 400;

const SETTINGS: [(&CStr, c_int); 3] = [
    // Guessing all-true and the like never solves a puzzle, and would run before every solve.
    (c"lucky", 0),
    // Keep the trail between solves, which halves the time to the next solution.
    (c"ilb", 2),
    // Decide low numbers first: they are the model's own variables.
    (c"reverse", 1),
];

/// A theory's reason can move a conflict to an earlier level. CaDiCaL 3.0.1 then starts its analysis
/// again and miscounts the conflict's size, which only its on-the-fly strengthening reads.
const NO_STRENGTHENING: (&CStr, c_int) = (c"otfs", 0);

/// Reasoning that runs inside the search, for a constraint that clauses state badly.
///
/// A theory must propagate a false literal whenever the assignment breaks it, and must not panic.
pub(super) trait Theory {
    /// The variables that it is told of. Its clauses may use no other.
    fn observed(&self) -> &[Lit];
    fn assign(&mut self, lit: Lit);
    /// A new decision level begins.
    fn decide(&mut self);
    /// Every assignment made after `level` is undone.
    fn backtrack(&mut self, level: usize);
    /// A literal that the assignment forces.
    fn propagate(&mut self) -> Option<Lit>;
    /// Writes the clause that forced `lit`, which it includes.
    fn explain(&mut self, lit: Lit, clause: &mut Vec<Lit>);
    /// It need not propagate below this decision level.
    fn rest_until(&mut self, _level: usize) {}
    /// It should next propagate all that it can, whatever that costs.
    fn look_far(&mut self) {}
}

/// A theory, and the rest of the clause that the solver is reading from it.
struct Plug {
    theory: Box<dyn Theory>,
    clause: Vec<Lit>,
    explaining: bool,
}

/// What the solver asks whether to stop, and why it was told to.
struct Watch<'b> {
    budget: &'b Budget,
    cause: Cell<Option<Stop>>,
    /// Most of a hurried solver's steps are assumptions, which take next to no work.
    is_hurried: Cell<bool>,
    /// The short clauses that the solver has learnt, if they are wanted.
    learnt: RefCell<Vec<Vec<Lit>>>,
}

/// One incremental solver.
pub(super) struct Sat<'b> {
    solver: NonNull<c_void>,
    /// Owned, but held as a pointer because the solver holds one too.
    plug: Option<NonNull<Plug>>,
    vars: u32,
    renumbering: Option<Rc<Renumbering>>,
    has_failed: bool,
    /// A solve that meets more conflicts than this stops with [`Limit::Work`].
    most_conflicts: Option<c_int>,
    /// Unless it is empty, one of these must hold.
    one_of: Vec<Lit>,
    budget: &'b Budget,
    /// The solver holds a pointer to it.
    watch: Rc<Watch<'b>>,
    lease: Lease<'b>,
}

impl<'b> Sat<'b> {
    /// A solver for the variables `1..=vars`, which stops when `budget` runs out.
    pub fn new(vars: usize, theory: Option<Box<dyn Theory>>, budget: &'b Budget) -> Result<Self> {
        let mut lease = budget.lease();
        lease.grow(vars * BYTES_PER_VAR)?;
        let watch = Rc::new(Watch {
            budget,
            cause: Cell::new(None),
            is_hurried: Cell::new(false),
            learnt: RefCell::default(),
        });
        clear_environment();
        // SAFETY: the solver is new, so it takes options. It is released before `watch` is dropped.
        let solver = unsafe {
            let solver = NonNull::new(ffi::ccadical_init()).expect("`new` never gives null");
            for (name, value) in SETTINGS {
                ffi::ccadical_set_option(solver.as_ptr(), name.as_ptr(), value);
            }
            if theory.is_some() {
                let (name, value) = NO_STRENGTHENING;
                ffi::ccadical_set_option(solver.as_ptr(), name.as_ptr(), value);
            }
            let data = Rc::as_ptr(&watch).cast_mut().cast();
            ffi::ccadical_set_terminate(solver.as_ptr(), data, Some(must_stop));
            ffi::ccadical_declare_more_variables(solver.as_ptr(), vars as c_int);
            solver
        };
        let mut this = Self {
            solver,
            plug: None,
            vars: vars as u32,
            renumbering: None,
            has_failed: false,
            most_conflicts: None,
            one_of: vec![],
            budget,
            watch,
            lease,
        };
        if let Some(theory) = theory {
            this.connect(theory);
        }
        Ok(this)
    }

    /// The same, where some literals hold for good.
    pub fn knowing(
        vars: usize,
        known: &[Lit],
        theory: Option<Box<dyn Theory>>,
        budget: &'b Budget,
    ) -> Result<Self> {
        if known.is_empty() {
            return Self::new(vars, theory, budget);
        }
        let numbers = Rc::new(Renumbering::new(vars, known));
        let theory = theory.map(|it| Box::new(Renumbered::new(it, numbers.clone())) as _);
        let mut this = Self::new(numbers.vars(), theory, budget)?;
        this.add(&[ALWAYS])?;
        this.renumbering = Some(numbers);
        Ok(this)
    }

    fn connect(&mut self, theory: Box<dyn Theory>) {
        let mut observed: Vec<c_int> =
            theory.observed().iter().map(|&it| self.raw(it).abs()).collect();
        observed.sort_unstable();
        observed.dedup();
        let plug =
            NonNull::from(Box::leak(Box::new(Plug { theory, clause: vec![], explaining: false })));
        self.plug = Some(plug);
        let callbacks = ffi::CExternalPropagator {
            data: plug.as_ptr().cast(),
            is_lazy: false,
            are_reasons_forgettable: true,
            notify_assignment: on_assign,
            notify_new_decision_level: on_decide,
            notify_backtrack: on_backtrack,
            check_found_model: accept_model,
            decide: no_literal,
            propagate: on_propagate,
            add_reason_clause_lit: next_reason_literal,
            has_external_clause: no_clause,
            add_external_clause_lit: no_literal,
        };
        // SAFETY: the plug is freed only after the solver, and only the callbacks touch it.
        unsafe {
            ffi::ccadical_connect_external_propagator(self.solver.as_ptr(), callbacks);
            for var in observed {
                ffi::ccadical_add_observed_var(self.solver.as_ptr(), var);
            }
        }
    }

    /// CaDiCaL aborts the process on a literal that it does not know.
    fn raw(&self, lit: Lit) -> c_int {
        let lit = self.renumbering.as_ref().map_or(lit, |it| it.inward(lit));
        assert!((1..=self.vars).contains(&(lit.var() as u32)));
        lit.dimacs()
    }

    pub fn add(&mut self, clause: &[Lit]) -> Result<()> {
        self.budget.spend(4 + clause.len())?;
        self.has_failed = false;
        self.lease.grow(BYTES_PER_CLAUSE + size_of_val(clause))?;
        for lit in clause.iter().map(|&lit| self.raw(lit)).chain([0]) {
            // SAFETY: the solver is live, and the clause is closed before any other call.
            unsafe { ffi::ccadical_add(self.solver.as_ptr(), lit) };
        }
        Ok(())
    }

    /// Makes the solver try `lit`, and not its negation, whenever it is free to choose.
    pub fn prefer(&mut self, lit: Lit) {
        // SAFETY: the solver is live, and the literal is declared.
        unsafe { ffi::ccadical_phase(self.solver.as_ptr(), self.raw(lit)) };
    }

    /// Makes it one of many quick tries: each solve gives up after so many conflicts.
    pub fn hurry(&mut self, most_conflicts: u16) {
        self.most_conflicts = Some(most_conflicts.into());
        self.watch.is_hurried.set(true);
    }

    /// Makes each solve give up after so many conflicts, or never.
    pub fn limit_conflicts(&mut self, most: Option<u16>) {
        self.most_conflicts = most.map(c_int::from);
    }

    /// From now on, keeps the clauses that it learns, up to a length.
    pub fn keep_learnt(&mut self, longest: u16) {
        let data = Rc::as_ptr(&self.watch).cast_mut().cast();
        // SAFETY: the solver is live, and is released before `watch` is dropped.
        unsafe {
            ffi::ccadical_set_learn(self.solver.as_ptr(), data, longest.into(), Some(on_learn))
        };
    }

    /// Those that it has kept since the last call. Each follows from its clauses and its theory.
    pub fn take_learnt(&mut self) -> Vec<Vec<Lit>> {
        let outward = |lit: Lit| {
            // The solver may make variables of its own.
            if lit.var() > self.vars as usize {
                return None;
            }
            match &self.renumbering {
                Some(numbers) => numbers.outward(lit),
                None => Some(lit),
            }
        };
        let learnt = self.watch.learnt.take().into_iter();
        learnt.filter_map(|clause| clause.into_iter().map(outward).collect()).collect()
    }

    /// Demands one of some literals, until this is called again. None at all demand nothing.
    pub fn demand_one_of(&mut self, lits: Vec<Lit>) {
        self.one_of = lits;
    }

    /// Whether the last solve needed an assumption. It must have found no assignment, and nothing may
    /// have been added since.
    pub fn failed(&mut self, assumed: Lit) -> bool {
        assert!(self.has_failed);
        // SAFETY: the solver is live, and in its unsatisfied state.
        unsafe { ffi::ccadical_failed(self.solver.as_ptr(), self.raw(assumed)) != 0 }
    }

    /// An assignment that satisfies every clause, the theory and `assumed`, or `None` if there is none.
    pub fn solve(&mut self, assumed: &[Lit]) -> Result<Option<impl Fn(Lit) -> bool + use<'_, 'b>>> {
        self.budget.poll()?;
        for &lit in assumed {
            // SAFETY: the solver is live, and no clause is half added.
            unsafe { ffi::ccadical_assume(self.solver.as_ptr(), self.raw(lit)) };
        }
        if !self.one_of.is_empty() {
            for lit in self.one_of.iter().map(|&lit| self.raw(lit)).chain([0]) {
                // SAFETY: the solver is live, and the clause is closed before any other call.
                unsafe { ffi::ccadical_constrain(self.solver.as_ptr(), lit) };
            }
        }
        if let Some(most) = self.most_conflicts {
            // SAFETY: the solver is live, and it has a limit of this name.
            unsafe { ffi::ccadical_limit(self.solver.as_ptr(), c"conflicts".as_ptr(), most) };
            // Each assumption has a level, and a look at the whole board after each would take long.
            if self.watch.is_hurried.get()
                && let Some(mut plug) = self.plug
            {
                // SAFETY: no callback runs now, so nothing else holds a reference to the plug.
                unsafe { plug.as_mut() }.theory.rest_until(assumed.len());
            }
        }
        // SAFETY: the solver is live, and no clause is half added.
        let outcome = unsafe { ffi::ccadical_solve(self.solver.as_ptr()) };
        self.has_failed = outcome == 20;
        match outcome {
            10 => Ok(Some(|lit: Lit| {
                // SAFETY: the closure borrows the solver, so it is still in its satisfied state.
                unsafe { ffi::ccadical_val(self.solver.as_ptr(), self.raw(lit)) == self.raw(lit) }
            })),
            20 => Ok(None),
            _ => {
                self.budget.poll()?;
                Err(match (self.watch.cause.take(), self.most_conflicts) {
                    (Some(cause), _) => cause,
                    (None, Some(_)) => Limit::Work.into(),
                    (None, None) => Error::internal("the SAT solver gave up unasked").into(),
                })
            }
        }
    }
}

impl Drop for Sat<'_> {
    fn drop(&mut self) {
        // SAFETY: both were allocated by this value, and the solver goes before what it points to.
        unsafe {
            ffi::ccadical_release(self.solver.as_ptr());
            drop(self.plug.map(|plug| Box::from_raw(plug.as_ptr())));
        }
    }
}

/// Each new solver takes options from variables such as `CADICAL_CHECK`, and has no way to ignore
/// them. Some abort the process, some write files, and the rest change which solution is found first.
fn clear_environment() {
    static CLEARED: Once = Once::new();
    CLEARED.call_once(|| {
        for (name, value) in std::env::vars_os() {
            let Some(name) = name.to_str().filter(|it| it.starts_with("CADICAL")) else { continue };
            // An option is a number or a truth. Anything else, such as a folder, is not for the solver.
            let value = value.to_string_lossy();
            let is_option = value.starts_with(|it: char| it == '-' || it.is_ascii_digit())
                || ["true", "false"].contains(&&*value);
            if is_option || name.ends_with("TRACE") {
                // SAFETY: Rust's own readers of the environment take a lock, and every solver waits
                // for this. Removing a variable frees nothing, so C code that reads one on another
                // thread at this instant can at worst miss it.
                unsafe { std::env::remove_var(name) };
            }
        }
    });
}

unsafe extern "C" fn must_stop(watch: *mut c_void) -> c_int {
    // SAFETY: `Sat::new` passed a watch that outlives the solver.
    let watch = unsafe { &*watch.cast::<Watch<'_>>() };
    let outcome = if watch.is_hurried.get() {
        watch.budget.spend(WORK_IN_A_HURRY).and_then(|()| watch.budget.look())
    } else {
        watch.budget.poll()
    };
    let Err(cause) = outcome else { return 0 };
    watch.cause.set(Some(cause));
    1
}

unsafe extern "C" fn on_learn(watch: *mut c_void, lits: *const c_int) {
    // SAFETY: `keep_learnt` passed a watch that outlives the solver.
    let watch = unsafe { &*watch.cast::<Watch<'_>>() };
    // SAFETY: CaDiCaL ends the clause with a 0, and nothing past that is read.
    let clause = (0..).map(|at| unsafe { *lits.add(at) }).take_while(|&lit| lit != 0);
    watch.learnt.borrow_mut().push(clause.map(Lit::from_dimacs).collect());
}

/// # Safety
/// `data` is the pointer that `connect` passed, and the result lives only for one callback.
unsafe fn plug<'a>(data: *mut c_void) -> &'a mut Plug {
    // SAFETY: callbacks run one at a time, and nothing else holds a reference to the plug.
    unsafe { &mut *data.cast() }
}

unsafe extern "C" fn on_assign(data: *mut c_void, lits: *const c_int, count: usize) {
    for i in 0..count {
        // SAFETY: CaDiCaL passes back the plug, and `count` literals.
        unsafe { plug(data).theory.assign(Lit::from_dimacs(*lits.add(i))) };
    }
}

unsafe extern "C" fn on_decide(data: *mut c_void) {
    // SAFETY: CaDiCaL passes back the plug.
    unsafe { plug(data) }.theory.decide();
}

unsafe extern "C" fn on_backtrack(data: *mut c_void, level: usize, _restart: bool) {
    // SAFETY: CaDiCaL passes back the plug.
    unsafe { plug(data) }.theory.backtrack(level);
}

unsafe extern "C" fn on_propagate(data: *mut c_void) -> c_int {
    // SAFETY: CaDiCaL passes back the plug.
    unsafe { plug(data) }.theory.propagate().map_or(0, Lit::dimacs)
}

unsafe extern "C" fn next_reason_literal(data: *mut c_void, propagated: c_int) -> c_int {
    // SAFETY: CaDiCaL passes back the plug.
    let plug = unsafe { plug(data) };
    if !plug.explaining {
        plug.theory.explain(Lit::from_dimacs(propagated), &mut plug.clause);
    }
    let next = plug.clause.pop();
    plug.explaining = next.is_some();
    next.map_or(0, Lit::dimacs)
}

extern "C" fn accept_model(_: *mut c_void, _: *const c_int, _: usize) -> bool {
    true
}

extern "C" fn no_literal(_: *mut c_void) -> c_int {
    0
}

extern "C" fn no_clause(_: *mut c_void, _: *mut bool) -> bool {
    false
}
