//! Solves a small packing with sets of bits.
//!
//! A *packing* picks some Booleans so that no two exclude each other, and each of some sets has the right
//! count. Latin squares are packings, and so are stars that must not touch. A pick then rules out all that
//! it excludes in a few machine words, which is several times quicker than following rows.

mod bits;
mod search;

use itertools::Itertools;

use super::cnf::Lit;
use super::index::Index;
use super::lists::Lists;
use bits::{Bits, Word};
pub(super) use search::search;

/// The rows of an index, as a packing or a part of one.
pub(super) struct Packing {
    /// The words that its Booleans take.
    words: usize,
    /// For each Boolean, so many words with those that it excludes. It is empty if none excludes any.
    exclusions: Vec<u64>,
    counts: Vec<Count>,
    /// The members of each count.
    members: Lists<Word>,
}

/// How many of some Booleans are picked.
#[derive(Clone, Copy)]
struct Count {
    least: u32,
    most: u32,
}

const NO_LIMIT: u32 = u32::MAX;

impl Packing {
    /// `None` if the rows are no packing, or have too many Booleans.
    pub fn of(index: &Index) -> Option<Self> {
        if index.booleans >= Bits::CAPACITY || index.is_broken {
            return None;
        }
        let words = index.booleans / 64 + 1;
        let mut this =
            Self { words, exclusions: vec![], counts: vec![], members: Lists::new(0, &[]) };
        let mut members = vec![];
        let mut last_counted = Bits::EMPTY;
        let pairs = index.pairs().collect_vec();
        let long_rows = (0..index.slack.len()).map(|row| (index.row(row), index.need(row)));
        for (lits, need) in pairs.iter().map(|pair| (&pair[..], 1)).chain(long_rows) {
            let set = set_of(lits)?;
            let spare = (lits.len() - need) as u32;
            match (lits[0].is_positive(), this.counts.last_mut()) {
                (false, _) if spare == 1 => this.keep_apart(lits, &set, index.booleans),
                (false, Some(last)) if set == last_counted => last.most = last.most.min(spare),
                (is_positive, _) => {
                    members.extend(set.words().map(|word| (this.counts.len() as u32, word)));
                    this.counts.push(if is_positive {
                        Count { least: need as u32, most: NO_LIMIT }
                    } else {
                        Count { least: 0, most: spare }
                    });
                    last_counted = set;
                }
            }
        }
        this.members = Lists::new(this.counts.len(), &members);
        Some(this)
    }

    /// Makes each Boolean of some literals exclude the others.
    fn keep_apart(&mut self, lits: &[Lit], set: &Bits, booleans: usize) {
        self.exclusions.resize((booleans + 1) * self.words, 0);
        for boolean in lits.iter().map(|lit| lit.var()) {
            let excluded = &mut self.exclusions[boolean * self.words..][..self.words];
            for (word, more) in excluded.iter_mut().zip(set.0) {
                *word |= more;
            }
            excluded[boolean / 64] &= !(1 << (boolean % 64));
        }
    }

    #[inline]
    fn excluded_by(&self, boolean: usize) -> &[u64] {
        self.exclusions.get(boolean * self.words..(boolean + 1) * self.words).unwrap_or(&[])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.exclusions[..]) + size_of_val(&self.counts[..]) + self.members.bytes()
    }
}

/// The Booleans of some literals, if those have one sign and none is repeated.
fn set_of(lits: &[Lit]) -> Option<Bits> {
    let mut set = Bits::EMPTY;
    for lit in lits {
        if lit.is_positive() != lits[0].is_positive() || set.has(lit.var()) {
            return None;
        }
        set.insert(lit.var());
    }
    Some(set)
}
