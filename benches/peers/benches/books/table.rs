//! Times pieces of work in turns, and prints a table of ratios.
//!
//! Other load can only slow a pass, so the best is the steadiest figure. Taking turns lets a drift in the
//! machine's speed fall on all alike, and keeps the branch predictor from learning a small text.

use std::time::{Duration, Instant};

use crate::splitters::Contender;

struct Row<'a> {
    input: String,
    contender: &'a Contender,
    /// Each batch of texts is timed apart, so that a disturbance spoils only one.
    batches: Vec<(Vec<&'a str>, Duration)>,
}

impl Row<'_> {
    fn take_turn(&mut self) {
        for (texts, best) in &mut self.batches {
            let start = Instant::now();
            texts.iter().for_each(|text| (self.contender.split)(text));
            *best = start.elapsed().min(*best);
        }
    }

    fn megabytes_a_second(&self) -> f64 {
        let bytes: usize = self.batches.iter().flat_map(|(texts, _)| texts).map(|text| text.len()).sum();
        bytes as f64 / 1e6 / self.batches.iter().map(|(_, best)| best).sum::<Duration>().as_secs_f64()
    }
}

#[derive(Default)]
pub struct Table<'a>(Vec<Row<'a>>);

impl<'a> Table<'a> {
    /// Each text of the `batches` is split in a call of its own.
    pub fn add(&mut self, input: &str, contender: &'a Contender, batches: &[Vec<&'a str>]) {
        let batches = batches.iter().map(|texts| (texts.clone(), Duration::MAX)).collect();
        self.0.push(Row { input: input.into(), contender, batches });
    }

    /// The speed of the fastest peer on `input`.
    fn fastest_peer(&self, input: &str) -> Option<f64> {
        let peers = self.0.iter().filter(|row| row.contender.is_peer && row.input == input);
        peers.map(Row::megabytes_a_second).reduce(f64::max)
    }

    /// Times each row `turns` times, and prints it against the fastest peer on its input.
    pub fn race(mut self, turns: usize) {
        (0..turns).for_each(|_| self.0.iter_mut().for_each(Row::take_turn));
        println!("\n| Input | Splitter | MB/s | Times the fastest peer |\n|---|---|--:|--:|");
        for row in &self.0 {
            let speed = row.megabytes_a_second();
            let ratio =
                self.fastest_peer(&row.input).map_or(String::new(), |peer| format!("{:.2}", speed / peer));
            println!("| {} | {} | {speed:.0} | {ratio} |", row.input, row.contender.name);
        }
    }
}
