//! Counts the sequences outside ASCII that are and are not UTF-8, and guesses the encoding from them.

use std::io;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::bytes::{Bytes, read_some, whole_characters};
use super::utf16::before_utf16;

/// The detector is slow, so it gets this much of what is not ASCII, with this much ASCII on each side.
const SAMPLE_BYTES: usize = 8 << 10;
const CONTEXT_BYTES: usize = 6;
/// Fewer letters outside ASCII than this, with no word made of them, tell no Latin alphabet from another.
const LEAST_ACCENTS: usize = 8;
/// What English has outside ASCII, in Windows-1252: dashes, quotes, `£` and the like. These are letters elsewhere.
const SIGNS: &[u8] = b"\x80\x85\x91\x92\x93\x94\x95\x96\x97\xA0\xA3\xA7\xA9\xAB\xB0\xB7\xBB\xBC\xBD\xBE";
const NO_BREAK_SPACE: u8 = 0xA0;

#[derive(Clone, Default)]
pub(super) struct Census {
    good: u64,
    bad: u64,
    /// Whether UTF-16 follows what it has counted.
    is_mixed: bool,
    sample: Vec<u8>,
}

impl Census {
    /// The census of `bytes`, up to any UTF-16 in them.
    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut census = Self::default();
        let stretch = before_utf16(bytes, true, true);
        census.count(&bytes[..stretch.length]);
        census.is_mixed = stretch.next.is_some();
        census
    }

    /// The census of `head` and of all that follows it.
    pub(super) fn of_all(head: Vec<u8>, rest: &mut Bytes<'_>) -> io::Result<Self> {
        let (mut census, mut buffer, mut has_more) = (Self::default(), head, true);
        while has_more {
            has_more = read_some(rest, &mut buffer)?;
            let stretch = before_utf16(&buffer, true, !has_more);
            let length = if has_more { whole_characters(&buffer[..stretch.length]) } else { stretch.length };
            census.count(&buffer[..length]);
            buffer.drain(..length);
            has_more &= stretch.next.is_none();
            census.is_mixed |= stretch.next.is_some();
        }
        Ok(census)
    }

    /// Whether the whole input is UTF-8, with nothing to give notice of.
    pub(super) fn is_all_utf8(&self) -> bool {
        self.bad == 0 && !self.is_mixed
    }

    /// What most of the sequences vote for, or `None` if all is ASCII. A tie goes to UTF-8, since other
    /// encodings seldom look like it by chance.
    pub(super) fn encoding(&self) -> Option<&'static Encoding> {
        if self.bad <= self.good {
            return (self.good > 0).then_some(UTF_8);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // The sample may end inside a character.
        detector.feed(&self.sample, false);
        let guess = detector.guess(None, Utf8Detection::Deny);
        let is_letter = |byte: &u8| !byte.is_ascii() && !SIGNS.contains(byte);
        let accents = self.sample.iter().filter(|byte| is_letter(byte)).count();
        let has_words = self.sample.windows(3).any(|run| run.iter().all(is_letter));
        Some(if accents < LEAST_ACCENTS && !has_words { WINDOWS_1252 } else { guess })
    }

    fn count(&mut self, bytes: &[u8]) {
        self.take_sample(bytes);
        if simdutf8::basic::from_utf8(bytes).is_ok() {
            self.good += lead_bytes(bytes);
            return;
        }
        for chunk in bytes.utf8_chunks() {
            self.good += lead_bytes(chunk.valid().as_bytes());
            self.bad += u64::from(!chunk.invalid().is_empty());
        }
    }

    fn take_sample(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty()
            && self.sample.len() < SAMPLE_BYTES
            && !(self.sample.is_empty() && bytes.is_ascii())
        {
            let (ascii, rest) = bytes.split_at(Encoding::ascii_valid_up_to(bytes));
            if ascii.len() > 2 * CONTEXT_BYTES {
                let (after, before) = (&ascii[..CONTEXT_BYTES], &ascii[ascii.len() - CONTEXT_BYTES..]);
                self.sample.extend([after, b" ", before].concat());
            } else {
                self.sample.extend(ascii);
            }
            let length = rest.iter().take(SAMPLE_BYTES).take_while(|byte| !byte.is_ascii()).count();
            let run = &rest[..length];
            // A row of these would pass for Russian.
            self.sample.extend(if length > 0 && run.iter().all(|&it| it == NO_BREAK_SPACE) {
                b" "
            } else {
                run
            });
            bytes = &rest[length..];
        }
    }
}

/// Summed in bytes, which the compiler turns into vector code.
fn lead_bytes(bytes: &[u8]) -> u64 {
    let in_block = |block: &[u8]| block.iter().map(|&byte| u8::from(byte >= 0xC0)).sum::<u8>();
    bytes.chunks(224).map(in_block).map(u64::from).sum()
}
