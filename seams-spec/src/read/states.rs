//! Expands states over pairs, and works out which of them a rule is written for.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::fields::one_of;
use super::limits::{MAX_STATES, too_many};
use super::parts::{Parts, RuleDocument, StateDocument};
use crate::fault::{Code, Fault};
use crate::model::{Narrator, Pair, PairId, SpanRole, State, StateId, Use};
use crate::source::Text;
use crate::syntax::{self, Expr, Node};

type Resolved<T> = Result<T, Box<Fault>>;

/// As a rule's `next`, the state that it is met in, unless a state has this name.
const SAME: &str = "same";

/// Things that `for` or `in` can choose from.
struct Choices<'a> {
    what: &'static str,
    /// For each name, whether each thing answers to it.
    names: BTreeMap<&'a str, Vec<bool>>,
}

impl<'a> Choices<'a> {
    fn new<T, Names>(what: &'static str, things: &'a [T], names_of: fn(&'a T) -> Names) -> Self
    where
        Names: Iterator<Item = &'a str>,
    {
        let mut names = BTreeMap::from([("any", vec![true; things.len()])]);
        for (index, thing) in things.iter().enumerate() {
            for name in names_of(thing) {
                names.entry(name).or_insert_with(|| vec![false; things.len()])[index] = true;
            }
        }
        Self { what, names }
    }

    fn of_pairs(pairs: &'a [Pair]) -> Self {
        Self::new("pair or family", pairs, |pair| {
            pair.families.iter().chain([&pair.name.value]).map(String::as_str)
        })
    }

    fn of_states(states: &'a [State]) -> Self {
        Self::new("state", states, |state| {
            let own = [&state.name, &state.stem].into_iter().chain(&state.groups).map(String::as_str);
            own.chain(state.pair.map(|_| "dialog"))
        })
    }

    /// Whether each thing is chosen.
    fn choose(&self, text: &Text) -> Resolved<Vec<bool>> {
        self.evaluate(&syntax::parse(text)?)
    }

    fn evaluate(&self, expr: &Expr) -> Resolved<Vec<bool>> {
        let fault = match &expr.node {
            Node::Or(parts) => return self.join(parts, |a, b| a | b),
            Node::And(parts) => return self.join(parts, |a, b| a & b),
            Node::Not(part) => return Ok(self.evaluate(part)?.into_iter().map(|chosen| !chosen).collect()),
            Node::Name(name) => match self.names.get(name.as_str()) {
                Some(chosen) => return Ok(chosen.clone()),
                None => Fault::unknown(self.what, name, self.names.keys().copied()),
            },
            _ => Fault::new(Code::Syntax, format!("expected the name of a {}", self.what))
                .cure("join names with `|`, `&` and `!`"),
        };
        Err(Box::new(fault.at(expr.span, "")))
    }

    fn join(&self, parts: &[Expr], operator: fn(bool, bool) -> bool) -> Resolved<Vec<bool>> {
        parts[1..].iter().try_fold(self.evaluate(&parts[0])?, |so_far, part| {
            Ok(so_far.into_iter().zip(self.evaluate(part)?).map(|(a, b)| operator(a, b)).collect())
        })
    }
}

/// `narrative`, then each declared state, once for each pair that it is `for`. `None` if too many.
pub(super) fn states(parts: &Parts, pairs: &[Pair], faults: &mut Vec<Fault>) -> Option<Vec<State>> {
    let mut states = vec![State {
        name: "narrative".into(),
        stem: "narrative".into(),
        pair: None,
        role: None,
        narrator: None,
        groups: vec![],
        span: None,
    }];
    let pair_roles: Vec<_> = parts.pairs.iter().map(|(_, pair)| role(pair.role.as_ref(), faults)).collect();
    for (name, StateDocument { pairs: for_pairs, role: own_role, narrator }) in &parts.states {
        if ["narrative", "dialog", "any"].contains(&name.value.as_str()) {
            let fault = Fault::new(Code::Name, format!("`{}` is built in", name.value)).at(name.span, "");
            faults.push(fault.cure("leave it out, or choose another name"));
        }
        let own_role = role(own_role.as_ref(), faults);
        let places = [("from-mark", Narrator::FromMark), ("after-mark", Narrator::AfterMark)];
        let narrator = narrator.as_ref().and_then(|text| one_of("narrator", &places, text, faults));
        let state = |full: String, pair: Option<PairId>| State {
            name: full,
            stem: name.value.clone(),
            pair,
            role: own_role.or(pair.and_then(|pair| pair_roles[pair.index()])).filter(|_| narrator.is_none()),
            narrator,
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
    if let Some(span) = states.get(MAX_STATES).and_then(|state| state.span) {
        faults.push(too_many("states, counting each pair's", MAX_STATES, span));
        return None;
    }
    for (name, members) in &parts.groups {
        faults.extend(add_group(&mut states, name, members).err().map(|fault| *fault));
    }
    Some(states)
}

fn role(text: Option<&Text>, faults: &mut Vec<Fault>) -> Option<SpanRole> {
    let roles = Vec::from_iter(SpanRole::ALL.iter().map(|&role| (role.name(), role)));
    one_of("role", &roles, text?, faults)
}

/// A group may name those above it.
fn add_group(states: &mut [State], name: &Text, members: &Text) -> Resolved<()> {
    let choices = Choices::of_states(states);
    if name.value == "dialog" || choices.names.contains_key(name.value.as_str()) {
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

/// The states and pairs that rules are written for.
pub(super) struct Scope<'a> {
    states: &'a [State],
    pairs: &'a [Pair],
    state_choices: Choices<'a>,
    pair_choices: Choices<'a>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(states: &'a [State], pairs: &'a [Pair]) -> Self {
        Self {
            states,
            pairs,
            state_choices: Choices::of_states(states),
            pair_choices: Choices::of_pairs(pairs),
        }
    }

    /// The states that `text` chooses.
    pub(super) fn states(&self, text: &Text) -> Resolved<Vec<StateId>> {
        Ok(indices(&self.state_choices.choose(text)?).map(StateId::new).collect())
    }

    /// Where a rule applies, by state. `needs_pair` says whether its patterns speak of `open` or `close`.
    pub(super) fn uses(&self, rule: &RuleDocument, in_states: &Text, needs_pair: bool) -> Resolved<Vec<Use>> {
        let Self { states, pairs, .. } = self;
        let chosen_states = self.state_choices.choose(in_states)?;
        let all_pairs = || Ok(vec![true; pairs.len()]);
        let chosen_pairs =
            rule.pairs.as_ref().map_or_else(all_pairs, |text| self.pair_choices.choose(text))?;
        let next_is_of_pair =
            |next: &Text| states.iter().any(|state| state.pair.is_some() && state.stem == next.value);
        let next =
            rule.next.as_ref().filter(|it| it.value != SAME || states.iter().any(|it| it.stem == SAME));
        let needs_pair = needs_pair || next.is_some_and(next_is_of_pair);
        let (mut uses, mut nexts) = (Vec::new(), BTreeMap::new());
        for state in indices(&chosen_states).map(StateId::new) {
            let own_pair = states[state.index()].pair;
            let bindings: Vec<Option<PairId>> = match own_pair {
                None if !needs_pair => vec![None],
                None => indices(&chosen_pairs).map(|pair| Some(PairId::new(pair))).collect(),
                Some(pair) => chosen_pairs[pair.index()].then_some(own_pair).into_iter().collect(),
            };
            for pair in bindings {
                let next = match (next, nexts.entry(pair)) {
                    (None, _) => state,
                    (Some(_), Entry::Occupied(known)) => *known.get(),
                    (Some(next), Entry::Vacant(new)) => *new.insert(next_state(next, pair, states, pairs)?),
                };
                uses.push(Use { state, pair, next });
            }
        }
        match &rule.pairs {
            Some(text) if !uses.is_empty() && uses.iter().all(|it| it.pair.is_none()) => Err(idle_for(text)),
            _ => Ok(uses),
        }
    }
}

fn idle_for(text: &Text) -> Box<Fault> {
    let fault =
        Fault::new(Code::Key, "this `for` has no effect").at(text.span, "the rule has no pair to choose");
    Box::new(fault.cure("leave it out, or use `open`, `close` or a state of pairs in the rule"))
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
