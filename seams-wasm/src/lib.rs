//! What the npm package calls. It gives offsets, and JavaScript slices its own string with them,
//! so no text is copied back and a lone surrogate comes out as it went in.
//!
//! It is built twice: as the runtime module, which has no spec of its own, and as the compiler.

#[cfg(not(feature = "compiler"))]
mod chunker;
#[cfg(feature = "compiler")]
mod compiler;
#[cfg(not(feature = "compiler"))]
mod engine;
#[cfg(feature = "compiler")]
mod playground;
mod rows;
#[cfg(not(feature = "compiler"))]
mod tape;
