//! Sorts a block with AVX-512, which looks up whole bytes and lists bits without a loop.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::hints::fetch_ahead;
use crate::anchors::{Anchors, BLOCK, Masks};
use crate::tables::Triggers;

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,popcnt,bmi1")]
pub(super) fn search(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
    // SAFETY: the sizes are equal, and any bits make a vector.
    let vector = |bytes: &[u8; BLOCK]| unsafe { transmute::<[u8; BLOCK], __m512i>(*bytes) };
    let table = |quarter: usize| vector(&triggers.flags.as_chunks().0[quarter]);
    let sort = |block: &[u8; BLOCK]| {
        fetch_ahead(block);
        let bytes = vector(block);
        let wide = _mm512_movepi8_mask(bytes);
        let flags = _mm512_mask_blend_epi8(
            wide,
            _mm512_permutex2var_epi8(table(0), bytes, table(1)),
            _mm512_permutex2var_epi8(table(2), bytes, table(3)),
        );
        let set = |set: u8| _mm512_test_epi8_mask(flags, _mm512_set1_epi8(1 << set));
        let byte = |byte: u8| _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(byte.cast_signed()));
        let leads = _mm512_test_epi8_mask(bytes, _mm512_set1_epi8(0x40));
        Masks { sets: [set(0), set(1), set(2)], returns: byte(b'\r'), feeds: byte(b'\n'), wide, leads }
    };
    let places = vector(&core::array::from_fn(|place| place as u8));
    let list = |bits: u64, base: u16, offsets: &mut [u16; BLOCK]| {
        let places = _mm512_maskz_compress_epi8(bits, places);
        let widen = |half| {
            let offsets = _mm512_add_epi16(_mm512_cvtepu8_epi16(half), _mm512_set1_epi16(base.cast_signed()));
            // SAFETY: the sizes are equal, and any bits make numbers.
            unsafe { transmute::<__m512i, [u16; BLOCK / 2]>(offsets) }
        };
        let (first, second) = offsets.split_at_mut(BLOCK / 2);
        first.copy_from_slice(&widen(_mm512_castsi512_si256(places)));
        if bits.count_ones() as usize > first.len() {
            second.copy_from_slice(&widen(_mm512_extracti64x4_epi64::<1>(places)));
        }
    };
    anchors.search(text, sort, list);
}
