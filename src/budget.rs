//! What one request may spend: time, memory and the caller's patience.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::heap;
use crate::protocol::{Limit, Result, Stop};

/// Units of work between two looks at the clock. A unit is some tens of nanoseconds.
const WORK_PER_POLL: usize = 2048;

/// Bytes of text that are read between two looks at the clock.
const BYTES_PER_LOOK: usize = 4096;

/// Watches and cancels a [`Runner`](crate::Runner) from another thread. Clones share one state.
#[derive(Clone, Default)]
pub struct Monitor(Arc<Signals>);

#[derive(Default)]
struct Signals {
    should_stop: Option<Box<dyn Fn() -> bool + Send + Sync>>,
    ration: Option<Ration>,
    cancelled: AtomicBool,
    expansions: AtomicU64,
    solutions: AtomicU64,
    drafts: AtomicU64,
}

/// The memory that a request may hold without asking, and whom it asks for more.
struct Ration {
    bytes: usize,
    grants_more: Box<dyn Fn() -> bool + Send + Sync>,
}

impl std::fmt::Debug for Monitor {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Monitor").field("cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}

impl Monitor {
    /// One that also cancels when `should_stop` says so. The thread that does the work asks that
    /// thousands of times a second.
    pub fn asking(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(Signals { should_stop: Some(Box::new(should_stop)), ..Signals::default() }))
    }

    /// One that cancels a request that needs more than `bytes`, unless `grants_more` then agrees.
    pub(crate) fn rationing(
        bytes: usize,
        grants_more: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        let ration = Some(Ration { bytes, grants_more: Box::new(grants_more) });
        Self(Arc::new(Signals { ration, ..Signals::default() }))
    }

    /// Stops the running request, and every later one, with [`Limit::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The states that the running request has expanded so far.
    pub fn expansions(&self) -> u64 {
        self.0.expansions.load(Relaxed)
    }

    /// The solutions that the running request has found so far.
    pub fn solutions(&self) -> u64 {
        self.0.solutions.load(Relaxed)
    }

    /// The drafts of new puzzles that have been judged so far.
    pub(crate) fn drafts(&self) -> u64 {
        self.0.drafts.load(Relaxed)
    }
}

/// Goes into every long loop. Running out is an `Err`, so it cannot pass for "no solution".
///
/// Memory is counted twice over, and the greater count binds. The heap's meter knows what is really
/// held, but only afterwards and only where it is installed. Leases are estimates, taken beforehand.
pub(crate) struct Budget {
    deadline: Option<Instant>,
    most_bytes: usize,
    /// What may be held without asking the monitor.
    granted_bytes: Cell<usize>,
    leased_bytes: Cell<usize>,
    /// The meter's reading at the start.
    heap_before: isize,
    work_to_poll: Cell<usize>,
    /// The looks at the clock so far, which measure work; and how many there may be.
    polls: Cell<u64>,
    most_polls: Cell<u64>,
    bytes_to_look: Cell<usize>,
    /// Why a text was not read to its end.
    cut_short_by: Cell<Option<Limit>>,
    expansions: Cell<Option<u64>>,
    solutions: Cell<u64>,
    monitor: Monitor,
}

impl Budget {
    pub fn new(time: Option<Duration>, bytes: usize, monitor: Monitor) -> Self {
        let ration = monitor.0.ration.as_ref().map_or(usize::MAX, |it| it.bytes);
        Self {
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            most_bytes: bytes,
            granted_bytes: Cell::new(bytes.min(ration)),
            leased_bytes: Cell::new(0),
            heap_before: heap::held(),
            work_to_poll: Cell::new(0),
            polls: Cell::new(0),
            most_polls: Cell::new(u64::MAX),
            bytes_to_look: Cell::new(BYTES_PER_LOOK),
            cut_short_by: Cell::new(None),
            expansions: Cell::new(None),
            solutions: Cell::new(0),
            monitor,
        }
    }

    pub fn unlimited() -> Self {
        Self::new(None, usize::MAX, Monitor::default())
    }

