//! Finds what characters say, and who says a passage.

use std::ops::Range;

use super::evaluate::Setting;
use super::found::{Found, Need, Stretch};
use super::search::Search;
use super::select::select;
use super::talk::Turn;
use crate::error::Error;
use crate::message::{counted, shown};

impl Setting<'_, '_> {
    pub(super) fn speech(
        self,
        speaker: Option<&str>,
        text: Option<&str>,
        (from, to): (i64, i64),
    ) -> Result<Found, Error> {
        let talk = self.index.talk();
        let name = speaker.map(|name| talk.character(name)).transpose()?;
        let matches = text.map(|text| self.mentions(text)).transpose()?;
        let places = matches
            .as_ref()
            .map_or(self.scope.spans.clone(), |it| it.stretches.iter().map(|it| it.core.clone()).collect());
        let mut all = Vec::from_iter(places.iter().flat_map(|span| talk.turns_in(span)));
        all.dedup_by_key(|turn| turn.extent());
        let (turns, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|turn| turn.is_by(name));
        if turns.is_empty() {
            return Ok(silence(name, matches).noting(doubt(name, &others, 0..usize::MAX)));
        }
        let count = turns.len();
        let turns = &turns[select(from, to, count).map_err(|_| Error::NoSuchTurn { count })?.0];
        // Only a turn that was passed in counting could change the answer.
        let start = if from < 0 { turns[0].extent().start } else { 0 };
        let end = if to > 0 { turns[turns.len() - 1].extent().end } else { usize::MAX };
        let doubt = doubt(name, &others, start..end);
        let unsure = turns.iter().filter(|turn| !turn.is_sure).count();
        let note = match turns {
            [only] => only.credit(),
            _ if unsure == 0 => format!("These are {}.", counted(turns.len(), "turn")),
            _ => format!("These are {}. The speaker is unsure in {unsure}.", counted(turns.len(), "turn")),
        };
        let found = Found::of(turns.iter().flat_map(|turn| turn.pieces.iter().cloned()));
        Ok(Found { matches: text.map(|_| count), ..found }.noting(note).noting(doubt))
    }

    /// Checks a quotation, and that it is this speaker's.
    pub(super) fn claim(self, search: &Search<'_, '_>, speaker: &str) -> Result<Found, Error> {
        let matches = search.numbered(1, -1, Need::Cores)?;
        if matches.stretches.is_empty() {
            return Ok(matches);
        }
        let (talk, mut cores) = (self.index.talk(), matches.stretches.iter().map(|it| &it.core));
        let name = talk.character(speaker)?;
        let theirs = cores.position(|core| talk.turns_in(core).any(|turn| turn.is_by(Some(name))));
        let Stretch { core, .. } = &matches.stretches[theirs.unwrap_or(0)];
        let turn = talk.turns_in(core).find(|turn| theirs.is_none() || turn.is_by(Some(name)));
        let credit = turn.map_or("It is narration.".to_owned(), Turn::credit);
        let denial = theirs
            .is_none()
            .then(|| format!("The words are there, but not in what {} is found to say.", shown(name)));
        Ok(search.check(theirs.unwrap_or(0) as i64 + 1)?.noting(denial).noting(credit))
    }

    /// Whole words, or failing that any match, as of a plural.
    fn mentions(self, text: &str) -> Result<Found, Error> {
        let all =
            |whole_words| Search::new(self.index, self.scope, text, whole_words)?.numbered(1, -1, Need::All);
        all(true).and_then(|whole| if whole.stretches.is_empty() { all(false) } else { Ok(whole) })
    }
}

/// A warning, if some of the `others` in a span may be this speaker's after all.
fn doubt(name: Option<&str>, others: &[&Turn], span: Range<usize>) -> Option<String> {
    let count = others.iter().filter(|turn| !turn.is_sure && turn.holds(&span)).count();
    let name = shown(name.filter(|_| count > 0)?);
    Some(format!(
        "Some of {name}’s may be missing: the speaker is unsure in {}.",
        counted(count, "other turn")
    ))
}

/// What to say where no speech fits. `matches` are those of the phrase that it was to hold.
fn silence(name: Option<&str>, matches: Option<Found>) -> Found {
    let none = Found { matches: Some(0), ..Found::default() };
    match (name.map(shown), matches) {
        (_, Some(missed)) if missed.stretches.is_empty() => missed,
        (None, Some(narration)) => narration.noting("No one says that: it is narration.".to_owned()),
        (Some(name), Some(others)) => {
            let count = counted(others.stretches.len(), "match");
            none.noting(format!("{name} is not found to use those words. The rest of the text has {count}."))
        }
        (Some(name), None) => none.noting(format!("{name} is not found to speak there.")),
        (None, None) => none.noting("There is no speech there.".to_owned()),
    }
}
