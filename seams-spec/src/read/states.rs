//! Expands states over pairs, and works out which of them a rule is written for.

use std::collections::BTreeSet;

use super::document::{Parts, RuleDocument};
use super::syntax::{self, Expr, Node};
use crate::fault::{Code, Fault};
use crate::model::{Pair, PairId, State, StateId, Use};
use crate::source::Text;

type Resolved<T> = Result<T, Box<Fault>>;

/// Things that `for` or `in` can choose from, each with the names that it answers to.
struct Choices<'a> {
    what: &'static str,
    names: Vec<Vec<&'a str>>,
}

impl<'a> Choices<'a> {
    fn of_pairs(pairs: &'a [Pair]) -> Self {
        let names =
            |pair: &'a Pair| pair.families.iter().chain([&pair.name.value]).map(String::as_str).collect();
        Self { what: "pair or family", names: pairs.iter().map(names).collect() }
    }

    fn of_states(states: &'a [State]) -> Self {
        let names = |state: &'a State| {
            let own = [&state.name, &state.stem].into_iter().chain(&state.groups).map(String::as_str);
            own.chain(state.pair.map(|_| "dialog")).collect()
        };
        Self { what: "state", names: states.iter().map(names).collect() }
    }

    /// Whether each thing is chosen.
    fn choose(&self, text: &Text) -> Resolved<Vec<bool>> {
        let expr = syntax::parse(text)?;
        self.check(&expr)?;
        Ok(self.names.iter().map(|names| answers_to(names, &expr)).collect())
    }

    fn check(&self, expr: &Expr) -> Resolved<()> {
        let fault = match &expr.node {
            Node::Or(parts) | Node::And(parts) => return parts.iter().try_for_each(|part| self.check(part)),
            Node::Not(part) => return self.check(part),
            Node::Name(name) if name == "any" || self.names.iter().flatten().any(|known| known == name) => {
                return Ok(());
            }
            Node::Name(name) => {
                Fault::unknown(self.what, name, self.names.iter().flatten().copied().collect::<BTreeSet<_>>())
            }
            _ => Fault::new(Code::Syntax, format!("expected the name of a {}", self.what))
                .cure("join names with `|`, `&` and `!`"),
        };
        Err(Box::new(fault.at(expr.span, "")))
    }
}

fn answers_to(names: &[&str], expr: &Expr) -> bool {
    match &expr.node {
        Node::Name(name) => name == "any" || names.contains(&name.as_str()),
        Node::Or(parts) => parts.iter().any(|part| answers_to(names, part)),
        Node::And(parts) => parts.iter().all(|part| answers_to(names, part)),
        Node::Not(part) => !answers_to(names, part),
        _ => false,
    }
}

/// `narrative`, then each declared state, once for each pair that it is `for`.
pub(super) fn states(parts: &Parts, pairs: &[Pair], faults: &mut Vec<Fault>) -> Vec<State> {
    let mut states = vec![State {
        name: "narrative".into(),
        stem: "narrative".into(),
        pair: None,
        groups: vec![],
        span: None,
    }];
    for (name, for_pairs) in &parts.states {
        if ["narrative", "dialog", "any"].contains(&name.value.as_str()) {
            let fault = Fault::new(Code::Name, format!("`{}` is built in", name.value)).at(name.span, "");
            faults.push(fault.cure("leave it out, or choose another name"));
        }
        let state = |full: String, pair| State {
            name: full,
            stem: name.value.clone(),
            pair,
            groups: vec![],
            span: Some(name.span),
        };
        match for_pairs.as_ref().map(|text| Choices::of_pairs(pairs).choose(text)) {
            None => states.push(state(name.value.clone(), None)),
            Some(Err(fault)) => faults.push(*fault),
            Some(Ok(chosen)) => states.extend(indices(&chosen).map(|pair| {
                state(format!("{}.{}", pairs[pair].name.value, name.value), Some(PairId::new(pair)))
            })),
        }
    }
    for (name, members) in &parts.groups {
        faults.extend(add_group(&mut states, name, members).err().map(|fault| *fault));
    }
    states
}

/// A group may name those above it.
fn add_group(states: &mut [State], name: &Text, members: &Text) -> Resolved<()> {
    let choices = Choices::of_states(states);
    if ["dialog", "any"].iter().chain(choices.names.iter().flatten()).any(|&taken| taken == name.value) {
        let fault = Fault::new(Code::Name, format!("the name `{}` is taken", name.value)).at(name.span, "");
        return Err(Box::new(fault.cure("rename it: states and groups share one space")));
    }
    let chosen = choices.choose(members)?;
    indices(&chosen).for_each(|state| states[state].groups.push(name.value.clone()));
    Ok(())
}

fn indices(chosen: &[bool]) -> impl Iterator<Item = usize> {
    (0..chosen.len()).filter(|&index| chosen[index])
}

/// Where a rule applies. `needs_pair` says whether its patterns speak of `open` or `close`.
pub(super) fn uses(
    rule: &RuleDocument,
    in_states: &Text,
    needs_pair: bool,
    states: &[State],
    pairs: &[Pair],
) -> Resolved<Vec<Use>> {
    let chosen_states = Choices::of_states(states).choose(in_states)?;
    let all_pairs = || Ok(vec![true; pairs.len()]);
    let chosen_pairs =
        rule.pairs.as_ref().map_or_else(all_pairs, |text| Choices::of_pairs(pairs).choose(text))?;
    let next_is_of_pair =
        |next: &Text| states.iter().any(|state| state.pair.is_some() && state.stem == next.value);
    let needs_pair = needs_pair || rule.next.as_ref().is_some_and(next_is_of_pair);
    let mut uses = Vec::new();
    for state in indices(&chosen_states).map(StateId::new) {
        let own_pair = states[state.index()].pair;
        let bindings: Vec<Option<PairId>> = match own_pair {
            None if !needs_pair => vec![None],
            _ => indices(&chosen_pairs).map(|pair| Some(PairId::new(pair))).collect(),
        };
        for pair in bindings.into_iter().filter(|&pair| own_pair.is_none() || pair == own_pair) {
            let next = rule.next.as_ref().map_or(Ok(state), |next| next_state(next, pair, states, pairs))?;
            uses.push(Use { state, pair, next });
        }
    }
    Ok(uses)
}

fn next_state(next: &Text, pair: Option<PairId>, states: &[State], pairs: &[Pair]) -> Resolved<StateId> {
    let is_meant = |state: &State| state.name == next.value || state.stem == next.value && state.pair == pair;
    let fault = match (states.iter().position(is_meant), pair) {
        (Some(index), _) => return Ok(StateId::new(index)),
        (None, Some(pair)) if states.iter().any(|state| state.stem == next.value) => {
            let message =
                format!("the pair `{}` has no state `{}`", pairs[pair.index()].name.value, next.value);
            Fault::new(Code::Name, message).cure("narrow the rule's `for`, or widen the state's")
        }
        _ => Fault::unknown(
            "state",
            &next.value,
            states.iter().map(|state| &*state.stem).collect::<BTreeSet<_>>(),
        ),
    };
    Err(Box::new(fault.at(next.span, "")))
}
