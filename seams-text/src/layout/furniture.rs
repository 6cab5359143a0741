//! Tells a page's furniture, which is its number and its running heads and feet, from its text.
//!
//! A heading stands where a running head does, and must not be lost. So a line is furniture only on evidence: it
//! repeats one of the last pages, it counts the pages, or it stands in the middle of a sentence.

use std::collections::VecDeque;

/// The most characters in a head or a foot, less the spaces that spread it over the page.
const LONGEST: usize = 80;
/// How many pages back a line is looked for, and one that was furniture there. Left and right pages differ.
const NEAR: u64 = 2;
const FAR: u64 = 8;
/// A line that a page's width has ended has at least so many bytes.
const NARROWEST_WRAP: usize = 24;

/// A line at the top or the bottom of a page.
pub(super) struct Edge<'t> {
    words: &'t str,
    is_head: bool,
    /// Whether it is a paragraph by itself.
    pub(super) is_alone: bool,
}

impl<'t> Edge<'t> {
    pub(super) fn foot(words: &'t str) -> Self {
        Self { words, is_head: false, is_alone: true }
    }

    /// `None` if it reads as part of a sentence.
    pub(super) fn head(words: &'t str, is_alone: bool) -> Option<Self> {
        let is_title = is_short(words) && !has_stop(words) && !words.starts_with(char::is_lowercase);
        (is_title || is_number(words)).then_some(Self { words, is_head: true, is_alone })
    }

    /// Whether it would be taken for furniture in the middle of a sentence.
    fn is_suspect(&self) -> bool {
        let is_capitals = self.words.contains(char::is_uppercase) && !self.words.contains(char::is_lowercase);
        let is_numbered = self.words.trim_end_matches(is_ornament).ends_with(char::is_numeric);
        is_number(self.words) || if self.is_head { self.is_alone || is_capitals } else { is_numbered }
    }
}

/// An edge of an earlier page.
#[derive(Clone, Debug)]
struct Seen {
    page: u64,
    is_head: bool,
    /// Whether it could be a heading, which is neither at a foot nor spread over the page.
    is_titular: bool,
    /// Its letters in lower case, and its numbers.
    letters: String,
    numbers: Vec<u64>,
    was_furniture: bool,
}

impl Seen {
    /// Whether it is like `Page 1 of 9`, on the page that has no earlier one to compare with.
    fn says_page_one(&self) -> bool {
        self.page == 1 && self.numbers.contains(&1) && self.numbers.len() <= 2 && self.letters.len() < 12
    }

    fn of(page: u64, edge: &Edge<'_>, was_furniture: bool) -> Self {
        let letters = edge.words.chars().filter(|it| it.is_alphabetic() && !is_number(edge.words));
        let numbers =
            edge.words.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
        Self {
            page,
            is_head: edge.is_head,
            is_titular: edge.is_head && !edge.words.contains("   "),
            letters: letters.flat_map(char::to_lowercase).collect(),
            numbers,
            was_furniture,
        }
    }

    /// Whether one of its numbers has gone up since `earlier` as the pages have.
    fn counts_on_from(&self, earlier: &Self) -> bool {
        let pages = self.page - earlier.page;
        self.numbers.iter().zip(&earlier.numbers).any(|(now, then)| now.checked_sub(*then) == Some(pages))
    }
}

/// The edges of the last few pages.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory(VecDeque<Seen>);

