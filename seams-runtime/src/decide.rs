//! Decides one seam exactly, by stepping the state's automaton over whole tokens.

use crate::layout1::{Decisions, NONE, Outcome, Verdict, atom};
use crate::token::{NeedMore, Reader, Token, is_blank};

impl Decisions<'_> {
    /// The rule for `token` in `state`, or `None` if it is no seam.
    pub(crate) fn rule(
        &self,
        reader: &Reader<'_>,
        state: u8,
        token: Token,
    ) -> Result<Option<Outcome>, NeedMore> {
        self.decide(self.rule_starts, reader, state, token)
    }

    /// What happens at a byte that may or may not be an anchor.
    #[inline(never)]
    pub(crate) fn verdict(&self, reader: &Reader<'_>, state: u8, at: usize) -> Result<Verdict, NeedMore> {
        let nothing = Verdict(state.into());
        let Some(token) = anchored_token(reader, at)? else { return Ok(nothing) };
        let Some(outcome) = self.decide(self.effect_starts, reader, state, token)? else {
            return Ok(nothing);
        };
        let len = if is_blank(token.atom) { 0 } else { token.end - token.start };
        Ok(Verdict::new(state, outcome.action, outcome.next, len))
    }

    #[inline(always)]
    fn decide(
        &self,
        starts: &[u16],
        reader: &Reader<'_>,
        state: u8,
        token: Token,
    ) -> Result<Option<Outcome>, NeedMore> {
        let mark = self.marks[usize::from(token.atom)];
        if mark == NONE {
            return Ok(None);
        }
        let (mut left, mut right) = (reader.token_before(token.start), token);
        if reader.is_in_phrase(left, token)? {
            return Ok(None);
        }
        let mut cell =
            usize::from(starts[usize::from(state) * usize::from(self.mark_count) + usize::from(mark)]);
        while cell >= usize::from(self.first_before) {
            left = reader.joined_back(left);
            cell = self.step(cell, left.atom);
            if cell >= usize::from(self.first_before) {
                left = reader.token_before(left.start);
            }
        }
        while cell >= self.outcomes.len() {
            right = reader.joined_after(right.end)?;
            cell = self.step(cell, right.atom);
        }
        Ok(Some(self.outcomes[cell]))
    }

    #[inline(always)]
    fn step(&self, cell: usize, atom: u8) -> usize {
        let row = cell - self.outcomes.len();
        let column = self.columns[usize::from(self.rows[row]) * self.marks.len() + usize::from(atom)];
        self.rows[row + 1 + usize::from(column)].into()
    }
}

/// The token whose anchor is at `at`, if it is of a sort that can be a mark.
#[inline(always)]
fn anchored_token(reader: &Reader<'_>, at: usize) -> Result<Option<Token>, NeedMore> {
    match reader.char_after(at) {
        (atom::LINE | atom::PARAGRAPH, _) => {
            let start = reader.skip_back(at, |code| code == atom::SPACE);
            let is_first_line_end = !is_blank(reader.char_before(start).0);
            is_first_line_end.then(|| reader.token_after(start)).transpose()
        }
        (code, _) if code == atom::SPACE || reader.is_word(code) => Ok(None),
        (atom, len) => Ok(Some(Token::new(atom, at..at + len))),
    }
}
