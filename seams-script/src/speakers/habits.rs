//! Learns from a first guess how each character talks, and is talked to, in the rest of the book.

use rustc_hash::FxHashMap;

use super::chain::Chances;
use super::cues::Cue;
use super::lattice::Step;
use crate::cast::PersonId;
use crate::reading::{Reading, Turn, Voice, What};

/// A first guess counts if it has this chance.
const LIKELY: f64 = 0.7;
/// The turns this near to one tell it nothing, since they share its subject and its mistakes.
const NEAR: usize = 12;
/// Only the busiest speakers have habits.
const SPEAKERS: usize = 16;

pub(super) fn add(reading: &Reading<'_>, steps: &mut [Step], chances: &[Chances]) {
    let likely = |(step, chances): (&Step, &Chances)| {
        step.people.iter().zip(chances.speakers).find(|it| it.1 > LIKELY).map(|it| *it.0)
    };
    let guesses = Vec::from_iter(steps.iter().zip(chances).map(likely));
    let mut counts = FxHashMap::<PersonId, usize>::default();
    guesses.iter().flatten().for_each(|&person| *counts.entry(person).or_default() += 1);
    let mut busiest = Vec::from_iter(counts.keys().copied());
    busiest.sort_unstable_by_key(|person| (usize::MAX - counts[person], person.0));
    busiest.truncate(SPEAKERS);
    let guesses =
        Vec::from_iter(guesses.iter().map(|&guess| busiest.iter().position(|&it| Some(it) == guess)));

    let (book, forms) = (&reading.book, reading.forms.len());
    let addresses = |turn| reading.addresses(turn).filter_map(|it| Some(reading.mentions[it].what.form()?.0));
    let description = |turn: &Turn| match reading.mentions[turn.tag.as_ref()?.speaker].what {
        What::Description(form) => Some(form.0),
        _ => None,
    };
    let words = |turn: &Turn| {
        let speech = book.stretches[turn.stretches.clone()].iter().filter(|it| it.voice == Voice::Speech);
        speech.flat_map(|it| &book.tokens[it.tokens.clone()]).map(|token| token.word.0 as usize).collect()
    };
    let mut weigh = |cue, kinds, prior, keys: &dyn Fn(usize) -> Vec<usize>| {
        let keys = Vec::from_iter((0..steps.len()).map(keys));
        Habit { counts: vec![Default::default(); kinds], totals: Default::default(), prior }
            .weigh(cue, &keys, &guesses, &busiest, steps);
    };
    let turns = &reading.turns;
    weigh(Cue::AddressesSo, forms, 2.0, &|turn| addresses(&turns[turn]).collect());
    weigh(Cue::AnswersSo, forms, 2.0, &|turn| {
        reading.neighbours(turn).flat_map(|it| addresses(&turns[it])).collect()
    });
    weigh(Cue::DescribedSo, forms, 2.0, &|turn| description(&turns[turn]).into_iter().collect());
    weigh(Cue::SpeaksSo, book.vocabulary.words.len(), 25.0, &|turn| words(&turns[turn]));
}

/// How often each speaker has each key. The last of each row is for all of them.
struct Habit {
    counts: Vec<[f32; SPEAKERS + 1]>,
    totals: [f32; SPEAKERS + 1],
    /// How many sightings of a key are needed before they outweigh the speakers' shares of all keys.
    prior: f32,
}

impl Habit {
    fn weigh(
        mut self,
        cue: Cue,
        keys: &[Vec<usize>],
        guesses: &[Option<usize>],
        busiest: &[PersonId],
        steps: &mut [Step],
    ) {
        let count = |this: &mut Self, turn: usize, by: f32| {
            guesses.get(turn).copied().flatten().inspect(|&speaker| this.count(&keys[turn], speaker, by));
        };
        (NEAR..steps.len()).for_each(|turn| count(&mut self, turn, 1.0));
        for (turn, step) in steps.iter_mut().enumerate() {
            count(&mut self, turn + NEAR, -1.0);
            turn.checked_sub(NEAR + 1).inspect(|&past| count(&mut self, past, 1.0));
            if !keys[turn].is_empty() {
                let odds = self.odds(&keys[turn]);
                step.measure(cue, |person| {
                    busiest.iter().position(|&it| it == person).map_or(0.0, |it| odds[it])
                });
            }
        }
    }

    fn count(&mut self, keys: &[usize], speaker: usize, by: f32) {
        for column in [speaker, SPEAKERS] {
            keys.iter().for_each(|&key| self.counts[key][column] += by);
            self.totals[column] += by * keys.len() as f32;
        }
    }

    /// For each speaker, the logarithm of how much likelier they are than anyone to have `keys`.
    fn odds(&self, keys: &[usize]) -> [f32; SPEAKERS] {
        let scales: [f32; SPEAKERS] =
            std::array::from_fn(|it| (self.totals[SPEAKERS] + 1.0) / (self.totals[it] + 1.0));
        let mut sums = [0.0; SPEAKERS];
        // A product of a few ratios needs only one logarithm, and cannot overflow.
        for keys in keys.chunks(8) {
            let mut products = [1.0; SPEAKERS];
            for counts in keys.iter().map(|&key| &self.counts[key]) {
                let all = (counts[SPEAKERS] + self.prior).recip();
                (0..SPEAKERS).for_each(|it| {
                    products[it] *= ((counts[it] * scales[it] + self.prior) * all).clamp(0.05, 20.0)
                });
            }
            (0..SPEAKERS).for_each(|it| sums[it] += products[it].ln());
        }
        sums.map(|sum: f32| sum / (keys.len() as f32).sqrt())
    }
}
