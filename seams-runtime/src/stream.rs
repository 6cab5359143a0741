//! Splits text that arrives in chunks, in fixed memory.
//!
//! Chunks are copied into a window and walked there by the code that walks whole texts. When the
//! window is full it keeps only the tokens that a rule could still read.

use core::fmt;
use core::ops::Range;

use crate::anchors::BLOCK;
use crate::layout1::{MAX_REACH, Verdict};
use crate::machine::{BOM, Machine};
use crate::role::Role;
use crate::side1::MAX_PHRASE_SPAN;
use crate::squeeze::{MAX_SQUEEZED, Offsets, squeeze};
use crate::token::{NeedMore, Reader, is_blank, whole_chars};
use crate::vector::hints::{AHEAD, fetch_ahead};
use crate::walk::{Change, Position, Walk};

const WINDOW: usize = 32 * 1024;
const _: () = assert!(MAX_SQUEEZED < WINDOW * 3 / 4, "sliding must leave room to go on");

/// Something that a [`Stream`] has decided. Offsets count bytes from the start of the stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'t> {
    /// What came since the last split is a sentence, less leading whitespace, unless it is empty.
    Split {
        /// The offset past its last character.
        end: u64,
    },
    /// An outermost pair opens.
    Open {
        /// The offset of its mark.
        start: u64,
        /// The spec's name for the pair.
        pair: &'t str,
    },
    /// It closes. One that is open when the text ends closes there.
    Close {
        /// The offset past its last character.
        end: u64,
    },
    /// A pair has just opened, or its role changes, as it may do at its closing mark. See [`Stream::with_roles`].
    Role {
        /// The offset of the mark that leads to the state.
        start: u64,
        /// The state's role.
        role: Option<Role>,
    },
    /// The open pair ends its paragraph, and runs on in the next. See [`Stream::with_roles`].
    Continues {
        /// The offset past the paragraph's last character.
        end: u64,
    },
}

/// Splits text that arrives in chunks, from [`Splitter::stream`](crate::Splitter::stream).
///
/// It gives offsets and no text, needs 34 KB whatever the input, and gives the same events
/// however the input is cut.
#[derive(Clone)]
pub struct Stream<'t> {
    machine: Machine<'t>,
    window: [u8; WINDOW],
    len: usize,
    offsets: Offsets,
    /// The first place not yet decided.
    next: Position,
    /// Whether enough has arrived to tell if there is a byte order mark.
    started: bool,
    /// The flags of the verdicts to report.
    wanted: u16,
    has_roles: bool,
}

impl<'t> Stream<'t> {
    pub(crate) fn new(machine: Machine<'t>) -> Self {
        let (offsets, next) = (Offsets::starting_at(0), Position::default());
        Self {
            machine,
            window: [0; WINDOW],
            len: 0,
            offsets,
            next,
            started: false,
            wanted: Verdict::SPLITS | Verdict::MOVES,
            has_roles: false,
        }
    }

    /// Reports no pairs, only [`Event::Split`], which is a little faster.
    #[must_use]
    pub fn without_dialog(self) -> Self {
        Self { wanted: Verdict::SPLITS, has_roles: false, ..self }
    }

    /// Reports pairs, and [`Event::Role`] and [`Event::Continues`] too.
    #[must_use]
    pub fn with_roles(self) -> Self {
        Self { wanted: Verdict::SPLITS | Verdict::MOVES, has_roles: true, ..self }
    }

    /// Whether an [`Event::Continues`] may yet come for the offset `end`.
    #[doc(hidden)]
    pub fn may_continue_at(&self, end: u64) -> bool {
        let reader = self.machine.reader(&self.window[..self.len], false);
        !self.machine.side.continuing.is_empty()
            && self.offsets.in_stream(reader.skip_blanks_back(self.next.at)) <= end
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
        let reader = self.machine.reader(&self.window[..self.len], false);
        let end = self.offsets.in_stream(reader.skip_blanks_back(self.len));
        if self.wanted & Verdict::MOVES != 0 && self.machine.tables.names.pair_of(self.next.state).is_some() {
            emit(Event::Close { end });
        }
        emit(Event::Split { end });
        (self.len, self.offsets) = (0, Offsets::starting_at(0));
        (self.next, self.started) = (Position::default(), false);
    }

