//! `seams quote`: answers a request with a document's exact words.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use seams_batch::Summary;
use seams_quote::{DEFAULT_PAGE_SIZE, Query, Question, Source};
use seams_text::TEXT_LIMIT;

use crate::answers::{Format, print_query};
use crate::error::{Error, Result};
use crate::options::{EncodingOption, SpecOptions, as_parser};
use crate::report;

const EXAMPLES: &str = "\
Examples:
  seams quote novel.txt 'read me the third paragraph'
  seams quote novel.txt 'every mention of the harbour' --format json
  seams quote novel.txt 'the paragraph with the last mention of Nora in chapter 2'
  seams quote novel.txt 'next sentence' --cursor CURSOR
  seams quote novel.epub 'the first sentence of chapter 3'
  seams quote novel.epub 'the first paragraph on page 171'
  seams quote novel.epub 'what does Nora say about the harbour?'
  seams quote novel.epub 'who says \"the tide was out\"?'
  seams quote novel.epub 'verify \"the tide was out\"'
  seams quote --parse 'the last two lines'

It gives places, sections, searches, speech and counts. It does not summarise or interpret, and a search is for the
very words. Places in a book are those of its body, unless other matter is named.";

/// Answer a request in plain English with a document's exact words
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "seams quote [OPTIONS] <FILE> <REQUEST>\n       seams quote --parse <REQUEST>")]
pub(crate) struct Args {
    /// The document, or - for standard input
    #[arg(required_unless_present = "parse")]
    file: Option<PathBuf>,

    /// What to quote, such as "lines 5 to 10" or "what does it say about tides"
    #[arg(required_unless_present_any = ["parse", "query"])]
    request: Vec<String>,

    /// Print the query that a request stands for, and read no document
    #[arg(long, value_name = "REQUEST", num_args = 1.., conflicts_with_all = ["file", "query", "cursor"])]
    parse: Option<Vec<String>>,

    /// A query in place of a request, as --parse prints it
    #[arg(long, value_name = "JSON", conflicts_with = "request", value_parser = parse_query)]
    query: Option<Query>,

    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// From an earlier answer: where "next" and "previous" start, or the page to go on from
    #[arg(long)]
    cursor: Option<String>,

    /// The most text in one answer, or 0 for no limit [default: 10000 for a terminal, with --cursor and in JSON]
    #[arg(long, value_name = "BYTES")]
    page_size: Option<usize>,

    /// What to read the input as
    #[arg(long = "as", value_name = "KIND", default_value = "auto", value_parser = as_parser(|it| *it != seams_text::Format::Jsonl))]
    read_as: seams_text::Format,

    #[command(flatten)]
    spec: SpecOptions,

    #[command(flatten)]
    encoding: EncodingOption,
}

fn parse_query(json: &str) -> serde_json::Result<Query> {
    serde_json::from_str(json)
}

pub(crate) fn run(args: Args) -> Result<()> {
    let Some(path) = &args.file else {
        return print_query(&args.parse.unwrap_or_default().join(" "));
    };
    let question =
        match args.query.map_or_else(|| Question::read(args.request.join(" ")), |query| Ok(query.into())) {
            Ok(question) => question,
            Err(declined) => {
                args.format.print_failure(None, &declined, None)?;
                return Err(Error::fault(declined));
            }
        };
    let rules = args.spec.load()?;
    let input = seams_batch::open(path, args.spec.reading(&rules, args.encoding).with_format(args.read_as));
    let source = input.and_then(|input| Source::read(input, rules.rules(), TEXT_LIMIT));
    let (source, mut summary) = (source.map_err(|cause| Error::at(path, cause))?, Summary::default());
    source.notices().iter().for_each(|notice| report::warning(path, notice));
    summary.add_specs(path, source.choice().spec);
    report::summary(&summary);
    let is_paged = io::stdout().is_terminal() || args.cursor.is_some() || matches!(args.format, Format::Json);
    let page_size = args
        .page_size
        .map_or(is_paged.then_some(DEFAULT_PAGE_SIZE), NonZeroUsize::new)
        .unwrap_or(NonZeroUsize::MAX);
    match source.answer(&question, args.cursor.as_deref(), page_size) {
        Ok(answer) => args.format.print(answer, source.note()),
        Err(error) => {
            let query = (!matches!(error, seams_quote::Error::Declined(_))).then(|| question.query());
            args.format.print_failure(query.as_ref(), &error, source.note())?;
            Err(Error::at(path, error))
        }
    }
}
