//! Laws and inherited examples: what they catch, whom they stop, and that the interpreter agrees.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seams_codegen::Compiled;
use seams_runtime::Paragraphs;
use seams_spec::fault::Code;
use seams_spec::interpreter::{Decision, Interpreter};
use seams_spec::model::{Action, Model};
use seams_spec::{Analysis, Spec, built_in};

use crate::oracle::with_code;
use crate::{analyse, folder_with, split};

const DOSING: &str = r#"
examples = ["Take 5 mgm. Twice is too much. |Ask first."]
words.dosing = ["mgm", "tabl", "b.i.d"]
law = [{ name = "dosing", in = "narrative", before = "dosing", mark = "'.'", after = "gap word", then = "continue" }]
"#;

const ZQ: &str = r#"rule = [{ name = "zq", overrides = true, in = "any", before = "'Zq'", mark = "'.'", then = "continue", examples = "See Zq. The rest." }]"#;

fn over(base: &str, changes: &str) -> Analysis {
    analyse(&format!("format = 2\nextends = '{base}'\n{changes}"))
}

/// The faults of a check, and its warnings.
fn said(analysis: Analysis) -> String {
    let analysis = analysis.strictly();
    format!("{}{}", analysis.faults, analysis.doubts())
}

fn codes(analysis: &Analysis) -> Vec<&'static str> {
    let mut codes: Vec<_> = analysis.faults.codes().collect();
    codes.dedup();
    codes
}

#[test]
fn each_built_in_spec_keeps_every_promise() {
    for spec in built_in::ALL {
        assert_eq!(said(Analysis::load(spec.name.as_ref())), "", "{}", spec.name);
    }
}

#[test]
fn english_can_take_every_dash_for_dialog() {
    assert_eq!(said(analyse("format = 2\nextends = ['english', 'dash-and-tag']")), "");
}

#[test]
fn each_fine_form_refines_its_language() {
    for name in built_in::ALL.iter().map(|spec| spec.name).filter(|name| name.ends_with("-fine")) {
        let law = format!("refines = \"{}\"", name.trim_end_matches("-fine"));
        assert!(built_in::find(name).unwrap().text.contains(&law), "{name}");
    }
}

#[test]
fn a_law_of_ones_own_holds_only_with_the_list_that_makes_it_true() {
    assert_eq!(said(over("english", &format!("{DOSING}add.words.title = ['mgm', 'tabl', 'b.i.d']"))), "");
    assert_eq!(codes(&over("english", DOSING)), ["law", "example"]);
    assert_eq!(codes(&over("english", &format!("{DOSING}add.words.title = ['mgm', 'tabl']"))), ["law"]);
}

#[test]
fn a_law_leaves_no_trace_in_the_tables() {
    let law = "public = {}\nwords.dosing = 'b.i.d'\nkinds.dose = 'dosing | \"Zq\" | [%]'\n\
               law = [{ name = 'l', in = 'any', before = 'dose', mark = '[,]', then = 'continue' }]";
    let tables = |changes| Compiled::new(&over("english", changes).into_spec().unwrap()).unwrap();
    assert_eq!(tables(law).splitter().fingerprint(), tables("").splitter().fingerprint());
}

#[test]
fn an_abbreviation_or_an_exception_needs_no_waiver() {
    let changes =
        ["title = ['Cllr', 'Lt. Gen']", "abbreviation = 'abbr'", "counter = 'fol'", "starter = 'Lo'"];
    let changes = changes.map(|list| format!("add.words.{list}")).join("\n");
    for base in ["english", "english-fine", "german", "legal", "russian-fine"] {
        assert_eq!(said(over(base, &format!("{changes}\n{ZQ}"))), "", "{base}");
    }
    assert_eq!(said(over("english", &ZQ.replace("Zq", "zq"))), "");
}

#[test]
fn a_broken_built_in_promise_fails_a_check_and_warns_a_reader() {
    let broken = over("english", "remove.rules = 'full-stop'");
    assert_eq!(codes(&broken.clone().strictly()), ["law", "example"]);
    let spec = broken.into_spec().unwrap();
    assert_eq!(split(&spec, "It rained. We left."), "It rained. We left.");
    let warnings = spec.warnings();
    assert!(warnings.list.iter().all(|it| it.is_warning && it.labels[0].0.source == spec.model.top));
    assert!(warnings.to_string().contains("the law `stop-before-starter-ends` is broken"));
}

