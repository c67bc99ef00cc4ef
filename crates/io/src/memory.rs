//! What is asked of the system: huge pages for long lists, and a stack for deep recursion.

use std::hint::black_box;
use std::{panic, thread};

/// The size of a huge page, in bytes.
pub const HUGE_PAGE: usize = 2 << 20;
/// Only what is used counts as memory.
const STACK: usize = 1 << 30;

/// Asks for huge pages wherever one fits in `memory`, on a system that has them. Touching a fresh
/// 4 kB page costs more than filling it with parsed numbers.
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

/// Runs `work` on the largest stack that can be had, or else on the usual one.
pub(crate) fn with_large_stack<T: Send>(work: &(dyn Fn() -> T + Sync)) -> T {
    // Where addresses are limited, a third of them at least is left for the heap.
    let fits = |size: &usize| black_box(&mut Vec::<u8>::new()).try_reserve(size / 2 * 3).is_ok();
    thread::scope(|scope| {
        for size in (0..8).map(|halvings| STACK >> halvings).filter(fits) {
            let builder = thread::Builder::new().name("main".into()).stack_size(size);
            if let Ok(thread) = builder.spawn_scoped(scope, work) {
                return thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            }
        }
        work()
    })
}
