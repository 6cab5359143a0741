//! Sorts a block into masks with vector instructions. This is the only `unsafe` code.
//!
//! It is `unsafe` for three reasons: entering a function that needs a feature of the processor,
//! viewing an array of bytes as vectors, and one empty line of assembly.

#![allow(unsafe_code)]

pub(crate) use arch::{search, supports};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod arch {
    use core::arch::asm;
    use core::arch::x86_64::*;
    use core::mem::transmute;

    use crate::layout1::Triggers;
    use crate::skip::{Anchors, BLOCK, Masks, Skip};

    cpufeatures::new!(has_avx2, "avx2", "bmi1", "popcnt");

    pub(crate) fn supports(skip: Skip) -> bool {
        skip == Skip::Portable || skip == Skip::Avx2 && has_avx2::get()
    }

    /// Searches and returns true, unless it is for the portable code to do.
    #[inline]
    pub(crate) fn search(
        skip: Option<Skip>,
        triggers: &Triggers,
        text: &[u8],
        anchors: &mut Anchors,
    ) -> bool {
        let wanted = matches!(skip, None | Some(Skip::Avx2)) && has_avx2::get();
        if wanted {
            // SAFETY: `has_avx2` found each feature that the function enables.
            unsafe { search_avx2(triggers, text, anchors) };
        }
        wanted
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn search_avx2(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
        // SAFETY: the sizes are equal, and any bits make a vector.
        let nibbles: [[__m128i; 2]; 3] = unsafe { transmute(triggers.nibbles) };
        let nibbles = nibbles.map(|halves| halves.map(|half| _mm256_broadcastsi128_si256(half)));
        let bit_of_nibble = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed());
        let top_bits = |[low, high]: [__m256i; 2]| {
            let bits = |bytes| u64::from(_mm256_movemask_epi8(bytes).cast_unsigned());
            opaque(bits(low) | bits(high) << 32)
        };
        let is_in = |bytes, set: usize| {
            let high_nibbles = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(15));
            let bit = _mm256_shuffle_epi8(bit_of_nibble, high_nibbles);
            // A shuffle gives 0 where the top bit is set, so each table answers for its half.
            let mut row = _mm256_shuffle_epi8(nibbles[set][0], bytes);
            if 1 << set != Triggers::UNLESS_BETWEEN {
                let flipped = _mm256_xor_si256(bytes, _mm256_set1_epi8(i8::MIN));
                row = _mm256_or_si256(row, _mm256_shuffle_epi8(nibbles[set][1], flipped));
            }
            _mm256_cmpeq_epi8(_mm256_and_si256(row, bit), bit)
        };
        let sort = |block: &[u8; BLOCK]| {
            // SAFETY: as above.
            let [low, high]: [__m256i; 2] = unsafe { transmute(*block) };
            let set = |set| top_bits([is_in(low, set), is_in(high, set)]);
            let byte = |byte: u8| {
                let byte = _mm256_set1_epi8(byte.cast_signed());
                top_bits([_mm256_cmpeq_epi8(low, byte), _mm256_cmpeq_epi8(high, byte)])
            };
            Masks {
                sets: [set(0), set(1), set(2)],
                crlf: byte(b'\r') << 1 & byte(b'\n'),
                wide: top_bits([low, high]),
            }
        };
        anchors.search(text, sort);
    }

    /// Hides where a mask came from. LLVM would otherwise turn it back into a vector, a bit at a
    /// time, which makes the search several times slower.
    #[inline(always)]
    fn opaque(mut mask: u64) -> u64 {
        // SAFETY: the assembly is only a comment.
        unsafe { asm!("/* {0} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags)) };
        mask
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod arch {
    use core::arch::aarch64::*;
    use core::mem::transmute;

    use crate::layout1::Triggers;
    use crate::skip::{Anchors, BLOCK, Masks, Skip};

    pub(crate) fn supports(skip: Skip) -> bool {
        matches!(skip, Skip::Neon | Skip::Portable)
    }

    /// Searches and returns true, unless it is for the portable code to do.
    #[inline]
    pub(crate) fn search(
        skip: Option<Skip>,
        triggers: &Triggers,
        text: &[u8],
        anchors: &mut Anchors,
    ) -> bool {
        let wanted = matches!(skip, None | Some(Skip::Neon));
        if wanted {
            // SAFETY: this module is compiled only for targets that have NEON.
            unsafe { search_neon(triggers, text, anchors) };
        }
        wanted
    }

    #[target_feature(enable = "neon")]
    fn search_neon(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
        // SAFETY: the sizes are equal, and any bits make a vector.
        let table: [uint8x16x4_t; 4] = unsafe { transmute(triggers.flags) };
        // A lookup out of range keeps the earlier answer, so each quarter answers for itself.
        let flags_of = |bytes| {
            let quarter =
                |flags, i: u8| vqtbx4q_u8(flags, table[usize::from(i)], vsubq_u8(bytes, vdupq_n_u8(64 * i)));
            (0..4).fold(vdupq_n_u8(0), quarter)
        };
        let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let bits = |hits: [uint8x16_t; 4]| {
            let [a, b, c, d] = hits.map(|hits| vandq_u8(hits, weights));
            let sums = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)))
        };
        let sort = |block: &[u8; BLOCK]| {
            // SAFETY: as above.
            let bytes: [uint8x16_t; 4] = unsafe { transmute(*block) };
            let flags = bytes.map(flags_of);
            let set = |set: u8| bits(flags.map(|flags| vtstq_u8(flags, vdupq_n_u8(1 << set))));
            let byte = |byte: u8| bits(bytes.map(|bytes| vceqq_u8(bytes, vdupq_n_u8(byte))));
            let wide = bits(bytes.map(|bytes| vcgeq_u8(bytes, vdupq_n_u8(0x80))));
            Masks { sets: [set(0), set(1), set(2)], crlf: byte(b'\r') << 1 & byte(b'\n'), wide }
        };
        anchors.search(text, sort);
    }
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")
)))]
mod arch {
    use crate::layout1::Triggers;
    use crate::skip::{Anchors, Skip};

    pub(crate) fn supports(skip: Skip) -> bool {
        skip == Skip::Portable
    }

    pub(crate) fn search(_: Option<Skip>, _: &Triggers, _: &[u8], _: &mut Anchors) -> bool {
        false
    }
}
