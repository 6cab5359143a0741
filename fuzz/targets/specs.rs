//! A spec is refused for true reasons, or else its tables do what the interpreter does.

#![no_main]

#[path = "../../tests/common/mod.rs"]
mod agreement;
#[path = "../../seams-spec/tests/prover/oracle.rs"]
mod oracle;

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use seams_codegen::Compiled;
use seams_spec::fault::Code;
use seams_spec::{Analysis, Faults, Spec};

const PROSE: &[u8] = b"Dr. Hall (a. B) said: \"Go!\"\r\n\r\n1. a; b,.\xFF. X";

fuzz_target!(
    // The seeds extend the specs of that crate's tests.
    init: std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../seams-spec")).unwrap(),
    |text: &str| -> Corpus {
        if may_leave_the_folder(text) {
            return Corpus::Reject;
        }
        check(text);
        Corpus::Keep
    }
);

// Most changes of bytes only break the TOML. So half the time, one stays inside a string.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let quotes: Vec<_> = (0..size).filter(|&at| data[at] == b'"').collect();
    let (strings, _) = quotes.as_chunks::<2>();
    if strings.is_empty() || size >= max_size || seed.is_multiple_of(2) {
        return fuzzer_mutate(data, size, max_size);
    }
    let [open, close] = strings[seed as usize / 2 % strings.len()];
    let (rest, length) = (data[close..size].to_vec(), close - open - 1);
    let room = (max_size - size).min(20) + length;
    let close = open + 1 + fuzzer_mutate(&mut data[open + 1..][..room], length, room);
    data[close..][..rest.len()].copy_from_slice(&rest);
    close + rest.len()
});

/// A spec names files, and a device or a pipe might never end.
fn may_leave_the_folder(text: &str) -> bool {
    ["../", "\"/", "'/"].iter().any(|start| text.contains(start))
}

fn analyse(text: &str) -> Analysis {
    Analysis::parse("mine.toml", text)
}

fn check(text: &str) {
    let analysis = analyse(text);
    check_diagnostics(&analysis.faults);
    check_diagnostics(&analysis.warnings());
    assert!(analysis.automaton.is_some() || !analysis.faults.list.is_empty(), "refused with no reason");
    oracle::confirm_witnesses(&analysis);
    if oracle::with_code(&analysis, Code::Gap).next().is_some() {
        oracle::confirm_cures(text, &analysis);
    } else if let Ok(spec) = analysis.into_runnable() {
        check_tables(&spec);
    }
}

/// Each points into its file, and none can steer a terminal.
fn check_diagnostics(faults: &Faults) {
    for (span, _) in faults.list.iter().flat_map(|fault| &fault.labels) {
        let text = &faults.sources[span.source.index()].text;
        assert!(span.start <= span.end && span.end <= text.len(), "{span:?} in {faults}");
    }
    let shown = faults.to_string();
    assert_eq!(shown.is_empty(), faults.list.is_empty());
    assert!(!shown.contains(|it: char| it.is_control() && it != '\n'), "{shown:?}");
}

/// Its own examples are the text that is likeliest to reach its rules.
fn check_tables(spec: &Spec) {
    let Ok(compiled) = Compiled::new(spec) else { return };
    let examples = spec.model.rules.iter().flat_map(|rule| &rule.examples).take(20);
    let mut text: Vec<u8> = examples.flat_map(|it| (it.value.replace('|', "") + " ").into_bytes()).collect();
    text.extend(PROSE);
    agreement::assert_all_agree(spec, compiled.splitter(), &text, &[7, 1]);
}
