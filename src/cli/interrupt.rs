//! Ctrl-C cancels the work, so that what was found is still reported and no file is half written.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::Monitor;
use crate::cli::exit::Exit;

/// How long the program has to end by itself: while it waits for input, and otherwise.
const GRACE_READING: Duration = Duration::from_millis(100);
const GRACE: Duration = Duration::from_secs(2);

static READING: AtomicBool = AtomicBool::new(false);
static WRITING: Mutex<()> = Mutex::new(());

/// A monitor that Ctrl-C cancels.
pub fn watch() -> Monitor {
    let monitor = Monitor::default();
    let watched = monitor.clone();
    // If the handler cannot be set, Ctrl-C still ends the program in the usual way.
    let _ = ctrlc::set_handler(move || {
        watched.cancel();
        std::thread::sleep(GRACE_READING);
        if !READING.load(Relaxed) {
            std::thread::sleep(GRACE);
        }
        let _no_file_is_open = defer();
        std::process::exit(Exit::Interrupted as i32);
    });
    monitor
}

/// Runs a read that cannot notice a cancellation, such as one that waits for ever.
pub fn while_reading<T>(read: impl FnOnce() -> T) -> T {
    READING.store(true, Relaxed);
    let result = read();
    READING.store(false, Relaxed);
    result
}

/// Keeps Ctrl-C from ending the program until the guard is dropped.
pub fn defer() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}
