//! `seams corpus`: outputs, statistics and reruns.

use std::fs;

use serde_json::json;

use crate::input::gzip;
use crate::sandbox::{Run, Sandbox, json_rows, native, not_found};

const TEXT: &str = "Hello world. This is a test.\n";
const ROWS: &str = "0\tHello world.\t(1,1,1,13)\n1\tThis is a test.\t(1,14,1,29)\n";

fn two_books() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("d/a-0.txt", TEXT).write("d/sub/b-0.txt", "\u{FEFF}Zoë  ran.");
    sandbox.write("d/other.css", "Not a book.");
    sandbox
}

/// How many files a quiet run splits, and how many it skips.
#[track_caller]
fn work(sandbox: &Sandbox, arguments: &str) -> [u64; 2] {
    assert_eq!(sandbox.run(&format!("corpus -q {arguments}")).clean(), "");
    ["files_processed", "files_skipped"].map(|key| sandbox.stats()[key].as_u64().unwrap())
}

#[test]
fn outputs_go_beside_the_books() {
    let sandbox = two_books();
    sandbox.run("corpus d").says(0, &["2 split", "Sentences: 3"]);
    assert_eq!(sandbox.names("d"), ["a-0.txt", "a-0_seams2.txt", "other.css"]);
    assert_eq!(sandbox.read("d/a-0_seams2.txt"), ROWS);
    assert_eq!(sandbox.read("d/sub/b-0_seams2.txt"), "0\tZoë ran.\t(1,1,1,10)\n");
    assert_eq!(work(&sandbox, "d/other.css"), [1, 0]);
    assert_eq!(sandbox.read("d/other_seams2.txt"), "0\tNot a book.\t(1,1,1,12)\n");
}

#[test]
fn statistics_are_true_and_keep_their_fields() {
    let sandbox = two_books();
    work(&sandbox, "d --sentence-length-stats");
    let stats = sandbox.stats();
    assert_eq!(stats["total_chars_processed"], 29 + 9);
    assert_eq!(stats["total_sentences_detected"], 3);
    let mean = 35.0 / 3.0;
    let lengths = &stats["aggregate_sentence_length_stats"];
    let expected = [
        ("min_length", 8.0),
        ("max_length", 15.0),
        ("mean_length", mean),
        ("median_length", 12.0),
        ("p25_length", 8.0),
        ("p75_length", 15.0),
        ("p90_length", 15.0),
        ("std_dev", f64::sqrt((64.0 + 144.0 + 225.0) / 3.0 - mean * mean)),
    ];
    for (key, value) in expected {
        assert!((lengths[key].as_f64().unwrap() - value).abs() < 1e-9, "{key} in {lengths}");
    }
    assert_eq!(stats["file_stats"][0]["path"], native("d/a-0.txt"));
    assert_eq!(stats["file_stats"][0]["sentence_length_stats"]["median_length"], 13.5);

    work(&sandbox, "d/a-0.txt --overwrite-all");
    let text = sandbox.read("run_stats.json");
    let keys: Vec<_> = text.lines().filter_map(|line| line.split('"').nth(1)).collect();
    let expected = "run_start total_processing_time_ms total_sentence_detection_time_ms \
        total_chars_processed total_sentences_detected aggregate_sentence_length_stats \
        overall_chars_per_sec sentence_detection_chars_per_sec files_processed files_skipped \
        files_failed file_stats path chars_processed sentences_detected sentence_length_stats \
        processing_time_ms sentence_detection_time_ms chars_per_sec status error";
    assert_eq!(keys.join(" "), expected);
    assert_eq!(sandbox.stats()["aggregate_sentence_length_stats"], json!(null));
}

