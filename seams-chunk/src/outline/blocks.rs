//! Outlines a text whose blocks a parser has found. The spec starts afresh in each.

use seams::Event;
use seams_text::line_ends;

use super::Outline;
use crate::known::{skip_space, trim_back};
use crate::level::{Cut, Level, Rank};
use crate::spans::OPEN;

/// How a block stands to the spans that are cut only if they must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guard {
    None,
    /// It starts one.
    New,
    /// It goes on with that of the block before, as a later cell of a row does.
    Same,
}

impl Outline<'_> {
    /// Ends the last block at the end of `text`.
    pub(crate) fn end_block(&mut self, text: &str) {
        self.finish(text);
        self.found.ungauged = None;
    }

    /// Starts a block at the end of `text`, after the cut that ends the last one.
    pub(crate) fn begin_block(&mut self, text: &str, cut: Option<Cut>, guard: Guard) {
        let (found, start) = (&mut self.found, text.len());
        if let Some(open) = found.spans.blocks.last_mut().filter(|it| it.end == OPEN && guard != Guard::Same)
        {
            // A heading's span takes in the gap after it, so that no finer cut is made there.
            open.end = cut.filter(|cut| cut.rank != Rank::AFTER_HEADING).map_or(start, |cut| cut.at);
        }
        found.spans.blocks.extend((guard == Guard::New).then_some(start..OPEN));
        found.cuts.extend(cut);
        self.settled = self.solid + usize::from(cut.is_some());
        self.origins.add(0, start);
        (found.last_split, self.read) = (start, start);
    }

    /// Ends a sentence at the end of `text` if it ends there in both `readings` of what follows.
    pub(crate) fn foresee(&mut self, text: &str, readings: [&str; 2]) {
        let ends = |reading: &str| {
            let (mut stream, mut events) = (self.stream.clone(), Vec::new());
            stream.push(reading.as_bytes(), |event| events.push(event));
            events.first() == Some(&Event::Split { end: self.pushed })
        };
        let is_outside =
            |spans: &[std::ops::Range<usize>]| spans.last().is_none_or(|last| last.end <= text.len());
        let is_free = is_outside(&self.found.spans.quotes) && is_outside(&self.found.spans.blocks);
        if is_free && self.found.last_split < text.len() && readings.into_iter().all(ends) {
            self.found.cuts.push(Cut::new(text.len(), Rank::SENTENCE, Level::Sentence));
            (self.found.last_split, self.settled) = (text.len(), text.len());
        }
    }

    /// Reads what `text` has gained as one piece of inline code or the like, for which the spec sees U+FFFC.
    pub(crate) fn read_opaque(&mut self, text: &str) {
        let seen = "\u{FFFC}";
        self.found.spans.opaque.push(self.read..text.len());
        self.origins.add(self.pushed + seen.len() as u64, text.len());
        self.push(text, seen);
    }

    /// Reads what `text` has gained as code, which is cut at its lines. It does not end in whitespace.
    pub(crate) fn read_code(&mut self, text: &str) {
        let mut at = self.read;
        while let Some(line) = text[at..].find(['\n', '\r']) {
            let end = trim_back(text, at + line);
            at = skip_space(text, end);
            let rank = if line_ends(text, end..at) > 1 { Rank::STANZA } else { Rank::LINE };
            self.found.cuts.push(Cut::new(end, rank, Level::Sentence));
        }
        (self.read, self.solid, self.settled) = (text.len(), text.len(), text.len());
    }
}
