//! Matches a request against a pattern, and fills in a template.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `at\|from` | one of these words |
//! | `~after` | any word that means the same |
//! | `<part>` | some words of that class, which the template can use. A digit tells two apart |
//! | `…?` | the same, or nothing |
//!
//! Padding, "the" and punctuation may stand between these, and the words of asking before them all.

use std::ops::Range;

use super::part;
use crate::meaning::Meaning::{self, *};
use crate::request::context::plural_kind;
use crate::request::wording::Wording;
use crate::terms::{Term, Terms, covered};
use crate::vocabulary::look_up;

/// The template with the request's words in it, if the whole request fits the pattern.
pub(super) fn rewrite(wording: &Wording<'_>, pattern: &str, template: &str) -> Option<String> {
    let items: Vec<_> = pattern.split(' ').collect();
    let is_word = |item: &&&str| !item.starts_with('<') && !item.ends_with('?');
    if !items.iter().filter(is_word).all(|item| wording.terms.iter().any(|term| is(term, item))) {
        return None;
    }
    let lead = wording.terms.meanings().take_while(|m| m.is_wrapping()).count();
    let captures = (0..=lead).find_map(|start| captures(wording, &items, start))?;
    let filled =
        |word| captures.iter().find(|(name, _)| *name == word).map_or(word, |(_, text)| text.as_str());
    Some(template.split(' ').map(filled).collect::<Vec<_>>().join(" "))
}

/// The words of each class, if the terms from `at` on fit the items. Each class takes as few as it can.
fn captures<'p>(wording: &Wording<'_>, items: &[&'p str], at: usize) -> Option<Vec<(&'p str, String)>> {
    let is_gap = |m: &Meaning| m.is_padding() || matches!(m, The | Break);
    let (gap, end) = (wording.terms[at..].meanings().take_while(is_gap).count(), wording.end());
    let Some((item, rest)) = items.split_first() else { return (at + gap >= end).then(Vec::new) };
    let name = item.trim_end_matches('?');
    let taking = |past: usize, text: String| {
        let mut captures = captures(wording, rest, past)?;
        captures.extend(name.starts_with('<').then_some((name, text)));
        Some(captures)
    };
    let present = |start: usize| match name.strip_prefix('<') {
        Some(class) => {
            let class = class.trim_end_matches(['>', '2']);
            // Free words at the end of a pattern take all that is left.
            let least = if rest.is_empty() && matches!(class, "any" | "clause") {
                end.max(start + 1)
            } else {
                start + 1
            };
            (least..=end).find_map(|past| taking(past, words_of(class, wording, start..past)?))
        }
        None => is(wording.terms.get(start)?, name).then(|| captures(wording, rest, start + 1))?,
    };
    // Free words take in the gap themselves.
    let mut starts = at..=at + if name.starts_with("<any") { 0 } else { gap };
    let absent = || item.ends_with('?').then(|| taking(at, String::new()))?;
    if name.starts_with("<any") {
        absent().or_else(|| present(at))
    } else {
        starts.find_map(present).or_else(absent)
    }
}

fn is(term: &Term<'_>, choices: &str) -> bool {
    choices.split('|').any(|choice| match choice.strip_prefix('~') {
        Some(word) => look_up(&word.replace('_', " ")) == Some(term.meaning),
        None => choice.eq_ignore_ascii_case(term.text),
    })
}

