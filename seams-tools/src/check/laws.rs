//! The laws of a spec, and what came of each.

use seams_spec::Analysis;
use seams_spec::model::{self, Claim, Condition, Model, Outcome};
use seams_spec::witness::show;
use serde::Serialize;

use super::faults::Place;
use crate::wording;

/// One law, of the spec or of any that it extends.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Law<'a> {
    /// Its name.
    pub name: &'a str,
    /// The file that has it.
    pub file: &'a str,
    /// The line of its name.
    pub line: usize,
    /// Its keys, on one line.
    pub says: String,
    /// The rules that may break it.
    pub except: Vec<&'a str>,
    /// `proved`, `failed`, `waived` or `not-run`.
    pub result: &'static str,
    /// Where it is waived.
    pub waiver: Option<Place<'a>>,
}

pub(super) fn of(analysis: &Analysis) -> Vec<Law<'_>> {
    let Some(model) = &analysis.model else { return Vec::new() };
    let sources = &analysis.faults.sources;
    let each = model.laws.iter().map(|law| {
        let Place { file, line, .. } = Place::new(sources, law.name.span);
        Law {
            name: &law.name.value,
            file,
            line,
            says: keys(law).join(", "),
            except: exceptions(model, law).collect(),
            result: result(analysis, model, law),
            waiver: law.waiver.map(|span| Place::new(sources, span)),
        }
    });
    each.collect()
}

fn result(analysis: &Analysis, model: &Model, law: &model::Law) -> &'static str {
    let mut labels = analysis.faults.list.iter().flat_map(|fault| &fault.labels);
    match &law.claim {
        _ if law.waiver.is_some() => "waived",
        _ if !analysis.is_runnable() => "not-run",
        Claim::Refines(other) if !model.refined.contains_key(&other.span) => "not-run",
        _ if labels.any(|(span, _)| *span == law.name.span) => "failed",
        _ => "proved",
    }
}

pub(super) fn exceptions<'a>(model: &'a Model, law: &'a model::Law) -> impl Iterator<Item = &'a str> {
    law.except.iter().map(|rule| model.rules[rule.index()].name.value.as_str())
}

/// Each as `key = value`.
pub(super) fn keys(law: &model::Law) -> Vec<String> {
    let words = |it: &Condition| show(&it.text.value);
    let (before, after) =
        (("before", law.before.as_ref().map(words)), ("after", law.after.as_ref().map(words)));
    let keys = match &law.claim {
        Claim::Outcome(outcome) => {
            let Outcome { scope: [pairs, states], mark, action, next, continues, .. } = &**outcome;
            vec![
                ("for", pairs.as_ref().map(|it| show(&it.value))),
                ("in", states.as_ref().map(|it| show(&it.value))),
                before,
                ("mark", Some(words(mark))),
                after,
                ("then", action.map(|it| wording::action(it).into())),
                ("next", next.as_ref().map(|(text, _)| show(&text.value))),
                ("continues", continues.map(|it| it.to_string())),
            ]
        }
        Claim::Alike(tokens) => vec![before, ("alike", Some(words(tokens))), after],
        Claim::Refines(other) => vec![("refines", Some(show(&other.value)))],
        Claim::Unstated(_) => vec![],
    };
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect()
}
