//! Finds the page breaks of a text as pdftotext writes it, over which a sentence runs on.
//!
//! A page break is a form feed, the blank lines around it, and up to two lines of [furniture](super::furniture) on
//! each side. What is decided of one depends only on earlier text and on a kilobyte after it, so that a stream gives
//! the same as the whole.

use std::iter;
use std::ops::Range;

use super::furniture::{self, Edge, Memory};
use super::kind::Layout;

pub(crate) const FORM_FEED: char = '\u{C}';
const LINE_ENDS: [char; 3] = ['\n', '\r', FORM_FEED];
/// How far a page break reaches on each side of its form feed.
const REACH: usize = 1 << 10;
/// How much must be kept of the text that has been read.
pub(super) const CONTEXT_BYTES: usize = REACH + 8;
/// Each paragraph of a stream waits while it could be a foot, so before the first page break that must be this short.
const FIRST_FOOT_BYTES: usize = 20;

type Line = Range<usize>;

#[derive(Clone, Debug)]
pub(super) struct Pages {
    layout: Layout,
    pub(super) is_hasty: bool,
    /// How many form feeds have been passed.
    passed: u64,
    /// Where the last page break ended.
    floor: usize,
    /// The start of the first page, whose head no form feed announces.
    opening: String,
    memory: Memory,
}

