//! Options that several commands share. Add them with `#[command(flatten)]`.

use std::path::{Path, PathBuf};
use std::thread;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use seams::{Paragraphs, Splitter};
use seams_tools::{Spec, Tables};

use crate::error::Result;
use crate::report;
use crate::rows::Format;
use crate::split::Settings;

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
    pub(crate) paragraphs: Paragraphs,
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
    tables: Tables,
    pub(crate) paragraphs: Paragraphs,
}

impl LoadedSpec {
    pub(crate) fn splitter(&self) -> Splitter<'_> {
        self.tables.splitter().with_paragraphs(self.paragraphs)
    }

    pub(crate) fn settings(&self, format: Option<Format>) -> Settings<'_> {
        Settings { splitter: self.splitter(), paragraphs: self.paragraphs, format }
    }
}

pub(crate) fn paragraphs_parser() -> impl TypedValueParser<Value = Paragraphs> {
    let values =
        [PossibleValue::new("blank").help("A blank line"), PossibleValue::new("line").help("Every line end")];
    PossibleValuesParser::new(values).map(|value| match value.as_str() {
        "line" => Paragraphs::Line,
        _ => Paragraphs::Blank,
    })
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
    // People write `latin-1`, `utf16le` and `utf_8`, which the standard's labels leave out.
    let bare = label.to_ascii_lowercase().replace(['-', '_'], "");
    // These are the names that Python, Notepad and macOS give.
    let label = match bare.as_str() {
        "utf8sig" | "utf8bom" => "utf-8",
        "ansi" => "windows-1252",
        "macroman" => "macintosh",
        _ => label,
    };
    [label, &bare, &bare.replace("utf", "utf-")]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or("try utf-8, utf-16le, utf-16be, windows-1252 or another WHATWG encoding label")
}
