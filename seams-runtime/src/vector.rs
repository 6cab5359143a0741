//! Sorts a block into masks with vector instructions. This is the only `unsafe` code.
//!
//! It is `unsafe` for two reasons: entering a function that needs a feature of the processor,
//! and viewing an array of bytes as vectors.

#![allow(unsafe_code)]

pub(crate) use arch::{search, supports};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod arch {
    use core::arch::x86_64::*;
    use core::mem::transmute;

    use crate::layout1::Triggers;
    use crate::skip::{Anchors, BLOCK, Masks, Skip, list_bits};

    cpufeatures::new!(has_avx2, "avx2", "bmi1", "popcnt");
    cpufeatures::new!(has_avx512, "avx512f", "avx512bw", "avx512vbmi", "avx512vbmi2", "bmi1", "popcnt");

    pub(crate) fn supports(skip: Skip) -> bool {
        match skip {
            Skip::Avx512 => has_avx512::get(),
            Skip::Avx2 => has_avx2::get(),
            Skip::Neon => false,
            Skip::Portable => true,
        }
    }

    /// Searches and returns true, unless it is for the portable code to do.
    #[inline]
    pub(crate) fn search(
        skip: Option<Skip>,
        triggers: &Triggers,
        text: &[u8],
        anchors: &mut Anchors,
    ) -> bool {
        match skip {
            // SAFETY: the guard found each feature that the function enables.
            None | Some(Skip::Avx512) if has_avx512::get() => unsafe {
                search_avx512(triggers, text, anchors)
            },
            // SAFETY: as above.
            None | Some(Skip::Avx2) if has_avx2::get() => unsafe { search_avx2(triggers, text, anchors) },
            _ => return false,
        }
        true
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn search_avx2(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
        // SAFETY: the sizes are equal, and any bits make a vector.
        let nibbles: [[__m128i; 2]; 4] = unsafe { transmute(triggers.nibbles) };
        let nibbles =
            nibbles.map(|[low, high]| [_mm256_broadcastsi128_si256(low), _mm256_broadcastsi128_si256(high)]);
        let bit_of_nibble = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64.cast_signed());
        let top_bits = |bytes| u64::from(_mm256_movemask_epi8(bytes).cast_unsigned());
        let equal = |a, b| top_bits(_mm256_cmpeq_epi8(a, b));
        let members = |bytes, [ascii, others]: [__m256i; 2]| {
            let high_nibbles = _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), _mm256_set1_epi8(15));
            let bit = _mm256_shuffle_epi8(bit_of_nibble, high_nibbles);
            // A shuffle gives 0 where the top bit is set, so each table answers for its half.
            let flipped = _mm256_xor_si256(bytes, _mm256_set1_epi8(i8::MIN));
            let row =
                _mm256_or_si256(_mm256_shuffle_epi8(ascii, bytes), _mm256_shuffle_epi8(others, flipped));
            equal(_mm256_and_si256(row, bit), bit)
        };
        let sort = |block: &[u8; BLOCK]| {
            // SAFETY: the sizes are equal, and any bits make a vector.
            let [low, high]: [__m256i; 2] = unsafe { transmute(*block) };
            let set = |set: usize| members(low, nibbles[set]) | members(high, nibbles[set]) << 32;
            let byte = |byte: u8| {
                let byte = _mm256_set1_epi8(byte.cast_signed());
                equal(low, byte) | equal(high, byte) << 32
            };
            let wide = top_bits(low) | top_bits(high) << 32;
            Masks { sets: [set(0), set(1), set(2), set(3)], crlf: byte(b'\r') << 1 & byte(b'\n'), wide }
        };
        anchors.search(text, sort, list_bits);
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,popcnt")]
    fn search_avx512(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
        // SAFETY: the sizes are equal, and any bits make a vector.
        let table: [__m512i; 4] = unsafe { transmute(triggers.flags) };
        // SAFETY: as above.
        let counting: __m512i = unsafe { transmute(core::array::from_fn::<u16, 32, _>(|i| i as u16)) };
        let sort = |block: &[u8; BLOCK]| {
            // SAFETY: as above.
            let bytes: __m512i = unsafe { transmute(*block) };
            let ascii = _mm512_permutex2var_epi8(table[0], bytes, table[1]);
            let others = _mm512_permutex2var_epi8(table[2], bytes, table[3]);
            let flags = _mm512_mask_blend_epi8(_mm512_movepi8_mask(bytes), ascii, others);
            let set = |set: u8| _mm512_test_epi8_mask(flags, _mm512_set1_epi8(1 << set));
            let byte = |byte: u8| _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(byte.cast_signed()));
            let wide = _mm512_movepi8_mask(bytes);
            Masks { sets: [set(0), set(1), set(2), set(3)], crlf: byte(b'\r') << 1 & byte(b'\n'), wide }
        };
        let list_half = |bits: u32, base: u16| -> [u16; 32] {
            let offsets = _mm512_add_epi16(counting, _mm512_set1_epi16(base.cast_signed()));
            // SAFETY: the sizes are equal, and any bits make an integer.
            unsafe { transmute(_mm512_mask_compress_epi16(offsets, bits, offsets)) }
        };
        let list = |bits: u64, base: u16, offsets: &mut [u16; BLOCK]| {
            let (low, high) = (bits as u32, (bits >> 32) as u32);
            offsets[..32].copy_from_slice(&list_half(low, base));
            offsets[low.count_ones() as usize..][..32].copy_from_slice(&list_half(high, base + 32));
        };
        anchors.search(text, sort, list);
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod arch {
    use core::arch::aarch64::*;
    use core::mem::transmute;

    use crate::layout1::Triggers;
    use crate::skip::{Anchors, BLOCK, Masks, Skip, list_bits};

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
            Masks { sets: [set(0), set(1), set(2), set(3)], crlf: byte(b'\r') << 1 & byte(b'\n'), wide }
        };
        anchors.search(text, sort, list_bits);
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
