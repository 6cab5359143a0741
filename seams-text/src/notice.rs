//! Guesses and oddities, as values that each front end shows in its own way.

use std::fmt;

use encoding_rs::Encoding;

use crate::lines::Position;

/// Something that whoever reads a text should know.
///
/// It displays as a clause, with any option as a flag, or with `{:#}` as a keyword argument.
/// Whatever it quotes from a file is escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The text is not UTF-8 and does not say what it is, so it is read as this.
    Guessed(&'static Encoding),
    /// The byte order mark says this, which wins over the encoding that was named.
    Marked(&'static Encoding),
    /// The first byte that is not of the encoding. It and any others are shown as U+FFFD.
    StrayBytes(Position, &'static Encoding),
    /// The document defines entities of its own, which are left as they are written.
    Entities,
    /// A book has this in its reading order, which is no page of text.
    Skipped(String),
    /// A notice about one file in a book.
    InPart(String, Box<Notice>),
}

impl Notice {
    /// When to name the encoding.
    fn doubt(&self) -> Option<&'static str> {
        match self {
            Self::Guessed(_) => Some("if that is wrong"),
            Self::StrayBytes(..) => Some("if the text is in another encoding"),
            _ => None,
        }
    }

    fn cause(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guessed(encoding) => write!(f, "not UTF-8, so read as {}", encoding.name()),
            Self::Marked(encoding) => write!(f, "read as {}, as its byte order mark says", encoding.name()),
            Self::StrayBytes(Position { line, column, offset, .. }, encoding) => {
                write!(f, "line {line}, column {column} (offset {offset}): ")?;
                write!(f, "a byte that is not {}; it and any others are shown as U+FFFD", encoding.name())
            }
            Self::Entities => f.write_str("the entities that this document defines are not expanded"),
            Self::Skipped(name) => write!(f, "{name:?} is not a page of text, and is left out"),
            Self::InPart(name, notice) => write!(f, "in {name:?}: ").and_then(|()| notice.cause(f)),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause(f)?;
        let option = encoding_option(f);
        self.doubt().map_or(Ok(()), |doubt| write!(f, "; {doubt}, use {option}"))
    }
}

pub(crate) fn encoding_option(f: &fmt::Formatter<'_>) -> &'static str {
    if f.alternate() { "encoding=" } else { "--encoding" }
}
