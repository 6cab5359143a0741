//! Matter, titles, chapters, notes, epigraphs, scenes and pages.

use proptest::prelude::*;
use seams_text::{Document, Format, HeadingWords, Layout};

use crate::{described, titles};

/// Each paragraph of a plain text is given after what is to be found of it, as [`described`] words that.
fn assert_plain(paragraphs: &[(&str, &str)]) -> Document<'static> {
    let text = paragraphs.iter().map(|(_, text)| *text).collect::<Vec<_>>().join("\n\n");
    let line = |&(notes, text): &(&str, &str)| {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if notes.is_empty() { text } else { format!("{notes}: {text}") }
    };
    let wanted: Vec<_> = paragraphs.iter().map(line).collect();
    assert_eq!(described(&Document::plain_text(text.replace('\n', "\r\n"), Layout::Blank).unwrap()), wanted);
    Document::plain_text(text, Layout::Blank).unwrap()
}

#[test]
fn a_gutenberg_book_has_a_body_between_its_title_page_and_its_licence() {
    let book = assert_plain(&[
        ("front", "This ebook is for the use of anyone."),
        ("front", "*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***"),
        ("front", "Produced by a team of proofreaders."),
        ("front", "THE MILL"),
        ("front", "To my mother, who read it first."),
        ("front heading", "CONTENTS"),
        ("front", "CHAPTER I. The Race\nCHAPTER II. The Wheel\nFINALE."),
        ("front heading", "PREFACE"),
        ("front", "It was written in haste."),
        ("heading", "BOOK I."),
        ("heading chapter", "CHAPTER I."),
        ("heading", "The Race"),
        ("epigraph", "    \"Water, water\n    on the wheel.\""),
        ("", "The mill shut."),
        ("note", "[Footnote 1: In 1902.]"),
        ("ornament", "   *   *   *"),
        ("scene", "We left."),
        (
            "heading chapter",
            "CHAPTER II. IN WHICH THE WHEEL TURNS FOR THE LAST TIME, AND THE\nMILLER GOES HOME.",
        ),
        ("", "It stopped."),
        ("heading", "FINALE."),
        ("", "All was still."),
        ("ornament", "THE END"),
        ("back heading", "NOTES"),
        ("back note", "The mill still stands."),
        ("back", "End of Project Gutenberg's The Mill"),
        ("back", "*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***"),
        ("back", "Section 1. General Terms"),
    ]);
    assert_eq!(
        titles(&book)[3..5],
        [
            "CHAPTER I. The Race",
            "CHAPTER II. IN WHICH THE WHEEL TURNS FOR THE LAST TIME, AND THE MILLER GOES HOME."
        ]
    );
    assert!(book.headings_above(23) == ["NOTES"] && book.headings_above(22).is_empty());
}

#[test]
fn a_list_of_contents_starts_no_section_and_shows_the_titles_that_do() {
    let story = ("", "It rained all day.");
    let (one, two) = (("heading chapter", "CHAPTER I"), ("heading chapter", "CHAPTER II"));
    assert_plain(&[("front", "CHAPTER I"), ("front", "CHAPTER II"), one, story, two, story]);
    let summary = ("front", "In which it rains, and we stay indoors.");
    assert_plain(&[
        ("front heading", "Contents"),
        ("front", "CHAPTER I"),
        summary,
        ("front", "CHAPTER II"),
        summary,
        one,
        story,
        two,
        story,
    ]);
    assert_plain(&[
        ("front heading", "Contents"),
        ("front", "1. The mill shuts.\n2. We leave it."),
        one,
        story,
        two,
        story,
    ]);
    let (mill, wheel) = (("heading chapter", "THE MILL"), ("heading chapter", "THE OLD WHEEL"));
    assert_plain(&[
        ("front heading", "Contents"),
        ("front", "The Mill ... 1\nThe Old Wheel ... 9"),
        mill,
        story,
        wheel,
        story,
    ]);
}

