//! How far a glance reads, what it gives up when it is too large, and how the spec's author is told.

use std::fmt;

use seams_runtime::layout::GLANCE_BEFORE;

use super::after::Reach;
use super::context::Context;

/// A way in which the glance reads less than it could, since its tables would not fit 16-bit cells.
#[derive(Clone, Debug)]
pub struct Slowdown {
    pub(super) read: String,
    pub(super) cure: &'static str,
}

impl fmt::Display for Slowdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { read, cure } = self;
        write!(
            f,
            "the fast path reads {read}, as its table has no room for more, so more seams take the \
             slower, exact path; the sentences are the same, and fewer {cure} would restore the speed"
        )
    }
}

/// How far a glance reads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Depth {
    pub before: usize,
    pub after: Reach,
    /// Whether it follows letters outside ASCII.
    pub has_scripts: bool,
}

/// The table that was too large.
#[derive(Clone, Copy, Debug)]
pub(super) enum Overflow {
    Before,
    After,
    Verdicts,
}

impl Depth {
    pub(super) const FULL: Self = Self { before: GLANCE_BEFORE, after: Reach::Sign, has_scripts: true };

    /// A glance at nothing has one row, so this ends.
    pub(super) fn shortened(self, overflow: Overflow) -> Self {
        match (overflow, self.after.shortened()) {
            _ if self.has_scripts => Self { has_scripts: false, ..self },
            (Overflow::Verdicts, _) if self.before > 2 => Self { before: self.before - 1, ..self },
            (Overflow::After | Overflow::Verdicts, Some(after)) => Self { after, ..self },
            _ => Self { before: self.before - 1, ..self },
        }
    }

    pub(super) fn slowdowns(self, context: &Context<'_>) -> Vec<Slowdown> {
        let Self { before, after, has_scripts } = self;
        let ways = [
            (
                !has_scripts && !context.letters.is_empty(),
                "no letters outside ASCII".into(),
                "scripts or listed words",
            ),
            (
                before < GLANCE_BEFORE,
                format!("only {before} of {GLANCE_BEFORE} bytes before a mark"),
                "listed words",
            ),
            (after < Self::FULL.after, after.to_string(), "marks, states or shapes"),
        ];
        ways.into_iter().filter(|way| way.0).map(|(_, read, cure)| Slowdown { read, cure }).collect()
    }
}
