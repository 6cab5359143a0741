//! Takes typed values out of TOML tables, and reports each that is amiss without stopping.

use std::cell::RefCell;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::fault::{Code, Fault, record};
use crate::source::{SourceId, Span, Text};

/// The file being read, and its faults so far.
pub(super) struct File<'a> {
    pub id: SourceId,
    pub text: &'a str,
    pub faults: RefCell<Vec<Fault>>,
}

impl File<'_> {
    pub(super) fn report(&self, fault: Fault) {
        record(&mut self.faults.borrow_mut(), || fault);
    }

    fn text(&self, value: &str, range: std::ops::Range<usize>) -> Text {
        let written = &self.text[range.clone()];
        // The value ends where the closing quotes begin, since a line end may follow the opening ones.
        let quotes = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quotes| written.starts_with(quotes));
        let body = written.strip_suffix(quotes.unwrap_or("")).unwrap_or(written);
        let verbatim_at = body.strip_suffix(value).map(|start| range.start + start.len());
        Text { value: value.into(), span: Span::new(self.id, range), verbatim_at }
    }
}

/// A value whose type is not yet known.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub file: &'a File<'a>,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub(super) fn span(self) -> Span {
        Span::new(self.file.id, self.value.span())
    }

    fn expect<T>(self, wanted: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
            let message = format!("expected {wanted}, found {}", self.value.get_ref().type_str());
            self.file.report(Fault::new(Code::Key, message).at(self.span(), ""));
        }
        found
    }

    pub(super) fn text(self) -> Option<Text> {
        let value = self.expect("a string", self.value.get_ref().as_str())?;
        Some(self.file.text(value, self.value.span()))
    }

    pub(super) fn flag(self) -> Option<bool> {
        self.expect("`true` or `false`", self.value.get_ref().as_bool())
    }

    pub(super) fn integer(self) -> Option<&'a str> {
        Some(self.value.get_ref().as_integer()?.as_str())
    }

    pub(super) fn is_flag(self) -> bool {
        self.value.get_ref().is_bool()
    }

    pub(super) fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        let items = self.expect("an array", self.value.get_ref().as_array());
        items.into_iter().flatten().map(move |value| Self { value, ..self })
    }

    /// An array of strings, or one string alone.
    pub(super) fn texts(self) -> Option<Vec<Text>> {
        if self.value.get_ref().is_str() {
            return Some(vec![self.text()?]);
        }
        Some(self.items().filter_map(Self::text).collect())
    }

    /// A table with keys of the author's choice, in the order written.
    pub(super) fn entries<T>(self, read: impl Fn(Self) -> Option<T>) -> Vec<(Text, T)> {
        let table = self.expect("a table", self.value.get_ref().as_table());
        let entries = table.map(|table| in_order(self.file, table)).unwrap_or_default();
        entries.into_iter().filter_map(|(key, value)| Some((key, read(value)?))).collect()
    }

    /// A table with keys of ours.
    pub(super) fn fields<T>(self, read: impl FnOnce(&mut Fields<'a>) -> Option<T>) -> Option<T> {
        Fields::read(self.file, self.expect("a table", self.value.get_ref().as_table())?, self.span(), read)
    }
}

fn in_order<'a>(file: &'a File<'a>, table: &'a DeTable<'a>) -> Vec<(Text, Value<'a>)> {
    let mut entries: Vec<_> = table
        .iter()
        .map(|(key, value)| (file.text(key.get_ref(), key.span()), Value { file, value }))
        .collect();
    entries.sort_by_key(|(key, _)| key.span.start);
    entries
}

/// A table from which known keys are taken one by one. Any that is left over is a fault.
pub(super) struct Fields<'a> {
    file: &'a File<'a>,
    span: Span,
    left: Vec<(Text, Value<'a>)>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(super) fn read<T>(
        file: &'a File<'a>,
        table: &'a DeTable<'a>,
        span: Span,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut fields = Self { file, span, left: in_order(file, table), known: vec![] };
        let value = read(&mut fields);
        for (key, _) in &fields.left {
            record(&mut file.faults.borrow_mut(), || {
                let fault = Fault::unknown("key", &key.value, fields.known.iter().copied()).at(key.span, "");
                Fault { code: Code::Key, ..fault }
            });
        }
        value
    }

    pub(super) fn first_key(&self) -> Option<&str> {
        self.left.first().map(|(key, _)| key.value.as_str())
    }

    /// Passes over the remaining keys in silence.
    pub(super) fn abandon(&mut self) {
        self.left.clear();
    }

    pub(super) fn take(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.known.push(key);
        let index = self.left.iter().position(|(other, _)| other.value == key)?;
        Some(self.left.remove(index).1)
    }

    pub(super) fn file(&self) -> SourceId {
        self.file.id
    }

    pub(super) fn text(&mut self, key: &'static str) -> Option<Text> {
        self.take(key)?.text()
    }

    pub(super) fn texts(&mut self, key: &'static str) -> Option<Vec<Text>> {
        self.take(key)?.texts()
    }

    pub(super) fn required(&mut self, key: &'static str) -> Option<Text> {
        let value = self.take(key);
        if value.is_none() {
            self.file.report(missing(key, self.span));
        }
        value?.text()
    }

    pub(super) fn entries<T>(
        &mut self,
        key: &'static str,
        read: impl Fn(Value<'a>) -> Option<T>,
    ) -> Vec<(Text, T)> {
        self.take(key).map(|value| value.entries(read)).unwrap_or_default()
    }
}

pub(super) fn missing(key: &str, span: Span) -> Fault {
    Fault::new(Code::Key, format!("missing key `{key}`")).at(span, format!("this needs `{key} = …`"))
}

/// The meaning of a word that must be one of `choices`.
pub(super) fn one_of<T: Copy>(
    what: &str,
    choices: &[(&str, T)],
    word: &Text,
    faults: &mut Vec<Fault>,
) -> Option<T> {
    let found = choices.iter().find(|(other, _)| *other == word.value);
    if found.is_none() {
        faults
            .push(Fault::unknown(what, &word.value, choices.iter().map(|&(word, _)| word)).at(word.span, ""));
    }
    found.map(|&(_, meaning)| meaning)
}
