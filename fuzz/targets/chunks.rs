//! Chunks keep to the limit and lose nothing, whether the text is whole, pushed in pieces or flushed.
//!
//! An input is eight bytes of options, and a text.

#![no_main]

#[path = "../../seams-chunk/tests/chunks/invariants.rs"]
mod invariants;

use invariants::{Counted, Options, assert_cover, pieces};
use seams_chunk::{Chunk, ChunkStream, Error};
use seams_text::{Document, Format, Layout};

type Chunks = Result<Vec<Chunk<'static>>, Error>;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((head, text)) = bytes.split_first_chunk::<8>() else { return };
    let [max, min, overlap, choices, reading, step, other_step, flushes] = head.map(usize::from);
    let (text, options) = (String::from_utf8_lossy(text), options(max + 1, min, overlap, choices));
    let pushes = Pushes { text: &text, steps: [step + 1, other_step + 1], flush_every: flushes + 1 };
    match reading % 4 {
        0 => check_markdown(&options, &pushes),
        1 => drop(check_document(&options, &text, Format::Html)),
        _ => check_plain(&options, &pushes),
    }
});

fn options(max: usize, min: usize, overlap: usize, choices: usize) -> Options {
    use Counted::*;
    // The lower half of each byte means none.
    let share = |byte: usize| max * byte.saturating_sub(128) / 128;
    Options {
        max,
        min: share(min),
        overlap: share(overlap),
        eager: choices % 2 == 1,
        counted: [Chars, Bytes, Words, Costly, Erratic][choices / 2 % 5],
        spec: ["english", "english-fine", "classic"][choices / 10 % 3],
        layout: [Layout::Blank, Layout::Line, Layout::Indent, Layout::Double][choices / 30 % 4],
    }
}

struct Pushes<'a> {
    text: &'a str,
    steps: [usize; 2],
    flush_every: usize,
}

impl Pushes<'_> {
    fn to(&self, mut stream: ChunkStream<'_>, with_flushes: bool) -> Chunks {
        let mut chunks = Vec::new();
        for (count, piece) in (1..).zip(pieces(self.text, &self.steps)) {
            chunks.extend(stream.push(piece)?);
            if with_flushes && count % self.flush_every == 0 {
                chunks.extend(stream.flush()?);
            }
        }
        chunks.extend(stream.finish()?);
        Ok(chunks)
    }
}

/// The only fault that a text may have is a grapheme over the limit.
fn unless_refused(chunks: Chunks, text: &str) -> Option<Vec<Chunk<'static>>> {
    match chunks {
        Ok(chunks) => Some(chunks),
        Err(Error::Grapheme { offset, size, max, .. }) if size > max && text.is_char_boundary(offset) => None,
        Err(error) => panic!("{error}"),
    }
}

fn check_plain(options: &Options, pushes: &Pushes<'_>) {
    let (chunker, text) = (options.chunker(), pushes.text);
    let whole = unless_refused(chunker.chunks(text).map(|it| it.map(Chunk::into_owned)).collect(), text);
    assert_eq!(unless_refused(pushes.to(chunker.stream(), false), text), whole, "{options:?}");
    for chunks in [whole, unless_refused(pushes.to(chunker.stream(), true), text)].iter().flatten() {
        assert_cover(options, text, chunks);
    }
}

/// Later text may change what Markdown meant, so its live chunks need not be those of the whole.
fn check_markdown(options: &Options, pushes: &Pushes<'_>) {
    check_document(options, pushes.text, Format::Markdown);
    for with_flushes in [false, true] {
        let chunks =
            unless_refused(pushes.to(options.chunker().markdown_stream(), with_flushes), pushes.text);
        assert_exact(options, pushes.text, &chunks.unwrap_or_default());
    }
}

fn check_document(options: &Options, source: &str, format: Format) -> Option<()> {
    let (chunker, document) = (options.chunker(), Document::parse(source, format).unwrap());
    let chunks = chunker.document_chunks(&document).map(|it| it.map(Chunk::into_owned)).collect();
    let chunks = unless_refused(chunks, source)?;
    assert_exact(options, source, &chunks);
    let mut given =
        chunks.iter().flat_map(|it| ink(&it.plain()[it.markup.as_ref().map_or(0, |it| it.lead)..]));
    match options.overlap {
        0 => assert!(given.eq(ink(document.plain())), "{options:?} {chunks:#?}"),
        _ => assert!(ink(document.plain()).all(|wanted| given.any(|it| it == wanted)), "{chunks:#?}"),
    }
    Some(())
}

fn assert_exact(options: &Options, source: &str, chunks: &[Chunk<'_>]) {
    assert!(chunks.is_sorted_by_key(|chunk| chunk.start), "{options:?} {chunks:#?}");
    for chunk in chunks {
        options.assert_sound(chunk, chunk.plain());
        assert!(!chunk.text.is_empty() && chunk.text == source[chunk.range()], "{options:?} {chunk:?}");
    }
}

/// Bars are left out, since a table's rows gain some.
fn ink(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&char| !char.is_whitespace() && char != '|')
}
