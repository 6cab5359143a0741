//! Finds the lists of contents in a plain text. Their entries look like headings and are none; and a title that
//! they list is a heading where it stands alone, though nothing else says so.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::book::Book;
use crate::document::Claim;
use crate::headings::{CHAPTER, Heading, HeadingWord, fold, is_prose};
use crate::lines::{lines, lines_from};

/// What runs on for longer than this with no prose is no list of contents.
const LONGEST_LIST: usize = 64 << 10;
const MOST_LISTS: usize = 32;
const LONGEST_ENTRY: usize = 120;

/// Claims each list, drops its entries from `headings`, and adds the titles that it lists.
pub(super) fn apply<'t>(book: &mut Book<'t>, headings: &mut Vec<Heading<'t>>) {
    let is_titled = |it: &&Heading<'_>| book.meaning(it.text) == Some(HeadingWord::Contents);
    let mut starts: Vec<_> =
        headings.iter().filter(is_titled).take(MOST_LISTS).map(|it| (it.span.start, true)).collect();
    if starts.is_empty() {
        starts.extend(
            headings.iter().find(|it| book.words.label(it.text).is_some()).map(|it| (it.span.start, false)),
        );
    }
    if starts.is_empty() {
        return;
    }
    let last: HashMap<_, _> = headings.iter().map(|it| (key(book, it.text), it.span.start)).collect();
    let mut titles = HashSet::new();
    for (start, is_titled) in starts {
        let first = book.block_at(start);
        let list = List { book, headings, last: &last, first, is_titled, listed: OnceCell::new() };
        let Some(blocks) = list.end().filter(|_| book.claims[first].is_none()).map(|end| first..end) else {
            continue;
        };
        titles.extend(
            lines_of(book, first + 1..blocks.end)
                .filter(|it| book.words.label(it).is_none())
                .map(|it| key(book, it)),
        );
        let entries = start + usize::from(is_titled)..book.blocks[blocks.end - 1].range.end;
        headings.retain(|heading| !entries.contains(&heading.span.start));
        book.claim(blocks, Claim::Outside);
    }
    add_listed(book, headings, titles);
}

struct List<'a> {
    book: &'a Book<'a>,
    headings: &'a [Heading<'a>],
    /// Where the last heading with each key starts.
    last: &'a HashMap<String, usize>,
    /// Its first block, and whether that is a heading such as "Contents".
    first: usize,
    is_titled: bool,
    /// Where the first line with each key ends, as far as a list may reach.
    listed: OnceCell<HashMap<String, usize>>,
}

