//! Reads one whole book, for the commands that need all of it at once.

use std::path::Path;

use seams_batch::Summary;
use seams_text::{Choice, Document, Format, LoadedRules, Source, TEXT_LIMIT};

use crate::error::{Error, Result};
use crate::options::{EncodingOption, SpecOptions, as_parser};
use crate::report;

/// How a book is read.
#[derive(clap::Args)]
pub(crate) struct BookOptions {
    /// What to read the input as
    #[arg(long = "as", value_name = "KIND", default_value = "auto", value_parser = as_parser(|it| *it != Format::Jsonl))]
    read_as: Format,

    #[command(flatten)]
    pub(crate) spec: SpecOptions,

    #[command(flatten)]
    encoding: EncodingOption,
}

impl BookOptions {
    /// Also tells the user what was noticed and chosen.
    pub(crate) fn read<'r>(
        &self,
        path: &Path,
        rules: &'r LoadedRules,
    ) -> Result<(Document<'static>, Choice<'r>)> {
        let input =
            seams_batch::open(path, self.spec.reading(rules, self.encoding).with_format(self.read_as));
        let read = input.and_then(|input| Source::whole(input, rules.rules(), TEXT_LIMIT));
        let ((document, choice), mut summary) =
            (read.map_err(|cause| Error::at(path, cause))?, Summary::default());
        document.notices().iter().for_each(|notice| report::warning(path, notice));
        summary.add_specs(path, choice.spec);
        report::summary(&summary);
        Ok((document, choice))
    }
}
