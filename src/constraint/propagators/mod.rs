//! The global constraints. Each is one file that implements [`Propagator`].

mod all_different;
mod automaton;
mod bits;
mod connected;
mod groups;
mod known;
mod line;
mod no_loop;
mod runs;
mod sum;
mod table;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use all_different::AllDifferent;
pub(crate) use automaton::Automaton;
pub(crate) use connected::Connected;
pub(crate) use groups::{Amount, Demand, Groups};
pub(super) use known::Known;
pub(crate) use line::{Course, Line};
pub(crate) use no_loop::NoLoop;
pub(crate) use runs::{Runs, ring_runs_fit};
pub(crate) use sum::Sum;
pub(crate) use table::Table;

use super::{Fact, Formula, Model, Region, Solution};
use crate::protocol::Result;

/// A constraint on many variables. The SAT solver and the deducer both reason with it.
pub(crate) trait Propagator: Debug + Send + Sync {
    /// Facts about each variable that it reads.
    fn facts(&self) -> Vec<Fact>;

    /// Adds what follows from what is known. It keeps no state between calls. Once every variable
    /// has a value, it infers something false, at [`Reach::Far`], just if [`Self::holds`] fails.
    fn infer(&self, known: &Known, reach: Reach, found: &mut Found<'_>);

    /// The plain test of a full assignment.
    fn holds(&self, solution: &Solution) -> bool;

    /// A formula that can be met just when it holds. It may have helpers of its own, so it must not
    /// be negated.
    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula>;

    /// What stands in for [`Self::infer`] at most steps of a search.
    fn tracker(self: Arc<Self>) -> Option<Box<dyn Tracker>> {
        None
    }

    /// Whether the SAT solver does better with the clauses than with [`Self::infer`].
    fn is_best_as_clauses(&self) -> bool {
        false
    }

    /// What a person would take it for.
    fn form(&self) -> Form {
        Form::Other
    }

    /// What it demands of a region, if that is all that it does.
    fn of_region(&self) -> Option<(RegionRule, &Region)> {
        None
    }
}

/// Follows a search for a propagator, and looks only round what has changed. It may miss anything,
/// since the propagator has the last word on a whole assignment.
pub(crate) trait Tracker {
    /// Takes in a change. `known` may have later ones already. Gives whether it wants a review.
    fn notice(&mut self, change: Change, known: &Known, found: &mut Found<'_>) -> bool;

    /// Undoes the last change that still stands.
    fn retract(&mut self, change: Change);

    /// Looks at the changes together, once it has them all.
    fn review(&mut self, _: &Known, _: &mut Found<'_>) {}
}

/// Something has become known of the variable of one of a propagator's facts.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    /// The fact's place in [`Propagator::facts`].
    pub place: usize,
    /// Whether the fact holds; `None` if the news is of another value.
    pub truth: Option<bool>,
}

/// The sorts of constraint that have techniques of their own.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Form {
    AllDifferent,
    /// It counts these facts.
    Count(Vec<Fact>),
    /// Some parts come to exactly this total. For each, what its facts add.
    Sum(i128, Vec<Vec<(i128, Fact)>>),
    /// Two variables have the same value.
    Equal,
    /// One of two variables is the greater.
    Order,
    /// The runs of a line.
    Runs,
    /// One loop, or one path.
    Line,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RegionRule {
    Connected,
    NoLoop,
}

/// How hard a propagator looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// For what a person sees at a glance.
    Near,
    Far,
}

/// The sort of argument behind an inference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Why {
    /// A sum would be too large.
    TooMuch,
    /// A sum would be too small.
    TooLittle,
    /// Another of the variables that must differ has the value.
    Taken,
    /// Each value must be used, and just one variable can still have this one.
    LastPlace,
    /// No combination that is left has the value.
    NoCombination,
    /// No value that is left of the other variable goes with it.
    NoPartner,
    /// No way to fit the runs into their line has the value.
    NoFit,
    /// A group has one way out, and must take it.
    OnlyWayOut,
    /// Nothing could join the place to the rest.
    CutOff,
    /// The place is all that links two parts.
    Bottleneck,
    /// A line has no branches.
    NoBranch,
    /// A loop has no ends.
    NoEnd,
    /// A loop would close with some of the line left out, or where none is allowed.
    WouldClose,
    /// The loop is closed, so nothing more is part of it.
    Closed,
    /// There must be a line somewhere.
    LastLine,
    /// A group would hold too much.
    GroupTooLarge,
    /// A group has too little room.
    GroupTooSmall,
    /// A group is shut in, and so is whole.
    GroupWhole,
    /// No group that could take the place in can stretch so far.
    OutOfReach,
    /// Two cells are in one region, so no border parts them.
    SameRegion,
    /// A border parts two regions, so they are joined nowhere.
    OtherRegion,
}

