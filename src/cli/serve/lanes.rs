//! Shares the machine among requests, so that slow ones cannot crowd out quick ones.
//!
//! Every request starts in the quick lane. One that is still running a moment later, or needs more
//! than a little memory, moves to the slow lane. If that is full, it is cancelled and told that the
//! server is busy. So only the requests in the slow lane can hold much.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::{Monitor, Runner};

/// The most requests that may be arriving, waiting or running.
const ADMITTED: usize = 128;
const QUICK_PLACES: usize = 4;
const QUICK: Duration = Duration::from_millis(400);
const QUICK_BYTES: usize = 48 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub struct Lanes {
    admitted: Semaphore,
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
    time: Duration,
    bytes: usize,
}

/// How many requests of `bytes` each fit in the slow lane, and at least one. Half of the system's
/// `memory` is left for the allocator's slack and for other programs.
pub fn slow_places_within(memory: usize, bytes: usize) -> usize {
    let spare = (memory / 2).saturating_sub(QUICK_PLACES * QUICK_BYTES);
    (spare / bytes).max(1)
}

/// A request's place in one of the lanes.
struct Place {
    permit: Mutex<OwnedSemaphorePermit>,
    slow: Arc<Semaphore>,
}

impl Place {
    /// False if the slow lane is full.
    fn move_to_slow_lane(&self) -> bool {
        let mut permit = self.permit.lock().unwrap_or_else(PoisonError::into_inner);
        if Arc::ptr_eq(permit.semaphore(), &self.slow) {
            return true;
        }
        let Ok(slow) = self.slow.clone().try_acquire_owned() else { return false };
        *permit = slow;
        true
    }
}

/// A client that hangs up has its future dropped, and this with it.
struct CancelOnDrop(Monitor);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lanes {
    /// `time` and `bytes` are for each request.
    pub fn new(slow_places: usize, time: Duration, bytes: usize) -> Self {
        let quick = Arc::new(Semaphore::new(QUICK_PLACES));
        let slow = Arc::new(Semaphore::new(slow_places));
        Self { admitted: Semaphore::new(ADMITTED), quick, slow, time, bytes }
    }

    pub fn admit(&self) -> Option<SemaphorePermit<'_>> {
        self.admitted.try_acquire().ok()
    }

    /// `None` if there is no room.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(Runner) -> T + Send + 'static,
    ) -> Option<T> {
        let permit = timeout(LONGEST_WAIT, self.quick.clone().acquire_owned()).await.ok()?.ok()?;
        let place = Arc::new(Place { permit: Mutex::new(permit), slow: self.slow.clone() });
        // The runner's monitor shares the place, so that it stays taken until the work has really stopped.
        let shared = place.clone();
        let monitor = Monitor::rationing(QUICK_BYTES, move || shared.move_to_slow_lane());
        let _cancel_on_drop = CancelOnDrop(monitor.clone());
        let runner =
            Runner::new().monitor(monitor.clone()).time_cap(self.time).memory_cap(self.bytes);
        let mut task = tokio::task::spawn_blocking(move || work(runner));
        let done = match timeout(QUICK, &mut task).await {
            Ok(done) => done,
            Err(_) if place.move_to_slow_lane() => task.await,
            Err(_) => return None,
        };
        if monitor.is_cancelled() { None } else { done.ok() }
    }
}

#[cfg(test)]
mod tests {
    use super::slow_places_within;

    #[test]
    fn the_slow_lane_fits_the_system() {
        assert_eq!(slow_places_within(1 << 30, 200 << 20), 1);
        assert_eq!(slow_places_within(1 << 30, 100 << 20), 3);
        assert_eq!(slow_places_within(100 << 20, 512 << 20), 1);
    }
}
