//! Cuts an input into lots of whole records.

use std::borrow::Cow;
use std::mem;

use memchr::{memchr2, memrchr2};

use super::fault::{BadRecord, Cause};
use super::field::{others, text_of};
use crate::choice::{Choice, Rules};
use crate::error::Error;
use crate::language::{Finding, Language};
use crate::layout::Layout;
use crate::lines::{SAMPLE_BYTES, body_start, line_ends, lines_from};
use crate::notice::Notice;
use crate::read::{Input, Reader, mended};

/// About how much of a file goes into one lot.
const LOT_BYTES: usize = 256 << 10;
/// The longest record. A whole novel is a few megabytes.
const RECORD_LIMIT: usize = 64 << 20;

/// The records of an input, a [`Lot`] at a time, so that several threads can parse them.
///
/// ```
/// use seams_text::{Input, Options, Records};
///
/// let input = Input::pipe(&b"{\"text\": \"One.\"}\n[]\n"[..], Options::default())?;
/// let lot = Records::new(input)?.next().unwrap()?;
/// let mut texts = lot.texts("text");
/// assert_eq!(texts.next(), Some(Ok((1, "One.".into()))));
/// assert_eq!(texts.next().unwrap().unwrap_err().record, 2);
/// # Ok::<(), seams_text::Error>(())
/// ```
#[derive(Debug)]
pub struct Records<'a> {
    reader: Reader<'a>,
    has_more: bool,
    layout: Layout,
    /// That of the first records, once it is known.
    language: Language,
    unread: String,
    lines: u64,
    /// Whether the last lot ended in a CR, whose LF may start the next.
    is_after_return: bool,
    /// Why no more can be read. It waits for the whole records before it.
    failure: Option<Error>,
}

/// Some whole records.
#[derive(Clone, Debug)]
pub struct Lot {
    lines: String,
    first: u64,
    /// Whether the first is over the limit, so that its start has been dropped.
    starts_too_long: bool,
    layout: Layout,
    language: Language,
    /// What was noticed in decoding the input, since the lot before.
    pub notices: Vec<Notice>,
}

/// One record of JSON lines.
#[derive(Clone, Debug)]
pub struct Record<'l> {
    /// Its line, from 1.
    pub number: u64,
    /// Its text.
    pub text: Cow<'l, str>,
    line: &'l str,
    field: &'l str,
}

impl Record<'_> {
    /// Its other fields, just as they are written, as a JSON object. Python's `NaN` and `Infinity` are `null`.
    pub fn others(&self) -> String {
        others(self.line, self.field)
    }
}

impl<'a> Records<'a> {
    /// The records of `input`.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, is a book, or is JSON of another shape.
    pub fn new(input: Input<'a>) -> Result<Self, Error> {
        if input.format().is_archive() {
            return Err(Error::NotText { kind: input.format().title(), advice: "it has no records" });
        }
        let (Input { mut reader, options, .. }, mut unread) = (input, String::new());
        let wanted = if reader.is_late() { 1 } else { SAMPLE_BYTES };
        let has_more = reader.fill(&mut unread, wanted)?;
        let first = unread[body_start(&unread)..].trim_start();
        if first.starts_with('[')
            || first.strip_prefix('{').is_some_and(|it| it.trim_start_matches(' ').starts_with(['\n', '\r']))
        {
            return Err(Error::NotLines);
        }
        let (layout, language) = (options.paragraphs, Language::ENGLISH);
        Ok(Self {
            reader,
            has_more,
            layout,
            language,
            unread,
            lines: 0,
            is_after_return: false,
            failure: None,
        })
    }

    /// Finds the language of the first records, which then serves for any record that is too short to tell.
    #[must_use]
    pub fn with_language_of(mut self, field: &str) -> Self {
        let sample = &self.unread[..self.unread.floor_char_boundary(SAMPLE_BYTES)];
        let texts = lines_from(sample.as_bytes(), body_start(sample))
            .filter_map(|it| text_of(&sample[it], field).ok());
        self.language =
            Finding::of(&Vec::from_iter(texts).join("\n")).map_or(self.language, |it| it.language);
        self
    }

    pub(crate) fn is_held(&self) -> bool {
        !self.has_more
    }

    fn read(&mut self) {
        let result = self.reader.read(&mut self.unread);
        if result.is_err() {
            self.unread.truncate(last_line_start(self.unread.as_bytes()));
        }
        self.has_more = matches!(result, Ok(true));
        self.failure = result.err();
    }

    /// Reads as far as the end of the first line, and says whether that is over the limit.
    fn read_first(&mut self) -> bool {
        let (mut searched, mut is_too_long) = (0, false);
        loop {
            if !self.unread.is_empty()
                && mem::take(&mut self.is_after_return)
                && self.unread.starts_with('\n')
            {
                self.unread.remove(0);
            }
            if !self.has_more || memchr2(b'\n', b'\r', &self.unread.as_bytes()[searched..]).is_some() {
                return is_too_long;
            } else if self.unread.len() > RECORD_LIMIT {
                (self.unread, is_too_long) = ("{".into(), true);
            }
            searched = self.unread.len();
            self.read();
        }
    }
}

fn last_line_start(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)
}

impl Iterator for Records<'_> {
    type Item = Result<Lot, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let starts_too_long = self.read_first();
        // A pipe's records are given as soon as they are whole.
        while self.has_more && self.unread.len() < LOT_BYTES && !self.reader.is_pipe() {
            self.read();
        }
        let end = if self.has_more { last_line_start(self.unread.as_bytes()) } else { self.unread.len() };
        if end == 0 {
            return self.failure.take().map(Err);
        }
        let rest = self.unread.split_off(end);
        let mut lines = mem::replace(&mut self.unread, rest);
        // A control character would be a fault in JSON, and offsets are into each record's own text.
        if let Cow::Owned(shown) = mended(&lines, self.reader.has_strays) {
            lines = shown;
        }
        let (first, notices) = (self.lines + 1, mem::take(&mut self.reader.notices));
        self.lines += line_ends(&lines, 0..lines.len()) as u64;
        self.is_after_return = lines.ends_with('\r');
        Some(Ok(Lot { lines, first, starts_too_long, layout: self.layout, language: self.language, notices }))
    }
}

impl Lot {
    /// The number and text of each record. Blank lines are passed over.
    ///
    /// `field` is a key or else, as in `meta.body`, a path of keys.
    pub fn texts<'l>(
        &'l self,
        field: &'l str,
    ) -> impl Iterator<Item = Result<(u64, Cow<'l, str>), BadRecord>> {
        self.records(field).map(|record| record.map(|record| (record.number, record.text)))
    }

    /// The same, with the rest of each record.
    pub fn records<'l>(&'l self, field: &'l str) -> impl Iterator<Item = Result<Record<'l>, BadRecord>> {
        (self.first..).zip(lines_from(self.lines.as_bytes(), 0)).filter_map(move |(record, line)| {
            // Files that are joined keep their marks.
            let line = self.lines[line].trim_start_matches('\u{FEFF}');
            let text = match () {
                () if self.starts_too_long && record == self.first => Err(Cause::TooLong(RECORD_LIMIT)),
                () if line.trim_ascii().is_empty() => return None,
                () => text_of(line, field),
            };
            Some(
                text.map(|text| Record { number: record, text, line, field })
                    .map_err(|cause| BadRecord::new(record, cause)),
            )
        })
    }

    /// How to split the text of one of its records.
    pub fn choose<'t>(&self, text: &str, rules: Rules<'t>) -> Choice<'t> {
        rules.choose_or(text, self.layout, self.language)
    }
}
