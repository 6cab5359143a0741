//! Turns the changes of a walk into events.

use crate::layout::Verdict;
use crate::machine::Machine;
use crate::role::Role;
use crate::token::{NeedMore, Reader, whole_chars};
use crate::walk::{Change, Position, Walk};

/// Something that a [`Stream`](crate::Stream) has decided. Offsets count bytes from the start of the stream.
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
        /// The offset of its mark, or past that if it is the narrator's. Then whitespace may follow.
        start: u64,
        /// The spec's name for the pair.
        pair: &'t str,
    },
    /// It closes. One that is open when the text ends closes there.
    Close {
        /// The offset past its last character.
        end: u64,
    },
    /// A pair has just opened, or its role changes, as it may do at its closing mark. See [`with_roles`](crate::Stream::with_roles).
    Role {
        /// The offset of the mark that leads to the state.
        start: u64,
        /// The state's role.
        role: Option<Role>,
    },
    /// The open pair ends its paragraph, and runs on in the next. See [`with_roles`](crate::Stream::with_roles).
    Continues {
        /// The offset past the paragraph's last character.
        end: u64,
    },
}

/// Gives the events of a text a stretch at a time, from [`Splitter::reporter`](crate::Splitter::reporter).
#[derive(Clone, Debug)]
pub struct Reporter<'t> {
    pub(crate) machine: Machine<'t>,
    /// The first place not yet decided.
    pub(crate) next: Position,
    /// The flags of the verdicts to report.
    pub(crate) wanted: u16,
    pub(crate) has_roles: bool,
}

impl<'t> Reporter<'t> {
    pub(crate) const ALL: u16 = Verdict::SPLITS | Verdict::MOVES;

    /// Goes on to `end` in a text that is all there, and so need not be copied as a stream's is.
    /// No later event has an offset before the one that this gives.
    #[inline]
    pub fn read(&mut self, text: &[u8], end: usize, mut emit: impl FnMut(Event<'t>)) -> usize {
        let (reader, bom) = self.machine.reader_past_bom(text);
        let offset = |at| (bom + at) as u64;
        self.walk(&reader, end.saturating_sub(bom), offset, &mut emit);
        if end == text.len() {
            self.finish(offset(reader.skip_blanks_back(end - bom)), emit);
        }
        bom + self.settled(&reader)
    }

    #[inline]
    pub(crate) fn walk(
        &mut self,
        reader: &Reader<'_>,
        end: usize,
        offset: impl Fn(usize) -> u64 + Copy,
        emit: &mut impl FnMut(Event<'t>),
    ) {
        let mut walk = Walk::new(self.machine, *reader, self.next, end, self.wanted);
        for change in walk.by_ref() {
            if self.has_roles && self.report_continuing(reader, change, offset, emit).is_err() {
                self.next = change.from;
                return;
            }
            if change.verdict.has(self.wanted & Verdict::MOVES) {
                self.report_pairs(reader, change, offset, emit);
            }
            if change.verdict.has(Verdict::SPLITS) {
                emit(Event::Split { end: offset(reader.skip_blanks_back(change.cut(reader))) });
            }
        }
        self.next = walk.next;
    }

    /// Ends a text whose last character ends at `end`.
    pub(crate) fn finish(&self, end: u64, mut emit: impl FnMut(Event<'t>)) {
        if self.wanted & Verdict::MOVES != 0 && self.machine.tables.names.pair_of(self.next.state).is_some() {
            emit(Event::Close { end });
        }
        emit(Event::Split { end });
    }

    pub(crate) fn settled(&self, reader: &Reader<'_>) -> usize {
        // A later mark may cut before the word or the phrase that it ends.
        let decided = reader.skip_blanks_back(whole_chars(&reader.text[..self.next.at]).len());
        reader.skip_blanks_back(reader.earliest_start(reader.word_start(decided)))
    }

    /// The rule of a paragraph break may depend on more text than its effect does.
    #[inline]
    fn report_continuing(
        &self,
        reader: &Reader<'_>,
        change: Change,
        offset: impl Fn(usize) -> u64,
        emit: &mut impl FnMut(Event<'t>),
    ) -> Result<(), NeedMore> {
        let Position { at, state } = change.from;
        if (change.verdict.mark_len() == 0) & self.machine.tables.names.pair_of(state).is_some() {
            let end = reader.skip_blanks_back(at);
            if self.machine.continues(reader, state, end)? {
                emit(Event::Continues { end: offset(end) });
            }
        }
        Ok(())
    }

    #[inline]
    fn report_pairs(
        &self,
        reader: &Reader<'_>,
        change: Change,
        offset: impl Fn(usize) -> u64,
        emit: &mut impl FnMut(Event<'t>),
    ) {
        let (names, at, states) =
            (&self.machine.tables.names, change.from.at, [change.from.state, change.verdict.next()]);
        let end_at = |at| offset(reader.skip_blanks_back(at));
        let [old, new] = states.map(|state| names.pair_of(state));
        let (closing, resuming) = names.shares(change.from.state, change.verdict);
        if old.is_some() && old != new {
            emit(Event::Close { end: end_at(at + closing) });
        }
        let is_blank = change.verdict.mark_len() == 0;
        let start = || if is_blank { end_at(at) } else { offset(at + resuming) };
        if let Some(pair) = new.filter(|_| old != new) {
            emit(Event::Open { start: start(), pair: names.pairs.get(pair) });
        }
        let [old_role, role] = states.map(|state| names.role_of(state));
        let is_news =
            if new.is_some() { old != new || old_role != role } else { old.is_some() && role.is_some() };
        if self.has_roles && is_news {
            emit(Event::Role { start: start(), role });
        }
    }
}
