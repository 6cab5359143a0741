//! Reads gold in each of its formats.

use serde::Deserialize;

use super::conllu;
use super::document::{Document, GoldError};

/// A way to write down where sentences end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoldFormat {
    /// A sentence a line, and a blank line between paragraphs.
    Lines,
    /// A treebank of Universal Dependencies.
    Conllu,
    /// An object a line, with a `text` and the byte offsets at which its sentences end, `ends`.
    Jsonl,
}

impl GoldFormat {
    /// Goes by the first line that is neither blank nor a comment.
    pub(crate) fn of(text: &str) -> Self {
        let has_comments = lines(text).next().is_some_and(|line| line.starts_with('#'));
        match lines(text).find(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            Some(line) if conllu::is_token(line) => Self::Conllu,
            Some(line) if line.starts_with("1\t") && has_comments => Self::Conllu,
            Some(line) if line.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"')) => {
                Self::Jsonl
            }
            _ => Self::Lines,
        }
    }
}

/// Texts whose sentences are known.
#[derive(Clone, Debug)]
pub struct Gold(pub(crate) Vec<Document>);

impl Gold {
    /// Reads a file's text in `format`, or else in the one that it looks like.
    ///
    /// `separator` is put between the sentences of [`GoldFormat::Lines`]. The others say what is there.
    ///
    /// # Errors
    /// The first line that is not of the format.
    pub fn read(text: &str, format: Option<GoldFormat>, separator: &str) -> Result<Self, GoldError> {
        let lines: Vec<(usize, &str)> = (1..).zip(lines(text)).collect();
        Ok(Self(match format.unwrap_or_else(|| GoldFormat::of(text)) {
            GoldFormat::Lines => vec![read_lines(&lines, separator)],
            GoldFormat::Conllu => conllu::read(&lines)?,
            GoldFormat::Jsonl => {
                let records = lines.iter().filter(|(_, line)| !line.trim().is_empty());
                records.map(|&(number, line)| read_record(number, line)).collect::<Result<_, _>>()?
            }
        }))
    }

    /// The start of its text, by which to tell its language.
    pub fn sample(&self) -> String {
        self.0.iter().flat_map(|document| document.text.chars().chain(['\n'])).take(64 << 10).collect()
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    seams_text::lines(text).map(|line| &text[line])
}

fn read_lines(lines: &[(usize, &str)], separator: &str) -> Document {
    let mut document = Document::default();
    for &(number, line) in lines {
        match line.trim() {
            "" => document.end_paragraph(),
            sentence => document.push(sentence, number, separator),
        }
    }
    document
}

fn read_record(number: usize, line: &str) -> Result<Document, GoldError> {
    #[derive(Deserialize)]
    struct Record {
        text: String,
        ends: Vec<usize>,
    }

    let Record { text, ends } = serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace("line 1 column", "column");
        GoldError::new(
            number,
            format_args!("this is not an object with a `text` and its `ends`: {cause:.200}"),
        )
    })?;
    // Some corpora count the space after a sentence as part of it.
    let trimmed = |end: usize| match text.get(..end) {
        Some(before) => Ok((before.trim_end().len(), number)),
        None => Err(GoldError::new(
            number,
            format_args!("{end} is no end of a character; `ends` count bytes of UTF-8"),
        )),
    };
    let mut ends = ends.into_iter().chain([text.len()]).map(trimmed).collect::<Result<Vec<_>, _>>()?;
    ends.retain(|&(end, _)| end > 0);
    ends.sort_unstable();
    ends.dedup();
    Ok(Document { text, ends })
}
