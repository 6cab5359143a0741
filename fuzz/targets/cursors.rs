//! A cursor is refused unless it is sealed to the text. One that is gives exact pages, whatever it holds.
//!
//! An input is a cursor's fields on one line, a request on the next, and a text. The seal is no secret, so
//! this makes it, and a `q` in the fields stands for the hash of the request's query.

#![no_main]

mod quoting;

use std::num::NonZeroUsize;

use seams_quote::{Document, Error, Query};
use twox_hash::XxHash3_64;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let [fields, request, text] = input.splitn(3, '\n').collect::<Vec<_>>()[..] else { return };
    let Some(query) = quoting::query(request) else { return };
    let document = Document::new(text);
    let fields = fields.replace('q', &hash(document, text, &query).unwrap_or_default());
    for cursor in [&fields, &sealed(&fields, &format!("{text}."))] {
        let answer = document.answer(&Query::Full, Some(cursor));
        let is_refused = matches!(answer, Err(Error::BadCursor | Error::StaleCursor));
        // The fuzzer can learn a seal from the comparison with it.
        assert!(is_refused || *cursor == sealed(unsealed(cursor), text), "{cursor:?}");
    }
    quoting::assert_pages_join_up(document, text, &query, Some(&sealed(&fields, text)));
});

fn sealed(fields: &str, text: &str) -> String {
    let seal = XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(text.as_bytes()), fields.as_bytes());
    format!("{fields}-{:012x}", seal >> 16)
}

fn unsealed(cursor: &str) -> &str {
    cursor.rsplit_once('-').map_or("", |(fields, _)| fields)
}

/// A cursor holds it when a page is to follow. That cursor shows too that [`sealed`] is right.
fn hash(document: Document<'_>, text: &str, query: &Query) -> Option<String> {
    let start = sealed("1-0-0", text);
    let cursor = document.with_page_size(NonZeroUsize::MIN).answer(query, Some(&start)).ok()?.cursor?;
    assert_eq!(cursor, sealed(unsealed(&cursor), text));
    unsealed(&cursor).split('-').nth(3).map(String::from)
}