#[test]
fn a_rerun_redoes_just_what_is_missing_damaged_or_stale() {
    let sandbox = two_books();
    assert_eq!(work(&sandbox, "d"), [2, 0]);
    assert_eq!(work(&sandbox, "./d/../d"), [0, 2]);
    assert_eq!(work(sandbox.write("d/a-0.txt", TEXT), "d"), [0, 2]);

    fs::remove_file(sandbox.path("d/a-0_seams2.txt")).unwrap();
    assert_eq!(work(&sandbox, "d"), [1, 1]);
    assert_eq!(work(sandbox.write("d/a-0_seams2.txt", &ROWS[..20]), "d"), [1, 1]);
    assert_eq!(sandbox.read("d/a-0_seams2.txt"), ROWS);
    assert_eq!(work(sandbox.write("d/a-0.txt", TEXT.replace('H', "C")), "d"), [1, 1]);
    assert_eq!(sandbox.read("d/a-0_seams2.txt"), ROWS.replace('H', "C"));

    fs::rename(sandbox.path("d"), sandbox.path("moved")).unwrap();
    assert_eq!(work(&sandbox, "moved"), [0, 2]);
    assert_eq!(work(sandbox.write("moved/.seams_restart.jsonl", "{\"vers"), "moved"), [2, 0]);
    assert_eq!(work(&sandbox, "moved"), [0, 2]);
}

#[test]
fn a_change_of_options_or_spec_redoes_everything() {
    let sandbox = two_books();
    let spec = |word| {
        format!("format = 1\nextends = \"classic\"\n[words]\ntitle = [\"Mr\", \"Mrs\", \"Dr\", \"{word}\"]\n")
    };
    work(&sandbox, "d");
    for options in ["--paragraphs line", "--format text", "--encoding utf-8"] {
        assert_eq!(work(&sandbox, &format!("d {options}")), [2, 0], "{options}");
        assert_eq!(work(&sandbox, &format!("d {options}")), [0, 2], "{options}");
        assert_eq!(work(&sandbox, "d"), [2, 0], "{options}");
    }
    assert_eq!(work(&sandbox, "d --overwrite-all"), [2, 0]);
    assert_eq!(work(&sandbox, "d --clear-restart-log"), [2, 0]);
    for word in ["Cmdr", "Insp"] {
        assert_eq!(work(sandbox.write("s.toml", spec(word)), "d --spec s.toml"), [2, 0]);
        assert_eq!(work(&sandbox, "d --spec s.toml"), [0, 2]);
    }
}

#[test]
fn an_output_folder_mirrors_the_corpus_and_leaves_it_alone() {
    let sandbox = two_books();
    let before = sandbox.write("d/c-0.txt.gz", gzip(TEXT.as_bytes())).files("d");
    assert_eq!(work(&sandbox, "d --glob *-0.txt* --out-dir o/p --format jsonl"), [3, 0]);
    assert_eq!(sandbox.files("d"), before);
    assert!(!sandbox.path("d/.seams_restart.jsonl").exists());
    assert_eq!(sandbox.names("o/p"), ["a-0_seams2.jsonl", "c-0_seams2.jsonl"]);
    assert_eq!(json_rows(&sandbox.read("o/p/sub/b-0_seams2.jsonl"))[0]["path"], native("sub/b-0.txt"));
}

#[test]
fn what_a_run_writes_is_not_input_to_the_next() {
    for options in ["", "--format text", "--format text --out-dir d/o", "--format csv"] {
        let sandbox = two_books();
        let arguments = format!(". --glob * {options}");
        assert_eq!(work(&sandbox, &arguments), [3, 0], "{options}");
        assert_eq!(work(&sandbox, &arguments), [0, 3], "{options}");
    }
}

#[test]
fn two_inputs_never_share_an_output() {
    for (first, second) in [("c.*", "c.*"), ("c.md", "c.txt")] {
        let sandbox = Sandbox::new();
        sandbox.write("d/c.md", "Markdown.").write("d/c.txt", "Text.");
        for glob in [first, second, "c.*"] {
            sandbox.run(&format!("corpus d --format text --clear-restart-log --glob {glob}")).says(0, &[]);
        }
        assert_eq!(sandbox.names("d").len(), 4);
        assert_eq!(sandbox.read("d/c_seams2.txt"), "Markdown.\n");
        assert_eq!(sandbox.read("d/c.txt_seams2.txt"), "Text.\n");
    }
}

