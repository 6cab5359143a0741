//! Checks that each rule has an example, and that each example gives what it says.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use seams_runtime::Paragraphs;

use super::blame;
use super::cells::{Prover, some_of};
use crate::diagram::Exploded;
use crate::fault::{Code, Fault, record};
use crate::interpreter::{Decision, Interpreter};
use crate::model::{Action, Claim, Example, Model, RuleId, StateId, unmark};
use crate::source::SourceId;
use crate::witness::spell;

/// The interpreter is slow, and an example is for reading.
const MAX_EXAMPLE: usize = 1000;
const MAX_IN_ALL: usize = 100_000;

/// The most steps of the interpreter over all the examples.
const MAX_STEPS: usize = 40_000_000;

pub(super) fn missing(prover: &Prover<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (index, _) in prover.model.rules.iter().enumerate().filter(|(_, rule)| rule.examples.is_empty()) {
        record(&mut faults, || no_example(prover, RuleId::new(index)));
    }
    faults
}

fn no_example(prover: &Prover<'_>, id: RuleId) -> Fault {
    let name = &prover.model.rules[id.index()].name;
    let fault = Fault::new(Code::Example, format!("`{}` has no example", name.value)).at(name.span, "");
    let firing =
        prover.cells.iter().find(|cell| cell.matches.binary_search_by_key(&id, |it| it.rule).is_ok());
    let fault = Fault { witness: firing.map(|cell| prover.witness(cell)), ..fault };
    fault.cure("add `examples = [\"…\"]`, with `|` where each later sentence starts")
}

/// The examples of the author's files that keep the spec from being used.
///
/// A stored spec may have a rule whose example a later layer changes, or a later release. That is left
/// to [`others`], as long as the example is true of its own file.
pub(super) fn own(model: &Model, alone: &dyn Fn(SourceId) -> Option<Model>) -> Vec<Fault> {
    let examples = || promised(model).filter(|it| model.is_own(it.text.span));
    let mut bytes = 0;
    let too_long = examples().map(|it| &it.text).find(|text| {
        bytes += text.value.len().max(1);
        text.value.len() > MAX_EXAMPLE || bytes > MAX_IN_ALL
    });
    if let Some(text) = too_long {
        let message =
            format!("an example may have at most {MAX_EXAMPLE} bytes, and all of them {MAX_IN_ALL}");
        return vec![too_much(message).at(text.span, "this passes the limit")];
    }
    let mut layers = BTreeMap::new();
    check_each(examples(), |example, steps| {
        let (run, file) = (Run::new(model, example, steps)?, example.text.span.source);
        let Some(fault) = run.fault() else { return Ok(None) };
        let holds_alone = file != model.top
            && match layers.entry(file).or_insert_with(|| alone(file)) {
                Some(alone) => Run::new(alone, example, steps)?.is_as_said(),
                None => false,
            };
        Ok((example.rule.is_none() || !holds_alone && !run.meets_a_newer_rule()).then_some(fault))
    })
}

/// Each example that fails, of any layer, unless it is among `faults` already.
pub(super) fn others(model: &Model, faults: &[Fault]) -> Vec<Fault> {
    let reported: BTreeSet<_> = faults.iter().flat_map(|fault| &fault.labels).map(|(span, _)| span).collect();
    let examples = promised(model).filter(|it| !reported.contains(&it.text.span));
    check_each(examples, |example, steps| Ok(Run::new(model, example, steps)?.fault()))
}

fn promised(model: &Model) -> impl Iterator<Item = &Example> {
    model.examples.iter().filter(|example| example.waiver.is_none())
}

fn check_each<'a>(
    examples: impl Iterator<Item = &'a Example>,
    mut check: impl FnMut(&'a Example, &mut usize) -> Result<Option<Fault>, Exploded>,
) -> Vec<Fault> {
    let (mut faults, mut steps) = (Vec::new(), MAX_STEPS);
    for example in examples {
        let Ok(fault) = check(example, &mut steps) else {
            let fault = too_much("the examples take too long to run".into());
            faults.push(fault.at(example.text.span, "this passes the limit"));
            break;
        };
        fault.into_iter().for_each(|fault| record(&mut faults, || fault));
    }
    faults
}

fn too_much(message: String) -> Fault {
    Fault::new(Code::Limit, message).cure("give fewer or shorter examples")
}

/// An example, as the interpreter decides it.
struct Run<'a> {
    model: &'a Model,
    example: &'a Example,
    text: String,
    /// Where the example says that later sentences start.
    marked: Vec<usize>,
    interpreter: Interpreter<'a>,
    decisions: Vec<Decision>,
}

