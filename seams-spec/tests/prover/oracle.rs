//! Checks what the automata claim against the interpreter, which shares nothing with them.

use seams_runtime::Paragraphs;
use seams_spec::Analysis;
use seams_spec::fault::{Code, Fault};
use seams_spec::interpreter::Interpreter;
use seams_spec::model::Model;
use seams_spec::witness::Witness;

/// The names of the rules that match at a witness's mark.
pub(crate) fn rules_at<'a>(model: &'a Model, witness: &Witness) -> Vec<&'a str> {
    let text = Interpreter::new(model, &witness.text, Paragraphs::Blank);
    let mark = text.tokens.iter().position(|token| token.range == witness.mark);
    let mark = mark.filter(|&mark| text.is_mark(mark)).unwrap_or_else(|| panic!("{witness} has no mark"));
    text.rules_at(witness.state, mark).map(|it| model.rules[it.rule.index()].name.value.as_str()).collect()
}

pub(crate) fn with_code(analysis: &Analysis, code: Code) -> impl Iterator<Item = &Fault> {
    analysis.faults.list.iter().filter(move |fault| fault.code == code)
}

/// No rule matches at the witness of a gap, and those that an overlap names match at its own.
pub(crate) fn confirm_witnesses(analysis: &Analysis) {
    let Some(model) = &analysis.model else { return };
    for fault in with_code(analysis, Code::Gap) {
        assert_eq!(rules_at(model, fault.witness.as_ref().unwrap()), [""; 0], "{}", analysis.faults);
    }
    for fault in with_code(analysis, Code::Overlap) {
        let rules = rules_at(model, fault.witness.as_ref().unwrap());
        let named = rules.iter().filter(|rule| fault.message.contains(&format!("`{rule}`")));
        assert!(named.count() >= 2, "{rules:?} for {}", analysis.faults);
    }
}

/// With the rule that each gap's cure suggests, `text` has no gap, and none of those overlaps.
///
/// Gives whether there was such a rule for each gap, so that this could be checked.
pub(crate) fn confirm_cures(text: &str, analysis: &Analysis) -> bool {
    let gaps: Vec<&Fault> = with_code(analysis, Code::Gap).collect();
    let rules = gaps.iter().enumerate().map(|(index, gap)| {
        let (_, keys) = gap.cure.as_ref()?.split_once('\n').filter(|_| gap.notes.is_empty())?;
        Some(format!("\n[[rule]]\nname = 'cure-{index}'\nthen = 'continue'\n{keys}\n"))
    });
    let Some(rules) = rules.collect::<Option<String>>() else { return false };
    let cured = crate::analyse(&format!("{text}{rules}"));
    if with_code(&cured, Code::Limit).next().is_some() {
        return false;
    }
    let model = cured.model.as_ref().unwrap_or_else(|| panic!("{}", cured.faults));
    for (index, gap) in gaps.iter().enumerate() {
        assert_eq!(rules_at(model, gap.witness.as_ref().unwrap()), [format!("cure-{index}")], "{rules}");
    }
    let is_wrong = |fault: &Fault| match fault.code {
        Code::Overlap | Code::DeadRule => fault.message.contains("`cure-"),
        code => code == Code::Gap,
    };
    assert!(!cured.faults.list.iter().any(is_wrong), "{rules}{}", cured.faults);
    true
}
