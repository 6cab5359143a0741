//! How plain text marks its paragraphs: the one rule, and what follows from it.

mod detect;
mod gap;
mod kind;
mod paragraphs;
mod view;

pub use self::gap::{Gap, Step};
pub use self::kind::{Layout, UnknownLayout};
pub use self::view::Rewriter;
