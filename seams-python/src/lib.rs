//! The extension module `seams._native`. Doc comments on what it exports are Python's docstrings.

mod arrow;
mod batch;
mod chunk;
mod dialog;
mod document;
mod quote;
mod read;
mod script;
mod sentence;
mod spans;
mod spec;
mod splitter;
mod stream;
mod text;
mod tools;

/// The compiled part of Seams. Import from `seams` instead.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrow::ArrowColumn,
        chunk::{Chunk, ChunkStream, NativeChunker},
        dialog::Dialog,
        document::Parsed,
        quote::{DeclinedError, QuoteError, answer_json},
        read::{ReadError, Records, decode},
        script::{Book, CastError, cast_toml},
        sentence::Sentence,
        spans::Spans,
        spec::SpecError,
        splitter::{Splitter, split, unpickle_splitter_v1},
        stream::SentenceStream,
        tools::{Check, diff_json, explain_json, learn_toml, score_json, specs_json},
    };

    #[pymodule_export]
    const DEFAULT_PAGE_SIZE: usize = seams_quote::DEFAULT_PAGE_SIZE.get();

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "the name is Python's")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
