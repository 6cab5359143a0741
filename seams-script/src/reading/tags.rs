//! Reads the words that say who speaks: `said Nora`, `he whispered to Tom`, `Then Nora added:`

use std::ops::Range;

use super::book::{Book, Joint};
use super::mentions::{Mention, Role};
use super::vocabulary::Class;
use super::voice::Voice;

/// A tag's subject is among its first so many words.
const REACH: usize = 9;

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    /// The index of the mention that is its subject.
    pub(crate) speaker: usize,
    /// That of the next one in its clause.
    pub(crate) hearer: Option<usize>,
    /// Whether it is a label or its subject stands by the verb, and does not merely share a sentence with the speech.
    pub(crate) says: bool,
    pub(crate) is_before: bool,
    /// The classes of all the words of its clause.
    pub(crate) words: Class,
}

/// The tag after the speech with this index, or else before it.
pub(super) fn find(book: &Book<'_>, mentions: &[Mention], speech: usize) -> Option<Tag> {
    let (after, before) = (after(book, mentions, speech), before(book, mentions, speech));
    // In `When Tom said "Go," Nora said "No,"` the words between are the second speech's, but a verb that
    // comes first always looks back.
    let is_inverted =
        |tag: &Tag| !tag.is_before && book.class(book.stretches[speech + 1].tokens.start).has(Class::SAYING);
    after.into_iter().chain(before).max_by_key(|tag| (tag.says, is_inverted(tag)))
}

fn after(book: &Book<'_>, mentions: &[Mention], speech: usize) -> Option<Tag> {
    let next = book.stretches.get(speech + 1).filter(|it| it.voice == Voice::Narration)?;
    let is_lower = !book.tokens[next.tokens.start].is_capitalised;
    (next.paragraph == book.stretches[speech].paragraph && (is_lower || book.runs_into(speech + 1)))
        .then_some(())?;
    let clause = next.tokens.start..clause_end(book, next.tokens.start);
    let near = next
        .mentions
        .clone()
        .take_while(|&it| mentions[it].tokens.start < clause.end.min(clause.start + REACH));
    let is_subject = |&it: &usize| match mentions[it].role {
        Role::Subject => true,
        Role::Object => mentions[it].what.form().is_some(),
        _ => false,
    };
    // As in `was Nora's answer`.
    let is_owner = |&it: &usize| mentions[it].role == Role::Owner;
    let speaker = near.clone().find(is_subject).or_else(|| near.clone().find(is_owner))?;
    let tag = tag(book, mentions, speaker, clause, false);
    let is_first =
        mentions[speaker].tokens.start <= next.tokens.start + 2 && mentions[speaker].role != Role::Owner;
    // Where verbs start sentences, one of saying may be a starter too.
    let first = book.class(next.tokens.start);
    let is_joined = mentions[speaker].tokens.start > next.tokens.start
        && first.has(Class::STARTER)
        && !first.has(Class::SAYING);
    Some(Tag { says: !is_joined && (tag.says || is_first), ..tag })
}

fn before(book: &Book<'_>, mentions: &[Mention], speech: usize) -> Option<Tag> {
    let last = &book.stretches[speech.checked_sub(1)?];
    if last.voice == Voice::Label {
        let words = Class::default();
        return Some(Tag { speaker: last.mentions.start, hearer: None, says: true, is_before: true, words });
    }
    (last.voice == Voice::Narration && book.runs_into(speech)).then_some(())?;
    let start = last.tokens.clone().rfind(|&it| book.tokens[it].joint == Joint::Stop)?;
    let verb = (start..last.tokens.end).rfind(|&it| book.class(it).has(Class::SAYING));
    let sentence = last.mentions.clone().rev().take_while(|&it| mentions[it].tokens.start >= start);
    let subjects = sentence.filter(|&it| mentions[it].role == Role::Subject);
    let is_by_verb = |&it: &usize| verb.is_some_and(|verb| mentions[it].tokens.start <= verb + 1);
    let speaker = subjects.clone().find(is_by_verb).or_else(|| subjects.last())?;
    let from = verb.unwrap_or(last.tokens.end).min(mentions[speaker].tokens.start);
    let says = verb
        .is_some_and(|verb| verb <= mentions[speaker].tokens.end + 2 && book.is_one_sentence(from + 1..verb));
    Some(Tag { says, ..tag(book, mentions, speaker, from..last.tokens.end, true) })
}

fn tag(book: &Book<'_>, mentions: &[Mention], speaker: usize, clause: Range<usize>, is_before: bool) -> Tag {
    let words = clause.clone().fold(Class::default(), |all, token| all | book.class(token));
    let later = (speaker + 1..mentions.len()).take_while(|&it| mentions[it].tokens.start < clause.end);
    let hearer = later.into_iter().find(|&it| matches!(mentions[it].role, Role::Goal | Role::Object));
    Tag { speaker, hearer, says: words.has(Class::SAYING), is_before, words }
}

fn clause_end(book: &Book<'_>, start: usize) -> usize {
    let is_end = |&token: &usize| matches!(book.joint_before(token), Joint::Pause | Joint::Stop);
    (start + 1..).find(is_end).expect("the last token has a stop after it")
}
