//! What is no fault, but is seldom what an author meant.

mod alternatives;
mod definitions;
mod rules;

use crate::automaton::Automaton;
use crate::fault::{Code, Fault};
use crate::model::Model;
use crate::prove;

pub(crate) fn warnings(model: &Model, automaton: Option<&Automaton>) -> Vec<Fault> {
    let mut warnings = definitions::warnings(model);
    let line_ends = model.written.iter().filter(|it| it.quotes_a_line_end);
    warnings.extend(line_ends.map(|it| {
        Fault::new(Code::Slip, "quoted text cannot match just a line end")
            .at(it.span, "whitespace in quotes matches a space too, and there are no escapes")
            .cure("write `line`, outside the quotes")
    }));
    if let Some(automaton) = automaton {
        warnings.extend(alternatives::warnings(model, automaton).unwrap_or_default());
        warnings.extend(rules::warnings(model, automaton));
        warnings.extend(prove::lasting_states(model, automaton));
    }
    warnings
}
