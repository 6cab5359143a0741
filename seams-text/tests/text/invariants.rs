//! What must hold of any document. The fuzzers check it too.

use std::ops::Range;

use seams::Splitter;
use seams_text::{Document, Excerpt, Format, Kind};

pub(crate) fn assert_sound(document: &Document<'_>) {
    assert_paragraphs_hold_the_text(document);
    assert_sections_nest(document);
    assert_tables_and_pages_are_in_order(document);
    assert_characters_map_to_themselves(document);
    // `classic` carries sentences over paragraph breaks.
    for splitter in [seams::ENGLISH_FINE, seams::CLASSIC] {
        assert_sentences_hold_the_text(document, splitter);
    }
}

/// The ranges are in order, none is empty or has whitespace at its ends, and only whitespace is left out.
fn assert_cover(document: &Document<'_>, ranges: impl Iterator<Item = Range<usize>>) {
    let plain = document.plain();
    let mut end = seams_text::body_start(plain);
    for range in ranges {
        let text = &plain[range.clone()];
        assert!(!text.is_empty() && text.trim() == text, "{range:?} of {plain:?}");
        assert_eq!(plain[end..range.start].trim(), "", "lost before {range:?} of {plain:?}");
        end = range.end;
    }
    assert_eq!(plain[end..].trim(), "", "lost at the end of {plain:?}");
}

fn assert_paragraphs_hold_the_text(document: &Document<'_>) {
    assert_cover(document, document.paragraphs().iter().map(|paragraph| paragraph.range.clone()));
    let mut end = 0;
    for range in document.opaque() {
        let is_in_a_paragraph = document.paragraphs().iter().any(|it| holds(&it.range, &range));
        assert!(end <= range.start && is_in_a_paragraph, "opaque {range:?} of {:?}", document.plain());
        end = range.end;
    }
}

fn assert_sections_nest(document: &Document<'_>) {
    let (sections, paragraphs) = (document.sections(), document.paragraphs());
    assert!(sections.is_sorted_by_key(|section| section.paragraphs.start));
    for section in sections {
        let outer = section.parent.map(|parent| &sections[parent]);
        let (level, within) = outer.map_or((0, 0..paragraphs.len()), |it| (it.level, it.paragraphs.clone()));
        assert!(section.level > level && holds(&within, &section.paragraphs), "{section:?} in {outer:?}");
    }
    for (index, paragraph) in paragraphs.iter().enumerate() {
        assert_eq!(paragraph.section, sections.iter().rposition(|it| it.paragraphs.contains(&index)));
    }
    assert!(document.headings().all(|heading| document.plain().get(heading.span).is_some()));
}

fn assert_tables_and_pages_are_in_order(document: &Document<'_>) {
    for table in document.tables() {
        assert!(
            holds(&(0..document.paragraphs().len()), &table.paragraphs)
                && table.header_rows <= table.rows.len()
        );
        assert!(table.rows.iter().flatten().all(|cell| holds(&table.paragraphs, cell)), "{table:?}");
    }
    for (index, paragraph) in document.paragraphs().iter().enumerate() {
        assert!(paragraph.table.is_none_or(|it| document.tables()[it].paragraphs.contains(&index)));
    }
    assert!(document.pages().is_sorted_by_key(|page| page.start));
    assert!(document.pages().iter().all(|page| document.plain().is_char_boundary(page.start)));
}

fn assert_characters_map_to_themselves(document: &Document<'_>) {
    let mut last = 0..0;
    for (at, char) in document.plain().char_indices().filter(|(_, char)| !char.is_whitespace()) {
        let excerpts: Vec<_> = document.locate(at..at + char.len_utf8()).collect();
        let [excerpt] = &excerpts[..] else { panic!("{char:?} at {at} is from {excerpts:?}") };
        let is_raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾·".contains(char);
        let is_decoded = excerpt.text.contains('&')
            || excerpt.text.contains("Hyphen")
            || is_raised
            || matches!(char, '\u{1A}' | '\u{FFFD}');
        assert!(excerpt.text.contains(char) || is_decoded, "{char:?} at {at} is from {excerpt:?}");
        let back = document.in_plain(excerpt.part, excerpt.range.clone());
        assert!(back.is_some_and(|back| back.contains(&at)), "{excerpt:?} does not lead back to {at}");
        let place = place_in_source(document, excerpt);
        assert!(last.start <= place.start && last.end <= place.end, "{excerpt:?} after {last:?}");
        last = place;
    }
}

fn assert_sentences_hold_the_text(document: &Document<'_>, splitter: Splitter<'_>) {
    assert_cover(document, document.sentences(splitter).map(|sentence| sentence.range()));
    let mut end = 0;
    for sentence in document.sentences(splitter) {
        let (range, paragraph) = (sentence.range(), &document.paragraphs()[sentence.paragraph()]);
        let place = place_in_source(document, &sentence.source());
        assert!(end <= place.start, "{:?} starts before {end}", sentence.source());
        end = place.end;
        assert!(paragraph.range.contains(&range.start));
        // Page numbers and running heads are in no view, and in no sentence's plain text.
        let seen = if document.format() == Format::Text { document.view() } else { document.plain() };
        assert_eq!(ink(&sentence.plain()), ink(&document.mended(&seen[range.clone()])));
        assert!(
            document.format() == Format::Text || holds(&paragraph.range, &range),
            "{range:?} in {paragraph:?}"
        );
        assert!(paragraph.kind != Kind::Code || paragraph.range == range, "{range:?} in {paragraph:?}");
        for span in sentence.dialog().map(|span| span.start..span.end) {
            assert!(holds(&range, &span) && document.locate(span).count() == 1);
        }
    }
}

/// Checks too that the excerpt is exactly what stands there.
fn place_in_source(document: &Document<'_>, excerpt: &Excerpt<'_>) -> Range<usize> {
    let origin = excerpt.whole.as_ptr().addr() - document.source().as_ptr().addr();
    let place = origin + excerpt.range.start..origin + excerpt.range.end;
    assert!(!place.is_empty(), "{excerpt:?}");
    assert_eq!(excerpt.text, document.mended(&document.source()[place.clone()]));
    place
}

fn ink(text: &str) -> String {
    text.split_whitespace().collect()
}

fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end
}
