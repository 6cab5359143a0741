//! Makes a document of a text, with the reader for its format.

use std::borrow::Cow;

use crate::document::{
    self, Builder, Document, Entry, Kind, MOST_BLOCKS, MOST_SECTIONS, Paragraph, Rank, View, too_many,
};
use crate::error::Error;
use crate::format::Format;
use crate::headings::{Heading, headings};
use crate::layout::Layout;
use crate::markup::html::Page;
use crate::markup::markdown;
use crate::notice::Notice;
use crate::read::MARKUP_LIMIT;

impl<'t> Document<'t> {
    /// Reads Markdown, HTML, or plain text with blank lines between its paragraphs.
    ///
    /// # Errors
    ///
    /// If the format is EPUB or JSON lines, or the document is over a limit.
    pub fn parse(source: impl Into<Cow<'t, str>>, format: Format) -> Result<Self, Error> {
        match format {
            Format::Text | Format::Auto => Self::plain_text(source, Layout::Blank),
            _ => Self::markup(source.into(), format),
        }
    }

    /// Reads plain text. Its blocks are its paragraphs, and its sections start at its headings, such as `CHAPTER IV`.
    ///
    /// # Errors
    ///
    /// If the document is over a limit.
    pub fn plain_text(source: impl Into<Cow<'t, str>>, layout: Layout) -> Result<Self, Error> {
        let source = source.into();
        let (notice, layout) = (Notice::of_layout(&*source, layout), layout.resolve(&*source));
        let block =
            |range| Paragraph { range, kind: Kind::Prose, level: 0, starts_row: false, section: None };
        let mut blocks: Vec<_> = layout.paragraphs(&source).take(MOST_BLOCKS + 1).map(block).collect();
        if blocks.len() > MOST_BLOCKS {
            return Err(too_many(MOST_BLOCKS, "paragraphs"));
        }
        let found = headings(&source, layout).take(MOST_SECTIONS + 1);
        let entries: Vec<_> = found.map(|heading| entry(&heading, &mut blocks)).collect();
        if entries.len() > MOST_SECTIONS {
            return Err(too_many(MOST_SECTIONS, "headings"));
        }
        let sections = document::sections(entries.into_iter(), &mut blocks);
        let view = View::aligned(if let Cow::Owned(view) = layout.view(&source) { Some(view) } else { None });
        let mut document = Self::new(source, view, blocks, sections);
        (document.layout, document.notices) = (layout, notice.into_iter().collect());
        Ok(document)
    }

    fn markup(source: Cow<'t, str>, format: Format) -> Result<Self, Error> {
        if source.len() > MARKUP_LIMIT {
            return Err(Error::too_long("the document", MARKUP_LIMIT));
        }
        let (mut builder, mut language, mut notice) = (Builder::with_capacity(source.len()), None, None);
        match format {
            Format::Markdown => markdown::read(&source, &mut builder)?,
            Format::Html => {
                let mut page = Page::new(&mut builder, false);
                page.read_whole(&source, 0);
                (language, notice) = (page.language, page.defines_entities.then_some(Notice::Entities));
            }
            Format::Epub => return Err(Error::Damaged("it is text, and no zip archive".into())),
            _ => {
                return Err(Error::NotText {
                    kind: "JSON lines",
                    advice: "each of its records is a text of its own",
                });
            }
        }
        let mut document = builder.finish(source, Vec::new())?;
        (document.format, document.language, document.notices) =
            (format, language, notice.into_iter().collect());
        Ok(document)
    }
}

/// The section that a heading of plain text starts. A paragraph that holds nothing else becomes a heading.
fn entry<'t>(heading: &Heading<'t>, blocks: &mut [Paragraph]) -> Entry<'t> {
    let first = blocks.partition_point(|block| block.range.end <= heading.span.start);
    for block in blocks[first..].iter_mut().take_while(|block| block.range.end <= heading.span.end) {
        if block.range.start >= heading.span.start {
            (block.kind, block.level) = (Kind::Heading, heading.level);
        }
    }
    let rank = Rank { heading: Some((heading.level, heading.reach())), listed: None };
    Entry { block: first, title: heading.text, rank }
}
