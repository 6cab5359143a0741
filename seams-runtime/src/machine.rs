//! Tables, and the options to run them with: what every way of splitting starts from.

use crate::layout::{Verdict, atom};
use crate::tables::Tables;
use crate::token::{NeedMore, Paragraphs, Reader};
use crate::vector::Skip;

pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();

#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine<'t> {
    pub tables: &'t Tables<'t>,
    pub paragraphs: Paragraphs,
    /// `None` for the fastest that the processor has.
    pub skip: Option<Skip>,
}

impl<'t> Machine<'t> {
    #[inline]
    pub(crate) fn reader(self, text: &'t [u8], partial: bool) -> Reader<'t> {
        Reader {
            lexicon: &self.tables.lexicon,
            phrases: &self.tables.phrases,
            paragraphs: self.paragraphs,
            text,
            partial,
        }
    }

    /// Reads a whole text. Also gives the length of the byte order mark that the reader is past.
    #[inline]
    pub(crate) fn reader_past_bom(self, text: &'t [u8]) -> (Reader<'t>, usize) {
        let body = text.strip_prefix(BOM).unwrap_or(text);
        (self.reader(body, false), text.len() - body.len())
    }

    /// Whether a span that is still open at `end`, in `state`, runs on past a paragraph break there.
    #[inline(never)]
    pub(crate) fn continues(self, reader: &Reader<'_>, state: u8, end: usize) -> Result<bool, NeedMore> {
        if self.tables.names.continuing.is_empty() {
            return Ok(false);
        }
        let token = reader.token_after(end)?;
        let outcome = if token.atom == atom::PARAGRAPH {
            self.tables.decisions.rule(reader, state, token)?
        } else {
            None
        };
        Ok(outcome.is_some_and(|it| {
            let changes = Verdict::new(state, it.action, it.next, 0).has(Verdict::SPLITS | Verdict::MOVES);
            changes && self.tables.names.continuing.iter().any(|rule| rule == it.rule.into())
        }))
    }
}
