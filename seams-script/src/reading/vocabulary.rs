//! The words of a book, each with what the spec's lists say of it.

use std::ops::{BitOr, Range};

use rustc_hash::FxHashMap;
use seams::Splitter;
use unicode_normalization::UnicodeNormalization;

/// What a word is, in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Class(u32);

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident $bit:literal [$($list:literal),*],)*) => {
        impl Class {
            $($(#[$doc])* pub(crate) const $name: Self = Self(1 << $bit);)*
            const LISTS: &[(Self, &[&str])] = &[$((Self::$name, &[$($list),*]),)*];
        }
    };
}

classes! {
    HE 0 ["voice-he"],
    SHE 1 ["voice-she"],
    I 2 ["voice-i"],
    YOU 3 ["voice-you"],
    /// A pronoun that can be a subject.
    SUBJECT 4 ["voice-subject"],
    TITLE 5 ["voice-title"],
    /// A title that is shortened with a stop.
    SHORTENED 6 ["title"],
    /// A noun that could be said of many people.
    PERSON 7 ["voice-person"],
    DETERMINER 8 ["voice-determiner"],
    /// An adjective that goes before names.
    EPITHET 9 ["voice-epithet"],
    PREPOSITION 10 ["voice-preposition"],
    /// A small word inside a surname.
    PARTICLE 11 ["voice-particle"],
    SAYING 12 ["saying", "maybe-saying"],
    /// A word of a tag that shows the last speaker going on.
    AGAIN 13 ["voice-again"],
    /// One that shows another speaker.
    ANSWER 14 ["voice-answer"],
    /// Never a name, and often just before a subject.
    STARTER 15 ["starter", "chunk-joining"],
    /// Starts a note in square brackets.
    UNSPOKEN 16 ["voice-unspoken", "note-word"],
    /// A noun that this book's tags have for a speaker.
    SPEAKER 17 [],
    RELATIVE 18 ["voice-relative"],
}

impl Class {
    pub(crate) fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub(crate) fn gender(self) -> Option<Gender> {
        [(Self::HE, Gender::He), (Self::SHE, Gender::She)]
            .into_iter()
            .find(|it| self.has(it.0))
            .map(|it| it.1)
    }

    pub(crate) fn is_pronoun(self) -> bool {
        self.has(Self::HE | Self::SHE | Self::I) && !self.has(Self::TITLE | Self::PERSON)
    }
}

impl BitOr for Class {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gender {
    He,
    She,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WordId(pub(crate) u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Word {
    pub(crate) class: Class,
    /// How often it has a capital in mid-sentence, and how often none.
    pub(super) capitalised: u32,
    pub(super) lower: u32,
    /// How often it follows a pronoun that is a subject.
    pub(super) after_subject: u32,
}

impl Word {
    /// Whether what stands just before it is likely a subject.
    pub(super) fn is_verb(&self) -> bool {
        self.class.has(Class::SAYING) || self.after_subject > 0 && 8 * self.after_subject >= self.lower
    }

    /// Whether a capital shows it to be a name, even at the start of a sentence.
    pub(super) fn is_name(&self) -> bool {
        let is_common =
            self.class.has(Class::STARTER | Class::EPITHET | Class::SAYING) || self.class.is_pronoun();
        !is_common && 3 * self.capitalised >= self.lower
    }
}

#[derive(Debug, Default)]
pub(crate) struct Vocabulary<'d> {
    as_written: FxHashMap<&'d str, WordId>,
    folded: FxHashMap<String, WordId>,
    pub(crate) words: Vec<Word>,
}

impl<'d> Vocabulary<'d> {
    pub(super) fn new(splitter: Splitter<'d>) -> Self {
        let mut this = Self::default();
        for &(class, lists) in Class::LISTS {
            for entry in lists.iter().flat_map(|list| splitter.words(list).iter()) {
                let word = this.id(entry);
                this.mark(word, class);
            }
        }
        this
    }

    pub(super) fn id(&mut self, word: &'d str) -> WordId {
        *self.as_written.entry(word).or_insert_with(|| {
            *self.folded.entry(folded(word)).or_insert_with(|| {
                self.words.push(Word::default());
                WordId(self.words.len() as u32 - 1)
            })
        })
    }

    pub(super) fn mark(&mut self, word: WordId, class: Class) {
        self.word_mut(word).class = self.word(word).class | class;
    }

    pub(super) fn word(&self, word: WordId) -> &Word {
        &self.words[word.0 as usize]
    }

    pub(super) fn word_mut(&mut self, word: WordId) -> &mut Word {
        &mut self.words[word.0 as usize]
    }

    /// The class of a word in lower case, which the book need not have.
    pub(crate) fn class_of(&self, word: &str) -> Class {
        self.folded.get(word).map_or(Class::default(), |&word| self.word(word).class)
    }
}

/// A word as it is compared: in lower case, and in one normal form.
pub(super) fn folded(word: &str) -> String {
    if word.is_ascii() { word.to_ascii_lowercase() } else { word.to_lowercase().nfc().collect() }
}

/// The runs of letters and digits, with their accents.
pub(super) fn words(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let is_inside = |char: char| char.is_alphanumeric() || matches!(char, '\u{AD}' | '\u{300}'..='\u{36F}');
    let mut at = range.start;
    std::iter::from_fn(move || {
        let start = at + text[at..range.end].find(char::is_alphanumeric)?;
        at = text[start..range.end].find(|char| !is_inside(char)).map_or(range.end, |length| start + length);
        Some(start..at)
    })
}
