//! Where a rule was written.

use std::fmt;

use seams_spec::Spec;
use seams_spec::model::{Model, RuleId};
use seams_spec::source::Source;
use serde::Serialize;

/// A rule's name and place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Origin {
    /// Its name.
    pub name: String,
    /// What diagnostics call its file.
    pub file: String,
    /// The line of its name, from 1.
    pub line: usize,
}

impl Origin {
    pub(crate) fn of(spec: &Spec, rule: RuleId) -> Self {
        Self::among(&spec.sources, &spec.model, rule)
    }

    pub(crate) fn among(sources: &[Source], model: &Model, rule: RuleId) -> Self {
        let name = &model.rules[rule.index()].name;
        let source = &sources[name.span.source.index()];
        Self { name: name.value.clone(), file: source.name.clone(), line: source.place(name.span.start).0 }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` at {}:{}", self.name, crate::wording::file(&self.file), self.line)
    }
}
