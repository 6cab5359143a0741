//! Runs a spec as it is written, slowly and plainly. It is the oracle for everything faster.
//!
//! It shares nothing with the compiler but the model: no atoms, no automata and no runtime.

mod matcher;
mod tokens;

use std::ops::Range;

use seams_runtime::Paragraphs;

use self::matcher::{Fuel, Matcher};
pub use self::tokens::Token;
use self::tokens::{Sort, tokens};
use crate::diagram::Exploded;
use crate::model::{
    Action, Claim, Law, Model, Narrator, PairId, PatternId, RuleId, Side, SpanRole, StateId, Use,
};

/// A seam, and what was decided there.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// The index of the mark's token.
    pub token: usize,
    /// The rule that matched.
    pub rule: RuleId,
    /// The state, and the next.
    pub used: Use,
}

/// A sentence, with each of its dialog spans and that span's pair.
pub type Sentence = (Range<usize>, Vec<(Range<usize>, PairId)>);

/// One text, cut into tokens by one spec.
#[derive(Debug)]
pub struct Interpreter<'a> {
    model: &'a Model,
    /// The tokens.
    pub tokens: Vec<Token>,
    fuel: Fuel,
}

impl<'a> Interpreter<'a> {
    /// Cuts `text` into tokens, past any byte order mark.
    pub fn new(model: &'a Model, text: &[u8], paragraphs: Paragraphs) -> Self {
        Self { model, tokens: tokens(model, text, paragraphs), fuel: Fuel(usize::MAX.into()) }
    }

    /// Whether a token is one of the spec's marks.
    pub fn is_mark(&self, token: usize) -> bool {
        self.is(self.model.marks.pattern, None, token)
    }

    /// Every rule that matches at a mark in `state`, even if it yields to another.
    pub fn matching(&self, state: StateId, token: usize) -> Vec<Decision> {
        self.fuel.burn(self.model.rules.iter().map(|rule| 1 + rule.uses.len() / 8).sum());
        let matching = self.model.uses_in(state).filter(move |&(rule, Use { pair, .. })| {
            let rule = &self.model.rules[rule.index()];
            let holds_on =
                |side| rule.condition(side).is_none_or(|it| self.holds(it.pattern, pair, token, side));
            self.is(rule.mark.pattern, pair, token) && holds_on(Side::Before) && holds_on(Side::After)
        });
        matching.map(|(rule, used)| Decision { token, rule, used }).collect()
    }

    /// Those of them that yield to none of the others. In a proved spec there is exactly one.
    pub fn rules_at(&self, state: StateId, token: usize) -> impl Iterator<Item = Decision> {
        let matching = self.matching(state, token);
        let yields = |it: &Decision| matching.iter().any(|other| self.model.beats(other.rule, it.rule));
        matching.iter().copied().filter(|it| !yields(it)).collect::<Vec<_>>().into_iter()
    }

    /// Whether a law of outcomes speaks of a token that is met in `state`.
    pub fn law_matches(&self, law: &Law, state: StateId, token: usize) -> bool {
        let Claim::Outcome(outcome) = &law.claim else { return false };
        outcome.uses.iter().filter(|it| it.state == state).any(|&Use { pair, .. }| {
            let holds_on =
                |side| law.condition(side).is_none_or(|it| self.holds(it.pattern, pair, token, side));
            self.is(outcome.mark.pattern, pair, token) && holds_on(Side::Before) && holds_on(Side::After)
        })
    }

    /// Decides each seam, from left to right. One that no rule matches is left out.
    pub fn decisions(&self) -> Vec<Decision> {
        let mut state = StateId::NARRATIVE;
        let marks = (0..self.tokens.len()).filter(|&token| self.is_mark(token));
        marks
            .filter_map(|token| self.rules_at(state, token).next().inspect(|it| state = it.used.next))
            .collect()
    }

    /// As [`Self::decisions`], taking the work from `steps`.
    pub(crate) fn decisions_within(&self, steps: &mut usize) -> Result<Vec<Decision>, Exploded> {
        self.fuel.0.set(*steps);
        let decisions = self.decisions();
        *steps = self.fuel.0.replace(usize::MAX);
        if *steps == 0 { Err(Exploded) } else { Ok(decisions) }
    }

