//! A proved spec. `analysis` makes one.

use std::path::Path;

use crate::automaton::Automaton;
use crate::model::Model;
use crate::source::{Source, SourceId};

/// A spec that is sound, and keeps the laws and examples of its user's files.
#[derive(Clone, Debug)]
pub struct Spec {
    /// Its files. The first is the one that was asked for.
    pub sources: Vec<Source>,
    /// What it says, with its names resolved.
    pub model: Model,
    /// What was proved, and what tables are made from.
    pub automaton: Automaton,
}

impl Spec {
    /// The name and text of each file, in the order in which they are asked for. One that is asked
    /// for again has only its name.
    pub fn chain(&self) -> Vec<(String, String)> {
        let (mut chain, mut waiting) = (Vec::new(), vec![SourceId::TOP]);
        let mut is_given = vec![false; self.sources.len()];
        while let Some(id) = waiting.pop() {
            let Source { name, text, needs, .. } = &self.sources[id.index()];
            if std::mem::replace(&mut is_given[id.index()], true) {
                chain.push((name.clone(), String::new()));
            } else {
                chain.push((name.clone(), text.clone()));
                waiting.extend(needs.iter().rev());
            }
        }
        chain
    }

    /// The files that it was read from. Built-in specs have none.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().filter_map(|source| source.path.as_deref())
    }
}
