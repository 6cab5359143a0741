//! `seams learn`.

use serde_json::Value;

use crate::sandbox::Sandbox;

const PLAIN: &str = "The river rose over the meadow. They watched the water from the bridge. \
                     The miller thought that they were mad. Nobody in the village slept. ";

/// Plain prose with each of `lines` after some of it, so many times.
fn prose(lines: &[(&str, usize)]) -> String {
    let each = lines.iter().flat_map(|&(line, times)| vec![format!("{PLAIN}{line} {PLAIN}\n\n"); times]);
    each.collect()
}

/// Each entry as its list and its word.
fn learnt(spec: &str, text: &str) -> Vec<String> {
    let json =
        Sandbox::new().pipe(&format!("learn --spec {spec} --format json -"), text).says(0, &["listed"]);
    let layer: Value = serde_json::from_str(&json).unwrap();
    let entry = |it: &Value| format!("{} {}", it["list"].as_str().unwrap(), it["word"].as_str().unwrap());
    layer["entries"].as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn what_follows_a_word_chooses_its_list() {
    let text = prose(&[
        ("We met Wiz. Hale, and then Hale left.", 6),
        ("They sold it to Zg. Hale, as in Zg. Hale before.", 4),
        ("They sold it to the Zg. Yonder the road ends, and yonder it is.", 1),
        ("Yonder they lived.", 20),
        ("It is in folz. 12 and folz. 14 of the book.", 4),
    ]);
    assert_eq!(
        learnt("english-fine", &text),
        ["title Wiz", "abbreviation Zg", "counter folz", "starter Yonder"]
    );
}

#[test]
fn a_short_word_that_only_ends_sentences_is_no_abbreviation() {
    assert_eq!(learnt("english-fine", &prose(&[("So it was, he di.", 30)])), [""; 0]);
    assert_eq!(learnt("english-fine", &"비가 왔다. 우리는 집에 갔다. ".repeat(50)), [""; 0]);
    assert_eq!(learnt("english-fine", ""), [""; 0]);
}

#[test]
fn the_layer_proves_gives_its_evidence_and_mends_the_text() {
    let sandbox = Sandbox::new();
    sandbox.write("books/a.txt", prose(&[("We met Wiz. Hale, and then Hale left.", 6)]));
    let layer = sandbox.run("learn --spec classic books").says(0, &["listed 1 of", "changes 6 seams"]);
    assert!(
        layer.contains("\"Wiz\",      # 6 seams: a stop in 6 of 6, score ") && layer.contains("⟦Wiz.⟧ Hale"),
        "{layer}"
    );
    sandbox.write("mine.toml", layer).run("check mine.toml").clean();
    assert_eq!(sandbox.pipe("split --spec mine.toml", "Ask Wiz. Moss.").clean(), "Ask Wiz. Moss.\n");
}

#[test]
fn an_entry_that_breaks_the_proof_is_left_out_with_the_reason() {
    let rule = "[[rule]]\nname = 'mine'\nin = 'narrative'\nbefore = \"'Wiz'\"\nmark = \"'.'\"\n\
                after = 'new-sentence'\nthen = 'split'\nexamples = ['Wiz. |No']\n\
                [[rule]]\nname = 'stop'\namend = true\nbefore = \"!not-an-end & !'Wiz'\"";
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", format!("format = 2\nextends = 'classic'\n{rule}"));
    sandbox.write("a.txt", prose(&[("We met Wiz. Hale and Zg. Hale, and then Hale left.", 6)]));
    let layer = sandbox.run("learn --spec base.toml a.txt").says(0, &["listed 1 of"]);
    assert!(layer.contains("\"Zg\",") && layer.contains("# Left out:\n#   title Wiz: "), "{layer}");
    sandbox.write("mine.toml", layer).run("check mine.toml").clean();
}

#[test]
fn a_spec_that_no_layer_can_extend_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", "format = 1\nextends = 'classic'");
    sandbox.pipe("learn --spec old.toml -", PLAIN).says(1, &["write `format = 2` in `old.toml`"]);
    sandbox.run("learn absent.txt").says(1, &["absent.txt"]);
}

#[test]
fn a_document_is_learnt_from_as_it_reads() {
    let sandbox = Sandbox::new();
    sandbox.write("a.html", prose(&[("We met <b>Wiz</b>.&#32;Hale, and then Hale left.", 6)]));
    assert!(sandbox.run("learn a.html").says(0, &["listed 1 of"]).contains("\"Wiz\""));
    assert!(!sandbox.run("learn a.html --as text").says(0, &["listed"]).contains("\"Wiz\""));
}
