/// glibc keeps what is freed for later use, unless it is asked not to.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and does its own locking.
    unsafe {
        nix::libc::malloc_trim(0);
    }
}
