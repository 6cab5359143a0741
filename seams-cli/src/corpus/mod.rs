//! Keeps a corpus's outputs up to date: names them, writes each whole, and remembers how.

mod draft;
mod entry;
mod folders;
mod inputs;
mod log;
mod plan;
mod source;
mod stats;
mod stats_file;
mod traces;
mod worker;

pub(crate) use self::folders::Folders;
pub(crate) use self::inputs::{inputs, texts};
pub(crate) use self::log::Log;
pub(crate) use self::plan::{Book, plan};
pub(crate) use self::stats::RunStats;
pub(crate) use self::stats_file::StatsFile;
pub(crate) use self::worker::Worker;
