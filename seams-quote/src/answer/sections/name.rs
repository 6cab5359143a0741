//! Compares the name that is asked for with a heading.

use seams_text::{HeadingWords, Section};

use crate::answer::folded::{Markup, fold};

/// How well a heading fits a name, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// "Results and Discussion" for "results".
    Words,
    /// "Methodology" for "methods", or "3." for "chapter 3".
    Alike,
    Exact,
}

/// A name or a heading, in the form in which they are compared.
pub(super) struct Name {
    /// Folded, without punctuation or plural endings, and each between spaces.
    pub(super) words: String,
    /// The same of what follows its number.
    title: String,
    pub(super) label: Option<(Option<&'static str>, String)>,
}

impl Name {
    pub(super) fn new(text: &str) -> Self {
        let label = HeadingWords::english().label(text);
        let title = label.as_ref().map_or(text, |label| label.title);
        Self { words: words(text), title: words(title), label: label.map(|label| (label.kind, label.number)) }
    }

    /// A section knows its own number, in any language.
    pub(super) fn of(heading: &str, section: Option<&Section>) -> Self {
        let name = Self::new(heading);
        let label = section.and_then(|section| Some((section.division, section.number.clone()?)));
        Self { label: label.or(name.label), ..name }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.words == words(name)
    }

    pub(super) fn kind(&self) -> Option<&'static str> {
        self.label.as_ref()?.0
    }

    /// The number, if that is all that the name gives.
    pub(super) fn bare_number(&self) -> Option<&str> {
        self.label.as_ref().filter(|_| self.title.trim().is_empty()).map(|(_, number)| number.as_str())
    }

    pub(super) fn fit(&self, synonyms: &[String], heading: &Self) -> Option<Fit> {
        if self.words.trim().is_empty() {
            None
        } else if self.words == heading.words || self.words == heading.title {
            Some(Fit::Exact)
        } else if let Some(number) = self.bare_number() {
            let (kind, _) = heading.label.as_ref().filter(|(_, theirs)| theirs == number)?;
            let is_loose = self.kind().is_none()
                || kind.is_none() && matches!(self.kind(), Some("chapter" | "section" | "part"));
            if *kind == self.kind() { Some(Fit::Exact) } else { is_loose.then_some(Fit::Alike) }
        } else if synonyms.contains(&heading.title) {
            Some(Fit::Alike)
        } else {
            heading.words.contains(&self.words).then_some(Fit::Words)
        }
    }
}

pub(super) fn words(text: &str) -> String {
    let mut folded = Vec::new();
    fold(text, Markup::Kept, &mut folded);
    let folded = String::from_utf8_lossy(&folded);
    let words = folded
        .split(|c: char| !c.is_alphanumeric() && !matches!(c, '+' | '#'))
        .filter(|word| !word.is_empty());
    let singular = words.map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word));
    singular.fold(" ".to_owned(), |words, word| words + word + " ")
}
