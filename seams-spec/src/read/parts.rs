//! What a spec is made of, before its names have a meaning.

use super::names::{Named, Private};
use super::words::Spelling;
use crate::model::Replacement;
use crate::source::{SourceId, Span, Text};

/// The parts of one file, or of a spec with all that it inherits.
#[derive(Clone, Default)]
pub(super) struct Parts {
    pub spelling: Spelling,
    pub has_lasting_states: bool,
    pub top: SourceId,
    pub private: Private,
    /// The lists, kinds and shapes that `public` tables name.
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
    pub removals: Vec<Text>,
    pub laws: Named<LawDocument>,
    /// Those that no rule holds, with the name of the rule that did.
    pub examples: Vec<(Option<Text>, Text)>,
    pub waivers: Vec<Text>,
}

impl Parts {
    /// Every string that is parsed or made into a set.
    pub(super) fn patterns(&self) -> impl Iterator<Item = &Text> {
        let sets = self.classes.iter().chain(&self.shapes).chain(&self.groups).map(|(_, text)| text);
        let keys = self.rules.iter().map(|(_, it)| it).chain(self.laws.iter().map(|(_, it)| &it.keys));
        let rules = keys.flat_map(|it| [&it.pairs, &it.states, &it.mark, &it.before, &it.after]);
        sets.chain(self.marks.iter().flatten())
            .chain(self.kinds.iter().flat_map(|(_, alternatives)| alternatives))
            .chain(self.pairs.iter().flat_map(|(_, pair)| [&pair.open, &pair.close]))
            .chain(self.states.iter().flat_map(|(_, state)| &state.pairs))
            .chain(rules.flatten())
            .chain(self.laws.iter().flat_map(|(_, law)| &law.alike))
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
    pub narrator: Option<Text>,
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
#[derive(Clone, Default)]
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
    /// The laws that it may break.
    pub waive: Option<Vec<Text>>,
    pub since: Option<Text>,
}

#[derive(Clone)]
pub(super) struct LawDocument {
    /// Those that a rule has too.
    pub keys: RuleDocument,
    pub alike: Option<Text>,
    pub refines: Option<Text>,
    /// The file that `refines` names, once it has been opened.
    pub refined: Option<SourceId>,
    pub except: Vec<Text>,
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
            waive: self.waive.or(base.waive),
            since: self.since.or(base.since),
        }
    }
}
