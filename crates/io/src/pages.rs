//! Huge pages. Touching a fresh 4 kB page costs more than filling it with parsed numbers.

/// The size of one.
pub const HUGE_PAGE: usize = 2 << 20;

/// Asks for them wherever one fits in `memory`, on a system that has them.
#[allow(unsafe_code, unused_variables)]
pub fn prefer_huge_pages<T>(memory: &mut [T]) {
    let padding = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(memory).saturating_sub(padding) / HUGE_PAGE * HUGE_PAGE;
    #[cfg(target_os = "linux")]
    if length > 0 {
        const MADV_HUGEPAGE: i32 = 14;
        unsafe extern "C" {
            fn madvise(address: *mut u8, length: usize, advice: i32) -> i32;
        }
        // SAFETY: the range is borrowed, and this advice changes nothing in it.
        unsafe { madvise(memory.as_mut_ptr().cast::<u8>().add(padding), length, MADV_HUGEPAGE) };
    }
}
