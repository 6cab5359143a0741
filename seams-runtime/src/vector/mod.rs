//! Sorts a block into masks with vector instructions. This is the only `unsafe` code.
//!
//! It is `unsafe` for four reasons: entering a function that needs a feature of the processor,
//! viewing an array of bytes as vectors, a prefetch, and one empty line of assembly.

#![allow(unsafe_code)]

// These stand outside `cfg_select!`, where rustfmt would not find them.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;

use crate::layout1::Triggers;
use crate::skip::{Anchors, Skip, search_portably};

core::cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => {
        cpufeatures::new!(has_avx2, "avx2", "bmi1", "popcnt");
        cpufeatures::new!(has_avx512, "avx512f", "avx512bw", "avx512vbmi", "avx512vbmi2", "popcnt");

        #[inline]
        fn vector_search(skip: Skip) -> Option<Search> {
            match skip {
                Skip::Avx512 if has_avx512::get() => Some(avx512::search),
                Skip::Avx2 if has_avx2::get() => Some(avx2::search),
                _ => None,
            }
        }

        /// Hides where a mask came from. LLVM would otherwise turn it back into a vector, a bit at a
        /// time, which makes the search several times slower.
        #[inline(always)]
        fn opaque(mut mask: u64) -> u64 {
            // SAFETY: the assembly is only a comment.
            unsafe { core::arch::asm!("/* {0} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags)) };
            mask
        }
    }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        #[inline]
        fn vector_search(skip: Skip) -> Option<Search> {
            (skip == Skip::Neon).then_some(neon::search)
        }
    }
    _ => {
        fn vector_search(_: Skip) -> Option<Search> {
            None
        }
    }
}

/// A search that needs a feature of the processor.
type Search = unsafe fn(&Triggers, &[u8], &mut Anchors);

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

pub(crate) fn supports(skip: Skip) -> bool {
    skip == Skip::Portable || vector_search(skip).is_some()
}

/// Searches in the fastest way there is, unless `skip` names one.
#[inline]
pub(crate) fn search(skip: Option<Skip>, triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
    match skip.map_or_else(|| Skip::ALL.into_iter().find_map(vector_search), vector_search) {
        // SAFETY: `vector_search` gives only searches whose features this processor has.
        Some(search) => unsafe { search(triggers, text, anchors) },
        None => search_portably(triggers, text, anchors),
    }
}
