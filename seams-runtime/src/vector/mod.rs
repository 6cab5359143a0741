//! Sorts a block into masks with vector instructions. This is the only `unsafe` code.
//!
//! It is `unsafe` for three reasons: entering a function that needs a feature of the processor,
//! viewing an array of bytes as vectors, and a prefetch.

#![allow(unsafe_code)]

// These stand outside `cfg_select!`, where rustfmt would not find them.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
pub(crate) mod hints;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use crate::anchors::Anchors;
use crate::tables::Triggers;

/// A way to search. All give the same anchors; choosing one is for tests and benchmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skip {
    /// x86-64 with AVX-512 and its byte instructions, VBMI and VBMI2.
    Avx512,
    /// x86-64 with AVX2.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// Any processor.
    Portable,
    /// WebAssembly with its vector instructions.
    Simd128,
}

impl Skip {
    const ALL: [Self; 5] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Portable];

    /// The ways that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&skip| skip == Self::Portable || vector_search(skip).is_some())
    }
}

core::cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => {
        cpufeatures::new!(has_avx2, "avx2", "bmi1", "popcnt");
        cpufeatures::new!(has_avx512, "avx512f", "avx512bw", "avx512vbmi", "avx512vbmi2", "bmi1", "popcnt");

        #[inline]
        fn vector_search(skip: Skip) -> Option<Search> {
            match skip {
                Skip::Avx512 if has_avx512::get() => Some(avx512::search),
                Skip::Avx2 if has_avx2::get() => Some(avx2::search),
                _ => None,
            }
        }
    }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
        #[inline]
        fn vector_search(skip: Skip) -> Option<Search> {
            (skip == Skip::Neon).then_some(neon::search)
        }
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        #[inline]
        fn vector_search(skip: Skip) -> Option<Search> {
            (skip == Skip::Simd128).then_some(simd128::search)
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

/// Searches in the fastest way there is, unless `skip` names one.
#[inline]
pub(crate) fn search(skip: Option<Skip>, triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
    match skip.map_or_else(|| Skip::ALL.into_iter().find_map(vector_search), vector_search) {
        // SAFETY: `vector_search` gives only searches whose features this processor has.
        Some(search) => unsafe { search(triggers, text, anchors) },
        None => portable::search(triggers, text, anchors),
    }
}
