//! Decodes bytes a chunk at a time. The text is the same however they are cut.

use std::{fmt, mem};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::encoding::{self, Evidence, first_doubt};
use super::inflow::{CHUNK_BYTES, Inflow};
use super::options::Options;
use crate::error::Error;
use crate::language::Language;
use crate::lines::{Position, SAMPLE_BYTES, whole_characters};
use crate::notice::Notice;

/// Stands in for a byte that is not UTF-8. It takes one byte, so that offsets remain the file's.
pub(crate) const SUBSTITUTE: char = '\u{1A}';
/// Even a slow pipe is not taken for an old encoding on less than this.
const LEAST_GUESS_BYTES: usize = 1 << 10;

/// The text of an input.
pub(crate) struct Reader<'a> {
    inflow: Inflow<'a>,
    /// What has come, of which `used` bytes are text already.
    bytes: Vec<u8>,
    used: usize,
    mode: Mode,
    /// Whether a mark or the user has said that this is text, so that it may have zeros.
    is_vouched_for: bool,
    pub(super) declared: Option<&'static Encoding>,
    language: Option<Language>,
    /// How far the text has come, until the first stray byte has been told of.
    position: Option<Position>,
    pub(crate) has_strays: bool,
    pub(crate) notices: Vec<Notice>,
    is_done: bool,
}

enum Mode {
    /// All has been ASCII so far.
    Undecided,
    Utf8,
    Other(Box<Decoder>),
}

impl Mode {
    fn of(encoding: &'static Encoding) -> Self {
        if encoding == UTF_8 {
            Self::Utf8
        } else {
            Self::Other(encoding.new_decoder_with_bom_removal().into())
        }
    }
}

impl<'a> Reader<'a> {
    /// For an input of which `head` has been read.
    pub(super) fn new(head: Vec<u8>, inflow: Inflow<'a>, options: Options) -> Self {
        let marked = Encoding::for_bom(&head).map(|(marked, _)| marked);
        // The label `utf-16` names no order.
        let overruled = marked.zip(options.encoding).filter(|&it| it.0 != it.1 && it != (UTF_16BE, UTF_16LE));
        let known = marked.or(options.encoding);
        Self {
            inflow,
            bytes: head,
            used: 0,
            mode: known.map_or(Mode::Undecided, Mode::of),
            is_vouched_for: known.is_some(),
            declared: None,
            language: options.language,
            position: Some(Position::default()),
            has_strays: false,
            notices: Vec::from_iter(overruled.map(|(marked, _)| Notice::Marked(marked))),
            is_done: false,
        }
    }

    pub(crate) fn is_pipe(&self) -> bool {
        self.inflow.is_pipe
    }

    /// Whether this is a pipe that has kept us waiting.
    pub(crate) fn is_late(&self) -> bool {
        self.inflow.is_late
    }

    /// Appends to `text` what one read brings, which may be nothing, and says whether more may follow.
    pub(crate) fn read(&mut self, text: &mut String) -> Result<bool, Error> {
        if self.is_done {
            return Ok(false);
        } else if whole_characters(&self.bytes[self.used..]) == 0 {
            self.bytes.drain(..mem::take(&mut self.used));
            self.inflow.read(&mut self.bytes)?;
        }
        let end = self.bytes.len().min(self.used + CHUNK_BYTES);
        if !self.is_vouched_for && memchr::memchr(0, &self.bytes[self.used..end]).is_some() {
            return Err(Error::Binary);
        }
        if let Mode::Undecided = self.mode {
            match first_doubt(&self.bytes[self.used..end]).map(|at| self.used + at) {
                // What comes before it is worth passing on before a wait.
                Some(at) if at > self.used && self.is_late() => return Ok(self.decode(at, text)),
                Some(at) => self.decide(at)?,
                None => {}
            }
        }
        Ok(self.decode(self.bytes.len().min(self.used + CHUNK_BYTES), text))
    }

    /// Appends text until there are `length` bytes of it, and says whether more may follow.
    pub(crate) fn fill(&mut self, text: &mut String, length: usize) -> Result<bool, Error> {
        while text.len() < length && self.read(text)? {}
        Ok(!self.is_done)
    }

