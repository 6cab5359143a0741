//! From files to a model: `load` opens them, `fields` and `document` read each one, `extend` lays
//! them over each other, and `resolve` gives their names meaning.

mod classes;
mod definitions;
mod document;
mod extend;
mod fields;
mod limits;
mod literals;
mod load;
mod measure;
mod names;
mod overrides;
mod parts;
mod patterns;
mod pool;
mod resolve;
mod shapes;
mod states;
mod words;

pub(crate) use limits::{MAX_ENTRIES, MAX_RULES, MAX_STATES};
pub(crate) use load::{Files, Supply, load, open};

use crate::fault::Fault;
use crate::model::Model;
use crate::source::SourceId;

/// The spec that the file `top` makes, with all that it inherits.
pub(crate) fn model(files: &Files, top: SourceId) -> Result<Model, Vec<Fault>> {
    resolve::resolve(&extend::merge(files, top)?, &files.layers)
}
