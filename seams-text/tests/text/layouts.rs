//! The paragraph rule, and the headings of plain text.

use proptest::prelude::*;
use seams_text::{Format, Input, Layout, Options, Position, Rules, line_ends};

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_splitter_a_stream_and_the_rule_see_the_same_paragraphs(
        text in "([a-zé]{1,3}|[ \t\n\r\u{C}\u{3000}\u{2029}]|\r\n|\n){0,40}",
        layout in prop::sample::select(Layout::ALL),
        size in 1..9_usize,
    ) {
        let paragraphs: Vec<_> = layout.paragraphs(&text).map(|range| &text[range]).collect();
        let choice = Rules::Named(seams::CLASSIC).choose(&text, layout);
        prop_assert_eq!(&crate::pages::whole(&text, choice), &paragraphs);
        prop_assert_eq!(crate::pages::streamed(&text, choice, size), paragraphs);
    }

    #[test]
    fn a_position_is_the_same_however_the_text_is_cut(text in "[aé\n\r]{0,30}", size in 1..5_usize) {
        let mut position = Position::default();
        text.as_bytes().chunks(size).for_each(|chunk| position.pass(chunk));
        let plain = text.replace("\r\n", "\n").replace('\r', "\n");
        let (lines, last) = (plain.matches('\n').count(), plain.rsplit('\n').next().unwrap());
        prop_assert_eq!(line_ends(&text, 0..text.len()), lines);
        prop_assert_eq!((position.line, position.column), (lines as u64 + 1, last.chars().count() as u64 + 1));
    }
}

#[test]
fn a_layout_is_told_from_its_look() {
    let wrapped =
        "The rain had not stopped since the morning, and\nnobody in the house expected that it would.";
    let russian = "Дождь не прекращался с самого утра и\nникто в доме уже не ждал конца.";
    for (text, layout) in [
        (format!("{wrapped}\n\n"), Layout::Blank),
        (format!("{russian}\n"), Layout::Blank),
        (format!("    {}\n", wrapped.replace('\n', "\n    ")), Layout::Blank),
        (format!("{}\n\n", wrapped.replace('\n', " ")), Layout::Blank),
        (format!("{}\n", wrapped.replace('\n', " ")), Layout::Line),
        (format!("  {wrapped}\n"), Layout::Indent),
        (format!("{russian}\n\n").replace('\n', "\n\n"), Layout::Double),
        ("One.\nTwo.\n\n".replace('\n', "\n\r"), Layout::Double),
        ("One.\nTwo.\n\n".replace('\n', "\r\r\n"), Layout::Double),
        (format!("\t{wrapped}\n").replace('\n', "\r\n\r\n"), Layout::DoubleIndent),
    ] {
        assert_eq!(Layout::Auto.resolve(text.repeat(12)), layout, "{text:?}");
    }
}

#[test]
fn a_page_is_known_after_its_prolog() {
    let is_page =
        |text: &str| Input::pipe(text.as_bytes(), Options::default()).unwrap().format() == Format::Html;
    assert!(is_page("\u{FEFF}<?xml version=\"1.0\"?>\n<!-- a > b -->\n<html xmlns=\"x\">"));
    assert!(!is_page("<?xml version=\"1.0\"?><catalog>") && !is_page("<Sighs> He left."));
}
