//! Opens a file or a pipe, and settles how it is to be read.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use encoding_rs::Encoding;

use super::bytes::{Bytes, CHUNK_BYTES, read_some};
use super::census::Census;
#[cfg(feature = "compression")]
use super::compression::unpack;
use super::decoded::Decoded;
use super::decoder::Decoder;
use super::reader::Reader;
use super::{sniff, survey};
use crate::error::Error;
use crate::format::Format;
use crate::layout::Layout;

/// A file with less text than this is held whole.
const WHOLE_BYTES: usize = 4 << 20;
/// The most plain text that is held whole, as a document is.
#[doc(hidden)]
pub const TEXT_LIMIT: usize = 1 << 30;
/// The most Markdown or HTML in a document, or in all the pages of a book.
pub(crate) const MARKUP_LIMIT: usize = 128 << 20;
/// The largest EPUB file, with its pictures and sound.
const BOOK_LIMIT: usize = 512 << 20;

/// How to read an input. The default is plain text with blank lines, in an encoding that is detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// It overrides any guess or declaration, but not a byte order mark. A book's files keep their own.
    pub encoding: Option<&'static Encoding>,
    /// What the input is.
    pub format: Format,
    /// How plain text marks its paragraphs.
    pub paragraphs: Layout,
    /// How many more threads may help to check a large file, as [`Input::open`] does before it gives any text.
    #[doc(hidden)]
    pub spare_threads: usize,
}

impl Options {
    /// Sets the encoding, or with `None` has it detected.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Sets the format.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets how plain text marks its paragraphs.
    #[must_use]
    pub fn with_paragraphs(self, paragraphs: Layout) -> Self {
        Self { paragraphs, ..self }
    }

    /// JSON is UTF-8 by its standard, so a stray byte in it is a fault, and no cause to guess or to read twice.
    fn sure_encoding(self) -> Option<&'static Encoding> {
        self.encoding.or((self.format == Format::Jsonl).then_some(encoding_rs::UTF_8))
    }
}

