//! The one way from an input to its text, with every choice made.

use std::mem;
#[cfg(feature = "markup")]
use std::path::Path;

use crate::choice::{Choice, Chooser, Rules};
#[cfg(feature = "markup")]
use crate::document::{Document, Draft};
use crate::error::Error;
use crate::format::Format;
use crate::layout::{Layout, Window};
use crate::lines::SAMPLE_BYTES;
use crate::notice::Notice;
use crate::read::{Input, Reader};
#[cfg(feature = "markup")]
use crate::read::{MARKUP_LIMIT, Options, TEXT_LIMIT};
#[cfg(feature = "jsonl")]
use crate::records::Records;

/// A file with less text than this is held whole.
const WHOLE_BYTES: usize = 4 << 20;

/// An input in the shape that its format gives it, with its encoding, layout and language chosen.
///
/// ```
/// use seams_text::{Input, Options, Rules, Source};
///
/// let input = Input::pipe(&b"<html><p>It rained. We left."[..], Options::default())?;
/// let Source::Document(document, choice) = Source::read(input, Rules::Auto)? else { panic!() };
/// assert_eq!(document.sentences(choice.splitter).count(), 2);
/// # Ok::<(), seams_text::Error>(())
/// ```
#[derive(Debug)]
pub enum Source<'a, 't> {
    /// Plain text, or the Markdown of an eager pipe. Memory does not grow with it.
    Text(Box<Text<'a, 't>>),
    /// A text with markup, which is held whole.
    #[cfg(feature = "markup")]
    Document(Box<Document<'static>>, Choice<'t>),
    /// JSON lines, with a choice to make [for each](crate::Lot::choose).
    #[cfg(feature = "jsonl")]
    Records(Box<Records<'a>>),
}

impl<'a, 't> Source<'a, 't> {
    /// Reads as much of `input` as the choices need.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not text, is damaged or protected, or is over a limit.
    pub fn read(input: Input<'a>, rules: Rules<'t>) -> Result<Self, Error> {
        let is_live = input.options.is_eager && input.reader.is_pipe();
        Ok(match input.format() {
            Format::Text => Self::Text(Text::read_start(input, rules)?.into()),
            Format::Markdown if is_live => Self::Text(Text::read_start(input, rules)?.into()),
            #[cfg(feature = "jsonl")]
            Format::Jsonl => Self::Records(Records::new(input)?.into()),
            #[cfg(feature = "markup")]
            _ => {
                Self::whole(input, rules, TEXT_LIMIT).map(|(it, choice)| Self::Document(it.into(), choice))?
            }
            #[cfg(not(feature = "markup"))]
            other => return Err(Error::NotText { kind: other.title(), advice: "this build cannot read it" }),
        })
    }

    /// Reads all of `input` as a document, plain text too. `limit` is the most bytes of text that it may have.
    ///
    /// # Errors
    ///
    /// As [`Self::read`] fails, and for JSON lines.
    #[cfg(feature = "markup")]
    pub fn whole(
        mut input: Input<'_>,
        rules: Rules<'t>,
        limit: usize,
    ) -> Result<(Document<'static>, Choice<'t>), Error> {
        let Options { format, paragraphs, .. } = input.options;
        let draft = match format {
            #[cfg(feature = "epub")]
            Format::Epub => crate::epub::read(&input.into_archive()?)?,
            #[cfg(feature = "epub")]
            Format::Docx => crate::docx::read(&input.into_archive()?)?,
            _ => {
                if format == Format::Html {
                    input.heed(crate::markup::html::declared_encoding)?;
                }
                let decoded =
                    input.decode(if format == Format::Text { limit } else { limit.min(MARKUP_LIMIT) })?;
                let mut draft = Draft::of_text(decoded.text.into(), format, paragraphs)?;
                draft.document.notices.splice(..0, decoded.notices);
                draft.document.has_strays = decoded.has_strays;
                draft
            }
        };
        if draft.document.source().len() > limit {
            return Err(Error::too_long("the text", limit));
        }
        draft.finish(rules)
    }

