//! Turns offsets in UTF-8 into Python's, which count code points.

/// Counts in time linear in the text, if the offsets come in order.
pub(crate) struct CodePoints<'t> {
    text: &'t [u8],
    /// A block, and how many code points start before it.
    block: usize,
    count: u64,
}

const BLOCK_BYTES: usize = 64;

impl<'t> CodePoints<'t> {
    pub(crate) fn new(text: &'t [u8]) -> Self {
        Self { text, block: 0, count: 0 }
    }

    /// How many code points come before a byte offset.
    #[inline]
    pub(crate) fn before(&mut self, offset: usize) -> u64 {
        let ((blocks, tail), block) = (self.text.as_chunks(), offset / BLOCK_BYTES);
        let in_blocks =
            |from: usize, to: usize| blocks[from..to].iter().map(|it| starts(it, BLOCK_BYTES)).sum::<u64>();
        if block >= self.block {
            self.count += in_blocks(self.block, block);
        } else {
            self.count -= in_blocks(block, self.block);
        }
        self.block = block;
        let rest = offset % BLOCK_BYTES;
        self.count
            + blocks
                .get(block)
                .map_or_else(|| bytecount::num_chars(&tail[..rest]) as u64, |it| starts(it, rest))
    }
}

/// How many code points start in the first `length` bytes. Looking at all the bytes makes it vector code.
#[inline(always)]
fn starts(block: &[u8; BLOCK_BYTES], length: usize) -> u64 {
    let is_start = |at: usize| ((at as i8) < length as i8) & (block[at] as i8 >= -0x40);
    (0..BLOCK_BYTES).map(|at| u8::from(is_start(at))).fold(0, u8::wrapping_add).into()
}
