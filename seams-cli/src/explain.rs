//! Describes what the interpreter does at each seam of a text.

use seams::Paragraphs;
use seams_spec::Spec;
use seams_spec::interpreter::{Decision, Interpreter};
use seams_spec::model::{PatternId, Rule, Side, StateId};
use seams_spec::witness::spell;

use crate::wording;

/// How many tokens are shown on each side of a mark.
const SHOWN: usize = 6;

pub(crate) struct Explanation<'a> {
    spec: &'a Spec,
    text: &'a [u8],
    interpreter: Interpreter<'a>,
    decisions: Vec<Decision>,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(spec: &'a Spec, text: &'a [u8], paragraphs: Paragraphs) -> Self {
        let interpreter = Interpreter::new(&spec.model, text, paragraphs);
        Self { spec, text, decisions: interpreter.decisions(), interpreter }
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
        let on = |side| self.kinds(|kind| interpreter.holds(kind, used.pair, token, side));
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

    fn kinds(&self, holds: impl Fn(PatternId) -> bool) -> String {
        let holding = self.spec.model.kinds.iter().filter(|&&(_, kind)| holds(kind));
        let names: Vec<&str> = holding.map(|(name, _)| name.as_str()).collect();
        if names.is_empty() { "(no kind)".into() } else { names.join(", ") }
    }

    fn state(&self, state: StateId) -> &str {
        &self.spec.model.states[state.index()].name
    }

    fn result(&self) -> String {
        let sentences = self.interpreter.sentences(&self.decisions);
        let (seams, made) =
            (wording::count(self.decisions.len(), "seam"), wording::count(sentences.len(), "sentence"));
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

/// What a rule asks of its seam, as it was written.
fn conditions(rule: &Rule) -> String {
    let keys = [("before", rule.before.as_ref()), ("mark", Some(&rule.mark)), ("after", rule.after.as_ref())];
    let written = keys.into_iter().filter_map(|(key, condition)| {
        let words: Vec<&str> = condition?.text.value.split_ascii_whitespace().collect();
        Some(format!("{key} `{}`", words.join(" ").replace(char::is_control, "\u{FFFD}")))
    });
    written.collect::<Vec<_>>().join(", ")
}