#[test]
fn a_mark_that_is_dropped_still_answers_to_its_laws() {
    let said = said(over("classic", "kinds.stop = '[.!]'"));
    assert!(said.contains("`stop-before-capital-ends` is broken: there is no mark"), "{said}");
}

#[test]
fn a_built_in_law_of_what_was_removed_is_broken_and_no_more() {
    let analysis = over("classic", "remove.lists = 'title'\nkinds.not-an-end = \"'Dr' | '.'\"");
    assert_eq!(codes(&analysis), [""; 0]);
    assert!(said(analysis).contains("`title-never-ends` is broken: it speaks of what is gone"));
}

#[test]
fn only_a_waiver_ends_a_promise_and_it_is_inherited() {
    let base = format!("format = 2\nextends = 'english'\n{DOSING}add.words.title = ['mgm', 'tabl', 'b.i.d']");
    let check = |changes: &str| {
        let middle = format!("format = 2\nextends = 'base.toml'\nremove.words.title = 'mgm'\n{changes}");
        let top = "format = 2\nextends = 'middle.toml'";
        let folder = folder_with(&[("base.toml", &base), ("middle.toml", &middle), ("top.toml", top)]);
        codes(&Analysis::load(&folder.path().join("top.toml")))
    };
    assert_eq!(check(""), ["law", "example"]);
    assert_eq!(
        check("law = [{ name = 'dosing', in = 'any', mark = '[,]', then = 'continue' }]"),
        ["law", "example"]
    );
    assert_eq!(check("waive = 'dosing'"), [""; 0]);
    assert_eq!(check("waive = 'Take 5 mgm. Twice is too much. |Ask first.'"), ["law"]);
}

#[test]
fn a_rule_can_waive_a_law_for_its_own_seams_alone() {
    let rule = |waive: &str| ZQ.replace("then =", &format!("after = 'space', waive = [{waive}], then ="));
    assert_eq!(codes(&over("english", &rule("")).strictly()), ["law"]);
    let waived = rule("'wrapping-changes-nothing'");
    assert_eq!(said(over("english", &waived)), "");
    let other = format!("add.kinds.never-last = \"'Vit' space 'Qx'\"\n{waived}");
    assert!(said(over("english", &other)).contains("write `gap` for `space`"));
}

#[test]
fn new_examples_do_not_end_those_of_a_rule() {
    let amended = "rule = [{ name = 'bullet', amend = true, then = 'continue', examples = 'a • b' }]";
    assert_eq!(codes(&over("english", amended).strictly()), ["example"]);
    assert_eq!(said(over("english", &format!("waive = 'bullet'\n{amended}"))), "");
}

/// Each proved under 0.1.1.
#[test]
fn stored_specs_of_format_2_load() {
    let own_stop = Spec::load("tests/specs/own-stop.toml").unwrap();
    assert_eq!(split(&own_stop, "モーニング娘。の歌。 雨。"), "モーニング娘。の歌。|雨。");
    assert_eq!(own_stop.warnings().codes().collect::<Vec<_>>(), ["law", "newer-rule", "newer-rule"]);

    let unsplit = ZQ.replace("The rest.", "雨。晴れ。");
    let stop = "add.kinds.sure-stop = \"'。'\"";
    for changes in [&unsplit, stop, "kinds.unlisted = 'word'"] {
        assert_eq!(codes(&over("english", changes)), [""; 0], "{changes}");
    }

    let base = format!("format = 2\nextends = 'english'\n{}", ZQ.replace("The rest.", "Ask Cllr. |Hale."));
    let top = "format = 2\nextends = 'base.toml'\nadd.words.title = 'Cllr'";
    let folder = folder_with(&[("base.toml", &base), ("top.toml", top)]);
    let changed = Spec::load(folder.path().join("top.toml")).unwrap();
    assert_eq!(changed.warnings().codes().collect::<Vec<_>>(), ["example"]);
}

