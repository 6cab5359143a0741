//! What must hold of any answer, for the targets `requests` and `cursors`.

use std::num::NonZeroUsize;

use seams_quote::{Answer, Document, Query};

pub const PAGE_SIZE: NonZeroUsize = NonZeroUsize::new(120).unwrap();

/// A query in JSON, or else a request.
pub fn query(line: &str) -> Option<Query> {
    serde_json::from_str(line).ok().or_else(|| line.parse().ok())
}

/// Each passage is exactly the source, and says which line it is on.
pub fn assert_exact(answer: &Answer<'_>, source: &str) {
    assert!(answer.passages.is_sorted_by_key(|passage| passage.start), "{answer:#?}");
    for passage in answer.passages.iter().chain(answer.nearest.iter().map(|near| &near.passage)) {
        assert_eq!(passage.text, source[passage.start..passage.end]);
        let is_line_end = |&(at, end): &(usize, &str)| end == "\n" || !source[at + 1..].starts_with('\n');
        let line_ends = source[..passage.start].match_indices(['\r', '\n']).filter(is_line_end).count();
        assert!(passage.line == line_ends + 1 && passage.line <= passage.end_line, "{passage:?}");
    }
}

/// Following the cursor from page to page gives all of the answer, once.
pub fn assert_pages_join_up(document: Document<'_>, source: &str, query: &Query, cursor: Option<&str>) {
    let Ok(whole) = document.with_page_size(NonZeroUsize::MAX).answer(query, cursor) else { return };
    assert_exact(&whole, source);
    let (wanted, mut pages, mut cursor) = (shown(&whole), String::new(), cursor.map(String::from));
    loop {
        let page = document.with_page_size(PAGE_SIZE).answer(query, cursor.as_deref()).unwrap();
        assert_exact(&page, source);
        pages += &shown(&page);
        assert!(wanted.starts_with(&pages), "{query:?} gives {pages:?}, not {wanted:?}");
        if !page.more {
            return assert_eq!(pages, wanted, "{query:?}");
        }
        assert_ne!(page.cursor, cursor, "{query:?} makes no progress");
        cursor = page.cursor;
    }
}

/// With markup, whitespace has no source of its own, so a page need not keep it.
fn shown(answer: &Answer<'_>) -> String {
    let texts = answer.passages.iter().map(|passage| match &passage.plain {
        Some(plain) => plain.split_whitespace().collect(),
        None => passage.text.to_string(),
    });
    texts.collect()
}
