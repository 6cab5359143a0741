//! Opens a file or a pipe, and settles what it is.

use std::fs::File;
use std::io::Read;
use std::path::Path;

#[cfg(feature = "markup")]
use encoding_rs::Encoding;

#[cfg(feature = "compression")]
use super::compression::unpack;
use super::decoded::Decoded;
use super::inflow::Inflow;
use super::options::Options;
use super::reader::Reader;
use super::sniff::{self, MAGIC_BYTES};
use super::watched::Watched;
use crate::error::Error;
use crate::format::Format;
use crate::lines::SAMPLE_BYTES;

/// An opened input, unpacked if it is gzip or zstd, and of a known format. A [`Source`](crate::Source) reads it.
///
/// ```
/// use seams_text::{Input, Options};
///
/// let decoded = Input::pipe(&b"The caf\xE9."[..], Options::default())?.decode(1 << 20)?;
/// assert_eq!(decoded.notices[0].to_string(), "not UTF-8, so read as windows-1252; if that is wrong, use --encoding");
/// assert_eq!(decoded.into_string(), "The café.");
/// # Ok::<(), seams_text::Error>(())
/// ```
#[derive(Debug)]
pub struct Input<'a> {
    pub(crate) reader: Reader<'a>,
    /// With the format that it is read as.
    pub(crate) options: Options,
    /// The length of a file, or else 0.
    pub(crate) size: u64,
    starts_with_record: bool,
}

impl Input<'static> {
    /// Opens the file or named pipe at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not text. So does each other way of opening fail.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Self::handle(File::open(&path)?, options.for_file(path.as_ref()))
    }

    /// Reads what the system has opened, such as standard input.
    ///
    /// A file must not change while it is read. A pipe is read as a file is, if a sample of it or its end comes
    /// within 200 ms of its first bytes. Otherwise reading starts on what has come.
    pub fn handle(file: File, options: Options) -> Result<Self, Error> {
        if file.metadata()?.is_file() {
            let file = Watched::new(file)?;
            let size = file.size();
            return Self::file(file, size, options);
        }
        Self::start(Inflow::timed(unpack(Box::new(file))?, options.is_eager)?, 0, options)
    }
}

impl<'a> Input<'a> {
    /// Reads what may be slow to come. A sample is waited for, and after it all is passed on as it arrives.
    pub fn pipe(pipe: impl Read + Send + 'a, options: Options) -> Result<Self, Error> {
        Self::start(Inflow::direct(unpack(Box::new(pipe))?, true), 0, options)
    }

    /// Reads what is all there. `size` is its length, or a guess at that.
    pub fn file(file: impl Read + Send + 'a, size: u64, options: Options) -> Result<Self, Error> {
        Self::start(Inflow::direct(unpack(Box::new(file))?, false), size, options)
    }

    fn start(mut inflow: Inflow<'a>, size: u64, options: Options) -> Result<Self, Error> {
        let mut head = Vec::new();
        while head.len() < MAGIC_BYTES && !inflow.has_ended {
            inflow.read(&mut head)?;
        }
        inflow.sample(&mut head, |head| head.len() >= SAMPLE_BYTES)?;
        let options = options.with_format(sniff::format(&head, options.format, options.encoding)?);
        let starts_with_record = !options.is_eager && sniff::starts_with_record(&head);
        Ok(Self { reader: Reader::new(head, inflow, options), options, size, starts_with_record })
    }

    /// What it is read as, which is never [`Format::Auto`].
    pub fn format(&self) -> Format {
        self.options.format
    }

    /// The same input, but as plain text if it is JSON lines, for what needs one text of any file.
    #[must_use]
    pub fn into_one_text(mut self) -> Self {
        if self.format() == Format::Jsonl {
            self.options.format = Format::Text;
        }
        self
    }

    /// The same input, but as JSON lines if it plainly has records, for what was given the format of their texts.
    #[must_use]
    pub fn into_records(mut self) -> Self {
        if self.starts_with_record {
            self.options.format = Format::Jsonl;
        }
        self
    }

    /// Every character of it, markup included.
    ///
    /// # Errors
    ///
    /// If reading fails, there are more than `limit` bytes of text, or the input is an archive, as a book is.
    pub fn decode(self, limit: usize) -> Result<Decoded, Error> {
        if self.format().is_archive() {
            let advice = "it can be read only as a document";
            return Err(Error::NotText { kind: self.format().title(), advice });
        }
        Decoded::read(self.reader, String::with_capacity(limit.min(self.size as usize)), limit)
    }

    /// Heeds the encoding that `find` sees declared in the first bytes.
    #[cfg(feature = "markup")]
    pub(crate) fn heed(&mut self, find: fn(&[u8]) -> Option<&'static Encoding>) -> Result<(), Error> {
        self.reader.declared = find(self.reader.peek(SAMPLE_BYTES)?);
        Ok(())
    }

    /// The bytes of an archive.
    #[cfg(feature = "epub")]
    pub(crate) fn into_archive(self) -> Result<Vec<u8>, Error> {
        let limit = super::options::ARCHIVE_LIMIT;
        self.reader.into_bytes(limit)?.ok_or_else(|| Error::too_long("the file", limit))
    }
}

#[cfg(feature = "markup")]
impl Decoded {
    /// The text of a file in an archive, which may declare its encoding.
    pub(crate) fn new(bytes: &[u8], declared: Option<&'static Encoding>) -> Result<Self, Error> {
        let mut input = Input::start(Inflow::direct(Box::new(bytes), false), 0, Options::default())?;
        input.reader.declared = declared;
        Self::read(input.reader, String::with_capacity(bytes.len()), usize::MAX)
    }
}

#[cfg(not(feature = "compression"))]
fn unpack(bytes: super::inflow::Bytes<'_>) -> std::io::Result<super::inflow::Bytes<'_>> {
    Ok(bytes)
}
