//! Checks all that the runtime relies on in tables from anywhere, so that no text makes them panic or loop.
//!
//! Whether they split well is not its business: that is the proof's, before they were written.

mod decisions;
mod glance;
mod lexicon;
mod set;

use crate::layout::NONE;
use crate::tables::{NameList, Names, Tables};

/// An error is the name of the stage that is at fault.
pub(crate) fn check(tables: &Tables<'_>) -> Result<(), &'static str> {
    let Tables { lexicon, phrases, decisions, glance, names, .. } = tables;
    let (states, rules) = counts(names).ok_or("names")?;
    lexicon::check(lexicon, phrases, decisions.marks.len()).ok_or("lexicon")?;
    decisions::check(decisions, states, rules).ok_or("decisions")?;
    glance::check(glance, lexicon, states).ok_or("glance")
}

/// How many states and rules there are.
fn counts(names: &Names<'_>) -> Option<(usize, usize)> {
    let (states, pairs) = (count(&names.states)?, count(&names.pairs)?);
    let is_sound = (1..=usize::from(NONE)).contains(&states)
        && names.state_pairs.len() == states
        && names.state_pairs.iter().all(|&pair| pair == NONE || usize::from(pair) < pairs);
    is_sound.then_some((states, count(&names.rules)?))
}

fn count(NameList { text, starts }: &NameList<'_>) -> Option<usize> {
    let mut names = starts.iter().zip(starts.iter().skip(1));
    names.try_fold(0, |count, (start, next)| text.get(start..next.checked_sub(1)?).map(|_| count + 1))
}
