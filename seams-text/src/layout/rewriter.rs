//! Rewrites whitespace, byte for byte, so that a splitter sees any layout as one that it knows.

use memchr::memchr2;

use super::gap::{Gap, PARAGRAPH_SEPARATOR, Step};
use super::kind::Layout;

/// Rewrites a text that goes by in pieces, which are cut between characters.
#[derive(Clone, Debug)]
pub(super) struct Rewriter {
    layout: Layout,
    /// The gap that the last piece ended in, if it has a line end.
    gap: Option<Gap>,
}

impl Rewriter {
    /// `None` if a splitter can read the layout as it is.
    pub(super) fn new(layout: Layout) -> Option<Self> {
        let is_needed = layout.counts_indents() || layout.line_ends_in_break() > 2;
        is_needed.then_some(Self { layout, gap: None })
    }

    pub(super) fn rewrite(&mut self, mut piece: &mut [u8]) {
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
