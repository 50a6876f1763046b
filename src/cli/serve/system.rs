//! How much memory the system lets this process have.

use sysinfo::System;

/// The least of the machine's memory, its container's limit and `ulimit -v`, in bytes.
pub fn memory() -> usize {
    let mut system = System::new();
    system.refresh_memory();
    if system.total_memory() == 0 {
        return usize::MAX;
    }
    let machine = system.cgroup_limits().map_or(system.total_memory(), |it| it.total_memory);
    let least = address_space().map_or(machine, |cap| cap.min(machine));
    least.try_into().unwrap_or(usize::MAX)
}

#[cfg(unix)]
fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}
