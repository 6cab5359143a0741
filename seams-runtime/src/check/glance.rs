//! Any bytes lead to a row of verdicts, and a verdict that acts has the length of the character at its anchor.
//!
//! The walk adds that length to the anchor with no look at the text, so a wrong one would cut a character or
//! pass the end.

use core::ops::RangeInclusive;

use super::set::{Cells, Columns, require};
use crate::layout::{GLANCE_AFTER, GLANCE_BEFORE, LONG_GLANCE_EXTRA, Verdict};
use crate::tables::{ByteDfa, Glance, Lexicon};
use crate::token::is_blank;

/// The first bytes of the characters of two, three and four bytes.
const LEADS: [RangeInclusive<u8>; 3] = [0xC2..=0xDF, 0xE0..=0xEF, 0xF0..=0xF7];
const TAILS: RangeInclusive<u8> = 0x80..=0xBF;

pub(super) fn check(glance: &Glance<'_>, lexicon: &Lexicon<'_>, states: usize) -> Option<()> {
    let extra = if glance.is_long { LONG_GLANCE_EXTRA } else { 0 };
    let any: Columns = glance.before_columns.iter().copied().map(usize::from).collect();
    let lefts =
        results(&glance.before, [glance.before.start].into_iter().collect(), &any, GLANCE_BEFORE + extra)?;
    let checker = Checker { glance, states, lefts, window: GLANCE_AFTER + extra };

    let ascii =
        |blank: bool| (0..0x80).filter(move |&byte| is_blank(lexicon.ascii[usize::from(byte)]) == blank);
    checker.char(ascii(true), 1, 0)?;
    checker.char(ascii(false), 1, 1)?;
    LEADS.into_iter().zip(2..).try_for_each(|(leads, len)| checker.char(leads, len, len))?;
    let strays = checker.first_rows((0x80..0xC2).chain(0xF8..=0xFF))?;
    checker.rows(strays, checker.window - 1, None)
}

struct Checker<'a> {
    glance: &'a Glance<'a>,
    states: usize,
    /// Every result of reading leftwards.
    lefts: Cells,
    /// How many bytes are read rightwards.
    window: usize,
}

impl Checker<'_> {
    /// Checks the anchors that start with one of `firsts`, and are whole characters at `len` bytes.
    fn char(&self, firsts: impl Iterator<Item = u8>, len: usize, mark_len: usize) -> Option<()> {
        let (tails, others) =
            (self.columns(TAILS), self.columns((0..=0xFF).filter(|byte| !TAILS.contains(byte))));
        let mut rows = self.first_rows(firsts)?;
        for read in 1..len {
            self.rows(step(&self.glance.after, &rows, &others)?, self.window - read - 1, None)?;
            let next = step(&self.glance.after, &rows, &tails)?;
            self.rows(core::mem::replace(&mut rows, next), 0, None)?;
        }
        self.rows(rows, self.window - len, Some(mark_len))
    }

    /// Checks all that `rows` lead to within `more` bytes. With no `mark_len`, no verdict may act.
    fn rows(&self, rows: Cells, more: usize, mark_len: Option<usize>) -> Option<()> {
        let Glance { after, sights, verdicts, .. } = self.glance;
        let (rights, mut seen) = (results(after, rows, &self.columns(0..=0xFF), more)?, Cells::EMPTY);
        // Each pair of results has its own sight, which also bounds the work here.
        require(self.lefts.iter().count() * rights.iter().count() <= sights.len())?;
        for right in rights.iter() {
            self.lefts.iter().try_for_each(|left| sights.get(left + right).map(|row| seen.insert(row)))?;
        }
        let is_sound = |it: Verdict| {
            let acts = it.has(Verdict::SPLITS | Verdict::MOVES | Verdict::RESETS);
            it.has(Verdict::UNSURE)
                || usize::from(it.next()) < self.states && (!acts || Some(it.mark_len()) == mark_len)
        };
        seen.iter().try_for_each(|row| {
            require(verdicts.between(row, row + self.states)?.iter().all(|it| is_sound(Verdict(it as u16))))
        })
    }

    fn first_rows(&self, bytes: impl Iterator<Item = u8>) -> Option<Cells> {
        step(&self.glance.after, &[self.glance.after.start].into_iter().collect(), &self.columns(bytes))
    }

    /// Those of `bytes`, with either way of marking paragraphs.
    fn columns(&self, bytes: impl Iterator<Item = u8>) -> Columns {
        bytes
            .flat_map(|byte| self.glance.after_columns.map(|it| usize::from(it[usize::from(byte)])))
            .collect()
    }
}

fn step(dfa: &ByteDfa<'_>, rows: &Cells, columns: &Columns) -> Option<Cells> {
    let mut next = Cells::EMPTY;
    for row in rows.iter() {
        columns.iter().try_for_each(|column| dfa.cells.get(row + column).map(|cell| next.insert(cell)))?;
    }
    Some(next)
}

/// The results of `rows`, and of all that they lead to within `more` bytes.
fn results(dfa: &ByteDfa<'_>, mut rows: Cells, columns: &Columns, more: usize) -> Option<Cells> {
    let mut results = Cells::EMPTY;
    for read in 0..=more {
        rows.iter().try_for_each(|row| dfa.cells.get(row).map(|result| results.insert(result)))?;
        if read < more {
            rows = step(dfa, &rows, columns)?;
        }
    }
    Some(results)
}
