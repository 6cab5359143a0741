//! The contract between `seams-codegen`, which writes images, and the runtime, which reads them.
//!
//! Only those two and the prover need it. It may change with any incompatible release, and
//! [`VERSION`] changes with it, so an image of another layout is refused and never misread.

mod container;
mod section;
mod tokens;
mod verdict;

pub(crate) use container::read;
pub use container::{Aligned, ImageError, VERSION, seal, write};
pub use section::Section;
pub(crate) use tokens::read_word_slot;
pub use tokens::{
    BLOCK_BITS, END_OF_ENTRY, Gap, MAX_PHRASE_SPAN, MAX_REACH, MAX_SHAPE_STATES, MAX_WORD, WordHash, atom,
    place, word_slot,
};
pub use verdict::{
    Action, GLANCE_AFTER, GLANCE_BEFORE, LONG_GLANCE_EXTRA, NONE, Narrator, Outcome, Verdict, trigger, wide,
};
