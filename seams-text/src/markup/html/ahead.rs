//! Looks ahead in the source, where a tag alone does not say how to read what follows it.

use std::ops::Range;

const LONGEST_HEADING: usize = 8 << 10;

/// Whether the heading that this is the rest of has an end tag.
pub(super) fn ends_soon(rest: &str) -> bool {
    let near = &rest.as_bytes()[..rest.len().min(LONGEST_HEADING)];
    let next = memchr::memchr_iter(b'<', near).find_map(|at| match near[at + 1..] {
        [b'/', b'h' | b'H', b'1'..=b'6', ..] => Some(true),
        [b'h' | b'H', b'1'..=b'6', ..] => Some(false),
        _ => None,
    });
    next == Some(true)
}

/// Whether the `epub:case` that this is the rest of has another branch after it. Only the last is read, which is
/// the default if there is one.
pub(super) fn has_next_branch(rest: &str) -> bool {
    let rest = rest.as_bytes();
    let names = memchr::memchr_iter(b':', rest).filter_map(|at| {
        let is_named = |name: &&str| {
            rest[at + 1..].get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name.as_bytes()))
        };
        ["case", "default", "switch"].into_iter().find(is_named)
    });
    // The first is its own end tag.
    names.take(2).last().is_some_and(|name| name != "switch")
}

/// The place of the definitions that a document type has of its own, up to its end. The tokenizer would show them
/// as text.
pub(super) fn definitions(source: &str) -> Option<Range<usize>> {
    let start = source[..source.floor_char_boundary(1024)].find("<!DOCTYPE")?;
    let open = start + source[start..].find(['[', '>']).filter(|at| source[start + at..].starts_with('['))?;
    let mut closers = source[open..].match_indices(']').map(|(at, _)| source[open + at + 1..].trim_start());
    let end = source.len() - closers.find_map(|rest| rest.strip_prefix('>'))?.len();
    Some(open..end)
}
