//! EPUB books, sound and otherwise.

use seams_text::{Document, Error, Input, Options};

use crate::{described, titles, zipped};

const PACKAGE: &str = r#"<opf:package><dc:language> fr-CA </dc:language>
    <opf:item id="two" href="text/two.xhtml" media-type="application/xhtml+xml"/>
    <opf:item id="one" href="text/un%20%C3%A9.xhtml" media-type="application/xhtml+xml"/>
    <opf:item id="nav" href="nav.xhtml" properties="nav"/>
    <opf:item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
    <opf:spine><opf:itemref idref="one"/><opf:itemref idref="two"/><opf:itemref idref="one"/></opf:spine>"#;
const NAV: &str = r#"<nav epub:type="landmarks"><li><a href="text/two.xhtml">No</a></li></nav>
    <nav epub:type="toc"><ol><li><span>Part &amp; Whole</span><ol>
    <li><a href="text/un%20%C3%A9.xhtml#a">First</a></li><li><a href="./text/two.xhtml#b">Second</a></li></ol></li></ol></nav>"#;
const NCX: &str = r#"<navMap><navPoint><navLabel><text>Part &amp; Whole</text></navLabel><content src="text/un%20%C3%A9.xhtml"/>
    <navPoint><navLabel><text>First</text></navLabel><content src="text/un%20%C3%A9.xhtml#a"/></navPoint>
    <navPoint><navLabel><text>Second</text></navLabel><content src="text/two.xhtml#b"/></navPoint></navPoint></navMap>"#;
const FILES: [(&str, &str); 7] = [
    ("mimetype", "application/epub+zip"),
    ("META-INF/container.xml", r#"<container><rootfile full-path="O/book.opf"/></container>"#),
    ("O/book.opf", PACKAGE),
    ("O/nav.xhtml", NAV),
    ("O/toc.ncx", NCX),
    ("O/text/two.xhtml", r#"<title/><p>It goes on.</p><p id="b">It <b>ends.</p></i>"#),
    ("O/text/un é.xhtml", r#"<h2 id="a">I</h2><h3>Dawn</h3><p>It rained.</p>"#),
];

/// The usual book with one file replaced, added or, with `None`, left out.
fn book(changed: &str, contents: Option<&str>) -> Vec<u8> {
    book_with(&[(changed, contents)])
}

fn book_with(changes: &[(&str, Option<&str>)]) -> Vec<u8> {
    let kept = FILES.into_iter().filter(|(name, _)| changes.iter().all(|(changed, _)| name != changed));
    zipped(kept.chain(changes.iter().filter_map(|&(name, contents)| Some((name, contents?)))))
}

/// A book of these pages, each with its name and the attributes of its place in the spine.
fn book_of(pages: &[(&str, &str, &str)], nav: &str, more: &str) -> Document<'static> {
    let item = |(name, ..): &(&str, _, _)| {
        format!("<item id='{name}' href='{name}' media-type='application/xhtml+xml'/>")
    };
    let items: String = pages.iter().map(item).collect();
    let spine: String =
        pages.iter().map(|(name, attributes, _)| format!("<itemref idref='{name}' {attributes}/>")).collect();
    let package = format!(
        "<package>{items}<item id='n' href='n' properties='nav'/>{more}<spine>{spine}</spine></package>"
    );
    let files = [FILES[0], (FILES[1].0, "<rootfile full-path='p'/>"), ("p", &package), ("n", nav)];
    read(&zipped(files.into_iter().chain(pages.iter().map(|&(name, _, text)| (name, text))))).unwrap()
}

fn read(bytes: &[u8]) -> Result<Document<'static>, Error> {
    Document::read(Input::pipe(bytes, Options::default())?, Options::default())
}

fn encryption(algorithm: &str) -> Vec<u8> {
    book("META-INF/encryption.xml", Some(&format!("<enc:EncryptionMethod Algorithm='{algorithm}'/>")))
}

#[test]
fn the_spine_gives_the_order_and_either_table_of_contents_the_sections() {
    for bytes in [book("", None), book("O/nav.xhtml", None), encryption("http://www.idpf.org/2008/embedding")]
    {
        let document = read(&bytes).unwrap();
        let describe = |it: seams_text::Sentence<'_>| {
            let source = it.source();
            format!(
                "{} {} {} in {}",
                source.part.unwrap(),
                source.range.start,
                it.plain(),
                it.headings().join("/")
            )
        };
        assert_eq!(
            document.sentences(seams::ENGLISH).map(describe).collect::<Vec<_>>(),
            [
                "O/text/un é.xhtml 11 I in Part & Whole",
                "O/text/un é.xhtml 21 Dawn in Part & Whole/I: First",
                "O/text/un é.xhtml 33 It rained. in Part & Whole/I: First/Dawn",
                "O/text/two.xhtml 11 It goes on. in Part & Whole/I: First/Dawn",
                "O/text/two.xhtml 36 It ends. in Part & Whole/Second",
            ]
        );
        assert_eq!(
            (document.language(), document.locate(0..document.plain().len()).count()),
            (Some("fr-CA"), 2)
        );
    }
}