impl<'a> Run<'a> {
    fn new(model: &'a Model, example: &'a Example, steps: &mut usize) -> Result<Self, Exploded> {
        let (text, marked) = unmark(&example.text.value);
        let interpreter = Interpreter::new(model, text.as_bytes(), Paragraphs::Blank);
        let decisions = interpreter.decisions_within(steps)?;
        Ok(Self { model, example, text, marked, interpreter, decisions })
    }

    fn is_as_said(&self) -> bool {
        self.gives_its_cuts(&self.decisions) || self.gives_its_cuts(&self.less_the_waived())
    }

    fn gives_its_cuts(&self, decisions: &[Decision]) -> bool {
        let sentences = self.interpreter.sentences(decisions);
        self.marked.len() == sentences.len().saturating_sub(1)
            && sentences
                .windows(2)
                .zip(&self.marked)
                .all(|(two, at)| (two[0].0.end..=two[1].0.start).contains(at))
    }

    /// To waive a law that keeps some seams whole is to waive what examples say of those seams.
    fn less_the_waived(&self) -> Vec<Decision> {
        let is_waived = |it: &Decision| {
            self.model.laws.iter().filter(|law| law.waiver.is_some()).any(|law| {
                matches!(&law.claim, Claim::Outcome(outcome) if outcome.action == Some(Action::Continue))
                    && self.interpreter.law_matches(law, it.used.state, it.token)
            })
        };
        self.decisions.iter().copied().filter(|it| self.is_said_to_cut(it) || !is_waived(it)).collect()
    }

    /// Whether the example has a `|` at a seam, whitespace aside.
    fn is_said_to_cut(&self, decision: &Decision) -> bool {
        let tokens = &self.interpreter.tokens;
        let is_before = self.model.rules[decision.rule.index()].action == Action::SplitBefore;
        let Range { start, end } = tokens[decision.token].range.clone();
        let start = if is_before { tokens[decision.token.saturating_sub(1)].range.start } else { start + 1 };
        let end = self.text.len() - self.text[end..].trim_start().len();
        self.marked.iter().any(|at| (start..=end).contains(at))
    }

    /// Whether it has a mark that a release brought, which the author's rules leave to the built-in ones.
    fn meets_a_newer_rule(&self) -> bool {
        let rule = |it: &Decision| &self.model.rules[it.rule.index()];
        let is_newer = |it: &Decision| rule(it).since.is_some();
        let mut inherited = self.decisions.iter().filter(|it| !self.model.is_own(rule(it).name.span));
        inherited.any(|it| self.interpreter.matching(StateId::NARRATIVE, it.token).iter().any(is_newer))
    }

    fn fault(&self) -> Option<Fault> {
        let Self { model, example: Example { text, rule, .. }, .. } = *self;
        let subject =
            rule.as_ref().map_or("an example".into(), |rule| format!("an example of `{}`", rule.value));
        let is_its_rule =
            |it: &Decision| Some(model.rules[it.rule.index()].name.span) == rule.as_ref().map(|it| it.span);
        let is_inherited = text.span.source != model.top;
        let (fault, suspects) = if !self.is_as_said() {
            let fault = Fault::new(Code::Example, format!("{subject} does not split as it says"));
            let suspects = if is_inherited { self.suspects() } else { vec![] };
            (fault.note(format!("it gives `{}`", spell(self.result().as_bytes()))), suspects)
        } else if rule.is_some() && !is_inherited && !self.decisions.iter().any(is_its_rule) {
            (Fault::new(Code::Example, format!("{subject} does not use that rule")), vec![])
        } else {
            return None;
        };
        let cure = if is_inherited {
            format!("mend the change or, if it is meant, write {}", blame::waiver(self.example.name()))
        } else {
            "mend the example or the rules; `seams explain` shows each seam".into()
        };
        Some(blame::place(
            model,
            fault.note(self.deciders()).cure(cure),
            (text.span, String::new()),
            suspects,
        ))
    }

    fn suspects(&self) -> Vec<blame::Label> {
        let file = self.example.text.span.source;
        let is_later = |rule: &RuleId| self.model.rules[rule.index()].name.span.source != file;
        let rules: Vec<RuleId> = self.decisions.iter().map(|it| it.rule).filter(is_later).collect();
        blame::suspects(self.model, &rules, self.text.as_bytes())
    }

    /// The text, with a `|` at each cut that is made.
    fn result(&self) -> String {
        let mut shown = self.text.clone();
        let sentences = self.interpreter.sentences(&self.decisions);
        sentences.iter().skip(1).rev().for_each(|(sentence, _)| shown.insert(sentence.start, '|'));
        shown
    }

    fn deciders(&self) -> String {
        let mut seen = BTreeSet::new();
        let fired = self.decisions.iter().filter(|decision| seen.insert(decision.rule));
        let names = some_of(fired.map(|it| format!("`{}`", self.model.rules[it.rule.index()].name.value)));
        if names.is_empty() { "it has no seam".into() } else { format!("its seams are decided by {names}") }
    }
}
