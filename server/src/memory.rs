//! The allocator. The system's took two fifths of an action's time, and kept what idle tables had freed.

use std::time::Duration;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Returns to the system what has been freed. Each thread can return only its own.
pub fn give_back() {
    for _ in 0..2 * tokio::runtime::Handle::current().metrics().num_workers() {
        tokio::spawn(async {
            // SAFETY: it takes no pointer, and may be called from any thread.
            unsafe { libmimalloc_sys::mi_collect(true) };
            // Holding this worker a moment leaves the next of these tasks to another.
            std::thread::sleep(Duration::from_millis(1));
        });
    }
}
