//! What the npm package calls. It gives offsets, and JavaScript slices its own string with them,
//! so no text is copied back and a lone surrogate comes out as it went in.
//!
//! It is built as three modules: the runtime, which splits; the chunker; and the compiler. The first two
//! have no language of their own, and are given its image. The playground has a fourth to itself.

#[cfg(feature = "chunks")]
mod chunker;
#[cfg(feature = "compiler")]
mod compiler;
#[cfg(feature = "runtime")]
mod engine;
#[cfg(any(feature = "runtime", feature = "chunks"))]
mod image;
#[cfg(feature = "playground")]
mod playground;
#[cfg(any(feature = "runtime", feature = "chunks", feature = "playground"))]
mod rows;
#[cfg(any(feature = "runtime", feature = "chunks"))]
mod tape;
