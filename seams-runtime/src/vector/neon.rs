//! Sorts a block with NEON, by looking up each byte in four tables.

use core::arch::aarch64::*;
use core::mem::transmute;

use crate::anchors::{Anchors, BLOCK, Masks, list_bits};
use crate::tables::Triggers;

#[target_feature(enable = "neon")]
pub(super) fn search(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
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
        let from = |least: u8| bits(bytes.map(|bytes| vcgeq_u8(bytes, vdupq_n_u8(least))));
        Masks {
            sets: [set(0), set(1), set(2)],
            returns: byte(b'\r'),
            feeds: byte(b'\n'),
            wide: from(0x80),
            leads: from(0xC0),
        }
    };
    anchors.search(text, sort, list_bits);
}
