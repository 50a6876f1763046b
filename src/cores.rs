//! Counts the cores that this process is using, so that a hard proof takes only those that are free.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static BUSY: AtomicUsize = AtomicUsize::new(0);
static MOST: AtomicUsize = AtomicUsize::new(usize::MAX);

/// The cores that the process may run on.
pub(crate) fn available() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// From now on, cores count as free only while fewer than so many are in use.
#[cfg(feature = "cli")]
pub(crate) fn limit_to(most: usize) {
    MOST.store(most, Relaxed);
}

/// Some cores, which are in use until it is dropped.
pub(crate) struct Claim(usize);

impl Claim {
    /// The one that a request runs on, whether or not that is free.
    pub fn one() -> Self {
        BUSY.fetch_add(1, Relaxed);
        Self(1)
    }

    /// Those that are free, but at most so many.
    pub fn of_free(most: usize) -> Self {
        let all = available().min(MOST.load(Relaxed));
        let free = |busy: usize| all.saturating_sub(busy).min(most);
        let before = BUSY.fetch_update(Relaxed, Relaxed, |busy| Some(busy + free(busy)));
        Self(before.map_or(0, free))
    }

    pub fn count(&self) -> usize {
        self.0
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        BUSY.fetch_sub(self.0, Relaxed);
    }
}
