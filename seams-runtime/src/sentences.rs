//! Turns the cuts of a whole text into sentences.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{Index, Range};

use crate::dialog::{Dialog, Spans};
use crate::layout::Verdict;
use crate::machine::Machine;
use crate::trail::Trail;
use crate::walk::{Change, Position, Walk};

/// Text that can be split: a `str`, or a `[u8]` that is mostly UTF-8.
pub trait Text: Index<Range<usize>, Output = Self> + sealed::Bytes {}

impl Text for str {}
impl Text for [u8] {}

mod sealed {
    pub trait Bytes {
        fn bytes(&self) -> &[u8];
    }

    impl Bytes for str {
        #[inline]
        fn bytes(&self) -> &[u8] {
            self.as_bytes()
        }
    }

    impl Bytes for [u8] {
        #[inline]
        fn bytes(&self) -> &[u8] {
            self
        }
    }
}

/// One sentence of a text.
pub struct Sentence<'t, T: ?Sized = str> {
    machine: Machine<'t>,
    whole: &'t T,
    range: Range<usize>,
    trail: Trail,
}

impl<'t, T: Text + ?Sized> Sentence<'t, T> {
    /// The sentence, exactly as it stands in the text.
    #[inline]
    pub fn text(&self) -> &'t T {
        &self.whole[self.range()]
    }

    /// Where it is, in bytes.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Its outermost pairs, marks included, clipped to the sentence.
    #[inline]
    pub fn dialog(&self) -> impl Iterator<Item = Dialog<'t>> + use<'t, T> {
        Spans::new(self.machine, self.whole.bytes(), self.trail, self.range())
    }
}

impl<T: ?Sized> Clone for Sentence<'_, T> {
    fn clone(&self) -> Self {
        Self { range: self.range.clone(), ..*self }
    }
}

impl<T: Text + fmt::Debug + ?Sized> fmt::Debug for Sentence<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sentence").field("range", &self.range).field("text", &self.text()).finish()
    }
}

/// Where one sentence gives way to the next.
#[derive(Clone, Copy, Debug, Default)]
struct Border {
    cut: usize,
    /// Where the next sentence's moves are to be looked for, and the number of the first.
    from: Position,
    moves: usize,
}

/// The sentences of a text, from [`Splitter::sentences`](crate::Splitter::sentences) or [`Splitter::parts`](crate::Splitter::parts).
pub struct Sentences<'t, T: ?Sized = str> {
    whole: &'t T,
    /// Offsets in the walk are short of those in `whole` by this.
    bom: usize,
    walk: Walk<'t>,
    stretch: Range<usize>,
    last: Border,
}

impl<'t, T: Text + ?Sized> Sentences<'t, T> {
    /// `from` and `end` are at cuts.
    #[inline]
    pub(crate) fn between(machine: Machine<'t>, whole: &'t T, from: Position, end: usize) -> Self {
        let (reader, bom) = machine.reader_past_bom(whole.bytes());
        let end = end.min(reader.text.len());
        Self {
            whole,
            bom,
            walk: Walk::new(machine, reader, from, end, Verdict::SPLITS),
            stretch: from.at..end,
            last: Border { cut: from.at, from, moves: 0 },
        }
    }

    /// The bytes that these sentences come from, with the whitespace around them.
    pub fn range(&self) -> Range<usize> {
        let start = if self.stretch.start == 0 { 0 } else { self.bom + self.stretch.start };
        start..self.bom + self.stretch.end
    }

    #[inline]
    fn next_border(&mut self) -> Option<Border> {
        match self.walk.next_numbered() {
            Some((moves, change)) if change.verdict.has(Verdict::BEFORE) => {
                Some(Border { cut: change.cut_before(&self.walk.reader), from: change.from, moves })
            }
            Some((moves, change @ Change { from, verdict })) => Some(Border {
                cut: change.mark_end(),
                from: Position { at: from.at + 1, state: verdict.next() },
                moves: moves + usize::from(verdict.has(Verdict::MOVES)),
            }),
            None => (self.last.cut < self.stretch.end).then_some(Border {
                cut: self.stretch.end,
                from: self.walk.next,
                moves: self.walk.moves_so_far(),
            }),
        }
    }
}

impl<'t, T: Text + ?Sized> Iterator for Sentences<'t, T> {
    type Item = Sentence<'t, T>;

    /// Inlined, so that a caller who wants no dialog pays for no trail.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let border = self.next_border()?;
            let Border { cut, from, moves } = core::mem::replace(&mut self.last, border);
            let start = self.walk.reader.skip_blanks(cut);
            if start < border.cut {
                let range = self.bom + start..self.bom + self.walk.reader.skip_blanks_back(border.cut);
                let trail = Trail::recall(&self.walk, from, border.from.at, moves..border.moves);
                return Some(Sentence { machine: self.walk.machine, whole: self.whole, range, trail });
            }
        }
    }
}

impl<T: Text + ?Sized> FusedIterator for Sentences<'_, T> {}

impl<T: ?Sized> Clone for Sentences<'_, T> {
    fn clone(&self) -> Self {
        Self { walk: self.walk.clone(), stretch: self.stretch.clone(), ..*self }
    }
}

impl<T: Text + ?Sized> fmt::Debug for Sentences<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sentences").field("range", &self.range()).finish_non_exhaustive()
    }
}

/// Stretches of a text that can be split apart from each other.
pub(crate) struct Parts<'t, T: ?Sized> {
    machine: Machine<'t>,
    whole: &'t T,
    size: usize,
    next: Option<Position>,
}

impl<'t, T: Text + ?Sized> Parts<'t, T> {
    pub(crate) fn new(machine: Machine<'t>, whole: &'t T, size: usize) -> Self {
        Self { machine, whole, size, next: Some(Position::default()) }
    }

    /// The first place from `at` on where the state is known without reading what came before.
    fn reset_after(&self, at: usize) -> Option<Position> {
        let (reader, _) = self.machine.reader_past_bom(self.whole.bytes());
        // The walk's own state is a guess, but a verdict that resets is the same in every state.
        let guess = Position { at, state: 0 };
        let reset: Change =
            Walk::new(self.machine, reader, guess, reader.text.len(), Verdict::RESETS).next()?;
        // A mark that is whitespace has no length, so step over its anchor.
        Some(Position { at: reset.mark_end().max(reset.from.at + 1), state: reset.verdict.next() })
    }
}

impl<'t, T: Text + ?Sized> Iterator for Parts<'t, T> {
    type Item = Sentences<'t, T>;

    fn next(&mut self) -> Option<Self::Item> {
        let from = self.next?;
        self.next = self.reset_after(from.at.saturating_add(self.size));
        Some(Sentences::between(self.machine, self.whole, from, self.next.map_or(usize::MAX, |next| next.at)))
    }
}
