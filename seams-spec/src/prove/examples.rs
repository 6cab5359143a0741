//! Checks that each rule has an example, and that each example gives what it says through it.

use std::collections::BTreeSet;

use seams_runtime::Paragraphs;

use super::cells::{Prover, some_of};
use crate::diagram::Exploded;
use crate::fault::{Code, Fault, record};
use crate::interpreter::Interpreter;
use crate::model::{Model, Rule, RuleId};
use crate::source::Text;
use crate::witness::spell;

/// The interpreter is slow, and an example is for reading.
const MAX_EXAMPLE: usize = 1000;
const MAX_IN_ALL: usize = 100_000;

/// The most steps of the interpreter over all the examples.
const MAX_STEPS: usize = 40_000_000;

/// `alone` has the inherited layers whose examples are run on themselves.
pub(super) fn prove(prover: &Prover<'_>, alone: &[Model], run: bool) -> Vec<Fault> {
    let (mut faults, mut bytes, mut steps) = (Vec::new(), 0, MAX_STEPS);
    for id in rule_ids(prover.model).filter(|id| prover.model.rules[id.index()].examples.is_empty()) {
        record(&mut faults, || no_example(prover, id));
    }
    for (model, id, example) in to_run(prover.model, alone).filter(|_| run) {
        bytes += example.value.len().max(1);
        let checked = if example.value.len() > MAX_EXAMPLE || bytes > MAX_IN_ALL {
            Err(format!("an example may have at most {MAX_EXAMPLE} bytes, and all of them {MAX_IN_ALL}"))
        } else {
            check(model, id, example, &mut steps)
                .map_err(|Exploded| "the examples take too long to run".into())
        };
        match checked {
            Ok(fault) => fault.into_iter().for_each(|fault| record(&mut faults, || fault)),
            Err(message) => {
                let fault = Fault::new(Code::Limit, message).at(example.span, "this passes the limit");
                faults.push(fault.cure("give fewer or shorter examples"));
                break;
            }
        }
    }
    faults
}

fn rule_ids(model: &Model) -> impl Iterator<Item = RuleId> + use<> {
    (0..model.rules.len()).map(RuleId::new)
}

/// Each example, with the spec that it is run on. In format 2 that is its own file's, where that
/// file makes a spec; the inherited built-in specs have passed theirs.
fn to_run<'a>(whole: &'a Model, alone: &'a [Model]) -> impl Iterator<Item = (&'a Model, RuleId, &'a Text)> {
    let examples = |model: &'a Model| {
        rule_ids(model)
            .flat_map(move |id| model.rules[id.index()].examples.iter().map(move |it| (model, id, it)))
    };
    let has_no_spec = |source| !whole.layers.is_built_in(source) && alone.iter().all(|it| it.top != source);
    let is_shown = |model: &Model, id: RuleId| model.rules[id.index()].is_shown;
    let in_whole =
        examples(whole).filter(move |&(model, id, it)| is_shown(model, id) || has_no_spec(it.span.source));
    in_whole.chain(alone.iter().flat_map(examples).filter(move |&(model, id, _)| is_shown(model, id)))
}

fn no_example(prover: &Prover<'_>, id: RuleId) -> Fault {
    let name = &prover.model.rules[id.index()].name;
    let fault = Fault::new(Code::Example, format!("`{}` has no example", name.value)).at(name.span, "");
    let firing =
        prover.cells.iter().find(|cell| cell.matches.binary_search_by_key(&id, |it| it.rule).is_ok());
    let fault = Fault { witness: firing.map(|cell| prover.witness(cell)), ..fault };
    fault.cure("add `examples = [\"…\"]`, with `|` where each later sentence starts")
}

fn check(model: &Model, id: RuleId, example: &Text, steps: &mut usize) -> Result<Option<Fault>, Exploded> {
    let rule = &model.rules[id.index()];
    let (text, marked) = unmark(&example.value);
    let interpreter = Interpreter::new(model, text.as_bytes(), Paragraphs::Blank);
    let decisions = interpreter.decisions_within(steps)?;
    let sentences: Vec<_> = interpreter.sentences(&decisions).into_iter().map(|(range, _)| range).collect();
    let as_said = marked.len() == sentences.len().saturating_sub(1)
        && sentences.windows(2).zip(&marked).all(|(two, at)| (two[0].end..=two[1].start).contains(at));
    let fault = if !as_said {
        let mut shown = text.clone();
        sentences.iter().skip(1).rev().for_each(|sentence| shown.insert(sentence.start, '|'));
        let fault = Fault::new(
            Code::Example,
            format!("an example of `{}` does not split as it says", rule.name.value),
        );
        fault.note(format!("it gives `{}`", spell(shown.as_bytes())))
    } else if decisions.iter().all(|decision| decision.rule != id) {
        Fault::new(Code::Example, format!("an example of `{}` does not use that rule", rule.name.value))
    } else {
        return Ok(None);
    };
    let mut seen = BTreeSet::new();
    let fired = decisions.iter().filter(|decision| seen.insert(decision.rule));
    let names = some_of(fired.map(|decision| format!("`{}`", model.rules[decision.rule.index()].name.value)));
    let note =
        if names.is_empty() { "it has no seam".into() } else { format!("its seams are decided by {names}") };
    Ok(Some(fault.at(example.span, "").note(note).cure(cure(model, rule, example))))
}

fn cure(model: &Model, rule: &Rule, example: &Text) -> String {
    if example.span.source == model.top {
        return "mend the example or the rules; `seams explain` shows each seam".into();
    }
    let name = &rule.name.value;
    format!(
        "if the change is meant, give the rule new examples:\n[[rule]]\nname = \"{name}\"\namend = true\nexamples = […]"
    )
}

impl Rule {
    /// The texts of its examples, less the `|` at each split.
    pub fn example_texts(&self) -> impl Iterator<Item = String> {
        self.examples.iter().map(|example| unmark(&example.value).0)
    }
}

/// The text of an example, and the offset of each `|` that was in it. `||` is a plain `|`.
fn unmark(example: &str) -> (String, Vec<usize>) {
    let (mut text, mut marked) = (String::new(), Vec::new());
    let mut chars = example.chars().peekable();
    while let Some(char) = chars.next() {
        if char == '|' && chars.next_if_eq(&'|').is_none() {
            marked.push(text.len());
        } else {
            text.push(char);
        }
    }
    (text, marked)
}
