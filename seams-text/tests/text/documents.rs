//! Markdown and HTML: their sentences, their structure and the map to their source.

use proptest::prelude::*;
use seams_text::{Document, Format, Input, Kind, Layout, Options};
use serde_json::{Value, json};

use crate::invariants::assert_sound;

fn sources(text: &str, format: Format) -> Vec<String> {
    let document = Document::parse(text, format).unwrap();
    document.sentences(seams::ENGLISH).map(|it| it.source().text.into_owned()).collect()
}

#[test]
fn each_case_gives_its_sentences() {
    let mut wrong = Vec::new();
    for line in include_str!("markup.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let format = case["as"].as_str().unwrap().parse().unwrap();
        let document = Document::parse(case["text"].as_str().unwrap(), format).unwrap();
        assert_sound(&document);
        for (key, splitter) in [("sentences", seams::ENGLISH), ("fine", seams::ENGLISH_FINE)] {
            let prose = document.sentences(splitter).filter(|it| it.kind() != Kind::Code);
            let found = Value::from_iter(prose.map(|it| it.plain().into_owned()));
            if case.get(key).is_some_and(|wanted| *wanted != found) {
                wrong.push(format!("{}, {key}: {found}", case["id"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_source_takes_in_the_markup_at_its_edges() {
    let markdown = [
        "**[One](a.b \"T. U\") is.**[^n]",
        "`Two` is <b>here.</b>",
        "Go [on.][]",
        "\\[Yes] it is.",
        "```\nA. B\n\nC\n```",
    ];
    let text =
        format!("{}\n\n{}\n\n{}\n\n[on.]: x\n[^n]:", markdown[..3].join(" "), markdown[3], markdown[4]);
    assert_eq!(sources(&text, Format::Markdown), markdown);
    let html = [
        "<a href=x><i>One</i> is&#46;</a>",
        "&Eacute;t&eacute; <b>came.</b>",
        "<pre><code>A. B\n</code></pre>",
    ];
    assert_eq!(sources(&format!("<p>{}\n  {}</p>{}", html[0], html[1], html[2]), Format::Html), html);
}

#[test]
fn a_reference_with_no_semicolon_takes_none_of_the_text_after_it() {
    assert_eq!(sources("&#x3FI\nh", Format::Html), ["&#x3F", "I\nh"]);
    assert_eq!(sources("It rained.&nbspWe left", Format::Html), ["It rained.", "We left"]);
    for (text, plain) in [
        ("&#x3FP )", "?P )"),
        ("&copy2020;", "©2020;"),
        ("&#x33 &#51x", "3 3x"),
        ("&fjlig; &none; &#; &", "fj &none; &#; &"),
    ] {
        let document = Document::parse(text, Format::Html).unwrap();
        assert_eq!(document.plain(), plain);
        assert_sound(&document);
    }
}

#[test]
fn each_character_of_a_reference_maps_to_the_whole_of_it() {
    // The first two are as long in bytes as the two characters that they stand for.
    for written in ["&acE;", "&nvge;", "&fjlig;"] {
        for format in [Format::Html, Format::Markdown] {
            let text = format!("a{written}z");
            let document = Document::parse(&text, format).unwrap();
            let source = |(at, char): (usize, char)| document.locate(at..at + char.len_utf8()).next();
            let sources: Vec<_> =
                document.plain().char_indices().map(|it| source(it).unwrap().text).collect();
            assert_eq!(sources, ["a", written, written, "z"]);
        }
    }
}

#[test]
fn no_line_of_a_formula_starts_a_block() {
    let inner = "x\n=\ny\n- 1\n+ \\frac{a}{b}\n1. z";
    for (open, close) in [("$$", "$$"), ("\\[", "\\]")] {
        let formula = format!("{open}\n{inner}\n{close}");
        let text = format!("So:\n{formula}\n- An item.\n\n```\n{formula}\n```\n");
        let document = Document::parse(&text, Format::Markdown).unwrap();
        let blocks: Vec<_> =
            document.paragraphs().iter().map(|it| (it.kind, &document.plain()[it.range.clone()])).collect();
        let wanted =
            [(Kind::Prose, "So:"), (Kind::Code, inner), (Kind::Item, "An item."), (Kind::Code, &formula)];
        assert_eq!(blocks, wanted);
        assert_sound(&document);
    }
}

#[test]
fn blocks_know_their_kind_and_their_sections() {
    let markdown = "---\na: b\n---\n# One\n### Two\n- Item\n## Three\n| A | B |\n|-|-|\n| C | D |\n\nEnd.";
    let html = "<title>b</title><h1>One<h3>Two</h3><li>Item</li><h2>Three</h2><table><tr><td>A<td>B<tr><td>C<td>D</table>End.";
    for (text, format) in [(markdown, Format::Markdown), (html, Format::Html)] {
        let document = Document::parse(text, format).unwrap();
        let describe = |it: seams_text::Sentence<'_>| {
            let row = if document.paragraphs()[it.paragraph()].starts_row { "|" } else { "" };
            format!("{row}{} {}", it.kind().name(), it.headings().join("/"))
        };
        let (first, second) = ("|cell One/Three", "cell One/Three");
        assert_eq!(
            document.sentences(seams::ENGLISH).map(describe).collect::<Vec<_>>(),
            [
                "heading ",
                "heading One",
                "item One/Two",
                "heading One",
                first,
                second,
                first,
                second,
                "prose One/Three"
            ]
        );
        assert_eq!(
            document.sections().iter().map(|it| it.paragraphs.clone()).collect::<Vec<_>>(),
            [0..9, 1..3, 3..9]
        );
    }
}

#[test]
fn plain_text_has_sections_and_the_sentences_of_the_splitter() {
    let text = "CHAPTER I\n\nShe said:\n\n\"Go.\"\n\nCHAPTER II\n\nHe went.";
    let document = Document::plain_text(text, Layout::Blank).unwrap();
    assert!(
        document
            .sentences(seams::CLASSIC)
            .map(|it| it.range())
            .eq(seams::CLASSIC.sentences(text).map(|it| it.range()))
    );
    assert_eq!(document.sentences(seams::CLASSIC).last().unwrap().headings(), ["CHAPTER II"]);
}

#[test]
fn a_sentence_that_runs_over_a_break_is_in_both_paragraphs() {
    let document = Document::plain_text("She said:\n\ngo home.\n\nHe went.", Layout::Blank).unwrap();
    assert_eq!(
        document.sentences(seams::CLASSIC).map(|it| it.paragraphs()).collect::<Vec<_>>(),
        [0..2, 2..3]
    );
}

#[test]
fn a_table_keeps_its_rows_its_empty_cells_and_its_header() {
    let markdown = "| | B | C |\n|-|-|-|\n| D | | E |\n| | | F |";
    let html = "<table><caption>T<tr><td><th>B<th>C<tr><td rowspan=2 colspan=2>D<td>E<tr><td>F</table><table><td></table>";
    for (text, format) in [(markdown, Format::Markdown), (html, Format::Html)] {
        let document = Document::parse(text, format).unwrap();
        assert_eq!(crate::grids(&document), [(1, "|B|C / D||E / ||F".to_owned())]);
    }
    let nested =
        Document::parse("<table><thead><td>A<tbody><td><table><td>B</table><td>C", Format::Html).unwrap();
    assert_eq!(crate::grids(&nested), [(1, "A / B|C".to_owned()), (0, "B".to_owned())]);
}

#[test]
fn a_title_and_a_header_are_metadata_and_no_text() {
    let fields = json!({"title": "Bees", "tags": ["a", 2], "date": "2020-01-02", "lang": "de"});
    for (text, format, wanted) in [
        (
            "---\ntitle: Bees\ntags: [a, 2]\ndate: 2020-01-02\nlang: de\n---\nOne.",
            Format::Markdown,
            fields.clone(),
        ),
        (
            "+++\r\ntitle = 'Bees'\r\ntags = ['a', 2]\r\ndate = 2020-01-02\r\nlang = 'de'\r\n+++\r\nOne.",
            Format::Markdown,
            fields,
        ),
        ("---\ntitle: [a\n---\nOne.", Format::Markdown, json!({"header": "title: [a"})),
        (
            "<title> Bees &amp;\n honey</title><svg><title>No</title></svg>One.",
            Format::Html,
            json!({"title": "Bees & honey"}),
        ),
    ] {
        let document = Document::parse(text, format).unwrap();
        assert_eq!((document.plain(), document.metadata()), ("One.", wanted.as_object().unwrap()));
        assert_eq!(document.language(), wanted["lang"].as_str());
    }
}

#[test]
fn a_header_that_multiplies_itself_is_not_expanded() {
    let levels: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    let document = Document::parse(format!("---\na0: &a0 x\n{levels}---\n"), Format::Markdown).unwrap();
    assert!(document.metadata().keys().eq(["header"]));
}

#[test]
fn only_a_declaration_names_the_encoding() {
    let page = b"<meta name=description content='Use charset=koi8-r'><meta charset=windows-1252><p>Caf\xE9";
    let options = Options::default().with_format(Format::Html);
    assert_eq!(Document::read(Input::pipe(&page[..], options).unwrap(), options).unwrap().plain(), "Café");
}

#[test]
fn a_stray_byte_moves_no_offset() {
    let (bytes, options) =
        (b"Zo\xC3\xAB \xFF *ran*. It ended.", Options::default().with_format(Format::Markdown));
    let document = Document::read(Input::pipe(&bytes[..], options).unwrap(), options).unwrap();
    let [first, last] = &document.sentences(seams::ENGLISH).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(
        (first.plain(), first.source().text),
        ("Zoë \u{FFFD} ran.".into(), "Zoë \u{FFFD} *ran*.".into())
    );
    assert_eq!(&bytes[last.source().range], b"It ended.");
}

#[test]
fn markdown_longer_than_a_window_reads_as_its_pieces_do() {
    let piece =
        format!("- A [far] one.[^n]\n\n  {}\n\n```\nA.\n\nB.\n```\n\nTitle\n---\n\n", "Word ".repeat(400));
    let read = |times| {
        let text = piece.repeat(times) + "[far]: x\n[^n]: y";
        Document::parse(text, Format::Markdown).unwrap().plain().strip_suffix('y').unwrap().to_owned()
    };
    assert!(read(600) == read(1).repeat(600));
}

#[test]
fn deep_nesting_gives_the_text() {
    for (open, close, format) in
        [("<div>", "</b>", Format::Html), ("<b>", "</p>", Format::Html), (">", "", Format::Markdown)]
    {
        let text = format!("{}Deep.{}", open.repeat(100_000), close.repeat(1000));
        assert_eq!(Document::parse(text, format).unwrap().plain(), "Deep.");
    }
}

#[test]
fn a_block_with_too_many_marks_is_refused() {
    let error = Document::parse(format!("One.\n\n{}", "*".repeat(5 << 20)), Format::Markdown);
    assert!(error.unwrap_err().to_string().contains("4 million marks"));
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "Aa", "Bé", "c", ".", ". ", "! ", ":", "\"", " ", "  ", "\t", "\u{A0}", "\n", "\r\n", "\n\n", "\0", "\u{1A}", "\u{FEFF}",
    "*", "**", "`", "```", "$", "$$", "\\", "# ", "> ", "- ", "|", "|-|\n", "---\n", "a: b\n", "[", "]", "](x)", "![", "[]", "[^c]",
    "&amp;", "&#32;", "&nbsp;", "&#63", "&", "<", ">", "<p>", "</p>", "<b>", "</b>", "<br>", "<pre>", "</pre>", "<code>", "</code>", "<h1>",
    "<li>", "<td>", "<rt>", "<!--", "-->", "<a role=noteref>", "</a>", "<i hidden>", "</i>", "<http://a.b>", "<![CDATA[", "]]>",
    "\n$$\n", "\n\\[\n", "\\]", "=", "<title>", "<style> ", "<sup>", "</sup>", "2", "<a href=#n>", "<hgroup>", "<table>", "<tr>",
    "</table>", "<img alt=W>", "<main>", "<nav>", "<hr>", "<p epub:type=title>", "<i role=doc-pagebreak title=4>", "\n!!! a\n    ", ":::",
    "<script>", "</script>", "注", "：", "<b epub:type=note>", "<svg>", "Chapter 1", "<div epub:type=backmatter>", "</h1>",
];

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_markup_gives_ordered_sentences_that_hold_all_its_text(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40),
    ) {
        let text = pieces.concat();
        for (text, format) in [(text.clone(), Format::Markdown), (format!("<?xml?>{text}"), Format::Html), (text, Format::Html)] {
            assert_sound(&Document::parse(&text, format).unwrap());
        }
        assert_sound(&Document::parse(format!("0:1 --> 0:2\n{}", pieces.concat()), Format::Subtitles).unwrap());
    }

    #[test]
    fn each_word_maps_to_itself(
        wrappers in prop::collection::vec((0..6_usize, prop::sample::select(&[" ", "\n", "  ", " &amp; ", "\n\n", "\n\n> "][..])), 1..20),
        format in prop::sample::select(&[Format::Markdown, Format::Html][..]),
    ) {
        let markup = match format {
            Format::Markdown => [("", ""), ("*", "*"), ("`", "`"), ("[", "](x)"), ("**[", "](x 'y')**"), ("<i>", "</i>")],
            _ => [("", ""), ("<i>", "</i>"), ("<code>", "</code>"), ("<a b='>'>", "</a>"), ("<b><i>", "</i></b>"), ("", "<rt></rt>")],
        };
        let written = |at: usize| format!("{}wé{at}z{}", markup[wrappers[at].0].0, markup[wrappers[at].0].1);
        let text: String = (0..wrappers.len()).map(|at| written(at) + wrappers[at].1).collect();
        let document = Document::parse(&text, format).unwrap();
        for at in 0..wrappers.len() {
            let word = format!("wé{at}z");
            let start = document.plain().find(&word).unwrap();
            let source = |range| document.locate(range).next().unwrap().text.into_owned();
            prop_assert_eq!(source(start + 1..start + word.len() - 1), format!("é{at}"));
            let outer = document.locate(start..start + word.len()).next().unwrap().range;
            prop_assert_eq!(document.in_plain(None, outer), Some(start..start + word.len()));
            prop_assert_eq!(source(start..start + word.len()), written(at).replace("<rt></rt>", ""));
        }
    }
}