#[test]
fn an_entry_of_the_contents_ends_its_equal_whatever_headings_lie_between() {
    let (mut nav, mut page) = (String::from("<nav>"), String::new());
    for n in 0..100 {
        nav += &format!(
            "<li><a href='text/two.xhtml#c{n}'>C</a><li><a href='text/two.xhtml#p{n}'>P</a></li></li>"
        );
        page += &format!("<h2 id='c{n}'>Chapter</h2><p id='p{n}'>Plate.</p><h1>Plates</h1><p>End.</p>");
    }
    let book = book_with(&[("O/nav.xhtml", Some(&nav)), ("O/text/two.xhtml", Some(&page))]);
    let document = read(&book).unwrap();
    assert_eq!(document.sentences(seams::ENGLISH).last().unwrap().headings(), ["Chapter", "P", "Plates"]);
    crate::invariants::assert_sound(&document);
}

#[test]
fn matter_comes_from_types_landmarks_the_spine_and_headings() {
    let pages = [
        ("a", "", "<p>A tale was never told so well.</p>"),
        ("b", "", "<h1>Prologue</h1><p>It began.</p>"),
        (
            "c",
            "",
            "<section ops:type='chapter'><h1>Rain</h1><p>It rained all day, and for most of the night.</p></section>",
        ),
        ("d", "linear='no'", "<p>A map.</p>"),
        (
            "e",
            "",
            "<body epub:type='bodymatter'><h1 role='doc-chapter'>Sun</h1><div epub:type='glossary'>It shone.</div></body>",
        ),
        ("f", "", "<h1>About the Author</h1><p>She writes.</p>"),
        ("g", "", "<p>It is ours.</p>"),
        ("h", "", "<section role='doc-colophon'><p>It was set by hand.</p></section>"),
    ];
    let nav = "<nav epub:type='landmarks'><li><a epub:type='bodymatter' href='c'>Start</a></li></nav>";
    let book =
        book_of(&pages, nav, "<dc:title>A &amp; B & C</dc:title><reference type='copyright-page' href='g'/>");
    assert_eq!(
        described(&book),
        [
            "front: A tale was never told so well.",
            "heading: Prologue",
            "It began.",
            "heading chapter: Rain",
            "It rained all day, and for most of the night.",
            "back: A map.",
            "heading chapter: Sun",
            "It shone.",
            "back heading: About the Author",
            "back: She writes.",
            "back: It is ours.",
            "back: It was set by hand.",
        ]
    );
    assert_eq!(book.title(), Some("A & B & C"));
}

#[test]
fn the_contents_give_what_a_page_lacks() {
    let pages = [
        ("a", "", "<h2>I</h2><p>One <a id='x'/>two.</p>"),
        ("b", "", "<h2>The Cure</h2><p>Two.</p>"),
        ("c", "", "<h2>III</h2><p>Three.</p>"),
        ("d", "", "<h2><img alt=''/></h2><p>Four.</p><nav epub:type='page-list'><li>7</li></nav>"),
    ];
    let nav = "<nav><li><a href='a'>Not this</a></li></nav><nav xmlns:o='http://www.idpf.org/2007/ops' o:type='toc'>\
        <li><a href='a'>I:&nbsp;The<br/>Curse</a></li><li><a href='b'>2. The Cure</a></li><li><a href='c'>Rest</a></li>\
        <li><a href='d'>Last</a></li></nav><nav role='doc-pagelist'><li><a href='a#x'>vii</a></li></nav>";
    let book = book_of(&pages, nav, "");
    assert_eq!(titles(&book), ["I: The Curse", "2. The Cure", "III: Rest", "Last"]);
    assert_eq!(described(&book)[..3], ["heading chapter: I", "One two.", "heading chapter pvii: The Cure"]);
    assert!(book.plain().ends_with("Four."));
}

#[test]
fn an_item_that_is_no_page_gives_way_to_its_fallback() {
    let pages = [("a", "", "<data>Raw</data>"), ("b", "", "<p>Read.</p>")];
    let book =
        book_of(&pages, "", "<item id='a' href='a' media-type='application/x-data+xml' fallback='b'/>");
    assert_eq!(book.plain(), "Read.");
}

#[test]
fn a_book_that_cannot_be_read_whole_is_refused_with_the_cause() {
    let whole = book("", None);
    let mut huge = whole.clone();
    let last_entry = huge.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    huge[last_entry + 24..][..4].copy_from_slice(&3_000_000_000_u32.to_le_bytes());
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "truncated"),
        (book("O/text/two.xhtml", None), "\"O/text/two.xhtml\" is missing"),
        (book("O/book.opf", Some(&PACKAGE[..PACKAGE.len() - 70])), "malformed"),
        (book("O/book.opf", Some(&PACKAGE.replace("idref=\"two", "idref=\"\u{1B}[2J"))), "\"\\u{1b}[2J\""),
        (encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc"), "DRM"),
        (huge, "limit of 128 MiB"),
    ] {
        let error = read(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
