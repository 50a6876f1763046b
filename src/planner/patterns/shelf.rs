//! The tables that this process has built, kept for the next puzzle with the same moves and goal.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use super::table::{Projection, Table};
use crate::budget::Budget;
use crate::ordered::IndexMap;
use crate::protocol::{Limit, Result};

/// So many tables are kept, in so many bytes. Those that were used longest ago make way.
const MOST_KEPT: usize = 512;
const MOST_BYTES: usize = 128 << 20;

#[derive(Clone)]
struct Kept {
    /// `None` if the work ran out.
    table: Option<Arc<Table>>,
    /// The work that went into it, in looks at the clock.
    work: u64,
}

/// By the projection's fingerprint. The last one was used last.
static SHELF: LazyLock<Mutex<IndexMap<u128, Kept>>> = LazyLock::new(Mutex::default);

fn shelf() -> MutexGuard<'static, IndexMap<u128, Kept>> {
    SHELF.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The table of a projection whose fingerprint is `key`, unless that takes more work than `allowance`, which it then lowers.
///
/// The result is the same whether the table is built or found. Building it takes the request's time and
/// memory, but does not count towards a limit on work.
pub(super) fn table(
    projection: &Projection,
    key: u128,
    allowance: &mut u64,
    budget: &Budget,
) -> Result<Arc<Table>> {
    let found = shelf().get(&key).cloned().filter(|it| it.table.is_some() || it.work > *allowance);
    let kept = match found {
        Some(kept) => kept,
        None => {
            let built =
                budget.aside(*allowance, || Ok((projection.table(budget)?, budget.polls())))?;
            match built {
                Some((table, work)) => Kept { table: Some(Arc::new(table)), work },
                None => Kept { table: None, work: *allowance + 1 },
            }
        }
    };
    keep(key, kept.clone());
    *allowance = allowance.checked_sub(kept.work).ok_or(Limit::Work)?;
    Ok(kept.table.ok_or(Limit::Work)?)
}

fn keep(key: u128, kept: Kept) {
    let mut shelf = shelf();
    shelf.shift_remove(&key);
    shelf.insert(key, kept);
    let bytes = |kept: &Kept| kept.table.as_ref().map_or(0, |it| it.entries.len());
    while shelf.len() > MOST_KEPT || shelf.values().map(bytes).sum::<usize>() > MOST_BYTES {
        shelf.shift_remove_index(0);
    }
}
