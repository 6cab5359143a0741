//! Finds the labels of a play, and the speech that each leads: `HAMLET. Who is there?`

use std::ops::Range;

use rustc_hash::FxHashMap;
use seams_text::{Document, Kind, Paragraph, lines};

use super::vocabulary::{Class, Vocabulary, words};
use super::voice::Voice;

/// A label has at most so many words.
const LONGEST: usize = 4;

/// The labels and speeches of `document`, in order. There are none unless they are much of it.
pub(super) fn find(
    document: &Document<'_>,
    text: &str,
    vocabulary: &Vocabulary<'_>,
) -> Vec<(Range<usize>, Voice)> {
    let story =
        Vec::from_iter(document.paragraphs().iter().filter(|it| it.is_story() && it.kind != Kind::Code));
    let labels_of = |paragraph: &Paragraph| {
        let Range { start, end } = paragraph.range;
        let starts = lines(&text[start..end]).map(|line| start + line.start);
        let is_cell = paragraph.kind == Kind::Cell && paragraph.starts_row;
        Vec::from_iter(starts.filter_map(|start| label(text, start..end, is_cell, vocabulary)))
    };
    let mut labels = Vec::from_iter(story.iter().map(|paragraph| labels_of(paragraph)));
    let (mut counts, name) =
        (FxHashMap::<&str, usize>::default(), |label: &Range<usize>| &text[label.clone()]);
    labels.iter().flatten().for_each(|label| *counts.entry(name(label)).or_default() += 1);
    // One that is not in capitals may be any short sentence, unless it starts a paragraph and comes again.
    for (paragraph, labels) in story.iter().zip(&mut labels) {
        let is_plain = |label: &Range<usize>| !name(label).contains(char::is_lowercase);
        labels.retain(|it| is_plain(it) || counts[name(it)] > 1 && it.start <= paragraph.range.start + 1);
    }
    let found = labels.iter().map(Vec::len).sum::<usize>();
    if found < 2 || 3 * found < story.len() {
        return Vec::new();
    }
    let (mut parts, mut is_awaited) = (Vec::new(), false);
    for (paragraph, labels) in story.iter().zip(labels) {
        let Range { start, end } = paragraph.range;
        if std::mem::take(&mut is_awaited) {
            speak(text, start..labels.first().map_or(end, |first| first.start), &mut parts);
        }
        for (index, label) in labels.iter().enumerate() {
            let rest = label.end..labels.get(index + 1).map_or(end, |next| next.start);
            let marks =
                text[rest.clone()].len() - text[rest.clone()].trim_start_matches(['.', ':', '_', '*']).len();
            parts.push((label.start..label.end + marks, Voice::Label));
            is_awaited = !speak(text, rest.start + marks..rest.end, &mut parts);
        }
    }
    parts
}

/// The label at the start of `rest`. A cell that starts a row needs no mark after it.
fn label(text: &str, rest: Range<usize>, is_cell: bool, vocabulary: &Vocabulary<'_>) -> Option<Range<usize>> {
    let mut words = words(text, rest.clone()).take(LONGEST).peekable();
    let start = words.peek()?.start;
    text[rest.start..start].trim_matches([' ', '\t', '_', '*']).is_empty().then_some(())?;
    while let Some(word) = words.next_if(|word| text[word.clone()].starts_with(char::is_uppercase)) {
        let class = vocabulary.class_of(&text[word.clone()].to_lowercase());
        let after = text[word.end..rest.end].trim_start_matches(['_', '*']);
        let is_name =
            !class.has(Class::STARTER | Class::SHORTENED) && text[word.clone()].chars().nth(1).is_some();
        let is_capitals = !text[start..word.end].contains(char::is_lowercase);
        let is_marked = after.starts_with(['.', ':']) && !after.starts_with("..")
            || after.is_empty() && is_cell
            || is_capitals && (after.starts_with(['\n', '\r']) || after.trim_start().starts_with(['[', '(']));
        if is_name && is_marked {
            return Some(start..word.end);
        }
        words.peek().filter(|next| matches!(&text[word.end..next.start], " " | ". " | "-" | "'" | "’"))?;
    }
    None
}

/// Adds the speech in `range`, which is all but the directions in brackets. It says whether there was any.
fn speak(text: &str, range: Range<usize>, parts: &mut Vec<(Range<usize>, Voice)>) -> bool {
    let (mut at, before) = (range.start, parts.len());
    while at < range.end {
        let rest = &text[at..range.end];
        let is_first = parts.len() == before && rest.trim_start().starts_with('(');
        let (open, close) = if is_first { ('(', ')') } else { ('[', ']') };
        let said = rest.find(open).unwrap_or(rest.len());
        parts.extend(rest[..said].contains(char::is_alphanumeric).then_some((at..at + said, Voice::Speech)));
        let after =
            rest[said..].split_once(close).map_or("", |(_, after)| after.trim_start_matches(['.', ':']));
        at = range.end - after.len();
    }
    parts.len() > before
}
