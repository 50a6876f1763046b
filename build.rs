//! Has the linker send CaDiCaL's `new` and `delete` through the meter in `src/heap.rs`. The program
//! and the Python package both use this script.

use std::env::var;

/// The linker's names for `new`, `new[]`, `new(nothrow)`, `delete` and `delete[]`, which are all that
/// CaDiCaL calls.
const OPERATORS: [&str; 5] = ["_Znwm", "_Znam", "_ZnwmRKSt9nothrow_t", "_ZdlPv", "_ZdaPv"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Cargo would not otherwise notice a rule file that is new.
    if var("CARGO_PKG_NAME").is_ok_and(|name| name == "quandary") {
        println!("cargo::rerun-if-changed=src/rules/shipped");
    }
    let is = |name: &str, value: &str| var(name).is_ok_and(|it| it == value);
    if !is("CARGO_CFG_TARGET_OS", "linux") || !is("CARGO_CFG_TARGET_POINTER_WIDTH", "64") {
        return;
    }
    let targets = if is("CARGO_PKG_NAME", "quandary") { "link-arg-bins" } else { "link-arg" };
    for operator in OPERATORS {
        println!("cargo::rustc-{targets}=-Wl,--wrap={operator}");
    }
}
