//! Gathers the cues of each turn from its tag, the narration beside it, and who is addressed.

use std::ops::Range;

use super::cues::Cue;
use super::lattice::Step;
use super::nearby::Nearby;
use crate::cast::People;
use crate::reading::{Class, Gender, Link, Reading, Role, Stretch, Tag, Turn, Voice, What};

/// Narration of at most so many words is about one thing.
const SHORT: usize = 20;

pub(super) fn steps(reading: &Reading<'_>, people: &People) -> Vec<Step> {
    let nearby = Nearby::new(reading, people);
    let steps = reading.turns.iter().enumerate().map(|(index, turn)| {
        let stretches = &reading.book.stretches[turn.stretches.clone()];
        let tokens = stretches[0].tokens.start..stretches[stretches.len() - 1].tokens.end;
        let tagged =
            turn.tag.as_ref().and_then(|tag| people.named[tag.speaker].or(people.guessed[tag.speaker]));
        let step = nearby.step(turn.stretches.start, tokens.start, tokens.len(), &[tagged, people.narrator]);
        let mut gatherer = Gatherer { reading, people, index, turn, step };
        gatherer.all();
        gatherer.step
    });
    steps.collect()
}

/// What follows the last word of a turn.
fn last_marks<'a>(reading: &'a Reading<'_>, turn: &Turn) -> &'a str {
    let text = &reading.book.text[reading.book.stretches[turn.stretches.end - 1].range.clone()];
    &text[text.trim_end_matches(|it: char| !it.is_alphanumeric()).len()..]
}

struct Gatherer<'a> {
    reading: &'a Reading<'a>,
    people: &'a People,
    index: usize,
    turn: &'a Turn,
    step: Step,
}

impl<'a> Gatherer<'a> {
    fn all(&mut self) {
        self.step.is_tagged = self.turn.tag.is_some();
        self.step.note_nobody(Cue::Nobody);
        self.step.note(self.people.narrator, Cue::Narrator);
        self.step.measure(Cue::Talkative, |person| (self.people.tags[person.0] as f32).ln_1p() / 4.0);
        self.turn.tag.as_ref().inspect(|tag| self.tag(tag));
        self.own_paragraph();
        self.paragraphs_beside();
        self.addresses();
        self.links();
    }

    fn tag(&mut self, tag: &Tag) {
        let (mention, named) = (&self.reading.mentions[tag.speaker], self.people.named[tag.speaker]);
        match (mention.what, named) {
            (What::Narrator, _) => self.step.note(named, Cue::Narrates),
            (What::Name(_), Some(_)) => self.step.note(named, Cue::Named),
            (What::Name(_), None) => self.step.note_nobody(Cue::Stranger),
            (What::Description(_), Some(_)) => {
                [Cue::Named, Cue::Described].into_iter().for_each(|cue| self.step.note(named, cue))
            }
            (What::Description(_), None) => self.step.note_nobody(Cue::Undescribed),
            (What::Pronoun, _) => {}
        }
        self.step.note(named.filter(|_| tag.is_before), Cue::NamedBefore);
        self.step.note(named.filter(|_| !tag.says), Cue::NamedLoosely);
        let is_loose = !tag.says && tag.is_before;
        self.gender(mention.gender.filter(|_| is_loose), None, Cue::OtherGenderLoosely);
        self.step
            .note(self.people.narrator.filter(|_| mention.what != What::Narrator), Cue::NarratorUntagged);
        self.step.note(
            self.people.guessed[tag.speaker],
            if tag.is_before { Cue::GuessedLead } else { Cue::Guessed },
        );
        self.gender(mention.gender.filter(|_| named.is_none()), Some(Cue::SameGender), Cue::OtherGender);
        let is_plain =
            tag.says && !tag.is_before && mention.what == What::Pronoun && mention.role == Role::Subject;
        self.gender(mention.gender.filter(|_| is_plain), None, Cue::OtherGenderPlainly);
        self.mention(tag.hearer, Cue::Hearer, Cue::HearerGuessed);
    }

