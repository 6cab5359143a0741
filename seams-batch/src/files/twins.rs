//! Project Gutenberg gives a book in several files: `12-0.txt`, `12.txt`, `12-8.txt` and `12-h/12-h.htm`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::passed::Reason;
use super::walk::Listing;

/// What follows a book's number, best first: UTF-8, ASCII, an older encoding, and a page.
const ENDINGS: [&str; 5] = ["-0.txt", ".txt", "-8.txt", "-h.htm", "-h.html"];

/// A folder and a book's number.
type Book = (PathBuf, String);

/// Leaves of each book's files only the best.
pub(crate) fn drop_twins(listing: &mut Listing) {
    let (mut best, mut series) = (HashMap::<Book, usize>::new(), HashSet::new());
    for (book, ending) in listing.files.iter().flatten().filter_map(|file| book_of(&file.path)) {
        match ENDINGS.iter().position(|it| *it == ending) {
            Some(rank) => drop(best.entry(book).and_modify(|best| *best = rank.min(*best)).or_insert(rank)),
            // Beside `1-7.txt`, `1-8.txt` is a chapter.
            None if ending.ends_with(".txt") && ending != "-5.txt" => drop(series.insert(book)),
            None => {}
        }
    }
    let is_twin = |(book, ending): (Book, String)| {
        !series.contains(&book)
            && ENDINGS.iter().position(|it| *it == ending).is_some_and(|rank| rank > best[&book])
    };
    let twins = listing
        .files
        .extract_if(.., |file| file.as_ref().is_ok_and(|it| book_of(&it.path).is_some_and(is_twin)));
    twins.for_each(|_| listing.passed_over.add(Reason::Twin));
}

fn book_of(path: &Path) -> Option<(Book, String)> {
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
    let (number, ending) = name.split_at(name.find(['-', '.'])?);
    let is_book = !number.is_empty() && number.bytes().all(|it| it.is_ascii_digit());
    let folder = path.parent().filter(|_| is_book)?;
    let folder = if folder.ends_with(format!("{number}-h")) { folder.parent()? } else { folder };
    Some(((folder.to_owned(), number.to_owned()), ending.to_owned()))
}
