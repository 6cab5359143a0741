//! Decides from the tallies which words belong in which list.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::counts::{Counts, Follower, Form, LONGEST_ABBREVIATION, Seen};
use super::entry::{Entry, List};
use super::statistics::{ABBREVIATION_SCORE, STARTER_RATIO, Share, abbreviation_score, collocation};
use super::words::STOP;

/// What a follower says of the stop before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Comma,
    Lower,
    Number,
    /// A word that has its capital inside sentences too.
    Name,
    /// A capitalised word of which nothing is known.
    Capital,
    /// A word that has a capital only to start a sentence.
    Starter,
    End,
}

/// Each sign, its name, and how often it is taken to follow an abbreviation. How often it follows
/// the end of a sentence is measured, since that varies so much with the text.
const SIGNS: [(Sign, &str, f64); 7] = [
    (Sign::Comma, "comma", 0.1),
    (Sign::Lower, "lower case", 0.24),
    (Sign::Number, "number", 0.24),
    (Sign::Name, "name", 0.25),
    (Sign::Capital, "other capital", 0.11),
    (Sign::Starter, "starter", 0.04),
    (Sign::End, "paragraph end", 0.02),
];
const WITHOUT_CAPITAL: [Sign; 3] = [Sign::Comma, Sign::Lower, Sign::Number];
const NAMES: [Sign; 2] = [Sign::Name, Sign::Capital];
const ENDINGS: [Sign; 2] = [Sign::Starter, Sign::End];

/// The log odds that its followers must give a word with an abbreviation's score, a short word
/// that never lacks its stop, and any other.
const ODDS_WITH_SCORE: f64 = 2.0;
const ODDS_IF_SHORT: f64 = 4.0;
const ODDS_ALONE: f64 = 6.0;
/// The log odds that the capitals after an abbreviation must give for their being names.
const ODDS_OF_NAMES: f64 = 1.0;
/// A title has stood before so many names, and has never ended a sentence.
const NAMES_OF_A_TITLE: usize = 5;

/// What followed the stops of one word, or of many.
#[derive(Default)]
struct Signs([Seen; SIGNS.len()]);

impl Signs {
    fn count(&self, signs: &[Sign]) -> usize {
        signs.iter().map(|&sign| self.0[sign as usize].count).sum()
    }

    fn cuts(&self, signs: &[Sign]) -> usize {
        signs.iter().map(|&sign| self.0[sign as usize].cuts).sum()
    }

    /// The log odds that those of `signs` among these follow an abbreviation, and not one of `ends`.
    fn odds(&self, ends: &Self, signs: &[Sign]) -> f64 {
        let rate = |sign: &Sign| SIGNS[*sign as usize].2;
        let (all_rates, all_ends) =
            (signs.iter().map(rate).sum::<f64>(), (ends.count(signs) + signs.len()) as f64);
        let ratio = |sign: &Sign| (rate(sign) / all_rates) / ((ends.count(&[*sign]) + 1) as f64 / all_ends);
        signs.iter().map(|sign| self.count(&[*sign]) as f64 * ratio(sign).ln()).sum()
    }
}

/// The entries that would change how the spec splits the texts, those that mend most first.
pub(super) fn entries(counts: &Counts) -> Vec<Entry> {
    let judge = Judge::new(counts);
    let (mut entries, mut kept_whole) = (Vec::new(), BTreeMap::<usize, usize>::new());
    for (word, form) in counts.forms.iter().filter(|(_, form)| !form.followers.is_empty()) {
        let entry = judge.abbreviation(word, form);
        let will_be_kept = entry.as_ref().is_some_and(|entry| entry.list == List::Abbreviation);
        let is_heeded = will_be_kept || judge.heeds_starters(word, form);
        for (follower, seen) in form.followers.iter().filter(|_| is_heeded) {
            if let Follower::Word(next) = *follower {
                *kept_whole.entry(next).or_default() += seen.count - if will_be_kept { 0 } else { seen.cuts };
            }
        }
        entries.extend(entry);
    }
    entries.extend(kept_whole.into_iter().filter_map(|(form, mends)| judge.starter(form, mends)));
    entries.retain(|entry| entry.mends > 0);
    entries.sort_by(|a, b| (a.list, Reverse(a.mends), &a.word).cmp(&(b.list, Reverse(b.mends), &b.word)));
    entries
}

struct Judge<'a> {
    counts: &'a Counts,
    /// For each form. A word of a script without case is no sign of anything.
    signs: Vec<Option<Sign>>,
    /// What follows the stops of ordinary words.
    ends: Signs,
}

impl<'a> Judge<'a> {
    fn new(counts: &'a Counts) -> Self {
        let signs = counts.forms.iter().map(|(word, form)| sign(counts, word, form)).collect();
        let judge = Self { counts, signs, ends: Signs::default() };
        let is_ordinary = |word: &str, form: &Form| match word.chars().count() {
            0..=3 => false,
            letters => 2 * form.stopped <= form.count || letters > LONGEST_ABBREVIATION,
        };
        let ordinary = counts.forms.iter().filter(|(word, form)| is_ordinary(word, form));
        Self { ends: judge.signs_after(ordinary.map(|(_, form)| form)), ..judge }
    }