    /// Whether all of it has been read, so that splitting it waits for nothing.
    pub fn is_held(&self) -> bool {
        match self {
            Self::Text(text) => text.whole().is_some(),
            #[cfg(feature = "markup")]
            Self::Document(..) => true,
            #[cfg(feature = "jsonl")]
            Self::Records(records) => records.is_held(),
        }
    }
}

#[cfg(feature = "markup")]
impl Document<'static> {
    /// Reads a file, compressed or not.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not text, is damaged or protected, or is over a limit.
    pub fn open(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Self::read(Input::open(path, options)?, options)
    }

    /// Reads an input. `options` gives its paragraphs, and the format of one that was opened as plain text.
    ///
    /// # Errors
    ///
    /// As [`Self::open`] fails.
    pub fn read(mut input: Input<'_>, options: Options) -> Result<Self, Error> {
        input.options.paragraphs = options.paragraphs;
        if input.format() == Format::Text && options.format != Format::Auto {
            input.options.format = options.format;
        }
        Ok(Source::whole(input, Rules::Auto, TEXT_LIMIT)?.0)
    }
}

/// The text of an input, a piece at a time. A stray byte is U+001A in it, until it is [`mended`](crate::mended).
#[derive(Debug)]
pub struct Text<'a, 't> {
    reader: Reader<'a>,
    chooser: Chooser<'t>,
    /// What was read for the choices, until it has been given.
    start: String,
    has_more: bool,
    has_changed: bool,
    is_hasty: bool,
    is_markdown: bool,
}

impl<'a, 't> Text<'a, 't> {
    fn read_start(
        Input { mut reader, options, size, .. }: Input<'a>,
        rules: Rules<'t>,
    ) -> Result<Self, Error> {
        let is_small = !reader.is_pipe() && size < WHOLE_BYTES as u64;
        let mut start = String::with_capacity(if is_small { size as usize } else { 0 });
        let has_more = match () {
            () if reader.is_late() => reader.read(&mut start)?,
            () => reader.fill(&mut start, if is_small { WHOLE_BYTES } else { SAMPLE_BYTES })?,
        };
        let is_markdown = options.format == Format::Markdown;
        let layout = if is_markdown { Layout::Blank } else { options.paragraphs };
        let (chooser, is_hasty) =
            (Chooser::new(rules, layout, &start), reader.is_late() && layout == Layout::Auto);
        Ok(Self { reader, chooser, start, has_more, has_changed: false, is_hasty, is_markdown })
    }

    /// How to split it. Only for a slow pipe can that [change](Self::take_change).
    pub fn choice(&self) -> Choice<'t> {
        self.chooser.choice()
    }

    /// The choice, if what has been read since the last call has changed it.
    pub fn take_change(&mut self) -> Option<Choice<'t>> {
        mem::take(&mut self.has_changed).then(|| self.choice())
    }

    /// All of it, if it is short and nothing has been read.
    pub fn whole(&self) -> Option<&str> {
        (!self.has_more).then_some(&self.start)
    }

    /// Appends to `text` what one read brings, which may be nothing, and says whether more may follow.
    ///
    /// # Errors
    ///
    /// If reading fails, or the input turns out to be damaged, changed or not text.
    pub fn read(&mut self, text: &mut String) -> Result<bool, Error> {
        let old = text.len();
        if !self.start.is_empty() {
            text.push_str(&mem::take(&mut self.start));
            return Ok(self.has_more);
        }
        let has_more = self.reader.read(text)?;
        self.has_changed |= self.chooser.push(&text[old..]).is_some();
        Ok(has_more)
    }

    /// The same, into a window, which is flushed at the end.
    ///
    /// # Errors
    ///
    /// As [`Self::read`] fails.
    pub fn read_into(&mut self, window: &mut Window) -> Result<bool, Error> {
        window.read(|text| self.read(text))
    }

    /// What has been noticed since this was last called.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.reader.notices)
    }

    /// Whether there have been stray bytes so far.
    pub fn has_strays(&self) -> bool {
        self.reader.has_strays
    }

    /// Whether it may keep us waiting, so that what has come should be passed on.
    pub fn is_pipe(&self) -> bool {
        self.reader.is_pipe()
    }

    /// Whether it is live and has no layout named, so that its stream should be [hasty](Window::hasty).
    pub fn is_hasty(&self) -> bool {
        self.is_hasty
    }

    /// Whether it is Markdown, which only an eager pipe gives in pieces.
    pub fn is_markdown(&self) -> bool {
        self.is_markdown
    }
}
