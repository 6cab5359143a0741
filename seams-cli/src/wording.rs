//! How `explain`, `diff` and `check` speak of rules, seams and numbers.

use std::ops::Range;

use seams::Action;
use seams_spec::Spec;
use seams_spec::model::Rule;
use seams_spec::witness::spell;

/// A rule's name, file and line.
pub(crate) fn rule(spec: &Spec, rule: &Rule) -> String {
    let source = &spec.sources[rule.name.span.source.index()];
    let (line, _) = source.place(rule.name.span.start);
    format!("`{}` at {}:{line}", rule.name.value, source.name.replace(char::is_control, "\u{FFFD}"))
}

/// An action as a rule's `then` spells it.
pub(crate) fn action(action: Action) -> &'static str {
    match action {
        Action::Split => "split",
        Action::SplitBefore => "split-before",
        _ => "continue",
    }
}

/// What a seam does to the sentence and to the state, in the words of a spec.
pub(crate) fn outcome(action: Action, state: &str, next: &str) -> String {
    let action = self::action(action);
    if next == state { action.into() } else { format!("{action}, next {next}") }
}

/// `text[shown]` on one line, with the mark between `⟦` and `⟧`.
pub(crate) fn seam(text: &[u8], shown: Range<usize>, mark: Range<usize>) -> String {
    let [before, inside, after] =
        [shown.start..mark.start, mark.clone(), mark.end..shown.end].map(|part| spell(&text[part]));
    let cut_short = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{before}⟦{inside}⟧{after}{}", cut_short(shown.start > 0), cut_short(shown.end < text.len()))
}

/// `1 seam`, `2 seams`.
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    match grouped(number) {
        one if one == "1" => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// A number with commas.
pub(crate) fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
