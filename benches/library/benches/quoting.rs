//! Times one request of each kind to a 100 MB file, reading included, and fails if any takes a second.
//!
//! `cargo bench -p seams-quote` makes up a novel. Set `SEAMS_BENCH_TEXT` to a UTF-8 file to repeat that
//! instead.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use seams_quote::Document;

const BYTES: usize = 100_000_000;
const LIMIT: Duration = Duration::from_secs(1);
const RUNS: usize = 3;

const REQUESTS: &[&str] = &[
    "the last word",
    "line 1,000,000",
    "the last two sentences",
    "the middle paragraph",
    "previous sentence",
    "the last chapter",
    "is zeppelin mentioned?",
    "every mention of e",
    "how long is it?",
    "read the whole thing",
    "the first sentence of the last chapter",
    "the paragraph with the last mention of harbour before the last chapter",
    "how many words come after chapter 1?",
    "find zeppelin in the last chapter",
    "the sentence before the last mention of harbour",
    "verify \"He counted the boats in the mud twice\"",
];

const PARAGRAPHS: [&str; 3] = [
    "The tide had gone out before Mr. Hale reached the harbour, and the boats\nlay on their sides in the mud. He \
     counted them twice. There should have\nbeen nine of them (so the ledger said), but he could find only eight.",
    "“Where is the other?” he asked. “You told me that they’d all come in.”",
    "Nobody answered him—nobody ever did, at that hour of the morning. A gull\nwalked the length of the wall, looked \
     at the sea, and walked back again.",
];

fn made_up_novel() -> String {
    let chapter = |number| format!("CHAPTER {number}\n\n{}", (PARAGRAPHS.join("\n\n") + "\n\n").repeat(40));
    (1..=60).map(chapter).collect()
}

/// The shortest of a few runs, since other work on the machine only ever adds time.
fn time(mut run: impl FnMut() -> Result<(), Box<dyn Error>>) -> Result<Duration, Box<dyn Error>> {
    (0..RUNS).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        run().map(|()| best.min(start.elapsed()))
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let sample = env::var_os("SEAMS_BENCH_TEXT").map_or_else(|| Ok(made_up_novel()), fs::read_to_string)?;
    let text = sample.repeat(BYTES.div_ceil(sample.len().max(1)));
    let text = &text[..text.floor_char_boundary(BYTES)];
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, text)?;
    let cursor = Document::new(text).quote("the last word", None)?.cursor;

    let peer = time(|| {
        black_box(fs::read_to_string(&file)?.split_whitespace().count());
        Ok(())
    })?;
    println!("{:<72}{:>6} ms", "std: read, count words", peer.as_millis());
    let mut slowest = Duration::ZERO;
    for request in REQUESTS {
        let taken = time(|| {
            black_box(Document::new(&fs::read_to_string(&file)?).quote(request, cursor.as_deref())?);
            Ok(())
        })?;
        println!("{request:<72}{:>6} ms {:>6.2} × std", taken.as_millis(), taken.div_duration_f64(peer));
        slowest = slowest.max(taken);
    }
    if slowest < LIMIT { Ok(()) } else { Err(format!("the slowest request took {slowest:.2?}").into()) }
}
