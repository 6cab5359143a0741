//! Reads JSON lines, as training corpora come: an object a line, with a text in one of its fields.

use std::borrow::Cow;
use std::{fmt, mem};

use memchr::{memchr, memchr_iter, memrchr};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::error::Error;
use crate::lines::body_start;
use crate::notice::Notice;
use crate::read::{Input, Reader};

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
    /// `None` once all is in `unread`.
    reader: Option<Reader<'a>>,
    /// A pipe's records are given as soon as they are whole.
    least: usize,
    unread: Vec<u8>,
    lines: u64,
    notices: Vec<Notice>,
    /// Why no more can be read. It waits for the whole records before it.
    failure: Option<Error>,
}

/// Some whole records.
#[derive(Clone, Debug)]
pub struct Lot {
    lines: Vec<u8>,
    first: u64,
    /// Whether the first is over the limit, so that its start has been dropped.
    starts_too_long: bool,
    /// What was noticed in decoding the input, since the lot before.
    pub notices: Vec<Notice>,
}

/// A record that has no text to give.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadRecord {
    /// Its number, which is that of its line, from 1.
    pub record: u64,
    cause: String,
}

impl<'a> Records<'a> {
    /// The records of `input`.
    ///
    /// # Errors
    ///
    /// If the input is a book.
    pub fn new(input: Input<'a>) -> Result<Self, Error> {
        let (reader, least, whole) = match input {
            Input::Large(reader) => (Some(reader), LOT_BYTES, Default::default()),
            Input::Pipe(reader) => (Some(reader), 0, Default::default()),
            whole => (None, LOT_BYTES, whole.decode(usize::MAX)?),
        };
        Ok(Self { reader, least, unread: whole.bytes, lines: 0, notices: whole.notices, failure: None })
    }

    fn read(&mut self) {
        let Some(reader) = &mut self.reader else { return };
        let result = reader.read(&mut self.unread);
        self.notices.extend(reader.take_notices());
        if result.is_err() {
            self.unread.truncate(memrchr(b'\n', &self.unread).map_or(0, |at| at + 1));
        }
        self.reader.take_if(|_| !matches!(result, Ok(true)));
        self.failure = result.err();
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Lot, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut searched, mut starts_too_long) = (0, false);
        let first_end = loop {
            if let Some(at) = memchr(b'\n', &self.unread[searched.min(self.unread.len())..]) {
                break searched + at + 1;
            } else if self.reader.is_none() {
                break self.unread.len();
            } else if self.unread.len() > RECORD_LIMIT {
                self.unread.truncate(1);
                starts_too_long = true;
            }
            searched = self.unread.len();
            self.read();
        };
        while self.unread.len() < self.least && self.reader.is_some() {
            self.read();
        }
        let near = &self.unread[..self.unread.len().min(LOT_BYTES)];
        let end = first_end.max(memrchr(b'\n', near).map_or(0, |at| at + 1));
        if end == 0 {
            return self.failure.take().map(Err);
        }
        let (lines, first) = (self.unread.drain(..end).collect::<Vec<_>>(), self.lines + 1);
        self.lines += memchr_iter(b'\n', &lines).count() as u64;
        Some(Ok(Lot { lines, first, starts_too_long, notices: mem::take(&mut self.notices) }))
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
        let mut start = 0;
        let ends = memchr_iter(b'\n', &self.lines).chain([self.lines.len()]);
        let lines = ends.map(move |end| &self.lines[mem::replace(&mut start, end + 1)..end]);
        (self.first..).zip(lines).filter_map(move |(record, line)| {
            // Files that are joined keep their marks.
            let line = &line[body_start(line)..];
            let text = match () {
                () if self.starts_too_long && record == self.first => {
                    Err(format!("it is longer than the limit of {} MiB", RECORD_LIMIT >> 20))
                }
                () if line.trim_ascii().is_empty() => return None,
                () => text_of(line, field),
            };
            Some(text.map(|text| (record, text)).map_err(|cause| BadRecord { record, cause }))
        })
    }
}

fn text_of<'l>(line: &'l [u8], field: &str) -> Result<Cow<'l, str>, String> {
    let mut json = serde_json::Deserializer::from_slice(line);
    let found = Field(field).deserialize(&mut json).and_then(|found| json.end().map(|()| found));
    let found = found.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        // The message may quote a whole string, which it has escaped.
        format!("{} at column {}", &cause[..cause.floor_char_boundary(200)], error.column())
    })?;
    found.ok_or_else(|| format!("it has no field {field:?}"))
}

/// Picks one field out of an object, and builds nothing of the rest.
struct Field<'f>(&'f str);

impl<'de> DeserializeSeed<'de> for Field<'_> {
    type Value = Option<Cow<'de, str>>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Field<'_> {
    type Value = Option<Cow<'de, str>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        while let Some(Text(key)) = object.next_key()? {
            match self.0.strip_prefix(&*key).map(|rest| (rest.is_empty(), rest.strip_prefix('.'))) {
                Some((true, _)) => found = Some(object.next_value::<Text<'de>>()?.0),
                Some((_, Some(inner))) => found = found.or(object.next_value_seed(Field(inner))?),
                _ => drop(object.next_value::<IgnoredAny>()?),
            }
        }
        Ok(found)
    }
}

/// A string, which is borrowed if it has no escapes.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl fmt::Display for BadRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "record {}: {}", self.record, self.cause)
    }
}

impl std::error::Error for BadRecord {}
