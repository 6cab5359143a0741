//! A request is declined, or gives exact passages whose pages join up.
//!
//! An input is requests or queries in JSON, one a line, then U+001C and a text. Each is asked from where the
//! last one left off, of the text as it stands and as Markdown.

#![no_main]

mod quoting;

use seams_quote::{Document, Query};
use seams_text::Format;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (requests, text) = input.split_once('\u{1C}').unwrap_or((input, ""));
    let requests: Vec<_> = requests.lines().take(4).filter_map(|it| Some((it, checked_query(it)?))).collect();
    if !requests.is_empty() {
        converse(Document::new(text), text, &requests);
        converse(
            Document::from(&seams_text::Document::parse(text, Format::Markdown).unwrap()),
            text,
            &requests,
        );
    }
});

/// No phrase is made up, and a query that an answer shows can be sent back.
fn checked_query(request: &str) -> Option<Query> {
    if let Ok(query) = request.parse::<Query>() {
        assert_phrases_are_in(request, &serde_json::to_value(query).unwrap());
    }
    let query = quoting::query(request)?;
    assert_eq!(serde_json::from_str::<Query>(&serde_json::to_string(&query).unwrap()).unwrap(), query);
    Some(query)
}

fn assert_phrases_are_in(request: &str, query: &Value) {
    if let Some(text) = query["text"].as_str() {
        assert!(!text.is_empty() && request.contains(text), "{text:?} from {request:?}");
    }
    let fields = query.as_object().into_iter().flat_map(|fields| fields.values());
    fields.chain(query.as_array().into_iter().flatten()).for_each(|it| assert_phrases_are_in(request, it));
}

fn converse(document: Document<'_>, source: &str, requests: &[(&str, Query)]) {
    let (document, mut cursor) = (document.with_page_size(quoting::PAGE_SIZE), None::<String>);
    for (request, query) in requests {
        quoting::assert_pages_join_up(document, source, query, cursor.as_deref());
        let from = cursor.as_deref();
        let answer = match request.starts_with('{') {
            true => document.answer(query, from),
            false => document.quote(request, from),
        };
        match answer {
            Ok(answer) => {
                quoting::assert_exact(&answer, source);
                cursor = answer.cursor;
            }
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}
