//! Splits text that arrives in chunks, in fixed memory.
//!
//! Chunks are copied into a window and walked there by the code that walks whole texts. When the
//! window is full it keeps only the tokens that a rule could still read.

use core::fmt;
use core::ops::Range;

use crate::anchors::BLOCK;
use crate::events::{Event, Reporter};
use crate::layout::{MAX_PHRASE_SPAN, MAX_REACH, Verdict};
use crate::machine::BOM;
use crate::squeeze::{MAX_SQUEEZED, Offsets, squeeze};
use crate::token::{Reader, is_blank, whole_chars};
use crate::vector::hints::{AHEAD, fetch_ahead};
use crate::walk::Position;

const WINDOW: usize = 32 * 1024;
const _: () = assert!(MAX_SQUEEZED < WINDOW * 3 / 4, "sliding must leave room to go on");

/// Splits text that arrives in chunks, from [`Splitter::stream`](crate::Splitter::stream).
///
/// It gives offsets and no text, needs 34 KB whatever the input, and gives the same events
/// however the input is cut.
#[derive(Clone)]
pub struct Stream<'t> {
    reporter: Reporter<'t>,
    window: [u8; WINDOW],
    len: usize,
    offsets: Offsets,
    /// Whether enough has arrived to tell if there is a byte order mark.
    started: bool,
}

impl<'t> Stream<'t> {
    pub(crate) fn new(reporter: Reporter<'t>) -> Self {
        Self { reporter, window: [0; WINDOW], len: 0, offsets: Offsets::starting_at(0), started: false }
    }

    /// Reports no pairs, only [`Event::Split`], which is a little faster.
    #[must_use]
    pub fn without_dialog(mut self) -> Self {
        (self.reporter.wanted, self.reporter.has_roles) = (Verdict::SPLITS, false);
        self
    }

    /// Reports pairs, and [`Event::Role`] and [`Event::Continues`] too.
    #[must_use]
    pub fn with_roles(mut self) -> Self {
        (self.reporter.wanted, self.reporter.has_roles) = (Reporter::ALL, true);
        self
    }

    /// Whether an [`Event::Continues`] may yet come for the offset `end`.
    pub fn may_continue_at(&self, end: u64) -> bool {
        let reader = self.reporter.machine.reader(&self.window[..self.len], false);
        !self.reporter.machine.tables.names.continuing.is_empty()
            && self.offsets.in_stream(reader.skip_blanks_back(self.reporter.next.at)) <= end
    }

    /// Takes the next chunk, and calls `emit` for all that can now be decided.
    pub fn push(&mut self, mut chunk: &[u8], mut emit: impl FnMut(Event<'t>)) {
        while !chunk.is_empty() {
            if self.len + chunk.len() > WINDOW {
                self.slide();
            }
            let (now, later) = chunk.split_at(chunk.len().min(WINDOW - self.len));
            self.window[self.len..][..now.len()].copy_from_slice(now);
            (self.len, chunk) = (self.len + now.len(), later);
            // Chunks are often cut from one buffer, and then this is where the next one lies.
            now.rchunks(BLOCK).take(AHEAD / BLOCK).for_each(fetch_ahead);
            self.pass_bom();
            self.walk(true, &mut emit);
        }
    }

    /// Ends the text, and calls `emit` for all that is left. The stream can then take a new text.
    pub fn finish(&mut self, mut emit: impl FnMut(Event<'t>)) {
        self.walk(false, &mut emit);
        let reader = self.reporter.machine.reader(&self.window[..self.len], false);
        self.reporter.finish(self.offsets.in_stream(reader.skip_blanks_back(self.len)), emit);
        (self.len, self.offsets) = (0, Offsets::starting_at(0));
        (self.reporter.next, self.started) = (Position::default(), false);
    }

    /// No later event has an offset before this.
    pub fn settled(&self) -> u64 {
        let reader = self.reporter.machine.reader(whole_chars(&self.window[..self.len]), false);
        self.offsets.in_stream(self.reporter.settled(&reader))
    }

    fn pass_bom(&mut self) {
        let text = whole_chars(&self.window[..self.len]);
        if self.started || text.is_empty() {
            return;
        }
        self.started = true;
        if text.starts_with(BOM) {
            self.window.copy_within(BOM.len()..self.len, 0);
            (self.len, self.offsets) = (self.len - BOM.len(), Offsets::starting_at(BOM.len() as u64));
        }
    }

    fn walk(&mut self, partial: bool, emit: &mut impl FnMut(Event<'t>)) {
        let text = &self.window[..self.len];
        let reader = self.reporter.machine.reader(if partial { whole_chars(text) } else { text }, partial);
        self.reporter.walk(&reader, reader.text.len(), |at| self.offsets.in_stream(at), emit);
    }

    /// Drops what no rule can read any more, and shortens the long tokens of the rest.
    fn slide(&mut self) {
        let whole = whole_chars(&self.window[..self.len]).len();
        let reader = self.reporter.machine.reader(&self.window[..whole], false);
        // An undecided mark that is whitespace is looked for again from its start.
        let undecided = match reader.char_after(self.reporter.next.at) {
            (code, _) if is_blank(code) => reader.skip_blanks_back(self.reporter.next.at),
            _ => self.reporter.next.at,
        };
        let keep = first_needed(&reader, undecided);
        let (start, len) = (self.offsets.in_stream(keep), whole - keep);
        // In prose little is kept, and none of it needs squeezing or has had any.
        let len = if len <= WINDOW / 16 && start + len as u64 == self.offsets.in_stream(whole) {
            self.window.copy_within(keep..whole, 0);
            (self.reporter.next.at, self.offsets) = (undecided - keep, Offsets::starting_at(start));
            len
        } else {
            self.squeeze_to_start(keep..whole, undecided)
        };
        self.window.copy_within(whole..self.len, len);
        self.len -= whole - len;
    }

    /// Moves the tokens in `kept` to the start of the window, squeezed, and gives their length.
    fn squeeze_to_start(&mut self, kept: Range<usize>, undecided: usize) -> usize {
        let (mut from, mut to) = (kept.start, 0);
        let mut offsets = Offsets::starting_at(self.offsets.in_stream(from));
        while from < kept.end {
            // What lies before `from` is overwritten, but `from` is where a token starts.
            let len = self.reporter.machine.reader(&self.window[from..kept.end], false).token_len();
            let left = squeeze(self.reporter.machine, &mut self.window[from..from + len]);
            self.window.copy_within(from..from + left, to);
            if from == undecided {
                self.reporter.next.at = to;
            }
            (from, to) = (from + len, to + left);
            offsets.record(to, self.offsets.in_stream(from));
        }
        if undecided == kept.end {
            self.reporter.next.at = to;
        }
        self.offsets = offsets;
        to
    }
}

/// Where the first token starts that a decision at `undecided` or later can depend on.
fn first_needed(reader: &Reader<'_>, undecided: usize) -> usize {
    // Whether a match is a phrase depends on the text for two spans around it.
    let past_margin = |from: usize| {
        if reader.phrases.most_tokens == 0 {
            return from;
        }
        let char = whole_chars(&reader.text[..from.saturating_sub(2 * MAX_PHRASE_SPAN)]).len();
        reader.token_start(char + reader.char_after(char).1)
    };
    past_margin(
        (0..=MAX_REACH)
            .fold(past_margin(undecided), |at, _| reader.joined_back(reader.token_before(at)).start),
    )
}

impl fmt::Debug for Stream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("received", &self.offsets.in_stream(self.len)).finish_non_exhaustive()
    }
}
