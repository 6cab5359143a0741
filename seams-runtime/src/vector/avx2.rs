//! Sorts a block with AVX2, by looking up each byte's two nibbles.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::hints::fetch_ahead;
use crate::anchors::{Anchors, BLOCK, Masks, list_bits};
use crate::tables::Triggers;

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn search(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
    // SAFETY: the sizes are equal, and any bits make a vector.
    let nibbles: [[__m128i; 2]; 3] = unsafe { transmute(triggers.nibbles) };
    let nibbles = nibbles.map(|halves| halves.map(|half| _mm256_broadcastsi128_si256(half)));
    let bit_of_nibble = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed());
    let top_bits = |[low, high]: [__m256i; 2]| {
        let bits = |bytes| u64::from(_mm256_movemask_epi8(bytes).cast_unsigned());
        bits(low) | bits(high) << 32
    };
    let is_in = |bytes, set: usize| {
        let high_nibbles = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(15));
        let bit = _mm256_shuffle_epi8(bit_of_nibble, high_nibbles);
        // A shuffle gives 0 where the top bit is set, so each table answers for its half.
        let flipped = _mm256_xor_si256(bytes, _mm256_set1_epi8(i8::MIN));
        let row = _mm256_or_si256(
            _mm256_shuffle_epi8(nibbles[set][0], bytes),
            _mm256_shuffle_epi8(nibbles[set][1], flipped),
        );
        _mm256_cmpeq_epi8(_mm256_and_si256(row, bit), bit)
    };
    let sort = |block: &[u8; BLOCK]| {
        fetch_ahead(block);
        // SAFETY: as above.
        let [low, high]: [__m256i; 2] = unsafe { transmute(*block) };
        let set = |set| top_bits([is_in(low, set), is_in(high, set)]);
        let byte = |byte: u8| {
            let byte = _mm256_set1_epi8(byte.cast_signed());
            top_bits([_mm256_cmpeq_epi8(low, byte), _mm256_cmpeq_epi8(high, byte)])
        };
        Masks {
            sets: [set(0), set(1), set(2)],
            returns: byte(b'\r'),
            feeds: byte(b'\n'),
            wide: top_bits([low, high]),
            leads: top_bits([_mm256_add_epi8(low, low), _mm256_add_epi8(high, high)]),
        }
    };
    anchors.search(text, sort, list_bits);
}
