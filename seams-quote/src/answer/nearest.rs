//! Finds the passages that are nearest to a quotation that has no match.
//!
//! The quotation's longest words are looked for, in one pass. Where several of them lie as close together as
//! they do in the quotation, the text is compared with it word by word. Only a fixed number of places are
//! compared, so the time is linear in the document.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::iter;
use std::ops::Range;

use memchr::memmem::Finder;

use super::folded::{Folded, Markup, fold, joins_words};
use super::found::Scope;
use super::index::Index;
use super::output::Difference;
use super::units::overlapping;
use crate::error::Error;

/// A shorter phrase is no quotation.
const FEWEST_WORDS: usize = 3;
const ANCHORS: usize = 12;
const PLACES_COMPARED: usize = 16;
const PASSAGES_GIVEN: usize = 3;

/// What it costs to add, drop or change a word. A mark costs 1.
const WORD_COST: u32 = 4;

pub(super) struct Near {
    pub(super) span: Range<usize>,
    pub(super) differences: Vec<Difference>,
    cost: u32,
}

/// The nearest first. Each has more than half of the quotation's words.
pub(super) fn passages(index: &Index<'_>, scope: &Scope, phrase: &str) -> Result<Vec<Near>, Error> {
    let markup = Markup::for_phrase(phrase);
    let quotation = tokens(phrase, 0..phrase.len(), markup);
    if quotation.iter().filter(|token| token.is_word).count() < FEWEST_WORDS {
        return Ok(Vec::new());
    }
    let text = index.folded(markup);
    let compare = |place| {
        let place = tokens(index.text, text.to_source(place), markup);
        Alignment::of(&quotation, &place).near(phrase, index.text)
    };
    let mut near: Vec<_> = places(text, scope, &quotation).into_iter().filter_map(compare).collect();
    near.sort_by_key(|near| (near.cost, near.span.start));
    let mut given: Vec<Near> = Vec::new();
    for mut near in near {
        if let [first, .., last] | [first @ last] = overlapping(index.sentences()?, &near.span) {
            near.span = first.start..last.end;
        }
        // What is much further off than the best is only noise.
        let is_close = given.first().is_none_or(|best| near.cost <= best.cost + WORD_COST);
        if is_close && given.iter().all(|it| it.span.end <= near.span.start || near.span.end <= it.span.start)
        {
            given.push(near);
        }
    }
    given.truncate(PASSAGES_GIVEN);
    Ok(given)
}

/// A word or a mark.
struct Token {
    span: Range<usize>,
    folded: Vec<u8>,
    is_word: bool,
}

impl Token {
    fn cost(&self) -> u32 {
        if self.is_word { WORD_COST } else { 1 }
    }

    /// A little less, so that "He kept" is taken to lack the "had" of "He had kept", and not to have changed it.
    fn cost_left_out(&self) -> u32 {
        self.cost().min(WORD_COST - 1)
    }
}

fn tokens(text: &str, span: Range<usize>, markup: Markup) -> Vec<Token> {
    let (text, mut at) = (&text[..span.end], span.start);
    let next = || {
        let rest = text[at..].trim_start();
        let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
        let is_apostrophe = |at: usize, c: char| {
            matches!(c, '\'' | '’') && rest[at + c.len_utf8()..].starts_with(joins_words)
        };
        let stop = rest
            .char_indices()
            .skip(1)
            .find(|&(at, c)| !joins_words(first) || !joins_words(c) && !is_apostrophe(at, c));
        at = start + stop.map_or(rest.len(), |(length, _)| length);
        let mut folded = Vec::new();
        fold(&text[start..at], markup, &mut folded);
        Some(Token { span: start..at, folded, is_word: first.is_alphanumeric() })
    };
    iter::from_fn(next).filter(|token| !token.folded.is_empty()).collect()
}

/// The spans of the folded text that have the most of the quotation's longest words.
fn places(text: &Folded<'_>, scope: &Scope, quotation: &[Token]) -> Vec<Range<usize>> {
    let mut words: Vec<_> =
        quotation.iter().filter(|token| token.is_word).map(|token| &token.folded[..]).collect();
    words.sort_by_key(|word| (Reverse(word.len()), *word));
    words.dedup();
    let finders: Vec<_> = words.iter().take(ANCHORS).map(Finder::new).collect();
    let length: usize = quotation.iter().map(|token| token.folded.len() + 1).sum();
    let mut best = Best { reach: length + length / 4 + 16, places: Vec::new() };
    for span in &scope.spans {
        let span = text.to_folded(span.start)..text.to_folded(span.end);
        let (mut window, mut counts, mut score) = (VecDeque::new(), [0_usize; ANCHORS], 0);
        for (at, word) in anchors(text, &finders, span.clone()) {
            window.push_back((at, word));
            counts[word] += 1;
            score += if counts[word] == 1 { words[word].len() } else { 0 };
            while let Some((_, old)) = window.pop_front_if(|(start, _)| *start + best.reach < at) {
                counts[old] -= 1;
                score -= if counts[old] == 0 { words[old].len() } else { 0 };
            }
            best.offer(score, at, &span);
        }
    }
    best.places.into_iter().map(|(_, _, span)| span).collect()
}

