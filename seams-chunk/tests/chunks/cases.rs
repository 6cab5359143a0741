//! Where chunks end. In a case, `|` stands where a chunk after the first starts.

use seams_chunk::{Builder, Chunker, Level, Size, Specs};
use seams_text::Layout;

#[track_caller]
fn assert_cuts(chunker: Builder<'_>, case: &str, levels: &str) {
    let (chunker, text) = (chunker.build().unwrap(), case.replace('|', ""));
    let chunks: Vec<_> = chunker.chunks(&text).map(Result::unwrap).collect();
    let found: Vec<_> = chunks.iter().map(|chunk| &chunk.text).collect();
    assert_eq!(found, case.split('|').map(str::trim).collect::<Vec<_>>());
    assert_eq!(chunks.iter().map(|chunk| chunk.cut.name()).collect::<Vec<_>>().join(" "), levels, "{case}");
}

#[test]
fn a_chunk_ends_at_the_best_level_that_fits() {
    for (max, case, levels) in [
        (40, "It rained.\n\nWe left.\n\n|So did he. The house stood empty.", "paragraph paragraph"),
        (30, "It rained. We left. |So did he, at long last.", "sentence paragraph"),
        (40, "\"Go home. It is late,\" |she said, turning away from him.", "quotation paragraph"),
        (40, "She turned and said, |\"Go home now, Tom. It is late.\"", "quotation paragraph"),
        (30, "\"Go home, Tom. |It is late, and it is dark.\"", "speech paragraph"),
        (30, "When it had stopped, |we all went out again.", "clause paragraph"),
        (19, "We all went out |into the garden", "word paragraph"),
        (5, "abcde|fghij", "grapheme paragraph"),
        (30, "It was a wrapped line |and\nthen it was a second one", "word paragraph"),
        (34, "We ate; |we slept, we rose, we went on", "clause paragraph"),
        (30, "The old grey ferry went |to the far side", "word paragraph"),
        (24, "At 10:30 we paid 1,000 |pounds to the man", "word paragraph"),
        (12, "雨が降り、風が吹いて、|雪も降った", "clause paragraph"),
        (14, "He paid us |10\u{A0}000\u{A0}000 now", "word paragraph"),
    ] {
        assert_cuts(Chunker::builder(max), case, levels);
    }
}

#[test]
fn a_quotation_that_would_fit_is_not_cut_while_a_clause_outside_will_do() {
    let case = "In the end, |he told us \"Go home. It is late.\"";
    assert_cuts(Chunker::builder(36), case, "clause paragraph");
    let fine = Specs::built_in("english-fine").unwrap();
    assert_cuts(Chunker::builder(36).specs(fine), case, "clause paragraph");
    let too_long = "In the end, he told us \"Go home. |It is late and dark and very cold.\"";
    assert_cuts(Chunker::builder(36), too_long, "speech paragraph");
    assert_cuts(Chunker::builder(26), "So then he told us |\"Go home. It is late.\"", "quotation paragraph");
}

#[test]
fn no_tiny_last_piece_is_left() {
    assert_cuts(Chunker::builder(42), "We walked on, |and on through the wet town, too.", "clause paragraph");
    assert_cuts(Chunker::builder(30), "one two three four five |seven nine", "word paragraph");
    let case =
        "We walked on. |It was a wet and cold town. Yes.\n\n|The next day was fine, and we all went out.";
    assert_cuts(Chunker::builder(43), case, "sentence paragraph paragraph");
    // Only a worse cut would help here.
    assert_cuts(
        Chunker::builder(42),
        "We walked on, and on through the wet town. |Yes.",
        "sentence paragraph",
    );
}

#[test]
fn a_tiny_quotation_or_cry_is_packed_with_what_follows() {
    assert_cuts(
        Chunker::builder(50),
        "But, oh! the story went on and on, |and it did not stop.",
        "clause paragraph",
    );
    let case = "\"Yes,\" she said to him, |and then she went out of the room.";
    assert_cuts(Chunker::builder(40), case, "clause paragraph");
}

#[test]
fn min_takes_a_lower_level_but_does_not_cut_a_clause_that_fits() {
    let chunker = || Chunker::builder(40).min_size(12);
    assert_cuts(
        Chunker::builder(40),
        "Yes.\n\n|We left at once. The rest stayed put.",
        "paragraph paragraph",
    );
    assert_cuts(chunker(), "Yes.\n\nWe left at once. |The rest stayed put.", "sentence paragraph");
    assert_cuts(chunker(), "Yes. We left at once, |but the rest stayed.", "clause paragraph");
    assert_cuts(chunker(), "Yes. |We left at once and the rest stayed.", "sentence paragraph");
    assert_cuts(
        chunker(),
        "Yes. We left at once and the rest stayed |where they had been.",
        "word paragraph",
    );
}

