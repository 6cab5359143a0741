//! Takes back the last words that a builder was given, once their end has shown what they are.

use super::builder::Builder;
use super::map::Origin;

/// A place in the block in progress, from which its text can be [rewritten](Builder::rewrite).
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    at: usize,
    block: usize,
    masks: usize,
    opening: Option<(usize, usize)>,
}

impl Builder {
    pub(crate) fn spot(&self) -> Spot {
        Spot {
            at: self.plain.len(),
            block: self.blocks.len(),
            masks: self.masks.len(),
            opening: self.opening,
        }
    }

    /// The block's text before a spot, and the words since. `None` if there are none, or they hold more than words.
    pub(crate) fn since(&self, spot: Spot) -> Option<(&str, &str)> {
        let start =
            self.start.filter(|_| (spot.block, spot.masks) == (self.blocks.len(), self.masks.len()))?;
        let words = self.plain.get(spot.at.max(start)..)?.trim_start();
        let from = self.plain.len() - words.len();
        let is_whole = self.masking.is_none_or(|masked| masked <= from);
        (is_whole && !words.is_empty()).then(|| (&self.plain[start..from], words.trim_end()))
    }

    /// Puts `instead` for the words since a spot. With nothing, their source goes with the text before them.
    pub(crate) fn rewrite(&mut self, spot: Spot, instead: &str) {
        let (Some(start), Some((before, words))) = (self.start, self.since(spot)) else { return };
        let from = start + before.len();
        let (source, is_spaced) =
            (self.map.source(from..from + words.len()), from + words.len() < self.plain.len());
        let is_emptied = from == start && instead.is_empty();
        let end = if is_emptied { self.blocks.last().map_or(0, |last| last.range.end) } else { from };
        self.map.cut(from);
        self.truncate(end);
        self.masking = self.masking.map(|masked| masked.min(end));
        if instead.is_empty() {
            (self.start, self.opening) = (self.start.filter(|_| !is_emptied), spot.opening);
            self.attach(source.end);
        } else {
            self.opening = None;
            self.run(instead, Origin { range: source, is_literal: false });
        }
        if is_spaced {
            self.space();
        }
    }
}