#[test]
fn a_spec_can_refine_a_file_and_be_restored_without_it() {
    let law = "law = [{ name = 'finer', refines = 'coarse.toml' }]";
    let coarse = "format = 2\nextends = 'classic'\nadd.words.title = 'Cllr'";
    let check = |changes: &str| {
        let top = format!("format = 2\nextends = 'classic'\n{law}\n{changes}");
        let folder = folder_with(&[("coarse.toml", coarse), ("top.toml", &top)]);
        Analysis::load(&folder.path().join("top.toml"))
    };
    Spec::from_chain(&check("").into_spec().unwrap().chain()).unwrap();
    assert_eq!(codes(&check("add.words.title = 'Insp'")), ["law"]);
}

const TOKENS: [&str; 7] = ["x", "X", "Dr", " ", "\n", ".", "("];
const CONTEXTS: [&str; 8] =
    ["any", "word", "title", "space", "gap capitalised", "capitalised line", "!word", "'.' | edge"];

/// Every text of up to four tokens.
fn short_texts() -> impl Iterator<Item = String> {
    let text = |len: u32, number: usize| (0..len).map(|at| TOKENS[number / 7_usize.pow(at) % 7]).collect();
    (1..=4).flat_map(move |len| (0..7_usize.pow(len)).map(move |number| text(len, number)))
}

/// Whether some seam of `text` breaks the last law of `model`, which asks for `action`.
fn breaks(model: &Model, action: Action, text: &[u8]) -> bool {
    let (text, law) = (Interpreter::new(model, text, Paragraphs::Blank), model.laws.last().unwrap());
    let breaks = |it: &Decision| model.rules[it.rule.index()].action != action;
    text.decisions().iter().any(|it| text.law_matches(law, it.used.state, it.token) && breaks(it))
}

fn ends(model: &Model, text: &str) -> Vec<usize> {
    let text = Interpreter::new(model, text.as_bytes(), Paragraphs::Blank);
    text.sentences(&text.decisions()).iter().map(|(range, _)| range.end).collect()
}

fn with_rule_and_law([before, after]: [&str; 2], then: &str, law: &str) -> Analysis {
    let keys = format!(
        "in = 'narrative', mark = '[.]', before = \"{before}\", after = \"{after}\", then = '{then}'"
    );
    over(
        "classic",
        &format!("rule = [{{ name = 'r', overrides = true, {keys} }}]\nlaw = [{{ name = 'l', {law} }}]"),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(40) })]

    #[test]
    fn the_interpreter_agrees_on_laws_of_outcomes(
        rule in prop::array::uniform2(prop::sample::select(&CONTEXTS[..])),
        [before, after] in prop::array::uniform2(prop::sample::select(&CONTEXTS[..])),
        (then, action) in prop::sample::select(&[("split", Action::Split), ("continue", Action::Continue)][..]),
    ) {
        let law = format!("in = 'narrative', mark = '[.]', before = \"{before}\", after = \"{after}\", then = '{then}'");
        let analysis = with_rule_and_law(rule, "split", &law);
        let model = analysis.model.as_ref().unwrap();
        match with_code(&analysis, Code::Law).next() {
            Some(fault) => prop_assert!(breaks(model, action, &fault.witness.as_ref().unwrap().text), "{}", analysis.faults),
            None => prop_assert_eq!(short_texts().find(|text| breaks(model, action, text.as_bytes())), None),
        }
    }

    #[test]
    fn the_interpreter_agrees_on_laws_of_likeness(
        rule in prop::array::uniform2(prop::sample::select(&CONTEXTS[..])),
        then in prop::sample::select(&["split", "continue"][..]),
    ) {
        let analysis = with_rule_and_law(rule, then, "alike = 'gap'");
        let model = analysis.model.as_ref().unwrap();
        let moves = |text: &str| !text.contains("\n\n") && !text.contains("\n ") && ends(model, text) != ends(model, &text.replace('\n', " "));
        match with_code(&analysis, Code::Law).next() {
            // Only a rule that tells the two apart can break it.
            Some(_) => prop_assert!(rule.iter().any(|it| it.contains("space") || it.contains("line"))),
            None => prop_assert_eq!(short_texts().find(|text| moves(text)), None),
        }
    }
}
