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
mod chars;
mod context;
mod dfa;
mod digest;
mod initials;
mod nearest;
mod odds;
mod prefilter;
mod verdicts;

use std::fmt;

use seams_runtime::layout1::{self, GLANCE_AFTER, GLANCE_BEFORE, Verdict};
use seams_runtime::side1::LONG_GLANCE_EXTRA;
use seams_spec::Spec;

use self::after::Reach;
use self::context::Context;
use self::dfa::DenseDfa;
use self::digest::Digest;
use self::odds::{CERTAIN, Chance};
use self::verdicts::{VerdictRows, is_idle};
use crate::intern::Interner;

/// A way in which the glance reads less than it could, since its tables would not fit 16-bit cells.
#[derive(Clone, Debug)]
pub struct Slowdown {
    read: String,
    cure: &'static str,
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
struct Depth {
    before: usize,
    after: Reach,
    /// Whether it follows letters outside ASCII.
    has_scripts: bool,
}

/// The table that was too large.
#[derive(Clone, Copy, Debug)]
enum Overflow {
    Before,
    After,
    Verdicts,
}

impl Depth {
    const FULL: Self = Self { before: GLANCE_BEFORE, after: Reach::Sign, has_scripts: true };

    /// A glance at nothing has one row, so this ends.
    fn shortened(self, overflow: Overflow) -> Self {
        match (overflow, self.after.shortened()) {
            _ if self.has_scripts => Self { has_scripts: false, ..self },
            (Overflow::Verdicts, _) if self.before > 2 => Self { before: self.before - 1, ..self },
            (Overflow::After | Overflow::Verdicts, Some(after)) => Self { after, ..self },
            _ => Self { before: self.before - 1, ..self },
        }
    }

    fn slowdowns(self, context: &Context<'_>) -> Vec<Slowdown> {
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

pub(crate) struct Glance {
    tables: Dense,
    /// The flags of `layout1::Triggers`.
    pub triggers: [[u8; 256]; 2],
    /// Whether it reads [`LONG_GLANCE_EXTRA`] more bytes on each side.
    pub is_long: bool,
    pub slowdowns: Vec<Slowdown>,
}

impl Glance {
    /// Looks as far as 16-bit tables allow. A shorter glance is slower and just as right.
    pub(crate) fn new(spec: &Spec) -> Self {
        let context = Context::new(spec);
        let mut depth = Depth { has_scripts: !context.letters.is_empty(), ..Depth::FULL };
        loop {
            match Self::to_depth(&context, depth) {
                Ok(glance) => return glance,
                Err(overflow) => depth = depth.shortened(overflow),
            }
        }
    }

    fn to_depth(context: &Context<'_>, depth: Depth) -> Result<Self, Overflow> {
        let letters = if depth.has_scripts { &context.letters[..] } else { &[] };
        let is_long = letters.iter().any(|letter| letter.len_utf8() > 2);
        let extra = if is_long { LONG_GLANCE_EXTRA } else { 0 };
        let (before, lefts) = before::build(context, depth.before, extra, letters).ok_or(Overflow::Before)?;
        let (after, rights) = after::build(context, depth.after, letters).ok_or(Overflow::After)?;
        let (before, kept_lefts) = before.within(depth.before + extra);
        let (after, kept_rights) = after.within(GLANCE_AFTER + extra);
        let rights: Vec<_> = kept_rights.into_iter().map(|right| &rights[right]).collect();
        let (mut verdicts, mut meanings) = (VerdictRows::new(context, &rights), Interner::default());
        let lefts: Vec<usize> =
            kept_lefts.into_iter().map(|left| meanings.number(verdicts.meaning(lefts[left]))).collect();
        let matrix: Option<Vec<_>> =
            meanings.items.into_iter().map(|left| verdicts.against_each(left)).collect();
        let digest = Digest::new(&before.merged(&lefts), &after, &matrix.ok_or(Overflow::Verdicts)?);
        let idle: Vec<bool> =
            verdicts.rows.items.iter().map(|row| row.iter().copied().all(is_idle)).collect();
        let is_idle = |left: usize, right: usize| idle[usize::from(digest.matrix[left][right])];
        let triggers = prefilter::derive(context, &digest.before, &digest.after, &is_idle);
        let mut slowdowns = depth.slowdowns(context);
        let tables = Dense::fitted(&digest, context, &verdicts.rows.items, &mut slowdowns);
        Ok(Self { tables, triggers, is_long, slowdowns })
    }

    pub(crate) fn view(&self) -> layout1::Glance<'_> {
        let Dense { before, after, rows, verdicts } = &self.tables;
        layout1::Glance {
            before_columns: &before.columns[0],
            before: before.view(),
            after_columns: after.columns.each_ref(),
            after: after.view(),
            sights: rows,
            verdicts,
        }
    }
}

/// Rows with less chance of being reached are left out, before and after the mark. For English those
/// would make the glance half as large again, and settle next to no more anchors in novels.
const RARE: [Chance; 2] = [CERTAIN / 3000, CERTAIN / 250];

/// If what is left out has more chance than this in all, the spec's author is told.
const NOTICEABLE: [Chance; 2] = [CERTAIN / 20, CERTAIN * 3 / 4];

/// The tables of a glance.
struct Dense {
    before: DenseDfa,
    after: DenseDfa,
    /// For each pair of results, the offset of its row of `verdicts`.
    rows: Vec<u16>,
    verdicts: Vec<u16>,
}

impl Dense {
    /// Leaves out what is rare, and then more and more until the rest fits.
    fn fitted(
        digest: &Digest,
        context: &Context<'_>,
        verdicts: &[Vec<Verdict>],
        slowdowns: &mut Vec<Slowdown>,
    ) -> Self {
        let mut least = RARE;
        let (dense, lost) = loop {
            let (pruned, lost) = digest.pruned(&context.odds, least);
            match Self::new(&pruned, verdicts) {
                Ok(dense) => break (dense, lost),
                Err(Overflow::Before) => least[0] *= 2,
                Err(Overflow::After) => least[1] *= 2,
                Err(Overflow::Verdicts) => least = least.map(|least| 2 * least),
            }
        };
        let sides = [("before", "listed words"), ("after", "marks, states or shapes")];
        for (side, (name, cure)) in sides.into_iter().enumerate() {
            let read = format!("only the commonest bytes {name} a mark");
            let is_cut_short = least[side] > RARE[side] || lost[side] > NOTICEABLE[side];
            slowdowns.extend(is_cut_short.then_some(Slowdown { read, cure }));
        }
        dense
    }

    fn new(Digest { before, after, matrix }: &Digest, verdicts: &[Vec<Verdict>]) -> Result<Self, Overflow> {
        let (height, width, states) = (matrix.len(), matrix[0].len(), verdicts[0].len());
        u16::try_from(height * width).map_err(|_| Overflow::Verdicts)?;
        let mut used = Interner::default();
        Ok(Self {
            before: before.lay_out(height, width).ok_or(Overflow::Before)?,
            after: after.lay_out(width, 1).ok_or(Overflow::After)?,
            rows: matrix.iter().flatten().map(|&row| (used.number(row) * states) as u16).collect(),
            verdicts: used
                .items
                .iter()
                .flat_map(|&row| &verdicts[usize::from(row)])
                .map(|verdict| verdict.0)
                .collect(),
        })
    }
}