/// An opened input, unpacked if it is gzip or zstd.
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
#[non_exhaustive]
pub enum Input<'a> {
    /// The text of a small file.
    #[doc(hidden)]
    Whole(Decoded),
    /// The text of a file too large to hold.
    #[doc(hidden)]
    Large(Reader<'a>),
    /// Text that can be read only once, and that may keep us waiting.
    #[doc(hidden)]
    Pipe(Reader<'a>),
    /// The bytes of an HTML page, which may declare its encoding, and any that was chosen.
    #[doc(hidden)]
    Page(Vec<u8>, Option<&'static Encoding>),
    /// The bytes of an EPUB book. `Document::read` takes them.
    #[doc(hidden)]
    Book(Vec<u8>),
}

impl<'a> Input<'a> {
    /// Opens the file or named pipe at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not text.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Self::pipe(file, options);
        }
        let (size, threads) = (metadata.len(), options.spare_threads.saturating_add(1));
        // Of a file that is known to be large, the start is enough to tell what it is.
        let most = if size < WHOLE_BYTES as u64 { WHOLE_BYTES } else { CHUNK_BYTES };
        Self::seekable(file, (size, most), options, |file| survey::is_plain_file(file, size, threads))
    }

    /// Reads what can be read only once. What it is taken for does not depend on how its bytes arrive.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not text.
    pub fn pipe(pipe: impl Read + Send + 'a, options: Options) -> Result<Self, Error> {
        let (mut bytes, mut head) = (unpack(Box::new(pipe))?, Vec::new());
        while sniff::is_doubtful(&head) && read_some(&mut bytes, &mut head)? {}
        match Self::undecoded(&mut head, &mut bytes, options)? {
            Some(input) => Ok(input),
            None => Reader::sniffing(head, bytes, options.sure_encoding()).map(Self::Pipe),
        }
    }

    /// Reads a file from its start. `size` is its length, or a guess at that.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not text.
    pub fn file(file: impl Read + Seek + Send + 'a, size: u64, options: Options) -> Result<Self, Error> {
        Self::seekable(file, (size, WHOLE_BYTES), options, |_| false)
    }

    /// Holds the text whole if it has fewer than `most` bytes.
    fn seekable<F: Read + Seek + Send + 'a>(
        mut file: F,
        (size, most): (u64, usize),
        options: Options,
        is_plain: impl FnOnce(&F) -> bool,
    ) -> Result<Self, Error> {
        let mut bytes = unpack(Box::new(&mut file))?;
        // With one size for all but the smallest, the allocator hands the same pages from file to file.
        let mut head = Vec::with_capacity(if size < CHUNK_BYTES as u64 { size as usize } else { most });
        let is_whole = (&mut bytes).take(most as u64).read_to_end(&mut head)? < most;
        if let Some(input) = Self::undecoded(&mut head, &mut bytes, options)? {
            return Ok(input);
        } else if is_whole {
            return Decoded::new(head, options.sure_encoding(), None).map(Self::Whole);
        }
        drop(bytes);
        file.rewind()?;
        if sniff::encoding(&head, options.sure_encoding(), &mut Vec::new())?.is_some() {
            let input = Self::pipe(file, options)?;
            return Ok(if let Self::Pipe(reader) = input { Self::Large(reader) } else { input });
        }
        // The first accent may be on the last page, so the file is read twice.
        if is_plain(&file) {
            return Ok(Self::Large(Reader::verbatim(unpack(Box::new(file))?)));
        }
        let mut bytes = unpack(Box::new(&mut file))?;
        head.clear();
        (&mut bytes).take(WHOLE_BYTES as u64).read_to_end(&mut head)?;
        let census = Census::of_all(head, &mut bytes)?;
        drop(bytes);
        file.rewind()?;
        Ok(Self::Large(Reader::new(unpack(Box::new(file))?, Decoder::elected(&census))))
    }

    /// All of an input that starts with `head`, if it is a book or a page.
    fn undecoded(head: &mut Vec<u8>, rest: &mut Bytes<'_>, options: Options) -> Result<Option<Self>, Error> {
        let is_book = matches!(options.format, Format::Epub | Format::Docx) || sniff::is_book(head);
        let (what, limit) = match options.format {
            _ if is_book => ("the book", BOOK_LIMIT),
            Format::Html => ("the document", MARKUP_LIMIT),
            _ => return Ok(None),
        };
        let mut bytes = std::mem::take(head);
        rest.take((limit - bytes.len()) as u64).read_to_end(&mut bytes)?;
        if rest.read(&mut [0])? > 0 {
            return Err(Error::too_long(what, limit));
        }
        Ok(Some(if is_book { Self::Book(bytes) } else { Self::Page(bytes, options.encoding) }))
    }

    /// All the text.
    ///
    /// # Errors
    ///
    /// If reading fails, there are more than `limit` bytes of text, or the input is a book.
    pub fn decode(self, limit: usize) -> Result<Decoded, Error> {
        let decoded = match self {
            Self::Whole(decoded) => decoded,
            Self::Large(mut reader) | Self::Pipe(mut reader) => {
                let mut bytes = Vec::new();
                while bytes.len() <= limit && reader.read(&mut bytes)? {}
                Decoded { bytes, notices: reader.take_notices() }
            }
            Self::Page(bytes, encoding) => Decoded::new(bytes, encoding, None)?,
            Self::Book(_) => {
                return Err(Error::NotText {
                    kind: "an EPUB book",
                    advice: "it can be read only as a document",
                });
            }
        };
        if decoded.bytes.len() > limit { Err(Error::too_long("the text", limit)) } else { Ok(decoded) }
    }
}

#[cfg(not(feature = "compression"))]
fn unpack(bytes: Bytes<'_>) -> std::io::Result<Bytes<'_>> {
    Ok(bytes)
}
