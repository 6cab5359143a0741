//! Format 2: layers, overrides, public names and lists from files.

use seams_codegen::Compiled;
use seams_spec::fault::Code;
use seams_spec::{Analysis, Spec, built_in};

use crate::{analyse, folder_with, small_with, split};

/// A layer over `base` with one rule, for a full stop after `word`.
fn layer(base: &str, word: &str, then: &str, overrides: &str) -> String {
    let bar = if then == "split" { "|" } else { "" };
    format!(
        "format = 2\nextends = {base}\n[[rule]]\nname = '{then}-{word}'\noverrides = {overrides}\nin = 'any'\n\
         before = '\"{word}\"'\nmark = '[.]'\nthen = '{then}'\nexamples = '{word}. {bar}Go'\n"
    )
}

/// The spec that extends `bases`, among `files`.
fn over(bases: &str, files: &[(&str, &str)]) -> Analysis {
    let top = format!("format = 2\nextends = {bases}");
    let folder = folder_with(&[files, &[("top.toml", &top)]].concat());
    Analysis::load(&folder.path().join("top.toml"))
}

fn codes(analysis: &Analysis) -> Vec<&str> {
    let mut codes: Vec<&str> = analysis.faults.codes().collect();
    codes.dedup();
    codes
}

fn assert_splits(analysis: Analysis, wanted: &str) {
    assert_eq!(split(&analysis.into_spec().unwrap(), &wanted.replace('|', " ")), wanted);
}

#[test]
fn an_override_takes_its_cases_and_no_others() {
    for base in ["'classic'", "'english'", "'english-fine'"] {
        assert_splits(analyse(&layer(base, "Zq", "continue", "true")), "See Zq. The rest.|It is Zr.|Go.");
        assert_splits(analyse(&layer(base, "Dr", "split", "true")), "See the Dr.|Ask Mr. Hale.");
        assert_eq!(codes(&analyse(&layer(base, "Zq", "continue", "false"))), ["overlap"]);
    }
}

#[test]
fn an_override_says_from_whom_it_took() {
    let analysis = analyse(&layer("'classic'", "Dr", "split", "true"));
    let rules = &analysis.model.as_ref().unwrap().rules;
    let takings = analysis.takings().unwrap();
    let losers: Vec<&str> = takings.iter().map(|it| &*rules[it.from.index()].name.value).collect();
    assert_eq!(losers, ["title-or-ellipsis", "stop-mid-sentence", "inside"]);
    assert_eq!(takings[0].witness.spelt(), "Dr⟦.⟧(Go");
}

#[test]
fn an_inherited_override_yields_to_a_later_one() {
    let (low, high) =
        (layer("'classic'", "Zq", "continue", "true"), layer("'low.toml'", "Zq", "split", "true"));
    assert_splits(over("'high.toml'", &[("low.toml", &low), ("high.toml", &high)]), "Zq.|go");
}

#[test]
fn overrides_side_by_side_meet_only_if_one_names_the_other() {
    let left = layer("'classic'", "Zq", "continue", "true");
    for bases in ["['left.toml', 'right.toml']", "['right.toml', 'left.toml']"] {
        let both = |right: &str| over(bases, &[("left.toml", &left), ("right.toml", right)]);
        assert_splits(both(&layer("'classic'", "Zr", "continue", "true")), "Zq. Zr. Zs.|Go");
        assert_eq!(codes(&both(&layer("'classic'", "Zq", "split", "true"))), ["overlap"]);
        assert_splits(both(&layer("'classic'", "Zq", "split", "['continue-Zq']")), "Zq.|Go");
    }
}

#[test]
fn two_rules_cannot_name_each_other() {
    let second = layer("'classic'", "Zq", "split", "'continue-Zq'");
    let text = layer("'classic'", "Zq", "continue", "'split-Zq'") + &second[second.find("[[").unwrap()..];
    assert_eq!(codes(&analyse(&text)), ["cycle"]);
}

#[test]
fn an_override_mends_neither_a_gap_nor_an_overlap_beneath_it() {
    let all = "format = 2\nextends = 'low.toml'\n[[rule]]\nname = 'all'\noverrides = true\nin = 'any'\n\
               mark = 'stop'\nthen = 'split'\nexamples = 'A. |B'";
    let beneath = |low: &str| over("'all.toml'", &[("low.toml", low), ("all.toml", all)]);
    assert_splits(beneath("format = 2\nextends = 'classic'"), "Dr.|No");
    assert_eq!(codes(&beneath("format = 2\nextends = 'classic'\nremove.rules = 'exclamation'")), ["gap"]);
    assert_eq!(codes(&beneath(&layer("'classic'", "Zq", "continue", "false")))[0], "overlap");
}

