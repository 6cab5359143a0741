//! What each release stored, which every later one must go on reading. See `docs/releases.md`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, json_rows, releases};

const FORMATS: [&str; 4] = ["tsv", "text", "jsonl", "csv"];

/// For each release, a copy of its books, and of what `corpus` made of them in each format.
fn corpora() -> impl Iterator<Item = Sandbox> {
    releases().into_iter().map(|release| {
        let (sandbox, root) = (Sandbox::new(), release.join("corpus"));
        for folder in FORMATS.iter().chain(&["books"]) {
            for file in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
                sandbox.write(Path::new(folder).join(file.file_name()), fs::read(file.path()).unwrap());
            }
        }
        sandbox.write("run_stats.json", fs::read(root.join("run_stats.json")).unwrap());
        sandbox
    })
}

fn command(format: &str) -> String {
    format!("corpus books --spec classic --glob * --format {format} --out-dir {format}")
}

fn edit_log(sandbox: &Sandbox, folder: &str, edit: impl Fn(&mut Value)) {
    let log = format!("{folder}/.seams_restart.jsonl");
    let mut lines = json_rows(&sandbox.read(&log));
    lines.iter_mut().for_each(edit);
    sandbox.write(log, lines.iter().map(|line| format!("{line}\n")).collect::<String>());
}

#[test]
fn a_spec_gives_the_sentences_that_it_gave() {
    for folder in releases().into_iter().map(|release| release.join("specs")) {
        let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        for spec in files.filter(|path| path.extension().is_some_and(|it| it == "toml")) {
            let sandbox = Sandbox::new();
            let mut command = sandbox.command("split --format tsv --spec");
            let run = Run::from(command.arg(&spec).arg(folder.join("text.txt")).output().unwrap());
            let (new, old) = (run.says(0, &[]), fs::read_to_string(spec.with_extension("tsv")).unwrap());
            new.lines().zip(old.lines()).for_each(|(new, old)| assert_eq!(new, old, "{spec:?}"));
            assert_eq!(new.len(), old.len(), "{spec:?}");
        }
    }
}

#[test]
fn a_log_still_says_what_is_up_to_date() {
    for sandbox in corpora() {
        for format in FORMATS {
            // Other rules or another release rightly redo a book, so these two are brought up to date.
            edit_log(&sandbox, format, |line| {
                line["made"]["from"]["release"] = json!(env!("CARGO_PKG_VERSION"));
                line["made"]["from"]["spec_hash"] = json!(format!("{:016x}", seams::CLASSIC.fingerprint()));
            });
            sandbox.run(&command(format)).says(0, &["0 split, 3 up to date"]);
        }
    }
}

#[test]
fn another_release_or_fingerprint_redoes_the_books_and_gives_the_same_names_and_bytes() {
    for sandbox in corpora() {
        for (format, field) in FORMATS.into_iter().flat_map(|it| [(it, "release"), (it, "spec_hash")]) {
            let before = sandbox.files(format);
            edit_log(&sandbox, format, |line| line["made"]["from"][field] = json!("0"));
            sandbox.run(&command(format)).says(0, &["3 split"]);
            // Only the log of 0.1.0 knows that `b.txt`, which sorts last, had the short name first.
            let after = sandbox.files(format);
            assert!(after.keys().eq(before.keys()), "{format}");
            // Rows of JSON may gain fields, and `test_promises.py` sees that they lose none.
            assert!(after == before || format == "jsonl", "{format}");
        }
    }
}

#[test]
fn the_statistics_have_no_field_that_is_now_missing() {
    fn has_fields(new: &Value, old: &Value) -> bool {
        match old {
            Value::Object(old) => {
                old.iter().all(|(key, old)| new.get(key).is_some_and(|it| has_fields(it, old)))
            }
            Value::Array(old) => has_fields(&new[0], &old[0]),
            _ => std::mem::discriminant(new) == std::mem::discriminant(old),
        }
    }
    for sandbox in corpora() {
        let old = sandbox.stats();
        sandbox.run(&(command("tsv") + " -q --overwrite-all --sentence-length-stats")).clean();
        assert!(has_fields(&sandbox.stats(), &old));
    }
}

#[test]
#[cfg(unix)]
fn a_name_that_is_not_unicode_keeps_its_stored_form() {
    let sandbox = Sandbox::new();
    let line = "{\"version\":1,\"output\":{\"Unix\":[255]},\"input\":{\"Unix\":[254]},\"made\":null}\n";
    sandbox.write("d/a-0.txt", "One.").write("d/.seams_restart.jsonl", line).run("corpus d -q").clean();
    assert!(sandbox.read("d/.seams_restart.jsonl").starts_with(line));
}

#[test]
fn a_log_of_a_later_version_is_left_alone_unless_it_is_cleared() {
    let (sandbox, log) = (Sandbox::new(), "{\"version\":2,\"more\":[]}\n");
    sandbox.write("d/a-0.txt", "One.").write("d/.seams_restart.jsonl", log);
    sandbox.run("corpus d").says(1, &["version 2", "--clear-restart-log"]);
    assert_eq!(sandbox.read("d/.seams_restart.jsonl"), log);
    sandbox.run("corpus d --clear-restart-log").says(0, &["1 split"]);
}