#[test]
fn in_doubt_it_is_body() {
    let story = ("", "It rained all day.");
    assert_plain(&[("", "A Note"), story, ("heading", "References"), ("", "None were found.")]);
    assert_plain(&[
        story,
        ("heading chapter", "CHAPTER I"),
        story,
        ("heading", "Notes"),
        story,
        ("heading chapter", "CHAPTER II"),
        story,
    ]);
    assert_plain(&[("", "# Not Markdown"), story]);
    let (part, chapter) = (("heading", "PART I"), ("heading chapter", "CHAPTER I"));
    assert_plain(&[
        part,
        chapter,
        story,
        ("heading", "PART II"),
        chapter,
        ("", "    Howard Grove, March 8"),
        story,
    ]);
}

#[test]
fn markup_gives_whole_titles_asides_scenes_and_pages() {
    let page = "<section epub:type='titlepage'><h1>The Mill</h1></section>\
        <hgroup><h2>II</h2><p epub:type='title'>The Curse</p></hgroup>\
        <blockquote epub:type='epigraph'><p>Water.</p><cite>Anon</cite></blockquote>\
        <p>It <span epub:type='pagebreak' title='12'/>shut.</p><hr><p>We left.</p><p>* * *</p>\
        <blockquote><h3>Notice</h3></blockquote><aside epub:type='footnote'><sup>1</sup> In May.</aside>\
        <span class='pagenum'>[Pg 13]</span><h2>3.</h2><h3>The Cure</h3><p>It opened.</p>\
        <h2>IV</h2><p epub:type='subtitle'>Rest</p><p>It slept.</p><section role='doc-endnotes'><h2>Notes</h2><li>In June.</section>";
    let document = Document::parse(page, Format::Html).unwrap();
    assert_eq!(titles(&document), ["The Mill", "II The Curse", "3. The Cure", "IV Rest", "Notes"]);
    assert_eq!(
        described(&document),
        [
            "front heading: The Mill",
            "heading chapter: II The Curse",
            "epigraph: Water.",
            "epigraph: Anon",
            "It shut.",
            "scene p12: We left.",
            "ornament p12: * * *",
            "scene p12: Notice",
            "note p12: In May.",
            "heading chapter p13: 3.",
            "heading p13: The Cure",
            "p13: It opened.",
            "heading chapter p13: IV Rest",
            "p13: It slept.",
            "back heading p13: Notes",
            "back note p13: In June.",
        ]
    );
    let markdown =
        Document::parse("> # Quoted\n\nOne.[^a]\n\n* * *\n\nTwo.\n\n[^a]: A note.", Format::Markdown)
            .unwrap();
    assert_eq!(described(&markdown), ["Quoted", "One.", "scene: Two.", "note: A note."]);
}

#[test]
fn form_feeds_number_the_pages_only_if_the_last_has_one() {
    let pages = |text| described(&Document::plain_text(text, Layout::Blank).unwrap());
    assert_eq!(pages("One.\n\nTwo.\n\n\u{C}More.\n\nThree.\n\u{C}").last().unwrap(), "p2: Three.");
    assert_eq!(pages("One.\n\n\u{C}More.\n\nThree.\n").last().unwrap(), "Three.");
}

