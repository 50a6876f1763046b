//! Writes replies in the order of their requests, whichever is ready first.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex, PoisonError};

/// When this many bytes wait behind a slow request, the other workers pause.
const MAX_WAITING_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct InOrder {
    state: Mutex<State>,
    drained: Condvar,
}

#[derive(Default)]
struct State {
    next: u64,
    waiting: BTreeMap<u64, Vec<u8>>,
    waiting_bytes: usize,
}

impl InOrder {
    /// Writes and flushes reply `number`, and those that waited for it, as soon as its turn comes.
    pub fn put(&self, number: u64, reply: Vec<u8>) -> io::Result<()> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if number != state.next {
            state.waiting_bytes += reply.len();
            state.waiting.insert(number, reply);
            let is_full =
                |state: &mut State| state.waiting_bytes > MAX_WAITING_BYTES && state.next <= number;
            drop(self.drained.wait_while(state, is_full));
            return Ok(());
        }
        let was_full = state.waiting_bytes > MAX_WAITING_BYTES;
        let State { next, waiting, waiting_bytes } = &mut *state;
        let mut ready = reply;
        *next += 1;
        while let Some(reply) = waiting.remove(next) {
            *waiting_bytes -= reply.len();
            ready.extend(reply);
            *next += 1;
        }
        if was_full {
            self.drained.notify_all();
        }
        let mut out = io::stdout().lock();
        out.write_all(&ready).and_then(|()| out.flush())
    }
}
