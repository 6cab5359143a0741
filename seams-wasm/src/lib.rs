//! What the npm package calls. It gives offsets, and JavaScript slices its own string with them,
//! so no text is copied back and a lone surrogate comes out as it went in.

#[cfg(feature = "chunks")]
mod chunker;
mod engine;
#[cfg(feature = "compiler")]
mod playground;
mod rows;
mod tape;
