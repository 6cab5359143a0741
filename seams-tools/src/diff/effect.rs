//! Says whether two specs do the same at a seam, as far as their sentences can show.
//!
//! Sentences and spans are made from effects alone. So where all effects are equal, they are too.

use seams::{Action, Role};
use seams_spec::model::{Model, StateId};
use seams_spec::search::{Following, Judgement, Meeting, Preceding, Surroundings};

#[derive(PartialEq)]
struct Effect<'a> {
    cut: Option<Cut>,
    /// The pair whose span holds the mark.
    pair_at_mark: Option<&'a str>,
    /// The pair whose span holds what follows.
    pair_after: Option<&'a str>,
}

#[derive(PartialEq)]
enum Cut {
    AfterMark,
    BeforeMark,
    BeforeWord,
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
    let action = meeting.rules[spec].map_or(Action::Continue, |rule| model.rules[rule.index()].action);
    let (old, new) = (pair(model, meeting.states[spec]), pair(model, meeting.next[spec]));
    let Surroundings { is_gap, following, .. } = meeting.surroundings;
    Effect {
        cut: cut(action, meeting.surroundings),
        pair_at_mark: new.or(old).filter(|_| !is_gap),
        pair_after: new.filter(|_| following != Following::Nothing),
    }
}

/// The role that a seam gives to the span that it is in, opens or closes, and whether that span continues.
fn role(model: &Model, meeting: &Meeting<'_>, spec: usize) -> (Option<Role>, bool) {
    let [state, next] = [meeting.states[spec], meeting.next[spec]].map(|state| &model.states[state.index()]);
    let continues = meeting.rules[spec].is_some_and(|rule| model.rules[rule.index()].continues);
    (next.role.filter(|_| state.pair.or(next.pair).is_some()), continues && state.pair.is_some())
}

/// `None` also for a cut that changes nothing: one at an end of the text, or next to a sure one.
fn cut(action: Action, Surroundings { is_gap, preceding, following }: Surroundings) -> Option<Cut> {
    match (action, preceding) {
        (Action::Continue, _) | (Action::SplitBefore, Preceding::Edge) => None,
        (_, Preceding::Edge) if is_gap => None,
        (Action::SplitBefore, Preceding::Word) => Some(Cut::BeforeWord),
        (Action::SplitBefore, _) if !is_gap => Some(Cut::BeforeMark),
        _ => (following == Following::More).then_some(Cut::AfterMark),
    }
}

fn pair(model: &Model, state: StateId) -> Option<&str> {
    model.states[state.index()].pair.map(|pair| model.pairs[pair.index()].name.value.as_str())
}
