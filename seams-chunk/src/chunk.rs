//! One result.

use std::borrow::Cow;
use std::ops::Range;

use crate::level::Level;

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
    /// What the chunker's [`Size`](crate::Size) gives for it.
    pub size: usize,
    /// The level at which it ended.
    pub cut: Level,
    /// What only a chunk of a document with markup has, or one that holds a page's number or running head.
    pub markup: Option<Box<Markup>>,
}

/// How a chunk of Markdown, HTML or EPUB reads, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Markup {
    /// What a reader sees, which is what was measured. A blank line parts its blocks, and code keeps its lines.
    pub plain: String,
    /// The titles above its first text that is no heading, outermost first.
    pub headings: Vec<String>,
    /// In an EPUB book, the name of the file that its offsets are into.
    pub part: Option<String>,
}

impl Chunk<'_> {
    /// What a reader sees: the text, less any markup.
    pub fn plain(&self) -> &str {
        self.markup.as_ref().map_or(&self.text, |markup| &markup.plain)
    }

    /// The same chunk of plain text, which reads as its `view` does if a page's furniture is blank in that.
    #[inline]
    pub(crate) fn viewed(mut self, view: &str) -> Self {
        if self.text.as_ptr() != view.as_ptr()
            && self.text != view
            && !self.text.split_whitespace().eq(view.split_whitespace())
        {
            let plain = Vec::from_iter(view.split_whitespace()).join(" ");
            self.markup = Some(Markup { plain, headings: Vec::new(), part: None }.into());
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
