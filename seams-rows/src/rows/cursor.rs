//! Counts sentences, lines, columns and paragraphs as text goes by.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};
use seams_text::{Gap, Layout, Step};

use super::block::Block;
use super::format::Cells;

/// Text with no whitespace at its ends.
#[derive(Clone, Copy)]
pub(crate) struct Passage<'t> {
    pub(crate) text: &'t str,
    /// `text` and whatever follows it in memory, which saves padding its last block.
    pub(crate) onward: &'t [u8],
}

impl<'t> From<&'t str> for Passage<'t> {
    fn from(text: &'t str) -> Self {
        Self { text, onward: text.as_bytes() }
    }
}

/// A place in a text. Each number counts what lies before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cursor {
    pub(crate) sentences: u64,
    pub(super) lines: u64,
    /// Characters since the last line end.
    pub(super) columns: u64,
    pub(super) paragraphs: u64,
    layout: Layout,
    /// The whitespace just passed, which a stream can deliver in several pieces.
    run: Gap,
}

impl Cursor {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { sentences: 0, lines: 0, columns: 0, paragraphs: 0, layout, run: Gap::new(layout) }
    }

    /// Moves over whitespace between sentences, or over a BOM.
    #[inline]
    pub(crate) fn pass_gap(&mut self, gap: &str) {
        if self.sentences == 0 {
            self.pass_spaces(gap.trim_start_matches('\u{FEFF}'));
            self.paragraphs = 0;
        } else if gap == " " && self.run == Gap::new(self.layout) {
            self.columns += 1;
        } else {
            self.pass_spaces(gap);
        }
    }

    pub(crate) fn pass_text(&mut self, passage: Passage<'_>) {
        dispatch!(Level::new(), simd => self.walk(simd, passage, |_, _| ()));
    }

    /// Moves over `passage`, and appends it to `out` with each run of whitespace made one space.
    pub(super) fn collapse(&mut self, passage: Passage<'_>, out: &mut Vec<u8>) {
        dispatch!(Level::new(), simd => self.walk(simd, passage, |block, length| out.start_of(block, length)));
    }

    /// Moves over `passage`, and gives its collapsed form to `copy`: so much of each block.
    #[inline(always)]
    fn walk(
        &mut self,
        simd: impl Simd,
        passage: Passage<'_>,
        mut copy: impl FnMut(&[u8; Block::WIDTH], usize),
    ) {
        let Passage { text, onward } = passage;
        let mut at = 0;
        while at < text.len() {
            let block = Block::starting(simd, &onward[at..]);
            let judged = Block::JUDGED.min(text.len() - at);
            let plain = judged.min(block.suspects.trailing_zeros() as usize);
            copy(&block.collapsed, plain);
            self.pass_plain(&block, plain);
            if block.suspects & first_bits(judged) == 0 {
                at += judged;
                continue;
            }
            let rest = &text[at + plain..];
            let spaces = &rest[..rest.len() - rest.trim_start().len()];
            if spaces.is_empty() {
                // A control, or the first byte of a character that only looks like a space.
                copy(&[rest.as_bytes()[0]; _], 1);
                self.columns += 1;
            } else {
                copy(&[b' '; _], 1);
                self.run = Gap::new(self.layout);
                self.pass_spaces(spaces);
            }
            at += plain + spaces.len().max(1);
        }
        self.run = Gap::new(self.layout);
    }

    /// Moves over the first `length` bytes of `block` without a branch, since lines end at random.
    #[inline(always)]
    fn pass_plain(&mut self, block: &Block, length: usize) {
        let line_feeds = block.line_feeds & first_bits(length);
        let lines = u64::from(line_feeds.count_ones());
        self.lines += lines;
        if self.layout == Layout::Line {
            self.paragraphs += lines;
        }
        let last_line =
            (block.character_starts & first_bits(length)) >> (u64::BITS - line_feeds.leading_zeros());
        self.columns = select_unpredictable(lines == 0, self.columns, 0) + u64::from(last_line.count_ones());
    }

    /// Moves over a text that took a new cursor to `distance`.
    pub(crate) fn jump(&mut self, distance: &Self) {
        if distance.lines > 0 {
            self.columns = 0;
        }
        self.sentences += distance.sentences;
        self.lines += distance.lines;
        self.columns += distance.columns;
        self.paragraphs += distance.paragraphs;
        self.run = distance.run;
    }

    #[inline]
    fn pass_spaces(&mut self, spaces: &str) {
        let was_break = self.run.is_break();
        for space in spaces.chars() {
            match self.run.step(space) {
                Step::LineEnd => (self.lines, self.columns) = (self.lines + 1, 0),
                Step::RestOfLineEnd => {}
                Step::Space => self.columns += 1,
            }
        }
        self.paragraphs += u64::from(self.run.is_break() && !was_break);
    }
}

#[inline(always)]
fn first_bits(count: usize) -> u64 {
    (1 << count) - 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn blocks_agree_with_plain_counting(
            middle in "([a-z]{1,40}|[é“”«あ😀\0\x1F]|\n|[ \t\r\n\u{85}\u{A0}\u{2029}\u{3000}]| |\r\n){0,60}",
            following in "[ \na]{0,70}",
        ) {
            let text = format!("a{middle}z");
            let (mut cursor, mut collapsed) = (Cursor::new(Layout::Blank), Vec::new());
            let onward = format!("{text}{following}");
            cursor.collapse(Passage { text: &text, onward: onward.as_bytes() }, &mut collapsed);

            let plain = text.replace("\r\n", "\n").replace('\r', "\n");
            let last_line = plain.rsplit('\n').next().unwrap();
            let breaks = plain
                .split(|character: char| !character.is_whitespace())
                .filter(|run| run.matches('\n').count() > 1 || run.contains('\u{2029}'));
            let words: Vec<_> = text.split_whitespace().collect();
            prop_assert_eq!(String::from_utf8(collapsed).unwrap(), words.join(" "));
            prop_assert_eq!(cursor.lines, plain.matches('\n').count() as u64);
            prop_assert_eq!(cursor.columns, last_line.chars().count() as u64);
            prop_assert_eq!(cursor.paragraphs, breaks.count() as u64);
        }
    }
}
