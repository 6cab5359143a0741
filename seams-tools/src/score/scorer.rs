//! Runs a spec on gold, and finds the rule behind each error.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use seams::{Action, Seam};
use seams_codegen::Compiled;
use seams_spec::model::RuleId;
use seams_spec::{Faults, Spec};

use super::document::Document;
use super::figures::{Figures, FileScore, Group, Mistake, Score};
use super::gold::Gold;
use crate::excerpt::Excerpt;
use crate::origin::Origin;

/// The most words that are named for one group.
const WORDS: usize = 8;

/// Scores one spec on any number of files.
#[derive(Debug)]
pub struct Scorer<'a> {
    spec: &'a Spec,
    compiled: Compiled,
    files: Vec<FileScore>,
    /// For each rule.
    fired: Vec<usize>,
    errors: BTreeMap<(Mistake, Option<RuleId>), Vec<Excerpt>>,
}

impl<'a> Scorer<'a> {
    /// Compiles `spec`.
    ///
    /// # Errors
    /// If its tables would pass a limit of their layout.
    pub fn new(spec: &'a Spec) -> Result<Self, Faults> {
        let (compiled, fired) = (Compiled::new(spec)?, vec![0; spec.model.rules.len()]);
        Ok(Self { spec, compiled, files: Vec::new(), fired, errors: BTreeMap::new() })
    }

    /// Scores the file called `name`, and gives its own figures.
    pub fn add(&mut self, name: &str, gold: &Gold) -> Figures {
        let figures = sum(gold.0.iter().map(|document| self.add_document(name, document)));
        self.files.push(FileScore { file: name.into(), figures });
        figures
    }

    fn add_document(&mut self, name: &str, document: &Document) -> Figures {
        let (splitter, text) = (self.compiled.splitter(), document.text.as_bytes());
        let wanted = document.inner(document.ends.iter().map(|&(end, _)| end));
        let found = document.inner(splitter.sentences(text).map(|sentence| sentence.range().end));
        let seams: Vec<Seam<'_>> = splitter.seams(text).collect();
        seams.iter().for_each(|seam| self.fired[seam.rule.index()] += 1);
        for &end in wanted.symmetric_difference(&found) {
            let (mistake, seam) = match found.contains(&end) {
                true => (Mistake::Extra, cutter(&seams, end)),
                false => (Mistake::Missed, keeper(&seams, &document.text, end)),
            };
            let excerpt = Excerpt::new(name, document.line(end), text, end..end);
            let rule = seam.map(|seam| RuleId::new(seam.rule.index()));
            self.errors.entry((mistake, rule)).or_default().push(excerpt);
        }
        let right = wanted.intersection(&found).count();
        Figures::new(right, found.len() - right, wanted.len() - right)
    }

    /// The score over all that was added.
    pub fn finish(self) -> Score {
        let groups = self.errors.into_iter().map(|((mistake, rule), errors)| Group {
            mistake,
            rule: rule.map(|rule| Origin::of(self.spec, rule)),
            fired: rule.map_or(0, |rule| self.fired[rule.index()]),
            words: commonest_words(&errors),
            errors,
        });
        let mut groups: Vec<Group> = groups.collect();
        groups.sort_by_key(|group| Reverse(group.errors.len()));
        Score { total: sum(self.files.iter().map(|file| file.figures)), files: self.files, groups }
    }
}

fn sum(each: impl Iterator<Item = Figures>) -> Figures {
    let add =
        |a: Figures, b: Figures| Figures::new(a.right + b.right, a.extra + b.extra, a.missed + b.missed);
    each.fold(Figures::new(0, 0, 0), add)
}

/// The seam that ended a sentence at `end`: its last mark, the gap after it, or a mark that starts the next.
fn cutter<'s, 't>(seams: &'s [Seam<'t>], end: usize) -> Option<&'s Seam<'t>> {
    seams[seams.partition_point(|seam| seam.end < end)..].iter().find(|seam| match seam.action {
        Action::Continue => false,
        Action::SplitBefore => seam.start >= end,
        _ => true,
    })
}

/// The seam that could have ended a sentence at `end`, in the same order.
fn keeper<'s, 't>(seams: &'s [Seam<'t>], text: &str, end: usize) -> Option<&'s Seam<'t>> {
    let next_start = text.len() - text[end..].trim_start().len();
    seams.get(seams.partition_point(|seam| seam.end < end)).filter(|seam| seam.start <= next_start)
}

fn commonest_words(errors: &[Excerpt]) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for word in errors.iter().filter_map(|error| error.before.rsplit(' ').next()) {
        *counts.entry(word).or_default() += 1;
    }
    let mut words: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
    words.sort_by_key(|&(_, count)| Reverse(count));
    words.into_iter().take(WORDS).map(|(word, count)| (word.into(), count)).collect()
}
