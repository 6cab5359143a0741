//! Cuts one source, held whole or streamed, and passes its rows on.

mod batches;
mod chunks;
mod found;
mod outlet;
mod part;
mod records;
mod relay;
mod run;
mod sentences;

pub(crate) use self::run::{Job, Outcome};