/// Where each of the words stands in a span, and which it is, in order.
fn anchors(
    text: &Folded<'_>,
    finders: &[Finder<'_>],
    span: Range<usize>,
) -> impl Iterator<Item = (usize, usize)> {
    let mut hits: Vec<_> = finders
        .iter()
        .map(|finder| {
            let hits = finder.find_iter(&text.bytes[span.clone()]).map(move |at| span.start + at);
            hits.filter(|&at| text.is_whole_words(at..at + finder.needle().len()))
        })
        .collect();
    let mut next: Vec<_> = hits.iter_mut().map(|hits| hits.next().unwrap_or(usize::MAX)).collect();
    iter::from_fn(move || {
        let (word, &at) =
            next.iter().enumerate().min_by_key(|&(_, at)| at).filter(|&(_, &at)| at < usize::MAX)?;
        next[word] = hits[word].next().unwrap_or(usize::MAX);
        Some((at, word))
    })
}

/// The best places so far: each one's score, its last anchor, and the span to compare.
struct Best {
    /// How far apart two words of the quotation can be in a passage that is near to it.
    reach: usize,
    places: Vec<(usize, usize, Range<usize>)>,
}

impl Best {
    /// Keeps the places in order of score, with one for each neighbourhood.
    fn offer(&mut self, score: usize, at: usize, bounds: &Range<usize>) {
        if self.places.get(PLACES_COMPARED - 1).is_some_and(|&(worst, ..)| score <= worst) {
            return;
        }
        match self.places.iter().position(|&(_, other, _)| at - other < self.reach / 2) {
            Some(neighbour) if self.places[neighbour].0 >= score => return,
            Some(neighbour) => _ = self.places.remove(neighbour),
            None => self.places.truncate(PLACES_COMPARED - 1),
        }
        let span = at.saturating_sub(2 * self.reach).max(bounds.start)..(at + self.reach).min(bounds.end);
        self.places.insert(self.places.partition_point(|&(other, ..)| other >= score), (score, at, span));
    }
}

/// The cheapest way to turn a quotation into any run of a place's tokens.
struct Alignment<'a> {
    /// A token of the quotation, and the token that stands for it in the text. Either may be missing.
    pairs: Vec<(Option<&'a Token>, Option<&'a Token>)>,
    cost: u32,
}

impl<'a> Alignment<'a> {
    fn of(quotation: &'a [Token], place: &'a [Token]) -> Self {
        let change = |ours: &Token, theirs: &Token| match ours.is_word == theirs.is_word {
            true => u32::from(ours.folded != theirs.folded) * ours.cost(),
            false => ours.cost() + theirs.cost(),
        };
        let mut costs = vec![vec![0; place.len() + 1]];
        for (i, ours) in quotation.iter().enumerate() {
            let mut row = vec![costs[i][0] + ours.cost()];
            for (j, theirs) in place.iter().enumerate() {
                let skipped = (costs[i][j + 1] + ours.cost()).min(row[j] + theirs.cost_left_out());
                row.push(skipped.min(costs[i][j] + change(ours, theirs)));
            }
            costs.push(row);
        }
        // Of equal ends the later is taken, so that a wrong last word is shown beside the right one.
        let mut i = quotation.len();
        let mut j = (0..=place.len()).rev().min_by_key(|&j| costs[i][j]).unwrap_or(0);
        let (cost, mut pairs) = (costs[i][j], Vec::new());
        while i > 0 {
            let (ours, theirs) = (&quotation[i - 1], j.checked_sub(1).map(|j| &place[j]));
            let pair = match theirs {
                Some(theirs) if costs[i][j] == costs[i - 1][j - 1] + change(ours, theirs) => {
                    (Some(ours), Some(theirs))
                }
                Some(theirs) if costs[i][j] == costs[i][j - 1] + theirs.cost_left_out() => {
                    (None, Some(theirs))
                }
                _ => (Some(ours), None),
            };
            (i, j) = (i - usize::from(pair.0.is_some()), j - usize::from(pair.1.is_some()));
            pairs.push(pair);
        }
        pairs.reverse();
        Self { pairs, cost }
    }

    fn near(&self, phrase: &str, text: &str) -> Option<Near> {
        type Pair<'a> = (Option<&'a Token>, Option<&'a Token>);
        let is_same =
            |pair: &Pair<'_>| pair.0.zip(pair.1).is_some_and(|(ours, theirs)| ours.folded == theirs.folded);
        let words = || self.pairs.iter().filter(|pair| pair.0.is_some_and(|token| token.is_word));
        if 2 * words().filter(|pair| is_same(pair)).count() <= words().count() {
            return None;
        }
        let difference = |run: &[Pair<'_>]| Difference {
            quoted: phrase[extent(run.iter().filter_map(|pair| pair.0))].to_owned(),
            found: text[extent(run.iter().filter_map(|pair| pair.1))].to_owned(),
        };
        let differences = self.pairs.split(is_same).filter(|run| !run.is_empty()).map(difference).collect();
        Some(Near { span: extent(self.pairs.iter().filter_map(|pair| pair.1)), differences, cost: self.cost })
    }
}

fn extent<'a>(tokens: impl Iterator<Item = &'a Token>) -> Range<usize> {
    tokens.map(|token| token.span.clone()).reduce(|first, last| first.start..last.end).unwrap_or(0..0)
}