    fn signs_after<'f>(&self, forms: impl IntoIterator<Item = &'f Form>) -> Signs {
        let mut signs = Signs::default();
        for (follower, seen) in forms.into_iter().flat_map(|form| &form.followers) {
            let sign = match *follower {
                Follower::Word(form) => self.signs[form],
                Follower::Comma => Some(Sign::Comma),
                Follower::End => Some(Sign::End),
            };
            if let Some(sum) = sign.map(|sign| &mut signs.0[sign as usize]) {
                *sum = Seen { count: sum.count + seen.count, cuts: sum.cuts + seen.cuts };
            }
        }
        signs
    }

    fn abbreviation(&self, word: &str, form: &Form) -> Option<Entry> {
        let letters = word.chars().filter(|&char| char != STOP).count();
        if letters > LONGEST_ABBREVIATION || !word.starts_with(char::is_alphabetic) {
            return None;
        }
        // The first word of a sentence is too rare to be judged alone, so `Cf.` goes with `cf.`
        let lower = self.counts.forms.get(&*word.to_lowercase()).filter(|it| !std::ptr::eq(*it, form));
        let forms = || [form].into_iter().chain(lower.filter(|it| 2 * it.stopped > it.count));
        let stops = Share(forms().map(|it| it.stopped).sum(), forms().map(|it| it.count).sum());
        let score = self.score(word, stops);
        let (list, own) =
            (self.list(score, letters, stops, &self.signs_after(forms()))?, self.signs_after([form]));
        let followers = SIGNS.iter().filter(|(sign, ..)| own.count(&[*sign]) > 0);
        let followers: Vec<_> =
            followers.map(|&(sign, name, _)| format!("{name} {}", own.count(&[sign]))).collect();
        Some(Entry {
            list,
            word: word.into(),
            mends: own.cuts(&WITHOUT_CAPITAL) + if list == List::Counter { 0 } else { own.cuts(&NAMES) },
            evidence: format!(
                "a stop in {} of {}, score {score:.1}; then {}",
                form.stopped,
                form.count,
                followers.join(", ")
            ),
            example: form.example.as_ref().map(|example| example.0.clone()),
        })
    }

    fn list(&self, score: f64, letters: usize, Share(stopped, count): Share, signs: &Signs) -> Option<List> {
        let odds = signs.odds(&self.ends, &SIGNS.map(|(sign, ..)| sign));
        let has_score = score >= ABBREVIATION_SCORE;
        let needed = match has_score {
            true => ODDS_WITH_SCORE,
            false if stopped == count && letters <= LONGEST_ABBREVIATION / 2 => ODDS_IF_SHORT,
            false => ODDS_ALONE,
        };
        if odds < needed {
            return None;
        }
        // A word that often has no stop can end a sentence before any capital.
        let is_word_too = !has_score && 10 * stopped < 9 * count;
        Some(if is_word_too || signs.odds(&self.ends, &[NAMES, ENDINGS].concat()) < ODDS_OF_NAMES {
            List::Counter
        } else if signs.count(&ENDINGS) == 0 && signs.count(&NAMES) >= NAMES_OF_A_TITLE {
            List::Title
        } else {
            List::Abbreviation
        })
    }

    /// Whether a word looks like an abbreviation that can end a sentence. After a title a starter is a
    /// name, and after an ordinary word a spec has some other reason not to cut, such as speech.
    fn heeds_starters(&self, word: &str, form: &Form) -> bool {
        let signs = self.signs_after([form]);
        let is_title = signs.count(&NAMES) > 20 * signs.count(&ENDINGS);
        self.score(word, Share(form.stopped, form.count)) >= ABBREVIATION_SCORE
            && form.stopped > 1
            && !is_title
    }

    fn score(&self, word: &str, stops: Share) -> f64 {
        let inner_stops = word.matches(STOP).count();
        let all_stops = Share(self.counts.stops, self.counts.words);
        abbreviation_score(word.chars().count() - inner_stops, inner_stops, stops, all_stops)
    }

    /// `mends` is how often it follows an abbreviation at which the spec does not cut, or will not.
    fn starter(&self, form: usize, mends: usize) -> Option<Entry> {
        let Counts { forms, words, starts, .. } = self.counts;
        let (word, &Form { count, first, inner, .. }) = forms.get_index(form)?;
        let ratio = collocation(Share(first, *starts), Share(count - first, words - starts));
        (self.signs[form] == Some(Sign::Starter) && ratio >= STARTER_RATIO).then(|| Entry {
            list: List::Starter,
            word: word.to_string(),
            mends,
            evidence: format!("starts {first} sentences and is inside {inner}, ratio {ratio:.0}"),
            example: None,
        })
    }
}

/// The orthographic heuristic: how a word is spelt elsewhere tells why it has a capital.
fn sign(counts: &Counts, word: &str, form: &Form) -> Option<Sign> {
    let in_lower_case = || counts.forms.get(&*word.to_lowercase()).map_or(0, |lower| lower.count);
    Some(match word.chars().next()? {
        first if first.is_numeric() => Sign::Number,
        first if first.is_lowercase() => Sign::Lower,
        first if !first.is_uppercase() => return None,
        // One abbreviation after another, as in a citation.
        _ if 2 * form.stopped > form.count && form.first <= form.inner => Sign::Name,
        _ if 10 * form.inner < in_lower_case() + form.first.saturating_sub(1) => Sign::Starter,
        _ if form.inner > 0 => Sign::Name,
        _ => Sign::Capital,
    })
}
