//! Picks each turn's speaker, and says how sure that is and why.

use super::chain::{self, Chances};
use super::cues::{Cue, Weights, Why};
use super::lattice::Step;
use super::{gather, habits};
use crate::cast::{People, PersonId};
use crate::reading::{Reading, Turn, Voice, What};

/// A speaker with this chance needs no checking.
const SURE: f64 = 0.975;
/// How much the chance of no one of the cast counts for.
const NOBODY: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub(crate) speaker: Option<PersonId>,
    pub(crate) is_sure: bool,
    pub(crate) why: Why,
}

pub(crate) fn decide(reading: &Reading<'_>, people: &People) -> Vec<Verdict> {
    let (weights, mut steps) = (Weights::fitted(), gather::steps(reading, people));
    let weigh = |steps: &[Step]| chain::chances(steps, weights, |turn| steps[turn].scores(weights));
    let first = weigh(&steps);
    habits::add(reading, &mut steps, &first);
    let weighed = reading.turns.iter().zip(&steps).zip(weigh(&steps));
    weighed
        .map(|((turn, step), it)| {
            stated(reading, people, turn).unwrap_or_else(|| likeliest(step, &it, weights))
        })
        .collect()
}

/// No other cue outweighs a label, or a tag that follows the speech and has a name and a verb of saying.
fn stated(reading: &Reading<'_>, people: &People, turn: &Turn) -> Option<Verdict> {
    let tag = turn.tag.as_ref()?;
    let (mention, speaker) = (&reading.mentions[tag.speaker], people.named[tag.speaker]);
    let is_label = reading.book.stretches[mention.stretch].voice == Voice::Label;
    let is_plain = tag.says && !tag.is_before && speaker.is_some() && mention.what >= What::Narrator;
    let why = if is_label { Why::Label } else { Why::Tag };
    let is_shared = mention.what.form().is_some_and(|form| people.is_shared[form.0]);
    (is_label || is_plain).then_some(Verdict { speaker, is_sure: speaker.is_some() && !is_shared, why })
}

pub(super) fn likeliest(step: &Step, chances: &Chances, weights: &Weights) -> Verdict {
    let mut places = Vec::from_iter(0..=step.people.len());
    // A likely voice that is marked as unsure is of more use than none.
    let worth =
        |place: usize| chances.speakers[place] * if place == step.people.len() { NOBODY } else { 1.0 };
    places.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
    let (best, rival) = (places[0], *places.get(1).unwrap_or(&places[0]));
    // How far each kind of cue puts the best ahead of its rival. The rest of the lead is from the other turns.
    let mut leads = [0.0; Why::Turn as usize + 1];
    for &(place, cue, degree) in &step.cues {
        let side = f32::from(usize::from(place) == best) - f32::from(usize::from(place) == rival);
        leads[Cue::ALL[cue as usize].1 as usize] += side * degree * weights.of(cue, step.is_tagged);
    }
    leads[Why::Turn as usize] =
        (chances.speakers[best] / chances.speakers[rival]).ln() as f32 - leads.iter().sum::<f32>();
    let why = Cue::ALL.iter().map(|it| it.1).max_by(|&a, &b| leads[a as usize].total_cmp(&leads[b as usize]));
    let speaker = step.people.get(best).copied();
    Verdict {
        speaker,
        is_sure: speaker.is_some() && chances.speakers[best] >= SURE,
        why: why.unwrap_or(Why::Nearby),
    }
}
