//! From files to a model: `load` opens them, `fields` and `document` read each one, `format_1`
//! lowers an old one, `extend` lays them over each other, and `resolve` gives their names meaning.

mod classes;
mod definitions;
mod document;
mod extend;
mod fields;
mod format_1;
mod laws;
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
mod rules;
mod shapes;
mod states;
mod words;

pub(crate) use limits::{MAX_ENTRIES, MAX_RULES, MAX_STATES};
pub(crate) use load::{Files, Supply, is_of_an_older_format, load, open};

use crate::fault::Fault;
use crate::model::Model;
use crate::source::SourceId;

/// The spec that the file `top` makes, with all that it inherits.
pub(crate) fn model(files: &Files, top: SourceId) -> Result<Model, Vec<Fault>> {
    let layers = &files.layers;
    let is_in = |spec: SourceId, file: SourceId| file == spec || layers.inherits(spec, file);
    let parts = extend::merge(files, top, |file| is_in(top, file))?;
    let mut model = resolve::resolve(&parts, layers)?;
    for (name, law) in &parts.laws {
        let (Some((named, other)), file) = (law.refines.as_ref().zip(law.refined), name.span.source) else {
            continue;
        };
        // What is laid over a built-in spec is laid over both, so that a new abbreviation loses no cut.
        let is_built_in = layers.is_built_in(file);
        let is_later = |it| is_built_in && is_in(top, it) && !is_in(file, it);
        let parts = extend::merge(files, other, |it| is_in(other, it) || is_later(it));
        match parts.and_then(|parts| resolve::resolve(&parts, layers)) {
            Ok(refined) => _ = model.refined.insert(named.span, refined),
            Err(_) if is_built_in => {}
            Err(faults) => return Err(faults),
        }
    }
    Ok(model)
}
