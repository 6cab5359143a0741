//! Changes a spec's text for its author, and keeps their layout and comments.

use seams_spec::built_in::{self, BuiltIn};
use toml_edit::{Array, DocumentMut, Item, Table, Value};

/// The first built-in spec that `toml` extends.
pub(super) fn base(toml: &str) -> Option<&'static BuiltIn> {
    built_in::find(base_value(&mut toml.parse().ok()?)?.as_str()?)
}

/// The built-in spec that `toml` extends, if it says nothing else.
pub(super) fn bare_base(toml: &str) -> Option<&'static BuiltIn> {
    let document: DocumentMut = toml.parse().ok()?;
    let is_bare = document.len() == 2 && document.get("format")?.as_integer()? == 2;
    built_in::find(document.get("extends")?.as_str()?).filter(|base| is_bare && !base.is_base)
}

/// `toml` with another spec in the place of that one.
pub(super) fn with_base(toml: &str, name: &str) -> Option<String> {
    let mut document = toml.parse().ok()?;
    let base = base_value(&mut document)?;
    let decor = base.decor().clone();
    *base = name.into();
    *base.decor_mut() = decor;
    Some(document.to_string())
}

fn base_value(document: &mut DocumentMut) -> Option<&mut Value> {
    let is_built_in =
        |value: &&mut Value| value.as_str().and_then(built_in::find).is_some_and(|it| !it.is_base);
    match document.get_mut("extends")?.as_value_mut()? {
        Value::Array(bases) => bases.iter_mut().find(is_built_in),
        base => Some(base).filter(is_built_in),
    }
}

/// `toml` with one more entry in `add.words.LIST`.
pub(super) fn with_entry(toml: &str, list: &str, entry: &str) -> Option<String> {
    let mut document: DocumentMut = toml.parse().ok()?;
    let words = table(table(document.as_item_mut(), "add")?, "words")?.as_table_like_mut()?;
    let entries = words.entry(list).or_insert(toml_edit::value(Array::new())).as_value_mut()?;
    if let Some(only) = entries.as_str() {
        *entries = Array::from_iter([only]).into();
    }
    entries.as_array_mut()?.push(entry);
    Some(document.to_string())
}

/// The table at `key`, which is written as a dotted key if it is new.
fn table<'a>(parent: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    let mut new = Table::new();
    new.set_dotted(true);
    Some(parent.as_table_like_mut()?.entry(key).or_insert(Item::Table(new)))
}
