//! `seams score`.

use serde_json::{Value, json};

use crate::SMALL;
use crate::sandbox::{Run, Sandbox};

/// Of four ends inside paragraphs the small spec finds two, and it makes two of its own.
const GOLD: &str =
    "Ask Insp. Hale.\nHe saw the Dr.\nThen he left.\n\nNo mark here\nInsp. Moss came.\nThe end.\n";

fn score(gold: &str, options: &str) -> Run {
    Sandbox::new()
        .write("small.toml", SMALL)
        .write("gold", gold)
        .run(&format!("score --spec small.toml gold {options}"))
}

/// Right, extra and missed.
fn counts(gold: &str, options: &str) -> Value {
    let score: Value =
        serde_json::from_str(&score(gold, &format!("--format json {options}")).clean()).unwrap();
    json!([score["right"], score["extra"], score["missed"]])
}

fn token(id: &str, form: &str, misc: &str) -> String {
    format!("{id}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n")
}

#[test]
fn errors_are_grouped_by_their_rule_with_real_lines() {
    let wanted = "\
2 extra ends in 4 seams of `stop` at small.toml:34
  after Insp. ×2
  gold:1: Ask Insp.⟦|⟧ Hale. He saw the Dr. Then he left. No mark…
  gold:6: …the Dr. Then he left. No mark here Insp.⟦|⟧ Moss came. The end.

1 missed end where there is no mark
  gold:5: …He saw the Dr. Then he left. No mark here⟦|⟧ Insp. Moss came. The end.

1 missed end in 1 seam of `title` at small.toml:43
  gold:2: Ask Insp. Hale. He saw the Dr.⟦|⟧ Then he left. No mark here Insp. Moss…

precision  recall      F1     right   extra  missed
    50.00   50.00   50.00         2       2       2  gold
";
    assert_eq!(score(GOLD, "").clean(), wanted);
    assert_eq!(counts(&GOLD.replace('\n', "\r\n"), ""), json!([2, 2, 2]));
    assert_eq!(counts(&GOLD.replace('\n', "\r"), ""), json!([2, 2, 2]));
}

#[test]
fn a_cut_before_a_mark_is_laid_to_that_marks_rule() {
    assert!(score("Take a) this.\nEnd.", "").clean().contains("1 extra end in 1 seam of `item`"));
}

#[test]
fn a_threshold_makes_it_a_check() {
    score(GOLD, "--min-f1 50").clean();
    assert!(
        score(GOLD, "--min-f1 50.1").says(1, &["F1 is 50.000, which is under 50.1"]).contains("precision")
    );
    score(GOLD, "--min-f1 0.95").says(2, &["fraction"]);
    score(GOLD, "--min-f1 NaN").says(2, &["from 0 to 100"]);
    score("One.\n\nTwo.\n", "--min-f1 50").says(1, &["no sentence ends inside a paragraph"]);
}

#[test]
fn a_treebank_keeps_its_paragraphs_documents_and_spaces() {
    let sentence =
        |comments: &str, text: &str, misc| format!("{comments}# text = {text}\n{}\n", token("1", "x", misc));
    let gold = [
        sentence("# newdoc id = a\n", "It rained.", "_"),
        sentence("", "We left.", "SpaceAfter=No"),
        sentence("", "A heading", "_"),
        sentence("# newpar\n", "Another", "_"),
        sentence("# newdoc\n", "The end.", "_"),
    ];
    assert_eq!(counts(&gold.concat(), ""), json!([1, 0, 1]));
    assert!(score(&gold.concat(), "").clean().contains("gold:5: It rained. We left.⟦|⟧A heading"));
}

#[test]
fn a_treebank_without_texts_is_spelt_from_its_tokens() {
    let tokens = [
        ("1-2", "Im", "_"),
        ("1", "In", "_"),
        ("2", "dem", "_"),
        ("2.1", "x", "_"),
        ("3", "Dr", "SpaceAfter=No"),
        ("4", ".", "_"),
    ];
    let gold = tokens.map(|(id, form, misc)| token(id, form, misc)).concat() + "\n" + &token("1", "Go", "_");
    assert!(score(&gold, "").clean().contains("gold:1: Im Dr.⟦|⟧ Go\n"));
}

#[test]
fn offsets_and_separators_say_what_lies_between_sentences() {
    assert_eq!(counts(r#"{"text": "Ça va. Go Dr. No.\n\nEnd.", "ends": [8, 14, 18]}"#, ""), json!([1, 0, 1]));
    assert_eq!(counts("One.\nTwo.", "--separator="), json!([0, 0, 1]));
    assert_eq!(counts("{\"One.\nTwo.", "--as lines"), json!([1, 0, 0]));
}

#[test]
fn bad_gold_is_refused_at_its_line() {
    score(&(token("1", "x", "_") + "2\tshort\n"), "").says(1, &["gold: line 2", "10 fields"]);
    score("# text = A\n1\tA\n", "").says(1, &["gold: line 2", "10 fields"]);
    score("\n{\"text\": \"é\", \"ends\": [1]}", "").says(1, &["gold: line 2", "bytes of UTF-8"]);
    score("{\"text\": \"a\"}", "").says(1, &["gold: line 1", "missing field `ends`"]);
}
