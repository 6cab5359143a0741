//! Describes what the interpreter does at each seam of a text.

use std::collections::BTreeSet;

use seams::Paragraphs;
use seams_spec::Spec;
use seams_spec::interpreter::{Decision, Interpreter};
use seams_spec::model::{Condition, Model, PatternId, Rule, Side, StateId};
use seams_spec::witness::spell;

use crate::wording;

/// How many tokens are shown on each side of a mark.
const SHOWN: usize = 6;

pub(crate) struct Explanation<'a> {
    spec: &'a Spec,
    text: &'a [u8],
    interpreter: Interpreter<'a>,
    decisions: Vec<Decision>,
    kinds_before: Vec<(&'a str, PatternId)>,
    kinds_after: Vec<(&'a str, PatternId)>,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(spec: &'a Spec, text: &'a [u8], paragraphs: Paragraphs) -> Self {
        let interpreter = Interpreter::new(&spec.model, text, paragraphs);
        let [kinds_before, kinds_after] =
            [Side::Before, Side::After].map(|side| kinds_for(&spec.model, side));
        Self { spec, text, decisions: interpreter.decisions(), interpreter, kinds_before, kinds_after }
    }

    /// A block of lines for each seam, and then one for the sentences that they make.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = String> {
        self.decisions
            .iter()
            .map(|decision| self.seam(decision))
            .chain(std::iter::once_with(|| self.result()))
    }

    fn seam(&self, &Decision { token, rule, used }: &Decision) -> String {
        let (interpreter, rule) = (&self.interpreter, &self.spec.model.rules[rule.index()]);
        let on = |side| self.kinds(side, |kind| interpreter.holds(kind, used.pair, token, side));
        let (state, next) = (self.state(used.state), self.state(used.next));
        let rows = [
            ("state", state.into()),
            ("before", on(Side::Before)),
            ("after", on(Side::After)),
            ("rule", wording::rule(self.spec, rule)),
            ("asks", conditions(rule)),
            ("then", wording::outcome(rule.action, state, next)),
        ];
        let rows = rows.map(|(label, value)| format!("  {label:<7} {value}\n"));
        format!("{}\n{}\n", self.excerpt(token), rows.concat())
    }

    fn excerpt(&self, mark: usize) -> String {
        let tokens = &self.interpreter.tokens;
        let start = if mark > SHOWN { tokens[mark - SHOWN].range.start } else { 0 };
        let end = tokens.get(mark + SHOWN).map_or(self.text.len(), |token| token.range.end);
        wording::seam(self.text, start..end, tokens[mark].range.clone())
    }

    fn kinds(&self, side: Side, holds: impl Fn(PatternId) -> bool) -> String {
        let kinds = if side == Side::Before { &self.kinds_before } else { &self.kinds_after };
        let names: Vec<&str> =
            kinds.iter().filter(|&&(_, kind)| holds(kind)).map(|&(name, _)| name).collect();
        if names.is_empty() { "(no kind)".into() } else { names.join(", ") }
    }

    fn state(&self, state: StateId) -> &str {
        &self.spec.model.states[state.index()].name
    }

    fn result(&self) -> String {
        let sentences = self.interpreter.sentences(&self.decisions);
        let (seams, made) =
            (wording::counted(self.decisions.len(), "seam"), wording::counted(sentences.len(), "sentence"));
        let mut lines = vec![format!("{seams}, {made}\n")];
        for (index, (range, dialog)) in sentences.into_iter().enumerate() {
            lines.push(format!("{:>3}  {}\n", index + 1, spell(&self.text[range])));
            lines.extend(dialog.into_iter().map(|(span, pair)| {
                let pair = &self.spec.model.pairs[pair.index()].name.value;
                format!("       {pair}: {}\n", spell(&self.text[span]))
            }));
        }
        lines.concat()
    }
}

/// The kinds that rules read on `side`, and those that none uses yet. The rest would only mislead:
/// one that was written for the other side can hold here too, and mean nothing.
fn kinds_for(model: &Model, side: Side) -> Vec<(&str, PatternId)> {
    let here = parts_of(model, model.rules.iter().filter_map(|rule| rule.condition(side)));
    let conditions =
        model.rules.iter().flat_map(|rule| rule.before.iter().chain(&rule.after).chain([&rule.mark]));
    let anywhere = parts_of(model, conditions.chain([&model.marks]));
    let kinds = model.kinds.iter().filter(|(_, kind)| here.contains(kind) || !anywhere.contains(kind));
    kinds.map(|(name, kind)| (name.as_str(), *kind)).collect()
}

fn parts_of<'a>(model: &Model, conditions: impl Iterator<Item = &'a Condition>) -> BTreeSet<PatternId> {
    let (mut waiting, mut parts): (Vec<_>, _) = (conditions.map(|it| it.pattern).collect(), BTreeSet::new());
    while let Some(pattern) = waiting.pop() {
        if parts.insert(pattern) {
            waiting.extend(model.patterns[pattern.index()].parts());
        }
    }
    parts
}

/// What a rule asks of its seam, as it was written.
fn conditions(rule: &Rule) -> String {
    let keys = [("before", rule.before.as_ref()), ("mark", Some(&rule.mark)), ("after", rule.after.as_ref())];
    let written = keys.into_iter().filter_map(|(key, condition)| {
        let words: Vec<&str> = condition?.text.value.split_ascii_whitespace().collect();
        Some(format!("{key} `{}`", words.join(" ").replace(char::is_control, "\u{FFFD}")))
    });
    written.collect::<Vec<_>>().join(", ")
}
