//! The proof can fail: each rule of a spec with no overrides is missed if deleted, and seen if repeated.

use seams_spec::Spec;
use seams_spec::fault::Code;
use toml::de::DeTable;

use crate::oracle::{confirm_cures, confirm_witnesses, rules_at, with_code};
use crate::{analyse, small_with};

/// `classic` has no overrides, so each of its rules alone decides its seams. So do those of format 1.
const PLAIN: [(u8, &str); 2] = [(2, "classic"), (1, "english")];

fn extending(format: u8, name: &str) -> (String, Spec) {
    let text = format!("format = {format}\nextends = '{name}'\n");
    let spec = Spec::parse("mine.toml", &text).unwrap();
    (text, spec)
}

#[test]
fn deleting_a_rule_leaves_a_gap() {
    for (head, spec) in PLAIN.map(|(format, name)| extending(format, name)) {
        for rule in spec.model.rules.iter().map(|rule| &rule.name.value) {
            let text = format!("{head}remove.rules = '{rule}'");
            let analysis = analyse(&text);
            assert_ne!(with_code(&analysis, Code::Gap).count(), 0, "nothing misses `{rule}`");
            confirm_witnesses(&analysis);
            for gap in with_code(&analysis, Code::Gap) {
                assert_eq!(rules_at(&spec.model, gap.witness.as_ref().unwrap()), [rule]);
            }
            assert!(confirm_cures(&text, &analysis), "no cure for the lack of `{rule}`");
        }
    }
}

#[test]
fn repeating_a_rule_makes_an_overlap() {
    for (head, spec) in PLAIN.map(|(format, name)| extending(format, name)) {
        for (rule, keys) in rules_as_written(&spec.sources[1].text) {
            let analysis = analyse(&format!("{head}[[rule]]\nname = 'again'\n{keys}"));
            let [fault] = &analysis.faults.list[..] else { panic!("`{rule}` gives{:?}", analysis.faults) };
            assert_eq!(fault.code, Code::Overlap);
            let witness = fault.witness.as_ref().unwrap();
            assert_eq!(rules_at(analysis.model.as_ref().unwrap(), witness), [&rule, "again"]);
        }
    }
}

/// The name of each rule, and the TOML of its other keys.
fn rules_as_written(text: &str) -> Vec<(String, String)> {
    let document = DeTable::parse(text).unwrap().into_inner();
    let rules = document["rule"].get_ref().as_array().unwrap().iter().map(|rule| {
        let rule = rule.get_ref().as_table().unwrap();
        let keys = rule.iter().filter(|(key, _)| key.get_ref() != "name");
        let keys = keys.map(|(key, value)| format!("{} = {}\n", key.get_ref(), &text[value.span()]));
        (rule["name"].get_ref().as_str().unwrap().into(), keys.collect())
    });
    rules.collect()
}

/// Two sets of symbols that share only U+1F0A1, the ace of spades.
#[test]
fn an_overlap_on_one_rare_character_is_found() {
    let rule = |name: &str, after: &str| {
        format!("[[rule]]\nname = '{name}'\nin = 'any'\nmark = '[;]'\nafter = '{after}'\nthen = 'continue'\n")
    };
    let (low, high) = (r"[\x{0}-\x{1F0A1}]", r"[\x{1F0A1}-\x{10FFFF}]");
    let rules = [rule("low", low), rule("high", high), rule("rest", &format!("!{low} & !{high}"))].concat();
    let fenced = "[[rule]]\nname = 'inside'\namend = true\nmark = '!close & !paragraph & ![;]'";
    let analysis = analyse(&small_with(&format!("add.marks = '[;]'\n{rules}{fenced}")));
    confirm_witnesses(&analysis);
    let witnesses = with_code(&analysis, Code::Overlap).map(|fault| fault.witness.as_ref().unwrap().spelt());
    assert_eq!(witnesses.collect::<Vec<_>>(), ["⟦;⟧\u{1F0A1}"]);
}

#[test]
fn gaps_that_are_hard_to_word_or_to_show_have_true_witnesses_and_cures() {
    let amend = |rule: &str, keys: &str| format!("[[rule]]\nname = '{rule}'\namend = true\n{keys}\n");
    let cases = [
        // A mark of many characters, some of which a set must escape.
        r"add.marks = '[\p{Sk}\\\]\-&\x{200B}]'".to_owned(),
        // A condition that speaks of the pair, outside any pair.
        amend("open", "before = '!close'"),
        // A witness that starts with what would be a byte order mark.
        amend("stray-closer", r"before = '![\x{FEFF}]'"),
        // Conditions that need brackets to be joined or denied.
        amend("stop-within", r#"after = '!new-sentence & !("-""-") & (word | space | [,]{1,2})'"#),
        // Two holes in one table.
        amend("title", "after = 'new-sentence & space'") + &amend("stop-within", "before = '!edge'"),
    ];
    for changes in cases {
        let text = small_with(&changes);
        let analysis = analyse(&text);
        assert_ne!(with_code(&analysis, Code::Gap).count(), 0, "{changes}{}", analysis.faults);
        confirm_witnesses(&analysis);
        assert!(confirm_cures(&text, &analysis), "{changes}");
    }
}
