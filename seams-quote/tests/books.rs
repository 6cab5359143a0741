//! Requests to a book, which has matter, pages and speakers.

use seams_quote::{Document, Passage};
use seams_text::Format;

fn ferry() -> seams_text::Document<'static> {
    seams_text::Document::parse(include_str!("data/ferry.html"), Format::Html).unwrap()
}

fn seen(passage: &Passage<'_>) -> String {
    let plain = passage.plain.as_ref().unwrap().replace(['\u{2060}', '\u{ad}'], "");
    Vec::from_iter(plain.split_whitespace()).join(" ")
}

#[test]
fn each_request_gets_its_answer() {
    let (book, mut wrong) = (ferry(), Vec::new());
    for row in
        include_str!("data/ferry-requests.txt").lines().filter(|row| !row.is_empty() && !row.starts_with('#'))
    {
        let (wanted, requests) = row.split_once(" | ").unwrap();
        let (wanted, remark) = wanted.split_once(" ! ").unwrap_or((wanted, ""));
        for request in requests.split(" | ") {
            let (got, note) = match Document::from(&book).quote(request, None) {
                Ok(answer) => (Vec::from_iter(answer.passages.iter().map(seen)).join(" / "), answer.note),
                Err(error) => ("refused".to_owned(), Some(error.to_string().chars().take(120).collect())),
            };
            if got != wanted || !note.clone().unwrap_or_default().contains(remark) {
                wrong.push(format!("{request}\n    gave {got}: {note:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_passage_has_what_a_citation_needs() {
    let book = ferry();
    let Passage { headings, page, speaker, .. } =
        Document::from(&book).quote("find \"across\"", None).unwrap().passages.remove(0);
    assert!(matches!(&headings[..], [title] if title.ends_with("Sand and Salt")), "{headings:?}");
    assert_eq!([page.unwrap(), speaker.unwrap()], ["2", "Nora"]);
}

#[test]
fn chapters_are_counted_apart_from_other_headings() {
    let stats = Document::from(&ferry()).quote("how many chapters are there?", None).unwrap().stats.unwrap();
    assert_eq!([stats.chapters, stats.headings, stats.pages], [2, 4, 2]);
}

#[test]
fn a_plain_book_keeps_the_numbers_of_its_lines() {
    let text = "The Project Gutenberg eBook of Rain\n\n*** START OF THE PROJECT GUTENBERG EBOOK RAIN ***\n\nIt rained for\n\
                a week. We stayed in.\n\n*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***\n\nThis is the licence.\n";
    let quoted = |request| Document::new(text).quote(request, None).unwrap().passages.remove(0).text;
    assert_eq!(quoted("the opening line"), "It rained for\na week.");
    assert_eq!(quoted("the last sentence"), "We stayed in.");
    assert_eq!(quoted("line 5"), "It rained for");
    assert!(
        Document::new(text)
            .quote("page 1", None)
            .unwrap_err()
            .to_string()
            .contains("does not mark its pages")
    );
}
