//! Keeps a corpus's outputs up to date: names them, writes each whole, and remembers how.

mod draft;
mod log;
mod plan;
mod stats;
mod worker;

pub(crate) use self::log::Log;
pub(crate) use self::plan::{Book, Folders, is_output, plan};
pub(crate) use self::stats::{RunStats, StatsFile};
pub(crate) use self::worker::Worker;
