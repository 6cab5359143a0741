//! Text that arrives a chunk at a time.

use std::io::Read;
use std::{fmt, mem};

use encoding_rs::{Encoding, UTF_8};

use super::bytes::{Bytes, CHUNK_BYTES, read_some};
use super::decoder::Decoder;
use super::sniff::{self, HEAD_BYTES};
use crate::error::Error;
use crate::notice::Notice;

/// The text of a pipe or a large file, in UTF-8.
pub struct Reader<'a> {
    bytes: Bytes<'a>,
    undecoded: Vec<u8>,
    decoder: Decoder,
    /// The start of a pipe that has so far been ordinary text, until there is enough to judge as a file's is.
    head: Option<Vec<u8>>,
    /// Whether `undecoded` has bytes that the decoder has not seen.
    is_fresh: bool,
    /// Whether the bytes are known to be their own text.
    is_verbatim: bool,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: Bytes<'a>, decoder: Decoder) -> Self {
        Self {
            bytes,
            undecoded: Vec::new(),
            decoder,
            head: None,
            is_fresh: false,
            is_verbatim: false,
            has_ended: false,
        }
    }

    /// For a file that is all plain UTF-8.
    pub(super) fn verbatim(bytes: Bytes<'a>) -> Self {
        Self { is_verbatim: true, ..Self::new(bytes, Decoder::new(Some(UTF_8), true, Vec::new())) }
    }

    /// For bytes of which `head` has been read, and is not [doubtful](sniff::is_doubtful) unless it is all.
    pub(super) fn sniffing(
        head: Vec<u8>,
        rest: Bytes<'a>,
        chosen: Option<&'static Encoding>,
    ) -> Result<Self, Error> {
        let mut notices = Vec::new();
        let known = sniff::encoding(&head, chosen, &mut notices)?;
        let mut reader = Self::new(rest, Decoder::new(known, chosen.is_some(), notices));
        reader.head = (known.is_none() && head.len() < HEAD_BYTES).then(|| head.clone());
        (reader.undecoded, reader.is_fresh) = (head, true);
        Ok(reader)
    }

    /// Appends to `text` what one read brings, which may be nothing, and says whether more may follow.
    ///
    /// # Errors
    ///
    /// If reading fails, or the input turns out to be damaged or not to be text.
    pub fn read(&mut self, text: &mut Vec<u8>) -> Result<bool, Error> {
        if self.has_ended {
            return Ok(false);
        } else if self.is_verbatim {
            // Unlike `read_some`, this need not fill the buffer with zeros first.
            self.has_ended = (&mut self.bytes).take(CHUNK_BYTES as u64).read_to_end(text)? == 0;
            return Ok(!self.has_ended);
        }
        if !mem::take(&mut self.is_fresh) {
            let old = self.undecoded.len();
            self.has_ended = !read_some(&mut self.bytes, &mut self.undecoded)?;
            if let Some(head) = &mut self.head {
                head.extend_from_slice(&self.undecoded[old..]);
                if sniff::is_doubtful(head) && !self.has_ended {
                    return Ok(true);
                }
                sniff::encoding(head, None, &mut Vec::new())?;
                self.head.take_if(|head| head.len() >= HEAD_BYTES);
            }
        }
        let used = self.decoder.decode(&self.undecoded, self.has_ended, text);
        self.undecoded.drain(..used);
        Ok(!self.has_ended)
    }

    /// What has been noticed since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.decoder.notices)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("has_ended", &self.has_ended).finish_non_exhaustive()
    }
}
