//! Cuts text into chunks under a size limit, each ending at the best [`Level`] that fits.
//!
//! ```
//! let text = "It rained. \"Come in, and shut the door,\" she said, but he stayed where he was.";
//! let chunks = seams_chunk::Chunker::builder(45).build()?.split(text)?;
//! assert_eq!(chunks, ["It rained.", "\"Come in, and shut the door,\"", "she said, but he stayed where he was."]);
//! # Ok::<(), seams_chunk::Error>(())
//! ```
//!
//! For text that arrives in pieces there is [`ChunkStream`].
//!
//! The crate knows no language: its [`Specs`] say where sentences, quotations and clauses end. Whole and
//! live text take the same steps, which is why they give the same chunks:
//!
//! 1. `outline` runs the user's spec over all the text, and keeps its cuts and quotations.
//! 2. `scale` finds how far a chunk can reach, and `search` picks its end, or asks for more text.
//! 3. `finer` offers lower cuts, and is asked only where no sentence fits.
//! 4. `packer` goes from one chunk to the next, and adds the overlap.
//!
//! With markup, the text is what a reader sees, and `markup` adds the cuts between its blocks.

mod chunk;
mod chunker;
mod error;
mod finer;
mod known;
mod level;
#[cfg(feature = "markup")]
mod markup;
mod outline;
mod packer;
mod plain;
mod scale;
mod search;
mod settings;
mod size;
mod spans;
mod specs;
mod stream;
mod thoughts;
#[cfg(feature = "tokenizer")]
mod tokenizer;
mod whole;

pub use chunk::{Chunk, Markup};
pub use chunker::{Builder, Chunker};
pub use error::{Cause, Error};
pub use level::Level;
pub use seams_text::Layout;
pub use size::Size;
pub use specs::Specs;
pub use stream::ChunkStream;
pub use whole::Chunks;
