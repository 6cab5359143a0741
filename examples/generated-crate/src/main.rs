//! Splits a passage with a generated crate, and counts the decisions of one rule.

use seams_legal::{Paragraphs, Rule};

fn main() {
    let text = "See Hale v. Moss at para. 12. The appeal fails.";
    for sentence in seams_legal::split(text) {
        println!("{sentence}");
    }
    let seams = seams_legal::seams(text, Paragraphs::Blank);
    println!("{} abbreviations", seams.filter(|seam| seam.rule == Rule::TitleOrEllipsis).count());
}
