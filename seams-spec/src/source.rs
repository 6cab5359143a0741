//! The files of a spec, and places in them.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::PathBuf;

use crate::id::id;

/// What follows the name of a built-in spec in diagnostics, and in stored chains.
const BUILT_IN: &str = ".toml (built in)";

/// The most bytes in one file of a spec.
pub const MAX_BYTES: usize = 1 << 20;

id! {
    /// One of a spec's files.
    SourceId;
}

impl SourceId {
    /// The one that was asked for.
    pub const TOP: Self = Self::new(0);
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
    /// The files that it names, in order.
    pub(crate) needs: Vec<SourceId>,
}

impl Source {
    pub(crate) fn from_text(name: &str, text: &str) -> Self {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text).into();
        Self { name: name.into(), path: None, text, needs: vec![] }
    }

    pub(crate) fn built_in(name: &str, text: &str) -> Self {
        Self::from_text(&format!("{name}{BUILT_IN}"), text)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.path.is_none() && self.name.ends_with(BUILT_IN)
    }

    /// Whether it is a built-in spec that is there only to be extended.
    pub(crate) fn is_base(&self) -> bool {
        self.name.strip_suffix(BUILT_IN).and_then(crate::built_in::find).is_some_and(|spec| spec.is_base)
    }

    pub(crate) fn open(path: PathBuf) -> io::Result<Self> {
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

    /// Whether `part` lies within it.
    pub fn holds(self, part: Self) -> bool {
        self.source == part.source && self.start <= part.start && part.end <= self.end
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
