//! Measures how present each character is around a turn, and so picks its candidates.

use super::cues::Cue;
use super::lattice::{CANDIDATES, Step};
use crate::cast::{People, PersonId};
use crate::reading::{Reading, Role};

/// How many mentions are looked at, before a turn and after it.
const BEFORE: usize = 110;
const AFTER: usize = 50;
/// A break between scenes counts as so many words.
const BREAK: f32 = 300.0;
/// The distances in words at which a mention counts a quarter as much as one in the turn itself.
const JUST: f32 = 40.0;
const AROUND: f32 = 400.0;
const WIDELY: f32 = 3000.0;

const MEASURES: [Cue; 12] = [
    Cue::TaggedJustBefore,
    Cue::TaggedJustAfter,
    Cue::TaggedAround,
    Cue::ActedJustBefore,
    Cue::GuessedJustBefore,
    Cue::MentionedJustBefore,
    Cue::MentionedJustAfter,
    Cue::MentionedAround,
    Cue::MentionedWidely,
    Cue::AddressedJustBy,
    Cue::AddressedAround,
    Cue::SpokenOfAround,
];

/// How much each measure counts towards being a candidate.
const SHORTLIST: [f32; MEASURES.len()] = [3.0, 3.0, 2.0, 3.0, 0.5, 2.0, 2.0, 1.0, 0.2, 2.0, 2.0, 0.15];

/// A mention of a known character.
#[derive(Clone, Copy)]
struct Sighting {
    token: usize,
    /// Its place, in words and breaks.
    time: f32,
    person: PersonId,
    role: Role,
    is_tag: bool,
    is_guess: bool,
}

pub(super) struct Nearby {
    sightings: Vec<Sighting>,
    /// How many breaks there are up to each stretch.
    breaks: Vec<f32>,
}

impl Nearby {
    pub(super) fn new(reading: &Reading<'_>, people: &People) -> Self {
        let mut count = 0.0;
        let breaks = Vec::from_iter(reading.book.stretches.iter().map(|stretch| {
            count += f32::from(stretch.starts_scene);
            count
        }));
        let mut tags = reading.turns.iter().filter_map(|turn| Some(turn.tag.as_ref()?.speaker)).peekable();
        let sightings =
            reading.mentions.iter().zip(&people.named).enumerate().filter_map(|(index, (it, &person))| {
                while tags.next_if(|&tag| tag < index).is_some() {}
                let (token, is_tag) = (it.tokens.start, tags.peek() == Some(&index));
                let guess = people.guessed[index].filter(|_| it.role == Role::Subject && !is_tag);
                let time = token as f32 + BREAK * breaks[it.stretch];
                Some(Sighting {
                    token,
                    time,
                    person: person.or(guess)?,
                    role: it.role,
                    is_tag,
                    is_guess: person.is_none(),
                })
            });
        Self { sightings: sightings.collect(), breaks }
    }

    /// A step for the turn that starts at `token` of `stretch`. Those who are `wanted` are among its candidates.
    pub(super) fn step(
        &self,
        stretch: usize,
        token: usize,
        length: usize,
        wanted: &[Option<PersonId>],
    ) -> Step {
        let (next, start) = (
            self.sightings.partition_point(|it| it.token < token),
            token as f32 + BREAK * self.breaks[stretch],
        );
        let mut present =
            Vec::from_iter(wanted.iter().flatten().map(|&person| (person, [0.0; MEASURES.len()])));
        present.dedup_by_key(|it| it.0);
        for sighting in &self.sightings[next.saturating_sub(BEFORE)..self.sightings.len().min(next + AFTER)] {
            let place = present.iter().position(|it| it.0 == sighting.person).unwrap_or(present.len());
            present.resize(present.len().max(place + 1), (sighting.person, Default::default()));
            let is_before = sighting.token < token;
            let distance = if is_before {
                start - sighting.time
            } else {
                (sighting.time - start - length as f32).max(0.0)
            };
            add(&mut present[place].1, sighting, is_before, distance);
        }
        let worth = |(person, measures): &(PersonId, [f32; MEASURES.len()])| {
            measures.iter().zip(SHORTLIST).map(|(a, b)| a * b).sum::<f32>()
                + if wanted.contains(&Some(*person)) { 1e3 } else { 0.0 }
        };
        let mut present = Vec::from_iter(present.into_iter().map(|it| (worth(&it), it)));
        present.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        present.truncate(CANDIDATES - 1);
        let mut step =
            Step { people: present.iter().map(|(_, (person, _))| *person).collect(), ..Step::default() };
        for (place, (_, (_, measures))) in (0..).zip(present) {
            let degrees = MEASURES.into_iter().zip(measures).filter(|&(_, degree)| degree > 0.0);
            step.cues.extend(degrees.map(|(cue, degree)| (place, cue, (degree / (degree + 0.5)).sqrt())));
        }
        step
    }
}

fn add(measures: &mut [f32; MEASURES.len()], sighting: &Sighting, is_before: bool, distance: f32) {
    let [just, around, widely] = [JUST, AROUND, WIDELY].map(|scale| (1.0 + distance / scale).powi(-2));
    let mut add = |cue: Cue, degree: f32| measures[cue as usize - MEASURES[0] as usize] += degree;
    match sighting.role {
        _ if sighting.is_guess => add(Cue::GuessedJustBefore, if is_before { just } else { 0.0 }),
        Role::Addressed => {
            add(Cue::AddressedJustBy, just);
            add(Cue::AddressedAround, around);
        }
        Role::SpokenOf => add(Cue::SpokenOfAround, around),
        _ if sighting.is_tag => {
            add(if is_before { Cue::TaggedJustBefore } else { Cue::TaggedJustAfter }, just);
            add(Cue::TaggedAround, around);
            add(Cue::MentionedWidely, widely / 4.0);
        }
        role => {
            let before = if role == Role::Subject { Cue::ActedJustBefore } else { Cue::MentionedJustBefore };
            add(if is_before { before } else { Cue::MentionedJustAfter }, just);
            add(Cue::MentionedAround, around);
            add(Cue::MentionedWidely, widely / 4.0);
        }
    }
}
