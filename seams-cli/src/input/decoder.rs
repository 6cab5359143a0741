//! Decodes bytes to UTF-8 a chunk at a time, and warns of the first that is not text.

use std::path::{Path, PathBuf};

use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};

use super::census::{Census, whole_characters};
use super::sniff::announce_guess;
use crate::report;

pub(super) struct Decoder {
    path: PathBuf,
    mode: Mode,
    /// How far the text has come. Dropped when there is no warning left to give.
    watch: Option<Watch>,
}

enum Mode {
    /// All has been ASCII so far, and the first sequence that is not will decide.
    Undecided,
    Utf8,
    Other(Box<encoding_rs::Decoder>),
}

impl Mode {
    fn of(encoding: &'static Encoding) -> Self {
        if encoding == UTF_8 {
            Self::Utf8
        } else {
            Self::Other(Box::new(encoding.new_decoder_with_bom_removal()))
        }
    }
}

impl Decoder {
    pub(super) fn new(path: &Path, encoding: Option<&'static Encoding>) -> Self {
        Self {
            path: path.to_owned(),
            mode: encoding.map_or(Mode::Undecided, Mode::of),
            watch: Some(Watch::default()),
        }
    }

    /// The decoder for which most of a file's sequences vote. A tie goes to UTF-8, since other
    /// encodings seldom look like it by chance.
    pub(super) fn elected(path: &Path, census: Census) -> Self {
        if census.bad > census.good {
            announce_guess(path, WINDOWS_1252);
            return Self::new(path, Some(WINDOWS_1252));
        }
        let mut decoder = Self::new(path, Some(UTF_8));
        decoder.watch.take_if(|_| census.bad == 0);
        decoder
    }

    pub(super) fn decode_all(mut self, bytes: Vec<u8>) -> Vec<u8> {
        if let Mode::Utf8 = self.mode {
            self.check_utf8(&bytes);
            return bytes;
        }
        let mut text = Vec::new();
        self.decode(&bytes, true, &mut text);
        text
    }

    /// Appends the text of `bytes` to `text`, and returns how many of them it has used.
    pub(super) fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) -> usize {
        let whole = if is_last { bytes } else { &bytes[..whole_characters(bytes)] };
        if matches!(self.mode, Mode::Undecided) && !whole.is_ascii() {
            self.decide(&whole[Encoding::ascii_valid_up_to(whole)..]);
        }
        let Mode::Other(decoder) = &mut self.mode else {
            self.check_utf8(whole);
            text.extend_from_slice(whole);
            return whole.len();
        };
        let (start, encoding) = (text.len(), decoder.encoding());
        let first_bad = transcode(decoder, bytes, is_last, text);
        let good = &text[start..first_bad.unwrap_or(text.len())];
        self.pass(good, first_bad.map(|_| encoding));
        bytes.len()
    }

    fn decide(&mut self, non_ascii: &[u8]) {
        let first = non_ascii.utf8_chunks().next();
        self.mode = if first.is_some_and(|chunk| chunk.valid().is_empty()) {
            announce_guess(&self.path, WINDOWS_1252);
            Mode::of(WINDOWS_1252)
        } else {
            Mode::Utf8
        };
    }

    fn check_utf8(&mut self, bytes: &[u8]) {
        if self.watch.is_some() {
            match simdutf8::compat::from_utf8(bytes) {
                Ok(_) => self.pass(bytes, None),
                Err(error) => self.pass(&bytes[..error.valid_up_to()], Some(UTF_8)),
            }
        }
    }

    /// Moves over `good` text, and warns if what follows it breaks an encoding.
    fn pass(&mut self, good: &[u8], broken: Option<&'static Encoding>) {
        let Some(watch) = &mut self.watch else { return };
        watch.pass(good);
        if let Some(encoding) = broken {
            let message = format!(
                "line {}, column {} (offset {}): a byte that is not {}; \
                 it and any others are shown as U+FFFD",
                watch.line_ends + 1,
                watch.characters_in_line + 1,
                watch.offset,
                encoding.name()
            );
            report::warning(&self.path, message);
            self.watch = None;
        }
    }
}

/// Appends `bytes` to `text` as UTF-8, and returns the place in `text` of the first bad one.
fn transcode(
    decoder: &mut encoding_rs::Decoder,
    mut bytes: &[u8],
    is_last: bool,
    text: &mut Vec<u8>,
) -> Option<usize> {
    let mut first_bad = None;
    let mut block = [0; 4096];
    loop {
        let (result, read, written) = decoder.decode_to_utf8_without_replacement(bytes, &mut block, is_last);
        bytes = &bytes[read..];
        text.extend_from_slice(&block[..written]);
        match result {
            DecoderResult::InputEmpty => return first_bad,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => {
                first_bad.get_or_insert(text.len());
                text.extend_from_slice("\u{FFFD}".as_bytes());
            }
        }
    }
}

/// A place in the decoded text.
#[derive(Default)]
struct Watch {
    offset: u64,
    line_ends: u64,
    characters_in_line: u64,
    is_after_cr: bool,
}

impl Watch {
    fn pass(&mut self, mut text: &[u8]) {
        let is_start = self.offset == 0;
        self.offset += text.len() as u64;
        if is_start {
            text = text.strip_prefix(super::BOM).unwrap_or(text);
        }
        let Some(&last) = text.last() else { return };
        let returns = memchr::memchr_iter(b'\r', text);
        let lone_returns = returns.filter(|at| text.get(at + 1) != Some(&b'\n'));
        let line_ends = memchr::memchr_iter(b'\n', text).count() + lone_returns.count();
        self.line_ends += line_ends as u64 - u64::from(self.is_after_cr && text[0] == b'\n');
        self.is_after_cr = last == b'\r';
        if let Some(line_end) = memchr::memrchr2(b'\n', b'\r', text) {
            self.characters_in_line = 0;
            text = &text[line_end + 1..];
        }
        self.characters_in_line += bytecount::num_chars(text) as u64;
    }
}
