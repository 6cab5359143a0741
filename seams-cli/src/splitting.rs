//! What `split` and `corpus` share: their options for documents, and the running of one file's job.

use std::io::{self, Write};
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use seams_rows::{Format, Job, Outcome, Settings, Tally, Warning};
use seams_spec::built_in;
use seams_text::{Format as Markup, Input, Notice};
use seams_tools::OtherScript;

use crate::error::{Error, Result};
use crate::options::{EncodingOption, LoadedSpec, MarkupOptions, SpecOptions};
use crate::{input, report};

#[derive(clap::Args)]
pub(crate) struct SplitOptions {
    #[command(flatten)]
    pub(crate) spec: SpecOptions,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    markup: MarkupOptions,

    /// Leave out the code blocks, display formulas and front matter of documents
    #[arg(long)]
    prose: bool,
}

impl SplitOptions {
    pub(crate) fn splitting<'a>(
        &'a self,
        spec: &'a LoadedSpec,
        format: Option<Format>,
    ) -> Result<Splitting<'a>> {
        let markup = self.markup.format()?;
        let mut settings = Settings::new(spec.splitter(), format);
        settings.reading = settings
            .reading
            .with_encoding(self.encoding.encoding)
            .with_format(markup)
            .with_paragraphs(spec.paragraphs);
        settings.field = self.markup.field();
        settings.is_prose_only = self.prose;
        Ok(Splitting {
            settings,
            spec: &self.spec.spec,
            hints_at_markup: self.markup.chosen != Some(Markup::Text),
        })
    }
}

pub(crate) fn format_parser() -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL.iter().map(|format| PossibleValue::new(format.name()).help(format.summary()));
    PossibleValuesParser::new(values)
        .map(|name| *Format::ALL.iter().find(|it| it.name() == name).expect("it is one of the values"))
}

/// How the files of a run are split.
#[derive(Clone, Copy)]
pub(crate) struct Splitting<'a> {
    pub(crate) settings: Settings<'a>,
    /// The spec's name or path.
    spec: &'a Path,
    hints_at_markup: bool,
}

/// One file's turn.
pub(crate) struct Turn<'a> {
    pub(crate) path: &'a Path,
    /// What its rows call it.
    pub(crate) name: &'a Path,
    pub(crate) tally: Option<Tally>,
    pub(crate) threads: usize,
}

impl<'a> Turn<'a> {
    pub(crate) fn new(path: &'a Path, threads: usize) -> Self {
        Self { path, name: path, tally: None, threads }
    }
}

impl Splitting<'_> {
    /// Writes the rows of `input` to `output`, for whose failure `unwritable` has the words.
    pub(crate) fn run(
        &self,
        Turn { path, name, tally, threads }: Turn<'_>,
        input: Input<'_>,
        output: &mut dyn Write,
        unwritable: impl FnOnce(io::Error) -> Error,
    ) -> Result<Outcome> {
        let settings = self.settings.for_file(path);
        let mut has_hinted = !self.hints_at_markup;
        let mut warn = |warning| match warning {
            Warning::Text(Notice::Markup(_)) if std::mem::replace(&mut has_hinted, true) => {}
            Warning::Text(notice) => input::show(path, &notice),
            Warning::BadRecord(record) => report::error(&Error::at(path, record)),
            other => report::warning(path, other),
        };
        if settings.reading.format == Markup::Text {
            let text = if let Input::Whole(decoded) = &input { Some(&decoded.bytes[..]) } else { None };
            Notice::of_name(path, text).map(Warning::Text).into_iter().for_each(&mut warn);
        }
        let mut job = Job::new(settings, name, output, &mut warn);
        if let Some(tally) = tally {
            job = job.with_tally(tally);
        }
        let outcome = job.run(input, threads).map_err(|error| match error {
            seams_rows::Error::Output(cause) => unwritable(cause),
            other => Error::at(path, other),
        })?;
        if let Some(hint) = outcome.language.as_deref().and_then(|tag| language_hint(self.spec, tag)) {
            report::warning(path, hint);
        } else if let Some(script) = OtherScript::of(self.spec, &outcome.opening) {
            report::warning(path, script);
        }
        Ok(outcome)
    }
}

/// What to say if a built-in spec for one language is given a document with another's tag, such as `pt-BR`.
pub(crate) fn language_hint(spec: &Path, tag: &str) -> Option<String> {
    let spec = built_in::resolve(spec).filter(|spec| spec.code.is_some())?;
    // A longer code may be for the same language, or say that it is not known.
    let declared = tag.split(['-', '_']).next().filter(|code| code.len() == 2)?.to_ascii_lowercase();
    let fitting = built_in::find(&declared).or_else(|| built_in::find("multilingual"))?;
    let name = fitting.fine.filter(|_| spec.is_fine()).unwrap_or(fitting.name);
    (name != spec.name).then(|| {
        format!(
            "this says that its language is {declared:?}, which is not the spec's; if so, use --spec {name}"
        )
    })
}
