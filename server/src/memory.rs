//! The allocator. The system's took two fifths of an action's time, and kept what idle tables had freed.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Returns to the system what has been freed.
pub fn give_back() {
    // SAFETY: it takes no pointer, and may be called from any thread.
    unsafe { libmimalloc_sys::mi_collect(true) }
}
