//! The document, and what it can say of itself.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;
use std::time::Duration;

use super::block::{Kind, Page, Paragraph, Section};
use super::map::Map;
use super::mask::View;
use super::metadata::Metadata;
use super::table::Table;
use crate::format::Format;
use crate::headings::Heading;
use crate::layout::Layout;
use crate::notice::Notice;
use crate::read::mended;

/// Plain text, Markdown, HTML, an EPUB book, a Word document or subtitles, as blocks of what a reader sees.
///
/// All ranges are of bytes in [`Self::plain`], and [`Self::locate`] turns one into a place in the source.
///
/// ```
/// use seams_text::{Document, Format};
///
/// let document = Document::parse("# Tools\n\nRun `ls. Now`. **It is quick.**", Format::Markdown)?;
/// let last = document.sentences(seams::ENGLISH).last().unwrap();
/// assert_eq!(last.plain(), "It is quick.");
/// assert_eq!(last.source().text, "**It is quick.**");
/// assert_eq!(last.headings(), ["Tools"]);
/// # Ok::<(), seams_text::Error>(())
/// ```
#[derive(Clone)]
pub struct Document<'t> {
    pub(crate) source: Cow<'t, str>,
    /// The plain text and its map, unless that is the source.
    pub(super) markup: Option<(String, Map)>,
    pub(super) masks: Vec<Range<usize>>,
    pub(super) view: View,
    pub(crate) blocks: Vec<Paragraph>,
    pub(crate) sections: Vec<Section>,
    pub(super) tables: Vec<Table>,
    pub(crate) pages: Vec<Page>,
    pub(crate) cues: Vec<Cue>,
    pub(crate) metadata: Metadata,
    pub(crate) parts: Vec<Part>,
    pub(crate) format: Format,
    pub(crate) layout: Layout,
    pub(crate) language: Option<String>,
    pub(crate) notices: Vec<Notice>,
    /// Whether U+001A in the source stands for a stray byte.
    pub(crate) has_strays: bool,
}

/// One of the cues of subtitles.
#[derive(Clone, Debug)]
pub(crate) struct Cue {
    /// Where its text ends in the plain text.
    pub(crate) end: usize,
    pub(crate) shown: Range<Duration>,
}

/// One file of an EPUB book or a Word document.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Its name in the archive.
    pub name: String,
    /// Its place in [`Document::source`].
    pub range: Range<usize>,
}

/// A stretch of a document's source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt<'d> {
    /// In an EPUB book or a Word document, the name of the file that it is in.
    pub part: Option<&'d str>,
    /// The whole of that file, or else of the source.
    pub whole: &'d str,
    /// Its place in `whole`.
    pub range: Range<usize>,
    /// That stretch exactly, but with U+FFFD for any stray byte.
    pub text: Cow<'d, str>,
}

impl<'t> Document<'t> {
    pub(crate) fn new(source: Cow<'t, str>, view: View, blocks: Vec<Paragraph>) -> Self {
        Self {
            source,
            markup: None,
            masks: Vec::new(),
            view,
            blocks,
            sections: Vec::new(),
            tables: Vec::new(),
            pages: Vec::new(),
            cues: Vec::new(),
            metadata: Metadata::default(),
            parts: Vec::new(),
            format: Format::Text,
            layout: Layout::Blank,
            language: None,
            notices: Vec::new(),
            has_strays: false,
        }
    }

    /// What it was read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How [`Self::plain`] marks its paragraphs. With markup, that is by blank lines.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The text that it was made from. For a book, that is its [parts](Self::parts) one after another. A stray
    /// byte of a file is U+001A here, so that offsets remain the file's.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// A book's files, in reading order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// What a reader sees: the blocks, with a blank line between them. Entities are decoded, and each run of
    /// ASCII whitespace is one space, but for line breaks that show and for code. Plain text is its source.
    pub fn plain(&self) -> &str {
        self.markup.as_ref().map_or(&self.source, |(plain, _)| plain)
    }

    /// Its paragraphs and the other blocks that stand apart as they do, in order.
    pub fn paragraphs(&self) -> &[Paragraph] {
        &self.blocks
    }

    /// Its sections, in the order in which they start.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The index of the paragraph at an offset of [`Self::plain`], or of the next if that is between two.
    pub fn paragraph_at(&self, offset: usize) -> usize {
        self.blocks.partition_point(|block| block.range.end <= offset)
    }

