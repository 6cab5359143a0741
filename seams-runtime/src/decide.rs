//! Decides one seam exactly, by stepping the state's automaton over whole tokens.

use crate::layout::{NONE, Outcome, Verdict, atom};
use crate::numbers::U16s;
use crate::tables::Decisions;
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
        starts: U16s<'_>,
        reader: &Reader<'_>,
        state: u8,
        token: Token,
    ) -> Result<Option<Outcome>, NeedMore> {
        let mark = self.marks[usize::from(token.atom)];
        if mark == NONE {
            return Ok(None);
        }
        let mut left = reader.token_before(token.start);
        if reader.is_in_phrase(left, token)? {
            return Ok(None);
        }
        let mut cell = starts.at(usize::from(state) * usize::from(self.mark_count) + usize::from(mark));
        if cell >= self.first_before {
            left = reader.joined_back(left);
            cell = self.row(cell).step(left.atom);
        }
        // Each row is asked for before its token is read, so that a miss of the cache costs no time.
        while cell >= self.first_before {
            let row = self.row(cell);
            left = reader.joined_back(reader.token_before(left.start));
            cell = row.step(left.atom);
        }
        let mut right = token;
        while cell >= self.outcomes.len() {
            let row = self.row(cell);
            match reader.joined_after(right.end) {
                Ok(token) => (right, cell) = (token, row.step(token.atom)),
                Err(NeedMore) => cell = self.foreseen(&row, reader, right.end).ok_or(NeedMore)?,
            }
        }
        Ok(Some(Outcome::from_bytes(self.outcomes[cell])))
    }

    /// The outcome that `row` has for the word at `start`, if that is the same however the word goes on. In a script
    /// with no spaces, to wait for its end would be to wait for the next mark.
    #[cold]
    fn foreseen(&self, row: &Row<'_>, reader: &Reader<'_>, start: usize) -> Option<usize> {
        let atoms = reader.completions(start)?.filter(|&atom| usize::from(atom) < self.marks.len());
        let mut cells = atoms.map(|atom| row.step(atom));
        cells.next().filter(|&first| first < self.outcomes.len() && cells.all(|cell| cell == first))
    }

    #[inline(always)]
    fn row(&self, cell: usize) -> Row<'_> {
        let row = self.rows.skip(cell - self.outcomes.len());
        Row { columns: &self.columns[row.at(0) * self.marks.len()..], cells: row.skip(1) }
    }
}

/// The column of each atom, and the cell of each column.
struct Row<'t> {
    columns: &'t [u8],
    cells: U16s<'t>,
}

impl Row<'_> {
    #[inline(always)]
    fn step(&self, atom: u8) -> usize {
        self.cells.at(self.columns[usize::from(atom)].into())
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
