//! A large array on huge pages, where the system has them.
//!
//! Touching a fresh 4 kB page costs more than filling it with parsed numbers. One 2 MB page costs
//! about a sixth of the 512 that it replaces.

use std::ops::{Deref, DerefMut};

use contest_io::{HUGE_PAGE, prefer_huge_pages};

/// A smaller array is not worth clearing a whole huge page for.
const WORTHWHILE: usize = HUGE_PAGE / 8;

/// A slice that owns its items. Like a zeroed `Vec`, it takes up memory only where it is used.
#[derive(Debug)]
pub(crate) struct Slab<T> {
    items: Vec<T>,
    /// The items before this one are padding, up to the boundary of a huge page.
    start: usize,
}

impl<const K: usize> Slab<[u32; K]> {
    /// `length` rows of zeros.
    pub(crate) fn zeroed(length: usize) -> Self {
        let size = size_of::<[u32; K]>();
        if length * size < WORTHWHILE {
            return vec![[0; K]; length].into();
        }
        let bytes = (length * size + size).next_multiple_of(HUGE_PAGE);
        let mut items = vec![[0; K]; (bytes + HUGE_PAGE).div_ceil(size)];
        let words = items.as_flattened_mut();
        let padding = words.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        prefer_huge_pages(&mut words[padding / 4..][..bytes / 4]);
        let start = padding.div_ceil(size);
        items.truncate(start + length);
        Self { items, start }
    }
}

impl<T> From<Vec<T>> for Slab<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, start: 0 }
    }
}

impl<T> Deref for Slab<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Slab<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}

impl<T: Clone> Clone for Slab<T> {
    fn clone(&self) -> Self {
        self.to_vec().into()
    }
}

impl<T: PartialEq> PartialEq for Slab<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Slab<T> {}

#[test]
fn a_slab_has_the_length_asked_for() {
    for length in [0, 1, WORTHWHILE / 12 + 1, HUGE_PAGE / 12, HUGE_PAGE / 12 + 1, 500_000] {
        let mut slab = Slab::<[u32; 3]>::zeroed(length);
        assert_eq!(*slab, vec![[0; 3]; length]);
        slab.fill([1, 2, 3]);
        assert_eq!(*slab.clone(), vec![[1, 2, 3]; length]);
    }
}
