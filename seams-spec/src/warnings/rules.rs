//! Rules that close no pair, and rules that meet one from a later release.

use crate::automaton::{Automaton, Thread};
use crate::conditions::Conditions;
use crate::fault::{Code, Fault};
use crate::model::{Model, Rule, RuleId, Test, Use};
use crate::takings::{Taking, takings};

pub(super) fn warnings(model: &Model, automaton: &Automaton) -> Vec<Fault> {
    let mut conditions = Conditions::new(model, &automaton.alphabet);
    let own = model.rules.iter().filter(|rule| model.is_own(rule.name.span) && !rule.has_next);
    let closing = own.filter(|rule| closes(model, automaton, &mut conditions, rule));
    closing.map(no_next).chain(newer_rules(model, automaton)).collect()
}

/// Whether a rule is only for dialog, and in some pair only for marks that close it.
fn closes(model: &Model, automaton: &Automaton, conditions: &mut Conditions<'_>, rule: &Rule) -> bool {
    let pair = |it: &Use| model.states[it.state.index()].pair;
    rule.uses.iter().all(|it| pair(it).is_some())
        && rule.uses.iter().filter_map(pair).any(|pair| {
            let closers = automaton.alphabet.passing(Test::Chars(model.pairs[pair.index()].close));
            let marks = conditions.atoms(rule.mark.pattern, Some(pair)).unwrap_or_default() & automaton.marks;
            !marks.is_empty() && (marks - closers).is_empty()
        })
}

fn no_next(rule: &Rule) -> Fault {
    Fault::new(Code::Slip, format!("`{}` takes a closing mark, but leaves its pair open", rule.name.value))
        .at(rule.name.span, "this has no `next`")
        .cure("add `next = \"narrative\"`, or `next = \"same\"` if it is meant")
}

fn newer_rules(model: &Model, automaton: &Automaton) -> Vec<Fault> {
    let rule = |id: RuleId| &model.rules[id.index()];
    // One that overrides inherited rules by its own words yields no surprise.
    let is_unasked = |winner: RuleId, loser: RuleId| {
        model.is_own(rule(winner).name.span)
            && !rule(winner).says_overrides
            && rule(loser).since.is_some()
            && model.beats(winner, loser)
    };
    let may_meet = |all: &[Thread]| all.iter().any(|a| all.iter().any(|b| is_unasked(a.id.rule, b.id.rule)));
    let mut found = takings(model, automaton, may_meet).unwrap_or_default();
    found.retain(|it| is_unasked(it.rule, it.from));
    found.dedup_by_key(|it| it.rule);
    let warning = |Taking { rule: winner, from, witness, .. }| {
        let (winner, newer) = (&rule(winner).name, rule(from));
        let release = newer.since.as_ref().map_or("", |it| &it.value);
        Fault::new(
            Code::NewerRule,
            format!("`{}` meets `{}`, which came with {release}", winner.value, newer.name.value),
        )
        .at(winner.span, "this wins")
        .at(newer.name.span, "over this")
        .witness(witness)
        .cure("add `overrides = true` to keep it, or remove it if the inherited rule will do")
    };
    found.into_iter().map(warning).collect()
}