    fn own_paragraph(&mut self) {
        let (stretches, Range { start, end }) = (&self.reading.book.stretches, self.turn.stretches.clone());
        if let Some(before) =
            self.narration(start.checked_sub(1)).filter(|it| it.paragraph == stretches[start].paragraph)
        {
            let last = self.subjects(before).next_back();
            self.mention(last, Cue::ActsBefore, Cue::GuessedBefore);
            let first = before.mentions.clone().find(|&it| self.reading.mentions[it].role == Role::Subject);
            self.mention(first, Cue::OpensParagraph, Cue::OpensGuessed);
            self.other_gender(last, Cue::OtherGenderBefore);
            self.objects(before, Cue::ObjectBefore);
        }
        for between in (start..end).filter_map(|it| self.narration(Some(it))).collect::<Vec<_>>() {
            self.mention(self.subjects(between).next(), Cue::ActsBetween, Cue::GuessedAfter);
            self.other_gender(self.subjects(between).next(), Cue::OtherGenderAfter);
        }
        if let Some(after) = self.narration(Some(end)).filter(|it| it.paragraph == stretches[start].paragraph)
        {
            let first = self.subjects(after).next();
            self.mention(first, Cue::ActsAfter, Cue::GuessedAfter);
            self.other_gender(first, Cue::OtherGenderAfter);
            self.objects(after, Cue::ObjectAfter);
        }
    }

    fn paragraphs_beside(&mut self) {
        let (book, Range { start, end }) = (&self.reading.book, self.turn.stretches.clone());
        let is_other = |&it: &usize| book.stretches[it].paragraph != book.stretches[start].paragraph;
        if let Some(above) = self.narration((0..start).rev().take(2).find(is_other)) {
            let (first, last) = (self.subjects(above).next(), self.subjects(above).next_back());
            self.mention(last, Cue::ActsAbove, Cue::GuessedAbove);
            self.mention(first, Cue::OpensAbove, Cue::OpensAbove);
            self.mention(first.filter(|_| above.tokens.len() <= SHORT), Cue::AloneAbove, Cue::AloneAbove);
            self.other_gender(last, Cue::OtherGenderAbove);
        }
        if let Some(below) = self.narration((end..book.stretches.len()).take(2).find(is_other)) {
            let first = self.subjects(below).next();
            self.mention(first, Cue::ActsBelow, Cue::GuessedBelow);
            let says = first.is_some_and(|it| {
                let verb = self.reading.mentions[it].tokens.end;
                (verb..below.tokens.end).take(2).any(|token| book.class(token).has(Class::SAYING))
            });
            self.mention(first.filter(|_| says), Cue::SaysBelow, Cue::SaysBelow);
            let is_object = |&it: &usize| matches!(self.reading.mentions[it].role, Role::Object | Role::Goal);
            self.mention(below.mentions.clone().take(3).find(is_object), Cue::ObjectBelow, Cue::ObjectBelow);
        }
    }

    fn addresses(&mut self) {
        let (reading, index) = (self.reading, self.index);
        self.spoken(self.turn, Cue::Addressed, Cue::SpokenOf);
        for other in reading.neighbours(index) {
            let (turn, is_before) = (&reading.turns[other], other < index);
            self.spoken(
                turn,
                if is_before { Cue::AddressedBefore } else { Cue::AddressedAfter },
                Cue::SpokenOfBeside,
            );
            if is_before && last_marks(reading, turn).contains('?') {
                self.any_of(reading.addresses(turn), Cue::AskedBefore);
            }
            let (hearer, cue) = (
                turn.tag.as_ref().and_then(|tag| tag.hearer),
                if is_before { Cue::HearerBefore } else { Cue::HearerAfter },
            );
            self.mention(hearer, cue, cue);
            let unnamed = reading.addresses(turn).filter(|&it| self.people.named[it].is_none());
            let gender = unnamed.into_iter().find_map(|it| reading.mentions[it].gender);
            self.gender(gender, Some(Cue::SameGenderBeside), Cue::OtherGenderBeside);
            for further in reading.neighbours(other).filter(|&it| it != index) {
                self.any_of(reading.addresses(&reading.turns[further]), Cue::AddressedTwoOff);
            }
        }
    }

