//! Page breaks, page numbers and running heads, as pdftotext writes them.

use proptest::prelude::*;
use seams_text::{Choice, Document, Layout, Rules, Stream};

pub(crate) fn whole<'t>(text: &'t str, choice: Choice<'_>) -> Vec<&'t str> {
    let mut sentences = Vec::new();
    choice.each_sentence(text, |range, _| sentences.push(&text[range]));
    sentences
}

/// The sentences of a stream that is given so many characters at a time. It must lose nothing.
pub(crate) fn streamed(text: &str, choice: Choice<'_>, size: usize) -> Vec<String> {
    let (mut stream, mut all, mut sentences) = (Stream::new(choice, false), String::new(), Vec::new());
    for piece in Vec::from_iter(text.chars()).chunks(size).map(Some).chain([None]) {
        match piece {
            Some(piece) => stream.push(&String::from_iter(piece)),
            None => stream.finish(),
        }
        while let Some(stretch) = stream.next_stretch() {
            all += stretch.text;
            sentences.extend(stretch.is_sentence().then(|| stretch.text.to_owned()));
        }
    }
    assert_eq!(all, text);
    sentences
}

/// Each text, with `¶` for a blank line and `␌` for a form feed, and the sentences that a reader sees.
const CASES: &[(&str, &str)] = &[
    ("It rained and we¶␌went home.", "It rained and we went home."),
    ("Ask Mr.¶␌Hale. He knows.", "Ask Mr. Hale.|He knows."),
    ("“Stop.¶␌␌Go back,” she said.", "“Stop. Go back,” she said."),
    ("It rained and we¶- 212 -¶␌went home.", "It rained and we went home."),
    (
        "It rained all day and so we told¶␌213¶Nora that we would go.",
        "It rained all day and so we told Nora that we would go.",
    ),
    ("It rained and we¶Page 1 of 3¶␌THE HARBOUR\nwent home.", "It rained and we went home."),
    ("One ended.¶Page 1 of 3¶␌Two ended.¶Page 2 of 3¶␌", "One ended.|Two ended."),
    (
        "A Tale¶One ended.¶1¶␌A Tale¶Two ended.¶2¶␌A Tale¶It is over.",
        "A Tale|One ended.|Two ended.|It is over.",
    ),
    // Headings, the cells of a table and short last lines are text.
    ("It ended.¶1¶␌CHAPTER II¶It began.", "It ended.|CHAPTER II|It began."),
    ("Step 1¶Mix.¶␌Step 2¶Bake.¶␌Step 3¶Eat.", "Step 1|Mix.|Step 2|Bake.|Step 3|Eat."),
    ("by A. Hale¶␌CHAPTER I¶It began.", "by A. Hale|CHAPTER I|It began."),
    ("Apples¶42¶␌Pears are dear.", "Apples|42|Pears are dear."),
    ("CHAPTER I¶In 1914 we¶␌went home.", "CHAPTER I|In 1914 we went home."),
];

#[test]
fn a_sentence_runs_on_over_a_page_break_and_only_furniture_is_left_out() {
    for (text, wanted) in CASES {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = text.replace('¶', "\n\n").replace('␌', "\u{C}").replace('\n', line_end);
            let document = Document::plain_text(&*text, Layout::Blank).unwrap();
            let seen = Vec::from_iter(document.sentences(seams::ENGLISH).map(|it| it.plain()));
            assert_eq!(seen.join("|"), *wanted, "{text:?}");
        }
    }
}

#[test]
fn it_does_so_in_every_layout() {
    for &layout in Layout::ALL {
        let text = "It rained and we\n\n\n\n\u{C}  went home.";
        assert_eq!(whole(text, Rules::Auto.choose(text, layout)), [text], "{layout:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn nothing_is_lost_and_a_stream_gives_the_same(
        text in "((It rained and we|went home\\.|THE TALE|Page [1-4]|[1-4]|ii|é{0,600}|“Go\\.)(\n|\n\n|\r\n\r\n|\n\n\u{C}|\u{C}| |\n  )){0,24}",
        layout in prop::sample::select(Layout::ALL),
        size in 1..40_usize,
    ) {
        let choice = Rules::Named(seams::ENGLISH).choose(&text, layout);
        let (sentences, ink) = (whole(&text, choice), |text: &str| String::from_iter(text.split_whitespace()));
        prop_assert_eq!(ink(&sentences.concat()), ink(&text));
        prop_assert_eq!(streamed(&text, choice, size), sentences);
    }
}
