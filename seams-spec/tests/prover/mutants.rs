//! The proof can fail: each rule of each built-in spec is missed if deleted, and seen if repeated.

use std::collections::BTreeMap;

use seams_spec::Spec;
use seams_spec::fault::Code;
use toml::de::DeTable;

use crate::oracle::{confirm_cures, confirm_witnesses, rules_at, with_code};
use crate::{analyse, small_with};

fn each_deletion_is_a_gap(name: &str) {
    let spec = Spec::load(name).unwrap();
    for rule in spec.model.rules.iter().map(|rule| &rule.name.value) {
        let text = format!("format = 1\nextends = '{name}'\nremove.rules = '{rule}'");
        let analysis = analyse(&text);
        assert_ne!(with_code(&analysis, Code::Gap).count(), 0, "nothing misses `{rule}`");
        confirm_witnesses(&analysis);
        for gap in with_code(&analysis, Code::Gap) {
            assert_eq!(rules_at(&spec.model, gap.witness.as_ref().unwrap()), [rule]);
        }
        assert!(confirm_cures(&text, &analysis), "no cure for the lack of `{rule}`");
    }
}

fn each_repeat_is_an_overlap(name: &str) {
    let spec = Spec::load(name).unwrap();
    let written = rules_as_written(&spec);
    for rule in spec.model.rules.iter().map(|rule| &rule.name.value) {
        let keys: String = written[rule].iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        let analysis = analyse(&format!("format = 1\nextends = '{name}'\n[[rule]]\nname = 'again'\n{keys}"));
        let [fault] = &analysis.faults.list[..] else { panic!("`{rule}` gives{:?}", analysis.faults) };
        assert_eq!(fault.code, Code::Overlap);
        assert_eq!(
            rules_at(analysis.model.as_ref().unwrap(), fault.witness.as_ref().unwrap()),
            [rule, "again"]
        );
    }
}

/// The TOML of each key of each rule but its name, with amendments applied.
fn rules_as_written(spec: &Spec) -> BTreeMap<String, BTreeMap<String, &str>> {
    let mut rules: BTreeMap<String, BTreeMap<String, &str>> = BTreeMap::new();
    for source in spec.sources.iter().rev() {
        let document = DeTable::parse(&source.text).unwrap().into_inner();
        for rule in document.get("rule").and_then(|rules| rules.get_ref().as_array()).into_iter().flatten() {
            let keys = rule.get_ref().as_table().unwrap().iter();
            let mut keys: BTreeMap<String, &str> =
                keys.map(|(key, value)| (key.get_ref().to_string(), &source.text[value.span()])).collect();
            let known =
                rules.entry(keys.remove("name").unwrap().trim_matches(['"', '\'']).into()).or_default();
            if keys.remove("amend") != Some("true") {
                known.clear();
            }
            known.extend(keys);
        }
    }
    rules
}

macro_rules! for_each_built_in {
    ($($module:ident $name:literal)*) => {
        $(mod $module {
            #[test]
            fn deleting_a_rule_leaves_a_gap() {
                super::each_deletion_is_a_gap($name);
            }

            #[test]
            fn repeating_a_rule_makes_an_overlap() {
                super::each_repeat_is_an_overlap($name);
            }
        })*

        #[test]
        fn no_built_in_spec_is_left_out() {
            assert_eq!(seams_spec::source::BUILT_IN.map(|(name, _)| name), [$($name),*]);
        }
    };
}

for_each_built_in! { classic "classic" english "english" english_fine "english-fine" }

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