impl Memory {
    /// Remembers the edges of a page, of which the first so many were furniture.
    pub(super) fn note(&mut self, page: u64, edges: &[Edge<'_>], furniture: usize) {
        while self.0.pop_front_if(|seen| seen.page + FAR < page).is_some() {}
        self.0.extend(edges.iter().enumerate().map(|(index, edge)| Seen::of(page, edge, index < furniture)));
    }

    /// How many of a page's edges, from the outermost, earlier pages show to be furniture.
    pub(super) fn known(&self, page: u64, edges: &[Edge<'_>]) -> usize {
        edges.iter().rposition(|edge| self.knows(&Seen::of(page, edge, false))).map_or(0, |last| {
            // A page's number may stand outside a head that is known, and is then no part of the text.
            if edges[..last].iter().all(|it| is_number(it.words) || self.knows(&Seen::of(page, it, false))) {
                last + 1
            } else {
                0
            }
        })
    }

    fn knows(&self, line: &Seen) -> bool {
        let is_near = |it: &&Seen| {
            it.page < line.page && line.page - it.page <= if it.was_furniture { FAR } else { NEAR }
        };
        let alike = self.0.iter().filter(is_near).filter(|it| it.letters == line.letters);
        if line.letters.is_empty() {
            let is_roman = line.numbers.is_empty();
            return line.numbers.first() == Some(&line.page) && (!line.is_head || line.page > 1)
                || alike.clone().any(|it| {
                    line.counts_on_from(it) || is_roman && it.numbers.is_empty() && it.is_head == line.is_head
                });
        }
        let alike = alike.filter(|it| it.is_head == line.is_head);
        let counting = alike.clone().filter(|it| line.counts_on_from(it));
        // `Step 1`, `Step 2` and `Step 3` count too.
        let is_counting = match line.is_titular {
            true => counting.clone().count() > 1 && counting.clone().any(|it| it.was_furniture),
            false => counting.count() > 0 || line.says_page_one(),
        };
        is_counting || alike.clone().any(|it| it.numbers == line.numbers)
    }
}

/// How many feet and heads stand in the middle of a sentence, if more do than are `known`.
///
/// `around` gives the lines of text that so many feet and heads would part.
pub(super) fn interrupting<'t>(
    (feet, heads): (&[Edge<'_>], &[Edge<'_>]),
    known: (usize, usize),
    around: impl Fn(usize, usize) -> Option<(&'t str, &'t str)>,
) -> Option<(usize, usize)> {
    let reach = |edges: &[Edge<'_>], known: usize| {
        known + edges[known..].iter().take_while(|it| it.is_suspect()).count()
    };
    let choices = (known.0..=reach(feet, known.0))
        .rev()
        .flat_map(|feet| (known.1..=reach(heads, known.1)).rev().map(move |heads| (feet, heads)));
    choices.filter(|&choice| choice != known).find(|&(foot_count, head_count)| {
        let mut suspects = feet[known.0..foot_count].iter().chain(&heads[known.1..head_count]);
        around(foot_count, head_count).is_some_and(|(before, after)| {
            let is_caseless = after.starts_with(|it: char| it.is_alphabetic() && !it.is_uppercase());
            let is_wrapped =
                before.len() >= NARROWEST_WRAP && (is_caseless || suspects.all(|it| is_number(it.words)));
            let breaks_off =
                is_unfinished(before) && !before.ends_with(|it: char| it.is_numeric() || it.is_uppercase());
            breaks_off && (after.starts_with(char::is_lowercase) || is_wrapped)
        })
    })
}

pub(super) fn is_short(line: &str) -> bool {
    line.split_whitespace().flat_map(|word| word.chars().chain([' '])).nth(LONGEST).is_none()
}

/// Whether a line ends in a word, or in what joins one to the next.
pub(super) fn is_unfinished(line: &str) -> bool {
    !has_stop(line) || line.ends_with([',', ';', '，', '、', '،'])
}

/// Whether a line ends in punctuation that a title or a page's number would not have.
pub(super) fn has_stop(line: &str) -> bool {
    let is_mark = |it: char| {
        it.is_ascii_punctuation()
            || matches!(it, '«' | '»' | '\u{2000}'..'\u{2070}' | '\u{3000}'..'\u{3020}' | '\u{FF01}'..='\u{FF1F}' | '।' | '؟' | '،' | '۔')
    };
    line.trim_end_matches(is_ornament).ends_with(|it: char| !it.is_alphanumeric() && is_mark(it))
}

/// Whether a line is, or is the start of, one that [`is_number`].
pub(super) fn may_be_number(line: &str) -> bool {
    line.len() <= 24 && line.chars().all(|it| it.is_numeric() || is_ornament(it) || "ivx/".contains(it))
}

/// Whether a line is only a page's number, such as `12`, `- 12 -`, `3/10` or `xii`.
pub(super) fn is_number(line: &str) -> bool {
    may_be_number(line) && line.contains(char::is_alphanumeric)
}

fn is_ornament(mark: char) -> bool {
    mark.is_whitespace() || "-–—·|[]()".contains(mark)
}
