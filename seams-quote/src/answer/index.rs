//! What is worked out about a document for one answer, each thing once and only if it is needed.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use seams::Splitter;
use seams_text::{Document, Format, Heading, Layout, body_start, with_furniture};

use super::folded::{Folded, Markup};
use super::found::Scope;
use super::passages::Passages;
use super::sections::Outline;
use crate::error::Error;

pub(super) struct Index<'t> {
    pub(super) text: &'t str,
    /// What the text is the plain text of, if it has been parsed.
    document: Option<&'t Document<'t>>,
    splitter: Splitter<'t>,
    layout: Layout,
    view: OnceCell<Cow<'t, str>>,
    sentences: OnceCell<Result<Vec<Range<usize>>, Error>>,
    paragraphs: OnceCell<Result<Vec<Range<usize>>, Error>>,
    outline: OnceCell<Result<Outline<'t>, Error>>,
    folded: [OnceCell<Folded<'t>>; 2],
}

impl<'t> Index<'t> {
    pub(super) fn new(
        text: &'t str,
        document: Option<&'t Document<'t>>,
        splitter: Splitter<'t>,
        layout: Layout,
    ) -> Self {
        let layout = layout.resolve(text);
        let (view, sentences, paragraphs, outline, folded) = Default::default();
        Self {
            text,
            document,
            splitter: layout.splitter(splitter),
            layout,
            view,
            sentences,
            paragraphs,
            outline,
            folded,
        }
    }

    pub(super) fn whole(&self) -> Scope {
        let body = body_start(self.text)..self.text.len();
        Scope { spans: vec![body], is_sections: false, is_named_section: false, name: None }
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
        match self.markup() {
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
        self.document.filter(|document| document.format() != Format::Text)
    }

    pub(super) fn passages(&self) -> Passages<'t> {
        Passages::new(self.text, self.document)
    }

    pub(super) fn outline(&self) -> Result<&Outline<'t>, Error> {
        self.outline.get_or_init(|| Outline::new(self.text, self.headings())).as_ref().map_err(Error::clone)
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
