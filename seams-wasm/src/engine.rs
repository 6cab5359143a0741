//! Sentences, of a whole text or of a stream.

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use seams::{Image, Paragraphs, Piece, SentenceStream, Splitter};
use wasm_bindgen::prelude::*;

use crate::rows;
use crate::tape::Tape;

/// More than any image has.
const MAX_IMAGE: usize = 1 << 24;

/// Whether `locale` names the spec whose language code is `code`.
#[wasm_bindgen]
pub fn is_locale_of(locale: &str, code: &str) -> bool {
    seams_runtime::is_locale_of(locale, code)
}

/// One spec's tables, which last as long as the module does.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct Engine {
    pub(crate) splitter: Splitter<'static>,
    pub(crate) paragraphs: Paragraphs,
}

#[wasm_bindgen]
impl Engine {
    /// Checks an image. Streams and chunkers borrow it, and JavaScript keeps one engine for each spec.
    #[wasm_bindgen(constructor)]
    pub fn new(image: Vec<u8>) -> Result<Self, JsError> {
        let image = Box::new(Image::from_bytes(image.leak())?);
        Ok(Self { splitter: Splitter::new(Box::leak(image)), paragraphs: Paragraphs::Blank })
    }

    /// The same for an image that is deflated.
    pub fn unpack(deflated: &[u8]) -> Result<Self, JsError> {
        Self::new(decompress_to_vec_with_limit(deflated, MAX_IMAGE).map_err(|_| seams::ImageError::Damaged)?)
    }

    /// The same, for text in which each line is a paragraph.
    pub fn by_lines(&self) -> Self {
        let mut engine = *self;
        engine.paragraphs = Paragraphs::Line;
        engine.splitter = engine.splitter.with_paragraphs(engine.paragraphs);
        engine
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
