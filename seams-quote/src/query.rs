//! The typed form of a request.

use std::{fmt, iter};

use serde::{Deserialize, Serialize};

/// The most characters in a request or a search phrase.
pub const MAX_REQUEST: usize = 2_000;

/// The most queries in one, itself included.
pub(crate) const MOST_PARTS: usize = 100;

/// The most passages that one part of a query may hand to another.
pub(crate) const MOST_PASSAGES: usize = 50_000;

/// The most headings among which a section is looked for. So many take some 200 MB.
pub(crate) const MOST_HEADINGS: usize = 500_000;

/// What to quote. In JSON the variant is the field `mode`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "mode", rename_all = "snake_case", deny_unknown_fields)]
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
        /// Such as "methods" or "chapter 3". "Page 171" is that page, where pages are marked.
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
    /// Some of a phrase's matches by number, both ends included. The first is 1 and the last is -1.
    Match {
        /// The phrase, as for a search.
        text: String,
        /// The first match to give.
        from: i64,
        /// The last match to give.
        to: i64,
        /// Whether a match may not begin or end inside a word.
        #[serde(default)]
        whole_words: bool,
    },
    /// A phrase's matches just after or just before a cursor.
    NextMatch {
        /// The phrase, as for a search.
        text: String,
        /// How many to give: positive for the next, negative for the previous.
        by: i64,
        /// Whether a match may not begin or end inside a word.
        #[serde(default)]
        whole_words: bool,
    },
    /// The sentences that hold a quotation, or else the passages that are nearest to it.
    Check {
        /// The quotation.
        text: String,
        /// Who is supposed to say it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        speaker: Option<String>,
    },
    /// Turns of speech by number, without their tags. The first is 1 and the last is -1.
    Speech {
        /// Only those of the character with this name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        speaker: Option<String>,
        /// Only those that hold this phrase.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        /// The first one to give.
        from: i64,
        /// The last one to give.
        to: i64,
    },
    /// Every unit that begins with a phrase, or that ends with it.
    Edge {
        /// What is looked at.
        unit: Unit,
        /// The phrase. Marks beside it do not count.
        text: String,
        /// Whether it is at the end.
        #[serde(default)]
        at_end: bool,
    },
    /// Sections by their order, each as a passage of its own. The first is 1 and the last is -1.
    Sections {
        /// Such as "chapter" or "part". With "heading", every section counts, whatever its rank.
        kind: String,
        /// The first one to give.
        from: i64,
        /// The last one to give.
        to: i64,
    },
    /// Every unit, each as a passage of its own.
    Each {
        /// What is counted.
        unit: Unit,
    },
    /// What was last shown, as a cursor tells.
    Here,
    /// A query that is put to a part of the document. A section's headings are not counted among its
    /// sentences or paragraphs.
    Within {
        /// What to quote.
        query: Box<Query>,
        /// The part. With `full`, it is the document without its headings and title.
        scope: Box<Query>,
        /// Whether to ask each passage of the scope in turn, and not all of them as one.
        #[serde(default)]
        each: bool,
    },
    /// From the start of one passage to the end of another.
    Range {
        /// Where it begins; by default, at the start of the text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        start: Option<Box<Query>>,
        /// Where it ends; by default, at the end of the text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        end: Option<Box<Query>>,
    },
    /// Everything before a passage.
    Before {
        /// The passage.
        of: Box<Query>,
    },
    /// Everything after a passage.
    After {
        /// The passage.
        of: Box<Query>,
    },
    /// The units near each passage or match. Those that hold it are 0, the one before is -1, and the one after
    /// is 1.
    Around {
        /// The passages or matches.
        of: Box<Query>,
        /// What is counted.
        unit: Unit,
        /// The first one to give.
        from: i64,
        /// The last one to give.
        to: i64,
    },
    /// The section that holds each passage or match.
    SectionOf {
        /// The passages or matches.
        of: Box<Query>,
        /// Such as "chapter". With "section", it is the smallest of any kind.
        kind: String,
    },
    /// The passages of several queries, in the document's order.
    Several {
        /// What to quote.
        queries: Vec<Query>,
    },
}

