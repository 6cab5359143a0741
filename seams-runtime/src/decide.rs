//! Decides one seam exactly, by stepping the state's automaton over whole tokens.

use core::ops::Range;

use crate::layout1::{Decisions, NONE, Outcome, Verdict, atom};
use crate::token::{NeedMore, Reader, Token, is_blank};

/// The longest character. Finding where a token ends reads one.
const MAX_CHAR: usize = 4;

/// The last exact verdict. Runs of marks, such as ruled lines, ask the same again and again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Precedent {
    /// The bytes that it depended on. If they pass the end of the text, it applies nowhere.
    read: Range<usize>,
    anchor: usize,
    state: u8,
    verdict: Verdict,
}

impl Precedent {
    /// Whether a later anchor has the same state and the same bytes around it.
    #[inline]
    fn applies(&self, text: &[u8], state: u8, at: usize) -> bool {
        let read = text.get(self.read.clone()).unwrap_or_default();
        let here = &text[at - (self.anchor - self.read.start)..];
        (self.state == state) & (read.first() == here.first()) && here.starts_with(read)
    }
}

impl Decisions<'_> {
    /// The rule for `token` in `state`, or `None` if it is no mark.
    pub(crate) fn rule(
        &self,
        reader: &Reader<'_>,
        state: u8,
        token: Token,
    ) -> Result<Option<Outcome>, NeedMore> {
        Ok(self.decide(self.rule_starts, reader, state, token)?.map(|(outcome, _)| outcome))
    }

    /// What happens at a byte that may or may not be an anchor. Calls must go from left to right.
    #[inline(never)]
    pub(crate) fn verdict(
        &self,
        reader: &Reader<'_>,
        state: u8,
        at: usize,
        precedent: &mut Precedent,
    ) -> Result<Verdict, NeedMore> {
        if precedent.applies(reader.text, state, at) {
            return Ok(precedent.verdict);
        }
        let nothing = Verdict(state.into());
        let Some(token) = anchored_token(reader, at)? else { return Ok(nothing) };
        let Some((outcome, tokens)) = self.decide(self.effect_starts, reader, state, token)? else {
            return Ok(nothing);
        };
        let len = if is_blank(token.atom) { 0 } else { token.end - token.start };
        let verdict = Verdict::new(state, outcome.action, outcome.next, len);
        if let Some(start) = tokens.start.checked_sub(MAX_CHAR) {
            *precedent = Precedent { read: start..tokens.end + MAX_CHAR, anchor: at, state, verdict };
        }
        Ok(verdict)
    }

    /// Also gives the range of the tokens that were read.
    #[inline(always)]
    fn decide(
        &self,
        starts: &[u16],
        reader: &Reader<'_>,
        state: u8,
        token: Token,
    ) -> Result<Option<(Outcome, Range<usize>)>, NeedMore> {
        let mark = self.marks[usize::from(token.atom)];
        if mark == NONE {
            return Ok(None);
        }
        let mut cell =
            usize::from(starts[usize::from(state) * usize::from(self.mark_count) + usize::from(mark)]);
        let (mut left, mut right) = (token, token);
        while cell >= usize::from(self.first_before) {
            left = reader.token_before(left.start);
            cell = self.step(cell, left.atom);
        }
        while cell >= self.outcomes.len() {
            right = reader.token_after(right.end)?;
            cell = self.step(cell, right.atom);
        }
        Ok(Some((self.outcomes[cell], left.start..right.end)))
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
        (atom, len) => Ok(Some(Token { atom, start: at, end: at + len })),
    }
}
