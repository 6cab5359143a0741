//! Proves that a spec keeps every cut of another.
//!
//! The two automata are surveyed side by side, in each pair of states that they can reach. A seam at which
//! only the other cuts is a goal, and the law holds if no text reaches one.

use seams_runtime::Paragraphs;

use super::breach::Breach;
use crate::automaton::Automaton;
use crate::diagram::Node;
use crate::interpreter::Interpreter;
use crate::model::Model;
use crate::search::{Found, Judgement, Rules, Search, Survey};
use crate::source::Text;
use crate::spec::Spec;
use crate::witness::{Witness, spell};

/// So many goals get a long search, once a short one has settled nothing.
const LONG_SEARCHES: usize = 4;

pub(super) fn breach(model: &Model, automaton: &Automaton, name: &Text) -> Option<Breach> {
    let unproved = |why: &str| Breach::new(format!("it cannot be proved, since {why}"));
    let (other, name) = (model.refined.get(&name.span)?, &name.value);
    let Some(other_automaton) = Automaton::new(other).ok().filter(is_a_function) else {
        return Some(unproved(&format!("`{name}` has faults")));
    };
    let spec = |model: &Model, automaton| Spec { sources: vec![], model: model.clone(), automaton };
    let survey =
        Survey::new(&[&spec(other, other_automaton), &spec(model, automaton.clone())], &|_| false, &|it| {
            let is_lost = it.cut(0, other).is_some_and(|cut| it.cut(1, model) != Some(cut));
            Judgement { is_goal: is_lost, is_passable: !is_lost }
        });
    let survey = match survey {
        Ok(survey) => survey,
        Err(limit) => return Some(unproved(&limit.to_string())),
    };
    let (found, is_open) = search(&survey, &|found| loses_a_cut(other, model, &found.text));
    match found.iter().min_by_key(|(_, found)| found.text.len()) {
        Some((rules, shortest)) => Some(Breach {
            witness: Some(witness(model, shortest)),
            deciders: rules[1].into_iter().collect(),
            others: found.iter().filter_map(|(rules, _)| rules[1]).collect(),
            ..Breach::new(format!("`{name}` cuts here, and this spec does not"))
        }),
        None if is_open => {
            Some(unproved(&format!("a cut of `{name}` may be lost, though no text was found")))
        }
        None => survey.disputes().first().map(|dispute| {
            let chars = dispute.chars.iter().map(|chars| chars.start().to_string());
            let sample = chars.chain(dispute.phrases.iter().cloned()).next().unwrap_or_default();
            unproved(&format!("`{name}` cuts `{}` into other tokens", spell(sample.as_bytes())))
        }),
    }
}

fn is_a_function(automaton: &Automaton) -> bool {
    automaton.diagram.nodes().iter().all(|node| !matches!(node, Node::Leaf(matches) if matches.len() != 1))
}

/// A text for each goal that one was found for, and whether any was neither reached nor ruled out.
fn search<'a>(survey: &'a Survey, accept: &dyn Fn(&Found) -> bool) -> (Vec<(&'a Rules, Found)>, bool) {
    let (mut found, mut open) = (Vec::new(), Vec::new());
    for goal in survey.goals() {
        match survey.search_briefly(goal, accept) {
            Search::Found(text) => found.push((goal, text)),
            Search::GaveUp => open.push(goal),
            Search::Impossible => {}
        }
    }
    if found.is_empty() {
        let mut long = open.iter().take(LONG_SEARCHES);
        found.extend(long.find_map(|&goal| Some((goal, survey.search(goal, accept).found()?))));
    }
    (found, !open.is_empty())
}

fn loses_a_cut(other: &Model, model: &Model, text: &[u8]) -> bool {
    let [wanted, made] = [other, model].map(|model| {
        let interpreter = Interpreter::new(model, text, Paragraphs::Blank);
        Vec::from_iter(interpreter.sentences(&interpreter.decisions()).iter().map(|(range, _)| range.end))
    });
    wanted.iter().any(|end| !made.contains(end))
}

fn witness(model: &Model, Found { text, mark, .. }: &Found) -> Witness {
    let interpreter = Interpreter::new(model, text, Paragraphs::Blank);
    let earlier =
        interpreter.decisions().into_iter().rfind(|it| interpreter.tokens[it.token].range.start < mark.start);
    let state = earlier.map(|it| it.used.next).unwrap_or_default();
    Witness {
        state,
        state_name: model.states[state.index()].name.clone(),
        text: text.clone(),
        mark: mark.clone(),
    }
}
