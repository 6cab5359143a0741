//! Word lists, kinds and shapes that are unused, that replace where they might add, or whose entries ran together.

use crate::fault::{Code, Fault, abridged, nearest, record};
use crate::model::{Definition, Model, Replacement, Sort};
use crate::source::Text;

pub(super) fn warnings(model: &Model) -> Vec<Fault> {
    let is_users = |text: &Text| !model.layers.is_built_in(text.span.source);
    let idle = model.definitions.iter().filter(|it| it.is_idle && is_users(&it.name));
    let mut warnings: Vec<Fault> = idle.map(|it| unused(model, it)).collect();
    // A new language is meant to replace the parts of its bases.
    let slips = model
        .replacements
        .iter()
        .filter(|it| is_users(&it.name) && !model.layers.extends_only_bases(it.name.span.source));
    warnings.extend(slips.map(replaced));
    let entries = model.definitions.iter().filter(|it| it.sort == Sort::List).flat_map(|list| &list.texts);
    let mut joined = Vec::new();
    entries
        .filter(|it| is_users(it) && parts(it).count() > 1)
        .for_each(|it| record(&mut joined, || run_together(it)));
    [warnings, joined].concat()
}

/// What a definition is called in prose, as a table, and in `remove`.
fn words(sort: Sort) -> [&'static str; 3] {
    match sort {
        Sort::List => ["word list", "words", "lists"],
        Sort::Kind => ["kind", "kinds", "kinds"],
        Sort::Shape => ["shape", "shapes", "shapes"],
    }
}

fn unused(model: &Model, Definition { sort, name, .. }: &Definition) -> Fault {
    let used = model.definitions.iter().filter(|it| it.is_used && it.is_public && it.sort == *sort);
    let (used, [what, table, _]) = (Vec::from_iter(used.map(|it| it.name.value.as_str())), words(*sort));
    let cure = match nearest(&name.value, &used).filter(|_| *sort != Sort::Shape) {
        Some(near) => format!("did you mean `add.{table}.{near}`?"),
        None => "name it in a kind or a rule, or remove it".into(),
    };
    Fault::new(Code::Unused, format!("no rule uses the {what} `{}`", name.value)).at(name.span, "").cure(cure)
}

fn replaced(Replacement { sort, name: Text { value: name, span, .. }, dropped }: &Replacement) -> Fault {
    let (first, [what, table, removal]) = (abridged(&dropped[0].value), words(*sort));
    let label = match dropped.len() - 1 {
        0 => format!("this drops `{first}`"),
        more => format!("this drops `{first}` and {more} more"),
    };
    Fault::new(Code::Replaced, format!("the {what} `{name}` replaces the inherited one"))
        .at(*span, label)
        .cure(format!("write `add.{table}.{name}` to keep what it has, or add `remove.{removal} = \"{name}\"` if this is meant"))
}

/// The words that an entry would be a list of.
fn parts(entry: &Text) -> impl Iterator<Item = &str> {
    entry.value.split([',', ';', '|']).map(str::trim).filter(|part| part.contains(char::is_alphabetic))
}

fn run_together(entry: &Text) -> Fault {
    let apart: Vec<String> = parts(entry).map(|part| format!("{part:?}")).collect();
    Fault::new(Code::Slip, "this is one entry, which matches only as a whole")
        .at(entry.span, "")
        .cure(format!("give each word its own string: {}", abridged(&apart.join(", "))))
}
