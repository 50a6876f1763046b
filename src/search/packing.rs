//! Packs a state's small numbers into as few words as a puzzle needs.

/// Hands out the fields of a state.
#[derive(Default)]
pub(crate) struct Layout {
    word: usize,
    used_bits: u32,
}

impl Layout {
    /// A field of up to 64 bits. It never straddles two words.
    pub fn bits(&mut self, bits: u32) -> Field {
        if self.used_bits + bits > u64::BITS {
            self.word += 1;
            self.used_bits = 0;
        }
        let mask = u64::MAX.checked_shr(u64::BITS - bits).unwrap_or(0);
        let field = Field { word: self.word, shift: self.used_bits % u64::BITS, mask };
        self.used_bits += bits;
        field
    }

    /// A field for the values `0..values`.
    pub fn field(&mut self, values: usize) -> Field {
        self.bits(values.next_power_of_two().ilog2())
    }

    /// A state in which every field is 0.
    pub fn blank(&self) -> Vec<u64> {
        vec![0; self.word + 1]
    }
}

/// Where one number lies in a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.word] >> self.shift & self.mask
    }

    #[inline]
    pub fn set(self, state: &mut [u64], value: u64) {
        debug_assert!(value <= self.mask);
        state[self.word] = state[self.word] & !(self.mask << self.shift) | value << self.shift;
    }
}

/// The positions of the set bits.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
