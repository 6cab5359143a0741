//! The tables of one spec, in a module's memory.

use seams::{Paragraphs, Splitter};
use wasm_bindgen::prelude::*;

/// An image that has passed the runtime's checks. It lasts as long as the module does, since streams and
/// chunkers borrow it, and JavaScript makes one for each spec.
#[wasm_bindgen]
pub struct Image(pub(crate) Splitter<'static>);

#[wasm_bindgen]
impl Image {
    /// Checks `bytes`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Self, JsError> {
        let image = Box::new(seams::Image::from_bytes(bytes.leak())?);
        Ok(Self(Splitter::new(Box::leak(image))))
    }
}

pub(crate) fn paragraphs(by_lines: bool) -> Paragraphs {
    if by_lines { Paragraphs::Line } else { Paragraphs::Blank }
}
