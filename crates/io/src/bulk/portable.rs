//! The fast paths for any processor.

use std::ops::RangeInclusive;

use super::Run;

/// The value and the length of the digits that `text` begins with, all eight bytes at once.
#[inline]
pub(super) fn leading_digits(text: &[u8; 8]) -> (u32, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*text) ^ (0x30 * EACH_BYTE);
    // Adding 0x76 carries into a byte's top bit if it is over 9.
    let others = (digits | digits.wrapping_add(0x76 * EACH_BYTE)) & (0x80 * EACH_BYTE);
    let length = others.trailing_zeros() / 8;
    let padded = digits.unbounded_shl(64 - 8 * length);
    let pairs = (padded.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    ((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, length as usize)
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
    let mut end = usize::from(text.first() == Some(&b'\r'));
    for field in 0..K {
        let [gap, digits @ ..] = text.get(end..)?.first_chunk::<9>()?;
        let (value, length) = leading_digits(digits);
        let wanted = if field == 0 { b'\n' } else { b' ' };
        if *gap != wanted || length == 0 || !ranges[field].contains(&value) {
            return None;
        }
        record[field] = value;
        end += 1 + length;
    }
    matches!(text.get(end)?, b'\r' | b'\n').then_some(end)
}
