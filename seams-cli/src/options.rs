//! Options that several commands share. Add them with `#[command(flatten)]`.

use std::path::{Path, PathBuf};
use std::thread;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use seams::Splitter;
use seams_text::{Encoding, Format, Layout};
use seams_tools::{Spec, Tables};

use crate::error::{Error, Result};
use crate::report;

/// More threads than this would only use up memory.
const MOST_THREADS: usize = 256;

/// `--spec` and `--paragraphs`, for every command that splits text.
#[derive(clap::Args, Clone)]
pub(crate) struct SpecOptions {
    /// The rules: a name from `seams specs`, or a spec file
    #[arg(long, value_name = "NAME|FILE", default_value = "english")]
    pub(crate) spec: PathBuf,

    /// What ends a paragraph
    #[arg(long, value_name = "END", default_value = "blank", value_parser = paragraphs_parser())]
    pub(crate) paragraphs: Layout,
}

impl SpecOptions {
    /// Finds a built-in spec's tables, or proves and compiles a spec file.
    pub(crate) fn load(&self) -> Result<LoadedSpec> {
        let tables = Tables::load(&self.spec)?;
        tables.spec().inspect(|spec| warn_of(spec));
        Ok(LoadedSpec { tables, paragraphs: self.paragraphs })
    }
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

/// Owns the tables that a splitter borrows.
pub(crate) struct LoadedSpec {
    pub(crate) tables: Tables,
    pub(crate) paragraphs: Layout,
}

impl LoadedSpec {
    pub(crate) fn splitter(&self) -> Splitter<'_> {
        self.paragraphs.splitter(self.tables.splitter())
    }
}

pub(crate) fn paragraphs_parser() -> impl TypedValueParser<Value = Layout> {
    let values = Layout::ALL.iter().map(|layout| PossibleValue::new(layout.name()).help(layout.summary()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Layout>())
}

/// `--as` and `--field`, for every command that reads JSON lines as well as documents.
#[derive(clap::Args)]
pub(crate) struct MarkupOptions {
    /// What to read the input as [default: text, or epub by its first bytes]
    #[arg(id = "as", long, value_name = "KIND", value_parser = as_parser(|_| true))]
    pub(crate) chosen: Option<Format>,

    /// The field of each JSON line that holds its text; it implies `--as jsonl` [default: text]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
}

impl MarkupOptions {
    pub(crate) fn format(&self) -> Result<Format> {
        self.format_or(Format::Text)
    }

    pub(crate) fn format_or(&self, default: Format) -> Result<Format> {
        match (self.chosen, &self.field) {
            (None, None) => Ok(default),
            (None, Some(_)) => Ok(Format::Jsonl),
            (Some(format @ (Format::Jsonl | Format::Auto)), _) | (Some(format), None) => Ok(format),
            (Some(_), Some(_)) => Err(Error::usage("--field is for `--as jsonl`")),
        }
    }

    pub(crate) fn field(&self) -> &str {
        self.field.as_deref().unwrap_or("text")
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
