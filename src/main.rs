//! The `quandary` program.

use std::process::ExitCode;

/// It serves CaDiCaL too, which spends a quarter of a small solve in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    quandary::cli::main(std::env::args_os().collect()).into()
}
