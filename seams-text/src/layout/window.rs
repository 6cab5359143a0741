//! What is held of a text that goes by, beside its view.

use std::borrow::Cow;
use std::mem;

use super::kind::Layout;
use super::pages::CONTEXT_BYTES;
use super::view::Viewer;

/// The latest part of a text that arrives in pieces, and its [view](Layout::view).
///
/// What may turn out to be a page break is held back: a blank line, and a line or two that could be a page's foot.
#[derive(Clone, Debug)]
pub struct Window {
    text: String,
    /// `None` while it is the text itself.
    view: Option<String>,
    /// How much of `text` has its view.
    sure: usize,
    /// How much of the text came before `text`.
    offset: u64,
    viewer: Viewer,
}

impl Window {
    /// A window on the start of a text.
    pub fn new(layout: Layout) -> Self {
        Self { text: String::new(), view: None, sure: 0, offset: 0, viewer: Viewer::new(layout) }
    }

    /// For live text: until there has been a page break, none is waited for after a sentence's stop.
    #[must_use]
    pub fn hasty(mut self, is_hasty: bool) -> Self {
        self.viewer.pages.is_hasty = is_hasty;
        self
    }

    /// Takes the next piece.
    pub fn push(&mut self, piece: &str) {
        self.text.push_str(piece);
        self.settle(false);
    }

    /// Takes what `read` appends, which says whether more may follow.
    pub(crate) fn read<E>(&mut self, read: impl FnOnce(&mut String) -> Result<bool, E>) -> Result<bool, E> {
        let has_more = read(&mut self.text);
        self.settle(!matches!(has_more, Ok(true)));
        has_more
    }

    /// Holds nothing back, as at the end of the text.
    pub fn flush(&mut self) {
        self.settle(true);
    }

    fn settle(&mut self, is_last: bool) {
        let gained = self.viewer.view(&self.text, self.sure, is_last);
        if let Cow::Owned(_) = gained {
            self.view.get_or_insert_with(|| self.text[..self.sure].to_owned());
        }
        self.view.iter_mut().for_each(|view| view.push_str(&gained));
        self.sure += gained.len();
    }

    /// The text that has its view.
    pub fn text(&self) -> &str {
        &self.text[..self.sure]
    }

    /// That view.
    pub fn view(&self) -> &str {
        self.view.as_deref().unwrap_or_else(|| self.text())
    }

    /// The text from the offset `from` of [`Self::text`] on, with what is held back.
    pub fn rest(&self, from: usize) -> &str {
        &self.text[from..]
    }

    /// How much has been dropped from the start of the text.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Says that the first `spent` bytes are no longer needed, and returns how many of them are dropped now.
    ///
    /// That waits until they are half of all, which keeps the copying linear.
    pub fn forget(&mut self, spent: usize) -> usize {
        let spent = self.droppable(spent);
        if spent <= self.text.len() / 2 {
            return 0;
        }
        self.text.drain(..spent);
        self.view.iter_mut().for_each(|view| drop(view.drain(..spent)));
        self.moved(spent)
    }

    /// Gives away the text and any view that differs, and keeps a copy from about the offset `from` on, in `spare`.
    pub fn hand_over(&mut self, from: usize, mut spare: String) -> (String, Option<String>) {
        let from = self.droppable(from);
        spare.clear();
        spare.push_str(&self.text[from..]);
        let view = self.view.as_mut().map(|view| mem::replace(view, view[from..].to_owned()));
        let mut text = mem::replace(&mut self.text, spare);
        text.truncate(self.sure);
        self.moved(from);
        (text, view)
    }

    fn droppable(&self, spent: usize) -> usize {
        self.text.floor_char_boundary(spent.min(self.sure.saturating_sub(CONTEXT_BYTES)))
    }

    fn moved(&mut self, by: usize) -> usize {
        self.viewer.pages.drop_start(by);
        (self.sure, self.offset) = (self.sure - by, self.offset + by as u64);
        by
    }
}