impl Pages {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            is_hasty: false,
            passed: 0,
            floor: 0,
            opening: String::new(),
            memory: Memory::default(),
        }
    }

    pub(super) fn drop_start(&mut self, length: usize) {
        self.floor = self.floor.saturating_sub(length);
    }

    /// Reads on from the offset `from`, and returns what is to be blank, and how far that is sure.
    pub(super) fn read(&mut self, text: &str, from: usize, is_last: bool) -> (Vec<Range<usize>>, usize) {
        let (mut blanks, mut at) = (Vec::new(), from);
        let end = loop {
            match memchr::memchr(FORM_FEED as u8, &text.as_bytes()[at..]).map(|found| at + found) {
                None if is_last => break text.len(),
                None => break self.first_doubt(text, text.len()).max(at),
                Some(feed) if !is_last && text.len() < feed + REACH => {
                    break self.first_doubt(text, feed).max(at);
                }
                Some(feed) => {
                    self.keep_opening(&text[at..feed]);
                    at = self.turn(text, at, feed, &mut blanks);
                }
            }
        };
        if !is_last {
            self.keep_opening(&text[at..end]);
        }
        (blanks, end)
    }

    fn keep_opening(&mut self, text: &str) {
        let room = if self.passed == 0 { REACH.saturating_sub(self.opening.len()) } else { 0 };
        self.opening.push_str(&text[..text.ceil_char_boundary(room)]);
    }

    /// Where a page break could start, if there were a form feed at `at` or soon after it.
    fn first_doubt(&self, text: &str, at: usize) -> usize {
        let (above, feet) = self.feet(text, at);
        let Some(last) = above.get(feet) else { return at };
        if self.is_hasty && self.passed == 0 && !furniture::is_unfinished(&text[last.clone()]) {
            return at;
        }
        self.break_start(text, last.end, at)
    }

    /// The lines before `at`, nearest first, and how many of them could be feet.
    fn feet(&self, text: &str, at: usize) -> (Vec<Line>, usize) {
        let floor = self.floor.max(text.ceil_char_boundary(at.saturating_sub(REACH))).min(at);
        let before = |at: usize| line_before(text, floor..at);
        let lines = Vec::from_iter(iter::successors(before(at), |line| before(line.start)).take(3));
        let may_be_foot = |[line, above]: &[Line; 2]| {
            let (words, is_whole) = (&text[line.clone()], text[line.end..].contains(LINE_ENDS));
            let is_early = self.passed == 0 && !furniture::is_unfinished(&text[above.clone()]);
            let is_short = furniture::is_short(words) && !(is_early && words.len() > FIRST_FOOT_BYTES);
            (furniture::may_be_number(words) || is_short && self.layout.breaks_at(&text[above.end..]))
                && !(is_whole && furniture::has_stop(words))
        };
        let feet = lines.array_windows().take_while(|pair| may_be_foot(pair)).count();
        (lines, feet)
    }

    /// Where the blank starts after a line that ends at `end`. Its own line end stays, unless that ends a paragraph.
    fn break_start(&self, text: &str, end: usize, limit: usize) -> usize {
        let Some(at) = text[end..limit].find(LINE_ENDS).map(|at| end + at) else { return limit };
        at + usize::from(self.layout != Layout::Line && !text[at..].starts_with(FORM_FEED))
    }

    /// Adds the blanks of the page break at `feed`, none of them before `given`, and returns where it ends.
    fn turn(&mut self, text: &str, given: usize, feed: usize, blanks: &mut Vec<Range<usize>>) -> usize {
        let ceiling = text.floor_char_boundary(feed + REACH);
        let (above, feet) = self.feet(text, feed);
        let below = lines_after(text, feed..ceiling);
        let turned = text[feed..below.first().map_or(ceiling, |line| line.start)].matches(FORM_FEED).count();
        let (feet, heads) = self.furniture(text, (&above, feet), &below, turned as u64);

        let end = below.get(heads).map_or(ceiling, |line| line.start);
        self.passed += text[feed..end].matches(FORM_FEED).count() as u64;
        self.floor = end;
        let Some(last) = above.get(feet) else { return end };
        let start = self.break_start(text, last.end, feed);
        let is_heading = |[line, next]: &[Line; 2]| self.head(text, line, next).is_some_and(|it| it.is_alone);
        if start < given {
            // A hasty stream has passed it on as a paragraph break.
        } else if below[heads..].first_chunk().is_some_and(is_heading)
            || furniture::is_number(&text[last.clone()])
        {
            blanks.extend(above[..feet].iter().chain(&below[..heads]).cloned());
        } else {
            blanks.push(start..end);
        }
        end
    }

    /// How many of the lines above a page break and below it are furniture.
    fn furniture(
        &mut self,
        text: &str,
        (above, feet): (&[Line], usize),
        below: &[Line],
        turned: u64,
    ) -> (usize, usize) {
        let opening = std::mem::take(&mut self.opening);
        let first_heads = self.heads(&opening, &lines_after(&opening, 0..opening.len()));
        self.memory.note(1, &first_heads, 0);

        let feet = Vec::from_iter(above[..feet].iter().map(|line| Edge::foot(&text[line.clone()])));
        let (heads, page) = (self.heads(text, below), self.passed + 1);
        let known = (self.memory.known(page, &feet), self.memory.known(page + turned, &heads));
        let line = |lines: &[Line], index: usize| lines.get(index).map(|line| &text[line.clone()]);
        let found = furniture::interrupting((&feet, &heads), known, |feet, heads| {
            line(above, feet).zip(line(below, heads))
        });
        // With no sentence before it, nothing could hold it.
        let (hidden_feet, hidden_heads) = if above.is_empty() { (0, 0) } else { found.unwrap_or(known) };
        self.memory.note(page, &feet, hidden_feet);
        self.memory.note(page + turned, &heads, hidden_heads);
        (hidden_feet, hidden_heads)
    }

    /// Those of a page's first lines that could be heads.
    fn heads<'t>(&self, text: &'t str, lines: &[Line]) -> Vec<Edge<'t>> {
        lines.array_windows().take(2).map_while(|[line, next]| self.head(text, line, next)).collect()
    }

    fn head<'t>(&self, text: &'t str, line: &Line, next: &Line) -> Option<Edge<'t>> {
        Edge::head(&text[line.clone()], self.layout.breaks_at(&text[line.end..next.start]))
    }
}

/// The last line in `span` that is not blank, without the whitespace around it.
fn line_before(text: &str, span: Range<usize>) -> Option<Line> {
    let upto = text[span.clone()].trim_end();
    let line = upto.rsplit(LINE_ENDS).next()?.trim_start();
    let end = span.start + upto.len();
    (!line.is_empty()).then(|| end - line.len()..end)
}

/// The first four such lines: two heads, a heading, and its text.
fn lines_after(text: &str, span: Range<usize>) -> Vec<Line> {
    let after = |at: usize| {
        let rest = text[at..span.end].trim_start();
        let (start, line) = (span.end - rest.len(), rest.split(LINE_ENDS).next()?.trim_end());
        (!line.is_empty()).then(|| start..start + line.len())
    };
    iter::successors(after(span.start), |line| after(line.end)).take(4).collect()
}