#[test]
fn no_input_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a.txt", TEXT).write("d/a_seams2.txt", "My own notes.");
    for _ in 0..2 {
        sandbox.run("corpus d --glob *.txt").says(0, &[]);
        assert_eq!(sandbox.read("d/a_seams2.txt"), "My own notes.");
        assert_eq!(sandbox.read("d/a.txt_seams2.txt"), ROWS);
    }
    sandbox.run("corpus d --glob *.txt --stats-out d/a.txt").says(2, &["would overwrite"]);
    sandbox.run("corpus d --glob *.txt --stats-out d/a.txt_seams2.txt").says(2, &["would overwrite"]);
    assert_eq!(sandbox.read("d/a.txt"), TEXT);
}

#[test]
fn a_bad_book_is_named_and_stops_the_rest_only_if_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("d/a-0.txt", "%PDF-1.7").write("d/b-0.txt", TEXT);
    sandbox.run("corpus d --fail-fast --max-cpus 1").says(1, &["a-0.txt", "1 not started"]);
    assert_eq!(sandbox.names("d"), ["a-0.txt", "b-0.txt"]);
    sandbox.run("corpus d -q").says(1, &["a-0.txt: this is a PDF"]);
    assert_eq!(sandbox.read("d/b-0_seams2.txt"), ROWS);
    let failed = &sandbox.stats()["file_stats"][0];
    assert_eq!([&failed["path"], &failed["status"]], [&*native("d/a-0.txt"), "failed"]);
}

#[test]
fn a_run_that_cannot_work_says_so_before_it_starts() {
    let sandbox = two_books();
    sandbox.run("corpus d --glob *.md").says(1, &["'*.md'"]);
    sandbox.run("corpus -").says(2, &["seams split"]);
    sandbox.run("corpus d --out-dir d/other.css").says(1, &["this is a file"]);
    sandbox.run("corpus nowhere").says(1, &[&not_found("nowhere")]);
    sandbox.run("corpus d --stats-out no/such.json").says(1, &["no/such.json"]);
    assert_eq!(sandbox.names("d"), ["a-0.txt", "other.css"]);
}

#[test]
fn statistics_replace_only_statistics() {
    let sandbox = two_books();
    sandbox.write("s.toml", "format = 1\nextends = \"classic\"\n").write("empty", "");
    sandbox.write("package.json", "{}");
    for file in ["d/other.css", "s.toml", "package.json", "d/.seams_restart.jsonl"] {
        sandbox.run(&format!("corpus d --stats-out {file}")).says(2, &["would overwrite"]);
    }
    assert_eq!(sandbox.read("d/other.css"), "Not a book.");
    sandbox.write("run_stats.json", "{\"mine\": 1}").run("corpus d").says(2, &["would overwrite"]);
    for file in ["empty", "empty", "new/stats.json --out-dir new"] {
        sandbox.run(&format!("corpus d -q --stats-out {file}")).clean();
    }
    assert!(sandbox.run("corpus d -q --stats-out -").clean().contains("\"files_skipped\": 2"));
}

#[test]
fn runs_on_different_corpora_can_share_a_working_folder() {
    let sandbox = Sandbox::new();
    let start = |number| {
        sandbox.write(format!("{number}/a-0.txt"), TEXT).command(&format!("corpus -q {number}")).spawn()
    };
    for child in (0..12).map(start).collect::<Vec<_>>() {
        Run::from(child.unwrap().wait_with_output().unwrap()).clean();
    }
    assert_eq!(sandbox.names(""), ["run_stats.json"]);
}

#[test]
fn runs_on_a_folder_and_on_its_parent_respect_each_other() {
    for (first, second) in [("d/s", "d"), ("d", "d/s")] {
        let sandbox = Sandbox::new();
        sandbox.write("d/s/c.txt", "Text.").write("d/s/c.md", "Markdown.");
        work(&sandbox, &format!("{first} --format text --glob c.txt"));
        sandbox.run(&format!("corpus {second} --format text --glob c.md")).says(0, &["is taken"]);
        for folder in [first, second] {
            sandbox.run(&format!("corpus {folder} --format text --glob *")).says(0, &[]);
            assert_eq!(sandbox.names("d/s"), ["c.md", "c.md_seams2.txt", "c.txt", "c_seams2.txt"]);
            assert_eq!(sandbox.read("d/s/c_seams2.txt"), "Text.\n");
            assert_eq!(sandbox.run(&format!("split {folder}")).clean(), "Markdown.\nText.\n");
        }
    }
}

