//! Requests as readers put them, judged by their answers and by whether they come with a warning.

use seams_quote::{Answer, Document};
use seams_text::Format;

/// Notes that only tell how something was counted.
const REMARKS: &[&str] = &[
    "Headings count among",
    "The matches are in",
    "This is paragraph",
    "This is sentence",
    "The headings have no",
    "No heading there",
    "Only 3 of",
];

#[test]
fn requests_to_a_novel() {
    assert_all(include_str!("data/mill.txt"), Format::Text, include_str!("data/mill-requests.txt"));
}

#[test]
fn requests_to_a_manual() {
    assert_all(include_str!("data/guide.md"), Format::Markdown, include_str!("data/guide-requests.txt"));
}

fn assert_all(text: &str, format: Format, rows: &str) {
    let parsed = seams_text::Document::parse(text, format).unwrap();
    let mut wrong = Vec::new();
    for row in rows.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
        let (wanted, requests) = row.split_once(" | ").unwrap();
        let (wanted, warning) = wanted.split_once(" ! ").map_or((wanted, None), |it| (it.0, Some(it.1)));
        for request in requests.split(" | ") {
            let (got, note, understood) = match Document::from(&parsed).quote(request, None) {
                Ok(answer) => (summary(text, &answer, wanted), answer.note, answer.understood),
                Err(error) => ("refused".to_owned(), None, error.to_string().chars().take(70).collect()),
            };
            let is_noted_rightly = match (warning, &note) {
                (Some(warning), note) => note.as_ref().is_some_and(|note| note.contains(warning)),
                (None, Some(note)) => REMARKS.iter().any(|remark| note.starts_with(remark)),
                (None, None) => true,
            };
            if got != wanted || !is_noted_rightly {
                wrong.push(format!("{request}\n    gave {got}, not {wanted}: {understood} {note:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
}

/// The count that `wanted` names, or else the passages.
fn summary(text: &str, answer: &Answer<'_>, wanted: &str) -> String {
    match (wanted.split_once(' ').map(|it| it.1), answer.stats, answer.matches) {
        (Some("matches"), _, Some(matches)) => format!("{matches} matches"),
        (Some(unit), Some(stats), _) => format!("{} {unit}", serde_json::json!(stats)[unit]),
        _ => passages(text, answer),
    }
}

/// The lines of each run of passages, or its words if it is less than a line.
fn passages(text: &str, answer: &Answer<'_>) -> String {
    let runs = answer.passages.chunk_by(|one, next| text[one.end..next.start].trim().is_empty());
    let shown = runs.map(|run| {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let words = &text[first.start..last.end];
        match first.line == last.end_line {
            true if text.lines().nth(first.line - 1) == Some(words) => first.line.to_string(),
            true => format!("“{words}”"),
            false => format!("{}-{}", first.line, last.end_line),
        }
    });
    shown.collect::<Vec<_>>().join(" ")
}

#[test]
fn wordings_that_are_read_rightly_seldom_get_a_warning() {
    let document = Document::new(include_str!("data/mill.txt"));
    let rows = [include_str!("data/wordings.txt"), include_str!("data/compound.txt")]
        .into_iter()
        .flat_map(str::lines);
    let requests = rows.filter(|row| !row.starts_with('#')).flat_map(|row| row.split(" | ").skip(1));
    let notes = requests.filter_map(|request| Some((request, document.quote(request, None).ok()?.note)));
    let (warned, quiet): (Vec<_>, Vec<_>) =
        notes.partition(|(_, note)| note.as_ref().is_some_and(|note| note.contains("takes no account")));
    assert!(warned.len() * 100 < quiet.len(), "{warned:#?}");
}
