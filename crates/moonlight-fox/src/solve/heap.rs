//! A radix heap: a priority queue for times that never fall below the last one taken out.
//!
//! Times are read as digits in base 64. An entry waits at the highest digit in which its time
//! differs from the present, and moves to a lower digit only when the present gets there.

const BITS: usize = 6;
const BASE: usize = 1 << BITS;
const DIGITS: usize = 64usize.div_ceil(BITS);

pub(super) struct Heap {
    now: u64,
    /// Times and states, by the place and the value of that digit.
    buckets: Vec<Vec<(u64, u32)>>,
    /// For each place, a bit for each bucket that has entries.
    filled: [u64; DIGITS],
}

impl Heap {
    pub(super) fn new() -> Self {
        Self { now: 0, buckets: vec![Vec::new(); DIGITS * BASE], filled: [0; DIGITS] }
    }

    #[inline]
    pub(super) fn push(&mut self, time: u64, state: u32) {
        let place = ((time ^ self.now) | 1).ilog2() as usize / BITS;
        let digit = (time >> (place * BITS)) as usize % BASE;
        self.buckets[place * BASE + digit].push((time, state));
        self.filled[place] |= 1 << digit;
    }

    /// Takes out the earliest entry that `best` has not outdated. An empty heap starts again at 0.
    #[inline]
    pub(super) fn pop(&mut self, best: &[u64]) -> Option<(u64, usize)> {
        while let Some(place) = self.filled.iter().position(|&filled| filled != 0) {
            let digit = self.filled[place].trailing_zeros() as usize;
            let index = place * BASE + digit;
            let bucket = &mut self.buckets[index];
            if place == 0 || bucket.len() == 1 {
                let (time, state) = bucket.pop().expect("the bucket is marked as filled");
                self.filled[place] ^= u64::from(bucket.is_empty()) << digit;
                if best[state as usize] == time {
                    self.now = time;
                    return Some((time, state as usize));
                }
            } else {
                self.filled[place] ^= 1 << digit;
                self.now = bucket[0].0 >> (place * BITS) << (place * BITS);
                while let Some((time, state)) = self.buckets[index].pop() {
                    if best[state as usize] == time {
                        self.push(time, state);
                    }
                }
            }
        }
        self.now = 0;
        None
    }
}
