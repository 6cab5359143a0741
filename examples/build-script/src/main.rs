//! Splits a passage by the spec that `build.rs` compiled.

mod legal {
    include!(concat!(env!("OUT_DIR"), "/legal.rs"));
}

fn main() {
    for sentence in legal::SPLITTER.sentences("See Hale v. Moss at para. 12. The appeal fails.") {
        println!("{}", sentence.text());
    }
}
