//! A chunker's options as data, and what must hold of its chunks. The fuzzer checks it too.

use seams_chunk::{Builder, Chunk, Chunker, Size, Specs};
use seams_text::Layout;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Counted {
    Chars,
    Bytes,
    Words,
    /// Characters, but through a function.
    Costly,
    /// Neither adds up nor always grows.
    Erratic,
}

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) max: usize,
    pub(crate) min: usize,
    pub(crate) overlap: usize,
    pub(crate) eager: bool,
    pub(crate) counted: Counted,
    pub(crate) spec: &'static str,
    pub(crate) layout: Layout,
}

impl Options {
    pub(crate) fn size(&self) -> Size<'static> {
        match self.counted {
            Counted::Chars => Size::CHARS,
            Counted::Bytes => Size::BYTES,
            Counted::Words => Size::WORDS,
            Counted::Costly => Size::function(|text| text.chars().count()),
            Counted::Erratic => {
                Size::function(|text| text.len() / 2 + text.bytes().map(usize::from).sum::<usize>() % 5)
            }
        }
    }

    pub(crate) fn chunker(&self) -> Chunker<'static> {
        self.builder().build().unwrap()
    }

    pub(crate) fn builder(&self) -> Builder<'static> {
        let builder = Chunker::builder(self.max).min_size(self.min).overlap(self.overlap).eager(self.eager);
        builder.size(self.size()).specs(Specs::built_in(self.spec).unwrap()).paragraphs(self.layout)
    }

    /// Checks what must hold of any chunk, given the text that was measured.
    pub(crate) fn assert_sound(&self, chunk: &Chunk<'_>, measured: &str) {
        assert!(!measured.is_empty() && measured.trim() == measured, "{chunk:?}");
        assert!(chunk.size == self.size().of(measured).unwrap() && chunk.size <= self.max, "{chunk:?}");
    }
}

/// `text` in pieces of so many bytes or a little more, over and over.
pub(crate) fn pieces<'a>(mut text: &'a str, steps: &[usize]) -> impl Iterator<Item = &'a str> {
    steps.iter().cycle().map_while(move |&step| {
        let (piece, rest) = text.split_at(text.ceil_char_boundary(step));
        text = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

pub(crate) fn assert_cover(options: &Options, text: &str, chunks: &[Chunk<'_>]) {
    let (mut start, mut end) = (None, seams_text::body_start(text));
    for chunk in chunks {
        options.assert_sound(chunk, chunk.plain());
        assert_eq!(chunk.text, text[chunk.range()]);
        assert!(Some(chunk.start) > start && chunk.end > end, "{chunk:?} makes no progress");
        match text.get(chunk.start..end).filter(|repeated| !repeated.is_empty()) {
            Some(repeated) => {
                assert!(options.overlap > 0 && options.size().of(repeated).unwrap() <= options.overlap)
            }
            None => assert_eq!(text[end..chunk.start].trim(), ""),
        }
        (start, end) = (Some(chunk.start), chunk.end);
    }
    assert_eq!(text[end..].trim(), "");
}
