//! Proves that to swap some tokens for each other changes no cut.
//!
//! The automaton is read beside itself, over two texts that are the same but for any number of swaps.
//! The two may come to be in different states, so each pair of states that they can reach is read too.
//! Where an excepted rule makes them differ, the law says no more of them.

use std::collections::hash_map::Entry;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use seams_runtime::layout::atom::{EDGE, LINE, SPACE};

use super::breach::Breach;
use super::lens::{Effect, Lens};
use super::walk::Walk;
use crate::atoms::Atoms;
use crate::conditions::Conditions;
use crate::diagram::{Budget, Exploded, Node, NodeId};
use crate::model::{Condition, Law, Model, Pattern, RuleId, Side, StateId, Test};
use crate::prove::blame::Label;
use crate::source::Span;
use crate::witness::Witness;

/// What the two texts have at one place.
type Tokens = [Atoms; 2];

/// One seam, as the two texts meet it.
#[derive(Clone)]
struct Case {
    states: [StateId; 2],
    marks: Tokens,
    path: Vec<(Side, Tokens)>,
    effects: [Effect; 2],
}

pub(super) fn breach(
    lens: &Lens<'_>,
    conditions: &mut Conditions<'_>,
    law: &Law,
    tokens: &Condition,
) -> Result<Option<Breach>, Exploded> {
    let (model, alphabet) = (lens.model, &lens.automaton.alphabet);
    let swapped = conditions.atoms(tokens.pattern, None)?;
    if law.name.span.source == model.top && (alphabet.sorts(swapped).count() != 1 || swapped.has(EDGE)) {
        return Ok(Some(Breach::new(
            "its tokens must be all words, all whitespace or all characters".into(),
        )));
    }
    let mut beside =
        |side| law.condition(side).map_or(Ok(alphabet.all()), |it| conditions.atoms(it.pattern, None));
    let product = Product::new(lens, swapped, [beside(Side::Before)?, beside(Side::After)?]);
    let broken = product.broken(law, &mut conditions.budget)?;
    let Some((case, parting)) =
        broken.iter().min_by_key(|(case, parting)| (parting.as_ref().map(|it| it.states), case.path.len()))
    else {
        return Ok(None);
    };
    let ([first, second], [one, other]) = (case.witnesses(lens), case.effects.map(|it| it.told(model)));
    let mut notes = vec![format!("the other text is {second}")];
    notes.extend(parting.as_ref().map(|parting| {
        let ([first, second], [one, other]) =
            (parting.witnesses(lens), parting.effects.map(|it| it.told(model)));
        format!("their states part where {one} at {first}, and {other} at {second}")
    }));
    let rules =
        |(case, parting): &(Case, Option<Case>)| parting.as_ref().unwrap_or(case).effects.map(|it| it.rule);
    let deciders: Vec<RuleId> =
        parting.iter().chain([case]).flat_map(|it| it.effects).filter_map(|it| it.rule).collect();
    let is_of_wrapping = swapped.has(SPACE) && swapped.has(LINE);
    Ok(Some(Breach {
        what: format!("{one} in one text, and {other} in the other"),
        witness: Some(first),
        cause: spaces(model, law, &deciders).filter(|_| is_of_wrapping),
        others: broken.iter().flat_map(rules).flatten().collect(),
        deciders,
        notes,
    }))
}

/// Where the author wrote `space`, in one of `deciders` or else in a kind: the usual way to break a law of wrapping.
fn spaces(model: &Model, law: &Law, deciders: &[RuleId]) -> Option<(Vec<Label>, String)> {
    let is_space = |pattern: &Pattern| matches!(pattern, Pattern::Token(Test::Space));
    let spaces = model.written.iter().filter(|it| is_space(&model.patterns[it.pattern.index()]));
    let within = |wholes: Vec<Span>| -> Vec<Label> {
        let found = spaces.clone().filter(|it| wholes.iter().any(|whole| whole.holds(it.span)));
        found.map(|it| (it.span, "this does not match a line end".into())).collect()
    };
    let conditions = deciders.iter().flat_map(|rule| model.rules[rule.index()].conditions());
    let kinds = model.definitions.iter().filter(|it| it.is_used).flat_map(|it| &it.texts);
    let found =
        [within(conditions.map(|it| it.text.span).collect()), within(kinds.map(|it| it.span).collect())];
    let labels = found.into_iter().find(|labels| !labels.is_empty() && law.name.span.source != model.top)?;
    Some((labels, "write `gap` for `space`".into()))
}

impl Case {
    fn witnesses(&self, lens: &Lens<'_>) -> [Witness; 2] {
        [0, 1].map(|text| {
            let path = self.path.iter().map(|&(side, tokens)| (side, tokens[text])).collect();
            lens.automaton.witness(lens.model, self.states[text], self.marks[text], &path)
        })
    }
}

struct Product<'a> {
    lens: &'a Lens<'a>,
    swapped: Atoms,
    /// What must stand on each side of a token for it to be swapped.
    beside: [Atoms; 2],
    /// For each node, whether it or any after it tells the swapped tokens apart.
    is_sensitive: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cursor {
    nodes: [NodeId; 2],
    are_in_one_state: bool,
    fronts: [Front; 2],
}

/// What is known of the next token on one side.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Front {
    allowed: Atoms,
    /// Whether the token nearer the mark lets it be swapped.
    may_swap: bool,
    /// Whether it must be read, to show what stands beside a swap.
    is_owed: bool,
}

