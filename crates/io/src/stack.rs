//! Room for deep recursion.

use std::{panic, thread};

/// Only what is used counts as memory.
const STACK: usize = 1 << 30;

/// Runs `work` on a large stack, or on the usual one if that is refused.
pub(crate) fn with_large_stack<T: Send>(work: &(dyn Fn() -> T + Sync)) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("main".into()).stack_size(STACK);
        match builder.spawn_scoped(scope, work) {
            Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => work(),
        }
    })
}
