//! Decides one seam exactly, by stepping the state's automaton over whole tokens.

use crate::layout1::{Decisions, NONE, Outcome, Rows, Verdict, atom};
use crate::token::{NeedMore, Reader, Token, is_blank};

impl Decisions<'_> {
    /// The rule for `token` in `state`, or `None` if it is no mark.
    #[inline]
    pub(crate) fn decide(
        &self,
        reader: &Reader<'_>,
        state: u8,
        token: Token,
    ) -> Result<Option<Outcome>, NeedMore> {
        let mark = self.marks[usize::from(token.atom)];
        if mark == NONE {
            return Ok(None);
        }
        let mut cell = self.starts[usize::from(state) * usize::from(self.mark_count) + usize::from(mark)];
        let (mut left, mut right) = (token, token);
        while cell >= self.before.first {
            left = reader.token_before(left.start);
            cell = self.before.step(cell, left.atom);
        }
        while cell >= self.after.first {
            right = reader.token_after(right.end)?;
            cell = self.after.step(cell, right.atom);
        }
        Ok(Some(self.outcomes[usize::from(cell)]))
    }

    /// What happens at a byte that may or may not be an anchor.
    pub(crate) fn verdict(&self, reader: &Reader<'_>, state: u8, at: usize) -> Result<Verdict, NeedMore> {
        let nothing = Verdict(state.into());
        let Some(token) = anchored_token(reader, at)? else { return Ok(nothing) };
        let Some(outcome) = self.decide(reader, state, token)? else { return Ok(nothing) };
        let len = if is_blank(token.atom) { 0 } else { token.end - token.start };
        Ok(Verdict::new(state, outcome.action, outcome.next, len))
    }
}

/// The token whose anchor is at `at`, if it is of a sort that can be a mark.
fn anchored_token(reader: &Reader<'_>, at: usize) -> Result<Option<Token>, NeedMore> {
    match reader.char_after(at) {
        (atom::LINE | atom::PARAGRAPH, _) => {
            let start = reader.skip_back(at, |code| code == atom::SPACE);
            let is_first_line_end = !is_blank(reader.char_before(start).0);
            is_first_line_end.then(|| reader.token_after(start)).transpose()
        }
        (code, _) if code == atom::SPACE || reader.is_word(code) => Ok(None),
        (atom, len) => Ok(Some(Token { atom, start: at, end: at + len })),
    }
}

impl Rows<'_> {
    #[inline]
    fn step(&self, cell: u16, atom: u8) -> u16 {
        let row = usize::from(cell - self.first) * usize::from(self.width);
        self.cells[row + usize::from(self.columns[usize::from(atom)])]
    }
}
