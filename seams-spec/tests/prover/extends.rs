//! `extends` in each of its forms, and specs as editors save them.

use std::fs;

use seams_codegen::Compiled;
use seams_spec::Spec;
use tempfile::TempDir;

use crate::{SMALL, folder_with, small_with, split};

/// Changes to the small spec, and a text with `|` at its splits: before them, and after.
const CHANGES: &[(&str, &str, &str)] = &[
    ("add.words.title = ['Insp']", "Ask Insp.|Hale or Mr. Poe.", "Ask Insp. Hale or Mr. Poe."),
    ("remove.words.title = 'Mr'", "Ask Mr. Poe or Dr. Hall.", "Ask Mr.|Poe or Dr. Hall."),
    ("words.title = ['Dr', 'Insp']", "Insp.|Hale, Mr. Poe", "Insp. Hale, Mr.|Poe"),
    ("words.title = 'Dr'\nadd.words.title = 'Insp'", "Insp.|Hale, Mr. Poe", "Insp. Hale, Mr.|Poe"),
    ("remove.lists = 'title'\nkinds.abbreviation = '\"Dr\"'", "Mr. Poe, Dr. Hall", "Mr.|Poe, Dr. Hall"),
    ("add.kinds.abbreviation = 'title.upper'", "MR.|Poe, Mr. Poe", "MR. Poe, Mr. Poe"),
    ("kinds.new-sentence = 'gap word'", "It is. so it is", "It is.|so it is"),
    ("remove.kinds = 'gap'\nkinds.new-sentence = 'space capitalised'", "A.|(B)", "A. (B)"),
    ("shapes.capitalised = 'upper letter+'", "Go.|I ran.|We ran.", "Go. I ran.|We ran."),
    ("remove.shapes = 'capitalised'\nwords.capitalised = ['We', 'Hall', 'Three']", "A.|B.|We", "A. B.|We"),
    ("classes.upper = '[A-Z]'\nclasses.letter = '[\\p{L}\\p{N}--A-Z]'", "Go.|Éric ran.", "Go. Éric ran."),
    (
        "remove.classes = 'symbol'\nclasses.rest = '[^\\p{L}\\p{N}\\s_]'\nclasses.bar = '_'\n\
         tokens.whitespace = ['blank', 'bar']",
        "Go._We ran.",
        "Go.|We ran.",
    ),
    ("pairs.angle = { open = '«', close = '»' }", "So «Go.|Run» it is.", "So «Go. Run» it is."),
    ("pairs.curly = { open = '„', close = '“' }", "So „Go.|Run“ it is.", "So „Go. Run“ it is."),
    ("remove.pairs = 'curly'", "So “Go. Run” it is.", "So “Go.|Run” it is."),
    (
        "remove = { pairs = ['round', 'curly'], states = 'inside', groups = 'outside', \
         rules = ['open', 'stray-closer', 'inside', 'close'] }\ngroups.outside = 'any'",
        "So (Go. Run) it is.",
        "So (Go.|Run) it is.",
    ),
    (
        "add.marks = '[;]'\n[[rule]]\nname = 'semicolon'\nin = 'outside'\nmark = '[;]'\nthen = 'split'\n\
         examples = 'a; |b'",
        "Go; run",
        "Go;|run",
    ),
    ("marks = ['[.!]', 'opener | closer | paragraph']", "Go!|Why?|So.", "Go!|Why? So."),
    (
        "[[rule]]\nname = 'stray-closer'\namend = true\nthen = 'split'\nexamples = 'a) |b'",
        "a) this",
        "a)|this",
    ),
    (
        "[[rule]]\nname = 'title'\nin = 'outside'\nbefore = 'title'\nmark = 'stop'\nafter = 'new-sentence'\n\
         then = 'split'\nexamples = 'Dr. |No'",
        "Ask Dr. Hall.",
        "Ask Dr.|Hall.",
    ),
];

#[test]
fn each_sort_of_change_takes_effect() {
    let small = Spec::parse("small.toml", SMALL).unwrap();
    for (changes, before, after) in CHANGES {
        let changed = Spec::parse("mine.toml", &small_with(changes)).unwrap();
        let text = before.replace('|', " ");
        assert_eq!([split(&small, &text), split(&changed, &text)], [*before, *after], "{changes}");
    }
}

