//! The fast paths for x86-64 with AVX2. They return `None` on a processor without it.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;

use super::Run;

fn supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn digits(text: &[u8], range: &RangeInclusive<i8>, out: &mut [i8]) -> Option<Run> {
    // SAFETY: the processor has the features that the function is compiled for.
    (text.first() == Some(&b' ') && supported()).then(|| unsafe { digit_blocks(text, range, out) })
}

pub(super) fn lines<const K: usize>(
    text: &[u8],
    ranges: &[RangeInclusive<u32>; K],
    out: &mut [[u32; K]],
) -> Option<Run> {
    // SAFETY: the processor has the features that the function is compiled for.
    ((1..=4).contains(&K) && supported()).then(|| unsafe { whole_lines(text, ranges, out) })
}

#[inline]
fn load(bytes: &[u8]) -> __m256i {
    let bytes: [u8; 32] = *bytes.first_chunk().expect("the caller has 32 bytes");
    // SAFETY: both types are 32 bytes of plain data.
    unsafe { transmute(bytes) }
}

#[inline]
fn lanes(vector: __m256i) -> [u64; 4] {
    // SAFETY: both types are 32 bytes of plain data.
    unsafe { transmute(vector) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn equals(bytes: __m256i, byte: u8) -> __m256i {
    _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8))
}

/// Each byte's value as a digit, and whether it is one.
#[inline]
#[target_feature(enable = "avx2")]
fn as_digits(bytes: __m256i) -> (__m256i, __m256i) {
    let values = _mm256_sub_epi8(bytes, _mm256_set1_epi8(b'0' as i8));
    (values, _mm256_cmpeq_epi8(values, _mm256_min_epu8(values, _mm256_set1_epi8(9))))
}

/// For each set of eight bytes, the shuffle that moves its members to the front.
static GATHER: [i64; 256] = {
    let mut table = [0; 256];
    let mut set = 1;
    while set < 256 {
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as i64;
        set += 1;
    }
    table
};

/// Checks 32 bytes at a time against their neighbours, then squeezes the digits together.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn digit_blocks(text: &[u8], range: &RangeInclusive<i8>, out: &mut [i8]) -> Run {
    let (least, most) = (_mm256_set1_epi8(*range.start()), _mm256_set1_epi8(*range.end()));
    let (mut checked, mut items) = (0, 0);
    while let Some(block) = text[checked..].first_chunk::<34>()
        && let Some(slots) = out[items..].first_chunk_mut::<16>()
    {
        let (before, here, after) = (load(block), load(&block[1..]), load(&block[2..]));
        let (size, is_digit) = as_digits(here);
        let negative = equals(before, b'-');
        let value = _mm256_sub_epi8(_mm256_xor_si256(size, negative), negative);

        let outside =
            _mm256_or_si256(_mm256_cmpgt_epi8(least, value), _mm256_cmpgt_epi8(value, most));
        let digit = _mm256_andnot_si256(outside, _mm256_and_si256(is_digit, equals(after, b' ')));
        let sign = _mm256_and_si256(equals(here, b'-'), as_digits(after).1);
        let clean = _mm256_or_si256(_mm256_or_si256(digit, sign), equals(here, b' '));
        if _mm256_movemask_epi8(clean) != -1 {
            break;
        }

        // No two digits touch, so adding neighbours loses nothing and halves the bytes to move.
        let ones = _mm256_set1_epi8(1);
        let values = _mm256_maddubs_epi16(ones, _mm256_and_si256(value, digit));
        let halved = _mm256_packs_epi16(values, _mm256_maddubs_epi16(ones, digit));
        let [_, low, _, high] = _mm256_movemask_epi8(halved).to_le_bytes();
        let shuffle = _mm256_setr_epi64x(GATHER[usize::from(low)], 0, GATHER[usize::from(high)], 0);
        let [first, _, second, _] = lanes(_mm256_shuffle_epi8(halved, shuffle));
        let split = low.count_ones() as usize;
        slots[..8].copy_from_slice(&first.to_le_bytes().map(u8::cast_signed));
        slots[split..][..8].copy_from_slice(&second.to_le_bytes().map(u8::cast_signed));
        items += split + high.count_ones() as usize;
        checked += 32;
    }
    let last_digit = text[..=checked].iter().rposition(u8::is_ascii_digit);
    Run { bytes: last_digit.map_or(0, |index| index + 1), items }
}

/// Finds a line's separators in one comparison, then converts its numbers side by side.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn whole_lines<const K: usize>(
    text: &[u8],
    ranges: &[RangeInclusive<u32>; K],
    out: &mut [[u32; K]],
) -> Run {
    let line_end: &[u8] = if text.first() == Some(&b'\r') { b"\r\n" } else { b"\n" };
    if !text.starts_with(line_end) {
        return Run::default();
    }
    let (ending, ending_mask) = if line_end.len() == 2 { (0x0A0D, 0xFFFF) } else { (0x0A, 0xFF) };
    let (mut start, mut items) = (line_end.len(), 0);
    for record in out {
        let Some(line) = text[start..].first_chunk::<48>() else { break };
        let mut gaps = !_mm256_movemask_epi8(as_digits(load(line)).1) as u32;
        let (mut words, mut clean, mut next) = ([0; 4], true, 0);
        for (field, word) in words.iter_mut().enumerate().take(K) {
            let end = gaps.trailing_zeros() as usize;
            let length = end.wrapping_sub(next);
            let bytes = u64::from_le_bytes(*line[next..].first_chunk().expect("next <= 33"));
            *word = bytes.wrapping_shl((8 * length as u32).wrapping_neg()) as i64;
            let after = u16::from_le_bytes([line[end], line[end + 1]]);
            clean &= (1..=8).contains(&length);
            clean &= if field + 1 < K { line[end] == b' ' } else { after & ending_mask == ending };
            (next, gaps) = (end + 1, gaps & gaps.wrapping_sub(1));
        }
        let numbers = convert(_mm256_setr_epi64x(words[0], words[1], words[2], words[3]));
        for field in 0..K {
            record[field] = numbers[field];
            clean &= ranges[field].contains(&numbers[field]);
        }
        if !clean {
            break;
        }
        start += next - 1 + line_end.len();
        items += 1;
    }
    Run { bytes: start - line_end.len(), items }
}

/// The values of four numbers of eight digits each.
#[inline]
#[target_feature(enable = "avx2")]
fn convert(text: __m256i) -> [u32; 4] {
    let digits = _mm256_and_si256(text, _mm256_set1_epi8(0x0F));
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    let packed = _mm256_packus_epi32(fours, fours);
    let [low, _, high, _] = lanes(_mm256_madd_epi16(packed, _mm256_set1_epi32(1 << 16 | 10_000)));
    [low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32]
}
