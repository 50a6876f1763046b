//! The `quandary` program, run as a user runs it.

mod batch;
mod books;
mod collections;
mod commands;
mod common;
mod course;
mod datasets;
mod exports;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod memory;
mod pictures;
mod serve;
mod setting;
mod stored;
mod walkthroughs;