    /// The chapters of its body, in order. A prologue is in the body, and in none of them.
    pub fn chapters(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| section.is_chapter)
    }

    /// Its tables, in the order in which they start.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The pages of the printed book, in order, where they are marked.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The label of the page that has the character at an offset of [`Self::plain`].
    pub fn page_at(&self, offset: usize) -> Option<&str> {
        let begun = &self.pages[..self.pages.partition_point(|page| page.start <= offset)];
        begun.last().map(|page| page.label.as_str())
    }

    /// In subtitles, when a stretch of [`Self::plain`] is shown: from its first cue's start to its last cue's end.
    pub fn times(&self, range: Range<usize>) -> Option<Range<Duration>> {
        let first = self.cues.get(self.cues.partition_point(|cue| cue.end <= range.start))?;
        let last = self.cues.get(self.cues.partition_point(|cue| cue.end < range.end))?;
        Some(first.shown.start..last.shown.end.max(first.shown.end))
    }

    /// The title that it declares.
    pub fn title(&self) -> Option<&str> {
        self.metadata().get("title")?.as_str()
    }

    /// Its `title`, a book's `author`, and the fields of a YAML or TOML header. None of that is in its text.
    pub fn metadata(&self) -> &serde_json::Map<String, serde_json::Value> {
        self.metadata.fields(&self.source)
    }

    /// The titles of the section with this index and of those around it, outermost first.
    fn titles(&self, section: Option<usize>) -> Vec<&str> {
        let sections = iter::successors(section, |&inner| self.sections[inner].parent);
        let mut titles: Vec<_> = sections.map(|index| self.sections[index].title.as_str()).collect();
        titles.reverse();
        titles
    }

    /// The titles above the paragraph with this index, outermost first. A heading is not above itself.
    pub fn headings_above(&self, paragraph: usize) -> Vec<&str> {
        let Paragraph { kind, section, .. } = self.blocks[paragraph];
        let own = section.map(|it| &self.sections[it]).filter(|_| kind == Kind::Heading);
        self.titles(own.map_or(section, |own| own.parent))
    }

    /// Each section's heading. One that is only in the table of contents has an empty span.
    pub fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        self.sections.iter().enumerate().map(|(index, section)| {
            let blocks = &self.blocks[section.paragraphs.start..];
            let own = blocks.iter().take_while(|it| it.kind == Kind::Heading && it.section == Some(index));
            let start = blocks[0].range.start;
            let span = start..own.last().map_or(start, |last| last.range.end);
            // As it is written, a number on a line of its own is plainly one.
            let written = &self.plain()[span.clone()];
            let is_whole = written.split_whitespace().eq(section.title.split(' '));
            Heading {
                span,
                text: if is_whole { written } else { &section.title },
                level: section.level,
                is_matter: false,
            }
        })
    }

    /// The stretches that are never cut, in order: code, maths and bare links.
    pub fn opaque(&self) -> impl Iterator<Item = Range<usize>> {
        self.masks.iter().cloned()
    }

    /// What a splitter reads for [`Self::plain`]: U+FFFC for each stretch of code or maths, and
    /// paragraphs as [`Layout::view`] has them.
    pub fn view(&self) -> &str {
        self.view.text.as_deref().unwrap_or_else(|| self.plain())
    }

    /// The language that it declares, as a tag such as `en-GB`.
    pub fn language(&self) -> Option<&str> {
        let in_header = || ["lang", "language"].iter().find_map(|&key| self.metadata().get(key)?.as_str());
        self.language.as_deref().or_else(in_header)
    }

    /// What was guessed or found odd in reading it.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The source of a stretch of [`Self::plain`], with the inline markup that opens or closes at its edges.
    /// That is one excerpt for each part that it has text from, so whitespace alone may have none.
    pub fn locate(&self, range: Range<usize>) -> impl Iterator<Item = Excerpt<'_>> {
        let source = self.source_range(range);
        let first = self.parts.partition_point(|part| part.range.end <= source.start);
        let starts = self.parts.iter().skip(first + 1).map(|part| part.range.start);
        let end = source.end;
        let starts = iter::once(source.start).chain(starts).take_while(move |&start| start < end);
        starts.map(move |start| self.excerpt(start..end))
    }

    /// The stretch of [`Self::plain`] that a stretch of the source shows, which undoes [`Self::locate`]. `part`
    /// is as an [`Excerpt`] has it. `None` if that has only markup or whitespace, or is no stretch of the source.
    pub fn in_plain(&self, part: Option<&str>, range: Range<usize>) -> Option<Range<usize>> {
        let bounds = match part {
            Some(name) => self.parts.iter().find(|part| part.name == name)?.range.clone(),
            None => self.parts.is_empty().then_some(0..self.source.len())?,
        };
        self.source[bounds.clone()].get(range.clone())?;
        let (start, end) = (bounds.start + range.start, bounds.start + range.end);
        let start = self.markup.as_ref().map_or(Some(start), |(_, map)| map.plain_after(start))?;
        let end = self.plain_before(end);
        let words = self.plain().get(start..end)?.trim_start();
        (!words.is_empty()).then(|| end - words.len()..end)
    }

    /// The end of the last character of [`Self::plain`] that starts to be written before an offset of the source.
    /// Markup that opens before a character is no part of it.
    pub fn plain_before(&self, source: usize) -> usize {
        let end = self.markup.as_ref().map_or(source, |(_, map)| map.plain_before(source));
        self.plain()[..end].trim_end().len()
    }

    pub(super) fn source_range(&self, plain: Range<usize>) -> Range<usize> {
        self.markup.as_ref().map_or(plain.clone(), |(_, map)| map.source(plain))
    }

    /// As much of a stretch of the source as is in the part where it starts.
    pub(super) fn excerpt(&self, source: Range<usize>) -> Excerpt<'_> {
        let part = self.parts.get(self.parts.partition_point(|part| part.range.end <= source.start));
        let bounds = part.map_or(0..self.source.len(), |part| part.range.clone());
        let range = source.start - bounds.start..source.end.min(bounds.end) - bounds.start;
        let whole = &self.source[bounds];
        let text = self.mended(&whole[range.clone()]);
        Excerpt { part: part.map(|part| part.name.as_str()), whole, range, text }
    }

    /// `text`, from the source, with U+FFFD for any stray byte.
    pub fn mended<'a>(&self, text: &'a str) -> Cow<'a, str> {
        mended(text, self.has_strays)
    }
}

/// Leaves out the text, which may be huge.
impl std::fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Document")
            .field("format", &self.format)
            .field("bytes", &self.source.len())
            .field("blocks", &self.blocks.len())
            .finish_non_exhaustive()
    }
}
