//! The files of a spec, and places in them.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::id::id;

/// The names and texts of the built-in specs.
pub const BUILT_IN: [(&str, &str); 3] = [
    ("classic", include_str!("../specs/classic.toml")),
    ("english", include_str!("../specs/english.toml")),
    ("english-fine", include_str!("../specs/english-fine.toml")),
];

/// The most bytes in one file of a spec.
pub const MAX_BYTES: usize = 1 << 20;

id! {
    /// One of a spec's files. The one that was asked for is first, then each that it extends.
    SourceId;
}

/// One file of a spec.
#[derive(Clone, Debug)]
pub struct Source {
    /// What diagnostics call it.
    pub name: String,
    /// Where it is, unless it is built in or was given as text.
    pub path: Option<PathBuf>,
    /// Its text, less any byte order mark.
    pub text: String,
}

impl Source {
    pub(crate) fn from_text(name: &str, text: &str) -> Self {
        Self { name: name.into(), path: None, text: text.strip_prefix('\u{FEFF}').unwrap_or(text).into() }
    }

    /// Opens a built-in spec by its name, or else a file by its path from `folder`.
    pub(crate) fn open(folder: &Path, name_or_path: &Path) -> io::Result<Self> {
        if let Some((name, text)) = BUILT_IN.iter().find(|(name, _)| name_or_path.as_os_str() == *name) {
            return Ok(Self::from_text(&format!("{name}.toml (built in)"), text));
        }
        let path = folder.join(name_or_path);
        let mut bytes = Vec::new();
        File::open(&path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "a spec file may have at most 1 MiB"));
        }
        let text = str::from_utf8(&bytes).map_err(|error| not_utf8(&bytes[..error.valid_up_to()]))?;
        let source = Self::from_text(&path.display().to_string(), text);
        Ok(Self { path: Some(path), ..source })
    }

    /// The line and column of a byte offset, both from 1. Columns count characters.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

fn not_utf8(valid: &[u8]) -> io::Error {
    let line = valid.split(|&byte| byte == b'\n').count();
    io::Error::new(io::ErrorKind::InvalidData, format!("line {line} is not UTF-8; save the spec as UTF-8"))
}

/// A stretch of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub source: SourceId,
    /// The offset of its first byte.
    pub start: usize,
    /// The offset past its last.
    pub end: usize,
}

impl Span {
    pub(crate) fn new(source: SourceId, range: Range<usize>) -> Self {
        Self { source, start: range.start, end: range.end }
    }

    /// Its bytes.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// A string of a spec, and where it was written.
#[derive(Clone, Debug)]
pub struct Text {
    /// The string, with TOML's escapes undone.
    pub value: String,
    /// Where it stands, quotes included.
    pub span: Span,
    /// Where its first character stands, unless escapes put the two out of step.
    pub(crate) verbatim_at: Option<usize>,
}

impl Text {
    /// Where a part of the string stands, or all of it if that cannot be told.
    pub(crate) fn part(&self, range: Range<usize>) -> Span {
        let shifted = |at: usize| Span::new(self.span.source, at + range.start..at + range.end);
        self.verbatim_at.map_or(self.span, shifted)
    }
}