    fn links(&mut self) {
        let (book, turn) = (&self.reading.book, self.turn);
        let Some(last) = self.reading.turns[..self.index].last() else { return };
        self.step.links.push(match turn.link {
            Link::Within => [Cue::SameWithin, Cue::BackWithin],
            Link::Unclosed => [Cue::SameUnclosed, Cue::BackUnclosed],
            Link::Next => [Cue::SameNext, Cue::BackNext],
            Link::Near => [Cue::SameNear, Cue::BackNear],
            Link::Far => [Cue::SameFar, Cue::BackFar],
            Link::Distant => [Cue::SameDistant, Cue::BackDistant],
            Link::Scene => [Cue::SameScene, Cue::BackScene],
        });
        let (said, first) = (&book.stretches[last.stretches.end - 1], &book.stretches[turn.stretches.start]);
        let marks = last_marks(self.reading, last);
        let (words, is_near) =
            (turn.tag.as_ref().map(|tag| tag.words).unwrap_or_default(), turn.link.is_exchange());
        let leads =
            self.narration(Some(turn.stretches.start - 1)).is_some_and(|it| it.paragraph == first.paragraph);
        let trails = self
            .narration(Some(last.stretches.end))
            .is_some_and(|it| it.paragraph == said.paragraph && it.tokens.len() > SHORT / 2);
        let links = [
            (is_near && marks.contains('?'), [Cue::SameQuestion, Cue::BackQuestion]),
            (
                is_near && (marks.contains(['—', '–']) || marks.contains("--")),
                [Cue::SameBrokenOff, Cue::BackBrokenOff],
            ),
            (words.has(Class::AGAIN), [Cue::SameAgain, Cue::BackAgain]),
            (words.has(Class::ANSWER), [Cue::SameAnswer, Cue::BackAnswer]),
            (
                is_near && self.reading.addresses(last).any(|it| self.people.named[it].is_some()),
                [Cue::SameCalled, Cue::BackCalled],
            ),
            (is_near && leads, [Cue::SameLed, Cue::BackLed]),
            (is_near && trails, [Cue::SameTrailed, Cue::BackTrailed]),
            (is_near && last.link.is_exchange(), [Cue::SameExchange, Cue::BackExchange]),
            (
                is_near && said.tokens.clone().any(|it| book.class(it).has(Class::YOU)),
                [Cue::SameYou, Cue::BackYou],
            ),
            (
                is_near && turn.tag.as_ref().is_some_and(|it| self.people.named[it.speaker].is_some()),
                [Cue::SameTagged, Cue::BackTagged],
            ),
        ];
        self.step.links.extend(links.into_iter().filter_map(|(is_so, cues)| is_so.then_some(cues)));
    }

    fn narration(&self, stretch: Option<usize>) -> Option<&'a Stretch> {
        self.reading.book.stretches.get(stretch?).filter(|it| it.voice == Voice::Narration)
    }

    /// Those that are not this turn's tag.
    fn subjects(&self, stretch: &Stretch) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        let (mentions, tag) = (&self.reading.mentions, self.turn.tag.as_ref().map(|tag| tag.speaker));
        stretch.mentions.clone().filter(move |&it| mentions[it].role == Role::Subject && Some(it) != tag)
    }

    fn objects(&mut self, stretch: &Stretch, cue: Cue) {
        let mentions = &self.reading.mentions;
        self.any_of(
            stretch.mentions.clone().filter(|&it| matches!(mentions[it].role, Role::Object | Role::Goal)),
            cue,
        );
    }

    fn spoken(&mut self, turn: &Turn, addressed: Cue, spoken_of: Cue) {
        let reading = self.reading;
        self.any_of(reading.addresses(turn), addressed);
        self.any_of(
            reading.spoken(turn).filter(|&it| reading.mentions[it].role == Role::SpokenOf),
            spoken_of,
        );
    }

    /// Notes `cue` once for each whom any of `mentions` names.
    fn any_of(&mut self, mentions: impl Iterator<Item = usize>, cue: Cue) {
        let places = mentions.filter_map(|it| self.step.place(self.people.named[it]?));
        let named = places.fold(0_u32, |all, place| all | 1 << place);
        self.step.cues.extend(
            (0..u32::BITS - named.leading_zeros())
                .filter(|it| named >> it & 1 == 1)
                .map(|it| (it as u8, cue, 1.0)),
        );
    }

    fn mention(&mut self, mention: Option<usize>, named: Cue, guessed: Cue) {
        self.step.note(mention.and_then(|it| self.people.named[it]), named);
        self.step.note(mention.and_then(|it| self.people.guessed[it]), guessed);
    }

    fn other_gender(&mut self, mention: Option<usize>, cue: Cue) {
        let unnamed = mention.filter(|&it| self.people.named[it].is_none());
        self.gender(unnamed.and_then(|it| self.reading.mentions[it].gender), None, cue);
    }

    fn gender(&mut self, gender: Option<Gender>, same: Option<Cue>, other: Cue) {
        let Some(gender) = gender else { return };
        let genders = &self.people.genders;
        same.inspect(|&same| self.step.measure(same, |person| f32::from(genders[person.0] == Some(gender))));
        self.step.measure(other, |person| f32::from(genders[person.0].is_some_and(|own| own != gender)));
    }
}
