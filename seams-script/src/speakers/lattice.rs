//! The candidates for each turn, and the cues for each candidate.

use super::cues::{Cue, Weights};
use crate::cast::PersonId;

/// The most candidates for one turn. The last is no one of the cast.
pub(super) const CANDIDATES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    pub(super) people: Vec<PersonId>,
    pub(super) is_tagged: bool,
    /// A candidate's place among `people`, or their number for no one; a cue; and how much it is so.
    pub(super) cues: Vec<(u8, Cue, f32)>,
    /// The cues for the last speaker going on, and for the one before coming back.
    pub(super) links: Vec<[Cue; 2]>,
}

impl Step {
    /// Notes a cue for `person`, if they are a candidate.
    pub(super) fn note(&mut self, person: Option<PersonId>, cue: Cue) {
        self.cues.extend(person.and_then(|person| self.place(person)).map(|place| (place as u8, cue, 1.0)));
    }

    /// Notes a cue for no one of the cast.
    pub(super) fn note_nobody(&mut self, cue: Cue) {
        self.cues.push((self.people.len() as u8, cue, 1.0));
    }

    /// Notes a cue for each candidate, by how much it is so of them.
    pub(super) fn measure(&mut self, cue: Cue, mut degree: impl FnMut(PersonId) -> f32) {
        let degrees = (0..).zip(&self.people).map(|(place, &person)| (place, cue, degree(person)));
        self.cues.extend(degrees.filter(|&(.., degree)| degree != 0.0));
    }

    pub(super) fn place(&self, person: PersonId) -> Option<usize> {
        self.people.iter().position(|&it| it == person)
    }

    pub(super) fn scores(&self, weights: &Weights) -> [f32; CANDIDATES] {
        let mut scores =
            std::array::from_fn(|place| if place <= self.people.len() { 0.0 } else { f32::NEG_INFINITY });
        for &(place, cue, degree) in &self.cues {
            scores[usize::from(place)] += degree * weights.of(cue, self.is_tagged);
        }
        scores
    }
}
