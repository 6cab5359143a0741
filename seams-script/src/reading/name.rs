//! A name or a description, as it is compared with others.

use super::vocabulary::{Class, Gender, Vocabulary, folded, words};

/// Its words are in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub(crate) title: Option<String>,
    pub(crate) words: Vec<String>,
}

impl Name {
    /// Reads `Mr. Hale`, `poor Nora` or `the old woman`.
    pub(crate) fn new(text: &str, vocabulary: &Vocabulary<'_>) -> Self {
        let words = Vec::from_iter(words(text, 0..text.len()).map(|word| folded(&text[word])));
        let (mut rest, mut title) = (&words[..], None);
        let class = |word: &String| vocabulary.class_of(word);
        let is_description = rest.last().is_some_and(|last| class(last).has(Class::PERSON));
        while let [first, later @ ..] = rest
            && !later.is_empty()
        {
            match class(first) {
                it if it.has(Class::DETERMINER) || it.has(Class::EPITHET) && !is_description => {}
                it if it.has(Class::TITLE) && !is_description => title = Some(first.clone()),
                _ => break,
            }
            rest = later;
        }
        Self { title, words: rest.to_vec() }
    }

    /// What its title shows, or else its noun.
    pub(crate) fn gender(&self, vocabulary: &Vocabulary<'_>) -> Option<Gender> {
        let noun = self.words.last().filter(|_| self.title.is_none());
        vocabulary.class_of(self.title.as_ref().or(noun)?).gender()
    }
}
