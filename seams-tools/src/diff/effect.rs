//! Says whether two specs do the same at a seam, as far as their sentences can show.
//!
//! Sentences and spans are made from effects alone. So where all effects are equal, they are too.

use seams::Role;
use seams_spec::model::{Model, Narrator, StateId};
use seams_spec::search::{Cut, Following, Judgement, Meeting, Surroundings};

#[derive(PartialEq)]
struct Effect<'a> {
    cut: Option<Cut>,
    /// The pair whose span holds the mark.
    pair_at_mark: Option<&'a str>,
    /// The pair whose span holds what follows.
    pair_after: Option<&'a str>,
}

/// The goals are the seams that are the first in their text to have different effects.
pub(super) fn judge(models: [&Model; 2], has_roles: bool, meeting: &Meeting<'_>) -> Judgement {
    let agree = effect(models[0], meeting, 0) == effect(models[1], meeting, 1)
        && (!has_roles || role(models[0], meeting, 0) == role(models[1], meeting, 1));
    // Specs can agree and yet part ways at the end of a text, where there is nothing to pass on to.
    let go_on_alike = pair(models[0], meeting.next[0]) == pair(models[1], meeting.next[1]);
    Judgement { is_goal: !agree, is_passable: agree && go_on_alike }
}

fn effect<'a>(model: &'a Model, meeting: &Meeting<'_>, spec: usize) -> Effect<'a> {
    let (old, new) = (pair(model, meeting.states[spec]), pair(model, meeting.next[spec]));
    let [from, to] = [meeting.states[spec], meeting.next[spec]].map(|it| model.states[it.index()].narrator);
    let closed = old.filter(|_| to != Some(Narrator::FromMark));
    let Surroundings { is_gap, following, .. } = meeting.surroundings;
    Effect {
        cut: meeting.cut(spec, model),
        pair_at_mark: new.filter(|_| from.is_none()).or(closed).filter(|_| !is_gap),
        pair_after: new.filter(|_| following != Following::Nothing),
    }
}

/// The role that a seam gives to the span that it is in, opens or closes, and whether that span continues.
fn role(model: &Model, meeting: &Meeting<'_>, spec: usize) -> (Option<Role>, bool) {
    let [state, next] = [meeting.states[spec], meeting.next[spec]].map(|state| &model.states[state.index()]);
    let continues = meeting.rules[spec].is_some_and(|rule| model.rules[rule.index()].continues);
    (
        next.role.filter(|_| state.span_pair().or(next.span_pair()).is_some()),
        continues && state.span_pair().is_some(),
    )
}

fn pair(model: &Model, state: StateId) -> Option<&str> {
    model.states[state.index()].span_pair().map(|pair| model.pairs[pair.index()].name.value.as_str())
}
