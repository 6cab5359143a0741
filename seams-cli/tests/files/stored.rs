//! What each release stored, which every later one must go on reading. See `docs/releases.md`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, json_rows};

const FORMATS: [&str; 4] = ["tsv", "text", "jsonl", "csv"];

/// The folder of each release, with what it stored.
fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored")).unwrap();
    let folders = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    assert!(folders.len() >= 2);
    folders
}

/// Whether `new` has all that `old` has. Only the fields of numbers and texts count, unless they must be `equal`.
fn has_all_of(new: &Value, old: &Value, equal: bool) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| {
            // The wording of these is free.
            let is_free = ["note", "cursor", "understood"].contains(&key.as_str());
            new.get(key).is_some_and(|new| has_all_of(new, old, equal && !is_free))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| has_all_of(new, old, equal))
        }
        _ if equal => new == old,
        _ => std::mem::discriminant(new) == std::mem::discriminant(old),
    }
}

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
    format!(
        "corpus books --spec classic --as text --paragraphs blank --glob * --format {format} --out-dir {format}"
    )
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
fn a_cursor_leads_where_it_led() {
    for release in releases() {
        for old in json_rows(&fs::read_to_string(release.join("cursors.jsonl")).unwrap()) {
            // Single quotes hold an argument together.
            let stretches = old["command"].as_str().unwrap().split('\'').enumerate();
            let arguments =
                stretches.flat_map(|(index, it)| it.split(move |gap| gap == ' ' && index % 2 == 0));
            let mut command = Sandbox::new().command("");
            let run =
                command.args(arguments.filter(|it| !it.is_empty())).current_dir(&release).output().unwrap();
            let (new, answer) = (Run::from(run), json!(json_rows(old["stdout"].as_str().unwrap())));
            assert_eq!(new.code, Some(old["code"].as_i64().unwrap_or(0) as i32), "{old}");
            assert!(
                has_all_of(&json!(json_rows(&new.stdout)), &answer, new.code == Some(0)),
                "{old}\n{}",
                new.stdout
            );
        }
    }
}

#[test]
fn a_cast_gives_the_speakers_that_it_gave_and_their_folder_is_still_ours() {
    let folders = releases().into_iter().filter_map(|release| fs::read_dir(release.join("casts")).ok());
    let files = folders.flatten().map(|entry| entry.unwrap().path());
    let casts = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|it| it == "toml")));
    assert!(!casts.is_empty());
    for cast in casts {
        let sandbox = Sandbox::new();
        for file in fs::read_dir(cast.with_extension("")).unwrap().map(Result::unwrap) {
            sandbox.write(Path::new("out").join(file.file_name()), fs::read(file.path()).unwrap());
        }
        let speakers = || {
            let rows = json_rows(&sandbox.read("out/01-chapter-i.jsonl"));
            Vec::from_iter(rows.into_iter().map(|mut row| row["speaker"].take()))
        };
        let (old, mut command) = (speakers(), sandbox.command("script --format jsonl --out-dir out --cast"));
        Run::from(command.arg(&cast).arg(cast.with_file_name("book.txt")).output().unwrap()).says(0, &[]);
        assert_eq!(speakers(), old, "{cast:?}");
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
            // Rows of JSON may gain fields.
            let rows = |bytes: &Vec<u8>| json!(json_rows(str::from_utf8(bytes).unwrap()));
            let keeps_all =
                |(new, old)| new == old || format == "jsonl" && has_all_of(&rows(new), &rows(old), true);
            assert!(after.values().zip(before.values()).all(keeps_all), "{format}");
        }
    }
}

#[test]
fn the_statistics_have_no_field_that_is_now_missing() {
    for sandbox in corpora() {
        let old = sandbox.stats();
        sandbox.run(&(command("tsv") + " -q --overwrite-all --sentence-length-stats")).clean();
        assert!(has_all_of(&sandbox.stats(), &old, false));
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
