//! The kinds of file that text comes in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// What to read an input as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Plain text, of which every character counts. An archive, as an EPUB book is, is still known by its first bytes.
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
    /// Whichever a file's name says, or else its first bytes.
    #[default]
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
    pub fn title(self) -> &'static str {
        match self {
            Self::Text => "plain text",
            Self::Markdown => "Markdown",
            Self::Html => "HTML",
            Self::Epub => "an EPUB book",
            Self::Docx => "a Word document",
            Self::Subtitles => "subtitles",
            Self::Jsonl => "JSON lines",
            Self::Auto => "whichever each file's extension or first bytes say",
        }
    }

    /// This format or, for `Auto`, the one that the extension of `path` says, or else `Text`.
    #[must_use]
    pub fn resolve(self, path: &Path) -> Self {
        if self == Self::Auto { Self::of_name(path).unwrap_or(Self::Text) } else { self }
    }

    /// The markup that the [`extension`] of `path` names.
    pub fn of_name(path: &Path) -> Option<Self> {
        Some(match &*extension(path) {
            "md" | "markdown" | "mdown" | "mkd" | "mdx" => Self::Markdown,
            "html" | "htm" | "xhtml" | "xht" | "ssml" => Self::Html,
            "epub" => Self::Epub,
            "docx" => Self::Docx,
            "srt" | "vtt" => Self::Subtitles,
            "jsonl" | "ndjson" => Self::Jsonl,
            _ => return None,
        })
    }

    pub(crate) fn is_archive(self) -> bool {
        matches!(self, Self::Epub | Self::Docx)
    }
}

/// The extension of a file's name in lower case, before any `.gz` or `.zst`. It is empty if there is none.
pub fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let name = [".gz", ".zst"].iter().find_map(|packed| name.strip_suffix(packed)).unwrap_or(&name);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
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
