//! Finds the lines that Project Gutenberg puts around a book, which are the same in every language.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::book::Book;
use crate::document::Claim;

/// The line that starts a book has its title, and may be wrapped.
const LONGEST_LINE: usize = 400;

/// Claims all up to the start line, and all from the end line. If there is either, gives the block that
/// follows the book.
pub(super) fn claim(book: &mut Book<'_>) -> Option<usize> {
    static STARS: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("***"));
    let (mut start, mut end) = (None, None);
    for at in STARS.find_iter(book.text.as_bytes()) {
        let rest = book.text[at + 3..].trim_start_matches(' ');
        let starts = |word: &str| rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        if start.is_none() && end.is_none() && starts("START OF") && names_the_project(rest) {
            let block = book.block_at(at);
            start = Some(block + usize::from(book.blocks[block].range.end - at <= LONGEST_LINE));
        } else if starts("END OF") && names_the_project(rest) {
            let block = book.block_at(at);
            end = Some(block + usize::from(book.blocks[block].range.start < at));
        }
    }
    if start.is_none() && end.is_none() {
        return None;
    }
    // Older books have a plainer line of their own before the end line, or in its place.
    let (start, end) = (start.unwrap_or(0), end.unwrap_or(book.blocks.len()));
    let is_end = |&block: &usize| book.text_of(block).strip_prefix("End of").is_some_and(names_the_project);
    let end = (start..end).rfind(is_end).unwrap_or(end);
    book.claims[..start].fill(Some(Claim::Front));
    book.claims[end..].fill(Some(Claim::Back));
    Some(end)
}

fn names_the_project(line: &str) -> bool {
    line[..line.floor_char_boundary(50)].to_ascii_lowercase().contains("project gutenberg")
}
