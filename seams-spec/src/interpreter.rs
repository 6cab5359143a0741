//! Runs a spec as it is written, slowly and plainly. It is the oracle for everything faster.
//!
//! It shares nothing with the compiler but the model: no atoms, no automata and no runtime.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::Range;

use seams_runtime::Paragraphs;

use crate::diagram::Exploded;
use crate::model::{
    Action, ClassId, Form, Model, PairId, Pattern, PatternId, Role, RuleId, Side, SpanRole, StateId, Test,
    Use, class_of, holds,
};
use crate::phrases;

/// A token, and where it is.
#[derive(Clone, Debug)]
pub struct Token {
    /// Its bytes.
    pub range: Range<usize>,
    sort: Sort,
}

#[derive(Clone, Debug, PartialEq)]
enum Sort {
    /// With the characters that shapes see: in a phrase, those of its words.
    Word(String, Vec<(char, ClassId)>),
    /// With its number of line ends.
    Gap(usize),
    Char(char),
    Invalid,
}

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

/// The steps that are left. Patterns can nest so that trying each way to match takes years.
#[derive(Debug)]
struct Fuel(Cell<usize>);

impl Fuel {
    /// Whether there were so many.
    fn burn(&self, steps: usize) -> bool {
        self.0.set(self.0.get().saturating_sub(steps));
        self.0.get() > 0
    }
}

impl<'a> Interpreter<'a> {
    /// Cuts `text` into tokens, past any byte order mark.
    pub fn new(model: &'a Model, text: &[u8], paragraphs: Paragraphs) -> Self {
        let line_end = if paragraphs == Paragraphs::Line { 2 } else { 1 };
        let mut this = Self { model, tokens: Vec::new(), fuel: Fuel(usize::MAX.into()) };
        let mut at = if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
        for chunk in text[at..].utf8_chunks() {
            for char in chunk.valid().chars() {
                let line_ends = match char {
                    '\n' if text[..at].ends_with(b"\r") => 0,
                    '\n' | '\r' => line_end,
                    _ => 2 * usize::from(char == '\u{2029}'),
                };
                this.push_char(at, char, line_ends);
                at += char.len_utf8();
            }
            for _ in chunk.invalid() {
                this.tokens.push(Token { range: at..at + 1, sort: Sort::Invalid });
                at += 1;
            }
        }
        if !model.phrases.is_empty() {
            this.join_phrases(text);
        }
        this
    }

    fn join_phrases(&mut self, text: &[u8]) {
        let spelt = self.tokens.iter().map(|Token { range, sort }| match sort {
            Sort::Gap(0 | 1) => (Some(" "), range.len()),
            Sort::Gap(_) => (None, range.len()),
            _ => (str::from_utf8(&text[range.clone()]).ok(), range.len()),
        });
        let runs = phrases::find(&spelt.collect::<Vec<_>>(), |from| {
            self.model.phrases.range::<String, _>(from..).next()
        });
        self.tokens = phrases::join(std::mem::take(&mut self.tokens), runs, |tokens, phrase| {
            let range = tokens[0].range.start..tokens[tokens.len() - 1].range.end;
            let letters =
                |token: Token| if let Sort::Word(_, letters) = token.sort { letters } else { vec![] };
            Token { range, sort: Sort::Word(phrase.clone(), tokens.into_iter().flat_map(letters).collect()) }
        });
    }

    fn push_char(&mut self, at: usize, char: char, line_ends: usize) {
        let (class, end) = (class_of(&self.model.classes, char), at + char.len_utf8());
        let role = self.model.classes[class.index()].role;
        match (self.tokens.last_mut(), role) {
            (Some(Token { range, sort: Sort::Word(word, classes) }), Role::Word) => {
                word.push(char);
                classes.push((char, class));
                range.end = end;
            }
            (Some(Token { range, sort: Sort::Gap(count) }), Role::Whitespace) => {
                (*count, range.end) = (*count + line_ends, end)
            }
            (_, Role::Word) => {
                self.tokens.push(Token { range: at..end, sort: Sort::Word(char.into(), vec![(char, class)]) })
            }
            (_, Role::Whitespace) => self.tokens.push(Token { range: at..end, sort: Sort::Gap(line_ends) }),
            (_, Role::Single) => self.tokens.push(Token { range: at..end, sort: Sort::Char(char) }),
        }
    }

    /// Whether a token is one of the spec's marks.
    pub fn is_mark(&self, token: usize) -> bool {
        self.is(self.model.marks.pattern, None, token)
    }

