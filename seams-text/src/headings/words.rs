//! The words that name and number headings, from a spec's lists.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use seams::Splitter;
use unicode_normalization::UnicodeNormalization;

/// What a word or phrase means in a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadingWord {
    /// A kind of section that is numbered, by its English name.
    Division(&'static str),
    /// One of a paper's usual headings.
    Usual,
    /// A part of the story that stands outside its chapters, such as a prologue.
    Story,
    /// A usual heading of front or back matter.
    Matter,
    /// The heading of a list of contents.
    Contents,
    /// The heading of a list of notes.
    Notes,
    /// What is printed after the last line.
    End,
    /// The start of a line of a title page that may read as a sentence.
    Imprint,
    /// A number that counts.
    Cardinal(i64),
    /// A number that gives a place.
    Ordinal(i64),
    /// Joins the words of a number.
    And,
    /// Stands before a number, as in "Chapter the First".
    Link,
}

const DIVISIONS: [&str; 13] = [
    "volume", "book", "part", "act", "chapter", "stave", "canto", "letter", "scene", "article", "section",
    "appendix", "note",
];

/// The lists whose entries need no value. The others have entries such as `Kapitel=chapter` and `drei=3`.
const LISTS: [(&str, HeadingWord); 9] = [
    ("heading-usual", HeadingWord::Usual),
    ("heading-story", HeadingWord::Story),
    ("heading-matter", HeadingWord::Matter),
    ("heading-contents", HeadingWord::Contents),
    ("heading-notes", HeadingWord::Notes),
    ("heading-end", HeadingWord::End),
    ("heading-imprint", HeadingWord::Imprint),
    ("heading-and", HeadingWord::And),
    ("heading-link", HeadingWord::Link),
];

/// The words by which a language marks its headings. Letter case and accents make no difference to them.
///
/// ```
/// let label = seams_text::HeadingWords::of(seams::ENGLISH).label("BOOK THE SECOND: Reaping").unwrap();
/// assert_eq!((label.kind, &*label.number, label.title), (Some("book"), "2", "Reaping"));
/// ```
#[derive(Clone, Debug)]
pub struct HeadingWords(Arc<Lists>);

#[derive(Debug, Default)]
struct Lists {
    meanings: HashMap<String, HeadingWord>,
    /// What follows the digits of an ordinal, or the stem of its word.
    endings: Vec<String>,
}

impl HeadingWords {
    /// Those of a spec, or English's if it has none.
    pub fn of(splitter: Splitter<'_>) -> Self {
        let place = |it: Splitter<'_>| it.words("heading-division").iter().next().map(str::as_ptr);
        if place(splitter).is_none_or(|own| Some(own) == place(seams::ENGLISH)) {
            return Self::english().clone();
        }
        Self::read(splitter)
    }

    /// English's, which requests for a section are made of too.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<HeadingWords> = LazyLock::new(|| HeadingWords::read(seams::ENGLISH));
        &ENGLISH
    }

    fn read(splitter: Splitter<'_>) -> Self {
        let valued = |list, meaning: fn(&str) -> Option<HeadingWord>| {
            let pairs = splitter.words(list).iter().filter_map(|entry| entry.split_once('='));
            pairs.filter_map(move |(phrase, value)| Some((phrase, meaning(value.trim())?)))
        };
        let entries = (LISTS.iter())
            .flat_map(|&(list, meaning)| splitter.words(list).iter().map(move |phrase| (phrase, meaning)))
            .chain(valued("heading-division", |it| {
                DIVISIONS.iter().find(|&&kind| kind == it).copied().map(HeadingWord::Division)
            }))
            .chain(valued("heading-cardinal", |it| {
                Some(HeadingWord::Cardinal(it.parse::<u32>().ok()?.into()))
            }))
            .chain(valued("heading-ordinal", |it| {
                Some(HeadingWord::Ordinal(it.parse::<u32>().ok()?.into()))
            }));
        Self(Arc::new(Lists {
            meanings: entries.map(|(phrase, meaning)| (fold(phrase), meaning)).collect(),
            endings: splitter.words("heading-ending").iter().map(fold).collect(),
        }))
    }

    /// Every phrase, in lower case and with no accents, with its meaning.
    pub fn entries(&self) -> impl Iterator<Item = (&str, HeadingWord)> {
        self.0.meanings.iter().map(|(phrase, &meaning)| (phrase.as_str(), meaning))
    }

    /// The meaning of a whole phrase.
    pub fn meaning(&self, phrase: &str) -> Option<HeadingWord> {
        let phrase = fold(phrase);
        let inflected = || {
            let stems = self.0.endings.iter().filter_map(|ending| phrase.strip_suffix(ending.as_str()));
            let ordinals = stems.filter_map(|stem| Some((stem.len(), *self.0.meanings.get(stem)?)));
            ordinals
                .filter(|(_, it)| matches!(it, HeadingWord::Ordinal(_)))
                .max_by_key(|it| it.0)
                .map(|it| it.1)
        };
        self.0.meanings.get(&phrase).copied().or_else(inflected)
    }

    /// Whether `ending` makes an ordinal of the digits before it, as `nd` does.
    pub fn is_ending(&self, ending: &str) -> bool {
        self.0.endings.contains(&fold(ending))
    }
}

/// The form in which phrases are compared. Capitals are often printed with no accents.
pub(crate) fn fold(phrase: &str) -> String {
    let phrase = phrase.trim();
    if phrase.is_ascii() && !phrase.contains('-') {
        return phrase.to_ascii_lowercase();
    }
    let letters =
        phrase.nfkd().filter(|it| !('\u{300}'..='\u{36F}').contains(it)).flat_map(char::to_lowercase);
    let plain = |letter| match letter {
        '-' | '‐' => ' ',
        '’' => '\'',
        'ı' => 'i',
        'ς' => 'σ',
        _ => letter,
    };
    letters.map(plain).collect()
}
