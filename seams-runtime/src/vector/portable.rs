//! Sorts a block eight bytes at a time, on any processor.

use crate::anchors::{Anchors, BLOCK, Masks, list_bits};
use crate::tables::Triggers;

#[inline(never)]
pub(super) fn search(triggers: &Triggers, text: &[u8], anchors: &mut Anchors) {
    anchors.search(text, |block| sort(triggers, block), list_bits);
}

/// Finds no line ends: the needless looks cost less here than finding them would.
#[inline(always)]
fn sort(triggers: &Triggers, block: &[u8; BLOCK]) -> Masks {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    // Multiplying by this gathers the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut masks = Masks::default();
    for (i, eight) in block.as_chunks::<8>().0.iter().enumerate() {
        let flags = u64::from_le_bytes(eight.map(|byte| triggers.flags[usize::from(byte)]));
        let gather = |bytes: u64| (bytes & LOW_BITS).wrapping_mul(GATHER) >> 56 << (8 * i);
        for (set, mask) in masks.sets.iter_mut().enumerate() {
            *mask |= gather(flags >> set);
        }
        masks.wide |= gather(u64::from_le_bytes(*eight) >> 7);
        masks.leads |= gather(u64::from_le_bytes(*eight) >> 6);
    }
    masks
}