#[test]
fn eager_ends_at_the_first_sentence_end_past_min() {
    let chunker = || Chunker::builder(100).min_size(10).eager(true);
    let case = "Well, now you ask, |I do. Yes, I do. |So does he, I think. |No.";
    assert_cuts(chunker(), case, "clause sentence sentence paragraph");
    assert_cuts(chunker(), "It was dark. |\"Go home now. It is late.\"", "sentence paragraph");
    let fine = chunker().specs(Specs::built_in("en-fine").unwrap());
    assert_cuts(fine, "It was dark. |\"Go home now. |It is late.\"", "sentence speech paragraph");
}

#[test]
fn overlap_is_in_whole_units_and_gives_way_to_a_sentence() {
    let split =
        |max, overlap, text| Chunker::builder(max).overlap(overlap).build().unwrap().split(text).unwrap();
    assert_eq!(
        split(32, 12, "It rained. We left. He stayed. She slept. All was well."),
        ["It rained. We left. He stayed.", "He stayed. She slept.", "She slept. All was well."]
    );
    assert_eq!(
        split(32, 12, "When it had rained, we left. She slept on."),
        ["When it had rained, we left.", "we left. She slept on."]
    );
    assert_eq!(
        split(32, 12, "It rained. We left. She slept on, and all was well."),
        ["It rained. We left.", "She slept on, and all was well."]
    );
    assert_eq!(
        split(32, 12, "We all left the house. She slept on."),
        ["We all left the house.", "She slept on."]
    );
    assert_eq!(split(13, 5, "one two three four five seven"), ["one two three", "three four", "five seven"]);
}

#[test]
fn paragraphs_are_those_of_the_layout() {
    let chunker = |layout| Chunker::builder(30).paragraphs(layout);
    assert_cuts(chunker(Layout::Line), "A title\n|We left. He stayed at home.", "paragraph paragraph");
    assert_cuts(chunker(Layout::Indent), "A\ntitle\n  |We left. He stayed at home.", "paragraph paragraph");
    assert_cuts(chunker(Layout::Double), "We left, |and he\n\nstayed there at home.", "clause paragraph");
}

#[test]
fn each_unit_counts_its_own() {
    assert_cuts(Chunker::builder(11), "Été là. Où?", "paragraph");
    assert_cuts(Chunker::builder(11).size(Size::BYTES), "Été là. |Où?", "sentence paragraph");
    assert_cuts(
        Chunker::builder(4).size(Size::WORDS),
        "We left. He stayed. |She slept.",
        "sentence paragraph",
    );
}

#[test]
fn blank_text_has_no_chunks() {
    let chunker = Chunker::builder(9).build().unwrap();
    for text in ["", " \n\n\u{3000}", "\u{FEFF}", "\u{FEFF}\n"] {
        assert_eq!(chunker.split(text).unwrap(), [""; 0]);
    }
    let chunk = chunker.chunks("\u{FEFF} Go.\n").next().unwrap().unwrap();
    assert_eq!((chunk.range(), chunk.size, chunk.cut), (4..7, 3, Level::Paragraph));
}

#[test]
fn limits_that_contradict_each_other_are_refused() {
    for (builder, message) in [
        (Chunker::builder(0), "the maximum size must be at least 1"),
        (Chunker::builder(5).min_size(6), "the minimum size, 6, is over the maximum, 5"),
        (Chunker::builder(5).overlap(5), "the overlap, 5, must be under the maximum size, 5"),
    ] {
        assert_eq!(builder.build().unwrap_err().to_string(), message);
    }
}

#[test]
fn the_largest_limits_do_not_overflow() {
    for size in [Size::CHARS, Size::WORDS, Size::function(str::len)] {
        for eager in [false, true] {
            let builder = Chunker::builder(usize::MAX).min_size(usize::MAX).overlap(usize::MAX - 1);
            let chunker = builder.eager(eager).size(size.clone()).build().unwrap();
            assert_eq!(chunker.split(" We left. He stayed.").unwrap(), ["We left. He stayed."]);
        }
    }
}
