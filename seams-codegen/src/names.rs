//! Lays out the names of states, rules and pairs, and what they mean for dialog.

use seams_runtime::Role;
use seams_runtime::layout::{NONE, Section};
use seams_spec::model::Model;

use crate::sections::Sections;

pub(crate) struct Names {
    pub states: List,
    pub rules: List,
    pub pairs: List,
    pub state_pairs: Vec<u8>,
    /// The role of each state, as far as the last that has one.
    pub roles: Vec<Option<Role>>,
    /// Likewise, its `Narrator` as a number.
    pub narrators: Vec<u8>,
    pub continuing: Vec<u16>,
}

impl Names {
    pub(crate) fn new(model: &Model) -> Self {
        let state_pairs =
            model.states.iter().map(|state| state.span_pair().map_or(NONE, |pair| pair.index() as u8));
        let mut roles: Vec<_> = model.states.iter().map(|state| state.role).collect();
        while roles.pop_if(|role| role.is_none()).is_some() {}
        let mut narrators =
            Vec::from_iter(model.states.iter().map(|it| it.narrator.map_or(0, |it| it as u8)));
        while narrators.pop_if(|narrator| *narrator == 0).is_some() {}
        let continuing = (0..).zip(&model.rules).filter(|(_, rule)| rule.continues).map(|(index, _)| index);
        Self {
            states: List::new(model.states.iter().map(|state| &state.name)),
            rules: List::new(model.rules.iter().map(|rule| &rule.name.value)),
            pairs: List::new(model.pairs.iter().map(|pair| &pair.name.value)),
            state_pairs: state_pairs.collect(),
            roles,
            narrators,
            continuing: continuing.collect(),
        }
    }

    pub(crate) fn write(&self, sections: &mut Sections) {
        let number = |role: &Option<Role>| {
            Role::ALL.iter().position(|&it| Some(it) == *role).map_or(NONE, |it| it as u8)
        };
        sections
            .put(Section::StateNames, self.states.text.as_bytes())
            .put(Section::StateNameStarts, &self.states.starts)
            .put(Section::RuleNames, self.rules.text.as_bytes())
            .put(Section::RuleNameStarts, &self.rules.starts)
            .put(Section::PairNames, self.pairs.text.as_bytes())
            .put(Section::PairNameStarts, &self.pairs.starts)
            .put(Section::StatePairs, &self.state_pairs)
            .put(Section::StateRoles, &Vec::from_iter(self.roles.iter().map(number)))
            .put(Section::StateNarrators, &self.narrators)
            .put(Section::ContinuingRules, &self.continuing);
    }
}

pub(crate) struct List {
    pub text: String,
    starts: Vec<u32>,
}

impl List {
    fn new<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        let (mut text, mut starts) = (String::new(), vec![0]);
        for name in names {
            text.extend([name, " "]);
            starts.push(text.len() as u32);
        }
        Self { text, starts }
    }
}
