//! Reads a request for what begins or ends with some words: "the first sentence that begins with “Nora”".

use super::anchor::{self, Reader};
use super::nesting::within;
use crate::meaning::Meaning::{self, *};
use crate::query::{Query, Unit};
use crate::request::place;
use crate::request::wording::Wording;
use crate::terms::{Terms, covered};

pub(super) fn read(wording: &Wording<'_>, _: Reader<'_>) -> Option<Query> {
    let terms = &wording.terms;
    let is_verb = |at: usize| matches!(terms[at].meaning, Start | End | Open | Close);
    let verb = (0..terms.len()).find(|&at| is_verb(at) && wording.at(at + 1) == Some(With))?;
    let lead = terms.meanings().take_while(|&m| m.is_wrapping() || m == HowMany).count();
    let noun = lead + terms[lead..].meanings().take_while(|m| m.is_position()).count();
    let unit = terms[..verb].get(noun)?.meaning.unit().filter(|&unit| unit != Unit::Word)?;
    let label =
        matches!(terms.get(verb + 2..)?.head(), Some(Label | Meaning::Unit(Unit::Word) | Units(Unit::Word)));
    let start = verb + 2 + if label && wording.at(verb + 2) == Some(The) { 2 } else { 0 };
    let text = covered(wording.text, &terms[anchor::last_words(wording, start)?]).to_owned();
    let at_end = matches!(terms[verb].meaning, End | Close);
    let all = Query::Edge { unit, text, at_end };
    match terms[noun + 1..verb].meanings().all(Meaning::is_wrapping) {
        true if noun == lead => Some(all),
        true => Some(within(place::read(&terms[lead..=noun]).ok()?, all, false)),
        false => None,
    }
}
