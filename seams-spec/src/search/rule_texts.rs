//! A text for each rule of a spec.

use crate::model::RuleId;
use crate::spec::Spec;

use super::limit::TooLarge;
use super::survey::{Judgement, Survey};
use super::window::Found;

/// For each rule of `spec`, a shortest text that uses it, if one was found.
///
/// # Errors
/// If the spec is too large to search.
pub fn rule_texts(spec: &Spec) -> Result<Vec<Option<Found>>, TooLarge> {
    let survey = Survey::new(&[spec], &|_| false, &|_| Judgement { is_goal: true, is_passable: true })?;
    let text = |rule| survey.search(&vec![Some(RuleId::new(rule))], &|_| true).found();
    Ok((0..spec.model.rules.len()).map(text).collect())
}
