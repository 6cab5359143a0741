//! What a document says of itself, apart from its text.

use std::ops::Range;
use std::sync::OnceLock;

use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

/// Each chunk repeats the fields, so more than this is no header to parse.
const LONGEST_HEADER: usize = 64 << 10;
const LONGEST_VALUE: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Metadata {
    /// The place in the source of a YAML or TOML header, with its fences. It is parsed only if it is asked for.
    pub(crate) header: Option<Range<usize>>,
    fields: OnceLock<Map<String, Value>>,
}

impl Metadata {
    /// Gives a field its value, unless it has one or this is blank.
    pub(crate) fn declare(&mut self, key: &str, value: &str) {
        let words: Vec<_> = value[..value.floor_char_boundary(LONGEST_VALUE)].split_whitespace().collect();
        let mut fields = self.fields.take().unwrap_or_default();
        if !words.is_empty() {
            fields.entry(key).or_insert_with(|| words.join(" ").into());
        }
        self.fields = fields.into();
    }

    pub(super) fn fields(&self, source: &str) -> &Map<String, Value> {
        self.fields.get_or_init(|| self.header.clone().map(|it| parse(&source[it])).unwrap_or_default())
    }
}

/// The fields of a header. One that cannot be parsed is kept as it is written, in the field `header`.
fn parse(header: &str) -> Map<String, Value> {
    let (fence, rest) = header.split_at("---".len());
    let inner = rest.trim_end().trim_end_matches(|it| !matches!(it, '\n' | '\r'));
    let fields = match fence {
        _ if inner.len() > LONGEST_HEADER => None,
        "+++" => DeTable::parse(inner).ok().map(|table| of_table(table.get_ref())),
        _ => serde_saphyr::from_str(inner).ok(),
    };
    let written = || inner[..inner.floor_char_boundary(LONGEST_HEADER)].trim().into();
    fields.unwrap_or_else(|| Map::from_iter([("header".to_owned(), written())]))
}

fn of_table(table: &DeTable<'_>) -> Map<String, Value> {
    table.iter().map(|(key, value)| (key.get_ref().to_string(), of_toml(value.get_ref()))).collect()
}

fn of_toml(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(it) => i64::from_str_radix(it.as_str(), it.radix()).ok().into(),
        DeValue::Float(it) => it.as_str().parse::<f64>().ok().into(),
        DeValue::Boolean(it) => (*it).into(),
        DeValue::Datetime(it) => it.to_string().into(),
        DeValue::Array(items) => items.iter().map(|item| of_toml(item.get_ref())).collect(),
        DeValue::Table(table) => of_table(table).into(),
    }
}
