//! Format 1, which is lowered to format 2 as each file is read. Nothing later knows of it.

use toml::Spanned;
use toml::de::DeValue;

use super::document::Document;
use super::words::Spelling;
use crate::built_in;
use crate::fault::{Code, Fault, abridged};
use crate::source::{Source, SourceId, Span};

const UPGRADE: &str = "`seams check` says what else that changes";

type Value<'a> = Spanned<DeValue<'a>>;

/// The keys that came with format 2. A `*` is each entry of a table or an array.
const NEW_KEYS: [&str; 10] = [
    "public",
    "law",
    "examples",
    "pairs.*.role",
    "states.*.role",
    "states.*.narrator",
    "rule.*.overrides",
    "rule.*.continues",
    "rule.*.since",
    "rule.*.waive",
];

/// Says in the terms of format 2 what a file of format 1 means.
pub(super) fn lower(document: &mut Document) {
    // An entry matched just as it was written, token by token.
    document.parts.spelling = Spelling::Exact;
    document.parts.has_lasting_states = true;
    // A rule's examples went with it, and new ones took their place.
    let rewritten = document.parts.rules.iter().filter(|(_, rule)| rule.examples.is_some());
    let gone = rewritten.map(|(name, _)| name).chain(&document.remove.rules);
    document.parts.waivers.extend(gone.cloned().collect::<Vec<_>>());
    // To define a part again was the usual way to change it.
    let defined = document.parts.words.iter().chain(&document.parts.kinds);
    document.afresh = defined.map(|(name, _)| name.value.clone()).collect();
}

/// A fault for each thing in a file that format 1 lacks.
pub(super) fn refuse_what_is_new(file: SourceId, root: &Value<'_>) -> Vec<Fault> {
    let key = |path: &'static str| {
        let what = format!("`{}`", path.rsplit('.').next().unwrap_or(path));
        at(root, path).into_iter().map(move |value| (what.clone(), value))
    };
    let bases = at(root, "extends").into_iter().filter(|it| it.get_ref().is_array());
    let lists = ["words.*", "add.words.*", "remove.words.*"].into_iter().flat_map(|path| at(root, path));
    let found = (NEW_KEYS.into_iter().flat_map(key))
        .chain(bases.map(|value| ("a list in `extends`".into(), value)))
        .chain(lists.filter(|it| it.get_ref().is_table()).map(|value| ("a list from a file".into(), value)));
    let fault = |(what, value): (String, &Value<'_>)| {
        let fault = Fault::new(Code::Format, format!("{what} needs format 2"));
        fault.at(Span::new(file, value.span()), "").cure(format!("write `format = 2`; {UPGRADE}"))
    };
    found.map(fault).collect()
}

fn at<'v, 'a>(root: &'v Value<'a>, path: &str) -> Vec<&'v Value<'a>> {
    let step = |value: &'v Value<'a>, key: &str| -> Vec<&'v Value<'a>> {
        match (value.get_ref(), key) {
            (DeValue::Array(items), "*") => items.iter().collect(),
            (DeValue::Table(table), "*") => table.values().collect(),
            (DeValue::Table(table), _) => table.get(key).into_iter().collect(),
            _ => vec![],
        }
    };
    path.split('.').fold(vec![root], |values, key| values.into_iter().flat_map(|it| step(it, key)).collect())
}

/// The built-in spec that `extends` means by `name`, as it was released. `is_a_file` is asked of later ones.
pub(super) fn built_in(name: &str, is_a_file: impl Fn() -> bool) -> Result<Option<Source>, Box<Fault>> {
    match built_in::released(name) {
        None if built_in::find(name).is_some() && !is_a_file() => Err(mixed_formats(name, false)),
        text => Ok(text.map(|text| Source::built_in(name, text))),
    }
}

/// The formats do not extend each other.
pub(super) fn mixed_formats(base: &str, is_the_older: bool) -> Box<Fault> {
    let base = abridged(base);
    let (its, ours, older) =
        if is_the_older { (1, 2, format!("`{base}`")) } else { (2, 1, "this file".into()) };
    let message = format!("`{base}` is of format {its}, which a spec of format {ours} cannot extend");
    Fault::new(Code::Format, message).cure(format!("write `format = 2` in {older}; {UPGRADE}")).into()
}