impl Query {
    pub(crate) fn in_scope(self, scope: Option<&Self>) -> Self {
        let Some(scope) = scope else { return self };
        Self::Within { query: self.into(), scope: scope.clone().into(), each: false }
    }

    /// The queries that this one is made of.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Within { query, scope, .. } => vec![query, scope],
            Self::Range { start, end } => start.iter().chain(end).map(|end| &**end).collect(),
            Self::Before { of }
            | Self::After { of }
            | Self::Around { of, .. }
            | Self::SectionOf { of, .. } => {
                vec![of]
            }
            Self::Several { queries } => queries.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Within { query, scope, .. } => vec![query, scope],
            Self::Range { start, end } => start.iter_mut().chain(end).map(|end| &mut **end).collect(),
            Self::Before { of }
            | Self::After { of }
            | Self::Around { of, .. }
            | Self::SectionOf { of, .. } => vec![of],
            Self::Several { queries } => queries.iter_mut().collect(),
            _ => Vec::new(),
        }
    }

    /// Makes a search one for whole words: these, or else its own.
    pub(crate) fn seek_whole(&mut self, words: Option<&str>) {
        if let Self::Search { text, all } = self {
            *self =
                Self::Match { text: text.clone(), from: 1, to: if *all { -1 } else { 1 }, whole_words: true };
        }
        if let Self::Match { text, whole_words, .. } | Self::NextMatch { text, whole_words, .. } = self {
            *whole_words = true;
            *text = words.unwrap_or(text).to_owned();
        }
    }

    /// What it leaves out, if it is all that stands before and after one passage.
    pub(crate) fn left_out(&self) -> Option<&Self> {
        match self.parts()[..] {
            [Self::Before { of }, Self::After { of: same }]
                if of == same && matches!(self, Self::Several { .. }) =>
            {
                Some(of)
            }
            _ => None,
        }
    }

    /// This query and all that it is made of, at any depth.
    pub(crate) fn tree(&self) -> impl Iterator<Item = &Self> {
        let mut unseen = vec![self];
        iter::from_fn(move || unseen.pop().inspect(|query| unseen.extend(query.parts())))
    }

    /// What this query itself counts.
    pub(crate) fn unit(&self) -> Option<Unit> {
        match *self {
            Self::Slice { unit, .. }
            | Self::Middle { unit }
            | Self::Step { unit, .. }
            | Self::Each { unit }
            | Self::Edge { unit, .. }
            | Self::Around { unit, .. } => Some(unit),
            _ => None,
        }
    }

    /// The same, with sentences in place of its lines.
    pub(crate) fn by_sentences(mut self) -> Self {
        for part in self.parts_mut() {
            *part = part.clone().by_sentences();
        }
        if let Self::Slice { unit: unit @ Unit::Line, .. }
        | Self::Middle { unit: unit @ Unit::Line }
        | Self::Step { unit: unit @ Unit::Line, .. }
        | Self::Each { unit: unit @ Unit::Line }
        | Self::Edge { unit: unit @ Unit::Line, .. }
        | Self::Around { unit: unit @ Unit::Line, .. } = &mut self
        {
            *unit = Unit::Sentence;
        }
        self
    }

    /// The words that this query itself looks for.
    pub(crate) fn phrase(&self) -> Option<&str> {
        match self {
            Self::Search { text, .. }
            | Self::Match { text, .. }
            | Self::NextMatch { text, .. }
            | Self::Check { text, .. } => Some(text),
            _ => None,
        }
    }

    pub(crate) fn is_every_match(&self) -> bool {
        match self {
            Self::Several { queries } => queries.iter().all(Self::is_every_match),
            _ => matches!(self, Self::Search { all: true, .. } | Self::Match { from: 1, to: -1, .. }),
        }
    }

    /// Whether its answer is the matches of a phrase, perhaps in a part of the document.
    pub(crate) fn is_search(&self) -> bool {
        match self {
            Self::Within { query, .. } => query.is_search(),
            _ => self.phrase().is_some(),
        }
    }
}

/// What a position counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// A run of anything but whitespace.
    Word,
    /// A line without its line end. Blank lines count, as in an editor. In an EPUB or Word file it is a sentence.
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
