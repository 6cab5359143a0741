//! The check bites: no rule of `prose` or `english` can be deleted, turned round or widened unseen.
//!
//! With `--nocapture` it prints the share of the mutants that the laws alone catch.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use seams_spec::model::{Action, Rule};
use seams_spec::{Analysis, Spec};

/// `english` with one more built-in layer, to which the names of all its rules are open.
fn english_with(changes: &str) -> Analysis {
    let mut chain =
        vec![("mutant.toml (built in)".into(), format!("format = 2\nextends = 'english'\n{changes}"))];
    chain.extend(ENGLISH.chain().into_iter().map(|(name, text)| (name, with_public_rules(&text))));
    Analysis::from_chain(&chain).strictly()
}

static ENGLISH: LazyLock<Spec> = LazyLock::new(|| Spec::load("english").unwrap());

fn with_public_rules(text: &str) -> String {
    let names = ENGLISH.model.rules.iter().map(|rule| &rule.name.value);
    let names: Vec<_> = names.filter(|name| text.contains(&format!("[[rule]]\nname = \"{name}\""))).collect();
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("rules = ")).collect();
    lines.join("\n").replace("[public]", &format!("[public]\nrules = {names:?}"))
}

fn has_for(rule: &Rule) -> bool {
    let rest = &ENGLISH.sources[rule.name.span.source.index()].text[rule.name.span.end..];
    rest.lines().skip(1).take_while(|line| !line.is_empty()).any(|line| line.starts_with("for = "))
}

/// Each way to spoil a rule. Its examples stay in force.
fn mutants(rule: &Rule) -> Vec<String> {
    let name = &rule.name.value;
    let amended = |keys: &str| format!("rule = [{{ name = '{name}', amend = true, {keys} }}]");
    let flipped = if rule.action == Action::Continue { "then = 'split'" } else { "then = 'continue'" };
    let dropped =
        [rule.before.as_ref().map(|_| "before = 'any'"), rule.after.as_ref().map(|_| "after = 'any'")];
    let pairs = has_for(rule).then_some("for = 'any'");
    let changes = dropped.into_iter().flatten().chain(pairs).chain([flipped]);
    changes.map(amended).chain([format!("remove.rules = '{name}'")]).collect()
}

#[test]
fn every_mutant_fails_the_check() {
    english_with("").into_spec().unwrap();
    let (mut survivors, mut caught) = (Vec::new(), BTreeMap::<_, usize>::new());
    let mutants: Vec<String> = ENGLISH.model.rules.iter().flat_map(mutants).collect();
    for mutant in &mutants {
        let analysis = english_with(mutant);
        // A wider `for` may choose a pair that lacks the rule's next state.
        assert!(analysis.automaton.is_some() || mutant.contains("for = "), "{mutant}{:?}", analysis.faults);
        let has = |code| analysis.faults.codes().any(|it| it == code);
        match (has("law"), has("example")) {
            _ if analysis.faults.list.is_empty() => survivors.push(mutant),
            (true, _) => *caught.entry("by a law").or_default() += 1,
            (false, true) => *caught.entry("by an example and no law").or_default() += 1,
            (false, false) => *caught.entry("as unsound").or_default() += 1,
        }
    }
    println!("of {} mutants, caught: {caught:?}", mutants.len());
    assert!(survivors.is_empty(), "{survivors:#?}");
}
