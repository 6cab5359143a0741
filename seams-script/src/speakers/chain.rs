//! Weighs all the ways that a conversation could go, by the forward-backward algorithm.
//!
//! A state is a turn's speaker and their partner: the last other one to speak. A turn goes to the same speaker, back
//! to the partner, or to someone new.

use super::cues::Weights;
use super::lattice::{CANDIDATES, Step};

/// As a partner, one who is no longer a candidate.
const GONE: usize = CANDIDATES;

type States = [[f64; CANDIDATES + 1]; CANDIDATES];
const NO_STATES: States = [[0.0; _]; _];

/// The chances at one turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chances {
    pub(super) speakers: [f64; CANDIDATES],
    /// That the last speaker goes on, and that the one before comes back.
    pub(super) links: [f64; 2],
}

/// How one turn follows the last.
struct Passage {
    /// The odds of each candidate, by their own cues.
    odds: [f64; CANDIDATES],
    /// Those of going on and of coming back, where someone new has 1.
    links: [f64; 2],
    /// The place here of each of the last turn's candidates.
    places: [usize; CANDIDATES + 1],
}

impl Passage {
    fn new(last: Option<&Step>, step: &Step, scores: [f32; CANDIDATES], weights: &Weights) -> Self {
        let best = scores.into_iter().fold(f32::MIN, f32::max);
        let link =
            |side: usize| step.links.iter().map(|cues| weights.of(cues[side], step.is_tagged)).sum::<f32>();
        let place = |place: usize| match last?.people.get(place) {
            Some(&person) => step.place(person),
            None => (place == last?.people.len()).then_some(step.people.len()),
        };
        Self {
            odds: scores.map(|score| f64::from((score - best).exp())),
            links: [0, 1].map(|side| f64::from(link(side).exp())),
            places: std::array::from_fn(|it| place(it).unwrap_or(GONE)),
        }
    }

    /// Gives `visit` each way on from a state: the next state, its odds, and which link it is.
    #[inline(always)]
    fn ways(
        &self,
        speaker: usize,
        partner: usize,
        mut visit: impl FnMut((usize, usize), f64, Option<usize>),
    ) {
        let (speaker, partner) = (self.places[speaker], self.places[partner]);
        for (next, odds) in self.odds.into_iter().enumerate() {
            match () {
                () if next == speaker => visit((next, partner), odds * self.links[0], Some(0)),
                () if next == partner => visit((next, speaker), odds * self.links[1], Some(1)),
                () => visit((next, speaker), odds, None),
            }
        }
    }
}

/// `scores` gives those of each turn's candidates.
pub(super) fn chances(
    steps: &[Step],
    weights: &Weights,
    scores: impl Fn(usize) -> [f32; CANDIDATES],
) -> Vec<Chances> {
    let passage = |turn: usize| Passage::new(steps[..turn].last(), &steps[turn], scores(turn), weights);
    let passages = Vec::from_iter((0..steps.len()).map(passage));
    let mut forward = vec![NO_STATES; steps.len() + 1];
    forward[0][0][GONE] = 1.0;
    for (turn, passage) in passages.iter().enumerate() {
        let mut next = NO_STATES;
        for ((speaker, partner), chance) in likely(&forward[turn]) {
            passage.ways(speaker, partner, |(a, b), odds, _| next[a][b] += chance * odds);
        }
        forward[turn + 1] = scaled(next);
    }
    let (mut all, mut later) = (vec![Chances::default(); steps.len()], [[1.0; CANDIDATES + 1]; CANDIDATES]);
    for (turn, passage) in passages.iter().enumerate().rev() {
        let (mut earlier, Chances { speakers, links }) = (NO_STATES, &mut all[turn]);
        for ((speaker, partner), chance) in likely(&forward[turn]) {
            passage.ways(speaker, partner, |(a, b), odds, link| {
                let onward = odds * later[a][b];
                earlier[speaker][partner] += onward;
                speakers[a] += chance * onward;
                link.inspect(|&link| links[link] += chance * onward);
            });
        }
        let total = speakers.iter().sum::<f64>();
        speakers.iter_mut().chain(links).for_each(|chance| *chance /= total);
        later = scaled(earlier);
    }
    all
}

/// The states that are worth following.
fn likely(states: &States) -> impl Iterator<Item = ((usize, usize), f64)> {
    let all = states
        .iter()
        .enumerate()
        .flat_map(|(a, row)| row.iter().enumerate().map(move |(b, &it)| ((a, b), it)));
    all.filter(|&(_, chance)| chance > 1e-6)
}

fn scaled(states: States) -> States {
    let scale = states.as_flattened().iter().sum::<f64>().recip();
    states.map(|row| row.map(|chance| chance * scale))
}
