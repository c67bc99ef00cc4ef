//! Fast paths for clean text. Each takes as much as it is sure of, and leaves the rest to the
//! scanner's general code, which also makes every error.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use portable::Run;

/// Reads one-digit values in `range`, each between spaces and perhaps with a minus sign.
pub(super) fn digits(text: &[u8], range: &RangeInclusive<i8>, out: &mut [i8]) -> Run {
    let run = Run::default();
    #[cfg(target_arch = "x86_64")]
    let run = avx2::digits(text, range, out).unwrap_or(run);
    run.then(portable::digits(&text[run.bytes..], range, &mut out[run.items..]))
}

/// Reads lines of `K` numbers of up to eight digits, with one space between them. The text
/// begins with the line end before the first.
pub(super) fn lines<const K: usize>(
    text: &[u8],
    ranges: &[RangeInclusive<u32>; K],
    out: &mut [[u32; K]],
) -> Run {
    // The vector code looks behind each number, so it needs a few lines to go before it.
    let first_few = out.len().min(4);
    let run = portable::lines(text, ranges, &mut out[..first_few]);
    #[cfg(target_arch = "x86_64")]
    let run = avx2::lines(text, ranges, out, run).unwrap_or(run);
    run.then(portable::lines(&text[run.bytes..], ranges, &mut out[run.items..]))
}
