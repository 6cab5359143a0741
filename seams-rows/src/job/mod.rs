//! Runs the splitter over one input, held whole or streamed, and passes its rows on.

mod batches;
mod found;
mod outlet;
mod records;
mod relay;
mod run;
mod sample;
mod stretch;

pub use self::run::{Job, Outcome};
