//! Lists every seam of a text with the rule that decides it, for tools that explain and count.

use core::fmt;
use core::iter::FusedIterator;

use crate::layout::{Action, Verdict};
use crate::machine::Machine;
use crate::tables::Names;
use crate::token::Reader;

/// One occurrence of a mark, and what was decided there.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seam<'t> {
    /// The byte offset of the mark.
    pub start: usize,
    /// The offset past it.
    pub end: usize,
    /// The state in which it was met.
    pub before: State<'t>,
    /// The state that it led to.
    pub after: State<'t>,
    /// What was done.
    pub action: Action,
    /// The one rule that matched.
    pub rule: Rule<'t>,
}

/// A state of a spec.
#[derive(Clone, Copy)]
pub struct State<'t> {
    names: &'t Names<'t>,
    index: u8,
}

impl<'t> State<'t> {
    /// Its place among the spec's states. A text starts in state 0.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// Its name, such as `narrative` or `double.inside`.
    pub fn name(self) -> &'t str {
        self.names.states.get(self.index())
    }

    /// The name of the pair that it is inside.
    pub fn pair(self) -> Option<&'t str> {
        self.names.pair_of(self.index).map(|pair| self.names.pairs.get(pair))
    }
}

/// A rule of a spec.
#[derive(Clone, Copy)]
pub struct Rule<'t> {
    names: &'t Names<'t>,
    index: u16,
}

impl<'t> Rule<'t> {
    /// Its place among the spec's rules.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// Its name.
    pub fn name(self) -> &'t str {
        self.names.rules.get(self.index())
    }
}

impl fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The seams of a text, from [`Splitter::seams`](crate::Splitter::seams).
#[derive(Clone)]
pub struct Seams<'t> {
    machine: Machine<'t>,
    reader: Reader<'t>,
    bom: usize,
    at: usize,
    state: u8,
}

impl<'t> Seams<'t> {
    pub(crate) fn new(machine: Machine<'t>, text: &'t [u8]) -> Self {
        let (reader, bom) = machine.reader_past_bom(text);
        Self { machine, reader, bom, at: 0, state: 0 }
    }
}

impl<'t> Iterator for Seams<'t> {
    type Item = Seam<'t>;

    fn next(&mut self) -> Option<Seam<'t>> {
        let (decisions, names) = (&self.machine.tables.decisions, &self.machine.tables.names);
        while self.at < self.reader.text.len() {
            let token = self.reader.joined_after(self.at).ok()?;
            self.at = token.end;
            if let Ok(Some(outcome)) = decisions.rule(&self.reader, self.state, token) {
                let before = State { names, index: self.state };
                self.state = Verdict::new(self.state, outcome.action, outcome.next, 0).next();
                return Some(Seam {
                    start: self.bom + token.start,
                    end: self.bom + token.end,
                    before,
                    after: State { names, index: self.state },
                    action: outcome.action,
                    rule: Rule { names, index: outcome.rule },
                });
            }
        }
        None
    }
}

impl FusedIterator for Seams<'_> {}

impl fmt::Debug for Seams<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seams").field("at", &(self.bom + self.at)).finish_non_exhaustive()
    }
}
