//! A run's statistics, in the fields and order of seams 0.1, and its summary.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use serde::Serialize;

use super::worker::Update;
use crate::error::Error;
use crate::job::Outcome;
use crate::rows::Lengths;

/// The statistics of a run over a corpus.
#[derive(Debug, Default, Serialize)]
pub struct RunStats {
    run_start: String,
    total_processing_time_ms: u128,
    total_sentence_detection_time_ms: u128,
    total_chars_processed: u64,
    total_sentences_detected: u64,
    aggregate_sentence_length_stats: Option<LengthStats>,
    overall_chars_per_sec: f64,
    sentence_detection_chars_per_sec: f64,
    files_processed: u64,
    files_skipped: u64,
    files_failed: u64,
    file_stats: Vec<FileStats>,
    #[serde(skip)]
    splitting: Duration,
    #[serde(skip)]
    lengths: Lengths,
    #[serde(skip)]
    not_started: usize,
}

#[derive(Debug, Default, Serialize)]
struct FileStats {
    path: String,
    chars_processed: u64,
    sentences_detected: u64,
    sentence_length_stats: Option<LengthStats>,
    processing_time_ms: u128,
    sentence_detection_time_ms: u128,
    chars_per_sec: f64,
    status: Status,
    error: Option<String>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    #[default]
    Success,
    Skipped,
    Failed,
}

impl RunStats {
    pub(super) fn new(books: usize) -> Self {
        Self { not_started: books, ..Self::default() }
    }

    pub(super) fn add(&mut self, path: &Path, result: Result<Update, Error>) {
        let mut file = FileStats::default();
        self.not_started -= 1;
        match result {
            Ok(Update::PassedOver(_)) => return,
            Ok(Update::Written(outcome, time)) => {
                file = self.add_written(outcome, time);
                self.files_processed += 1;
            }
            Ok(Update::Skipped) => {
                file.status = Status::Skipped;
                self.files_skipped += 1;
            }
            Err(error) => {
                file.status = Status::Failed;
                file.error = Some(error.to_string());
                self.files_failed += 1;
            }
        }
        file.path = path.to_string_lossy().into_owned();
        self.file_stats.push(file);
    }

    fn add_written(&mut self, outcome: Outcome, time: Duration) -> FileStats {
        let tally = outcome.tally.unwrap_or_default();
        let lengths = tally.lengths.unwrap_or_default();
        self.total_chars_processed += tally.characters;
        self.total_sentences_detected += outcome.rows;
        self.splitting += outcome.splitting;
        for (&length, count) in &lengths {
            *self.lengths.entry(length).or_default() += count;
        }
        FileStats {
            chars_processed: tally.characters,
            sentences_detected: outcome.rows,
            sentence_length_stats: LengthStats::of(&lengths),
            processing_time_ms: time.as_millis(),
            sentence_detection_time_ms: outcome.splitting.as_millis(),
            chars_per_sec: rate(tally.characters, time),
            ..FileStats::default()
        }
    }

    /// Works out the totals of a run that began at `start`.
    pub(super) fn finish(&mut self, start: Instant) {
        let time = start.elapsed();
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.run_start = since_epoch.saturating_sub(time).as_secs().to_string();
        self.total_processing_time_ms = time.as_millis();
        self.total_sentence_detection_time_ms = self.splitting.as_millis();
        self.overall_chars_per_sec = rate(self.total_chars_processed, time);
        self.sentence_detection_chars_per_sec = rate(self.total_chars_processed, self.splitting);
        self.aggregate_sentence_length_stats = LengthStats::of(&self.lengths);
    }

    /// As they are stored.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("they are plain data") + "\n"
    }

    /// A line or two for people.
    pub fn to_text(&self) -> String {
        let stopped = match self.not_started {
            0 => String::new(),
            left => format!(", {} not started", grouped(left as u64)),
        };
        let lengths = self.aggregate_sentence_length_stats.as_ref().map(|lengths| {
            format!(
                "\nSentence lengths: shortest {}, median {}, mean {:.1}, longest {}.",
                lengths.min_length, lengths.median_length, lengths.mean_length, lengths.max_length
            )
        });
        format!(
            "Files: {} split, {} up to date, {} failed{stopped}. Sentences: {} in {:.2} s.{}",
            grouped(self.files_processed),
            grouped(self.files_skipped),
            grouped(self.files_failed),
            grouped(self.total_sentences_detected),
            self.total_processing_time_ms as f64 / 1000.0,
            lengths.unwrap_or_default()
        )
    }
}

/// A number with commas between its thousands.
fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

fn rate(characters: u64, time: Duration) -> f64 {
    if time.is_zero() { 0.0 } else { characters as f64 / time.as_secs_f64() }
}

#[derive(Debug, Serialize)]
struct LengthStats {
    min_length: u64,
    max_length: u64,
    mean_length: f64,
    median_length: f64,
    p25_length: f64,
    p75_length: f64,
    p90_length: f64,
    std_dev: f64,
}

impl LengthStats {
    /// `None` if there are no sentences.
    fn of(lengths: &Lengths) -> Option<Self> {
        let total: u64 = lengths.values().sum();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let terms = lengths.iter().map(|(&length, &n)| value(length as f64) * n as f64);
            terms.sum::<f64>() / total as f64
        };
        let at_rank = |rank: u64| {
            let mut passed = 0;
            let found = lengths.iter().find(|&(_, count)| {
                passed += count;
                passed > rank
            });
            found.map(|(&length, _)| length as f64)
        };
        let mean = mean_of(&|length| length);
        Some(Self {
            min_length: *lengths.keys().next()?,
            max_length: *lengths.keys().next_back()?,
            mean_length: mean,
            median_length: at_rank((total - 1) / 2)?.midpoint(at_rank(total / 2)?),
            p25_length: at_rank(total / 4)?,
            p75_length: at_rank(total * 3 / 4)?,
            p90_length: at_rank(total * 9 / 10)?,
            std_dev: mean_of(&|length| (length - mean).powi(2)).sqrt(),
        })
    }
}
