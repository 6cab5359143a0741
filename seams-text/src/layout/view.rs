//! Rewrites whitespace, byte for byte, so that a splitter sees any layout as one that it knows.

use std::borrow::Cow;

use memchr::memchr2;

use super::gap::{Gap, PARAGRAPH_SEPARATOR, Step};
use super::kind::Layout;

impl Layout {
    /// What a [splitter](Self::splitter) must read in place of `text`. Only whitespace differs, and
    /// every offset is the same in both. `Blank` and `Line` need no copy.
    pub fn view(self, text: &str) -> Cow<'_, str> {
        match self.view_bytes(text.as_bytes()) {
            Cow::Borrowed(_) => Cow::Borrowed(text),
            Cow::Owned(view) => String::from_utf8(view).expect("whole characters are replaced").into(),
        }
    }

    /// [`Self::view`] of text that may have stray bytes.
    #[doc(hidden)]
    pub fn view_bytes(self, text: &[u8]) -> Cow<'_, [u8]> {
        let Some(mut rewriter) = Rewriter::new(self.resolve(text)) else { return Cow::Borrowed(text) };
        let mut view = text.to_vec();
        rewriter.rewrite(&mut view);
        Cow::Owned(view)
    }
}

/// Makes the view of a text that goes by in pieces, which are cut between characters.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Rewriter {
    layout: Layout,
    /// The gap that the last piece ended in, if it has a line end.
    gap: Option<Gap>,
}

impl Rewriter {
    /// `None` if a splitter can read the layout as it is.
    pub fn new(layout: Layout) -> Option<Self> {
        let is_needed = layout.counts_indents() || layout.line_ends_in_break() > 2;
        is_needed.then_some(Self { layout, gap: None })
    }

    pub fn rewrite(&mut self, mut piece: &mut [u8]) {
        while !piece.is_empty() {
            let length = match (&mut self.gap, leading_space(piece)) {
                (Some(gap), Some(space)) => {
                    rewrite_space(gap, space, &mut piece[..space.len_utf8()]);
                    space.len_utf8()
                }
                _ => {
                    let line_end = memchr2(b'\n', b'\r', piece);
                    self.gap = line_end.map(|_| Gap::new(self.layout));
                    line_end.unwrap_or(piece.len())
                }
            };
            piece = &mut piece[length..];
        }
    }
}

/// Blanks out the line end that double spacing adds, and makes a line end of an indent.
fn rewrite_space(gap: &mut Gap, space: char, bytes: &mut [u8]) {
    let was_break = gap.is_break();
    match gap.step(space) {
        Step::Space if gap.is_break() && !was_break && space != PARAGRAPH_SEPARATOR => {
            bytes.fill(b' ');
            // An LF could pair up with a CR before it.
            bytes[0] = b'\r';
        }
        Step::LineEnd | Step::RestOfLineEnd if gap.is_at_spacing() => bytes.fill(b' '),
        _ => {}
    }
}

fn leading_space(bytes: &[u8]) -> Option<char> {
    let first = bytes[..bytes.len().min(3)].utf8_chunks().next()?.valid().chars().next();
    first.filter(|it| it.is_whitespace())
}
