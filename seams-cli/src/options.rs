//! Options that several commands share. Add them with `#[command(flatten)]`.

use std::path::{Path, PathBuf};
use std::thread;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use seams::{Spec, Tables};
use seams_batch::{Pattern, Selection, Settings};
use seams_text::{Encoding, Format, Layout, LoadedRules, Options, Rules};

use crate::error::{Error, Result};
use crate::report;

/// More threads than this would only use up memory.
const MOST_THREADS: usize = 256;

/// `--spec` and `--paragraphs`, for every command that splits text.
#[derive(clap::Args, Clone)]
pub(crate) struct SpecOptions {
    /// The rules: `auto` or `auto-fine` for those of each text's language, a name from `seams specs`, or a spec file
    #[arg(long, value_name = "NAME|FILE", default_value = "auto")]
    pub(crate) spec: PathBuf,

    /// What ends a paragraph
    #[arg(long, value_name = "END", default_value = "auto", value_parser = paragraphs_parser())]
    pub(crate) paragraphs: Layout,
}

impl SpecOptions {
    /// Finds a built-in spec's tables, or proves and compiles a spec file.
    pub(crate) fn load(&self) -> Result<LoadedRules> {
        let rules = LoadedRules::load(&self.spec)?;
        rules.tables().and_then(Tables::spec).inspect(|spec| warn_of(spec));
        Ok(rules)
    }

    /// What inputs are opened with, if these are the `rules`.
    pub(crate) fn reading(&self, rules: &LoadedRules, encoding: EncodingOption) -> Options {
        let mut options =
            Options::default().with_encoding(encoding.encoding).with_paragraphs(self.paragraphs);
        options.language = rules.language();
        options
    }
}

/// The spec that `--spec` names or, for `auto`, the one for `text`. The tools need one spec for all their input.
pub(crate) fn spec_for<'a>(name_or_path: &'a Path, text: &str) -> &'a Path {
    let chosen =
        name_or_path.to_str().and_then(Rules::automatic).and_then(|it| it.choose(text, Layout::Blank).spec);
    chosen.inspect(|spec| {
        if !spec.name().starts_with("english") {
            report::note(format_args!("note: the spec is {}", spec.name()));
        }
    });
    chosen.map_or(name_or_path, |spec| spec.name().as_ref())
}

/// How `split`, `chunk` and `corpus` read a text.
#[derive(clap::Args)]
pub(crate) struct TextOptions {
    #[command(flatten)]
    pub(crate) spec: SpecOptions,

    #[command(flatten)]
    encoding: EncodingOption,

    #[command(flatten)]
    markup: MarkupOptions,
}

impl TextOptions {
    pub(crate) fn settings<'a>(&'a self, rules: &'a LoadedRules) -> Result<Settings<'a>> {
        Ok(Settings {
            rules: rules.rules(),
            ..self.markup.settings(self.spec.reading(rules, self.encoding))?
        })
    }
}

/// The same, with what to leave out.
#[derive(clap::Args)]
pub(crate) struct SplitOptions {
    #[command(flatten)]
    pub(crate) text: TextOptions,

    /// Leave out the code blocks and display formulas of documents, and from chunks a model's <think> block
    #[arg(long)]
    prose: bool,

    /// Leave out front matter, back matter and notes, of plain text too
    #[arg(long)]
    body: bool,
}

impl SplitOptions {
    pub(crate) fn settings<'a>(&'a self, rules: &'a LoadedRules) -> Result<Settings<'a>> {
        Ok(Settings { is_prose_only: self.prose, is_body_only: self.body, ..self.text.settings(rules)? })
    }
}

/// `--glob` and `--exclude`, for every command that reads folders.
#[derive(clap::Args)]
pub(crate) struct FolderOptions {
    /// Which files to take from folders: a pattern for names or, with a slash, for paths from the folder
    /// [default: all but hidden files, pictures, code, styles and data]
    #[arg(long, value_name = "PATTERN")]
    glob: Option<Pattern>,

    /// Files and folders to leave out, by such a pattern; give it again for more
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<Pattern>,
}

impl FolderOptions {
    pub(crate) fn selection(&self, settings: &Settings<'_>) -> Selection {
        // JSON lines are often called `.json`, as is much that is only data.
        let wants_records = settings.field.is_some() || settings.reading.format == Format::Jsonl;
        let also = Vec::from_iter(wants_records.then_some("json"));
        Selection { glob: self.glob.clone(), exclude: self.exclude.clone(), also }
    }
}

pub(crate) fn format_parser(
    offered: &'static [seams_batch::Format],
) -> impl TypedValueParser<Value = seams_batch::Format> {
    let values = offered.iter().map(|format| PossibleValue::new(format.name()).help(format.summary()));
    PossibleValuesParser::new(values)
        .map(|name| *offered.iter().find(|it| it.name() == name).expect("it is offered"))
}

/// Proves a spec, for the tools that need more than its tables.
pub(crate) fn load_spec(name_or_path: &Path) -> Result<Spec> {
    Ok(Spec::load(name_or_path).inspect(warn_of)?)
}

fn warn_of(spec: &Spec) {
    let warnings = spec.warnings();
    if warnings.codes().next().is_some() {
        report::note(format_args!("{warnings}\n"));
    }
}

pub(crate) fn paragraphs_parser() -> impl TypedValueParser<Value = Layout> {
    let values = Layout::ALL.iter().map(|layout| PossibleValue::new(layout.name()).help(layout.summary()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Layout>())
}

/// `--as` and `--field`, for every command that reads JSON lines as well as documents.
#[derive(clap::Args)]
pub(crate) struct MarkupOptions {
    /// What to read the input as; for JSON lines, `markdown` or `html` is what the text of each record is
    #[arg(id = "as", long, value_name = "KIND", default_value = "auto", value_parser = as_parser(|_| true))]
    format: Format,

    /// The field that holds the text of each record of JSON lines [default: text]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
}

impl MarkupOptions {
    pub(crate) fn settings(&self, reading: Options) -> Result<Settings<'_>> {
        if self.field.is_some()
            && !matches!(self.format, Format::Auto | Format::Jsonl | Format::Markdown | Format::Html)
        {
            return Err(Error::usage(
                "--field is for `--as jsonl`, or for records that hold Markdown or HTML",
            ));
        }
        Ok(Settings {
            reading: reading.with_format(self.format),
            field: self.field.as_deref(),
            ..Settings::default()
        })
    }
}

pub(crate) fn as_parser(is_offered: fn(&Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let values = Format::ALL
        .iter()
        .copied()
        .filter(is_offered)
        .map(|format| PossibleValue::new(format.name()).help(format.title()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Format>())
}

/// `--format`, for the tools whose answer is data.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum DataFormat {
    /// For people
    Text,
    /// For programs
    Json,
}

/// The number of threads to use, given what `-j` asks for.
pub(crate) fn threads(wanted: Option<usize>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    wanted.unwrap_or_else(cores).clamp(1, MOST_THREADS)
}

/// `--encoding`, for every command that reads text.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct EncodingOption {
    /// The input's encoding, such as utf-8, utf-16le or windows-1252 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub(crate) encoding: Option<&'static Encoding>,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    seams_text::encoding_for_label(label)
        .ok_or("try utf-8, utf-16le, utf-16be, windows-1252 or another WHATWG label, or its name in Python")
}
