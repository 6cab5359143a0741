//! Lays out the names of states, rules and pairs.

use seams_runtime::layout1::{self, NONE};
use seams_spec::model::Model;

pub(crate) struct Names {
    states: List,
    rules: List,
    pairs: List,
    state_pairs: Vec<u8>,
}

impl Names {
    pub(crate) fn new(model: &Model) -> Self {
        let state_pairs = model.states.iter().map(|state| state.pair.map_or(NONE, |pair| pair.index() as u8));
        Self {
            states: List::new(model.states.iter().map(|state| &state.name)),
            rules: List::new(model.rules.iter().map(|rule| &rule.name.value)),
            pairs: List::new(model.pairs.iter().map(|pair| &pair.name.value)),
            state_pairs: state_pairs.collect(),
        }
    }

    pub(crate) fn view(&self) -> layout1::Names<'_> {
        let [states, rules, pairs] = [&self.states, &self.rules, &self.pairs].map(List::view);
        layout1::Names { states, rules, pairs, state_pairs: &self.state_pairs }
    }
}

struct List {
    text: String,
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

    fn view(&self) -> layout1::List<'_> {
        layout1::List { text: &self.text, starts: &self.starts }
    }
}
