//! Groups speech into turns. A paragraph is one, unless its tags name two people.

use std::ops::Range;

use super::book::Book;
use super::mentions::{Form, Mention, What};
use super::tags::{self, Tag};
use super::voice::Voice;

#[derive(Clone, Debug)]
pub(crate) struct Turn {
    /// From its first speech to its last.
    pub(crate) stretches: Range<usize>,
    /// That of its tags which tells most.
    pub(crate) tag: Option<Tag>,
    pub(crate) link: Link,
}

/// What parts a turn from the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// They are in one paragraph.
    Within,
    /// The last one had no closing mark.
    Unclosed,
    /// No paragraph.
    Next,
    /// A short paragraph of narration, a long one or a page.
    Near,
    Far,
    Distant,
    /// A break between scenes.
    Scene,
}

impl Link {
    /// Whether the later turn is likely to answer the earlier.
    pub(crate) fn is_exchange(self) -> bool {
        matches!(self, Self::Next | Self::Near)
    }
}

pub(super) fn find(book: &Book<'_>, forms: &[Form], mentions: &[Mention]) -> Vec<Turn> {
    let mut turns = Vec::<Turn>::new();
    let worth = |tag: &Tag| (tag.says, mentions[tag.speaker].what);
    for index in (0..book.stretches.len()).filter(|&it| book.stretches[it].voice == Voice::Speech) {
        let tag = tags::find(book, mentions, index);
        let link = turns.last().map_or(Link::Scene, |last| link(book, last.stretches.end - 1, index));
        let is_other = |last: &Turn| {
            let tags = last.tag.as_ref().zip(tag.as_ref()).filter(|(last, own)| last.says && own.says);
            book.stretches[index - 1].voice == Voice::Label
                || tags
                    .is_some_and(|(last, own)| differ(&mentions[last.speaker], &mentions[own.speaker], forms))
        };
        match turns.last_mut().filter(|last| link == Link::Within && !is_other(last)) {
            Some(last) => {
                last.stretches.end = index + 1;
                last.tag = tag.into_iter().chain(last.tag.take()).max_by_key(worth);
            }
            None => turns.push(Turn { stretches: index..index + 1, tag, link }),
        }
    }
    turns
}

fn differ(one: &Mention, other: &Mention, forms: &[Form]) -> bool {
    match (one.what, other.what) {
        _ if one.gender.zip(other.gender).is_some_and(|(one, other)| one != other) => true,
        (What::Name(one), What::Name(other)) => {
            !forms[one.0].name.words.iter().any(|word| forms[other.0].name.words.contains(word))
        }
        (one, other) => (one == What::Narrator) != (other == What::Narrator),
    }
}

fn link(book: &Book<'_>, last: usize, next: usize) -> Link {
    let (from, to) = (&book.stretches[last], &book.stretches[next]);
    let between = book.stretches[last..next]
        .iter()
        .filter(|it| ![from.paragraph, to.paragraph].contains(&it.paragraph));
    match between.map(|it| it.tokens.len()).sum::<usize>() {
        _ if from.paragraph == to.paragraph => Link::Within,
        _ if book.stretches[last + 1..=next].iter().any(|it| it.starts_scene) => Link::Scene,
        0 if from.continues => Link::Unclosed,
        0 => Link::Next,
        1..=40 => Link::Near,
        41..=200 => Link::Far,
        _ => Link::Distant,
    }
}
