//! Keeps a corpus's outputs up to date: names them, writes each whole, and remembers how.

mod folders;
mod plan;
mod run;
mod stats;
mod stats_file;
mod target;
mod worker;

pub use self::run::Corpus;
pub use self::stats::RunStats;