    /// Records `work` units, and now and then checks whether to stop.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<()> {
        match self.work_to_poll.get().checked_sub(work) {
            Some(left) => {
                self.work_to_poll.set(left);
                Ok(())
            }
            None => self.poll(),
        }
    }

    /// Checks now whether to stop, and publishes the progress made.
    pub fn poll(&self) -> Result<()> {
        self.work_to_poll.set(WORK_PER_POLL);
        self.polls.update(|polls| polls + 1);
        self.look()
    }

    /// As [`Self::poll`], inside work that has been spent for already.
    pub fn look(&self) -> Result<()> {
        let signals = &self.monitor.0;
        signals.expansions.store(self.expansions().unwrap_or(0), Relaxed);
        signals.solutions.store(self.solutions.get(), Relaxed);
        if let Some(limit) = self.why_time_is_up() {
            Err(limit.into())
        } else if self.polls() > self.most_polls.get() {
            Err(Limit::Work.into())
        } else {
            self.make_room(0)
        }
    }

    /// As [`Self::look`], in just a few of the rounds of a long loop.
    pub fn look_now_and_then(&self, round: usize) -> Result<()> {
        if (round + 1).is_multiple_of(WORK_PER_POLL) { self.look() } else { Ok(()) }
    }

    fn why_time_is_up(&self) -> Option<Limit> {
        if self.monitor.0.should_stop.as_ref().is_some_and(|it| it()) {
            self.monitor.cancel();
        }
        if self.monitor.is_cancelled() {
            Some(Limit::Cancelled)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Some(Limit::Time)
        } else {
            None
        }
    }

    /// Whether there is time to read `bytes` more of a text. That does not count as work.
    ///
    /// Readers try one reading after another and pass over those that fail, so an `Err` would be lost
    /// among them. They just find no more text, and [`Self::check_read_whole`] discards what they made.
    pub fn may_read(&self, bytes: usize) -> bool {
        if self.cut_short_by.get().is_some() {
            return false;
        }
        if let Some(left) = self.bytes_to_look.get().checked_sub(bytes) {
            self.bytes_to_look.set(left);
            return true;
        }
        self.bytes_to_look.set(BYTES_PER_LOOK);
        let Some(limit) = self.why_time_is_up() else { return true };
        self.cut_short_by.set(Some(limit));
        self.work_to_poll.set(0);
        false
    }

    /// Fails if some text was not read to its end.
    pub fn check_read_whole(&self) -> Result<()> {
        self.cut_short_by.get().map_or(Ok(()), |limit| Err(limit.into()))
    }

    /// Fails unless `bytes` more can be held. Call this before a large allocation that has no lease.
    #[inline]
    pub fn make_room(&self, bytes: usize) -> Result<()> {
        let needed = self.held().saturating_add(bytes);
        if needed <= self.granted_bytes.get() { Ok(()) } else { self.ask_for(needed) }
    }

    /// Call this before adding to a list that may be long: to grow, it needs room for a copy.
    #[inline]
    pub fn make_room_in<T>(&self, list: &Vec<T>, more: usize) -> Result<()> {
        if more <= list.capacity() - list.len() {
            return Ok(());
        }
        self.make_room((list.len() + more) * size_of::<T>())
    }

    #[cold]
    fn ask_for(&self, needed: usize) -> Result<()> {
        if needed > self.most_bytes {
            return Err(Limit::Memory.into());
        }
        if self.monitor.0.ration.as_ref().is_some_and(|it| !(it.grants_more)()) {
            self.monitor.cancel();
            return Err(Limit::Cancelled.into());
        }
        self.granted_bytes.set(self.most_bytes);
        Ok(())
    }

    /// Whether work is being done under [`Self::within`].
    pub fn has_work_limit(&self) -> bool {
        self.most_polls.get() != u64::MAX
    }

    /// What each of some threads that help may spend: the time, and an even part of the memory that is left.
    pub fn share(&self, threads: usize) -> Share {
        let bytes = self.granted_bytes.get().saturating_sub(self.held()) / threads;
        Share { deadline: self.deadline, bytes }
    }

    #[inline]
    fn held(&self) -> usize {
        let measured = usize::try_from(heap::held().wrapping_sub(self.heap_before)).unwrap_or(0);
        measured.max(self.leased_bytes.get())
    }

    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    pub fn polls(&self) -> u64 {
        self.polls.get()
    }

    /// Gives up on some work, with `None`, after so many looks at the clock. That counts work and not
    /// time, so it ends alike on every machine.
    pub fn within<T>(&self, polls: u64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer =
            self.most_polls.replace(self.most_polls.get().min(self.polls().saturating_add(polls)));
        let outcome = work();
        self.most_polls.set(outer);
        match outcome {
            Err(Stop::Limit(Limit::Work)) => self.poll().map(|()| None),
            outcome => outcome.map(Some),
        }
    }

    /// `None` if some work gives up of its own accord.
    pub fn unless_given_up<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        self.within(u64::MAX, work)
    }

    /// `None` if some work did not fit in memory, and there is room again without it.
    pub fn unless_out_of_memory<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(Stop::Limit(Limit::Memory)) => self.look().map(|()| None),
            outcome => outcome.map(Some),
        }
    }

    /// As [`Self::within`], for work that may be left undone. It also gives up if memory runs short.
    pub fn attempt<T>(&self, polls: u64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        Ok(self.unless_out_of_memory(self.within(polls, work))?.flatten())
    }

    /// As [`Self::within`], for work whose result is remembered. It does not count as the request's,
    /// so the request goes on alike whether it did that work or found it done.
    pub fn aside<T>(&self, polls: u64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let work_to_poll = self.work_to_poll.replace(0);
        let polls_so_far = self.polls.replace(0);
        let most_polls = self.most_polls.replace(u64::MAX);
        let outcome = self.within(polls, work);
        self.work_to_poll.set(work_to_poll);
        self.polls.set(polls_so_far);
        self.most_polls.set(most_polls);
        outcome
    }

    /// An empty claim on memory, which its owner grows along with its tables.
    pub fn lease(&self) -> Lease<'_> {
        Lease { budget: self, bytes: 0 }
    }

    pub fn note_expansions(&self, more: u64) {
        self.expansions.set(Some(self.expansions().unwrap_or(0) + more));
    }

    pub fn note_solution(&self) {
        self.solutions.set(self.solutions.get() + 1);
    }

    pub fn note_draft(&self) {
        self.monitor.0.drafts.fetch_add(1, Relaxed);
    }

    /// The states expanded, if any search has begun.
    pub fn expansions(&self) -> Option<u64> {
        self.expansions.get()
    }
}