/// These terms as a template needs them, if they are of the class.
fn words_of(class: &str, wording: &Wording<'_>, range: Range<usize>) -> Option<String> {
    let (terms, text) = (&wording.terms[range.clone()], wording.piece(range.clone()));
    let only = if let [only] = terms { only.meaning } else { Unknown };
    let fits = match (class, only) {
        ("any", _) => true,
        ("clause", _) => !terms.has(|m| matches!(m, And | Break)),
        ("ask", _) => terms.meanings().all(|m| m.is_wrapping() && !m.is_link()),
        ("name", _) => {
            let is_name = only == Quoted
                || terms.iter().all(|it| matches!(it.meaning, Unknown | The) || it.text == ".")
                    && terms.foot() == Some(Unknown);
            return is_name.then(|| owner(text).unwrap_or(text).to_owned());
        }
        ("quoted", _) => only == Quoted,
        ("unit", _) => only.is_unit(),
        ("count", _) => matches!(only, Cardinal(_)),
        ("position", _) => {
            terms.meanings().all(|m| m.is_position() || matches!(m, To | And | The))
                && terms.foot()?.is_position()
        }
        ("that", _) => only.begins_relative(),
        ("noun", _) => only.is_unit() || matches!(only, Division(_)),
        ("link", In | Of | From) => return Some("in".to_owned()),
        ("link" | "side", After | Before) => true,
        ("several", Cardinal(1)) => return Some(String::new()),
        ("several", Cardinal(_)) => true,
        ("scope", _) => !terms.foot()?.is_unit() && part::read(wording, range).is_some(),
        ("parts", _) => part::read(wording, range)?.items.is_some(),
        ("part", _) => part::read(wording, range).is_some(),
        ("nth", Cardinal(n)) => return Some(format!("{n}th")),
        ("units", Units(unit)) => return Some(unit.to_string()),
        ("edge", Start | Ordinal(1)) => return Some("first".to_owned()),
        ("edge", End | Ordinal(-1)) => return Some("last".to_owned()),
        ("kind", Division(kind)) => return Some(kind.to_owned()),
        ("kinds", Outline | Divisions(_)) => return plural_kind(&terms[0]).map(str::to_owned),
        ("whose", Unknown) if terms.len() == 1 => return owner(text).map(str::to_owned),
        ("owner", _) => {
            let owner = owner(text)?;
            let wording = Wording::new(owner);
            return part::read(&wording, 0..wording.terms.len()).map(|_| owner.to_owned());
        }
        ("title", _) => {
            let title = is_title(wording, range).then(|| covered(wording.text, terms))?;
            return Some(format!("the section called “{title}”"));
        }
        _ => false,
    };
    fits.then(|| text.to_owned())
}

pub(super) fn owner(possessive: &str) -> Option<&str> {
    possessive.strip_suffix('s')?.strip_suffix(['\'', '’'])
}

/// The most letters in a word that a title leaves in lower case.
const LONGEST_LINK: usize = 4;

/// Whether the terms are in quotes, or are a whole run of words in capitals that names nothing else.
pub(in crate::request) fn is_title(wording: &Wording<'_>, range: Range<usize>) -> bool {
    let is_capital = |term: &Term<'_>| term.text.starts_with(char::is_uppercase) && term.meaning != Speaker;
    let terms = &wording.terms[range.clone()];
    let is_run = is_capital(&terms[0])
        && is_capital(&terms[terms.len() - 1])
        && terms.iter().all(|term| is_capital(term) || term.text.len() <= LONGEST_LINK)
        && !wording.terms.get(range.end).is_some_and(is_capital);
    let names_nothing = !terms.has(|m| m.is_unit() || matches!(m, Division(_) | Cardinal(_)))
        && terms.has(|m| m == Unknown || terms.len() > 1 && m != The && !m.is_section());
    matches!(terms, [only] if only.meaning == Quoted)
        || is_run && names_nothing && wording.text.contains(char::is_lowercase)
}

/// Whether the terms could be a title that is typed in lower case: a whole run of unknown words, after an article.
pub(in crate::request) fn may_be_title(wording: &Wording<'_>, range: Range<usize>) -> bool {
    let terms = &wording.terms[range.clone()];
    let is_link = |term: &Term<'_>| matches!(term.meaning, The | A | Of | And);
    terms[0].meaning == The
        && terms[terms.len() - 1].meaning == Unknown
        && terms.iter().all(|term| term.meaning == Unknown || is_link(term))
        && wording.at(range.end) != Some(Unknown)
}
