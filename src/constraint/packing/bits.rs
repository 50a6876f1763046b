//! Sets of Booleans, small enough to copy.

const WORDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits(pub [u64; WORDS]);

/// One word of a set that leaves most of its words empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    at: u32,
    bits: u64,
}

impl Bits {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    /// Its words that are not empty.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        (0..).zip(self.0).filter(|&(_, bits)| bits != 0).map(|(at, bits)| Word { at, bits })
    }

    pub fn first(&self) -> Option<usize> {
        self.first_of(&[self.words().next()?])
    }

    /// The first member of a set that it has.
    #[inline]
    pub fn first_of(&self, set: &[Word]) -> Option<usize> {
        let word = set.iter().find(|word| self.common(word) != 0)?;
        Some(word.at as usize * 64 + self.common(word).trailing_zeros() as usize)
    }

    #[inline]
    pub fn add_all(&mut self, words: &[u64]) {
        for (own, other) in self.0.iter_mut().zip(words) {
            *own |= other;
        }
    }

    #[inline]
    pub fn remove_all(&mut self, words: &[u64]) {
        for (own, other) in self.0.iter_mut().zip(words) {
            *own &= !other;
        }
    }

    #[inline]
    fn common(&self, word: &Word) -> u64 {
        self.0[word.at as usize % WORDS] & word.bits
    }

    #[inline]
    pub fn meets(&self, set: &[Word]) -> bool {
        set.iter().fold(0, |common, word| common | self.common(word)) != 0
    }

    /// Whether it has at least two of a set.
    #[inline]
    pub fn has_several(&self, set: &[Word]) -> bool {
        let mut has_one = false;
        let mut has_more = false;
        for common in set.iter().map(|word| self.common(word)) {
            has_more |= (common & common.wrapping_sub(1) != 0) | (has_one & (common != 0));
            has_one |= common != 0;
        }
        has_more
    }

    /// How many of a set it has.
    #[inline]
    pub fn count(&self, set: &[Word]) -> u32 {
        set.iter().map(|word| self.common(word).count_ones()).sum()
    }

    /// Passes on each member of a set that it has.
    #[inline]
    pub fn each_of(&self, set: &[Word], mut visit: impl FnMut(usize)) {
        for word in set {
            for bit in crate::search::ones(self.common(word)) {
                visit(word.at as usize * 64 + bit);
            }
        }
    }

    #[inline]
    pub fn remove_set(&mut self, set: &[Word]) {
        for word in set {
            self.0[word.at as usize % WORDS] &= !word.bits;
        }
    }
}
