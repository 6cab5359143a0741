//! Turns a file or a pipe, as people save them, into UTF-8.
//!
//! A UTF-8 input comes through byte for byte, with its BOM and any stray bytes, so that offsets
//! into the text are offsets into the file. Guesses and stray bytes are announced on stderr.

mod census;
mod compression;
mod decoder;
mod sniff;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use self::census::Census;
use self::decoder::Decoder;
use crate::error::{Error, Result};

/// The path that stands for standard input.
pub(crate) const STDIN: &str = "-";

/// The byte order mark, in UTF-8.
pub(crate) const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// A file with less text than this is held whole.
const WHOLE_BYTES: usize = 4 << 20;
/// The most that is read from a pipe or a large file at a time.
const CHUNK_BYTES: usize = 64 << 10;
/// The most text that a command holds whole.
pub(crate) const TEXT_LIMIT: usize = 1 << 30;

type Bytes = Box<dyn Read + Send>;

/// An opened input.
pub(crate) enum Input {
    /// The text of a small file.
    Whole(Vec<u8>),
    /// A file too large to hold.
    Large(Reader),
    /// Something that can be read only once, and that may keep us waiting.
    Pipe(Reader),
}

impl Input {
    /// Opens `path`. The encoding is that of the BOM, or else `encoding`, or else a guess.
    pub(crate) fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        Self::try_open(path, encoding).map_err(|cause| Error::at(path, cause))
    }

    fn try_open(path: &Path, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        if path == STDIN {
            return Self::pipe(path, Box::new(io::stdin()), encoding);
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() {
            Self::file(path, file, metadata.len(), encoding)
        } else {
            Self::pipe(path, Box::new(file), encoding)
        }
    }

    fn pipe(path: &Path, pipe: Bytes, encoding: Option<&'static Encoding>) -> io::Result<Self> {
        let mut bytes = compression::unpack(pipe)?;
        let mut head = Vec::new();
        while sniff::needs_more(&head) && read_some(&mut bytes, &mut head)? {}
        let decoder = Decoder::new(path, sniff::encoding(path, &head, encoding)?);
        Ok(Self::Pipe(Reader::new(path, head, bytes, decoder)))
    }

    /// Reads a regular file that is already open, and that has `size` bytes.
    pub(crate) fn file(
        path: &Path,
        mut file: File,
        size: u64,
        encoding: Option<&'static Encoding>,
    ) -> io::Result<Self> {
        let mut bytes = compression::unpack(Box::new(file.try_clone()?))?;
        let mut head = Vec::with_capacity(size.min(WHOLE_BYTES as u64) as usize);
        let is_whole = (&mut bytes).take(WHOLE_BYTES as u64).read_to_end(&mut head)? < WHOLE_BYTES;
        let known = sniff::encoding(path, &head, encoding)?;

        if is_whole {
            let decoder = match known {
                Some(_) => Decoder::new(path, known),
                None => Decoder::elected(path, Census::of(&head)),
            };
            return Ok(Self::Whole(decoder.decode_all(head)));
        }
        if known.is_some() {
            let decoder = Decoder::new(path, known);
            return Ok(Self::Large(Reader::new(path, head, bytes, decoder)));
        }
        // The first accent may be on the last page, so the file is read twice.
        let decoder = Decoder::elected(path, Census::of_all(head, &mut bytes)?);
        file.rewind()?;
        let bytes = compression::unpack(Box::new(file))?;
        Ok(Self::Large(Reader::new(path, Vec::new(), bytes, decoder)))
    }

    /// All the text, stray bytes included. More than `limit` bytes of it is a fault in `path`.
    pub(crate) fn into_bytes(self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        let text = match self {
            Self::Whole(text) => text,
            Self::Large(mut reader) | Self::Pipe(mut reader) => {
                let mut text = Vec::new();
                while text.len() <= limit && reader.read(&mut text)? {}
                text
            }
        };
        if text.len() > limit {
            let cause = format!("the text is longer than the limit of {} MiB", limit >> 20);
            return Err(Error::at(path, cause));
        }
        Ok(text)
    }
}

/// Text that arrives a chunk at a time.
pub(crate) struct Reader {
    path: PathBuf,
    bytes: Bytes,
    undecoded: Vec<u8>,
    decoder: Decoder,
    has_ended: bool,
}

impl Reader {
    fn new(path: &Path, head: Vec<u8>, rest: Bytes, decoder: Decoder) -> Self {
        Self {
            path: path.to_owned(),
            bytes: Box::new(io::Cursor::new(head).chain(rest)),
            undecoded: Vec::new(),
            decoder,
            has_ended: false,
        }
    }

    /// Appends to `text` what one read brings, and says whether more may follow.
    pub(crate) fn read(&mut self, text: &mut Vec<u8>) -> Result<bool> {
        if !self.has_ended {
            self.has_ended = !read_some(&mut self.bytes, &mut self.undecoded)
                .map_err(|cause| Error::at(&self.path, cause))?;
            let used = self.decoder.decode(&self.undecoded, self.has_ended, text);
            self.undecoded.drain(..used);
        }
        Ok(!self.has_ended)
    }
}

/// Appends to `buffer` what one read brings, and says whether that was anything.
fn read_some(bytes: &mut Bytes, buffer: &mut Vec<u8>) -> io::Result<bool> {
    let start = buffer.len();
    buffer.resize(start + CHUNK_BYTES, 0);
    let count = loop {
        match bytes.read(&mut buffer[start..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result?,
        }
    };
    buffer.truncate(start + count);
    Ok(count > 0)
}
