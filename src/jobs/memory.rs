//! glibc keeps what a recompute has freed unless it is told otherwise, and a console stays open all day.

/// Once, at the start. Left alone, each thread's heap would keep up to 64 MB that `release_memory` cannot reach.
pub fn keep_little_memory() {
    // SAFETY: no pointers are involved.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 8 << 20);
    }
}

pub(super) fn release_memory() {
    // SAFETY: no pointers are involved.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
