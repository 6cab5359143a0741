//! The prefilter: finds the anchors, the bytes that need a look, a block at a time.
//!
//! The search is written once. Each processor supplies only the sorting of a block into masks,
//! and the listing of a mask's bits.

pub(crate) const BLOCK: usize = 64;
/// A search stops once it has this many anchors.
const ENOUGH: usize = 64;
/// The most that it can then have.
pub(crate) const BATCH: usize = ENOUGH + BLOCK;
/// The most bytes in one search, so that offsets fit 16 bits.
const SPAN: usize = 1 << 15;

/// Where one search found that a look is needed.
#[derive(Debug)]
pub(crate) struct Anchors {
    pub offsets: [u16; BATCH],
    pub len: usize,
    /// How many bytes were searched.
    pub searched: usize,
}

impl Anchors {
    pub(crate) const EMPTY: Self = Self { offsets: [0; BATCH], len: 0, searched: 0 };

    /// Searches the start of `text`. `list` adds a base to the place of each bit, and may overshoot.
    #[inline(always)]
    pub(crate) fn search(
        &mut self,
        text: &[u8],
        sort: impl Fn(&[u8; BLOCK]) -> Masks,
        list: impl Fn(u64, u16, &mut [u16; BLOCK]),
    ) {
        let (blocks, rest) = text[..text.len().min(SPAN)].as_chunks();
        let (mut len, mut searched) = (0, 0);
        let mut blocks = blocks.iter();
        while let Some(room) = self.offsets[len..].first_chunk_mut() {
            let Some(block) = blocks.next() else {
                let anchors = last_anchors(&text[..searched + rest.len()], rest.len(), &sort);
                list(anchors, searched as u16, room);
                (len, searched) = (len + anchors.count_ones() as usize, searched + rest.len());
                break;
            };
            let anchors = sort(block).anchors(u64::MAX);
            list(anchors, searched as u16, room);
            (len, searched) = (len + anchors.count_ones() as usize, searched + BLOCK);
        }
        (self.len, self.searched) = (len, searched);
    }
}

/// The anchors in the last `count` bytes of `text`, which are fewer than a block.
#[inline(always)]
fn last_anchors(text: &[u8], count: usize, sort: impl Fn(&[u8; BLOCK]) -> Masks) -> u64 {
    match text.last_chunk() {
        Some(overlapping) => sort(overlapping).anchors(u64::MAX) >> 1 >> (BLOCK - 1 - count),
        None => {
            let mut padded = [0; BLOCK];
            padded[..count].copy_from_slice(text);
            sort(&padded).anchors((1 << count) - 1)
        }
    }
}

/// A bit for each byte of a block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Masks {
    /// The three sets of `layout1::Triggers`, in order.
    pub sets: [u64; 3],
    /// The CRs and the LFs.
    pub returns: u64,
    pub feeds: u64,
    /// The bytes outside ASCII.
    pub wide: u64,
    /// Of those, the ones from 0xC0 on, which can start a character. Its other bits mean nothing.
    pub leads: u64,
}

impl Masks {
    /// Bytes outside the block or not `valid` count as loud, which can only cause a needless look.
    #[inline(always)]
    fn anchors(self, valid: u64) -> u64 {
        let [unless_before, unless_between, letters] = self.sets.map(|set| set & valid & !self.wide);
        // What rules out a lone CR rules out a CRLF, which is the same token.
        let crlf = self.returns << 1 & self.feeds;
        let before_quiet = (letters | crlf & letters >> 1) >> 1;
        let between_quiet = letters << 1 & letters >> 1;
        let loud = unless_before & (unless_between | !before_quiet) | unless_between & !between_quiet;
        // Only the first line end of a run is its anchor.
        let line_ends = self.returns | self.feeds;
        loud & !(line_ends << 1 & line_ends) | self.wide_anchors(valid)
    }

    /// Outside ASCII the three sets are those of `side1::wide`.
    #[inline(always)]
    fn wide_anchors(self, valid: u64) -> u64 {
        let [shared, own, last] = self.sets;
        let ahead = |set: u64, bytes: u32| !((valid & !set) >> bytes);
        valid
            & self.wide
            & self.leads
            & (shared & ahead(shared, 1) | ahead(own, 1) & (last | own & ahead(last, 2)))
    }
}

/// Lists bits four at a time, so that the loop's exit is easy to predict.
#[inline(always)]
pub(crate) fn list_bits(mut bits: u64, base: u16, offsets: &mut [u16; BLOCK]) {
    for four in offsets.as_chunks_mut::<4>().0 {
        for offset in four {
            *offset = base + bits.trailing_zeros() as u16;
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
}