    /// Every rule that matches at a mark in `state` and yields to none that does. In a proved spec
    /// there is exactly one.
    pub fn rules_at(&self, state: StateId, token: usize) -> impl Iterator<Item = Decision> {
        self.fuel.burn(self.model.rules.iter().map(|rule| 1 + rule.uses.len() / 8).sum());
        let matching = self.model.uses_in(state).filter(move |&(rule, Use { pair, .. })| {
            let rule = &self.model.rules[rule.index()];
            let holds_on =
                |side| rule.condition(side).is_none_or(|it| self.holds(it.pattern, pair, token, side));
            self.is(rule.mark.pattern, pair, token) && holds_on(Side::Before) && holds_on(Side::After)
        });
        let matching: Vec<_> = matching.map(|(rule, used)| Decision { token, rule, used }).collect();
        let yields = |it: &Decision| matching.iter().any(|other| self.model.beats(other.rule, it.rule));
        matching.iter().copied().filter(|it| !yields(it)).collect::<Vec<_>>().into_iter()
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
                state(states[1]).pair.is_some_and(|pair| Some(pair) != state(states[0]).pair);
            states.drain(..usize::from(is_opened_here));
        }
        let continues = decisions.get(past).is_some_and(|&Decision { token, rule, used }| {
            let (Token { range, sort }, rule) = (&self.tokens[token], &self.model.rules[rule.index()]);
            let changes = rule.action != Action::Continue || used.next != used.state;
            let ends_the_paragraph = range.start == span.end && matches!(sort, Sort::Gap(2..));
            ends_the_paragraph && state(used.state).pair.is_some() && changes && rule.continues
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
            let [old, new] = [used.state, used.next].map(|state| self.model.states[state.index()].pair);
            if old != new {
                if let Some((span, _)) = spans.last_mut().filter(|_| old.is_some()) {
                    span.end = token + usize::from(new.is_none());
                }
                spans.extend(new.map(|pair| (token..self.tokens.len(), pair)));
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
        Matcher {
            model: self.model,
            fuel: &self.fuel,
            pair,
            side: Side::After,
            tokens: &self.tokens[token..],
        }
        .ends(pattern, 0)
            != 0
    }

    /// Whether `pattern` matches on one side of a token.
    pub fn holds(&self, pattern: PatternId, pair: Option<PairId>, token: usize, side: Side) -> bool {
        let tokens = if side == Side::Before { &self.tokens[..token] } else { &self.tokens[token + 1..] };
        Matcher { model: self.model, fuel: &self.fuel, pair, side, tokens }.ends(pattern, 0) != 0
    }
}

/// The tokens on one side of a mark, counted from the mark outwards.
struct Matcher<'a> {
    model: &'a Model,
    fuel: &'a Fuel,
    pair: Option<PairId>,
    side: Side,
    tokens: &'a [Token],
}

impl Matcher<'_> {
    /// A bit for each place where a match that starts at `at` can end.
    fn ends(&self, pattern: PatternId, at: usize) -> u32 {
        let one_token = |matches: bool| u32::from(matches) << (at + 1);
        match self.model.patterns[pattern.index()] {
            _ if !self.fuel.burn(1) => 0,
            Pattern::Or(ref parts) => parts.iter().fold(0, |ends, &part| ends | self.ends(part, at)),
            Pattern::And(first, second) => match self.ends(first, at) {
                ends if ends != 0 && self.ends(second, at) != 0 => ends,
                _ => 0,
            },
            Pattern::Not(part) => one_token(self.ends(part, at) == 0),
            Pattern::Sequence(ref parts) => {
                let step = |starts, &part| self.ends_from_each(part, starts);
                if self.side == Side::After {
                    parts.iter().fold(1 << at, step)
                } else {
                    parts.iter().rfold(1 << at, step)
                }
            }
            ref token => {
                one_token(self.model.test(token, self.pair).is_some_and(|test| self.passes(test, at)))
            }
        }
    }

    fn ends_from_each(&self, pattern: PatternId, mut starts: u32) -> u32 {
        let mut ends = 0;
        while starts != 0 {
            ends |= self.ends(pattern, starts.trailing_zeros() as usize);
            starts &= starts - 1;
        }
        ends
    }

    fn passes(&self, test: Test, at: usize) -> bool {
        let index = if self.side == Side::After { Some(at) } else { self.tokens.len().checked_sub(at + 1) };
        let Some(token) = index.and_then(|index| self.tokens.get(index)) else {
            return matches!(test, Test::Any | Test::Edge);
        };
        match (test, &token.sort) {
            (Test::Any, _) | (Test::Invalid, Sort::Invalid) | (Test::Word, Sort::Word(..)) => true,
            (Test::Space, Sort::Gap(0)) | (Test::Line, Sort::Gap(1)) | (Test::Paragraph, Sort::Gap(2..)) => {
                true
            }
            (Test::Chars(set), &Sort::Char(char)) => holds(&self.model.char_sets[set.index()], char),
            (Test::Words(set), Sort::Word(word, _)) => self.model.word_sets[set.index()].contains(word),
            (Test::Shape(shape), Sort::Word(_, classes)) => Spelling { word: classes, fuel: self.fuel }
                .ends(&self.model.shapes[shape.index()].form, [0].into())
                .contains(&classes.len()),
            _ => false,
        }
    }
}

/// A word's characters, and their classes.
struct Spelling<'a> {
    word: &'a [(char, ClassId)],
    fuel: &'a Fuel,
}

impl Spelling<'_> {
    fn past_one(&self, starts: BTreeSet<usize>, fits: impl Fn(&(char, ClassId)) -> bool) -> BTreeSet<usize> {
        starts.into_iter().filter(|&at| self.word.get(at).is_some_and(&fits)).map(|at| at + 1).collect()
    }

    /// Where a match of `form` can end, if it starts at one of `starts`.
    fn ends(&self, form: &Form, starts: BTreeSet<usize>) -> BTreeSet<usize> {
        match *form {
            _ if !self.fuel.burn(1 + 4 * starts.len()) || starts.is_empty() => BTreeSet::new(),
            Form::Class(class) => self.past_one(starts, |letter| letter.1 == class),
            Form::Char(char) => self.past_one(starts, |letter| letter.0 == char),
            Form::Sequence(ref parts) => parts.iter().fold(starts, |starts, part| self.ends(part, starts)),
            Form::Or(ref parts) => parts.iter().flat_map(|part| self.ends(part, starts.clone())).collect(),
            Form::Repeat(ref part, min, max) => {
                let mut ends = (0..min).fold(starts, |starts, _| self.ends(part, starts));
                let mut newest = ends.clone();
                for _ in min..max.unwrap_or(u32::MAX) {
                    newest = self.ends(part, newest).into_iter().filter(|&end| ends.insert(end)).collect();
                    if newest.is_empty() {
                        break;
                    }
                }
                ends
            }
        }
    }
}
