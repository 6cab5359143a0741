//! Times the reading and splitting of Markdown, beside its parser alone.
//!
//!     cargo bench -p seams-text -- FILE…

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use pulldown_cmark::{Options, Parser};
use seams_text::{Document, Format};

const ROUNDS: usize = 30;

fn parse(text: &str) -> usize {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_MATH
        | Options::ENABLE_GFM;
    Parser::new_ext(text, extensions).into_offset_iter().map(black_box).count()
}

fn split(text: &str) -> usize {
    let document = Document::parse(text, Format::Markdown).expect("the files are within the limits");
    document.sentences(seams::ENGLISH).map(|sentence| black_box(sentence.source()).text.len()).sum()
}

fn main() {
    let paths = env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let texts: Vec<_> = paths.map(|path| fs::read_to_string(path).expect("each file is UTF-8")).collect();
    let megabytes = texts.iter().map(String::len).sum::<usize>() as f64 / 1e6;
    // The best time for each file, since a short run is seldom interrupted.
    let best = |work: fn(&str) -> usize, text: &str| {
        let time = |_| {
            let start = Instant::now();
            black_box(work(text));
            start.elapsed()
        };
        (0..ROUNDS).map(time).min().unwrap_or_default()
    };
    let (mut parser, mut seams) = (Duration::ZERO, Duration::ZERO);
    for text in &texts {
        parser += best(parse, text);
        seams += best(split, text);
    }
    let [parser, seams] = [parser, seams].map(|time| megabytes / time.as_secs_f64());
    println!("{} files, {megabytes:.1} MB", texts.len());
    println!(
        "the parser alone: {parser:.0} MB/s; sentences with their sources: {seams:.0} MB/s; ratio {:.2}",
        seams / parser
    );
}
