// All that the package promises.

export { Chunker, type ChunkerOptions, type ChunkStream } from "./chunker.js";
export type { Chunk, Dialog, Sentence } from "./rows.js";
export type { Spec } from "./spec.js";
export { type SentenceStream, split, Splitter, type SplitterOptions } from "./splitter.js";