#[test]
fn a_corpus_and_its_output_folder_can_be_moved_and_copied() {
    let sandbox = Sandbox::new();
    assert_eq!(work(sandbox.write("p/d/a-0.txt", TEXT), "p/d --out-dir p/o"), [1, 0]);
    for file in ["d/a-0.txt", "o/a-0_seams2.txt", "o/.seams_restart.jsonl"] {
        sandbox.write(format!("copy/{file}"), sandbox.read(format!("p/{file}")));
    }
    assert_eq!(work(&sandbox, "copy/d --out-dir copy/o"), [0, 1]);
    fs::rename(sandbox.path("p/o"), sandbox.path("o")).unwrap();
    assert_eq!(work(&sandbox, "p/d --out-dir o"), [0, 1]);
    sandbox.run("corpus copy/d --out-dir o").says(0, &["is taken"]);
}

#[test]
fn a_corrected_output_is_kept_and_a_torn_one_is_redone() {
    for (format, output) in [("tsv", "txt"), ("text", "txt"), ("jsonl", "jsonl"), ("csv", "csv")] {
        let (sandbox, output) = (Sandbox::new(), format!("d/a_seams2.{output}"));
        let arguments = format!("d --format {format}");
        work(sandbox.write("d/a.txt", TEXT), &arguments);
        let rows = sandbox.read(&output);
        for torn in ["", &rows[..rows.len() - 5], &format!("{}\0\0", &rows[..9])] {
            assert_eq!(work(sandbox.write(&output, torn), &arguments), [1, 0], "{format}");
        }
        let corrected = rows.replace("world", "there");
        for (edited, flag) in
            [(&*corrected, ""), (corrected.trim_end(), "--clear-restart-log"), (&corrected, "")]
        {
            sandbox
                .write(&output, edited)
                .run(&format!("corpus {arguments} {flag}"))
                .says(1, &["has been edited"]);
            assert_eq!(sandbox.read(&output), edited);
        }
        // What the log once vouched for is still ours when the book has changed.
        assert_eq!(work(sandbox.write(&output, &rows).write("d/a.txt", "New."), &arguments), [1, 0]);
    }
}

#[test]
fn of_project_gutenberg_s_twins_one_is_taken() {
    let sandbox = Sandbox::new();
    for name in [
        "12.txt",
        "12-0.txt",
        "12-8.txt",
        "12-h/12-h.htm",
        "13.txt",
        "13-8.txt",
        "1-7.txt",
        "1-8.txt",
        "1.txt",
        "C-0.TXT",
    ] {
        sandbox.write(format!("d/{name}"), "One.");
    }
    sandbox.run("corpus d --out-dir o").says(0, &["4 with a twin"]);
    assert_eq!(
        sandbox.names("o"),
        ["1-7", "1-8", "12-0", "13", "1", "C-0"].map(|it| format!("{it}_seams2.txt"))
    );
}

#[test]
fn only_rows_are_replaced_without_being_asked() {
    let sandbox = Sandbox::new();
    for notes in ["My own notes.\n", "0\tapples\n", "{\"path\": \"home\"}\n"] {
        sandbox.write("d/a-0.txt", "One.").write("d/a-0_seams2.txt", notes).write("d/b-0.txt", "Two.");
        sandbox.run("corpus d").says(1, &["a-0_seams2.txt already holds", "--overwrite-all", "1 failed"]);
        assert_eq!(sandbox.read("d/a-0_seams2.txt"), notes);
    }
    assert_eq!(work(&sandbox, "d --overwrite-all"), [2, 0]);
    assert_eq!(
        work(sandbox.write("e/a-0.txt", "One.").write("e/a-0_seams2.txt", "0\tOld.\t(1,1,1,5)\n"), "e"),
        [1, 0]
    );
}
