//! `seams cast` and `seams script`.

use serde_json::json;

use crate::sandbox::{Sandbox, json_rows};

const BOOK: &str = "CHAPTER I\n\n\"Is it far?\" asked Nora.\n\nCHAPTER II\n\n\"A mile,\" said Tom.\n";

#[test]
fn a_corrected_cast_renames_the_voices() {
    let sandbox = Sandbox::new();
    let cast = sandbox.write("a.txt", BOOK).run("cast a.txt").clean();
    sandbox.write("cast.toml", cast.replace("name = \"Nora\"", "name = \"Nora Hale\""));
    assert_eq!(
        json_rows(&sandbox.run("script --cast cast.toml --format jsonl a.txt").clean())[1],
        json!({"start": 11, "end": 23, "text": "\"Is it far?\"", "plain": "Is it far?", "speaker": "Nora Hale",
            "sure": true, "why": "tag", "chapter": 1, "title": "CHAPTER I", "pause": "none"})
    );
}

#[test]
fn a_fault_in_the_cast_is_shown_at_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", BOOK).write("cast.toml", "[[character]]\nname = 3");
    sandbox.run("script --cast cast.toml a.txt").says(1, &["cast.toml", "line 2"]);
}

#[test]
fn each_chapter_gets_a_file_and_no_other_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", BOOK).run("script --out-dir new a.txt").says(0, &["new: 2"]);
    assert_eq!(
        sandbox.read("new/02-chapter-ii.txt"),
        "narrator: CHAPTER II\n\nTom: A mile,\nnarrator: said Tom.\n\n"
    );
    sandbox.write("old/01-chapter-i.txt", "Mine.").run("script --out-dir old a.txt").says(1, &["in the way"]);
    assert_eq!(sandbox.names("old"), ["01-chapter-i.txt"]);
}