    /// Chooses the encoding, which first matters at the offset `at` of the bytes.
    fn decide(&mut self, at: usize) -> Result<(), Error> {
        let mut evidence = Evidence::default();
        self.inflow.sample(&mut self.bytes, |bytes| evidence.is_enough(&bytes[at..]))?;
        let end = loop {
            let is_enough = evidence.is_enough(&self.bytes[at..]);
            let seen = &self.bytes[at..at + evidence.length];
            let seen =
                if self.inflow.has_ended && !is_enough { seen } else { &seen[..whole_characters(seen)] };
            if encoding::is_utf8(seen) {
                self.mode = Mode::Utf8;
                return Ok(());
            } else if self.inflow.has_ended || evidence.length >= LEAST_GUESS_BYTES {
                break at + evidence.length;
            }
            self.inflow.read(&mut self.bytes)?;
        };
        // Only in the first sample is what came before sure to be there, however the bytes were cut.
        let given = self.position.map_or(0, |it| it.offset as usize);
        let start = if given + (at - self.used) < SAMPLE_BYTES { 0 } else { at };
        let chosen = self.declared.filter(|&it| it != UTF_8).unwrap_or_else(|| {
            let guess = encoding::guess(&self.bytes[start..end], self.language);
            self.notices.extend((guess != UTF_8).then_some(Notice::Guessed(guess)));
            guess
        });
        self.mode = Mode::of(chosen);
        Ok(())
    }

    /// Appends the text of the bytes up to `end`, and says whether more may follow.
    fn decode(&mut self, end: usize, text: &mut String) -> bool {
        self.is_done = self.inflow.has_ended && end == self.bytes.len();
        let (mut bytes, start) = (&self.bytes[self.used..end], text.len());
        let stray = match &mut self.mode {
            Mode::Other(decoder) => {
                transcode(decoder, bytes, self.is_done, text).map(|at| (at, decoder.encoding()))
            }
            _ => {
                bytes = if self.is_done { bytes } else { &bytes[..whole_characters(bytes)] };
                substitute(bytes, text).map(|at| (at, UTF_8))
            }
        };
        self.used += bytes.len();
        self.has_strays |= stray.is_some_and(|(_, encoding)| encoding == UTF_8);
        match (stray, &mut self.position) {
            (Some((at, encoding)), Some(position)) => {
                position.pass(&text[start..at]);
                self.notices.push(Notice::StrayBytes(*position, encoding));
                self.position = None;
            }
            (None, Some(position)) if !self.is_done => position.pass(&text[start..]),
            _ => {}
        }
        !self.is_done
    }

    /// All the bytes, undecoded, unless there are more than `limit`.
    #[cfg(feature = "markup")]
    pub(super) fn into_bytes(mut self, limit: usize) -> Result<Option<Vec<u8>>, Error> {
        while !self.inflow.has_ended && self.bytes.len() <= limit {
            self.inflow.read(&mut self.bytes)?;
        }
        Ok((self.bytes.len() <= limit).then_some(self.bytes))
    }

    /// The bytes that have come and have not been decoded, once there are `length` of them or no more.
    #[cfg(feature = "markup")]
    pub(super) fn peek(&mut self, length: usize) -> Result<&[u8], Error> {
        while !self.inflow.has_ended && self.bytes.len() < self.used + length {
            self.inflow.read(&mut self.bytes)?;
        }
        Ok(&self.bytes[self.used..])
    }
}

/// Appends UTF-8 to `text`, with a [`SUBSTITUTE`] for each stray byte, and returns the place of the first.
fn substitute(bytes: &[u8], text: &mut String) -> Option<usize> {
    if let Ok(valid) = simdutf8::basic::from_utf8(bytes) {
        text.push_str(valid);
        return None;
    }
    let mut first = None;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        first.get_or_insert(text.len());
        text.extend(chunk.invalid().iter().map(|_| SUBSTITUTE));
    }
    first
}

/// Appends `bytes` to `text`, with U+FFFD for what is malformed, and returns the place of the first such.
fn transcode(decoder: &mut Decoder, mut bytes: &[u8], is_last: bool, text: &mut String) -> Option<usize> {
    let (mut first, mut block) = (None, String::with_capacity(4096));
    loop {
        // Each call touches all the spare room that it is given, so that is kept small.
        let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut block, is_last);
        bytes = &bytes[read..];
        text.push_str(block.drain(..).as_str());
        match result {
            DecoderResult::InputEmpty => return first,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => {
                first.get_or_insert(text.len());
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("is_done", &self.is_done).finish_non_exhaustive()
    }
}
