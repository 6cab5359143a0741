//! Says when headings have been counted as sentences or paragraphs, as they are in the whole document.

use std::ops::Range;

use seams_text::lines_from;

use super::index::Index;
use crate::query::Unit;

/// How far on a heading may need to be read, to be known as one.
const LOOK_AHEAD: usize = 1024;

/// A warning, if there is a heading in the passage or between it and the end that it is counted from.
pub(super) fn counted(index: &Index<'_>, unit: Unit, from: i64, passage: &Range<usize>) -> Option<String> {
    let passed = if from > 0 { 0..passage.end } else { passage.start..index.text.len() };
    let read = passed.start..index.text.ceil_char_boundary(passed.end + LOOK_AHEAD);
    let has_heading = || match index.markup() {
        Some(_) => index.headings().any(|heading| passed.contains(&heading.span.start)),
        None => index.headings_in(read).next().is_some_and(|heading| heading.span.start < passed.len()),
    };
    let is_counted = matches!(unit, Unit::Sentence | Unit::Paragraph)
        && (from > 0 && title(index).is_some() || has_heading());
    is_counted.then(|| {
        format!(
            "Headings and titles were counted as {unit}s. To pass over them, add “not counting headings”."
        )
    })
}

/// The first line, if it stands alone and has no mark at its end.
pub(super) fn title(index: &Index<'_>) -> Option<Range<usize>> {
    let text = index.trimmed(index.whole().extent())?;
    let mut lines = lines_from(&index.text.as_bytes()[..text.end], text.start);
    let (first, second) = (lines.next()?, lines.next()?);
    let is_unmarked = index.text[first.clone()].trim_end().ends_with(char::is_alphanumeric);
    (is_unmarked && index.text[second].trim().is_empty()).then_some(first)
}
