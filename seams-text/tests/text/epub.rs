//! EPUB books, sound and otherwise.

use std::io::{Cursor, Write};

use seams_text::{Document, Error, Input, Options};
use zip::write::{SimpleFileOptions, ZipWriter};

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
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let kept = FILES.into_iter().filter(|(name, _)| changes.iter().all(|(changed, _)| name != changed));
    for (name, contents) in kept.chain(changes.iter().filter_map(|&(name, contents)| Some((name, contents?))))
    {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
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
                "O/text/un é.xhtml 21 Dawn in Part & Whole/I",
                "O/text/un é.xhtml 33 It rained. in Part & Whole/I/Dawn",
                "O/text/two.xhtml 11 It goes on. in Part & Whole/I/Dawn",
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
        page += &format!("<h2 id='c{n}'>Chapter</h2><p id='p{n}'>Plate.</p><h1>Notes</h1><p>End.</p>");
    }
    let book = book_with(&[("O/nav.xhtml", Some(&nav)), ("O/text/two.xhtml", Some(&page))]);
    let document = read(&book).unwrap();
    assert_eq!(document.sentences(seams::ENGLISH).last().unwrap().headings(), ["Chapter", "P", "Notes"]);
    crate::invariants::assert_sound(&document);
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
