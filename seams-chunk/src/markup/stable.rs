//! Tells how much of unfinished Markdown already means what it will mean.

use std::ops::Range;

use seams_text::{Document, Kind, starts_as_prose};

use super::block::source_of;

/// How much of `source` is worth parsing: marks at its end could yet become any markup.
pub(super) fn source_len(source: &str) -> usize {
    let Some(letter) = source.rfind(|it: char| !it.is_ascii() || it.is_ascii_alphabetic()) else { return 0 };
    // On a line with no letter yet, a number may be that of an item.
    let line_end = source[letter..].find(is_line_end).map_or(source.len(), |length| letter + length);
    source[..line_end].trim_end_matches(|it: char| it.is_ascii() && !it.is_ascii_alphanumeric()).len()
}

fn is_line_end(char: char) -> bool {
    matches!(char, '\n' | '\r')
}

/// How much of the plain text is sure: all before the first mark in the last block that could still open something.
pub(super) fn plain_len(document: &Document<'_>) -> usize {
    let plain = document.plain();
    let Some(block) = document.paragraphs().last().filter(|block| block.kind != Kind::Code) else {
        return plain.len();
    };
    if block.kind == Kind::Cell {
        // A row is written with all its empty cells, so it must be whole.
        let row = document.paragraphs().iter().rfind(|block| block.starts_row).unwrap_or(block);
        return plain[..row.range.start].trim_end().len();
    }
    let Range { start, end } = block.range;
    let mut opaque = document.opaque().skip_while(|span| span.end <= start).peekable();
    let opener = plain[start..end].char_indices().map(|(at, mark)| (start + at, mark)).find(|&(at, mark)| {
        while opaque.next_if(|span| span.end <= at).is_some() {}
        let is_shown = opaque.peek().is_none_or(|span| at < span.start);
        is_shown && may_open(&plain[start..at], mark, &plain[at + mark.len_utf8()..])
    });
    opener.map_or(end, |(at, _)| plain[..at].trim_end().len())
}

/// How the `rest` of a block starts, if the emphasis or the link that opens there stays open and if it closes.
pub(super) fn readings(rest: &str) -> Option<[String; 2]> {
    let marked = rest.trim_start();
    let words = marked.trim_start_matches(['*', '_', '[']);
    let sure = words.find(|it: char| !it.is_alphanumeric() && !it.is_whitespace()).unwrap_or(words.len());
    let (gap, marks) = (&rest[..rest.len() - marked.len()], &marked[..marked.len() - words.len()]);
    let is_plain = !marks.is_empty() && words.starts_with(char::is_alphanumeric) && !gap.contains('\n');
    is_plain.then(|| [[gap, marks, &words[..sure]].concat(), [gap, &words[..sure]].concat()])
}

/// Whether a `mark` that the parser took for text could be markup once more has come.
fn may_open(before: &str, mark: char, after: &str) -> bool {
    let (is_touching, is_digit) = (!after.starts_with(char::is_whitespace), |it: char| it.is_ascii_digit());
    match mark {
        '`' | '|' => true,
        // As in `*.tmp` and `2*3`.
        '*' if after.starts_with(['.', '/']) && !before.ends_with('*') => false,
        '*' => is_touching && !(before.ends_with(is_digit) && after.starts_with(is_digit)),
        '~' => is_touching && (before.ends_with('~') || !after.starts_with(is_digit)),
        '_' => is_touching && !before.ends_with(char::is_alphanumeric),
        '!' | '\\' => after.starts_with('['),
        '[' => {
            after.split_once(']').is_none_or(|(_, rest)| rest.is_empty() || rest.starts_with(['(', '[', ':']))
        }
        '<' => is_touching && may_be_tag(after),
        '&' => after.chars().all(|it| it.is_ascii_alphanumeric() || it == '#'),
        '$' if before.is_empty() && after.starts_with('$') => true,
        '$' => is_touching && !is_price(after) && !starts_as_prose(after.trim_start_matches('$')),
        _ => false,
    }
}

/// A tag has no stop or comma before its first value.
fn may_be_tag(after_bracket: &str) -> bool {
    let names = after_bracket.split('=').next().unwrap_or_default();
    let is_prose =
        names.starts_with(|it: char| it.is_ascii_digit()) || names.contains(". ") || names.contains(", ");
    after_bracket.starts_with(['!', '?']) || !is_prose
}

/// A number and then a word. To wait for a closing `$` would hold back the rest of the paragraph.
fn is_price(after_sign: &str) -> bool {
    let rest = after_sign.trim_start_matches(|it: char| it.is_ascii_digit() || ".,;:!?)".contains(it));
    let letters = rest.trim_start().chars().take_while(|it| it.is_alphabetic());
    after_sign.starts_with(|it: char| it.is_ascii_digit())
        && rest.starts_with(' ')
        && letters.take(2).count() == 2
}

/// Where the line starts that begins the last block, if parsing can start there with nothing open.
pub(super) fn restart(document: &Document<'_>) -> Option<usize> {
    let [_, .., block] = document.paragraphs() else { return None };
    let (source, start) = (document.source(), block.range.start);
    let text_start = source_of(document, start)?.range.start;
    let line_start = source[..text_start].rfind(is_line_end)? + 1;
    let marker = &source[line_start..text_start];
    let is_outermost = match block.kind {
        Kind::Prose => marker.is_empty() && !source[text_start..].starts_with('<'),
        Kind::Heading => marker.starts_with('#'),
        Kind::Item => {
            marker.starts_with(['-', '*', '+']) || marker.starts_with(|it: char| it.is_ascii_digit())
        }
        _ => false,
    };
    // The text after a formula or a tag starts a block of ours, but none of the parser's.
    let is_in_paragraph = |last: &seams_text::Paragraph| block.kind == Kind::Prose && last.kind == Kind::Code;
    (is_outermost && !is_in_paragraph(&document.paragraphs()[document.paragraphs().len() - 2]))
        .then_some(line_start)
}