#[test]
fn an_override_may_decide_a_mark_that_its_layer_adds() {
    let text = "format = 2\nextends = 'english'\nadd.marks = '[;]'\n[[rule]]\nname = 'semicolon'\n\
                overrides = true\nin = 'any'\nmark = '[;]'\nthen = 'split'\nexamples = 'a; |b'";
    assert_splits(analyse(text), "Go;|(run;|hide)");
}

#[test]
fn a_layer_over_english_goes_over_english_fine_as_it_is() {
    let mine = layer("'english'", "Zq", "continue", "true").replace("'Zq. Go'", "'\"Zq. Go. Run\"'");
    for bases in ["['english-fine', 'mine.toml']", "['mine.toml', 'english-fine']"] {
        assert_splits(over(bases, &[("mine.toml", &mine)]), "\"See Zq. Go.|Run,\" I said.");
    }
    let wrong = mine.replace("Zq. Go.", "Zq. |Go.");
    assert_eq!(codes(&over("['english-fine', 'mine.toml']", &[("mine.toml", &wrong)])), ["example"]);
}

#[test]
fn layers_side_by_side_add_up_or_clash() {
    let cases = [
        ("add.words.title = 'Aa'", "add.words.title = 'Bb'", Some("Aa. Bb. Mr. Go")),
        ("words.title = ['Dr', 'Aa']", "add.words.title = 'Bb'", Some("Aa. Bb. Mr.|Go")),
        ("remove.words.title = 'Mr'", "remove.words.title = 'Mr'", Some("Dr. Mr.|Go")),
        ("words.title = 'Aa'", "words.title = 'Bb'", None),
        ("remove.words.title = 'Mr'", "add.words.title = 'Mr'", None),
        ("remove.pairs = 'brace'", "pairs.brace = { open = '<', close = '>' }", None),
    ];
    for (left, right, wanted) in cases {
        let [left, right] = [left, right].map(|it| format!("format = 2\nextends = 'classic'\n{it}"));
        for bases in ["['left.toml', 'right.toml']", "['right.toml', 'left.toml']"] {
            let analysis = over(bases, &[("left.toml", &left), ("right.toml", &right)]);
            match wanted {
                Some(wanted) => assert_splits(analysis, wanted),
                None => assert_eq!(codes(&analysis), ["clash"], "{bases}\n{left}\n{right}"),
            }
        }
    }
}

#[test]
fn a_file_that_extends_both_settles_a_clash() {
    let both = "format = 2\nextends = ['tests/specs/left.toml', 'tests/specs/right.toml']\n";
    assert_splits(analyse(&format!("{both}kinds.introduction = '[,]'")), "So,\n\nGo");
}

#[test]
fn a_private_name_can_be_neither_used_nor_disturbed() {
    let base = "format = 2\nextends = 'classic'\npublic.lists = 'rank'\nwords.rank = 'Aa'\nwords.own = 'Bb'\n\
                add.kinds.not-an-end = 'rank | own'";
    let with = |changes: &str| {
        let mine = format!("format = 2\nextends = 'base.toml'\n{changes}");
        over("'mine.toml'", &[("base.toml", base), ("mine.toml", &mine)])
    };
    assert_splits(with("add.words.rank = 'Cc'"), "Aa. Bb. Cc. Go");
    assert_splits(with("words.own = 'Cc'\nadd.kinds.not-an-end = 'own'"), "Bb. Cc. Go");
    for changes in ["add.words.own = 'Cc'", "add.kinds.not-an-end = 'own.upper'", "remove.lists = 'own'"] {
        assert_eq!(with(changes).faults.list[0].message, "`own` is not public");
    }
}

#[test]
fn a_list_comes_from_a_file_and_its_faults_point_there() {
    let mine = "format = 2\nextends = 'classic'\nadd.words.title = { file = 'ranks.txt' }";
    let with = |ranks| over("'sub/mine.toml'", &[("sub/mine.toml", mine), ("sub/ranks.txt", ranks)]);
    assert_splits(with("\u{FEFF}# Ranks\r\n\r\n  Aa \r\nBb"), "Aa. Bb. Ranks.|Go");
    assert!(with("Aa\nBb.\n").faults.to_string().contains("ranks.txt:2:1"));
    assert_eq!(codes(&over("'mine.toml'", &[("mine.toml", mine)])), ["unreadable"]);
}