impl List<'_> {
    /// The block after its last. That is the first prose, or the heading above that.
    fn end(&self) -> Option<usize> {
        let book = self.book;
        let blocks = (self.first + 1..book.blocks.len()).take_while(|&it| book.claims[it].is_none());
        let mut prose = self.first + 1;
        for block in blocks {
            if book.is_running(block) && !self.is_entry(block) && !self.is_summary(block) {
                break;
            }
            prose = Some(block + 1).filter(|&end| book.bytes(self.first..end) <= LONGEST_LIST)?;
        }
        let mut above = self.between(self.first + 1..prose).iter().rev();
        let Some(mut opening) = above.next().filter(|it| self.opens(it)) else {
            let repeats = |&block: &usize| self.is_listed(book.text_of(block), block);
            return self
                .is_titled
                .then(|| (self.first + 1..prose).rev().take(4).find(repeats).unwrap_or(prose));
        };
        let is_repeated = self.is_listed(opening.text, book.block_at(opening.span.start));
        for outer in above {
            if outer.level >= opening.level || !self.opens(outer) {
                break;
            }
            opening = outer;
        }
        let end = book.block_at(opening.span.start);
        (self.is_titled || is_repeated && lines_of(book, self.first..end).count() > 1).then_some(end)
    }

    fn between(&self, blocks: Range<usize>) -> &[Heading<'_>] {
        let offset = |block: usize| self.book.blocks.get(block).map_or(usize::MAX, |it| it.range.start);
        let before = |block| self.headings.partition_point(|it| it.span.start < offset(block));
        &self.headings[before(blocks.start)..before(blocks.end)]
    }

    fn heading_in(&self, block: usize) -> Option<&Heading<'_>> {
        self.between(block..block + 1).first()
    }

    fn recurs(&self, heading: &Heading<'_>) -> bool {
        self.last.get(&key(self.book, heading.text)).is_some_and(|&last| last > heading.span.start)
    }

    /// Whether the list has an entry for `title` before this block.
    fn is_listed(&self, title: &str, block: usize) -> bool {
        let book = self.book;
        let listed = self.listed.get_or_init(|| {
            let start = book.blocks[self.first].range.start;
            let text = &book.text[..book.text.floor_char_boundary(start + LONGEST_LIST)];
            let mut listed = HashMap::new();
            for line in lines_from(text.as_bytes(), start) {
                listed.entry(key(book, text[line.clone()].trim())).or_insert(line.end);
            }
            listed
        });
        listed.get(&key(book, title)).is_some_and(|&end| end < book.blocks[block].range.start)
    }

    /// Whether what reads as a sentence is numbered as an entry is, and is not the text under a heading.
    fn is_entry(&self, block: usize) -> bool {
        let (book, text) = (self.book, self.book.text_of(block));
        let Some(label) = book.words.label(text) else { return false };
        let is_list = text.len() <= LONGEST_ENTRY
            || text.lines().nth(1).is_some_and(|it| book.words.label(it.trim()).is_some());
        let is_in_text = || self.between(self.first + 1..block).last().is_some_and(|it| self.opens(it));
        label.kind.is_some() || self.heading_in(block).is_some() || self.is_titled && is_list && !is_in_text()
    }

    /// Whether some prose only tells what is in the chapter whose entry is above it.
    fn is_summary(&self, block: usize) -> bool {
        let is_entry = |it: &Heading<'_>| self.recurs(it) && !self.is_listed(it.text, block - 1);
        self.is_titled
            && self.heading_in(block + 1).is_some()
            && self.heading_in(block - 1).is_some_and(is_entry)
    }

    /// Whether a heading is the text's own, and no entry.
    fn opens(&self, heading: &Heading<'_>) -> bool {
        let (book, block) = (self.book, self.book.block_at(heading.span.start));
        let rest = book.text.get(heading.span.end..book.blocks[block].range.end).unwrap_or_default();
        let heads_list = rest.trim_start().lines().next().is_some_and(|it| book.words.label(it).is_some());
        let is_first =
            book.words.label(heading.text).map_or_else(|| !self.recurs(heading), |it| it.number == "1");
        !heads_list && (is_first || self.is_listed(heading.text, block))
    }
}

fn lines_of<'t>(book: &Book<'t>, blocks: Range<usize>) -> impl Iterator<Item = &'t str> {
    let text = if blocks.is_empty() {
        ""
    } else {
        &book.text[book.blocks[blocks.start].range.start..book.blocks[blocks.end - 1].range.end]
    };
    lines(text).map(move |line| text[line].trim()).filter(|line| !line.is_empty())
}

/// What an entry and its heading have in common: their label, or else their letters without a page's number.
fn key(book: &Book<'_>, line: &str) -> String {
    match book.words.label(line) {
        Some(label) => format!("{} {}", label.kind.unwrap_or("chapter"), label.number),
        None => {
            fold(&line[..line.floor_char_boundary(LONGEST_ENTRY)]).replace(|it: char| !it.is_alphabetic(), "")
        }
    }
}

fn add_listed<'t>(book: &Book<'t>, headings: &mut Vec<Heading<'t>>, mut titles: HashSet<String>) {
    let Some(list) = book.claims.iter().position(|&it| it == Some(Claim::Outside)) else { return };
    let known = headings.len();
    for block in list..book.blocks.len() {
        let (text, span) = (book.text_of(block), book.blocks[block].range.clone());
        if titles.is_empty() || text.len() > LONGEST_ENTRY || book.claims[block].is_some() || is_prose(text) {
            continue;
        }
        let key = key(book, text);
        let next = headings[..known].get(headings[..known].partition_point(|it| it.span.end <= span.start));
        if key.len() > 1 && titles.remove(&key) && next.is_none_or(|it| it.span.start >= span.end) {
            headings.push(Heading { span, text, level: CHAPTER, is_matter: false });
        }
    }
    headings.sort_by_key(|heading| heading.span.start);
}
