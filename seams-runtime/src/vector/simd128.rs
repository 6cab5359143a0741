//! Sorts a block with WebAssembly's vector instructions, by looking up each half of each byte.

use core::arch::wasm32::*;
use core::mem::transmute;

use crate::anchors::{Anchors, BLOCK, Masks, list_bits};
use crate::tables::Triggers;

pub(super) fn search(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
    // SAFETY: the sizes are equal, and any bits make a vector.
    let tables: [[v128; 2]; 3] = unsafe { transmute(triggers.nibbles) };
    let bit_of_high = u64x2_splat(0x8040_2010_0804_0201);
    // A lookup out of range gives zero, so each half of the bytes answers for itself.
    let is_in = |[ascii, wide]: [v128; 2], bytes: v128| {
        let low = v128_and(bytes, u8x16_splat(0x8F));
        let row = v128_or(u8x16_swizzle(ascii, low), u8x16_swizzle(wide, v128_xor(low, u8x16_splat(0x80))));
        let bit = u8x16_swizzle(bit_of_high, u8x16_shr(bytes, 4));
        u8x16_eq(v128_and(row, bit), bit)
    };
    let bits =
        |hits: [v128; 4]| (0..4).fold(0, |bits, i| bits | u64::from(u8x16_bitmask(hits[i])) << (16 * i));
    let sort = |block: &[u8; BLOCK]| {
        // SAFETY: as above.
        let bytes: [v128; 4] = unsafe { transmute(*block) };
        let set = |set: usize| bits(bytes.map(|bytes| is_in(tables[set], bytes)));
        let byte = |byte: u8| bits(bytes.map(|bytes| u8x16_eq(bytes, u8x16_splat(byte))));
        let leads = bits(bytes.map(|bytes| u8x16_shl(bytes, 1)));
        Masks {
            sets: [set(0), set(1), set(2)],
            returns: byte(b'\r'),
            feeds: byte(b'\n'),
            wide: bits(bytes),
            leads,
        }
    };
    anchors.search(text, sort, list_bits);
}
