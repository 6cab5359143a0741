//! Guesses and oddities, as values that each front end shows in its own way.

use std::fmt;
use std::path::Path;

use encoding_rs::Encoding;

use crate::format::Format;
use crate::layout::Layout;
use crate::lines::{Position, body_start};

/// Something that whoever reads a text should know.
///
/// It displays as a clause with its remedy as a flag, or with `{:#}` as a keyword argument.
/// Whatever it quotes from a file is escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The text is not UTF-8 and does not say what it is, so it is read as this.
    Guessed(&'static Encoding),
    /// The byte order mark says this, which wins over the encoding that was named.
    Marked(&'static Encoding),
    /// The text goes on in another encoding, as when one file is appended to another.
    Mixed(Position, &'static Encoding),
    /// The first byte that is not of the encoding. It and any others are shown as U+FFFD.
    StrayBytes(Position, &'static Encoding),
    /// The text is read as `Layout::Blank`, and looks like this.
    Layout(Layout),
    /// The text is read as plain, and looks like this.
    Markup(Format),
    /// The document defines entities of its own, which are left as they are written.
    Entities,
    /// A book has this in its reading order, which is no page of text.
    Skipped(String),
    /// A notice about one file in a book.
    InPart(String, Box<Notice>),
}

/// An option that would set right what a [`Notice`] or an [`Error`](crate::Error) tells of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Remedy {
    /// When to use it, such as "if so".
    pub condition: &'static str,
    /// `encoding`, `paragraphs` or `as`.
    pub option: &'static str,
    /// Its value, if that is known.
    pub value: Option<&'static str>,
}

impl Notice {
    /// What is odd about reading `text` as plain text with this layout. Only its start is looked at.
    #[doc(hidden)]
    pub fn of_layout(text: impl AsRef<[u8]>, layout: Layout) -> Option<Self> {
        let text = text.as_ref();
        if is_html(text) {
            return Some(Self::Markup(Format::Html));
        }
        let looks_like = (layout == Layout::Blank).then(|| Layout::Auto.resolve(text))?;
        (looks_like != layout).then_some(Self::Layout(looks_like))
    }

    /// What is odd about reading the file at `path` as plain text, by its name. `text` is its start, if known.
    #[doc(hidden)]
    pub fn of_name(path: &Path, text: Option<&[u8]>) -> Option<Self> {
        let format = Format::Auto.resolve(path);
        let marks: &[u8] = match format {
            Format::Markdown => b"#`*[|<>",
            Format::Html => b"<",
            Format::Jsonl => b"{",
            _ => return None,
        };
        text.is_none_or(|text| text.iter().any(|byte| marks.contains(byte))).then_some(Self::Markup(format))
    }

    /// The option to use if the guess is wrong, or the oddity is real.
    fn remedy(&self) -> Option<Remedy> {
        let (condition, option, value) = match self {
            Self::Guessed(_) => ("if that is wrong", "encoding", None),
            Self::StrayBytes(..) => ("if the text is in another encoding", "encoding", None),
            Self::Layout(layout) => ("if so", "paragraphs", Some(layout.name())),
            Self::Markup(format) => ("to read it as such", "as", Some(format.name())),
            _ => return None,
        };
        Some(Remedy { condition, option, value })
    }

    fn cause(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |at: &Position| format!("line {}, column {} (offset {})", at.line, at.column, at.offset);
        match self {
            Self::Guessed(encoding) => write!(f, "not UTF-8, so read as {}", encoding.name()),
            Self::Marked(encoding) => write!(f, "read as {}, as its byte order mark says", encoding.name()),
            Self::Mixed(at, encoding) => {
                write!(f, "{}: the text goes on in {}, and is read so", place(at), encoding.name())
            }
            Self::StrayBytes(at, encoding) => {
                let (place, name) = (place(at), encoding.name());
                write!(f, "{place}: a byte that is not {name}; it and any others are shown as U+FFFD")
            }
            Self::Layout(layout) => write!(f, "this looks like {}", look(*layout)),
            Self::Markup(format) => write!(f, "this is {}, and its markup is split as text", format.title()),
            Self::Entities => f.write_str("the entities that this document defines are not expanded"),
            Self::Skipped(name) => write!(f, "{name:?} is not a page of text, and is left out"),
            Self::InPart(name, notice) => write!(f, "in {name:?}: ").and_then(|()| notice.cause(f)),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause(f)?;
        self.remedy().map_or(Ok(()), |remedy| remedy.append(f))
    }
}

impl Remedy {
    pub(crate) fn append(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { condition, option, value } = self;
        // `as` is a keyword of Python's.
        let keyword = if option == "as" { "format" } else { option };
        match (f.alternate(), value) {
            (false, Some(value)) => write!(f, "; {condition}, use --{option} {value}"),
            (false, None) => write!(f, "; {condition}, use --{option}"),
            (true, Some(value)) => write!(f, "; {condition}, use {keyword}='{value}'"),
            (true, None) => write!(f, "; {condition}, use {keyword}="),
        }
    }
}

fn look(layout: Layout) -> &'static str {
    match layout {
        Layout::Line => "one paragraph a line",
        Layout::Indent => "paragraphs that are marked only by an indent",
        Layout::Double => "double spacing, or lines that end in LF CR or CR CR LF, so that each line is cut",
        Layout::DoubleIndent => "double spacing with indented paragraphs, so that each line is cut",
        Layout::Blank | Layout::Auto => "paragraphs with blank lines between them",
    }
}

/// Whether the first tag, past any XML declaration and comments, is one that starts a page.
fn is_html(text: &[u8]) -> bool {
    let mut rest = text[body_start(text)..text.len().min(Layout::SAMPLE_BYTES)].trim_ascii_start();
    loop {
        let starts =
            |tag: &str| rest.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag.as_bytes()));
        let closer = match () {
            () if starts("<?") => "?>",
            () if starts("<!--") => "-->",
            () => return ["<!doctype html", "<html", "<head>", "<body", "<speak"].into_iter().any(starts),
        };
        let Some(at) = memchr::memmem::find(rest, closer.as_bytes()) else { return false };
        rest = rest[at + closer.len()..].trim_ascii_start();
    }
}
