//! The compiled part of `seams.Chunker`.

mod chunker;
mod owned;
mod result;
mod stream;

pub(crate) use self::chunker::NativeChunker;
pub(crate) use self::result::Chunk;
pub(crate) use self::stream::ChunkStream;
