//! Makes a document of a text, with the reader for its format.

use std::borrow::Cow;
use std::iter;

use crate::choice::{Choice, Rules};
use crate::document::{Builder, Document, Draft, Kind, MOST_BLOCKS, Page, Paragraph, View, too_many};
use crate::error::Error;
use crate::format::Format;
use crate::layout::{FORM_FEED, Layout};
use crate::lines::SAMPLE_BYTES;
use crate::markup::html::{self, Scope};
use crate::markup::{markdown, subtitles};
use crate::notice::Notice;
use crate::read::MARKUP_LIMIT;
use crate::structure;

/// A shorter block is seldom a sentence.
const SHORTEST_TELLING: usize = 80;

impl<'t> Document<'t> {
    /// Reads Markdown, HTML, subtitles or plain text.
    ///
    /// # Errors
    ///
    /// If the format is EPUB, Word or JSON lines, or the document is damaged or over a limit.
    pub fn parse(source: impl Into<Cow<'t, str>>, format: Format) -> Result<Self, Error> {
        Self::parse_with(source, format, Layout::Auto, Rules::Auto)
    }

    /// Reads plain text. Its blocks are its paragraphs, and its sections start at its headings, such as `CHAPTER IV`.
    ///
    /// # Errors
    ///
    /// If the document is over a limit.
    pub fn plain_text(source: impl Into<Cow<'t, str>>, layout: Layout) -> Result<Self, Error> {
        Self::parse_with(source, Format::Text, layout, Rules::Auto)
    }

    /// [`Self::parse`], with the layout of plain text and the spec whose words mark headings.
    ///
    /// # Errors
    ///
    /// As that fails.
    pub fn parse_with(
        source: impl Into<Cow<'t, str>>,
        format: Format,
        layout: Layout,
        rules: Rules<'_>,
    ) -> Result<Self, Error> {
        Ok(Draft::of_text(source.into(), format, layout)?.finish(rules)?.0)
    }
}

impl Document<'_> {
    /// How to split it: by the language that it declares, unless its text is plainly in another.
    pub fn choose<'r>(&self, rules: Rules<'r>) -> Choice<'r> {
        match rules {
            Rules::Named(_) => rules.choose_declared("", self.layout(), None),
            _ => rules.choose_declared(&self.telling_text(), self.layout(), self.language()),
        }
    }

    /// What shows its language best. Headings, links and cells hardly do, so that is its sentences, if those are
    /// much of it.
    fn telling_text(&self) -> Cow<'_, str> {
        let near = self.paragraphs().iter().take_while(|it| it.range.end <= SAMPLE_BYTES);
        let texts = near
            .filter(|it| it.kind != Kind::Code && it.range.len() >= SHORTEST_TELLING)
            .map(|it| &self.plain()[it.range.clone()]);
        let (view, bytes) = (self.view(), texts.clone().map(str::len).sum::<usize>());
        let is_better =
            self.format() != Format::Text && view.len() <= SAMPLE_BYTES && bytes * 4 >= view.len();
        if is_better { Vec::from_iter(texts).join(" ").into() } else { view.into() }
    }
}

impl<'t> Draft<'t> {
    /// Chooses the spec, whose words then show the structure.
    pub(crate) fn finish<'r>(self, rules: Rules<'r>) -> Result<(Document<'t>, Choice<'r>), Error> {
        let choice = self.document.choose(rules);
        Ok((structure::finish(self, choice.splitter)?, choice))
    }

    /// `layout` is for plain text.
    pub(crate) fn of_text(source: Cow<'t, str>, format: Format, layout: Layout) -> Result<Self, Error> {
        let no_archive = || "it is text, and no zip archive".into();
        match format {
            Format::Text | Format::Auto => plain_text(source, layout),
            _ if source.len() > MARKUP_LIMIT => Err(Error::too_long("the document", MARKUP_LIMIT)),
            Format::Markdown => {
                let mut builder = Builder::with_capacity(source.len());
                let header = markdown::read(&source, &mut builder)?;
                let mut draft = builder.finish(source, format)?;
                draft.document.metadata.header = header;
                Ok(draft)
            }
            Format::Html => web_page(source),
            Format::Subtitles => {
                let mut builder = Builder::with_capacity(source.len());
                let cues = subtitles::read(&source, &mut builder)?;
                let mut draft = builder.finish(source, format)?;
                draft.document.cues = cues;
                Ok(draft)
            }
            Format::Epub => Err(Error::Damaged(no_archive())),
            Format::Docx => Err(Error::Malformed { what: "Word document", cause: no_archive() }),
            Format::Jsonl => {
                Err(Error::NotText { kind: "JSON lines", advice: "each of its records is a text of its own" })
            }
        }
    }
}

fn plain_text(source: Cow<'_, str>, layout: Layout) -> Result<Draft<'_>, Error> {
    let layout = layout.resolve(&*source);
    let block = |range| Paragraph { range, ..Paragraph::default() };
    let blocks: Vec<_> = layout.paragraphs(&source).take(MOST_BLOCKS + 1).map(block).collect();
    if blocks.len() > MOST_BLOCKS {
        return Err(too_many(MOST_BLOCKS, "paragraphs"));
    }
    let view = View::aligned(if let Cow::Owned(view) = layout.view(&source) { Some(view) } else { None });
    let pages = printed_pages(&source);
    let mut document = Document::new(source, view, blocks);
    (document.layout, document.pages) = (layout, pages);
    Ok(Draft::new(document))
}

/// pdftotext ends each page with a form feed, the last one too. Other texts only part their sections so.
fn printed_pages(text: &str) -> Vec<Page> {
    let Some(pages) = text.trim_end_matches(['\n', '\r']).strip_suffix(FORM_FEED) else { return Vec::new() };
    let starts = iter::once(0).chain(pages.match_indices(FORM_FEED).map(|(at, _)| at));
    (1..=MOST_BLOCKS).zip(starts).map(|(number, start)| Page { label: number.to_string(), start }).collect()
}

/// Reads the narrowest part of a page that has any text.
fn web_page(source: Cow<'_, str>) -> Result<Draft<'_>, Error> {
    let may_have_main =
        ["<main", "<MAIN", "\"main\"", "'main'", "=main"].iter().any(|it| source.contains(it));
    let mut scope = if may_have_main { Scope::Main } else { Scope::Unframed };
    loop {
        let mut builder = Builder::with_capacity(source.len());
        let mut reader = html::Reader::new(&mut builder, scope, false);
        reader.read_whole(&source, 0);
        match scope {
            Scope::Main if !reader.has_main => scope = Scope::Unframed,
            Scope::Main if !reader.has_heading && source.contains("<h1") => scope = Scope::Titled,
            Scope::Unframed if reader.builder.next_block() == 0 => scope = Scope::Whole,
            _ => {
                let html::Reader { title, language, defines_entities, .. } = reader;
                let mut draft = builder.finish(source, Format::Html)?;
                draft.document.metadata.declare("title", &title.unwrap_or_default());
                draft.document.language = language;
                draft.document.notices.extend(defines_entities.then_some(Notice::Entities));
                return Ok(draft);
            }
        }
    }
}
