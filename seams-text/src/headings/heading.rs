//! A heading, and how headings rank.

use std::ops::Range;

/// Levels 1 to 6 are markup's. These are of headings with no markup.
pub(super) const VOLUME: u8 = 7;
pub(super) const PART: u8 = 8;
pub(crate) const CHAPTER: u8 = 9;
pub(super) const SECTION: u8 = 10;

/// A heading, with its place in a plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading<'t> {
    /// The heading's own lines.
    pub span: Range<usize>,
    /// Its words, without the markup around them.
    pub text: &'t str,
    /// It ends each open section of this level or a higher number. Markup gives 1 to 6.
    pub level: u8,
    /// Whether it holds nothing of a chapter's rank or a section's, as a preface does not.
    pub is_matter: bool,
}

impl Heading<'_> {
    /// Whether a later heading stands under this one.
    pub fn holds(&self, later: &Self) -> bool {
        later.level > self.reach()
    }

    /// The highest number among the levels that end its section.
    pub(crate) fn reach(&self) -> u8 {
        if self.is_matter { SECTION } else { self.level }
    }

    /// Whether markup says that it is a heading, and not only its look.
    pub fn is_marked_up(&self) -> bool {
        self.level < VOLUME
    }
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

pub(super) fn unemphasised(text: &str) -> &str {
    let text = text.trim().trim_matches(['*', '_']).trim();
    // As in `-IV-`. A dash on one side alone starts speech or an item.
    let dashes = ['-', '–', '—'];
    text.strip_prefix(dashes).and_then(|it| it.strip_suffix(dashes)).map_or(text, str::trim)
}
