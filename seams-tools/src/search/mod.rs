//! Finds the shortest texts that lead one or more specs, run side by side, to chosen seams.
//!
//! A path through a spec's automaton gives the context of one seam, but not the text that leads to
//! its state, and the two can contradict each other. So:
//!
//! 1. `letters` sorts tokens so finely that no spec tells two of a sort apart.
//! 2. `survey` multiplies the automata, and lists for each reachable state the `contexts` of each
//!    goal and of each way to another state.
//! 3. `window` fits those together, from a goal back to the start of a text.

mod contexts;
mod letters;
mod surroundings;
mod survey;
mod window;

use seams_spec::Spec;
use seams_spec::model::RuleId;

pub use letters::Dispute;
pub use surroundings::{Following, Preceding, Surroundings};
pub use survey::{Judgement, Meeting, Rules, Survey, TooLarge};
pub use window::{Found, Search};

/// For each rule of `spec`, a shortest text that uses it, if one was found.
///
/// # Errors
/// If the spec passes a limit of the survey.
pub fn rule_texts(spec: &Spec) -> Result<Vec<Option<Found>>, TooLarge> {
    let survey = Survey::new(&[spec], &|_| Judgement { is_goal: true, is_passable: true })?;
    let text = |rule| match survey.search(&vec![Some(RuleId::new(rule))], &|_| true) {
        Search::Found(found) => Some(found),
        Search::Impossible | Search::GaveUp => None,
    };
    Ok((0..spec.model.rules.len()).map(text).collect())
}
