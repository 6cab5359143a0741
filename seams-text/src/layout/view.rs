//! The text that a splitter reads, in which every offset is that of the text itself.

use std::borrow::Cow;
use std::ops::Range;

use super::gap::PARAGRAPH_SEPARATOR;
use super::kind::Layout;
use super::pages::Pages;
use super::rewriter::Rewriter;

impl Layout {
    /// What a [splitter](Self::splitter) must read in place of `text`. Whitespace may differ, and page numbers and
    /// running heads are blank. Most texts need no copy.
    pub fn view(self, text: &str) -> Cow<'_, str> {
        Viewer::new(self.resolve(text)).view(text, 0, true)
    }

    /// [`Self::view`] of bytes. Unless they are UTF-8, their page breaks are left as they are.
    pub fn view_bytes(self, text: &[u8]) -> Cow<'_, [u8]> {
        let Ok(text) = str::from_utf8(text) else {
            let mut view = text.to_vec();
            Rewriter::new(self.resolve(text)).inspect(|it| it.clone().rewrite(&mut view));
            return view.into();
        };
        match self.view(text) {
            Cow::Borrowed(view) => view.as_bytes().into(),
            Cow::Owned(view) => view.into_bytes().into(),
        }
    }
}

/// A sentence or a paragraph of `view`, with any page number or running head that follows it in `text`.
///
/// So each character of the text is in exactly one.
#[inline]
pub fn with_furniture(text: &str, view: &str, range: Range<usize>) -> Range<usize> {
    if std::ptr::eq(text, view) {
        return range;
    }
    let gap = range.end..view.len() - view[range.end..].trim_start().len();
    range.start..range.end + text[gap].trim_end().len()
}

/// Makes the view of a text, from its start on.
#[derive(Clone, Debug)]
pub(super) struct Viewer {
    rewriter: Option<Rewriter>,
    pub(super) pages: Pages,
}

impl Viewer {
    pub(super) fn new(layout: Layout) -> Self {
        Self { rewriter: Rewriter::new(layout), pages: Pages::new(layout) }
    }

    /// The view of `text` from the offset `from`, where the last one ended, as far as no later text can change it.
    pub(super) fn view<'t>(&mut self, text: &'t str, from: usize, is_last: bool) -> Cow<'t, str> {
        let (blanks, end) = self.pages.read(text, from, is_last);
        if blanks.is_empty() && self.rewriter.is_none() {
            return text[from..end].into();
        }
        let mut view = text.as_bytes()[from..end].to_vec();
        self.rewriter.iter_mut().for_each(|rewriter| rewriter.rewrite(&mut view));
        for blank in blanks {
            let characters = text[blank.clone()].char_indices().filter(|&(_, it)| it != PARAGRAPH_SEPARATOR);
            characters.for_each(|(at, it)| view[blank.start - from + at..][..it.len_utf8()].fill(b' '));
        }
        String::from_utf8(view).expect("whole characters are replaced").into()
    }
}
