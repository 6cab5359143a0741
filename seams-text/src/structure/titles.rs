//! Makes whole titles of the headings of markup and the entries of a book's table of contents.

use super::book::Book;
use super::outline::{Entry, Rank, on_one_line};
use crate::document::{Kind, Listed, MOST_SECTIONS};
use crate::format::Format;
use crate::headings::fold;

/// The headings and the listed entries together. One that leads to a heading ranks it, and may add to its title.
pub(super) fn entries(book: &Book<'_>, listed: Vec<Listed>) -> Vec<Entry> {
    let (mut listed, mut entries) = (listed.into_iter().peekable(), Vec::<Entry>::new());
    for (block, paragraph) in book.blocks.iter().enumerate() {
        let first = entries.len();
        while let Some(Listed { title, depth, .. }) = listed.next_if(|entry| entry.block <= block) {
            entries.push(Entry {
                block,
                title: on_one_line(&title),
                rank: Rank { heading: None, listed: Some(depth) },
            });
        }
        if paragraph.kind == Kind::Heading {
            let own = on_one_line(book.text_of(block));
            match (entries.len() > first).then(|| entries.pop()).flatten() {
                None if let Some(above) = entries.last_mut().filter(|it| is_title_of(book, it, block)) => {
                    if book.words.label(&above.title).is_some_and(|it| it.title.is_empty()) {
                        above.title = on_one_line(&format!("{} {own}", above.title));
                    }
                }
                entry => {
                    let rank = Rank {
                        heading: Some((paragraph.level, paragraph.level)),
                        listed: entry.as_ref().and_then(|it| it.rank.listed),
                    };
                    let title =
                        if let Some(entry) = entry { whole_title(book, own, &entry.title) } else { own };
                    entries.push(Entry { block, title, rank });
                }
            }
        }
        if entries.len() > MOST_SECTIONS {
            break;
        }
    }
    entries
}

/// Whether a heading is as "The Storm" just under "Chapter 2", and not the first of that chapter's sections.
/// Markdown may be read as it arrives, when that cannot be known.
fn is_title_of(book: &Book<'_>, above: &Entry, block: usize) -> bool {
    let Some((level, _)) =
        above.rank.heading.filter(|_| above.block + 1 == block && book.format != Format::Markdown)
    else {
        return false;
    };
    // The contents may have given it this title already, or another.
    let is_untitled = |title| book.words.label(title).is_some_and(|it| it.title.is_empty());
    let is_bare = is_untitled(book.text_of(above.block))
        && (is_untitled(&above.title) || fold(&above.title).ends_with(&fold(book.text_of(block))));
    let own = book.blocks[block].level;
    let headings = book.blocks[block + 1..].iter().filter(|it| it.kind == Kind::Heading);
    let is_first_of_several =
        || own > level && headings.take_while(|it| it.level > level).any(|it| it.level <= own);
    is_bare && own >= level && book.words.label(book.text_of(block)).is_none() && !is_first_of_several()
}

/// A heading's `own` title, with what `more` has and it lacks: its number, or the words after its number.
fn whole_title(book: &Book<'_>, own: String, more: &str) -> String {
    let letters = |text: &str| fold(text).replace(|it: char| !it.is_alphanumeric(), "");
    let (own_letters, more_letters) = (letters(&own), letters(more));
    match (book.words.label(&own), book.words.label(more)) {
        _ if own_letters == more_letters || more_letters.is_empty() => own,
        (Some(label), Some(other))
            if label.title.is_empty() && !other.title.is_empty() && label.number == other.number =>
        {
            more.to_owned()
        }
        (Some(label), None) if label.title.is_empty() && book.words.meaning(more).is_none() => {
            joined(&own, more)
        }
        (None, Some(other)) if letters(other.title) == own_letters => more.to_owned(),
        (None, Some(other)) if other.title.is_empty() && other.kind.is_some() => joined(more, &own),
        _ if own_letters.is_empty() => more.to_owned(),
        _ => own,
    }
}

fn joined(number: &str, words: &str) -> String {
    let colon = if number.ends_with(char::is_alphanumeric) { ":" } else { "" };
    on_one_line(&format!("{number}{colon} {words}"))
}
