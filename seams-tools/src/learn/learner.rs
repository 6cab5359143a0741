//! Reads raw texts beside the spec that is to be improved.

use std::ops::Range;
use std::{error, fmt};

use seams_codegen::Compiled;
use seams_spec::model::{Definition, Sort};
use seams_spec::{Faults, Spec};
use seams_text::Layout;

use super::counts::{Counts, Occurrence};
use super::entry::{Entry, List};
use super::judge;
use super::layer::Layer;
use super::words::Words;
use crate::excerpt::Excerpt;
use crate::lines::Lines;
use crate::score::{Gold, GoldError, GoldFormat};
use crate::wording::toml_string;

/// With their comments, so many stay within the limit on the size of a spec's file.
const MOST_ENTRIES: usize = 2_000;

/// Why nothing can be learnt over a spec.
#[derive(Debug)]
#[non_exhaustive]
pub enum LearnError {
    /// It has faults, or no layer can extend it.
    Spec(Faults),
    /// It makes none of the lists public.
    NoLists,
}

impl fmt::Display for LearnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec(faults) => faults.fmt(f),
            Self::NoLists => {
                write!(
                    f,
                    "the spec has no public word list called `{}`",
                    List::ALL.map(List::name).join("`, `")
                )
            }
        }
    }
}

impl error::Error for LearnError {}

/// Gathers evidence from any number of texts. Its memory grows with their vocabulary.
#[derive(Debug)]
pub struct Learner<'a> {
    spec: &'a Spec,
    compiled: Compiled,
    words: Words<'a>,
    counts: Counts,
}

impl<'a> Learner<'a> {
    /// Starts a layer over `spec`.
    ///
    /// # Errors
    /// If no layer of words can extend it.
    pub fn new(spec: &'a Spec) -> Result<Self, LearnError> {
        let empty = format!("format = 2\nextends = {}", toml_string(&spec.sources[0].name));
        Spec::from_chain(&[vec![("layer".into(), empty)], spec.chain()].concat())
            .map_err(LearnError::Spec)?;
        if List::ALL.into_iter().all(|list| definition(spec, list).is_none()) {
            return Err(LearnError::NoLists);
        }
        let compiled = Compiled::new(spec).map_err(LearnError::Spec)?;
        Ok(Self { spec, compiled, words: Words::new(&spec.model.classes), counts: Counts::default() })
    }

    /// Reads the file called `name`: a treebank in CoNLL-U by its sentences, and any other as [`Self::add`] does.
    ///
    /// # Errors
    /// The first line of a treebank that is not CoNLL-U.
    pub fn add_file(&mut self, name: &str, text: &str, layout: Layout) -> Result<(), GoldError> {
        if GoldFormat::of(text) != GoldFormat::Conllu {
            self.add(name, text, layout);
            return Ok(());
        }
        for document in Gold::read(text, Some(GoldFormat::Conllu), " ")?.0 {
            self.count(name, &document.text, Layout::Blank, |at| document.line(at + 1));
        }
        Ok(())
    }

    /// Reads the text called `name`.
    pub fn add(&mut self, name: &str, text: &str, layout: Layout) {
        let mut lines = Lines::new(text.as_bytes());
        self.count(name, text, layout, |at| lines.advance(at).0);
    }

    /// `line` gives the line of the file that holds an offset.
    fn count(&mut self, name: &str, text: &str, layout: Layout, mut line: impl FnMut(usize) -> usize) {
        let layout = layout.resolve(text);
        let view = layout.view(text);
        let sentences = layout.splitter(self.compiled.splitter()).sentences(&*view);
        let mut starts = sentences.map(|it| it.range().start).peekable();
        for paragraph in layout.paragraphs(text) {
            let mut words = self.words.of(text, paragraph.clone()).peekable();
            words.peek().inspect(|&first| self.counts.add_start(&text[first.clone()]));
            while let Some(word) = words.next() {
                let next = words.peek().cloned();
                while starts.next_if(|&start| start <= word.end).is_some() {}
                let occurrence = Occurrence {
                    gap: &text[word.end..next.as_ref().map_or(paragraph.end, |next| next.start)],
                    is_cut: next
                        .as_ref()
                        .zip(starts.peek())
                        .is_some_and(|(next, &start)| start <= next.start),
                    next: next.map(|next| &text[next]),
                    word,
                };
                let quote = |mark: Range<usize>| Excerpt::new(name, line(mark.start), text.as_bytes(), mark);
                self.counts.add(text, &occurrence, quote);
            }
        }
    }

    /// The layer. `extends` is the spec's name, or its path from the working directory.
    ///
    /// # Errors
    /// If `extends` names no sound spec of format 2.
    pub fn finish(self, extends: &str) -> Result<Layer, Faults> {
        let (entries, left_out) = (Vec::new(), Vec::new());
        let mut layer = Layer { extends: extends.into(), words: self.counts.words, entries, left_out };
        layer.prove()?;
        let mut found: Vec<Entry> = judge::entries(&self.counts);
        found.retain(|entry| {
            definition(self.spec, entry.list)
                .is_some_and(|list| list.texts.iter().all(|it| it.value != entry.word))
        });
        keep_most_useful(&mut found);
        layer.add_proved(&found);
        Ok(layer)
    }
}

fn definition(spec: &Spec, list: List) -> Option<&Definition> {
    let lists =
        spec.model.definitions.iter().filter(|it| it.sort == Sort::List && it.is_public && it.is_used);
    lists.into_iter().find(|it| it.name.value == list.name())
}

fn keep_most_useful(entries: &mut Vec<Entry>) {
    let mut mends: Vec<usize> = entries.iter().map(|entry| entry.mends).collect();
    mends.sort_unstable();
    if let Some(&too_few) = mends.iter().rev().nth(MOST_ENTRIES) {
        entries.retain(|entry| entry.mends > too_few);
    }
}
