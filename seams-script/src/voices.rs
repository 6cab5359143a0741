//! Who speaks, in a whole book.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use seams::Splitter;
use seams_text::Document;

use crate::cast::{self, Cast, Character, People, Roster};
use crate::reading::{Name, Reading, Voice};
use crate::speakers::{self, Verdict, Why};

/// What a script calls a speaker who is not known.
pub const UNKNOWN: &str = "unknown";

/// The speakers of a book's body. Finding them takes time linear in the book.
#[derive(Debug)]
pub struct Voices<'d> {
    pub(crate) reading: Reading<'d>,
    cast: Cast,
    roster: Roster,
    /// One for each turn.
    verdicts: Vec<Verdict>,
}

/// A stretch of one paragraph that has only one person's speech.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Speech<'v> {
    /// Its place in the document's plain text, with its marks.
    pub range: Range<usize>,
    /// A name of the cast.
    pub speaker: Option<&'v str>,
    /// Whether that needs no checking.
    pub is_sure: bool,
    /// The kind of cue that decided.
    pub why: Why,
}

impl<'d> Voices<'d> {
    /// Reads `document` by `splitter` and its word lists. With no `cast`, that is found too.
    pub fn find(document: &'d Document<'d>, splitter: Splitter<'d>, cast: Option<&Cast>) -> Self {
        let reading = Reading::new(document, splitter);
        let cast = merged(cast.cloned().unwrap_or_else(|| cast::find(&reading)));
        let roster = Roster::new(&cast, &reading.book.vocabulary);
        let verdicts = speakers::decide(&reading, &People::new(&reading, &cast, &roster));
        Self { reading, cast, roster, verdicts }
    }

    /// The cast, with each one's turns, the busiest first.
    pub fn cast(&self) -> Cast {
        let mut characters =
            Vec::from_iter(self.cast.characters.iter().map(|it| Character { turns: 0, ..it.clone() }));
        self.verdicts.iter().filter_map(|it| it.speaker).for_each(|speaker| characters[speaker.0].turns += 1);
        characters.sort_by_key(|character| Reverse(character.turns));
        Cast { characters }
    }

    /// The names in the cast of those whom `name` may stand for.
    pub fn called(&self, name: &str) -> Vec<&str> {
        let vocabulary = &self.reading.book.vocabulary;
        let bearers = self.roster.bearers(&Name::new(name, vocabulary), vocabulary);
        bearers.into_iter().map(|it| &*self.cast.characters[it].name).collect()
    }

    /// All the speech, in order.
    pub fn speeches(&self) -> impl Iterator<Item = Speech<'_>> {
        self.reading.turns.iter().zip(&self.verdicts).flat_map(
            |(turn, &Verdict { speaker, is_sure, why })| {
                let speaker = speaker.map(|it| &*self.cast.characters[it.0].name);
                let speech = self.reading.book.stretches[turn.stretches.clone()]
                    .iter()
                    .filter(|it| it.voice == Voice::Speech);
                speech.map(move |it| Speech { range: it.range.clone(), speaker, is_sure, why })
            },
        )
    }
}

/// Makes one character of those that have one name.
fn merged(cast: Cast) -> Cast {
    let (mut characters, mut places) = (Vec::<Character>::new(), FxHashMap::default());
    for character in cast.characters {
        let place = *places.entry(character.name.clone()).or_insert(characters.len());
        match characters.get_mut(place) {
            Some(first) => {
                (first.pronoun, first.narrator) =
                    (first.pronoun.or(character.pronoun), first.narrator || character.narrator);
                first.aliases.extend(character.aliases);
            }
            None => characters.push(character),
        }
    }
    // Ties then fall alike, in whatever order a file has them.
    characters.sort_by(|one, other| one.name.cmp(&other.name));
    Cast { characters }
}
