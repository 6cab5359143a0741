//! What is no fault, but is seldom what an author meant.

use crate::automaton::Automaton;
use crate::fault::{Code, Fault, abridged, nearest, tidy};
use crate::model::{Definition, Format, Model, Replacement, Sort};
use crate::prove;
use crate::source::{Source, SourceId};

pub(crate) fn warnings(sources: &[Source], model: &Model, automaton: Option<&Automaton>) -> Vec<Fault> {
    let is_own = |it: &&Definition| !model.layers.is_built_in(it.name.span.source);
    let idle = model
        .definitions
        .iter()
        .filter(is_own)
        .filter(|it| !it.is_used && !it.is_offered && it.sort == Sort::List);
    let mut warnings: Vec<Fault> = idle.map(|list| unused(model, list)).collect();
    let slips = model.replacements.iter().filter(|it| may_be_a_slip(sources, model, it.list.span.source));
    warnings.extend(slips.map(replaced));
    warnings.extend(automaton.into_iter().flat_map(|it| prove::stuck_in_format_2(model, it)));
    tidy(warnings.into_iter().map(|fault| Fault { is_warning: true, ..fault }).collect())
}

fn unused(model: &Model, list: &Definition) -> Fault {
    let used = model.definitions.iter().filter(|it| it.is_used && it.is_public && it.sort == Sort::List);
    let used: Vec<&str> = used.map(|it| it.name.value.as_str()).collect();
    let cure = match nearest(&list.name.value, &used) {
        Some(near) => format!("did you mean `add.words.{near}`?"),
        None => "name it in a kind or a rule, or remove it".into(),
    };
    let message = format!("no rule uses the word list `{}`", list.name.value);
    Fault::new(Code::Unused, message).at(list.name.span, "").cure(cure)
}

/// A new language is meant to replace the lists of its bases. Stored specs of format 1 stay quiet too.
fn may_be_a_slip(sources: &[Source], model: &Model, file: SourceId) -> bool {
    let mut inherited = (0..sources.len()).filter(|&index| model.layers.inherits(file, SourceId::new(index)));
    model.format != Format::One
        && !model.layers.is_built_in(file)
        && inherited.any(|index| !sources[index].is_base())
}

fn replaced(Replacement { list, dropped }: &Replacement) -> Fault {
    let (name, first) = (&list.value, abridged(&dropped[0].value));
    let label = match dropped.len() - 1 {
        0 => format!("this drops `{first}`"),
        more => format!("this drops `{first}` and {more} more"),
    };
    Fault::new(Code::Replaced, format!("the word list `{name}` replaces the inherited one"))
        .at(list.span, label)
        .cure(format!("write `add.words.{name}` to keep its entries, or add `remove.lists = \"{name}\"` if this is meant"))
}
