//! What a spec changes from an earlier one, for whoever reviews the change.

mod edits;
mod run;
mod summary;

pub(super) use run::Review;
pub(super) use summary::{Section, sections};
