//! The output formats.

/// How rows are written. Chunks have the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A sentence a line, with whitespace collapsed.
    Text,
    /// A JSON object a line, with the exact text, its place and its dialog.
    Jsonl,
    /// Index, sentence and span, as seams 0.1 wrote them.
    Tsv,
    /// For spreadsheets: quoted, with a header, and never read as a formula.
    Csv,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Text, Self::Jsonl, Self::Tsv, Self::Csv];

    /// How CSV starts. Without the BOM, Excel reads UTF-8 as Windows-1252.
    pub(crate) const CSV_HEADER: &str = "\u{FEFF}path,index,start,end,line,column,paragraph,text";

    /// What comes before the first row.
    pub(crate) fn header(self, has_record_column: bool) -> String {
        let record = if has_record_column { ",record" } else { "" };
        if self == Self::Csv { format!("{}{record}\r\n", Self::CSV_HEADER) } else { String::new() }
    }

    /// What it is, for a help text.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Text => "A row a line, as a reader sees it, with whitespace collapsed",
            Self::Jsonl => "A JSON object a line, with the exact text and its place",
            Self::Tsv => "Index, sentence and span, as seams 0.1 wrote them",
            Self::Csv => "For spreadsheets: quoted, with a header, and never read as a formula",
        }
    }

    /// What options call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Jsonl => "jsonl",
            Self::Tsv => "tsv",
            Self::Csv => "csv",
        }
    }

    /// The usual extension of a file of such rows.
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Text | Self::Tsv => "txt",
            Self::Jsonl => "jsonl",
            Self::Csv => "csv",
        }
    }
}
