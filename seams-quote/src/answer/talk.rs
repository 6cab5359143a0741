//! The turns of speech in a document, and whose they are.

use std::ops::Range;

use seams::Splitter;
use seams_script::Voices;
use seams_text::Document;

use crate::error::Error;
use crate::message::shown;

/// How many speakers an error names.
const LISTED: usize = 10;

/// All the speech of a document.
pub(super) struct Talk<'t> {
    voices: Voices<'t>,
    turns: Vec<Turn>,
}

/// What one person says in one paragraph.
pub(super) struct Turn {
    /// The pieces between its tags. There is at least one.
    pub(super) pieces: Vec<Range<usize>>,
    pub(super) speaker: Option<String>,
    pub(super) is_sure: bool,
}

impl Turn {
    pub(super) fn extent(&self) -> Range<usize> {
        self.pieces[0].start..self.pieces[self.pieces.len() - 1].end
    }

    pub(super) fn holds(&self, span: &Range<usize>) -> bool {
        self.pieces.iter().any(|piece| piece.start < span.end && span.start < piece.end)
    }

    pub(super) fn is_by(&self, name: Option<&str>) -> bool {
        name.is_none_or(|name| self.speaker.as_deref() == Some(name))
    }

    pub(super) fn credit(&self) -> String {
        match self.speaker.as_deref().map(shown) {
            Some(name) if self.is_sure => format!("{name} says it."),
            Some(name) => format!("It is probably {name} who says it, but the speaker is unsure."),
            None => "It is speech, but its speaker is not known.".to_owned(),
        }
    }
}

impl<'t> Talk<'t> {
    pub(super) fn new(document: &'t Document<'t>, splitter: Splitter<'t>) -> Self {
        let voices = Voices::find(document, splitter, None);
        let speeches =
            Vec::from_iter(voices.speeches().map(|it| (document.paragraph_at(it.range.start), it)));
        let turns =
            speeches.chunk_by(|(one, first), (other, next)| one == other && first.speaker == next.speaker);
        let turns = turns.map(|turn| Turn {
            pieces: turn.iter().map(|(_, speech)| speech.range.clone()).collect(),
            speaker: turn[0].1.speaker.map(str::to_owned),
            is_sure: turn.iter().all(|(_, speech)| speech.is_sure),
        });
        Self { turns: turns.collect(), voices }
    }

    /// The turns that have speech in a span.
    pub(super) fn turns_in<'a>(
        &'a self,
        span: &Range<usize>,
    ) -> impl Iterator<Item = &'a Turn> + use<'a, 't> {
        let (later, span) =
            (&self.turns[self.turns.partition_point(|turn| turn.extent().end <= span.start)..], span.clone());
        later[..later.partition_point(|turn| turn.extent().start < span.end)]
            .iter()
            .filter(move |turn| turn.holds(&span))
    }

    /// What the cast calls the one who has this name.
    pub(super) fn character(&self, name: &str) -> Result<&str, Error> {
        let called = self.voices.called(name);
        let speaks = |name: &&str| self.turns.iter().any(|turn| turn.is_by(Some(name)));
        let speakers = Vec::from_iter(called.iter().copied().filter(speaks));
        if let ([only], _) | (_, [only]) = (&called[..], &speakers[..]) {
            return Ok(only);
        }
        let busiest = || {
            self.voices
                .cast()
                .characters
                .into_iter()
                .filter(|it| it.turns > 0)
                .map(|it| it.name)
                .take(LISTED)
                .collect()
        };
        let is_shared = !called.is_empty();
        let speakers = if is_shared { called.iter().map(|&it| it.to_owned()).collect() } else { busiest() };
        Err(Error::NoOneSpeaker { name: name.to_owned(), is_shared, speakers })
    }
}
