//! Prints a book.

use crate::Monitor;
use crate::book::Book;
use crate::budget::Budget;
use crate::cli::exit::{Exit, Failure, Result};
use crate::protocol::Stop;

/// A book's file, and how many pages it has.
pub(super) fn print(book: &Book, monitor: &Monitor) -> Result<(Vec<u8>, usize)> {
    book.pdf(&Budget::new(None, usize::MAX, monitor.clone())).map_err(|stop| match stop {
        Stop::Error(error) => Failure::Error(error),
        Stop::Limit(_) => Failure::Reported(Exit::Interrupted),
    })
}
