//! What is worked out about a document for one answer, each thing once and only if it is needed.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use seams::{BuiltIn, Splitter};
use seams_text::{Document, Format, Heading, Layout, Matter, Section, body_start, with_furniture};

use super::folded::{Folded, Markup};
use super::found::Scope;
use super::sections::Outline;
use super::talk::Talk;
use crate::error::Error;

/// A shorter text is not made a book by its chapters alone.
const SHORTEST_BOOK: usize = 20_000;

pub(super) struct Index<'t> {
    pub(super) text: &'t str,
    /// What the text is the plain text of.
    pub(super) document: &'t Document<'t>,
    pub(super) is_book: bool,
    splitter: Splitter<'t>,
    layout: Layout,
    view: OnceCell<Cow<'t, str>>,
    sentences: OnceCell<Result<Vec<Range<usize>>, Error>>,
    paragraphs: OnceCell<Result<Vec<Range<usize>>, Error>>,
    outline: OnceCell<Result<Outline<'t>, Error>>,
    folded: [OnceCell<Folded<'t>>; 2],
    talk: OnceCell<Talk<'t>>,
    fine: OnceCell<Option<Box<Self>>>,
}

impl<'t> Index<'t> {
    pub(super) fn new(document: &'t Document<'t>, splitter: Splitter<'t>, layout: Layout) -> Self {
        let (text, is_book) = (document.plain(), is_book(document));
        let layout = layout.resolve(text);
        let splitter = layout.splitter(splitter);
        let (view, sentences, paragraphs, outline, folded, talk, fine) = Default::default();
        Self {
            text,
            document,
            is_book,
            splitter,
            layout,
            view,
            sentences,
            paragraphs,
            outline,
            folded,
            talk,
            fine,
        }
    }

    pub(super) fn whole(&self) -> Scope {
        let body = body_start(self.text)..self.text.len();
        Scope { spans: vec![body], is_sections: false, is_named_section: false, is_story: false, name: None }
    }

    pub(super) fn sentences(&self) -> Result<&[Range<usize>], Error> {
        let list = || match self.markup() {
            Some(document) => listed(document.sentences(self.splitter).map(|it| it.range())),
            None => {
                let view = &**self.view();
                listed(self.splitter.sentences(view).map(|it| with_furniture(self.text, view, it.range())))
            }
        };
        self.sentences.get_or_init(list).as_deref().map_err(Error::clone)
    }

    pub(super) fn paragraphs(&self) -> Result<&[Range<usize>], Error> {
        let list = || match self.markup() {
            Some(document) => listed(document.paragraphs().iter().map(|block| block.range.clone())),
            None => listed(self.layout.paragraphs(self.text)),
        };
        self.paragraphs.get_or_init(list).as_deref().map_err(Error::clone)
    }

    pub(super) fn headings(&self) -> Box<dyn Iterator<Item = Heading<'t>> + 't> {
        match self.sectioned() {
            Some(document) => Box::new(document.headings()),
            None => Box::new(seams_text::headings(self.text, self.layout, self.splitter)),
        }
    }

    /// The headings in a stretch of plain text, with offsets from its start.
    pub(super) fn headings_in(&self, span: Range<usize>) -> impl Iterator<Item = Heading<'t>> {
        seams_text::headings(&self.text[span], self.layout, self.splitter)
    }

    /// The document, if it has markup, so that the text is not its source.
    pub(super) fn markup(&self) -> Option<&'t Document<'t>> {
        Some(self.document).filter(|document| document.format() != Format::Text)
    }

    /// The document, if its sections are the outline. A paper's headings may run into their paragraphs.
    fn sectioned(&self) -> Option<&'t Document<'t>> {
        self.markup().or(self.is_book.then_some(self.document))
    }

    pub(super) fn has_dialog(&self, paragraph: &Range<usize>) -> bool {
        self.splitter.sentences(&self.text[paragraph.clone()]).any(|it| it.dialog().next().is_some())
    }

    /// The same text by the spec's fine form, if it is a built-in one that has that.
    pub(super) fn fine(&self) -> Option<&Self> {
        let find = || {
            let spec = BuiltIn::all().find(|it| it.fingerprint() == self.splitter.fingerprint())?;
            Some(Box::new(Self::new(self.document, spec.fine()?.splitter(), self.layout)))
        };
        self.fine.get_or_init(find).as_deref()
    }

    pub(super) fn talk(&self) -> &Talk<'t> {
        self.talk.get_or_init(|| Talk::new(self.document, self.splitter))
    }

    pub(super) fn outline(&self) -> Result<&Outline<'t>, Error> {
        let sections = self.sectioned().map_or(&[][..], Document::sections);
        self.outline
            .get_or_init(|| Outline::new(self.text, self.headings(), sections))
            .as_ref()
            .map_err(Error::clone)
    }

    pub(super) fn folded(&self, markup: Markup) -> &Folded<'t> {
        self.folded[markup as usize].get_or_init(|| Folded::new(self.view().clone(), markup))
    }

    /// The text without its page numbers and running heads, which a phrase runs on past.
    fn view(&self) -> &Cow<'t, str> {
        self.view.get_or_init(|| {
            if self.markup().is_some() { self.text.into() } else { self.layout.view(self.text) }
        })
    }

    /// The span without the whitespace at its ends, if anything is left.
    pub(super) fn trimmed(&self, span: Range<usize>) -> Option<Range<usize>> {
        let rest = self.text.get(span.clone())?.trim_start();
        let start = span.end - rest.len();
        (!rest.is_empty()).then(|| start..start + rest.trim_end().len())
    }
}

/// A text of very short sentences makes a list several times its own size, which there may be no room for.
fn listed(spans: impl Iterator<Item = Range<usize>>) -> Result<Vec<Range<usize>>, Error> {
    let mut list = Vec::new();
    for span in spans {
        list.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        list.push(span);
    }
    Ok(list)
}

fn is_book(document: &Document<'_>) -> bool {
    let count = |matter| document.paragraphs().iter().filter(|it| it.matter == matter).count();
    let (front, has_back) = (count(Matter::Front), count(Matter::Back) > 0);
    // A title alone is no front matter to speak of.
    let has_front = front > 2;
    // A manual in Markdown has sections, which are not called chapters.
    let is_called_so = |it: &&Section| document.format() == Format::Text || it.division.is_some();
    let mut titles = document.chapters().filter(is_called_so).map(|it| &it.title);
    let has_chapters = titles.next().is_some_and(|first| titles.any(|title| title != first));
    document.format() == Format::Epub
        || has_back && front > 0
        || has_chapters && (has_front || has_back || document.plain().len() >= SHORTEST_BOOK)
}