    /// No later event has an offset before this.
    #[doc(hidden)]
    pub fn settled(&self) -> u64 {
        let reader = self.machine.reader(whole_chars(&self.window[..self.len]), false);
        // A later mark may cut before the word or the phrase that it ends.
        let word = reader.earliest_start(reader.word_start(reader.skip_blanks_back(self.next.at)));
        self.offsets.in_stream(reader.skip_blanks_back(word))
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
        let text = if partial { whole_chars(text) } else { text };
        let reader = self.machine.reader(text, partial);
        let mut walk = Walk::new(self.machine, reader, self.next, text.len(), self.wanted);
        let end_at = |at| self.offsets.in_stream(reader.skip_blanks_back(at));
        for change in walk.by_ref() {
            if self.has_roles && self.report_continuing(&reader, change, emit).is_err() {
                self.next = change.from;
                return;
            }
            if change.verdict.has(self.wanted & Verdict::MOVES) {
                self.report_pairs(change, end_at, emit);
            }
            if change.verdict.has(Verdict::SPLITS) {
                emit(Event::Split { end: end_at(change.cut(&reader)) });
            }
        }
        self.next = walk.next;
    }

    /// The rule of a paragraph break may depend on more text than its effect does.
    #[inline]
    fn report_continuing(
        &self,
        reader: &Reader<'_>,
        change: Change,
        emit: &mut impl FnMut(Event<'t>),
    ) -> Result<(), NeedMore> {
        let Position { at, state } = change.from;
        if (change.verdict.mark_len() == 0) & self.machine.tables.names.pair_of(state).is_some() {
            let end = reader.skip_blanks_back(at);
            if self.machine.continues(reader, state, end)? {
                emit(Event::Continues { end: self.offsets.in_stream(end) });
            }
        }
        Ok(())
    }

    #[inline]
    fn report_pairs(&self, change: Change, end_at: impl Fn(usize) -> u64, emit: &mut impl FnMut(Event<'t>)) {
        let (names, at, states) =
            (&self.machine.tables.names, change.from.at, [change.from.state, change.verdict.next()]);
        let [old, new] = states.map(|state| names.pair_of(state));
        if old.is_some() && old != new {
            emit(Event::Close { end: end_at(if new.is_some() { at } else { change.mark_end() }) });
        }
        let is_blank = change.verdict.mark_len() == 0;
        let start = || if is_blank { end_at(at) } else { self.offsets.in_stream(at) };
        if let Some(pair) = new.filter(|_| old != new) {
            emit(Event::Open { start: start(), pair: names.pairs.get(pair) });
        }
        let [old_role, role] = states.map(|state| self.machine.side.role_of(state));
        let is_news =
            if new.is_some() { old != new || old_role != role } else { old.is_some() && role.is_some() };
        if self.has_roles && is_news {
            emit(Event::Role { start: start(), role });
        }
    }

    /// Drops what no rule can read any more, and shortens the long tokens of the rest.
    fn slide(&mut self) {
        let whole = whole_chars(&self.window[..self.len]).len();
        let reader = self.machine.reader(&self.window[..whole], false);
        // An undecided mark that is whitespace is looked for again from its start.
        let undecided = match reader.char_after(self.next.at) {
            (code, _) if is_blank(code) => reader.skip_blanks_back(self.next.at),
            _ => self.next.at,
        };
        let keep = first_needed(&reader, undecided);
        let (start, len) = (self.offsets.in_stream(keep), whole - keep);
        // In prose little is kept, and none of it needs squeezing or has had any.
        let len = if len <= WINDOW / 16 && start + len as u64 == self.offsets.in_stream(whole) {
            self.window.copy_within(keep..whole, 0);
            (self.next.at, self.offsets) = (undecided - keep, Offsets::starting_at(start));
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
            let len = self.machine.reader(&self.window[from..kept.end], false).token_len();
            let left = squeeze(self.machine, &mut self.window[from..from + len]);
            self.window.copy_within(from..from + left, to);
            if from == undecided {
                self.next.at = to;
            }
            (from, to) = (from + len, to + left);
            offsets.record(to, self.offsets.in_stream(from));
        }
        if undecided == kept.end {
            self.next.at = to;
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
