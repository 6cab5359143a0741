//! Counts what a book shows of each of its people: their gender, and who is not who.
//!
//! Before a cast is known, each form of a name counts as a person.

use rustc_hash::FxHashMap;

use crate::reading::{Gender, Reading, Role, Voice, What};

/// A pronoun is taken for the subject before it within so many words.
const REACH: usize = 15;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) tags: u32,
    pub(super) narrated: u32,
    pub(super) addressed: u32,
    pub(super) spoken_of: u32,
    pub(super) he: u32,
    pub(super) she: u32,
}

impl Tally {
    pub(super) fn gender(self) -> Option<Gender> {
        match (self.he, self.she) {
            (he, she) if 2 * he > 3 * she => Some(Gender::He),
            (he, she) if 2 * she > 3 * he => Some(Gender::She),
            _ => None,
        }
    }

    pub(super) fn all(self) -> u32 {
        self.narrated + self.addressed + self.spoken_of
    }
}

#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// The last is that of the narrator's `I`.
    pub(super) tallies: Vec<Tally>,
    /// For each person, how often each other is tagged next to a turn that addresses them.
    pub(super) answered_by: Vec<FxHashMap<usize, u32>>,
    /// How often each other speaks to them, speaks of them, or is named in the same breath.
    pub(super) apart: Vec<FxHashMap<usize, u32>>,
}

impl Evidence {
    /// `person` gives the one of a mention, among so many `people`.
    pub(super) fn new(reading: &Reading<'_>, people: usize, person: impl Fn(usize) -> Option<usize>) -> Self {
        let person =
            |it: usize| if reading.mentions[it].what == What::Narrator { Some(people) } else { person(it) };
        let pairs = vec![FxHashMap::default(); people + 1];
        let mut this =
            Self { tallies: vec![Tally::default(); people + 1], answered_by: pairs.clone(), apart: pairs };
        (0..reading.mentions.len()).for_each(|mention| this.count(reading, mention, &person));
        let tagged = |turn: usize| {
            reading.turns[turn].tag.as_ref().filter(|it| it.says).and_then(|it| person(it.speaker))
        };
        for (index, turn) in reading.turns.iter().enumerate() {
            let others = Vec::from_iter(reading.neighbours(index).filter_map(tagged));
            for hearer in reading.addresses(turn).filter_map(person) {
                others.iter().for_each(|&other| *this.answered_by[hearer].entry(other).or_default() += 1);
            }
            let Some(speaker) = tagged(index) else { continue };
            this.tallies[speaker].tags += 1;
            reading.spoken(turn).filter_map(person).chain(others).for_each(|other| this.part(speaker, other));
        }
        this
    }

    fn count(&mut self, reading: &Reading<'_>, index: usize, person: &impl Fn(usize) -> Option<usize>) {
        let (mention, Some(own)) = (&reading.mentions[index], person(index)) else { return };
        let tally = &mut self.tallies[own];
        match mention.role {
            Role::Addressed => tally.addressed += 1,
            Role::SpokenOf => tally.spoken_of += 1,
            _ => tally.narrated += 1,
        }
        let Some(next) = reading.mentions.get(index + 1).filter(|it| it.stretch == mention.stretch) else {
            return;
        };
        let distance = next.tokens.start.saturating_sub(mention.tokens.end);
        let is_near = distance < REACH && reading.book.is_one_sentence(mention.tokens.end..next.tokens.start);
        let is_narrated = reading.book.stretches[mention.stretch].voice == Voice::Narration;
        match (mention.role, next.what, next.role, next.gender) {
            (Role::Subject, What::Pronoun, Role::Subject | Role::Owner, Some(gender)) if is_near => {
                *(if gender == Gender::He { &mut tally.he } else { &mut tally.she }) += 1;
            }
            (_, What::Name(_), ..) if is_narrated && (1..=3).contains(&distance) => {
                person(index + 1).into_iter().for_each(|other| self.part(own, other));
            }
            _ => {}
        }
    }

    fn part(&mut self, one: usize, other: usize) {
        if one != other {
            *self.apart[one].entry(other).or_default() += 1;
            *self.apart[other].entry(one).or_default() += 1;
        }
    }

    /// The index that stands for the narrator's `I`.
    pub(super) fn narrator(&self) -> usize {
        self.tallies.len() - 1
    }

    /// Whether `I` is one who speaks, and not only a teller who puts in a word.
    pub(super) fn has_narrator(&self) -> bool {
        let (own, all) =
            (self.tallies[self.narrator()].tags, self.tallies.iter().map(|it| it.tags).sum::<u32>());
        own > 0 && 20 * own >= all
    }

    /// How well a person fits the narrator, who answers to their name and seldom tells of them by it.
    pub(super) fn fits_narrator(&self, person: usize) -> Option<u32> {
        let Tally { narrated, addressed, spoken_of, .. } = self.tallies[person];
        let answers = self.answered_by[person].get(&self.narrator()).copied().unwrap_or(0);
        (addressed > 0 && narrated <= addressed + spoken_of / 2).then_some(8 * answers + addressed)
    }
}
