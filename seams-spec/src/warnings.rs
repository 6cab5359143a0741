//! What is no fault, but is seldom what an author meant.

use crate::automaton::Automaton;
use crate::fault::{Code, Fault, nearest, tidy};
use crate::model::{Definition, Model, Sort};
use crate::prove;

pub(crate) fn warnings(model: &Model, automaton: Option<&Automaton>) -> Vec<Fault> {
    let is_own = |it: &&Definition| !model.layers.is_built_in(it.name.span.source);
    let idle = model.definitions.iter().filter(is_own).filter(|it| !it.is_used && it.sort == Sort::List);
    let mut warnings: Vec<Fault> = idle.map(|list| unused(model, list)).collect();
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
