//! The layouts and their names.

use std::fmt;
use std::str::FromStr;

use seams::{Paragraphs, Splitter};

/// How a text marks its paragraphs. In every layout U+2029 ends one, and a page break does not.
///
/// A splitter reads a [view](Self::view) of the text, in which that is so.
///
/// ```
/// use seams_text::Layout;
///
/// let text = "  \"Who is\nthere? \n  Nobody was.";
/// let view = Layout::Indent.view(text);
/// let sentences = Layout::Indent.splitter(seams::ENGLISH).sentences(&*view);
/// let sentences: Vec<_> = sentences.map(|sentence| &text[sentence.range()]).collect();
/// assert_eq!(sentences, ["\"Who is\nthere?", "Nobody was."]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// With a blank line, so that a single line end is only wrapping.
    Blank,
    /// With any line end.
    Line,
    /// With a blank line, or a line that starts with whitespace.
    Indent,
    /// With two blank lines, since one follows every line. Lines that end in LF CR or CR CR LF are so too.
    Double,
    /// As a typescript does: it is double-spaced, and an indent starts a paragraph too.
    DoubleIndent,
    /// Whichever of the others the text looks like. Until it is [resolved](Self::resolve), it acts as `Blank`.
    #[default]
    Auto,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] =
        &[Self::Blank, Self::Line, Self::Indent, Self::Double, Self::DoubleIndent, Self::Auto];

    /// What options call it, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Line => "line",
            Self::Indent => "indent",
            Self::Double => "double",
            Self::DoubleIndent => "double-indent",
            Self::Auto => "auto",
        }
    }

    /// What ends a paragraph, for a help text.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Blank => "A blank line",
            Self::Line => "Every line end",
            Self::Indent => "An indented line, or a blank one",
            Self::Double => "Two blank lines, in double-spaced text",
            Self::DoubleIndent => "An indented line or two blank ones, in double-spaced text",
            Self::Auto => "Whichever of these each text looks like",
        }
    }

    /// What a splitter must take for a paragraph in this layout's [view](Self::view).
    pub fn in_view(self) -> Paragraphs {
        if self == Self::Line { Paragraphs::Line } else { Paragraphs::Blank }
    }

    /// `splitter`, set to read this layout's [view](Self::view).
    pub fn splitter(self, splitter: Splitter<'_>) -> Splitter<'_> {
        splitter.with_paragraphs(self.in_view())
    }

    /// How many line ends make a paragraph break.
    #[inline]
    pub(super) fn line_ends_in_break(self) -> u8 {
        match self {
            Self::Line => 1,
            Self::Blank | Self::Indent | Self::Auto => 2,
            Self::Double | Self::DoubleIndent => 3,
        }
    }

    /// Whether an indent stands for the last of those line ends.
    #[inline]
    pub(super) fn counts_indents(self) -> bool {
        matches!(self, Self::Indent | Self::DoubleIndent)
    }
}

impl From<Paragraphs> for Layout {
    fn from(paragraphs: Paragraphs) -> Self {
        if paragraphs == Paragraphs::Line { Self::Line } else { Self::Blank }
    }
}

impl FromStr for Layout {
    type Err = UnknownLayout;

    fn from_str(name: &str) -> Result<Self, UnknownLayout> {
        let found = Self::ALL.iter().find(|layout| layout.name() == name);
        found.copied().ok_or_else(|| UnknownLayout(name.to_owned()))
    }
}

/// A name that no [`Layout`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLayout(String);

impl fmt::Display for UnknownLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Layout::ALL.iter().map(|layout| format!("'{}'", layout.name())).collect();
        write!(f, "paragraphs must be {}, not '{}'", names.join(" or "), self.0.escape_debug())
    }
}

impl std::error::Error for UnknownLayout {}
