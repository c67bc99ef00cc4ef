//! The fast paths for x86-64 with AVX2. They return `None` on a processor without it.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::RangeInclusive;

use super::portable::Run;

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
    run: Run,
) -> Option<Run> {
    if !(1..=4).contains(&K)
        || run.bytes < 8
        || ranges.iter().any(RangeInclusive::is_empty)
        || !supported()
    {
        return None;
    }
    let read = match text[run.bytes..] {
        [b'\n', ..] => whole_lines::<K, 1>,
        [b'\r', b'\n', ..] => whole_lines::<K, 2>,
        _ => return None,
    };
    // SAFETY: the processor has the features that the function is compiled for.
    Some(unsafe { read(text, ranges, out, run) })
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
fn quarters(vector: __m128i) -> [u32; 4] {
    // SAFETY: both types are 16 bytes of plain data.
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
    while let Some(block) = text[checked..].first_chunk::<34>() {
        let Some(slots) = out[items..].first_chunk_mut::<16>() else { break };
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

/// Finds the separators of three lines in one comparison, so that the lines do not wait for each
/// other, and converts each line's numbers side by side. It goes on from `run`, which must have
/// come at least eight bytes, because each number is read as the eight bytes that end with it.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn whole_lines<const K: usize, const LINE_END: usize>(
    text: &[u8],
    ranges: &[RangeInclusive<u32>; K],
    out: &mut [[u32; K]],
    mut run: Run,
) -> Run {
    let limits = |limit: fn(&RangeInclusive<u32>) -> &u32| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|field| ranges.get(field).map_or(0, |r| *limit(r)));
        _mm_setr_epi32(a as i32, b as i32, c as i32, d as i32)
    };
    let (least, most) = (limits(RangeInclusive::start), limits(RangeInclusive::end));

    while let Some(window) = text[run.bytes + LINE_END - 8..].first_chunk::<80>() {
        let Some(records) = out[run.items..].first_chunk_mut::<3>() else { break };
        let digits = |half: &[u8]| u64::from(_mm256_movemask_epi8(as_digits(load(half)).1) as u32);
        let mut gaps = !(digits(&window[8..]) | digits(&window[40..]) << 32);
        let start = run;
        'lines: for record in records {
            let (mut words, mut end) = ([i64::from_le_bytes(*b"       0"); 4], 0);
            for (field, word) in words.iter_mut().enumerate().take(K) {
                end = gaps.trailing_zeros() as usize;
                let gap = if field + 1 < K { b" " } else { &b"\r\n"[2 - LINE_END..] };
                if !window[8 + end..].starts_with(gap) {
                    break 'lines;
                }
                *word = i64::from_le_bytes(*window[end..].first_chunk().expect("end <= 64"));
                gap.iter().for_each(|_| gaps &= gaps.wrapping_sub(1));
            }
            let Some(numbers) = convert(words) else { break };
            let clamped = _mm_max_epu32(least, _mm_min_epu32(numbers, most));
            if end + LINE_END > 64 || _mm_movemask_epi8(_mm_cmpeq_epi32(numbers, clamped)) != 0xFFFF
            {
                break;
            }
            record.copy_from_slice(&quarters(numbers)[..K]);
            run = Run { bytes: start.bytes + LINE_END + end, items: run.items + 1 };
        }
        if run == start {
            break;
        }
    }
    run
}

/// The numbers that four words of text end with, if each has one to seven digits.
#[inline]
#[target_feature(enable = "avx2")]
fn convert([a, b, c, d]: [i64; 4]) -> Option<__m128i> {
    let (values, is_digit) = as_digits(_mm256_setr_epi64x(a, b, c, d));
    // Keep the digits that have only digits after them.
    let mut before = _mm256_xor_si256(is_digit, _mm256_set1_epi8(-1));
    before = _mm256_or_si256(before, _mm256_srli_epi64::<8>(before));
    before = _mm256_or_si256(before, _mm256_srli_epi64::<16>(before));
    before = _mm256_or_si256(before, _mm256_srli_epi64::<32>(before));
    if _mm256_movemask_epi8(before) as u32 & 0x8181_8181 != 0x0101_0101 {
        return None;
    }
    let digits = _mm256_andnot_si256(before, values);
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    let packed =
        _mm_packus_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256::<1>(fours));
    Some(_mm_madd_epi16(packed, _mm_set1_epi32(1 << 16 | 10_000)))
}
