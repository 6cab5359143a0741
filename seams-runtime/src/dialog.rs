//! Finds the dialog spans of a sentence, by walking it again.

use core::iter;
use core::ops::Range;

use crate::layout1::Verdict;
use crate::machine::Machine;
use crate::walk::{Position, Walk};

/// A stretch of a sentence that is inside a pair of marks, such as quotes or brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dialog<'t, Offset = usize> {
    /// The byte offset in the whole text of the opening mark, or of the sentence if that is later.
    pub start: Offset,
    /// The offset past the closing mark, or past the sentence if that is sooner.
    pub end: Offset,
    /// The spec's name for the pair.
    pub pair: &'t str,
}

impl<'t, Offset> Dialog<'t, Offset> {
    /// For front ends that gather spans from a stream.
    #[doc(hidden)]
    pub const fn new(start: Offset, end: Offset, pair: &'t str) -> Self {
        Self { start, end, pair }
    }
}

/// The spans within `sentence`, given a position at or before its start.
pub(crate) fn spans<'t>(
    machine: Machine<'t>,
    whole: &'t [u8],
    from: Position,
    sentence: Range<usize>,
) -> impl Iterator<Item = Dialog<'t>> {
    let names = &machine.tables.names;
    let (reader, bom) = machine.reader_past_bom(whole);
    let sentence = sentence.start - bom..sentence.end - bom;
    let mut walk = Walk::new(machine, reader, from, sentence.end, Verdict::MOVES);
    let mut open = names.pair_of(from.state).map(|pair| (pair, sentence.start));
    let unclipped = iter::from_fn(move || {
        for change in walk.by_ref() {
            let pair = names.pair_of(change.verdict.next());
            if pair == open.map(|(pair, _)| pair) {
                continue;
            }
            // A mark that leads straight from one pair to another belongs to the second.
            let end = if pair.is_some() { change.from.at } else { change.mark_end() };
            if let Some((pair, start)) =
                core::mem::replace(&mut open, pair.map(|pair| (pair, change.from.at)))
            {
                return Some((pair, start..end));
            }
        }
        open.take().map(|(pair, start)| (pair, start..sentence.end))
    });
    unclipped.filter_map(move |(pair, span)| {
        let start = reader.skip_blanks(span.start.max(sentence.start));
        let end = reader.skip_blanks_back(span.end);
        (start < end).then(|| Dialog::new(bom + start, bom + end, names.pairs.get(pair)))
    })
}