/// A fact that follows from others. If it is known to be false, that is a contradiction.
#[derive(Clone, Debug)]
pub(crate) struct Inference {
    pub fact: Fact,
    /// Known facts that, with the constraint, are enough for it.
    pub grounds: Rc<[Fact]>,
    pub why: Why,
}

/// Takes the inferences of one call, and drops those that are known already.
pub(crate) struct Found<'a> {
    known: &'a Known,
    /// The fact that makes the constraint bind, which is then a ground for everything.
    guard: Option<Fact>,
    /// If nobody reads grounds, what stands for them.
    no_grounds: Option<&'a Rc<[Fact]>>,
    inferences: &'a mut VecDeque<Inference>,
    /// It is not, while the constraint may not bind, or after a contradiction.
    is_wanted: bool,
}

impl Found<'_> {
    pub fn add(&mut self, fact: Fact, why: Why, grounds: impl FnOnce() -> Vec<Fact>) {
        self.add_each([fact], why, grounds);
    }

    /// Adds facts that have the same grounds. Those are worked out only if they are needed.
    pub fn add_each(
        &mut self,
        facts: impl IntoIterator<Item = Fact>,
        why: Why,
        grounds: impl FnOnce() -> Vec<Fact>,
    ) {
        let known = self.known;
        let mut news = facts.into_iter().filter(|&fact| !known.is(fact)).peekable();
        if !self.is_wanted || news.peek().is_none() {
            return;
        }
        let grounds: Rc<[Fact]> = match self.no_grounds {
            Some(none) => none.clone(),
            None => grounds().into_iter().chain(self.guard).collect(),
        };
        for fact in news {
            let inference = Inference { fact, grounds: grounds.clone(), why };
            if known.is(!fact) {
                // Nothing else matters beside a contradiction.
                self.inferences.clear();
                self.inferences.push_back(inference);
                self.is_wanted = false;
                return;
            }
            self.inferences.push_back(inference);
        }
    }

    /// Says that some known facts break the constraint.
    pub fn clash(&mut self, why: Why, grounds: impl FnOnce() -> Vec<Fact>) {
        self.add(self.known.never(), why, grounds);
    }

    /// Whether it takes any more inferences.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn is_empty(&self) -> bool {
        self.inferences.is_empty()
    }
}

/// A propagator in a model.
#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub(super) propagator: Arc<dyn Propagator>,
    /// It binds only when this holds. Rules demand the guard, and so clues can switch it.
    pub(super) guard: Option<Fact>,
    /// Whether the model has its clauses too, so that only the deducer needs it.
    pub(super) is_stated: bool,
}

impl Global {
    /// Facts about each variable that it reads.
    pub(super) fn facts(&self) -> Vec<Fact> {
        let mut facts = self.propagator.facts();
        facts.extend(self.guard);
        facts
    }

    /// What takes its inferences, and adds them to a list.
    #[inline]
    pub(super) fn finder<'a>(
        &self,
        known: &'a Known,
        no_grounds: Option<&'a Rc<[Fact]>>,
        inferences: &'a mut VecDeque<Inference>,
    ) -> Found<'a> {
        let is_wanted = self.guard.is_none_or(|guard| known.is(guard));
        Found { known, guard: self.guard, no_grounds, inferences, is_wanted }
    }

    pub(super) fn infer(&self, known: &Known, reach: Reach) -> Vec<Inference> {
        let mut inferences = VecDeque::new();
        let mut found = self.finder(known, None, &mut inferences);
        if found.is_wanted() {
            self.propagator.infer(known, reach, &mut found);
        }
        inferences.into()
    }

    pub(super) fn holds(&self, solution: &Solution) -> bool {
        self.guard.is_some_and(|guard| !solution.has(guard)) || self.propagator.holds(solution)
    }
}
