//! Chunks, of a whole text or live.

use seams_chunk::{Chunk, Size, Specs};
use wasm_bindgen::prelude::*;

use crate::image::{Image, paragraphs};
use crate::rows;
use crate::tape::Tape;

#[wasm_bindgen(typescript_custom_section)]
const MEASURE: &str = "export interface Measure { size(text: string): number }";

#[wasm_bindgen]
extern "C" {
    /// A user's way to size a chunk. It gives less than zero if it has failed.
    #[wasm_bindgen(typescript_type = "Measure")]
    pub type Measure;

    #[wasm_bindgen(method)]
    fn size(this: &Measure, text: &str) -> f64;
}

/// Cuts texts into chunks.
#[wasm_bindgen]
pub struct Chunker(seams_chunk::Chunker<'static>);

#[wasm_bindgen]
impl Chunker {
    /// `fine` cuts a sentence that is too long. Sizes are by `measure` if there is one, and else in `unit`.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::too_many_arguments, reason = "an object of options would need more glue")]
    pub fn new(
        image: &Image,
        fine: &Image,
        by_lines: bool,
        max: usize,
        min: usize,
        overlap: usize,
        is_eager: bool,
        unit: &str,
        measure: Option<Measure>,
    ) -> Result<Self, JsError> {
        let builder = seams_chunk::Chunker::builder(max).min_size(min).overlap(overlap).eager(is_eager);
        let builder = builder.specs(Specs::exactly(image.0, fine.0)).paragraphs(paragraphs(by_lines));
        Ok(Self(builder.size(size(unit, measure)?).build()?))
    }

    /// The chunks of `text`.
    pub fn chunks(&self, text: &str) -> Result<Vec<f64>, JsError> {
        Ok(rows::chunks(&self.0, text)?)
    }

    /// A chunker for a text that arrives in pieces.
    pub fn stream(&self) -> ChunkStream {
        ChunkStream { live: self.0.stream(), tape: Tape::default() }
    }
}

fn size(unit: &str, measure: Option<Measure>) -> Result<Size<'static>, JsError> {
    match measure {
        Some(measure) => Ok(Size::try_function(move |text| {
            let size = measure.size(text);
            if size >= 0.0 { Ok(size.ceil() as usize) } else { Err("the size function failed".into()) }
        })),
        None => Size::named(unit)
            .ok_or_else(|| JsError::new("size must be \"chars\", \"bytes\", \"words\" or a function")),
    }
}

/// Chunks of a text that arrives in pieces.
#[wasm_bindgen]
pub struct ChunkStream {
    live: seams_chunk::ChunkStream<'static>,
    tape: Tape,
}

#[wasm_bindgen]
impl ChunkStream {
    /// The chunks that `piece` makes sure, or if it is the last, all that are left.
    pub fn push(&mut self, piece: &str, is_last: bool) -> Result<Vec<f64>, JsError> {
        self.tape.push(piece);
        let mut chunks = self.live.push(piece)?;
        if is_last {
            chunks.extend(self.live.finish()?);
        }
        Ok(self.rows(&chunks))
    }

    /// Gives up what waits.
    pub fn flush(&mut self) -> Result<Vec<f64>, JsError> {
        let chunks = self.live.flush()?;
        Ok(self.rows(&chunks))
    }

    /// The same, but for a last word or number that may be unfinished.
    pub fn pause(&mut self) -> Result<Vec<f64>, JsError> {
        let chunks = self.live.pause()?;
        Ok(self.rows(&chunks))
    }

    /// The length of what waits.
    pub fn pending(&self) -> usize {
        let pending = self.live.pending();
        rows::units_in(pending)(pending.len()) as usize
    }

    fn rows(&mut self, chunks: &[Chunk<'_>]) -> Vec<f64> {
        let (mut rows, mut units) = (Vec::new(), self.tape.units());
        chunks.iter().for_each(|chunk| rows::push_chunk(&mut rows, chunk, |at| units(at as u64)));
        drop(units);
        // The next may overlap the last, but starts no earlier.
        chunks.last().inspect(|last| self.tape.forget_before(last.start as u64));
        rows
    }
}
