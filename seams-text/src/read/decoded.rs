//! A whole text, decoded.

use encoding_rs::{Encoding, UTF_8};

use super::census::Census;
use super::decoder::Decoder;
use super::{sniff, survey};
use crate::error::Error;
use crate::notice::Notice;

/// Stands in for a byte that is not UTF-8. It takes one byte, so that offsets remain the file's.
pub(crate) const SUBSTITUTE: char = '\u{1A}';

/// A whole text in UTF-8, and what was noticed in decoding it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// UTF-8 comes through byte for byte, with its byte order mark and any stray bytes.
    pub bytes: Vec<u8>,
    /// The guesses and oddities, in order.
    pub notices: Vec<Notice>,
}

impl Decoded {
    /// The encoding is that of the BOM, or `chosen`, or UTF-8 if they are that, or `declared`, or a guess.
    pub(crate) fn new(
        bytes: Vec<u8>,
        chosen: Option<&'static Encoding>,
        declared: Option<&'static Encoding>,
    ) -> Result<Self, Error> {
        let mut notices = Vec::new();
        let known = sniff::encoding(&bytes, chosen, &mut notices)?;
        let is_text = || match chosen {
            Some(_) => simdutf8::basic::from_utf8(&bytes).is_ok(),
            None => survey::is_plain(&bytes),
        };
        if known.is_none_or(|it| it == UTF_8) && is_text() {
            return Ok(Self { bytes, notices });
        }
        let mut decoder = match known {
            Some(_) => Decoder::new(known, chosen.is_some(), notices),
            None => match (Census::of(&bytes), declared.filter(|&it| it != UTF_8)) {
                (census, Some(_)) if census.encoding() != Some(UTF_8) => {
                    Decoder::new(declared, true, notices)
                }
                (census, _) => Decoder::elected(&census),
            },
        };
        let mut text = Vec::with_capacity(bytes.len());
        decoder.decode(&bytes, true, &mut text);
        Ok(Self { bytes: text, notices: decoder.notices })
    }

    /// The text, with U+FFFD for stray bytes.
    pub fn into_string(self) -> String {
        String::from_utf8(self.bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    /// The text with U+001A for each stray byte, so that its offsets are those of `bytes`, and whether it has any.
    #[doc(hidden)]
    pub fn into_aligned(self) -> (String, bool) {
        let bytes = match String::from_utf8(self.bytes) {
            Ok(text) => return (text, false),
            Err(error) => error.into_bytes(),
        };
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| SUBSTITUTE));
        }
        (text, true)
    }
}
