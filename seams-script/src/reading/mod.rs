//! What a book shows of its speakers before any cast is known.

mod book;
mod labels;
mod mentions;
mod name;
mod quotations;
mod tags;
mod turns;
mod vocabulary;
mod voice;

use seams::Splitter;
use seams_text::Document;

pub(crate) use self::book::{Book, Stretch};
pub(crate) use self::mentions::{Form, Mention, Role, What};
pub(crate) use self::name::Name;
pub(crate) use self::tags::Tag;
pub(crate) use self::turns::{Link, Turn};
pub(crate) use self::vocabulary::{Class, Gender, Vocabulary};
pub(crate) use self::voice::Voice;

#[derive(Debug)]
pub(crate) struct Reading<'d> {
    pub(crate) book: Book<'d>,
    pub(crate) forms: Vec<Form>,
    pub(crate) mentions: Vec<Mention>,
    pub(crate) turns: Vec<Turn>,
}

impl<'d> Reading<'d> {
    pub(crate) fn new(document: &'d Document<'d>, splitter: Splitter<'d>) -> Self {
        let mut book = Book::new(document, splitter);
        let (forms, mentions) = mentions::find(&mut book);
        let turns = turns::find(&book, &forms, &mentions);
        Self { book, forms, mentions, turns }
    }

    /// The mentions in a turn's speech.
    pub(crate) fn spoken<'a>(&'a self, turn: &'a Turn) -> impl Iterator<Item = usize> + 'a {
        let stretches = self.book.stretches[turn.stretches.clone()].iter();
        stretches.filter(|it| it.voice == Voice::Speech).flat_map(|it| it.mentions.clone())
    }

    /// Those of them by which it addresses someone.
    pub(crate) fn addresses<'a>(&'a self, turn: &'a Turn) -> impl Iterator<Item = usize> + 'a {
        self.spoken(turn).filter(|&it| self.mentions[it].role == Role::Addressed)
    }

    /// The turns just before and after this one, where little narration parts them from it.
    pub(crate) fn neighbours(&self, turn: usize) -> impl Iterator<Item = usize> {
        let is_close = |later: usize| self.turns.get(later).is_some_and(|it| it.link.is_exchange());
        [is_close(turn).then(|| turn - 1), is_close(turn + 1).then_some(turn + 1)].into_iter().flatten()
    }
}
