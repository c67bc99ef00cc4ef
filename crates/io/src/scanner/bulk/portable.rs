//! The fast paths for any processor.

use std::ops::RangeInclusive;

/// How far a fast path came. It always stops right after a value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub bytes: usize,
    pub items: usize,
}

impl Run {
    pub(super) fn then(self, next: Self) -> Self {
        Self { bytes: self.bytes + next.bytes, items: self.items + next.items }
    }
}

pub(super) fn digits(text: &[u8], range: &RangeInclusive<i8>, out: &mut [i8]) -> Run {
    let mut run = Run::default();
    for slot in out {
        let Some(next @ [b' ', first, ..]) = text[run.bytes..].first_chunk::<4>() else { break };
        let sign = usize::from(*first == b'-');
        let digit = next[1 + sign].wrapping_sub(b'0');
        let value = (digit as i8).wrapping_mul(1 - 2 * sign as i8);
        if digit > 9 || next[2 + sign] != b' ' || !range.contains(&value) {
            break;
        }
        *slot = value;
        run = run.then(Run { bytes: 2 + sign, items: 1 });
    }
    run
}

pub(super) fn lines<const K: usize>(
    text: &[u8],
    ranges: &[RangeInclusive<u32>; K],
    out: &mut [[u32; K]],
) -> Run {
    let mut run = Run::default();
    for record in out {
        let Some(bytes) = line(&text[run.bytes..], ranges, record) else { break };
        run = run.then(Run { bytes, items: 1 });
    }
    run
}

#[inline]
fn line<const K: usize>(
    text: &[u8],
    ranges: &[RangeInclusive<u32>; K],
    record: &mut [u32; K],
) -> Option<usize> {
    use crate::scanner::digits::eight_digits;

    let mut end = usize::from(text.first() == Some(&b'\r'));
    for field in 0..K {
        let [gap, digits @ ..] = text.get(end..)?.first_chunk::<9>()?;
        let word = u64::from_le_bytes(*digits) ^ 0x3030_3030_3030_3030;
        let (_, others) = eight_digits(word);
        let length = others.trailing_zeros() / 8;
        let value = eight_digits(word.unbounded_shl(64 - 8 * length)).0 as u32;
        let wanted = if field == 0 { b'\n' } else { b' ' };
        if *gap != wanted || length == 0 || !ranges[field].contains(&value) {
            return None;
        }
        record[field] = value;
        end += 1 + length as usize;
    }
    matches!(text.get(end)?, b'\r' | b'\n').then_some(end)
}
