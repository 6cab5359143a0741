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
//!
//! `digest` then minimises the whole, `prefilter` is derived from it, and `dense` lays out the part that
//! `odds` expects to be used.

mod after;
mod before;
mod chars;
mod context;
mod dense;
mod depth;
mod dfa;
mod digest;
mod initials;
mod nearest;
mod odds;
mod prefilter;
mod verdicts;
mod wide;

use seams_runtime::layout::{GLANCE_AFTER, LONG_GLANCE_EXTRA, Section};
use seams_spec::Spec;

use self::context::Context;
use self::dense::Dense;
pub use self::depth::Slowdown;
use self::depth::{Depth, Overflow};
pub(crate) use self::dfa::DenseDfa;
use self::digest::Digest;
use self::prefilter::Prefilter;
use self::verdicts::VerdictRows;
use crate::intern::Interner;
use crate::sections::Sections;

pub(crate) struct Glance {
    pub tables: Dense,
    pub prefilter: Prefilter,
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
        let prefilter = Prefilter::new(context, &digest, &verdicts.rows.items);
        let mut slowdowns = depth.slowdowns(context);
        let tables = Dense::fitted(&digest, context, &verdicts.rows.items, &mut slowdowns);
        Ok(Self { tables, prefilter, is_long, slowdowns })
    }

    pub(crate) fn write(&self, sections: &mut Sections) {
        self.tables.write(sections.put(Section::GlanceIsLong, &[self.is_long]));
    }
}
