//! Hints to the processor and the compiler, which change no result.

/// How far [`fetch_ahead`] reaches: further than a batch of prose does.
pub(crate) const AHEAD: usize = 4096;

/// Has later text come from memory while `block` is decided.
#[inline(always)]
pub(crate) fn fetch_ahead(block: &[u8]) {
    let _later = block.as_ptr().wrapping_add(AHEAD);
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE, and a prefetch of any address is only a hint.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_later.cast());
    }
}
