//! Sentences, of a whole text or of a stream.

use seams::{Paragraphs, Piece, SentenceStream, Splitter};
use wasm_bindgen::prelude::*;

use crate::rows;
use crate::tape::Tape;

/// One spec's tables, which last as long as the module does.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct Engine {
    pub(crate) splitter: Splitter<'static>,
    /// What chunks cut a long sentence with.
    #[cfg(feature = "chunks")]
    pub(crate) fine: Option<Splitter<'static>>,
    pub(crate) paragraphs: Paragraphs,
}

#[wasm_bindgen]
impl Engine {
    /// The spec `english`.
    pub fn english() -> Self {
        Self {
            splitter: seams::ENGLISH,
            #[cfg(feature = "chunks")]
            fine: Some(seams::ENGLISH_FINE),
            paragraphs: Paragraphs::Blank,
        }
    }

    /// The spec `english-fine`.
    #[cfg(feature = "chunks")]
    pub fn english_fine() -> Self {
        Self { splitter: seams::ENGLISH_FINE, ..Self::english() }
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

#[cfg(feature = "compiler")]
#[wasm_bindgen]
impl Engine {
    /// Compiles the built-in spec with this name or code.
    pub fn built_in(name: &str) -> Result<Self, JsError> {
        let Some(spec) = seams_spec::built_in::find(name) else {
            let names: Vec<&str> = seams_spec::built_in::ALL.iter().map(|spec| spec.name).collect();
            return Err(JsError::new(&format!("there is no spec {name:?}; there are {}", names.join(", "))));
        };
        Ok(Self::leaking(seams_tools::Tables::load(spec.name)?))
    }

    /// Proves and compiles the text of a spec.
    pub fn compile(toml: &str) -> Result<Self, JsError> {
        Ok(Self::leaking(seams_tools::Tables::compile(seams_tools::Spec::parse("spec.toml", toml)?)?))
    }

    /// Streams and chunkers borrow the tables, and JavaScript keeps one engine for each spec.
    fn leaking(tables: seams_tools::Tables) -> Self {
        let leak = |tables: seams_tools::Tables| Box::leak(Box::new(tables)).splitter();
        Self { fine: tables.fine().map(leak), splitter: leak(tables), paragraphs: Paragraphs::Blank }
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
        let mut rows = Vec::new();
        while let Some(piece) = self.stream.next_piece() {
            if let Piece::Sentence(sentence) = piece {
                let range = sentence.range();
                rows::push_sentence(&mut rows, (range.start, range.end), sentence.dialog(), |at| {
                    self.tape.units(at)
                });
                self.tape.forget_before(range.end);
            }
        }
        rows
    }
}
