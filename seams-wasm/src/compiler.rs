//! Makes images of a user's own spec, for the runtime module to run.

use seams::{Spec, Tables};
use wasm_bindgen::prelude::*;

/// A spec that has passed its proof.
#[wasm_bindgen]
pub struct Compiled(Tables);

#[wasm_bindgen]
impl Compiled {
    /// Proves and compiles the text of a spec.
    #[wasm_bindgen(constructor)]
    pub fn new(toml: &str) -> Result<Self, JsError> {
        Ok(Self(Tables::compile(Spec::parse("spec.toml", toml)?)?))
    }

    /// Its image.
    pub fn image(&self) -> Vec<u8> {
        self.0.splitter().image().as_bytes().into()
    }

    /// That of its fine form, or its own if it has none.
    pub fn fine_image(&self) -> Vec<u8> {
        self.0.fine().map_or_else(|| self.image(), |fine| Self(fine).image())
    }
}
