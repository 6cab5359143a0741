//! Runs work under criterion, and keeps its best pass for a table of ratios.
//!
//! Other load can only slow a pass, so the best is the steadiest figure on a shared machine.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use seams::Splitter;

use crate::splitters::{Contender, keep};

struct Row {
    input: String,
    name: String,
    is_peer: bool,
    megabytes_a_second: f64,
}

pub struct Table {
    criterion: Criterion,
    rows: Vec<Row>,
}

impl Table {
    pub fn new(criterion: Criterion) -> Self {
        Self { criterion, rows: Vec::new() }
    }

    /// Splits each of `texts` in a call of its own.
    pub fn measure(&mut self, input: &str, contender: &Contender, texts: &[&str]) {
        let bytes = texts.iter().map(|text| text.len()).sum();
        self.run(input, &contender.name, contender.is_peer, bytes, || {
            texts.iter().for_each(|text| (contender.split)(text))
        });
    }

    pub fn measure_bytes(&mut self, input: &str, splitter: Splitter<'_>, text: &[u8]) {
        self.run(input, "english", false, text.len(), || {
            keep(splitter.sentences(text).map(|sentence| sentence.range()))
        });
    }

    fn run(&mut self, input: &str, name: &str, is_peer: bool, bytes: usize, work: impl Fn()) {
        let mut best = Duration::MAX;
        let mut pass = || {
            let start = Instant::now();
            work();
            best = best.min(start.elapsed());
            start.elapsed()
        };
        let mut group = self.criterion.benchmark_group(input);
        group
            .throughput(Throughput::BytesDecimal(bytes as u64))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(1500));
        group.bench_function(name, |bencher| bencher.iter_custom(|passes| (0..passes).map(|_| pass()).sum()));
        group.finish();
        // A filter on the command line leaves some work unrun.
        if best < Duration::MAX {
            let megabytes_a_second = bytes as f64 / 1e6 / best.as_secs_f64();
            self.rows.push(Row { input: input.into(), name: name.into(), is_peer, megabytes_a_second });
        }
    }

    /// Each row is set against the fastest peer on its input, or else on the books.
    pub fn print(&self) {
        let fastest_peer = |input: &str| {
            let peers = self.rows.iter().filter(|row| row.is_peer && row.input == input);
            peers.map(|row| row.megabytes_a_second).reduce(f64::max)
        };
        println!("\n| Input | Splitter | MB/s | Times the fastest peer |\n|---|---|--:|--:|");
        for Row { input, name, megabytes_a_second, .. } in &self.rows {
            let peer = fastest_peer(input).or_else(|| fastest_peer("books"));
            let ratio = peer.map_or(String::new(), |peer| format!("{:.2}", megabytes_a_second / peer));
            println!("| {input} | {name} | {megabytes_a_second:.0} | {ratio} |");
        }
    }
}
