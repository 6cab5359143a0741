//! What `learn` makes of files that are not plain prose.

use seams_text::Layout;
use seams_tools::Spec;
use seams_tools::learn::Learner;

const SENTENCES: [&str; 3] =
    ["It weighs 4 zqt. and no more.", "We sold 9 zqt. of the wool.", "They kept 2 zqt. for the winter."];

fn learnt(file: &str) -> (usize, Vec<String>) {
    let spec = Spec::load("english-fine").unwrap();
    let mut learner = Learner::new(&spec).unwrap();
    learner.add_file("file", file, Layout::Blank).unwrap();
    let layer = learner.finish("english-fine").unwrap();
    (layer.words, layer.entries.into_iter().map(|entry| entry.word).collect())
}

#[test]
fn a_treebank_teaches_what_its_sentences_do() {
    let block = |sentence: &&str| {
        let rows =
            (1..).zip(sentence.split(' ')).map(|(id, form)| format!("{id}\t{form}{}\n", "\t_".repeat(8)));
        format!("# text = {sentence}\n{}\n", rows.collect::<String>())
    };
    let sentences = SENTENCES.repeat(20);
    let from_prose = learnt(&sentences.join(" "));
    assert_eq!(from_prose.1, ["zqt"]);
    assert_eq!(learnt(&sentences.iter().map(block).collect::<String>()), from_prose);
}
