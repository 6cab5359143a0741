//! What a spec is made of, before its names have a meaning.

use super::names::{Named, Private};
use crate::model::{Format, Replacement};
use crate::source::{SourceId, Span, Text};

/// The parts of one file, or of a spec with all that it inherits.
#[derive(Clone, Default)]
pub(super) struct Parts {
    pub format: Format,
    pub top: SourceId,
    pub private: Private,
    /// The lists and kinds that `public` tables name.
    pub offered: Vec<Text>,
    /// Alternatives, like those of a kind.
    pub marks: Option<Vec<Text>>,
    pub word_classes: Option<Vec<Text>>,
    pub whitespace_classes: Option<Vec<Text>>,
    pub classes: Named<Text>,
    pub shapes: Named<Text>,
    pub words: Named<Vec<Text>>,
    /// Each kind is any of its patterns.
    pub kinds: Named<Vec<Text>>,
    pub pairs: Named<PairDocument>,
    pub states: Named<StateDocument>,
    /// Names for sets of states.
    pub groups: Named<Text>,
    pub rules: Named<RuleDocument>,
    /// Those that a layer took out, which an inherited override may still name.
    pub removed_rules: Named<RuleDocument>,
    pub replacements: Vec<Replacement>,
}

impl Parts {
    /// Every string that is parsed or made into a set.
    pub(super) fn patterns(&self) -> impl Iterator<Item = &Text> {
        let sets = self.classes.iter().chain(&self.shapes).chain(&self.groups).map(|(_, text)| text);
        let rules =
            self.rules.iter().flat_map(|(_, it)| [&it.pairs, &it.states, &it.mark, &it.before, &it.after]);
        sets.chain(self.marks.iter().flatten())
            .chain(self.kinds.iter().flat_map(|(_, alternatives)| alternatives))
            .chain(self.pairs.iter().flat_map(|(_, pair)| [&pair.open, &pair.close]))
            .chain(self.states.iter().flat_map(|(_, state)| &state.pairs))
            .chain(rules.flatten())
    }
}

#[derive(Clone)]
pub(super) struct PairDocument {
    pub open: Text,
    pub close: Text,
    pub families: Vec<Text>,
    /// The role of those of its states that have none.
    pub role: Option<Text>,
}

#[derive(Clone)]
pub(super) struct StateDocument {
    /// The pairs that have the state, if it is inside a pair.
    pub pairs: Option<Text>,
    pub role: Option<Text>,
}

/// The rules from which a rule takes its cases.
#[derive(Clone)]
pub(super) enum Overrides {
    None,
    Inherited(Span),
    /// These, as well as the inherited ones.
    Named(Vec<Text>),
}

/// Any key may be absent here, since a rule that amends another gives only what changes.
#[derive(Clone)]
pub(super) struct RuleDocument {
    pub layer: SourceId,
    pub overrides: Option<Overrides>,
    pub amend: bool,
    pub pairs: Option<Text>,
    pub states: Option<Text>,
    pub mark: Option<Text>,
    pub before: Option<Text>,
    pub after: Option<Text>,
    pub then: Option<Text>,
    pub next: Option<Text>,
    pub bridge: Option<bool>,
    pub continues: Option<bool>,
    pub examples: Option<Vec<Text>>,
}

impl RuleDocument {
    /// This rule, with `base`'s value for each key that it lacks.
    pub(super) fn over(self, base: Self) -> Self {
        Self {
            layer: self.layer,
            overrides: self.overrides.or(base.overrides),
            amend: false,
            pairs: self.pairs.or(base.pairs),
            states: self.states.or(base.states),
            mark: self.mark.or(base.mark),
            before: self.before.or(base.before),
            after: self.after.or(base.after),
            then: self.then.or(base.then),
            next: self.next.or(base.next),
            bridge: self.bridge.or(base.bridge),
            continues: self.continues.or(base.continues),
            examples: self.examples.or(base.examples),
        }
    }
}
