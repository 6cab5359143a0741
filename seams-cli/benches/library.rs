//! Prints the seconds that the library takes to split some files that are in memory, on one thread.
//!
//! The benchmarks of the command line and of Python take turns with it, to see how much of its speed they keep.

use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let texts = env::args_os().skip(1).map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let pass = || {
        let start = Instant::now();
        for text in &texts {
            for sentence in black_box(seams::ENGLISH).sentences(text.as_str()) {
                black_box(sentence.range());
            }
        }
        start.elapsed()
    };
    // The first pass warms the caches.
    println!("{}", pass().min(pass()).as_secs_f64());
    Ok(())
}
