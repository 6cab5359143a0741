//! Nests headings, and the entries of a book's table of contents, as sections.

use super::block::{Paragraph, Section};

/// A document may have this many sections.
pub(crate) const MOST_SECTIONS: usize = 1_000_000;
/// Each row repeats the titles above it, so a long one is cut short.
const TITLE_BYTES: usize = 1000;

/// Where a section starts.
pub(crate) struct Entry<'t> {
    pub(crate) block: usize,
    pub(crate) title: &'t str,
    pub(crate) rank: Rank,
}

/// How a section ranks, by whichever means know of it. Lower is higher.
#[derive(Clone, Copy)]
pub(crate) struct Rank {
    /// The level of its heading, and the highest level that does not stand under it.
    pub(crate) heading: Option<(u8, u8)>,
    /// Its depth in the table of contents.
    pub(crate) listed: Option<u8>,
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

/// The sections that `entries` start, which are in order. Each block is told which it is in.
pub(crate) fn sections<'t>(
    entries: impl Iterator<Item = Entry<'t>>,
    blocks: &mut [Paragraph],
) -> Vec<Section> {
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
        let title = title[..title.floor_char_boundary(TITLE_BYTES)].split_whitespace().collect::<Vec<_>>();
        open.push((sections.len(), rank));
        sections.push(Section { title: title.join(" "), level, parent, paragraphs: block..blocks.len() });
    }
    for (index, section) in sections.iter().enumerate() {
        let end = sections.get(index + 1).map_or(blocks.len(), |next| next.paragraphs.start);
        blocks[section.paragraphs.start..end].iter_mut().for_each(|block| block.section = Some(index));
    }
    sections
}
