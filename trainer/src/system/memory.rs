//! Tunes the allocator for long work.

/// Each training step frees and takes again a gigabyte, and the kernel would spend a sixth of the time clearing it.
pub fn keep_freed_pages() {
    // SAFETY: the option is a number that mimalloc reads anew whenever it frees.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, -1) };
}
