//! A document's sections, and which of them a name means.

mod choose;
mod name;
mod outline;

pub(super) use self::outline::{Outline, Sections};
