//! Finds the language of a text.

use whatlang::{Detector, Lang, Script};

use super::sample;
use super::tag::Language;

/// Fewer letters tell nothing: of the Latin script, which many languages share, and of any other.
const FEWEST_LATIN: usize = 24;
const FEWEST_OTHERS: usize = 4;
/// So many letters can show that a text is not in the language that it is said to be in.
const PLAIN_LETTERS: usize = 100;

/// What a text's language seems to be.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) language: Language,
    /// What the detector read, if it was needed.
    sample: Option<String>,
}

impl Finding {
    /// `None` if the text is too short to tell.
    pub(crate) fn of(text: &str) -> Option<Self> {
        if sample::shows_english(text) {
            return Some(Self { language: Language::ENGLISH, sample: None });
        } else if text.len() < FEWEST_LATIN && text.is_ascii() {
            return None;
        }
        let sample = sample::for_detector(text);
        let is_latin = letters(&sample).any(sample::is_latin);
        letters(&sample).nth(if is_latin { FEWEST_LATIN } else { FEWEST_OTHERS } - 1)?;
        let found = whatlang::detect(&sample);
        let is_told = |it: &whatlang::Info| it.script() != Script::Latin || is_no_english(it.lang(), &sample);
        found
            .as_ref()
            .is_none_or(is_told)
            .then(|| Self { language: Language(found.map(|it| it.lang())), sample: Some(sample.clone()) })
    }

    /// The language that the text is `said` to be in, unless it is plainly in this one.
    pub(crate) fn against(&self, said: Option<Language>) -> Language {
        let Some(said) = said.filter(|&said| said != self.language) else { return self.language };
        let is_plain = self.sample.as_deref().is_none_or(|sample| match (self.language.0, said.0) {
            (Some(Lang::Eng), _) => false,
            (Some(found), Some(Lang::Eng)) => beats(found, Lang::Eng, sample),
            (Some(found), Some(said)) => {
                letters(sample).nth(PLAIN_LETTERS).is_some() && beats(found, said, sample)
            }
            // What the detector does not know, it cannot rule out.
            _ => false,
        });
        if is_plain { self.language } else { said }
    }
}

fn letters(sample: &str) -> impl Iterator<Item = char> {
    sample.chars().filter(|it| it.is_alphabetic())
}

/// Whether a text in Latin letters is in the language `found` rather than in English.
///
/// Close kin leave the detector in doubt between them, where it has none that the text is not English. A sentence or
/// two leave it in doubt of that too, and then the little words that the two specs list decide.
fn is_no_english(found: Lang, sample: &str) -> bool {
    beats(found, Lang::Eng, sample) || {
        let own = starters(Language(Some(found)), sample);
        own >= 2 && own > 2 * starters(Language::ENGLISH, sample)
    }
}

/// How many words of a text would, with a capital, be starters in a language's own spec.
fn starters(language: Language, sample: &str) -> usize {
    let spec = language.spec();
    if spec.code().is_none() {
        return 0;
    }
    let starters = spec.splitter().words("starter");
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    sample.split(|it: char| !it.is_alphabetic()).filter(|word| starters.contains(&capitalised(word))).count()
}

/// Whether the detector is sure of `one`, given the choice of these two.
fn beats(one: Lang, other: Lang, sample: &str) -> bool {
    let verdict = || Detector::with_allowlist(vec![one, other]).detect(sample);
    one == other || verdict().is_some_and(|it| it.lang() == one && it.is_reliable())
}
