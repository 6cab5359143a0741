//! `seams explain`: shows why a text is split as it is.

use std::ffi::OsString;
use std::path::Path;

use seams_batch::STDIN;
use seams_tools::explain::{Draft, Explanation};
use seams_tools::wording::counted;

use crate::error::Result;
use crate::input;
use crate::options::{DataFormat, EncodingOption, SpecOptions, spec_for};
use crate::report;

/// The interpreter is slow, and each seam takes eight lines to explain.
const TEXT_LIMIT: usize = 1 << 20;

/// Show each seam of a text, and the rule that decides it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    seams explain '\"Stop!\" said Dr. Hale. We did.'\n  \
    sed -n 120,124p novel.txt | seams explain -")]
pub(crate) struct Args {
    #[command(flatten)]
    options: SpecOptions,

    #[command(flatten)]
    encoding: EncodingOption,

    /// The form of the answer
    #[arg(long, default_value = "text")]
    format: DataFormat,

    /// The text itself, or - to read it from standard input. Put -- before one that starts with -
    text: OsString,
}

pub(crate) fn run(Args { options, encoding, format, text }: Args) -> Result<()> {
    let path = Path::new(&text);
    if path.is_file() {
        report::warning(
            path,
            "explaining this name as text; to explain the file, use `seams explain - < FILE`",
        );
    }
    let text = if text == STDIN {
        input::read(path, encoding.encoding, TEXT_LIMIT)?.into_string().into_bytes()
    } else {
        text.into_encoded_bytes()
    };
    let spec = Draft::load(spec_for(&options.spec, &String::from_utf8_lossy(&text)))?;
    if let Some(faults) = spec.faults() {
        let faults = counted(faults.codes().count(), "fault");
        report::warning(
            &options.spec,
            format_args!("explaining despite {faults}, which `seams check` shows"),
        );
    }
    let explanation = Explanation::new(&spec, &text, options.paragraphs);
    match format {
        DataFormat::Text => explanation.blocks().try_for_each(report::print),
        DataFormat::Json => report::print(explanation.to_json()),
    }
}