#[test]
fn a_rule_that_replaces_another_inherits_nothing() {
    let faults =
        Spec::parse("mine.toml", &small_with("[[rule]]\nname = 'close'\nthen = 'split'")).unwrap_err();
    assert_eq!(faults.codes().collect::<Vec<_>>(), ["key", "key"]);
}

#[test]
fn each_file_is_found_from_the_folder_of_the_one_that_names_it() {
    let folder = folder_with(&[
        ("a/top.toml", "format = 1\nextends = '../b/middle.toml'\nadd.words.title = 'Top'"),
        ("b/middle.toml", "format = 1\nextends = 'deep er/low.toml'\nremove.words.title = 'Gone'"),
        ("b/deep er/low.toml", "format = 1\nextends = 'classic'\nadd.words.title = ['Low', 'Gone']"),
        ("b/deep er/classic", "a built-in name comes before a file"),
    ]);
    let spec = Spec::load(folder.path().join("a/top.toml")).unwrap();
    assert_eq!(split(&spec, "Top. A Low. B Mr. C Gone. D"), "Top. A Low. B Mr. C Gone.|D");
    let files: Vec<_> = spec.files().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(files, ["top.toml", "middle.toml", "low.toml"]);
}

#[test]
fn an_abbreviation_and_a_pair_are_each_one_line_more_than_english() {
    for name in ["english", "english-fine"] {
        let changes = "add.words.title = 'Zz'\npairs.corner = { open = '「', close = '」' }";
        let spec = Spec::parse("mine.toml", &format!("format = 1\nextends = '{name}'\n{changes}")).unwrap();
        assert!(spec.model.states.iter().any(|state| state.name == "corner.inside"));
        assert_eq!(split(&spec, "Ask Zz. Hale. We left."), "Ask Zz. Hale.|We left.");
    }
}

#[test]
fn a_spec_that_leads_back_to_itself_is_refused() {
    let extends = |base: &str| format!("format = 1\nextends = '{base}'");
    let folder = folder_with(&[
        ("self.toml", &extends("self.toml")),
        ("one.toml", &extends("sub/two.toml")),
        ("sub/two.toml", &extends("../sub/../one.toml")),
        ("outside.toml", &extends("one.toml")),
    ]);
    for name in ["self.toml", "one.toml", "outside.toml"] {
        let faults = Spec::load(folder.path().join(name)).unwrap_err();
        assert_eq!(faults.codes().collect::<Vec<_>>(), ["cycle"], "{name}");
    }
}

#[test]
fn a_chain_may_have_a_hundred_files_of_two_mebibytes_in_all() {
    let codes = |files: usize, padding: usize| {
        let folder = folder_with(&[("1.toml", SMALL)]);
        for number in 2..=files {
            let text = format!("format = 1\nextends = '{}.toml'\n{}", number - 1, " ".repeat(padding));
            fs::write(folder.path().join(format!("{number}.toml")), text).unwrap();
        }
        Spec::load(folder.path().join(format!("{files}.toml"))).err().map(|faults| faults.codes().collect())
    };
    assert_eq!([codes(100, 0), codes(3, 1_000_000)], [None, None]);
    assert_eq!([codes(101, 0), codes(4, 1_000_000)], [Some(vec!["limit"]), Some(vec!["limit"])]);
}

#[test]
fn a_byte_order_mark_and_crlf_give_the_same_tables() {
    let wrapped = SMALL.replace("\"gap opener? capitalised\"", "'''\ngap opener?\n  capitalised\n'''");
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let folder = folder_with(&[
        ("plain.toml", SMALL),
        ("base.toml", &windows(&wrapped)),
        ("top.toml", &windows("format = 1\nextends = 'base.toml'\n")),
    ]);
    let fingerprint = |name: &str| {
        Compiled::new(&Spec::load(folder.path().join(name)).unwrap()).unwrap().splitter().fingerprint()
    };
    assert_eq!(["base.toml", "top.toml"].map(fingerprint), [fingerprint("plain.toml"); 2]);
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("latin.toml");
    fs::write(&path, b"format = 1\nextends = 'classic'\nadd.words.title = 'Se\xF1'").unwrap();
    assert!(Spec::load(&path).unwrap_err().to_string().contains("line 3 is not UTF-8"));
}
