//! A file's text, read as far as quoting needs.

use std::num::NonZeroUsize;

use seams_quote::{Answer, Declined, Document, Query};
use seams_text::{Format, Input, Layout, Notice, Options};

use crate::options::LoadedSpec;

/// A query, and the request that it was read from, if there was one.
pub(crate) struct Question {
    pub(crate) query: Query,
    request: Option<String>,
}

impl Question {
    pub(crate) fn read(request: String) -> Result<Self, Declined> {
        Ok(Self { query: request.parse()?, request: Some(request) })
    }
}

impl From<Query> for Question {
    fn from(query: Query) -> Self {
        Self { query, request: None }
    }
}

pub(crate) struct Source {
    text: Text,
    pub(crate) notices: Vec<Notice>,
}

enum Text {
    /// Its paragraphs and headings are found only if a request needs them.
    Plain {
        text: String,
        layout: Layout,
        has_strays: bool,
    },
    Markup(Box<seams_text::Document<'static>>),
}

impl Source {
    /// Reads an input that was opened with these options, and that has at most `limit` bytes of text.
    pub(crate) fn read(input: Input<'_>, options: Options, limit: usize) -> Result<Self, String> {
        if options.format != Format::Text || matches!(input, Input::Book(_)) {
            let document = seams_text::Document::read(input, options).map_err(|cause| cause.to_string())?;
            if document.source().len() > limit {
                return Err(format!("the text is longer than the limit of {} MiB", limit >> 20));
            }
            return Ok(Self { notices: document.notices().to_vec(), text: Text::Markup(document.into()) });
        }
        let mut decoded = input.decode(limit).map_err(|cause| cause.to_string())?;
        let mut notices = std::mem::take(&mut decoded.notices);
        notices.extend(Notice::of_layout(&decoded.bytes, options.layout));
        let (text, has_strays) = decoded.into_aligned();
        Ok(Self { text: Text::Plain { text, layout: options.layout, has_strays }, notices })
    }

    pub(crate) fn document<'a>(&'a self, spec: &'a LoadedSpec) -> Document<'a> {
        let document = match &self.text {
            Text::Plain { text, layout, .. } => Document::new(text).with_layout(*layout),
            Text::Markup(document) => Document::from(&**document),
        };
        document.with_splitter(spec.splitter())
    }

    /// The answer, with U+FFFD for stray bytes.
    pub(crate) fn answer<'a>(
        &'a self,
        spec: &'a LoadedSpec,
        question: &Question,
        cursor: Option<&str>,
        page_size: NonZeroUsize,
    ) -> Result<Answer<'a>, seams_quote::Error> {
        let document = self.document(spec).with_page_size(page_size);
        let mut answer = match &question.request {
            Some(request) => document.quote(request, cursor),
            None => document.answer(&question.query, cursor),
        }?;
        if let Text::Plain { has_strays: true, .. } = self.text {
            for passage in
                answer.passages.iter_mut().chain(answer.nearest.iter_mut().map(|near| &mut near.passage))
            {
                passage.text = passage.text.replace('\u{1a}', "\u{fffd}").into();
            }
        }
        Ok(answer)
    }

    /// Each notice as a sentence, for a reader who sees no warnings.
    pub(crate) fn note(&self) -> Option<String> {
        let sentences: Vec<_> = self.notices.iter().map(|notice| format!("Warning: {notice}.")).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
