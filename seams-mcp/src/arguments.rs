//! The tools' arguments, and how they are read from what clients really send.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use schemars::JsonSchema;
use seams_quote::{Query, Unit};
use seams_text::Format;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::schema;

pub(crate) const MAX_PAGE_SIZE: usize = 100_000;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ListArguments {
    /// List only the paths that hold this text, in any case.
    pub(crate) contains: Option<String>,
    /// The `next` of an earlier listing.
    pub(crate) after: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct QuoteArguments {
    /// The document, as `list_documents` gives it.
    pub(crate) path: PathBuf,
    /// What to quote, in plain English. Give either this or `query`.
    pub(crate) request: Option<String>,
    /// What to quote, in place of `request`.
    #[schemars(with = "Option<FlatQuery>")]
    pub(crate) query: Option<Value>,
    /// The part of the document to ask it of, in plain English, such as "chapter 2" or "lines 5 to 90".
    pub(crate) within: Option<String>,
    /// From an earlier answer about this document.
    pub(crate) cursor: Option<String>,
    /// The most bytes of text to give.
    #[schemars(range(max = MAX_PAGE_SIZE))]
    pub(crate) page_size: Option<NonZeroUsize>,
    /// What to read it as. The default, `auto`, goes by the file's extension and first bytes. `text` gives every
    /// character, markup included.
    #[serde(rename = "as")]
    pub(crate) format: Option<ReadAs>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SearchArguments {
    /// The phrase to look for.
    pub(crate) text: String,
    /// Whether a match may not begin or end inside a word.
    pub(crate) whole_words: Option<bool>,
    /// Search only the paths that hold this text, in any case.
    pub(crate) contains: Option<String>,
    /// The `next` of an earlier result for the same search.
    pub(crate) cursor: Option<String>,
    /// What to read the files as; give `quote` the same.
    #[serde(rename = "as")]
    pub(crate) format: Option<ReadAs>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct OutlineArguments {
    /// The document, as `list_documents` gives it.
    pub(crate) path: PathBuf,
    /// The deepest sections to list; 1 is those that stand under no other.
    pub(crate) depth: Option<NonZeroUsize>,
    /// The `next` of an earlier outline.
    pub(crate) after: Option<usize>,
    /// What to read it as; give `quote` the same.
    #[serde(rename = "as")]
    pub(crate) format: Option<ReadAs>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReadAs {
    Text,
    Auto,
    Markdown,
    Html,
    Epub,
    Docx,
    Subtitles,
}

pub(crate) fn format(read_as: Option<ReadAs>) -> Format {
    match read_as {
        Some(ReadAs::Text) => Format::Text,
        None | Some(ReadAs::Auto) => Format::Auto,
        Some(ReadAs::Markdown) => Format::Markdown,
        Some(ReadAs::Html) => Format::Html,
        Some(ReadAs::Epub) => Format::Epub,
        Some(ReadAs::Docx) => Format::Docx,
        Some(ReadAs::Subtitles) => Format::Subtitles,
    }
}

/// A query as one object. Fields that its mode does not use are ignored, since some clients fill in all.
#[derive(Deserialize, JsonSchema)]
struct FlatQuery {
    /// What kind of query it is. Those from `each` on are for passing back the `query` of an answer, whole.
    #[schemars(extend("enum" = MODES))]
    mode: String,
    /// What `slice`, `middle` and `step` count. The default is the paragraph.
    #[schemars(with = "Option<String>", extend("enum" = ["word", "line", "sentence", "paragraph"]))]
    unit: Option<Unit>,
    /// The first one that `slice`, `match` or `sections` gives, from 1; -1 is the last. The default is 1.
    from: Option<i64>,
    /// The last one that it gives. The default is `from`, or with neither, every turn of `speech`.
    to: Option<i64>,
    /// How many `step` or `next_match` gives from the cursor; negative to go back. The default is 1.
    by: Option<i64>,
    /// The heading that `section` needs, such as "methods", "chapter 3" or "page 171".
    name: Option<String>,
    /// What `sections` counts, such as "chapter". The default, "heading", takes the numbers of an outline.
    kind: Option<String>,
    /// The phrase that `search`, `match`, `next_match`, `check` and `edge` need, and that `speech` may have to hold.
    text: Option<String>,
    /// Whether `search` gives every match, or only the first.
    all: Option<bool>,
    /// Whether a match may not begin or end inside a word.
    whole_words: Option<bool>,
    /// Whose turns `speech` gives, or who is supposed to say what `check` looks for.
    speaker: Option<String>,
    /// Whether `edge` gives the units that end with `text`, and not those that begin with it.
    at_end: Option<bool>,
}

#[rustfmt::skip]
const MODES: [&str; 22] = [
    "slice", "middle", "step", "section", "search", "stats", "full", "match", "next_match", "check", "sections", "speech", "edge",
    "each", "here", "within", "range", "before", "after", "around", "section_of", "several",
];

/// A query exactly as an answer gives it, or else as loosely as its schema allows.
pub(crate) fn query(value: Value) -> Result<Query> {
    Query::deserialize(&value).or_else(|cause| {
        let FlatQuery { mode, unit, from, to, by, name, kind, text, all, whole_words, speaker, at_end } =
            parse(value)?;
        let last_turn = to.or(from).unwrap_or(-1);
        let needed =
            |text: Option<String>, field| text.ok_or_else(|| Error::new(format!("`{mode}` needs `{field}`")));
        let (unit, from, by) = (unit.unwrap_or(Unit::Paragraph), from.unwrap_or(1), by.unwrap_or(1));
        let (to, all, whole_words) = (to.unwrap_or(from), all.unwrap_or(false), whole_words.unwrap_or(false));
        Ok(match &*mode {
            "slice" => Query::Slice { unit, from, to },
            "middle" => Query::Middle { unit },
            "step" => Query::Step { unit, by },
            "section" => Query::Section { name: needed(name, "name")? },
            "search" if whole_words => Query::Match {
                text: needed(text, "text")?,
                from: 1,
                to: if all { -1 } else { 1 },
                whole_words,
            },
            "search" => Query::Search { text: needed(text, "text")?, all },
            "match" => Query::Match { text: needed(text, "text")?, from, to, whole_words },
            "next_match" => Query::NextMatch { text: needed(text, "text")?, by, whole_words },
            "check" => Query::Check { text: needed(text, "text")?, speaker: given(speaker) },
            "speech" => Query::Speech { speaker: given(speaker), text: given(text), from, to: last_turn },
            "edge" => Query::Edge { unit, text: needed(text, "text")?, at_end: at_end.unwrap_or(false) },
            "sections" => Query::Sections { kind: kind.unwrap_or_else(|| "heading".to_owned()), from, to },
            _ => return Err(Error::new(format!("bad arguments: {cause}"))),
        })
    })
}

/// The arguments, and a note of any that are unknown: no portable schema can forbid those.
pub(crate) fn read<Arguments: DeserializeOwned + JsonSchema>(
    mut arguments: Value,
) -> Result<(Arguments, Option<String>)> {
    tidy(&mut arguments);
    let schema = Value::Object((*schema::of::<Arguments>()).clone());
    let mut names = unknown(&arguments, &schema);
    if Query::deserialize(&arguments["query"]).is_err() {
        names.extend(unknown(&arguments["query"], &schema["properties"]["query"]));
    }
    let note = (!names.is_empty()).then(|| format!("Unknown arguments were ignored: {}.", names.join(", ")));
    Ok((parse(arguments)?, note))
}

fn parse<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(|cause| Error::new(format!("bad arguments: {cause}")))
}

/// Drops what is null, and makes integers of numbers such as 5.0, which is how Gemini sends them.
fn tidy(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(tidy);
    } else if let Some(whole) = value.as_f64().filter(|number| value.is_f64() && number.fract() == 0.0) {
        *value = (whole as i64).into();
    }
}

fn unknown(value: &Value, schema: &Value) -> Vec<String> {
    let names = value.as_object().into_iter().flat_map(|fields| fields.keys());
    names.filter(|name| schema["properties"].get(name).is_none()).map(|name| format!("{name:?}")).collect()
}

/// Some agents fill in every argument, with nothing.
pub(crate) fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.is_empty())
}
