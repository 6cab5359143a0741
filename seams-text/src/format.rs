//! The kinds of file that text comes in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// What to read an input as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, of which every character counts. An EPUB book is still known by its first bytes.
    #[default]
    Text,
    /// CommonMark, with tables, footnotes, task lists, maths and front matter.
    Markdown,
    /// HTML, XHTML or SSML.
    Html,
    /// An EPUB book.
    Epub,
    /// A Word document.
    Docx,
    /// SubRip or WebVTT.
    Subtitles,
    /// A JSON object a line, each with a text in one of its fields.
    Jsonl,
    /// Whichever the file's name says. Until it is [resolved](Self::resolve), it acts as `Text`.
    Auto,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Text,
        Self::Markdown,
        Self::Html,
        Self::Epub,
        Self::Docx,
        Self::Subtitles,
        Self::Jsonl,
    ];

    /// What options call it, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Markdown => "markdown",
            Self::Html => "html",
            Self::Epub => "epub",
            Self::Docx => "docx",
            Self::Subtitles => "subtitles",
            Self::Jsonl => "jsonl",
            Self::Auto => "auto",
        }
    }

    /// What people call it.
    #[doc(hidden)]
    pub fn title(self) -> &'static str {
        match self {
            Self::Text => "plain text",
            Self::Markdown => "Markdown",
            Self::Html => "HTML",
            Self::Epub => "an EPUB book",
            Self::Docx => "a Word document",
            Self::Subtitles => "subtitles",
            Self::Jsonl => "JSON lines",
            Self::Auto => "whichever each file's extension says",
        }
    }

    /// This format or, for `Auto`, the one that the extension of `path` says, before any `.gz` or `.zst`.
    #[must_use]
    pub fn resolve(self, path: &Path) -> Self {
        if self != Self::Auto {
            return self;
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let name = [".gz", ".zst"].iter().find_map(|packed| name.strip_suffix(packed)).unwrap_or(&name);
        match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "md" | "markdown" | "mdown" | "mkd" => Self::Markdown,
            "html" | "htm" | "xhtml" | "xht" | "ssml" => Self::Html,
            "epub" => Self::Epub,
            "docx" => Self::Docx,
            "srt" | "vtt" => Self::Subtitles,
            "jsonl" | "ndjson" => Self::Jsonl,
            _ => Self::Text,
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let found = Self::ALL.iter().find(|format| format.name() == name);
        found.copied().ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

/// A name that no [`Format`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownFormat(String);

impl fmt::Display for UnknownFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Format::ALL.iter().map(|format| format!("'{}'", format.name())).collect();
        write!(f, "the format must be {}, not '{}'", names.join(" or "), self.0.escape_debug())
    }
}

impl std::error::Error for UnknownFormat {}
