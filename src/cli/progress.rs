//! A line on the terminal that shows a long run to be alive.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::Monitor;
use indicatif::{HumanCount, ProgressBar};

/// A run shorter than this shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// Shows progress until it is dropped, and then wipes it.
pub struct Progress {
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Progress {
    /// `None` unless standard error is a terminal.
    pub fn start(label: &str, monitor: &Monitor) -> Option<Self> {
        if !stderr().is_terminal() {
            return None;
        }
        let label = label.to_owned();
        let monitor = monitor.clone();
        let started = Instant::now();
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut spinner: Option<ProgressBar> = None;
            let mut pause = DELAY;
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let spinner = spinner.get_or_insert_with(ProgressBar::new_spinner);
                spinner.set_message(line(&label, started, &monitor));
                spinner.tick();
                pause = REFRESH;
            }
            if let Some(spinner) = spinner {
                spinner.finish_and_clear();
            }
        });
        Some(Self { stop, thread: Some(thread) })
    }
}

fn line(label: &str, started: Instant, monitor: &Monitor) -> String {
    let counts = match monitor.drafts() {
        0 => vec![(monitor.solutions(), "found"), (monitor.expansions(), "states searched")],
        drafts => vec![(drafts, "drafted")],
    };
    let mut line = format!("{label}: {} s", started.elapsed().as_secs());
    for (count, what) in counts {
        if count > 0 {
            line += &format!(", {} {what}", HumanCount(count));
        }
    }
    line
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
