//! Chooses the encoding of bytes that have no mark, from the first of them that are not ASCII.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};

use crate::language::{Finding, Language};
use crate::lines::SAMPLE_BYTES;

/// So many bytes beyond ASCII decide, or as many as there are in so much text.
const EVIDENCE: usize = 1 << 10;
const REACH_BYTES: usize = 16 << 20;
const ESCAPE: u8 = 0x1B;

/// Where `bytes` stop being the same text in every encoding: beyond ASCII, or where ISO-2022-JP may start.
pub(super) fn first_doubt(bytes: &[u8]) -> Option<usize> {
    let ascii = Encoding::ascii_valid_up_to(bytes);
    let may_shift = |&at: &usize| matches!(bytes[at + 1..], [] | [b'$', ..]);
    memchr::memchr_iter(ESCAPE, &bytes[..ascii]).find(may_shift).or((ascii < bytes.len()).then_some(ascii))
}

/// Measures the stretch that decides, as more of it arrives.
#[derive(Default)]
pub(super) struct Evidence {
    pub(super) length: usize,
    count: usize,
}

impl Evidence {
    /// Takes in what `bytes` have gained, and says whether that makes enough.
    pub(super) fn is_enough(&mut self, bytes: &[u8]) -> bool {
        let bytes = &bytes[..bytes.len().min(REACH_BYTES)];
        while self.count < EVIDENCE && self.length < bytes.len() {
            let next = first_doubt(&bytes[self.length..bytes.len().min(self.length + SAMPLE_BYTES)]);
            self.count += usize::from(next.is_some());
            self.length = bytes.len().min(self.length + next.map_or(SAMPLE_BYTES, |at| at + 1));
        }
        self.count == EVIDENCE || self.length == REACH_BYTES
    }
}

/// Whether `bytes` go beyond ASCII, and are UTF-8 but for stray bytes. Other encodings seldom look like it by chance,
/// so it wins a tie.
pub(super) fn is_utf8(bytes: &[u8]) -> bool {
    if simdutf8::basic::from_utf8(bytes).is_ok() {
        return !bytes.is_ascii();
    }
    let characters = |valid: &str| valid.bytes().filter(|&byte| byte >= 0xC0).count() as isize;
    let votes = bytes.utf8_chunks().map(|it| characters(it.valid()) - isize::from(!it.invalid().is_empty()));
    votes.sum::<isize>() >= 0
}

/// What chardetng takes `bytes` for, given the domain of their language. That shows through even a wrong first guess.
pub(super) fn guess(bytes: &[u8], named: Option<Language>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&telling_words(bytes), false);
    let first = detector.guess(None, Utf8Detection::Deny);
    if bytes.is_ascii() {
        return if first == ISO_2022_JP { first } else { UTF_8 };
    }
    let (text, _) = first.decode_without_bom_handling(&bytes[..bytes.len().min(SAMPLE_BYTES)]);
    let language = match Finding::of(&text) {
        Some(found) => found.against(named),
        None => named.unwrap_or(Language::ENGLISH),
    };
    detector.guess(language.domain().map(str::as_bytes), Utf8Detection::Deny)
}

/// The words that are not plain ASCII. The detector is slow, and learns nothing from the rest.
fn telling_words(bytes: &[u8]) -> Vec<u8> {
    let words = bytes.split_inclusive(u8::is_ascii_whitespace).filter_map(|word| {
        let word = &word[first_doubt(word)?.saturating_sub(16)..];
        // An indent of no-break spaces would pass for Russian.
        let indent = word.iter().take_while(|&&byte| byte == 0xA0).count();
        Some(&word[if indent > 2 { indent - 1 } else { 0 }..])
    });
    words.flatten().take(SAMPLE_BYTES).copied().collect()
}
