//! One result.

use std::borrow::Cow;
use std::ops::Range;

use crate::level::Level;
use crate::settings::Settings;

/// A stretch of a text, with no whitespace at its ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chunk<'a> {
    /// Exactly the source from `start` to `end`.
    pub text: Cow<'a, str>,
    /// Its offset in bytes.
    pub start: usize,
    /// The offset past it.
    pub end: usize,
    /// What the chunker's [`Size`](crate::Size) gives for its [plain](Self::plain) text.
    pub size: usize,
    /// The level at which it ended.
    pub cut: Level,
    /// What only a chunk of a document with markup has, or one that holds a page's number or running head.
    pub markup: Option<Box<Markup>>,
}

/// How a chunk of a document reads, and where it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Markup {
    /// What a reader sees, which is what was measured. A blank line parts its blocks, and code keeps its lines. A
    /// table has a row a line, with ` | ` between its cells.
    pub plain: String,
    /// How many bytes at the start of `plain` are the path of headings, or a table's header said again.
    pub lead: usize,
    /// The titles that are above all of its text, outermost first.
    pub headings: Vec<String>,
    /// What its blocks are, headings aside, or prose if they differ.
    #[cfg(feature = "markup")]
    pub kind: seams_text::Kind,
    /// Which part of a book it is in.
    #[cfg(feature = "markup")]
    pub matter: seams_text::Matter,
    /// The label of the page on which it starts, where pages are marked.
    pub page: Option<String>,
    /// In an EPUB book, the name of the file that its offsets are into.
    pub part: Option<String>,
}

impl Chunk<'_> {
    /// What a reader sees, and so what to embed or speak: the text, less any markup.
    pub fn plain(&self) -> &str {
        self.markup.as_ref().map_or(&self.text, |markup| &markup.plain)
    }

    /// The same chunk of plain text, which reads as its `view` does if a page's furniture is blank in that.
    #[inline]
    pub(crate) fn viewed(mut self, view: &str, settings: &Settings<'_>) -> Self {
        if self.text.as_ptr() != view.as_ptr()
            && self.text != view
            && !self.text.split_whitespace().eq(view.split_whitespace())
        {
            let plain = Vec::from_iter(view.split_whitespace()).join(" ");
            // The furniture stays if it is all that there is, or if less text is more tokens.
            if let Some(size) =
                settings.size.of(&plain).ok().filter(|&size| size <= settings.max && !plain.is_empty())
            {
                (self.size, self.markup) = (size, Some(Markup { plain, ..Markup::default() }.into()));
            }
        }
        self
    }

    /// Where it is, in bytes.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The same, with a copy of its text.
    pub fn into_owned(self) -> Chunk<'static> {
        Chunk { text: self.text.into_owned().into(), ..self }
    }
}
