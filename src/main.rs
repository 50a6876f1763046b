//! The `quandary` program.

use std::process::ExitCode;

use mimalloc::MiMalloc;
use quandary::Metered;

/// It serves CaDiCaL too, which spends a quarter of a small solve in the system's allocator.
#[global_allocator]
static ALLOCATOR: Metered<MiMalloc> = Metered(MiMalloc);

fn main() -> ExitCode {
    quandary::cli::main(std::env::args_os().collect()).into()
}
