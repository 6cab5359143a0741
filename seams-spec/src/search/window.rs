//! Builds a text that reaches a goal, by narrowing a row of tokens and backtracking.
//!
//! Each token starts as any letter. The goal's context narrows those around its mark. Then each
//! token to the left, nearest first, is made a way into the state that the one after it needs.

use std::ops::Range;

use crate::model::Side;
use seams_runtime::layout::MAX_REACH;

use super::contexts::ContextId;
use super::letters::Letters;
use super::survey::{Place, Rules, Survey};

/// Room for all that is read beyond the ends of a text.
const MARGIN: usize = MAX_REACH + 2;
/// How many tokens longer than its lower bound a text may be.
const MAX_SLACK: usize = 2 * MAX_REACH;
/// How many times tokens may be narrowed in one window, and in all the windows of one goal.
const STEPS_A_WINDOW: usize = 20_000;
const STEPS_A_GOAL: usize = 3_000_000;
/// What it costs to write a text out and try it, in such steps.
const STEPS_A_TRIAL: usize = 200;

/// What came of a search.
#[derive(Clone, Debug)]
pub enum Search {
    /// A text that reaches the goal.
    Found(Found),
    /// It is proved that no text does.
    Impossible,
    /// Neither.
    GaveUp,
}

impl Search {
    /// The text, if one was found.
    pub fn found(self) -> Option<Found> {
        match self {
            Self::Found(found) => Some(found),
            Self::Impossible | Self::GaveUp => None,
        }
    }
}

/// A text, and the seam in it that was looked for.
#[derive(Clone, Debug)]
pub struct Found {
    /// The text.
    pub text: Vec<u8>,
    /// Where the seam's mark is.
    pub mark: Range<usize>,
    /// Whether the search of all that have fewer tokens ran to its end.
    pub is_shortest: bool,
}

impl Survey {
    /// Looks for the text of the fewest tokens that reaches `goal` and that `accept` takes.
    pub fn search(&self, goal: &Rules, accept: &dyn Fn(&Found) -> bool) -> Search {
        self.search_within(STEPS_A_GOAL, goal, accept)
    }

    /// The same, but giving up much sooner.
    pub fn search_briefly(&self, goal: &Rules, accept: &dyn Fn(&Found) -> bool) -> Search {
        self.search_within(2 * STEPS_A_WINDOW, goal, accept)
    }

    fn search_within(&self, limit: usize, goal: &Rules, accept: &dyn Fn(&Found) -> bool) -> Search {
        let places = self.goals.get(goal).into_iter().flatten();
        let places: Vec<Place> = places.copied().filter(|&place| !self.is_impossible(place)).collect();
        let Some(least) = places.iter().map(|&place| self.least_len(place)).min() else {
            return Search::Impossible;
        };
        let mut effort = Effort { steps: 0, limit, was_cut_short: false };
        for len in least..=least + MAX_SLACK {
            if let Some(found) = self.plainest_text(&places, len, &mut effort, accept) {
                return Search::Found(found);
            }
        }
        Search::GaveUp
    }

    /// Of the first few texts of `len` tokens that are found, the one that reads best.
    fn plainest_text(
        &self,
        places: &[Place],
        len: usize,
        effort: &mut Effort,
        accept: &dyn Fn(&Found) -> bool,
    ) -> Option<Found> {
        let (is_shortest, mut best) = (!effort.was_cut_short, None::<(usize, Found)>);
        for (&place, left) in places.iter().flat_map(|place| (0..len).map(move |left| (place, left))) {
            if effort.steps > effort.limit {
                break;
            }
            let mut window = Window::of_text(self, left, len);
            window.fit(place, &mut |window| {
                let is_better = |&(oddness, _): &_| best.as_ref().is_none_or(|&(least, _)| oddness < least);
                let better =
                    window.write_out(is_shortest).filter(is_better).filter(|(_, found)| accept(found));
                best = better.or(best.take());
                false
            });
            effort.steps += window.steps;
            effort.was_cut_short |= window.is_spent();
            if best.is_some() {
                effort.limit = effort.limit.min(effort.steps + STEPS_A_WINDOW);
            }
        }
        best.map(|(_, found)| found)
    }

    /// Whether the tokens near the mark contradict each other, whatever came before them.
    fn is_impossible(&self, place: Place) -> bool {
        // A short excerpt shows less, but can be searched to its end when a long one cannot.
        [1, 2, 4, 8, MAX_REACH].into_iter().any(|left| {
            let mut window = Window::of_excerpt(self, left);
            !window.fit(place, &mut |_| true) && !window.is_spent()
        })
    }

    fn least_len(&self, Place { state, context }: Place) -> usize {
        let needs = self.contexts[context].needs;
        needs.left.max(1 + self.states[state].distance) + needs.right
    }
}

/// What has been spent on one goal.
struct Effort {
    steps: usize,
    limit: usize,
    /// Whether a window was left before it had been searched to its end.
    was_cut_short: bool,
}

/// The rest of a search. It says whether to stop.
type Then<'t, 'a> = &'t mut dyn FnMut(&mut Window<'a>) -> bool;

struct Window<'a> {
    survey: &'a Survey,
    /// The letters that each token may still be.
    tokens: Vec<Letters>,
    /// The tokens that are not margin.
    text: Range<usize>,
    mark: usize,
    /// Whether anything may lie in the margins, and the first token be met in any state.
    is_excerpt: bool,
    /// What to put back when backtracking.
    trail: Vec<(usize, Letters)>,
    steps: usize,
}