#[test]
fn a_chain_restores_layers_that_share_a_base_with_no_file_at_hand() {
    let left = "format = 2\nextends = 'english'\nadd.words.title = { file = 'ranks.txt' }";
    let right = layer("'english-fine'", "Zq", "continue", "true");
    let files = [("left.toml", left), ("right.toml", &right), ("ranks.txt", "Aa")];
    let spec = over("['left.toml', 'right.toml']", &files).into_spec().unwrap();
    let fingerprint = |spec: &Spec| Compiled::new(spec).unwrap().splitter().fingerprint();
    assert_eq!(fingerprint(&Spec::from_chain(&spec.chain()).unwrap()), fingerprint(&spec));
}

#[test]
fn a_state_that_outlasts_a_paragraph_is_a_fault_in_format_2_and_a_warning_before() {
    let sink = "extends = 'classic'\nadd.marks = '[;]'\nstates.sink = {}\n\
                [[rule]]\nname = 'fall'\nin = 'narrative'\nmark = '[;]'\nthen = 'continue'\nnext = 'sink'\n\
                examples = 'a; b'\n\
                [[rule]]\nname = 'stay'\nin = 'sink'\nmark = 'any'\nthen = 'continue'\nexamples = 'a; b. C'";
    assert_eq!(codes(&analyse(&format!("format = 2\n{sink}"))), ["stuck"]);
    let old = analyse(&format!("format = 1\n{sink}"));
    assert_eq!((codes(&old), old.warnings().codes().collect()), (vec![], vec!["stuck"]));
    assert_eq!(codes(&old.as_format_2().unwrap()), ["stuck"]);
}

#[test]
fn a_spec_whose_example_fails_can_still_be_run() {
    let analysis = analyse(&small_with("add.words.title = 'rained'\nwords.idle = 'a'")).strictly();
    assert_eq!(codes(&analysis), ["example"]);
    assert_eq!(split(&analysis.into_runnable().unwrap(), "It rained. Go. Run"), "It rained. Go.|Run");
}

#[test]
fn a_limit_is_blamed_on_the_users_lines() {
    let words: Vec<String> = (0..200).map(|n| format!("'w{n}' gap 'v{n}'")).collect();
    let analysis = analyse(&format!("format = 2\nextends = 'classic'\nadd.kinds.not-an-end = {words:?}"));
    let fault = &analysis.faults.list[0];
    assert_eq!((fault.code, fault.labels[0].0.source.index()), (Code::Limit, 0));
}

#[test]
fn each_built_in_spec_proves_as_a_copy_of_its_printed_text() {
    for spec in built_in::ALL.iter().filter(|spec| !spec.name.ends_with("-fine")) {
        let analysis = Analysis::parse("copy.toml", spec.text);
        assert_eq!(analysis.warnings().to_string(), "", "{}", spec.name);
        analysis.into_spec().unwrap();
    }
}

/// Stored specs extend these, so no byte of them may change.
#[test]
fn the_texts_of_format_1_are_as_released() {
    let hash =
        |text: &str| text.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let hashes = ["classic", "english", "english-fine"].map(|name| hash(built_in::released(name).unwrap()));
    assert_eq!(hashes, [0xd7b6fd9885db55f3, 0x6ec675c9e1f83bb4, 0xfa617cacdc7a9ac]);
}

#[test]
fn a_list_is_warned_of_only_if_it_drops_entries_unasked() {
    let cases = [
        (2, "classic", "words.title = 'Dr'", true),
        (2, "classic", "words.title = 'Dr'\nremove.lists = 'title'", false),
        (2, "classic", "add.words.title = 'Zq'", false),
        (2, "prose", "words.title = 'Dr'", false),
        (2, "german", "words.roman = 'II'", true),
        (1, "classic", "words.title = 'Dr'", false),
    ];
    for (format, base, changes, warns) in cases {
        let analysis = crate::analyse(&format!("format = {format}\nextends = '{base}'\n{changes}"));
        assert!(analysis.model.is_some(), "{changes}: {}", analysis.faults);
        assert_eq!(analysis.warnings().codes().any(|code| code == "replaced"), warns, "{base}: {changes}");
    }
}

#[test]
fn a_list_for_later_stages_gives_way_to_a_name_of_the_users() {
    let over_english = |changes| analyse(&format!("format = 2\nextends = 'english'\n{changes}"));
    let analysis = over_english("kinds.common = \"'Zq'\"\nadd.kinds.never-last = 'common'");
    assert_splits(analysis, "See Zq. Nine.|Go.");
    assert_eq!(codes(&over_english("kinds.title = 'word'")), ["name"]);
}
