//! Derives the glance: the verdicts that a few bytes around an anchor are enough to give.
//!
//! `before` and `after` each build a byte automaton whose results say what is then known of the
//! tokens on that side. `verdicts` puts each pair of results to the proved automata. A verdict is
//! given only if every text that fits both gets it, and is otherwise left to the exact path.
//!
//! ```text
//! before   after      on the left         on the right        in narrative
//! said     . They     an unlisted word    a capitalised one   split
//! d Mr     . Hale     a title             a capitalised one   continue
//!  etc     . They     an abbreviation     a capitalised one   unsure: `They` or a name?
//! ```

mod after;
mod before;
mod context;
mod dfa;
mod initials;
mod prefilter;
mod verdicts;

use std::fmt;

use seams_runtime::layout1::{self, GLANCE_BEFORE};
use seams_spec::Spec;

use self::after::Reach;
use self::context::Context;
use self::dfa::DenseDfa;
use self::verdicts::{VerdictRows, is_idle};
use crate::intern::{Interner, merge_columns};

/// A side on which the glance reads less than it could, since its table would not fit 16-bit cells.
#[derive(Clone, Debug)]
pub struct Slowdown(Depth, Overflow);

impl fmt::Display for Slowdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Depth { before, after }, side) = self;
        let (read, cure) = match side {
            Overflow::Before => {
                (format!("only {before} of {GLANCE_BEFORE} bytes before a mark"), "listed words")
            }
            _ => (after.to_string(), "marks, states or shapes"),
        };
        write!(
            f,
            "the fast path reads {read}, as its table has no room for more, so more seams take the \
             slower, exact path; the sentences are the same, and fewer {cure} would restore the speed"
        )
    }
}

/// How far a glance reads.
#[derive(Clone, Copy, Debug)]
struct Depth {
    before: usize,
    after: Reach,
}

/// The table that was too large.
#[derive(Clone, Copy, Debug)]
enum Overflow {
    Before,
    After,
    Verdicts,
}

impl Depth {
    const FULL: Self = Self { before: GLANCE_BEFORE, after: Reach::Sign };

    /// A glance at nothing has one row, so this ends.
    fn shortened(self, overflow: Overflow) -> Self {
        match (overflow, self.after.shortened()) {
            (Overflow::Verdicts, _) if self.before > 2 => Self { before: self.before - 1, ..self },
            (Overflow::After | Overflow::Verdicts, Some(after)) => Self { after, ..self },
            _ => Self { before: self.before - 1, ..self },
        }
    }

    fn slowdowns(self) -> Vec<Slowdown> {
        let sides = [
            (self.before < Self::FULL.before, Overflow::Before),
            (self.after < Self::FULL.after, Overflow::After),
        ];
        sides.into_iter().filter(|&(is_short, _)| is_short).map(|(_, side)| Slowdown(self, side)).collect()
    }
}

pub(crate) struct Glance {
    before: DenseDfa,
    after: DenseDfa,
    /// For each pair of results, the offset of its row of `verdicts`.
    rows: Vec<u16>,
    verdicts: Vec<u16>,
    /// The flags of `layout1::Triggers`.
    pub triggers: [[u8; 256]; 2],
    pub slowdowns: Vec<Slowdown>,
}

impl Glance {
    /// Looks as far as 16-bit tables allow. A shorter glance is slower and just as right.
    pub(crate) fn new(spec: &Spec) -> Self {
        let (context, mut depth) = (Context::new(spec), Depth::FULL);
        loop {
            match Self::to_depth(&context, depth) {
                Ok(glance) => return glance,
                Err(overflow) => depth = depth.shortened(overflow),
            }
        }
    }

    fn to_depth(context: &Context<'_>, depth: Depth) -> Result<Self, Overflow> {
        let (before, lefts) = before::build(context, depth.before).ok_or(Overflow::Before)?;
        let (after, rights) = after::build(context, depth.after).ok_or(Overflow::After)?;
        let mut verdicts = VerdictRows::new(context);
        let matrix: Option<Vec<_>> = lefts.iter().map(|&left| verdicts.against(left, &rights)).collect();
        // Results that get the same verdicts are merged, and the automata minimised again.
        let (right_results, matrix) = merge_columns(&matrix.ok_or(Overflow::Verdicts)?, rights.len());
        let mut rows = Interner::default();
        let left_results: Vec<usize> = matrix.into_iter().map(|row| rows.number(row)).collect();
        let (before, after) = (before.merged(&left_results), after.merged(&right_results));
        let (matrix, verdicts) = (rows.items, verdicts.rows.items);
        let (height, width) = (matrix.len(), matrix[0].len());
        u16::try_from(height * width).map_err(|_| Overflow::Verdicts)?;
        let idle: Vec<bool> = verdicts.iter().map(|row| row.iter().copied().all(is_idle)).collect();
        let is_idle = |left: usize, right: usize| idle[usize::from(matrix[left][right])];
        Ok(Self {
            before: before.lay_out(height, width).ok_or(Overflow::Before)?,
            after: after.lay_out(width, 1).ok_or(Overflow::After)?,
            rows: matrix.iter().flatten().map(|row| row * context.starts.len() as u16).collect(),
            verdicts: verdicts.iter().flatten().map(|verdict| verdict.0).collect(),
            triggers: prefilter::derive(context.alphabet, &before, &after, &is_idle),
            slowdowns: depth.slowdowns(),
        })
    }

    pub(crate) fn view(&self) -> layout1::Glance<'_> {
        layout1::Glance {
            before_columns: &self.before.columns[0],
            before: self.before.view(),
            after_columns: self.after.columns.each_ref(),
            after: self.after.view(),
            sights: &self.rows,
            verdicts: &self.verdicts,
        }
    }
}