impl<'a> Window<'a> {
    /// A whole text of `len` tokens, `left` of them before the mark.
    fn of_text(survey: &'a Survey, left: usize, len: usize) -> Self {
        let (text, mut tokens) = (MARGIN..MARGIN + len, vec![Letters::EDGE; len + 2 * MARGIN]);
        tokens[text.clone()].fill(survey.joint.all & !Letters::EDGE);
        Self { survey, tokens, text, mark: MARGIN + left, is_excerpt: false, trail: Vec::new(), steps: 0 }
    }

    /// A mark and the `left` tokens before it, anywhere in a text.
    fn of_excerpt(survey: &'a Survey, left: usize) -> Self {
        let mut window = Self { is_excerpt: true, ..Self::of_text(survey, left, left + 1) };
        window.tokens.fill(survey.joint.all);
        window
    }

    fn is_spent(&self) -> bool {
        self.steps > STEPS_A_WINDOW
    }

    /// Calls `then` with each way in which the mark can be at `place`.
    fn fit(&mut self, place: Place, then: Then<'_, 'a>) -> bool {
        let mark = self.mark;
        // What follows the mark is left for last, as it is seldom why an attempt fails.
        self.has_room(place.state, mark)
            && self.read(Side::Before, place.context, mark, mark, &mut |this, rest| {
                this.lead_to(place.state, mark, &mut |this| {
                    this.read(Side::After, rest, mark + 1, mark, &mut |this, _| then(this))
                })
            })
    }

    /// Calls `then` with each way in which the token `at` can be met in `state`.
    fn lead_to(&mut self, state: usize, at: usize, then: Then<'_, 'a>) -> bool {
        if at == self.text.start {
            return (self.is_excerpt || state == 0) && then(self);
        }
        let previous = at - 1;
        self.survey.states[state].ways_in.iter().any(|way| {
            self.has_room(way.state, previous)
                && self.read(Side::Before, way.context, previous, previous, &mut |this, rest| {
                    this.read(Side::After, rest, at, previous, &mut |this, _| {
                        this.lead_to(way.state, previous, then)
                    })
                })
        })
    }

    fn has_room(&self, state: usize, at: usize) -> bool {
        self.is_excerpt || self.survey.states[state].distance <= at - self.text.start
    }

    /// Follows each path of `context` on one side of `mark`, from the token `at` outwards.
    fn read(
        &mut self,
        side: Side,
        context: ContextId,
        at: usize,
        mark: usize,
        then: &mut dyn FnMut(&mut Self, ContextId) -> bool,
    ) -> bool {
        let node = &self.survey.contexts[context];
        if node.side != Some(side) {
            return then(self, context);
        }
        let (next_at, left, right) = match side {
            Side::Before => (at - 1, (at + 1).saturating_sub(self.text.start), self.text.end - mark - 1),
            Side::After => (at + 1, 0, self.text.end.saturating_sub(at)),
        };
        let fits = self.is_excerpt || node.needs.left <= left && node.needs.right <= right;
        fits && node.edges.iter().any(|&(letters, next)| {
            self.assuming(at, letters, &mut |this| this.read(side, next, next_at, mark, then))
        })
    }

    /// Calls `then` with the token `at` narrowed to `letters`, if it can be, and then widens it again.
    fn assuming(&mut self, at: usize, letters: Letters, then: Then<'_, 'a>) -> bool {
        if !self.tokens[at].meets(letters) || self.is_spent() {
            return false;
        }
        self.steps += 1;
        let trail_len = self.trail.len();
        let stop = self.narrow(at, letters) && then(self);
        self.undo(trail_len);
        stop
    }

    fn undo(&mut self, trail_len: usize) {
        self.trail.drain(trail_len..).rev().for_each(|(at, letters)| self.tokens[at] = letters);
    }

    /// Two words never touch, nor do two gaps, so narrowing a token can narrow its neighbours.
    fn narrow(&mut self, at: usize, letters: Letters) -> bool {
        let Some(&old) = self.tokens.get(at).filter(|old| !old.is_within(letters)) else { return true };
        let new = old & letters;
        self.trail.push((at, old));
        self.tokens[at] = new;
        let mut runs = [self.survey.joint.words, Letters::GAPS].into_iter().filter(|&run| new.is_within(run));
        new != Letters::NONE
            && runs.all(|run| self.narrow(at.wrapping_sub(1), !run) && self.narrow(at + 1, !run))
    }

    /// Makes each token the plainest that it can be. Also gives how odd the text still looks.
    fn write_out(&mut self, is_shortest: bool) -> Option<(usize, Found)> {
        self.steps += STEPS_A_TRIAL;
        let (trail_len, text, mut oddness) = (self.trail.len(), self.text.clone(), 0);
        let pick = |at| {
            let (rank, letter, token) = self.survey.joint.plainest(self.tokens[at])?;
            oddness += rank;
            self.narrow(at, letter).then_some(token)
        };
        let tokens: Option<Vec<&[u8]>> = text.map(pick).collect();
        self.undo(trail_len);
        let (tokens, mark) = (tokens?, self.mark - MARGIN);
        let start = tokens[..mark].concat().len();
        Some((oddness, Found { text: tokens.concat(), mark: start..start + tokens[mark].len(), is_shortest }))
    }
}
