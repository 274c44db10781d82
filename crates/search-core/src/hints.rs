//! Hints to the processor and the operating system. They affect only speed.
//!
//! This is the crate's only `unsafe` code. No hint reads or writes memory, so the code is safe even if a space breaks
//! its contract. `docs/performance.md` measures the gain.

#![allow(unsafe_code)]

/// Starts loading `items[index]` into the cache. The index may be out of bounds.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Asks for a large table to be backed by huge pages, which reduces page faults and TLB misses.
pub(crate) fn use_huge_pages<T>(table: &mut Vec<T>) {
    const PAGE: usize = 4096;
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = table.capacity() * size_of::<T>();
    if bytes < HUGE_PAGE {
        return;
    }
    // The range is rounded outward to whole pages. Advice on part of a mapping would split it, and the allocator could
    // then not grow the table without copying it.
    let slack = table.as_ptr().addr() % PAGE;
    let first_page = table.as_mut_ptr().wrapping_byte_sub(slack);
    #[cfg(target_os = "linux")]
    // SAFETY: this advice changes neither the contents nor the protection of any page. If the
    // kernel rejects it, nothing happens.
    unsafe {
        libc::madvise(first_page.cast(), bytes + slack, libc::MADV_HUGEPAGE);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = first_page;
}
