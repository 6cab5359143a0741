//! Writes entries as a layer, and keeps those with which it proves.

use seams_codegen::Compiled;
use seams_spec::{Faults, Spec};
use serde::Serialize;

use super::entry::{Entry, List};
use crate::wording::{self, counted, toml_string};

/// How many proofs may be spent on finding the entries that break one.
const MOST_PROOFS: usize = 200;

/// What was learnt, as a layer over a spec. It proves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Layer {
    /// The spec beneath it.
    pub extends: String,
    /// How many words the texts had.
    pub words: usize,
    /// What it adds, by list, those that mend most first.
    pub entries: Vec<Entry>,
    /// What was found but is left out, each with the reason.
    pub left_out: Vec<(Entry, String)>,
}

impl Layer {
    /// Adds as many of `entries` as prove. A batch that fails is halved, until the culprits stand alone.
    pub(super) fn add_proved(&mut self, entries: &[Entry]) {
        let (mut batches, mut proofs) = (vec![entries], 0..MOST_PROOFS);
        while let Some(batch) = batches.pop() {
            let kept = self.entries.len();
            self.entries.extend_from_slice(batch);
            let reason = match proofs.next().map(|_| self.prove()) {
                Some(Ok(())) => continue,
                Some(Err(_)) if batch.len() > 1 => {
                    let (first, second) = batch.split_at(batch.len() / 2);
                    batches.extend([second, first]);
                    self.entries.truncate(kept);
                    continue;
                }
                Some(Err(faults)) => faults.list[0].message.clone(),
                None => "too many entries before it broke the proof".into(),
            };
            self.left_out.extend(self.entries.drain(kept..).map(|entry| (entry, reason.clone())));
        }
    }

    pub(super) fn prove(&self) -> Result<(), Faults> {
        Compiled::new(&Spec::parse("the layer", &self.to_toml())?).map(drop)
    }

    /// The layer, with the evidence for each entry as a comment.
    pub fn to_toml(&self) -> String {
        let mut lines = vec![
            format!(
                "# Learnt from {} of raw text. Read it, and strike out what is wrong.",
                counted(self.words, "word")
            ),
            format!("format = 2\nextends = {}", toml_string(&self.extends)),
        ];
        for alike in self.entries.chunk_by(|a, b| a.list == b.list) {
            lines.push(format!("\n# {}\nadd.words.{} = [", meaning(alike[0].list), alike[0].list.name()));
            lines.extend(alike.iter().map(entry));
            lines.push("]".into());
        }
        if !self.left_out.is_empty() {
            lines.push("\n# Left out:".into());
            let each = self.left_out.iter().map(|(it, why)| format!("{} {}: {why}", it.list.name(), it.word));
            lines.extend(each.map(|line| format!("#   {}", wording::file(&line))));
        }
        lines.join("\n") + "\n"
    }

    /// Its fields as JSON.
    pub fn to_json(&self) -> String {
        wording::json(self)
    }
}

fn meaning(list: List) -> &'static str {
    match list {
        List::Title => "Their stops never end a sentence.",
        List::Abbreviation => "Their stops end a sentence only before a starter.",
        List::Counter => "Their stops end no sentence before a number or lower case.",
        List::Starter => "They start a sentence even after an abbreviation.",
    }
}

fn entry(Entry { word, mends, evidence, example, .. }: &Entry) -> String {
    let line = format!("    {:<11} # {}: {evidence}", toml_string(word) + ",", counted(mends, "seam"));
    example.iter().fold(line, |line, example| format!("{line}\n    {:<11} #   {}", "", example.quoted()))
}
