//! Damages an image, and runs what loads. The tests and the fuzzer share it.

use std::ops::Range;

use seams::{Image, Piece, SentenceStream, Splitter};
use seams_runtime::layout::{self, Section};

/// Where a section lies, by the lengths in the header.
pub(crate) fn place_of(image: &[u8], section: usize) -> Range<usize> {
    let len = |section: usize| u32::from_le_bytes(*image[32 + 4 * section..].first_chunk().unwrap()) as usize;
    let header = (32 + 4 * Section::COUNT).next_multiple_of(16);
    let start = header + (0..section).map(|it| len(it).next_multiple_of(16)).sum::<usize>();
    start..start + len(section)
}

/// Each change gives a section, a place in it and a byte. The header counts as one more section.
pub(crate) fn run_changed(image: &[u8], changes: &[[u8; 4]], text: &[u8]) {
    let mut bytes = image.to_vec();
    for &[section, low, high, byte] in changes {
        let place = match usize::from(section) % (Section::COUNT + 1) {
            Section::COUNT => 0..place_of(image, 0).start,
            section => place_of(image, section),
        };
        let at = place.start + usize::from(u16::from_le_bytes([low, high])) % place.len().max(1);
        bytes.get_mut(at).into_iter().for_each(|it| *it = byte);
    }
    layout::seal(&mut bytes);
    if let Ok(image) = Image::from_bytes(&bytes) {
        let splitter = Splitter::new(&image);
        run(splitter, text);
        run(splitter.with_paragraphs(seams::Paragraphs::Line), text);
    }
}

/// The sentences may be any, but they and their spans are stretches of the text.
fn run(splitter: Splitter<'_>, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for sentence in splitter.parts(&*text, 20).flatten() {
        assert!(!sentence.text().is_empty());
        assert!(sentence.dialog().all(|span| !text[span.start..span.end].is_empty()));
    }
    assert!(splitter.sentences(bytes).all(|it| !it.text().is_empty() && it.dialog().count() <= bytes.len()));
    for seam in splitter.seams(bytes) {
        assert!(seam.start < seam.end, "{seam:?} in {:?}", seam.after.pair());
        std::hint::black_box([seam.rule.name(), seam.before.name(), seam.after.name()]);
    }
    let titles = splitter.words("title");
    std::hint::black_box(titles.iter().chain([&*text]).filter(|word| titles.contains(word)).count());

    // Once in a while, enough to slide a stream's window.
    let stream_text = bytes.repeat(if bytes.len() % 32 == 1 { 40_000 / bytes.len() } else { 1 });
    let (mut stream, mut len) = (SentenceStream::new(splitter), 0);
    stream_text.chunks(stream_text.len() / 50 + 3).for_each(|chunk| stream.push(chunk));
    stream.finish();
    while let Some(piece) = stream.next_piece() {
        len += match piece {
            Piece::Gap(gap) => gap.len(),
            Piece::Sentence(it) => (it.text().len(), it.dialog().count()).0,
        };
    }
    assert_eq!(len, stream_text.len());
}
