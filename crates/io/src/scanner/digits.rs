//! The fast path for one integer in clean text.
//!
//! The ends of all the tokens in 64 bytes are found at once, so that a token's place does not wait
//! for the value of the one before it. Sixteen digits are then checked and converted at once.

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use scalar::*;
#[cfg(target_arch = "x86_64")]
pub(crate) use sse2::*;

/// The value of the last `length` bytes of `text`, if they are digits that fit.
#[inline(always)]
pub(crate) fn value(text: &[u8; 32], length: usize) -> Option<i64> {
    let (high, low) = (text.first_chunk()?, text.last_chunk()?);
    match length {
        1..=16 => Some(sixteen_digits(low, length)? as i64),
        17..=19 => {
            let high = sixteen_digits(high, length - 16)?;
            (high * 10u64.pow(16) + sixteen_digits(low, 16)?).try_into().ok()
        }
        _ => None,
    }
}

/// The value of eight bytes from 0 to 9, the first in the lowest, and the top bit of each that is more.
#[inline(always)]
pub(crate) fn eight_digits(word: u64) -> (u64, u64) {
    // Adding 0x76 carries into a byte's top bit if it is over 9.
    let others = (word | word.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, others)
}

/// For any processor.
#[cfg(any(test, not(target_arch = "x86_64")))]
mod scalar {
    /// A bit for each byte that is a space, a tab or a line end.
    pub(crate) fn gaps(text: &[u8; 64]) -> u64 {
        let is_gap = |byte: &u8| u64::from(matches!(byte, b' ' | b'\t'..=b'\r'));
        text.iter().rev().fold(0, |bits, byte| bits << 1 | is_gap(byte))
    }

    #[inline(always)]
    pub(crate) fn sixteen_digits(text: &[u8; 16], length: usize) -> Option<u64> {
        let values = u128::from_le_bytes(text.map(|byte| byte ^ b'0'));
        let wanted = values & u128::MAX << (128 - 8 * length);
        let (high, others) = super::eight_digits(wanted as u64);
        let (low, more) = super::eight_digits((wanted >> 64) as u64);
        (others | more == 0).then_some(high * 100_000_000 + low)
    }
}

/// Every x86-64 processor has these instructions.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2 {
    use std::arch::x86_64::*;

    /// From index `n` on, it masks all but the last `n` of 16 bytes.
    const LAST: [[u8; 16]; 2] = [[0; 16], [0xFF; 16]];

    #[inline(always)]
    fn load(bytes: &[u8; 16]) -> __m128i {
        // SAFETY: it reads exactly those bytes, at any alignment.
        unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
    }

    #[inline]
    pub(crate) fn gaps(text: &[u8; 64]) -> u64 {
        // SAFETY: SSE2 is always there.
        text.as_chunks().0.iter().rev().fold(0, |bits, chunk| unsafe {
            let is_space = _mm_cmpeq_epi8(load(chunk), _mm_set1_epi8(b' ' as i8));
            // This moves the bytes 9 to 13 to the top of the signed range.
            let moved = _mm_add_epi8(load(chunk), _mm_set1_epi8(114));
            let is_gap = _mm_or_si128(is_space, _mm_cmpgt_epi8(moved, _mm_set1_epi8(122)));
            bits << 16 | _mm_movemask_epi8(is_gap) as u64
        })
    }

    #[inline(always)]
    pub(crate) fn sixteen_digits(text: &[u8; 16], length: usize) -> Option<u64> {
        let wanted = load(LAST.as_flattened()[length..].first_chunk()?);
        // SAFETY: SSE2 is always there.
        unsafe {
            let digits = _mm_and_si128(_mm_xor_si128(load(text), _mm_set1_epi8(0x30)), wanted);
            let others = _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x76)));
            let pairs = _mm_srli_epi16::<8>(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)));
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            let eights =
                _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10_000));
            let both = _mm_cvtsi128_si64(eights) as u64;
            (others == 0).then_some((both & 0xFFFF_FFFF) * 100_000_000 + (both >> 32))
        }
    }
}

#[cfg(test)]
#[test]
fn every_path_agrees_with_plain_parsing() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100_000 {
        let mut byte = || match rng.u8(..40) {
            0 => rng.u8(..),
            1 => b" \n\r/:"[rng.usize(..5)],
            _ => rng.u8(b'0'..=b'9'),
        };
        let text: [u8; 64] = std::array::from_fn(|_| byte());
        assert_eq!(gaps(&text), scalar::gaps(&text));
        let length = rng.usize(..22);
        let token = &text[64 - length..];
        let is_number = length < 20 && token.iter().all(u8::is_ascii_digit);
        let parsed = str::from_utf8(token).ok().filter(|_| is_number).and_then(|t| t.parse().ok());
        assert_eq!(
            value(text.last_chunk().unwrap(), length),
            parsed.and_then(|v: u64| v.try_into().ok())
        );
        if (1..=16).contains(&length) {
            assert_eq!(scalar::sixteen_digits(text.last_chunk().unwrap(), length), parsed);
        }
    }
}
