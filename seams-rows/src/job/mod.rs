//! Runs the splitter over one input, held whole or streamed, and passes its rows on.

mod batches;
mod outlet;
mod records;
mod run;
mod sample;
mod stretch;

pub use self::run::{Job, Outcome};
