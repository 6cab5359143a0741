//! Nests headings, and the entries of a book's table of contents, as sections.

use std::iter;

use crate::document::{Paragraph, Section};

/// Each row repeats the titles above it, so a long one is cut short.
const TITLE_BYTES: usize = 1000;

/// Where a section starts.
pub(super) struct Entry {
    pub(super) block: usize,
    pub(super) title: String,
    pub(super) rank: Rank,
}

/// A title on one line, and cut short.
pub(super) fn on_one_line(title: &str) -> String {
    let words = title[..title.floor_char_boundary(TITLE_BYTES)].split_whitespace();
    let mut line =
        words.fold(String::with_capacity(title.len().min(TITLE_BYTES) + 1), |line, word| line + word + " ");
    line.pop();
    line
}

/// How a section ranks, by whichever means know of it. Lower is higher.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    /// The level of its heading, and the highest level that does not stand under it.
    pub(super) heading: Option<(u8, u8)>,
    /// Its depth in the table of contents.
    pub(super) listed: Option<u8>,
}

impl Rank {
    /// The table of contents knows better, since books choose headings for their looks.
    fn holds(self, later: Self) -> bool {
        match (self.listed.zip(later.listed), self.heading.zip(later.heading)) {
            (Some((outer, inner)), _) | (None, Some(((_, outer), (inner, _)))) => outer < inner,
            (None, None) => self.listed.is_some(),
        }
    }
}

/// Whether a section can stand inside all of these, which are open. Any of them may be its equal in the table
/// of contents, even with a heading between.
fn may_hold(open: &[(usize, Rank)], inner: Rank) -> bool {
    let listed = open.iter().rev().find_map(|(_, outer)| outer.listed);
    open.last().is_none_or(|(_, outer)| outer.holds(inner))
        && listed.zip(inner.listed).is_none_or(|(outer, inner)| outer < inner)
}

/// The sections that `entries` start, which are in order, among so many blocks.
pub(super) fn sections(entries: Vec<Entry>, blocks: usize) -> Vec<Section> {
    let (mut sections, mut open) = (Vec::<Section>::new(), Vec::<(usize, Rank)>::new());
    for Entry { block, title, rank } in entries {
        while !may_hold(&open, rank)
            && let Some((ended, _)) = open.pop()
        {
            sections[ended].paragraphs.end = block;
        }
        let parent = open.last().map(|&(parent, _)| parent);
        let least = parent.map_or(1, |parent| sections[parent].level + 1);
        let level =
            rank.heading.filter(|_| rank.listed.is_none()).map_or(least, |(level, _)| level.max(least));
        open.push((sections.len(), rank));
        sections.push(Section { title, level, parent, paragraphs: block..blocks, ..Section::default() });
    }
    sections
}

/// Ends each section at the block that is its limit, if that is sooner. What it held after that goes to the
/// section around it. Each block is told which section it is in.
pub(super) fn settle(sections: &mut [Section], limits: &[usize], blocks: &mut [Paragraph]) {
    for index in 0..sections.len() {
        let start = sections[index].paragraphs.start;
        let mut around = iter::successors(sections[index].parent, |&it| sections[it].parent);
        let parent = around.find(|&it| start < sections[it].paragraphs.end);
        let end = sections[index]
            .paragraphs
            .end
            .min(limits[index])
            .min(parent.map_or(usize::MAX, |it| sections[it].paragraphs.end));
        let section = &mut sections[index];
        (section.parent, section.paragraphs.end, section.matter) = (parent, end, blocks[start].matter);
    }
    for (index, section) in sections.iter().enumerate() {
        let next = sections.get(index + 1).map_or(blocks.len(), |next| next.paragraphs.start);
        for (at, block) in blocks.iter_mut().enumerate().take(next).skip(section.paragraphs.start) {
            let mut around = iter::successors(Some(index), |&it| sections[it].parent);
            block.section = around.find(|&it| at < sections[it].paragraphs.end);
        }
    }
}
