//! A file's text, read as far as quoting needs.

use std::num::NonZeroUsize;
use std::path::Path;

use seams_quote::{Answer, Declined, Document, Query};
use seams_text::{Format, Input, Layout, Notice, Options};
use seams_tools::OtherScript;

use crate::options::LoadedSpec;

/// A query, and the request that it was read from, if there was one.
pub(crate) struct Question {
    pub(crate) query: Query,
    request: Option<String>,
    scope: Option<Query>,
}

impl Question {
    pub(crate) fn read(request: String) -> Result<Self, Declined> {
        Ok(Self { query: request.parse()?, request: Some(request), scope: None })
    }

    pub(crate) fn within(self, scope: Query) -> Self {
        let query = Query::Within { query: self.query.into(), scope: scope.clone().into(), each: false };
        Self { query, scope: Some(scope), ..self }
    }
}

impl From<Query> for Question {
    fn from(query: Query) -> Self {
        Self { query, request: None, scope: None }
    }
}

pub(crate) struct Source {
    text: Text,
    /// What was guessed or found odd in reading it.
    pub(crate) warnings: Vec<String>,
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

impl Text {
    fn read(
        input: Input<'_>,
        options: Options,
        limit: usize,
    ) -> Result<(Self, Vec<Notice>), seams_text::Error> {
        if options.format != Format::Text || matches!(input, Input::Book(_)) {
            let document = Box::new(seams_text::Document::read(input, options)?);
            let notices = document.notices().to_vec();
            return Ok((Self::Markup(document), notices));
        }
        let mut decoded = input.decode(limit)?;
        let mut notices = std::mem::take(&mut decoded.notices);
        notices.extend(Notice::of_layout(&decoded.bytes, options.paragraphs));
        let (text, has_strays) = decoded.into_aligned();
        Ok((Self::Plain { text, layout: options.paragraphs, has_strays }, notices))
    }
}

impl Source {
    /// What to read a file as. JSON lines are not one text, so `auto` leaves them as they are.
    pub(crate) fn format(wanted: Format, path: &Path) -> Format {
        match wanted.resolve(path) {
            Format::Jsonl if wanted == Format::Auto => Format::Text,
            format => format,
        }
    }

    /// Reads an input that was opened with these options, and that has at most `limit` bytes of text. `spec` is the
    /// name of the one that will split it.
    pub(crate) fn read(
        input: Input<'_>,
        options: Options,
        limit: usize,
        spec: &Path,
    ) -> Result<Self, String> {
        let (text, notices) = Text::read(input, options, limit).map_err(|cause| cause.to_string())?;
        let (source, plain) = match &text {
            Text::Plain { text, .. } => (&**text, &**text),
            Text::Markup(document) => (document.source(), document.plain()),
        };
        if source.len() > limit {
            return Err(format!("the text is longer than the limit of {} MiB", limit >> 20));
        }
        let script = OtherScript::of(spec, plain).map(|hint| hint.to_string());
        Ok(Self { warnings: notices.iter().map(Notice::to_string).chain(script).collect(), text })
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
            Some(request) => document.quote_within(request, question.scope.as_ref(), cursor),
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

    /// Each warning as a sentence, for a reader who sees only the answer.
    pub(crate) fn note(&self) -> Option<String> {
        let sentences: Vec<_> = self.warnings.iter().map(|warning| format!("Warning: {warning}.")).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
