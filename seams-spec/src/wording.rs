//! Writes conditions, marks and states back in the spec's language.

use std::fmt::Write;

use seams_runtime::layout::atom::{LINE, PARAGRAPH};

use crate::atoms::Atoms;
use crate::automaton::Automaton;
use crate::model::{Model, PairId, StateId, Test};
use crate::syntax::{Factor, factors};
use crate::witness::is_visible;

/// A condition as it was written, and whether it holds or fails.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    pub text: &'a str,
    pub holds: bool,
}

/// One pattern that says all of `terms`, unless there are none.
pub(crate) fn all_of<'a>(terms: impl Iterator<Item = Term<'a>>) -> Option<String> {
    let (held, failed): (Vec<Term<'_>>, Vec<Term<'_>>) = terms.partition(|term| term.holds);
    if let ([only], []) = (&held[..], &failed[..]) {
        return Some(only.text.trim().into());
    }
    let mut known: Vec<Factor<'_>> = held.iter().flat_map(|term| factors(term.text)).collect();
    let mut denied: Vec<Vec<Factor<'_>>> = failed.iter().map(|term| factors(term.text)).collect();
    // Given `a`, to deny `a & b` is to deny `b`.
    let unknown = |all: &[Factor<'a>], known: &[Factor<'a>]| -> Vec<Factor<'a>> {
        all.iter().copied().filter(|factor| !known.contains(factor)).collect()
    };
    while let Some(index) = denied.iter().position(|all| unknown(all, &known).len() == 1) {
        known.push(!unknown(&denied.remove(index), &known)[0]);
    }
    denied.retain(|all| !all.iter().any(|&factor| known.contains(&!factor)));
    let denials = denied.iter().map(|all| {
        let rest = unknown(all, &known);
        format!("!({})", conjunction(if rest.is_empty() { all } else { &rest }))
    });
    let parts: Vec<String> =
        (!known.is_empty()).then(|| conjunction(&known)).into_iter().chain(denials).collect();
    (!parts.is_empty()).then(|| parts.join(" & "))
}

fn conjunction(factors: &[Factor<'_>]) -> String {
    let firsts = factors.iter().enumerate().filter(|&(index, factor)| !factors[..index].contains(factor));
    firsts.map(|(_, factor)| factor.to_string()).collect::<Vec<_>>().join(" & ")
}

/// A pattern that matches just `marks` among the spec's, for a rule about `pair`.
pub fn marks(model: &Model, automaton: &Automaton, marks: Atoms, pair: Option<PairId>) -> String {
    let others = automaton.marks - marks;
    if others.is_empty() {
        return "any".into();
    }
    let is_most = others.iter().count() < marks.iter().count();
    if is_most {
        format!("!{}", listed_marks(model, automaton, others, pair).join(" & !"))
    } else {
        listed_marks(model, automaton, marks, pair).join(" | ")
    }
}

/// Alternatives that match just `marks`.
fn listed_marks(model: &Model, automaton: &Automaton, marks: Atoms, pair: Option<PairId>) -> Vec<String> {
    let mut left = marks;
    let mut named = vec![("line", Atoms::of(LINE)), ("paragraph", Atoms::of(PARAGRAPH))];
    if let Some(pair) = pair.map(|pair| &model.pairs[pair.index()]) {
        let passing = |chars| automaton.alphabet.passing(Test::Chars(chars)) & automaton.marks;
        named.splice(..0, [("close", passing(pair.close)), ("open", passing(pair.open))]);
    }
    let mut parts = Vec::new();
    for (name, atoms) in named {
        if !atoms.is_empty() && (atoms - left).is_empty() {
            left = left - atoms;
            parts.push(name.to_owned());
        }
    }
    parts.extend((!left.is_empty()).then(|| chars(automaton, left)));
    parts
}

/// Every character of `atoms`, as quoted text if it is one and else as a set.
fn chars(automaton: &Automaton, atoms: Atoms) -> String {
    let ranges = automaton.alphabet.ranges().filter(|&(_, code)| atoms.has(code));
    let ranges: Vec<(char, char)> = ranges.map(|(range, _)| range.into_inner()).collect();
    if let [(only, last)] = ranges[..]
        && only == last
        && only != '\''
        && is_visible(only)
    {
        return format!("'{only}'");
    }
    let mut set = String::from("[");
    for (first, last) in ranges {
        push_escaped(&mut set, first);
        if first != last {
            set.push('-');
            push_escaped(&mut set, last);
        }
    }
    set + "]"
}

fn push_escaped(set: &mut String, char: char) {
    let _ = match char {
        '[' | ']' | '\\' | '^' | '-' | '&' | '~' | ':' => write!(set, "\\{char}"),
        _ if is_visible(char) => write!(set, "{char}"),
        _ => write!(set, "\\x{{{:X}}}", u32::from(char)),
    };
}

/// The names that choose just `states`: a stem for all of its pairs, or else each full name.
pub fn states<'a>(model: &'a Model, states: &[StateId]) -> Vec<&'a str> {
    let mut names = Vec::new();
    let ids: Vec<StateId> = model.state_ids().collect();
    for alike in ids.chunk_by(|a, b| model.states[a.index()].stem == model.states[b.index()].stem) {
        let chosen: Vec<_> =
            alike.iter().filter(|id| states.contains(id)).map(|id| &model.states[id.index()]).collect();
        if chosen.len() == alike.len() {
            names.push(chosen[0].stem.as_str());
        } else {
            names.extend(chosen.iter().map(|state| state.name.as_str()));
        }
    }
    names
}

/// `value` as a string of TOML.
pub(crate) fn toml_string(value: &str) -> String {
    let escaped = value.chars().map(|char| match char {
        '"' | '\\' | '\n' | '\t' => char.escape_default().to_string(),
        _ if is_visible(char) => char.into(),
        _ => format!("\\U{:08X}", u32::from(char)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
