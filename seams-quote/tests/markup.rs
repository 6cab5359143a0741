//! Quoting a document with markup.

use std::num::NonZeroUsize;

use seams_quote::Document;
use seams_text::{Format, Input, Layout, Options, encoding_for_label};

const GUIDE: &str = "# Guide\n\nRun `ls. Now`. It is *very*\nquick &amp; safe.\n\n## Use\n\n```\nOne. Two.\n```\n\n\
    See [the map](https://example.org/a/very/long/way/to/the/harbour) first.\n";

#[test]
fn requests_are_put_to_what_a_reader_sees_and_give_its_source_too() {
    let parsed = seams_text::Document::parse(GUIDE, Format::Markdown).unwrap();
    for (request, plain, source, line) in [
        ("the first sentence of the Guide section", "Run ls. Now.", "Run `ls. Now`.", 3),
        ("find \"very quick & safe\"", "It is very quick & safe.", "It is *very*\nquick &amp; safe.", 3),
        ("the first sentence of the Use section", "One. Two.", "```\nOne. Two.\n```", 8),
    ] {
        let passage = &Document::from(&parsed).quote(request, None).unwrap().passages[0];
        assert_eq!((passage.plain.as_deref(), &*passage.text, passage.line), (Some(plain), source, line));
        assert_eq!(passage.text, &GUIDE[passage.start..passage.end]);
    }
    let ask = |request| Document::from(&parsed).quote(request, None).unwrap();
    assert_eq!(ask("find harbour").matches, Some(0));
    assert_eq!((&*ask("line 6").passages[0].text, ask("stats").stats.unwrap().lines), ("## Use", 12));
}

#[test]
fn a_line_of_the_source_shows_a_stray_byte_as_any_passage_does() {
    let options = Options::default().with_format(Format::Markdown).with_encoding(encoding_for_label("utf-8"));
    let input = Input::pipe(&b"# A\n\nCaf\xE9 *noir*.\n"[..], options).unwrap();
    let parsed = seams_text::Document::read(input, options).unwrap();
    assert_eq!(
        Document::from(&parsed).quote("line 3", None).unwrap().passages[0].text,
        "Caf\u{FFFD} *noir*."
    );
}

#[test]
fn a_chapter_may_be_numbered_in_ideographs() {
    let parsed =
        seams_text::Document::parse("# 目次\n\n# 三\n\nA.\n\n# 第二十一章 雨\n\nB.", Format::Markdown)
            .unwrap();
    for (request, wanted) in [("chapter 3", "三\n\nA."), ("the last word of chapter 21", "B.")] {
        assert_eq!(
            Document::from(&parsed).quote(request, None).unwrap().passages[0].plain.as_deref(),
            Some(wanted)
        );
    }
}

#[test]
fn pages_join_up_and_their_source_keeps_to_the_size() {
    let parsed = seams_text::Document::parse(GUIDE, Format::Markdown).unwrap();
    let document = Document::from(&parsed).with_page_size(NonZeroUsize::new(70).unwrap());
    let (mut plain, mut cursor, mut more) = (String::new(), None, true);
    while more {
        let page = document.quote("read it all", cursor.as_deref()).unwrap();
        assert!(page.passages[0].text.len() <= 70);
        plain += page.passages[0].plain.as_ref().unwrap();
        (cursor, more) = (page.cursor, page.more);
    }
    assert_eq!(plain, parsed.plain());
}

#[test]
fn every_layout_gives_its_paragraphs() {
    for (layout, text, second) in [
        (Layout::Indent, "  \"One\ntwo.\n  Three\nfour. Five.", "Three\nfour."),
        (Layout::Double, "One\n\ntwo.\n\n\n\nThree\n\nfour. Five.", "Three\n\nfour."),
    ] {
        let answer = Document::new(text).with_layout(layout).quote("the first sentence of paragraph 2", None);
        assert_eq!(answer.unwrap().passages[0].text, second);
    }
}