impl<'a> Product<'a> {
    fn new(lens: &'a Lens<'a>, swapped: Atoms, beside: [Atoms; 2]) -> Self {
        let mut is_sensitive: Vec<bool> = Vec::new();
        for node in lens.automaton.diagram.nodes() {
            let Node::Read(_, edges) = node else {
                is_sensitive.push(false);
                continue;
            };
            let divides = edges.iter().filter(|(atoms, _)| atoms.meets(swapped)).count() > 1;
            is_sensitive.push(divides || edges.iter().any(|(_, next)| is_sensitive[next.index()]));
        }
        Self { lens, swapped, beside, is_sensitive }
    }

    /// Each way in which the cuts differ, with the seam at which the states first did, if they do.
    fn broken(&self, law: &Law, budget: &mut Budget) -> Result<Vec<(Case, Option<Case>)>, Exploded> {
        let mut reached: IndexMap<_, Option<Case>> =
            self.lens.model.state_ids().map(|it| ([it; 2], None)).collect();
        let (mut broken, mut walked, mut index) = (Vec::new(), FxHashMap::default(), 0);
        while let Some((&states, parting)) = reached.get_index(index) {
            let parting = parting.clone();
            for (marks, start) in self.starts(states) {
                let ends = match walked.entry(start) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(self.ends(start, budget)?),
                };
                budget.spend(1 + ends.len())?;
                for (end, path) in &*ends {
                    let effects = [0, 1].map(|text| self.lens.effect(states[text], end.nodes[text]));
                    let case = || Case { states, marks, path: path.clone(), effects };
                    if effects.iter().any(|effect| effect.is_excepted(law)) {
                        continue;
                    } else if effects[0].action != effects[1].action {
                        broken.push((case(), parting.clone()));
                    } else {
                        let next = reached.entry(effects.map(|effect| effect.next));
                        next.or_insert_with(|| parting.clone().or_else(|| Some(case())));
                    }
                }
            }
            index += 1;
        }
        Ok(broken)
    }

    /// What the two texts can have at a seam of either, and where that starts.
    fn starts(&self, states: [StateId; 2]) -> Vec<(Tokens, Cursor)> {
        let (automaton, mut starts) = (&self.lens.automaton, Vec::new());
        let [ones, others] = states.map(|state| &automaton.starts[state.index()]);
        for sort in automaton.alphabet.sorts(automaton.marks | self.swapped) {
            for (&(one, first), &(other, second)) in
                ones.iter().flat_map(|a| others.iter().map(move |b| (a, b)))
            {
                self.tokens([one & sort, other & sort], true, &mut |marks| {
                    let fronts = [Side::Before, Side::After].map(|side| self.front(side, marks));
                    let cursor =
                        Cursor { nodes: [first, second], are_in_one_state: states[0] == states[1], fronts };
                    starts.extend(automaton.marks.meets(marks[0] | marks[1]).then_some((marks, cursor)));
                });
            }
        }
        starts
    }

    /// Gives `go` what the texts can have at one place, out of `atoms`: the same token, or a swap.
    fn tokens(&self, [one, other]: Tokens, may_swap: bool, go: &mut dyn FnMut(Tokens)) {
        let [before, after] = self.beside;
        let same = [one & other & before, (one & other) - before]
            .into_iter()
            .flat_map(|it| [it & after, it - after]);
        same.filter(|atoms| !atoms.is_empty()).for_each(|atoms| go([atoms; 2]));
        for a in (one & self.swapped).iter().filter(|_| may_swap) {
            (other & self.swapped).iter().filter(|&b| a != b).for_each(|b| go([a, b].map(Atoms::of)));
        }
    }

    /// What lies beyond `tokens` on one side.
    fn front(&self, side: Side, [one, other]: Tokens) -> Front {
        let (outer, inner) = (self.beside[side as usize], self.beside[1 - side as usize]);
        let neighbours = self.lens.automaton.alphabet.beyond(one);
        let allowed = if one == other { neighbours } else { neighbours & outer };
        Front { allowed, may_swap: ((one | other) - inner).is_empty(), is_owed: allowed != neighbours }
    }
}

impl Walk for Product<'_> {
    type Cursor = Cursor;
    type Step = (Side, Tokens);

    fn step(&self, mut cursor: Cursor, go: &mut dyn FnMut(Self::Step, Cursor)) -> bool {
        let (automaton, [first, second]) = (&self.lens.automaton, cursor.nodes);
        if cursor.are_in_one_state && first == second && !self.is_sensitive[first.index()] {
            return false;
        }
        let is_read = |&side: &Side| {
            cursor.fronts[side as usize].is_owed
                || cursor.nodes.iter().any(|&it| automaton.diagram.side(it) == Some(side))
        };
        let Some(side) = [Side::Before, Side::After].into_iter().find(is_read) else { return true };
        cursor.fronts[..side as usize].fill(Front::default());
        let Front { allowed, may_swap, .. } = cursor.fronts[side as usize];
        for sort in automaton.alphabet.sorts(allowed) {
            for (one, first) in automaton.diagram.step(first, side, sort) {
                let wanted = if one.meets(self.swapped) { one | self.swapped & sort } else { one };
                for (other, second) in automaton.diagram.step(second, side, wanted) {
                    self.tokens([one, other], may_swap, &mut |tokens| {
                        let mut next = Cursor { nodes: [first, second], ..cursor };
                        next.fronts[side as usize] = self.front(side, tokens);
                        go((side, tokens), next);
                    });
                }
            }
        }
        false
    }
}
