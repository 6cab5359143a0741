//! Counts sentences, lines, columns and paragraphs as text goes by.

use std::hint::{cold_path, select_unpredictable};

use fearless_simd::{Level, Simd, dispatch};
use seams_text::{Gap, Layout, Step};

use super::block::Block;
use super::buffer::Buffer;
use super::viewed::Viewed;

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
    /// At the start of a text, whose paragraphs are counted in its layout's view.
    pub(crate) fn new(layout: Layout) -> Self {
        let layout = layout.in_view().into();
        Self { sentences: 0, lines: 0, columns: 0, paragraphs: 0, layout, run: Gap::new(layout) }
    }

    pub(crate) fn set_layout(&mut self, layout: Layout) {
        let Self { layout, run, .. } = Self::new(layout);
        *self = Self { layout, run, ..*self };
    }

    /// Moves over a sentence. Lines and columns are the text's, and paragraphs the view's.
    pub(crate) fn pass_viewed(&mut self, sentence: Viewed<'_>) {
        let mut seen = *self;
        self.pass_text(sentence.text.into());
        if !sentence.is_plain() {
            seen.pass_text(sentence.view.trim_end().into());
            self.paragraphs = seen.paragraphs;
        }
    }

    /// The same over some of a gap. `seen` has moved over the view of the rest of it.
    pub(crate) fn pass_viewed_gap(&mut self, gap: Viewed<'_>, seen: &mut Option<Self>) {
        if gap.is_plain() {
            return self.pass_gap(gap.text);
        }
        let seen = seen.get_or_insert(*self);
        seen.pass_gap(gap.view);
        self.pass_gap(gap.text);
        self.paragraphs = seen.paragraphs;
    }

    /// Moves over whitespace between sentences, or over a BOM.
    fn pass_gap(&mut self, gap: &str) {
        if self.sentences == 0 {
            self.pass_spaces(gap.trim_start_matches('\u{FEFF}'));
            self.paragraphs = 0;
        } else {
            self.pass_spaces(gap);
        }
    }

    /// Moves over all that lies before the next sentence. That is a space, a line feed or two of them at
    /// random, so telling which takes no branch.
    #[inline(always)]
    pub(super) fn pass_whole_gap(&mut self, gap: &str) {
        let (Some(&first), Some(&last)) = (gap.as_bytes().first(), gap.as_bytes().last()) else { return };
        let is_usual = (gap.len() <= 2) & (first == last) & ((last == b' ') | (last == b'\n'));
        if !is_usual || self.sentences == 0 {
            return self.pass_gap(gap);
        }
        let length = gap.len() as u64;
        let lines = select_unpredictable(last == b'\n', length, 0);
        self.lines += lines;
        self.columns = select_unpredictable(last == b'\n', 0, self.columns + length);
        self.paragraphs += u64::from(lines > u64::from(self.layout == Layout::Blank));
    }

    #[inline(never)]
    fn pass_text(&mut self, passage: Passage<'_>) {
        dispatch!(Level::new(), simd => self.walk(simd, passage, None));
    }

    /// Moves over `passage`, and appends it to `out` with each run of whitespace made one space.
    #[inline(always)]
    pub(super) fn collapse(&mut self, simd: impl Simd, passage: Passage<'_>, out: &mut Buffer) {
        self.walk(simd, passage, Some(out));
    }

    /// Moves over `passage`, and appends it to `out` as the inside of a JSON string.
    ///
    /// It goes from one escape to the next, and counts as if the text were plain. If it was not, it counts again.
    #[inline(always)]
    pub(super) fn escape(&mut self, simd: impl Simd, passage: Passage<'_>, out: &mut Buffer) {
        let Passage { text, onward } = passage;
        let (mut at, mut suspects, mut lines, mut columns) = (0, 0, 0, self.columns);
        while at < text.len() {
            let block = Block::starting(simd, &onward[at..]);
            // The last byte of a step is written from the table, whether or not it needs an escape.
            let stops = block.escapes | 1 << (Block::JUDGED.min(text.len() - at) - 1);
            let (last, step) = (stops.trailing_zeros() as usize, stops ^ (stops - 1));
            let byte = onward[at + last];
            let escape = &ESCAPES[usize::from(byte)];
            let room = out.room(Block::WIDTH + escape.len());
            room.start_of(&block.bytes, last).start_of(escape, usize::from(escape[7])).keep();
            lines += u64::from(byte == b'\n');
            columns += u64::from((block.character_starts & step).count_ones());
            columns = select_unpredictable(byte == b'\n', 0, columns);
            suspects |= block.suspects & step;
            at += last + 1;
        }
        if suspects != 0 {
            return self.pass_text(passage);
        }
        self.pass_plain(lines, 0, columns);
        self.run = Gap::new(self.layout);
    }

    /// Moves over `passage`, and appends its collapsed form to any `out`.
    #[inline(always)]
    fn walk(&mut self, simd: impl Simd, passage: Passage<'_>, mut out: Option<&mut Buffer>) {
        let Passage { text, onward } = passage;
        let mut at = 0;
        while at < text.len() {
            // The counts stay in registers for as long as the text is plain.
            let (mut lines, mut blank_lines, mut columns, mut is_plain) = (0, 0, self.columns, true);
            while is_plain && at < text.len() {
                let block = Block::starting(simd, &onward[at..]);
                let judged = Block::JUDGED.min(text.len() - at);
                // A blank line is the commonest suspect, and with nothing to collapse it need only be counted.
                let passed = if out.is_none() { block.blank_lines } else { 0 };
                let suspects = block.suspects & !passed;
                is_plain = suspects & first_bits(judged) == 0;
                let plain = if is_plain {
                    judged
                } else {
                    cold_path();
                    suspects.trailing_zeros() as usize
                };
                if let Some(out) = &mut out {
                    out.room(Block::WIDTH).start_of(&block.collapsed, plain).keep();
                }
                // Lines end at random, so this has no branch.
                let line_feeds = block.line_feeds & first_bits(plain);
                let last_line =
                    (block.character_starts & first_bits(plain)) >> (u64::BITS - line_feeds.leading_zeros());
                lines += u64::from(line_feeds.count_ones());
                columns =
                    select_unpredictable(line_feeds == 0, columns, 0) + u64::from(last_line.count_ones());
                blank_lines += u64::from((passed & first_bits(plain)).count_ones());
                at += plain;
            }
            self.pass_plain(lines, blank_lines, columns);
            if !is_plain {
                let (length, collapsed) = self.pass_suspect(&text[at..]);
                if let Some(out) = &mut out {
                    out.raw(&[collapsed]);
                }
                at += length;
            }
        }
        self.run = Gap::new(self.layout);
    }

    /// Moves over what has ended a plain stretch, and returns its length and the byte that it collapses to.
    fn pass_suspect(&mut self, rest: &str) -> (usize, u8) {
        let spaces = &rest[..rest.len() - rest.trim_start().len()];
        if spaces.is_empty() {
            // A control, or the first byte of a character that only looks like a space.
            self.columns += 1;
            return (1, rest.as_bytes()[0]);
        }
        self.run = Gap::new(self.layout);
        self.pass_spaces(spaces);
        (spaces.len(), b' ')
    }

    /// Moves over plain text that has so many `lines`, of which some are blank, and ends at `columns`.
    #[inline(always)]
    fn pass_plain(&mut self, lines: u64, blank_lines: u64, columns: u64) {
        (self.lines, self.columns) = (self.lines + lines, columns);
        self.paragraphs += if self.layout == Layout::Line { lines - blank_lines } else { blank_lines };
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

/// Each byte as a JSON string has it. The last of the eight is the length of that.
static ESCAPES: [[u8; 8]; 256] = {
    let (mut table, mut index, hex) = ([[0; _]; _], 0, b"0123456789abcdef");
    while index < table.len() {
        table[index] = match index as u8 {
            byte @ (b'"' | b'\\') => [b'\\', byte, 0, 0, 0, 0, 0, 2],
            0x08..=0x0A | 0x0C | 0x0D => [b'\\', b"btn fr"[index - 0x08], 0, 0, 0, 0, 0, 2],
            0x00..=0x1F => [b'\\', b'u', b'0', b'0', hex[index / 16], hex[index % 16], 0, 6],
            byte => [byte, 0, 0, 0, 0, 0, 0, 1],
        };
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn blocks_agree_with_plain_counting(
            middle in "([a-z]{1,40}|[é“”«あ😀\0\x1F\"\\\\]|\n|[ \t\r\n\u{85}\u{A0}\u{2029}\u{3000}]| |\r\n){0,60}",
            following in "[ \na]{0,70}",
        ) {
            let text = format!("a{middle}z");
            let (mut cursor, mut collapsed) = (Cursor::new(Layout::Blank), Buffer::default());
            let onward = format!("{text}{following}");
            dispatch!(Level::new(), simd => cursor.collapse(simd, Passage { text: &text, onward: onward.as_bytes() }, &mut collapsed));

            let plain = text.replace("\r\n", "\n").replace('\r', "\n");
            let last_line = plain.rsplit('\n').next().unwrap();
            let breaks = plain
                .split(|character: char| !character.is_whitespace())
                .filter(|run| run.matches('\n').count() > 1 || run.contains('\u{2029}'));
            let words: Vec<_> = text.split_whitespace().collect();
            prop_assert_eq!(str::from_utf8(&collapsed).unwrap(), words.join(" "));
            prop_assert_eq!(cursor.lines, plain.matches('\n').count() as u64);
            prop_assert_eq!(cursor.columns, last_line.chars().count() as u64);
            prop_assert_eq!(cursor.paragraphs, breaks.count() as u64);

            let (mut other, mut escaped) = (Cursor::new(Layout::Blank), Buffer::default());
            dispatch!(Level::new(), simd => other.escape(simd, Passage { text: &text, onward: onward.as_bytes() }, escaped.raw("\"")));
            prop_assert_eq!(escaped.raw("\"").to_vec(), serde_json::to_vec(&text).unwrap());
            prop_assert_eq!(other, cursor);
        }

        #[test]
        fn every_way_to_pass_a_text_counts_alike(
            middle in "([a-z]{1,70}|\n|\n\n|[ \r“\u{A0}]){0,30}",
            layout in prop::sample::select(Layout::ALL),
        ) {
            let (text, mut cursors) = (format!("a{middle}z"), [Cursor::new(layout); 3]);
            let (passage, out) = (text.as_str().into(), &mut Buffer::default());
            cursors[0].pass_text(passage);
            dispatch!(Level::new(), simd => cursors[1].collapse(simd, passage, out));
            dispatch!(Level::new(), simd => cursors[2].escape(simd, passage, out));
            prop_assert_eq!(cursors, [cursors[1]; 3]);
        }
    }

    #[test]
    fn each_character_is_escaped_as_serde_does_it() {
        let (text, mut escaped) = (String::from_iter('\0'..='\u{100}'), Buffer::default());
        dispatch!(Level::new(), simd => Cursor::new(Layout::Blank).escape(simd, text.as_str().into(), escaped.raw("\"")));
        assert_eq!(escaped.raw("\"").to_vec(), serde_json::to_vec(&text).unwrap());
    }

    #[test]
    fn a_whole_gap_is_passed_as_any_other() {
        let spaces = ["", " ", "\n", "\r", "\u{A0}"];
        let longer = |gap: String| spaces.map(|space| gap.clone() + space);
        for gap in longer(String::new()).into_iter().flat_map(longer).flat_map(longer) {
            for (&layout, sentences) in Layout::ALL.iter().flat_map(|layout| [(layout, 0), (layout, 1)]) {
                let mut cursors = [Cursor { sentences, columns: 5, ..Cursor::new(layout) }; 2];
                cursors[0].pass_gap(&gap);
                cursors[1].pass_whole_gap(&gap);
                cursors.iter_mut().for_each(|cursor| cursor.pass_text("a\nb".into()));
                assert_eq!(cursors[0], cursors[1], "{gap:?}");
            }
        }
    }
}
