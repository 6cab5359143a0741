//! Fits the weights to books whose speakers are known, by gradient ascent on the chance of those speakers.

use std::fmt::Write;
use std::ops::Range;

use seams::Splitter;
use seams_text::Document;

use super::chain::{self, Chances};
use super::cues::{Cue, Weights};
use super::lattice::Step;
use super::{gather, habits};
use crate::cast::{Cast, People, PersonId, Roster};
use crate::reading::Reading;

/// How many turns make one step of the ascent, and how often each is gone through in a round.
const BATCH: usize = 150;
const PASSES: usize = 10;
const RATE: f32 = 0.25;
/// How strongly a cue's two weights are drawn towards each other, and both towards 0.
const TOGETHER: f32 = 0.03;
const SMALL: f32 = 0.004;

/// A book whose speakers are known.
#[derive(Debug)]
pub struct Lesson<'d> {
    reading: Reading<'d>,
    steps: Vec<Step>,
    /// The place of each turn's speaker among its candidates.
    answers: Vec<Option<usize>>,
}

impl<'d> Lesson<'d> {
    /// `quotations` has the place of each, in order, and the index in `cast` of its speaker.
    pub fn new(
        document: &'d Document<'d>,
        splitter: Splitter<'d>,
        cast: &Cast,
        quotations: &[(Range<usize>, usize)],
    ) -> Self {
        let reading = Reading::new(document, splitter);
        let people = People::new(&reading, cast, &Roster::new(cast, &reading.book.vocabulary));
        let (steps, stretches) = (gather::steps(&reading, &people), &reading.book.stretches);
        let answers = reading.turns.iter().zip(&steps).map(|(turn, step)| {
            let (start, end) =
                (stretches[turn.stretches.start].range.start, stretches[turn.stretches.end - 1].range.end);
            let (_, speaker) = quotations[quotations.partition_point(|it| it.0.end <= start)..]
                .first()
                .filter(|it| it.0.start < end)?;
            // One who is often tagged, and was missed as a candidate, is no example of a stranger.
            step.place(PersonId(*speaker)).or((people.tags[*speaker] < 3).then_some(step.people.len()))
        });
        Self { answers: answers.collect(), steps, reading }
    }

    /// The table of weights that fits `lessons`, as `weights.txt` has it.
    pub fn fit(lessons: &[Self]) -> String {
        let mut ascent = Ascent {
            weights: Weights(vec![[0.0; 2]; Cue::ALL.len()]),
            squares: vec![[1.0; 2]; Cue::ALL.len()],
        };
        let plain = Vec::from_iter(lessons.iter().map(|lesson| (&lesson.steps[..], &lesson.answers[..])));
        ascent.climb(&plain);
        // Habits are learnt from a first guess, which the same weights must make.
        let with_habits = Vec::from_iter(lessons.iter().map(|lesson| {
            let (mut steps, weights) = (lesson.steps.clone(), &ascent.weights);
            habits::add(
                &lesson.reading,
                &mut steps,
                &chain::chances(&lesson.steps, weights, |it| lesson.steps[it].scores(weights)),
            );
            steps
        }));
        ascent.climb(&Vec::from_iter(
            with_habits.iter().zip(lessons).map(|(steps, it)| (&steps[..], &it.answers[..])),
        ));
        let mut table = String::from(
            "# Written by the example `fit`. `cues.rs` explains each cue.\n# Cue                 no tag    tag\n",
        );
        for ((cue, _), [untagged, tagged]) in Cue::ALL.iter().zip(ascent.weights.0) {
            _ = writeln!(table, "{:<21} {untagged:>6.2} {tagged:>6.2}", format!("{cue:?}"));
        }
        table
    }
}

/// AdaGrad.
struct Ascent {
    weights: Weights,
    squares: Vec<[f32; 2]>,
}

impl Ascent {
    fn climb(&mut self, books: &[(&[Step], &[Option<usize>])]) {
        let mut batches = Vec::from_iter(
            books
                .iter()
                .flat_map(|(steps, answers)| steps.chunks(BATCH).zip(answers.chunks(BATCH)).enumerate()),
        );
        // The books take turns.
        batches.sort_by_key(|(number, (steps, _))| (number * 7 + steps[0].cues.len()) % 31);
        for (_, (steps, answers)) in batches.iter().cycle().take(PASSES * batches.len()) {
            self.step(steps, answers);
        }
    }

    fn step(&mut self, steps: &[Step], answers: &[Option<usize>]) {
        let weights = &self.weights;
        let known = |turn: usize| match answers[turn] {
            Some(answer) => {
                std::array::from_fn(|place| if place == answer { 0.0 } else { f32::NEG_INFINITY })
            }
            None => steps[turn].scores(weights),
        };
        let mut slopes = Vec::from_iter(
            weights.0.iter().map(|&[a, b]| [TOGETHER * (b - a) - SMALL * a, TOGETHER * (a - b) - SMALL * b]),
        );
        expect(steps, &chain::chances(steps, weights, known), 1.0, &mut slopes);
        expect(steps, &chain::chances(steps, weights, |turn| steps[turn].scores(weights)), -1.0, &mut slopes);
        let all = self.weights.0.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        for ((weight, square), slope) in all.zip(slopes.as_flattened()) {
            *square += slope * slope;
            *weight += RATE * slope / square.sqrt();
        }
    }
}

/// Adds how often each cue is expected to be so of the speaker.
fn expect(steps: &[Step], chances: &[Chances], sign: f32, sums: &mut [[f32; 2]]) {
    for (step, chances) in steps.iter().zip(chances) {
        let own = step
            .cues
            .iter()
            .map(|&(place, cue, degree)| (cue, degree * chances.speakers[usize::from(place)] as f32));
        let links =
            step.links.iter().flat_map(|cues| [0, 1].map(|side| (cues[side], chances.links[side] as f32)));
        own.chain(links)
            .for_each(|(cue, count)| sums[cue as usize][usize::from(step.is_tagged)] += sign * count);
    }
}
