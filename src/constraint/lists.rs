//! Many short lists in one block of memory.

use std::ops::Index;

/// A list for each of the numbers from 0 up. It cannot be changed.
#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    /// List `n` is `items[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Each entry is a list's number and an item for it. Items keep their order.
    pub fn new(count: usize, entries: &[(u32, T)]) -> Self {
        let mut starts = vec![0u32; count + 1];
        for &(list, _) in entries {
            starts[list as usize] += 1;
        }
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut items = vec![T::default(); entries.len()];
        for &(list, item) in entries.iter().rev() {
            starts[list as usize] -= 1;
            items[starts[list as usize] as usize] = item;
        }
        Self { starts, items }
    }
}

impl<T> Lists<T> {
    /// Whether no list has any item.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    /// A number past the last has an empty list.
    #[inline]
    fn index(&self, list: usize) -> &[T] {
        match self.starts.get(list..list + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}
