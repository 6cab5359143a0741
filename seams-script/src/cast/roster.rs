//! Says which characters of a cast a name may stand for.

use rustc_hash::FxHashMap;

use super::file::{Cast, Character, Pronoun};
use crate::reading::{Class, Gender, Name, Vocabulary};

/// A name that more than so many could have stands for no one.
const MOST_BEARERS: usize = 16;

#[derive(Debug)]
pub(crate) struct Roster {
    /// The names of each character, their own first.
    names: Vec<Vec<Name>>,
    /// The characters that have each word in a name.
    bearers: FxHashMap<String, Vec<usize>>,
    /// Whether each has one word for a name, and nothing else.
    is_bare: Vec<bool>,
    pub(super) genders: Vec<Option<Gender>>,
}

impl Roster {
    pub(crate) fn new(cast: &Cast, vocabulary: &Vocabulary<'_>) -> Self {
        let (mut names, mut bearers, mut genders) =
            (Vec::new(), FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for (index, character) in cast.characters.iter().enumerate() {
            let own = Vec::from_iter(
                [&character.name].into_iter().chain(&character.aliases).map(|it| Name::new(it, vocabulary)),
            );
            for word in own.iter().flat_map(|name| name.words.iter().chain(&name.title)) {
                let bearers = bearers.entry(word.clone()).or_default();
                bearers.extend((bearers.last() != Some(&index)).then_some(index));
            }
            genders.push(match character.pronoun {
                Some(Pronoun::He) => Some(Gender::He),
                Some(Pronoun::She) => Some(Gender::She),
                Some(Pronoun::They | Pronoun::It) => None,
                None => own.iter().find_map(|name| name.gender(vocabulary)),
            });
            names.push(own);
        }
        let is_bare = |it: &Character| {
            it.aliases.is_empty() && it.pronoun.is_none() && !it.narrator && !it.name.contains(' ')
        };
        Self { names, bearers, is_bare: cast.characters.iter().map(is_bare).collect(), genders }
    }

    /// Those who have just that name, or else those whose names have all its words.
    pub(crate) fn bearers(&self, name: &Name, vocabulary: &Vocabulary<'_>) -> Vec<usize> {
        let Some((last, bearers)) = name.words.last().and_then(|last| Some((last, self.bearers.get(last)?)))
        else {
            return Vec::new();
        };
        let those =
            |fits: &dyn Fn(usize) -> bool| Vec::from_iter(bearers.iter().copied().filter(|&it| fits(it)));
        let mut found = those(&|it| self.names[it].contains(name));
        let class = vocabulary.class_of(last);
        if found.is_empty() && !class.has(Class::PERSON) {
            let has_title = |it: usize| self.names[it].iter().any(|own| own.title.as_ref() == Some(last));
            found = those(&|it| {
                if class.has(Class::TITLE) { has_title(it) } else { self.may_be_called(it, name, vocabulary) }
            });
        } else if let [only] = found[..]
            && self.is_bare[only]
        {
            // A surname with nothing else said of it is that of the man who has it with a title.
            let is_titled = |it: usize| {
                self.names[it].iter().any(|own| own.title.is_some() && own.words.last() == Some(last))
            };
            found = Some(those(&|it| self.genders[it] == Some(Gender::He) && is_titled(it)))
                .filter(|it| it.len() == 1)
                .unwrap_or(found);
        }
        found.truncate(if found.len() > MOST_BEARERS { 0 } else { MOST_BEARERS });
        found
    }

    fn may_be_called(&self, character: usize, name: &Name, vocabulary: &Vocabulary<'_>) -> bool {
        let names = &self.names[character];
        let has_words = name.words.iter().all(|word| names.iter().any(|name| name.words.contains(word)));
        let genders = name.gender(vocabulary).zip(self.genders[character]);
        // `Mrs. Hale` is neither `Miss Hale` nor `Hale`.
        let is_womans =
            |own: &&Name| own.title.as_ref().is_some_and(|it| vocabulary.class_of(it).has(Class::SHE));
        let is_other = |own: &Name| own.words == name.words && own.words.len() == 1;
        let is_first_name =
            names.iter().any(|own| own.words.len() > 1 && own.words.first() == name.words.first());
        has_words
            && genders.is_none_or(|(shown, own)| shown == own)
            && (is_first_name || !names.iter().filter(is_womans).any(is_other))
    }
}
