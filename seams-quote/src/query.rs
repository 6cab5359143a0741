//! The typed form of a request.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What to quote. In JSON the variant is the field `mode`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "mode", rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Query {
    /// A run of units, both ends included. The first is 1 and the last is -1.
    Slice {
        /// What is counted.
        unit: Unit,
        /// The first one to give.
        from: i64,
        /// The last one to give.
        to: i64,
    },
    /// The middle unit; of two, the earlier.
    Middle {
        /// What is counted.
        unit: Unit,
    },
    /// The units just after or just before a cursor.
    Step {
        /// What is counted.
        unit: Unit,
        /// How many to give: positive for the next, negative for the previous.
        by: i64,
    },
    /// A heading and all that stands under it.
    Section {
        /// Such as "methods" or "chapter 3".
        name: String,
    },
    /// The sentences that hold a phrase.
    Search {
        /// The phrase. Case, line wraps, marks of emphasis and the shape of quotes and dashes do not count.
        text: String,
        /// Whether to give every match, or only the first.
        #[serde(default)]
        all: bool,
    },
    /// Counts of words, lines, sentences, paragraphs and more.
    Stats,
    /// The whole text.
    Full,
}

/// What a position counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// A run of anything but whitespace.
    Word,
    /// A line without its line end. Blank lines count, as in an editor.
    Line,
    /// A sentence, as the splitter gives it.
    Sentence,
    /// The text between two paragraph breaks.
    Paragraph,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Word => "word",
            Self::Line => "line",
            Self::Sentence => "sentence",
            Self::Paragraph => "paragraph",
        })
    }
}
