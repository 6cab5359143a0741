//! Which of a spec's files lie over which.

use std::collections::BTreeSet;

use crate::source::{Source, SourceId};

/// The order of a spec's files. It is partial: two files that a third extends lie side by side.
#[derive(Clone, Debug, Default)]
pub struct Layers(Vec<Layer>);

#[derive(Clone, Debug)]
struct Layer {
    /// The file itself, or for a list of words the file that names it.
    owner: SourceId,
    is_built_in: bool,
    /// Whether it is a built-in spec that is there only to be extended.
    is_base: bool,
    /// Every file that it extends, directly or not.
    inherited: BTreeSet<SourceId>,
}

impl Layers {
    /// Adds the next file.
    pub(crate) fn push(&mut self, owner: SourceId, source: &Source) {
        let (is_built_in, is_base) = (source.is_built_in(), source.is_base());
        self.0.push(Layer { owner, is_built_in, is_base, inherited: BTreeSet::new() });
    }

    /// Lays `upper` over `base`, whose own bases must be known by now.
    pub(crate) fn extend(&mut self, upper: SourceId, base: SourceId) {
        let inherited = self.0[base.index()].inherited.clone();
        self.0[upper.index()].inherited.extend(inherited.into_iter().chain([base]));
    }

    /// Whether `upper` extends `lower`, directly or not.
    pub fn inherits(&self, upper: SourceId, lower: SourceId) -> bool {
        self.layer(upper).inherited.contains(&self.layer(lower).owner)
    }

    /// Whether `upper` has the last word. A user's file has it over every built-in spec, so that
    /// what was written over `english` can be laid over `english-fine` as it is.
    pub fn outranks(&self, upper: SourceId, lower: SourceId) -> bool {
        self.inherits(upper, lower) || !self.is_built_in(upper) && self.is_built_in(lower)
    }

    /// Whether a file is a built-in spec.
    pub fn is_built_in(&self, source: SourceId) -> bool {
        self.layer(source).is_built_in
    }

    /// Whether a file is a built-in spec that is there only to be extended.
    pub(crate) fn is_base(&self, source: SourceId) -> bool {
        self.layer(source).is_base
    }

    /// Whether a file extends only such, if any, as a new language does.
    pub(crate) fn extends_only_bases(&self, source: SourceId) -> bool {
        self.layer(source).inherited.iter().all(|&base| self.is_base(base))
    }

    /// Whether a file extends any.
    pub(crate) fn has_bases(&self, source: SourceId) -> bool {
        !self.layer(source).inherited.is_empty()
    }

    /// Whether two files are one layer: a list of words belongs to the file that names it.
    pub(crate) fn are_one(&self, a: SourceId, b: SourceId) -> bool {
        self.layer(a).owner == self.layer(b).owner
    }

    fn layer(&self, source: SourceId) -> &Layer {
        &self.0[self.0[source.index()].owner.index()]
    }
}
