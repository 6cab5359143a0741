//! Writes an explanation for people to read.

use std::iter;

use super::explanation::{Asks, Explanation, Seam};
use crate::wording::{self, counted, inert, spell};

impl Explanation<'_> {
    /// A block of lines for each seam, and then one for the sentences that they make.
    pub fn blocks(&self) -> impl Iterator<Item = String> {
        self.seams().map(|it| seam(&it)).chain(iter::once_with(|| result(self))).map(|block| inert(&block))
    }

    /// Its seams and sentences as JSON.
    pub fn to_json(&self) -> String {
        wording::json(self)
    }
}

fn seam(seam: &Seam<'_>) -> String {
    let kinds = |names: &[&str]| if names.is_empty() { "(no kind)".into() } else { names.join(", ") };
    let rows = [
        ("state", seam.state.into()),
        ("before", kinds(&seam.before)),
        ("after", kinds(&seam.after)),
        ("rule", seam.rule.to_string()),
        ("asks", asks(&seam.asks)),
        ("over", seam.overrides.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n          ")),
        ("then", wording::outcome(seam.action, seam.state, seam.next)),
    ];
    let rows = rows.iter().filter(|(_, value)| !value.is_empty());
    format!(
        "{}\n{}\n",
        seam.excerpt,
        rows.map(|(label, value)| format!("  {label:<7} {value}\n")).collect::<String>()
    )
}

fn asks(Asks { before, mark, after }: &Asks) -> String {
    let keys = [("before", before.as_ref()), ("mark", Some(mark)), ("after", after.as_ref())];
    let written = keys.into_iter().filter_map(|(key, words)| Some(format!("{key} `{}`", words?)));
    written.collect::<Vec<_>>().join(", ")
}

fn result(explanation: &Explanation<'_>) -> String {
    let (sentences, text) = (explanation.sentences(), explanation.text);
    let (seams, made) = (counted(explanation.decisions.len(), "seam"), counted(sentences.len(), "sentence"));
    let mut lines = vec![format!("{seams}, {made}\n")];
    for (number, sentence) in (1..).zip(sentences) {
        lines.push(format!("{number:>3}  {}\n", spell(&text[sentence.start..sentence.end])));
        let spans = sentence.dialog.iter();
        lines.extend(
            spans.map(|span| format!("       {}: {}\n", span.pair, spell(&text[span.start..span.end]))),
        );
    }
    lines.concat()
}
