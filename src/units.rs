//! Turns offsets in UTF-8 into those of languages that count otherwise.

const BLOCK: usize = 64;

/// Counts the units of a text, in time linear in it if the offsets come in order, or nearly so.
///
/// ```
/// let text = "é𝄞. Next";
/// let end = seams::ENGLISH.sentences(text).next().unwrap().range().end;
/// assert_eq!(end, 7);
/// assert_eq!(seams::CodePoints::new(text.as_bytes()).before(end), 3);
/// assert_eq!(seams::Utf16Units::new(text.as_bytes()).before(end), 4);
/// ```
#[derive(Clone, Debug)]
pub struct Units<'t, const IS_UTF_16: bool> {
    text: &'t [u8],
    /// A block, and how many units come before it.
    block: usize,
    count: u64,
}

/// Counts as Python does.
pub type CodePoints<'t> = Units<'t, false>;
/// Counts as JavaScript and Java do.
pub type Utf16Units<'t> = Units<'t, true>;

impl<'t, const IS_UTF_16: bool> Units<'t, IS_UTF_16> {
    /// Starts at the start of `text`, which is UTF-8.
    pub fn new(text: &'t [u8]) -> Self {
        Self { text, block: 0, count: 0 }
    }

    /// How many units come before a byte offset.
    ///
    /// # Panics
    /// If that is past the text.
    #[inline]
    pub fn before(&mut self, offset: usize) -> u64 {
        let ((blocks, tail), block) = (self.text.as_chunks(), offset / BLOCK);
        let whole = |blocks: &[[u8; BLOCK]]| blocks.iter().map(|it| Self::in_start(it, BLOCK)).sum::<u64>();
        if block >= self.block {
            self.count += whole(&blocks[self.block..block]);
        } else {
            self.count -= whole(&blocks[block..self.block]);
        }
        self.block = block;
        let in_tail = || tail[..offset % BLOCK].iter().copied().map(Self::of).sum::<u8>().into();
        self.count + blocks.get(block).map_or_else(in_tail, |it| Self::in_start(it, offset % BLOCK))
    }

    /// How many the first `len` bytes have. Looking at all the bytes, with sums that fit one, makes it vector code.
    #[inline(always)]
    fn in_start(block: &[u8; BLOCK], len: usize) -> u64 {
        let units = |at: usize| Self::of(block[at]) & u8::from((at as i8) < len as i8).wrapping_neg();
        (0..BLOCK).map(units).fold(0, u8::wrapping_add).into()
    }

    /// A character has one for its first byte, and in UTF-16 another if it has four bytes.
    #[inline(always)]
    fn of(byte: u8) -> u8 {
        u8::from(byte.cast_signed() >= -0x40) + u8::from(IS_UTF_16 & (byte >= 0xF0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_in_any_order_are_those_of_counting_from_the_start() {
        for text in ["aé李𝄞".repeat(32), "𝄞".repeat(40), "é".into()] {
            let (mut points, mut units) =
                (CodePoints::new(text.as_bytes()), Utf16Units::new(text.as_bytes()));
            let offsets = (0..=text.len()).map(|step| step * 37 % (text.len() + 1));
            for offset in offsets.filter(|&offset| text.is_char_boundary(offset)) {
                assert_eq!(points.before(offset), text[..offset].chars().count() as u64);
                assert_eq!(units.before(offset), text[..offset].encode_utf16().count() as u64);
            }
        }
    }
}
