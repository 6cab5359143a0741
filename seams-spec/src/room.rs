//! How near a spec is to its limits, and whose lines to blame when it passes one.

use seams_runtime::layout::MAX_SHAPE_STATES;

use crate::alphabet::MAX_ATOMS;
use crate::automaton::Automaton;
use crate::fault::{Code, Fault};
use crate::model::{Model, Sort};
use crate::read::{MAX_ENTRIES, MAX_RULES, MAX_STATES};
use crate::source::{SourceId, Span, Text};

/// One of the limits that real specs come near.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// What is counted.
    pub what: &'static str,
    /// How many the spec has, with what it inherits.
    pub used: usize,
    /// How many it may have.
    pub most: usize,
}

pub(crate) fn room(model: &Model, automaton: &Automaton) -> Vec<Room> {
    let lists = model.definitions.iter().filter(|it| it.sort == Sort::List);
    let counts = [
        ("sorts of token", automaton.alphabet.examples.len(), MAX_ATOMS),
        ("states of the automaton of shapes", automaton.alphabet.shape_steps.len(), MAX_SHAPE_STATES),
        ("states", model.states.len(), MAX_STATES),
        ("rules", model.rules.len(), MAX_RULES),
        ("entries of word lists", lists.map(|list| list.texts.len()).sum(), MAX_ENTRIES),
    ];
    counts.map(|(what, used, most)| Room { what, used, most }).into()
}

/// Moves a limit's fault from a built-in spec, which is within them all, to the user's largest part.
pub(crate) fn blame_the_user(model: &Model, fault: Fault) -> Fault {
    let is_own = |source: SourceId| !model.layers.is_built_in(source);
    if fault.code != Code::Limit || fault.labels.iter().any(|(span, _)| is_own(span.source)) {
        return fault;
    }
    let weigh = |texts: Vec<&Text>| -> Option<(usize, Span)> {
        let own: Vec<&Text> = texts.into_iter().filter(|text| is_own(text.span.source)).collect();
        Some((own.iter().map(|text| text.value.len()).sum(), own.last()?.span))
    };
    let definitions = model.definitions.iter().map(|it| it.texts.iter().collect());
    let rules = model.rules.iter().map(|it| it.conditions().map(|condition| &condition.text).collect());
    let pairs = model.pairs.iter().map(|pair| vec![&pair.name]);
    match definitions.chain(rules).chain(pairs).filter_map(weigh).max() {
        Some((_, span)) => Fault { labels: vec![], ..fault }.at(span, "the largest of your parts ends here"),
        None => fault,
    }
}
