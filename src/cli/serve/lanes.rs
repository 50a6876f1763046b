//! Shares the machine among requests, so that slow ones cannot crowd out quick ones.
//!
//! Every request starts in the quick lane. One that is still running a moment later moves to the
//! slow lane or, if that is full, is cancelled and told that the server is busy.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::{Monitor, Runner};

/// The most requests that may be arriving, waiting or running.
const ADMITTED: usize = 128;
const QUICK_PLACES: usize = 4;
const QUICK: Duration = Duration::from_millis(400);
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub struct Lanes {
    admitted: Semaphore,
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
    time: Duration,
    bytes: usize,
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
        let [quick, slow] = [QUICK_PLACES, slow_places].map(|it| Arc::new(Semaphore::new(it)));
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
        let place = timeout(LONGEST_WAIT, self.quick.clone().acquire_owned()).await.ok()?.ok()?;
        // The thread shares the place, so that it stays taken until the work has really stopped.
        let (place, watch) = (Arc::new(Mutex::new(place)), CancelOnDrop(Monitor::default()));
        let (held, runner) = (place.clone(), Runner::new().monitor(watch.0.clone()));
        let runner = runner.time_cap(self.time).memory_cap(self.bytes);
        let mut task = tokio::task::spawn_blocking(move || (work(runner), held).0);
        if let Ok(done) = timeout(QUICK, &mut task).await {
            return done.ok();
        }
        let slow = self.slow.clone().try_acquire_owned().ok()?;
        *place.lock().ok()? = slow;
        task.await.ok()
    }
}
