//! Sentences, of a whole text or of a stream.

use std::io::Read;

use lzma_rust2::LzmaReader;
use seams::{ImageError, Piece, SentenceStream, Splitter};
use wasm_bindgen::prelude::*;

use crate::image::{Image, paragraphs};
use crate::rows;
use crate::tape::Tape;

/// More than any image has.
const MAX_IMAGE: usize = 1 << 24;

/// Whether `locale` names the spec whose language code is `code`.
#[wasm_bindgen]
pub fn is_locale_of(locale: &str, code: &str) -> bool {
    seams_runtime::is_locale_of(locale, code)
}

/// The image that `seams-pack` packed.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(unpacked(packed).ok_or(ImageError::Damaged)?)
}

fn unpacked(packed: &[u8]) -> Option<Vec<u8>> {
    let mut reader = LzmaReader::new_mem_limit(packed, MAX_IMAGE as u32 >> 10, None).ok()?;
    // LZMA's header has five bytes of settings, and then the length.
    let len = u64::from_le_bytes(*packed.get(5..)?.first_chunk()?);
    let mut image = vec![0; usize::try_from(len).ok().filter(|&len| len <= MAX_IMAGE)?];
    reader.read_exact(&mut image).ok()?;
    Some(image)
}

/// A spec with its options.
#[wasm_bindgen]
pub struct Engine {
    splitter: Splitter<'static>,
}

#[wasm_bindgen]
impl Engine {
    /// `by_lines` is for text in which each line is a paragraph.
    #[wasm_bindgen(constructor)]
    pub fn new(image: &Image, by_lines: bool) -> Self {
        Self { splitter: image.0.with_paragraphs(paragraphs(by_lines)) }
    }

    /// The start and the end of each sentence.
    pub fn bounds(&self, text: &str) -> Vec<f64> {
        rows::bounds(self.splitter, text)
    }

    /// The sentences, with their dialog.
    pub fn sentences(&self, text: &str) -> Vec<f64> {
        rows::sentences(self.splitter, text)
    }

    /// A stream at the start of a text.
    pub fn stream(&self) -> Stream {
        Stream { stream: SentenceStream::new(self.splitter), tape: Tape::default() }
    }
}

/// Sentences of a text that arrives in pieces.
#[wasm_bindgen]
pub struct Stream {
    stream: SentenceStream<'static>,
    tape: Tape,
}

#[wasm_bindgen]
impl Stream {
    /// The sentences that `piece` decides, or if it is the last, all that are left.
    pub fn push(&mut self, piece: &str, is_last: bool) -> Vec<f64> {
        self.tape.push(piece);
        self.stream.push(piece.as_bytes());
        if is_last {
            self.stream.finish();
        }
        let (mut rows, mut units, mut end) = (Vec::new(), self.tape.units(), None);
        while let Some(piece) = self.stream.next_piece() {
            if let Piece::Sentence(sentence) = piece {
                let range = sentence.range();
                rows::push_sentence(&mut rows, (range.start, range.end), sentence.dialog(), &mut units);
                end = Some(range.end);
            }
        }
        drop(units);
        end.inspect(|&end| self.tape.forget_before(end));
        rows
    }
}