/// A part of a budget, for another thread.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    deadline: Option<Instant>,
    bytes: usize,
}

impl Share {
    /// Call this on the thread that will spend it.
    pub fn budget(self, monitor: Monitor) -> Budget {
        Budget { deadline: self.deadline, ..Budget::new(None, self.bytes, monitor) }
    }
}

/// Memory charged to a budget, and given back on drop.
pub(crate) struct Lease<'b> {
    budget: &'b Budget,
    bytes: usize,
}

impl Lease<'_> {
    /// Call this before allocating.
    #[inline]
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        self.budget.make_room(bytes)?;
        self.budget.leased_bytes.update(|leased| leased + bytes);
        self.bytes += bytes;
        Ok(())
    }

    #[inline]
    pub fn shrink(&mut self, bytes: usize) {
        self.bytes -= bytes;
        self.budget.leased_bytes.update(|leased| leased - bytes);
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Stop;

    #[test]
    fn leases_share_the_memory_and_give_it_back() {
        let budget = Budget::new(None, 100, Monitor::default());
        let mut first = budget.lease();
        let mut second = budget.lease();
        first.grow(70).unwrap();
        assert_eq!(second.grow(31), Err(Stop::Limit(Limit::Memory)));
        drop(first);
        assert_eq!(second.grow(100), Ok(()));
    }

    #[test]
    fn memory_beyond_a_ration_must_be_granted() {
        for (is_granted, outcome) in [(true, Ok(())), (false, Err(Limit::Cancelled.into()))] {
            let budget = Budget::new(None, 100, Monitor::rationing(10, move || is_granted));
            assert_eq!(budget.make_room(10), Ok(()));
            assert_eq!(budget.make_room(101), Err(Limit::Memory.into()));
            assert_eq!(budget.make_room(11), outcome);
        }
    }

    #[test]
    fn work_notices_a_cancellation() {
        let monitor = Monitor::default();
        let budget = Budget::new(None, 0, monitor.clone());
        assert_eq!(budget.spend(1), Ok(()));
        monitor.cancel();
        let outcome = (0..=WORK_PER_POLL).try_for_each(|_| budget.spend(1));
        assert_eq!(outcome, Err(Stop::Limit(Limit::Cancelled)));
    }
}
