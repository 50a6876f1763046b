//! The cheapest plan, without search.
//!
//! If the largest disk is where it must go, it stays. Otherwise it moves there once, which needs
//! every smaller disk on the third peg; they then follow it as a tower, in 2^n − 1 moves.

use std::fmt::Write;

use num_bigint::BigUint;

use super::{LAST_PEG, Peg};
use crate::budget::Budget;
use crate::protocol::Result;

/// The bytes that are passed on at a time.
const CHUNK: usize = 1 << 15;

fn third_peg(one: Peg, other: Peg) -> Peg {
    3 - one - other
}

/// From the largest down, each disk that must move for its own sake, with the pegs that it leaves
/// and goes to.
pub(super) fn misplaced(
    pegs: impl DoubleEndedIterator<Item = Peg> + ExactSizeIterator,
) -> impl Iterator<Item = (usize, Peg, Peg)> {
    let mut wanted = LAST_PEG;
    pegs.enumerate().rev().filter_map(move |(disk, from)| {
        if from == wanted {
            return None;
        }
        let to = wanted;
        wanted = third_peg(from, to);
        Some((disk, from, to))
    })
}

pub(super) fn length(pegs: &[Peg]) -> BigUint {
    let mut length = BigUint::ZERO;
    for (disk, ..) in misplaced(pegs.iter().copied()) {
        length.set_bit(disk as u64, true);
    }
    length
}

pub(super) fn write(pegs: &[Peg], out: &mut dyn Write, budget: &Budget) -> Result<()> {
    let mut chunk = String::new();
    let mut gap = "";
    let mut emit = |from: Peg, to: Peg| -> Result<()> {
        chunk.push_str(gap);
        gap = " ";
        chunk.extend([from, to].map(|peg| char::from(b'1' + peg)));
        if chunk.len() >= CHUNK {
            budget.poll()?;
            out.write_str(&chunk)?;
            chunk.clear();
        }
        Ok(())
    };
    let misplaced: Vec<_> = misplaced(pegs.iter().copied()).collect();
    for (smaller, from, to) in misplaced.into_iter().rev() {
        emit(from, to)?;
        let spare = third_peg(from, to);
        // Move m of a tower follows from m's bits, on pegs whose order goes by the tower's parity.
        let order = if smaller % 2 == 1 { [spare, from, to] } else { [spare, to, from] };
        // No run lasts for 2^64 moves, so a taller tower needs no wider counter.
        let end = u32::try_from(smaller).ok().and_then(|n| 1u64.checked_shl(n)).unwrap_or(u64::MAX);
        for m in 1..end {
            let leaves = (m & (m - 1)) % 3;
            let reaches = ((m | (m - 1)) % 3 + 1) % 3;
            emit(order[leaves as usize], order[reaches as usize])?;
        }
    }
    Ok(out.write_str(&chunk)?)
}
