//! The prefilter: finds the anchors, the bytes that need a look, a block at a time.
//!
//! The search is written once. Each processor supplies only the sorting of a block into masks,
//! and the listing of a mask's bits.

pub(crate) const BLOCK: usize = 64;
/// How many blocks are sorted before their anchors are listed.
const GROUP: usize = 16;
/// A search starts no more groups once it has this many anchors.
const ENOUGH: usize = 112;
/// The most that it can have. Where they are dense it stops within a group.
pub(crate) const BATCH: usize = ENOUGH + 2 * BLOCK;
/// The most bytes in one search, so that offsets fit 16 bits.
pub(crate) const SPAN: usize = 1 << 15;

/// The sets of a block that has not been sorted: any byte may be in any.
const UNKNOWN: [u64; 3] = [u64::MAX; 3];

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
        let text = &text[..text.len().min(SPAN)];
        let ((blocks, rest), mut group) = (text.as_chunks(), Group::default());
        let (mut len, mut searched) = (0, 0);
        // Gives how many there now are, or `None` if there is no room.
        let mut add = |anchors: u64, bytes: usize| {
            list(anchors, searched as u16, self.offsets[len..].first_chunk_mut()?);
            (len, searched) = (len + anchors.count_ones() as usize, searched + bytes);
            Some(len)
        };
        'search: {
            for blocks in blocks.chunks(GROUP) {
                let found =
                    group.anchors(blocks, &sort).iter().try_fold(0, |_, &anchors| add(anchors, BLOCK));
                if found.is_none_or(|found| found >= ENOUGH) {
                    break 'search;
                }
            }
            add(last_anchors(text, rest.len(), &sort), rest.len());
        }
        (self.len, self.searched) = (len, searched);
    }
}

/// The masks of several blocks, side by side, so that the compiler combines them with vector code too.
#[derive(Default)]
struct Group {
    /// One more stands for the block that follows.
    masks: [[u64; GROUP + 1]; 7],
    anchors: [u64; GROUP],
}

impl Group {
    #[inline(always)]
    fn anchors(&mut self, blocks: &[[u8; BLOCK]], sort: impl Fn(&[u8; BLOCK]) -> Masks) -> &[u64] {
        for (index, block) in (0..GROUP).zip(blocks) {
            let Masks { sets: [first, second, third], returns, feeds, wide, leads } = sort(block);
            for (masks, mask) in
                self.masks.iter_mut().zip([first, second, third, returns, feeds, wide, leads])
            {
                masks[index] = mask;
            }
        }
        self.masks[..3].iter_mut().for_each(|set| set[blocks.len().min(GROUP)] = u64::MAX);
        for (index, anchors) in self.anchors.iter_mut().enumerate().take(blocks.len()) {
            let [first, second, third, returns, feeds, wide, leads] =
                self.masks.each_ref().map(|masks| masks[index]);
            let next = [self.masks[0][index + 1], self.masks[1][index + 1], self.masks[2][index + 1]];
            *anchors =
                Masks { sets: [first, second, third], returns, feeds, wide, leads }.anchors(u64::MAX, next);
        }
        &self.anchors[..blocks.len()]
    }
}

/// The anchors in the last `count` bytes of `text`, which are fewer than a block.
#[inline(always)]
fn last_anchors(text: &[u8], count: usize, sort: impl Fn(&[u8; BLOCK]) -> Masks) -> u64 {
    match text.last_chunk() {
        Some(overlapping) => sort(overlapping).anchors(u64::MAX, UNKNOWN) >> 1 >> (BLOCK - 1 - count),
        None => {
            let mut padded = [0; BLOCK];
            padded[..count].copy_from_slice(text);
            sort(&padded).anchors((1 << count) - 1, UNKNOWN)
        }
    }
}

/// A bit for each byte of a block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Masks {
    /// The three sets of `layout::trigger`, in order.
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
    /// Bytes outside the block or not `valid` count as loud, which can only cause a needless look. A character that
    /// ends in the `next` block is judged by that block's sets.
    #[inline(always)]
    fn anchors(self, valid: u64, next: [u64; 3]) -> u64 {
        let [unless_before, unless_between, letters] = self.sets.map(|set| set & valid & !self.wide);
        // What rules out a lone CR rules out a CRLF, which is the same token.
        let crlf = self.returns << 1 & self.feeds;
        let before_quiet = (letters | crlf & letters >> 1) >> 1;
        let between_quiet = letters << 1 & letters >> 1;
        let loud = unless_before & (unless_between | !before_quiet) | unless_between & !between_quiet;
        // Only the first line end of a run is its anchor.
        let line_ends = self.returns | self.feeds;
        loud & !(line_ends << 1 & line_ends) | self.wide_anchors(valid, next)
    }

    /// Outside ASCII the three sets are those of `layout::wide`.
    #[inline(always)]
    fn wide_anchors(self, valid: u64, next: [u64; 3]) -> u64 {
        let [shared, own, last] = self.sets;
        let ahead = |set: usize, bytes: u32| (self.sets[set] | !valid) >> bytes | next[set] << (64 - bytes);
        valid
            & self.wide
            & self.leads
            & (own & last | shared & ahead(0, 1) | ahead(1, 1) & (last | own & ahead(2, 2)))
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