    /// The sentences that `decisions` make.
    pub fn sentences(&self, decisions: &[Decision]) -> Vec<Sentence> {
        let cuts = decisions.iter().filter_map(|decision| self.cut(decision));
        let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([self.tokens.len()]).collect();
        let spans = self.spans(decisions);
        let sentence = |cuts: &[usize]| {
            let clip = |(span, pair): &(Range<usize>, PairId)| {
                Some((self.trim(span.start.max(cuts[0])..span.end.min(cuts[1]))?, *pair))
            };
            Some((self.trim(cuts[0]..cuts[1])?, spans.iter().filter_map(clip).collect()))
        };
        cuts.windows(2).filter_map(sentence).collect()
    }

    /// The role of one of the spans of [`Self::sentences`], and whether it continues.
    pub fn voice(&self, decisions: &[Decision], span: &Range<usize>) -> (Option<SpanRole>, bool) {
        let starting_before =
            |at: usize| decisions.partition_point(|it| self.tokens[it.token].range.start < at);
        let (first, past) = (starting_before(span.start), starting_before(span.end));
        let state = |id: StateId| &self.model.states[id.index()];
        let mut states: Vec<StateId> =
            decisions[first.saturating_sub(1)..past].iter().map(|it| it.used.next).collect();
        // What came before a span's own opening mark is no part of it.
        if first > 0 && states.len() > 1 && self.tokens[decisions[first].token].range.start == span.start {
            let is_opened_here =
                state(states[1]).span_pair().is_some_and(|pair| Some(pair) != state(states[0]).span_pair());
            states.drain(..usize::from(is_opened_here));
        }
        let continues = decisions.get(past).is_some_and(|&Decision { token, rule, used }| {
            let (Token { range, sort }, rule) = (&self.tokens[token], &self.model.rules[rule.index()]);
            let changes = rule.action != Action::Continue || used.next != used.state;
            let ends_the_paragraph = range.start == span.end && matches!(sort, Sort::Gap(2..));
            ends_the_paragraph && state(used.state).span_pair().is_some() && changes && rule.continues
        });
        (states.iter().rev().find_map(|&id| state(id).role), continues)
    }

    /// The token before which a decision cuts.
    fn cut(&self, &Decision { token, rule, .. }: &Decision) -> Option<usize> {
        let ends_a_word = token > 0 && matches!(self.tokens[token - 1].sort, Sort::Word(..));
        match self.model.rules[rule.index()].action {
            Action::Split => Some(token + 1),
            Action::SplitBefore => Some(token - usize::from(ends_a_word)),
            _ => None,
        }
    }

    /// The tokens of each outermost pair.
    fn spans(&self, decisions: &[Decision]) -> Vec<(Range<usize>, PairId)> {
        let mut spans: Vec<(Range<usize>, PairId)> = Vec::new();
        for &Decision { token, used, .. } in decisions {
            let [from, to] = [used.state, used.next].map(|state| &self.model.states[state.index()]);
            let (old, new) = (from.span_pair(), to.span_pair());
            if old != new {
                if let Some((span, _)) = spans.last_mut().filter(|_| old.is_some()) {
                    span.end = token + usize::from(new.is_none() && to.narrator != Some(Narrator::FromMark));
                }
                let start = token + usize::from(from.narrator.is_some());
                spans.extend(new.map(|pair| (start..self.tokens.len(), pair)));
            }
        }
        spans
    }

    /// The bytes of some tokens, less whitespace at the ends, if any are left.
    fn trim(&self, tokens: Range<usize>) -> Option<Range<usize>> {
        let mut ink = self.tokens.get(tokens)?.iter().filter(|token| !matches!(token.sort, Sort::Gap(_)));
        let first = ink.next()?;
        Some(first.range.start..ink.next_back().unwrap_or(first).range.end)
    }

    /// Whether `pattern` matches a token itself.
    pub fn is(&self, pattern: PatternId, pair: Option<PairId>, token: usize) -> bool {
        let tokens = &self.tokens[token..];
        Matcher { model: self.model, fuel: &self.fuel, pair, side: Side::After, tokens }.matches(pattern)
    }

    /// Whether `pattern` matches on one side of a token.
    pub fn holds(&self, pattern: PatternId, pair: Option<PairId>, token: usize, side: Side) -> bool {
        let tokens = if side == Side::Before { &self.tokens[..token] } else { &self.tokens[token + 1..] };
        Matcher { model: self.model, fuel: &self.fuel, pair, side, tokens }.matches(pattern)
    }
}
