//! The choice of a language.

use std::fs;

use seams::BuiltIn;
use seams_text::{Layout, Rules};

fn chosen(text: &str) -> &'static str {
    Rules::Auto.choose(text, Layout::Blank).spec.unwrap().name()
}

/// The texts of a language's cases.
fn cases(name: &str) -> Vec<String> {
    let lines =
        fs::read_to_string(format!("{}/../tests/cases/{name}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let text =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["text"].as_str().unwrap().to_owned();
    lines.lines().map(text).collect()
}

#[test]
fn each_language_is_known_even_after_an_english_licence() {
    let licence = "This book is for the use of anyone, and you may copy it or give it away. ".repeat(8);
    for spec in BuiltIn::languages().filter(|spec| !spec.is_fine() && spec.name() != "english") {
        let text = cases(&format!("languages/{}", spec.code().unwrap())).join(" ");
        assert_eq!(chosen(&text), spec.name());
        assert_eq!(chosen(&format!("{licence}{}", text.repeat(1 + 20_000 / text.len()))), spec.name());
    }
}

#[test]
fn english_stays_english_however_short() {
    let texts =
        [cases("novels"), vec!["".into(), "1.5".into(), "Ω".into(), "Great pizza, terrible service!".into()]];
    for text in texts.concat() {
        assert_eq!(chosen(&text), "english", "{text}");
    }
}

#[test]
fn a_sentence_or_two_are_told_by_their_little_words() {
    assert_eq!(chosen("Wir kamen am 3. Mai an, und es regnete den ganzen Tag. Niemand kam."), "german");
    assert_eq!(chosen("Das ist z.B. ein Test. Er kommt am 3. Mai."), "german");
}

#[test]
fn a_script_outweighs_the_latin_terms_in_it_and_one_with_no_spec_is_multilingual() {
    assert_eq!(chosen("JavaScript と TypeScript のパッケージを npm install で入れます。"), "japanese");
    assert_eq!(chosen("ថ្ងៃនេះភ្លៀង។ថ្ងៃស្អែកមានពន្លឺ។"), "multilingual");
    assert_eq!(chosen("བཀྲ་ཤིས་བདེ་ལེགས།"), "multilingual");
}