#[test]
fn each_language_numbers_its_headings_in_its_own_words() {
    for (language, heading, kind, number) in [
        ("de", "Kapitel 2", "chapter", "2"),
        ("de", "2. Kapitel", "chapter", "2"),
        ("de", "Einundzwanzigstes Kapitel.", "chapter", "21"),
        ("fr", "DEUXIEME PARTIE", "part", "2"),
        ("fr", "Chapitre dix-sept", "chapter", "17"),
        ("es", "CAPÍTULO PRIMERO", "chapter", "1"),
        ("it", "Capitolo XII", "chapter", "12"),
        ("pt", "Segunda parte", "part", "2"),
        ("nl", "Hoofdstuk drie", "chapter", "3"),
        ("sv", "Första kapitlet", "chapter", "1"),
        ("fi", "3. luku", "chapter", "3"),
        ("pl", "Rozdział trzeci", "chapter", "3"),
        ("cs", "Kapitola druhá", "chapter", "2"),
        ("ru", "Глава двадцатая", "chapter", "20"),
        ("uk", "Розділ п’ятий", "chapter", "5"),
        ("el", "ΚΕΦΑΛΑΙΟ ΠΡΩΤΟ", "chapter", "1"),
        ("tr", "BİRİNCİ BÖLÜM", "chapter", "1"),
        ("ar", "الفصل الحادي عشر", "chapter", "11"),
        ("he", "פרק ב", "chapter", "2"),
        ("hi", "अध्याय १२", "chapter", "12"),
        ("zh", "第二十一章 雨", "chapter", "21"),
        ("ja", "第３話", "chapter", "3"),
        ("ko", "제1장 비", "chapter", "1"),
        ("bg", "Глава втора", "chapter", "2"),
        ("da", "Tredje kapitel", "chapter", "3"),
        ("et", "Teine peatükk", "chapter", "2"),
        ("fa", "فصل دوم", "chapter", "2"),
        ("hr", "Prvo poglavlje", "chapter", "1"),
        ("hu", "Második fejezet", "chapter", "2"),
        ("hy", "Գլուխ երրորդ", "chapter", "3"),
        ("id", "Bab dua", "chapter", "2"),
        ("lt", "Pirmas skyrius", "chapter", "1"),
        ("lv", "Otrā nodaļa", "chapter", "2"),
        ("no", "Kapittel sju", "chapter", "7"),
        ("ro", "Capitolul IV", "chapter", "4"),
        ("sk", "Kapitola druhá", "chapter", "2"),
        ("sl", "Tretje poglavje", "chapter", "3"),
        ("sr", "Глава прва", "chapter", "1"),
        ("ta", "அத்தியாயம் இரண்டு", "chapter", "2"),
        ("ur", "باب دوم", "chapter", "2"),
        ("multilingual", "Chapter Twenty-One", "chapter", "21"),
    ] {
        let (splitter, text) = (seams::built_in(language).unwrap(), format!("{heading}\n\nIt rained."));
        let found: Vec<_> = seams_text::headings(&text, Layout::Blank, splitter).map(|it| it.text).collect();
        assert_eq!(found, [heading]);
        let label = HeadingWords::of(splitter).label(heading).unwrap();
        assert_eq!((label.kind, &*label.number), (Some(kind), number), "{heading}");
    }
}

#[rustfmt::skip]
const LINES: &[&str] = &[
    "CHAPTER I", "CHAPTER II.", "PART 1", "II", "Contents", "PREFACE", "NOTES", "INDEX", "THE END", "Prologue", "The Mill",
    "It rained all day.", "  \"Water.\"", "* * *", "[Footnote 1: A", "b]", "Endnote 1", "Abstract: It is.", "é", "", "", "", "",
    "*** START OF THE PROJECT GUTENBERG EBOOK ***", "*** END OF THE PROJECT GUTENBERG EBOOK ***", "\u{C}",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases * 4, ..crate::seeded() })]

    #[test]
    fn any_lines_give_sections_that_nest(lines in prop::collection::vec(prop::sample::select(LINES), 0..30)) {
        for layout in [Layout::Blank, Layout::Line] {
            crate::invariants::assert_sound(&Document::plain_text(lines.join("\n"), layout).unwrap());
        }
        let tag = |(n, line): (usize, &&str)| if line.ends_with('.') { format!("<p>{line}") } else { format!("<h{}>{line}</h1>", n % 3 + 1) };
        crate::invariants::assert_sound(&Document::parse(lines.iter().enumerate().map(tag).collect::<String>(), Format::Html).unwrap());
    }
}
